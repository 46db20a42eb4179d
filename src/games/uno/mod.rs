//! UNO for one player, for two who cooperate, and for two who compete.

mod card;
mod deal;
mod depict;
mod features;
mod format;
mod hand;
mod ladder;
mod matching;
mod pairing;
mod read;
mod resume;
mod rules;
mod steps;
#[cfg(test)]
mod tests;
mod trail;

use crate::input::{Document, InputError};
use crate::pipeline::Compile;
use crate::registry::{BuiltIn, Flag, Instance, Player, Registration};

pub(crate) use card::Card;
pub use matching::Strategy;
pub(crate) use rules::{Mode, Uno};

pub(crate) const REGISTRATION: Registration = Registration {
    name: format::NAME,
    about: "Play cards that match the last one in colour or number",
    read: |document| Uno::read(document).map(Instance::built_in),
    clues: read::CLUES,
    presets: &[],
    rule_files: None,
    rule_flags: Uno::RULES,
    switches: Uno::SWITCHES,
    encodings: Uno::ENCODINGS,
    deal_flags: deal::FLAGS,
    deal: |shuffle, settings| deal::deal(shuffle, settings).map(Instance::built_in),
};

impl Player for Uno {
    fn pieces(&self) -> usize {
        self.hands.iter().map(Vec::len).sum()
    }
}

impl BuiltIn for Uno {
    const RULES: &'static [Flag] = read::RULE_FLAGS;

    fn under(&self, keys: &mut Document) -> Result<Instance, InputError> {
        self.with_rules(keys).map(Instance::built_in)
    }
}
