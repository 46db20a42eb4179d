//! Tests a reduction on random sources.

use std::fmt;
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;

use base::input::Error;
use base::{Budget, Random, Stop, count, map_in_order};
use engine::Options;
use serde::Serialize;
use serde_json::{Value, json};

use super::{Agreement, Check, Comparison, Reduction, Source, SourceAnswer, crosscheck};
use crate::studies::crowd::Crowd;

/// A sample is lopsided if fewer than one source in so many has the rarer answer.
const LOPSIDED: u64 = 10;
const FEWEST_TO_JUDGE: u64 = 5;

/// Random sources, half of each answer. Each has its own seed, so the number of jobs changes nothing.
///
/// ```
/// use solsat::reductions::{Sample, SourceFormula};
/// use solsat::{Instance, Options};
///
/// // A false reduction, whose instance can always be won.
/// let reduction = |_: &SourceFormula| Ok(Instance::parse("Slots: 1", None)?);
/// let (tally, mismatch) = Sample::new(10).check(&reduction, &Options::default(), |_| {})?;
/// assert!(mismatch.is_some() && !tally.agrees());
/// # Ok::<(), solsat::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sample {
    /// How many sources there are.
    pub sources: u64,
    /// Their numbers of variables, or of vertices.
    pub sizes: RangeInclusive<usize>,
    /// Another seed gives other sources.
    pub seed: u64,
    /// How many are checked at once.
    pub jobs: NonZeroUsize,
}

/// How many random sources came to what. It is displayed as `solsat crosscheck` prints it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SampleTally {
    /// The sources in all.
    pub sources: u64,
    /// Those whose answer is yes, and whose instance can be won.
    pub satisfiable: u64,
    /// Those whose answer is no, and whose instance cannot.
    pub unsatisfiable: u64,
    /// Those on which a side was not decided.
    pub undecided: u64,
    /// Those on which the reduction is wrong.
    pub mismatches: u64,
    /// Those of the satisfiable ones whose instance was won by the proof's own strategy, and not by a solver.
    #[serde(skip)]
    pub witnessed: u64,
}

impl Sample {
    /// So many sources of sizes 3 to 8, checked one at a time.
    pub fn new(sources: u64) -> Self {
        Self { sources, sizes: 3..=8, seed: 0, jobs: NonZeroUsize::MIN }
    }

    /// Checks the sources up to the first mismatch, which it also returns. `on_source` gets each
    /// comparison, or `None` for a source that was not drawn and reduced in time.
    ///
    /// # Errors
    /// If there are no such sizes, or for the reasons of [`crosscheck`].
    pub fn check<S: Source>(
        &self,
        reduction: &dyn Reduction<S>,
        options: &Options,
        on_source: impl FnMut(Option<&Comparison<S>>) + Send,
    ) -> Result<(SampleTally, Option<Comparison<S>>), Error> {
        if self.sizes.is_empty() || self.sizes.contains(&0) {
            return Err(Error::Usage("a random source needs a size of at least 1".into()));
        }
        let mut seeds = Random::new(self.seed);
        let cases = (0..self.sources).map(|index| (index % 2 == 0, seeds.next_u64()));
        let draw = |(wanted, seed): (bool, u64), options: &Options| {
            let mut random = Random::new(seed);
            let size = self.sizes.start() + random.below(self.sizes.clone().count());
            crosscheck(reduction, S::random(size, wanted, &mut random, options)?, options)
        };
        self.check_each(cases, draw, options, on_source)
    }

    /// Like [`Sample::check`], for the sources that `generate` makes of [`Sample::seed`] and the seeds after
    /// it. [`Sample::sizes`] does not apply.
    ///
    /// # Errors
    /// If `generate` fails, or for the reasons of [`crosscheck`].
    pub fn check_generated<S: Source>(
        &self,
        reduction: &dyn Reduction<S>,
        generate: impl Fn(u64, &Budget) -> Result<S, Error> + Sync,
        options: &Options,
        on_source: impl FnMut(Option<&Comparison<S>>) + Send,
    ) -> Result<(SampleTally, Option<Comparison<S>>), Error> {
        let compare = |seed: u64, options: &Options| {
            crosscheck(reduction, generate(seed, &options.budget())?, options).map_err(|error| match error {
                Error::Program(why) => Error::Program(format!("on the source of seed {seed}, {why}")),
                other => other,
            })
        };
        self.check_each((0..self.sources).map(|index| self.seed.wrapping_add(index)), compare, options, on_source)
    }

