//! `solsat count`

use std::time::Duration;

use clap::Args;
use solsat::{Error, Options};

use super::flags::{InstanceArgs, parse_seconds};
use super::{Exit, print, terminal};

#[derive(Args)]
#[command(after_help = "Example:\n  solsat deal peg --board triangle5 --vacate a1 --finish any | solsat count -\n\n\
    The game must be unable to repeat a position: peg, solo or cooperative UNO, stacking, Golf, TriPeaks, \
    Accordion, Pyramid with limited redeals, or Gaps with fixed suits. Only stacking may have a --max-cost.")]
pub(super) struct Count {
    #[command(flatten)]
    instance: InstanceArgs,
    /// Give up after this long
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    timeout: Option<Duration>,
    /// Give up rather than hold more than this, such as 500M or 2G [default: what the machine has free]
    #[arg(long, value_name = "SIZE", value_parser = Options::parse_memory)]
    max_memory: Option<u64>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Count {
    pub(super) fn run(self) -> Result<Exit, Error> {
        let mut options = Options::default();
        (options.timeout, options.max_memory) = (self.timeout, self.max_memory);
        let (instance, options) = self.instance.read_on_the_clock(&options)?;
        terminal::show_progress("counting");
        let wins = instance.count(&options)?;
        let text = format!("{wins}\n# winning sequences of moves in {}: {}\n", instance.game(), instance.summary());
        print::result(self.json, &wins.to_json(), text).map(|()| Exit::Success)
    }
}
