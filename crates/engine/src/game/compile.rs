//! What a game provides to the driver: its formulas, and whichever other capabilities it has.

use std::iter::once;

use base::Budget;
use base::input::Error;
use sat::Tuning;

use crate::cards::{BestLine, Card};
use crate::{
    Aim, Claim, Count, Encoding, EncodingId, Evidence, Flag, Game, Listing, Optimise, Options, Picture, Playing,
    Recipe, Resumer, Scoring, Searched,
};

/// A game that can be compiled to CNF.
pub trait Compile: Game<State: 'static, Move: 'static> + Sized {
    /// Its reasons for a verdict that need no formula, or [`NoEvidence`](crate::NoEvidence).
    type Evidence: Evidence<Self>;

    /// The latest version of each encoding. The first is the default, unless [`Compile::recipe`] chooses.
    const ENCODINGS: &'static [EncodingId<'static>];

    /// Encodings that may declare variables which no clause has. The next version of each is the same without those,
    /// and it is the one that is written if there are any.
    #[doc(hidden)]
    const PADDED: &'static [EncodingId<'static>] = &[];

    /// The flags that switch parts of an encoding on.
    #[doc(hidden)]
    const SWITCHES: &'static [Flag] = &[];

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
    fn schedule<'a>(&'a self, request: Request<'a>) -> Result<Schedule<'a, Self>, Error> {
        Ok(Box::new(once(Attempt::formula(self.recipe(request)?))))
    }

    /// `Some(self)`, if the game's formulas heed [`Recipe::max_cost`], so that a cheapest win can be sought.
    fn optimiser(&self) -> Option<&dyn Optimise> {
        None
    }

    /// `Some(self)`, if any position can be decided, so that the game gives hints.
    fn resumer(&self) -> Option<Resumer<'_, Self>> {
        self.player().map(|player| player as _)
    }

    /// `Some(self)`, if the game gives grades, and hints with unseen cards.
    #[doc(hidden)]
    fn player(&self) -> Option<Playing<'_, Self>> {
        None
    }

    /// `Some(self)`, if cards go up or are cleared, so that a lost game has a best line.
    #[doc(hidden)]
    fn scorer(&self) -> Option<Scoring<'_, Self>> {
        None
    }

    /// For a game that can hide cards: the one that starts at `state`, with these in the places that its player lists.
    #[doc(hidden)]
    fn with_cards(&self, _state: &Self::State, _cards: &[Card]) -> Option<Self> {
        None
    }

    /// `Some(self)`, if the game has a search, whose losses are then certified by closed sets.
    #[doc(hidden)]
    fn positions(&self) -> Option<Listing<'_, Self>> {
        None
    }

    /// `Some(self)`, if the game has figures and a replay page.
    #[doc(hidden)]
    fn picture(&self) -> Option<Picture<'_, Self>> {
        None
    }

    /// `Ok(self)` if the wins can be counted, or else why they cannot.
    #[doc(hidden)]
    fn counter(&self) -> Result<&dyn Count, &'static str> {
        Err("its positions can repeat")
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

    /// For an instance that is lost: legal moves that get as far as a short search can.
    #[doc(hidden)]
    fn best_line(&self, _budget: &Budget) -> Option<BestLine<Self::Move>> {
        None
    }
}

/// One question that the driver puts to a game.
#[derive(Clone, Copy, Debug)]
pub struct Request<'a> {
    /// What the user has asked for.
    pub options: &'a Options,
    /// The one of [`Compile::ENCODINGS`] that the options name.
    pub encoding: Option<EncodingId<'static>>,
    /// Only wins that cost at most this count, and guarantees are about those wins.
    pub max_cost: Option<u64>,
    /// How many attempts at a cheaper win have been undecided. A schedule may try harder each time.
    pub setbacks: u32,
    /// The formula is to get soft clauses for the cost.
    pub is_weighted: bool,
    /// What the one formula that is written must be able to show.
    pub aim: Option<Aim>,
    /// The formula that refutes the instance may be asked for afterwards.
    pub keeps_formula: bool,
}

impl Request<'_> {
    /// Whether only a formula that knows the cost of a win will do.
    pub fn needs_costs(&self) -> bool {
        self.max_cost.is_some() || self.is_weighted
    }

    /// The limit on the cost, if there is one and any method will do.
    #[doc(hidden)]
    pub fn limit_for_a_search(&self) -> Option<u64> {
        self.max_cost.filter(|_| Self { max_cost: None, ..*self }.is_open())
    }

    /// Whether any win will do, by any method.
    pub fn is_open(&self) -> bool {
        self.options.may_search()
            && self.encoding.is_none()
            && self.max_cost.is_none()
            && self.options.horizon.is_none()
    }
}

/// What an attempt without a solver found.
pub enum Finding<G: Compile> {
    /// These moves should win. The driver replays them to make sure.
    Moves(Vec<G::Move>),
    /// There is no win, for this reason. The driver checks it.
    Refuted(G::Evidence),
    /// A complete method found no win, but nothing is left that a certificate could hold. If one is wanted, the
    /// driver goes on to look for a proof or a closed set.
    Exhausted(Option<Searched>),
    /// It gave up at a limit of its own, such as `300 MB`.
    GaveUp(String),
    /// It decided nothing.
    Nothing,
}

/// One way to decide a request.
pub struct Attempt<'a, G: Compile>(pub(crate) Method<'a, Finding<G>>);

pub enum Method<'a, F> {
    Direct(&'static str, Box<dyn FnOnce(&Budget) -> F + 'a>),
    Formula(Recipe, Tuning),
}

impl<F> Method<'_, F> {
    pub(crate) fn name(&self) -> &str {
        match self {
            Self::Direct(name, _) => name,
            Self::Formula(recipe, _) => &recipe.encoding,
        }
    }
}

impl<'a, G: Compile> Attempt<'a, G> {
    /// A search or an analysis. Results say that they were decided by `name`.
    pub fn direct(name: &'static str, run: impl FnOnce(&Budget) -> Finding<G> + 'a) -> Self {
        Self(Method::Direct(name, Box::new(run)))
    }

    /// Builds this formula and solves it.
    pub fn formula(recipe: Recipe) -> Self {
        Self::tuned(recipe, Tuning::default())
    }

    pub fn tuned(recipe: Recipe, tuning: Tuning) -> Self {
        Self(Method::Formula(recipe, tuning))
    }
}

/// A game's attempts, cheapest first. They are made one at a time, until one decides.
pub type Schedule<'a, G> = Box<dyn Iterator<Item = Attempt<'a, G>> + 'a>;
