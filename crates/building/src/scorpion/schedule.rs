//! Which formulas are tried for a Scorpion layout, and in what order.

use std::iter::once_with;

use base::input::Error;
use base::{Budget, count};
use engine::cards::{BestLine, Card, Target};
use engine::{
    Attempt, Claim, Compile, Encoding, EncodingId, Finding, Optimise, Options, Outlook, Picture, Playing, Recipe,
    Request, Resume, Schedule, Scoring,
};
use sat::Tuning;

use super::order::{self, Order};
use super::precedence::{Deadlock, analyse, precedences};
use super::rules::{Move, Position, Scorpion};
use super::runs::Runs;
use super::steps::{self, Steps};

/// A recipe's parameter: allow only this many shifts.
const SHIFTS: &str = "shifts";
const PLAYOUTS: usize = 5000;

impl Scorpion {
    /// The paper's bound: if there is a win, there is one of at most this many moves.
    pub(super) fn move_bound(&self) -> usize {
        self.deck.len() + 1 + self.shift_bound()
    }

    /// No cheapest win shifts kings more often than this.
    fn shift_bound(&self) -> usize {
        2 * self.stock.len()
    }

    /// The runs with as many shifts as `recipe` allows, and what that cuts off, if anything.
    pub(super) fn runs_for(&self, recipe: &Recipe) -> (Runs, Option<String>) {
        let mut runs = Runs::new(self, 0);
        let affordable = recipe.max_cost.map_or(u64::MAX, |cost| cost.saturating_sub(runs.mandatory_count() as u64));
        let needed = affordable.min(self.shift_bound() as u64);
        runs.shifts = recipe.parameter(SHIFTS).unwrap_or(needed).min(needed) as usize;
        let restriction =
            ((runs.shifts as u64) < needed).then(|| format!("it allows {} of kings", count(runs.shifts, "shift")));
        (runs, restriction)
    }

    fn steps_recipe(&self, horizon: usize, request: Request) -> Recipe {
        Recipe { horizon: Some(horizon), max_cost: request.max_cost, ..Recipe::new(steps::ID) }
    }

    fn static_analysis(&self) -> Attempt<'_, Self> {
        Attempt::direct("precedences", |_| {
            analyse(&Runs::new(self, 0)).map_or_else(Finding::Refuted, |_| Finding::Nothing)
        })
    }

    /// Most wins fit in a third of the steps that the longest chain leaves over, and need no shift.
    fn steps_schedule(&self, request: Request) -> Vec<Recipe> {
        let horizon = request.options.horizon.unwrap_or(usize::MAX).min(self.move_bound());
        let last = self.steps_recipe(horizon, request).with(steps::TRIMMED, 1);
        let runs = Runs::new(self, self.shift_bound());
        let chain = precedences(&runs).map_or(0, |order| order.depths().into_iter().max().unwrap_or(0) + 1);
        let short = chain + (runs.events().len() - chain) / 3;
        let first = (short < horizon).then(|| self.steps_recipe(short, request).with(SHIFTS, 0));
        first.into_iter().chain([last]).collect()
    }

    fn order_recipe(&self, request: Request) -> Result<Recipe, Error> {
        match request.options.horizon {
            Some(_) => Err(Error::Usage(
                "the order encoding has no horizon; leave out --horizon, or use --encoding steps".into(),
            )),
            None => Ok(Recipe { max_cost: request.max_cost, ..Recipe::new(order::ID) }),
        }
    }

    /// Few wins need a shift, and the formula without them is half the size.
    fn order_schedule(&self, last: Recipe) -> Vec<Recipe> {
        let first = (!self.stock.is_empty()).then(|| last.clone().with(SHIFTS, 0));
        first.into_iter().chain([last]).collect()
    }
}

impl Resume for Scorpion {
    fn outlook(&self, position: &Position, options: &Options) -> Result<Outlook<Move>, Error> {
        Outlook::of(&self.at(position), options)
    }

