//! The shortcuts of the search and of the checker, on decks that are tall enough for them to matter.

use std::cell::Cell;
use std::cell::RefCell;

use base::{Budget, Random};
use checker::Graph;
use engine::cards::{Column, Deck};
use engine::{AnyCompile, Finding, Pruning, SearchEnd, Shortcut, replay};
use itertools::Itertools;
use proptest::prelude::*;
use testkit::closed_sets::{check_closed_sets, check_lines, closed_set};
use testkit::*;

use super::moves::Place;
use super::position::Position;
use super::rules::Patience;
use super::search::{Greed, Search, SearchSpace, Searches};
use super::tests::{common_games, fitted, games, pick, random_rules};
use super::values::{Build, CHOSEN, Goal, Lift, Refill};

const SHORTCUTS: [Shortcut; 6] = [
    Shortcut::DrawsOnDemand,
    Shortcut::SafeFoundations,
    Shortcut::WholeSequences,
    Shortcut::CellsOnDemand,
    Shortcut::ReserveOnDemand,
    Shortcut::Deadlocks,
];

/// Four suits of five to nine ranks, dealt evenly, under rules that allow some shortcut.
fn tall_game(seed: u64) -> Patience {
    let random = &mut Random::new(seed);
    let deck = Deck::new(5 + random.below(5) as u32, 1..=4).unwrap();
    let (mut rules, mut cards) = (random_rules(random, deck.ranks()), deck.cards().collect_vec());
    if rules.goal == Goal::Cards && rules.build != Build::Waste {
        rules.lift = pick(random, &[Lift::One, Lift::Sequence, Lift::Sequence, Lift::Any]);
        rules.build =
            pick(random, &[Build::Alternate, Build::Alternate, Build::Alternate, Build::Any, rules.build, rules.build]);
    }
    rules.base = rules.base.max(1);
    random.shuffle(&mut cards);
    let stock = cards.split_off(cards.len() - random.below(2) * random.below(9));
    let reserve = cards.split_off(cards.len() - random.below(2) * random.below(4));
    let (height, hides) = (3 + random.below(3), random.below(2));
    let column = |cards: &[_]| Column { cards: cards.into(), face_down: hides * random.below(cards.len()) };
    let columns = cards.chunks(height).map(column).collect();
    let layout = Position { columns, stock, reserve, up: vec![0; deck.kinds()], ..Position::default() };
    fitted(deck, rules, layout, random)
}

/// Games with no stock, in which cards move singly through cells, or come from an open reserve.
fn still_games(most_cards: usize) -> impl Strategy<Value = Patience> {
    games(most_cards).prop_filter_map("still", |game| still(game).filter(|game| game.layout.waste.is_empty()))
}

fn still(mut game: Patience) -> Option<Patience> {
    let (rules, at) = (&mut game.rules, &mut game.layout);
    let is_plain =
        rules.goal == Goal::Cards && rules.reserve_piles == 1 && rules.base != CHOSEN && rules.build != Build::Waste;
    (rules.refill, rules.stacked_reserve) = (Refill::None, rules.stacked_reserve && rules.cells > 0);
    if rules.cells > 0 {
        rules.lift = Lift::One;
        at.columns[0].cards.append(&mut at.stock);
    }
    at.reserve.append(&mut at.stock);
    (is_plain && game.rules.clash(game.deck.ranks()).is_none()).then_some(game)
}

#[test]
fn a_game_that_is_lost_in_one_suit_is_lost() {
    let refuted = Cell::new(0);
    let in_any_suit = prop_oneof![games(6), games(8)].prop_filter_map("eased", |mut game| {
        game.rules.build = Build::Any;
        game.layout.columns[0].cards.append(&mut game.layout.reserve);
        game.layout.reserve_sizes.fill(0);
        game.in_one_suit().map(|_| game)
    });
    check_with_both_verdicts(300, in_any_suit, |game| {
        let winnable = engine::any_win(&game, 5000).ok()?.is_some();
        let is_refuted = matches!(game.search_in_one_suit(usize::MAX, &[], &Budget::default()), Finding::Exhausted(_));
        let set = closed_set(game.graph(&[Shortcut::OneSuit]).unwrap(), 5000).ok()?;
        assert!(!(is_refuted && winnable) && set.is_none() == winnable);
        assert!(!is_refuted || set.is_some_and(|set| set.text().lines().count() == 1));
        refuted.set(refuted.get() + u32::from(is_refuted));
        Some(winnable)
    });
    assert!(refuted.get() > 30, "{refuted:?}");
}

