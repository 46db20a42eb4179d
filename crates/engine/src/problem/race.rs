//! One solve on several threads. They share out the attempts of the game's schedule, and the first to
//! decide stops the others. Every method is sound, so it does not matter to the verdict which that is.

use std::sync::atomic::AtomicUsize;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

use base::Cancel;
use base::input::Error;

use super::solve::Results;
use crate::{Job, Options, Problem, Progress, Report, VerdictKind};

/// Most solves are over by then, and need no help.
const HEAD_START: Duration = Duration::from_millis(30);
/// No schedule has more attempts that are worth making at once.
const MOST_THREADS: usize = 16;

fn is_final(ended: &Result<Results, Error>) -> bool {
    match ended {
        Ok((report, ..)) => report.verdict.kind() != VerdictKind::Unknown,
        Err(error) => !matches!(error, Error::TooLarge { .. } | Error::Stopped(_)),
    }
}

impl Problem {
    pub fn solve(&self, options: &Options, on_progress: &mut dyn FnMut(Progress)) -> Result<Report, Error> {
        Ok(self.race(&options.started(), Job::default(), on_progress)?.0)
    }

    /// The clock of `options` must be running.
    pub(super) fn race(
        &self,
        options: &Options,
        job: Job,
        on_progress: &mut dyn FnMut(Progress),
    ) -> Result<Results, Error> {
        if options.best {
            self.check_has_score()?;
        }
        let (mut report, record, certificate) = self.race_to_a_verdict(options, job, on_progress)?;
        if options.best {
            // Even if the verdict has used up the time, there is a moment to find some line.
            let budget = options.budget();
            let budget = if budget.check().is_ok() { budget } else { budget.with_grace() };
            report.best = Some(self.best(&report, options, &budget)?);
            report.stop = report.stop.or(budget.stopped().err());
        }
        Ok((report, record, certificate))
    }

    fn race_to_a_verdict(
        &self,
        options: &Options,
        job: Job,
        on_progress: &mut dyn FnMut(Progress),
    ) -> Result<Results, Error> {
        // Each step towards a cheapest win depends on the last.
        if options.threads <= 1 || options.optimal {
            return self.solve_alone(options, job, on_progress);
        }
        let (finish, taken) = (Cancel::default(), AtomicUsize::new(0));
        let shared = Options { running: Some(options.budget().until(&finish)), ..options.clone() };
        let run = |on_progress: &mut dyn FnMut(Progress)| {
            let ended = self.solve_alone(&shared, Job { taken: Some(&taken), ..job }, on_progress);
            if is_final(&ended) {
                finish.cancel();
            }
            ended
        };
        let ends = thread::scope(|scope| {
            let (mut helpers, mut at_work) = (Vec::new(), Vec::new());
            for _ in 1..options.threads.min(MOST_THREADS) {
                let (sender, leader) = channel::<()>();
                let is_needed = move || leader.recv_timeout(HEAD_START) == Err(RecvTimeoutError::Timeout);
                helpers
                    .extend(thread::Builder::new().spawn_scoped(scope, move || is_needed().then(|| run(&mut |_| {}))));
                at_work.push(sender);
            }
            let own = run(on_progress);
            drop(at_work);
            let joined = helpers
                .into_iter()
                .map(|helper| helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            joined.flatten().chain([own]).collect::<Vec<_>>()
        });
        // Failing a verdict, the answer is that of the last attempt, as it is on one thread.
        let rank = |ended: &Result<Results, Error>| {
            (is_final(ended), ended.is_err(), ended.as_ref().ok().map(|(_, record, _)| record.attempts))
        };
        ends.into_iter().max_by_key(rank).expect("this thread has run")
    }
}
