//! What a solve concludes.

use serde::Serialize;

use crate::budget::Stop;
use crate::game::Win;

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

impl<M> Verdict<M> {
    /// `winnable`, `unwinnable` or `unknown`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Winnable(_) => "winnable",
            Self::Unwinnable => "unwinnable",
            Self::Unknown(_) => "unknown",
        }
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
    /// Calls to the solver, over all formulas.
    pub solver_calls: usize,
    /// Wall-clock time in all.
    pub seconds: f64,
}

/// A verdict, and how it came about.
#[derive(Clone, Debug)]
pub(crate) struct Solved<M> {
    pub(crate) verdict: Verdict<M>,
    /// The encoding or analysis that gave the verdict.
    pub(crate) decided_by: Option<String>,
    /// Why the verdict holds, in words and as data, where moves or a formula do not show it.
    pub(crate) explanation: Option<String>,
    pub(crate) evidence: Option<serde_json::Value>,
    /// The pieces that the explanation of a refuted formula names.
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
    pub(super) fn by(name: &str, verdict: Verdict<M>) -> Self {
        let decided_by = (!matches!(verdict, Verdict::Unknown(_))).then(|| name.to_owned());
        Self {
            verdict,
            decided_by,
            explanation: None,
            evidence: None,
            core: Vec::new(),
            rests_on: None,
            lower_bound: None,
            stop: None,
            stats: Stats::default(),
        }
    }

    pub(crate) fn stopped(stop: Stop) -> Self {
        Self { stop: Some(stop), ..Self::unknown(stop.to_string()) }
    }

    pub(super) fn unknown(reason: impl Into<String>) -> Self {
        Self::by("", Verdict::Unknown(reason.into()))
    }
}
