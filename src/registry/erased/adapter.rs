//! Answers each call on [`AnyGame`] from the typed game.

use std::any::Any;
use std::sync::Arc;

use console::Style;
use num_bigint::BigUint;
use serde_json::Value;

use super::{AnyGame, AnyState, Erased, Results, Unseen};
use crate::base::{Budget, Table};
use crate::input::{Error, InputError};
use crate::pipeline::{
    Certificate, Checked, Cnf, Compile, Form, Header, Optimise, Options, Progress, Record, ReplayError, Solved,
    VerdictKind, Win, check_certificate, decode, encode, replay, solve,
};
use crate::registry::moves::{in_dialect, play_written, read_moves};
use crate::registry::{Dialect, Flag, Hint, MoveList, Notation, Report};
use crate::sat::{Dimacs, SolverOutput};

/// A position, and what the moves to it have cost.
#[derive(Clone)]
struct Reached<S> {
    at: S,
    cost: u64,
}

fn typed<S: 'static>(state: &AnyState) -> &Reached<S> {
    state.downcast_ref().expect("a position stays with its game")
}

impl<G: Compile<State: Send + Sync> + Notation + Send + Sync + 'static> Erased<G> {
    fn advance(&self, reached: &mut Reached<G::State>, chosen: &G::Move) -> Result<(), String> {
        let cost = reached.cost.saturating_add(self.game.move_cost(&reached.at, chosen));
        self.game.apply(&mut reached.at, chosen)?;
        reached.cost = cost;
        match self.max_cost {
            Some(limit) if cost > limit => Err(format!("it brings the cost to {cost}, and the most is {limit}")),
            _ => Ok(()),
        }
    }

    fn reach(&self, moves: &[G::Move]) -> Result<Reached<G::State>, ReplayError> {
        let mut reached = Reached { at: self.game.start(), cost: 0 };
        for (chosen, number) in moves.iter().zip(1..) {
            let illegal = |why| ReplayError::Illegal { number, text: chosen.to_string(), why };
            self.advance(&mut reached, chosen).map_err(illegal)?;
        }
        Ok(reached)
    }

    fn report(&self, solved: Solved<G::Move>) -> Report {
        let mut report = Report::new(&*self.game, solved);
        report.rules = self.summary();
        report
    }

    /// The certificate of a decided verdict. If it cannot be had in time, `solved` is cut down to
    /// what can.
    fn certify(
        &self,
        solved: &mut Solved<G::Move>,
        record: &Record,
        options: &Options,
    ) -> Result<Option<Certificate>, Error> {
        let least_cost = || self.game.optimiser().map_or(0, Optimise::least_cost);
        let needs_proof = solved.optimal_cost().is_some_and(|cost| cost > least_cost());
        // What was found just before the deadline still gets a moment to be certified.
        let budget = &if needs_proof { options.budget() } else { options.budget().with_grace() };
        let checked = Certificate::assemble(self.to_json(), solved, record, budget).and_then(|certificate| {
            options.certify.then(|| self.check(&certificate, budget)).transpose().map(|_| certificate)
        });
        match checked {
            Ok(certificate) => Ok(Some(certificate)),
            // The moves are quick to check, even if their optimality is not.
            Err(Error::Stopped(stop)) if needs_proof => {
                (solved.lower_bound, solved.stop) = (Some(least_cost()), Some(stop));
                self.certify(solved, record, options)
            }
            Err(Error::Stopped(stop)) => {
                *solved = Solved { stats: solved.stats.clone(), ..Solved::stopped(stop) };
                Ok(None)
            }
            Err(Error::CheckFailed(why)) => {
                Err(Error::CheckFailed(format!("the verdict's certificate does not check: {why}")))
            }
            Err(error) => Err(error),
        }
    }
}

