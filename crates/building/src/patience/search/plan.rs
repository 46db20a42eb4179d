//! Steers the search of a large game through milestones. Until the next of them has left where it was dealt, only the
//! cards that the plan has before it may leave.

use std::cmp::Reverse;

use engine::cards::Card;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::patience::moves::{Carry, Place};
use crate::patience::pieces::{Origin, Pieces};
use crate::patience::position::Position;

/// Where a card lies, as far as that tells whether it has left.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Support {
    Card(Card),
    Floor(usize),
    /// The reserve, the waste or the stock.
    Outside,
}

pub(crate) struct Plan {
    /// Of copies that were dealt alike, it has the one that is to leave first.
    dealt: FxHashMap<(Card, Support), usize>,
    /// For each piece, how many milestones leave before it.
    stages: Vec<usize>,
    milestones: Vec<usize>,
}

fn support(column: usize, under: &[Card]) -> Support {
    under.last().map_or(Support::Floor(column), |&card| Support::Card(card))
}

impl Plan {
    pub(crate) fn new(pieces: &Pieces, stages: Vec<usize>, milestones: Vec<usize>) -> Self {
        let place = |piece: usize| {
            let support = match pieces.all[piece].origin {
                Origin::Column { index, place: 0 } => Support::Floor(index),
                Origin::Column { .. } => Support::Card(pieces.all[piece - 1].card),
                Origin::Reserve | Origin::Talon => Support::Outside,
                Origin::Cell | Origin::Foundation => return None,
            };
            Some(((pieces.all[piece].card, support), piece))
        };
        let dealt = pieces.numbers().sorted_by_key(|&piece| Reverse(stages[piece])).filter_map(place).collect();
        Self { dealt, stages, milestones }
    }

    /// The pieces that lie as they were dealt.
    pub(super) fn waiting(&self, at: &Position) -> Vec<usize> {
        let in_columns = at.columns.iter().enumerate().flat_map(|(index, column)| {
            column.cards.iter().enumerate().map(move |(place, &card)| (card, support(index, &column.cards[..place])))
        });
        let outside = [&at.reserve, &at.waste, &at.stock].into_iter().flatten().map(|&card| (card, Support::Outside));
        in_columns.chain(outside).filter_map(|place| self.dealt.get(&place).copied()).collect()
    }

    /// The stage of the first milestone that is `waiting`, if any is.
    pub(crate) fn stage(&self, waiting: &[usize]) -> Option<usize> {
        self.milestones.iter().filter(|piece| waiting.contains(piece)).map(|&piece| self.stages[piece]).min()
    }

    pub(crate) fn allows(&self, piece: usize, stage: Option<usize>) -> bool {
        stage.is_none_or(|stage| self.stages[piece] <= stage)
    }

    /// The piece that this carry covers, if that is still waiting.
    pub(super) fn covered(&self, at: &Position, carry: &Carry) -> Option<usize> {
        let Place::Column(index) = carry.target else { return None };
        let (&top, under) = at.columns[index].cards.split_last()?;
        self.dealt.get(&(top, support(index, under))).copied()
    }

    /// The piece that leaves by this carry, if one does.
    pub(super) fn leaving(&self, at: &Position, &Carry { card, source, size, .. }: &Carry) -> Option<usize> {
        let support = match source {
            Place::Column(index) => support(index, &at.columns[index].cards[..at.columns[index].cards.len() - size]),
            Place::Reserve | Place::ReservePile(_) | Place::Waste => Support::Outside,
            Place::Cell | Place::Foundation | Place::FoundationPile(_) => return None,
        };
        self.dealt.get(&(card, support)).copied()
    }
}