#[test]
fn a_game_that_is_lost_with_blanks_is_lost() {
    let (refuted, tall) = (Cell::new(0), any::<u64>().prop_map(tall_game));
    let games = prop_oneof![games(12), still_games(16), tall.clone(), tall.prop_filter_map("still", still)];
    check_with_both_verdicts(1000, games.prop_filter("blanks", Patience::allows_blanks), |game| {
        let winnable = search_wins(space(&game), &game)?;
        let (end, _) = Searches::new(space(&game)).go_on_with_blanks(200_000, &Budget::default()).unwrap();
        refuted.set(refuted.get() + u32::from(matches!(end, SearchEnd::Exhausted)));
        match end {
            SearchEnd::Won(moves) => assert!(replay(&game, moves).is_ok()),
            SearchEnd::Exhausted => assert!(!winnable),
            SearchEnd::CutShort => {}
        }
        let with_blanks = Shortcut::selections(&game.shortcuts().unwrap()).pop().unwrap();
        assert!(!winnable || !matches!(closed_set(game.graph(&with_blanks).unwrap(), 1500), Ok(Some(_))));
        Some(winnable)
    });
    assert!(refuted.get() > 200, "{refuted:?}");
}

#[test]
fn moves_on_demand_lose_no_win() {
    check_with_both_verdicts(3000, prop_oneof![still_games(9), still_games(12), still_games(16)], |game| {
        let winnable = engine::any_win(&game, 5000).ok()?.is_some();
        assert_eq!(search_wins(space(&game), &game), Some(winnable));
        Some(winnable)
    });
}

fn search_wins(space: SearchSpace, game: &Patience) -> Option<bool> {
    match Search::restart(space.into(), None, 0).run(60_000, &Budget::default()) {
        SearchEnd::Won(moves) => Some(replay(game, moves).is_ok()),
        SearchEnd::Exhausted => Some(false),
        SearchEnd::CutShort => None,
    }
}

fn space(game: &Patience) -> SearchSpace<'_> {
    SearchSpace::new(game).unwrap()
}

#[test]
fn a_set_closes_exactly_if_the_game_is_lost() {
    let with_sequences = common_games(14).prop_map(|mut game| {
        (game.rules.goal, game.rules.lift, game.rules.cells) = (Goal::Cards, Lift::Sequence, game.layout.cells.len());
        game
    });
    check_closed_sets(
        1500,
        prop_oneof![games(8), games(10), games(12), with_sequences, still_games(12)],
        &[&SHORTCUTS[..], &[Shortcut::Blanks]].concat(),
    );
}

#[test]
fn shortcuts_change_no_verdict_on_20_to_36_cards() {
    let compared = RefCell::new(Vec::new());
    let tall = || any::<u64>().prop_map(tall_game);
    check_with_both_verdicts(800, prop_oneof![2 => tall(), 1 => tall().prop_filter_map("still", still)], |game| {
        let (winnable, taken) = (search_wins(space(&game), &game)?, space(&game).shortcuts());
        // A win has been replayed, so only a loss can be the work of a wrong shortcut.
        for without in taken.chunks(1).chain([&taken[..]]).filter(|_| !winnable) {
            let wins = search_wins(space(&game).without(without), &game);
            assert_ne!(wins, Some(true), "without {without:?}");
            compared.borrow_mut().extend(wins.map_or(&[][..], |_| without));
        }
        let set = closed_set(game.graph(&SHORTCUTS).unwrap(), 1500);
        assert!(set.is_err() || set.unwrap().is_none() == winnable);
        Some(winnable)
    });
    let counts =
        SHORTCUTS.map(|shortcut| compared.borrow().iter().filter(|&&known: &&Shortcut| known == shortcut).count());
    assert!(counts.iter().all(|&count| count >= 40), "{counts:?}");
}

/// The wrong shortcut sends up every card that can go, although another may need to lie on it.
#[test]
fn a_wrong_shortcut_fails_both_the_comparison_and_the_check() {
    let mut caught = 0;
    for game in (0..1000).map(tall_game).filter(|game| space(game).shortcuts().contains(&Shortcut::SafeFoundations)) {
        let is_called_lost = search_wins(space(&game).with_greed(Greed::Raises), &game) == Some(false);
        if !is_called_lost || search_wins(space(&game).without(&SHORTCUTS), &game) != Some(true) {
            continue;
        }
        let any_move_up = |at: &Position| {
            let carries = game.carries(at, |_| true);
            carries.iter().find(|carry| carry.target == Place::Foundation).map(|carry| game.spell(at, carry))
        };
        if let Ok(Some(set)) = closed_set(Graph::new(&game, vec![Pruning::Forced(Box::new(any_move_up))]), 20_000) {
            let refusal = check_lines(set.text().lines(), &game.graph(&SHORTCUTS).unwrap()).unwrap_err();
            assert!(refusal.contains("leaves the set"), "{refusal}");
            caught += 1;
        }
    }
    assert!(caught >= 3, "{caught}");
}
