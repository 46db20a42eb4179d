//! Peg solitaire, on any board of a square or triangular grid.

mod beam;
mod board;
mod count;
mod deal;
mod depict;
mod fewest;
mod format;
mod illustrate;
mod meet;
mod packed;
mod pagoda;
mod parity;
mod picture;
mod positions;
mod programs;
mod pruning;
mod read;
mod reason;
mod rules;
mod schedule;
mod sparse;
mod steps;
mod sweeps;
#[cfg(test)]
mod tests;
mod uses;

pub use picture::without_stars;
pub use reason::Reason;
use rules::Peg;
pub use uses::Uses;

use engine::{Compile, Problem, Registration};

pub const REGISTRATION: Registration = Registration {
    name: format::NAME,
    about: "Jump pegs over each other until only the goal's are left",
    read: |document| Peg::read(document).map(Problem::new),
    clues: read::CLUES,
    presets: &[],
    rule_files: None,
    rule_flags: &[],
    under: |game, _| Ok(game.clone()),
    idle_rules: |_| Vec::new(),
    switches: Peg::SWITCHES,
    encodings: Peg::ENCODINGS,
    deal_flags: deal::FLAGS,
    deal: |shuffle, settings| deal::deal(shuffle, settings).map(Problem::new),
};
