//! Tests a reduction on one source.

use std::fmt;

use base::input::Error;
use engine::{Options, ReplayError, Report, Verdict, Win};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::{Reduction, Source, SourceAnswer};
use crate::Instance;

/// Why an instance whose strategy has failed has no verdict.
pub(super) const NOT_SOLVED: &str = "it was not solved";

/// Whether a source and its instance have the same answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Agreement {
    /// They do, and any solution carries across.
    Agree,
    /// The reduction is wrong on this source, in this way.
    Mismatch(String),
    /// One side was not decided, for this reason. That is no agreement.
    Undecided(String),
}

/// How one direction of a reduction was checked on a source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Check {
    /// solsat decided the instance.
    Solver,
    /// The moves of the proof's own strategy were replayed.
    Witness,
}

/// Both sides of a reduction, solved. It is displayed as `solsat crosscheck` prints it.
#[non_exhaustive]
pub struct Comparison<S: Source> {
    /// The source.
    pub source: S,
    /// Its answer.
    pub answer: SourceAnswer<S::Witness>,
    /// What the reduction made of it.
    pub instance: Instance,
    /// That instance's verdict.
    pub report: Report,
    /// The witness read off the solver's win.
    pub read_back: Option<S::Witness>,
    /// How the instance was shown to have the source's answer, if it was.
    pub checked_by: Option<Check>,
    /// How the two compare.
    pub agreement: Agreement,
}

/// Builds the instance, solves it and the source separately, and compares. One deadline covers it all.
///
/// # Errors
/// If the reduction or a solver fails.
pub fn crosscheck<S: Source>(
    reduction: &dyn Reduction<S>,
    source: S,
    options: &Options,
) -> Result<Comparison<S>, Error> {
    let options = &options.started();
    let built = reduction.build(&source, &options.budget())?;
    let answer = match source.decide(options) {
        Err(Error::TooLarge { .. }) => SourceAnswer::Unknown,
        answer => answer?,
    };
    let strategy = match &answer {
        SourceAnswer::Yes(witness) => reduction.strategy(&source, witness, &options.budget())?,
        _ => None,
    };
    let mut faults = Vec::new();
    let report = match strategy.as_deref().map(|moves| replay(&built.instance, moves)).transpose()? {
        None => built.instance.solve_among_many(&options.unpolished())?,
        Some(Ok(win)) => built.instance.problem.won_by("witness", win),
        Some(Err(why)) => {
            faults.push(format!("the witness's moves do not win: {why}"));
            built.instance.problem.undecided(NOT_SOLVED.into())
        }
    };
    if let (SourceAnswer::Yes(_), Verdict::Unwinnable) | (SourceAnswer::No, Verdict::Winnable(_)) =
        (&answer, &report.verdict)
    {
        faults.push(format!("the source is {}, but the instance is {}", answer.name(), report.verdict.name()));
    }
    if let (Some(maps), SourceAnswer::Yes(witness)) = (&built.maps, &answer)
        && let Err(why) = built.instance.verify(&maps.win(witness).join("\n"))?
    {
        faults.push(format!("the game made from the source's {} does not win: {why}", S::WITNESS));
    }
    let read_back = match (&built.maps, &report.verdict) {
        (Some(maps), Verdict::Winnable(win)) => Some(maps.witness(win.moves())),
        _ => None,
    };
    if let Some(Err(why)) = read_back.as_ref().map(|witness| source.check(witness)) {
        faults.push(format!("the {} read off the win is wrong: {why}", S::WITNESS));
    }

    let agreement = match (faults.into_iter().next(), &answer, &report.verdict) {
        (Some(fault), ..) => Agreement::Mismatch(fault),
        (None, _, Verdict::Unknown(reason)) => Agreement::Undecided(format!("the instance was not decided: {reason}")),
        (None, SourceAnswer::Unknown, _) => Agreement::Undecided("the source was not decided".into()),
        (None, ..) => Agreement::Agree,
    };
    let check = if strategy.is_some() { Check::Witness } else { Check::Solver };
    let checked_by = (agreement == Agreement::Agree).then_some(check);
    Ok(Comparison { source, answer, instance: built.instance, report, read_back, checked_by, agreement })
}

fn replay(instance: &Instance, moves: &str) -> Result<Result<Win<String>, ReplayError>, Error> {
    instance.verify(moves).map_err(|error| Error::Program(format!("the witness gave no list of moves: {error}")))
}

impl<S: Source> Comparison<S> {
    /// Whether the reduction is wrong on this source.
    pub fn is_mismatch(&self) -> bool {
        matches!(self.agreement, Agreement::Mismatch(_))
    }

    /// The object that `crosscheck --json` prints.
    pub fn to_json(&self) -> Value {
        let mut object = json!({"source": self.answer.name(), "instance": self.report.verdict.name(), "agree": self.agreement == Agreement::Agree});
        match &self.agreement {
            Agreement::Agree => {}
            Agreement::Mismatch(why) => object["mismatch"] = json!(why),
            Agreement::Undecided(why) => object["undecided"] = json!(why),
        }
        if let Some(check) = self.checked_by {
            object["checked_by"] = json!(check);
        }
        if let Some(witness) = &self.read_back {
            object[S::WITNESS] = S::witness_json(witness);
        }
        if let Some(trust) = &self.report.trust {
            (object["certified"], object["certificate"]) = (json!(true), json!(trust));
        }
        object["stats"] = json!(self.report.stats);
        object
    }
}

impl<S: Source> Serialize for Comparison<S> {
    fn serialize<T: Serializer>(&self, serializer: T) -> Result<T::Ok, T::Error> {
        self.to_json().serialize(serializer)
    }
}

impl<S: Source> fmt::Display for Comparison<S> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &self.agreement {
            Agreement::Agree => writeln!(out, "agree")?,
            Agreement::Mismatch(why) => writeln!(out, "mismatch: {why}")?,
            Agreement::Undecided(why) => writeln!(out, "undecided: {why}")?,
        }
        writeln!(out, "source: {} ({})", self.answer.name(), self.source.describe())?;
        writeln!(out, "instance: {} ({}: {})", self.report.verdict.kind(), self.report.game, self.report.rules)?;
        if self.checked_by == Some(Check::Witness) {
            writeln!(out, "checked: satisfiable => winnable, by replaying the witness's moves")?;
        }
        let describe = |witness| writeln!(out, "{} read off the win: {}", S::WITNESS, S::witness_json(witness));
        self.read_back.iter().try_for_each(describe)
    }
}
