//! A board's columns, whether it is typed by columns or by rows. Where its lines could be either, it is refused.

use base::count;
use base::input::{Document, Field, InputError, Note, Word, content_lines, trim};
use itertools::Itertools;

use super::lines::{check_size, first_card, has_only_ranks, is_heading, is_labelled, line_words, looks_like_column};
use super::spacing::{Spacing, indent_of};
use super::{Column, MAX_CARDS, Setting, Size, Usual, is_no_card, is_unseen, sizes_of};

const SOLVITAIRE_COLUMNS: &str = "tableau_piles";

/// The words of each column, bottom first.
pub type ColumnWords<'a> = Vec<Vec<Word<'a>>>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Lines {
    Columns,
    /// The key `lines` or a heading says so.
    StatedRows,
    /// The gaps or the shape show it.
    ShownRows,
    /// Nothing has said which they are. They are taken for columns until [`Typed::settle`].
    Unsaid,
    /// Likewise, but they have gaps that fit no columns.
    Ragged,
}

/// How a board was typed.
pub struct Typed<'a> {
    lines: Lines,
    /// The number of columns, if the text states it.
    width: Option<(usize, Field<'a>)>,
    /// It is Solvitaire's JSON, in which the stock's last card is drawn first.
    pub is_solvitaire: bool,
}

/// Whether the key `lines` says that they are rows, with the key.
pub(super) fn take_lines<'a>(document: &mut Document<'a>) -> Result<Option<(bool, Field<'a>)>, InputError> {
    let Some(field) = document.take_unlisted("lines") else { return Ok(None) };
    match field.word()?.text.to_lowercase().as_str() {
        "rows" | "row" => Ok(Some((true, field))),
        "columns" | "column" => Ok(Some((false, field))),
        _ => Err(field.expected("rows or columns")),
    }
}

/// The words of a board's columns. Once they have been read as cards, call [`Typed::settle`].
pub fn take_columns<'a>(
    document: &mut Document<'a>,
    usual: Option<&Usual>,
) -> Result<(ColumnWords<'a>, Typed<'a>), InputError> {
    let (stated, solvitaire) = (take_lines(document)?, document.take_unlisted(SOLVITAIRE_COLUMNS));
    let is_counted = !document.is_json() && document.peek("columns").is_some_and(|field| !field.source().is_empty());
    let width = match is_counted.then(|| document.take("columns")).flatten() {
        Some(field) => Some((field.number(1..=MAX_CARDS as u64)? as usize, field)),
        None => None,
    };
    check_size(document)?;
    let has_no_suits = first_card(document).is_none();
    let is_column = |line: &str| looks_like_column(line) || has_no_suits && has_only_ranks(line);
    // A dash could also be a ruled line, so it is an empty column only if that makes up their number.
    let is_dash = |line: &str| ["-", "--", "empty"].iter().any(|mark| trim(line).eq_ignore_ascii_case(mark));
    let has_dashes = document.body().iter().any(|line| is_dash(line))
        && width.map(|(width, _)| width).or(usual.map(Usual::width))
            == Some(document.body().iter().filter(|line| is_dash(line) || is_column(line)).count());
    let fields = match solvitaire {
        Some(piles) => piles.items()?,
        None => {
            document.take_rows("columns", |line| is_column(line) || is_heading(line) || has_dashes && is_dash(line))?
        }
    };
    if let Some(extra) = fields.get(MAX_CARDS) {
        return Err(extra.error(format!("there are more than {MAX_CARDS} columns, which is the limit")));
    }
    let is_listed = document.is_json() || solvitaire.is_some();
    let words_of = |field: &Field<'a>| if is_listed { field.words() } else { Ok(line_words(field.source())) };
    let mut words: ColumnWords = fields.iter().map(words_of).try_collect()?;
    let has_labels = document.body().iter().any(|line| is_labelled(line));
    for (column, field) in words.iter_mut().zip(&fields).filter(|_| !is_listed) {
        if (has_dashes || is_labelled(field.source())) && matches!(&column[..], [only] if is_no_card(&only.text)) {
            column.clear();
        }
    }
    let is_by_columns = is_listed || words.is_empty() || has_labels || has_dashes;
    let mut typed = Typed { lines: Lines::Columns, width, is_solvitaire: solvitaire.is_some() };
    let mut columns = match stated {
        Some((true, field)) if is_by_columns => {
            return Err(field.error("`lines` is rows, but this board lists or labels its columns"));
        }
        Some((true, _)) => {
            typed.lines = Lines::StatedRows;
            by_rows(&words, &typed.places(document, &words, usual)?)
        }
        None if !is_by_columns => typed.by_their_look(document, words, usual)?,
        _ => words,
    };
    if usual.is_none_or(Usual::hides_cards) {
        hide_lower_case(&mut columns, typed.is_solvitaire)?;
    }
    Ok((columns, typed))
}

