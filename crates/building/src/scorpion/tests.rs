//! Scorpion's encodings and shortcuts against exhaustive search.

use std::cell::Cell;

use base::input::Document;
use base::{Budget, Random};
use engine::cards::{Column, Deck, Target};
use engine::{Compile, Game, Guarantee, Lemma, Notation, Optimise, Options, Registration, Settings, Shuffle, replay};
use proptest::prelude::*;
use testkit::conformance;
use testkit::conformance::Specimen;
use testkit::*;

use super::precedence::precedences;
use super::rules::{Move, Scorpion};
use super::runs::Runs;

fn layout(text: &str) -> Scorpion {
    Scorpion::read(&mut Document::parse(&text.replace('/', "\n")).unwrap()).unwrap().0
}

/// Layouts of up to `most_cards` cards, with empty columns, locked cards and any stock.
fn layouts(most_cards: u32) -> impl Strategy<Value = Scorpion> {
    (1..=4u32, 0..=2usize, 0..=6usize, any::<u64>()).prop_map(move |(suits, spare_columns, stock, seed)| {
        let mut random = Random::new(seed);
        let most_ranks = (most_cards / suits) as usize;
        let deck = Deck::new(1 + random.below(most_ranks).max(random.below(most_ranks)) as u32, 1..=suits).unwrap();
        let mut cards: Vec<_> = deck.cards().collect();
        random.shuffle(&mut cards);
        let too_few = usize::from(suits > 1 && random.below(30) == 0);
        let mut columns = vec![Column::default(); suits as usize + spare_columns - too_few];
        let stock = cards.split_off(deck.len() - (stock % (columns.len() + 1)).min(deck.len()));
        for card in cards {
            let column = random.below(columns.len());
            columns[column].cards.push(card);
        }
        for column in &mut columns {
            column.face_down = if random.below(2) == 0 { random.below(column.cards.len().max(1)) } else { 0 };
        }
        Scorpion { deck, columns, stock }
    })
}

/// Layouts where kings often start at the bottom and the stock is long, so that shifts matter.
fn crowded_layouts() -> impl Strategy<Value = Scorpion> {
    layouts(12).prop_filter("needs a stock", |game| game.stock.len() >= 2).prop_map(|mut game| {
        for column in game.columns.iter_mut().step_by(2) {
            if let Some(king) = column.cards.iter().position(|card| card.rank == game.deck.ranks()) {
                column.cards.swap(0, king);
            }
        }
        game
    })
}

impl Specimen for Scorpion {
    const GAMES: &[Registration] = &[super::REGISTRATION];
    const CASES: u32 = 1000;
    const MOVES_BEFORE_A_HINT: usize = 8;

    fn small() -> impl Strategy<Value = Self> {
        prop_oneof![layouts(14), layouts(10), crowded_layouts()]
    }

    fn usual(seed: u64) -> Vec<Self> {
        // Most deals are lost before any formula.
        (8 * seed..8 * seed + 8)
            .map(|seed| super::deal::deal(Shuffle::Seed(seed), &Settings::of(&[])).unwrap())
            .collect()
    }

    fn starting_at(&self, position: &Self::State) -> Option<Self> {
        Some(self.at(position))
    }
}

conformance!(Scorpion);
conformance!(Scorpion: best_lines_agree_with_search, best_formulas_agree_with_search, blind_hints_end_and_use_no_unseen_card);

#[test]
fn optimal_wins_are_as_short_as_search_finds_and_within_the_papers_bound() {
    let needed_shifts = Cell::new(0);
    check_with_both_verdicts(1500, prop_oneof![layouts(10), crowded_layouts()], |game| {
        let shortest = least_cost_by_search(&game);
        for encoding in Scorpion::ENCODINGS {
            assert_eq!(cost_by_solving(&game, &Options { optimal: true, ..with_encoding(encoding.name) }), shortest);
        }
        let Some(shortest) = shortest else { return false };
        assert!(shortest as usize <= game.deck.len() + 1 + 2 * game.stock.len());
        needed_shifts.set(needed_shifts.get() + u32::from(shortest > game.least_cost() + game.stock.len() as u64));
        true
    });
    assert!(needed_shifts.get() > 0);
}

#[test]
fn a_win_of_n_moves_fits_in_a_horizon_of_n_and_a_short_horizon_proves_no_loss() {
    check_with_both_verdicts(600, prop_oneof![layouts(10), crowded_layouts()], |game| {
        let shortest = least_cost_by_search(&game).map(|moves| moves as usize);
        let horizon = shortest.unwrap_or(game.move_bound() - 1);
        let (satisfiable, guarantee) = solve_encoded(&game, &Options { horizon: Some(horizon), ..Options::default() });
        assert_eq!(satisfiable, shortest.is_some());
        assert_eq!(guarantee == Guarantee::Exact, horizon >= game.move_bound());
        satisfiable
    });
}

#[test]
fn static_analysis_refutes_only_losses() {
    check_with_both_verdicts(2000, layouts(14), |game| {
        let survives = precedences(&Runs::new(&game, 0)).is_ok();
        assert!(survives || !is_winnable_by_search(&game));
        survives
    });
}

