//! The `steps` encoding: at each step one card goes to the hole. `encodings/golf.md` describes it.

use std::iter::repeat_n;

use base::{Budget, Stop, saturated};
use engine::cards::Card;
use engine::{Decoded, Encoding, Guarantee, Recipe, unit_costs};
use itertools::Itertools;
use sat::{Formula, Lit, Model, name};

use super::rules::{Golf, Move};

pub(super) struct Steps<'a> {
    game: &'a Golf,
    cards: Vec<Option<Card>>,
    max_cost: Option<u64>,
    /// The last steps may play no card.
    is_for_the_best: bool,
    steps: Vec<Step>,
}

/// What holds after a step. The lists are by card, but for `rank` and `drawn`.
#[derive(Default)]
struct Step {
    plays: Vec<Lit>,
    played: Vec<Lit>,
    held: Vec<Lit>,
    /// The hole has a card of this rank. The first is for an empty hole.
    rank: Vec<Lit>,
    /// For each card of the stock.
    drawn: Vec<Lit>,
}

impl<'a> Steps<'a> {
    pub(super) fn new(game: &'a Golf, recipe: &Recipe) -> Self {
        Self {
            game,
            cards: game.to_play(),
            max_cost: recipe.max_cost,
            is_for_the_best: recipe.is_for_the_best(),
            steps: Vec::new(),
        }
    }

    fn horizon(&self) -> usize {
        self.cards.iter().flatten().count()
    }

    /// A literal for each card, and `absent` for each empty place.
    fn each_card(&self, absent: Lit, mut lit: impl FnMut(usize, Card) -> Lit) -> Vec<Lit> {
        self.cards.iter().enumerate().map(|(number, card)| card.map_or(absent, |card| lit(number, card))).collect()
    }

    fn step(&self, formula: &mut Formula, before: &Step, time: usize) -> Step {
        let (game, is_last) = (self.game, time == self.horizon() && !self.is_for_the_best);
        let played = self.each_card(Lit::TRUE, |_, card| {
            if is_last { Lit::TRUE } else { formula.variable(|| name!("played", card, time)) }
        });
        let plays = self.each_card(Lit::FALSE, |number, card| {
            formula.add([!before.played[number], played[number]]);
            formula.and([played[number], !before.played[number]], || name!("plays", card, time))
        });
        if self.is_for_the_best {
            let has_played =
                if time == 1 { Lit::TRUE } else { formula.or(before.plays.iter().copied(), || name!("goes_on", time)) };
            plays.iter().for_each(|&plays| formula.add([!plays, has_played]));
            formula.at_most(1, &plays);
        } else {
            formula.exactly_one(&plays);
        }
        let by_rank =
            self.cards.iter().zip(&plays).filter_map(|(card, &plays)| Some(((*card)?.rank, plays))).into_group_map();
        let of_rank =
            |rank| formula.or(by_rank.get(&rank).into_iter().flatten().copied(), || name!("rank", rank as usize, time));
        let rank = (0..=game.ranks).map(of_rank).collect_vec();
        let drawn = game.layout.stock.iter().map(|&card| formula.variable(|| name!("drawn", card, time))).collect_vec();
        let mut step = Step { plays, played, rank, drawn, held: Vec::new() };
        self.play_on_a_neighbour(formula, before, &step, time);
        step.held = self.uncover(formula, before, &step, time);
        step
    }

    /// The card goes on the one before it, or on one that has been drawn since.
    fn play_on_a_neighbour(&self, formula: &mut Formula, before: &Step, step: &Step, time: usize) {
        let mut under = before.rank.iter().map(|&rank| vec![rank]).collect_vec();
        step.drawn.iter().tuple_windows().for_each(|(&earlier, &later)| formula.add([earlier, !later]));
        for (&card, (&was, &is)) in self.game.layout.stock.iter().zip(before.drawn.iter().zip(&step.drawn)) {
            formula.add([!was, is]);
            under[card.rank as usize].push(formula.implying([!was, is], || name!("fresh", card, time)));
        }
        for rank in 1..=self.game.ranks {
            let ways = self.game.ranks_under(rank).flat_map(|other| &under[other as usize]);
            formula.add(ways.copied().chain([!step.rank[rank as usize]]));
        }
    }

