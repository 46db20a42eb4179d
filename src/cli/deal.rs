//! `solsat deal`. Each game is a subcommand, with the flags that its registration declares.

use std::hash::{BuildHasher, RandomState};
use std::iter::{once, repeat_with};
use std::time::Duration;

use clap::Args;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::flags::{parse_seconds, parse_size};
use super::settings::GameChoice;
use super::{Exit, print, terminal};
use crate::cards::PysolNumber;
use crate::games::Shuffle;
use crate::random::Random;
use crate::wording::count;
use crate::{Error, Options, Stop};

const MOST_TRIES: usize = 10_000;

/// Print a new instance of a game
#[derive(Args)]
#[command(subcommand_value_name = "GAME", subcommand_help_heading = "Games", disable_help_subcommand = true)]
#[command(after_help = "Example:\n  solsat deal scorpion --seed 7 --face-down paper")]
pub(super) struct Deal {
    #[command(subcommand)]
    game: GameChoice,
    /// The deal's number, the same on every platform and in every release [default: at random]
    #[arg(long, global = true, value_name = "N")]
    seed: Option<u64>,
    /// The deal that PySolFC gives this game number
    #[arg(long, global = true, value_name = "N", conflicts_with = "seed")]
    pysol: Option<PysolNumber>,
    /// Deal again, by seeds drawn from this one, until the deal can be won
    #[arg(long, global = true, conflicts_with_all = ["pysol", "unwinnable"])]
    winnable: bool,
    /// Deal again until the deal cannot be won
    #[arg(long, global = true, conflicts_with = "pysol")]
    unwinnable: bool,
    /// With --winnable or --unwinnable: pass over a deal that takes longer than this
    #[arg(long, global = true, value_name = "SECONDS", value_parser = parse_seconds)]
    timeout: Option<Duration>,
    /// With --winnable or --unwinnable: fail rather than hold more than this, such as 500M
    #[arg(long, global = true, value_name = "SIZE", value_parser = parse_size)]
    max_memory: Option<u64>,
    /// Print JSON instead of the text form
    #[arg(long, global = true)]
    json: bool,
}

impl Deal {
    pub(super) fn run(self) -> Result<Exit, Error> {
        let shuffle = match (self.pysol, self.seed) {
            (Some(_), Some(_)) => return Err(Error::Usage("give --seed or --pysol, not both".into())),
            (Some(number), None) => Shuffle::Pysol(number),
            (None, Some(seed)) => Shuffle::Seed(seed),
            (None, None) => Shuffle::Unstated(RandomState::new().hash_one(()) % 1_000_000_000),
        };
        let instance = self.game.deal(shuffle)?;
        match shuffle {
            Shuffle::Seed(seed) | Shuffle::Unstated(seed) if self.winnable || self.unwinnable => {
                return self.deal_until_certain(seed);
            }
            Shuffle::Unstated(seed) if self.game.deal(Shuffle::Unstated(seed + 1))?.to_json() != instance.to_json() => {
                print::to_stderr(format_args!("note: --seed {seed} deals this again"));
            }
            _ => {}
        }
        print::notes(&instance);
        print::instance(&instance, self.json)
    }

    /// Later seeds are drawn rather than counted up, so that neighbouring seeds do not end on one deal.
    fn deal_until_certain(&self, seed: u64) -> Result<Exit, Error> {
        let wanted = if self.winnable { "winnable" } else { "unwinnable" };
        let (options, mut random) =
            (Options { timeout: self.timeout, max_memory: self.max_memory, ..Options::default() }, Random::new(seed));
        let mut tried = FxHashSet::default();
        for seed in once(seed).chain(repeat_with(|| random.next_u64()).take(MOST_TRIES)) {
            terminal::show_progress(format!("{} tried", count(tried.len(), "deal")));
            let instance = self.game.deal(Shuffle::Seed(seed))?;
            if !tried.insert(FxBuildHasher.hash_one(instance.to_text())) {
                continue;
            }
            let report = instance.solve(&options)?;
            // Passing over this deal would make the result depend on the machine.
            if let Some(stop @ Stop::Memory(_)) = report.stop {
                return Err(stop.into());
            }
            if report.verdict.name() == wanted {
                print::to_stderr(format_args!("note: this is the deal of --seed {seed}"));
                return print::instance(&instance, self.json);
            }
        }
        print::to_stderr(format_args!("no deal was shown to be {wanted}, of {} tried", tried.len()));
        Ok(Exit::Undecided)
    }
}
