//! An instance of any game, behind one type.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use console::Style;
use serde::{Serialize, Serializer};
use serde_json::Value;

use super::erased::{AnyGame, Erased};
use super::extras::{Extras, read_labels};
use super::{
    Depict, Dialect, Flag, Flags, Hint, IdleRule, MoveList, Notation, Player, Position, Report, Resume, Settings,
};
use crate::base::{Budget, Table};
use crate::input::{Document, Error, InputError, Note};
use crate::pipeline::{Certificate, Checked, Compile, Count, Header, Options, Progress, ReplayError, Win};
use crate::sat::{Dimacs, SolverOutput};

/// A game that comes with solsat, and so works with every command.
pub(crate) trait BuiltIn:
    Player<State: Send + Sync> + Count + Notation + Depict + Clone + Send + Sync + 'static
{
    /// The flags that override an instance's keys.
    const RULES: &'static [Flag] = &[];
    /// The flags that switch parts of an encoding on.
    const SWITCHES: &'static [Flag] = &[];

    /// The same layout under the rules that `keys` change, which another type may play. The keys are
    /// among [`BuiltIn::RULES`].
    fn under(&self, _keys: &mut Document) -> Result<Instance, InputError> {
        Ok(Instance::built_in(self.clone()))
    }

    fn idle_rules(&self) -> Vec<IdleRule> {
        Vec::new()
    }
}

type Under = dyn Fn(&dyn Any, &mut Document) -> Result<Instance, InputError> + Send + Sync;

/// One deal, board or hand of any game. Copies are cheap.
#[derive(Clone)]
pub struct Instance {
    pub(super) game: Arc<dyn AnyGame>,
    notes: Vec<Note>,
    pub(super) labels: Arc<[String]>,
    rule_flags: &'static [Flag],
    under: Option<Arc<Under>>,
    idle_rules: fn(&dyn Any) -> Vec<IdleRule>,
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

    pub(crate) fn built_in<G: BuiltIn>(game: G) -> Self {
        Self::built_in_with(game, G::RULES, G::under)
    }

    /// For a type that plays another game, whose rules have their own flags.
    pub(crate) fn built_in_with<G: BuiltIn>(
        game: G,
        rule_flags: &'static [Flag],
        under: fn(&G, &mut Document) -> Result<Self, InputError>,
    ) -> Self {
        let under =
            move |game: &dyn Any, keys: &mut Document| under(game.downcast_ref().expect("it keeps its type"), keys);
        let idle_rules = |game: &dyn Any| G::idle_rules(game.downcast_ref().expect("it keeps its type"));
        Self { rule_flags, under: Some(Arc::new(under)), idle_rules, ..Self::of(Erased::built_in(game, G::SWITCHES)) }
    }

    fn of(game: impl AnyGame + 'static) -> Self {
        let (notes, labels) = (Vec::new(), Arc::default());
        Self { game: Arc::new(game), notes, labels, rule_flags: &[], under: None, idle_rules: |_| Vec::new() }
    }

    pub(super) fn idle_rules(&self) -> Vec<IdleRule> {
        (self.idle_rules)(self.game.as_any())
    }

    /// The rules that `flags` set to no effect.
    pub(super) fn idle_flags(&self, flags: &Settings) -> Vec<IdleRule> {
        let is_set = |rule: &IdleRule| flags.text(rule.key).is_some();
        if flags.0.is_empty() { Vec::new() } else { self.idle_rules().into_iter().filter(is_set).collect() }
    }

    /// Fails if `flags` set a rule that cannot have had an effect at any point of this game.
    pub(super) fn check_effect(&self, flags: &Settings) -> Result<(), String> {
        self.idle_flags(flags).iter().find(|rule| !rule.may_be_used_up).map_or(Ok(()), |rule| Err(rule.complaint()))
    }

    pub(crate) fn with_notes(mut self, notes: impl IntoIterator<Item = Note>) -> Self {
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

    /// What was passed over when it was read. Show these to the user.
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
        let rules = rules.settings(&[self.rule_flags, &[Flag::MAX_COST]], self.game()).map_err(Error::Usage)?;
        let changed = self.clone().with_settings(&rules)?;
        changed.check_effect(&rules).map_err(Error::Usage)?;
        Ok(changed)
    }

    pub(super) fn with_settings(self, rules: &Settings) -> Result<Self, Error> {
        let mut keys = Document::default();
        rules.0.iter().for_each(|(key, value)| keys.set(key, value));
        let extras = Extras::take(&mut keys, self.rule_flags);
        let changed = match self.under.as_ref().filter(|_| rules.0.iter().any(|(key, _)| keys.has(key))) {
            Some(under) => under(self.game.as_any(), &mut keys).and_then(|changed| self.carried_to(changed)),
            None => Ok(self),
        };
        changed.and_then(|changed| changed.with_extras(&extras)).map_err(|error| Error::Usage(error.message().into()))
    }

