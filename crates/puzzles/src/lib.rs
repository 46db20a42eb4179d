//! The games in which nothing is built. Each has a folder.

pub mod accordion;
pub mod gaps;
pub mod golf;
pub mod peg;
pub mod pyramid;
pub mod stacking;
pub mod uno;
