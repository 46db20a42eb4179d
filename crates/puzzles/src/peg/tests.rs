//! Peg solitaire's encodings and shortcuts against exhaustive search.

use std::cell::Cell;

use base::{Budget, Random};
use engine::{Game, Guarantee, Options, Registration, SearchEnd, Settings, Shortcut, Shuffle, replay};
use itertools::{Itertools, iproduct};
use proptest::prelude::*;
use rustc_hash::FxHashMap;
use testkit::closed_sets::check_closed_sets;
use testkit::conformance;
use testkit::conformance::Specimen;
use testkit::*;

use super::board::{Board, Grid};
use super::pagoda::{find_reason, find_reason_by_uses};
use super::pruning::SWITCHES;
use super::reason::Reason;
use super::rules::{Goal, Peg, count_pegs};
use super::uses::Uses;

fn dealt(board: &str, vacate: &str, finish: &str) -> Peg {
    super::deal::deal(Shuffle::Seed(0), &Settings::of(&[("board", board), ("vacate", vacate), ("finish", finish)]))
        .unwrap()
}

/// Small boards. Half have symmetric starts, and most goals come from playing, so that they are
/// in the right class and often symmetric too.
fn problems() -> impl Strategy<Value = Peg> {
    (3..=4i32, 3..=4i32, any::<bool>(), any::<u64>()).prop_map(|(width, height, is_square, seed)| {
        let random = &mut Random::new(seed);
        let (grid, is_ragged) = (if is_square { Grid::Square } else { Grid::Triangular }, random.below(3) == 0);
        let points = iproduct!(0..height + i32::from(!is_square), 0..width)
            .map(|(y, x)| (x, y))
            .filter(|&(x, y)| is_square || x <= y);
        let board =
            Board::new(grid, points.filter(|&point| point == (0, 0) || !is_ragged || random.below(6) > 0).collect());
        let mut start = board.holes().map(|_| random.below(5) > 0).collect_vec();
        if let Some(image) = board.symmetries().get(random.below(4)) {
            start = board.holes().map(|hole| start[hole] && start[image[hole]]).collect();
        }
        let mut goal = start.clone();
        for _ in 0..random.below(14) {
            let open = board.jumps.iter().filter(|jump| jump.is_open(&goal)).collect_vec();
            goal = open.get(random.below(open.len().max(1))).map_or(goal.clone(), |jump| jump.toggled(&goal));
        }
        let goal = match random.below(8) {
            0 | 1 => Goal::Any,
            2 => Goal::DeadEnd,
            5 => Goal::Pegs(goal.iter().zip(0..).map(|(&peg, hole)| peg && hole > 1).collect()),
            3 | 4 if !board.jumps.is_empty() => Goal::Pegs(board.jumps[random.below(board.jumps.len())].toggled(&goal)),
            _ => Goal::Pegs(goal),
        };
        Peg { board, start, goal }
    })
}

impl Specimen for Peg {
    const GAMES: &[Registration] = &[super::REGISTRATION];
    const CASES: u32 = 300;

    fn small() -> impl Strategy<Value = Self> {
        problems()
    }

    fn usual(seed: u64) -> Vec<Self> {
        vec![dealt("english", ["d4", "d2", "c1"][seed as usize % 3], "d4")]
    }

    fn starting_at(&self, position: &Self::State) -> Option<Self> {
        Some(Self { start: position.pegs.clone(), ..self.clone() })
    }
}

conformance!(Peg);

#[test]
fn the_triangle_has_its_published_numbers_of_solutions() {
    fn solutions(game: &Peg, position: &<Peg as Game>::State, known: &mut FxHashMap<Vec<bool>, u64>) -> u64 {
        if let Some(&count) = known.get(&position.pegs) {
            return count;
        }
        let mut count = u64::from(game.is_won(position));
        for chosen in game.legal_moves(position) {
            let mut next = position.clone();
            game.apply(&mut next, &chosen).unwrap();
            count += solutions(game, &next, known);
        }
        known.insert(position.pegs.clone(), count);
        count
    }
    for (finish, expected) in [("any", 29_760), ("a1", 6_816)] {
        let game = dealt("triangle-5", "a1", finish);
        assert_eq!(solutions(&game, &game.start(), &mut FxHashMap::default()), expected);
    }
}

#[test]
fn steps_is_exact_with_every_set_of_switches() {
    for switches in SWITCHES.iter().map(ToString::to_string).powerset() {
        check_with_both_verdicts(120, problems(), |game| {
            let winnable = is_winnable_by_search(&game);
            assert_eq!(
                solve_encoded(&game, &Options { switches: switches.clone(), ..Options::default() }),
                (winnable, Guarantee::Exact)
            );
            winnable
        });
    }
}

