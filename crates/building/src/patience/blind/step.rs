//! A move that needs no reading.

use engine::Game;

use crate::patience::moves::{Carry, Move};
use crate::patience::position::Position;
use crate::patience::rules::Patience;

#[derive(Clone, Copy)]
pub(super) enum Step {
    Carry(Carry),
    Turn(Move),
}

impl Step {
    pub(super) fn play(&self, game: &Patience, at: &mut Position) {
        match self {
            Self::Carry(carry) => game.make(at, carry),
            Self::Turn(turn) => game.apply(at, turn).expect("it was listed as legal"),
        }
    }

    pub(super) fn spelled(&self, game: &Patience, at: &Position) -> Move {
        match self {
            Self::Carry(carry) => game.spell(at, carry),
            Self::Turn(turn) => *turn,
        }
    }
}
