//! Finds evidence for a loss that a search has shown. A proof and a closed set with no shortcut are equally strong, and
//! either may be far the cheaper, so they take turns. A set with shortcuts is kept in case both are out of reach.

use std::time::Duration;

use base::Budget;
use base::input::Error;
use checker::Shortcut;
use itertools::Itertools;
use sat::{Solver, Tuning};

use super::solve::Driver;
use crate::{
    Closure, Job, Method, Methods, Options, Progress, Recipe, Refutation, Request, SearchEnd, Solved, Verdict,
};

struct Turn {
    /// How large a set may grow.
    positions: usize,
    /// Which of the game's formulas for losses is tried, and for how many conflicts.
    formula: usize,
    conflicts: Option<i32>,
}

struct GrowingSet<'a> {
    closure: Closure<'a>,
    shortcuts: Vec<Shortcut>,
}

const TURNS: [Turn; 5] = [
    Turn { positions: 8000, formula: 0, conflicts: Some(2000) },
    Turn { positions: 120_000, formula: 0, conflicts: Some(10_000) },
    Turn { positions: 500_000, formula: 1, conflicts: Some(50_000) },
    Turn { positions: 2_000_000, formula: 2, conflicts: Some(100_000) },
    Turn { positions: usize::MAX, formula: 2, conflicts: None },
];
/// The set with shortcuts is begun in this turn.
const FIRST_PRUNED_TURN: usize = 2;
/// Writing and checking evidence takes up to so many times as long as finding it.
const CHECKING_FACTOR: f64 = 1.5;

impl Driver<'_> {
    /// Returns `lost` once its evidence is on record.
    pub(super) fn prove_loss(&mut self, lost: Solved) -> Result<Solved, Error> {
        let method = lost.decided_by.clone().unwrap_or_default();
        self.record.refutation = self.find_evidence(&method)?;
        Ok(match (&self.record.refutation, self.budget.check()) {
            (Some(_), _) => lost,
            (None, Err(stop)) => Solved::stopped(stop),
            (None, Ok(())) => {
                Solved::unknown(format!("{method} refutes it, but a proof and a closed set are both out of reach"))
            }
        })
    }

    fn find_evidence(&mut self, method: &str) -> Result<Option<Refutation>, Error> {
        let (game, formulas) = (self.game, self.formulas_for_losses()?);
        let mut shortcuts = game.shortcuts().unwrap_or_default();
        shortcuts.retain(|shortcut| !self.options.without.contains(shortcut));
        let set =
            |shortcuts: Vec<Shortcut>| Some(GrowingSet { closure: Closure::new(game.graph(&shortcuts)?), shortcuts });
        let mut plain = set(Vec::new());
        let mut pruned = Shortcut::selections(&shortcuts).into_iter().map(set).collect_vec();
        let (mut fallback, mut pruned_time) = (None, Duration::ZERO);
        // The work has a budget of its own, so that a fallback can still be checked once that is spent.
        let mut budget = self.budget.apart();
        for (number, turn) in TURNS.iter().enumerate() {
            let is_pruned_turn = number >= FIRST_PRUNED_TURN && pruned.iter().any(Option::is_some);
            if is_pruned_turn {
                let started = self.budget.elapsed();
                let mut closed = pruned.iter_mut().map(|set| self.close(set, turn, method, &budget));
                fallback = closed.find_map(Result::transpose).transpose()?;
                pruned_time += self.budget.elapsed() - started;
                if fallback.is_some() {
                    pruned.clear();
                    budget = self.budget_beside(pruned_time);
                }
            }
            // With no limit on the last turn, it is worth making only for want of any evidence.
            if turn.conflicts.is_none() && fallback.is_some() {
                break;
            }
            // The set with no shortcut is the larger, so it cannot close before the other.
            if (!is_pruned_turn || fallback.is_some())
                && let Some(set) = self.close(&mut plain, turn, method, &budget)?
            {
                return Ok(Some(set));
            }
            if let Some(formula) = formulas.get(turn.formula).or(formulas.last())
                && let Some(proof) = self.refute(formula.clone(), turn, method, &budget)?
            {
                return Ok(Some(proof));
            }
            if budget.check().is_err() {
                break;
            }
        }
        if fallback.is_none() {
            budget.stopped()?;
        }
        Ok(fallback)
    }

    /// What stronger evidence may take, if there must be time to check either it or a set that took so long.
    fn budget_beside(&self, closing_time: Duration) -> Budget {
        let Some(left) = self.budget.remaining() else { return self.budget.apart() };
        let spare = left.saturating_sub(closing_time.mul_f64(CHECKING_FACTOR));
        self.budget.at_most(spare.min(left.div_f64(1.0 + CHECKING_FACTOR)))
    }

    /// Takes the set out of `growing`, if it closes in this turn or never will.
    fn close(
        &mut self,
        growing: &mut Option<GrowingSet>,
        turn: &Turn,
        method: &str,
        budget: &Budget,
    ) -> Result<Option<Refutation>, Error> {
        (self.on_progress)(Progress::Trying { method: "closed set", max_cost: None });
        let Some(mut set) = growing.take() else { return Ok(None) };
        match set.closure.grow(turn.positions, budget) {
            SearchEnd::Exhausted => return Ok(Some(Refutation::Positions(set.closure.into_set(), set.shortcuts))),
            SearchEnd::Won(_) if set.shortcuts.contains(&Shortcut::Blanks) => {}
            SearchEnd::Won(_) => return Err(false_loss(method)),
            SearchEnd::CutShort => *growing = Some(set),
        }
        Ok(None)
    }

    /// Only the embedded CaDiCaL gives proofs, so another solver's answer would be of no use.
    fn proving_options(&self) -> Options {
        let (solver, methods) = (Solver::default(), Methods::Formulas);
        Options { solver, methods, encoding: None, horizon: None, ..self.options.clone() }
    }

    fn formulas_for_losses(&mut self) -> Result<Vec<(Recipe, Tuning)>, Error> {
        let options = &self.proving_options();
        let prover =
            Driver::new(self.game, options, Job { losses_only: true, ..Job::default() }, self.budget, self.on_progress);
        let attempts = prover.attempts(Request::new(self.game, options)?)?;
        let formulas = attempts.filter_map(|attempt| match attempt {
            Method::Formula(recipe, tuning) if options.solver.records_proofs() => Some((recipe, tuning)),
            _ => None,
        });
        Ok(formulas.collect_vec())
    }

    fn refute(
        &mut self,
        (recipe, tuning): (Recipe, Tuning),
        turn: &Turn,
        method: &str,
        budget: &Budget,
    ) -> Result<Option<Refutation>, Error> {
        (self.on_progress)(Progress::Trying { method: &recipe.encoding, max_cost: None });
        // A formula that runs out of memory must not stop the sets.
        let (options, budget) = (&self.proving_options(), &budget.apart());
        let mut prover = Driver::new(self.game, options, Job::default(), budget, self.on_progress);
        let tuning = Tuning { conflicts: turn.conflicts.or(tuning.conflicts), ..tuning };
        match prover.attempt(recipe, tuning).map(|solved| solved.verdict) {
            Ok(Verdict::Unwinnable) => {
                self.stats = prover.stats;
                Ok(prover.record.refutation)
            }
            Ok(Verdict::Winnable(_)) => Err(false_loss(method)),
            Ok(Verdict::Unknown(_)) | Err(Error::TooLarge { .. } | Error::Stopped(_)) => Ok(None),
            Err(error) => Err(error),
        }
    }
}