#[test]
fn a_static_refutation_names_its_cycle() {
    let explain = |text| precedences(&Runs::new(&layout(text), 0)).unwrap_err();
    assert_eq!(explain("2H 3S/4S AH/AS/2S/3H/4H"), "AH waits for 3S to leave 2H, 3S waits for AH to leave 4S");
    assert_eq!(explain("<2H> AH/3H"), "2H is face down under a card that can never leave it");
    assert_eq!(explain("AH AS"), "each of 2 suits needs its own column, and the layout has 1 column");
}

#[test]
fn some_layouts_are_won_only_by_shifting_a_king() {
    for text in ["Stock: 2H/3H AH/2D AD/AC 3C/2C 3D", "Stock: 4D AD/4C AC 3D 2D/3C 5D 5C 2C"] {
        let game = layout(text);
        let shortest = least_cost_by_search(&game).unwrap();
        assert!(shortest > game.least_cost(), "{text}");
        for encoding in Scorpion::ENCODINGS {
            assert_eq!(
                cost_by_solving(&game, &Options { optimal: true, ..with_encoding(encoding.name) }),
                Some(shortest)
            );
        }
    }
}

#[test]
fn order_agrees_with_steps_on_layouts_too_large_for_search() {
    check_with_both_verdicts(300, layouts(36), |game| {
        let [by_steps, by_order] =
            ["steps", "order"].map(|name| cost_by_solving(&game, &with_encoding(name)).is_some());
        assert_eq!(by_steps, by_order);
        by_steps
    });
}

#[test]
fn a_false_lemma_is_refused() {
    let game = layout("AH 2H/3H");
    let mut compiled = compiled(&game, &with_encoding("order")).unwrap();
    for false_lemma in [
        vec![],
        vec![0],
        vec![0, 7],
        vec![1],
        vec![1, 0],
        vec![1, 1, 2],
        vec![1, 0, 9],
        vec![1, 0, 1, 0, 1],
        vec![2, 0, 1],
    ] {
        assert!(compiled.add_lemma(Lemma(false_lemma.clone())).is_err(), "{false_lemma:?}");
    }
    assert_eq!(compiled.add_lemma(Lemma(vec![1, 0, 1])), Ok(()));
}

#[test]
fn each_broken_rule_is_named() {
    let game = layout("Stock: 2S/<AS> 3H 4H/3S AH/2H/4S/:");
    for (text, expected) in [
        ("AS -> 2S", "AS is face down"),
        ("2S -> 3S", "2S is not on the tableau"),
        ("AH -> 4S", "4S is not the next higher card of the suit of AH"),
        ("2H -> 3H", "3H is not a top card: 4H lies on it"),
        ("3H -> 4H", "4H lies above 3H in the same column"),
        ("2H -> c5", "2H is not a king, and only a king may move to an empty column"),
        ("4H -> c4", "column c4 is not empty"),
        ("4H -> c6", "there is no column c6"),
        ("9D -> TD", "9D is not in this deck"),
        ("4H -> 5H", "5H is not in this deck"),
    ] {
        let mut position = game.start();
        assert_eq!(game.apply(&mut position, &game.parse_move(text).unwrap()), Err(expected.into()));
        assert_eq!(position, game.start());
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_listed_moves_are_exactly_those_that_apply(game in layouts(10), seed: u64) {
        let targets = game.deck.cards().map(Target::Card).chain((0..=game.columns.len()).map(Target::Column)).collect::<Vec<_>>();
        let carries = game.deck.cards().flat_map(|card| targets.iter().map(move |&target| Move::Carry(card, target)));
        let every_move: Vec<_> = [Move::Deal].into_iter().chain(carries).collect();
        let (mut position, mut random) = (game.start(), Random::new(seed));
        for _ in 0..15 {
            let accepted: Vec<_> = every_move.iter().copied().filter(|chosen| game.apply(&mut position.clone(), chosen).is_ok()).collect();
            prop_assert_eq!(&game.legal_moves(&position), &accepted);
            if accepted.is_empty() {
                break;
            }
            game.apply(&mut position, &accepted[random.below(accepted.len())]).unwrap();
            prop_assert_eq!(game.at(&position).start(), position.clone());
        }
    }

}

#[test]
fn playouts_find_only_wins_and_nearly_all_of_them() {
    let missed = Cell::new(0);
    check_with_both_verdicts(1000, prop_oneof![layouts(14), crowded_layouts()], |game| {
        let (found, winnable) = (game.playout(200, &Budget::default()), is_winnable_by_search(&game));
        assert!(found.as_ref().is_none_or(|moves| replay(&game, moves.clone()).is_ok()));
        missed.set(missed.get() + u32::from(winnable && found.is_none()));
        winnable
    });
    assert!(missed.get() < effort(30), "{}", missed.get());
}

#[test]
fn wins_are_shortened() {
    polish::check_shortening(200, Scorpion::small());
}

#[test]
fn the_reason_for_a_loss_is_true() {
    polish::check_claims(300, Scorpion::small());
}
