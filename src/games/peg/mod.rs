//! Peg solitaire, on any board of a square or triangular grid.

mod board;
mod deal;
mod depict;
mod fewest;
mod format;
mod ladder;
mod meet;
mod packed;
mod pagoda;
mod parity;
mod picture;
mod pruning;
mod read;
mod reason;
mod rules;
mod steps;
mod sweeps;
#[cfg(test)]
mod tests;

use rules::Peg;

use super::{Instance, Notation, Registration};

pub(super) const REGISTRATION: Registration = Registration {
    name: Peg::NAME,
    about: "Jump pegs over each other until only the goal's are left",
    read: |document| Peg::read(document).map(Instance::new),
    clues: read::CLUES,
    rule_settings: &[],
    encoding_settings: pruning::SETTINGS,
    deal_settings: deal::SETTINGS,
    deal: |shuffle, settings| deal::deal(shuffle, settings).map(Instance::new),
};
