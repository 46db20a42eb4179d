//! The words of a board, pile by pile, however it is written: in solsat's two forms, as Freecell
//! Solver or Solvitaire write it, or by rows.

use itertools::Itertools;

use super::setup::Setup;
use crate::base::quoted;
use crate::cards::{column_words, is_labelled, looks_like_column, nested_words};
use crate::input::{Document, Field, InputError, Note, Word, split_words};

const SOLVITAIRE_COLUMNS: &str = "tableau_piles";
const CELL_KEYS: [&str; 3] = ["freecells", "free_cells", "fc"];

pub(super) struct Board<'a> {
    pub(super) columns: Vec<Vec<Word<'a>>>,
    /// With the marks of empty cells, if the file has any.
    pub(super) cells: Vec<Word<'a>>,
    pub(super) reserve: Vec<Word<'a>>,
    pub(super) stock: Vec<Word<'a>>,
    pub(super) waste: Vec<Word<'a>>,
    pub(super) foundations: Option<Field<'a>>,
    /// The keys that hold cards.
    pub(super) piles: [Option<Field<'a>>; 5],
    pub(super) is_solvitaire: bool,
    /// Each line is known to be a column, or has been put into columns.
    pub(super) is_by_columns: bool,
}

pub(super) fn is_empty_cell(word: &Word) -> bool {
    word.text.chars().all(|c| c == '-')
}

impl<'a> Board<'a> {
    /// Takes every key that holds cards. Call it before taking the rule `cells`.
    pub(super) fn take(document: &mut Document<'a>) -> Result<Self, InputError> {
        let mut cells = document.take("in_cells");
        // Solvitaire lists the cells' cards under the key with which solsat counts the cells.
        let listed = document.peek("cells").is_some_and(|field| field.is_list()).then_some("cells");
        for key in CELL_KEYS.into_iter().chain(listed) {
            if let Some(field) = document.take_unlisted(key)
                && cells.replace(field).is_some()
            {
                return Err(field.error(format!("`{key}` is another name for `in_cells`; give only one")));
            }
        }
        let (reserve, waste) = (document.take("reserve"), document.take("waste"));
        let (stock, foundations) =
            (document.take_either("stock", "talon")?, document.take_either("foundations", "founds")?);
        let piles = document.take_unlisted(SOLVITAIRE_COLUMNS);
        let ruler = document.body().iter().position(|line| is_ruler(line));
        let columns = match (piles, ruler) {
            (Some(piles), _) => piles.items()?.iter().map(Field::words).try_collect()?,
            (None, Some(_)) => under_ruler(document)?,
            (None, None) => column_words(document)?,
        };
        let mut board = Self {
            columns,
            cells: nested_words(cells)?,
            reserve: nested_words(reserve)?,
            stock: nested_words(stock)?,
            waste: nested_words(waste)?,
            foundations,
            piles: [cells, reserve, stock, waste, foundations],
            is_solvitaire: piles.is_some(),
            is_by_columns: document.is_json()
                || ruler.is_some()
                || document.body().iter().any(|line| is_labelled(line)),
        };
        if board.is_solvitaire {
            // Solvitaire draws its last entry first.
            board.stock.reverse();
        }
        Ok(board)
    }

    pub(super) fn heights(&self) -> Vec<usize> {
        self.columns.iter().map(Vec::len).collect()
    }

    /// Whether the lines are the rows of a deal with these heights, and cannot be its columns.
    pub(super) fn is_rows_of(&self, heights: &[usize]) -> bool {
        let (lines, rows) = (self.heights(), heights.first().copied().unwrap_or(0));
        let is_row = |(row, &length): (usize, &usize)| heights.partition_point(|&height| height > row) == length;
        !self.is_by_columns
            && lines != heights
            && heights.is_sorted_by(|left, right| left >= right)
            && lines.len() == rows
            && lines.iter().enumerate().all(is_row)
    }

    /// Reads the lines as rows if that gives the layout of `setup`. Spider is left out with the other
    /// games that hide cards, since programs differ on which of its columns are the long ones.
    pub(super) fn turn_if_rows(&mut self, setup: &Setup, notes: &mut Vec<Note>) {
        if setup.layout.hides_cards() || !self.is_rows_of(&setup.heights()) {
            return;
        }
        for row in std::mem::replace(&mut self.columns, vec![Vec::new(); setup.layout.columns]) {
            self.columns.iter_mut().zip(row).for_each(|(column, word)| column.push(word));
        }
        notes.push(Note::new(
            "the lines are read as rows, the bottom cards first; if they are columns, start each with `:`",
        ));
    }

    /// In Solvitaire's JSON a lower-case suit means face down, if the game hides cards at all.
    pub(super) fn hide_lower_case(&mut self) {
        for word in self.columns.iter_mut().flatten().filter(|word| word.text.ends_with(['c', 'd', 'h', 's'])) {
            word.text = format!("<{}>", word.text).into();
        }
    }

    pub(super) fn hides_cards(&self) -> bool {
        self.columns.iter().flatten().any(|word| word.text.starts_with('<'))
    }
}

/// Freecell Solver heads each column with dashes, when it prints a board by rows.
fn is_ruler(line: &str) -> bool {
    split_words(line).count() > 1
        && split_words(line).all(|word| word.len() > 1 && word.bytes().all(|byte| byte == b'-'))
}

/// The words of a line, each with the characters that it spans.
fn spans(line: &str) -> impl Iterator<Item = (std::ops::Range<usize>, &str)> {
    let (mut bytes, mut characters) = (0, 0);
    split_words(line).map(move |word| {
        let start = word.as_ptr() as usize - line.as_ptr() as usize;
        characters += line[std::mem::replace(&mut bytes, start)..start].chars().count();
        (characters..characters + word.chars().count(), word)
    })
}

/// Each card belongs to the column under whose dashes it stands.
fn under_ruler<'a>(document: &mut Document<'a>) -> Result<Vec<Vec<Word<'a>>>, InputError> {
    let (ruler, rows) =
        document.take_body(|line| is_ruler(line) || looks_like_column(line)).split_first().expect("the ruler is a row");
    if !is_ruler(ruler) {
        return Err(InputError::at(ruler, "this stands above the line of dashes, where only keys belong"));
    }
    let heads = spans(ruler).map(|(span, _)| span).collect_vec();
    let mut columns = vec![Vec::new(); heads.len()];
    for (depth, row) in rows.iter().enumerate() {
        for (span, word) in spans(row) {
            let under = heads.partition_point(|head| head.end <= span.start)
                ..heads.partition_point(|head| head.start < span.end);
            match &mut columns[under] {
                [column] if column.len() == depth && !row.contains('\t') => column.push(Word::new(word)),
                _ => {
                    let advice = "line the cards up under the dashes with spaces, or write a column on each line";
                    return Err(InputError::at(
                        word,
                        format!("{} does not continue one column; {advice}", quoted(word)),
                    ));
                }
            }
        }
    }
    Ok(columns)
}