#[test]
fn each_switch_keeps_a_solution_whatever_the_goals_symmetry() {
    for (vacate, finish) in
        [("a1", "a1"), ("a1", "c5"), ("a1", "a4"), ("a1", "d4"), ("a1", "any"), ("a1", "dead-end"), ("b3", "c5")]
    {
        let (game, switches) =
            (dealt("triangle-5", vacate, finish), SWITCHES.iter().map(ToString::to_string).collect_vec());
        assert!(
            solve_encoded(&game, &Options { switches: switches.clone(), ..Options::default() }).0,
            "{vacate} to {finish}"
        );
    }
}

#[test]
fn cheapest_wins_agree_with_search_by_every_method() {
    let all_switches = Options { switches: SWITCHES.iter().map(ToString::to_string).collect(), ..Options::default() };
    for options in [with_encoding("steps"), all_switches] {
        check_with_both_verdicts(250, problems(), |game| {
            let least = least_cost_by_search(&game);
            assert_eq!(cost_by_solving(&game, &Options { optimal: true, ..options.clone() }), least);
            least.is_some()
        });
    }
}

#[test]
fn reasons_of_every_kind_are_found_and_only_for_losses() {
    let kinds = Cell::new([false; 5]);
    check_with_both_verdicts(600, problems(), |game| {
        let Some(reason) = find_reason(&game, 200, &Budget::default()) else { return true };
        assert_eq!((reason.check(&game), is_winnable_by_search(&game)), (Ok(()), false));
        assert!(!reason.describe(&game).is_empty());
        let kind = match reason {
            Reason::Count => 0,
            Reason::Parity(_) => 1,
            Reason::Pagoda(_) => 2,
            Reason::FirstJump(_) | Reason::LastJump(_) => 3,
            Reason::EachFinish(_) => 4,
            Reason::Uses(_) => panic!("that was not asked for"),
        };
        kinds.update(|seen| std::array::from_fn(|index| seen[index] || index == kind));
        false
    });
    assert_eq!(kinds.get(), [true; 5]);
}

#[test]
fn no_reason_passes_for_a_problem_that_can_be_solved() {
    let reasons = [("b3", "b3"), ("a1", "b3"), ("a1", "a2"), ("b3", "a1")]
        .map(|(vacate, finish)| find_reason(&dealt("triangle-5", vacate, finish), 5000, &Budget::default()).unwrap());
    let made_up = [
        Reason::Count,
        Reason::Parity(vec![0, 0]),
        Reason::Parity(vec![99]),
        Reason::Pagoda(vec![-1; 15]),
        Reason::FirstJump(vec![]),
        Reason::LastJump(vec![]),
        Reason::EachFinish(vec![]),
        Reason::Uses(Uses::Weights(vec![-1; 15])),
        Reason::Uses(Uses::Split(0, 0, Uses::Weights(vec![1; 15]).into(), Uses::Weights(vec![]).into())),
        Reason::Uses(Uses::Split(999, 0, Uses::Weights(vec![]).into(), Uses::Weights(vec![]).into())),
    ];
    for (reason, (vacate, finish)) in
        iproduct!(reasons.iter().chain(&made_up), [("a1", "a1"), ("b3", "c5"), ("a1", "any"), ("a1", "dead-end")])
    {
        assert!(reason.check(&dealt("triangle-5", vacate, finish)).is_err(), "{reason:?}");
    }
}

