//! Building games such as FreeCell, Spider, Yukon and Canfield: one game, whose rules are an input.

mod depict;
mod exhausted;
mod format;
mod keys;
mod ladder;
mod moves;
mod parse;
mod pieces;
mod read;
mod rules;
mod search;
mod snapshots;
mod steps;
#[cfg(test)]
mod tests;
mod values;

use crate::pipeline::Compile;
use crate::registry::{BuiltIn, Clues, Instance, Registration};

pub use exhausted::Exhausted;
pub(crate) use rules::Patience;
pub use search::Dominance;

pub(crate) const REGISTRATION: Registration = Registration {
    name: format::NAME,
    about: "Any building game, such as FreeCell or Spider, by rules that are an input",
    read: |document| Patience::read(document).map(Instance::built_in),
    clues: Clues { resembles: |_| false, has_cards: false, rules: &[], pysol_difference: None },
    rule_flags: Patience::RULES,
    switches: Patience::SWITCHES,
    encodings: Patience::ENCODINGS,
    deal_flags: &[],
    deal: |_, _| Err("give a layout".into()),
};

impl BuiltIn for Patience {}
