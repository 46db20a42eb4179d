//! The body of the library `solsat`: its public API, its studies, and its rendering.

#![warn(missing_docs)]

mod catalogue;
mod dealer;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod fuzzing;
pub mod games;
mod instance;
mod reading;
pub mod render;
mod studies;

pub use base::input::{Error, InputError, Note};
pub use base::{Cancel, Stop};
pub use dealer::Dealer;
pub use engine::{
    Advice, Best, Blame, Dialect, Estimate, Flags, Grade, Hint, MoveList, Numbering, Position, Report, Shuffle,
    Solution, Wins,
};
pub use engine::{
    Basis, Certificate, Checked, Detail, Methods, Options, Progress, Shortcut, Stats, Trust, Verdict, VerdictKind,
};
pub use instance::Instance;
use reading::Question;
pub use reading::{Reader, RuleFile, View};
pub use sat::Solver;

/// Solving a stream of instances, or answering questions about them.
pub mod batch {
    pub use crate::studies::batch::{Answer, Item, Reply, answer, solve, solve_each};
}

/// Playing cards and decks, for the built-in card games and for your own.
pub mod cards {
    pub use engine::cards::{Card, Deck, PysolNumber, Spaces};
}

/// A game of your own, with everything that the built-in games get from the driver: limits, horizons,
/// lemmas, cheapest wins and certificates.
///
/// Implement [`Game`](crate::game::Game) for the rules, [`Notation`](compile::Notation) for how they are
/// written, and [`Compile`](compile::Compile) with an [`Encoding`](compile::Encoding) for the formula.
/// Then [`Instance::new`] takes the game. `examples/lights_out.rs` does all of this.
pub mod compile {
    pub use base::Budget;
    pub use engine::{
        Attempt, Claim, Compile, Decoded, Encoding, EncodingId, Evidence, Finding, Lemma, NoEvidence, Optimise, Recipe,
        Request, Schedule,
    };
    pub use engine::{Notation, Outlook, Resume, Resumer, StandardMoves, StandardNotation};
}

/// Dealing many seeds, and choosing among the deals.
pub mod deals {
    pub use crate::studies::deals::{Outcome, Selection};
}

/// Formulas for outside solvers, and what those solvers answer.
pub mod dimacs {
    pub use super::catalogue::decode;
    pub use engine::Encoded;
    pub use engine::{Aim, Form};
    pub use sat::{Dimacs, SolverOutput, WcnfFormat};
}

/// What an [`Encoding`](compile::Encoding) is written in.
pub mod encode {
    pub use engine::Guarantee;
    pub use sat::{Formula, Lit, Model};
}

/// Sets of benchmark formulas whose answers are known.
pub mod family {
    pub use crate::studies::family::{BROAD, COMPETITION, Entry, Family, Flaw, Origin, Series, read_recipe};
}

/// Reading users' files however they were saved, and writing files whole or not at all.
pub mod files {
    pub use base::input::InputFile;
    pub use base::{is_taken, replaced_file, write_atomically};
}

/// What a game provides, and the replay through which every win must pass.
pub mod game {
    pub use engine::{Game, ReplayError, Win, replay};
}

/// What a program should set up for its whole process. A library leaves these to its host.
pub mod process {
    pub use base::{clean_up_on_signals, measure_memory_with, release_memory_with};
    pub use sat::serve_splr;
}

/// Hardness reductions, and their test: build the instance, solve it and its source separately, and compare.
pub mod reductions {
    pub use crate::studies::reductions::{
        Agreement, AnyReduction, Built, Check, Comparison, Counterexample, Decider, Graph, Maps, Reduction, Sample,
        SampleTally, Shrinking, Source, SourceAnswer, SourceFormula, Strategy, TextSource, UnderRules, UserDecider,
        UserGenerator, UserProgram, UserStrategy, WithStrategy, crosscheck, labelled,
    };
}

/// Exhaustive search over any game: the oracle against which encodings are tested.
///
/// It prunes nothing but repeated positions, so it is right whenever the rules are, and it is only
/// good for small instances.
pub mod search {
    pub use engine::{TooManyPositions, any_win, cheapest_win};
}

/// Estimating how many of a game's deals can be won.
pub mod survey {
    pub use crate::studies::survey::{
        Cell, Costs, Grid, Parameters, Shard, Span, Survey, Tally, merge, merge_cells, plot,
    };
}
