//! Klondike's encodings and shortcuts against exhaustive search.

use std::cell::Cell;

use base::{Budget, Random};
use engine::cards::{Card, Column, Deck, Target};
use engine::{
    Game, Guarantee, Lemma, Methods, Notation, Optimise, Options, Registration, SearchEnd, Settings, Shuffle, Verdict,
    any_win, replay,
};
use itertools::{Itertools, iproduct};
use proptest::prelude::*;
use testkit::closed_sets::check_closed_sets;
use testkit::conformance;
use testkit::conformance::Specimen;
use testkit::*;

use super::layout::Layout;
use super::playout::playout;
use super::rules::{Klondike, Move, Rules};
use super::spell::spell;

/// Small decks, dealt deep so that many are lost. Half are then played a little at random.
fn layouts(rules: Rules, most_cards: usize) -> impl Strategy<Value = Klondike> {
    let suits =
        prop::sample::select(vec![vec![1, 2], vec![1, 2, 3], vec![1, 2, 4], vec![1, 2, 3, 4], vec![1, 2, 3, 4]]);
    (suits, any::<u64>()).prop_map(move |(suits, seed)| {
        let random = &mut Random::new(seed);
        let deck = Deck::new((most_cards / suits.len()) as u32, suits).unwrap();
        let mut cards = deck.cards().collect_vec();
        random.shuffle(&mut cards);
        let stock = cards.split_off(deck.len() - random.below(deck.len() * 2 / 3));
        let mut columns = vec![Column::default(); most_cards / 5 + random.below(2)];
        for card in cards {
            let column = random.below(columns.len());
            columns[column].cards.push(card);
        }
        for column in &mut columns {
            let under_top = column.cards.len().saturating_sub(1);
            column.face_down = if rules.open_columns { random.below(under_top + 1) } else { under_top };
        }
        let game =
            Klondike { foundations: vec![0; deck.suits().len()], deck, rules, columns, stock, waste: Vec::new() };
        let mut position = game.start();
        for _ in 0..random.below(2) * random.below(10) {
            let moves = game.legal_moves(&position);
            if let Some(chosen) = moves.get(random.below(moves.len().max(1))) {
                game.apply(&mut position, chosen).unwrap();
            }
        }
        Klondike { rules, ..game.at(&position) }
    })
}

/// One red suit, one black suit and no stock.
fn two_chains(most_ranks: u32) -> impl Strategy<Value = Klondike> {
    (2..=most_ranks, 2..=4usize, any::<bool>(), any::<u64>()).prop_map(|(ranks, width, worry_back, seed)| {
        let (random, deck) = (&mut Random::new(seed), Deck::new(ranks, [Card::HEARTS, Card::SPADES]).unwrap());
        let mut cards = deck.cards().collect_vec();
        random.shuffle(&mut cards);
        let mut columns = vec![Column::default(); width];
        // Aces at the bottom of one column make the opening matter.
        columns[0].cards = cards.extract_if(.., |card| card.rank == 1).collect();
        cards.into_iter().for_each(|card| columns[random.below(width + 1) % width].cards.push(card));
        columns.iter_mut().for_each(|column| column.face_down = random.below(column.cards.len().max(1)) / 2);
        let rules = Rules { worry_back, open_columns: true, ..Rules::default() };
        Klondike { deck, rules, columns, stock: Vec::new(), waste: Vec::new(), foundations: vec![0, 0] }
    })
}

fn every_rule_set() -> impl Iterator<Item = Rules> {
    let combinations = iproduct!(1..=3, [true, false], [None, Some(0), Some(1), Some(2)], [false, true]);
    combinations.map(|(draw, worry_back, redeals, open_columns)| Rules { draw, worry_back, redeals, open_columns })
}

fn under_any(rule_sets: impl Iterator<Item = Rules>, most_cards: usize) -> impl Strategy<Value = Klondike> {
    prop::strategy::Union::new(rule_sets.map(|rules| layouts(rules, most_cards)))
}

