//! The most cards that can go up or be cleared, which is the score of a game that is lost.

use std::fmt;

use base::input::Error;
use base::{Budget, count};
use serde::Serialize;

use crate::{Game, Recipe};

/// The line of play that gets the most cards up or cleared, of those that were found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Best {
    /// How many cards are up or cleared after the moves.
    pub cards: usize,
    /// They have been replayed.
    pub moves: Vec<String>,
    /// Whether it is proved that no line does better.
    pub optimal: bool,
}

/// A line that has not been replayed.
pub struct Furthest<M> {
    pub moves: Vec<M>,
    pub is_proved: bool,
}

pub trait Score: Game {
    /// How many cards are up or cleared. No position has more than a won one.
    fn score(&self, state: &Self::State) -> usize;

    /// The moves to the highest score that is found within the budget and the search's own limit on memory.
    fn furthest(&self, budget: &Budget) -> Furthest<Self::Move>;

    /// The formula whose models are lines of play, and whose costs are the cards that they leave. The driver marks it
    /// with [`Recipe::for_the_best`].
    ///
    /// # Errors
    /// If it takes no horizon.
    fn best_recipe(&self, horizon: Option<usize>) -> Result<Recipe, Error>;
}

/// A `G` as one that has a [`Score`].
pub type Scoring<'a, G> = &'a dyn Score<State = <G as Game>::State, Move = <G as Game>::Move>;

impl<M> Furthest<M> {
    pub fn map<N>(self, translate: impl FnOnce(Vec<M>) -> Vec<N>) -> Furthest<N> {
        Furthest { moves: translate(self.moves), is_proved: self.is_proved }
    }
}

impl fmt::Display for Best {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let proof = if self.optimal { "which is optimal" } else { "not proved optimal" };
        write!(out, "best: {} up or cleared, {proof}", count(self.cards, "card"))
    }
}
