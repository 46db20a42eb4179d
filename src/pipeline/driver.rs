//! The solve loop: climbs a game's ladder, refines formulas, and tightens the cost of a win.

use std::time::Instant;

use itertools::Itertools;

use super::explain::name_the_core;
use super::{
    Attempt, Compile, Compiled, Decoded, Finding, Grounds, Guarantee, Ladder, Options, Progress, Recipe, Record,
    Refutation, Request, Solved, Stats, Verdict, Wanted,
};
use crate::Error;
use crate::budget::Budget;
use crate::cnf::Formula;
use crate::game::{Win, replay};
use crate::solver::{Answer, Proof, Session, Solver, Tuning};

/// A proof that is wanted only for its core is given up past this many hints, about 40 MB.
const HINTS_FOR_A_CORE: usize = 5_000_000;
const CONFLICTS_FOR_A_CORE: i32 = 20_000;

pub(crate) fn solve<G: Compile>(
    game: &G,
    options: &Options,
    wanted: Wanted,
    on_progress: &mut dyn FnMut(Progress),
) -> Result<(Solved<G::Move>, Record), Error> {
    let started = Instant::now();
    let mut driver = Driver {
        game,
        options,
        budget: &options.budget(),
        stats: Stats::default(),
        wanted,
        record: Record::default(),
        on_progress,
    };
    let mut solved = driver.climb(None, 0)?;
    if wanted.explanation
        && let Some(Refutation::Formula { cnf, proof: Some(proof) }) = &driver.record.refutation
        && let Some((words, pieces)) = name_the_core(game, cnf, proof, driver.budget)
    {
        (solved.explanation, solved.core) = (Some(words), pieces);
    }
    if (options.optimal || G::ALWAYS_OPTIMAL)
        && let Verdict::Winnable(win) = &mut solved.verdict
    {
        solved.lower_bound = Some(driver.minimise(win)?);
        solved.stop = driver.budget.stopped().err();
    }
    solved.stats = Stats { seconds: (started.elapsed().as_secs_f64() * 1e6).round() / 1e6, ..driver.stats };
    Ok((solved, driver.record))
}

struct Driver<'a, G> {
    game: &'a G,
    options: &'a Options,
    budget: &'a Budget,
    stats: Stats,
    wanted: Wanted,
    record: Record,
    on_progress: &'a mut dyn FnMut(Progress),
}

impl<'a, G: Compile> Driver<'a, G> {
    /// Improves `best` until it is proved cheapest or an attempt is undecided. Returns the cost
    /// below which there is no win.
    fn minimise(&mut self, best: &mut Win<G::Move>) -> Result<u64, Error> {
        let (mut lower_bound, mut setbacks) = (self.game.least_cost(), 0);
        if lower_bound < best.cost() && self.options.optimal {
            (self.on_progress)(Progress::Better(&best.written()));
        }
        while lower_bound < best.cost()
            && self.budget.check().is_ok()
            && let Some(max_cost) = self.game.next_cost(lower_bound, best.cost(), setbacks)
        {
            match self.climb(Some(max_cost), setbacks) {
                Ok(Solved { verdict: Verdict::Winnable(win), .. }) => {
                    *best = win;
                    (self.on_progress)(Progress::Better(&best.written()));
                }
                Ok(Solved { verdict: Verdict::Unwinnable, .. }) => lower_bound = max_cost + 1,
                // The win in hand is still worth having.
                Ok(Solved { verdict: Verdict::Unknown(_), .. }) | Err(Error::TooLarge { .. }) => setbacks += 1,
                Err(error) => return Err(error),
            }
        }
        if lower_bound > best.cost() {
            Err(bug("optimal", "found a win below its lower bound"))
        } else {
            Ok(lower_bound)
        }
    }

    /// Makes the game's attempts until one decides whether there is a win within `max_cost`.
    fn climb(&mut self, max_cost: Option<u64>, setbacks: u32) -> Result<Solved<G::Move>, Error> {
        let Wanted { certificate: needs_evidence, verdict_only, .. } = self.wanted;
        let request = Request { max_cost, setbacks, needs_evidence, verdict_only, ..self.options.request::<G>()? };
        let mut last = Ok(Solved::unknown("no method applies"));
        for attempt in self.attempts(request)? {
            self.record.last_formula = None;
            (self.on_progress)(Progress::Trying { method: attempt.name(), max_cost });
            last = match attempt {
                Attempt::Direct { name, run } => self.judge(name, run(self.budget), max_cost),
                Attempt::Formula { recipe, tuning } => self.attempt(recipe, tuning),
            };
            match &last {
                // A later rung may be smaller.
                Ok(Solved { verdict: Verdict::Unknown(_), .. }) | Err(Error::TooLarge { .. }) => {}
                Err(Error::Stopped(stop)) => return Ok(Solved::stopped(*stop)),
                _ => break,
            }
            if let Err(stop) = self.budget.check() {
                return Ok(Solved::stopped(stop));
            }
        }
        last
    }

