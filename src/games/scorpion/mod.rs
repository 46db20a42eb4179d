//! Scorpion, with any number of ranks, suits and columns.

mod deal;
mod depict;
mod format;
mod ladder;
mod order;
mod plan;
mod precedence;
mod rules;
mod runs;
mod steps;
#[cfg(test)]
mod tests;

pub(super) use order::{Opening, Order};
pub(crate) use rules::{Move, Scorpion};

use super::{Instance, Notation, Registration};

pub(super) const REGISTRATION: Registration = Registration {
    name: Scorpion::NAME,
    about: "Build each suit down from its king, moving any face-up card with all that lies on it",
    read: |document| Scorpion::read(document).map(Instance::new),
    clues: format::CLUES,
    rule_settings: &[],
    encoding_settings: &[],
    deal_settings: deal::SETTINGS,
    deal: |shuffle, settings| deal::deal(shuffle, settings).map(Instance::new),
};
