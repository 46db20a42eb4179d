//! Scorpion, with any number of ranks, suits and columns.

mod deal;
mod depict;
mod format;
mod house;
mod ladder;
mod order;
mod plan;
mod playout;
mod precedence;
mod rules;
mod runs;
mod steps;
#[cfg(test)]
mod tests;

use crate::games::patience::HouseRules;
use crate::pipeline::Compile;
use crate::registry::{BuiltIn, Instance, Registration};

pub(super) use order::{Opening, Order};
pub use precedence::Deadlock;
pub(crate) use rules::{Move, Scorpion};

pub(crate) const REGISTRATION: Registration = Registration {
    name: format::NAME,
    about: "Build each suit down from its king, moving any face-up card with all that lies on it",
    read: |document| {
        let rules = HouseRules::NONE.changed(document)?;
        Ok(Scorpion::read(document)?.with_house_rules(rules))
    },
    clues: format::CLUES,
    presets: &[],
    rule_files: None,
    rule_flags: Scorpion::RULES,
    switches: Scorpion::SWITCHES,
    encodings: Scorpion::ENCODINGS,
    deal_flags: deal::FLAGS,
    deal: |shuffle, settings| deal::deal(shuffle, settings).map(Instance::built_in),
};
