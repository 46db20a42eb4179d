//! Exhaustive search as an oracle, and the tests that every game gets.

pub mod closed_sets;
pub mod conformance;
mod costs;
pub mod counts;
mod oracle;
mod players;
pub mod polish;
pub mod variants;

pub use oracle::*;