fn without_worry_back(game: &Klondike) -> Klondike {
    Klondike { rules: Rules { worry_back: false, ..game.rules }, ..game.clone() }
}

impl Specimen for Klondike {
    const GAMES: &[Registration] = &[super::REGISTRATION];
    const CASES: u32 = 400;
    const MOVES_BEFORE_A_HINT: usize = 20;

    fn small() -> impl Strategy<Value = Self> {
        prop_oneof![4 => under_any(every_rule_set(), 8), 1 => two_chains(4)]
    }

    fn usual(seed: u64) -> Vec<Self> {
        let deal = |settings| super::deal::deal(Shuffle::Seed(seed), &Settings::of(settings)).unwrap();
        vec![deal(&[]), deal(&[("suits", "2"), ("stock", "0"), ("columns", "6")])]
    }

    fn starting_at(&self, position: &Self::State) -> Option<Self> {
        Some(self.at(position))
    }
}

conformance!(Klondike);
conformance!(Klondike: best_lines_agree_with_search, best_formulas_agree_with_search, blind_hints_end_and_use_no_unseen_card);

#[test]
fn solving_agrees_with_search_under_every_combination_of_rules() {
    for rules in every_rule_set() {
        check_with_both_verdicts(60, layouts(rules, 12), |game| {
            let winnable = is_winnable_by_search(&game);
            for methods in [Methods::All, Methods::FormulasFirst] {
                assert_eq!(cost_by_solving(&game, &Options { methods, ..Options::default() }).is_some(), winnable);
            }
            winnable
        });
    }
}

#[test]
fn both_order_formulas_agree_with_search_on_larger_decks() {
    check_with_both_verdicts(
        400,
        under_any(every_rule_set().filter(|rules| rules.worry_back && !rules.open_columns), 16),
        |game| {
            let (winnable, one_way) = (is_winnable_by_search(&game), without_worry_back(&game));
            assert_eq!(cost_by_solving(&game, &with_encoding("order-worry-back")).is_some(), winnable);
            let winnable_one_way = is_winnable_by_search(&one_way);
            assert_eq!(solve_encoded(&one_way, &Options::default()), (winnable_one_way, Guarantee::Exact));
            assert_eq!(solve_encoded(&game, &Options::default()), (winnable_one_way, Guarantee::WinsOnly));
            winnable
        },
    );
}

/// Only in a tall deck do snapshots leave the high ranks out.
#[test]
fn worry_back_agrees_with_search_on_tall_decks() {
    let decks = under_any((1..=3).map(|draw| Rules { draw, ..Rules::default() }), 21);
    check_with_both_verdicts(200, decks.prop_filter("tall", |game| Layout::new(game).ranks >= 7), |game| {
        let winnable = is_winnable_by_search(&game);
        assert_eq!(cost_by_solving(&game, &with_encoding("order-worry-back")).is_some(), winnable);
        winnable
    });
}

/// Few random layouts need worry-back, so the formulas pick those out of a larger sample, and
/// search then judges them.
#[test]
fn layouts_that_only_worry_back_wins_agree_with_search() {
    let found = Cell::new(0);
    check_with_both_verdicts(5000, under_any((1..=3).map(|draw| Rules { draw, ..Rules::default() }), 16), |game| {
        if playout(&Layout::new(&game), 1, 1000).is_some() {
            return true;
        }
        let winnable = cost_by_solving(&game, &with_encoding("order-worry-back")).is_some();
        if winnable && cost_by_solving(&without_worry_back(&game), &Options::default()).is_none() {
            assert!(!is_winnable_by_search(&without_worry_back(&game)));
            found.set(found.get() + 1);
        }
        winnable
    });
    assert!(found.get() > 0);
}

