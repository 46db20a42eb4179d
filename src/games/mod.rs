//! The built-in games. Each module has the type of its game's [evidence](crate::Report::evidence_as).

pub mod accordion;
pub mod gaps;
pub mod golf;
pub mod klondike;
pub mod patience;
pub mod peg;
pub mod pyramid;
pub mod scorpion;
pub mod stacking;
pub mod uno;

pub use crate::registry::{Flag, Preset, Registration};

/// Every game that solsat can read and deal.
pub const ALL: &[Registration] = &[
    scorpion::REGISTRATION,
    klondike::REGISTRATION,
    patience::REGISTRATION,
    golf::GOLF,
    golf::TRIPEAKS,
    pyramid::REGISTRATION,
    accordion::REGISTRATION,
    gaps::REGISTRATION,
    peg::REGISTRATION,
    uno::REGISTRATION,
    stacking::REGISTRATION,
];
