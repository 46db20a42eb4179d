//! What could ever happen if nothing were used up: no host is ever taken, and every card of the talon
//! is always within reach, unless it lies under another in the waste of the last pass. What cannot happen even then cannot happen in the real game.

use super::bits::{ACES, Cards, each, guests, next_in_suit};
use super::game::{BitGame, State};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Relaxation {
    /// The cards that may come within reach.
    pub(super) reached: Cards,
    /// Those that may lie face up on the tableau.
    pub(super) showing: Cards,
    pub(super) up: Cards,
    /// Those that may leave where they were dealt, or have left.
    pub(super) gone: Cards,
}

pub(super) fn relax(table: &BitGame, start: &State) -> Relaxation {
    let mut buried = table.last_waste(start).rev();
    let in_waste = buried.clone().sum::<Cards>();
    let mut waste_top = buried.next().unwrap_or(0);
    let reached = table.all & !table.face_down(start) & !in_waste | waste_top;
    let mut relaxed =
        Relaxation { reached, showing: start.showing(), up: table.up(start), gone: table.all & !start.waiting };
    let bottoms = start.waiting & !table.talon & !table.covering;
    loop {
        let before = relaxed;
        let has_a_column = start.empty_columns > 0 || relaxed.gone & bottoms != 0 || relaxed.up & table.kings != 0;
        let placed = relaxed.reached & (guests(relaxed.showing) | if has_a_column { table.kings } else { 0 });
        relaxed.up |= relaxed.reached & (next_in_suit(relaxed.up) | ACES);
        relaxed.gone |= placed | relaxed.up;
        let uncovered: Cards = each(relaxed.gone & !before.gone & table.covering).map(|card| table.below(card)).sum();
        if relaxed.gone & waste_top != 0 {
            waste_top = buried.next().unwrap_or(0);
        }
        relaxed.reached |= uncovered | waste_top;
        relaxed.showing |= placed | uncovered;
        if relaxed == before {
            return relaxed;
        }
    }
}
