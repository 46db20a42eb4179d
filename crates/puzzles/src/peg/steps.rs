//! The `steps` encoding: Model C of Jefferson, Miguel, Miguel and Tarim, "Modelling and Solving
//! English Peg Solitaire". `encodings/peg-steps.md` lists the clauses.

use base::{Budget, Stop, count, saturated};
use engine::{Decoded, Encoding, Guarantee, Recipe, unit_costs};
use itertools::Itertools;
use sat::{Formula, Lit, Model, Name, name};

use super::parity::Invariants;
use super::pruning;
use super::reason::only;
use super::rules::{Goal, Move, Peg};

pub(super) struct Steps<'a> {
    game: &'a Peg,
    recipe: Recipe,
    /// The steps in the formula, and those that some win may need.
    horizon: usize,
    needed: usize,
    /// `jumps[t][j]`: step t + 1 is jump j.
    jumps: Vec<Vec<Lit>>,
    is_idle: Vec<Lit>,
}

/// Makes `pegs` a won position. Returns it with constants where the goal fixes them.
pub(super) fn reach_the_goal(game: &Peg, formula: &mut Formula, pegs: &[Lit]) -> Vec<Lit> {
    let fixed: Vec<Lit> = match &game.goal {
        Goal::Pegs(goal) => goal.iter().map(|&peg| peg.into()).collect(),
        Goal::Any => {
            formula.exactly_one(pegs);
            let invariants = Invariants::new(&game.board);
            let may_finish =
                |hole| invariants.is_empty() || invariants.separate(&game.start, &only(&game.board, hole)).is_none();
            game.board.holes().map(|hole| if may_finish(hole) { pegs[hole] } else { Lit::FALSE }).collect()
        }
        Goal::DeadEnd => {
            game.board.jumps.iter().for_each(|jump| formula.add([!pegs[jump.from], !pegs[jump.over], pegs[jump.to]]));
            pegs.to_vec()
        }
    };
    pegs.iter().zip(&fixed).for_each(|(&peg, &value)| formula.equal_if(Lit::TRUE, peg, value));
    fixed
}

impl<'a> Steps<'a> {
    pub(super) fn new(game: &'a Peg, recipe: &Recipe) -> Self {
        let affordable = recipe.max_cost.filter(|_| game.goal == Goal::DeadEnd).map_or(usize::MAX, saturated);
        let needed = game.jumps_to_win().unwrap_or(0).min(affordable);
        Self {
            game,
            recipe: recipe.clone(),
            horizon: recipe.horizon.unwrap_or(needed).min(needed),
            needed,
            jumps: Vec::new(),
            is_idle: Vec::new(),
        }
    }

    /// One jump, tied to the positions before and after it. Only a dead end may be reached early,
    /// and then the steps that are left are idle.
    fn step(&mut self, formula: &mut Formula, before: &[Lit], touching: &[Vec<usize>], idle: Lit) -> Vec<Lit> {
        let (board, time) = (&self.game.board, self.jumps.len() + 1);
        let jumps = board
            .jumps
            .iter()
            .map(|&jump| formula.variable(|| name!("jump", board.jump_name(jump), time)))
            .collect_vec();
        let after = board
            .holes()
            .map(|hole| formula.variable(|| name!("peg", Name::piece(board.name(hole)), time)))
            .collect_vec();
        formula.exactly_one(&[&jumps[..], &[idle]].concat());
        for (hole, touching) in touching.iter().enumerate() {
            for (fills, was, is) in [(true, !before[hole], after[hole]), (false, before[hole], !after[hole])] {
                let causes = touching
                    .iter()
                    .filter(|&&number| (board.jumps[number].to == hole) == fills)
                    .map(|&number| jumps[number]);
                for cause in causes.clone() {
                    formula.add([!cause, was]);
                    formula.add([!cause, is]);
                }
                formula.add(causes.chain([!was, !is]));
            }
        }
        self.jumps.push(jumps);
        self.is_idle.push(idle);
        after
    }