impl<G: Compile<State: Send + Sync> + Notation + Send + Sync + 'static> AnyGame for Erased<G> {
    fn name(&self) -> &'static str {
        self.game.name()
    }

    fn to_json(&self) -> Value {
        let mut object = self.game.to_json();
        if let Some((limit, keys)) = self.max_cost.zip(object.as_object_mut()) {
            keys.insert(Flag::MAX_COST.key.into(), limit.into());
        }
        object
    }

    fn to_text(&self) -> String {
        match (self.game.to_text(), self.max_cost) {
            (text, None) => text,
            (text, Some(_)) if text.starts_with('{') => format!("{}\n", self.to_json()),
            (text, Some(limit)) => text.replacen('\n', &format!("\nMax-cost: {limit}\n"), 1),
        }
    }

    fn summary(&self) -> String {
        self.game.summary() + &self.max_cost.map(|limit| format!(", at a cost of at most {limit}")).unwrap_or_default()
    }

    fn start(&self) -> AnyState {
        Box::new(Reached { at: self.game.start(), cost: 0 })
    }

    fn legal_moves(&self, state: &AnyState) -> Vec<String> {
        let Reached { at, cost } = typed(state);
        let is_affordable =
            |chosen: &&G::Move| self.max_cost.is_none_or(|limit| self.game.move_cost(at, chosen) <= limit - cost);
        self.game.legal_moves(at).iter().filter(is_affordable).map(G::Move::to_string).collect()
    }

    fn play(&self, state: &AnyState, chosen: &str) -> Result<AnyState, String> {
        let mut reached = typed::<G::State>(state).clone();
        for written in self.game.parse_chain(chosen)? {
            let moves = play_written(&*self.game, &mut reached.at.clone(), &written)?.unwrap_or(vec![written]);
            moves.iter().try_for_each(|chosen| self.advance(&mut reached, chosen))?;
        }
        Ok(Box::new(reached))
    }

    fn play_all(&self, moves: &str) -> Result<Result<(AnyState, usize), ReplayError>, InputError> {
        let moves = read_moves(&*self.game, moves, None)?.certain()?;
        Ok(self.reach(&moves).map(|reached| (Box::new(reached) as AnyState, moves.len())))
    }

    fn read_moves(&self, moves: &str, dialect: Option<Dialect>) -> Result<MoveList, InputError> {
        Ok(read_moves(&*self.game, moves, dialect)?.written())
    }

    fn is_same(&self, state: &AnyState, other: &AnyState) -> bool {
        let Reached::<G::State> { at, cost } = typed(state);
        let is_like = |other: &Reached<G::State>| other.at == *at && (other.cost == *cost || self.max_cost.is_none());
        other.downcast_ref().is_some_and(is_like)
    }

    fn is_won(&self, state: &AnyState) -> bool {
        self.game.is_won(&typed(state).at)
    }

    fn draw(&self, state: &AnyState) -> String {
        self.game.draw(&typed(state).at)
    }

    fn position_json(&self, state: &AnyState) -> Value {
        self.game.position_json(&typed(state).at)
    }

    fn verify(&self, moves: &str) -> Result<Result<Win<String>, ReplayError>, InputError> {
        let moves = read_moves(&*self.game, moves, None)?.moves;
        let within_the_limit = self.max_cost.map_or(Ok(()), |_| self.reach(&moves).map(drop));
        Ok(within_the_limit.and_then(|()| replay(&*self.game, moves)).map(|win| win.written()))
    }

    fn undecided(&self, reason: String) -> Report {
        self.report(Solved::unknown(reason))
    }

    fn solve(&self, options: &Options, on_progress: &mut dyn FnMut(Progress)) -> Result<Results, Error> {
        let options = &self.fitted(options)?;
        let (mut solved, record) = solve(&*self.game, options, on_progress)?;
        let is_due = options.needs_certificate() && solved.verdict.kind() != VerdictKind::Unknown;
        let certificate = if is_due { self.certify(&mut solved, &record, options)? } else { None };
        let mut report = self.report(solved);
        report.certified = options.certify && certificate.is_some();
        if options.grade && report.verdict.kind() == VerdictKind::Winnable {
            let budget = options.budget().with_grace();
            report.grade = (self.grade)(&*self.game, &budget);
            report.stop = report.stop.or(budget.stopped().err());
        }
        Ok((report, record, certificate))
    }

    fn check(&self, certificate: &Certificate, budget: &Budget) -> Result<Checked, Error> {
        let moves = |text: &str| Ok(read_moves(&*self.game, text, None)?.moves);
        check_certificate(&*self.game, &self.to_json(), self.max_cost, certificate, &moves, budget)
    }

    fn encode(&self, options: &Options, form: Form, budget: &Budget) -> Result<Cnf, Error> {
        let lacks_one = || Error::Usage(format!("{} has no countable formula, but `count` takes it", self.name()));
        let countable = form.countable.then(|| self.counter()?.recipe.ok_or_else(lacks_one)).transpose()?;
        encode(&*self.game, &self.fitted(options)?, form, countable, budget)
    }

    fn decode(&self, header: &Header, file: &Dimacs, output: &SolverOutput) -> Result<Report, Error> {
        Ok(self.report(decode(&*self.game, self.max_cost, header, file, output)?))
    }

    fn hint(&self, played: &str, options: &Options) -> Result<Hint, Error> {
        self.check_no_limit("a hint")?;
        let advise = self.advise.ok_or_else(|| Error::Usage(format!("{} gives no hints", self.name())))?;
        let played = read_moves(&*self.game, played, None)?.certain()?;
        let advice = advise(&*self.game, &played, options)?;
        Ok(Hint { game: self.name(), rules: self.summary(), played: played.len(), advice })
    }

    fn estimate(&self, unseen: &Unseen, played: &str, options: &Options) -> Result<Hint, Error> {
        self.check_no_limit("a hint")?;
        let rank = self.rank.ok_or_else(|| Error::Usage(format!("{} gives no hints", self.name())))?;
        let played = read_moves(&*self.game, played, None)?.certain()?;
        let advice = rank(&*self.game, unseen, &played, &options.budget())?;
        Ok(Hint { game: self.name(), rules: self.summary(), played: played.len(), advice })
    }

    fn table(&self, report: &Report) -> Option<Table> {
        (self.table)(&*self.game, report)
    }

    fn table_after(&self, moves: &str) -> Result<Result<Option<Table>, ReplayError>, InputError> {
        let moves = read_moves(&*self.game, moves, None)?.certain()?;
        Ok(self.reach(&moves).map(|_| (self.table_after)(&self.game, &moves)))
    }

    fn count(&self, budget: &Budget) -> Result<BigUint, Error> {
        Ok((self.counter()?.count)(&self.game, budget)?)
    }

    fn max_cost(&self) -> Option<u64> {
        self.max_cost
    }

    fn within(&self, max_cost: u64) -> Result<Arc<dyn AnyGame>, String> {
        if self.has_opponent || self.game.optimiser().is_none() {
            return Err("a win of this game has no cost to limit".into());
        }
        Ok(Arc::new(Self { game: Arc::clone(&self.game), max_cost: Some(max_cost), ..*self }))
    }

    fn adorn(&self, word: &str) -> Option<(String, Style)> {
        (self.adorn)(word)
    }

    fn in_dialect(&self, dialect: Dialect, played: &str, moves: &[String]) -> Result<Vec<String>, Error> {
        in_dialect(&*self.game, dialect, played, moves)
    }

    fn as_any(&self) -> &dyn Any {
        &*self.game
    }
}
