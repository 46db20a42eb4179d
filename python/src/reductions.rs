//! Reductions and their test, where each part may be built in, a program, or a Python callable.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use serde_json::json;
use solsat::compile::Budget;
use solsat::reductions::{
    self, AnyReduction, Comparison, Counterexample, Decider, Graph, Reduction, Sample, Shrinking, Source,
    SourceFormula, Strategy, TextSource, UnderRules, UserDecider, UserGenerator, UserProgram, UserStrategy,
    WithStrategy,
};
use solsat::{Error, Options};

use crate::calls::{Caller, interruptible};
use crate::errors::{Outcome, usage};
use crate::instance::Instance;
use crate::reader::Reader;
use crate::settings::{FlagList, Settings, flags_of};

#[pyfunction]
pub(crate) fn reduction_takes_graphs(name: &str) -> Outcome<bool> {
    Ok(matches!(AnyReduction::find(name)?, AnyReduction::FromGraph(_)))
}

#[pyfunction]
pub(crate) fn reduce(py: Python, name: &str, source: &str) -> Outcome<(Instance, Vec<String>)> {
    fn build<S: Source>(reduction: &dyn Reduction<S>, text: &str) -> Result<(Instance, Vec<String>), Error> {
        let (source, notes) = S::parse(text)?;
        let built = reduction.build(&source, &Budget::default())?;
        Ok((Instance(built.instance), notes.iter().map(ToString::to_string).collect()))
    }
    Ok(py.detach(|| match AnyReduction::find(name)? {
        AnyReduction::FromFormula(reduction) => build(reduction, source),
        AnyReduction::FromGraph(reduction) => build(reduction, source),
    })?)
}

#[derive(FromPyObject)]
enum Part {
    Command(String),
    Callable(#[pyo3(from_py_with = shared)] Arc<Py<PyAny>>),
}

fn shared(callable: &Bound<PyAny>) -> PyResult<Arc<Py<PyAny>>> {
    Ok(Arc::new(callable.clone().unbind()))
}

/// Calls `callable` with one argument, on the thread that called solsat.
fn call<A, T>(caller: &Caller, callable: &Arc<Py<PyAny>>, argument: A) -> Result<T, Error>
where
    A: for<'py> IntoPyObject<'py> + Send + 'static,
    T: for<'py> FromPyObjectOwned<'py> + Send + 'static,
{
    let callable = Arc::clone(callable);
    caller.ask(move |py| callable.bind(py).call1((argument,))?.extract().map_err(Into::into))
}

/// A source that a callable can be given.
trait Given: Source {
    type Value: for<'py> IntoPyObject<'py> + Send + 'static;

    fn given(&self) -> Self::Value;
}

impl Given for SourceFormula {
    type Value = Vec<Vec<i32>>;

    fn given(&self) -> Self::Value {
        self.in_threes().clauses().to_vec()
    }
}

impl Given for Graph {
    type Value = (Vec<u32>, Vec<(u32, u32)>);

    fn given(&self) -> Self::Value {
        (self.vertices().to_vec(), self.edges().to_vec())
    }
}

impl Given for TextSource {
    type Value = String;

    fn given(&self) -> String {
        self.to_text()
    }
}

/// The attributes of the package's class of this name.
#[derive(FromPyObject)]
pub(crate) struct Trial {
    name: Option<String>,
    reduction: Option<Part>,
    witness: Option<Part>,
    decider: Option<Part>,
    generator: Option<Part>,
    graphs: bool,
    source: Option<String>,
    random: u64,
    sizes: (usize, usize),
    seed: u64,
    shrink: String,
    save: Option<PathBuf>,
    rules: FlagList,
}

/// The result as JSON, the smallest counterexample's instance, and any notes.
type Checked = (String, Option<Instance>, Vec<String>);

#[pyfunction]
pub(crate) fn crosscheck(py: Python, trial: Trial, reader: &Reader, settings: Settings) -> Outcome<Checked> {
    let (reader, mut sample) = (reader.0.clone(), Sample::new(trial.random));
    (sample.sizes, sample.seed, sample.jobs) = (trial.sizes.0..=trial.sizes.1, trial.seed, settings.jobs_or_cores());
    interruptible(py, settings.options()?, move |options, caller| Run { trial, sample, options, caller }.start(reader))
}

struct Run<'a> {
    trial: Trial,
    sample: Sample,
    options: &'a Options,
    caller: &'a Caller,
}

