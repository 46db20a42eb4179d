//! Deals a range of seeds, and keeps the deals that have a wanted verdict.

use std::num::{NonZeroU64, NonZeroUsize};
use std::ops::RangeInclusive;

use base::input::Error;
use base::{Cancel, Stop, map_in_order};
use engine::{Detail, Options, Report, Verdict, VerdictKind};

use super::crowd::Crowd;
use crate::{Dealer, Instance};

/// Which deals of a game are wanted.
///
/// ```
/// use solsat::deals::{Outcome, Selection};
/// use solsat::{Dealer, Flags, Options, VerdictKind};
///
/// let dealer = Dealer::new("scorpion", Flags::new().with("ranks", 5))?;
/// let (mut selection, mut kept) = (Selection::new(1..=1000), Vec::new());
/// (selection.verdict, selection.count) = (Some(VerdictKind::Winnable), 3.try_into().ok());
/// selection.run(&dealer, &Options::default(), |_, instance, _| Ok(instance), |seed, outcome| {
///     if let Outcome::Kept(instance) = outcome {
///         kept.push((seed, instance));
///     }
///     Ok(())
/// })?;
/// assert_eq!(kept.len(), 3);
/// # Ok::<(), solsat::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Selection {
    /// The seeds to deal.
    pub seeds: RangeInclusive<u64>,
    /// The verdict that a deal must have to be kept. Without one, deals are solved only to be graded.
    pub verdict: Option<VerdictKind>,
    /// The [level](crate::Grade::level) that a deal must have to be kept. Only a deal that can be won has one.
    pub level: Option<u8>,
    /// How many deals to keep before stopping.
    pub count: Option<NonZeroU64>,
    /// How many deals are worked on at once.
    pub jobs: NonZeroUsize,
}

/// What became of one seed.
#[derive(Debug)]
pub enum Outcome<T> {
    /// Its deal is wanted, and this was made of it.
    Kept(T),
    /// Its deal has the other verdict, or another level.
    Rejected,
    /// Its deal was not decided, for this reason.
    Undecided(String),
}

impl Selection {
    /// Every deal of `seeds`, one at a time.
    pub fn new(seeds: RangeInclusive<u64>) -> Self {
        Self { seeds, verdict: None, level: None, count: None, jobs: NonZeroUsize::MIN }
    }

    /// Deals each seed. `prepare` gets a kept deal on the thread that dealt it, with its seed, and with its
    /// report if a verdict or a grade was wanted. Then `deliver` gets every seed's outcome, in the order of the seeds.
    ///
    /// # Errors
    /// If dealing, solving, `prepare` or `deliver` fails, or the work is cancelled.
    pub fn run<T: Send>(
        &self,
        dealer: &Dealer,
        options: &Options,
        prepare: impl Fn(u64, Instance, Option<Report>) -> Result<T, Error> + Sync,
        mut deliver: impl FnMut(u64, Outcome<T>) -> Result<(), Error> + Send,
    ) -> Result<(), Error> {
        match (self.level, self.verdict) {
            (Some(0 | 6..), _) => return Err(Error::Usage("a level is from 1 to 5".into())),
            (Some(_), Some(VerdictKind::Unwinnable)) => {
                return Err(Error::Usage("only a deal that can be won has a level".into()));
            }
            _ => {}
        }
        let grade = options.grade || self.level.is_some();
        // Threads that have run ahead must not finish hard deals that nobody will see.
        let ended = Cancel::default();
        let (crowd, options) =
            (Crowd::until(&ended), &Options { detail: Detail::Verdict, polish: false, grade, ..options.clone() });
        let work = |seed| {
            if options.cancel.as_ref().is_some_and(Cancel::is_cancelled) {
                return Err(Stop::Cancelled.into());
            }
            let instance = dealer.deal_number(seed)?;
            let solve = || crowd.run(options, |options| instance.solve_among_many(options));
            let report = (self.verdict.is_some() || options.grade).then(solve).transpose()?;
            match report.as_ref().map(|report| self.objection_to(report)).transpose()?.flatten() {
                Some(outcome) => Ok((seed, outcome)),
                None => Ok((seed, Outcome::Kept(prepare(seed, instance, report)?))),
            }
        };
        let mut kept = 0;
        // An error of `None` ends the run because there are enough deals.
        let mut hand_on = |worked: Result<(u64, Outcome<T>), Error>| -> Result<(), Option<Error>> {
            let (seed, outcome) = worked?;
            kept += u64::from(matches!(outcome, Outcome::Kept(_)));
            deliver(seed, outcome)?;
            if self.count.is_some_and(|count| kept == count.get()) { Err(None) } else { Ok(()) }
        };
        let hand_on = |worked| hand_on(worked).inspect_err(|_| ended.cancel());
        match map_in_order(self.seeds.clone(), self.jobs, work, hand_on) {
            Err(Some(error)) => Err(error),
            Ok(()) | Err(None) => Ok(()),
        }
    }

    /// The outcome of a deal that is not to be kept.
    fn objection_to<T>(&self, report: &Report) -> Result<Option<Outcome<T>>, Error> {
        match &report.verdict {
            _ if report.stop == Some(Stop::Cancelled) => Err(Stop::Cancelled.into()),
            Verdict::Winnable(_) if let Some(wanted) = self.level => Ok(match (report.grade, report.stop) {
                (Some(grade), _) => (grade.level != wanted).then_some(Outcome::Rejected),
                (None, Some(stop)) => Some(Outcome::Undecided(format!("it has no grade: {stop}"))),
                (None, None) => Some(Outcome::Rejected),
            }),
            verdict if self.level.is_none() && self.verdict.is_none_or(|wanted| verdict.kind() == wanted) => Ok(None),
            Verdict::Unknown(reason) => Ok(Some(Outcome::Undecided(reason.clone()))),
            _ => Ok(Some(Outcome::Rejected)),
        }
    }
}
