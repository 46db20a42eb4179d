//! Which methods are tried for Gaps, and in what order.

use base::input::Error;
use base::{Budget, Stop, saturated};
use engine::cards::{BestLine, Card, Exposure};
use engine::{
    Attempt, Claim, Compile, Count, Encoding, EncodingId, Listing, NoEvidence, Optimise, Options, Outlook, Picture,
    Played, Player, Playing, Recipe, Request, Resume, Schedule, Searchable, count_by_rules, shorten_by_rules,
};
use num_bigint::BigUint;
use sat::Tuning;

use super::order::Order;
use super::rules::{Gaps, LOWEST_RANK, Move, Position};
use super::steps::Steps;

const STEPS: EncodingId = EncodingId { name: "steps", version: 1 };
const ORDER: EncodingId = EncodingId { name: "order", version: 1 };
const WIDTHS: &[usize] = &[100, 1000, 5000, 20_000, 100_000, usize::MAX];
const STEPS_CONFLICTS: i32 = 50_000;

impl Resume for Gaps {
    fn outlook(&self, position: &Position, options: &Options) -> Result<Outlook<Move>, Error> {
        Outlook::of(&self.at(position), options)
    }

    /// Without fixed suits, a two can go back and forth and take its suit along.
    fn is_lasting(&self, _: &Position, _: &Move) -> bool {
        self.row_suits.is_some()
    }
}

impl Player for Gaps {
    fn pieces(&self) -> usize {
        self.layout.len()
    }

    fn cards(&self, at: &Position) -> Vec<(Card, Exposure)> {
        at.iter().flatten().map(|&card| (card, Exposure::InPlay)).collect()
    }

    fn play_on(&self, at: &Position, positions: usize, _: u64, budget: &Budget) -> Played {
        Played::by_beam(&self.at(at), self.pieces(), positions, budget)
    }
}

impl Compile for Gaps {
    type Evidence = NoEvidence;
    const ENCODINGS: &'static [EncodingId<'static>] = &[STEPS, ORDER];

    fn schedule<'a>(&'a self, request: Request<'a>) -> Result<Schedule<'a, Self>, Error> {
        let attempts = self.search_then_formula(WIDTHS, request)?;
        // Without fixed suits no formula shows a loss.
        let is_open = self.row_suits.is_none()
            && !request.options.may_search()
            && request.max_cost.is_none()
            && request.options.horizon.is_none();
        let tuning = Tuning { conflicts: Some(STEPS_CONFLICTS), ..Tuning::default() };
        Ok(if is_open {
            Box::new([Attempt::tuned(self.recipe(request)?, tuning), self.searching(WIDTHS, &[])].into_iter())
        } else {
            attempts
        })
    }

    fn recipe(&self, request: Request) -> Result<Recipe, Error> {
        let Request { encoding, max_cost, options: &Options { horizon, .. }, .. } = request;
        let suits_order = encoding.is_none() && horizon.is_none() && !request.needs_costs() && self.row_suits.is_some();
        if max_cost.is_none() && (encoding == Some(ORDER) || suits_order) {
            return Ok(Recipe { horizon, ..Recipe::new(ORDER) });
        }
        let longest = self.row_suits.as_ref().map_or(usize::MAX, |_| self.usual_horizon());
        let horizon =
            horizon.or(max_cost.map(|cost| longest.min(saturated(cost)))).unwrap_or_else(|| self.usual_horizon());
        Ok(Recipe { horizon: Some(horizon), max_cost, ..Recipe::new(STEPS) })
    }

    fn encoding<'a>(&'a self, recipe: &Recipe) -> Result<Box<dyn Encoding<Move> + 'a>, Error> {
        match (recipe.id(), recipe.max_cost) {
            (STEPS, _) => Ok(Box::new(Steps::new(self, recipe))),
            (ORDER, None) => Ok(Box::new(recipe.only(ORDER).and(Order::new(self))?)),
            _ => Err(recipe.unsupported()),
        }
    }

    fn optimiser(&self) -> Option<&dyn Optimise> {
        Some(self)
    }

    fn shorten(&self, win: &[Move], effort: u32, budget: &Budget) -> Option<Vec<Move>> {
        shorten_by_rules(self, self.pieces(), win, effort, budget)
    }

    fn claim(&self, budget: &Budget) -> Option<Claim> {
        self.stuck_cards(budget)
    }

    fn best_line(&self, budget: &Budget) -> Option<BestLine<Move>> {
        self.furthest_line(budget)
    }

    fn player(&self) -> Option<Playing<'_, Self>> {
        Some(self)
    }

    fn positions(&self) -> Option<Listing<'_, Self>> {
        Some(self)
    }

    fn picture(&self) -> Option<Picture<'_, Self>> {
        Some(self)
    }

    fn counter(&self) -> Result<&dyn Count, &'static str> {
        self.row_suits.as_ref().map(|_| self as _).ok_or("without fixed suits, its positions can repeat")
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

impl Count for Gaps {
    fn count_wins(&self, budget: &Budget) -> Result<BigUint, Stop> {
        count_by_rules(self, |_, _| true, budget)
    }

    fn countable_recipe(&self) -> Option<Recipe> {
        Some(Recipe { horizon: Some(self.usual_horizon()), ..Recipe::new(STEPS) })
    }
}
