//! The solve loop: follows a game's schedule, refines formulas, and tightens the cost of a win.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use base::input::Error;
use base::{Budget, Stop};
use sat::{Answer, Formula, Proof, Session, Solver, Tuning};
use web_time::Instant;

use crate::{
    AnyCompile, AnyFinding, AnySchedule, Compiled, Decoded, Detail, Guarantee, Method, Methods, Options, Progress,
    Recipe, Record, Refutation, Request, Solved, Stats, Verdict, VerdictKind,
};

/// A proof that is wanted only for its core is given up past this many hints, about 40 MB.
const HINTS_FOR_A_CORE: usize = 5_000_000;
const CONFLICTS_FOR_A_CORE: i32 = 20_000;

/// What one solve is for, beyond what the user's options say.
#[derive(Clone, Copy, Default)]
pub struct Job<'a> {
    /// The instance's own limit on the cost of a win.
    pub max_cost: Option<u64>,
    /// The formula that refutes the instance may be asked for afterwards.
    pub keeps_formula: bool,
    /// With [`Methods::Formulas`]: pass over the formulas whose refutation proves nothing.
    pub losses_only: bool,
    /// How many attempts have been taken, by all the threads that share them out.
    pub taken: Option<&'a AtomicUsize>,
}

impl Job<'_> {
    /// Whether this thread is the first to come to the attempt with this number.
    fn takes(&self, attempt: usize) -> bool {
        self.taken.is_none_or(|taken| taken.fetch_max(attempt + 1, Ordering::Relaxed) <= attempt)
    }
}

pub fn solve(
    game: &dyn AnyCompile,
    options: &Options,
    job: Job,
    on_progress: &mut dyn FnMut(Progress),
) -> Result<(Solved, Record), Error> {
    let (started, budget, request) = (Instant::now(), &options.budget(), Request::new(game, options)?);
    let mut driver = Driver::new(game, options, job, budget, on_progress);
    let request = Request { keeps_formula: job.keeps_formula, ..request };
    let mut solved = match job.max_cost.zip(game.optimiser()) {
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

pub(super) struct Driver<'a> {
    pub(super) game: &'a dyn AnyCompile,
    pub(super) options: &'a Options,
    job: Job<'a>,
    pub(super) budget: &'a Budget,
    pub(super) stats: Stats,
    pub(super) record: Record,
    pub(super) on_progress: &'a mut dyn FnMut(Progress),
}

impl<'a> Driver<'a> {
    pub(super) fn new(
        game: &'a dyn AnyCompile,
        options: &'a Options,
        job: Job<'a>,
        budget: &'a Budget,
        on_progress: &'a mut dyn FnMut(Progress),
    ) -> Self {
        Self { game, options, job, budget, stats: Stats::default(), record: Record::default(), on_progress }
    }

    pub(super) fn decide(&mut self, request: Request<'a>) -> Result<Solved, Error> {
        let mut solved = self.follow_schedule(request)?;
        if self.options.detail == Detail::Core && solved.verdict.kind() == VerdictKind::Unwinnable {
            self.explain(&mut solved)?;
        }
        Ok(solved)
    }

    /// Makes the game's attempts until one decides the request.
    pub(super) fn follow_schedule(&mut self, request: Request<'a>) -> Result<Solved, Error> {
        let (mut last, mut limit_met) = (Ok(Solved::unknown("no method applies")), None);
        for (number, attempt) in self.attempts(request)?.enumerate() {
            if request.max_cost.is_none() && !self.job.takes(number) {
                continue;
            }
            (self.record.last_formula, self.record.attempts) = (None, number + 1);
            (self.on_progress)(Progress::Trying { method: attempt.name(), max_cost: request.max_cost });
            last = match attempt {
                Method::Direct(name, run) => match run(self.budget) {
                    // No later attempt can change the verdict, so all the time that is left goes to its evidence.
                    AnyFinding::Exhausted(search) if self.options.needs_certificate() && request.max_cost.is_none() => {
                        return self.prove_loss(Solved::exhausted(name, search));
                    }
                    finding => self.judge(name, finding, request.max_cost, &mut limit_met),
                },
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

    /// The game's schedule, or with [`Methods::Formulas`] the formulas of it that were asked for.
    pub(super) fn attempts(&self, request: Request<'a>) -> Result<AnySchedule<'a>, Error> {
        let schedule = self.game.schedule(request)?;
        if self.options.methods != Methods::Formulas {
            return Ok(schedule);
        }
        let (game, losses_only) = (self.game, self.job.losses_only);
        let may_decide = move |recipe: &Recipe| {
            !losses_only || game.encoding(recipe).is_ok_and(|encoding| encoding.guarantee().proves_losses())
        };
        let is_wanted = move |attempt: &Method<_>| match attempt {
            Method::Formula(recipe, _) => {
                request.encoding.is_none_or(|wanted| wanted.name == recipe.encoding) && may_decide(recipe)
            }
            Method::Direct(..) => false,
        };
        let mut formulas = schedule.filter(is_wanted).peekable();
        if formulas.peek().is_some() {
            return Ok(Box::new(formulas));
        }
        let recipe = Some(self.game.recipe(request)?).filter(|recipe| recipe.max_cost == request.max_cost);
        Ok(Box::new(recipe.into_iter().filter(may_decide).map(|recipe| Method::Formula(recipe, Tuning::default()))))
    }

    /// `limit_met` keeps the last limit at which a search gave up, since that is why the later attempts are made.
    fn judge(
        &mut self,
        method: &str,
        finding: AnyFinding,
        max_cost: Option<u64>,
        limit_met: &mut Option<String>,
    ) -> Result<Solved, Error> {
        let evidence = match finding {
            AnyFinding::Moves(moves) => return Solved::won(self.game, method, &moves, max_cost, self.budget),
            AnyFinding::Nothing(Some(limit)) => {
                return Ok(Solved::unknown(&*limit_met.insert(format!("{method} gave up at its limit of {limit}"))));
            }
            AnyFinding::Nothing(None) => {
                return Ok(Solved::unknown(limit_met.clone().unwrap_or_else(|| format!("{method} found nothing"))));
            }
            AnyFinding::Exhausted(_) if self.options.needs_certificate() => {
                return Ok(Solved::unknown(format!("{method} refutes it, but leaves nothing to check")));
            }
            AnyFinding::Exhausted(search) => return Ok(Solved::exhausted(method, search)),
            AnyFinding::Refuted(evidence) => evidence,
        };
        if let Err(why) = self.game.refutes(&evidence, max_cost, self.budget) {
            self.budget.stopped()?;
            return Err(Error::bug(method, format!("gave false evidence: {why}")));
        }
        let solved = Solved::by(method, Verdict::Unwinnable).because(self.game, Some(evidence));
        self.record.refutation = solved.grounds.clone().map(Refutation::Evidence);
        Ok(solved)
    }

    pub(super) fn attempt(&mut self, recipe: Recipe, tuning: Tuning) -> Result<Solved, Error> {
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
    fn refine(&mut self, compiled: &mut Compiled, session: &mut Session, tuning: Tuning) -> Result<Solved, Error> {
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
                Decoded::Moves(moves) => return compiled.won(&moves, self.budget),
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
