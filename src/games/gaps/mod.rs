//! Gaps, which is also called Montana, without redeals.

mod depict;
mod format;
mod ladder;
mod order;
mod rules;
mod search;
mod setup;
mod stays;
mod steps;
#[cfg(test)]
mod tests;

pub use crate::pipeline::Searched;
use crate::registry::Registration;

pub(crate) const REGISTRATION: Registration = Registration::of_variants::<setup::Setup>();
