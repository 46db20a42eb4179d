//! Sets of cards as bits. A rank has four bits, a pair for each colour. The colours change places
//! from one rank to the next, so the hosts of a card are always the pair four bits above its own.

use std::iter::successors;

pub(super) type Cards = u64;

/// The four bits above the highest rank stay clear, for the card that would go up next.
pub(super) const MOST_RANKS: usize = 15;
pub(super) const ACES: Cards = 0xF;
const FIRST_OF_EACH_PAIR: Cards = 0x5555_5555_5555_5555;
const FIRST_PAIRS: Cards = 0x3333_3333_3333_3333;

/// The bit of a card. Ranks count from 0, and `twin` tells the two suits of a colour apart.
pub(super) fn place_of(rank: usize, is_red: bool, twin: usize) -> usize {
    4 * rank + 2 * usize::from(is_red != (rank % 2 == 1)) + twin
}

/// Counting from 0.
pub(super) fn rank_of(card: usize) -> usize {
    card / 4
}

/// A number from 0 to 3.
pub(super) fn suit_of(card: usize) -> usize {
    (card % 4) ^ (2 * (rank_of(card) % 2))
}

pub(super) fn each(cards: Cards) -> impl Iterator<Item = usize> {
    successors(Some(cards), |rest| Some(rest & rest.wrapping_sub(1)))
        .take_while(|&rest| rest != 0)
        .map(|rest| rest.trailing_zeros() as usize)
}

/// The other card of the same rank and colour.
pub(super) fn twins(cards: Cards) -> Cards {
    (cards & FIRST_OF_EACH_PAIR) << 1 | cards >> 1 & FIRST_OF_EACH_PAIR
}

/// The cards with their twins.
pub(super) fn classes(cards: Cards) -> Cards {
    cards | twins(cards)
}

/// The pairs that are there whole.
pub(super) fn whole_classes(cards: Cards) -> Cards {
    cards & twins(cards)
}

pub(super) fn other_colour(cards: Cards) -> Cards {
    (cards & FIRST_PAIRS) << 2 | cards >> 2 & FIRST_PAIRS
}

pub(super) fn next_in_suit(cards: Cards) -> Cards {
    other_colour(cards) << 4
}

pub(super) fn previous_in_suit(cards: Cards) -> Cards {
    other_colour(cards) >> 4
}

/// The cards that these fit on.
pub(super) fn hosts(cards: Cards) -> Cards {
    classes(cards) << 4
}

/// The cards that fit on these.
pub(super) fn guests(cards: Cards) -> Cards {
    classes(cards) >> 4
}
