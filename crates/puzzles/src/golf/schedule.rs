//! Which methods are tried for Golf and its kin, and in what order.

use base::input::Error;
use base::{Budget, saturated};
use engine::cards::{BestLine, Card};
use engine::{
    Attempt, Claim, Compile, Count, Encoding, EncodingId, FOR_THE_BEST, Finding, Furthest, Listing, NoEvidence,
    Optimise, Options, Outlook, Picture, Player, Playing, Recipe, Request, Resume, Schedule, Score, Scoring,
    Searchable, furthest_by_rules, shorten_by_rules,
};

use super::moves::Moves;
use super::rules::{Golf, Move, Position};
use super::steps::Steps;

const STEPS: EncodingId = EncodingId { name: "steps", version: 1 };
pub(super) const MOVES: EncodingId = EncodingId { name: "moves", version: 1 };
const WIDTHS: &[usize] = &[8, 32, 128, 512, 2048, 8192, 1 << 15, 1 << 17, 1 << 19, usize::MAX];

impl Resume for Golf {
    fn outlook(&self, position: &Position, options: &Options) -> Result<Outlook<Move>, Error> {
        Outlook::of(&self.at(position), options)
    }

    fn is_lasting(&self, _: &Position, _: &Move) -> bool {
        true
    }
}

impl Score for Golf {
    fn score(&self, at: &Position) -> usize {
        let to_play = |at: &Position| at.places.iter().flatten().count() + at.cells.len();
        to_play(&self.layout) - to_play(at)
    }

    fn furthest(&self, budget: &Budget) -> Furthest<Move> {
        self.furthest_by(FOR_THE_BEST, budget).unwrap_or_else(|| furthest_by_rules(self, self.most_positions(), budget))
    }

    fn best_recipe(&self, horizon: Option<usize>) -> Result<Recipe, Error> {
        Ok(Recipe { horizon, ..Recipe::new(STEPS) })
    }
}

impl Compile for Golf {
    type Evidence = NoEvidence;
    const ENCODINGS: &'static [EncodingId<'static>] = &[STEPS, MOVES];

    fn schedule<'a>(&'a self, request: Request<'a>) -> Result<Schedule<'a, Self>, Error> {
        let attempts = self.search_then_formula(WIDTHS, request)?;
        let limited = request.limit_for_a_search().and_then(|most| self.cut_to(most));
        let search = limited.map(|game| {
            Attempt::direct("search", move |budget| {
                Finding::within_a_cost(game.beam(WIDTHS, &request.options.without, budget))
            })
        });
        Ok(Box::new(search.into_iter().chain(attempts)))
    }

    fn encoding<'a>(&'a self, recipe: &Recipe) -> Result<Box<dyn Encoding<Move> + 'a>, Error> {
        match recipe.id() {
            MOVES => recipe.only(MOVES).map(|()| Box::new(Moves::new(self, recipe.max_cost)) as _),
            _ => recipe.only(STEPS).map(|()| Box::new(Steps::new(self, recipe)) as _),
        }
    }

    fn optimiser(&self) -> Option<&dyn Optimise> {
        Some(self)
    }

    fn shorten(&self, win: &[Move], effort: u32, budget: &Budget) -> Option<Vec<Move>> {
        if self.rules.cells > 0 {
            return shorten_by_rules(self, self.pieces(), win, effort, budget);
        }
        // The schedule's search within a cost does the rest.
        if effort > 0 {
            return None;
        }
        let shorter =
            |best: &[Move]| self.cut_to(best.len().checked_sub(1)? as u64)?.beam(&WIDTHS[..3], &[], budget)?.won();
        std::iter::successors(Some(win.to_vec()), |best| shorter(best)).last()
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
        Ok(self)
    }
}

impl Golf {
    /// The game whose wins are ours that cost at most `most`. Without cells, only the draws vary, so the stock is cut short.
    fn cut_to(&self, most: u64) -> Option<Self> {
        let draws = most.checked_sub(self.least_cost()).filter(|_| self.rules.cells == 0)?;
        let mut game = self.clone();
        game.layout.stock.truncate(saturated(draws));
        Some(game)
    }
}

impl Optimise for Golf {
    /// Each card must go to the hole.
    fn least_cost(&self) -> u64 {
        self.to_play().iter().flatten().count() as u64
    }
}
