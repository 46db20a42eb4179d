//! Erases a game's types, so that one [`Instance`](super::Instance) serves every game.

use std::any::Any;
use std::sync::Arc;

use console::Style;
use serde_json::Value;

use super::estimate::Samples;
use super::hint::advise;
use super::moves::{in_standard_notation, play_written, read_moves};
use super::{Advice, Depict, Flag, Grade, Hint, Notation, Player, Report, Resume};
use crate::base::{Budget, Random, Table, inert};
use crate::input::{Error, InputError, Note};
use crate::pipeline::{
    Certificate, Checked, Cnf, Compile, Compiled, Game, Header, Optimise, Options, Progress, Record, ReplayError,
    Request, Solved, Verdict, VerdictKind, Win, check_certificate, decode, replay, solve,
};
use crate::sat::{Dimacs, Formula, SolverOutput};

/// A position of some game.
pub(super) type AnyState = Box<dyn Any + Send + Sync>;

pub(super) trait AnyGame: Send + Sync {
    fn name(&self) -> &'static str;
    fn to_json(&self) -> Value;
    fn to_text(&self) -> String;
    fn summary(&self) -> String;
    fn start(&self) -> AnyState;
    fn legal_moves(&self, state: &AnyState) -> Vec<String>;
    fn play(&self, state: &AnyState, chosen: &str) -> Result<AnyState, String>;
    /// The position after a list of moves, and how many they are.
    fn play_all(&self, moves: &str) -> Result<Result<(AnyState, usize), ReplayError>, InputError>;
    fn is_won(&self, state: &AnyState) -> bool;
    fn draw(&self, state: &AnyState) -> String;
    fn position_json(&self, state: &AnyState) -> Value;
    fn verify(&self, moves: &str) -> Result<Result<Win<String>, ReplayError>, InputError>;
    fn notes_on_moves(&self, moves: &str) -> Result<Vec<Note>, InputError>;
    fn solve(&self, options: &Options, on_progress: &mut dyn FnMut(Progress)) -> Result<Results, Error>;
    fn check(&self, certificate: &Certificate, budget: &Budget) -> Result<Checked, Error>;
    fn encode(&self, options: &Options, names: bool, weighted: bool, budget: &Budget) -> Result<Cnf, Error>;
    fn decode(&self, header: &Header, file: &Dimacs, output: &SolverOutput) -> Result<Report, Error>;
    fn hint(&self, played: &str, options: &Options) -> Result<Hint, Error>;
    fn estimate(&self, unseen: &Unseen, played: &str, options: &Options) -> Result<Hint, Error>;
    fn table(&self, report: &Report) -> Option<Table>;
    fn adorn(&self, word: &str) -> Option<(String, Style)>;
    fn in_standard_notation(&self, played: &str, moves: &[String]) -> Result<Vec<String>, Error>;
    /// The game, in its own type.
    fn as_any(&self) -> &dyn Any;
}

/// Reads a board with these cards in its unseen places.
pub(super) type Fill<'a> = dyn Fn(&[String]) -> Result<Arc<dyn AnyGame>, InputError> + 'a;

/// The cards of a board that have not been seen.
pub(super) struct Unseen<'a> {
    /// The cards that they could be, in rising order.
    pub(super) cards: &'a [String],
    pub(super) fill: &'a Fill<'a>,
}

pub(super) type Results = (Report, Record, Option<Certificate>);
type Advise<G> = fn(&G, &[<G as Game>::Move], &Options) -> Result<Advice, Error>;
type Rank<G> = fn(&G, &Unseen, &[<G as Game>::Move], &Budget) -> Result<Advice, Error>;

/// A game with those of its capabilities that [`Compile`] and [`Notation`] do not tell of.
pub(super) struct Erased<G: Game> {
    game: G,
    advise: Option<Advise<G>>,
    rank: Option<Rank<G>>,
    grade: fn(&G, &Budget) -> Option<Grade>,
    table: fn(&G, &Report) -> Option<Table>,
    adorn: fn(&str) -> Option<(String, Style)>,
    switches: &'static [Flag],
}

