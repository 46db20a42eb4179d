//! Shows that no whole numbers of uses of the jumps lead from the start to the goal, in any order. A
//! pagoda shows that for fractions too, so this splits on a jump's uses until pagodas settle every case.

use serde::{Deserialize, Serialize};

use super::board::{Board, total};

/// Why no numbers of uses of the jumps balance.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Uses {
    /// Within the limits so far, the jumps lower the total of these weights by more than the goal allows.
    Weights(Vec<i64>),
    /// A jump, by its place in the board's order; a number; the reason if the jump is made at most that
    /// often; and the reason if it is made more often.
    Split(usize, u32, Box<Uses>, Box<Uses>),
}

/// How often a jump is made at least, and at most.
pub(super) type Limits = (u32, Option<u32>);

/// The limits of the two cases of a split.
pub(super) fn split(limits: &[Limits], jump: usize, uses: u32) -> [Vec<Limits>; 2] {
    let (least, most) = limits[jump];
    [(least, Some(uses.min(most.unwrap_or(uses)))), (least.max(uses.saturating_add(1)), most)].map(|narrowed| {
        let mut limits = limits.to_vec();
        limits[jump] = narrowed;
        limits
    })
}

pub(super) struct Balance<'a> {
    pub(super) board: &'a Board,
    pub(super) start: &'a [bool],
    pub(super) goal: &'a [bool],
}

impl Balance<'_> {
    pub(super) fn unlimited(&self) -> Vec<Limits> {
        vec![(0, None); self.board.jumps.len()]
    }

    pub(super) fn is_refuted_by(&self, reason: &Uses, limits: &[Limits]) -> bool {
        match reason {
            Uses::Weights(weights) if weights.len() == self.start.len() => {
                let least_loss = self.board.jumps.iter().zip(limits).map(|(jump, &(least, most))| {
                    let [from, over, to] = jump.holes().map(|hole| i128::from(weights[hole]));
                    let loss = from + over - to;
                    Some(loss * i128::from(if loss < 0 { most? } else { least }))
                });
                let allowed = total(weights, self.start) - total(weights, self.goal);
                least_loss.sum::<Option<i128>>().is_some_and(|loss| loss > allowed)
            }
            Uses::Split(jump, uses, seldom, often) if *jump < limits.len() => {
                let [few, many] = split(limits, *jump, *uses);
                self.is_refuted_by(seldom, &few) && self.is_refuted_by(often, &many)
            }
            _ => false,
        }
    }
}

impl Uses {
    pub(super) fn cases(&self) -> usize {
        match self {
            Self::Weights(_) => 1,
            Self::Split(_, _, seldom, often) => seldom.cases() + often.cases(),
        }
    }
}
