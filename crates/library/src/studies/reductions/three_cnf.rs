//! Brings any formula to the shape that the constructions need, and carries assignments across.

use engine::cards::Card;
use engine::split_arrow;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::formula::{Assignment, holds};
use super::{Maps, SourceFormula};

/// At least one variable, at least one clause, and three literals in each. It is satisfiable
/// exactly when its source is, and its first variables are the source's.
#[derive(Clone, Debug)]
pub(super) struct ThreeCnf {
    pub(super) variables: usize,
    pub(super) clauses: Vec<[i32; 3]>,
    source_variables: usize,
    /// For each further variable, two literals: it must be true if neither of them is.
    links: Vec<Option<[i32; 2]>>,
}

impl SourceFormula {
    /// A formula with the same answer, and exactly three literals in each clause. Its first variables are
    /// this one's.
    #[must_use]
    pub fn in_threes(&self) -> Self {
        ThreeCnf::new(self).to_source()
    }

    /// The model of [`SourceFormula::in_threes`] that a model of this one gives.
    pub(super) fn assignment_in_threes(&self, assignment: &[bool]) -> Assignment {
        ThreeCnf::new(self).extend(assignment)
    }
}

impl ThreeCnf {
    pub(super) fn new(source: &SourceFormula) -> Self {
        let mut formula = Self {
            variables: source.variables,
            clauses: Vec::new(),
            source_variables: source.variables,
            links: Vec::new(),
        };
        for clause in &source.clauses {
            match clause[..] {
                [a, b, c] => formula.clauses.push([a, b, c]),
                _ => formula.add(&clause.iter().copied().unique().collect_vec()),
            }
        }
        if formula.clauses.is_empty() {
            let free = formula.fresh_variable(None);
            formula.clauses.push([free, -free, free]);
        }
        formula
    }

    fn add(&mut self, clause: &[i32]) {
        match *clause {
            [] => {
                let impossible = self.fresh_variable(None);
                self.clauses.extend([[impossible; 3], [-impossible; 3]]);
            }
            [only] => self.clauses.push([only; 3]),
            [first, last] => self.clauses.push([first, last, last]),
            [mut first, ref middle @ .., second_last, last] => {
                for &second in middle {
                    let link = self.fresh_variable(Some([first, second]));
                    self.clauses.push([first, second, link]);
                    first = -link;
                }
                self.clauses.push([first, second_last, last]);
            }
        }
    }

    fn fresh_variable(&mut self, link: Option<[i32; 2]>) -> i32 {
        self.links.push(link);
        self.variables += 1;
        self.variables as i32
    }

    pub(super) fn to_source(&self) -> SourceFormula {
        SourceFormula {
            variables: self.variables,
            clauses: self.clauses.iter().map(|clause| clause.to_vec()).collect(),
        }
    }

    /// Gives values to the further variables, so that a model of the source becomes one of this.
    fn extend(&self, assignment: &[bool]) -> Assignment {
        let mut extended = assignment.to_vec();
        for link in &self.links {
            extended.push(link.is_some_and(|literals| !literals.iter().any(|&literal| holds(&extended, literal))));
        }
        extended
    }
}

/// A layout made from a [`ThreeCnf`], with the two halves of its proof.
pub(super) trait Construction {
    fn formula(&self) -> &ThreeCnf;

    /// The winning game for a model of the formula.
    fn play(&self, assignment: &[bool]) -> Vec<String>;

    /// Two cards: the variable with this index is true if the first moves before the second.
    fn race(&self, variable: usize) -> (Card, Card);
}

impl<C: Construction> Maps<Assignment> for C {
    fn win(&self, assignment: &Assignment) -> Vec<String> {
        self.play(&self.formula().extend(assignment))
    }

    fn witness(&self, moves: &[String]) -> Assignment {
        let moved = moves
            .iter()
            .enumerate()
            .filter_map(|(time, text)| Some((split_arrow(text)?.0.parse::<Card>().ok()?, time)));
        let first_move: FxHashMap<Card, usize> = moved.rev().collect();
        let time = |card| first_move.get(&card).copied().unwrap_or(usize::MAX);
        (0..self.formula().source_variables)
            .map(|variable| self.race(variable))
            .map(|(first, second)| time(first) < time(second))
            .collect()
    }
}
