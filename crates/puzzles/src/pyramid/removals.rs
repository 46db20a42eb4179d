//! A win as the order in which cards are removed. The draws follow from that, since each can wait until
//! a card is wanted.

use engine::Game;
use engine::cards::Card;

use super::rules::{Move, Position, Pyramid};

/// Who removes the kings.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kings {
    AreListed,
    GoWhenFree,
    /// The same, except that those of the waste are listed.
    GoUnlessDrawn,
}

impl Pyramid {
    /// Every card, numbered as the pyramid's places and then the talon.
    pub(super) fn cards(&self) -> Vec<Option<Card>> {
        self.layout.places.iter().copied().chain(self.layout.talon.iter().copied().map(Some)).collect()
    }

    /// The moves that make `removals` in order. They stop short if one cannot be made.
    pub(super) fn moves_for(&self, removals: impl IntoIterator<Item = Move>, kings: Kings) -> Vec<Move> {
        let (mut at, mut moves, mut removals) = (self.start(), Vec::new(), removals.into_iter().peekable());
        let mut turns = 0;
        while !self.is_won(&at) && turns <= 2 * at.talon.len() + 1 {
            let king = self.free_king(&at, kings);
            let mut choices = removals.peek().copied().into_iter().chain(king).chain([at.next_turn()]);
            let Some(chosen) = choices.find(|chosen| self.apply(&mut at, chosen).is_ok()) else { break };
            turns = if matches!(chosen, Move::Remove(..)) { 0 } else { turns + 1 };
            removals.next_if_eq(&chosen);
            moves.push(chosen);
        }
        moves.truncate(moves.iter().rposition(|chosen| matches!(chosen, Move::Remove(..))).map_or(0, |last| last + 1));
        moves
    }

    fn free_king(&self, at: &Position, kings: Kings) -> Option<Move> {
        let in_talon = match kings {
            Kings::AreListed => return None,
            Kings::GoWhenFree => at.free_in_talon(),
            Kings::GoUnlessDrawn => &at.free_in_talon()[at.in_waste.min(1)..],
        };
        let mut free = self.heap.free_cards(&at.places).into_iter().chain(in_talon.iter().copied());
        free.find(|card| card.rank == self.ranks).map(|king| Move::Remove(king, None))
    }
}
