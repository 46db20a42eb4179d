//! Which methods are tried for a building game, and in what order. Search and formulas fail on different
//! deals, so they take turns, and each turn is longer than the last.

use std::borrow::Cow;
use std::cell::RefCell;
use std::rc::Rc;

use base::Budget;
use base::input::Error;
use engine::cards::BestLine;
use engine::{
    Aim, Attempt, Claim, Compile, Encoding, EncodingId, Finding, Game, Listing, NoEvidence, Optimise, Options, Outlook,
    Picture, Playing, Recipe, Request, Resume, Schedule, SearchEnd, Searched, Shortcut,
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
use super::values::{Build, CHOSEN, DealTo, Goal, Lift, Spaces};

const STEPS: EncodingId = EncodingId { name: "steps", version: 1 };
const ROUNDS: EncodingId = EncodingId { name: "rounds", version: 1 };
const SNAPSHOTS: EncodingId = EncodingId { name: "snapshots", version: 2 };
/// It has the same clauses where it is enough.
const COUNTING_SNAPSHOTS: EncodingId = EncodingId { version: 1, ..SNAPSHOTS };

#[derive(Clone, Copy)]
enum Turn {
    /// The quick search, for so many positions.
    Quick(usize),
    /// The fresh searches from one number up to another, each of so many positions.
    Restarts(u64, u64, usize),
    /// The long search goes on up to so many positions.
    Search(usize),
    /// The same for the easier game with blanks.
    Blanks(usize),
    /// A search of the same game in one suit, for so many positions.
    OneSuit(usize),
    /// The formula for losses, by the number of its try.
    Snapshots(usize),
    /// The formula for large layouts, for so many rounds of refinement.
    Milestones(usize),
    /// The formula for wins, at so many quarters of its usual horizon, for so many conflicts.
    Rounds(usize, i32),
    /// The same at its usual horizon, in a game where that is quick.
    EarlyRounds(i32),
}

/// A first move that chooses the base, and the game that follows it.
struct Opening {
    first: Move,
    game: Patience,
    /// The shortcuts by which it was shown to be lost.
    loss: Option<Vec<Shortcut>>,
}

const BLANKS_WITH_A_STOCK: usize = 500_000;
const ONE_DECK_CARDS: usize = 70;
const ONE_DECK: &[Turn] = &[
    Turn::Quick(300),
    Turn::Restarts(0, 1, 15_000),
    Turn::Restarts(1, 3, 6000),
    Turn::Blanks(40_000),
    Turn::Search(60_000),
    Turn::Restarts(3, 11, 8000),
    Turn::Blanks(150_000),
    Turn::Snapshots(0),
    Turn::EarlyRounds(5000),
    Turn::Restarts(11, 23, 20_000),
    Turn::Blanks(600_000),
    Turn::Search(500_000),
    Turn::OneSuit(1_000_000),
    Turn::Restarts(23, 45, 30_000),
    Turn::EarlyRounds(20_000),
    Turn::Search(1_200_000),
    Turn::Blanks(4_000_000),
    Turn::Search(4_000_000),
    Turn::Snapshots(1),
    Turn::Search(usize::MAX),
    Turn::Blanks(usize::MAX),
    Turn::Restarts(45, 65, 50_000),
    Turn::Rounds(4, 50_000),
    Turn::Restarts(65, 125, 100_000),
    Turn::Snapshots(2),
    Turn::Restarts(125, 160, 500_000),
    Turn::Restarts(160, 200, 500_000),
];
/// Here the formula takes seconds to build.
const MORE_DECKS: &[Turn] = &[
    Turn::Restarts(0, 2, 60_000),
    Turn::Search(400_000),
    Turn::Restarts(2, 6, 150_000),
    Turn::OneSuit(1_000_000),
    Turn::Search(1_500_000),
    Turn::Restarts(6, 14, 300_000),
    Turn::Search(usize::MAX),
    Turn::Snapshots(1),
    Turn::Rounds(4, 50_000),
    Turn::Restarts(14, 22, 500_000),
    Turn::Snapshots(2),
    Turn::Restarts(22, 32, 3_000_000),
    Turn::Restarts(32, 42, 3_000_000),
];
/// A deck of more cards is likely to be mostly filler, and its `snapshots` to be out of reach.
pub(crate) const LARGE_DECK: usize = 128;
/// These come before those for more decks.
const LARGE: &[Turn] = &[Turn::Milestones(1), Turn::Restarts(0, 1, 20_000), Turn::Milestones(MILESTONE_ROUNDS)];
const MILESTONE_ROUNDS: usize = 10;
/// With no search. A horizon that is too short is usually refuted soon.
const FORMULAS: &[Turn] = &[
    Turn::Snapshots(0),
    Turn::Rounds(4, 30_000),
    Turn::Snapshots(1),
    Turn::Rounds(6, 60_000),
    Turn::Rounds(4, 200_000),
    Turn::Rounds(10, 200_000),
    Turn::Snapshots(2),
    Turn::Rounds(6, 1_000_000),
    Turn::Rounds(16, 1_000_000),
];
/// With several decks these come first, since a solver seldom finishes the usual horizon.
const SHORT_FORMULAS: &[Turn] = &[Turn::Rounds(1, 15_000), Turn::Rounds(2, 40_000)];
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
/// The plain search may hold this many cards in all its positions together.
const PLAIN_SEARCH_CARDS: usize = 6_000_000;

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
                Turn::Milestones(rounds) => milestones(Some(rounds)),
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
                let most_positions = PLAIN_SEARCH_CARDS / (self.deck.len() + self.layout.columns.len());
                return Finding::of_plain_search(self, most_positions, Searched::listing(Vec::new()), budget);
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

    /// Solvers are slow to plan the use of empty columns, and of a stock that is drawn.
    fn has_quick_rounds(&self) -> bool {
        let is_drawn = self.rules.deal_to == DealTo::Waste && !self.layout.stock.is_empty();
        (self.rules.spaces != Spaces::Any || self.rules.lift == Lift::Any) && !is_drawn && self.rules.gather == 0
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
                vec![Attempt::formula(steps(cost as usize, request))]
            }
            (None, Some(cost)) => vec![Attempt::tuned(steps(cost as usize, request), tuning)],
        }
    }
}

