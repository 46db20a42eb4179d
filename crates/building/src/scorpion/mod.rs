//! Scorpion, with any number of ranks, suits and columns.

mod deal;
mod depict;
mod format;
mod house;
mod order;
mod plan;
mod player;
mod playout;
mod precedence;
mod rules;
mod runs;
mod schedule;
mod steps;
#[cfg(test)]
mod tests;

use engine::{Compile, Registration, Shuffle};

use crate::patience::HouseRules;

pub(super) use order::{Opening, Order};
pub use precedence::Deadlock;
pub use rules::{Move, Scorpion};

pub const REGISTRATION: Registration = Registration {
    name: format::NAME,
    about: "Build each suit down from its king, moving any face-up card with all that lies on it",
    read: |document| Scorpion::read(document).map(|(game, rules)| game.with_house_rules(rules)),
    clues: format::CLUES,
    presets: &[],
    rule_files: None,
    rule_flags: house::RULE_FLAGS,
    under: house::under,
    idle_rules: |_| Vec::new(),
    switches: Scorpion::SWITCHES,
    encodings: Scorpion::ENCODINGS,
    deal_flags: deal::FLAGS,
    deal: |shuffle, settings| {
        let rules =
            if matches!(shuffle, Shuffle::Pysol(_)) { HouseRules::NONE.as_in_pysol() } else { HouseRules::NONE };
        Ok(deal::deal(shuffle, settings)?.with_house_rules(rules))
    },
};
