//! An instance of any game, behind one type.

use std::fmt;
use std::io::{self, Write};
use std::sync::Arc;

use console::Style;
use serde_json::Value;

use super::any_game::AnyGame;
use super::hint::{Hint, Resume};
use super::{Notation, Reading, Registration, Report};
use crate::Error;
use crate::budget::Budget;
use crate::cnf::Dimacs;
use crate::game::{ReplayError, Win};
use crate::input::{InputError, Note};
use crate::pipeline::certificate::{self, Checked};
use crate::pipeline::{Cnf, Header, Options, Progress, Record, Style as CnfStyle, Wanted};
use crate::solver::SolverOutput;
use crate::table::{Depict, Table};

/// One deal, board or hand of any game that solsat knows.
#[derive(Clone)]
pub struct Instance(Arc<dyn AnyGame>, Vec<Note>);

/// A report, with the evidence behind it.
pub(crate) struct Outcome {
    pub(crate) report: Report,
    pub(crate) record: Record,
    /// Present if one was wanted and there is a verdict.
    pub(crate) certificate: Option<certificate::Files>,
}

/// What `encode` adds to the plain formula.
#[derive(Clone, Copy, Default)]
pub(crate) struct Form {
    pub(crate) names: bool,
    /// Soft clauses for the cost, as weighted MaxSAT.
    pub(crate) weighted: bool,
}

/// A position, ready to be shown either way.
pub(crate) trait Board {
    fn to_json(&self) -> Value;
    fn draw(&self) -> String;
}

pub(super) type OnBoard<'a> = &'a mut dyn FnMut(&str, &dyn Board) -> io::Result<()>;

impl Instance {
    pub(crate) fn new<G: Resume + Notation + Depict + Send + Sync + 'static>(game: G) -> Self {
        Self(Arc::new(game), Vec::new())
    }

    pub(super) fn with_notes(mut self, notes: impl IntoIterator<Item = Note>) -> Self {
        self.1.extend(notes);
        self
    }

    /// Reads the JSON form or the text form. `game` names the game if the text does not.
    ///
    /// # Errors
    /// Says what is wrong with the text, and where.
    pub fn parse(text: &str, game: Option<&str>) -> Result<Self, InputError> {
        let game = game.map(Registration::find).transpose().map_err(InputError::new)?;
        Reading { game, ..Reading::default() }.text(text)
    }

    /// What [`Instance::parse`] passed over or assumed. Show these to whoever wrote the text.
    pub fn notes(&self) -> &[Note] {
        &self.1
    }

    /// What reading a list of moves passes over.
    pub(crate) fn notes_on_moves(&self, moves: &str) -> Result<Vec<Note>, InputError> {
        self.0.notes_on_moves(moves)
    }

    /// The game's name.
    pub fn game(&self) -> &'static str {
        self.0.name()
    }

    /// The canonical JSON form.
    pub fn to_json(&self) -> Value {
        self.0.to_json()
    }

    /// The text form.
    pub fn to_text(&self) -> String {
        self.0.to_text()
    }

    /// Decides whether the instance can be won.
    ///
    /// # Errors
    /// If the options do not fit the game, a formula is too large, or an external solver fails.
    pub fn solve(&self, options: &Options) -> Result<Report, Error> {
        Ok(self.solve_in_full(options, Wanted::default(), &mut |_| {})?.report)
    }

    /// Like [`Instance::solve`], with what else is `wanted`.
    pub(crate) fn solve_in_full(
        &self,
        options: &Options,
        wanted: Wanted,
        on_progress: &mut dyn FnMut(Progress),
    ) -> Result<Outcome, Error> {
        let wanted = Wanted { certificate: wanted.certificate || options.certify, ..wanted };
        self.0.solve(&options.started(), wanted, on_progress)
    }

    /// Writes the instance's formula as DIMACS, with the header that `solsat decode` reads.
    ///
    /// # Errors
    /// If the options do not fit the game, the formula is too large, or writing fails.
    pub fn write_dimacs(&self, options: &Options, out: &mut dyn Write) -> Result<(), Error> {
        let cnf = self.encode(options, Form::default(), &options.untimed_budget())?;
        cnf.write(&self.to_json(), CnfStyle::default(), out).map_err(Error::io("write the formula"))
    }

    pub(crate) fn encode(&self, options: &Options, form: Form, budget: &Budget) -> Result<Cnf, Error> {
        self.0.encode(options, form, budget)
    }

    /// Replays a list of moves, one a line or as a result's JSON.
    ///
    /// # Errors
    /// The outer error is for a list that cannot be read, the inner for one that does not win.
    pub fn verify(&self, moves: &str) -> Result<Result<Win<String>, ReplayError>, InputError> {
        self.0.verify(moves)
    }

    /// How many moves `played` has, and the hint after them.
    pub(crate) fn hint(&self, played: &str, options: &Options) -> Result<(usize, Hint), Error> {
        self.0.hint(played, options)
    }

    /// The instance on a table, with the moves of `report`'s win or the reason for its loss.
    pub(crate) fn table(&self, report: &Report) -> Table {
        self.0.table(report)
    }

    /// How a terminal shows a word of a board or a move, unless it is left as it is.
    pub(crate) fn adorn(&self, word: &str) -> Option<(String, Style)> {
        self.0.adorn(word)
    }

    pub(crate) fn summary(&self) -> String {
        self.0.summary()
    }

    /// The opening position, drawn.
    pub(crate) fn draw(&self) -> String {
        self.0.draw_start()
    }

    /// Shows each move of a win of this instance to `on_board`, with the position after it.
    pub(crate) fn boards(&self, win: &Win<String>, on_board: OnBoard) -> io::Result<()> {
        self.0.boards(win, on_board)
    }
}

impl fmt::Debug for Instance {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Instance({})", self.to_json())
    }
}

/// The instance in a CNF file's header, and the verdict that a solver's output gives it.
pub(crate) fn decode(file: &Dimacs, output: &SolverOutput) -> Result<(Instance, Report), Error> {
    let (header, instance) = Header::read(&file.comments)?;
    let instance = Instance::parse(&instance, None);
    let instance =
        instance.map_err(|error| InputError::new(format!("in the header's instance: {}", error.message())))?;
    let report = instance.0.decode(&header, file, output)?;
    Ok((instance, report))
}

/// Verifies a certificate, and returns its instance and what it proves.
pub(crate) fn check_certificate(read: certificate::Read, budget: &Budget) -> Result<(Instance, Checked), Error> {
    let instance = Instance::parse(&certificate::read_text(read, certificate::INSTANCE)?, None);
    let instance = instance.map_err(|error| certificate::fault(certificate::INSTANCE, error.summary()))?;
    let checked = instance.0.check(read, budget)?;
    Ok((instance, checked))
}
