//! Closed sets, and the shortcuts that they may take, against exhaustive search.

use std::cell::RefCell;
use std::fmt::Debug;

use base::{Budget, Random};
use checker::{Graph, PositionSet};
use engine::{AnyCompile, Closure, Compile, SearchEnd, Shortcut, any_win};
use itertools::Itertools;
use proptest::prelude::{Strategy, any};

use super::oracle::check_with_both_verdicts;

/// Games with more positions than this are given up.
const MOST_POSITIONS: usize = 4000;

/// The closed set of a lost game, or `Ok(None)` if it can be won.
pub fn closed_set(graph: Graph, most_positions: usize) -> Result<Option<PositionSet>, &'static str> {
    let mut closure = Closure::new(graph);
    match closure.grow(most_positions, &Budget::default()) {
        SearchEnd::Exhausted => Ok(Some(closure.into_set())),
        SearchEnd::Won(_) => Ok(None),
        SearchEnd::CutShort => Err("too many positions"),
    }
}

/// Checks these lines as those of a certificate are checked.
pub fn check_lines<'a>(lines: impl IntoIterator<Item = &'a str>, graph: &Graph) -> Result<(), String> {
    let (mut set, budget) = (PositionSet::default(), &Budget::default());
    lines.into_iter().for_each(|line| _ = set.insert(line));
    PositionSet::from_file(&set.to_file(budget).unwrap()[..], graph, budget)?.check(graph, budget)
}

/// With no shortcut, each alone, and all together, a set closes exactly if the game is lost; or with
/// `blanks`, only if it is. Each of the `expected`
/// shortcuts must make some sets smaller, or it has not been tested.
pub fn check_closed_sets<G: Compile + Debug>(cases: u32, games: impl Strategy<Value = G>, expected: &[Shortcut]) {
    let pruning = RefCell::new(Vec::new());
    check_with_both_verdicts(cases, (games, any::<u64>()), |(game, seed)| {
        let (winnable, all) = (any_win(&game, MOST_POSITIONS).ok()?.is_some(), game.shortcuts().unwrap());
        let (mut plain_size, mut together) = (0, Shortcut::selections(&all));
        together.retain(|selection| selection.len() > 1);
        for shortcuts in [&[][..]].into_iter().chain(all.chunks(1)).chain(together.iter().map(Vec::as_slice)) {
            let graph = || game.graph(shortcuts).unwrap();
            let set = closed_set(graph(), 5 * MOST_POSITIONS).ok()?;
            let may_stay_open = !winnable && shortcuts.contains(&Shortcut::Blanks);
            assert!(set.is_none() == winnable || may_stay_open, "{shortcuts:?}");
            match (&set, shortcuts) {
                (Some(set), []) => plain_size = set.len(),
                (Some(set), &[only]) if set.len() < plain_size => pruning.borrow_mut().push(only),
                _ => {}
            }
            set.iter().for_each(|set| check_the_check(set, &graph(), &mut Random::new(seed)));
        }
        Some(winnable)
    });
    let counts = |shortcut| pruning.borrow().iter().filter(|&taken| taken == shortcut).count();
    assert!(expected.iter().all(|shortcut| counts(shortcut) >= 3), "{:?}", expected.iter().map(counts).collect_vec());
}

/// The set passes. Less any one line it does not, and with a damaged line nothing panics.
fn check_the_check(set: &PositionSet, graph: &Graph, random: &mut Random) {
    let mut lines = set.text().lines().collect_vec();
    assert_eq!(check_lines(lines.iter().copied(), graph), Ok(()));
    let removed = lines.remove(random.below(lines.len()));
    assert!(check_lines(lines, graph).is_err(), "{removed} is not missed");
    for _ in 0..20 {
        let mut damaged = removed.to_owned();
        let start = random.below(damaged.len());
        let end = damaged.len().min(start + random.below(3));
        damaged
            .replace_range(start..end, ["", "0", "3", "9", "A", "S", "x", ".", " ", "|", "/", "AC"][random.below(12)]);
        _ = graph.follow(&damaged, &mut |_, _| {});
    }
}