    /// The game's ladder, or with `formula_only` the formulas of it that were asked for.
    fn attempts(&self, request: Request<'a>) -> Result<Ladder<'a, G::Move>, Error> {
        let ladder = self.game.ladder(request)?;
        if !self.options.formula_only {
            return Ok(ladder);
        }
        let is_wanted = move |attempt: &Attempt<G::Move>| match attempt {
            Attempt::Formula { recipe, .. } => request.encoding.is_none_or(|wanted| wanted == recipe.id()),
            Attempt::Direct { .. } => false,
        };
        let mut formulas = ladder.filter(is_wanted).peekable();
        if formulas.peek().is_some() {
            return Ok(Box::new(formulas));
        }
        let recipe = Some(self.game.recipe(request)?).filter(|recipe| recipe.max_cost == request.max_cost);
        Ok(Box::new(recipe.into_iter().map(|recipe| Attempt::Formula { recipe, tuning: Tuning::default() })))
    }

    fn judge(
        &mut self,
        method: &str,
        finding: Finding<G::Move>,
        max_cost: Option<u64>,
    ) -> Result<Solved<G::Move>, Error> {
        match finding {
            Finding::Moves(moves) => won(self.game, method, moves, max_cost, self.budget),
            Finding::Refuted(grounds) => {
                if let Some(Err(why)) =
                    grounds.evidence.as_ref().map(|evidence| self.game.check_evidence(evidence, max_cost, self.budget))
                {
                    self.budget.stopped()?;
                    return Err(bug(method, &format!("gave false evidence: {why}")));
                }
                Ok(self.refuted(method, grounds))
            }
            Finding::Exhausted(grounds) => Ok(self.refuted(method, grounds)),
            Finding::Nothing => Ok(Solved::unknown(format!("{method} found nothing"))),
        }
    }

    fn refuted(&mut self, method: &str, Grounds { explanation, evidence }: Grounds) -> Solved<G::Move> {
        if evidence.is_none() && self.wanted.certificate {
            return Solved::unknown(format!("{method} refutes it, but leaves nothing to check"));
        }
        self.record.refutation = evidence.clone().map(Refutation::Evidence);
        Solved { explanation: Some(explanation), evidence, ..Solved::by(method, Verdict::Unwinnable) }
    }

    fn attempt(&mut self, recipe: Recipe, tuning: Tuning) -> Result<Solved<G::Move>, Error> {
        let mut compiled = Compiled::new(self.game, recipe, self.options.max_clauses, false)?;
        compiled.build(self.budget)?;
        // Refuting a wins-only formula proves nothing, and a bound on the cost needs no words.
        let is_explained = self.wanted.explanation && compiled.recipe.max_cost.is_none();
        let most_hints = match (compiled.encoding.guarantee(), self.wanted.certificate) {
            (Guarantee::WinsOnly, _) => None,
            (_, true) => Some(usize::MAX),
            (_, false) => is_explained.then_some(HINTS_FOR_A_CORE),
        };
        let session = self.options.solver.start(tuning);
        let mut session = most_hints.into_iter().fold(session, Session::recording);
        let mut solved = match self.refine(&mut compiled, &mut session, tuning.rounds) {
            Ok(solved @ Solved { verdict: Verdict::Unwinnable, .. }) => solved,
            other => {
                self.record.last_formula = Some(compiled.into());
                return other;
            }
        };
        let proof = match most_hints {
            Some(most_hints) if !self.options.solver.records_proofs() && Solver::default().records_proofs() => {
                let tuning = Tuning { conflicts: (!self.wanted.certificate).then_some(CONFLICTS_FOR_A_CORE), ..tuning };
                self.prove_again(&compiled.formula, tuning, most_hints)
            }
            _ => session.proof(&compiled.formula, self.budget).map_err(Error::from),
        };
        let proof = match proof {
            // The verdict stands without the words that a proof would have given.
            Err(Error::Stopped(_)) if !self.wanted.certificate => None,
            proof => proof?,
        };
        let is_on_trust = self.options.solver.is_external() && !self.wanted.certificate;
        solved.rests_on = is_on_trust.then(|| format!("the external solver {}", self.options.solver));
        self.record.refutation = Some(Refutation::Formula { cnf: Box::new(compiled.into()), proof });
        Ok(solved)
    }

    /// The embedded CaDiCaL's proof of what another solver has claimed.
    fn prove_again(&self, formula: &Formula, tuning: Tuning, most_hints: usize) -> Result<Option<Proof>, Error> {
        let cadical = Solver::default();
        let mut session = cadical.start(tuning).recording(most_hints);
        match session.solve(formula, self.budget)? {
            Answer::Satisfiable(_) => Err(Error::CheckFailed(format!(
                "the solver {} says unsatisfiable, but the formula has a model",
                self.options.solver
            ))),
            _ => Ok(session.proof(formula, self.budget)?),
        }
    }

    /// Solves, and adds lemmas against each model that is not a win.
    fn refine(
        &mut self,
        compiled: &mut Compiled<G::Move>,
        session: &mut Session,
        rounds: Option<usize>,
    ) -> Result<Solved<G::Move>, Error> {
        for _ in 0..rounds.unwrap_or(usize::MAX) {
            self.stats = Stats { solver_calls: self.stats.solver_calls + 1, ..compiled.stats() };
            let model = match session.solve(&compiled.formula, self.budget)? {
                Answer::Satisfiable(model) => model,
                Answer::Unsatisfiable => return Ok(compiled.refuted()),
                Answer::Undecided => return Ok(Solved::unknown(format!("the solver {} gave up", self.options.solver))),
            };
            match compiled.encoding.decode(&model, self.budget)? {
                Decoded::Moves(moves) => return compiled.won(self.game, moves, self.budget),
                Decoded::Refine(lemmas) if lemmas.is_empty() => return Ok(compiled.spurious()),
                Decoded::Refine(lemmas) => {
                    for lemma in lemmas {
                        self.budget.check()?;
                        compiled
                            .add_lemma(lemma)
                            .map_err(|why| bug(&compiled.recipe.encoding, &format!("made a false lemma: {why}")))?;
                    }
                }
            }
            let clauses = compiled.formula.clause_count() as u64;
            if clauses > self.options.max_clauses {
                return Err(Error::TooLarge {
                    encoding: compiled.recipe.encoding.clone(),
                    estimate: clauses,
                    limit: self.options.max_clauses,
                });
            }
        }
        Ok(compiled.spurious())
    }
}

impl Options {
    /// What these options ask of a `G`.
    pub(crate) fn request<G: Compile>(&self) -> Result<Request<'_>, Error> {
        if let Some(switch) = self.switches.iter().find(|switch| !G::SWITCHES.contains(&switch.as_str())) {
            return Err(Error::Usage(format!("--{switch} does not apply to this game")));
        }
        let find = |name: &str| {
            G::ENCODINGS.iter().copied().find(|known| known.name == name).ok_or_else(|| {
                let (name, known) = (crate::input::quoted(name), G::ENCODINGS.iter().join(", "));
                Error::Usage(format!("this game has no encoding {name}; it has {known}"))
            })
        };
        Ok(Request {
            encoding: self.encoding.as_deref().map(find).transpose()?,
            horizon: self.horizon,
            presolve: self.presolve && !self.formula_only,
            switches: &self.switches,
            ..Request::default()
        })
    }
}

