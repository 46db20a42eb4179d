//! Which methods are tried for Pyramid, and in what order.

use base::Budget;
use base::input::Error;
use engine::cards::{BestLine, Card};
use engine::{
    Attempt, Claim, Compile, Count, Encoding, EncodingId, FOR_THE_BEST, Finding, Furthest, Listing, NoEvidence,
    Optimise, Options, Outlook, Picture, Player, Playing, Recipe, Request, Resume, Schedule, Score, Scoring,
    Searchable, furthest_by_rules, shorten_by_rules,
};

use super::moves::Moves;
use super::rules::{Move, Position, Pyramid};
use super::steps::Steps;

const STEPS: EncodingId = EncodingId { name: "steps", version: 1 };
pub(super) const MOVES: EncodingId = EncodingId { name: "moves", version: 1 };
const SHORTENING_WIDTHS: [usize; 2] = [64, 1024];
const WIDTHS: &[usize] = &[16, 128, 1024, 8192, 1 << 17, usize::MAX];

impl Resume for Pyramid {
    fn outlook(&self, position: &Position, options: &Options) -> Result<Outlook<Move>, Error> {
        Outlook::of(&self.at(position), options)
    }

    fn is_lasting(&self, _: &Position, chosen: &Move) -> bool {
        self.rules.redeals.is_some() || matches!(chosen, Move::Remove(..))
    }
}

impl Score for Pyramid {
    fn score(&self, at: &Position) -> usize {
        self.left_in(&self.layout).len() - self.left_in(at).len()
    }

    fn furthest(&self, budget: &Budget) -> Furthest<Move> {
        self.furthest_by(FOR_THE_BEST, budget).unwrap_or_else(|| furthest_by_rules(self, self.most_positions(), budget))
    }

    fn best_recipe(&self, horizon: Option<usize>) -> Result<Recipe, Error> {
        Ok(Recipe { horizon, ..Recipe::new(STEPS) })
    }
}

impl Compile for Pyramid {
    type Evidence = NoEvidence;
    const ENCODINGS: &'static [EncodingId<'static>] = &[STEPS, MOVES];

    fn schedule<'a>(&'a self, request: Request<'a>) -> Result<Schedule<'a, Self>, Error> {
        let search = request.limit_for_a_search().map(|most| {
            let without = &request.options.without;
            Attempt::direct("search", move |budget| {
                Finding::within_a_cost(self.beam_within(most, WIDTHS, without, budget))
            })
        });
        Ok(Box::new(search.into_iter().chain(self.search_then_formula(WIDTHS, request)?)))
    }

    fn encoding<'a>(&'a self, recipe: &Recipe) -> Result<Box<dyn Encoding<Move> + 'a>, Error> {
        match recipe.id() {
            MOVES => Ok(Box::new(recipe.only(MOVES).and(Moves::new(self, recipe.max_cost))?)),
            _ => recipe.only(STEPS).map(|()| Box::new(Steps::new(self, recipe)) as _),
        }
    }

    fn optimiser(&self) -> Option<&dyn Optimise> {
        Some(self)
    }

    fn shorten(&self, win: &[Move], effort: u32, budget: &Budget) -> Option<Vec<Move>> {
        let within = |most: usize, width| self.beam_within(most as u64, &[width], &[], budget);
        if within(0, 1).is_none() {
            return shorten_by_rules(self, self.pieces(), win, effort, budget);
        }
        // The schedule's search within a cost does the rest.
        let width = *SHORTENING_WIDTHS.get(effort as usize)?;
        std::iter::successors(Some(win.to_vec()), |best| within(best.len().checked_sub(1)?, width)?.won()).last()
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

    fn scorer(&self) -> Option<Scoring<'_, Self>> {
        Some(self)
    }

    fn with_cards(&self, at: &Position, cards: &[Card]) -> Option<Self> {
        Some(self.at(&at.with_cards(cards)))
    }

    fn positions(&self) -> Option<Listing<'_, Self>> {
        Some(self)
    }

    fn picture(&self) -> Option<Picture<'_, Self>> {
        Some(self)
    }

    fn counter(&self) -> Result<&dyn Count, &'static str> {
        self.redeals_left().map(|_| self as _).ok_or("with unlimited redeals, its positions can repeat")
    }
}

impl Optimise for Pyramid {
    /// A move takes at most two cards from the pyramid.
    fn least_cost(&self) -> u64 {
        self.layout.places.iter().flatten().count().div_ceil(2) as u64
    }
}
