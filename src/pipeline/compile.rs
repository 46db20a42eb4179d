//! What a game provides to the driver: its formulas, and whichever other capabilities it has.

use std::iter::once;

use itertools::Itertools;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Aim, Claim, Encoding, EncodingId, Game, Options, Recipe};
use crate::base::{Budget, Stop, quoted};
use crate::input::Error;
use crate::sat::Tuning;

/// A game that can be compiled to CNF.
pub trait Compile: Game + Sized {
    /// Its reasons for a verdict that need no formula, or [`NoEvidence`].
    type Evidence: Evidence<Self>;

    /// The latest version of each encoding. The first is the default, unless [`Compile::recipe`] chooses.
    const ENCODINGS: &'static [EncodingId<'static>];

    /// Encodings that may declare variables which no clause has. The next version of each is the same without those,
    /// and it is the one that is written if there are any.
    #[doc(hidden)]
    const PADDED: &'static [EncodingId<'static>] = &[];

    /// The formula that `recipe` describes, not yet built. Recipes also come from files.
    ///
    /// # Errors
    /// [`Recipe::unsupported`], for a recipe that this game cannot build.
    fn encoding<'a>(&'a self, recipe: &Recipe) -> Result<Box<dyn Encoding<Self::Move> + 'a>, Error>;

    /// The one formula that answers `request` best. It is the one that is written as DIMACS.
    ///
    /// # Errors
    /// If the request does not fit the game.
    fn recipe(&self, request: Request) -> Result<Recipe, Error> {
        let recipe = Recipe::new(request.encoding.unwrap_or(Self::ENCODINGS[0]));
        Ok(Recipe { horizon: request.options.horizon, max_cost: request.max_cost, ..recipe })
    }

    /// The attempts that a solve makes. By default it tries the formula of [`Compile::recipe`].
    ///
    /// # Errors
    /// If the request does not fit the game.
    fn ladder<'a>(&'a self, request: Request<'a>) -> Result<Ladder<'a, Self>, Error> {
        Ok(Box::new(once(Attempt::formula(self.recipe(request)?))))
    }

    /// `Some(self)`, if the game's formulas heed [`Recipe::max_cost`], so that a cheapest win can be sought.
    fn optimiser(&self) -> Option<&dyn Optimise> {
        None
    }

    /// A win that should cost no more than `win`, or `None` if the game has no way to find one with this
    /// `effort`. Effort 0 is for [polish](Options::polish), and should take tens of milliseconds. The search
    /// for a cheapest win then asks for 1, 2 and so on, and each may take a few times as long as the last.
    fn shorten(&self, _win: &[Self::Move], _effort: u32, _budget: &Budget) -> Option<Vec<Self::Move>> {
        None
    }

    /// For an instance that is lost: a smaller statement that shows why, if one can be proved quickly.
    fn claim(&self, _budget: &Budget) -> Option<Claim> {
        None
    }
}

/// How to look for a cheapest win.
pub trait Optimise {
    /// No win costs less than this. A certificate of optimality trusts it.
    fn least_cost(&self) -> u64 {
        0
    }

    /// The cost within which to look for a win next, from `lower_bound` up to one below `best`; or
    /// `None` to settle for the best so far. `setbacks` counts the attempts that were undecided.
    fn next_cost(&self, _lower_bound: u64, best: u64, setbacks: u32) -> Option<u64> {
        (setbacks == 0).then_some(best - 1)
    }

    /// For a game whose cost is the whole question: a way to work the least cost out. Every win of
    /// such a game is then compared with the least.
    fn exact_method(&self) -> Option<ExactCost<'_>> {
        None
    }
}

type ExactCost<'a> = Box<dyn Fn(&Budget) -> Result<u64, Stop> + 'a>;

/// A reason for a verdict that can be checked without a solver. It is stored in certificates, so its
/// checks must not trust it.
pub trait Evidence<G>: Serialize + DeserializeOwned + Send + Sync + 'static {
    /// Verifies that this rules out every win of `game`, or every win within `max_cost`.
    ///
    /// # Errors
    /// Says why it does not. A check that finds its budget spent may fail with any message.
    fn refutes(&self, game: &G, max_cost: Option<u64>, budget: &Budget) -> Result<(), String>;

    /// The reason in words.
    fn explain(&self, game: &G) -> String;

    /// Whether this only says that a search found no win, so that its check is the same search again.
    fn is_search(&self) -> bool {
        false
    }

    /// Against an opponent, one game that replays is not enough: this finds why the win can be forced.
    ///
    /// # Errors
    /// If the budget is spent.
    fn strategy(_game: &G, _budget: &Budget) -> Result<Option<Self>, Stop> {
        Ok(None)
    }

    /// Verifies a [strategy](Evidence::strategy), or that none is needed.
    ///
    /// # Errors
    /// Says why the win is not shown.
    fn check_strategy(strategy: Option<&Self>, _game: &G) -> Result<(), String> {
        strategy.map_or(Ok(()), |_| Err("this game has no opponent".into()))
    }
}

