//! The most cards that can go up in a building game. `encodings/best-lines.md` says which shortcuts keep them.

use std::rc::Rc;

use base::Budget;
use base::input::Error;
use engine::cards::Column;
use engine::{Furthest, Game, Recipe, Score, SearchEnd, Shortcut, furthest_by_rules};

use super::moves::Move;
use super::position::Position;
use super::rules::Patience;
use super::search::{Search, SearchSpace};
use super::values::{CHOSEN, Goal};

/// They keep some win, but not always the best line of a lost game.
const ONLY_FOR_WINS: [Shortcut; 3] = [Shortcut::Deadlocks, Shortcut::WholeSequences, Shortcut::Blanks];
/// Short searches by other heuristics may get further than the long one, unless that is complete.
const RESTARTS: u64 = 8;
const RESTART_POSITIONS: usize = 20_000;
/// A search through the rule book may hold this many cards in all its positions together.
const PLAIN_SEARCH_CARDS: usize = 6_000_000;

impl Patience {
    pub(super) fn most_plain_positions(&self) -> usize {
        PLAIN_SEARCH_CARDS / (self.deck.len() + self.layout.columns.len())
    }

    fn score_after(&self, moves: &[Move]) -> usize {
        let mut at = self.start();
        moves.iter().try_for_each(|chosen| self.apply(&mut at, chosen)).map_or(0, |()| self.score(&at))
    }

    fn best_of(&self, lines: Vec<Vec<Move>>, is_proved: bool) -> Furthest<Move> {
        let moves = lines.into_iter().rev().max_by_key(|moves| self.score_after(moves)).unwrap_or_default();
        Furthest { moves, is_proved }
    }

    pub(crate) fn furthest_by_search(&self, budget: &Budget) -> Furthest<Move> {
        if self.rules.base == CHOSEN {
            let after = |(first, opened): (Move, Self)| {
                opened.furthest_by_search(budget).map(|moves| [vec![first], moves].concat())
            };
            let ends: Vec<_> = self.openings().into_iter().map(after).collect();
            let is_proved = ends.iter().all(|end| end.is_proved);
            return self.best_of(ends.into_iter().map(|end| end.moves).collect(), is_proved);
        }
        // The packed search does not count the suits that lie finished in their columns.
        let Some(space) = SearchSpace::new(self).filter(|_| self.rules.goal != Goal::Columns) else {
            return furthest_by_rules(self, self.most_plain_positions(), budget);
        };
        let (space, mut lines) = (Rc::new(space.without(&ONLY_FOR_WINS)), Vec::new());
        let restarts =
            (0..RESTARTS).map(|number| (Search::restart(Rc::clone(&space), None, number), RESTART_POSITIONS));
        for (mut search, positions) in restarts.chain([(Search::thorough(Rc::clone(&space)), usize::MAX)]) {
            match search.run(positions, budget) {
                SearchEnd::Won(moves) => return Furthest { moves, is_proved: true },
                SearchEnd::Exhausted => return Furthest { moves: search.furthest_line(), is_proved: true },
                SearchEnd::CutShort => lines.push(search.furthest_line()),
            }
        }
        self.best_of(lines, false)
    }
}

impl Score for Patience {
    /// Where nothing goes up, a suit counts once it lies finished in a column of its own.
    fn score(&self, at: &Position) -> usize {
        let is_finished = |column: &&Column| self.rules.goal == Goal::Columns && self.is_whole_suit(&column.cards);
        at.up.iter().sum::<usize>() + at.columns.iter().filter(is_finished).count() * self.deck.ranks() as usize
    }

    fn furthest(&self, budget: &Budget) -> Furthest<Move> {
        match self.as_klondike().and_then(|game| game.furthest_in_bits(budget)) {
            Some(furthest) => furthest.map(|moves| moves.into_iter().map(Into::into).collect()),
            None => self.furthest_by_search(budget),
        }
    }

    fn best_recipe(&self, horizon: Option<usize>) -> Result<Recipe, Error> {
        match self.as_klondike() {
            Some(game) => game.best_recipe(horizon),
            None => Ok(self.rounds_recipe(horizon)),
        }
    }
}