impl<G: Compile> Erased<G> {
    pub(super) fn new(game: G) -> Self {
        Self { game, advise: None, rank: None, grade: |_, _| None, table: |_, _| None, adorn: |_| None, switches: &[] }
    }

    fn check_switches(&self, options: &Options) -> Result<(), Error> {
        match options.switches.iter().find(|&given| self.switches.iter().all(|known| known.key != given)) {
            Some(unknown) => Err(Error::Usage(format!("--{} does not apply to this game", inert(unknown)))),
            None => Ok(()),
        }
    }
}

impl<G: Resume> Erased<G> {
    pub(super) fn with_hints(game: G) -> Self {
        Self { advise: Some(advise), ..Self::new(game) }
    }
}

impl<G: Player + Notation + Depict + Clone + 'static> Erased<G> {
    pub(super) fn built_in(game: G, switches: &'static [Flag]) -> Self {
        Self {
            rank: Some(rank),
            grade: Grade::of,
            table: table_for,
            adorn: G::adorn,
            switches,
            ..Self::with_hints(game)
        }
    }
}

fn rank<G: Player + Clone + 'static>(
    game: &G,
    unseen: &Unseen,
    played: &[G::Move],
    budget: &Budget,
) -> Result<Advice, Error> {
    let sample = |reorder: &dyn Fn(&mut [String])| {
        let mut cards = unseen.cards.to_vec();
        reorder(&mut cards);
        Ok(G::clone((unseen.fill)(&cards)?.as_any().downcast_ref().expect("every sample is of one game")))
    };
    let other = sample(&|cards| cards.rotate_left(cards.len() / 2))?;
    let by_seed = &|seed| sample(&|cards| Random::new(seed).shuffle(cards));
    let cards: Vec<_> = unseen.cards.iter().flat_map(|card| card.parse()).collect();
    Samples { pair: [game, &other], unseen: &cards, by_seed }.advise(played, budget)
}

/// The table with the moves of `report`'s win, or the reason for its loss. There is none for another
/// instance's report.
fn table_for<G: Notation + Depict>(game: &G, report: &Report) -> Option<Table> {
    let moves = report.verdict.win().into_iter().flat_map(Win::moves);
    let moves = moves.map(|text| game.parse_move(text).ok()).collect::<Option<Vec<_>>>()?;
    if matches!(replay(game, moves.clone()), Err(ReplayError::Illegal { .. })) {
        return None;
    }
    let mut table = game.table_after(&moves);
    table.marks = report.core.iter().map(|name| (name.clone(), String::new())).collect();
    if let (Verdict::Unwinnable, Some(evidence)) = (&report.verdict, report.evidence_as()) {
        game.mark(&mut table, evidence);
    }
    Some(table)
}

fn typed<S: 'static>(state: &AnyState) -> &S {
    state.downcast_ref().expect("a position stays with its game")
}

