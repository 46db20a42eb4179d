//! Tests a reduction on one source.

use serde_json::{Value, json};

use super::{Reduction, Source};
use crate::{Error, Instance, Options, Report, Verdict};

/// The answer to a source's own question.
#[derive(Clone, Debug)]
pub(crate) enum Answer<W> {
    Yes(W),
    No,
    Unknown,
}

impl<W> Answer<W> {
    pub(crate) fn name(&self) -> &'static str {
        match self {
            Self::Yes(_) => "satisfiable",
            Self::No => "unsatisfiable",
            Self::Unknown => "unknown",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Agree,
    /// The reduction is wrong on this source, in this way.
    Mismatch(String),
    /// One side was not decided, for this reason. That is no agreement.
    Undecided(String),
}

pub(crate) struct Comparison<S: Source> {
    pub(crate) source: S,
    pub(crate) answer: Answer<S::Witness>,
    pub(crate) instance: Instance,
    pub(crate) report: Report,
    /// The witness read off the solver's win.
    pub(crate) read_back: Option<S::Witness>,
    pub(crate) outcome: Outcome,
}

pub(crate) fn crosscheck<S: Source>(
    reduction: &dyn Reduction<S>,
    source: S,
    options: &Options,
) -> Result<Comparison<S>, Error> {
    let options = &options.started();
    let built = reduction.build(&source, &options.budget())?;
    let answer = source.decide(options)?;
    let report = built.instance.solve(options)?;

    let mut faults = Vec::new();
    if let (Answer::Yes(_), Verdict::Unwinnable) | (Answer::No, Verdict::Winnable(_)) = (&answer, &report.verdict) {
        faults.push(format!("the source is {}, but the instance is {}", answer.name(), report.verdict.name()));
    }
    if let (Some(maps), Answer::Yes(witness)) = (&built.maps, &answer)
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

    let outcome = match (faults.into_iter().next(), &answer, &report.verdict) {
        (Some(fault), ..) => Outcome::Mismatch(fault),
        (None, _, Verdict::Unknown(reason)) => Outcome::Undecided(format!("the instance was not decided: {reason}")),
        (None, Answer::Unknown, _) => Outcome::Undecided("the source was not decided".into()),
        (None, ..) => Outcome::Agree,
    };
    Ok(Comparison { source, answer, instance: built.instance, report, read_back, outcome })
}

impl<S: Source> Comparison<S> {
    pub(crate) fn is_mismatch(&self) -> bool {
        matches!(self.outcome, Outcome::Mismatch(_))
    }

    /// The object that `crosscheck --json` prints.
    pub(crate) fn to_json(&self) -> Value {
        let mut object = json!({"source": self.answer.name(), "instance": self.report.verdict.name(), "agree": self.outcome == Outcome::Agree});
        match &self.outcome {
            Outcome::Agree => {}
            Outcome::Mismatch(why) => object["mismatch"] = json!(why),
            Outcome::Undecided(why) => object["undecided"] = json!(why),
        }
        if let Some(witness) = &self.read_back {
            object[S::WITNESS] = S::witness_json(witness);
        }
        if self.report.certified {
            object["certified"] = json!(true);
        }
        object["stats"] = json!(self.report.stats);
        object
    }
}
