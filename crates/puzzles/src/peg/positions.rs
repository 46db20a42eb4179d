//! A position as a line of a closed set, and the shortcuts that such a set may take. These are in the rule book's
//! terms, and share no code with the search's.

use std::cell::LazyCell;
use std::collections::BTreeSet;

use engine::cards::{FieldReader, FieldWriter};
use engine::{Positions, Pruning, Shortcut, Shortcuts};
use rustc_hash::FxHashSet;

use super::rules::{Goal, Move, Peg, Position};

impl Positions for Peg {
    /// Where the last jump ended matters only to the cost.
    fn write(&self, at: &Position, line: &mut String) {
        FieldWriter::new(line).mask(at.pegs.iter().copied());
    }

    fn read(&self, line: &str) -> Option<Position> {
        let mut fields = FieldReader::new(line);
        let pegs = fields.mask(self.start.len())?;
        fields.end(Position { pegs, landing: None })
    }

    fn shortcuts(&self) -> Shortcuts<'_, Position, Move> {
        let mut sound = Shortcuts::new();
        if self.goal != Goal::DeadEnd {
            let is_lost = LazyCell::new(|| is_lost_in_parts(self).unwrap_or(false));
            sound.push((Shortcut::Parts, Pruning::Lost(Box::new(move |_| *is_lost))));
        }
        let Goal::Pegs(goal) = &self.goal else { return sound };
        let needed = by_colour(self, goal);
        let lacks_pegs = move |at: &Position| by_colour(self, &at.pegs).iter().zip(needed).any(|(&left, n)| left < n);
        sound.insert(0, (Shortcut::Pagodas, Pruning::Lost(Box::new(lacks_pegs))));
        sound
    }
}

/// The positions of one part may have this many holes together.
const MOST_HOLES_SEARCHED: usize = 300_000_000;

/// Grows regions of holes, each with the positions that its own jumps reach, until no jump has holes of two regions. A
/// play is then one in each region. `None` if there are too many positions, or only one region.
fn is_lost_in_parts(game: &Peg) -> Option<bool> {
    let open = game.board.jumps.iter().filter(|jump| jump.is_open(&game.start));
    let mut waiting: Vec<BTreeSet<usize>> = open.map(|jump| jump.holes().into()).collect();
    let mut parts = Vec::<(BTreeSet<usize>, Vec<Vec<bool>>)>::new();
    while let Some(mut region) = waiting.pop() {
        let size = region.len();
        let touching = game.board.jumps.iter().filter(|jump| jump.holes().iter().any(|hole| region.contains(hole)));
        let near: BTreeSet<_> = touching.flat_map(|jump| jump.holes()).collect();
        region.extend(waiting.extract_if(.., |other| !other.is_disjoint(&near)).flatten());
        region.extend(parts.extract_if(.., |(other, _)| !other.is_disjoint(&near)).flat_map(|(other, _)| other));
        if waiting.is_empty() && parts.is_empty() {
            return None;
        }
        let reached = play_in(game, &mut region)?;
        if region.len() > size { waiting.push(region) } else { parts.push((region, reached)) }
    }
    Some(match &game.goal {
        Goal::Pegs(goal) => {
            let is_stuck =
                |hole| game.start[hole] != goal[hole] && parts.iter().all(|(region, _)| !region.contains(&hole));
            let fails = |(region, reached): &(BTreeSet<usize>, Vec<Vec<bool>>)| {
                !reached.iter().any(|pegs| region.iter().all(|&hole| pegs[hole] == goal[hole]))
            };
            game.board.holes().any(is_stuck) || parts.iter().any(fails)
        }
        // Each part keeps a peg.
        _ => parts.len() > 1,
    })
}

/// The positions that are reached by jumps with a hole in `region`, which takes in all their holes.
fn play_in(game: &Peg, region: &mut BTreeSet<usize>) -> Option<Vec<Vec<bool>>> {
    let (mut reached, mut waiting) = (FxHashSet::from_iter([game.start.clone()]), vec![game.start.clone()]);
    while let Some(pegs) = waiting.pop() {
        for jump in game.board.jumps.iter().filter(|jump| jump.is_open(&pegs)) {
            if jump.holes().iter().any(|hole| region.contains(hole)) {
                region.extend(jump.holes());
                waiting.extend(Some(jump.toggled(&pegs)).filter(|next| reached.insert(next.clone())));
            }
        }
        if reached.len() * pegs.len() > MOST_HOLES_SEARCHED {
            return None;
        }
    }
    Some(reached.into_iter().collect())
}

/// Colour each hole by whether its column and its row are odd. A peg keeps its colour when it jumps, so none of these
/// counts can rise.
fn by_colour(game: &Peg, pegs: &[bool]) -> [usize; 4] {
    let mut counts = [0; 4];
    for (&(x, y), &peg) in game.board.points.iter().zip(pegs) {
        counts[((x & 1) * 2 + (y & 1)) as usize] += usize::from(peg);
    }
    counts
}
