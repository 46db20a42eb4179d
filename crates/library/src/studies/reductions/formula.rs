//! A CNF formula as the source of a reduction.

use std::ops::Range;

use base::input::{Error, InputError, Note};
use base::{Budget, Random, count};
use engine::Options;
use engine::cards::MAX_CARDS;
use itertools::Itertools;
use sat::{Answer, Dimacs, Formula, Lit, Session, Tuning};
use serde_json::Value;

use super::{Source, SourceAnswer};

/// Clauses of any width, as they were written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceFormula {
    pub(super) variables: usize,
    pub(super) clauses: Vec<Vec<i32>>,
}

/// The values of variables 1, 2, 3 and so on.
pub(super) type Assignment = Vec<bool>;

pub(super) fn variable_index(literal: i32) -> usize {
    literal.unsigned_abs() as usize - 1
}

pub(super) fn holds(assignment: &[bool], literal: i32) -> bool {
    assignment[variable_index(literal)] == (literal > 0)
}

/// A source's clauses on their way into a solver.
struct Loaded<'a> {
    formula: Formula,
    session: Session<'a>,
    variables: usize,
    budget: Budget,
}

impl<'a> Loaded<'a> {
    fn new(variables: usize, options: &'a Options) -> Result<Self, Error> {
        let mut formula = Formula::default();
        formula.unnamed_block(variables);
        Ok(Self { formula, session: options.solver.start(Tuning::default())?, variables, budget: options.budget() })
    }

    fn add(&mut self, clause: &[i32]) {
        self.formula.add(clause.iter().map(|&literal| Lit::from_dimacs(literal)));
    }

    fn solve(&mut self) -> Result<SourceAnswer<Assignment>, Error> {
        Ok(match self.session.try_to_solve(&self.formula, &self.budget)? {
            Answer::Satisfiable(model) => SourceAnswer::Yes(
                (1..=self.variables as i32).map(|variable| model.value(Lit::from_dimacs(variable))).collect(),
            ),
            Answer::Unsatisfiable => SourceAnswer::No,
            Answer::Undecided => SourceAnswer::Unknown,
        })
    }
}

impl SourceFormula {
    /// The variables are numbered from 1 to this.
    pub fn variables(&self) -> usize {
        self.variables
    }

    /// Each clause's literals, numbered as in DIMACS.
    pub fn clauses(&self) -> &[Vec<i32>] {
        &self.clauses
    }

    fn map_literals(&self, rename: impl Fn(i32) -> i32) -> Vec<Vec<i32>> {
        self.clauses.iter().map(|clause| clause.iter().map(|&literal| rename(literal)).collect()).collect()
    }

    /// The same formula with no unused variable.
    fn renumbered(&self) -> Self {
        let used = self.clauses.iter().flatten().map(|literal| literal.abs()).sorted().dedup().collect_vec();
        let rename = |literal: i32| literal.signum() * (used.partition_point(|&other| other <= literal.abs()) as i32);
        Self { variables: used.len(), clauses: self.map_literals(rename) }
    }

    /// What is left if `literal` is false. A clause keeps its width by repeating another literal.
    fn falsified(&self, literal: i32) -> Self {
        let open = self.clauses.iter().filter(|clause| !clause.contains(&-literal));
        Self { variables: self.variables, clauses: open.map(|clause| without_literal(clause, literal)).collect() }
    }
}

fn without_literal(clause: &[i32], removed: i32) -> Vec<i32> {
    let other = clause.iter().copied().find(|&literal| literal != removed).unwrap_or(removed);
    clause.iter().map(|&literal| if literal == removed { other } else { literal }).collect()
}

impl Source for SourceFormula {
    type Witness = Assignment;
    const WITNESS: &'static str = "assignment";
    const EXTENSION: &'static str = "cnf";

