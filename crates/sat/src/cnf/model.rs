//! Assignments, and the check that one satisfies a formula.

use crate::{Formula, Lit};

/// A value for every variable. Those that a solver left out are false.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Model(Vec<bool>);

impl Model {
    /// The values of variables 1, 2, 3 and so on.
    #[cfg(any(test, feature = "cadical"))]
    pub fn new(values: Vec<bool>) -> Self {
        Self(values)
    }

    /// Reads DIMACS literals as an assignment to a formula of `variables` variables.
    pub fn from_literals(literals: &[i32], variables: usize) -> Result<Self, String> {
        let mut values = vec![None; variables];
        for &literal in literals {
            let variable = literal.unsigned_abs() as usize;
            let value = variable.checked_sub(1).and_then(|index| values.get_mut(index));
            let value = value.ok_or_else(|| format!("it sets variable {variable}, but the formula has {variables}"))?;
            if value.replace(literal > 0) == Some(literal < 0) {
                return Err(format!("it sets variable {variable} both true and false"));
            }
        }
        Ok(Self(values.into_iter().map(|value| value == Some(true)).collect()))
    }

    /// The same values, under the variables' `old_numbers`. Those that were dropped are false.
    pub fn renumbered(&self, old_numbers: &[usize]) -> Self {
        let mut values = vec![false; old_numbers.last().copied().unwrap_or(0)];
        old_numbers.iter().zip(&self.0).for_each(|(&old, &value)| values[old - 1] = value);
        Self(values)
    }

    /// Whether a literal is true.
    pub fn value(&self, lit: Lit) -> bool {
        if lit.is_constant() { lit == Lit::TRUE } else { self.holds(lit.dimacs()) }
    }

    /// Those of `choices` whose literals are true, in order.
    pub fn chosen<T: Copy>(&self, choices: &[(Lit, T)]) -> Vec<T> {
        choices.iter().filter(|&&(lit, _)| self.value(lit)).map(|&(_, choice)| choice).collect()
    }

    fn holds(&self, literal: i32) -> bool {
        (self.0.get(literal.unsigned_abs() as usize - 1) == Some(&true)) == (literal > 0)
    }

    /// Names the first clause that this assignment falsifies, if any.
    pub fn check(&self, formula: &Formula) -> Result<(), String> {
        self.check_clauses(formula.clauses())
    }

    pub fn check_clauses<'a>(&self, mut clauses: impl Iterator<Item = &'a [i32]>) -> Result<(), String> {
        match clauses.position(|clause| !clause.iter().any(|&literal| self.holds(literal))) {
            Some(index) => Err(format!("it falsifies clause {} of {}", index + 1, index + 1 + clauses.count())),
            None => Ok(()),
        }
    }
}
