//! `solsat deal`. Each game is a subcommand, with the flags that its registration declares.

use std::hash::{BuildHasher, RandomState};
use std::num::{NonZeroU64, NonZeroUsize};
use std::time::Duration;

use clap::{Args, value_parser};
use solsat::deals::Selection;
use solsat::{Dealer, Error, Options, Shuffle, VerdictKind};

use super::flags::{jobs_or_cores, parse_seconds};
use super::settings::GameChoice;
use super::{Exit, deal_many, print, terminal};
use crate::numbers::Numbers;

#[derive(Args)]
#[command(subcommand_value_name = "GAME", subcommand_help_heading = "Games", disable_help_subcommand = true)]
#[command(
    after_help = "A preset's name or --rules FILE may stand in place of GAME. `solsat rules` lists the presets.\n\n\
    Examples:\n  solsat deal scorpion --seed 7 --face-down paper\n  solsat deal freecell --microsoft 1 --cells 3\n  \
    solsat deal klondike --seeds 1..1000 --winnable --count 100"
)]
pub(super) struct Deal {
    #[command(subcommand)]
    game: GameChoice,
    /// The deal's number, the same on every platform and in every release [default: at random]
    #[arg(long, global = true, value_name = "N")]
    seed: Option<u64>,
    /// Print a line of JSON for each of these seeds, both ends included. `batch` reads the lines
    #[arg(long, global = true, value_name = "A..B", value_parser = Numbers::seeds)]
    seeds: Option<Numbers>,
    /// The deal that PySolFC gives this game number. A range A..B stands in place of --seeds
    #[arg(long, global = true, value_name = "N", value_parser = Wanted::pysol)]
    pysol: Option<Wanted>,
    /// The deal of Microsoft FreeCell with this game number. A range A..B stands in place of --seeds
    #[arg(long, global = true, value_name = "N", value_parser = Wanted::microsoft)]
    microsoft: Option<Wanted>,
    /// The deal of Klondike that GreenFelt gives this game number
    #[arg(long, global = true, value_name = "N", conflicts_with_all = ["winnable", "unwinnable"])]
    greenfelt: Option<u32>,
    /// The deal of Klondike that Klondike-Solver gives this game number
    #[arg(long, global = true, value_name = "N", conflicts_with_all = ["winnable", "unwinnable"])]
    klondike_solver: Option<u32>,
    /// Deal again, by seeds drawn from this one, until the deal can be won. With --seeds, keep only such deals
    #[arg(long, global = true, conflicts_with = "unwinnable")]
    winnable: bool,
    /// Deal again until the deal cannot be won. With --seeds, keep only such deals
    #[arg(long, global = true)]
    unwinnable: bool,
    /// With --seeds: stop once this many deals have been printed
    #[arg(long, global = true, value_name = "N")]
    count: Option<NonZeroU64>,
    /// With --seeds: solve each deal, and grade those that can be won from 1, easy, to 5
    #[arg(long, global = true)]
    grade: bool,
    /// With --seeds: keep only the deals that can be won and have this grade
    #[arg(long, global = true, value_name = "N", value_parser = value_parser!(u8).range(1..=5))]
    level: Option<u8>,
    /// With --seeds: deals to work on at once [default: one for each core]
    #[arg(long, short, global = true, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// With --winnable, --unwinnable, --grade or --level: give up on a deal that takes longer than this
    #[arg(long, global = true, value_name = "SECONDS", value_parser = parse_seconds)]
    timeout: Option<Duration>,
    /// With --winnable, --unwinnable, --grade or --level: give up rather than hold more than this, such as 500M
    #[arg(long, global = true, value_name = "SIZE", value_parser = Options::parse_memory)]
    max_memory: Option<u64>,
    /// Print JSON instead of the text form
    #[arg(long, global = true)]
    json: bool,
}

/// The deals that a flag names.
#[derive(Clone)]
enum Wanted {
    One(Shuffle),
    Many(Numbers),
}

