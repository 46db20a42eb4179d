//! Erases a game's types, so that one [`Instance`](super::Instance) serves every game.

mod adapter;
mod capabilities;

use std::any::Any;
use std::sync::Arc;

use console::Style;
use num_bigint::BigUint;
use serde_json::Value;

pub(super) use capabilities::Erased;

use super::{Dialect, Hint, MoveList, Report};
use crate::base::{Budget, Table};
use crate::input::{Error, InputError};
use crate::pipeline::{Certificate, Checked, Cnf, Form, Header, Options, Progress, Record, ReplayError, Win};
use crate::sat::{Dimacs, SolverOutput};

/// A position of some game.
pub(super) type AnyState = Box<dyn Any + Send + Sync>;

pub(super) trait AnyGame: Send + Sync {
    fn name(&self) -> &'static str;
    fn to_json(&self) -> Value;
    fn to_text(&self) -> String;
    fn summary(&self) -> String;
    fn start(&self) -> AnyState;
    fn legal_moves(&self, state: &AnyState) -> Vec<String>;
    fn play(&self, state: &AnyState, chosen: &str) -> Result<AnyState, String>;
    /// The position after a list of moves, and how many they are.
    fn play_all(&self, moves: &str) -> Result<Result<(AnyState, usize), ReplayError>, InputError>;
    fn read_moves(&self, moves: &str, dialect: Option<Dialect>) -> Result<MoveList, InputError>;
    /// `other` may be of any game.
    fn is_same(&self, state: &AnyState, other: &AnyState) -> bool;
    fn is_won(&self, state: &AnyState) -> bool;
    fn draw(&self, state: &AnyState) -> String;
    fn position_json(&self, state: &AnyState) -> Value;
    fn verify(&self, moves: &str) -> Result<Result<Win<String>, ReplayError>, InputError>;
    fn undecided(&self, reason: String) -> Report;
    fn solve(&self, options: &Options, on_progress: &mut dyn FnMut(Progress)) -> Result<Results, Error>;
    fn check(&self, certificate: &Certificate, budget: &Budget) -> Result<Checked, Error>;
    fn encode(&self, options: &Options, form: Form, budget: &Budget) -> Result<Cnf, Error>;
    fn decode(&self, header: &Header, file: &Dimacs, output: &SolverOutput) -> Result<Report, Error>;
    fn hint(&self, played: &str, options: &Options) -> Result<Hint, Error>;
    fn estimate(&self, unseen: &Unseen, played: &str, options: &Options) -> Result<Hint, Error>;
    fn table(&self, report: &Report) -> Option<Table>;
    fn table_after(&self, moves: &str) -> Result<Result<Option<Table>, ReplayError>, InputError>;
    fn count(&self, budget: &Budget) -> Result<BigUint, Error>;
    /// The limit on the cost of a win, unless the game's own rules hold it.
    fn max_cost(&self) -> Option<u64>;
    fn within(&self, max_cost: u64) -> Result<Arc<dyn AnyGame>, String>;
    fn adorn(&self, word: &str) -> Option<(String, Style)>;
    fn in_dialect(&self, dialect: Dialect, played: &str, moves: &[String]) -> Result<Vec<String>, Error>;
    /// The game, in its own type.
    fn as_any(&self) -> &dyn Any;
}

/// Reads a board with these cards in its unseen places.
pub(super) type Fill<'a> = dyn Fn(&[String]) -> Result<Arc<dyn AnyGame>, InputError> + 'a;

/// The cards of a board that have not been seen.
pub(super) struct Unseen<'a> {
    /// The cards that they could be, in rising order.
    pub(super) cards: &'a [String],
    pub(super) fill: &'a Fill<'a>,
}

pub(super) type Results = (Report, Record, Option<Certificate>);
