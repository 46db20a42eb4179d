//! The built-in games. Each module has the type of its game's [evidence](crate::Report::evidence_as).

pub use crate::registry::{Flag, Preset, Registration};

/// A game is one folder, and its name in this list.
macro_rules! games {
    ($($game:ident),+) => {
        $(pub mod $game;)+

        /// Every game that solsat can read and deal.
        pub const ALL: &[Registration] = &[$($game::REGISTRATION),+];
    };
}

games!(scorpion, klondike, patience, peg, uno, stacking);