    fn check_each<S: Source, Case: Clone>(
        &self,
        cases: impl Iterator<Item = Case> + Send,
        compare: impl Fn(Case, &Options) -> Result<Comparison<S>, Error> + Sync,
        options: &Options,
        mut on_source: impl FnMut(Option<&Comparison<S>>) + Send,
    ) -> Result<(SampleTally, Option<Comparison<S>>), Error> {
        let crowd = Crowd::default();
        let check = |case: Case| match crowd.run(options, |options| compare(case.clone(), options)) {
            Err(Error::Stopped(Stop::Timeout(_) | Stop::Memory(_))) => Ok(None),
            Ok(comparison) if comparison.report.stop == Some(Stop::Cancelled) => Err(Stop::Cancelled.into()),
            checked => checked.map(Some),
        };
        let (mut tally, mut mismatch) = (SampleTally::default(), None);
        // A mismatch ends the run as an error would, but with none to report.
        let ended = map_in_order(cases, self.jobs, check, |checked| {
            let comparison = checked.map_err(Some)?;
            tally.add(comparison.as_ref());
            on_source(comparison.as_ref());
            mismatch = comparison.filter(Comparison::is_mismatch);
            if mismatch.is_some() { Err(None) } else { Ok(()) }
        });
        ended.err().flatten().map_or(Ok((tally, mismatch)), Err)
    }
}

impl SampleTally {
    fn add<S: Source>(&mut self, comparison: Option<&Comparison<S>>) {
        self.sources += 1;
        self.witnessed += u64::from(comparison.is_some_and(|comparison| comparison.checked_by == Some(Check::Witness)));
        *match comparison.map(|comparison| (&comparison.agreement, &comparison.answer)) {
            Some((Agreement::Mismatch(_), _)) => &mut self.mismatches,
            Some((Agreement::Undecided(_), _)) | None => &mut self.undecided,
            Some((Agreement::Agree, SourceAnswer::Yes(_))) => &mut self.satisfiable,
            Some((Agreement::Agree, _)) => &mut self.unsatisfiable,
        } += 1;
    }

    /// Whether both sides of every source were decided, and agreed.
    pub fn agrees(&self) -> bool {
        self.undecided + self.mismatches == 0
    }

    /// Says so if nearly all of the sources that agreed have one answer. Such a sample tests only one
    /// direction of a reduction.
    pub fn warning(&self) -> Option<String> {
        let (agreed, rarer) = (self.satisfiable + self.unsatisfiable, self.satisfiable.min(self.unsatisfiable));
        let (common, rare) = if rarer == self.satisfiable { ("no", "yes") } else { ("yes", "no") };
        // A witness decides the satisfiable sources where the others may be out of reach.
        let is_explained = self.mismatches > 0 || self.witnessed > 0 && self.undecided > 0;
        (!is_explained && agreed >= FEWEST_TO_JUDGE && rarer * LOPSIDED < agreed).then(|| {
            format!(
                "the answer is {common} for {} of {agreed} sources, so the reduction is hardly tested where it is \
                 {rare}; make the generator give both answers",
                agreed - rarer
            )
        })
    }

    /// The object that `crosscheck --random --json` prints.
    pub fn to_json(&self) -> Value {
        let mut object = json!(self);
        object["agree"] = json!(self.agrees());
        if self.witnessed > 0 {
            object["witnessed"] = json!(self.witnessed);
        }
        self.warning().into_iter().for_each(|warning| object["warning"] = json!(warning));
        object
    }
}

impl fmt::Display for SampleTally {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { sources, satisfiable, unsatisfiable, undecided, mismatches, witnessed } = *self;
        let headline = match (mismatches, undecided) {
            (0, 0) => "agree",
            (0, _) => "undecided",
            _ => "mismatch",
        };
        writeln!(
            out,
            "{headline}\n{}: {satisfiable} satisfiable and winnable, {unsatisfiable} unsatisfiable and unwinnable, \
             {undecided} undecided, {mismatches} mismatched",
            count(sources as usize, "source")
        )?;
        if witnessed == 0 {
            return Ok(());
        }
        let on = |sources: u64| format!("checked on {}", count(sources as usize, "source"));
        writeln!(out, "satisfiable => winnable: {}, by replaying the witness's moves", on(witnessed))?;
        match unsatisfiable {
            0 => writeln!(out, "unsatisfiable => unwinnable: not checked"),
            _ => writeln!(out, "unsatisfiable => unwinnable: {}, by solving", on(unsatisfiable)),
        }
    }
}
