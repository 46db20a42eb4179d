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

use engine::Registration;

pub const REGISTRATION: Registration = Registration::of_variants::<setup::Setup>();
