//! The evidence for a loss that a search has shown.

use base::Budget;
use engine::{Evidence, SearchEnd, TooManyPositions, Win, any_win_until};
use serde::{Deserialize, Serialize};

use super::moves::Move;
use super::rules::Patience;
use super::search::{Dominance, Search, SearchSpace};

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
        let is_lost = match SearchSpace::new(game) {
            _ if self.trusts.is_empty() => plain_search(game, budget) == Ok(None),
            Some(space) if space.dominances() == self.trusts => {
                matches!(Search::restart(space.into(), None, 0).run(usize::MAX, budget), SearchEnd::Exhausted)
            }
            _ => return Err("these are not the shortcuts that the search takes in this game".into()),
        };
        if is_lost { Ok(()) } else { Err("a search does not confirm the loss".into()) }
    }

    fn explain(&self, _: &Patience) -> String {
        "no position that can be reached is won".into()
    }

    fn is_search(&self) -> bool {
        true
    }
}
