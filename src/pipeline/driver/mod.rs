//! The solve loop: climbs a game's ladder, refines formulas, and tightens the cost of a win.

mod cheapest;

use std::sync::Arc;
use std::time::Instant;

use super::compile::Method;
use super::explain::name_the_core;
use super::{
    Attempt, Compile, Compiled, Decoded, Detail, Evidence, Finding, Guarantee, Ladder, Options, Progress, Recipe,
    Record, Refutation, Request, Solved, Stats, Verdict, VerdictKind,
};
use crate::base::{Budget, Stop};
use crate::input::Error;
use crate::sat::{Answer, Formula, Proof, Session, Solver, Tuning};

/// A proof that is wanted only for its core is given up past this many hints, about 40 MB.
const HINTS_FOR_A_CORE: usize = 5_000_000;
const CONFLICTS_FOR_A_CORE: i32 = 20_000;

pub(crate) fn solve<G: Compile>(
    game: &G,
    options: &Options,
    on_progress: &mut dyn FnMut(Progress),
) -> Result<(Solved<G::Move>, Record), Error> {
    let (started, budget, request) = (Instant::now(), &options.budget(), Request::new::<G>(options)?);
    let mut driver = Driver { game, options, budget, stats: Stats::default(), record: Record::default(), on_progress };
    let (limit, request) = (request.max_cost, Request { max_cost: None, ..request });
    let mut solved = match limit.zip(game.optimiser()) {
        Some((limit, optimiser)) => driver.decide_within(limit, optimiser, request)?,
        None => driver.decide(request)?,
    };
    if let Verdict::Winnable(win) = &mut solved.verdict {
        if options.polish && game.optimiser().is_none_or(|optimiser| optimiser.least_cost() < win.cost()) {
            driver.shorten(win, 0)?;
        }
        match game.optimiser() {
            Some(optimiser) if options.optimal || optimiser.exact_method().is_some() => {
                solved.lower_bound = Some(driver.minimise(win, optimiser, request)?);
                solved.stop = budget.stopped().err();
            }
            None if options.optimal => return Err(Error::Usage("--optimal does not apply to this game".into())),
            _ => {}
        }
    }
    solved.stats = Stats { seconds: (started.elapsed().as_secs_f64() * 1e6).round() / 1e6, ..driver.stats };
    Ok((solved, driver.record))
}

struct Driver<'a, G> {
    game: &'a G,
    options: &'a Options,
    budget: &'a Budget,
    stats: Stats,
    record: Record,
    on_progress: &'a mut dyn FnMut(Progress),
}

impl<'a, G: Compile> Driver<'a, G> {
    fn decide(&mut self, request: Request<'a>) -> Result<Solved<G::Move>, Error> {
        let mut solved = self.climb(request)?;
        if self.options.detail == Detail::Core && solved.verdict.kind() == VerdictKind::Unwinnable {
            self.explain(&mut solved);
        }
        Ok(solved)
    }

    /// Says what a loss is about: by the game's own claim, or else by the proof of its formula.
    fn explain(&mut self, lost: &mut Solved<G::Move>) {
        let proved = match &self.record.refutation {
            Some(Refutation::Formula { cnf, proof: Some(proof) }) => Some((cnf, proof.core())),
            _ => None,
        };
        self.stats.core_clauses = proved.as_ref().map(|(_, core)| core.len());
        let claim = self.options.polish.then(|| self.game.claim(self.budget)).flatten();
        if let Some(claim) =
            claim.or_else(|| proved.and_then(|(cnf, core)| name_the_core(self.game, cnf, &core, self.budget)))
        {
            let lines = [Some(claim.words), lost.explanation.take()].into_iter().flatten();
            (lost.explanation, lost.core) = (Some(lines.collect::<Vec<_>>().join("\n")), claim.pieces);
        }
    }