/// The evidence of a game whose losses all come from formulas.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum NoEvidence {}

impl<G> Evidence<G> for NoEvidence {
    fn refutes(&self, _: &G, _: Option<u64>, _: &Budget) -> Result<(), String> {
        match *self {}
    }

    fn explain(&self, _: &G) -> String {
        match *self {}
    }
}

/// One question that the driver puts to a game.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Request<'a> {
    /// What the user has asked for.
    pub options: &'a Options,
    /// The one of [`Compile::ENCODINGS`] that the options name.
    pub encoding: Option<EncodingId<'static>>,
    /// Only wins that cost at most this count, and guarantees are about those wins.
    pub max_cost: Option<u64>,
    /// How many attempts at a cheaper win have been undecided. A ladder may try harder each time.
    pub setbacks: u32,
    /// The formula is to get soft clauses for the cost.
    pub(crate) is_weighted: bool,
    /// What the one formula that is written must be able to show.
    pub(crate) aim: Option<Aim>,
}

impl<'a> Request<'a> {
    /// Whether a `G` can be won, within the instance's own limit on the cost if it has one.
    pub(crate) fn new<G: Compile>(options: &'a Options) -> Result<Self, Error> {
        let find = |name: &str| {
            G::ENCODINGS.iter().copied().find(|known| known.name == name).ok_or_else(|| {
                let known = G::ENCODINGS.iter().join(", ");
                Error::Usage(format!("this game has no encoding {}; it has {known}", quoted(name)))
            })
        };
        let encoding = options.encoding.as_deref().map(find).transpose()?;
        Ok(Self { options, encoding, max_cost: options.max_cost, setbacks: 0, is_weighted: false, aim: None })
    }

    /// Whether only a formula that knows the cost of a win will do.
    pub(crate) fn needs_costs(&self) -> bool {
        self.max_cost.is_some() || self.is_weighted
    }

    /// Whether any win will do, by any method.
    pub(crate) fn is_open(&self) -> bool {
        self.options.may_search()
            && self.encoding.is_none()
            && self.max_cost.is_none()
            && self.options.horizon.is_none()
    }
}

/// What an attempt without a solver found.
#[non_exhaustive]
pub enum Finding<G: Compile> {
    /// These moves should win. The driver replays them to make sure.
    Moves(Vec<G::Move>),
    /// There is no win, for this reason. The driver checks it.
    Refuted(G::Evidence),
    /// A complete search found no win, but nothing is left that a certificate could hold.
    Exhausted,
    /// It gave up at a limit of its own, such as `300 MB`.
    GaveUp(String),
    /// It decided nothing.
    Nothing,
}

/// One way to decide a request.
pub struct Attempt<'a, G: Compile>(pub(super) Method<'a, G>);

pub(super) enum Method<'a, G: Compile> {
    Direct(&'static str, Run<'a, G>),
    Formula(Recipe, Tuning),
}

type Run<'a, G> = Box<dyn FnOnce(&Budget) -> Finding<G> + 'a>;

impl<'a, G: Compile> Attempt<'a, G> {
    /// A search or an analysis. Results say that they were decided by `name`.
    pub fn direct(name: &'static str, run: impl FnOnce(&Budget) -> Finding<G> + 'a) -> Self {
        Self(Method::Direct(name, Box::new(run)))
    }

    /// Builds this formula and solves it.
    pub fn formula(recipe: Recipe) -> Self {
        Self::tuned(recipe, Tuning::default())
    }

    pub(crate) fn tuned(recipe: Recipe, tuning: Tuning) -> Self {
        Self(Method::Formula(recipe, tuning))
    }

    pub(super) fn name(&self) -> &str {
        match &self.0 {
            Method::Direct(name, _) => name,
            Method::Formula(recipe, _) => &recipe.encoding,
        }
    }
}

/// A game's attempts, cheapest first. They are made one at a time, until one decides.
pub type Ladder<'a, G> = Box<dyn Iterator<Item = Attempt<'a, G>> + 'a>;
