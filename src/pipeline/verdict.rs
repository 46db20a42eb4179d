//! What a solve concludes.

use std::any::Any;
use std::fmt;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Compile, Evidence, Win, replay};
use crate::base::{Budget, Stop};
use crate::input::Error;

/// The answer to "can this be won?".
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict<M = String> {
    /// These moves won when replayed under the rules.
    Winnable(Win<M>),
    /// No sequence of moves wins.
    Unwinnable,
    /// Neither was shown, for this reason.
    Unknown(String),
}

/// A verdict without its moves or its reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum VerdictKind {
    /// It can be won.
    Winnable,
    /// It cannot.
    Unwinnable,
    /// Neither was shown.
    Unknown,
}

impl<M> Verdict<M> {
    /// Which of the three it is.
    pub fn kind(&self) -> VerdictKind {
        match self {
            Self::Winnable(_) => VerdictKind::Winnable,
            Self::Unwinnable => VerdictKind::Unwinnable,
            Self::Unknown(_) => VerdictKind::Unknown,
        }
    }

    /// `winnable`, `unwinnable` or `unknown`.
    pub fn name(&self) -> &'static str {
        self.kind().name()
    }

    /// The win, if there is one.
    pub fn win(&self) -> Option<&Win<M>> {
        if let Self::Winnable(win) = self { Some(win) } else { None }
    }
}

impl VerdictKind {
    fn name(self) -> &'static str {
        match self {
            Self::Winnable => "winnable",
            Self::Unwinnable => "unwinnable",
            Self::Unknown => "unknown",
        }
    }
}

impl fmt::Display for VerdictKind {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.name())
    }
}

/// The work that a solve took.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Stats {
    /// Variables in the last formula.
    pub variables: usize,
    /// Clauses in the last formula.
    pub clauses: usize,
    /// The last formula's horizon, if it had one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub horizon: Option<usize>,
    /// How many of its clauses the proof of a loss uses, if that was worked out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub core_clauses: Option<usize>,
    /// Calls to the solver, over all formulas.
    pub solver_calls: usize,
    /// Wall-clock time in all.
    pub seconds: f64,
}

/// Some game's [`Evidence`], behind one type.
#[derive(Clone, Debug)]
pub(crate) struct Grounds {
    evidence: Arc<dyn Any + Send + Sync>,
    serialise: fn(&dyn Any) -> Value,
}

// Evidence is plain data, and is never changed once it is here.
impl UnwindSafe for Grounds {}
impl RefUnwindSafe for Grounds {}

impl Grounds {
    fn new<E: Serialize + Send + Sync + 'static>(evidence: E) -> Self {
        Self { evidence: Arc::new(evidence), serialise: |evidence| serde_json::json!(evidence.downcast_ref::<E>()) }
    }

    pub(crate) fn get<E: 'static>(&self) -> Option<&E> {
        self.evidence.downcast_ref()
    }

    pub(crate) fn to_json(&self) -> Value {
        (self.serialise)(&*self.evidence)
    }
}

/// A verdict, and how it came about.
#[derive(Clone, Debug)]
pub(crate) struct Solved<M> {
    pub(crate) verdict: Verdict<M>,
    /// The encoding or analysis that gave the verdict.
    pub(crate) decided_by: Option<String>,
    /// Why the verdict holds, in words and as data, where moves or a formula do not show it.
    pub(crate) explanation: Option<String>,
    pub(crate) grounds: Option<Grounds>,
    /// The pieces that the explanation of a loss names, apart from those in its evidence.
    pub(crate) core: Vec<String>,
    /// The solver on whose word a loss rests, if it is not one of solsat's own.
    pub(crate) rests_on: Option<String>,
    /// When a cheapest win was asked for: no win costs less than this.
    pub(crate) lower_bound: Option<u64>,
    /// The limit that ended the work, if one did.
    pub(crate) stop: Option<Stop>,
    pub(crate) stats: Stats,
}

impl<M> Solved<M> {
    pub(super) fn by(method: &str, verdict: Verdict<M>) -> Self {
        Self {
            decided_by: (verdict.kind() != VerdictKind::Unknown).then(|| method.to_owned()),
            verdict,
            explanation: None,
            grounds: None,
            core: Vec::new(),
            rests_on: None,
            lower_bound: None,
            stop: None,
            stats: Stats::default(),
        }
    }

    pub(crate) fn unknown(reason: impl Into<String>) -> Self {
        Self::by("", Verdict::Unknown(reason.into()))
    }

    pub(crate) fn stopped(stop: Stop) -> Self {
        Self { stop: Some(stop), ..Self::unknown(stop.to_string()) }
    }

    /// Replays the moves that `method` has found.
    pub(super) fn won<G: Compile<Move = M>>(
        game: &G,
        method: &str,
        moves: Vec<M>,
        max_cost: Option<u64>,
        budget: &Budget,
    ) -> Result<Self, Error> {
        let win =
            replay(game, moves).map_err(|why| Error::bug(method, format!("gave moves that do not win: {why}")))?;
        if max_cost.is_some_and(|max_cost| win.cost() > max_cost) {
            return Err(Error::bug(method, "gave a win that costs more than it allows"));
        }
        let strategy = G::Evidence::strategy(game, budget)?;
        G::Evidence::check_strategy(strategy.as_ref(), game)
            .map_err(|why| Error::bug(method, format!("claimed a win, but {why}")))?;
        Ok(Self::by(method, Verdict::Winnable(win)).because(game, strategy))
    }

    pub(super) fn because<G: Compile>(self, game: &G, evidence: Option<G::Evidence>) -> Self {
        let explanation = evidence.as_ref().map(|evidence| evidence.explain(game));
        Self { explanation, grounds: evidence.map(Grounds::new), ..self }
    }

    /// The win's cost, if no win costs less.
    pub(crate) fn optimal_cost(&self) -> Option<u64> {
        self.lower_bound.filter(|&bound| self.verdict.win().is_some_and(|win| win.cost() == bound))
    }
}
