//! Estimates how many of a game's deals can be won, from a range of seeds.

mod file;
mod merge;

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

pub(crate) use file::{Line, SurveyFile};
pub(crate) use merge::merge;

use crate::{Instance, Report, Verdict};

/// The normal distribution's 97.5th percentile.
const Z_95: f64 = 1.959_963_984_540_054;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Outcome {
    Winnable,
    Unwinnable,
    Unknown,
}

impl From<&Verdict> for Outcome {
    fn from(verdict: &Verdict) -> Self {
        match verdict {
            Verdict::Winnable(_) => Self::Winnable,
            Verdict::Unwinnable => Self::Unwinnable,
            Verdict::Unknown(_) => Self::Unknown,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Tally {
    pub(crate) deals: u64,
    pub(crate) winnable: u64,
    pub(crate) unwinnable: u64,
    pub(crate) unknown: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) costs: Option<Costs>,
}

/// What became of one deal.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Finding {
    verdict: Outcome,
    /// The cost of the best win, and whether it is least, if a cheapest win was sought.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    cost: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    optimal: Option<bool>,
}

impl From<&Report> for Finding {
    fn from(report: &Report) -> Self {
        let (cost, optimal) = match (&report.verdict, report.lower_bound) {
            (Verdict::Winnable(win), Some(bound)) => (Some(win.cost()), Some(bound == win.cost())),
            _ => (None, None),
        };
        Self { verdict: Outcome::from(&report.verdict), cost, optimal }
    }
}

/// The costs of those wins that have one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Costs {
    pub(crate) wins: u64,
    /// How many of them were proved optimal.
    pub(crate) optimal: u64,
    pub(crate) least: u64,
    pub(crate) most: u64,
    pub(crate) mean: f64,
    #[serde(skip)]
    total: u128,
}

impl Costs {
    const NONE: Self = Self { wins: 0, optimal: 0, least: u64::MAX, most: 0, mean: 0.0, total: 0 };

    fn add(&mut self, cost: u64, is_optimal: bool) {
        self.wins += 1;
        self.optimal += u64::from(is_optimal);
        self.total += u128::from(cost);
        (self.least, self.most) = (self.least.min(cost), self.most.max(cost));
        self.mean = self.total as f64 / self.wins as f64;
    }
}

impl Tally {
    pub(crate) fn add(&mut self, finding: Finding) {
        self.deals += 1;
        if let Some(cost) = finding.cost {
            self.costs.get_or_insert(Costs::NONE).add(cost, finding.optimal == Some(true));
        }
        *match finding.verdict {
            Outcome::Winnable => &mut self.winnable,
            Outcome::Unwinnable => &mut self.unwinnable,
            Outcome::Unknown => &mut self.unknown,
        } += 1;
    }

    /// Wilson's 95% interval for the winnable share. An undecided deal counts as lost for the low
    /// end, and as won for the high end.
    pub(crate) fn interval(&self) -> [f64; 2] {
        let deals = self.deals as f64;
        let end = |wins: u64, side: f64| {
            let spread = Z_95 * (wins as f64 * (deals - wins as f64) / deals + Z_95 * Z_95 / 4.0).sqrt();
            ((wins as f64 + Z_95 * Z_95 / 2.0 + side * spread) / (deals + Z_95 * Z_95)).clamp(0.0, 1.0)
        };
        [
            if self.winnable == 0 { 0.0 } else { end(self.winnable, -1.0) },
            if self.unwinnable == 0 { 1.0 } else { end(self.winnable + self.unknown, 1.0) },
        ]
    }
}

/// Every `of`-th seed. Shards are numbered 1 to N, or 0 to N - 1: 0 and N are the same shard.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shard {
    remainder: u64,
    of: u64,
}

impl Shard {
    pub(crate) fn seeds(self, range: RangeInclusive<u64>) -> impl Iterator<Item = u64> + Clone + Send {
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

/// What was dealt, in words and as a fingerprint. Surveys with the same one can be joined.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Population(String);

impl Population {
    /// `samples` are the deals of a few fixed seeds, so flags that change nothing do not count.
    pub(crate) fn of(samples: &[Instance]) -> Self {
        let bytes = samples.iter().flat_map(|sample| sample.to_json().to_string().into_bytes());
        // FNV-1a, since the value is stored.
        let hash =
            bytes.fold(0xCBF2_9CE4_8422_2325_u64, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3));
        Self(format!("{} {hash:016x}", samples[0].game()))
    }
}

impl fmt::Display for Population {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&crate::input::quoted(&self.0))
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn the_interval_is_wilsons_and_undecided_deals_widen_both_ends() {
        let rounded = |winnable, unwinnable, unknown| {
            Tally { deals: winnable + unwinnable + unknown, winnable, unwinnable, unknown, costs: None }
                .interval()
                .map(|end| (end * 1e4).round())
        };
        assert_eq!(rounded(50, 50, 0), [4038.0, 5962.0]);
        assert_eq!(rounded(0, 10, 0), [0.0, 2775.0]);
        assert_eq!(rounded(40, 40, 20), [rounded(40, 60, 0)[0], rounded(60, 40, 0)[1]]);
        assert_eq!(rounded(0, 0, 0), [0.0, 10000.0]);
    }

    #[test]
    fn shards_share_out_every_seed_once_however_they_are_numbered() {
        for (range, first) in [0..=9, 5..=6, u64::MAX - 4..=u64::MAX].into_iter().cartesian_product(0..2) {
            let seeds = (first..first + 3)
                .flat_map(|index| format!("{index}/3").parse::<Shard>().unwrap().seeds(range.clone()));
            assert!(seeds.sorted().eq(range));
        }
    }
}
