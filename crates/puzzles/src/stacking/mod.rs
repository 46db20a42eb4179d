//! Card stacking: gather a line of cards into one pile at least cost.

mod arcs;
mod depict;
mod format;
mod intervals;
mod rules;
mod schedule;
#[cfg(test)]
mod tests;

use engine::{Compile, Flag, Problem, Registration, Settings, Shuffle};
pub use intervals::LeastCost;

use rules::Stacking;

pub const REGISTRATION: Registration = Registration {
    name: format::NAME,
    about: "Gather numbered cards on a line into one pile, moving piles the least distance",
    read: |document| Stacking::read(document).map(Problem::new),
    clues: format::CLUES,
    presets: &[],
    rule_files: None,
    rule_flags: format::RULE_FLAGS,
    under: |game, keys| game.typed::<Stacking>().with_rules(keys).map(Problem::new),
    idle_rules: |_| Vec::new(),
    switches: Stacking::SWITCHES,
    encodings: Stacking::ENCODINGS,
    deal_flags: &[
        Flag::value("cards", "N", "Cards [default: 10]"),
        Flag::value("slots", "N", "Slots [default: two for each card]"),
    ],
    deal: |shuffle, settings| deal(shuffle, settings).map(Problem::new),
};

const MOST_SLOTS: usize = 1_000_000_000;

fn deal(shuffle: Shuffle, settings: &Settings) -> Result<Stacking, String> {
    let mut random = shuffle.random()?;
    let cards = settings.number("cards", 1..=format::MAX_CARDS)?.unwrap_or(10);
    let slots = settings.number("slots", cards..=MOST_SLOTS)?.unwrap_or(2 * cards);
    let drawn = std::iter::repeat_with(|| 1 + random.below(slots) as u64);
    Ok(Stacking::new(itertools::Itertools::unique(drawn).take(cards).collect(), None))
}
