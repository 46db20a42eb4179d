//! The formulas of a building game, and the attempt that each turn of a solve makes.

use std::borrow::Cow;
use std::cell::RefCell;
use std::rc::Rc;

use base::input::Error;
use base::{Budget, saturated};
use engine::cards::{BestLine, Card};
use engine::{
    Aim, Attempt, Claim, Compile, Encoding, EncodingId, Finding, Game, Listing, NoEvidence, Optimise, Options, Outlook,
    Picture, Playing, Recipe, Request, Resume, Schedule, Scoring, SearchEnd, Searched, Shortcut,
};
use sat::Tuning;

use super::moves::Move;
use super::pieces::Pieces;
use super::position::Position;
use super::rounds::Rounds;
use super::rules::Patience;
use super::search::{MOST_BYTES, SearchSpace, Searches, unpacked_win};
use super::snapshots::{MILESTONES, Milestones, Snapshots};
use super::steps::Steps;
use super::turns::{LARGE_DECK, Turn};
use super::values::{Build, CHOSEN};

const STEPS: EncodingId = EncodingId { name: "steps", version: 1 };
const ROUNDS: EncodingId = EncodingId { name: "rounds", version: 1 };
const SNAPSHOTS: EncodingId = EncodingId { name: "snapshots", version: 2 };
/// It has the same clauses where it is enough.
const COUNTING_SNAPSHOTS: EncodingId = EncodingId { version: 1, ..SNAPSHOTS };

/// A first move that chooses the base, and the game that follows it.
struct Opening {
    first: Move,
    game: Patience,
    /// The shortcuts by which it was shown to be lost.
    loss: Option<Vec<Shortcut>>,
}

/// CaDiCaL's stable mode finds these models sooner, and simplifying does not repay its time.
const ROUNDS_OPTIONS: &[(&str, i32)] =
    &[("lucky", 0), ("inprocessing", 0), ("preprocesslight", 0), ("stabilizeonly", 1)];
const SNAPSHOT_CONFLICTS: [i32; 3] = [10_000, 50_000, 1_000_000];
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
/// To expand a position that is not packed takes as long as to meet so many that are.
const UNPACKED_COST: usize = 20;
const UNPACKED_RESTARTS: u64 = 11;

impl Patience {
    /// The game that starts at `position`.
    pub(super) fn at(&self, position: &Position) -> Self {
        let mut game =
            Self { layout: Position { redealt: 0, chosen_base: CHOSEN, ..position.clone() }, ..self.clone() };
        game.rules.redeals = self.rules.redeals.map(|limit| limit - position.redealt);
        game.rules.base = self.base_in(position).unwrap_or(CHOSEN);
        game
    }

    /// If the base is still to be chosen, each move that does so, with the game that follows it.
    pub(super) fn openings(&self) -> Vec<(Move, Self)> {
        if self.rules.base != CHOSEN {
            return Vec::new();
        }
        let start = self.start();
        let opening = |carry| (self.spell(&start, carry), self.at(&self.after(&start, carry)));
        self.carries(&start, |_| true).iter().map(opening).collect()
    }

