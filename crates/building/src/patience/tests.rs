//! The search and the formulas against exhaustive search, on tiny decks under random rules.

use std::cell::{Cell, RefCell};

use base::{Budget, Random};
use engine::cards::{Column, Deck};
use engine::{Game, Guarantee, Methods, Options, Registration, SearchEnd, Shortcut, VerdictKind, replay};
use itertools::Itertools;
use proptest::prelude::*;
use testkit::conformance;
use testkit::conformance::Specimen;
use testkit::*;

use super::position::Position;
use super::rules::Patience;
use super::search::{Search, SearchSpace, unpacked_win};
use super::values::{Build, CHOSEN, DealTo, DealWhen, Direction, Goal, Lift, Refill, Rules, Spaces, UpBy, UpOrder};

pub(super) fn pick<T: Copy>(random: &mut Random, choices: &[T]) -> T {
    choices[random.below(choices.len())]
}

/// Rules with any values that do not clash. Half have only the most common ones.
pub(super) fn random_rules(random: &mut Random, ranks: u32) -> Rules {
    let mut rules = common_rules(random, ranks);
    for _ in 0..random.below(2) * (1 + random.below(4)) {
        let changed = with_a_rare_value(random, rules);
        if changed.clash(ranks).is_none() {
            rules = changed;
        }
    }
    rules
}

fn with_a_rare_value(random: &mut Random, rules: Rules) -> Rules {
    let stays_up = Rules { worry_back: false, ..rules };
    let one_by_one = Rules { deal_when: DealWhen::WasteEmpty, draw: 1, redeals: Some(0), ..rules };
    match random.below(13) {
        0 => Rules { build: pick(random, &[Build::Colour, Build::OtherSuit]), ..rules },
        1 => Rules { direction: Direction::UpOrDown, ..rules },
        2 => Rules { wrap: true, ..rules },
        3 => Rules { lift: Lift::TopOrColumn, ..rules },
        4 => Rules { spaces: Spaces::Reserve, ..rules },
        5 => Rules { up_by: pick(random, &[UpBy::Any, UpBy::Colour, UpBy::Alternate]), ..stays_up },
        6 => Rules { up_order: pick(random, &[UpOrder::BothEnds, UpOrder::Steps]), ..stays_up },
        7 => Rules { reserve_piles: 2 + random.below(2), stacked_reserve: true, ..rules },
        8 => Rules {
            deal_to: DealTo::Reserve,
            stacked_reserve: true,
            reserve_piles: 1 + random.below(3),
            draw: 1,
            redeals: Some(0),
            ..rules
        },
        9 => Rules { base: CHOSEN, wrap: true, ..stays_up },
        10 => Rules { gather: 1, redeals: pick(random, &[Some(1), Some(2), None]), ..stays_up },
        11 => one_by_one,
        _ => Rules { build: Build::Waste, lift: Lift::One, spaces: Spaces::Waste, refill: Refill::None, ..one_by_one },
    }
}

/// Changes a layout and its rules until they suit each other.
pub(super) fn fitted(deck: Deck, mut rules: Rules, mut layout: Position, random: &mut Random) -> Patience {
    if rules.gather > 0 {
        let loose = layout.stock.drain(..).chain(layout.reserve.drain(..)).collect_vec();
        (0..layout.columns.len()).cycle().zip(loose).for_each(|(column, card)| layout.columns[column].cards.push(card));
        layout.columns.iter_mut().for_each(|column| column.face_down = 0);
        rules.gather = deck.len().div_ceil(layout.columns.len());
    }
    if rules.base == CHOSEN
        && (layout.reserve.is_empty()
            || rules.refill == Refill::Reserve && layout.reserve.len() <= layout.columns.len())
    {
        rules.base = 1;
    }
    layout.reserve_sizes = vec![0; if rules.reserve_piles > 1 { rules.reserve_piles } else { 0 }];
    std::mem::take(&mut layout.reserve)
        .into_iter()
        .for_each(|card| layout.lay_on_reserve(random.below(rules.reserve_piles), card));
    layout.piles = vec![Vec::new(); if rules.numbers_foundations() { rules.foundation_count(&deck) } else { 0 }];
    Patience { deck, rules, layout, preset: None }
}