/// The only places where an answer about a formula becomes a verdict about a game.
impl<M> Compiled<'_, M> {
    pub(super) fn refuted(&self) -> Solved<M> {
        match self.encoding.guarantee() {
            Guarantee::Exact | Guarantee::LossesOnly => Solved::by(&self.recipe.encoding, Verdict::Unwinnable),
            Guarantee::WinsOnly => {
                let note = self.encoding.note().map(|note| format!(": {note}")).unwrap_or_default();
                Solved::unknown(format!("the formula is unsatisfiable, but it is wins-only{note}"))
            }
        }
    }

    pub(super) fn won<G: Compile<Move = M>>(
        &self,
        game: &G,
        moves: Vec<M>,
        budget: &Budget,
    ) -> Result<Solved<M>, Error> {
        won(game, &self.recipe.encoding, moves, self.recipe.max_cost, budget)
    }

    pub(super) fn spurious(&self) -> Solved<M> {
        Solved::unknown(format!("the formula is {}, and this model of it is not a win", self.encoding.guarantee()))
    }

    pub(super) fn stats(&self) -> Stats {
        let (variables, clauses) = (self.formula.variable_count(), self.formula.clause_count());
        Stats { variables, clauses, horizon: self.recipe.horizon, ..Stats::default() }
    }
}

fn won<G: Compile>(
    game: &G,
    method: &str,
    moves: Vec<G::Move>,
    max_cost: Option<u64>,
    budget: &Budget,
) -> Result<Solved<G::Move>, Error> {
    let win = replay(game, moves).map_err(|why| bug(method, &format!("gave moves that do not win: {why}")))?;
    if max_cost.is_some_and(|max_cost| win.cost() > max_cost) {
        return Err(bug(method, "gave a win that costs more than it allows"));
    }
    let (explanation, evidence) = game.strategy(budget)?.map(|grounds| (grounds.explanation, grounds.evidence)).unzip();
    let evidence = evidence.flatten();
    game.check_strategy(evidence.as_ref()).map_err(|why| bug(method, &format!("claimed a win, but {why}")))?;
    Ok(Solved { explanation, evidence, ..Solved::by(method, Verdict::Winnable(win)) })
}

fn bug(method: &str, what: &str) -> Error {
    Error::CheckFailed(format!("`{method}` {what}; this is a bug in solsat"))
}
