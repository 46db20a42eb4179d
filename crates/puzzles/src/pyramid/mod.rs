//! Pyramid.

mod count;
mod depict;
mod format;
mod moves;
mod pairs;
mod player;
mod positions;
mod removals;
mod rules;
mod schedule;
mod search;
mod setup;
mod shortest;
mod steps;
#[cfg(test)]
mod tests;

use engine::Registration;

pub const REGISTRATION: Registration = Registration::of_variants::<setup::PyramidVariant>();
