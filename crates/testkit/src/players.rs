//! The tests of best lines and of blind hints, for the games that have them.

use std::cell::Cell;

use base::{Budget, Random};
use engine::cards::Sight;
use engine::{Advice, AnyCompile, AnyMove, Estimate, Form, Guarantee, Options, Problem};
use itertools::Itertools;
use rustc_hash::FxHashSet;
use sat::{Lit, SolverOutput};

use super::conformance::{Specimen, on_small};
use super::oracle::*;

/// No game of a few cards needs more hints.
const MOST_HINTS: usize = 300;
const MOST_POSITIONS: usize = 5000;
/// Each takes a solver several turns.
const MOST_FORMULAS: u32 = 150;

/// `None` if there are too many positions.
fn best_score_by_search<G: Specimen>(game: &G) -> Option<usize> {
    let (mut open, mut seen) = (vec![game.start()], FxHashSet::from_iter([game.start()]));
    while let Some(state) = open.pop() {
        if seen.len() > MOST_POSITIONS {
            return None;
        }
        for chosen in game.legal_moves(&state) {
            let mut next = state.clone();
            game.apply(&mut next, &chosen).unwrap();
            open.extend(seen.insert(next.clone()).then_some(next));
        }
    }
    seen.iter().map(|state| game.scorer().unwrap().score(state)).max()
}

/// Returns whether the line is proved to be the best, unless the game is too large for the plain search.
pub fn check_the_best_line<G: Specimen>(game: &G) -> Option<bool> {
    let most = best_score_by_search(game)?;
    let line = AnyCompile::furthest(game, &Budget::default()).unwrap();
    let cards = game.score_after(&line.moves).unwrap();
    assert!(cards == most || cards < most && !line.is_proved, "{cards} of {most}");
    Some(line.is_proved)
}

pub fn best_lines_agree_with_search<G: Specimen>() {
    let (cases, proved) = (Cell::new(0), Cell::new(0));
    on_small(|game: &G, _, _| {
        let Some(is_proved) = check_the_best_line(game) else { return };
        cases.set(cases.get() + 1);
        proved.set(proved.get() + u32::from(is_proved));
        let report = Problem::new(game.clone()).solve(&Options { best: true, ..Options::default() }, &mut |_| {});
        let best = report.unwrap().best.unwrap();
        let moves = best.moves.iter().map(|text| AnyMove::new(game.parse_move(text).unwrap())).collect_vec();
        assert_eq!(game.score_after(&moves), Some(best.cards));
        assert!(!best.optimal || Some(best.cards) == best_score_by_search(game));
    });
    assert!(2 * cases.get() >= G::CASES && 10 * proved.get() >= 9 * cases.get(), "{proved:?} of {cases:?}");
}

/// Each model is a legal line that leaves no more cards than it costs. The optimum of an exact formula is the best line.
pub fn best_formulas_agree_with_search<G: Specimen>() {
    let (cases, reached) = (Cell::new(0), Cell::new(0));
    on_small(|game: &G, _, _| {
        let Some(most) = best_score_by_search(game).filter(|_| cases.get() < effort(MOST_FORMULAS)) else { return };
        let form = Form { best: true, ..Form::default() };
        let encoded = Problem::new(game.clone()).encode(&Options::default(), form, Budget::default()).unwrap();
        let soft = encoded.formula().soft_clauses().unwrap();
        let costs = soft.iter().map(|&(weight, lit)| (Lit::from_dimacs(-lit), weight)).collect_vec();
        let (mut formula, mut cards, mut least_total) = (encoded.formula().clone(), None, usize::MAX);
        while let Some(model) = model_of(&formula) {
            let cost: u64 = costs.iter().filter(|(lit, _)| model.value(*lit)).map(|(_, weight)| weight).sum();
            let variables = 1..=encoded.formula().variable_count() as i32;
            let literals = variables.map(|number| if model.value(Lit::from_dimacs(number)) { number } else { -number });
            let best = encoded.decode(&SolverOutput::satisfiable(literals.collect())).unwrap().best.unwrap();
            (cards, least_total) = (Some(best.cards), least_total.min(best.cards + cost as usize));
            let Some(bound) = cost.checked_sub(1) else { break };
            formula = encoded.formula().clone();
            formula.weighs_at_most(bound, &costs);
        }
        assert!(least_total >= most, "a model costs less than the cards that its line leaves");
        assert!(cards == Some(most) || encoded.guarantee() != Guarantee::Exact, "{cards:?} of {most}");
        cases.set(cases.get() + 1);
        reached.set(reached.get() + u32::from(cards == Some(most)));
    });
    assert!(cases.get() >= 30 && 10 * reached.get() >= 8 * cases.get(), "{reached:?} of {cases:?}");
}

/// Returns how many of the hints were estimates.
fn follow_blind_hints<G: Specimen>(game: &G, random: &mut Random) -> usize {
    let options = Options { blind: true, polish: false, ..Options::default() };
    let hint =
        |game: &G, played: &[String]| Problem::new(game.clone()).hint(&played.join("\n"), None, &options).unwrap();
    let (mut state, mut played) = (game.start(), Vec::new());
    while played.len() < MOST_HINTS {
        let mut sight = Sight::of(&game.cards(&state), false);
        let mut deal = || {
            random.shuffle(&mut sight.unseen);
            game.with_cards(&state, &sight.filled(sight.unseen.iter().copied())).unwrap()
        };
        let (one, other) = (deal(), deal());
        let advice = hint(&one, &[]).advice;
        // A player is told when he has won, which in Scorpion can depend on face-down cards.
        let is_over = [&one, &other].iter().any(|deal| deal.is_won(&deal.start()));
        assert!(is_over || advice == hint(&other, &[]).advice, "the hint depends on unseen cards");
        assert!(!matches!(advice, Advice::Unwinnable(_)) || !is_winnable_by_search(&one));
        match hint(game, &played).advice {
            Advice::Estimated(estimates) => {
                assert!(estimates.iter().rev().map(|estimate| estimate.wins).is_sorted());
                let Some(Estimate { chosen, .. }) = estimates.first() else {
                    assert!(game.may_be_won(&state), "a small game has a move or a verdict");
                    return played.len();
                };
                game.apply(&mut state, &game.parse_move(chosen).unwrap()).unwrap();
                played.push(chosen.clone());
            }
            advice => {
                assert_eq!(matches!(advice, Advice::Winnable(_)), game.is_winnable_from(&state), "{advice:?}");
                return played.len();
            }
        }
    }
    panic!("the hints go round in circles: {played:?}");
}

pub fn blind_hints_end_and_use_no_unseen_card<G: Specimen>() {
    let estimates = Cell::new(0);
    on_small(|game: &G, _, seed| estimates.set(estimates.get() + follow_blind_hints(game, &mut Random::new(seed))));
    assert!(estimates.get() >= G::CASES as usize / 10, "{estimates:?}");
}
