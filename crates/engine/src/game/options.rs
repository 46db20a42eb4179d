//! What a user can ask of a solve.

use std::time::Duration;

use base::{Budget, Cancel};
use bytesize::ByteSize;
use checker::Shortcut;
use sat::Solver;

/// How to solve or encode. Start from [`Options::default`] and set what you need.
#[derive(Clone, Debug)]
pub struct Options {
    /// The SAT solver.
    pub solver: Solver,
    /// The encoding to solve with. Other methods still serve where it cannot decide, unless
    /// [`Methods::Formulas`] is chosen. By default the game chooses.
    pub encoding: Option<String>,
    /// Look only for wins within this many steps.
    pub horizon: Option<usize>,
    /// Give up after this much wall-clock time.
    pub timeout: Option<Duration>,
    /// Give up rather than let the process hold more than this many bytes. By default, only work
    /// that would exhaust the machine is stopped.
    pub max_memory: Option<u64>,
    /// Find a win of least cost, and prove it least.
    pub optimal: bool,
    /// Whether a result is made easier to follow: a win is shortened, and with [`Detail::Core`] a loss is
    /// put down to a few cards. It is on by default, takes tens of milliseconds, and is the same on every run.
    pub polish: bool,
    /// Give a win its [`Grade`](crate::Grade).
    pub grade: bool,
    /// Also find the [most cards](crate::Best) that can go up or be cleared.
    pub best: bool,
    /// A hint uses only the cards that a player has seen, from the deal and the moves that he has played.
    pub blind: bool,
    /// Which kinds of method may decide.
    pub methods: Methods,
    /// The shortcuts that no search and no certificate may take.
    pub without: Vec<Shortcut>,
    /// Build the certificate of each verdict, and check it before answering.
    pub certify: bool,
    /// Keep the certificate of a verdict in its [`Solution`](crate::Solution).
    pub certificate: bool,
    /// How much to say of why a game is lost.
    pub detail: Detail,
    /// A handle by which another thread can end the work.
    pub cancel: Option<Cancel>,
    /// Switches of the chosen encoding, by the names of their flags.
    pub switches: Vec<String>,
    /// Refuse a formula estimated to have more clauses than this.
    pub max_clauses: u64,
    /// How many threads one solve may use. With more than one, a hard instance may be decided by another
    /// method, or won by other moves, from run to run. The search for a cheapest win uses only one.
    pub threads: usize,
    /// The clock that all work with these options shares, once it has been started.
    #[doc(hidden)]
    pub running: Option<Budget>,
}

/// Which kinds of method may decide an instance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Methods {
    /// Playouts and searches may come before the formulas.
    #[default]
    All,
    /// The formulas come first, after only the reasons that can be read off an instance, such as a cycle of
    /// waiting cards.
    FormulasFirst,
    /// Formulas and nothing else; and if [`Options::encoding`] is set, its formulas alone.
    Formulas,
}

impl Methods {
    /// The choice that the flags `--no-presolve` and `--formula-only` make together.
    pub fn of_flags(no_presolve: bool, formula_only: bool) -> Self {
        match (no_presolve, formula_only) {
            (_, true) => Self::Formulas,
            (true, false) => Self::FormulasFirst,
            (false, false) => Self::All,
        }
    }
}

/// How much to say of why a game is lost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Detail {
    /// Only the verdict matters, so the quickest method is best.
    Verdict,
    /// Prefer a method that gives a reason, such as a pagoda, to one that gives none.
    #[default]
    Reason,
    /// Also name the few cards or holes that a loss is about, if that is cheap.
    Core,
}

impl Options {
    /// The default of [`Options::max_clauses`]. It is about 800 MB of clauses, before a solver takes its copy.
    pub const DEFAULT_MAX_CLAUSES: u64 = 50_000_000;

    /// Reads a value for [`Options::max_memory`], such as `500M` or `2G`. A bare number is megabytes.
    ///
    /// # Errors
    /// Says how a size is written.
    pub fn parse_memory(text: &str) -> Result<u64, String> {
        let with_unit = if text.parse::<f64>().is_ok() { format!("{text} MB") } else { text.into() };
        match with_unit.parse::<ByteSize>() {
            Ok(ByteSize(bytes @ 1..)) => Ok(bytes),
            _ => Err("expected a size, such as 500M or 2G".into()),
        }
    }

    /// The same options with the clock running, so that the timeout covers all that is done with them.
    /// Otherwise each call starts a clock of its own.
    #[must_use]
    pub fn started(&self) -> Self {
        Self { running: Some(self.budget()), ..self.clone() }
    }

    /// For work that only needs the verdict, or some win.
    pub fn unpolished(&self) -> Self {
        Self { polish: false, grade: false, best: false, ..self.clone() }
    }

    /// The running budget, or else one whose clock starts now.
    pub fn budget(&self) -> Budget {
        self.running.clone().unwrap_or_else(|| Budget::new(self.timeout, self.max_memory, self.cancel.clone()))
    }

    /// For work that must be finished however long it takes.
    pub fn untimed_budget(&self) -> Budget {
        Budget::new(None, self.max_memory, self.cancel.clone())
    }

    /// Whether playouts and searches may come before the formulas.
    pub fn may_search(&self) -> bool {
        self.methods == Methods::All
    }

    /// Whether a loss counts only if it comes with evidence or a proof.
    pub fn needs_certificate(&self) -> bool {
        self.certify || self.certificate
    }
}

impl Default for Options {
    fn default() -> Self {
        Self {
            solver: Solver::default(),
            encoding: None,
            horizon: None,
            timeout: None,
            max_memory: None,
            optimal: false,
            polish: true,
            grade: false,
            best: false,
            blind: false,
            methods: Methods::All,
            without: Vec::new(),
            certify: false,
            certificate: false,
            detail: Detail::default(),
            cancel: None,
            switches: Vec::new(),
            max_clauses: Self::DEFAULT_MAX_CLAUSES,
            threads: 1,
            running: None,
        }
    }
}
