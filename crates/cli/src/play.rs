//! `solsat play`

use clap::Args;
use solsat::Error;
use solsat::files::InputFile;

use super::flags::{InstanceArgs, MoveNotation};
use super::{Exit, files, print, terminal};

#[derive(Args)]
#[command(after_help = "Example:\n  echo 'draw, draw' | solsat play deal.txt -")]
pub(super) struct Play {
    #[command(flatten)]
    instance: InstanceArgs,
    /// The moves played so far [default: none]
    moves: Option<InputFile>,
    /// The notation of the moves, if it could be either of FreeCell's two
    #[arg(long, value_name = "NAME")]
    notation: Option<MoveNotation>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Play {
    pub(super) fn run(self) -> Result<Exit, Error> {
        self.moves.iter().try_for_each(|moves| files::check_apart(&self.instance.file, moves))?;
        let instance = self.instance.read()?;
        let played = files::read_moves(self.moves.as_ref(), &instance, self.notation.and_then(MoveNotation::dialect))?;
        match instance.play(&played)? {
            Ok(position) if self.json => print::json_line(&position.to_play_json())?,
            Ok(position) => print::to_stdout(|out| terminal::stdout().write_position(&instance, &position, out))?,
            Err(why) => {
                print::result(self.json, &why.to_json(), format!("invalid: {why}\n"))?;
                return Ok(Exit::CheckFailed);
            }
        }
        Ok(Exit::Success)
    }
}
