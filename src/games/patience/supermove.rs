//! Where cards move one at a time, people still write a sequence's move as one. This finds the
//! single moves, through free cells and empty columns, that it stands for.

use itertools::Itertools;

use super::moves::{Carry, Landing, Move, Place};
use super::rules::{Patience, Position};
use super::values::{Lift, Spaces};
use crate::cards::Card;

impl Patience {
    /// The single moves for `chosen`, if it can mean only one sequence and there is room to move that.
    pub(super) fn single_moves(&self, at: &Position, chosen: &Move) -> Option<Vec<Move>> {
        let Move::Cards { card, source, size, target } = *chosen else { return None };
        let is_target = |&to: &usize| match target {
            Landing::On(top) => at.columns[to].cards.last() == Some(&top),
            Landing::In(place) => place == Place::Column(to),
        };
        let lifted = |from: usize| {
            let sequence = self.top_sequence(at, from);
            let cards = &sequence[sequence.iter().position(|&held| held == card)?..];
            let is_meant = source.is_none_or(|source| source == Place::Column(from))
                && size.is_none_or(|size| size == cards.len());
            (is_meant && cards.len() > 1).then_some((from, cards))
        };
        let columns = 0..at.columns.len();
        let meanings = columns.clone().filter_map(lifted).cartesian_product(columns.filter(is_target));
        let ((from, cards), to) = meanings.filter(|&((from, _), to)| from != to).exactly_one().ok()?;
        (self.rules.lift == Lift::One && self.meanings(at, chosen).is_empty()).then_some(())?;

        let is_spare =
            |&column: &usize| column != to && at.columns[column].cards.is_empty() && self.rules.spaces == Spaces::Any;
        let spare = (0..at.columns.len()).filter(is_spare).collect_vec();
        let mut mover =
            Mover { game: self, at: at.clone(), free_cells: self.rules.cells - at.cells.len(), moves: Vec::new() };
        mover.shift(cards, from, to, &spare).map(|()| mover.moves)
    }

    /// The face-up cards at the top of a column that are built on each other.
    pub(super) fn top_sequence<'a>(&self, at: &'a Position, column: usize) -> &'a [Card] {
        let face_up = &at.columns[column].cards[at.columns[column].face_down..];
        face_up.chunk_by(|&lower, &upper| self.fits(upper, lower, self.rules.build)).next_back().unwrap_or_default()
    }
}

struct Mover<'a> {
    game: &'a Patience,
    at: Position,
    free_cells: usize,
    moves: Vec<Move>,
}

impl Mover<'_> {
    /// Each spare column doubles the number of cards that can move.
    fn capacity(&self, spare: usize) -> usize {
        (self.free_cells + 1).saturating_mul(2usize.saturating_pow(spare as u32))
    }

    fn shift(&mut self, cards: &[Card], from: usize, to: usize, spare: &[usize]) -> Option<()> {
        let needed = (0..=spare.len()).find(|&columns| self.capacity(columns) >= cards.len())?;
        if let Some((&halfway, others)) = spare[..needed].split_first() {
            let (lower, upper) = cards.split_at(self.capacity(others.len()));
            self.shift(upper, from, halfway, others)?;
            self.shift(lower, from, to, others)?;
            return self.shift(upper, halfway, to, others);
        }
        let (from, to) = (Place::Column(from), Place::Column(to));
        cards[1..].iter().rev().try_for_each(|&card| self.step(card, from, Place::Cell))?;
        self.step(cards[0], from, to)?;
        cards[1..].iter().try_for_each(|&card| self.step(card, Place::Cell, to))
    }

    fn step(&mut self, card: Card, source: Place, target: Place) -> Option<()> {
        let carry = Carry { card, source, size: 1, target };
        self.game.carries(&self.at, |lowest| lowest == card).contains(&carry).then(|| {
            self.moves.push(self.game.spell(&self.at, &carry));
            self.at = self.game.after(&self.at, &carry);
        })
    }
}
