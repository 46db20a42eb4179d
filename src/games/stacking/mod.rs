//! Card stacking: gather a line of cards into one pile at least cost.

mod arcs;
mod depict;
mod format;
mod intervals;
mod ladder;
mod rules;
#[cfg(test)]
mod tests;

use rules::Stacking;

use super::{Instance, Notation, Registration, Setting, Settings, Shuffle};

pub(super) const REGISTRATION: Registration = Registration {
    name: Stacking::NAME,
    about: "Gather numbered cards on a line into one pile, moving piles the least distance",
    read: |document| Stacking::read(document).map(Instance::new),
    clues: format::CLUES,
    rule_settings: format::RULE_SETTINGS,
    encoding_settings: &[],
    deal_settings: &[
        Setting::value("cards", "N", "Cards [default: 10]"),
        Setting::value("slots", "N", "Slots [default: two for each card]"),
    ],
    deal: |shuffle, settings| deal(shuffle, settings).map(Instance::new),
};

const MOST_SLOTS: usize = 1_000_000_000;

fn deal(shuffle: Shuffle, settings: &Settings) -> Result<Stacking, String> {
    let mut random = shuffle.random()?;
    let cards = settings.number("cards", 1..=format::MAX_CARDS)?.unwrap_or(10);
    let slots = settings.number("slots", cards..=MOST_SLOTS)?.unwrap_or(2 * cards);
    let drawn = std::iter::repeat_with(|| 1 + random.below(slots) as u64);
    Ok(Stacking::new(itertools::Itertools::unique(drawn).take(cards).collect(), None))
}
