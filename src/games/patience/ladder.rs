//! Which methods are tried for a building game, and in what order. Search and formulas fail on different
//! deals, so they take turns, and each turn is longer than the last.

use std::cell::RefCell;
use std::rc::Rc;

use super::exhausted::{Exhausted, plain_search};
use super::moves::Move;
use super::rules::{Patience, Position};
use super::search::{Search, Searched, Setup};
use super::snapshots::Snapshots;
use super::steps::Steps;
use super::values::Goal;
use crate::input::Error;
use crate::pipeline::{
    Attempt, Compile, Encoding, EncodingId, Finding, Game, Ladder, Optimise, Options, Recipe, Request,
};
use crate::registry::{Outlook, Resume};
use crate::sat::Tuning;

const STEPS: EncodingId = EncodingId { name: "steps", version: 1 };
const SNAPSHOTS: EncodingId = EncodingId { name: "snapshots", version: 1 };

/// Before each try of `snapshots`: how many positions the search has met by then, and the formula's conflicts.
const TURNS: [(usize, i32); 3] = [(150_000, 10_000), (1_000_000, 50_000), (usize::MAX, 1_000_000)];
/// Each turn starts the solver elsewhere, so that a plan which did not play out does not come again.
const SNAPSHOT_OPTIONS: [&[(&str, i32)]; 3] = [
    &[("lucky", 0), ("inprocessing", 0), ("preprocesslight", 0), ("stabilizeonly", 1), ("chrono", 0), ("shrink", 0)],
    &[("lucky", 0), ("inprocessing", 0), ("preprocesslight", 0), ("phase", 0)],
    &[("lucky", 0)],
];
/// The horizons that `steps` tries, in quarters of the deck's size.
const HORIZONS: [usize; 5] = [6, 8, 12, 16, 24];
const STEPS_CONFLICTS: i32 = 30_000;
/// `steps` is tried unasked only on decks up to this size.
const SMALL_DECK: usize = 26;

impl Patience {
    /// The game that starts at `position`.
    pub(super) fn at(&self, position: &Position) -> Self {
        let mut game = Self { layout: Position { redealt: 0, ..position.clone() }, ..self.clone() };
        game.rules.redeals = self.rules.redeals.map(|limit| limit - position.redealt);
        game
    }

    /// Turns of one search, which goes on from where its last turn ended.
    fn searches<'a>(&'a self) -> impl Fn(usize) -> Attempt<'a, Self> + use<'a> {
        let shared = Rc::new(RefCell::new(Setup::new(self).map(|setup| Search::new(Rc::new(setup), None))));
        move |positions| {
            let shared = Rc::clone(&shared);
            Attempt::direct("search", move |budget| match &mut *shared.borrow_mut() {
                Some(search) => match search.run(positions, budget) {
                    Searched::Won(moves) => Finding::Moves(moves),
                    Searched::Exhausted => Finding::Refuted(Exhausted { trusts: search.dominances() }),
                    Searched::CutShort => Finding::Nothing,
                },
                None if positions < usize::MAX => Finding::Nothing,
                None => match plain_search(self, budget) {
                    Ok(Some(win)) => Finding::Moves(win.moves().to_vec()),
                    Ok(None) => Finding::Refuted(Exhausted { trusts: Vec::new() }),
                    Err(_) => Finding::Nothing,
                },
            })
        }
    }

    fn steps_ladder(&self, request: Request) -> Vec<Attempt<'_, Self>> {
        let tuning = Tuning { conflicts: Some(STEPS_CONFLICTS), ..Tuning::default() };
        match (request.options.horizon, request.max_cost) {
            (None, None) => {
                HORIZONS.map(|quarters| Attempt::tuned(steps(quarters * self.deck.len() / 4, request), tuning)).into()
            }
            (Some(horizon), _) => vec![Attempt::formula(steps(horizon, request))],
            (None, Some(cost)) if self.deck.len() <= SMALL_DECK => {
                vec![Attempt::formula(steps(cost as usize, request))]
            }
            (None, Some(cost)) => vec![Attempt::tuned(steps(cost as usize, request), tuning)],
        }
    }
}

