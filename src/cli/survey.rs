//! `solsat survey`

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::Args;
use solsat::survey::{self, Shard, Tally};
use solsat::{Error, Shuffle};

use super::files::named_path;
use super::flags::{SolveFlags, parse_range};
use super::settings::GameChoice;
use super::{Exit, print, terminal};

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
            (Some(game), Some(seeds), []) => self.survey(game, seeds.clone())?,
            (None, None, [_, ..]) => survey::merge(&self.merge, self.out.as_deref())?,
            _ => return Err(Error::Usage("give a game and --seeds A..B, or else only --merge FILES".into())),
        };
        terminal::end_progress();
        print::result(self.json, &tally.to_json(), tally).map(|()| Exit::decided(tally.unknown == 0))
    }

    fn survey(&self, game: &GameChoice, seeds: RangeInclusive<u64>) -> Result<Tally, Error> {
        let (options, dealer, mut survey) = (self.flags.options()?, game.dealer()?, survey::Survey::new(seeds));
        (survey.shard, survey.file, survey.jobs) = (self.shard, self.out.clone(), self.flags.jobs());
        let show = |done, total| terminal::count_progress("deals", done, total);
        survey.run(|seed| dealer.deal(Shuffle::Seed(seed)), &options, show)
    }
}
