//! Exhaustive search over any game. It prunes nothing but repeated positions.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::iter::successors;

use rustc_hash::FxHashSet;

use super::{Game, Win, replay};
use crate::base::Budget;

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

pub(crate) fn any_win_until<G: Game>(
    game: &G,
    limit: usize,
    budget: &Budget,
) -> Result<Option<Win<G::Move>>, TooManyPositions> {
    explore(game, limit, budget, |_cost, discovery| Reverse(discovery))
}

/// A win of least cost, or `None` if there is none.
///
/// # Errors
/// Gives up past `limit` positions.
///
/// # Panics
/// If the game refuses a move that it lists as legal.
pub fn cheapest_win<G: Game>(game: &G, limit: usize) -> Result<Option<Win<G::Move>>, TooManyPositions> {
    explore(game, limit, &Budget::default(), |cost, _discovery| cost)
}

/// A position waiting to be expanded, and how it was reached.
struct Node<G: Game> {
    state: Option<G::State>,
    cost: u64,
    reached_by: Option<(usize, G::Move)>,
}

/// Expands positions in rising order of `rank(cost so far, order of discovery)`.
fn explore<G: Game, R: Ord>(
    game: &G,
    limit: usize,
    budget: &Budget,
    rank: impl Fn(u64, usize) -> R,
) -> Result<Option<Win<G::Move>>, TooManyPositions> {
    let mut nodes = vec![Node::<G> { state: Some(game.start()), cost: 0, reached_by: None }];
    let mut frontier = BinaryHeap::from([Reverse((rank(0, 0), 0))]);
    let mut expanded = FxHashSet::default();
    while let Some(Reverse((_, index))) = frontier.pop() {
        let Some(state) = nodes[index].state.take().filter(|state| !expanded.contains(state)) else {
            continue;
        };
        if game.is_won(&state) {
            let path = successors(nodes[index].reached_by.as_ref(), |(parent, _)| nodes[*parent].reached_by.as_ref());
            let mut moves: Vec<_> = path.map(|(_, chosen)| chosen.clone()).collect();
            moves.reverse();
            return Ok(Some(replay(game, moves).expect("a path of legal moves replays")));
        }
        if expanded.len() >= limit || budget.check().is_err() {
            return Err(TooManyPositions);
        }
        for chosen in game.legal_moves(&state) {
            let mut next = state.clone();
            game.apply(&mut next, &chosen).expect("a listed move is legal");
            if !expanded.contains(&next) {
                let cost = nodes[index].cost + game.move_cost(&state, &chosen);
                frontier.push(Reverse((rank(cost, nodes.len()), nodes.len())));
                nodes.push(Node { state: Some(next), cost, reached_by: Some((index, chosen)) });
            }
        }
        expanded.insert(state);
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
