//! `solsat deal`. Each game is a subcommand, with the flags that its registration declares.

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use clap::Args;
use solsat::cards::PysolNumber;
use solsat::{Dealer, Error, Options, Shuffle, VerdictKind};

use super::flags::{parse_seconds, parse_size};
use super::settings::GameChoice;
use super::{Exit, print, terminal};

#[derive(Args)]
#[command(subcommand_value_name = "GAME", subcommand_help_heading = "Games", disable_help_subcommand = true)]
#[command(
    after_help = "A preset's name or --rules FILE may stand in place of GAME. `solsat rules` lists the presets.\n\n\
    Examples:\n  solsat deal scorpion --seed 7 --face-down paper\n  solsat deal freecell --microsoft 1 --cells 3"
)]
pub(super) struct Deal {
    #[command(subcommand)]
    game: GameChoice,
    /// The deal's number, the same on every platform and in every release [default: at random]
    #[arg(long, global = true, value_name = "N")]
    seed: Option<u64>,
    /// The deal that PySolFC gives this game number
    #[arg(long, global = true, value_name = "N", conflicts_with = "seed")]
    pysol: Option<PysolNumber>,
    /// The deal of Microsoft FreeCell with this game number
    #[arg(long, global = true, value_name = "N", conflicts_with_all = ["seed", "pysol", "winnable", "unwinnable"])]
    microsoft: Option<u64>,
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
        let shuffle = match (self.seed, self.pysol, self.microsoft) {
            (Some(seed), None, None) => Shuffle::Seed(seed),
            (None, Some(number), None) => Shuffle::Pysol(number),
            (None, None, Some(number)) => Shuffle::Microsoft(number),
            (None, None, None) => Shuffle::Unstated(RandomState::new().hash_one(()) % 1_000_000_000),
            (_, _, None) => return Err(Error::Usage("give --seed or --pysol, not both".into())),
            _ => return Err(Error::Usage("give --microsoft without --seed or --pysol".into())),
        };
        let dealer = self.game.dealer()?;
        let instance = dealer.deal(shuffle)?;
        match shuffle {
            Shuffle::Seed(seed) | Shuffle::Unstated(seed) if self.winnable || self.unwinnable => {
                return self.deal_until_certain(&dealer, seed);
            }
            Shuffle::Unstated(seed) if dealer.deal(Shuffle::Unstated(seed + 1))? != instance => {
                print::to_stderr(format_args!("note: --seed {seed} deals this again"));
            }
            _ => {}
        }
        print::notes(instance.notes(), None);
        print::instance(&instance, self.json)
    }

    fn deal_until_certain(&self, dealer: &Dealer, seed: u64) -> Result<Exit, Error> {
        let wanted = if self.winnable { VerdictKind::Winnable } else { VerdictKind::Unwinnable };
        let (mut options, mut tried) = (Options::default(), 0);
        (options.timeout, options.max_memory) = (self.timeout, self.max_memory);
        let on_try = |deals| {
            tried = deals;
            terminal::show_progress(format!("deals tried: {deals}"));
        };
        let Some((seed, instance)) = dealer.find(seed, wanted, &options, on_try)? else {
            print::to_stderr(format_args!("no deal was shown to be {wanted}, of {tried} tried"));
            return Ok(Exit::Undecided);
        };
        print::to_stderr(format_args!("note: this is the deal of --seed {seed}"));
        print::instance(&instance, self.json)
    }
}
