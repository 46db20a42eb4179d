//! Which parts of a position a figure shows, and which it stresses.

use base::input::Error;
use base::quoted;
use engine::cards::Card;
use engine::{Pile, Table};
use itertools::Itertools;
use rustc_hash::FxHashSet;

/// What a [`Figure`](super::Figure) shows. Piles and holes are named as in `c3`, or as in `c3..c7` for all between two,
/// or by their labels. A word of a label names every pile that has it, so `x2` takes in `¬x2` and `seat of x2`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Focus {
    /// Unless it is empty, only these piles are drawn.
    pub only: Vec<String>,
    /// These piles, or cards, get a heavy frame.
    pub highlight: Vec<String>,
    /// A column of more cards has its middle left out. With 0, none has. By default only those of a generalised deck
    /// have, if they are far taller than the rest.
    pub elide: Option<usize>,
}

/// A [`Focus`] in one table. Piles are known by their numbers, and pieces by their names.
pub(super) struct Selection {
    pub(super) shown: Vec<usize>,
    pub(super) framed_piles: FxHashSet<usize>,
    pub(super) framed_pieces: FxHashSet<String>,
}

impl Focus {
    pub(super) fn select(&self, table: &Table) -> Result<Selection, Error> {
        let unknown = |item: &str, what| Error::Usage(format!("{} is no {what} of this position", quoted(item)));
        let mut shown = Vec::new();
        for item in &self.only {
            shown.extend(piles_named(table, item).ok_or_else(|| unknown(item, "pile, range of piles or label"))?);
        }
        if self.only.is_empty() {
            shown.extend(table.piles().iter().positions(|pile| !pile.name.is_empty()));
        }
        let (mut framed_piles, mut framed_pieces) = (FxHashSet::default(), FxHashSet::default());
        for item in &self.highlight {
            match (piles_named(table, item), piece_named(table, item)) {
                (Some(piles), _) => framed_piles.extend(piles),
                (None, Some(piece)) => _ = framed_pieces.insert(piece),
                (None, None) => return Err(unknown(item, "pile, range of piles, label or card")),
            }
        }
        Ok(Selection { shown: shown.into_iter().sorted().dedup().collect(), framed_piles, framed_pieces })
    }
}

/// Labels come first, and their case counts, since `C2` is a clause and `c2` a column.
fn piles_named(table: &Table, item: &str) -> Option<Vec<usize>> {
    let (piles, item) = (table.piles(), item.trim());
    let those = |is_meant: &dyn Fn(&Pile) -> bool| {
        Some(piles.iter().positions(|pile| !pile.name.is_empty() && is_meant(pile)).collect_vec())
            .filter(|found| !found.is_empty() && !item.is_empty())
    };
    let named = |name: &str| piles.iter().find(|pile| pile.name.eq_ignore_ascii_case(name.trim()));
    let between = || {
        let [first, last] = <[_; 2]>::from(item.split_once("..")?).map(named);
        let (first, last) = (first?.at, last?.at);
        those(&|pile| (0..2).all(|axis| (pile.at[axis] - first[axis]) * (pile.at[axis] - last[axis]) <= 0.0))
    };
    those(&|pile| pile.label == item || pile.label.split(|letter: char| !letter.is_alphanumeric()).contains(&item))
        .or_else(|| those(&|pile| pile.name == item))
        .or_else(|| those(&|pile| pile.label.is_empty() && pile.name.eq_ignore_ascii_case(item)))
        .or_else(between)
}

fn piece_named(table: &Table, item: &str) -> Option<String> {
    let name = item.trim().parse::<Card>().map_or_else(|_| item.trim().into(), |card| card.to_string());
    (0..table.piles().len()).flat_map(|pile| table.held(pile)).any(|(held, _)| held == name).then_some(name)
}
