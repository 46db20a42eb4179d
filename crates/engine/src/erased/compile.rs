//! [`Compile`] and [`Evidence`], as the driver and the checker see them.

use std::any::Any;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

use base::input::Error;
use base::{Budget, Stop, quoted};
use checker::Graph;
use itertools::Itertools;
use serde::Deserialize;
use serde::Serialize;
use serde_json::Value;

use crate::cards::BestLine;
use crate::{
    AnyMove, Claim, Compile, Count, Encoding, EncodingId, Evidence, Finding, Furthest, Method, Optimise, Options,
    Recipe, ReplayError, Request, Score, Searched, Shortcut, Translated, Win, replay,
};

/// Each method is that of the same name in [`Compile`] or [`Evidence`].
pub trait AnyCompile {
    fn encodings(&self) -> &'static [EncodingId<'static>];
    fn padded(&self) -> &'static [EncodingId<'static>];
    fn encoding<'a>(&'a self, recipe: &Recipe) -> Result<Box<dyn Encoding<AnyMove> + 'a>, Error>;
    fn recipe(&self, request: Request) -> Result<Recipe, Error>;
    fn schedule<'a>(&'a self, request: Request<'a>) -> Result<AnySchedule<'a>, Error>;
    fn optimiser(&self) -> Option<&dyn Optimise>;
    fn counter(&self) -> Result<&dyn Count, &'static str>;
    fn shorten(&self, win: &[AnyMove], effort: u32, budget: &Budget) -> Option<Vec<AnyMove>>;
    fn claim(&self, budget: &Budget) -> Option<Claim>;
    fn best_line(&self, budget: &Budget) -> Option<BestLine<AnyMove>>;
    /// The score after some moves, if the game has one and they are legal.
    fn score_after(&self, moves: &[AnyMove]) -> Option<usize>;
    fn furthest(&self, budget: &Budget) -> Option<Furthest<AnyMove>>;
    fn best_recipe(&self, horizon: Option<usize>) -> Option<Result<Recipe, Error>>;
    /// The shortcuts that a closed set may take, if the game has such sets.
    fn shortcuts(&self) -> Option<Vec<Shortcut>>;
    /// What a closed set is checked against, if it takes those of the game's shortcuts that are named.
    fn graph(&self, shortcuts: &[Shortcut]) -> Option<Graph<'_>>;
    fn replay(&self, moves: &[AnyMove]) -> Result<Win<AnyMove>, ReplayError>;
    fn read_evidence(&self, json: &Value) -> Result<Grounds, String>;
    fn refutes(&self, grounds: &Grounds, max_cost: Option<u64>, budget: &Budget) -> Result<(), String>;
    fn explain(&self, grounds: &Grounds) -> String;
    fn strategy(&self, budget: &Budget) -> Result<Option<Grounds>, Stop>;
    fn check_strategy(&self, strategy: Option<&Grounds>) -> Result<(), String>;
}

pub type AnySchedule<'a> = Box<dyn Iterator<Item = Method<'a, AnyFinding>> + 'a>;

