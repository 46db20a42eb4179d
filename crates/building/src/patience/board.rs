//! The words of a board, pile by pile, however it is written: in solsat's two forms, as Freecell
//! Solver or Solvitaire write it, or by rows.

use base::input::{Document, Field, InputError, Word};
use engine::cards::{ColumnWords, Typed, Usual, is_unseen, nested_words, stock_words, take_columns};

const CELL_KEYS: [&str; 3] = ["freecells", "free_cells", "fc"];

pub(super) struct Board<'a> {
    pub(super) columns: ColumnWords<'a>,
    /// With the marks of empty cells, if the file has any.
    pub(super) cells: Vec<Word<'a>>,
    pub(super) reserve: Vec<Word<'a>>,
    /// How many of those are in each pile that the file sets apart.
    pub(super) reserve_sizes: Vec<usize>,
    pub(super) stock: Vec<Word<'a>>,
    pub(super) waste: Vec<Word<'a>>,
    pub(super) foundations: Option<Field<'a>>,
    /// The keys that hold cards.
    pub(super) piles: [Option<Field<'a>>; 5],
    pub(super) typed: Typed<'a>,
}

/// The words of each pile under one key.
pub(super) fn piles_in(field: Option<Field>) -> Result<Vec<Vec<Word>>, InputError> {
    field.iter().flat_map(Field::parts).map(|part| nested_words(Some(part))).collect()
}

impl<'a> Board<'a> {
    /// Takes every key that holds cards. Call it before taking the rule `cells`.
    pub(super) fn take(document: &mut Document<'a>, usual: Option<&Usual>) -> Result<Self, InputError> {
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
        let (columns, typed) = take_columns(document, usual)?;
        let reserve_piles = piles_in(reserve)?;
        let mut board = Self {
            columns,
            cells: nested_words(cells)?,
            reserve_sizes: reserve_piles.iter().map(Vec::len).collect(),
            reserve: reserve_piles.concat(),
            stock: stock_words(stock)?,
            waste: nested_words(waste)?,
            foundations,
            piles: [cells, reserve, stock, waste, foundations],
            typed,
        };
        if board.typed.is_solvitaire {
            board.stock.reverse();
        }
        Ok(board)
    }

    pub(super) fn heights(&self) -> Vec<usize> {
        self.columns.iter().map(Vec::len).collect()
    }

    pub(super) fn hides_cards(&self) -> bool {
        self.columns.iter().flatten().any(|word| word.text.starts_with('<') || is_unseen(&word.text))
    }
}
