//! Golf, Black Hole and TriPeaks. They differ only in which cards cover which, so one type plays them all.

mod columns;
mod count;
mod depict;
mod format;
mod hopeless;
mod keys;
mod moves;
mod packed;
mod peaks;
mod player;
mod plays;
mod positions;
mod rules;
mod schedule;
mod search;
mod steps;
#[cfg(test)]
mod tests;

use engine::Registration;

pub const GOLF: Registration = Registration::of_variants::<columns::Columns>();
pub const TRIPEAKS: Registration = Registration::of_variants::<peaks::Peaks>();
