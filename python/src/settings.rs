//! The package's settings and flags, in solsat's own types.

use std::num::NonZeroUsize;
use std::time::Duration;

use pyo3::prelude::*;
use solsat::{Detail, Error, Flags, Methods, Options, Shortcut, Solver};

use crate::errors::usage;

/// More threads than this would only use up memory.
const MOST_JOBS: usize = 1024;

/// Each flag's name, and its value if it takes one.
pub(crate) type FlagList = Vec<(String, Option<String>)>;

pub(crate) fn flags_of(list: FlagList) -> Flags {
    list.into_iter().fold(Flags::new(), |flags, (name, value)| match value {
        Some(value) => flags.with(&name, value),
        None => flags.switch(&name),
    })
}

/// The attributes of the package's class of this name, which has checked their types.
#[derive(FromPyObject)]
pub(crate) struct Settings {
    solver: Option<String>,
    solver_cmd: Option<String>,
    encoding: Option<String>,
    horizon: Option<usize>,
    timeout: Option<f64>,
    max_memory: Option<String>,
    max_clauses: Option<u64>,
    pub(crate) jobs: Option<usize>,
    optimal: bool,
    certify: bool,
    grade: bool,
    pub(crate) best: bool,
    blind: bool,
    explain: bool,
    polish: bool,
    presolve: bool,
    formula_only: bool,
    switches: Vec<String>,
    without: Vec<String>,
}

impl Settings {
    pub(crate) fn options(&self) -> Result<Options, Error> {
        let solver = match (&self.solver, &self.solver_cmd) {
            (Some(_), Some(_)) => return Err(usage("give solver or solver_cmd, not both")),
            (Some(name), None) => Solver::named(name),
            (None, Some(command)) => Solver::command(command)?,
            (None, None) => Solver::default(),
        };
        solver.check_is_installed()?;
        let mut options = Options { solver: cli::with_splr_worker(solver), ..Options::default() };
        options.timeout = self.timeout.map(|seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
        let max_memory = self.max_memory.as_deref().map(Options::parse_memory).transpose();
        options.max_memory = max_memory.map_err(|why| usage(format!("max_memory: {why}")))?;
        options.max_clauses = self.max_clauses.unwrap_or(options.max_clauses);
        (options.encoding, options.horizon) = (self.encoding.clone(), self.horizon);
        (options.optimal, options.certify, options.grade) = (self.optimal, self.certify, self.grade);
        (options.best, options.blind) = (self.best, self.blind);
        (options.polish, options.methods) = (self.polish, Methods::of_flags(!self.presolve, self.formula_only));
        options.detail = if self.explain { Detail::Core } else { Detail::Reason };
        options.switches.clone_from(&self.switches);
        for name in &self.without {
            options.without.extend(Shortcut::named(name).map_err(|why| usage(format!("without: {why}")))?);
        }
        Ok(options)
    }

    /// How many instances to work on at once. By default there is one for each core.
    pub(crate) fn jobs_or_cores(&self) -> NonZeroUsize {
        let asked = self.jobs.and_then(|jobs| NonZeroUsize::new(jobs.min(MOST_JOBS)));
        asked.or_else(|| std::thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN)
    }
}