impl<G: Compile> AnyCompile for G {
    fn encodings(&self) -> &'static [EncodingId<'static>] {
        G::ENCODINGS
    }

    fn padded(&self) -> &'static [EncodingId<'static>] {
        G::PADDED
    }

    fn encoding<'a>(&'a self, recipe: &Recipe) -> Result<Box<dyn Encoding<AnyMove> + 'a>, Error> {
        Ok(Box::new(Translated(Compile::encoding(self, recipe)?, AnyMove::new)))
    }

    fn recipe(&self, request: Request) -> Result<Recipe, Error> {
        Compile::recipe(self, request)
    }

    fn schedule<'a>(&'a self, request: Request<'a>) -> Result<AnySchedule<'a>, Error> {
        Ok(Box::new(Compile::schedule(self, request)?.map(|attempt| match attempt.0 {
            Method::Direct(name, run) => Method::Direct(name, Box::new(|budget: &Budget| AnyFinding::of(run(budget)))),
            Method::Formula(recipe, tuning) => Method::Formula(recipe, tuning),
        })))
    }

    fn optimiser(&self) -> Option<&dyn Optimise> {
        Compile::optimiser(self)
    }

    fn counter(&self) -> Result<&dyn Count, &'static str> {
        Compile::counter(self)
    }

    fn shorten(&self, win: &[AnyMove], effort: u32, budget: &Budget) -> Option<Vec<AnyMove>> {
        Compile::shorten(self, &AnyMove::typed(win), effort, budget).map(AnyMove::list)
    }

    fn claim(&self, budget: &Budget) -> Option<Claim> {
        Compile::claim(self, budget)
    }

    fn best_line(&self, budget: &Budget) -> Option<BestLine<AnyMove>> {
        Compile::best_line(self, budget)?.translated(|moves| Some(AnyMove::list(moves)))
    }

    fn score_after(&self, moves: &[AnyMove]) -> Option<usize> {
        let mut state = self.start();
        moves.iter().try_for_each(|chosen| self.apply(&mut state, chosen.get())).ok()?;
        Some(self.scorer()?.score(&state))
    }

    fn furthest(&self, budget: &Budget) -> Option<Furthest<AnyMove>> {
        Some(self.scorer()?.furthest(budget).map(AnyMove::list))
    }

    fn best_recipe(&self, horizon: Option<usize>) -> Option<Result<Recipe, Error>> {
        self.scorer().map(|game| Score::best_recipe(game, horizon).map(Recipe::for_the_best))
    }

    fn shortcuts(&self) -> Option<Vec<Shortcut>> {
        Some(self.positions()?.shortcuts().into_iter().map(|(name, _)| name).collect())
    }

    fn graph(&self, shortcuts: &[Shortcut]) -> Option<Graph<'_>> {
        let game = self.positions()?;
        let taken = game.shortcuts().into_iter().filter(|(name, _)| shortcuts.contains(name));
        Some(Graph::new(game, taken.map(|(_, pruning)| pruning).collect()))
    }

    fn replay(&self, moves: &[AnyMove]) -> Result<Win<AnyMove>, ReplayError> {
        replay(self, AnyMove::typed(moves)).map(AnyMove::win)
    }

    fn read_evidence(&self, json: &Value) -> Result<Grounds, String> {
        G::Evidence::deserialize(json).map(Grounds::new).map_err(|error| error.to_string())
    }

    fn refutes(&self, grounds: &Grounds, max_cost: Option<u64>, budget: &Budget) -> Result<(), String> {
        grounds.of::<G>().refutes(self, max_cost, budget)
    }

    fn explain(&self, grounds: &Grounds) -> String {
        grounds.of::<G>().explain(self)
    }

    fn strategy(&self, budget: &Budget) -> Result<Option<Grounds>, Stop> {
        Ok(G::Evidence::strategy(self, budget)?.map(Grounds::new))
    }

    fn check_strategy(&self, strategy: Option<&Grounds>) -> Result<(), String> {
        G::Evidence::check_strategy(strategy.map(Grounds::of::<G>), self)
    }
}

impl<'a> Request<'a> {
    /// Whether `game` can be won, at any cost.
    pub fn new(game: &dyn AnyCompile, options: &'a Options) -> Result<Self, Error> {
        let find = |name: &str| {
            game.encodings().iter().copied().find(|known| known.name == name).ok_or_else(|| {
                let known = game.encodings().iter().join(", ");
                Error::Usage(format!("this game has no encoding {}; it has {known}", quoted(name)))
            })
        };
        let encoding = options.encoding.as_deref().map(find).transpose()?;
        Ok(Self { options, encoding, max_cost: None, setbacks: 0, is_weighted: false, aim: None, keeps_formula: false })
    }
}

/// A [`Finding`].
pub enum AnyFinding {
    Moves(Vec<AnyMove>),
    Refuted(Grounds),
    Exhausted(Option<Searched>),
    /// It decided nothing, perhaps because of this limit of its own.
    Nothing(Option<String>),
}

impl AnyFinding {
    fn of<G: Compile>(finding: Finding<G>) -> Self {
        match finding {
            Finding::Moves(moves) => Self::Moves(AnyMove::list(moves)),
            Finding::Refuted(evidence) => Self::Refuted(Grounds::new(evidence)),
            Finding::Exhausted(search) => Self::Exhausted(search),
            Finding::GaveUp(limit) => Self::Nothing(Some(limit)),
            Finding::Nothing => Self::Nothing(None),
        }
    }
}

/// Some game's [`Evidence`], or else [`Searched`].
#[derive(Clone, Debug)]
pub struct Grounds {
    evidence: Arc<dyn Any + Send + Sync>,
    serialise: fn(&dyn Any) -> Value,
}

// Evidence is plain data, and is never changed once it is here.
impl UnwindSafe for Grounds {}
impl RefUnwindSafe for Grounds {}

impl Grounds {
    pub(crate) fn new<E: Serialize + Any + Send + Sync>(evidence: E) -> Self {
        let serialise = |evidence: &dyn Any| serde_json::json!(evidence.downcast_ref::<E>());
        Self { evidence: Arc::new(evidence), serialise }
    }

    fn of<G: Compile>(&self) -> &G::Evidence {
        self.get().expect("evidence stays with its kind of game")
    }

    pub(crate) fn get<E: 'static>(&self) -> Option<&E> {
        self.evidence.downcast_ref()
    }

    pub(crate) fn to_json(&self) -> Value {
        (self.serialise)(&*self.evidence)
    }
}
