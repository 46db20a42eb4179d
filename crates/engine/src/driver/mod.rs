//! From a game to a verdict: the one place where formulas are built and solved, and their answers judged.

mod best;
mod cheapest;
mod compiled;
mod decode;
mod explain;
mod form;
mod header;
mod prove;
mod record;
mod solve;
mod solved;

pub(crate) use best::no_score;
pub use compiled::Compiled;
pub use decode::{decode, rebuild};
pub use form::{Form, encode};
pub use header::{Cnf, Header};
pub use record::{Progress, Record, Refutation};
pub use solve::{Job, solve};
pub use solved::Solved;
