//! Estimates how many of a game's deals can be won, from a range of seeds.

mod file;
mod merge;
mod tally;

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;

use itertools::Itertools;

use file::{Line, Population, SurveyFile};
pub use merge::merge;
use tally::DealResult;

use crate::base::{Stop, map_in_order};
use crate::input::Error;
use crate::pipeline::Options;
use crate::registry::Instance;

pub use tally::{Costs, Tally};

/// The seeds whose deals tell one survey's rules from another's.
const SAMPLE_SEEDS: std::ops::Range<u64> = 0..8;

/// Which seeds to deal, and where to keep the results.
///
/// ```
/// use solsat::{Dealer, Flags, Options, Shuffle, survey::Survey};
///
/// let dealer = Dealer::new("scorpion", Flags::new())?;
/// let tally = Survey::new(1..=20).run(|seed| dealer.deal(Shuffle::Seed(seed)), &Options::default(), |_, _| {})?;
/// assert_eq!(tally.winnable + tally.unwinnable, 20);
/// # Ok::<(), solsat::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Survey {
    /// The seeds of the whole survey.
    pub seeds: RangeInclusive<u64>,
    /// The share of them that is dealt here.
    pub shard: Shard,
    /// A file with a line for each deal. If it exists, the survey goes on from where it ends.
    pub file: Option<PathBuf>,
    /// How many deals are solved at once.
    pub jobs: NonZeroUsize,
}

impl Survey {
    /// All of `seeds`, one at a time, with no file.
    pub fn new(seeds: RangeInclusive<u64>) -> Self {
        Self { seeds, shard: Shard { remainder: 0, of: 1 }, file: None, jobs: NonZeroUsize::MIN }
    }

    /// Solves the deal of each seed. `on_progress` is told how many are done, and how many there are.
    ///
    /// # Errors
    /// If dealing or solving fails, the work is cancelled, or the file is another survey's.
    pub fn run(
        &self,
        deal: impl Fn(u64) -> Result<Instance, Error> + Sync,
        options: &Options,
        mut on_progress: impl FnMut(u64, u64) + Send,
    ) -> Result<Tally, Error> {
        let rules = Population::of(&SAMPLE_SEEDS.map(&deal).try_collect::<_, Vec<_>, _>()?);
        let (mut seeds, mut tally) = (self.shard.seeds(self.seeds.clone()), Tally::default());
        let (range, total) = ([*self.seeds.start(), *self.seeds.end()], seeds.size_hint().0 as u64);
        let mut file =
            self.file.as_ref().map(|path| SurveyFile::resume(path, &rules, &mut seeds, &mut tally)).transpose()?;
        on_progress(tally.deals, total);
        let options = &options.unpolished();
        let solve = |seed| match deal(seed)?.solve(options)? {
            report if report.stop == Some(Stop::Cancelled) => Err(Stop::Cancelled.into()),
            report => Ok((seed, DealResult::from(&report))),
        };
        map_in_order(seeds, self.jobs, solve, |solved: Result<_, Error>| {
            let (seed, result) = solved?;
            tally.add(result);
            on_progress(tally.deals, total);
            file.iter_mut().try_for_each(|file| file.append(&Line::new(seed, result, range, rules.clone())))
        })?;
        Ok(tally)
    }
}

/// Every N-th seed, read from text such as `2/8`. Shards are numbered 1 to N, or 0 to N - 1: 0 and N are the same shard.
#[derive(Clone, Copy, Debug)]
pub struct Shard {
    remainder: u64,
    of: u64,
}

impl Shard {
    fn seeds(self, range: RangeInclusive<u64>) -> impl Iterator<Item = u64> + Clone + Send {
        let skipped = (self.remainder + self.of - range.start() % self.of) % self.of;
        range.skip(skipped as usize).step_by(self.of as usize)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.split_once('/').map(|(index, of)| (index.parse::<u32>(), of.parse::<u32>())) {
            Some((Ok(index), Ok(of @ 1..))) if index <= of => {
                Ok(Self { remainder: u64::from(index % of), of: of.into() })
            }
            _ => Err("expected I/N with I from 1 to N, such as 2/8"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shards_share_out_every_seed_once_however_they_are_numbered() {
        for (range, first) in [0..=9, 5..=6, u64::MAX - 4..=u64::MAX].into_iter().cartesian_product(0..2) {
            let seeds = (first..first + 3)
                .flat_map(|index| format!("{index}/3").parse::<Shard>().unwrap().seeds(range.clone()));
            assert!(seeds.sorted().eq(range));
        }
    }
}
