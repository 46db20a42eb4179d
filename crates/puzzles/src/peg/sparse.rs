//! The search for large boards with few jumps at a time, such as the wires and gadgets of a reduction. It stores only
//! the positions that offer a choice, and searches parts that cannot meet apart. `encodings/peg-sweeps.md` argues for it.

use base::Budget;
use engine::SearchEnd;
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::rules::{Goal, Move, Peg, count_pegs};

const MOST_BYTES: usize = 400 << 20;

/// Some of the jumps that are open at the start, and all that follows from them. Jumps are known by their numbers.
struct Part {
    first_jumps: Vec<usize>,
    /// Once it has been searched: the line that comes nearest to the goal, and by how much.
    best: Option<(Vec<usize>, usize)>,
    /// Itself, or the part that it has joined. Then it has no first jumps.
    leader: usize,
}

enum Halt {
    /// The part has come within a jump of this other one.
    Meets(usize),
    OutOfRoom,
}

struct Search<'a> {
    game: &'a Peg,
    /// For each hole, the jumps that change it, and the part that does.
    touching: Vec<Vec<usize>>,
    owners: Vec<Option<usize>>,
    parts: Vec<Part>,
    pegs: Vec<bool>,
    /// The pegs too many; or if the goal is a position, the holes that differ from it.
    distance: usize,
    jumps_left: usize,
    budget: &'a Budget,
}

/// Looks at up to so many jumps. With `may_split` it also says whether a loss rests on searching parts apart.
pub(super) fn search(game: &Peg, jumps: usize, may_split: bool, budget: &Budget) -> (SearchEnd<Move>, bool) {
    let distance = match &game.goal {
        Goal::Pegs(goal) => goal.iter().zip(&game.start).filter(|(wanted, peg)| wanted != peg).count(),
        Goal::Any if game.start.contains(&true) => count_pegs(&game.start) - 1,
        _ => return (SearchEnd::CutShort, false),
    };
    let open = game.board.jumps.iter().positions(|jump| jump.is_open(&game.start));
    let groups = if may_split { open.map(|jump| vec![jump]).collect() } else { vec![open.collect()] };
    let mut search = Search {
        game,
        touching: game.board.jumps_by_hole(),
        owners: vec![None; game.start.len()],
        parts: groups
            .into_iter()
            .zip(0..)
            .map(|(first_jumps, leader)| Part { first_jumps, best: None, leader })
            .collect(),
        pegs: game.start.clone(),
        distance,
        jumps_left: jumps,
        budget,
    };
    let end = search.run();
    (end, search.parts.iter().filter(|part| !part.first_jumps.is_empty()).count() > 1)
}

