//! `solsat survey`

use std::io;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::Args;
use itertools::Itertools;
use serde_json::json;

use super::files::named_path;
use super::flags::{SolveFlags, parse_range};
use super::settings::GameChoice;
use super::{Exit, print, terminal};
use crate::Error;
use crate::games::Shuffle;
use crate::survey::{Costs, Finding, Line, Population, Shard, SurveyFile, Tally, merge};
use crate::system::{is_taken, map_in_order, write_atomically};
use crate::wording::count;

/// The seeds whose deals tell one survey's rules from another's.
const SAMPLE_SEEDS: std::ops::Range<u64> = 0..8;

/// Estimate how many of a game's deals can be won
#[derive(Args)]
#[command(subcommand_value_name = "GAME", subcommand_help_heading = "Games", disable_help_subcommand = true)]
#[command(mut_args(|flag| { let is_shared = flag.get_id() != "merge"; flag.global(is_shared) }))]
#[command(after_help = "Examples:\n  solsat survey klondike --draw 1 --seeds 1..1000 --out draw1.jsonl\n  \
    solsat survey --merge shard-*.jsonl")]
pub(super) struct Survey {
    #[command(subcommand)]
    game: Option<GameChoice>,
    /// The seeds to deal, both ends included
    #[arg(long, value_name = "A..B", value_parser = |text: &str| parse_range(text, 0..=u64::MAX))]
    seeds: Option<RangeInclusive<u64>>,
    /// Take only the I-th of N equal shares of the seeds
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,
    /// Write a line for each deal. If the file exists, go on from where it ends
    #[arg(long, value_name = "FILE.jsonl", value_parser = named_path())]
    out: Option<PathBuf>,
    /// Add up the files of a survey's shards, instead of dealing
    #[arg(long, value_name = "FILE", num_args = 1..)]
    merge: Vec<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    flags: SolveFlags,
}

impl Survey {
    pub(super) fn run(self) -> Result<Exit, Error> {
        let tally = match (&self.game, &self.seeds, &self.merge[..]) {
            (Some(game), Some(seeds), []) => self.survey(game, seeds)?,
            (None, None, [_, ..]) => self.merge()?,
            _ => return Err(Error::Usage("give a game and --seeds A..B, or else only --merge FILES".into())),
        };
        let (Tally { deals, winnable, unwinnable, unknown, costs }, [low, high]) = (tally, tally.interval());
        if self.json {
            let mut object = json!(tally);
            object["interval"] = json!([low, high]);
            print::json_line(&object)?;
        } else {
            print::to_stdout(|out| {
                writeln!(
                    out,
                    "{}: {winnable} winnable, {unwinnable} unwinnable, {unknown} unknown",
                    count(deals as usize, "deal")
                )?;
                writeln!(out, "winnable with 95% confidence: {:.3}% to {:.3}%", 100.0 * low, 100.0 * high)?;
                costs.iter().try_for_each(|Costs { wins, optimal, least, most, mean, .. }| {
                    let wins = count(*wins as usize, "win");
                    writeln!(out, "cost of {wins}: {least} to {most}, {mean:.2} on average; {optimal} proved optimal")
                })
            })?;
        }
        Ok(if unknown == 0 { Exit::Success } else { Exit::Undecided })
    }

    fn survey(&self, game: &GameChoice, range: &RangeInclusive<u64>) -> Result<Tally, Error> {
        let options = self.flags.options()?;
        let deal = |seed| game.deal(Shuffle::Seed(seed));
        let rules = Population::of(&SAMPLE_SEEDS.map(deal).try_collect::<_, Vec<_>, _>()?);
        let (mut seeds, mut tally) = (self.shard.seeds(range.clone()), Tally::default());
        let mut file =
            self.out.as_ref().map(|path| SurveyFile::resume(path, &rules, &mut seeds, &mut tally)).transpose()?;

        let total = self.shard.seeds(range.clone()).size_hint().0 as u64;
        let count_one = terminal::count_progress("deals", tally.deals, total);
        let solve = |seed| Ok((seed, Finding::from(&deal(seed)?.solve(&options)?)));
        let ended = map_in_order(seeds, self.flags.jobs(), solve, |solved: Result<_, Error>| {
            let (seed, finding) = solved?;
            tally.add(finding);
            count_one();
            file.iter_mut().try_for_each(|file| {
                file.append(&Line::new(seed, finding, [*range.start(), *range.end()], rules.clone()))
            })
        });
        terminal::end_progress();
        ended.map(|()| tally)
    }

    fn merge(&self) -> Result<Tally, Error> {
        let tally = merge(&self.merge, |_| Ok(()))?;
        match &self.out {
            Some(path) if is_taken(path) => {
                return Err(Error::Usage(format!("{} exists already; a merge needs a new file", path.display())));
            }
            Some(path) => write_atomically(path, |out| {
                let copy = |line: &Line| writeln!(out, "{}", json!(line)).map_err(Error::io("write a line"));
                merge(&self.merge, copy).map(drop).map_err(io::Error::other)
            })
            .map_err(Error::io(format!("write {}", path.display())))?,
            None => {}
        }
        Ok(tally)
    }
}
