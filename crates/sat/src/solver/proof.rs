//! A refutation by unit propagation, trimmed to the steps that its empty clause needs.

use std::io::{self, Write};

use itertools::Itertools;

/// Clauses are numbered from 1: first the formula's, then the steps.
#[derive(Clone, Debug)]
pub struct Proof {
    pub(super) formula_clauses: usize,
    /// Each is a clause, and the clauses that propagate to a conflict once it is negated.
    pub(super) steps: Vec<(Vec<i32>, Vec<usize>)>,
}

impl Proof {
    /// The indices of the formula's clauses that the proof uses: an unsatisfiable core.
    pub fn core(&self) -> Vec<usize> {
        let mut is_used = vec![false; self.formula_clauses];
        for &hint in self.steps.iter().flat_map(|(_, hints)| hints).filter(|&&hint| hint <= self.formula_clauses) {
            is_used[hint - 1] = true;
        }
        is_used.into_iter().positions(|is_used| is_used).collect()
    }

    pub fn write_lrat(&self, out: &mut dyn Write) -> io::Result<()> {
        let (mut line, mut digits) = (Vec::new(), itoa::Buffer::new());
        for ((clause, hints), id) in self.steps.iter().zip(self.formula_clauses + 1..) {
            let (clause, hints) =
                (clause.iter().map(|&literal| i64::from(literal)), hints.iter().map(|&hint| hint as i64));
            for number in [id as i64].into_iter().chain(clause).chain([0]).chain(hints) {
                line.extend_from_slice(digits.format(number).as_bytes());
                line.push(b' ');
            }
            line.extend_from_slice(b"0\n");
            out.write_all(&line)?;
            line.clear();
        }
        out.flush()
    }

    pub fn write_drat(&self, out: &mut dyn Write) -> io::Result<()> {
        self.steps.iter().try_for_each(|(clause, _)| writeln!(out, "{}", clause.iter().chain(&[0]).format(" ")))?;
        out.flush()
    }
}