    /// Only a king can go back to where it was.
    fn is_lasting(&self, _: &Position, chosen: &Move) -> bool {
        !matches!(chosen, Move::Carry(_, Target::Column(_)))
    }
}

impl Compile for Scorpion {
    type Evidence = Deadlock;
    const ENCODINGS: &'static [EncodingId<'static>] = &[steps::ID, order::ID];
    const PADDED: &'static [EncodingId<'static>] = Self::ENCODINGS;

    fn schedule<'a>(&'a self, request: Request<'a>) -> Result<Schedule<'a, Scorpion>, Error> {
        let by_order = request.encoding.map_or(request.options.horizon.is_none(), |name| name == order::ID);
        let order = by_order.then(|| self.order_recipe(request)).transpose()?;
        let recipes =
            once_with(move || order.map_or_else(|| self.steps_schedule(request), |recipe| self.order_schedule(recipe)));
        let tuning = if by_order { Tuning::REFINING } else { Tuning::default() };
        // A short horizon asks only about short wins, so it gets no answer about the others.
        let is_complete = request.options.horizon.is_none_or(|horizon| horizon >= self.move_bound());
        let analysis = is_complete.then(|| self.static_analysis());
        let playout = (request.is_open() && self.suits_playouts()).then(|| {
            Attempt::direct("playout", |budget| self.playout(PLAYOUTS, budget).map_or(Finding::Nothing, Finding::Moves))
        });
        let formulas = recipes.flatten().map(move |recipe| Attempt::tuned(recipe, tuning));
        Ok(Box::new(analysis.into_iter().chain(playout).chain(formulas)))
    }

    fn recipe(&self, request: Request) -> Result<Recipe, Error> {
        match request.encoding {
            Some(order::ID) => self.order_recipe(request),
            _ => Ok(self.steps_recipe(request.options.horizon.unwrap_or(self.move_bound()), request)),
        }
    }

    fn encoding<'a>(&'a self, recipe: &Recipe) -> Result<Box<dyn Encoding<Move> + 'a>, Error> {
        if let Some(rounds) = recipe.horizon.filter(|_| recipe.is_for_the_best()) {
            return Ok(self.as_patience().into_best_encoding(rounds));
        }
        match recipe.id() {
            steps::ID => Ok(Box::new(Steps::new(self, recipe))),
            order::ID => Ok(Box::new(Order::new(self, recipe))),
            _ => Err(recipe.unsupported()),
        }
    }

    fn optimiser(&self) -> Option<&dyn Optimise> {
        Some(self)
    }

    /// Its own formulas find a shortest win quickly, so the search for one needs no further efforts.
    fn shorten(&self, win: &[Move], effort: u32, budget: &Budget) -> Option<Vec<Move>> {
        (effort == 0).then(|| self.as_patience().shorten_as(win, effort, budget))?
    }

    fn claim(&self, budget: &Budget) -> Option<Claim> {
        // A cycle of waiting cards is a reason already.
        analyse(&Runs::new(self, 0)).ok().and_then(|_| self.as_patience().claim(budget))
    }

    fn best_line(&self, budget: &Budget) -> Option<BestLine<Move>> {
        self.as_patience().furthest_line_as(budget)
    }

    fn player(&self) -> Option<Playing<'_, Self>> {
        Some(self)
    }

    fn scorer(&self) -> Option<Scoring<'_, Self>> {
        Some(self)
    }

    fn with_cards(&self, position: &Position, cards: &[Card]) -> Option<Self> {
        let at = self.at(position).as_patience().layout.with_cards(cards);
        Some(Self { deck: self.deck.clone(), columns: at.columns, stock: at.stock })
    }

    fn picture(&self) -> Option<Picture<'_, Self>> {
        Some(self)
    }
}

impl Optimise for Scorpion {
    fn least_cost(&self) -> u64 {
        Runs::new(self, 0).mandatory_count() as u64
    }
}
