//! The part of a formula that has no clock: where the kings go, and what the stock lands on.
//!
//! These clauses speak of time only through [`Timeline`], so they serve any way of ordering
//! events. `encodings/scorpion-steps.md` has the argument.

mod builder;
mod kings;
mod stock;

use base::saturated;

use builder::Builder;
pub(super) use builder::Timeline;

use base::{Budget, Stop};
use engine::cards::Target;
use engine::replay;
use sat::{Formula, Lit, Model};

use super::rules::{Move, Scorpion};
use super::runs::{Event, Runs};

#[derive(Default)]
pub(super) struct Plan {
    kings: kings::Kings,
    /// `dealt_on[h][run]`: the stock's card `h` lands on `run`.
    pub(super) dealt_on: Vec<Vec<Lit>>,
    /// Each event that happens is a move.
    pub(super) happens: Vec<Lit>,
}

impl Plan {
    pub(super) fn build(
        runs: &Runs,
        max_cost: Option<u64>,
        formula: &mut Formula,
        timeline: &mut dyn Timeline,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let happens: Vec<Lit> = runs.events().map(|event| timeline.happens(event)).collect();
        let mut early = vec![Lit::FALSE; runs.runs.len()];
        if let Some(deal) = runs.deal() {
            for run in (0..early.len()).filter(|&run| runs.is_mandatory(run)) {
                budget.check()?;
                early[run] = timeline.precedes(formula, run, deal);
            }
        }
        let mut builder = Builder { runs, formula, timeline, budget, early };
        let kings = builder.kings()?;
        let dealt_on =
            (0..runs.stock.len()).map(|column| builder.stock_card(column, &kings)).collect::<Result<_, _>>()?;
        if let Some(max_cost) = max_cost {
            formula.at_most(saturated(max_cost), &happens);
        }
        Ok(Self { kings, dealt_on, happens })
    }

    /// About how many clauses [`Plan::build`] adds, if each demand on the timeline takes `each`.
    pub(super) fn estimated_clauses(runs: &Runs, each: u64) -> u64 {
        let (kings_clauses, kings_demands) = kings::size(runs);
        let (stock_clauses, stock_demands) = stock::size(runs);
        (kings_demands.saturating_add(stock_demands))
            .saturating_mul(each)
            .saturating_add(kings_clauses)
            .saturating_add(stock_clauses)
    }

    /// The moves that `events` stand for, in that order.
    pub(super) fn moves(&self, game: &Scorpion, runs: &Runs, model: &Model, events: &[Event]) -> Vec<Move> {
        let events = events.iter().copied().filter(|&event| model.value(self.happens[event]));
        let spell = |event: Event, landing_epoch: usize| match event.checked_sub(runs.runs.len()) {
            None => Move::Carry(
                runs.runs[event].head,
                match runs.runs[event].target {
                    Some(target) => Target::Card(runs.runs[target].tail),
                    None => Target::Column(self.kings.column(model, event, landing_epoch)),
                },
            ),
            Some(0) => Move::Deal,
            Some(shift) => {
                let king = self.kings.shifter(model, shift);
                Move::Carry(runs.runs[king].head, Target::Column(self.kings.column(model, king, shift)))
            }
        };
        // A solver shifts kings for no reason. Often each can go straight to its last column.
        let is_shift = |event: &Event| runs.shift_events().contains(event);
        if events.clone().any(|event| is_shift(&event)) {
            let direct = events.clone().filter(|event| !is_shift(event)).map(|event| spell(event, runs.shifts));
            if let Ok(win) = replay(game, direct.collect()) {
                return win.moves().to_vec();
            }
        }
        events.map(|event| spell(event, 0)).collect()
    }
}