/// Takes the order in which cards leave in a win that search found, which is full of needless
/// moves up and down. No part of that order may pass as a lemma, though parts of others do.
#[test]
fn no_lemma_excludes_a_real_win() {
    let (closed, accepted) = (every_rule_set().filter(|rules| rules.worry_back && !rules.open_columns), Cell::new(0));
    check_with_both_verdicts(400, (under_any(closed, 12), any::<u64>()), |(game, seed)| {
        let Some(win) = any_win(&game, usize::MAX).unwrap() else { return false };
        let (layout, random) = (Layout::new(&game), &mut Random::new(seed));
        let moved = win.moves().iter().filter_map(|chosen| {
            if let Move::Carry(card, _) | Move::Raise(card) = *chosen { game.deck.index(card) } else { None }
        });
        let leavings = moved.unique().filter(|&card| layout.is_waiting(card)).collect_vec();
        let mut compiled = compiled(&game, &with_encoding("order-worry-back")).unwrap();
        for _ in 0..20 {
            let ranks = [(); 2].map(|()| 1 + random.below(layout.ranks)).into_iter().sorted().collect_vec();
            let mut some = leavings.iter().copied().filter(|_| random.below(4) > 0).collect_vec();
            assert!(compiled.add_lemma(Lemma([&ranks[..], &some].concat())).is_err());
            some.reverse();
            accepted.set(accepted.get() + u32::from(compiled.add_lemma(Lemma([ranks, some].concat())).is_ok()));
        }
        true
    });
    assert!(accepted.get() > 100);
}

#[test]
fn steps_finds_exactly_the_wins_within_its_horizon() {
    check_with_both_verdicts(400, under_any(every_rule_set(), 8), |game| {
        let within = |horizon| solve_encoded(&game, &Options { horizon: Some(horizon), ..with_encoding("steps") }).0;
        let Some(shortest) = least_cost_by_search(&game).map(|moves| moves as usize) else {
            assert!(!within(20));
            return false;
        };
        assert!(game.least_cost() as usize <= shortest && shortest <= game.move_bound());
        assert!(within(shortest) && within(shortest + 2) && (shortest == 0 || !within(shortest - 1)));
        true
    });
}

/// Only without worry-back is the bound short enough for the formula itself to refute a deal.
#[test]
fn steps_alone_decides() {
    let options = Options { methods: Methods::Formulas, ..with_encoding("steps") };
    let rule_sets = every_rule_set().filter(|rules| !rules.worry_back && !rules.open_columns);
    check_with_both_verdicts(150, under_any(rule_sets, 8), |game| {
        let winnable = is_winnable_by_search(&game);
        assert_eq!(cost_by_solving(&game, &options).is_some(), winnable);
        winnable
    });
}

#[test]
fn the_chains_formulas_never_contradict_search() {
    let refuted = Cell::new(0);
    check_with_both_verdicts(1500, two_chains(7), |game| {
        let winnable = is_winnable_by_search(&game);
        match solved(&game, &with_encoding("chains")).verdict {
            Verdict::Winnable(_) => assert!(winnable),
            Verdict::Unwinnable => {
                assert!(!winnable);
                refuted.set(refuted.get() + 1);
            }
            Verdict::Unknown(_) => {}
        }
        winnable
    });
    assert!(refuted.get() > 50, "{refuted:?}");
}

#[test]
fn a_played_out_win_replays_and_repeats_no_position() {
    check_with_both_verdicts(600, under_any(every_rule_set(), 24), |game| {
        let layout = Layout::new(&game);
        let Some(actions) = playout(&layout, 2, 200) else { return false };
        let win = replay(&game, spell(&game, &layout, actions)).unwrap();
        let positions = win
            .moves()
            .iter()
            .scan(game.start(), |position, chosen| game.apply(position, chosen).ok().map(|()| position.clone()));
        assert!(positions.chain([game.start()]).all_unique());
        true
    });
}

