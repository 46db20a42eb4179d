//! Klondike, with any number of ranks, suits and columns.

mod best;
mod bitboard;
mod chains;
mod counts;
mod deal;
mod depict;
mod format;
mod layout;
mod numbers;
mod order;
mod player;
mod playout;
mod positions;
mod read;
mod rules;
mod schedule;
mod spell;
mod steps;
#[cfg(test)]
mod tests;

use base::input::{Document, InputError};
use engine::{Compile, IdleRule, Problem, Registration};

pub use rules::{Klondike, Move, Rules};

pub const REGISTRATION: Registration = Registration {
    name: format::NAME,
    about: "Build the foundations up by suit, and the tableau down in alternate colours",
    read: |document| Klondike::with_any_lift(document, Klondike::read),
    clues: read::CLUES,
    presets: &[],
    rule_files: None,
    rule_flags: read::RULE_FLAGS,
    under: |game, keys| Klondike::with_any_lift(keys, |keys| game.typed::<Klondike>().with_rules(keys)),
    idle_rules: |game| game.typed::<Klondike>().idle_rules(),
    switches: Klondike::SWITCHES,
    encodings: Klondike::ENCODINGS,
    deal_flags: deal::FLAGS,
    deal: |shuffle, settings| deal::deal(shuffle, settings).map(Problem::new),
};

impl Klondike {
    /// The game that `read` makes of the other keys. With the key `lift`, it becomes a building game.
    fn with_any_lift(
        document: &mut Document,
        read: impl FnOnce(&mut Document) -> Result<Self, InputError>,
    ) -> Result<Problem, InputError> {
        let lift = document.take_unlisted("lift");
        let (game, mut keys) = (read(document)?, Document::default());
        let Some(lift) = lift else { return Ok(Problem::new(game)) };
        keys.put("lift", &lift);
        game.as_patience().without_idle_talon().with_rules(&mut keys).map(Problem::new)
    }

    fn idle_rules(&self) -> Vec<IdleRule> {
        let (usual, has_talon) = (Rules::default(), !self.stock.is_empty() || !self.waste.is_empty());
        let changed = [("draw", self.rules.draw != usual.draw), ("redeals", self.rules.redeals != usual.redeals)];
        changed
            .into_iter()
            .filter(|&(_, is_set)| is_set && !has_talon)
            .map(|(key, _)| IdleRule::no_stock(key))
            .collect()
    }
}