/// The columns that rows make, if each word goes to its place. A heading and marks only hold places.
fn by_rows<'a>(rows: &[Vec<Word<'a>>], places: &[Vec<usize>]) -> ColumnWords<'a> {
    let mut columns = vec![Vec::new(); places.iter().flatten().max().map_or(0, |last| last + 1)];
    let has_heading = is_heading(&rows[0].iter().map(|word| &word.text).join(" "));
    let placed = rows.iter().zip(places).skip(has_heading.into()).flat_map(|(words, places)| words.iter().zip(places));
    for (word, &place) in placed.filter(|(word, _)| !is_no_card(&word.text)) {
        columns[place].push(word.clone());
    }
    columns
}

fn is_face_down(word: &Word) -> bool {
    word.text.trim_start().starts_with('<') || is_unseen(&word.text)
}

fn written_sizes(columns: &[Vec<Word>]) -> Vec<Size> {
    columns.iter().map(|words| (words.len(), words.iter().filter(|word| is_face_down(word)).count())).collect()
}

/// In Solvitaire's JSON a lower-case suit means face down. Elsewhere it is refused if it could mean that.
fn hide_lower_case(columns: &mut ColumnWords, is_solvitaire: bool) -> Result<(), InputError> {
    let is_lower = |word: &Word| word.text.ends_with(['c', 'd', 'h', 's']);
    if is_solvitaire {
        for word in columns.iter_mut().flatten().filter(|word| is_lower(word)) {
            word.text = format!("<{}>", word.text).into();
        }
        return Ok(());
    }
    let is_upper = |word: &Word| word.text.ends_with(['C', 'D', 'H', 'S']);
    let ends_in_upper_case = |words: &Vec<Word>| {
        words.last().is_none_or(is_upper) && words.iter().skip_while(|word| is_lower(word)).all(is_upper)
    };
    match columns.iter().flatten().find(|word| is_lower(word)) {
        Some(word) if columns.iter().all(ends_in_upper_case) => Err(word.error(
            "a lower-case suit could mean face down; write a face-down card as <7D>, and the others in one letter case",
        )),
        _ => Ok(()),
    }
}

impl<'a> Typed<'a> {
    fn expected_width(&self, usual: Option<&Usual>) -> Option<usize> {
        self.width.map(|(width, _)| width).or(usual.map(Usual::width))
    }

    fn places(
        &self,
        document: &Document,
        rows: &[Vec<Word>],
        usual: Option<&Usual>,
    ) -> Result<Vec<Vec<usize>>, InputError> {
        let indents = content_lines(document.text()).map(indent_of);
        let margin = indents.reduce(|[a, b], [c, d]| [a.min(c), b.min(d)]).unwrap_or_default();
        // Another deck may have more columns than the usual one.
        let width = self.expected_width(usual).filter(|&width| rows[0].len() <= width);
        Spacing::new(document.body(), rows, is_heading(document.body()[0]), margin, width).places(rows)
    }

