//! From a game to a verdict: what a game and its encodings provide, and the one driver that runs them.
//!
//! ```text
//! game -> ladder of attempts -> formula -> solver -> model -> moves -> replay -> verdict
//! ```

mod beam;
mod certificate;
mod checker;
mod claim;
mod compile;
mod compiled;
mod count;
mod decode;
mod driver;
mod encoding;
mod explain;
mod form;
mod game;
mod guarantee;
mod header;
mod options;
mod record;
mod search;
mod shorten;
mod verdict;

pub use beam::Searched;
pub(crate) use beam::{Beamable, Beamed, Packed, beam, undone_by_beam};
pub use certificate::Certificate;
pub(crate) use checker::check_certificate;
pub use checker::{Basis, Checked};
pub use claim::Claim;
pub(crate) use claim::Undone;
pub use compile::{Attempt, Compile, Evidence, Finding, Ladder, NoEvidence, Optimise, Request};
pub(crate) use compiled::Compiled;
pub(crate) use count::{Count, Paths, count_by_rules, count_paths};
pub(crate) use decode::decode;
pub(crate) use driver::solve;
pub(crate) use encoding::unit_costs;
pub use encoding::{Decoded, Encoding, EncodingId, Lemma, Recipe};
pub use form::Form;
pub(crate) use form::encode;
pub use game::{Game, ReplayError, Win, replay};
pub use guarantee::{Aim, Guarantee};
pub(crate) use header::{Cnf, Header};
pub use options::{Detail, Options};
pub use record::Progress;
pub(crate) use record::{Record, Refutation};
pub(crate) use search::any_win_until;
pub use search::{TooManyPositions, any_win, cheapest_win};
pub(crate) use shorten::{shorten_by_rules, work_for};
pub(crate) use verdict::{Grounds, Solved};
pub use verdict::{Stats, Verdict, VerdictKind};