fn false_loss(method: &str) -> Error {
    Error::bug(method, "refuted a game that can be won")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        Attempt, Compile, Encoding, EncodingId, Finding, Game, Listing, NoEvidence, Positions, Schedule, solve,
    };

    /// Count down to 0 by twos. Its search is wrong: it calls every game lost.
    struct Countdown(u32);

    impl Game for Countdown {
        type State = u32;
        type Move = u32;

        fn start(&self) -> u32 {
            self.0
        }
        fn legal_moves(&self, &left: &u32) -> Vec<u32> {
            Vec::from_iter((left >= 2).then_some(2))
        }
        fn apply(&self, left: &mut u32, step: &u32) -> Result<(), String> {
            *left -= step;
            Ok(())
        }
        fn is_won(&self, &left: &u32) -> bool {
            left == 0
        }
    }

    impl Positions for Countdown {
        fn write(&self, left: &u32, line: &mut String) {
            *line += &left.to_string();
        }
        fn read(&self, line: &str) -> Option<u32> {
            line.parse().ok()
        }
    }

    impl Compile for Countdown {
        type Evidence = NoEvidence;
        const ENCODINGS: &'static [EncodingId<'static>] = &[EncodingId { name: "none", version: 1 }];

        fn encoding<'a>(&'a self, recipe: &Recipe) -> Result<Box<dyn Encoding<u32> + 'a>, Error> {
            Err(recipe.unsupported())
        }
        fn schedule<'a>(&'a self, _: Request<'a>) -> Result<Schedule<'a, Self>, Error> {
            Ok(Box::new([Attempt::direct("search", |_| Finding::Exhausted(None))].into_iter()))
        }
        fn positions(&self) -> Option<Listing<'_, Self>> {
            Some(self)
        }
    }

    #[test]
    fn a_false_loss_gets_no_certificate() {
        let options = Options { certificate: true, ..Options::default() };
        let solved = |start| solve(&Countdown(start), &options, Job::default(), &mut |_| {});
        let (_, record) = solved(7).unwrap();
        assert!(matches!(record.refutation, Some(Refutation::Positions(set, _)) if set.text() == "7\n5\n3\n1\n"));
        assert!(solved(8).err().unwrap().to_string().contains("refuted a game that can be won"));
    }
}
