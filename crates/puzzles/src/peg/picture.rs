//! The marks with which people draw a peg board.

use base::input::{Document, InputError, Note, has_word, split_words};
use base::quoted;
use itertools::Itertools;

use super::board::{Grid, Point};

/// The most rows, and the most characters in a row.
pub(super) const MAX_SIDE: usize = 2000;

/// Whether a character is a hole, and if so whether it has a peg.
pub(super) fn read_cell(cell: char) -> Result<Option<bool>, String> {
    match cell {
        'o' | 'O' | '●' | '⚫' => Ok(Some(true)),
        '.' | '·' | '○' | '⚪' => Ok(Some(false)),
        ' ' | '\u{A0}' | '-' | '_' => Ok(None),
        '\t' => Err("a tab has no fixed width; indent the board with spaces".into()),
        _ => Err(format!(
            "unknown character {}; a board has `o` for a peg, `.` for a hole and a space for neither",
            quoted(&cell.to_string())
        )),
    }
}

/// A text whose board has `*` for a peg, and either `o` or `.` for an empty hole, in the usual marks.
pub fn without_stars(text: &str) -> Option<(String, Note)> {
    let is_drawn = |line: &str| line.chars().all(|mark| "*o.".contains(mark) || mark.is_whitespace());
    let rows = || text.split_inclusive('\n').filter(|line| is_drawn(line));
    let hole = ['o', '.'].into_iter().filter(|&hole| rows().any(|row| row.contains(hole))).exactly_one().ok()?;
    if !rows().any(|row| row.contains('*') && row.contains(hole)) {
        return None;
    }
    let redrawn = |line: &str| if is_drawn(line) { line.replace(hole, ".").replace('*', "o") } else { line.into() };
    let note = Note::new(format!("`*` is read as a peg, and `{hole}` as an empty hole"));
    Some((text.split_inclusive('\n').map(redrawn).collect(), note))
}

const CELL_MARKS: [char; 3] = [',', ';', '\t'];

fn is_part_of_row(mark: char) -> bool {
    CELL_MARKS.contains(&mark) || mark == '"' || read_cell(mark).is_ok()
}

pub(super) fn is_row(line: &str) -> bool {
    line.chars().all(is_part_of_row)
}

/// A row with a slip in it, or in the marks of other programs, must not pass for a title.
pub(super) fn looks_like_row(line: &str) -> bool {
    let cells = line.chars().filter(|cell| !CELL_MARKS.contains(cell) && *cell != '"');
    2 * cells.clone().filter(|&cell| read_cell(cell).is_ok()).count() > cells.count() && !is_prose(line)
        || line.chars().all(|mark| is_part_of_row(mark) || "xX01".contains(mark))
}

/// Dashes around a word, as in `--- English ---`, make no row.
fn is_prose(line: &str) -> bool {
    has_word(line) && !split_words(line).any(|word| word.chars().all(is_hole))
}

pub(super) fn is_hole(mark: char) -> bool {
    matches!(read_cell(mark), Ok(Some(_)))
}

/// Fails if a `#` could stand for a corner, and so would cut holes off as a comment.
pub(super) fn check_comments(document: &Document) -> Result<(), InputError> {
    let is_drawn = |line: &str| line.split('#').all(is_row);
    match document.commented_lines().find(|&(line, _, comment)| is_drawn(line) && comment.contains(is_hole)) {
        Some((line, ..)) => Err(InputError::at(
            line,
            "`#` could start a comment or mark a place off the board; write a space or `-` for such a place, \
             or start a comment's line with `//`",
        )),
        None => Ok(()),
    }
}

/// Fails if the marks could have been meant otherwise. `cells` are those of the rows that have holes.
pub(super) fn check_marks(cells: &[&str]) -> Result<(), InputError> {
    let find = |marks: &str| cells.iter().find(|cell| cell.starts_with(|mark| marks.contains(mark)));
    let count = |marks: &str| cells.iter().filter(|cell| cell.starts_with(|mark| marks.contains(mark))).count();
    let both = |first, second| find(first).zip(find(second));
    let has_empty_hole = find(".·○⚪").is_some();
    let twins =
        both("oO", "●⚫").or(both("o", "O").filter(|_| !has_empty_hole)).or(both(".", "·○⚪")).or(both("·", "○⚪"));
    let doubt = if let Some((first, second)) = twins {
        Some((second, format!("`{first}` and `{second}` could mean the same or differ")))
    } else if count("·") > count("oO")
        && let Some((dot, _)) = both("·", "oO")
    {
        Some((dot, "`·` could be a hole and `o` a peg, or the other way round".into()))
    } else {
        let dash = find("-_").filter(|_| !has_empty_hole);
        dash.map(|dash| (dash, format!("`{dash}` could be an empty hole or a place off the board")))
    };
    doubt.map_or(Ok(()), |(cell, doubt)| {
        Err(InputError::at(
            cell,
            format!("{doubt}; write `o` for a peg, `.` for an empty hole and a space for neither"),
        ))
    })
}

/// Each text row's cells, as slices of it. A spreadsheet saves a hole in each of its own cells, or
/// else a whole row in one, perhaps quoted and with empty cells around it.
pub(super) fn text_cells<'a>(rows: &[&'a str]) -> Vec<Vec<&'a str>> {
    let cells = |row: &'a str| row.split(CELL_MARKS).map(|cell| cell.trim().trim_matches('"'));
    let is_grid = rows.iter().any(|row| cells(row).filter(|cell| !cell.is_empty()).count() > 1)
        && rows.iter().flat_map(|row| cells(row)).all(|cell| cell.chars().count() <= 1);
    let margin = rows.iter().map(|row| row.len() - row.trim_start_matches(CELL_MARKS).len()).min().unwrap_or(0);
    let whole = |row: &'a str| characters(row[margin..].trim_end().trim_end_matches(CELL_MARKS).trim_matches('"'));
    let row = |&row: &&'a str| if is_grid { cells(row).take(MAX_SIDE + 1).collect() } else { whole(row) };
    rows.iter().take(MAX_SIDE + 1).map(row).collect()
}

pub(super) fn characters(row: &str) -> Vec<&str> {
    row.trim_end().split_inclusive(|_| true).take(MAX_SIDE + 1).collect()
}

/// Whether the holes are drawn apart, as in `o o .`. Read literally, no row could have a jump.
fn looks_spaced(points: &[Point]) -> bool {
    let gaps = || points.iter().tuple_windows().filter(|(a, b)| a.1 == b.1).map(|(a, b)| b.0 - a.0);
    gaps().any(|gap| gap == 2) && gaps().all(|gap| gap % 2 == 0)
}

/// Undoes what people do when they draw a board: indent it, and space it out.
pub(super) fn close_up(points: &mut [Point], grid: Grid) -> Result<(), InputError> {
    if looks_spaced(points) {
        let is_staggered = !points.iter().map(|point| point.0 % 2).all_equal();
        if is_staggered && (grid == Grid::Square || !points.iter().map(|point| (point.0 + point.1) % 2).all_equal()) {
            return Err(InputError::new(
                "the holes do not line up; for a triangle, add `Grid: triangular` and shift each row by one space",
            ));
        }
        points.iter_mut().for_each(|(x, y)| *x = (*x + if is_staggered { *y } else { 0 }) / 2);
    }
    let indent = points.iter().map(|point| point.0).min().unwrap_or(0);
    points.iter_mut().for_each(|point| point.0 -= indent);
    Ok(())
}
