//! An instance of any game, behind one type.

mod extras;
mod labels;

use std::fmt;
use std::io::Write;

use base::Budget;
use base::input::{Document, Error, InputError, Note};
use engine::{
    Certificate, Checked, Compile, Dialect, Encoded, Flag, Flags, Form, Hint, IdleRule, MoveList, Notation, Options,
    Position, Problem, Progress, Registration, ReplayError, Report, Settings, Solution, Table, Win, Wins,
};
use serde::{Serialize, Serializer};
use serde_json::Value;

pub(crate) use extras::Extras;
use extras::read_labels;

/// One deal, board or hand of any game. Copies are cheap.
#[derive(Clone)]
pub struct Instance {
    pub(crate) problem: Problem,
    /// A game of the user's own has none.
    registration: Option<&'static Registration>,
    notes: Vec<Note>,
    labels: Vec<String>,
}

impl Instance {
    /// An instance of a game of your own. See [`compile`](crate::compile).
    pub fn new<G: Compile<State: Send + Sync> + Notation + Send + Sync + 'static>(game: G) -> Self {
        Self { problem: Problem::new(game), registration: None, notes: Vec::new(), labels: Vec::new() }
    }

    pub(crate) fn built_in(problem: Problem) -> Self {
        let registration = crate::games::ALL.iter().find(|game| game.name == problem.name());
        Self { problem, registration, notes: Vec::new(), labels: Vec::new() }
    }

    fn rule_flags(&self) -> &'static [Flag] {
        self.registration.map_or(&[], |game| game.rule_flags)
    }

    pub(crate) fn idle_rules(&self) -> Vec<IdleRule> {
        self.registration.map(|game| (game.idle_rules)(&self.problem)).unwrap_or_default()
    }

    /// The rules that `flags` set to no effect.
    pub(crate) fn idle_flags(&self, flags: &Settings) -> Vec<IdleRule> {
        let is_set = |rule: &IdleRule| flags.text(rule.key).is_some();
        if flags.0.is_empty() { Vec::new() } else { self.idle_rules().into_iter().filter(is_set).collect() }
    }

    /// Fails if `flags` set a rule that cannot have had an effect at any point of this game.
    pub(crate) fn check_effect(&self, flags: &Settings) -> Result<(), String> {
        self.idle_flags(flags).iter().find(|rule| !rule.may_be_used_up).map_or(Ok(()), |rule| Err(rule.complaint()))
    }

    pub(crate) fn with_notes(mut self, notes: impl IntoIterator<Item = Note>) -> Self {
        self.notes.extend(notes);
        self
    }

    /// The game's name.
    pub fn game(&self) -> &'static str {
        self.problem.name()
    }

    /// The size of the instance and its rules, in a line.
    pub fn summary(&self) -> String {
        self.problem.summary()
    }

    /// What was passed over when it was read. Show these to the user.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// The canonical JSON form.
    pub fn to_json(&self) -> Value {
        self.problem.to_json()
    }

    /// The text form.
    pub fn to_text(&self) -> String {
        self.problem.to_text()
    }

    /// The same layout with some rules changed.
    ///
    /// # Errors
    /// If the game has no such rules, or the layout does not fit them.
    pub fn under(&self, rules: &Flags) -> Result<Self, Error> {
        let rules = rules.settings(&[self.rule_flags(), &[Flag::MAX_COST]], self.game()).map_err(Error::Usage)?;
        let changed = self.clone().with_settings(&rules)?;
        changed.check_effect(&rules).map_err(Error::Usage)?;
        Ok(changed)
    }

    pub(crate) fn with_settings(self, rules: &Settings) -> Result<Self, Error> {
        let mut keys = Document::default();
        rules.0.iter().for_each(|(key, value)| keys.set(key, value));
        let extras = Extras::take(&mut keys, self.rule_flags());
        let changed = match self.registration.filter(|_| rules.0.iter().any(|(key, _)| keys.has(key))) {
            Some(game) => (game.under)(&self.problem, &mut keys).and_then(|changed| self.with_game(changed)),
            None => Ok(self),
        };
        changed.and_then(|changed| changed.with_extras(&extras)).map_err(|error| Error::Usage(error.message().into()))
    }

    /// Keeps the notes, the labels and the limit on the cost.
    fn with_game(self, changed: Problem) -> Result<Self, InputError> {
        let problem = self.problem.max_cost.into_iter().try_fold(changed, Problem::within).map_err(InputError::new)?;
        Ok(Self { notes: self.notes, labels: self.labels, ..Self::built_in(problem) })
    }

    pub(crate) fn with_extras(mut self, extras: &Extras) -> Result<Self, InputError> {
        if let Some(field) = &extras.max_cost {
            self.problem = self.problem.within(field.number(0..=u64::MAX)?).map_err(|why| field.error(why))?;
        }
        if let Some(field) = &extras.labels {
            self = self.with_labels(read_labels(field)?).map_err(|why| field.error(why.message()))?;
        }
        Ok(self)
    }

    /// The position before any move.
    ///
    /// ```
    /// let instance = solsat::Instance::parse("Game: scorpion\nStock: 2H\n3H\nAH", None)?;
    /// let dealt = instance.start().play("deal")?;
    /// assert_eq!(dealt.legal_moves(), ["AH -> 2H"]);
    /// assert!(dealt.play("AH -> 2H")?.is_won());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn start(&self) -> Position {
        self.problem.start()
    }

    /// The position after `moves`, which are listed as for [`Instance::verify`].
    ///
    /// # Errors
    /// The outer error is for a list that cannot be read, the inner for an illegal move.
    pub fn play(&self, moves: &str) -> Result<Result<Position, ReplayError>, InputError> {
        self.problem.play(moves)
    }

    /// Decides whether the instance can be won.
    ///
    /// # Errors
    /// If the options do not fit the game, a formula is too large, or an external solver fails.
    pub fn solve(&self, options: &Options) -> Result<Report, Error> {
        self.solve_with_progress(options, |_| {})
    }

    /// Like [`Instance::solve`], for one of many instances: a formula that is too large leaves it undecided.
    pub(crate) fn solve_among_many(&self, options: &Options) -> Result<Report, Error> {
        let options = &options.started();
        match self.solve(options) {
            Err(error @ Error::TooLarge { .. }) => {
                let mut report = self.problem.undecided(error.to_string());
                report.stats.seconds = options.budget().elapsed().as_secs_f64();
                Ok(report)
            }
            solved => solved,
        }
    }

    /// Like [`Instance::solve`], but tells its progress.
    ///
    /// # Errors
    /// As for [`Instance::solve`].
    pub fn solve_with_progress(
        &self,
        options: &Options,
        mut on_progress: impl FnMut(Progress),
    ) -> Result<Report, Error> {
        self.problem.solve(options, &mut on_progress)
    }

    /// Like [`Instance::solve`], but tells its progress and keeps the evidence.
    ///
    /// # Errors
    /// As for [`Instance::solve`].
    pub fn solve_in_full(&self, options: &Options, mut on_progress: impl FnMut(Progress)) -> Result<Solution, Error> {
        self.problem.solve_in_full(options, &mut on_progress)
    }

    /// Builds the instance's formula, however long that takes.
    ///
    /// # Errors
    /// If the options do not fit the game, or the formula is too large.
    pub fn encode(&self, options: &Options, form: Form) -> Result<Encoded, Error> {
        self.problem.encode(options, form, options.untimed_budget())
    }

    /// Writes the instance's formula as DIMACS, with the header that `solsat decode` reads.
    ///
    /// # Errors
    /// If the options do not fit the game, the formula is too large, or writing fails.
    pub fn write_dimacs(&self, options: &Options, out: &mut dyn Write) -> Result<(), Error> {
        self.encode(options, Form::default())?.write(out).map_err(Error::io("write the formula"))
    }

    /// Counts the sequences of moves that end on first reaching the goal. Of `options`, only the limits
    /// on time and memory apply.
    ///
    /// ```
    /// let instance = solsat::Instance::parse("Slots: 2 8 6 1", None)?;
    /// assert_eq!(instance.count(&solsat::Options::default())?.to_string(), "6");
    /// # Ok::<(), solsat::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the game can repeat a position, or time or memory runs out.
    pub fn count(&self, options: &Options) -> Result<Wins, Error> {
        self.problem.count(options)
    }

    /// Replays a list of moves, one a line or as a result's JSON.
    ///
    /// # Errors
    /// The outer error is for a list that cannot be read, the inner for one that does not win.
    pub fn verify(&self, moves: &str) -> Result<Result<Win<String>, ReplayError>, InputError> {
        self.problem.verify(moves)
    }

    /// The single moves that a list stands for, and how it was read. If it is in FreeCell's standard notation and
    /// does not win, it is read in this `dialect`, or without one in that which gets further.
    ///
    /// # Errors
    /// If the list cannot be read.
    pub fn read_move_list(&self, moves: &str, dialect: Option<Dialect>) -> Result<MoveList, InputError> {
        self.problem.read_moves(moves, dialect)
    }

    /// Decides the position after the moves that have been `played`, which are listed as for
    /// [`Instance::verify`].
    ///
    /// # Errors
    /// If the list cannot be read, or for the reasons of [`Instance::solve`].
    pub fn hint(&self, played: &str, options: &Options) -> Result<Hint, Error> {
        self.problem.hint(played, None, options)
    }

    /// Legal `moves` in FreeCell's standard notation, such as `3a`. They follow those that have been
    /// `played`, which are listed as for [`Instance::verify`]. The words need not be one for each move.
    ///
    /// # Errors
    /// If the game has no such notation, or that cannot write one of the moves.
    pub fn in_dialect(&self, dialect: Dialect, played: &str, moves: &[String]) -> Result<Vec<String>, Error> {
        self.problem.in_dialect(dialect, played, moves)
    }

    /// Checks a certificate against this instance.
    ///
    /// # Errors
    /// [`Error::CheckFailed`] names the file at fault, and says what is wrong with it.
    pub fn check(&self, certificate: &Certificate) -> Result<Checked, Error> {
        self.problem.check(certificate, &Budget::default())
    }

    /// The instance on a table, with the moves of `report`'s win or the reason for its loss.
    pub(crate) fn table(&self, report: &Report) -> Option<Table> {
        self.problem.table(report).map(|table| table.labelled(&self.labels))
    }

    /// The table after `moves`, unless the game has no picture.
    pub(crate) fn table_after(&self, moves: &str) -> Result<Result<Option<Table>, ReplayError>, InputError> {
        Ok(self.problem.table_after(moves)?.map(|table| table.map(|table| table.labelled(&self.labels))))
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
