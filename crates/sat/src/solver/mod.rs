//! SAT solvers behind one trait: two embedded ones, and any external program.

mod backend;
#[cfg(feature = "cadical")]
mod cadical;
mod external;
#[cfg(feature = "cadical")]
mod hints;
mod lrat;
mod output;
mod proof;
#[cfg(feature = "cadical")]
mod recorder;
mod splr;

use std::{fmt, io};

pub use backend::{Answer, Tuning};
use base::input::Error;
use base::{Budget, Program, RunError, ScratchFolder, Stop, Within};

use crate::Formula;
use backend::{Backend, false_model};

pub use lrat::check_lrat;
pub use output::Claim;
pub use output::SolverOutput;

pub use proof::Proof;
pub use splr::serve as serve_splr;

/// Which SAT solver to use. The default is the embedded CaDiCaL, or splr in a build without it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solver(Choice);

impl Default for Solver {
    fn default() -> Self {
        Self::named(if cfg!(feature = "cadical") { "cadical" } else { "splr" })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Choice {
    #[cfg(feature = "cadical")]
    Cadical,
    /// With the program that runs it in a process of its own, if there is one.
    Splr(Option<Program>),
    External(Program),
}

impl Solver {
    /// The embedded `cadical` or `splr`, or else the external program with this name or path.
    /// In a build without the embedded CaDiCaL, `cadical` is an external program too.
    pub fn named(name: &str) -> Self {
        Self(match name {
            #[cfg(feature = "cadical")]
            "cadical" => Choice::Cadical,
            "splr" => Choice::Splr(None),
            _ => Choice::External(Program { words: vec![name.into()] }),
        })
    }

    /// An external program with arguments, quoted as in a shell. `{cnf}` stands for the formula's
    /// path, which otherwise comes last, and `{model}` for a file to which it writes its answer.
    ///
    /// # Errors
    /// If the command is empty or has an unclosed quote.
    pub fn command(command: &str) -> Result<Self, Error> {
        Program::parse(command).map(|program| Self(Choice::External(program))).map_err(Error::Usage)
    }

    /// If this is splr, it will run in the program `words`, which must pass its last arguments to
    /// [`serve_splr`](crate::process::serve_splr). Only then can it be stopped at once.
    #[must_use]
    pub fn with_splr_worker(self, words: Vec<std::ffi::OsString>) -> Self {
        if matches!(self.0, Choice::Splr(_)) { Self(Choice::Splr(Some(Program { words }))) } else { self }
    }

    /// The program and the arguments that it runs, if it is external.
    pub fn words(&self) -> &[std::ffi::OsString] {
        if let Choice::External(program) = &self.0 { &program.words } else { &[] }
    }

    /// Whether its proofs are in FRAT, where others are in DRAT.
    pub fn writes_frat(&self) -> bool {
        matches!(&self.0, Choice::External(program) if external::External::new(program.clone()).writes_frat())
    }

    pub fn is_external(&self) -> bool {
        matches!(self.0, Choice::External(_))
    }

    /// Whether this solver's sessions can record a [`Proof`].
    pub fn records_proofs(&self) -> bool {
        !self.is_external() && !matches!(self.0, Choice::Splr(_))
    }

    /// A misspelt name would otherwise go unnoticed until an instance needs a formula.
    ///
    /// # Errors
    /// If it is an external program that is not there.
    pub fn check_is_installed(&self) -> Result<(), Error> {
        match &self.0 {
            Choice::External(program) if program.is_missing() => {
                Err(external::External::new(program.clone()).failure(RunError::NotFound))
            }
            _ => Ok(()),
        }
    }

    /// Tells in advance whether it can give a [DRAT proof](crate::Solution::drat).
    ///
    /// # Errors
    /// If solsat does not know how to ask it for one.
    pub fn check_writes_proofs(&self) -> Result<(), Error> {
        if let Choice::External(program) = &self.0 {
            external::External::proving(program.clone()).map(drop)
        } else {
            Ok(())
        }
    }

    /// Solves an unsatisfiable formula afresh, for this solver's own DRAT proof.
    pub fn drat(&self, formula: &Formula, budget: &Budget) -> Result<Vec<u8>, Error> {
        let mut drat = Vec::new();
        let scratch = ScratchFolder::new().map_err(Error::io("make a temporary folder"))?;
        let path = scratch.join("proof.drat");
        let answer = match &self.0 {
            Choice::Splr(worker) => {
                splr::Splr { proof: Some(path.clone()), worker: worker.clone() }.solve(formula, budget)?
            }
            Choice::External(program) => {
                external::External::proving(program.clone())?.with_proof_at(path.clone()).solve(formula, budget)?
            }
            #[cfg(feature = "cadical")]
            Choice::Cadical => {
                let mut session = self.start(Tuning::default())?.recording(usize::MAX);
                let answer = session.solve(formula, budget)?;
                session
                    .proof(formula, budget)?
                    .iter()
                    .try_for_each(|proof| proof.write_drat(&mut io::BufWriter::new(Within(&mut drat, budget))))
                    .map_err(Error::io("write the proof"))?;
                answer
            }
        };
        match answer {
            Answer::Unsatisfiable if drat.is_empty() => {
                let read = std::fs::File::open(&path).and_then(|file| io::copy(&mut Within(file, budget), &mut drat));
                read.map(|_| drat).map_err(Error::io(format!("read the proof that {self} should have written")))
            }
            Answer::Unsatisfiable => Ok(drat),
            Answer::Satisfiable(_) => {
                Err(Error::CheckFailed("there is no proof, because the formula has a model".into()))
            }
            Answer::Undecided => {
                budget.check()?;
                Err(Error::Program(format!("the solver {self} gave up without a proof")))
            }
        }
    }

    /// Starts work on one formula.
    #[cfg_attr(not(feature = "cadical"), allow(unused_variables))]
    pub fn start(&self, tuning: Tuning) -> Result<Session<'_>, Error> {
        let backend: Box<dyn Backend> = match &self.0 {
            #[cfg(feature = "cadical")]
            Choice::Cadical => Box::new(cadical::Cadical::new(tuning)?),
            Choice::Splr(worker) => Box::new(splr::Splr { proof: None, worker: worker.clone() }),
            Choice::External(program) => Box::new(external::External::new(program.clone())),
        };
        Ok(Session { solver: self, backend })
    }
}

impl fmt::Display for Solver {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &self.0 {
            #[cfg(feature = "cadical")]
            Choice::Cadical => out.write_str("cadical"),
            Choice::Splr(_) => out.write_str("splr"),
            Choice::External(program) => program.fmt(out),
        }
    }
}

