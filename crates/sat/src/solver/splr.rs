//! The embedded splr, which is pure Rust. It starts afresh on each call.
//!
//! splr cannot be interrupted, and looks at the clock only between rounds of its search. So the
//! program gives any formula that is not solved at once to a copy of itself, which it can kill. A
//! library has no such program, and uses a thread.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use base::input::Error;
use base::{Budget, Program, run_abandonable};
use itertools::Itertools;
use splr::solver::SolverResult;
use splr::{Certificate, Config, SatSolverIF, SolveIF, SolverError};

use super::backend::{Answer, Backend, false_model};
use super::external::External;
use crate::{Dimacs, Formula, Model};

/// splr always has a time-out, so "none" is a century.
const FOREVER: Duration = Duration::from_secs(100 * 365 * 24 * 3600);

/// A formula of up to this many clauses is tried for this long before a process is started for it.
const QUICK_TRY: (usize, Duration) = (10_000, Duration::from_millis(20));

pub(super) struct Splr {
    /// Where to write DRAT.
    pub(super) proof: Option<PathBuf>,
    /// A program that runs [`serve`], with the formula and any proof as its last arguments.
    pub(super) worker: Option<Program>,
}

impl Backend for Splr {
    fn solve(&mut self, formula: &Formula, budget: &Budget) -> Result<Answer, Error> {
        budget.check()?;
        let answer = |result| answer(result, formula.variable_count());
        let Some(worker) = &self.worker else { return answer(self.on_a_thread(formula, budget)?) };
        if formula.clause_count() <= QUICK_TRY.0 {
            match run(&formula.clauses().collect_vec(), self.proof.as_deref(), QUICK_TRY.1) {
                Err(SolverError::TimeOut) => {}
                result => return answer(result),
            }
        }
        External::with_last_arguments(worker.clone(), self.proof.clone()).solve(formula, budget)
    }
}

impl Splr {
    /// A thread that outlives its budget ends at splr's next look at the clock.
    fn on_a_thread(&self, formula: &Formula, budget: &Budget) -> Result<SolverResult, Error> {
        let (copy, proof, time) = (formula.clone(), self.proof.clone(), budget.remaining().unwrap_or(FOREVER));
        run_abandonable(move || run(&copy.clauses().collect_vec(), proof.as_deref(), time), || budget.check())
            .map_err(Error::io("run splr"))
    }
}

fn answer(result: SolverResult, variables: usize) -> Result<Answer, Error> {
    match result {
        Ok(Certificate::SAT(literals)) => Model::from_literals(&literals, variables)
            .map(Answer::Satisfiable)
            .map_err(|why| false_model(&"splr", &why)),
        Ok(Certificate::UNSAT) => Ok(Answer::Unsatisfiable),
        Err(SolverError::TimeOut) => Ok(Answer::Undecided),
        Err(error) => Err(Error::Program(format!("the solver splr failed: {error}"))),
    }
}

/// Solves `formula`, and prints the answer as an external solver would.
///
/// # Errors
/// If splr or writing fails.
pub fn serve(formula: &Dimacs, proof: Option<&Path>, out: &mut dyn Write) -> io::Result<()> {
    match run(&formula.clauses().collect_vec(), proof, FOREVER) {
        Ok(Certificate::SAT(literals)) => writeln!(out, "s SATISFIABLE\nv {} 0", literals.iter().format(" ")),
        Ok(Certificate::UNSAT) => writeln!(out, "s UNSATISFIABLE"),
        Err(error) => Err(io::Error::other(format!("splr failed: {error}"))),
    }
}

fn run(clauses: &[&[i32]], proof: Option<&Path>, time: Duration) -> SolverResult {
    if clauses.is_empty() {
        return Ok(Certificate::SAT(Vec::new()));
    }
    // splr counts whole seconds, and cuts simplifying short by a share of them. So it gets a round
    // minute more, which is then set down as spent.
    let time = time.min(FOREVER);
    let allowed = Duration::from_secs(time.as_secs() + 60);
    let config = Config {
        c_timeout: allowed.as_secs_f64(),
        quiet_mode: true,
        use_certification: proof.is_some(),
        io_pfile: proof.unwrap_or(Path::new("")).into(),
        ..Config::default()
    };
    let result = match splr::Solver::try_from((config, clauses)) {
        Ok(mut solver) => {
            match solver.state.start.checked_sub(allowed - time) {
                Some(earlier) => solver.state.start = earlier,
                // A browser's clock may have run for less than that minute.
                None => solver.state.config.c_timeout = time.as_secs_f64().ceil().max(1.0),
            }
            let result = solver.solve();
            solver.save_certification();
            result
        }
        // Unit propagation has refuted the formula, so the proof is the empty clause alone.
        Err(decided_while_loading) => {
            proof.map_or(Ok(()), |path| std::fs::write(path, "0\n")).map_err(|_| SolverError::IOError)?;
            decided_while_loading
        }
    };
    match result {
        // Clashing units come back as errors.
        Err(SolverError::EmptyClause | SolverError::RootLevelConflict(_)) => Ok(Certificate::UNSAT),
        other => other,
    }
}
