//! One solve of a problem, with its certificate and its grade.

use base::input::Error;
use base::{Budget, inert};
use sat::{Dimacs, SolverOutput};

use crate::{
    Best, Certificate, Checked, Furthest, Header, Job, Optimise, Options, Problem, Progress, Record, Report, Solved,
    Trust, Verdict, VerdictKind, Win, check_certificate, decode, no_score, solve,
};

pub(super) type Results = (Report, Record, Option<Certificate>);

impl Problem {
    pub(super) fn check_switches(&self, options: &Options) -> Result<(), Error> {
        match options.switches.iter().find(|&given| self.game.switches().iter().all(|known| known.key != given)) {
            Some(unknown) => Err(Error::Usage(format!("--{} does not apply to this game", inert(unknown)))),
            None => Ok(()),
        }
    }

    pub(super) fn solve_alone(
        &self,
        options: &Options,
        job: Job,
        on_progress: &mut dyn FnMut(Progress),
    ) -> Result<Results, Error> {
        self.check_switches(options)?;
        let (mut solved, record) = solve(&*self.game, options, Job { max_cost: self.max_cost, ..job }, on_progress)?;
        let is_due = options.needs_certificate() && solved.verdict.kind() != VerdictKind::Unknown;
        let certified = if is_due { self.certify(&mut solved, &record, options)? } else { None };
        let (certificate, trust) = certified.unzip();
        let mut report = Report::new(self, solved);
        report.trust = trust.flatten();
        report.certified = report.trust.is_some();
        if options.grade && report.verdict.kind() == VerdictKind::Winnable {
            let budget = options.budget().with_grace();
            report.grade = self.game.grade(&budget);
            report.stop = report.stop.or(budget.stopped().err());
        }
        Ok((report, record, certificate))
    }

    /// The certificate of a decided verdict, and if it was checked, what it rests on. If it cannot be had in time,
    /// `solved` is cut down to what can.
    fn certify(
        &self,
        solved: &mut Solved,
        record: &Record,
        options: &Options,
    ) -> Result<Option<(Certificate, Option<Trust>)>, Error> {
        let least_cost = || self.game.optimiser().map_or(0, Optimise::least_cost);
        let needs_proof = solved.optimal_cost().is_some_and(|cost| cost > least_cost());
        // What was found just before the deadline still gets a moment to be certified.
        let budget = &if needs_proof { options.budget() } else { options.budget().with_grace() };
        let checked = Certificate::assemble(self.to_json(), solved, record, budget).and_then(|certificate| {
            let checked = options.certify.then(|| self.check(&certificate, budget)).transpose()?;
            Ok((certificate, checked.as_ref().map(Checked::trust)))
        });
        match checked {
            Ok(certified) => Ok(Some(certified)),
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

    /// Fails unless a best line can be asked for.
    pub(super) fn check_has_score(&self) -> Result<(), Error> {
        self.check_no_limit("--best")?;
        self.game.score_after(&[]).map(drop).ok_or_else(no_score)
    }

    /// The best line, which for a win is the win itself.
    pub(super) fn best(&self, report: &Report, options: &Options, budget: &Budget) -> Result<Best, Error> {
        let line = match report.verdict.win() {
            Some(win) => {
                let moves = win.moves().iter().map(|text| self.game.parse_move(text));
                let moves = moves.collect::<Result<_, _>>().map_err(|why| Error::bug("a win", why))?;
                Furthest { moves, is_proved: true }
            }
            None => self.game.furthest(budget).ok_or_else(no_score)?,
        };
        if report.verdict.kind() == VerdictKind::Unwinnable && self.game.replay(&line.moves).is_ok() {
            return Err(Error::bug("the best line", "wins a game that was shown to be lost"));
        }
        // The search takes every shortcut that keeps the best line.
        Best::of(&*self.game, Furthest { is_proved: line.is_proved && options.without.is_empty(), ..line })
    }

    pub fn undecided(&self, reason: String) -> Report {
        Report::new(self, Solved::unknown(reason))
    }

    /// The report of a win that `method` has given, which has been replayed.
    pub fn won_by(&self, method: &str, win: Win<String>) -> Report {
        let mut report = self.undecided(String::new());
        (report.verdict, report.decided_by) = (Verdict::Winnable(win), Some(method.into()));
        report
    }

    pub fn check(&self, certificate: &Certificate, budget: &Budget) -> Result<Checked, Error> {
        check_certificate(&*self.game, &self.to_json(), self.max_cost, certificate, budget)
    }

    pub fn decode(&self, header: &Header, file: &Dimacs, output: &SolverOutput) -> Result<Report, Error> {
        Ok(Report::new(self, decode(&*self.game, self.max_cost, header, file, output)?))
    }
}