/// One solver at work on one growing formula.
pub struct Session<'a> {
    solver: &'a Solver,
    backend: Box<dyn Backend>,
}

impl Session<'_> {
    /// Keeps derivations, up to this many hints, if the solver can. Call it before solving.
    pub fn recording(mut self, most_hints: usize) -> Self {
        self.backend.record(most_hints);
        self
    }

    pub fn proof(&self, formula: &Formula, budget: &Budget) -> Result<Option<Proof>, Stop> {
        self.backend.proof(formula, budget)
    }

    /// Like [`Session::solve`], but a spent budget leaves the formula undecided.
    pub fn try_to_solve(&mut self, formula: &Formula, budget: &Budget) -> Result<Answer, Error> {
        match self.solve(formula, budget) {
            Err(Error::Stopped(_)) => Ok(Answer::Undecided),
            answer => answer,
        }
    }

    /// Any model returned has been checked against every clause.
    pub fn solve(&mut self, formula: &Formula, budget: &Budget) -> Result<Answer, Error> {
        let answer = self.backend.solve(formula, budget)?;
        match &answer {
            Answer::Satisfiable(model) => model.check(formula).map_err(|why| false_model(self.solver, &why))?,
            Answer::Unsatisfiable => {}
            Answer::Undecided => budget.check()?,
        }
        Ok(answer)
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use std::time::Duration;

    use base::Random;
    use itertools::Itertools;

    use super::*;
    use crate::{Lit, Model};

    pub(crate) fn satisfiable(formula: &Formula) -> bool {
        match Solver::default().start(Tuning::default()).unwrap().solve(formula, &Budget::default()).unwrap() {
            Answer::Undecided => panic!("the solver gave up"),
            answer => matches!(answer, Answer::Satisfiable(_)),
        }
    }

    #[test]
    fn embedded_solvers_agree_with_truth_tables_as_a_formula_grows() {
        const VARIABLES: usize = 6;
        let mut random = Random::new(1);
        for solver in [Solver::default(), Solver::named("splr")].iter().cycle().take(100) {
            let mut formula = Formula::default();
            let first = formula.unnamed_block(VARIABLES);
            let mut session = solver.start(Tuning::default()).unwrap();
            let mut models = (0..1 << VARIABLES)
                .map(|bits| Model::new((0..VARIABLES).map(|at| bits >> at & 1 == 1).collect()))
                .collect_vec();
            loop {
                match session.solve(&formula, &Budget::default()).unwrap() {
                    Answer::Satisfiable(_) => assert!(!models.is_empty()),
                    Answer::Unsatisfiable => break assert!(models.is_empty()),
                    Answer::Undecided => panic!("{solver} gave up"),
                }
                let clause = (0..=random.below(4)).map(|_| (first.offset(random.below(VARIABLES)), random.below(2)));
                formula.add(clause.map(|(lit, sign)| if sign == 0 { lit } else { !lit }));
                models.retain(|model| model.check(&formula).is_ok());
            }
        }
    }

    #[test]
    fn embedded_solvers_give_up_at_the_deadline() {
        const HOLES: usize = 20;
        let mut pigeons = Formula::default();
        let sits: Vec<Vec<Lit>> = (0..=HOLES).map(|_| (0..HOLES).map(|_| pigeons.fresh()).collect()).collect();
        for pigeon in &sits {
            pigeons.add(pigeon.iter().copied());
        }
        for hole in 0..HOLES {
            pigeons.at_most(1, &sits.iter().map(|pigeon| pigeon[hole]).collect_vec());
        }
        for solver in [Solver::default(), Solver::named("splr")] {
            let answer = solver
                .start(Tuning::default())
                .unwrap()
                .solve(&pigeons, &Budget::new(Some(Duration::from_millis(50)), None, None));
            assert!(matches!(answer, Err(Error::Stopped(Stop::Timeout(_)))), "{solver}: {answer:?}");
        }
    }
}