    /// The attempt for each turn. The searches share what they have done.
    fn attempts<'a>(&'a self, without: &[Shortcut]) -> impl Fn(Turn) -> Attempt<'a, Self> + use<'a> {
        let shared = Rc::new(RefCell::new(SearchSpace::new(self).map(|space| Searches::new(space.without(without)))));
        let openings = self.openings().into_iter().map(|(first, game)| Opening { first, game, loss: None });
        let (openings, without) = (Rc::new(RefCell::new(Vec::from_iter(openings))), without.to_vec());
        move |turn| {
            let (shared, openings, without) = (Rc::clone(&shared), Rc::clone(&openings), without.clone());
            match turn {
                Turn::Snapshots(number) => self.snapshots(number),
                Turn::Milestones(rounds, conflicts) => milestones(Some((rounds, conflicts))),
                Turn::EarlyRounds(conflicts) => self.rounds(4, conflicts),
                Turn::Rounds(quarters, conflicts) => self.rounds(quarters, conflicts),
                Turn::OneSuit(positions) => {
                    Attempt::direct("search", move |budget| self.search_in_one_suit(positions, &without, budget))
                }
                _ if self.rules.base == CHOSEN => Attempt::direct("search", move |budget| {
                    self.search_openings(&mut openings.borrow_mut(), turn, &without, budget)
                }),
                _ => Attempt::direct("search", move |budget| self.search(shared.borrow_mut().as_mut(), turn, budget)),
            }
        }
    }

    pub(super) fn search_in_one_suit(&self, positions: usize, without: &[Shortcut], budget: &Budget) -> Finding<Self> {
        let easier = self.in_one_suit().filter(|_| !without.contains(&Shortcut::OneSuit));
        let Some(space) = easier.as_ref().and_then(SearchSpace::new) else { return Finding::Nothing };
        let mut searches = Searches::new(space.without(without));
        match searches.go_on(positions, budget) {
            SearchEnd::Exhausted => Finding::Exhausted(Some(Searched::listing(
                [searches.space.shortcuts(), vec![Shortcut::OneSuit]].concat(),
            ))),
            _ => Finding::Nothing,
        }
    }

    /// Gives the turn to each of the `openings` that is not yet lost.
    fn search_openings(
        &self,
        openings: &mut [Opening],
        turn: Turn,
        without: &[Shortcut],
        budget: &Budget,
    ) -> Finding<Self> {
        for opening in openings.iter_mut().filter(|opening| opening.loss.is_none()) {
            let mut searches = SearchSpace::new(&opening.game).map(|space| Searches::new(space.without(without)));
            match opening.game.search(searches.as_mut(), turn, budget) {
                Finding::Moves(moves) => return Finding::Moves([vec![opening.first], moves].concat()),
                Finding::Exhausted(Some(searched)) => opening.loss = Some(searched.shortcuts),
                _ => {}
            }
        }
        let losses: Option<Vec<_>> = openings.iter().map(|opening| opening.loss.clone()).collect();
        losses.map_or(Finding::Nothing, |losses| {
            let taken =
                Shortcut::all().into_iter().filter(|shortcut| losses.iter().any(|loss| loss.contains(shortcut)));
            Finding::Exhausted(Some(Searched::listing(taken.collect())))
        })
    }

    /// A game that is too large to be packed has no `searches`, and gets slower ones through the rule book.
    fn search(&self, searches: Option<&mut Searches>, turn: Turn, budget: &Budget) -> Finding<Self> {
        let (end, shortcuts) = match (searches, turn) {
            (Some(searches), Turn::Quick(positions)) => {
                return searches.quick_win(positions).map_or(Finding::Nothing, Finding::Moves);
            }
            (Some(searches), Turn::Restarts(first, end, positions)) => {
                (searches.restart(first..end, positions, budget), searches.space.shortcuts())
            }
            (Some(searches), Turn::Search(positions)) => {
                (searches.go_on(positions, budget), searches.space.shortcuts())
            }
            (Some(searches), Turn::Blanks(positions)) => match searches.go_on_with_blanks(positions, budget) {
                Some(ending) => ending,
                None => return Finding::Nothing,
            },
            (None, Turn::Search(usize::MAX)) => {
                return Finding::of_plain_search(
                    self,
                    self.most_plain_positions(),
                    Searched::listing(Vec::new()),
                    budget,
                );
            }
            (None, Turn::Restarts(first, end, positions)) if first < UNPACKED_RESTARTS => {
                let win = (first..end).find_map(|number| unpacked_win(self, number, positions / UNPACKED_COST, budget));
                return win.map_or(Finding::Nothing, Finding::Moves);
            }
            _ => return Finding::Nothing,
        };
        match end {
            SearchEnd::Won(moves) => Finding::Moves(moves),
            SearchEnd::Exhausted => Finding::Exhausted(Some(Searched::listing(shortcuts))),
            SearchEnd::CutShort if matches!(turn, Turn::Search(usize::MAX)) => {
                Finding::GaveUp(format!("{} MB", MOST_BYTES >> 20))
            }
            SearchEnd::CutShort => Finding::Nothing,
        }
    }

    pub(crate) fn rounds_recipe(&self, horizon: Option<usize>) -> Recipe {
        rounds(horizon.unwrap_or_else(|| self.usual_rounds()))
    }

    fn snapshots_recipe(&self, is_strongest: bool) -> Recipe {
        let is_detailed = self.needs_detailed_snapshots() || is_strongest && self.gains_by_clearings();
        Recipe::new(if is_detailed { SNAPSHOTS } else { COUNTING_SNAPSHOTS })
    }

    fn snapshots(&self, turn: usize) -> Attempt<'_, Self> {
        Attempt::tuned(
            self.snapshots_recipe(turn == SNAPSHOT_CONFLICTS.len() - 1),
            Tuning::for_a_turn(SNAPSHOT_OPTIONS[turn], SNAPSHOT_CONFLICTS[turn]),
        )
    }

    fn rounds(&self, quarters: usize, conflicts: i32) -> Attempt<'_, Self> {
        Attempt::tuned(
            rounds((quarters * self.usual_rounds()).div_ceil(4)),
            Tuning::for_a_turn(ROUNDS_OPTIONS, conflicts),
        )
    }

    fn steps_schedule(&self, request: Request) -> Vec<Attempt<'_, Self>> {
        let tuning = Tuning { conflicts: Some(STEPS_CONFLICTS), ..Tuning::default() };
        match (request.options.horizon, request.max_cost) {
            (None, None) => {
                HORIZONS.map(|quarters| Attempt::tuned(steps(quarters * self.deck.len() / 4, request), tuning)).into()
            }
            (Some(horizon), _) => vec![Attempt::formula(steps(horizon, request))],
            (None, Some(cost)) if self.deck.len() <= SMALL_DECK => {
                vec![Attempt::formula(steps(saturated(cost), request))]
            }
            (None, Some(cost)) => vec![Attempt::tuned(steps(saturated(cost), request), tuning)],
        }
    }
}

