//! A beam search for a win, on boards of up to 128 holes. It keeps the positions whose pegs lie close
//! together and near the goal, since pegs that are left behind at the edge cannot be fetched later.

use base::{Budget, count, members, set_of};
use engine::cards::BestLine;
use engine::{FOR_A_LINE, Furthest, Packed, SearchEnd, beam, furthest_by_beam};
use itertools::Itertools;

use super::board::{Grid, Point};
use super::rules::{Goal, Move, Peg, count_pegs};

/// What a peg beside an empty hole counts for, against a peg's squared distance from the goal.
const EDGE_WEIGHTS: [i32; 3] = [2, 0, 6];

struct PackedPeg {
    start: u128,
    /// `None` if one peg may be left anywhere.
    goal: Option<u128>,
    /// For each jump, its three holes, and those of them that must have pegs.
    jumps: Vec<(u128, u128)>,
    neighbours: Vec<u128>,
    /// Each hole's squared distance from the nearest hole of the goal.
    distances: Vec<i32>,
    edge_weight: i32,
}

impl Packed for PackedPeg {
    type Position = u128;
    type Step = u16;

    fn start(&self) -> (u128, u32) {
        (self.start, 0)
    }

    fn expand(&self, &pegs: &u128, _: u32, mut reach: impl FnMut(u16, u128, u32)) {
        for (&(holes, full), jump) in self.jumps.iter().zip(0..) {
            if pegs & holes == full {
                reach(jump, pegs ^ holes, 0);
            }
        }
    }

    fn is_won(&self, &pegs: &u128) -> bool {
        self.goal.map_or(pegs.is_power_of_two(), |goal| pegs == goal)
    }

    fn score(&self, &pegs: &u128, _: u32) -> i32 {
        let edges = |hole: usize| (self.neighbours[hole] & !pegs).count_ones() as i32;
        members(pegs).map(|hole| self.distances[hole] + self.edge_weight * edges(hole)).sum()
    }
}

impl Peg {
    fn packed(&self) -> Option<PackedPeg> {
        let board = &self.board;
        if self.start.len() > u128::BITS as usize || self.goal == Goal::DeadEnd {
            return None;
        }
        let packed = |pegs: &[bool]| set_of(pegs.iter().positions(|&peg| peg));
        let distance = |(x, y): Point, (other_x, other_y): Point| {
            let (dx, dy) = (x - other_x, y - other_y);
            dx * dx + dy * dy - if board.grid == Grid::Triangular { dx * dy } else { 0 }
        };
        let total_distance = |from: Point| board.points.iter().map(|&to| distance(from, to)).sum::<i32>();
        let (goal, aims) = match &self.goal {
            Goal::Pegs(goal) => (Some(packed(goal)), members(packed(goal)).map(|hole| board.points[hole]).collect()),
            _ => (None, Vec::from_iter(board.points.iter().copied().min_by_key(|&point| total_distance(point)))),
        };
        let beside = |from: Point| set_of(board.points.iter().positions(|&to| distance(from, to) == 1));
        let nearest = |from: Point| aims.iter().map(|&aim| distance(from, aim)).min().unwrap_or(0);
        Some(PackedPeg {
            start: packed(&self.start),
            goal,
            jumps: board.jumps.iter().map(|jump| (set_of(jump.holes()), set_of([jump.from, jump.over]))).collect(),
            neighbours: board.points.iter().copied().map(beside).collect(),
            distances: board.points.iter().copied().map(nearest).collect(),
            edge_weight: EDGE_WEIGHTS[0],
        })
    }

    fn moves_for(&self, jumps: Vec<u16>) -> Vec<Move> {
        jumps.into_iter().map(|jump| self.spell(self.board.jumps[usize::from(jump)])).collect()
    }

    pub(super) fn furthest_line(&self, budget: &Budget) -> Option<BestLine<Move>> {
        let Furthest { moves: jumps, is_proved } =
            furthest_by_beam(&self.packed()?, |pegs| pegs.count_zeros(), FOR_A_LINE, budget);
        let feat = format!("gets down to {}", count(count_pegs(&self.start) - jumps.len(), "peg"));
        // Where the goal has several pegs, it is not best to leave few.
        let goal_has_one = self.jumps_to_win()? + 1 == count_pegs(&self.start);
        goal_has_one.then(|| BestLine { moves: self.moves_for(jumps), feat, pieces: Vec::new(), is_proved })
    }

    /// Finding nothing means nothing.
    pub(super) fn beam(&self, width: usize, budget: &Budget) -> Option<Vec<Move>> {
        let mut game = self.packed()?;
        for edge_weight in EDGE_WEIGHTS {
            game.edge_weight = edge_weight;
            match beam(&mut game, &[width], budget) {
                SearchEnd::Won(jumps) => return Some(self.moves_for(jumps)),
                SearchEnd::Exhausted => break,
                SearchEnd::CutShort => {}
            }
        }
        None
    }
}
