//! `solsat show`

use clap::Args;
use solsat::Error;

use super::flags::InstanceArgs;
use super::{Exit, print, terminal};

#[derive(Args)]
#[command(after_help = "Example:\n  solsat show deal.txt --json")]
pub(super) struct Show {
    #[command(flatten)]
    instance: InstanceArgs,
    /// Print canonical JSON
    #[arg(long)]
    json: bool,
}

impl Show {
    pub(super) fn run(self) -> Result<Exit, Error> {
        let instance = self.instance.read()?;
        if self.json {
            return print::instance(&instance, true);
        }
        let board = terminal::stdout().adorned(&instance, &instance.start().to_string());
        print::to_stdout(|out| write!(out, "{}: {}\n\n{board}", instance.game(), instance.summary()))?;
        Ok(Exit::Success)
    }
}