    /// Makes the game's attempts until one decides the request.
    fn climb(&mut self, request: Request<'a>) -> Result<Solved<G::Move>, Error> {
        let (mut last, mut limit_met) = (Ok(Solved::unknown("no method applies")), None);
        for (number, attempt) in self.attempts(request)?.enumerate() {
            if request.max_cost.is_none() && !self.options.takes(number) {
                continue;
            }
            (self.record.last_formula, self.record.attempts) = (None, number + 1);
            (self.on_progress)(Progress::Trying { method: attempt.name(), max_cost: request.max_cost });
            last = match attempt.0 {
                Method::Direct(name, run) => self.judge(name, run(self.budget), request.max_cost, &mut limit_met),
                Method::Formula(recipe, tuning) => self.attempt(recipe, tuning).map(|mut solved| {
                    if let (Verdict::Unknown(reason), Some(limit)) = (&mut solved.verdict, &limit_met) {
                        *reason = format!("{limit}; {reason}");
                    }
                    solved
                }),
            };
            match &last {
                // A later formula may be smaller.
                Ok(Solved { verdict: Verdict::Unknown(_), .. }) | Err(Error::TooLarge { .. } | Error::Stopped(_)) => {}
                _ => break,
            }
            if let Err(stop) = self.budget.check() {
                return Ok(Solved::stopped(stop));
            }
        }
        last
    }

