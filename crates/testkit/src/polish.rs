//! Short wins and the reasons for losses, against exhaustive search.

use std::cell::Cell;

use base::Budget;
use engine::{Options, Table, VerdictKind, any_win, replay};
use proptest::prelude::Strategy;
use rustc_hash::FxHashSet;

use super::conformance::Specimen;
use super::oracle::*;

/// Games with more positions than this are given up.
const MOST_POSITIONS: usize = 3000;

/// Depth-first search wanders, so its wins leave much to shorten.
pub fn check_shortening<G: Specimen>(cases: u32, games: impl Strategy<Value = G>) {
    let (found, shortened, least) = (Cell::new(0), Cell::new(0), Cell::new(0));
    check_with_both_verdicts(cases, games, |game| {
        let Some(win) = any_win(&game, MOST_POSITIONS).ok()? else { return Some(false) };
        let shorter = replay(&game, game.shorten(win.moves(), 0, &Budget::default()).unwrap()).unwrap();
        let cheapest = engine::cheapest_win(&game, MOST_POSITIONS).ok()?.unwrap();
        assert!(game.optimiser().unwrap().least_cost() <= cheapest.cost());
        [(&found, win.cost()), (&shortened, shorter.cost()), (&least, cheapest.cost())]
            .into_iter()
            .for_each(|(total, cost)| total.set(total.get() + cost));
        Some(true)
    });
    let [found, shortened, least] = [found, shortened, least].map(Cell::into_inner);
    assert!(least < found && 4 * (shortened - least) <= found - least, "{found} to {shortened}, and {least} at best");
}

/// A solve for a shortest win must prove it by search, and a limit one move below it must leave none.
pub fn check_optimum<G: Specimen>(cases: u32, games: impl Strategy<Value = G>) {
    let by_search = Cell::new(0);
    check_with_both_verdicts(cases, games, |game| {
        let Some(cheapest) = engine::cheapest_win(&game, MOST_POSITIONS).ok()? else { return Some(false) };
        let solved = solved(&game, &Options { optimal: true, ..Options::default() });
        assert_eq!(solved.optimal_cost(), Some(cheapest.cost()));
        let within = |limit| game.within(limit).solve(&Options::default(), &mut |_| {}).unwrap();
        assert_eq!(within(cheapest.cost()).verdict.kind(), VerdictKind::Winnable);
        if let Some(report) = cheapest.cost().checked_sub(1).map(within) {
            assert_eq!(report.verdict.kind(), VerdictKind::Unwinnable);
            by_search.set(by_search.get() + u32::from(report.decided_by.as_deref() == Some("search")));
        }
        Some(true)
    });
    assert!(by_search.get() > cases / 50, "{by_search:?}");
}

/// The tasks that a claim names, each as a card and the words after it.
fn tasks(words: &str) -> Vec<(String, String)> {
    let line = words.lines().next().unwrap();
    let listed = match line.strip_prefix("a win must get ") {
        Some(rest) => {
            rest.split(';').next().unwrap().replace("the stock and the waste", "the stock").replace(" and ", ", ")
        }
        None => line.strip_suffix(", as it must in a win").unwrap().replace(" can never get", ""),
    };
    listed.split(", ").map(|task| task.split_once(' ').unwrap()).map(|(card, way)| (card.into(), way.into())).collect()
}

/// Reads a task's words off the table, which knows nothing of how the claim was found.
fn is_undone(table: &Table, (card, way): &(String, String)) -> bool {
    let piles = table.contents();
    let (pile, cards) = piles.iter().find(|(_, cards)| cards.contains(&&**card)).unwrap();
    match way.split(' ').collect::<Vec<_>>()[..] {
        ["off", under, ..] => piles
            .iter()
            .any(|(name, cards)| name.starts_with('c') && cards.windows(2).any(|pair| pair == [under, card])),
        ["out", "of", "column", number] => *pile == format!("c{number}") && cards[0] == card,
        ["out", "of", "the", "stock", ..] => ["stock", "waste"].contains(pile),
        ["out", "of", "the", "pyramid"] => pile.starts_with("row"),
        ["to", "the", "hole"] => *pile != "hole",
        ["onto", ..] => !pile.starts_with('f'),
        ["into", "order", "in", "row", row] if !pile.starts_with(&format!("r{row}c")) => true,
        ["into", "order", ..] => !is_in_order(&piles, pile, card),
        _ => panic!("{way}"),
    }
}

fn is_in_order(piles: &[(&str, Vec<&str>)], place: &str, card: &str) -> bool {
    let (card, row) = (card.parse::<engine::cards::Card>().unwrap(), place.split('c').next().unwrap());
    let lies_in_order = |rank: u32| {
        let wanted = engine::cards::Card::new(rank, card.suit).to_string();
        piles.iter().any(|(name, cards)| *name == format!("{row}c{}", rank - 1) && cards[0] == wanted)
    };
    (2..=card.rank).all(lies_in_order)
}

/// No position that the rule book can reach has done all that a claim names.
pub fn check_claims<G: Specimen>(cases: u32, games: impl Strategy<Value = G>) {
    let checked = Cell::new(0);
    check_with_both_verdicts(cases, games, |game| {
        if any_win(&game, MOST_POSITIONS).ok()?.is_some() {
            return Some(true);
        }
        let Some(claim) = game.claim(&Budget::default()) else { return Some(false) };
        let (tasks, mut seen) = (tasks(&claim.words), FxHashSet::default());
        let mut open = vec![(game.start(), Vec::new())];
        while let Some((state, played)) = open.pop() {
            let table = game.table_after(&played, &[]);
            assert!(tasks.iter().any(|task| is_undone(&table, task)), "{} after {played:?}", claim.words);
            for chosen in game.legal_moves(&state) {
                let mut next = state.clone();
                game.apply(&mut next, &chosen).unwrap();
                open.extend(seen.insert(next.clone()).then(|| (next, [&played[..], &[chosen]].concat())));
            }
        }
        checked.set(checked.get() + 1);
        Some(false)
    });
    assert!(checked.get() > 5, "{checked:?}");
}