    /// Reads the lines as rows if they show that they are.
    fn by_their_look(
        &mut self,
        document: &mut Document,
        lines: ColumnWords<'a>,
        usual: Option<&Usual>,
    ) -> Result<ColumnWords<'a>, InputError> {
        self.lines = Lines::Unsaid;
        let is_marked = is_heading(document.body()[0])
            || lines.iter().any(|words| !words.iter().map(|word| is_no_card(&word.text)).all_equal());
        let width = self.expected_width(usual);
        let could_be_rows = lines.len() > 1
            && lines.is_sorted_by(|above, below| above.len() >= below.len())
            && width.is_none_or(|width| lines[0].len() <= width);
        if !is_marked && !could_be_rows {
            return Ok(lines);
        }
        let places = match self.places(document, &lines, usual) {
            Ok(places) => places,
            Err(error) if is_marked => return Err(error),
            Err(_) => {
                if !lines.iter().map(Vec::len).all_equal() {
                    self.lines = Lines::Ragged;
                }
                return Ok(lines);
            }
        };
        let columns = by_rows(&lines, &places);
        let is_dealt = |columns: &ColumnWords| usual.is_some_and(|usual| usual.is_dealt(&written_sizes(columns)));
        let is_staggered = places.windows(2).any(|pair| !pair[0].starts_with(&pair[1]));
        let has_empty_column = places[0].windows(2).any(|pair| pair[1] > pair[0] + 1);
        // Programs differ on which of Spider's columns are the long ones, so only gaps can show that.
        let is_whole_deal = is_dealt(&columns)
            && (usual.is_some_and(|usual| !usual.hides_cards()) || columns.iter().map(Vec::len).all_equal());
        let are_rows = is_marked
            || is_staggered && (is_dealt(&columns) || !is_dealt(&lines))
            || (has_empty_column || is_whole_deal) && width.is_some_and(|width| width != lines.len());
        if !are_rows {
            return Ok(lines);
        }
        // A heading shows the empty columns too.
        self.lines = if is_heading(document.body()[0]) { Lines::StatedRows } else { Lines::ShownRows };
        document.notes.push(Note::new("the lines are read as rows, the bottom cards first"));
        Ok(columns)
    }

    /// Fails if the lines could be read in another way, or are not as many as the game has columns. Rows get the
    /// empty columns at their right. Returns whether the number of columns is certain.
    pub fn settle(
        &self,
        columns: &mut Vec<Column>,
        usual: Option<&Usual>,
        setting: Setting,
        document: &Document,
    ) -> Result<bool, InputError> {
        if document.is_json() {
            return Ok(true);
        }
        let stated = self.width.map(|(width, _)| width);
        let expected = stated.or(usual.filter(|_| setting.has_usual_deck).map(Usual::width));
        let could_be_rows = match (self.lines, usual) {
            (Lines::StatedRows | Lines::ShownRows, _) => return self.widen(columns, expected, usual).map(|()| true),
            (Lines::Columns, _) | (Lines::Unsaid, None) => false,
            (Lines::Ragged, _) => usual.is_none_or(|usual| !usual.is_dealt(&sizes_of(columns))),
            (Lines::Unsaid, Some(usual)) => {
                usual.could_be_rows(columns, setting, document.states("game") || stated.is_some(), stated)
            }
        };
        let is_fixed = stated.is_some() || usual.is_some_and(|usual| usual.fixes_width);
        let or_rows = "if the lines are rows, put each card under its own column, and add `Lines: rows`";
        match expected {
            Some(expected) if is_fixed && expected != columns.len() => {
                let advice = "write each column on a line, an empty one as `:` and not as a blank line, \
                    and any other pile after its key, such as `Stock:` or `In-cells:`";
                let has_blanks = document.row_after_gap().is_some();
                let other = if could_be_rows && !has_blanks { format!("; or {or_rows}") } else { String::new() };
                Err(self.wrong_width(columns.len(), expected, &format!("; {advice}{other}")))
            }
            _ if could_be_rows => Err(InputError::at(
                document.body()[0],
                format!(
                    "the lines could be columns, or a board typed row by row; for columns add `Lines: columns`, and {or_rows}"
                ),
            )),
            _ => Ok(expected == Some(columns.len())),
        }
    }

    /// Rows do not show the empty columns at their right.
    fn widen(
        &self,
        columns: &mut Vec<Column>,
        expected: Option<usize>,
        usual: Option<&Usual>,
    ) -> Result<(), InputError> {
        let is_fixed = self.width.is_some() || usual.is_some_and(|usual| usual.fixes_width);
        match expected {
            Some(expected) if columns.len() <= expected => columns.resize(expected, Column::default()),
            Some(expected) if is_fixed => return Err(self.wrong_width(columns.len(), expected, "")),
            None if self.lines == Lines::ShownRows && usual.is_some_and(|usual| columns.len() < usual.width()) => {
                return Err(InputError::new(format!(
                    "the rows show {}, and there could be empty ones to their right; \
                     state how many there are under the key `Columns`",
                    count(columns.len(), "column")
                )));
            }
            _ => {}
        }
        Ok(())
    }

    fn wrong_width(&self, found: usize, expected: usize, advice: &str) -> InputError {
        let message = format!("the board has {}, but the game has {expected}{advice}", count(found, "column"));
        self.width.map_or_else(|| InputError::new(&message), |(_, field)| field.error(&message))
    }

    pub fn states_width(&self) -> bool {
        self.width.is_some()
    }
}
