//! The `steps` encoding: at each step a pair or a king leaves. `encodings/pyramid.md` describes it.

use base::{Budget, Stop, saturated};
use engine::cards::Card;
use engine::{Decoded, Encoding, Guarantee, Recipe, unit_costs};
use itertools::Itertools;
use sat::{Formula, Lit, Model, name};

use super::pairs::{removal, remove_or, take_leaves};
use super::removals::Kings;
use super::rules::{Move, Pyramid};

pub(super) struct Steps<'a> {
    game: &'a Pyramid,
    cards: Vec<Option<Card>>,
    max_cost: Option<u64>,
    /// The steps may be idle before the game is won.
    is_for_the_best: bool,
    steps: Vec<Step>,
}

/// What holds after a step.
struct Step {
    leaves: Vec<Lit>,
    gone: Vec<Lit>,
    /// For each card of the talon: this pass has gone past it.
    turned: Vec<Lit>,
    redeal: Lit,
    is_idle: Lit,
}

impl<'a> Steps<'a> {
    pub(super) fn new(game: &'a Pyramid, recipe: &Recipe) -> Self {
        Self {
            game,
            cards: game.cards(),
            max_cost: recipe.max_cost,
            is_for_the_best: recipe.is_for_the_best(),
            steps: Vec::new(),
        }
    }

    fn step(&self, formula: &mut Formula, before: &Step, time: usize) -> Step {
        let game = self.game;
        let (leaves, gone) = take_leaves(game, formula, &before.gone, time);
        let is_idle = match self.is_for_the_best {
            true => formula.variable(|| name!("idle", time)),
            false => formula.and(before.gone[..self.game.to_clear()].iter().copied(), || name!("idle", time)),
        };
        if self.is_for_the_best {
            formula.add([!before.is_idle, is_idle]);
        }
        let turned = game.layout.talon.iter().map(|&card| formula.variable(|| name!("turned", card, time))).collect();
        let redeal = formula.implying_fresh([(game.rules.redeals != Some(0)).into()], || name!("redeal", time));
        let step = Step { leaves, gone, turned, redeal, is_idle };
        remove_or(game, formula, &step.leaves, &[is_idle], time);
        self.turn_the_talon(formula, before, &step);
        step
    }

    /// The turned cards are the first ones, and only a redeal turns any back. A card that leaves is the
    /// last turned one that is left, or the first unturned one.
    fn turn_the_talon(&self, formula: &mut Formula, before: &Step, step: &Step) {
        let first = self.game.heap.len();
        step.turned.iter().tuple_windows().for_each(|(&earlier, &later)| formula.add([earlier, !later]));
        before.turned.iter().zip(&step.turned).for_each(|(&was, &is)| formula.add([!was, is, step.redeal]));
        for [earlier, later] in (0..step.turned.len()).array_combinations() {
            formula.add([!step.leaves[first + earlier], !step.turned[later], before.gone[first + later]]);
            formula.add([!step.leaves[first + later], step.turned[earlier], before.gone[first + earlier]]);
        }
    }

    /// For each card that a win must remove, whether it is gone at the end.
    fn goal(&self) -> &[Lit] {
        &self.steps[self.game.most_removals()].gone[..self.game.to_clear()]
    }

    /// A literal for each removal, redeal and draw that may be made.
    fn moves(&self, formula: &mut Formula) -> Vec<Lit> {
        let mut costs = Vec::new();
        for ((before, step), time) in self.steps.iter().tuple_windows().zip(1usize..) {
            costs.extend([!step.is_idle, step.redeal]);
            for (place, &card) in self.game.layout.talon.iter().enumerate() {
                let (is_left, was, is) =
                    (!before.gone[self.game.heap.len() + place], before.turned[place], step.turned[place]);
                let (name, redeal) = (|| name!("drawn", card, time), step.redeal);
                let in_old_pass = formula.or([is, redeal], name);
                costs.extend([
                    formula.and([is_left, !was, in_old_pass], name),
                    formula.and([is_left, redeal, is], name),
                ]);
            }
        }
        costs
    }
}

impl Encoding<Move> for Steps<'_> {
    fn guarantee(&self) -> Guarantee {
        Guarantee::Exact
    }

    fn add_costs(&mut self, formula: &mut Formula) -> Option<Vec<(u64, Lit)>> {
        if self.is_for_the_best {
            return unit_costs(self.goal().iter().map(|&gone| !gone));
        }
        unit_costs(self.moves(formula))
    }

    fn drops_unused_variables(&self) -> bool {
        true
    }

    fn estimated_clauses(&self) -> u64 {
        let [cards, talon, horizon] =
            [self.cards.len(), self.game.layout.talon.len(), self.game.most_removals()].map(|count| count as u64);
        let for_the_cost = self.max_cost.map_or(0, |cost| (talon + 1) * (12 + 4 * cost.min(horizon * talon)));
        horizon.saturating_mul(12 * cards + talon * (talon + 1) + u64::from(self.game.ranks) * 3 + for_the_cost + 10)
            + cards
    }

    fn build(&mut self, formula: &mut Formula, budget: &Budget) -> Result<(), Stop> {
        let layout = &self.game.layout;
        let gone = self.cards.iter().map(|card| card.is_none().into()).collect();
        let turned = (0..layout.talon.len()).map(|place| (place < layout.in_waste).into()).collect();
        self.steps = vec![Step { leaves: Vec::new(), gone, turned, redeal: Lit::FALSE, is_idle: Lit::FALSE }];
        for time in 1..=self.game.most_removals() {
            budget.check()?;
            self.steps.push(self.step(formula, &self.steps[time - 1], time));
        }
        if !self.is_for_the_best {
            self.goal().iter().for_each(|&gone| formula.add([gone]));
        }
        if let Some(redeals) = self.game.rules.redeals {
            formula.at_most(redeals, &self.steps.iter().map(|step| step.redeal).collect_vec());
        }
        if let Some(max_cost) = self.max_cost {
            let moves = self.moves(formula);
            formula.at_most(saturated(max_cost), &moves);
        }
        Ok(())
    }

    fn decode(&mut self, model: &Model, _: &Budget) -> Result<Decoded<Move>, Stop> {
        let removals = self.steps.iter().filter_map(|step| removal(&self.cards, &step.leaves, model));
        Ok(Decoded::Moves(self.game.moves_for(removals, Kings::AreListed)))
    }
}
