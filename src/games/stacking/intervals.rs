//! The cheapest game in cubic time. `encodings/stacking.md` has the argument.

use super::rules::{Move, Stacking};
use crate::budget::{Budget, Stop};

impl Stacking {
    /// The least cost, and a game that has it.
    pub(super) fn cheapest(&self, budget: &Budget) -> Result<&(u64, Vec<Move>), Stop> {
        if let Some(known) = self.cheapest.get() {
            return Ok(known);
        }
        let cards = self.slots.len();
        // The least cost of gathering cards l to r on r is `from[l][r - l]`, and `upto[r][l]`.
        // Keeping both lets the inner loop read memory in order.
        let mut from: Vec<Vec<u64>> = vec![vec![0]; cards];
        let mut upto: Vec<Vec<u64>> = Vec::new();
        for last in 0..cards {
            let mut column = vec![0; last + 1];
            // The cost of the last move, by `split`, and of gathering the cards after it.
            let mut finish = vec![0; last];
            for first in (0..last).rev() {
                budget.check()?;
                finish[first] = column[first + 1] + self.distance(first, last);
                column[first] = from[first]
                    .iter()
                    .zip(&finish[first..])
                    .map(|(left, right)| left + right)
                    .min()
                    .expect("there is a split");
                from[first].push(column[first]);
            }
            upto.push(column);
        }
        let (mut moves, mut pending) = (Vec::new(), vec![(0, cards - 1)]);
        while let Some((first, last)) = pending.pop() {
            let cost = |split: usize| upto[split][first] + upto[last][split + 1] + self.distance(split, last);
            if let Some(split) = (first..last).min_by_key(|&split| cost(split)) {
                moves.push(Move::of(split));
                pending.extend([(first, split), (split + 1, last)]);
            }
        }
        moves.reverse();
        Ok(self.cheapest.get_or_init(|| (upto[cards - 1][0], moves)))
    }
}