    fn parse(text: &str) -> Result<(Self, Vec<Note>), Error> {
        let dimacs = Dimacs::read(&mut text.as_bytes())?;
        if dimacs.soft.is_some() {
            return Err(InputError::new("a source is a plain `p cnf` formula, not a weighted one").into());
        }
        // Each variable and each literal takes at least one card.
        if dimacs.variables.max(dimacs.tokens.len()) > MAX_CARDS {
            return Err(InputError::new(format!(
                "the limit for a source is {MAX_CARDS} variables, and as many numbers in its clauses"
            ))
            .into());
        }
        Ok((
            Self { variables: dimacs.variables, clauses: dimacs.clauses().map(<[i32]>::to_vec).collect() },
            dimacs.notes,
        ))
    }

    fn to_text(&self) -> String {
        let lines = self.clauses.iter().map(|clause| clause.iter().chain(&[0]).join(" ") + "\n");
        format!("p cnf {} {}\n{}", self.variables, self.clauses.len(), lines.format(""))
    }

    fn describe(&self) -> String {
        format!("{}, {}", count(self.variables, "variable"), count(self.clauses.len(), "clause"))
    }

    fn decide(&self, options: &Options) -> Result<SourceAnswer<Assignment>, Error> {
        let mut loaded = Loaded::new(self.variables, options)?;
        self.clauses.iter().for_each(|clause| loaded.add(clause));
        loaded.solve()
    }

    fn check(&self, assignment: &Assignment) -> Result<(), String> {
        match self.clauses.iter().position(|clause| !clause.iter().any(|&literal| holds(assignment, literal))) {
            Some(index) => Err(format!("it falsifies clause {}", index + 1)),
            None => Ok(()),
        }
    }

    fn with_solution(&self, assignment: &Assignment) -> (Self, Vec<i64>) {
        let literal = |(value, variable): (bool, i64)| if value { variable } else { -variable };
        (self.in_threes(), self.assignment_in_threes(assignment).into_iter().zip(1..).map(literal).collect())
    }

    fn witness_json(assignment: &Assignment) -> Value {
        assignment
            .iter()
            .zip(1..)
            .map(|(&value, variable): (_, i32)| if value { variable } else { -variable })
            .collect()
    }

    /// Draws clauses of three literals until they are unsatisfiable. For a satisfiable formula
    /// the last clause is left out. Either way, one clause decides.
    fn random(variables: usize, satisfiable: bool, random: &mut Random, options: &Options) -> Result<Self, Error> {
        let mut loaded = Loaded::new(variables, options)?;
        let mut source = Self { variables, clauses: Vec::new() };
        let mut assignment = vec![false; variables];
        loop {
            let chosen = std::iter::repeat_with(|| 1 + random.below(variables) as i32)
                .unique()
                .take(variables.min(3))
                .collect_vec();
            let clause = (0..3).map(|place| chosen[place % chosen.len()] * [1, -1][random.below(2)]).collect_vec();
            loaded.add(&clause);
            let is_satisfied = clause.iter().any(|&literal| holds(&assignment, literal));
            source.clauses.push(clause);
            if !is_satisfied {
                let SourceAnswer::Yes(next) = loaded.solve()? else { break };
                assignment = next;
            }
        }
        loaded.budget.stopped()?;
        source.clauses.truncate(source.clauses.len() - usize::from(satisfiable));
        Ok(source)
    }

    fn parts(&self) -> usize {
        self.clauses.len()
    }

    fn without_parts(&self, parts: Range<usize>) -> Self {
        Self { variables: self.variables, clauses: [&self.clauses[..parts.start], &self.clauses[parts.end..]].concat() }
    }

    fn simplifications(&self) -> impl Iterator<Item = Self> {
        let literals = self
            .clauses
            .iter()
            .flatten()
            .map(|literal| literal.abs())
            .sorted()
            .dedup()
            .flat_map(|variable| [variable, -variable]);
        let narrowed = self.clauses.iter().enumerate().flat_map(move |(index, clause)| {
            clause.iter().unique().map(move |&literal| {
                let mut simpler = self.clone();
                simpler.clauses[index] = without_literal(clause, literal);
                simpler
            })
        });
        let candidates =
            [self.renumbered()].into_iter().chain(literals.map(|literal| self.falsified(literal))).chain(narrowed);
        candidates.filter(move |candidate| candidate != self && !candidate.clauses.is_empty())
    }
}