    /// The game's ladder, or with `formula_only` the formulas of it that were asked for.
    fn attempts(&self, request: Request<'a>) -> Result<Ladder<'a, G>, Error> {
        let ladder = self.game.ladder(request)?;
        if !self.options.formula_only {
            return Ok(ladder);
        }
        let (game, losses_only) = (self.game, self.options.losses_only);
        let may_decide = move |recipe: &Recipe| {
            !losses_only || game.encoding(recipe).is_ok_and(|encoding| encoding.guarantee().proves_losses())
        };
        let is_wanted = move |attempt: &Attempt<G>| match &attempt.0 {
            Method::Formula(recipe, _) => {
                request.encoding.is_none_or(|wanted| wanted.name == recipe.encoding) && may_decide(recipe)
            }
            Method::Direct(..) => false,
        };
        let mut formulas = ladder.filter(is_wanted).peekable();
        if formulas.peek().is_some() {
            return Ok(Box::new(formulas));
        }
        let recipe = Some(self.game.recipe(request)?).filter(|recipe| recipe.max_cost == request.max_cost);
        Ok(Box::new(recipe.into_iter().filter(may_decide).map(Attempt::formula)))
    }

    /// `limit_met` keeps the last limit at which a search gave up, since that is why the later attempts are made.
    fn judge(
        &mut self,
        method: &str,
        finding: Finding<G>,
        max_cost: Option<u64>,
        limit_met: &mut Option<String>,
    ) -> Result<Solved<G::Move>, Error> {
        let evidence = match finding {
            Finding::Moves(moves) => return Solved::won(self.game, method, moves, max_cost, self.budget),
            Finding::GaveUp(limit) => {
                return Ok(Solved::unknown(&*limit_met.insert(format!("{method} gave up at its limit of {limit}"))));
            }
            Finding::Nothing => {
                return Ok(Solved::unknown(limit_met.clone().unwrap_or_else(|| format!("{method} found nothing"))));
            }
            Finding::Exhausted if self.options.needs_certificate() => {
                return Ok(Solved::unknown(format!("{method} refutes it, but leaves nothing to check")));
            }
            Finding::Exhausted => None,
            Finding::Refuted(evidence) => Some(evidence),
        };
        if let Some(evidence) = evidence.as_ref().filter(|evidence| !evidence.is_search())
            && let Err(why) = evidence.refutes(self.game, max_cost, self.budget)
        {
            self.budget.stopped()?;
            return Err(Error::bug(method, format!("gave false evidence: {why}")));
        }
        let solved = Solved::by(method, Verdict::Unwinnable).because(self.game, evidence);
        self.record.refutation = solved.grounds.clone().map(Refutation::Evidence);
        Ok(solved)
    }

    fn attempt(&mut self, recipe: Recipe, tuning: Tuning) -> Result<Solved<G::Move>, Error> {
        let (options, needs_proof) = (self.options, self.options.needs_certificate());
        let mut compiled = Compiled::build(self.game, recipe, Formula::default(), options.max_clauses, self.budget)?;
        compiled.finish();
        // Refuting a wins-only formula proves nothing, and a bound on the cost needs no words.
        let is_explained = options.detail == Detail::Core && compiled.recipe.max_cost.is_none();
        let most_hints = match (compiled.encoding.guarantee(), needs_proof) {
            (Guarantee::WinsOnly, _) => None,
            (_, true) => Some(usize::MAX),
            (_, false) => is_explained.then_some(HINTS_FOR_A_CORE),
        };
        let mut session = most_hints.into_iter().fold(options.solver.start(tuning)?, Session::recording);
        let mut solved = match self.refine(&mut compiled, &mut session, tuning) {
            Ok(solved @ Solved { verdict: Verdict::Unwinnable, .. }) => solved,
            other => {
                self.record.last_formula = Some(Arc::new(compiled.into_cnf()));
                return other;
            }
        };
        let proof = match most_hints {
            Some(most_hints) if !options.solver.records_proofs() && Solver::default().records_proofs() => {
                let tuning = Tuning { conflicts: (!needs_proof).then_some(CONFLICTS_FOR_A_CORE), ..tuning };
                self.prove_again(&compiled.formula, tuning, most_hints)
            }
            _ => session.proof(&compiled.formula, self.budget).map_err(Error::from),
        };
        let proof = match proof {
            // The verdict stands without the words that a proof would have given.
            Err(Error::Stopped(_)) if !needs_proof => None,
            proof => proof?,
        };
        let is_on_trust = options.solver.is_external() && !needs_proof;
        solved.rests_on = is_on_trust.then(|| format!("the external solver {}", options.solver));
        self.record.refutation = Some(Refutation::Formula { cnf: Arc::new(compiled.into_cnf()), proof });
        Ok(solved)
    }

    /// The embedded CaDiCaL's proof of what another solver has claimed.
    fn prove_again(&self, formula: &Formula, tuning: Tuning, most_hints: usize) -> Result<Option<Proof>, Error> {
        let cadical = Solver::default();
        let mut session = cadical.start(tuning)?.recording(most_hints);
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
        compiled: &mut Compiled<G>,
        session: &mut Session,
        tuning: Tuning,
    ) -> Result<Solved<G::Move>, Error> {
        for _ in 0..tuning.rounds.unwrap_or(usize::MAX) {
            let (estimate, limit) = (compiled.formula.clause_count() as u64, self.options.max_clauses);
            if estimate > limit {
                return Err(Error::TooLarge { encoding: compiled.recipe.encoding.clone(), estimate, limit });
            }
            self.stats = Stats { solver_calls: self.stats.solver_calls + 1, ..compiled.stats() };
            let turn =
                tuning.time.filter(|_| !self.options.solver.records_proofs()).map(|time| self.budget.at_most(time));
            let answer = match session.solve(&compiled.formula, turn.as_ref().unwrap_or(self.budget)) {
                Err(Error::Stopped(Stop::Timeout(_))) => self.budget.check().map(|()| Answer::Undecided)?,
                answer => answer?,
            };
            let model = match answer {
                Answer::Satisfiable(model) => model,
                Answer::Unsatisfiable => return Ok(compiled.refuted()),
                Answer::Undecided => {
                    let conflicts = tuning.conflicts.filter(|_| self.options.solver.records_proofs());
                    let limit = conflicts.map(|most| format!(" at its limit of {most} conflicts")).unwrap_or_default();
                    return Ok(Solved::unknown(format!("the solver {} gave up{limit}", self.options.solver)));
                }
            };
            let lemmas = match compiled.decode(&model, self.budget)? {
                Decoded::Moves(moves) => return compiled.won(moves, self.budget),
                Decoded::Refine(lemmas) if lemmas.is_empty() => break,
                Decoded::Refine(lemmas) => lemmas,
            };
            for lemma in lemmas {
                self.budget.check()?;
                let added = compiled.add_lemma(lemma);
                added.map_err(|why| Error::bug(&compiled.recipe.encoding, format!("made a false lemma: {why}")))?;
            }
        }
        Ok(compiled.spurious())
    }
}