#[test]
fn the_named_boards_have_their_sizes_and_symmetries() {
    for (name, holes, symmetries) in [
        ("english", 33, 8),
        ("french", 37, 8),
        ("wiegleb", 45, 8),
        ("diamond", 41, 8),
        ("square-6", 36, 8),
        ("triangle-5", 15, 6),
    ] {
        let game = dealt(name, "d4", "any");
        assert_eq!((count_pegs(&game.start) + 1, game.board.symmetries().len() + 1), (holes, symmetries), "{name}");
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn ragged_boards_read_back(rows in prop::collection::vec("[o.][ o.]{0,30}", 1..5)) {
        let json = serde_json::json!({"game": "peg", "board": rows, "goal": "any", "grid": "square"});
        let instance = conformance::read::<Peg>(&json.to_string());
        prop_assert_eq!(conformance::read::<Peg>(&instance.to_text()).to_json(), instance.to_json());
    }

    #[test]
    fn the_listed_moves_are_exactly_those_that_apply(game in problems()) {
        let every_move = iproduct!(&game.board.points, &game.board.points).map(|(&from, &to)| super::rules::Move { from, to });
        let accepted = every_move.filter(|chosen| game.apply(&mut game.start(), chosen).is_ok()).map(|chosen| chosen.to_string()).sorted();
        prop_assert!(accepted.eq(game.legal_moves(&game.start()).iter().map(ToString::to_string).sorted()));
    }
}

#[test]
fn the_search_from_both_ends_agrees_with_plain_search() {
    let problems = problems().prop_filter("it takes no dead ends", |game| game.goal != Goal::DeadEnd);
    check_with_both_verdicts(500, problems, |game| {
        let winnable = is_winnable_by_search(&game);
        // With one position for each program, even these small levels get pagodas.
        for positions_per_program in [1, usize::MAX] {
            match super::meet::search_with(&game, usize::MAX, positions_per_program, &Budget::default()) {
                SearchEnd::Won(moves) => assert!(engine::replay(&game, moves).is_ok()),
                SearchEnd::Exhausted => assert!(!winnable),
                SearchEnd::CutShort => panic!("it gave up"),
            }
        }
        winnable
    });
}

#[test]
fn counting_the_uses_of_jumps_refutes_only_losses() {
    let splits = Cell::new(0);
    check_with_both_verdicts(600, problems(), |game| {
        let Some(reason) = find_reason_by_uses(&game, 200, &Budget::default()) else { return true };
        assert_eq!((reason.check(&game), is_winnable_by_search(&game)), (Ok(()), false));
        splits.set(splits.get() + u32::from(serde_json::to_string(&reason).unwrap().contains("split")));
        false
    });
    assert!(splits.get() > 0);
}

#[test]
fn a_beam_that_is_wide_enough_finds_exactly_the_wins() {
    check_with_both_verdicts(600, problems().prop_filter("has a goal", |game| game.goal != Goal::DeadEnd), |game| {
        let found = game.beam(usize::MAX, &Budget::default());
        assert_eq!(found.is_some(), is_winnable_by_search(&game));
        found.map(|moves| replay(&game, moves).unwrap()).is_some()
    });
}

#[test]
fn counts_and_projected_models_are_the_wins() {
    counts::check_counts(200, Peg::small());
}

#[test]
fn a_set_closes_exactly_if_the_game_is_lost() {
    check_closed_sets(600, prop_oneof![2 => problems(), 1 => sparse_problems()], &[Shortcut::Pagodas, Shortcut::Parts]);
}

/// Two or three groups of pegs on an open board, each made by playing backwards from one peg. Some groups meet.
fn sparse_problems() -> impl Strategy<Value = Peg> {
    any::<u64>().prop_map(|seed| {
        let random = &mut Random::new(seed);
        let grid = if random.below(3) == 0 { Grid::Triangular } else { Grid::Square };
        let board = Board::new(grid, iproduct!(0..5, 0..16).map(|(y, x)| (x, y)).collect());
        let mut goal = vec![false; board.points.len()];
        (0..=random.below(3)).for_each(|_| goal[random.below(board.points.len())] = true);
        let mut start = goal.clone();
        for _ in 0..random.below(8) {
            let last = board.jumps.iter().filter(|jump| jump.may_have_led_to(&start)).collect_vec();
            start = last[random.below(last.len())].toggled(&start);
        }
        if random.below(3) == 0 {
            goal.rotate_left(1 + random.below(3));
        }
        Peg { board, start, goal: if random.below(3) == 0 { Goal::Any } else { Goal::Pegs(goal) } }
    })
}

#[test]
fn the_search_of_large_boards_agrees_with_exhaustive_search() {
    let split = Cell::new([0; 2]);
    check_with_both_verdicts(1500, prop_oneof![problems(), sparse_problems()], |game| {
        let winnable = engine::any_win(&game, 20_000).ok()?.is_some();
        for may_split in [false, true] {
            let (end, is_split) = super::sparse::search(&game, usize::MAX, may_split, &Budget::default());
            match end {
                SearchEnd::Won(moves) => assert!(replay(&game, moves).is_ok()),
                SearchEnd::Exhausted => assert!(!winnable),
                SearchEnd::CutShort => return None,
            }
            let mut counts = split.get();
            counts[usize::from(winnable)] += u32::from(is_split);
            split.set(counts);
        }
        Some(winnable)
    });
    assert!(split.get().iter().all(|&count| count > 20), "{split:?}");
}
