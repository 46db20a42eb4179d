//! The evidence for a loss that a search has shown.

use base::Budget;
use engine::{Evidence, TooManyPositions, Win, any_win_until};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::moves::Move;
use super::rules::Patience;
use super::search::{Dominance, Search, Searched, Setup};

/// The plain search may hold this many cards in all its positions together.
const PLAIN_SEARCH_CARDS: usize = 6_000_000;

/// A search has met every position that can be reached, and none is won.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Exhausted {
    /// The shortcuts that it trusts. With none, it was the plain search through the rule book.
    #[serde(rename = "search")]
    pub trusts: Vec<Dominance>,
}

/// It shares nothing with the fast search, and prunes only repeated positions.
pub(super) fn plain_search(game: &Patience, budget: &Budget) -> Result<Option<Win<Move>>, TooManyPositions> {
    any_win_until(game, most_plain_positions(game), budget)
}

pub(super) fn most_plain_positions(game: &Patience) -> usize {
    PLAIN_SEARCH_CARDS / (game.deck.len() + game.layout.columns.len())
}

impl Evidence<Patience> for Exhausted {
    fn refutes(&self, game: &Patience, _: Option<u64>, budget: &Budget) -> Result<(), String> {
        let is_lost = match Setup::new(game) {
            _ if self.trusts.is_empty() => plain_search(game, budget) == Ok(None),
            Some(setup) if setup.dominances() == self.trusts => {
                matches!(Search::sprint(setup.into(), None, 0).run(usize::MAX, budget), Searched::Exhausted)
            }
            _ => return Err("these are not the shortcuts that the search takes in this game".into()),
        };
        if is_lost { Ok(()) } else { Err("a search does not confirm the loss".into()) }
    }

    fn explain(&self, _: &Patience) -> String {
        let describe = |dominance: &Dominance| match dominance {
            Dominance::ColumnOrder => "the order of the columns matters only for a deal",
            Dominance::DrawsOnDemand => "a draw can wait until a card is wanted",
            Dominance::SafeFoundations => "a card that no other can need may go up at once",
            Dominance::WholeSequences => "a sequence is split only to free a card that then leaves the columns",
            Dominance::Deadlocks => "a position is lost if some card can never leave where it lies",
        };
        let trusts = self.trusts.iter().map(describe).join("; that ");
        format!(
            "no position that can be reached is won{}{trusts}",
            if trusts.is_empty() { "" } else { "\nthe search trusts that " }
        )
    }

    fn is_search(&self) -> bool {
        true
    }
}
