//! Exhaustive search, for the layouts that no formula of a practical size can refute.

use base::Budget;
use engine::{Evidence, TooManyPositions, Win, any_win_until};
use serde::{Deserialize, Serialize};

use super::rules::{Klondike, Move};

/// Exhaustive search may hold this many cards in all its positions together.
const SEARCH_CARDS: usize = 6_000_000;

/// The evidence for a loss that only search could show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Exhausted {
    /// No position that can be reached is won.
    Search,
}

pub(super) fn exhaust(game: &Klondike, budget: &Budget) -> Result<Option<Win<Move>>, TooManyPositions> {
    any_win_until(game, most_positions(game), budget)
}

pub(super) fn most_positions(game: &Klondike) -> usize {
    SEARCH_CARDS / game.deck.len()
}

impl Evidence<Klondike> for Exhausted {
    fn refutes(&self, game: &Klondike, _: Option<u64>, budget: &Budget) -> Result<(), String> {
        if exhaust(game, budget) == Ok(None) { Ok(()) } else { Err("a search does not confirm the loss".into()) }
    }

    fn explain(&self, _: &Klondike) -> String {
        "no position that can be reached is won".into()
    }

    fn is_search(&self) -> bool {
        true
    }
}
