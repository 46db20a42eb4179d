//! `solsat verify`

use clap::Args;
use serde_json::json;
use solsat::Error;
use solsat::files::InputFile;

use super::flags::InstanceArgs;
use super::print::ResultFlags;
use super::{Exit, files, print, terminal};

#[derive(Args)]
#[command(after_help = "Example:\n  solsat solve deal.txt | solsat verify deal.txt -")]
pub(super) struct Verify {
    #[command(flatten)]
    instance: InstanceArgs,
    /// The moves: one a line, or a result's JSON
    moves: InputFile,
    #[command(flatten)]
    output: ResultFlags,
}

impl Verify {
    pub(super) fn run(self) -> Result<Exit, Error> {
        files::check_apart(&self.instance.file, &self.moves)?;
        let (instance, moves) = (self.instance.read()?, self.moves.text()?);
        files::check_moves(&moves, &self.moves, &instance)?;
        let ResultFlags { json, boards } = self.output;
        match instance.verify(&moves)? {
            Err(why) => {
                return print::result(json, &why.to_json(), format!("invalid: {why}\n")).map(|()| Exit::CheckFailed);
            }
            Ok(win) if json => {
                let mut result = json!({"valid": true, "moves": win.moves(), "cost": win.cost()});
                if boards {
                    result["boards"] = print::boards_json(&instance, &win);
                }
                print::json_line(&result)?;
            }
            Ok(win) => print::to_stdout(|out| terminal::stdout().write_valid(&instance, &win, boards, out))?,
        }
        Ok(Exit::Success)
    }
}
