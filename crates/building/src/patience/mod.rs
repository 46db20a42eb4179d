//! Building games such as FreeCell, Spider, Yukon and Canfield: one game, whose rules are an input.

mod best;
mod blanks;
mod blind;
mod board;
mod claim;
mod clashes;
mod deal;
mod depict;
mod flags;
mod format;
mod foundations;
mod gathering;
mod heaps;
mod house;
mod keys;
mod layout;
mod lower_bound;
mod moves;
mod obstacle;
mod parse;
mod pieces;
mod player;
#[cfg(test)]
mod player_tests;
mod position;
mod positions;
mod presets;
mod pysol;
mod raised;
mod read;
mod rounds;
mod rule_file;
mod rules;
mod scales;
mod schedule;
mod search;
mod seats;
mod setup;
mod shapes;
#[cfg(test)]
mod shortcut_tests;
mod shortcuts;
mod snapshots;
mod standard;
mod steps;
mod supermove;
#[cfg(test)]
mod tests;
mod turns;
mod twins;
mod values;
mod whole_deck;

use engine::{Clues, Compile, IdleRule, Problem, Registration, RuleFiles};

pub(crate) use house::{HouseRules, SCORPION};
pub(crate) use layout::{Layout, row_by_row};
pub(crate) use moves::{Landing, Move, Place};
pub(crate) use position::Position;
pub(crate) use rounds::Rounds;
pub(crate) use rules::Patience;
pub(crate) use schedule::milestones;
pub(crate) use shapes::presets_shaped;
pub(crate) use snapshots::{MILESTONES, Milestones};
pub(crate) use turns::LARGE_DECK;
pub(crate) use values::{Build, DealTo, Lift, Rules, Spaces};

pub const REGISTRATION: Registration = Registration {
    name: format::NAME,
    about: "Any building game, by the rules of a preset such as freecell or spider, or of a rule file",
    read: |document| Patience::read(document).map(Problem::new),
    clues: Clues {
        is_certain: |document| ["preset", "build", "lift"].iter().any(|key| document.has(key)),
        presets_for: |document| shapes::presets_for(document).into_iter().map(Some).collect(),
        own_keys: &["freecells", "free_cells", "fc", "cells", "in_cells", "reserve"],
        has_cards: true,
        rules: flags::RULE_WORDS,
    },
    presets: presets::PRESETS,
    rule_files: Some(RuleFiles { is_umbrella: true, claims: |_| false, in_full: rule_file::in_full }),
    rule_flags: flags::RULE_FLAGS,
    under: |game, keys| game.typed::<Patience>().with_rules(keys).map(Problem::new),
    idle_rules: |game| game.typed::<Patience>().idle_rules(),
    switches: Patience::SWITCHES,
    encodings: Patience::ENCODINGS,
    deal_flags: flags::DEAL_FLAGS,
    deal: deal::deal,
};

impl Patience {
    fn idle_rules(&self) -> Vec<IdleRule> {
        let at = &self.layout;
        let (has_stock, has_reserve) = (!at.stock.is_empty() || !at.waste.is_empty(), !at.reserve.is_empty());
        let at_the_deal = match self.setup() {
            Some(setup) => {
                self.rules.idle(has_stock || setup.stock_size() > 0, has_reserve || setup.layout.reserve > 0)
            }
            None if self.is_played() || self.house_rules().is_some() => self.rules.idle(true, true),
            None => self.rules.idle(has_stock, has_reserve),
        };
        let rule = |(key, cause)| IdleRule { key, cause, may_be_used_up: at_the_deal.iter().all(|idle| idle.0 != key) };
        self.rules.idle(has_stock, has_reserve).into_iter().map(rule).collect()
    }
}
