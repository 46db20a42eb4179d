//! The `steps` encoding: at each step a pair or a king leaves. `encodings/pyramid.md` describes it.

use itertools::Itertools;

use super::removals::Kings;
use super::rules::{Move, Pyramid};
use crate::base::{Budget, Stop};
use crate::cards::Card;
use crate::pipeline::{Decoded, Encoding, Guarantee};
use crate::sat::{Formula, Lit, Model, name};

pub(super) struct Steps<'a> {
    game: &'a Pyramid,
    cards: Vec<Option<Card>>,
    max_cost: Option<u64>,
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
    pub(super) fn new(game: &'a Pyramid, max_cost: Option<u64>) -> Self {
        Self { game, cards: game.cards(), max_cost, steps: Vec::new() }
    }

    /// Enough to remove every card.
    fn horizon(&self) -> usize {
        let kings = self.cards.iter().flatten().filter(|card| card.rank == self.game.ranks).count();
        kings + (self.cards.iter().flatten().count() - kings) / 2
    }

    /// How many of the cards, counting from the first, a win must remove.
    fn to_clear(&self) -> usize {
        if self.game.rules.clear_stock { self.cards.len() } else { self.game.heap.len() }
    }

    fn step(&self, formula: &mut Formula, before: &Step, time: usize) -> Step {
        let (game, mut leaves, mut gone) = (self.game, Vec::new(), Vec::new());
        for (card, &was_gone) in self.cards.iter().zip(&before.gone) {
            leaves.push(
                card.map_or(Lit::FALSE, |card| formula.implying_fresh([!was_gone], || name!("leaves", card, time))),
            );
            gone.push(
                card.map_or(Lit::TRUE, |card| formula.or([was_gone, leaves[gone.len()]], || name!("gone", card, time))),
            );
        }
        for (covers, &leaves) in game.heap.covers.iter().zip(&leaves) {
            covers.iter().for_each(|&cover| formula.add([!leaves, before.gone[cover]]));
        }
        let is_idle = formula.and(before.gone[..self.to_clear()].iter().copied(), || name!("idle", time));
        let turned = game.layout.talon.iter().map(|&card| formula.variable(|| name!("turned", card, time))).collect();
        let redeal = formula.implying_fresh([(game.rules.redeals != Some(0)).into()], || name!("redeal", time));
        let step = Step { leaves, gone, turned, redeal, is_idle };
        self.add_up(formula, &step, time);
        self.turn_the_talon(formula, before, &step);
        step
    }

    /// Unless the game is won, one pair or one king leaves.
    fn add_up(&self, formula: &mut Formula, step: &Step, time: usize) {
        let by_rank = self
            .cards
            .iter()
            .zip(&step.leaves)
            .filter_map(|(card, &leaves)| Some(((*card)?.rank, leaves)))
            .into_group_map();
        let mut choices = vec![step.is_idle];
        for low in 0..=self.game.ranks / 2 {
            let (high, is_chosen) = (self.game.ranks - low, formula.variable(|| name!("pair", low as usize, time)));
            for rank in [low, high].into_iter().dedup().filter(|&rank| rank > 0) {
                let (cards, wanted) =
                    (by_rank.get(&rank).map_or(&[][..], Vec::as_slice), if low == high { 2 } else { 1 });
                cards.iter().for_each(|&leaves| formula.add([!leaves, is_chosen]));
                formula.at_most(wanted, cards);
                formula.add(cards.iter().copied().chain([!is_chosen]));
                for &one in cards.iter().filter(|_| wanted == 2) {
                    formula.add(cards.iter().map(|&other| if other == one { !one } else { other }));
                }
            }
            choices.push(is_chosen);
        }
        formula.exactly_one(&choices);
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

    /// Each removal, redeal and draw costs one.
    fn limit_the_cost(&self, formula: &mut Formula, max_cost: u64) {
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
        formula.at_most(max_cost as usize, &costs);
    }
}

impl Encoding<Move> for Steps<'_> {
    fn guarantee(&self) -> Guarantee {
        Guarantee::Exact
    }

    fn estimated_clauses(&self) -> u64 {
        let [cards, talon, horizon] =
            [self.cards.len(), self.game.layout.talon.len(), self.horizon()].map(|count| count as u64);
        let for_the_cost = self.max_cost.map_or(0, |cost| (talon + 1) * (12 + 4 * cost.min(horizon * talon)));
        horizon.saturating_mul(12 * cards + talon * (talon + 1) + u64::from(self.game.ranks) * 3 + for_the_cost + 10)
            + cards
    }

    fn build(&mut self, formula: &mut Formula, budget: &Budget) -> Result<(), Stop> {
        let layout = &self.game.layout;
        let gone = self.cards.iter().map(|card| card.is_none().into()).collect();
        let turned = (0..layout.talon.len()).map(|place| (place < layout.in_waste).into()).collect();
        self.steps = vec![Step { leaves: Vec::new(), gone, turned, redeal: Lit::FALSE, is_idle: Lit::FALSE }];
        for time in 1..=self.horizon() {
            budget.check()?;
            self.steps.push(self.step(formula, &self.steps[time - 1], time));
        }
        self.steps[self.horizon()].gone[..self.to_clear()].iter().for_each(|&gone| formula.add([gone]));
        if let Some(redeals) = self.game.rules.redeals {
            formula.at_most(redeals, &self.steps.iter().map(|step| step.redeal).collect_vec());
        }
        self.max_cost.into_iter().for_each(|max_cost| self.limit_the_cost(formula, max_cost));
        Ok(())
    }

    fn decode(&mut self, model: &Model, _: &Budget) -> Result<Decoded<Move>, Stop> {
        let removal = |step: &Step| {
            let mut cards =
                step.leaves.iter().positions(|&leaves| model.value(leaves)).filter_map(|number| self.cards[number]);
            Some(Move::Remove(cards.next()?, cards.next()))
        };
        Ok(Decoded::Moves(self.game.moves_for(self.steps.iter().filter_map(removal), Kings::AreListed)))
    }
}
