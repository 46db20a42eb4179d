//! UNO for one player, for two who cooperate, and for two who compete.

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

pub(crate) use rules::{Card, Mode, Uno};

use super::{Instance, Notation, Registration};

pub(super) const REGISTRATION: Registration = Registration {
    name: Uno::NAME,
    about: "Play cards that match the last one in colour or number",
    read: |document| Uno::read(document).map(Instance::new),
    clues: read::CLUES,
    rule_settings: read::RULE_SETTINGS,
    encoding_settings: &[],
    deal_settings: deal::SETTINGS,
    deal: |shuffle, settings| deal::deal(shuffle, settings).map(Instance::new),
};
