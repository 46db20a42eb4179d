//! The flags that say which deals are meant: solsat's seeds, or another program's game numbers.

use std::ops::RangeInclusive;

use clap::Args;
use solsat::cards::PysolNumber;
use solsat::{Error, Numbering};

use crate::flags::parse_range;

/// A range of game numbers, both ends included.
#[derive(Clone)]
pub(super) struct Numbers {
    pub(super) numbering: Numbering,
    pub(super) range: RangeInclusive<u64>,
}

impl Numbers {
    pub(super) fn seeds(text: &str) -> Result<Self, String> {
        Ok(Self { numbering: Numbering::Seeds, range: parse_range(text, 0..=u64::MAX)? })
    }

    pub(super) fn microsoft(text: &str) -> Result<Self, String> {
        Ok(Self { numbering: Numbering::Microsoft, range: parse_range(text, 1..=PysolNumber::MOST_MICROSOFT)? })
    }

    pub(super) fn pysol(text: &str) -> Result<Self, String> {
        let text = text.to_ascii_lowercase();
        match text.starts_with("ms") {
            true => Ok(Self { numbering: Numbering::PysolMicrosoft, ..Self::microsoft(&text.replace("ms", ""))? }),
            false => Ok(Self { numbering: Numbering::Pysol, range: parse_range(&text, 1..=u64::MAX)? }),
        }
    }
}

#[derive(Args)]
pub(super) struct NumberFlags {
    /// The seeds to deal, both ends included
    #[arg(long, alias = "seed", value_name = "A..B", value_parser = Numbers::seeds)]
    seeds: Option<Numbers>,
    /// In place of seeds: these game numbers of Microsoft FreeCell
    #[arg(long, value_name = "A..B", value_parser = Numbers::microsoft)]
    microsoft: Option<Numbers>,
    /// In place of seeds: these game numbers of PySolFC
    #[arg(long, value_name = "A..B", value_parser = Numbers::pysol)]
    pysol: Option<Numbers>,
}

impl NumberFlags {
    /// clap misses a conflict between flags on the two sides of the game's name, so it is sought here.
    pub(super) fn given(&self) -> Result<Option<&Numbers>, Error> {
        let mut given = [&self.seeds, &self.microsoft, &self.pysol].into_iter().flatten();
        match (given.next(), given.next()) {
            (first, None) => Ok(first),
            _ => Err(Error::Usage("give only one of --seeds, --microsoft and --pysol".into())),
        }
    }
}
