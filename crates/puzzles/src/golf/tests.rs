//! The search and the formulas of Golf and TriPeaks against exhaustive search.

use base::Random;
use engine::{Registration, Shortcut};
use proptest::prelude::*;
use testkit::closed_sets::check_closed_sets;
use testkit::conformance;
use testkit::conformance::Specimen;
use testkit::variants::*;
use testkit::*;

use super::columns::Columns;
use super::peaks::Peaks;
use super::rules::{Golf, Lines, Rules};

/// Up to so many ranks under any rules, in columns, in peaks, or covering each other at random.
fn games(most_ranks: usize) -> impl Strategy<Value = Golf> {
    any::<u64>().prop_map(move |seed| {
        let random = &mut Random::new(seed);
        let (ranks, suits) = (most_ranks - random.below(3), 2 + random.below(2));
        let [wrap, dead_kings, cells] = [random.below(2), random.below(4) / 3, random.below(6).saturating_sub(3)];
        let rules = format!("Ranks: {ranks}\nSuits: {suits}\nWrap: {wrap}\nDead-kings: {dead_kings}\nCells: {cells}");
        let (columns, stock, hole) =
            (2 + random.below(3), random.below(2) * random.below(4), ["dealt", "ace", "none"][random.below(3)]);
        let mut game = match random.below(3) {
            0 => dealt::<Peaks>(
                &format!(
                    "{rules}\nPeaks: {}\nRows: {}",
                    1 + usize::from(ranks * suits > 11),
                    2 + usize::from(ranks * suits > 6)
                ),
                seed,
            ),
            _ => dealt::<Columns>(&format!("{rules}\nColumns: {columns}\nStock: {stock}\nHole: {hole}"), seed),
        };
        let places = game.heap.len();
        if game.lines == Lines::Rows && random.below(2) == 0 {
            game.heap.covers =
                (0..places).map(|place| (place + 1..places).filter(|_| random.below(3) == 0).collect()).collect();
        }
        game.at(&after_a_few_moves(&game, random))
    })
}

impl Specimen for Golf {
    const GAMES: &[Registration] = &[super::GOLF, super::TRIPEAKS];
    const CASES: u32 = 200;

    fn small() -> impl Strategy<Value = Self> {
        games(4)
    }

    fn usual(seed: u64) -> Vec<Self> {
        vec![dealt::<Columns>("", seed), dealt::<Columns>("Cells: 1\nStock: 0", seed), dealt::<Peaks>("", seed)]
    }
}

conformance!(Golf);
conformance!(Golf: best_lines_agree_with_search, best_formulas_agree_with_search, blind_hints_end_and_use_no_unseen_card);

#[test]
fn the_packed_search_agrees_with_the_plain_one() {
    check_the_beam(3000, games(7));
}

#[test]
fn a_game_without_draws_or_cells_can_be_won_backwards() {
    let plain = |game: Golf| Golf { rules: Rules { cells: 0, dead_kings: false, ..game.rules }, ..game };
    let reversible = || {
        games(7)
            .prop_map(plain)
            .prop_filter("plain", |game| game.layout.cells.is_empty())
            .prop_filter_map("reversible", |game| Some((game.reversed()?, game)))
    };
    check_with_both_verdicts(300, reversible(), |(reversed, game)| {
        assert_eq!(is_winnable_by_search(&reversed), is_winnable_by_search(&game));
        is_winnable_by_search(&game)
    });
    check_the_beam(1000, reversible().prop_map(|(_, game)| game));
}

#[test]
fn wins_are_shortened() {
    polish::check_shortening(200, Golf::small());
}

#[test]
fn the_reason_for_a_loss_is_true() {
    polish::check_claims(300, Golf::small());
}

#[test]
fn counts_and_projected_models_are_the_wins() {
    counts::check_counts(200, Golf::small());
}

#[test]
fn a_set_closes_exactly_if_the_game_is_lost() {
    check_closed_sets(600, games(6), &[Shortcut::DrawsOnDemand, Shortcut::RankCounts]);
}

#[test]
fn shortcuts_change_no_verdict_on_20_to_36_cards() {
    let games = any::<u64>().prop_map(|seed| {
        let (ranks, stock, wrap) = (5 + seed % 5, [0, 0, 2, 5][(seed / 5 % 4) as usize], seed / 20 % 2);
        dealt::<Columns>(&format!("Ranks: {ranks}\nColumns: {ranks}\nStock: {stock}\nWrap: {wrap}"), seed)
    });
    check_without(150, games, &[Shortcut::RankCounts, Shortcut::Backwards]);
}

#[test]
fn the_search_within_a_cost_finds_a_shortest_win() {
    polish::check_optimum(800, games(7));
}