    /// What lay on a played card has been played, or is in a cell. Returns which cards are.
    fn uncover(&self, formula: &mut Formula, before: &Step, step: &Step, time: usize) -> Vec<Lit> {
        let (heap, cells) = (&self.game.heap, self.game.rules.cells);
        let held = self.each_card(Lit::FALSE, |number, card| match number < heap.len() {
            true => formula.implying_fresh([(cells > 0).into(), !step.played[number]], || name!("held", card, time)),
            false => !step.played[number],
        });
        formula.at_most(cells, &held);
        for (number, covers) in heap.covers.iter().enumerate() {
            for (&cover, has_left) in covers.iter().cartesian_product([step.played[number], held[number]]) {
                formula.add([
                    !has_left,
                    before.played[cover],
                    held[cover],
                    if cells > 0 { step.played[cover] } else { Lit::FALSE },
                ]);
            }
        }
        held
    }

    /// Beside the plays, each draw and each move to a cell costs one.
    fn extra_moves(&self, formula: &mut Formula) -> Vec<Lit> {
        let in_a_cell = |number: usize| self.steps[1..].iter().map(move |step| step.held[number]);
        let from_the_heap = self.cards[..self.game.heap.len()].iter().enumerate();
        let parked = from_the_heap
            .filter_map(|(number, &card)| card.map(|card| formula.or(in_a_cell(number), || name!("parked", card))));
        parked.chain(self.steps[self.horizon()].drawn.iter().copied()).collect()
    }

    fn limit_the_cost(&self, formula: &mut Formula, max_cost: u64) {
        let Some(spare) = saturated(max_cost).checked_sub(self.horizon()) else { return formula.contradict() };
        let extra = self.extra_moves(formula);
        formula.at_most(spare, &extra);
    }
}

impl Encoding<Move> for Steps<'_> {
    fn guarantee(&self) -> Guarantee {
        Guarantee::Exact
    }

    fn add_costs(&mut self, formula: &mut Formula) -> Option<Vec<(u64, Lit)>> {
        if self.is_for_the_best {
            return unit_costs(self.steps[self.horizon()].played.iter().map(|&played| !played));
        }
        unit_costs(repeat_n(Lit::TRUE, self.horizon()).chain(self.extra_moves(formula)))
    }

    fn drops_unused_variables(&self) -> bool {
        true
    }

    fn estimated_clauses(&self) -> u64 {
        let [cards, stock, cells] =
            [self.horizon(), self.game.layout.stock.len(), self.game.rules.cells].map(|count| count as u64);
        let covers: usize = self.game.heap.covers.iter().map(Vec::len).sum();
        let for_cells = if cells == 0 { 0 } else { cards * (4 + 2 * cells.min(cards)) };
        let for_the_cost = self.max_cost.map_or(0, |_| (cards + stock).pow(2));
        let each_card = if self.is_for_the_best { 10 } else { 8 };
        cards * (each_card * cards + 2 * covers as u64 + 4 * stock + for_cells + 2 * u64::from(self.game.ranks))
            + for_the_cost
    }

    fn build(&mut self, formula: &mut Formula, budget: &Budget) -> Result<(), Stop> {
        let layout = &self.game.layout;
        let rank = (0..=self.game.ranks).map(|rank| (rank == layout.hole.map_or(0, |card| card.rank)).into()).collect();
        let (played, drawn) = (self.each_card(Lit::TRUE, |_, _| Lit::FALSE), vec![Lit::FALSE; layout.stock.len()]);
        self.steps = vec![Step { played, rank, drawn, ..Step::default() }];
        for time in 1..=self.horizon() {
            budget.check()?;
            self.steps.push(self.step(formula, &self.steps[time - 1], time));
        }
        self.max_cost.into_iter().for_each(|max_cost| self.limit_the_cost(formula, max_cost));
        Ok(())
    }

    fn decode(&mut self, model: &Model, _: &Budget) -> Result<Decoded<Move>, Stop> {
        let order = self.steps.iter().filter_map(|step| step.plays.iter().position(|&plays| model.value(plays)));
        Ok(Decoded::Moves(self.game.moves_for(order.collect())))
    }
}
