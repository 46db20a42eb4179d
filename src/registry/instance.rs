//! An instance of any game, behind one type.

use std::fmt;
use std::sync::Arc;

use console::Style;
use serde::{Serialize, Serializer};
use serde_json::Value;

use super::erased::{AnyGame, Erased};
use super::{BuiltIn, Flags, Hint, Notation, Position, Report, Resume, Settings};
use crate::base::{Budget, Table};
use crate::input::{Document, Error, InputError, Note};
use crate::pipeline::{Certificate, Checked, Compile, Header, Options, ReplayError, Win};
use crate::sat::{Dimacs, SolverOutput};

/// One deal, board or hand of any game. Copies are cheap.
#[derive(Clone)]
pub struct Instance {
    pub(super) game: Arc<dyn AnyGame>,
    notes: Vec<Note>,
}

impl Instance {
    /// An instance of a game of your own. See [`compile`](crate::compile).
    pub fn new<G: Compile<State: Send + Sync> + Notation + Send + Sync + 'static>(game: G) -> Self {
        Self::of(Erased::new(game))
    }

    /// Like [`Instance::new`], for a game that can also give [hints](Instance::hint).
    pub fn with_hints<G: Resume<State: Send + Sync> + Notation + Send + Sync + 'static>(game: G) -> Self {
        Self::of(Erased::with_hints(game))
    }

    pub(crate) fn built_in(game: impl BuiltIn) -> Self {
        Self::of(Erased::built_in(game))
    }

    fn of(game: impl AnyGame + 'static) -> Self {
        Self { game: Arc::new(game), notes: Vec::new() }
    }

    pub(super) fn with_notes(mut self, notes: impl IntoIterator<Item = Note>) -> Self {
        self.notes.extend(notes);
        self
    }

    /// The game's name.
    pub fn game(&self) -> &'static str {
        self.game.name()
    }

    /// The size of the instance and its rules, in a line.
    pub fn summary(&self) -> String {
        self.game.summary()
    }

    /// What was passed over or assumed when it was read or dealt. Show these to the user.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// The canonical JSON form.
    pub fn to_json(&self) -> Value {
        self.game.to_json()
    }

    /// The text form.
    pub fn to_text(&self) -> String {
        self.game.to_text()
    }

    /// The same layout with some rules changed.
    ///
    /// # Errors
    /// If the game has no such rules, or the layout does not fit them.
    pub fn under(&self, rules: &Flags) -> Result<Self, Error> {
        self.clone().with_settings(&rules.settings(&[self.game.rule_flags()], self.game()).map_err(Error::Usage)?)
    }

    pub(super) fn with_settings(self, rules: &Settings) -> Result<Self, Error> {
        let mut keys = Document::default();
        rules.0.iter().for_each(|(key, value)| keys.set(key, value));
        match if rules.0.is_empty() { None } else { self.game.under(&mut keys) } {
            Some(changed) => Ok(Self { game: changed.map_err(|error| Error::Usage(error.message().into()))?, ..self }),
            None => Ok(self),
        }
    }

    /// The position before any move.
    pub fn start(&self) -> Position {
        Position::start_of(Arc::clone(&self.game))
    }

    /// Decides whether the instance can be won.
    ///
    /// # Errors
    /// If the options do not fit the game, a formula is too large, or an external solver fails.
    pub fn solve(&self, options: &Options) -> Result<Report, Error> {
        Ok(self.game.solve(&options.started(), &mut |_| {})?.0)
    }

    /// Replays a list of moves, one a line or as a result's JSON.
    ///
    /// # Errors
    /// The outer error is for a list that cannot be read, the inner for one that does not win.
    pub fn verify(&self, moves: &str) -> Result<Result<Win<String>, ReplayError>, InputError> {
        self.game.verify(moves)
    }

    /// What is passed over when `moves` is read as a list of moves.
    ///
    /// # Errors
    /// If the list cannot be read.
    pub fn notes_on_moves(&self, moves: &str) -> Result<Vec<Note>, InputError> {
        self.game.notes_on_moves(moves)
    }

    /// Decides the position after the moves that have been `played`, which are listed as for
    /// [`Instance::verify`].
    ///
    /// # Errors
    /// If the list cannot be read, or for the reasons of [`Instance::solve`].
    pub fn hint(&self, played: &str, options: &Options) -> Result<Hint, Error> {
        self.game.hint(played, options)
    }

    /// Checks a certificate against this instance.
    ///
    /// # Errors
    /// [`Error::CheckFailed`] names the file at fault, and says what is wrong with it.
    pub fn check(&self, certificate: &Certificate) -> Result<Checked, Error> {
        self.game.check(certificate, &Budget::default())
    }

    pub(crate) fn decode(&self, header: &Header, file: &Dimacs, output: &SolverOutput) -> Result<Report, Error> {
        self.game.decode(header, file, output)
    }

    /// The instance on a table, with the moves of `report`'s win or the reason for its loss.
    pub(crate) fn table(&self, report: &Report) -> Option<Table> {
        self.game.table(report)
    }

    /// How a terminal shows a word of a board or a move, unless it is left as it is.
    pub(crate) fn adorn(&self, word: &str) -> Option<(String, Style)> {
        self.game.adorn(word)
    }
}

impl fmt::Debug for Instance {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Instance({})", self.to_json())
    }
}

/// Instances are equal if their canonical forms are.
impl PartialEq for Instance {
    fn eq(&self, other: &Self) -> bool {
        self.to_json() == other.to_json()
    }
}

impl Serialize for Instance {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_json().serialize(serializer)
    }
}
