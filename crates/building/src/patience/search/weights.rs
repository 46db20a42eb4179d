//! What each feature of a position counts for, by the kind of game. The weights were tuned on seeded deals
//! of the presets, to make the search for a win short.

use base::Random;

use super::heuristics::{Features, HISTORY};
use super::space::SearchSpace;
use crate::patience::values::{Goal, Lift, Rules};

const WITH_CELLS: Features =
    [30, 9, -4, 16, -2, 16, -2, 4, 14, 11, 5, 27, 31, -3, 0, 12, 5, 1, 8, 0, 0, 0, 6, 3, 33, 0];
const ONE_BY_ONE: Features =
    [46, 4, 5, 6, 50, 10, 1, 5, -2, 19, -1, 35, 76, 1, 12, -1, 3, 5, 8, -2, 0, 0, 2, 19, 10, 1];
const IN_SEQUENCES: Features = [3, 4, -1, 5, 3, 25, 1, -1, 7, 1, -1, 26, 4, 4, 0, 6, 16, 7, 5, -3, 0, 0, 0, 2, 12, 2];
const ONE_PASS_ONE_BY_ONE: Features =
    [3, 4, 1, 1, 0, 4, 1, 1, 8, 2, 0, 12, 6, 0, 0, 10, 2, 19, 4, 1, 0, 0, -2, 2, 6, 3];
const ONE_PASS_IN_SEQUENCES: Features =
    [2, 6, 6, 3, -2, 1, -7, 3, 10, 1, 0, 4, 1, 7, 1, 24, 7, 45, 27, 1, 3, -1, 0, 4, 18, 0];
const ANY_CARD_LIFTS: Features =
    [1, 7, 1, 23, 6, 76, 3, 0, 0, -1, -1, -3, 0, 8, 2, -3, 6, 0, 13, -3, 0, 0, 1, 0, 3, -1];
const ANY_CARD_LIFTS_TO_SUITS: Features =
    [1, 1, 2, 47, 2, 30, 2, 1, 8, 3, 4, 1, 2, 0, -1, 1, 4, 0, 2, 0, 0, 0, 4, 10, 7, 2];
const SEQUENCES_TO_SUITS: Features =
    [-4, 5, 6, 2, 60, 16, 4, 7, 0, 0, 1, 3, 0, 1, 4, 12, 13, 5, 2, -2, 0, 0, -1, 6, 51, 2];

/// For the quick search, which scores a position only when it takes it up.
pub(super) const QUICK: [Features; 3] = [
    [20, 3, 0, 20, -2, 8, 1, 5, 17, 12, -1, 95, 118, -6, 5, 0, 0, 0, 0, 0, 0, 0, 24, 7, 33, 0],
    [30, -1, 0, 51, 0, 11, 3, -1, 14, 17, 2, 168, 148, -3, 19, 0, 0, 0, 0, 0, 0, 0, 87, 17, 39, 0],
    [40, 9, -4, 16, -2, 16, -2, 4, 24, 11, 5, 67, 81, -3, 0, 0, 0, 0, 0, 0, 0, 0, 6, 3, 33, 0],
];

pub(super) fn tuned(rules: &Rules) -> Features {
    match (rules.goal, rules.lift) {
        (Goal::Cards, Lift::Any) => ANY_CARD_LIFTS,
        (Goal::Cards, Lift::One) if rules.has_few_passes() => ONE_PASS_ONE_BY_ONE,
        (Goal::Cards, _) if rules.has_few_passes() => ONE_PASS_IN_SEQUENCES,
        (Goal::Cards, _) if rules.cells > 1 => WITH_CELLS,
        (Goal::Cards, Lift::One) => ONE_BY_ONE,
        (Goal::Cards, _) => IN_SEQUENCES,
        (_, Lift::Any) => ANY_CARD_LIFTS_TO_SUITS,
        _ => SEQUENCES_TO_SUITS,
    }
}

/// Each weight is up to halved or doubled. A deal that is hard for some weights is often easy for others.
pub(super) fn varied(weights: Features, random: &mut Random) -> Features {
    const QUARTERS: [i16; 7] = [2, 2, 3, 4, 5, 7, 9];
    weights.map(|weight| weight * QUARTERS[random.below(QUARTERS.len())] / 4 + random.below(4) as i16 - 1)
}

/// A dead end that the tuned weights lead into often lures their near variants too. So this leaves some
/// features out, makes others count, and at times starts from the weights of another kind of game.
pub(super) fn wild(tuned: Features, random: &mut Random) -> Features {
    let start = *[WITH_CELLS, ONE_BY_ONE, IN_SEQUENCES, ANY_CARD_LIFTS].get(random.below(12)).unwrap_or(&tuned);
    let mut weights = varied(start, random);
    for weight in &mut weights[..HISTORY] {
        *weight = match random.below(10) {
            0..4 => 0,
            4 => *weight + random.below(12) as i16,
            _ => *weight,
        };
    }
    weights
}

const SHORT_WITH_CELLS: Features =
    [11, 10, 0, 5, -1, 10, 3, 0, 22, 6, 0, 1, 4, -8, -2, 4, 14, 0, 0, 0, 0, 0, 0, 2, 3, 0];
const SHORT_WITHOUT: Features = [1, 10, -4, 0, -1, 10, 0, -2, 20, 2, 0, 4, 1, -3, 0, 4, 14, 0, 0, 0, 0, 0, 0, 2, 2, 0];
const SHORT_ANY_LIFTS: Features =
    [-1, 10, -1, 6, 0, 8, -2, 1, 22, 2, -1, 4, -2, 2, 0, 4, 14, 0, 0, 0, 0, 0, 0, -1, 5, 0];

/// For the search for a short win, which compares positions that took equally many moves. These were tuned
/// to make its wins short.
pub(super) fn for_few_moves(space: &SearchSpace) -> Features {
    let rules = &space.rules;
    match (rules.goal, rules.lift) {
        (Goal::Cards, Lift::Any) => SHORT_ANY_LIFTS,
        (Goal::Cards, Lift::One) if space.talon.is_empty() => SHORT_WITH_CELLS,
        (Goal::Cards, _) if rules.cells > 1 => SHORT_WITH_CELLS,
        (Goal::Cards, _) if space.talon.is_empty() || rules.redeals != Some(0) => SHORT_WITHOUT,
        _ => tuned(rules),
    }
}