fn common_rules(random: &mut Random, ranks: u32) -> Rules {
    use Lift::*;
    let goal = pick(random, &[Goal::Cards, Goal::Cards, Goal::Cards, Goal::Suits, Goal::Columns]);
    let deal_to = pick(random, &[DealTo::Waste, DealTo::Waste, DealTo::Columns]);
    let (has_waste, by_cards) = (deal_to == DealTo::Waste, goal == Goal::Cards);
    let single = if by_cards { One } else { Any };
    Rules {
        base: 1 + random.below(ranks as usize) as u32,
        build: pick(
            random,
            &[Build::Alternate, Build::Suit, Build::Any, if by_cards { Build::None } else { Build::Any }],
        ),
        lift: pick(
            random,
            &[single, single, Sequence, Sequence, SuitSequence, Any, WholeColumn, WholeSequence, RestrictedSequence],
        ),
        spaces: pick(
            random,
            &[Spaces::Any, Spaces::Kings, Spaces::None, if has_waste { Spaces::Waste } else { Spaces::Any }],
        ),
        refill: pick(
            random,
            &[Refill::None, Refill::None, Refill::Reserve, if has_waste { Refill::Waste } else { Refill::None }],
        ),
        cells: pick(random, &[0, 0, 0, 1, 2]),
        goal,
        worry_back: by_cards && random.below(3) == 0,
        deal_to,
        deal_when: if has_waste {
            DealWhen::AnyTime
        } else {
            pick(random, &[DealWhen::AnyTime, DealWhen::NoSpace, DealWhen::Stuck])
        },
        draw: if has_waste { pick(random, &[1, 1, 2, 3]) } else { 1 },
        redeals: if has_waste { pick(random, &[Some(0), Some(0), Some(1), None]) } else { Some(0) },
        stacked_reserve: random.below(2) == 0,
        ..Rules::default()
    }
}

/// Up to `most_cards` cards under any rules. Half are then played a little at random.
pub(super) fn games(most_cards: usize) -> impl Strategy<Value = Patience> {
    games_under(most_cards, random_rules)
}

/// The same, with only the most common values, which a test may change freely.
pub(super) fn common_games(most_cards: usize) -> impl Strategy<Value = Patience> {
    games_under(most_cards, common_rules)
}

fn games_under(most_cards: usize, random_rules: fn(&mut Random, u32) -> Rules) -> impl Strategy<Value = Patience> {
    any::<u64>().prop_map(move |seed| {
        let random = &mut Random::new(seed);
        let (suits, decks) = pick(
            random,
            &[(&[1, 2][..], 1), (&[1, 2], 1), (&[1, 2, 3], 1), (&[1, 2, 3, 4], 1), (&[1], 2), (&[1, 2], 2)],
        );
        let deck =
            Deck::new((most_cards / suits.len() / decks) as u32, suits.iter().copied()).unwrap().times(decks).unwrap();
        let (rules, mut cards) = (random_rules(random, deck.ranks()), deck.cards().collect_vec());
        random.shuffle(&mut cards);
        let mut pile = |most: usize| cards.split_off(cards.len() - random.below(2) * random.below(most + 1));
        let (stock, mut reserve) = (pile(deck.len() / 2), pile(deck.len() / 4));
        if rules.base == CHOSEN || rules.reserve_piles > 1 {
            reserve.extend(cards.drain(..cards.len() / 2));
        }
        let mut columns =
            vec![Column::default(); 2 + random.below(2) + if rules.goal == Goal::Cards { 0 } else { suits.len() / 2 }];
        let (width, hides) = (columns.len(), random.below(2));
        cards.into_iter().for_each(|card| columns[random.below(width)].cards.push(card));
        columns.iter_mut().for_each(|column| column.face_down = hides * random.below(column.cards.len().max(1)));
        let layout = Position { columns, stock, reserve, up: vec![0; deck.kinds()], ..Position::default() };
        let game = fitted(deck, rules, layout, random);
        let mut position = game.start();
        for _ in 0..random.below(2) * random.below(6) {
            let moves = game.legal_moves(&position);
            moves
                .get(random.below(moves.len().max(1)))
                .iter()
                .for_each(|chosen| game.apply(&mut position, chosen).unwrap());
        }
        game.at(&position)
    })
}