impl<G: Compile<State: Send + Sync> + Notation + Send + Sync + 'static> Erased<G> {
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
        let checked = Certificate::assemble(self.game.to_json(), solved, record, budget).and_then(|certificate| {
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
        self.game.to_json()
    }

    fn to_text(&self) -> String {
        self.game.to_text()
    }

    fn summary(&self) -> String {
        self.game.summary()
    }

    fn start(&self) -> AnyState {
        Box::new(self.game.start())
    }

    fn legal_moves(&self, state: &AnyState) -> Vec<String> {
        self.game.legal_moves(typed(state)).iter().map(G::Move::to_string).collect()
    }

    fn play(&self, state: &AnyState, chosen: &str) -> Result<AnyState, String> {
        let mut next = typed::<G::State>(state).clone();
        self.game
            .parse_chain(chosen)?
            .iter()
            .try_for_each(|chosen| play_written(&self.game, &mut next, chosen).map(drop))?;
        Ok(Box::new(next))
    }

    fn play_all(&self, moves: &str) -> Result<Result<(AnyState, usize), ReplayError>, InputError> {
        let (moves, mut state) = (read_moves(&self.game, moves)?.0, self.game.start());
        for (chosen, number) in moves.iter().zip(1..) {
            if let Err(why) = self.game.apply(&mut state, chosen) {
                return Ok(Err(ReplayError::Illegal { number, text: chosen.to_string(), why }));
            }
        }
        Ok(Ok((Box::new(state), moves.len())))
    }

    fn is_won(&self, state: &AnyState) -> bool {
        self.game.is_won(typed(state))
    }

    fn draw(&self, state: &AnyState) -> String {
        self.game.draw(typed(state))
    }

    fn position_json(&self, state: &AnyState) -> Value {
        self.game.position_json(typed(state))
    }

    fn verify(&self, moves: &str) -> Result<Result<Win<String>, ReplayError>, InputError> {
        Ok(replay(&self.game, read_moves(&self.game, moves)?.0).map(|win| win.written()))
    }

    fn notes_on_moves(&self, moves: &str) -> Result<Vec<Note>, InputError> {
        Ok(read_moves(&self.game, moves)?.1)
    }

    fn solve(&self, options: &Options, on_progress: &mut dyn FnMut(Progress)) -> Result<Results, Error> {
        self.check_switches(options)?;
        let (mut solved, record) = solve(&self.game, options, on_progress)?;
        let is_due = options.needs_certificate() && solved.verdict.kind() != VerdictKind::Unknown;
        let certificate = if is_due { self.certify(&mut solved, &record, options)? } else { None };
        let mut report = Report::new(&self.game, solved);
        report.certified = options.certify && certificate.is_some();
        if options.grade && report.verdict.kind() == VerdictKind::Winnable {
            report.grade = (self.grade)(&self.game, &options.untimed_budget());
        }
        Ok((report, record, certificate))
    }

    fn check(&self, certificate: &Certificate, budget: &Budget) -> Result<Checked, Error> {
        let moves = |text: &str| Ok(read_moves(&self.game, text)?.0);
        check_certificate(&self.game, &self.game.to_json(), certificate, &moves, budget)
    }

    fn encode(&self, options: &Options, names: bool, weighted: bool, budget: &Budget) -> Result<Cnf, Error> {
        self.check_switches(options)?;
        let recipe = self.game.recipe(Request::new::<G>(options)?)?;
        let mut compiled = Compiled::build(&self.game, recipe, Formula::new(names), options.max_clauses, budget)?;
        if weighted {
            compiled.add_costs()?;
        }
        Ok(compiled.into_cnf())
    }

    fn decode(&self, header: &Header, file: &Dimacs, output: &SolverOutput) -> Result<Report, Error> {
        Ok(Report::new(&self.game, decode(&self.game, header, file, output)?))
    }

    fn hint(&self, played: &str, options: &Options) -> Result<Hint, Error> {
        let advise = self.advise.ok_or_else(|| Error::Usage(format!("{} gives no hints", self.name())))?;
        let (played, _) = read_moves(&self.game, played)?;
        let advice = advise(&self.game, &played, options)?;
        Ok(Hint { game: self.name(), rules: self.summary(), played: played.len(), advice })
    }

    fn estimate(&self, unseen: &Unseen, played: &str, options: &Options) -> Result<Hint, Error> {
        let rank = self.rank.ok_or_else(|| Error::Usage(format!("{} gives no hints", self.name())))?;
        let (played, _) = read_moves(&self.game, played)?;
        let advice = rank(&self.game, unseen, &played, &options.budget())?;
        Ok(Hint { game: self.name(), rules: self.summary(), played: played.len(), advice })
    }

    fn table(&self, report: &Report) -> Option<Table> {
        (self.table)(&self.game, report)
    }

    fn adorn(&self, word: &str) -> Option<(String, Style)> {
        (self.adorn)(word)
    }

    fn in_standard_notation(&self, played: &str, moves: &[String]) -> Result<Vec<String>, Error> {
        in_standard_notation(&self.game, played, moves)
    }

    fn as_any(&self) -> &dyn Any {
        &self.game
    }
}
