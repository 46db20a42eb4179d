//! A game without its types. These thin adapters are all that is compiled for each game.

mod compile;
mod game;
mod values;

pub use compile::{AnyCompile, AnyFinding, AnySchedule, Grounds};
pub use game::AnyGame;
pub use values::{AnyMove, AnyState};
