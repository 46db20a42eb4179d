//! What a player can do before he learns something: the steps up to the next card that he has not seen.

use rustc_hash::FxHashSet;

use super::bits::Cards;
use super::table::{State, Step, Table};

#[derive(Clone, Debug)]
pub(super) struct Plan {
    pub(super) steps: Vec<Step>,
    /// The steps are followed by a draw.
    pub(super) draws: bool,
}

impl Plan {
    /// Where it leads on a table that differs from its own only in the unseen cards.
    pub(super) fn end(&self, table: &Table) -> State {
        let end = self.steps.iter().fold(table.start, |state, &step| table.after(&state, step));
        if self.draws { table.drawn_on(&end) } else { end }
    }
}

/// The plans that are found among so many positions, shortest first. `waste_top` is the card that can be
/// taken without a draw.
///
/// A player who takes one step of any plan, and then plans again, comes to an end. No step can be undone
/// unless a card must come back from its foundation, and then the only plan is a shortest one.
pub(super) fn plans(table: &Table, unseen: Cards, waste_top: Cards, positions: usize) -> Vec<Plan> {
    if table.reachable(&table.start, unseen) != 0 {
        return plans_to_look(table, waste_top);
    }
    let has_news = |state: &State| state.showing() & unseen != 0 || table.reachable(state, unseen) != 0;
    let forward = plans_by(table, positions, has_news, |state| table.forward_steps(state).each());
    if !forward.is_empty() {
        return forward;
    }
    let mut any = plans_by(table, 100 * positions, has_news, |state| table.needed_steps(state).each());
    any.truncate(1);
    any
}

/// While redeals are free, the stock can be looked through at no cost, once nothing in it has been moved.
/// Until then the waste's top card is taken now or perhaps never.
fn plans_to_look(table: &Table, waste_top: Cards) -> Vec<Plan> {
    let (start, look) = (&table.start, Plan { steps: Vec::new(), draws: true });
    let steps = table.forward_steps(start);
    let is_forced = steps.placed == 0 && steps.raised.count_ones() == 1 && steps.raised & table.safe(start) != 0;
    let at_hand = steps.each().filter(|step| step.bit() & (start.showing() | waste_top) != 0);
    let mut plans: Vec<_> = at_hand.map(|step| Plan { steps: vec![step], draws: false }).collect();
    if is_forced && steps.raised & start.showing() != 0 {
        return plans;
    }
    plans.retain(|_| start.waste != 0);
    plans.push(look);
    plans
}

fn plans_by<S: Iterator<Item = Step>>(
    table: &Table,
    positions: usize,
    has_news: impl Fn(&State) -> bool,
    steps_at: impl Fn(&State) -> S,
) -> Vec<Plan> {
    let (mut open, mut seen) = (vec![(table.start, Vec::new())], FxHashSet::from_iter([table.key(&table.start)]));
    let mut plans = Vec::new();
    for place in 0..positions {
        let Some((state, way)) = open.get(place).cloned() else { break };
        for step in steps_at(&state) {
            let next = table.after(&state, step);
            if seen.insert(table.key(&next)) {
                let steps = [&way[..], &[step]].concat();
                match next.waiting == 0 || has_news(&next) {
                    true => plans.push(Plan { steps, draws: false }),
                    false => open.push((next, steps)),
                }
            }
        }
    }
    plans
}
