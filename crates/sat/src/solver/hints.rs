//! Makes a proof step's hints what strict LRAT checkers demand: with the step's clause false, each
//! hint but the last has exactly one literal left, and the last has none. CaDiCaL sometimes lists a
//! clause that is satisfied already, or goes on past the conflict.

pub(super) struct StrictHints {
    /// For each variable, its literal that is true in the current step, or 0.
    assigned: Vec<i32>,
    trail: Vec<usize>,
}

enum State {
    Satisfied,
    Conflict,
    Unit(i32),
    Open,
}

impl StrictHints {
    pub(super) fn new(variables: usize) -> Self {
        Self { assigned: vec![0; variables + 1], trail: Vec::new() }
    }

    /// The numbers of the `hints` that propagate, in the order in which they do, or `None` if they
    /// reach no conflict.
    pub(super) fn select(&mut self, clause: &[i32], mut hints: Vec<(usize, &[i32])>) -> Option<Vec<usize>> {
        self.trail.drain(..).for_each(|variable| self.assigned[variable] = 0);
        clause.iter().for_each(|&literal| self.assign(-literal));
        let mut selected = Vec::with_capacity(hints.len());
        loop {
            let (before, mut too_early) = (selected.len(), Vec::new());
            for (number, literals) in hints {
                match self.state(literals) {
                    State::Satisfied => {}
                    State::Open => too_early.push((number, literals)),
                    State::Unit(literal) => {
                        self.assign(literal);
                        selected.push(number);
                    }
                    State::Conflict => {
                        selected.push(number);
                        return Some(selected);
                    }
                }
            }
            if selected.len() == before {
                return None;
            }
            hints = too_early;
        }
    }

    fn assign(&mut self, literal: i32) {
        let variable = literal.unsigned_abs() as usize;
        self.assigned[variable] = literal;
        self.trail.push(variable);
    }

    fn state(&self, literals: &[i32]) -> State {
        let mut state = State::Conflict;
        for &literal in literals {
            match self.assigned[literal.unsigned_abs() as usize] {
                0 => state = if matches!(state, State::Conflict) { State::Unit(literal) } else { State::Open },
                value if value == literal => return State::Satisfied,
                _ => {}
            }
        }
        state
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn idle_hints_are_dropped_and_early_ones_wait() {
        let hints: Vec<(usize, &[i32])> = vec![(1, &[-2, 3]), (2, &[1, 2]), (3, &[2, 4]), (4, &[-3, 1]), (5, &[4])];
        let mut strict = StrictHints::new(4);
        assert_eq!(strict.select(&[1], hints.clone()), Some(vec![2, 4, 5, 1]));
        assert_eq!(strict.select(&[1], hints[..3].to_vec()), None);
    }
}
