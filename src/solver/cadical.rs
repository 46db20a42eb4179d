//! The embedded CaDiCaL, used incrementally.

use std::cell::RefCell;
use std::rc::Rc;

use cadical_sys::{CaDiCal, Status, Terminator};

use super::recorder::Recorder;
use super::{Answer, Backend, Proof, Tuning};
use crate::Error;
use crate::budget::{Budget, Stop};
use crate::cnf::{Formula, Model};

/// Tokens loaded between two looks at the clock.
const LOAD_CHUNK: usize = 1 << 16;

/// What CaDiCaL allocates for each variable as soon as it is declared.
const BYTES_PER_VARIABLE: usize = 200;

pub(super) struct Cadical {
    solver: CaDiCal,
    conflicts: Option<i32>,
    loaded_tokens: usize,
    recorder: Option<Rc<RefCell<Recorder>>>,
}

impl Cadical {
    pub(super) fn new(tuning: Tuning) -> Self {
        super::ignore_cadical_variables();
        let mut solver = CaDiCal::new();
        // Factoring invents variables, which would clash with those that a refinement adds.
        for &(name, value) in [("factor", 0)].iter().chain(tuning.options) {
            assert!(solver.set(name, value), "CaDiCaL has no option {name}");
        }
        Self { solver, conflicts: tuning.conflicts, loaded_tokens: 0, recorder: None }
    }
}

impl Terminator for Budget {
    fn terminated(&mut self) -> bool {
        self.check().is_err()
    }
}

impl Backend for Cadical {
    fn record(&mut self, most_hints: usize) {
        let recorder = self.recorder.insert(Rc::new(RefCell::new(Recorder::new(most_hints))));
        self.solver.connect_proof_tracer1(Rc::clone(recorder), true, false);
    }

    fn proof(&self, formula: &Formula, budget: &Budget) -> Result<Option<Proof>, Stop> {
        self.recorder.as_ref().map_or(Ok(None), |recorder| recorder.borrow().proof(formula, budget))
    }

    fn solve(&mut self, formula: &Formula, budget: &Budget) -> Result<Answer, Error> {
        let variables = formula.variable_count() as i32;
        budget.check_room((variables - self.solver.vars()).max(0) as usize * BYTES_PER_VARIABLE)?;
        self.solver.resize(variables);
        for chunk in formula.tokens()[self.loaded_tokens..].chunks(LOAD_CHUNK) {
            budget.check()?;
            chunk.iter().for_each(|&token| self.solver.add(token));
            self.loaded_tokens += chunk.len();
        }
        self.solver.connect_terminator(budget.clone());
        if let Some(conflicts) = self.conflicts {
            self.solver.limit("conflicts", conflicts);
        }
        Ok(match self.solver.solve() {
            Status::SATISFIABLE => {
                Answer::Satisfiable(Model::new((1..=variables).map(|variable| self.solver.val(variable) > 0).collect()))
            }
            Status::UNSATISFIABLE => Answer::Unsatisfiable,
            Status::UNKNOWN => Answer::Undecided,
        })
    }
}