#[test]
fn each_broken_rule_is_named() {
    let text = "Draw: 1\nRedeals: 0\nWorry-back: no\nFoundations: H-2\nWaste: 2S 4S\nStock: 4H\n<AS> 3H\n3S";
    let game = Klondike::read(&mut base::input::Document::parse(text).unwrap()).unwrap();
    for (moves, expected) in [
        ("AS -> f", "AS is face down"),
        ("2S -> 3H", "2S is not on the tableau, nor the top of the waste or of a foundation"),
        ("2H -> 3S", "2H may not come back from its foundation"),
        ("3S -> f", "3S is not the next card for its foundation"),
        ("3S -> 4S", "3S does not fit on 4S"),
        ("3H -> 4S", "4S is not on the tableau"),
        ("4S -> c1", "column c1 is not empty"),
        ("redeal", "the stock is not empty yet"),
        ("draw,draw", "the stock is empty"),
        ("draw,redeal", "no redeal is left"),
    ] {
        let error = replay(&game, moves.split(',').map(|text| game.parse_move(text).unwrap()).collect()).unwrap_err();
        assert!(error.to_string().contains(expected), "{moves}: {error}");
    }
}

#[test]
fn the_search_in_bits_agrees_with_the_plain_one() {
    let closed = || every_rule_set().filter(|rules| !rules.open_columns);
    check_with_both_verdicts(2500, prop_oneof![under_any(closed(), 12), under_any(closed(), 18)], |game| {
        let plain = any_win(&game, 20_000).ok()?;
        let (layout, bitboard) = (Layout::new(&game), game.bitboard().unwrap());
        match bitboard.search(usize::MAX, &Budget::default()) {
            SearchEnd::Won(actions) => assert!(replay(&game, spell(&game, &layout, actions)).is_ok()),
            SearchEnd::Exhausted => assert!(plain.is_none()),
            SearchEnd::CutShort => panic!("it gave up"),
        }
        assert!(bitboard.guess(3, 50).is_none_or(|actions| replay(&game, spell(&game, &layout, actions)).is_ok()));
        Some(plain.is_some())
    });
}

/// Only in a tall deck do cards count as safe while lower ones are not up.
#[test]
fn the_search_in_bits_agrees_with_the_formulas_on_tall_decks() {
    check_with_both_verdicts(300, under_any(every_rule_set().filter(|rules| !rules.open_columns), 30), |game| {
        let winnable =
            cost_by_solving(&game, &Options { methods: Methods::FormulasFirst, polish: false, ..Options::default() })
                .is_some();
        let end = game.bitboard().unwrap().search(usize::MAX, &Budget::default());
        assert_eq!(matches!(end, SearchEnd::Won(_)), winnable);
        winnable
    });
}

#[test]
fn wins_are_shortened() {
    polish::check_shortening(300, under_any(every_rule_set(), 10));
}

#[test]
fn the_reason_for_a_loss_is_true() {
    polish::check_claims(800, prop_oneof![under_any(every_rule_set(), 12), under_any(every_rule_set(), 20)]);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_listed_moves_are_exactly_those_that_apply(game in under_any(every_rule_set(), 12)) {
        let targets = game.deck.cards().map(Target::Card).chain((0..=game.columns.len()).map(Target::Column)).collect_vec();
        let of_card = |card| targets.iter().map(move |&target| Move::Carry(card, target)).chain([Move::Raise(card)]);
        let every_move = [Move::Redeal, Move::Draw].into_iter().chain(game.deck.cards().flat_map(of_card));
        let accepted = every_move.filter(|chosen| game.apply(&mut game.start(), chosen).is_ok()).collect_vec();
        prop_assert_eq!(game.legal_moves(&game.start()), accepted);
    }

}

#[test]
fn a_set_closes_exactly_if_the_game_is_lost() {
    check_closed_sets(300, under_any(every_rule_set(), 10), &[]);
}

#[test]
fn the_best_line_agrees_with_search_on_larger_decks() {
    check_with_both_verdicts(300, under_any(every_rule_set(), 10), |game| {
        assert!(conformance::check_the_best_line(&game)?);
        Some(is_winnable_by_search(&game))
    });
}
