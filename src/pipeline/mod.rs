//! From a game to a verdict: what an encoding provides, and the one driver that runs them all.
//!
//! ```text
//! game -> ladder of attempts -> formula -> solver -> model -> moves -> replay -> verdict
//! ```

pub(crate) mod certificate;
mod decode;
mod driver;
mod encoding;
mod explain;
mod guarantee;
mod header;
mod options;
mod record;
mod verdict;

pub(crate) use decode::decode;
pub(crate) use driver::solve;
pub(crate) use encoding::{
    Attempt, Compile, Compiled, Decoded, Encoding, EncodingId, Finding, Grounds, Ladder, Lemma, Recipe, Request,
};
pub use guarantee::Guarantee;
pub(crate) use header::{Cnf, Header, Style};
pub use options::Options;
pub(crate) use record::{Progress, Record, Refutation, Wanted};
pub(crate) use verdict::Solved;
pub use verdict::{Stats, Verdict};
