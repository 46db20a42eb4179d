//! What the end of a plan is worth to a player who has yet to look at the card that it turns up. The searches that try
//! a plan see every card, so they cannot tell that it pays to keep options open. These weights, tuned by blind play, can.

use super::bits::{Cards, each, guests, hosts, rank_of};
use super::game::{BitGame, State};

/// The usual deal has this many face-down cards.
const AT_THE_DEAL: f32 = 21.0;
/// The cards from the seven up.
const HIGH: Cards = Cards::MAX << 24;

fn count(cards: Cards) -> f32 {
    cards.count_ones() as f32
}

/// `hidden` are the cards that were face down before the plan.
pub(super) fn prospects(table: &BitGame, end: &State, hidden: Cards) -> f32 {
    let depth = |cards: Cards| each(cards).map(|card| table.depth[card]).max().map_or(0.0, f32::from);
    let (under, state) = (depth(end.showing() & hidden), &end.hiding(hidden));
    let (room, up, talon) = (table.room(state), table.up(state), state.waiting & table.talon);
    let (movable, in_columns) = (room | state.next, hidden | state.tops);
    let at_hand = table.reachable(state, talon);
    // The cards that have a host once one more comes from the talon.
    let room_soon = guests(at_hand & room) & !room;
    let has_no_host = !room & !guests(state.waiting) & !table.kings;
    let chance = |cards: Cards| count(hidden & cards) / count(hidden).max(1.0);
    let heights = || each(state.next).map(|card| rank_of(card) as f32);
    let (lowest, highest) = (heights().fold(f32::MAX, f32::min), heights().fold(0.0, f32::max));
    // Each feature has its weight at the deal, and its weight once no card is face down.
    let features = [
        (under, [3.0, 4.8]),
        (f32::from(under == 0.0), [-8.8, 1.3]),
        (depth(state.tops), [-2.3, -7.5]),
        (count(up), [8.6, 5.9]),
        (count(in_columns & guests(up)), [4.7, 3.2]),
        (lowest, [-4.0, 1.8]),
        (highest - lowest, [-3.0, -6.2]),
        (count(talon), [9.2, -9.6]),
        (count(at_hand & movable), [3.4, 8.1]),
        (count(in_columns & guests(talon)), [9.6, 4.6]),
        (f32::from(state.waste != 0), [-7.7, 9.0]),
        (chance(room), [7.7, 42.7]),
        (chance(room_soon), [25.3, 15.8]),
        (chance(state.next), [17.0, -23.8]),
        (chance(hosts(state.tops)), [45.7, -12.6]),
        (f32::from(state.empty_columns.min(2)), [-7.4, 6.5]),
        (if state.empty_columns > 0 { chance(table.kings) } else { 0.0 }, [-30.0, -41.2]),
        (count(state.tops & table.kings), [10.8, 2.6]),
        (count(state.tops & movable), [5.5, 7.7]),
        (count(state.tops & room_soon), [6.8, 8.8]),
        (count(in_columns & room), [3.5, 2.3]),
        (count(in_columns & has_no_host & HIGH), [-8.7, -7.0]),
    ];
    let early = (count(hidden) / AT_THE_DEAL).min(1.0);
    features.iter().map(|(feature, [first, last])| feature * (first * early + last * (1.0 - early))).sum()
}
