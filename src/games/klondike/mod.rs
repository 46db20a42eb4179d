//! Klondike, with any number of ranks, suits and columns.

mod chains;
mod counts;
mod deal;
mod depict;
mod format;
mod ladder;
mod layout;
mod order;
mod playout;
mod read;
mod rules;
mod spell;
mod steps;
#[cfg(test)]
mod tests;

pub(crate) use rules::{Klondike, Move, Rules};

use super::{Instance, Notation, Registration};

pub(super) const REGISTRATION: Registration = Registration {
    name: Klondike::NAME,
    about: "Build the foundations up by suit, and the tableau down in alternate colours",
    read: |document| Klondike::read(document).map(Instance::new),
    clues: read::CLUES,
    rule_settings: read::RULE_SETTINGS,
    encoding_settings: &[],
    deal_settings: deal::SETTINGS,
    deal: |shuffle, settings| deal::deal(shuffle, settings).map(Instance::new),
};
