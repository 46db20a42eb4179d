//! How far a position seems to be from a win. These only order the search, so they cannot be wrong.

use base::members;

use super::board::Board;
use super::piles::{Faults, Pile, Piles};
use super::space::{SearchSpace, has};
use crate::patience::values::DealTo;

const FEATURES: usize = 26;
/// From here on, the features tell of a [`History`].
pub(super) const HISTORY: usize = 22;

/// The places of some features in that order.
pub(super) const ON_LOWER: usize = 0;
pub(super) const ON_LOWER_OF_SUIT: usize = 1;
pub(super) const BREAKS: usize = 3;
pub(super) const SUIT_BREAKS: usize = 4;
pub(super) const FACE_DOWN: usize = 5;
pub(super) const DOWN: usize = 8;
pub(super) const OVER_NEXT: usize = 9;
pub(super) const HELD: usize = 11;
pub(super) const FILLED: usize = 12;
pub(super) const IN_RESERVE: usize = 15;
pub(super) const IN_TALON: usize = 16;

/// A number for each thing that [`features`] counts, in its order.
pub(super) type Features = [i16; FEATURES];

/// How the search came to a position.
pub(super) struct History {
    pub(super) depth: u16,
    /// How many positions it has met with the same outline, and with the same room to move as well.
    pub(super) alike: [u32; 2],
    pub(super) chance: u8,
}

/// Positions with the same outline differ only in how their sequences and cells are arranged.
pub(super) fn outlines(board: &Board, space: &SearchSpace, piles: &Piles) -> [u32; 2] {
    let mix = |hash: u64, word: u64| (hash.rotate_left(23) ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let (mut breaks, mut spaces, mut suit_breaks) = (0u32, 0, 0);
    for &pile in board.columns(space) {
        breaks = breaks.wrapping_add(piles[pile].outline);
        spaces += u64::from(pile == Pile::EMPTY);
        suit_breaks += piles[pile].faults.0[4] as u64;
    }
    let sets = [board.reserve, board.talon].map(|set| set as u64 ^ (set >> 64) as u64);
    let coarse = [breaks.into(), sets[0], sets[1]].into_iter().fold(1, mix);
    let room = [spaces, board.cells().len() as u64, board.up.into(), if board.next == 0 { suit_breaks } else { 0 }];
    [coarse, room.into_iter().fold(coarse, mix)].map(|hash| (hash >> 32) as u32)
}

pub(super) fn features(board: &Board, history: &History, space: &SearchSpace, piles: &Piles) -> Features {
    let (mut faults, mut filled, mut over_next, mut over_safe) = (Faults::default(), 0, 0, 0);
    for &pile in board.columns(space) {
        let mut layer = &piles[pile];
        (faults, filled) = (faults.plus(layer.faults), filled + usize::from(pile != Pile::EMPTY));
        let mut above = 0;
        while layer.kinds & board.next != 0 {
            over_next += above * i16::from(has(board.next, layer.top));
            over_safe += above * i16::from(has(board.safe, layer.top));
            (layer, above) = (&piles[layer.under], above + 1);
        }
    }
    let waste = if space.rules.redeals.is_some() && board.drawn > 0 { in_waste(board, space) } else { [0; 4] };
    let foundations = board.foundations(space).iter().copied();
    let spread = foundations.clone().max().unwrap_or(0) - foundations.min().unwrap_or(0);
    let (held, has_no_space) = (board.cells().len(), filled == space.columns);
    let doublings = |count: u32| (count.saturating_mul(count).max(1)).ilog2() as i16;
    let [on_lower, on_lower_of_suit, pairs, breaks, suit_breaks, face_down, tangled, over_face_down] = faults.0;
    [
        on_lower,
        on_lower_of_suit,
        pairs / 4,
        breaks,
        suit_breaks,
        face_down,
        tangled,
        over_face_down,
        space.game.deck.len() as i16 - i16::from(board.up),
        over_next,
        over_safe,
        held as i16,
        filled as i16,
        has_no_space.into(),
        (has_no_space && held == space.rules.cells).into(),
        board.reserve.count_ones() as i16,
        board.talon.count_ones() as i16,
        waste[0],
        waste[1],
        spread.into(),
        waste[2],
        waste[3],
        (history.depth / 4) as i16,
        doublings(history.alike[0]),
        doublings(history.alike[1]),
        (history.chance % 4).into(),
    ]
}

/// What stands in the way in a waste that cannot be turned over at will. In order, it counts its cards; how low they are;
/// those that lie over a lower card of their suit; and those over one that is due sooner.
fn in_waste(board: &Board, space: &SearchSpace) -> [i16; 4] {
    let (mut under, mut counts) = (0u128, [0; 4]);
    for kind in members(board.talon).take(board.drawn.into()).map(|place| space.talon[place]) {
        let facts = space.facts(kind);
        counts[1] += i16::from(space.ranks - space.height(kind));
        counts[2] += i16::from(under & facts.lower_of_suit != 0);
        counts[3] += i16::from(under & facts.sooner != 0);
        under |= 1 << kind;
    }
    [board.drawn.into(), counts[1] / 8, counts[2], counts[3]]
}

pub(super) fn points(weights: &Features, counts: &Features) -> i32 {
    weights.iter().zip(counts).map(|(&weight, &count)| i32::from(weight) * i32::from(count)).sum()
}

const CARDS_PER_STAGE: usize = 4;

/// How much of a stock that cannot come back has been used. Positions compete only within a stage, since
/// using it up always looks like progress.
pub(super) fn stage(board: &Board, space: &SearchSpace) -> usize {
    let used = || space.talon.len() - board.talon.count_ones() as usize + usize::from(board.drawn);
    match (space.rules.deal_to, space.rules.redeals) {
        _ if space.talon.is_empty() => 0,
        (DealTo::Columns, _) => used().div_ceil(space.columns),
        (DealTo::Reserve, _) => used().div_ceil(space.rules.reserve_piles),
        (DealTo::Waste, Some(0)) => used() / CARDS_PER_STAGE,
        (DealTo::Waste, _) => board.redealt.into(),
    }
}

/// With one pass through the stock, the stage that taking the card at `place` leads to at the least.
pub(super) fn stage_of_place(place: usize) -> usize {
    (place + 1) / CARDS_PER_STAGE
}

pub(super) fn first_place_of(stage: usize) -> usize {
    (stage * CARDS_PER_STAGE).saturating_sub(1)
}
