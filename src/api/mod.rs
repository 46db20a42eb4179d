//! The public API: what the layers below export, and the calls that need the list of built-in games.

mod catalogue;
pub mod encode;

pub use crate::base::{Cancel, Stop};
pub use crate::input::{Error, InputError, Note};
pub use crate::pipeline::{Basis, Certificate, Checked, Detail, Options, Progress, Stats, Verdict, VerdictKind};
pub use crate::registry::{
    Advice, Blame, Dealer, Dialect, Estimate, Flags, Grade, Hint, Instance, MoveList, Position, Reader, Report,
    RuleFile, Shuffle, Solution, View, Wins,
};
pub use crate::sat::Solver;

/// Solving a stream of instances, or answering questions about them.
pub mod batch {
    pub use crate::studies::batch::{Answer, Item, Reply, answer, solve, solve_each};
}

/// A game of your own, with everything that the built-in games get from the driver: limits, horizons,
/// lemmas, cheapest wins and certificates.
///
/// Implement [`Game`](crate::game::Game) for the rules, [`Notation`](compile::Notation) for how they are
/// written, and [`Compile`](compile::Compile) with an [`Encoding`](compile::Encoding) for the formula.
/// Then [`Instance::new`] takes the game. `examples/lights_out.rs` does all of this.
pub mod compile {
    pub use crate::base::Budget;
    pub use crate::pipeline::{
        Attempt, Claim, Compile, Decoded, Encoding, EncodingId, Evidence, Finding, Ladder, Lemma, NoEvidence, Optimise,
        Recipe, Request,
    };
    pub use crate::registry::{Notation, Outlook, Resume, StandardMoves, StandardNotation};
}

/// Dealing many seeds, and choosing among the deals.
pub mod deals {
    pub use crate::studies::deals::{Outcome, Selection};
}

/// Formulas for outside solvers, and what those solvers answer.
pub mod dimacs {
    pub use super::catalogue::decode;
    pub use crate::pipeline::{Aim, Form};
    pub use crate::registry::Encoded;
    pub use crate::sat::{Dimacs, SolverOutput, WcnfFormat};
}

/// Sets of benchmark formulas whose answers are known.
pub mod family {
    pub use crate::studies::family::{BROAD, COMPETITION, Entry, Family, Flaw, Origin, Series, read_recipe};
}

/// Reading users' files however they were saved, and writing files whole or not at all.
pub mod files {
    pub use crate::base::{is_taken, replaced_file, write_atomically};
    pub use crate::input::InputFile;
}

/// What a game provides, and the replay through which every win must pass.
pub mod game {
    pub use crate::pipeline::{Game, ReplayError, Win, replay};
}

/// What a program should set up for its whole process. A library leaves these to its host.
pub mod process {
    pub use crate::base::{clean_up_on_signals, release_memory_with};
    pub use crate::sat::serve_splr;
}

/// Hardness reductions, and their test: build the instance, solve it and its source separately, and compare.
pub mod reductions {
    pub use crate::studies::reductions::{
        Agreement, AnyReduction, Built, Comparison, Counterexample, Decider, Graph, Maps, Reduction, Sample,
        SampleTally, Shrinking, Source, SourceAnswer, SourceFormula, TextSource, UnderRules, UserDecider,
        UserGenerator, UserProgram, crosscheck, labelled,
    };
}

/// Exhaustive search over any game: the oracle against which encodings are tested.
///
/// It prunes nothing but repeated positions, so it is right whenever the rules are, and it is only
/// good for small instances.
pub mod search {
    pub use crate::pipeline::{TooManyPositions, any_win, cheapest_win};
}

/// Estimating how many of a game's deals can be won.
pub mod survey {
    pub use crate::studies::survey::{
        Cell, Costs, Grid, Parameters, Shard, Span, Survey, Tally, merge, merge_cells, plot,
    };
}
