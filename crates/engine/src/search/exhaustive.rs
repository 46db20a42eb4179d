//! Exhaustive search over any game. It prunes nothing but repeated positions.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::iter::successors;
use std::rc::Rc;

use base::Budget;
use rustc_hash::FxHashSet;

use crate::{Furthest, Game, Score, Win, replay};

/// So many moves may wait for each position that the limit allows, and this many whatever the limit is.
const WAITING_PER_POSITION: usize = 64;
const ALWAYS_WAITING: usize = 1 << 20;

/// The search met more positions than it was allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the search met more positions than its limit")]
#[non_exhaustive]
pub struct TooManyPositions;

/// Some win, found depth first, or `None` if there is none.
///
/// # Errors
/// Gives up past `limit` positions.
///
/// # Panics
/// If the game refuses a move that it lists as legal.
pub fn any_win<G: Game>(game: &G, limit: usize) -> Result<Option<Win<G::Move>>, TooManyPositions> {
    any_win_until(game, limit, &Budget::default())
}

pub fn any_win_until<G: Game>(
    game: &G,
    limit: usize,
    budget: &Budget,
) -> Result<Option<Win<G::Move>>, TooManyPositions> {
    explore(game, limit, budget, |_cost, discovery| Reverse(discovery), |_, _| {})
}

/// A win of least cost, or `None` if there is none.
///
/// # Errors
/// Gives up past `limit` positions.
///
/// # Panics
/// If the game refuses a move that it lists as legal.
pub fn cheapest_win<G: Game>(game: &G, limit: usize) -> Result<Option<Win<G::Move>>, TooManyPositions> {
    explore(game, limit, &Budget::default(), |cost, _discovery| cost, |_, _| {})
}

/// The moves to the highest score, of so many positions that are met depth first.
pub fn furthest_by_rules<G: Score>(game: &G, limit: usize, budget: &Budget) -> Furthest<G::Move> {
    let (mut most, mut moves) = (game.score(&game.start()), Vec::new());
    let keep_if_better = |state: &G::State, way: &dyn Fn() -> Vec<G::Move>| {
        if game.score(state) > most {
            (most, moves) = (game.score(state), way());
        }
    };
    let is_proved = explore(game, limit, budget, |_cost, discovery| Reverse(discovery), keep_if_better).is_ok();
    Furthest { moves, is_proved }
}

/// A position that has been expanded.
struct Node<G: Game> {
    state: Rc<G::State>,
    /// Its number in the list of steps, unless it is the start.
    step: Option<usize>,
}

/// Expands positions in rising order of `rank(cost so far, order of discovery)`. A position that waits is
/// kept only as a step, which is a node and a move from it: it may be large, and have thousands of siblings.
/// `meet` gets each position, and can ask for the moves to it.
fn explore<G: Game, R: Ord>(
    game: &G,
    limit: usize,
    budget: &Budget,
    rank: impl Fn(u64, usize) -> R,
    mut meet: impl FnMut(&G::State, &dyn Fn() -> Vec<G::Move>),
) -> Result<Option<Win<G::Move>>, TooManyPositions> {
    let most_steps = limit.saturating_mul(WAITING_PER_POSITION).max(ALWAYS_WAITING);
    let (mut nodes, mut steps) = (Vec::<Node<G>>::new(), Vec::<(usize, G::Move)>::new());
    let (mut frontier, mut expanded) = (BinaryHeap::from([Reverse((rank(0, 0), 0, None))]), FxHashSet::default());
    while let Some(Reverse((_, cost, step))) = frontier.pop() {
        let state = step.map_or_else(
            || game.start(),
            |step: usize| {
                let (parent, chosen) = &steps[step];
                let mut state = G::State::clone(&nodes[*parent].state);
                game.apply(&mut state, chosen).expect("a listed move is legal");
                state
            },
        );
        if expanded.contains(&state) {
            continue;
        }
        let way = || {
            let path = successors(step, |&step| nodes[steps[step].0].step);
            let mut moves: Vec<_> = path.map(|step| steps[step].1.clone()).collect();
            moves.reverse();
            moves
        };
        meet(&state, &way);
        if game.is_won(&state) {
            return Ok(Some(replay(game, way()).expect("a path of legal moves replays")));
        }
        if nodes.len() >= limit || steps.len() > most_steps || budget.check().is_err() {
            return Err(TooManyPositions);
        }
        for chosen in game.legal_moves(&state) {
            let cost = cost + game.move_cost(&state, &chosen);
            frontier.push(Reverse((rank(cost, steps.len() + 1), cost, Some(steps.len()))));
            steps.push((nodes.len(), chosen));
        }
        let state = Rc::new(state);
        expanded.insert(Rc::clone(&state));
        nodes.push(Node { state, step });
    }
    Ok(None)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Reach the goal exactly, by strides of 3 that cost 1 and strides of 5 that cost 4.
    struct Strides(u32);

    impl Game for Strides {
        type State = u32;
        type Move = u32;

        fn start(&self) -> u32 {
            0
        }
        fn legal_moves(&self, state: &u32) -> Vec<u32> {
            [3, 5].into_iter().filter(|stride| state + stride <= self.0).collect()
        }
        fn apply(&self, state: &mut u32, stride: &u32) -> Result<(), String> {
            *state += stride;
            Ok(())
        }
        fn is_won(&self, state: &u32) -> bool {
            *state == self.0
        }
        fn move_cost(&self, _: &u32, stride: &u32) -> u64 {
            if *stride == 3 { 1 } else { 4 }
        }
    }

    #[test]
    fn the_cheapest_win_need_not_be_the_shortest() {
        assert_eq!(cheapest_win(&Strides(15), 100).unwrap().unwrap().moves(), [3; 5]);
    }

    #[test]
    fn an_unreachable_goal_has_no_win() {
        assert_eq!(any_win(&Strides(7), 100), Ok(None));
        assert!(any_win(&Strides(8), 100).unwrap().is_some());
    }

    #[test]
    fn a_search_cut_short_is_not_a_loss() {
        assert_eq!(any_win(&Strides(1000), 10), Err(TooManyPositions));
    }
}
