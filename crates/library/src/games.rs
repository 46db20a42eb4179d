//! The built-in games. Each module has the type of its game's [evidence](crate::Report::evidence_as).

pub use engine::{Flag, Preset, Registration};

/// Every game that solsat can read and deal.
pub const ALL: &[Registration] = &[
    building::scorpion::REGISTRATION,
    building::klondike::REGISTRATION,
    building::patience::REGISTRATION,
    puzzles::golf::GOLF,
    puzzles::golf::TRIPEAKS,
    puzzles::pyramid::REGISTRATION,
    puzzles::accordion::REGISTRATION,
    puzzles::gaps::REGISTRATION,
    puzzles::peg::REGISTRATION,
    puzzles::uno::REGISTRATION,
    puzzles::stacking::REGISTRATION,
];

/// The game with this name, or the one that has such a preset.
pub fn named(name: &str) -> Option<&'static Registration> {
    Registration::find(ALL, name).ok().map(|named| named.game)
}

/// The evidence of Accordion.
pub mod accordion {
    pub use engine::Searched;
}

/// The evidence of Gaps.
pub mod gaps {
    pub use engine::Searched;
}

/// The evidence of Golf and its kin.
pub mod golf {
    pub use engine::Searched;
}

/// The evidence of Klondike.
pub mod klondike {
    pub use engine::Searched;
}

/// The evidence of the building games.
pub mod patience {
    pub use building::patience::{Dominance, Exhausted};
}

/// The evidence of peg solitaire.
pub mod peg {
    pub use puzzles::peg::{Reason, Uses};
}

/// The evidence of Pyramid.
pub mod pyramid {
    pub use engine::Searched;
}

/// The evidence of Scorpion.
pub mod scorpion {
    pub use building::scorpion::Deadlock;
}

/// The evidence of stacking.
pub mod stacking {
    pub use puzzles::stacking::LeastCost;
}

/// The evidence of UNO.
pub mod uno {
    pub use puzzles::uno::Strategy;
}