fn steps(horizon: usize, request: Request) -> Recipe {
    Recipe { horizon: Some(horizon), max_cost: request.max_cost, ..Recipe::new(STEPS) }
}

pub(crate) fn milestones<'a, G: Compile>(rounds: Option<usize>) -> Attempt<'a, G> {
    Attempt::tuned(Recipe::new(MILESTONES), Tuning { rounds, ..Tuning::REFINING })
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
        let first = if self.deck.len() <= ONE_DECK_CARDS { &[] } else { SHORT_FORMULAS };
        let is_offered = |turn: &Turn| {
            !matches!(turn, Turn::Snapshots(_) | Turn::Milestones(_)) || self.beyond_snapshots().is_none()
        };
        let is_large = self.deck.len() > LARGE_DECK;
        let milestones_first = is_large.then_some(Turn::Milestones(MILESTONE_ROUNDS));
        let formulas = milestones_first.into_iter().chain(first.iter().chain(FORMULAS).copied()).filter(is_offered);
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
                let turns = if self.deck.len() <= ONE_DECK_CARDS { ONE_DECK } else { MORE_DECKS };
                let turns = [if is_large { LARGE } else { &[] }, turns].concat();
                let is_worth_it = |turn: &Turn| match *turn {
                    // Where suits are built in the columns by moving sequences, the formula seldom refutes anything.
                    Turn::Snapshots(_) => self.rules.goal == Goal::Cards || self.rules.lift == Lift::Any,
                    // With a stock, the formula and the deadlocks find the easy losses sooner.
                    Turn::Blanks(positions) => self.layout.stock.is_empty() || positions >= BLANKS_WITH_A_STOCK,
                    Turn::EarlyRounds(_) => self.has_quick_rounds(),
                    _ => true,
                };
                self.specialised_attempt(request.options)
                    .into_iter()
                    .chain(turns.iter().copied().filter(is_offered).filter(is_worth_it).map(attempt))
                    .collect()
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
            (Some(ROUNDS), horizon) => Ok(rounds(horizon.unwrap_or_else(|| self.usual_rounds()))),
            (None, None) if !request.needs_costs() => Ok(rounds(self.usual_rounds())),
            (_, horizon) => {
                let affordable = request.max_cost.map(|cost| cost as usize);
                Ok(steps(horizon.or(affordable).unwrap_or(3 * self.deck.len()), request))
            }
        }
    }

    fn encoding<'a>(&'a self, recipe: &Recipe) -> Result<Box<dyn Encoding<Move> + 'a>, Error> {
        match (recipe.id(), recipe.max_cost) {
            (STEPS, _) => Ok(Box::new(Steps::new(self, recipe))),
            (ROUNDS, None) if let Some(rounds) = recipe.horizon => Ok(Box::new(Rounds::new(self, rounds))),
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