fn steps(horizon: usize, request: Request) -> Recipe {
    Recipe { horizon: Some(horizon), max_cost: request.max_cost, ..Recipe::new(STEPS) }
}

/// With any limits on the rounds of refinement, and on the conflicts of each.
pub(crate) fn milestones<'a, G: Compile>(limits: Option<(usize, i32)>) -> Attempt<'a, G> {
    let limited = |(rounds, conflicts)| Tuning {
        rounds: Some(rounds),
        ..Tuning::for_a_turn(Tuning::REFINING.options, conflicts)
    };
    Attempt::tuned(Recipe::new(MILESTONES), limits.map_or(Tuning::REFINING, limited))
}

fn rounds(horizon: usize) -> Recipe {
    Recipe { horizon: Some(horizon), ..Recipe::new(ROUNDS) }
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
    type Evidence = NoEvidence;
    const ENCODINGS: &'static [EncodingId<'static>] = &[ROUNDS, STEPS, SNAPSHOTS, MILESTONES];
    const PADDED: &'static [EncodingId<'static>] = &[MILESTONES];

    fn schedule<'a>(&'a self, request: Request<'a>) -> Result<Schedule<'a, Self>, Error> {
        self.recipe(request)?;
        let formulas = self.formula_turns().into_iter();
        let attempt = self.attempts(&request.options.without);
        let attempts = match (request.encoding, request.options.horizon) {
            (Some(ROUNDS), Some(horizon)) if request.max_cost.is_none() => {
                vec![Attempt::tuned(rounds(horizon), Tuning::with(ROUNDS_OPTIONS))]
            }
            (encoding, horizon) if request.max_cost.is_some() || horizon.is_some() || encoding == Some(STEPS) => {
                self.steps_schedule(request)
            }
            (Some(MILESTONES), _) => vec![milestones(None)],
            (Some(encoding), _) => {
                let is_wanted = |turn: &Turn| match turn {
                    Turn::Rounds(..) => encoding == ROUNDS,
                    Turn::Snapshots(_) => encoding == SNAPSHOTS,
                    _ => false,
                };
                formulas.filter(is_wanted).map(attempt).collect()
            }
            (None, _) if request.options.may_search() => {
                let specialised = self.specialised_attempt(request.options);
                specialised.into_iter().chain(self.turns_with_search().into_iter().map(attempt)).collect()
            }
            (None, _) => {
                let steps = self.steps_schedule(request).into_iter().filter(|_| self.deck.len() <= SMALL_DECK);
                formulas.map(&attempt).chain(steps).chain([attempt(Turn::Search(usize::MAX))]).collect()
            }
        };
        Ok(Box::new(attempts.into_iter()))
    }

    fn recipe(&self, request: Request) -> Result<Recipe, Error> {
        match (request.encoding, request.options.horizon) {
            (Some(name @ (SNAPSHOTS | MILESTONES)), _) if let Some(rule) = self.beyond_snapshots() => {
                Err(Error::Usage(format!(
                    "the {name} encoding does not cover the rule `{rule}`; `solsat solve` decides such a game by search"
                )))
            }
            (Some(SNAPSHOTS), None) => Ok(self.snapshots_recipe(true)),
            (Some(MILESTONES), None) => Ok(Recipe::new(MILESTONES)),
            (Some(name @ (SNAPSHOTS | MILESTONES)), Some(_)) => Err(Error::Usage(format!(
                "the {name} encoding has no horizon; leave out --horizon, or use --encoding steps"
            ))),
            (None, None)
                if request.aim == Some(Aim::Loss)
                    && self.deck.len() > LARGE_DECK
                    && self.beyond_snapshots().is_none() =>
            {
                Ok(Recipe::new(MILESTONES))
            }
            (Some(ROUNDS), horizon) => Ok(self.rounds_recipe(horizon)),
            (None, None) if !request.needs_costs() => Ok(rounds(self.usual_rounds())),
            (_, horizon) => {
                let affordable = request.max_cost.map(saturated);
                Ok(steps(horizon.or(affordable).unwrap_or(3 * self.deck.len()), request))
            }
        }
    }

    fn encoding<'a>(&'a self, recipe: &Recipe) -> Result<Box<dyn Encoding<Move> + 'a>, Error> {
        match (recipe.id(), recipe.max_cost) {
            (ROUNDS, None) if let Some(rounds) = recipe.horizon => {
                Ok(Box::new(Rounds::new(Cow::Borrowed(self), rounds, recipe.is_for_the_best())))
            }
            _ if recipe.is_for_the_best() => self.best_encoding_as_klondike(recipe),
            (STEPS, _) => Ok(Box::new(Steps::new(self, recipe))),
            _ if self.beyond_snapshots().is_some() => Err(recipe.unsupported()),
            (SNAPSHOTS, None) => Ok(Box::new(Snapshots::new(Pieces::new(self), true))),
            (MILESTONES, None) => Ok(Box::new(Milestones::new(Cow::Borrowed(self)))),
            (COUNTING_SNAPSHOTS, None) if self.is_built_only() || self.rules.build == Build::Waste => {
                Ok(Box::new(Snapshots::new(Pieces::new(self), false)))
            }
            _ => Err(recipe.unsupported()),
        }
    }

    fn optimiser(&self) -> Option<&dyn Optimise> {
        Some(self)
    }

    fn shorten(&self, win: &[Move], effort: u32, budget: &Budget) -> Option<Vec<Move>> {
        self.shorter_win(win, effort, budget)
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
}

impl Optimise for Patience {
    fn least_cost(&self) -> u64 {
        self.fewest_moves() as u64
    }
}