impl Run<'_> {
    fn start(&self, reader: solsat::Reader) -> Result<Checked, Error> {
        let (caller, instance) = (self.caller, |held: Instance| held.0);
        match (&self.trial.name, &self.trial.reduction) {
            (Some(name), _) => self.check_any(AnyReduction::find(name)?),
            (None, Some(Part::Command(command))) => {
                let program = UserProgram::new(command, reader)?;
                self.check_own(&program, &program, &program)
            }
            (None, Some(Part::Callable(reduce))) => self.check_own(
                &|formula: &SourceFormula| call(caller, reduce, formula.given()).map(instance),
                &|graph: &Graph| call(caller, reduce, graph.given()).map(instance),
                &|text: &TextSource| call(caller, reduce, text.given()).map(instance),
            ),
            (None, None) => Err(usage("name a reduction, or give your own")),
        }
    }

    fn check_own(
        &self,
        of_formulas: &dyn Reduction<SourceFormula>,
        of_graphs: &dyn Reduction<Graph>,
        of_texts: &dyn Reduction<TextSource>,
    ) -> Result<Checked, Error> {
        let decider: Arc<dyn Decider> = match &self.trial.decider {
            None if self.trial.graphs => return self.check_any(AnyReduction::FromGraph(of_graphs)),
            None => return self.check_any(AnyReduction::FromFormula(of_formulas)),
            Some(Part::Command(command)) => Arc::new(UserDecider::new(command)?),
            Some(Part::Callable(decide)) => {
                let (caller, decide) = (self.caller.clone(), Arc::clone(decide));
                Arc::new(move |text: &str| call(&caller, &decide, text.to_owned()))
            }
        };
        self.check(of_texts, |text| text.decided_by(Arc::clone(&decider)))
    }

    fn check_any(&self, reduction: AnyReduction) -> Result<Checked, Error> {
        match reduction {
            AnyReduction::FromFormula(reduction) => self.check(reduction, |formula| formula),
            AnyReduction::FromGraph(reduction) => self.check(reduction, |graph| graph),
        }
    }

    fn generate<S: Source>(&self, generator: &Part, seed: u64, budget: &Budget) -> Result<S, Error> {
        match generator {
            Part::Command(command) => UserGenerator::new(command)?.generate(seed, budget),
            Part::Callable(generate) => Ok(S::parse(&call::<_, String>(self.caller, generate, seed)?)?.0),
        }
    }

    fn strategy<'a, S: Given + 'a>(&'a self, witness: &'a Part) -> Result<Box<dyn Strategy<S> + 'a>, Error>
    where
        UserStrategy: Strategy<S>,
    {
        Ok(match witness {
            Part::Command(command) => Box::new(UserStrategy::new(command)?),
            Part::Callable(play) => Box::new(move |source: &S, solution: &[i64]| {
                call(self.caller, play, (source.given(), solution.to_vec()))
            }),
        })
    }

    /// `complete` gives a source that has been read what its text cannot hold.
    fn check<S: Given>(&self, reduction: &dyn Reduction<S>, complete: impl Fn(S) -> S + Sync) -> Result<Checked, Error>
    where
        UserStrategy: Strategy<S>,
    {
        let (trial, options) = (&self.trial, self.options);
        let strategy = trial.witness.as_ref().map(|witness| self.strategy(witness)).transpose()?;
        let with_strategy = strategy.as_deref().map(|strategy| WithStrategy(reduction, strategy));
        let reduction = &UnderRules(
            with_strategy.as_ref().map_or(reduction, |with_strategy| with_strategy),
            flags_of(trial.rules.clone()),
        );
        let how = match trial.shrink.as_str() {
            "full" => Shrinking::Full,
            "subset" => Shrinking::Subset,
            "none" => Shrinking::None,
            _ => return Err(usage("shrink is `full`, `subset` or `none`")),
        };
        let (mut result, mismatch, notes) = if let Some(text) = &trial.source {
            let (source, notes) = S::parse(text)?;
            let found = reductions::crosscheck(reduction, complete(source), options)?;
            (found.to_json(), Some(found).filter(Comparison::is_mismatch), notes)
        } else {
            let (tally, mismatch) = match &trial.generator {
                None => self.sample.check(reduction, options, |_| {})?,
                Some(generator) => {
                    let generate = |seed, budget: &Budget| self.generate(generator, seed, budget).map(&complete);
                    self.sample.check_generated(reduction, generate, options, |_| {})?
                }
            };
            (tally.to_json(), mismatch, Vec::new())
        };
        let notes = notes.iter().map(ToString::to_string).collect();
        let Some(found) = mismatch else { return Ok((result.to_string(), None, notes)) };
        let counterexample = Counterexample::new(reduction, found, how, options);
        trial.save.iter().try_for_each(|folder| counterexample.save(folder, options))?;
        result["counterexample"] = counterexample.smallest.to_json();
        result["counterexample"]["text"] = json!(counterexample.smallest.source.to_text());
        Ok((result.to_string(), Some(Instance(counterexample.smallest.instance)), notes))
    }
}
