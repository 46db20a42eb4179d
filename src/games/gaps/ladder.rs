//! Which methods are tried for Gaps, and in what order. Search finds most wins, and with fixed suits the
//! `order` formula shows most losses.

use super::order::Order;
use super::rules::{Gaps, LOWEST_RANK, Move, Position};
use super::steps::Steps;
use crate::cards::Card;
use crate::input::Error;
use crate::pipeline::{
    Attempt, Beamable, Compile, Encoding, EncodingId, Ladder, Optimise, Options, Recipe, Request, Searched,
};
use crate::registry::{Outlook, Resume};
use crate::sat::Tuning;

const STEPS: EncodingId = EncodingId { name: "steps", version: 1 };
const ORDER: EncodingId = EncodingId { name: "order", version: 1 };
const NARROW: &[usize] = &[64, 512];
const WIDE: &[usize] = &[2048, 8192, 32_768, usize::MAX];
/// Where any two may start any row, `order` lets each go through the rows this often.
const ROUNDS: usize = 2;

impl Resume for Gaps {
    fn outlook(&self, position: &Position, options: &Options) -> Result<Outlook<Move>, Error> {
        Outlook::of(&self.at(position), options)
    }

    /// Without fixed suits, a two can go back and forth and take its suit along.
    fn is_lasting(&self, _: &Position, _: &Move) -> bool {
        self.row_suits.is_some()
    }
}

impl Compile for Gaps {
    type Evidence = Searched;
    const ENCODINGS: &'static [EncodingId<'static>] = &[STEPS, ORDER];

    fn ladder<'a>(&'a self, request: Request<'a>) -> Result<Ladder<'a, Self>, Error> {
        let (recipe, order) = (self.recipe(request)?, Attempt::tuned(Recipe::new(ORDER), Tuning::REFINING));
        let attempts = match request.encoding {
            _ if request.max_cost.is_some() || request.options.horizon.is_some() => vec![Attempt::formula(recipe)],
            Some(STEPS) => vec![Attempt::formula(recipe)],
            None if request.options.may_search() && self.row_suits.is_some() => {
                vec![self.searching(NARROW), order, self.searching(WIDE)]
            }
            None if request.options.may_search() => vec![self.searching(NARROW), self.searching(WIDE), order],
            _ => vec![order, self.searching(NARROW), self.searching(WIDE)],
        };
        Ok(Box::new(attempts.into_iter()))
    }

    fn recipe(&self, request: Request) -> Result<Recipe, Error> {
        let Request { encoding, max_cost, options, .. } = request;
        if encoding == Some(ORDER) && max_cost.is_none() {
            let recipe = Recipe { horizon: options.horizon, ..Recipe::new(ORDER) };
            return recipe.only(ORDER).map(|()| recipe);
        }
        let horizon = options.horizon.or(max_cost.map(|cost| cost as usize)).unwrap_or_else(|| self.usual_horizon());
        Ok(Recipe { horizon: Some(horizon), max_cost, ..Recipe::new(STEPS) })
    }

    fn encoding<'a>(&'a self, recipe: &Recipe) -> Result<Box<dyn Encoding<Move> + 'a>, Error> {
        match (recipe.id(), recipe.max_cost) {
            (STEPS, _) => Ok(Box::new(Steps::new(self, recipe))),
            (ORDER, None) => Ok(Box::new(Order::new(self, if self.row_suits.is_some() { 1 } else { ROUNDS }))),
            _ => Err(recipe.unsupported()),
        }
    }

    fn optimiser(&self) -> Option<&dyn Optimise> {
        Some(self)
    }
}

impl Optimise for Gaps {
    /// Each card that is not in its rank's column must move.
    fn least_cost(&self) -> u64 {
        let is_astray = |(place, card): (usize, &Option<Card>)| {
            card.is_some_and(|card| (card.rank - LOWEST_RANK) as usize != place % self.width)
        };
        self.layout.iter().enumerate().filter(|&held| is_astray(held)).count() as u64
    }
}
