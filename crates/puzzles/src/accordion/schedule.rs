//! Which methods are tried for Accordion, and in what order.

use base::input::Error;
use base::{Budget, Stop};
use engine::cards::{BestLine, Card, Exposure};
use engine::{
    Compile, Count, Encoding, EncodingId, FOR_THE_BEST, Furthest, Listing, NoEvidence, Optimise, Options, Outlook,
    Picture, Played, Player, Playing, Recipe, Request, Resume, Schedule, Score, Scoring, Searchable, count_by_rules,
    furthest_by_rules,
};
use num_bigint::BigUint;

use super::rules::{Accordion, Move, Position};
use super::steps::Steps;

const STEPS: EncodingId = EncodingId { name: "steps", version: 1 };
const WIDTHS: &[usize] = &[16, 128, 1024, 8192, 1 << 16, 1 << 19, usize::MAX];

impl Resume for Accordion {
    fn outlook(&self, position: &Position, options: &Options) -> Result<Outlook<Move>, Error> {
        Outlook::of(&self.at(position), options)
    }

    fn is_lasting(&self, _: &Position, _: &Move) -> bool {
        true
    }
}

impl Player for Accordion {
    fn pieces(&self) -> usize {
        self.row.len()
    }

    fn cards(&self, at: &Position) -> Vec<(Card, Exposure)> {
        at.iter().map(|&card| (card, Exposure::InPlay)).collect()
    }

    fn play_on(&self, at: &Position, positions: usize, _: u64, budget: &Budget) -> Played {
        Played::by_beam(&self.at(at), self.pieces(), positions, budget)
    }
}

impl Score for Accordion {
    /// The cards that have been covered.
    fn score(&self, at: &Position) -> usize {
        self.row.len() - at.len()
    }

    fn furthest(&self, budget: &Budget) -> Furthest<Move> {
        self.furthest_by(FOR_THE_BEST, budget).unwrap_or_else(|| furthest_by_rules(self, self.most_positions(), budget))
    }

    fn best_recipe(&self, horizon: Option<usize>) -> Result<Recipe, Error> {
        Ok(Recipe { horizon, ..Recipe::new(STEPS) })
    }
}

impl Compile for Accordion {
    type Evidence = NoEvidence;
    const ENCODINGS: &'static [EncodingId<'static>] = &[STEPS];

    fn schedule<'a>(&'a self, request: Request<'a>) -> Result<Schedule<'a, Self>, Error> {
        self.search_then_formula(WIDTHS, request)
    }

    fn encoding<'a>(&'a self, recipe: &Recipe) -> Result<Box<dyn Encoding<Move> + 'a>, Error> {
        recipe.only(STEPS)?;
        Ok(Box::new(Steps::new(self, recipe)))
    }

    fn optimiser(&self) -> Option<&dyn Optimise> {
        Some(self)
    }

    fn best_line(&self, budget: &Budget) -> Option<BestLine<Move>> {
        self.furthest_line(budget)
    }

    fn player(&self) -> Option<Playing<'_, Self>> {
        Some(self)
    }

    fn scorer(&self) -> Option<Scoring<'_, Self>> {
        Some(self)
    }

    fn positions(&self) -> Option<Listing<'_, Self>> {
        Some(self)
    }

    fn picture(&self) -> Option<Picture<'_, Self>> {
        Some(self)
    }

    fn counter(&self) -> Result<&dyn Count, &'static str> {
        Ok(self)
    }
}

impl Optimise for Accordion {
    /// Every win has this many moves.
    fn least_cost(&self) -> u64 {
        self.row.len() as u64 - 1
    }
}

impl Count for Accordion {
    fn count_wins(&self, budget: &Budget) -> Result<BigUint, Stop> {
        count_by_rules(self, |_, _| true, budget)
    }

    fn countable_recipe(&self) -> Option<Recipe> {
        Some(Recipe::new(STEPS))
    }
}