    /// Gives `changed` what this has besides its game.
    fn carried_to(&self, changed: Self) -> Result<Self, InputError> {
        let changed = Self { labels: Arc::clone(&self.labels), ..changed.with_notes(self.notes.clone()) };
        self.game.max_cost().into_iter().try_fold(changed, Self::within).map_err(InputError::new)
    }

    pub(super) fn with_extras(mut self, extras: &Extras) -> Result<Self, InputError> {
        if let Some(field) = &extras.max_cost {
            self = self.within(field.number(0..=u64::MAX)?).map_err(|why| field.error(why))?;
        }
        if let Some(field) = &extras.labels {
            self = self.with_labels(read_labels(field)?).map_err(|why| field.error(why.message()))?;
        }
        Ok(self)
    }

    /// The same instance, in which only a game that costs at most `max_cost` is a win.
    fn within(self, max_cost: u64) -> Result<Self, String> {
        Ok(Self { game: self.game.within(max_cost)?, ..self })
    }

    /// The position before any move.
    pub fn start(&self) -> Position {
        Position::new(&self.game, self.game.start(), 0)
    }

    /// The position after `moves`, which are listed as for [`Instance::verify`].
    ///
    /// # Errors
    /// The outer error is for a list that cannot be read, the inner for an illegal move.
    pub fn play(&self, moves: &str) -> Result<Result<Position, ReplayError>, InputError> {
        Ok(self.game.play_all(moves)?.map(|(state, played)| Position::new(&self.game, state, played)))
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
                let mut report = self.game.undecided(error.to_string());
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
        Ok(self.race(&options.started(), &mut on_progress)?.0)
    }

    /// Replays a list of moves, one a line or as a result's JSON.
    ///
    /// # Errors
    /// The outer error is for a list that cannot be read, the inner for one that does not win.
    pub fn verify(&self, moves: &str) -> Result<Result<Win<String>, ReplayError>, InputError> {
        self.game.verify(moves)
    }

    /// The single moves that a list stands for, as solsat writes them. They need not be legal.
    ///
    /// # Errors
    /// If the list cannot be read.
    pub fn read_moves(&self, moves: &str) -> Result<Vec<String>, InputError> {
        Ok(self.read_move_list(moves, None)?.moves)
    }

    /// Like [`Instance::read_moves`], with how the list was read. If it is in FreeCell's standard notation and
    /// does not win, it is read in this `dialect`, or without one in that which gets further.
    ///
    /// # Errors
    /// If the list cannot be read.
    pub fn read_move_list(&self, moves: &str, dialect: Option<Dialect>) -> Result<MoveList, InputError> {
        self.game.read_moves(moves, dialect)
    }

    /// What is passed over when `moves` is read as a list of moves.
    ///
    /// # Errors
    /// If the list cannot be read.
    pub fn notes_on_moves(&self, moves: &str) -> Result<Vec<Note>, InputError> {
        Ok(self.read_move_list(moves, None)?.notes)
    }

    /// Decides the position after the moves that have been `played`, which are listed as for
    /// [`Instance::verify`].
    ///
    /// # Errors
    /// If the list cannot be read, or for the reasons of [`Instance::solve`].
    pub fn hint(&self, played: &str, options: &Options) -> Result<Hint, Error> {
        self.game.hint(played, options)
    }

    /// Legal `moves` in FreeCell's standard notation, such as `3a`. They follow those that have been
    /// `played`, which are listed as for [`Instance::verify`].
    ///
    /// # Errors
    /// If the game has no such notation, or that cannot write one of the moves.
    pub fn in_standard_notation(&self, played: &str, moves: &[String]) -> Result<Vec<String>, Error> {
        self.in_dialect(Dialect::Standard, played, moves)
    }

    /// Like [`Instance::in_standard_notation`], in either dialect. The words need not be one for each move.
    ///
    /// # Errors
    /// If the game has no such notation, or that cannot write one of the moves.
    pub fn in_dialect(&self, dialect: Dialect, played: &str, moves: &[String]) -> Result<Vec<String>, Error> {
        self.game.in_dialect(dialect, played, moves)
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
        self.game.table(report).map(|table| table.labelled(&self.labels))
    }

    /// The table after `moves`, unless the game has no picture.
    pub(crate) fn table_after(&self, moves: &str) -> Result<Result<Option<Table>, ReplayError>, InputError> {
        Ok(self.game.table_after(moves)?.map(|table| table.map(|table| table.labelled(&self.labels))))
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