impl Wanted {
    fn pysol(text: &str) -> Result<Self, String> {
        if text.contains("..") {
            Numbers::pysol(text).map(Self::Many)
        } else {
            text.parse().map(Shuffle::Pysol).map(Self::One)
        }
    }

    fn microsoft(text: &str) -> Result<Self, String> {
        match text.parse() {
            Ok(number) => Ok(Self::One(Shuffle::Microsoft(number))),
            Err(_) => Numbers::microsoft(text).map(Self::Many),
        }
    }
}

impl Deal {
    pub(super) fn run(self) -> Result<Exit, Error> {
        let shuffle = match self.deals()? {
            Wanted::One(shuffle) => shuffle,
            Wanted::Many(Numbers { numbering, range }) => {
                let mut selection = Selection::new(range);
                (selection.verdict, selection.count, selection.jobs) =
                    (self.wanted()?, self.count, jobs_or_cores(self.jobs));
                selection.level = self.level;
                return deal_many::run(&selection, &self.game.dealer()?.numbered_by(numbering), &self.options());
            }
        };
        if self.count.is_some() || self.jobs.is_some() || self.grade || self.level.is_some() {
            return Err(Error::Usage("--count, --grade, --level and --jobs go with --seeds A..B".into()));
        }
        let dealer = self.game.dealer()?;
        let instance = dealer.deal(shuffle)?;
        match shuffle {
            Shuffle::Seed(seed) | Shuffle::Unstated(seed) if let Some(wanted) = self.wanted()? => {
                return self.deal_until_certain(&dealer, seed, wanted);
            }
            Shuffle::Unstated(seed) if dealer.deal(Shuffle::Unstated(seed + 1))? != instance => {
                print::to_stderr(format_args!("note: --seed {seed} deals this again"));
            }
            _ => {}
        }
        print::notes(instance.notes(), None);
        print::instance(&instance, self.json)
    }

    /// clap misses a conflict between flags on the two sides of the game's name, so it is sought here.
    fn deals(&self) -> Result<Wanted, Error> {
        let stated = [
            ("--seed", self.seed.map(Shuffle::Seed).map(Wanted::One)),
            ("--seeds", self.seeds.clone().map(Wanted::Many)),
            ("--pysol", self.pysol.clone()),
            ("--microsoft", self.microsoft.clone()),
            ("--greenfelt", self.greenfelt.map(Shuffle::Greenfelt).map(Wanted::One)),
            ("--klondike-solver", self.klondike_solver.map(Shuffle::KlondikeSolver).map(Wanted::One)),
        ];
        match &stated.into_iter().filter_map(|(flag, deals)| Some((flag, deals?))).collect::<Vec<_>>()[..] {
            [] => Ok(Wanted::One(Shuffle::Unstated(RandomState::new().hash_one(()) % 1_000_000_000))),
            [(_, deals @ (Wanted::One(Shuffle::Seed(_)) | Wanted::Many(_)))] => Ok(deals.clone()),
            [(flag, _)] if self.winnable || self.unwinnable => {
                Err(Error::Usage(format!("{flag} names one deal, so it cannot go with --winnable or --unwinnable")))
            }
            [(_, deals)] => Ok(deals.clone()),
            [(first, _), (second, _), ..] => Err(Error::Usage(format!("give {first} or {second}, not both"))),
        }
    }

    fn wanted(&self) -> Result<Option<VerdictKind>, Error> {
        match (self.winnable, self.unwinnable) {
            (true, true) => Err(Error::Usage("give --winnable or --unwinnable, not both".into())),
            (true, false) => Ok(Some(VerdictKind::Winnable)),
            (false, true) => Ok(Some(VerdictKind::Unwinnable)),
            (false, false) => Ok(None),
        }
    }

    fn options(&self) -> Options {
        let mut options = Options::default();
        (options.timeout, options.max_memory, options.grade) =
            (self.timeout, self.max_memory, self.grade || self.level.is_some());
        options
    }

    fn deal_until_certain(&self, dealer: &Dealer, seed: u64, wanted: VerdictKind) -> Result<Exit, Error> {
        let (options, mut tried) = (self.options(), 0);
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
