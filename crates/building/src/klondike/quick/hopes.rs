//! What could ever happen if nothing were used up: no host is ever taken, and every card of the talon
//! is always within reach. What cannot happen even then cannot happen in the real game.

use super::bits::{ACES, Cards, each, guests, next_in_suit};
use super::table::Table;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Hopes {
    /// The cards that may come within reach.
    pub(super) reached: Cards,
    /// Those that may lie face up on the tableau.
    pub(super) showing: Cards,
    pub(super) up: Cards,
    /// Those that may leave where they were dealt, or have left.
    pub(super) gone: Cards,
}

pub(super) fn hopes(table: &Table) -> Hopes {
    let start = &table.start;
    let reached = table.all & !table.face_down(start);
    let mut hopes = Hopes { reached, showing: start.showing(), up: table.up(start), gone: table.all & !start.waiting };
    let bottoms = start.waiting & !table.talon & !table.covering;
    loop {
        let before = hopes;
        let has_a_column = start.empty_columns > 0 || hopes.gone & bottoms != 0 || hopes.up & table.kings != 0;
        let placed = hopes.reached & (guests(hopes.showing) | if has_a_column { table.kings } else { 0 });
        hopes.up |= hopes.reached & (next_in_suit(hopes.up) | ACES);
        hopes.gone |= placed | hopes.up;
        let uncovered: Cards = each(hopes.gone & !before.gone & table.covering).map(|card| table.below(card)).sum();
        hopes.reached |= uncovered;
        hopes.showing |= placed | uncovered;
        if hopes == before {
            return hopes;
        }
    }
}
