//! Short wins and short searches, for building games and for the games that can be played as one.

use std::rc::Rc;

use base::Budget;
use engine::cards::{Card, Column, Exposure, Sight};
use engine::{Game, Options, Played, Player, Ranking, Scale, shorten_by_rules, work_for};
use itertools::Itertools;

use super::moves::Move;
use super::position::Position;
use super::rules::Patience;
use super::search::{Search, SearchSpace, shorten};
use super::values::{CHOSEN, Goal};

/// How many positions the first effort at a shorter win scores.
const FIRST_POSITIONS: usize = 60_000;
/// A wider beam would need too much memory. Later efforts vary the weights.
const WIDEST_EFFORT: u32 = 5;
/// With this many cards left, `steps` can often prove a win shortest, so it must get its turn.
const FEW_CARDS: usize = 36;
const FEW_CARDS_EFFORT: u32 = 2;

impl Patience {
    pub(crate) fn shorter_win(&self, win: &[Move], effort: u32, budget: &Budget) -> Option<Vec<Move>> {
        if let Some((first, opened)) = self.openings().into_iter().find(|(first, _)| win.first() == Some(first)) {
            return Some([vec![first], opened.shorter_win(&win[1..], effort, budget)?].concat());
        }
        if SearchSpace::new(self).is_none() {
            return shorten_by_rules(self, self.deck.len(), win, effort, budget);
        }
        let last_effort = match budget.remaining() {
            _ if self.deck.len() - self.layout.up.iter().sum::<usize>() <= FEW_CARDS => FEW_CARDS_EFFORT,
            None => WIDEST_EFFORT,
            Some(_) => u32::MAX,
        };
        if effort > last_effort {
            return None;
        }
        // A small deck has few positions that are worth scoring.
        let first = FIRST_POSITIONS.min(20 * self.deck.len().pow(2));
        shorten(
            self,
            win,
            work_for(first, effort.min(WIDEST_EFFORT)),
            effort.saturating_sub(WIDEST_EFFORT).into(),
            budget,
        )
    }

    pub(crate) fn restart(&self, positions: usize, seed: u64, budget: &Budget) -> Played {
        let after_each = self.openings().into_iter().map(|(_, opened)| opened.restart(positions, seed, budget));
        // With no opening at all, the game is lost.
        if self.rules.base == CHOSEN {
            let ends = after_each.collect_vec();
            let (is_won, is_lost) = (ends.iter().any(|end| end.is_won), ends.iter().all(|end| end.is_lost));
            return Played { is_won, is_lost, cards: 0 };
        }
        match SearchSpace::new(self) {
            Some(space) => Search::restart(Rc::new(space), None, seed).run(positions, budget).into(),
            None => Played::by_rules(self, self.pieces(), &self.start(), positions, seed, budget),
        }
    }
}

impl Player for Patience {
    fn pieces(&self) -> usize {
        self.deck.len()
    }

    fn cards(&self, at: &Position) -> Vec<(Card, Exposure)> {
        self.exposures(at)
    }

    /// A suit that stays in its column may have face-down cards.
    fn may_be_won(&self, at: &Position) -> bool {
        let may_be_done = |column: &Column| {
            let is_in_order =
                column.cards[column.face_down..].windows(2).all(|pair| self.follows_in_suit(pair[1], pair[0]));
            column.cards.is_empty() || column.cards.len() == self.deck.ranks() as usize && is_in_order
        };
        self.is_won(at) || self.rules.goal == Goal::Columns && at.stock.is_empty() && at.columns.iter().all(may_be_done)
    }

    fn play_on(&self, at: &Position, positions: usize, seed: u64, budget: &Budget) -> Played {
        self.at(at).restart(positions, seed, budget)
    }

    fn rank_moves(&self, sight: &Sight, options: &Options) -> Ranking<Move> {
        let in_bits = self.as_klondike().and_then(|game| game.rank_in_bits(sight, &options.budget()));
        in_bits
            .map_or_else(|| self.rank_blind(sight, options), |ranking| ranking.translated(|chosen| Some(chosen.into())))
    }

    fn blind_games(&self, budget: &Budget) -> Option<Vec<Played>> {
        self.as_klondike().and_then(|game| game.blind_games_in_bits()).or_else(|| self.play_blind_games(budget))
    }

    fn scale(&self) -> Option<Scale> {
        self.measured_scale()
    }
}