impl Specimen for Patience {
    const GAMES: &[Registration] = &[super::REGISTRATION];
    const CASES: u32 = 150;
    const MOVES_BEFORE_A_HINT: usize = 8;

    fn small() -> impl Strategy<Value = Self> {
        // There `steps` leaves some deals out, and so proves no optimum.
        games(6).prop_filter("exact", |game| game.rules.deal_when != DealWhen::Stuck || game.deck.copies() == 1)
    }

    fn usual(seed: u64) -> Vec<Self> {
        let deck = Deck::new(13, 1..=4).unwrap();
        let mut cards = deck.cards().collect_vec();
        Random::new(seed).shuffle(&mut cards);
        let columns = cards.chunks(7).map(|cards| Column { cards: cards.into(), face_down: 0 }).collect();
        let layout = Position { columns, up: vec![0; deck.kinds()], ..Position::default() };
        Vec::from_iter((seed == 0).then_some(Self {
            deck,
            rules: Rules { cells: 4, ..Rules::default() },
            layout,
            preset: None,
        }))
    }

    fn starting_at(&self, position: &Position) -> Option<Self> {
        Some(self.at(position))
    }
}

conformance!(Patience);
conformance!(Patience: best_lines_agree_with_search, best_formulas_agree_with_search, blind_hints_end_and_use_no_unseen_card);

/// Returns whether the game can be won, unless it is too large for the plain search.
fn check_the_search(game: &Patience) -> Option<bool> {
    let plain = engine::any_win(game, 20_000).ok()?;
    // The search needs a base, so the schedule runs it for each opening.
    let Some(space) = SearchSpace::new(game) else {
        assert_eq!(solved(game, &Options::default()).verdict.win().is_some(), plain.is_some());
        return Some(plain.is_some());
    };
    match Search::thorough(space.into()).run(usize::MAX, &Budget::default()) {
        SearchEnd::Won(moves) => assert!(replay(game, moves).is_ok() && plain.is_some()),
        SearchEnd::Exhausted => assert!(plain.is_none()),
        SearchEnd::CutShort => panic!("it gave up"),
    }
    Some(plain.is_some())
}

#[test]
fn the_fast_search_agrees_with_the_plain_one() {
    check_with_both_verdicts(2000, prop_oneof![games(8), games(10), games(12)], |game| check_the_search(&game));
}

#[test]
fn the_search_without_packing_finds_nearly_every_win() {
    let (wins, missed) = (Cell::new(0), Cell::new(0));
    check_with_both_verdicts(600, prop_oneof![games(8), games(12)], |game| {
        let winnable = engine::any_win(&game, 5000).ok()?.is_some();
        let found = unpacked_win(&game, 0, 5000, &Budget::default()).map(|moves| replay(&game, moves).unwrap());
        wins.set(wins.get() + u32::from(winnable));
        missed.set(missed.get() + u32::from(winnable && found.is_none()));
        Some(winnable)
    });
    assert!(missed.get() * 30 < wins.get(), "{missed:?} of {wins:?}");
}

#[test]
fn keeping_sequences_whole_loses_no_win() {
    let with_sequences = prop_oneof![games(12), games(16), games(20)].prop_filter_map("no clash", |mut game| {
        (game.rules.goal, game.rules.lift) = (Goal::Cards, Lift::Sequence);
        game.rules.cells = game.layout.cells.len().max(game.rules.cells / 2);
        game.rules.clash(game.deck.ranks()).is_none().then_some(game)
    });
    check_with_both_verdicts(1000, with_sequences, |game| check_the_search(&game));
}

#[test]
fn a_deadlock_is_found_only_in_lost_positions() {
    let looks =
        |game: &Patience| SearchSpace::new(game).is_some_and(|space| space.shortcuts().contains(&Shortcut::Deadlocks));
    let at_once = Cell::new(0);
    check_with_both_verdicts(1500, prop_oneof![games(9), games(12), games(16)].prop_filter("tight", looks), |game| {
        let first_expansion = Search::thorough(SearchSpace::new(&game).unwrap().into()).run(2, &Budget::default());
        let has_moves = game.legal_moves(&game.start()).len() > 2;
        at_once.set(at_once.get() + u32::from(has_moves && matches!(first_expansion, SearchEnd::Exhausted)));
        check_the_search(&game)
    });
    assert!(at_once.get() > 20, "{at_once:?}");
}

