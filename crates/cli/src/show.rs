//! `solsat show`

use clap::{ArgGroup, Args};
use solsat::files::InputFile;
use solsat::game::ReplayError;
use solsat::reductions::labelled;
use solsat::render::Figure;
use solsat::{Error, Instance};

use super::flags::{InstanceArgs, MoveNotation};
use super::{Exit, files, print, terminal};

#[derive(Args)]
#[command(group = ArgGroup::new("form").args(["json", "svg", "tikz"]))]
#[command(
    after_help = "Examples:\n  solsat show deal.txt --json\n  solsat show deal.txt moves.txt --svg > position.svg"
)]
pub(super) struct Show {
    #[command(flatten)]
    instance: InstanceArgs,
    /// Draw the position after these moves
    #[arg(conflicts_with = "json")]
    moves: Option<InputFile>,
    /// The notation of the moves, if it could be either of FreeCell's two
    #[arg(long, value_name = "NAME")]
    notation: Option<MoveNotation>,
    /// Print canonical JSON
    #[arg(long)]
    json: bool,
    /// Print a black and white figure as SVG
    #[arg(long)]
    svg: bool,
    /// Print that figure as a TikZ picture, for LaTeX
    #[arg(long)]
    tikz: bool,
}

impl Show {
    pub(super) fn run(self) -> Result<Exit, Error> {
        self.moves.iter().try_for_each(|moves| files::check_apart(&self.instance.file, moves))?;
        let instance = self.instance.read()?;
        if self.json {
            return print::instance(&instance, true);
        }
        let played = files::read_moves(self.moves.as_ref(), &instance, self.notation.and_then(MoveNotation::dialect))?;
        let drawn = self.draw(&instance, &played)?.map_err(|illegal| Error::CheckFailed(illegal.to_string()))?;
        print::to_stdout(|out| out.write_all(drawn.as_bytes())).map(|()| Exit::Success)
    }

    fn draw(&self, instance: &Instance, played: &str) -> Result<Result<String, ReplayError>, Error> {
        if self.svg || self.tikz {
            let write = if self.svg { Figure::to_svg } else { Figure::to_tikz };
            return Ok(Figure::new(&labelled(instance), played)?.map(|figure| write(&figure)));
        }
        Ok(instance.play(played)?.map(|position| {
            let board = terminal::stdout().adorned(instance, &position.to_string());
            format!("{}: {}\n\n{board}", instance.game(), instance.summary())
        }))
    }
}
