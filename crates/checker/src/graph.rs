//! A game as lines of text, each with the lines that its moves lead to.

use crate::{Positions, Pruning};

/// Why a line cannot be in a closed set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    NoPosition,
    Won,
}

/// It is given a move, and the line that the move leads to.
type Reach<'a> = dyn FnMut(&dyn std::fmt::Display, &str) + 'a;
type Follow<'a> = dyn Fn(&str, &mut Reach) -> Result<(), Fault> + 'a;

pub struct Graph<'a> {
    start: String,
    is_position: Box<dyn Fn(&str) -> bool + 'a>,
    follow: Box<Follow<'a>>,
}

impl<'a> Graph<'a> {
    /// With no `prunings`, nothing stands between a set and the rule book.
    pub fn new<G: Positions + ?Sized>(game: &'a G, mut prunings: Vec<Pruning<'a, G::State, G::Move>>) -> Self {
        if prunings.iter().any(|pruning| matches!(pruning, Pruning::Classes { .. })) {
            prunings.retain(|pruning| !matches!(pruning, Pruning::Forced(_) | Pruning::Lost(_)));
        }
        let (mut start, pruned) = (String::new(), Pruned { game, prunings });
        game.write(&game.start(), &mut start);
        Self {
            start,
            is_position: Box::new(|line| game.read(line).is_some()),
            follow: Box::new(move |line, reach| pruned.follow(line, reach)),
        }
    }

    pub fn start(&self) -> &str {
        &self.start
    }

    pub fn is_position(&self, line: &str) -> bool {
        (self.is_position)(line)
    }

    /// Shows `reach` each line that a closed set must have if it has `line`.
    pub fn follow(&self, line: &str, reach: &mut Reach) -> Result<(), Fault> {
        (self.follow)(line, reach)
    }
}

struct Pruned<'a, G: Positions + ?Sized> {
    game: &'a G,
    prunings: Vec<Pruning<'a, G::State, G::Move>>,
}

impl<G: Positions + ?Sized> Pruned<'_, G> {
    fn follow(&self, line: &str, reach: &mut Reach) -> Result<(), Fault> {
        let at = self.game.read(line).ok_or(Fault::NoPosition)?;
        if self.game.is_won(&at) {
            return Err(Fault::Won);
        }
        let mut written = String::with_capacity(2 * line.len());
        let (representative, stand_ins) = self
            .prunings
            .iter()
            .find_map(|pruning| match pruning {
                Pruning::Classes { representative, stand_ins } => Some((representative, stand_ins(&at))),
                _ => None,
            })
            .unzip();
        for member in [at].into_iter().chain(stand_ins.into_iter().flatten()) {
            self.each_move(member, |before, chosen| {
                if let Some(next) = self.after(before, chosen) {
                    written.clear();
                    self.game.write(representative.map(|of| of(&next)).as_ref().unwrap_or(&next), &mut written);
                    reach(chosen, &written);
                }
            });
        }
        Ok(())
    }

    /// Shows `make` each move that must be tried, with the position in which it is made.
    fn each_move(&self, mut at: G::State, mut make: impl FnMut(&G::State, &G::Move)) {
        if let Some(Pruning::Runs(runs)) = self.prunings.iter().find(|pruning| matches!(pruning, Pruning::Runs(_))) {
            for (last, earlier) in runs(&at).iter().filter_map(|run| run.split_last()) {
                let mut before = at.clone();
                earlier.iter().for_each(|chosen| self.game.apply(&mut before, chosen).expect("a run is legal"));
                make(&before, last);
            }
            return;
        }
        let on_demand = self.prunings.iter().find_map(|pruning| match pruning {
            Pruning::OnDemand { is_turn, turns, takes } => Some((is_turn, turns(&at), takes)),
            _ => None,
        });
        let Some((is_turn, turns, takes)) = on_demand else {
            return self.game.legal_moves(&at).iter().for_each(|chosen| make(&at, chosen));
        };
        let mut taken = Vec::new();
        for chosen in self.game.legal_moves(&at) {
            if !is_turn(&chosen) {
                taken.extend(takes(&at, &chosen));
                make(&at, &chosen);
            }
        }
        for turn in &turns {
            if self.game.apply(&mut at, turn).is_err() {
                break;
            }
            let earlier = taken.len();
            for chosen in self.game.legal_moves(&at) {
                if let Some(what) = takes(&at, &chosen).filter(|what| !taken[..earlier].contains(what)) {
                    taken.push(what);
                    make(&at, &chosen);
                }
            }
        }
    }

    /// The position that a set must list for this move, if any.
    fn after(&self, at: &G::State, chosen: &G::Move) -> Option<G::State> {
        if self.prunings.iter().any(|pruning| matches!(pruning, Pruning::Needless(holds) if holds(at, chosen))) {
            return None;
        }
        let mut next = at.clone();
        self.game.apply(&mut next, chosen).expect("a listed move is legal");
        while let Some(forced) = self.forced(&next) {
            self.game.apply(&mut next, &forced).expect("a forced move is legal");
        }
        let is_lost = self.prunings.iter().any(|pruning| matches!(pruning, Pruning::Lost(holds) if holds(&next)));
        if is_lost && !self.game.is_won(&next) { None } else { Some(next) }
    }

    fn forced(&self, at: &G::State) -> Option<G::Move> {
        if self.game.is_won(at) {
            return None;
        }
        self.prunings.iter().find_map(|pruning| match pruning {
            Pruning::Forced(forced) => forced(at),
            _ => None,
        })
    }
}