fn steps(horizon: usize, request: Request) -> Recipe {
    Recipe { horizon: Some(horizon), max_cost: request.max_cost, ..Recipe::new(STEPS) }
}

fn snapshots<'a>(turn: usize) -> Attempt<'a, Patience> {
    Attempt::tuned(
        Recipe::new(SNAPSHOTS),
        Tuning { conflicts: Some(TURNS[turn].1), ..Tuning::with(SNAPSHOT_OPTIONS[turn]) },
    )
}

impl Resume for Patience {
    fn outlook(&self, position: &Position, options: &Options) -> Result<Outlook<Move>, Error> {
        Outlook::of(&self.at(position), options)
    }

    /// A card that has been dealt or turned up stays so, and none returns to the reserve or the talon.
    fn is_lasting(&self, position: &Position, chosen: &Move) -> bool {
        let hidden = |at: &Position| {
            at.columns.iter().map(|column| column.face_down).sum::<usize>()
                + at.reserve.len()
                + at.waste.len()
                + at.stock.len()
        };
        let up = |at: &Position| if self.rules.worry_back { 0 } else { at.up.iter().sum::<usize>() };
        let mut next = position.clone();
        self.apply(&mut next, chosen).is_ok() && (hidden(&next) < hidden(position) || up(&next) > up(position))
    }
}

impl Compile for Patience {
    type Evidence = Exhausted;
    const ENCODINGS: &'static [EncodingId<'static>] = &[STEPS, SNAPSHOTS];

    fn ladder<'a>(&'a self, request: Request<'a>) -> Result<Ladder<'a, Self>, Error> {
        self.recipe(request)?;
        let (search, turns) = (self.searches(), 0..TURNS.len());
        let attempts = match request.encoding {
            _ if request.max_cost.is_some() || request.options.horizon.is_some() => self.steps_ladder(request),
            Some(STEPS) => self.steps_ladder(request),
            Some(_) => turns.map(snapshots).collect(),
            None if request.options.may_search() => {
                let turn = |turn: usize| {
                    [search(TURNS[turn].0)].into_iter().chain(self.has_snapshots().then(|| snapshots(turn)))
                };
                turns.flat_map(turn).collect()
            }
            None => {
                let steps = self.steps_ladder(request).into_iter().filter(|_| self.deck.len() <= SMALL_DECK);
                turns.filter(|_| self.has_snapshots()).map(snapshots).chain(steps).chain([search(usize::MAX)]).collect()
            }
        };
        Ok(Box::new(attempts.into_iter()))
    }

    fn recipe(&self, request: Request) -> Result<Recipe, Error> {
        match (request.encoding, request.options.horizon) {
            (Some(SNAPSHOTS), None) => Ok(Recipe::new(SNAPSHOTS)),
            (Some(SNAPSHOTS), Some(_)) => Err(Error::Usage(
                "the snapshots encoding has no horizon; leave out --horizon, or use --encoding steps".into(),
            )),
            (_, horizon) => Ok(steps(horizon.unwrap_or(3 * self.deck.len()), request)),
        }
    }

    fn encoding<'a>(&'a self, recipe: &Recipe) -> Result<Box<dyn Encoding<Move> + 'a>, Error> {
        match (recipe.id(), recipe.max_cost) {
            (STEPS, _) => Ok(Box::new(Steps::new(self, recipe))),
            (SNAPSHOTS, None) => Ok(Box::new(Snapshots::new(self)?)),
            _ => Err(recipe.unsupported()),
        }
    }

    fn optimiser(&self) -> Option<&dyn Optimise> {
        Some(self)
    }
}

impl Optimise for Patience {
    /// Where cards go up one by one, each takes a move.
    fn least_cost(&self) -> u64 {
        let left = self.deck.len() - self.layout.up.iter().sum::<usize>();
        if self.rules.goal == Goal::Cards { left as u64 } else { 0 }
    }
}
