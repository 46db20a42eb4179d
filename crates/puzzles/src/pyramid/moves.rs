//! The `moves` encoding: one move of the rules at each step, so that its models can be counted.
//! `encodings/pyramid.md` describes it.

use base::input::Error;
use base::{Budget, Stop, saturated};
use engine::{Decoded, Encoding, Guarantee, unit_costs};
use itertools::Itertools;
use sat::{Formula, Lit, Model, name};

use super::pairs::{removal, remove_or, take_leaves};
use super::rules::{Move, Pyramid};

pub(super) struct Moves<'a> {
    game: &'a Pyramid,
    redeals: usize,
    horizon: usize,
    steps: Vec<Step>,
}

struct Step {
    leaves: Vec<Lit>,
    draw: Lit,
    redeal: Lit,
    is_idle: Lit,
}

impl Pyramid {
    /// `None` if redeals can go on for ever.
    pub(super) fn redeals_left(&self) -> Option<usize> {
        if self.layout.talon.is_empty() { Some(0) } else { self.rules.redeals }
    }
}

impl<'a> Moves<'a> {
    pub(super) fn new(game: &'a Pyramid, max_cost: Option<u64>) -> Result<Self, Error> {
        let unlimited = || Error::Usage("the moves encoding needs a limit on redeals; use steps".into());
        let (redeals, layout) = (game.redeals_left().ok_or_else(unlimited)?, &game.layout);
        let turns = redeals.saturating_mul(layout.talon.len() + 1).saturating_add(layout.talon.len() - layout.in_waste);
        let longest = turns.saturating_add(game.most_removals());
        Ok(Self {
            game,
            redeals,
            horizon: max_cost.map_or(longest, |cost| longest.min(saturated(cost))),
            steps: Vec::new(),
        })
    }

    /// Given which cards of the talon are `gone`, this changes which have been `turned` in this pass.
    fn turn_the_talon(&self, formula: &mut Formula, gone: &[Lit], turned: &mut [Lit], step: &Step, time: usize) {
        let (talon, leaves) = (&self.game.layout.talon, &step.leaves[self.game.heap.len()..]);
        let (mut is_stock_spent, mut is_next) = (Lit::TRUE, Vec::new());
        for (place, &card) in talon.iter().enumerate() {
            let is_passed = formula.or([gone[place], turned[place]], || name!("passed", card, time));
            is_next.push(formula.and([is_stock_spent, !is_passed], || name!("next", card, time)));
            is_stock_spent = formula.and([is_stock_spent, is_passed], || name!("spent", card, time));
        }
        formula.add([!step.draw, !is_stock_spent]);
        formula.add([!step.redeal, is_stock_spent]);
        formula.add(gone.iter().map(|&gone| !gone).chain([!step.redeal]));
        // Whether some card of the waste lies on this place.
        let mut is_covered = Lit::FALSE;
        for (place, &card) in talon.iter().enumerate().rev() {
            formula.add([!leaves[place], is_next[place], turned[place]]);
            formula.add([!leaves[place], !is_covered]);
            let is_in_waste = formula.and([turned[place], !gone[place]], || name!("in_waste", card, time));
            is_covered = formula.or([is_covered, is_in_waste], || name!("covering", card, time));
            let stays = formula.and([turned[place], !step.redeal], || name!("stays", card, time));
            let is_drawn = formula.and([is_next[place], step.draw], || name!("draws", card, time));
            turned[place] = formula.or([stays, is_drawn], || name!("turned", card, time));
        }
    }
}

impl Encoding<Move> for Moves<'_> {
    fn guarantee(&self) -> Guarantee {
        Guarantee::Exact
    }

    fn costs(&self) -> Option<Vec<(u64, Lit)>> {
        unit_costs(self.steps.iter().map(|step| !step.is_idle))
    }

    fn projection(&self) -> Option<Vec<Lit>> {
        Some(self.steps.iter().flat_map(|step| step.leaves.iter().copied().chain([step.draw, step.redeal])).collect())
    }

    fn drops_unused_variables(&self) -> bool {
        true
    }

    fn estimated_clauses(&self) -> u64 {
        let [cards, talon] = [self.game.cards().len(), self.game.layout.talon.len()].map(|count| count as u64);
        let each_step = 10 * cards + 26 * talon + 4 * u64::from(self.game.ranks) + 20;
        (each_step.saturating_add(self.redeals as u64 * 2))
            .saturating_mul(self.horizon as u64)
            .saturating_add(cards + 2)
    }

    fn build(&mut self, formula: &mut Formula, budget: &Budget) -> Result<(), Stop> {
        let (game, layout) = (self.game, &self.game.layout);
        let mut gone = game.cards().iter().map(|card| card.is_none().into()).collect_vec();
        let mut turned = (0..layout.talon.len()).map(|place| (place < layout.in_waste).into()).collect_vec();
        for time in 1..=self.horizon {
            budget.check()?;
            let is_idle = formula.and(gone[..game.to_clear()].iter().copied(), || name!("idle", time));
            let [draw, redeal] = [("draw", !layout.talon.is_empty()), ("redeal", self.redeals > 0)]
                .map(|(what, is_possible)| formula.implying_fresh([is_possible.into()], || name!(what, time)));
            let (leaves, now_gone) = take_leaves(game, formula, &gone, time);
            remove_or(game, formula, &leaves, &[is_idle, draw, redeal], time);
            let step = Step { leaves, draw, redeal, is_idle };
            self.turn_the_talon(formula, &gone[game.heap.len()..], &mut turned, &step, time);
            self.steps.push(step);
            gone = now_gone;
        }
        gone[..game.to_clear()].iter().for_each(|&gone| formula.add([gone]));
        formula.at_most(self.redeals, &self.steps.iter().map(|step| step.redeal).collect_vec());
        Ok(())
    }

    fn decode(&mut self, model: &Model, _: &Budget) -> Result<Decoded<Move>, Stop> {
        let cards = self.game.cards();
        let turn = |step: &Step| model.chosen(&[(step.draw, Move::Draw), (step.redeal, Move::Redeal)]).pop();
        let moves = self.steps.iter().filter_map(|step| removal(&cards, &step.leaves, model).or_else(|| turn(step)));
        Ok(Decoded::Moves(moves.collect()))
    }
}
