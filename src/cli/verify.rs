//! `solsat verify`

use clap::Args;
use serde_json::json;

use super::files::InputFile;
use super::flags::{InstanceArgs, ResultFlags};
use super::{Exit, print};
use crate::Error;
use crate::game::ReplayError;
use crate::wording::count;

/// Replay a list of moves, and name the first illegal one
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
        self.instance.file.check_apart_from(&self.moves)?;
        let instance = self.instance.read()?;
        let moves = self.moves.text()?;
        self.moves.check_moves(&moves, &instance)?;
        let win = match instance.verify(&moves)? {
            Ok(win) => win,
            Err(why) => return refuse(&why, self.output.json),
        };
        if self.output.json {
            let mut result = json!({"valid": true, "moves": win.moves(), "cost": win.cost()});
            if self.output.boards {
                result["boards"] = print::boards_json(&instance, &win);
            }
            print::json_line(&result)?;
        } else {
            print::to_stdout(|out| {
                writeln!(out, "valid: the game is won in {}", count(win.moves().len(), "move"))?;
                if self.output.boards { print::moves_with_boards(&instance, &win, out) } else { Ok(()) }
            })?;
        }
        Ok(Exit::Success)
    }
}

pub(super) fn refuse(why: &ReplayError, as_json: bool) -> Result<Exit, Error> {
    let mut result = json!({"valid": false, "reason": why.to_string()});
    if let ReplayError::Illegal { number, .. } = why {
        result["illegal_move"] = json!(number);
    }
    if as_json {
        print::json_line(&result)?
    } else {
        print::to_stdout(|out| writeln!(out, "invalid: {why}"))?
    }
    Ok(Exit::CheckFailed)
}