#[test]
fn milestones_are_added_until_most_games_are_decided() {
    let (counts, options) =
        (RefCell::new(Vec::new()), Options { methods: Methods::Formulas, ..with_encoding("milestones") });
    let games = prop_oneof![games(8), games(12)].prop_filter("covered", |game| game.beyond_snapshots().is_none());
    check_with_both_verdicts(800, games, |game| {
        let (winnable, solved) = (engine::any_win(&game, 5000).ok()?.is_some(), solved(&game, &options));
        assert_ne!(solved.verdict.kind(), if winnable { VerdictKind::Unwinnable } else { VerdictKind::Winnable });
        counts.borrow_mut().push((solved.verdict.kind(), solved.stats.solver_calls > 1));
        Some(winnable)
    });
    let counts = counts.into_inner().into_iter().counts();
    let undecided: usize =
        counts.iter().filter(|((kind, _), _)| *kind == VerdictKind::Unknown).map(|(_, count)| count).sum();
    assert!(undecided * 3 < counts.values().sum(), "{counts:?}");
    assert!(counts[&(VerdictKind::Unwinnable, true)] >= 10, "{counts:?}");
}

#[test]
fn snapshots_keeps_every_win_and_refutes_most_losses() {
    let losses = RefCell::new(Vec::new());
    let (small, large) = (prop_oneof![games(6), games(8), games(10)], prop_oneof![games(12), games(16)]);
    check_with_both_verdicts(
        2000,
        prop_oneof![3 => small, 1 => large.prop_filter("quick", Patience::is_built_only)]
            .prop_filter("covered", |game| game.beyond_snapshots().is_none()),
        |game| {
            let winnable = solved(&game, &Options::default()).verdict.kind() == VerdictKind::Winnable;
            let (satisfiable, _) = solve_encoded(&game, &with_encoding("snapshots"));
            assert!(satisfiable || !winnable && !is_winnable_by_search(&game));
            assert!(winnable || !is_winnable_by_search(&game));
            if !winnable {
                losses.borrow_mut().push((game.rules, !satisfiable));
            }
            winnable
        },
    );
    let losses = losses.into_inner();
    let refutes = |percent: usize, counts: fn(&Rules) -> bool| {
        let counted: Vec<_> = losses.iter().filter(|(rules, _)| counts(rules)).collect();
        let refuted = counted.iter().filter(|(_, is_refuted)| *is_refuted).count();
        assert!(refuted * 100 > counted.len() * percent, "{refuted} of {}", counted.len());
    };
    refutes(90, |rules| rules.goal == Goal::Cards);
    // Under the other goals, the formula refutes few losses with wrapping or with several reserve piles.
    refutes(75, |rules| !rules.wrap && rules.reserve_piles == 1);
}

#[test]
fn steps_finds_exactly_the_wins_within_its_horizon() {
    let exact =
        games(8).prop_filter("exact", |game| game.rules.deal_when != DealWhen::Stuck || game.deck.copies() == 1);
    check_with_both_verdicts(200, exact, |game| {
        let within = |horizon| solve_encoded(&game, &Options { horizon: Some(horizon), ..Options::default() });
        let Some(shortest) = least_cost_by_search(&game).map(|moves| moves as usize) else {
            assert_eq!(within(9), (false, Guarantee::WinsOnly));
            return false;
        };
        assert!(within(shortest).0 && within(shortest + 2).0 && (shortest == 0 || !within(shortest - 1).0));
        true
    });
}

#[test]
fn wins_are_shortened() {
    polish::check_shortening(600, prop_oneof![games(6), games(8), games(10)]);
}

#[test]
fn the_reason_for_a_loss_is_true() {
    polish::check_claims(1500, prop_oneof![games(8), games(12), games(16)]);
}