impl Search<'_> {
    fn run(&mut self) -> SearchEnd<Move> {
        let distance = self.distance;
        for part in 0..self.parts.len() {
            for jump in self.parts[part].first_jumps.clone() {
                while let Err(Halt::Meets(other)) = self.claim(jump, part) {
                    self.join(part, other);
                }
            }
        }
        for part in 0..self.parts.len() {
            while !self.parts[part].first_jumps.is_empty() && self.parts[part].best.is_none() {
                match self.explore(part) {
                    Ok(best) if best.1 == distance => return self.won_by(best.0.iter()),
                    Ok(best) => self.parts[part].best = Some(best),
                    Err(Halt::Meets(other)) => self.join(part, other),
                    Err(Halt::OutOfRoom) => return SearchEnd::CutShort,
                }
                self.pegs.clone_from(&self.game.start);
                self.distance = distance;
            }
        }
        let lines = || self.parts.iter().filter_map(|part| part.best.as_ref());
        match lines().map(|(_, gain)| gain).sum::<usize>() == distance {
            true => self.won_by(lines().flat_map(|(line, _)| line)),
            false => SearchEnd::Exhausted,
        }
    }

    fn won_by<'a>(&self, jumps: impl Iterator<Item = &'a usize>) -> SearchEnd<Move> {
        SearchEnd::Won(jumps.map(|&jump| self.game.spell(self.game.board.jumps[jump])).collect())
    }

    fn join(&mut self, part: usize, other: usize) {
        let joined = Part { first_jumps: Vec::new(), best: None, leader: part };
        let mut taken = std::mem::replace(&mut self.parts[other], joined).first_jumps;
        let own = &mut self.parts[part].first_jumps;
        if taken.len() > own.len() {
            std::mem::swap(own, &mut taken);
        }
        own.extend(taken);
    }

    fn owner(&mut self, hole: usize) -> Option<usize> {
        let mut part = self.owners[hole]?;
        while self.parts[part].leader != part {
            self.parts[part].leader = self.parts[self.parts[part].leader].leader;
            part = self.parts[part].leader;
        }
        Some(part)
    }

    /// Searches the part depth first, while the others stand still.
    fn explore(&mut self, part: usize) -> Result<(Vec<usize>, usize), Halt> {
        let (start, mut seen) = (self.distance, FxHashSet::<Vec<u64>>::default());
        let (mut line, mut best, mut is_at_best) = (Vec::new(), (Vec::new(), 0), false);
        // For each position of the line, its open jumps, and how many of them have been tried.
        let mut choices = vec![(self.parts[part].first_jumps.clone(), 0)];
        let mut bytes = 0;
        while let Some((open, tried)) = choices.last_mut() {
            let Some(&jump) = open.get(*tried).filter(|_| self.distance > 0) else {
                // A line is copied only where it turns back, so that a long wire costs no more than its length.
                if std::mem::take(&mut is_at_best) {
                    best.0.clone_from(&line);
                }
                if self.distance == 0 {
                    break;
                }
                choices.pop();
                line.pop().into_iter().for_each(|jump| self.toggle(jump));
                continue;
            };
            *tried += 1;
            self.spend(open.len(), bytes)?;
            self.claim(jump, part)?;
            if is_at_best && matches!(self.game.goal, Goal::Pegs(_)) && self.distance_after(jump) > self.distance {
                best.0.clone_from(&line);
                is_at_best = false;
            }
            self.toggle(jump);
            line.push(jump);
            if start.saturating_sub(self.distance) > best.1 {
                (best.1, is_at_best) = (start - self.distance, true);
            }
            let mut next = self.open_after(jump, open);
            if self.offers_a_choice(&next) {
                bytes += self.pegs.len() / 8 + 48 + size_of_val(&next[..]);
                if !seen.insert(self.key()) {
                    next.clear();
                }
            }
            choices.push((next, 0));
        }
        Ok(best)
    }

    fn spend(&mut self, jumps: usize, bytes: usize) -> Result<(), Halt> {
        self.jumps_left = self.jumps_left.checked_sub(jumps).ok_or(Halt::OutOfRoom)?;
        if bytes > MOST_BYTES || self.budget.check().is_err() { Err(Halt::OutOfRoom) } else { Ok(()) }
    }

    /// Gives the jump's holes to the part, unless one of them shares a jump with a hole of another part.
    fn claim(&mut self, jump: usize, part: usize) -> Result<(), Halt> {
        let jumps = &self.game.board.jumps;
        for hole in jumps[jump].holes() {
            if self.owner(hole) == Some(part) {
                continue;
            }
            let near = self.touching[hole].iter().flat_map(|&other| jumps[other].holes()).collect_vec();
            if let Some(other) = near.into_iter().filter_map(|hole| self.owner(hole)).find(|&owner| owner != part) {
                return Err(Halt::Meets(other));
            }
            self.owners[hole] = Some(part);
        }
        Ok(())
    }

    fn distance_after(&self, jump: usize) -> usize {
        let jump = self.game.board.jumps[jump];
        match &self.game.goal {
            Goal::Pegs(goal) => {
                self.distance + 3 - 2 * jump.holes().into_iter().filter(|&hole| self.pegs[hole] != goal[hole]).count()
            }
            _ if self.pegs[jump.over] => self.distance - 1,
            _ => self.distance + 1,
        }
    }

    /// Makes the jump, or takes it back.
    fn toggle(&mut self, jump: usize) {
        self.distance = self.distance_after(jump);
        self.game.board.jumps[jump].holes().into_iter().for_each(|hole| self.pegs[hole] ^= true);
    }

    /// The part's open jumps now that `jump` has been made, given those `before` it. Those near it come first.
    fn open_after(&self, jump: usize, before: &[usize]) -> Vec<usize> {
        let jumps = &self.game.board.jumps;
        let near = jumps[jump].holes().into_iter().flat_map(|hole| &self.touching[hole]);
        near.chain(before).copied().filter(|&other| jumps[other].is_open(&self.pegs)).unique().collect()
    }

    /// A jump is forced if each other one ends the part's play at once.
    fn offers_a_choice(&mut self, open: &[usize]) -> bool {
        let mut goes_on = |&&jump: &&usize| {
            self.toggle(jump);
            let has_sequel = !self.open_after(jump, open).is_empty();
            self.toggle(jump);
            has_sequel
        };
        open.iter().filter(&mut goes_on).nth(1).is_some()
    }

    fn key(&self) -> Vec<u64> {
        self.pegs.chunks(64).map(|pegs| pegs.iter().fold(0, |word, &peg| word << 1 | u64::from(peg))).collect()
    }
}
