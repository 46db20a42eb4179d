//! UNO for one player, for two who cooperate, and for two who compete.

mod card;
mod deal;
mod depict;
mod features;
mod format;
mod hand;
mod matching;
mod pairing;
mod read;
mod resume;
mod rotation;
mod rules;
mod schedule;
mod steps;
#[cfg(test)]
mod tests;
mod trail;

use engine::{Compile, Problem, Registration};

pub use card::Card;
pub use matching::Strategy;
pub use rotation::Network;
pub use rules::{Mode, Uno};

pub const REGISTRATION: Registration = Registration {
    name: format::NAME,
    about: "Play cards that match the last one in colour or number",
    read: |document| Uno::read(document).map(Problem::new),
    clues: read::CLUES,
    presets: &[],
    rule_files: None,
    rule_flags: read::RULE_FLAGS,
    under: |game, keys| game.typed::<Uno>().with_rules(keys).map(Problem::new),
    idle_rules: |_| Vec::new(),
    switches: Uno::SWITCHES,
    encodings: Uno::ENCODINGS,
    deal_flags: deal::FLAGS,
    deal: |shuffle, settings| deal::deal(shuffle, settings).map(Problem::new),
};