#[test]
fn rounds_has_only_wins_and_nearly_all_of_them() {
    let (wins, missed) = (Cell::new(0), Cell::new(0));
    check_with_both_verdicts(2500, prop_oneof![games(6), games(8), games(10), games(12)], |game| {
        let win = engine::any_win(&game, 20_000).ok()?;
        // This also replays the moves of any model.
        let (satisfiable, _) = solve_encoded(&game, &with_encoding("rounds"));
        assert!(win.is_some() || !satisfiable);
        wins.set(wins.get() + u32::from(win.is_some()));
        missed.set(missed.get() + u32::from(win.is_some() && !satisfiable));
        Some(win.is_some())
    });
    assert!(missed.get() * 30 < wins.get(), "{missed:?} of {wins:?}");
}

/// Returns whether the game can be won.
fn check_the_links(game: &Patience) -> bool {
    let winnable = solved(game, &Options::default()).verdict.kind() == VerdictKind::Winnable;
    assert!(solve_encoded(game, &with_encoding("snapshots")).0 || !winnable);
    winnable
}

/// Random layouts under the usual rules, after `change`.
fn reshaped(most_cards: usize, change: fn(&mut Patience)) -> impl Strategy<Value = Patience> {
    common_games(most_cards).prop_filter("fresh", |game| game.layout.waste.is_empty()).prop_map(move |mut game| {
        game.layout.reserve.append(&mut game.layout.cells);
        game.rules = Rules { worry_back: game.rules.worry_back, spaces: Spaces::Any, ..Rules::default() };
        change(&mut game);
        game
    })
}

#[test]
fn clearings_keep_every_win() {
    let tight = reshaped(20, |game| (game.rules.build, game.rules.lift) = (Build::Alternate, Lift::One));
    check_with_both_verdicts(300, tight.prop_filter("tight", Patience::gains_by_clearings), |game| {
        check_the_links(&game)
    });
}

#[test]
fn burying_keeps_every_win() {
    let dealt_on = reshaped(16, |game| (game.rules.lift, game.rules.deal_to) = (Lift::Sequence, DealTo::Columns));
    check_with_both_verdicts(300, dealt_on.prop_filter("a stock", |game| !game.is_built_only()), |game| {
        check_the_links(&game)
    });
}

#[test]
fn klondikes_methods_decide_a_game_with_its_rules() {
    let with_its_rules =
        prop_oneof![common_games(8), common_games(12), common_games(16)].prop_filter_map("Klondike", |mut game| {
            let Rules { draw, redeals, worry_back, .. } = game.rules;
            let (build, lift, spaces) = (Build::Alternate, Lift::Sequence, Spaces::Kings);
            if game.rules.base != 1 || game.rules.goal != Goal::Cards {
                return None;
            }
            game.rules = Rules { build, lift, spaces, draw, redeals, worry_back, ..Rules::default() };
            game.layout.stock.extend(game.layout.reserve.drain(..).chain(game.layout.cells.drain(..)));
            game.layout.columns.iter_mut().for_each(|column| column.face_down = column.cards.len().saturating_sub(1));
            game.as_klondike().map(|_| game)
        });
    check_specialised(with_its_rules, "klondike");
}

#[test]
fn scorpions_methods_decide_a_game_with_its_rules() {
    let with_its_rules = prop_oneof![games(6), games(8), games(10)].prop_filter_map("Scorpion", |game| {
        let Position { columns, stock, .. } = game.layout;
        let is_whole = stock.len() + columns.iter().map(|column| column.cards.len()).sum::<usize>() == game.deck.len();
        let game = Patience { preset: None, ..super::HouseRules::NONE.game(game.deck, columns, stock) };
        game.as_scorpion().filter(|_| is_whole).map(|_| game)
    });
    check_specialised(with_its_rules, "scorpion");
}

fn check_specialised(games: impl Strategy<Value = Patience>, method: &str) {
    check_with_both_verdicts(400, games, |game| {
        let (solved, winnable) = (solved(&game, &Options::default()), is_winnable_by_search(&game));
        assert_eq!((solved.decided_by.as_deref(), solved.verdict.win().is_some()), (Some(method), winnable));
        winnable
    });
}
