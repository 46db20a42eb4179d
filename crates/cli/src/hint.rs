//! `solsat hint`

use clap::Args;
use solsat::files::InputFile;
use solsat::{Advice, Detail, Error};

use super::flags::{InstanceArgs, MoveNotation, SolverFlags};
use super::{Exit, files, print, terminal};

#[derive(Args)]
#[command(after_help = "Example:\n  echo 'draw, draw' | solsat hint deal.txt -")]
pub(super) struct Hint {
    #[command(flatten)]
    instance: InstanceArgs,
    /// The moves played so far [default: none]
    moves: Option<InputFile>,
    /// Use only the cards that the player has seen, though the instance has them all
    #[arg(long)]
    blind: bool,
    /// Leave a win as it was found, and look for no simpler reason for a loss
    #[arg(long)]
    no_polish: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// How to write moves, and to read those that could be in either of FreeCell's two notations
    #[arg(long, value_name = "NAME", default_value = "cards")]
    notation: MoveNotation,
    #[command(flatten)]
    solver: SolverFlags,
}

impl Hint {
    pub(super) fn run(self) -> Result<Exit, Error> {
        self.moves.iter().try_for_each(|moves| files::check_apart(&self.instance.file, moves))?;
        let written = self.moves.as_ref().map(InputFile::text).transpose()?.unwrap_or_default();
        let mut options = self.solver.options()?;
        (options.polish, options.detail, options.blind) = (!self.no_polish, Detail::Core, self.blind);
        let (view, options) = self.instance.view_on_the_clock(&options)?;
        let instance = view.sample();
        let played = files::moves_played(&written, self.moves.as_ref(), instance, self.notation.dialect())?;
        terminal::show_progress("looking for a hint");
        let mut hint = view.hint(&played, &options)?;
        let mut object = hint.to_json();
        if let (Some(dialect), Advice::Winnable(moves)) = (self.notation.dialect(), &mut hint.advice)
            && let Some(standard) = print::standard_moves(instance, dialect, &written, moves)
        {
            object["standard_moves"] = standard.clone().into();
            *moves = standard;
        }
        if self.json {
            print::json_line(&object)?;
        } else {
            print::to_stdout(|out| terminal::stdout().write_hint(instance, &hint, out))?;
        }
        Ok(Exit::of_hint(&hint))
    }
}
