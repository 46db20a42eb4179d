//! The search and the formulas of Pyramid against exhaustive search.

use base::Random;
use engine::{Registration, Shortcut};
use proptest::prelude::*;
use testkit::closed_sets::check_closed_sets;
use testkit::conformance::Specimen;
use testkit::variants::*;
use testkit::{conformance, counts, polish};

use super::rules::Pyramid;
use super::setup::PyramidVariant;

fn games(most_ranks: usize) -> impl Strategy<Value = Pyramid> {
    any::<u64>().prop_map(move |seed| {
        let random = &mut Random::new(seed);
        let (ranks, suits, clear_stock) = (most_ranks - random.below(3), 2 + random.below(3), random.below(2));
        let redeals = ["0", "0", "1", "2", "unlimited"][random.below(5)];
        let game = dealt::<PyramidVariant>(
            &format!("Ranks: {ranks}\nSuits: {suits}\nRedeals: {redeals}\nClear-stock: {clear_stock}"),
            seed,
        );
        game.at(&after_a_few_moves(&game, random))
    })
}

impl Specimen for Pyramid {
    const GAMES: &[Registration] = &[super::REGISTRATION];
    const CASES: u32 = 200;

    fn small() -> impl Strategy<Value = Self> {
        games(5)
    }

    fn usual(seed: u64) -> Vec<Self> {
        vec![dealt::<PyramidVariant>("", seed)]
    }
}

conformance!(Pyramid);
conformance!(Pyramid: best_lines_agree_with_search, best_formulas_agree_with_search, blind_hints_end_and_use_no_unseen_card);

#[test]
fn the_packed_search_agrees_with_the_plain_one() {
    check_the_beam(2000, games(7));
}

#[test]
fn wins_are_shortened() {
    polish::check_shortening(200, Pyramid::small());
}

#[test]
fn the_reason_for_a_loss_is_true() {
    polish::check_claims(300, Pyramid::small());
}

#[test]
fn counts_and_projected_models_are_the_wins() {
    counts::check_counts(200, Pyramid::small());
}

#[test]
fn a_set_closes_exactly_if_the_game_is_lost() {
    check_closed_sets(600, games(7), &[Shortcut::DrawsOnDemand, Shortcut::FreeKings, Shortcut::FreeTalon]);
}

#[test]
fn shortcuts_change_no_verdict_on_20_to_36_cards() {
    let games = any::<u64>().prop_map(|seed| {
        let (ranks, rows) = [(5, 4), (7, 5), (9, 6)][(seed % 3) as usize];
        dealt::<PyramidVariant>(&format!("Ranks: {ranks}\nRows: {rows}\nRedeals: {}", seed / 3 % 2), seed)
    });
    check_without(100, games, &[Shortcut::FreeTalon]);
}

#[test]
fn the_search_within_a_cost_finds_a_shortest_win() {
    polish::check_optimum(1500, games(5));
}
