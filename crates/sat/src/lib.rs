//! Formulas, and the solvers and proofs that decide them.

mod cnf;
mod solver;

pub use cnf::{Dag, EventGraph, EventOrder, MAX_VARIABLES, Name};
pub use cnf::{Dimacs, Formula, Lit, Model, WcnfFormat};
pub use solver::{Answer, Claim, Proof, Session, Tuning, check_lrat};
pub use solver::{Solver, SolverOutput, serve_splr};