    /// A step starts a move unless its peg is the one that jumped in the step before.
    fn starts_of_moves(&self, formula: &mut Formula, touching: &[Vec<usize>]) -> Vec<Lit> {
        let board = &self.game.board;
        let mut starts = Vec::new();
        for (time, jumps) in self.jumps.iter().enumerate() {
            starts.push(formula.variable(|| name!("starts_move", time + 1)));
            for (jump, &made) in board.jumps.iter().zip(jumps) {
                let arrivals =
                    touching[jump.from].iter().filter(|&&number| time > 0 && board.jumps[number].to == jump.from);
                formula.add(arrivals.map(|&number| self.jumps[time - 1][number]).chain([!made, starts[time]]));
            }
        }
        starts
    }
}

impl Encoding<Move> for Steps<'_> {
    fn guarantee(&self) -> Guarantee {
        if self.horizon < self.needed { Guarantee::WinsOnly } else { Guarantee::Exact }
    }

    fn note(&self) -> Option<String> {
        (self.horizon < self.needed)
            .then(|| format!("it looks {} ahead, and a win may need {}", count(self.horizon, "jump"), self.needed))
    }

    /// The switches reorder jumps, which can split a move.
    fn add_costs(&mut self, formula: &mut Formula) -> Option<Vec<(u64, Lit)>> {
        match self.game.goal {
            _ if !self.recipe.parameters.is_empty() => None,
            Goal::DeadEnd => unit_costs(self.is_idle.iter().map(|&is_idle| !is_idle)),
            _ => unit_costs(self.starts_of_moves(formula, &self.game.board.jumps_by_hole())),
        }
    }

    fn projection(&self) -> Option<Vec<Lit>> {
        self.recipe.parameters.is_empty().then(|| self.jumps.concat())
    }

    fn estimated_clauses(&self) -> u64 {
        let (jumps, holes, steps) =
            (self.game.board.jumps.len() as u64, self.game.start.len() as u64, self.horizon as u64);
        let counting = self.recipe.max_cost.map_or(0, |_| jumps + steps);
        steps * (9 * jumps + 2 * holes + counting)
            + pruning::estimated_clauses(self.game, &self.recipe, steps)
            + jumps
            + 4 * holes
    }

    fn build(&mut self, formula: &mut Formula, budget: &Budget) -> Result<(), Stop> {
        let touching = self.game.board.jumps_by_hole();
        let mut positions = vec![self.game.start.iter().map(|&peg| Lit::from(peg)).collect_vec()];
        let mut idle = Lit::FALSE;
        for time in 1..=self.horizon {
            budget.check()?;
            if self.game.goal == Goal::DeadEnd {
                let was_idle = std::mem::replace(&mut idle, formula.variable(|| name!("idle", time)));
                formula.add([!was_idle, idle]);
            }
            positions.push(self.step(formula, &positions[time - 1], &touching, idle));
        }
        reach_the_goal(self.game, formula, &positions[self.horizon]);
        let most_moves = self.recipe.max_cost.filter(|_| self.game.goal != Goal::DeadEnd);
        if let Some(most) = most_moves {
            let starts = self.starts_of_moves(formula, &touching);
            formula.at_most(saturated(most), &starts);
        }
        let plan = pruning::Plan {
            game: self.game,
            jumps: &self.jumps,
            positions: &positions,
            counts_moves: most_moves.is_some(),
        };
        plan.prune(&self.recipe, formula, budget)
    }

    fn decode(&mut self, model: &Model, _budget: &Budget) -> Result<Decoded<Move>, Stop> {
        let made = self.jumps.iter().filter_map(|jumps| jumps.iter().position(|&made| model.value(made)));
        Ok(Decoded::Moves(made.map(|number| self.game.spell(self.game.board.jumps[number])).collect()))
    }
}
