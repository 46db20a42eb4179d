//! Joins the files of a survey's shards, in memory that does not grow with their length.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::file::{Line, Lines};
use super::tally::Tally;
use crate::base::{count, is_taken, write_atomically};
use crate::input::Error;

/// How many faults of each kind are named.
const NAMED: usize = 8;

/// Stretches of seeds, of which only the first few are kept.
#[derive(Default)]
struct Faults {
    seeds: u128,
    named: Vec<String>,
}

impl Faults {
    fn add(&mut self, first: u128, last: u128, note: &str) {
        self.seeds += last + 1 - first;
        if self.named.len() <= NAMED {
            self.named.push(if self.named.len() == NAMED {
                "...".into()
            } else if first == last {
                format!("{first}{note}")
            } else {
                format!("{first}..{last}")
            });
        }
    }

    fn describe(&self, what: &str) -> Option<String> {
        (self.seeds > 0).then(|| {
            format!(
                "{what} of {}: {}",
                count(usize::try_from(self.seeds).unwrap_or(usize::MAX), "seed"),
                self.named.join(", ")
            )
        })
    }
}

/// Adds up the files of a survey's shards, and joins them in the new file `joined` if one is given.
///
/// # Errors
/// [`Error::CheckFailed`] names the seeds that are missing or doubled.
pub fn merge(paths: &[PathBuf], joined: Option<&Path>) -> Result<Tally, Error> {
    let tally = in_order(paths, |_| Ok(()))?;
    let Some(path) = joined else { return Ok(tally) };
    if is_taken(path) {
        return Err(Error::Usage(format!("{} exists already; a merge needs a new file", path.display())));
    }
    let written = write_atomically(path, |out| {
        let copy = |line: &Line| writeln!(out, "{}", serde_json::json!(line)).map_err(Error::io("write a line"));
        in_order(paths, copy).map(drop).map_err(io::Error::other)
    });
    written.map(|()| tally).map_err(Error::io(format!("write {}", path.display())))
}

/// Counts the deals in `paths`, and shows each line to `each` in order of seed. Fails unless
/// every seed of their surveys' ranges is there exactly once.
fn in_order(paths: &[PathBuf], mut each: impl FnMut(&Line) -> Result<(), Error>) -> Result<Tally, Error> {
    let open = |path: &PathBuf| {
        File::open(path).map(|file| Lines::new(file, path)).map_err(Error::io(format!("read {}", path.display())))
    };
    let mut files: Vec<_> = paths.iter().map(open).try_collect()?;
    let (mut heads, mut rules) = (Vec::new(), None);
    for file in &mut files {
        let head = file.next(rules.as_ref())?;
        rules = rules.or(head.as_ref().map(|line| line.rules.clone()));
        heads.push(head);
    }
    let mut queue: BinaryHeap<_> =
        heads.iter().enumerate().filter_map(|(index, head)| Some(Reverse((head.as_ref()?.seed, index)))).collect();
    let first = heads
        .iter()
        .flatten()
        .map(|line| line.range[0].min(line.seed))
        .min()
        .ok_or_else(|| Error::Usage("the files hold no deals".into()))?;
    let (mut expected, mut last, mut previous) = (u128::from(first), first, 0);
    let (mut tally, mut gaps, mut overlaps) = (Tally::default(), Faults::default(), Faults::default());
    while let Some(Reverse((seed, index))) = queue.pop() {
        let line = std::mem::replace(&mut heads[index], files[index].next(rules.as_ref())?).expect("it was queued");
        match &heads[index] {
            Some(next) if next.seed < seed => return Err(files[index].error("the seeds are out of order")),
            next => queue.extend(next.iter().map(|next| Reverse((next.seed, index)))),
        }
        let seed = u128::from(seed);
        if seed < expected {
            overlaps.add(seed, seed, &format!(" (in {} and {})", files[previous].name, files[index].name));
            continue;
        }
        if seed > expected {
            gaps.add(expected, seed - 1, "");
        }
        (expected, last, previous) = (seed + 1, last.max(line.range[1]), index);
        tally.add(line.result);
        each(&line)?;
    }
    if expected <= last.into() {
        gaps.add(expected, last.into(), "");
    }
    match [gaps.describe("a gap"), overlaps.describe("an overlap")].into_iter().flatten().join("; and ") {
        faults if faults.is_empty() => Ok(tally),
        faults => Err(Error::CheckFailed(format!("the files have {faults}"))),
    }
}
