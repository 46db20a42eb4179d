//! The search and the formulas of Accordion against exhaustive search.

use base::Random;
use engine::{Registration, Shortcut};
use proptest::prelude::*;
use testkit::closed_sets::check_closed_sets;
use testkit::conformance::Specimen;
use testkit::variants::*;
use testkit::{conformance, counts};

use super::rules::Accordion;
use super::setup::AccordionVariant;

fn games(most_cards: usize) -> impl Strategy<Value = Accordion> {
    any::<u64>().prop_map(move |seed| {
        let random = &mut Random::new(seed);
        let (cards, leaps) = (1 + random.below(most_cards), ["1 3", "1 3", "1 2", "1", "1 2 4", "2"][random.below(6)]);
        dealt::<AccordionVariant>(&format!("Ranks: {}\nCards: {cards}\nLeaps: {leaps}", most_cards / 2), seed)
    })
}

impl Specimen for Accordion {
    const GAMES: &[Registration] = &[super::REGISTRATION];
    const CASES: u32 = 200;

    fn small() -> impl Strategy<Value = Self> {
        games(9)
    }

    fn usual(seed: u64) -> Vec<Self> {
        vec![dealt::<AccordionVariant>("Cards: 18", seed)]
    }
}

conformance!(Accordion);
conformance!(Accordion: best_lines_agree_with_search, best_formulas_agree_with_search);

#[test]
fn the_packed_search_agrees_with_the_plain_one() {
    check_the_beam(2000, games(16));
}

#[test]
fn counts_and_projected_models_are_the_wins() {
    counts::check_counts(200, Accordion::small());
}

#[test]
fn a_set_closes_exactly_if_the_game_is_lost() {
    check_closed_sets(400, games(12), &[Shortcut::TwoGroups]);
}
