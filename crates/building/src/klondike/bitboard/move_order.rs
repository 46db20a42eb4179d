//! Which steps look best. This only steers the searches, and it looks at no face-down card.

use super::bits::{Cards, hosts};
use super::game::{BitGame, State, Step};

const UNCOVER: u32 = 70;
const RAISE_SAFE_FROM_TALON: u32 = 65;
const RAISE_WAITING: u32 = 60;
const PLACE_A_HOST: u32 = 55;
const RAISE_FROM_TALON: u32 = 35;
const EMPTY_A_COLUMN: u32 = 30;
const PLACE_FROM_TALON: u32 = 25;
const RAISE_PLACED: u32 = 10;
/// With limited passes, a redeal is as bad as passing this many cards.
const REDEAL_DELAY: u32 = 25;

/// What the steps of one position are judged by.
pub(super) struct MoveOrder<'a> {
    table: &'a BitGame,
    state: &'a State,
    safe: Cards,
    wanted: Cards,
}

impl<'a> MoveOrder<'a> {
    pub(super) fn new(table: &'a BitGame, state: &'a State) -> Self {
        Self { table, state, safe: table.safe(state), wanted: hosts(state.tops) }
    }

    pub(super) fn of(&self, step: Step) -> u32 {
        let (Self { table, state, .. }, card, is) = (self, usize::from(step.card), |cards| cards & step.bit() != 0);
        let priority = match (is(state.tops), is(state.waiting), step.is_raise) {
            (true, _, true) => return RAISE_WAITING,
            (true, _, false) if is(table.covering) => return UNCOVER + 2 * u32::from(table.depth[card]),
            (true, _, false) => return EMPTY_A_COLUMN,
            (_, false, true) => return RAISE_PLACED,
            (_, false, false) => return 0,
            (_, _, true) if is(self.safe) => RAISE_SAFE_FROM_TALON,
            (_, _, true) => RAISE_FROM_TALON,
            (_, _, false) if is(self.wanted) => PLACE_A_HOST,
            (_, _, false) => PLACE_FROM_TALON,
        };
        // With few passes, cards are best taken as they come.
        let delay = match table.limits_redeals {
            false => 0,
            true if table.needs_redeal(state, card) => REDEAL_DELAY,
            true => table.turn_of(state, card) - u32::from(state.waste),
        };
        priority.saturating_sub(2 * delay)
    }
}
