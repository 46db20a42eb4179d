//! How far a position seems to be from a win. These only order the search, so they cannot be wrong.

use super::board::Board;
use super::setup::{MOST_PILES, Setup};
use crate::games::patience::values::{DealTo, Goal, Lift};

const FEATURES: usize = 11;
pub(super) const HEURISTICS: usize = 3;

/// A weight for each count of [`features`], in its order. They were tuned on deals of the presets.
pub(super) type Weights = [u32; FEATURES];

const WHERE_ANY_CARD_LIFTS: [Weights; HEURISTICS] =
    [[1, 0, 0, 0, 2, 0, 4, 1, 0, 1, 1], [2, 1, 1, 0, 1, 0, 2, 1, 0, 1, 1], [3, 0, 1, 1, 1, 0, 6, 1, 0, 1, 1]];
const WHERE_CARDS_GO_UP: [Weights; HEURISTICS] =
    [[1, 4, 1, 0, 1, 0, 3, 1, 1, 2, 3], [2, 1, 4, 0, 1, 0, 4, 2, 2, 2, 2], [5, 1, 0, 1, 0, 0, 1, 2, 2, 0, 0]];
const WHERE_SUITS_ARE_BUILT: [Weights; HEURISTICS] =
    [[0, 0, 0, 0, 1, 4, 0, 2, 3, 4, 0], [0, 0, 3, 0, 1, 3, 2, 2, 1, 4, 0], [1, 0, 0, 0, 2, 2, 3, 2, 2, 4, 0]];

pub(super) fn weights(setup: &Setup) -> [Weights; HEURISTICS] {
    match (setup.rules.goal, setup.rules.lift) {
        (Goal::Cards, Lift::Any) => WHERE_ANY_CARD_LIFTS,
        (Goal::Cards, _) => WHERE_CARDS_GO_UP,
        _ => WHERE_SUITS_ARE_BUILT,
    }
}

/// In order, it counts the cards that: are not up; lie over a lower card; lie over a lower card of their
/// suit; lie over a card that could go up; do not fit what they lie on; do not follow it in suit; are
/// face down; are in cells; are the lowest of a column; are still to be dealt; are in a waste that ends.
pub(super) fn features(board: &Board, setup: &Setup) -> [u32; FEATURES] {
    let (mut on_lower, mut on_lower_of_suit, mut over_next) = (0, 0, 0);
    let (mut breaks, mut suit_breaks, mut face_down, mut filled, mut on_tableau) = (0, 0, 0, 0, 0);
    for column in 0..setup.columns {
        let cards = board.column(column);
        let (mut lowest, mut lowest_of_suit, mut under) = (u8::MAX, [u8::MAX; MOST_PILES], None);
        for (place, &kind) in cards.iter().enumerate() {
            let (height, suit) = (setup.height(kind), setup.suit(kind) % MOST_PILES);
            on_lower += u32::from(height > lowest);
            on_lower_of_suit += u32::from(height > lowest_of_suit[suit]);
            (lowest, lowest_of_suit[suit]) = (lowest.min(height), lowest_of_suit[suit].min(height));
            if board.foundations[(suit * setup.copies) % MOST_PILES] + 1 == height {
                over_next += (cards.len() - place - 1) as u32;
            }
            breaks += u32::from(under.map_or(height != setup.ranks, |under| !setup.fits(kind, under)));
            suit_breaks += u32::from(under.is_none_or(|under| !setup.follows_in_suit(kind, under)));
            under = Some(kind);
        }
        face_down += u32::from(board.face_down[column]);
        filled += u32::from(!cards.is_empty());
        on_tableau += cards.len() as u32;
    }
    let (held, undealt) = (board.cells().len() as u32, board.reserve.count_ones() + board.talon.count_ones());
    let in_waste = if setup.rules.redeals.is_some() { board.drawn.into() } else { 0 };
    [
        on_tableau + held + undealt,
        on_lower,
        on_lower_of_suit,
        over_next,
        breaks,
        suit_breaks,
        face_down,
        held,
        filled,
        undealt,
        in_waste,
    ]
}

/// How much of a stock that cannot come back has been used. Positions compete only within a stage, since
/// using it up always looks like progress.
pub(super) fn stage(board: &Board, setup: &Setup) -> usize {
    const CARDS_PER_STAGE: usize = 4;
    let stock = board.talon.count_ones() as usize - usize::from(board.drawn);
    match (setup.rules.deal_to, setup.rules.redeals) {
        (DealTo::Columns, _) => stock.div_ceil(setup.columns),
        (DealTo::Waste, Some(0)) => stock.div_ceil(CARDS_PER_STAGE),
        (DealTo::Waste, _) => board.redealt.into(),
    }
}
