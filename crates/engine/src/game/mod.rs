//! What a game implements. It needs [`Game`], [`Notation`] and [`Compile`]. Every other capability is optional, and is
//! attached by a method of [`Compile`].

mod best;
mod capabilities;
mod compile;
mod encoding;
mod evidence;
mod flags;
mod grade;
mod guarantee;
mod notation;
mod options;
mod player;
mod replay;
mod verdict;

pub use best::{Best, Furthest, Score, Scoring};
pub use capabilities::{Count, Depict, Listing, Optimise, Outlook, Picture, Resume, Resumer};
pub use checker::{Game, Positions, Pruning, Shortcut, Shortcuts};
pub use compile::{Attempt, Compile, Finding, Method, Request, Schedule};
pub use encoding::{Decoded, Encoding, EncodingId, Lemma, Recipe, Translated, unit_costs};
pub use evidence::{Evidence, NoEvidence, Searched};
pub use flags::{Flag, Flags, Settings};
pub use grade::Grade;
pub use guarantee::{Aim, Guarantee};
pub use notation::{Dialect, Notation, StandardMoves, StandardNotation, add_present};
pub use options::{Detail, Methods, Options};
pub use player::{Played, Player, Playing, Ranking, Scale};
pub use replay::{ReplayError, Win, replay};
pub use verdict::{Stats, Verdict, VerdictKind};
