//! `solsat show`

use clap::{ArgGroup, Args};
use solsat::files::InputFile;
use solsat::game::ReplayError;
use solsat::reductions::labelled;
use solsat::render::{Figure, Focus};
use solsat::{Error, Instance};

use super::flags::{InstanceArgs, MoveNotation};
use super::{Exit, files, print, terminal};

#[derive(Args)]
#[command(group = ArgGroup::new("form").args(["json", "svg", "tikz"]))]
#[command(group = ArgGroup::new("figure").args(["svg", "tikz"]))]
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
    /// Draw only these piles in the figure: names such as c3, ranges such as c3..c7, or words of labels such as x2
    #[arg(long, value_name = "LIST", value_delimiter = ',', requires = "figure")]
    only: Vec<String>,
    /// Frame these piles or cards in the figure
    #[arg(long, value_name = "LIST", value_delimiter = ',', requires = "figure")]
    highlight: Vec<String>,
    /// Leave out the middle of a column that has more than N cards, or with 0 of none [default: of long filler columns]
    #[arg(long, value_name = "N", requires = "figure")]
    elide: Option<usize>,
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
            let mut focus = Focus::default();
            (focus.only, focus.highlight, focus.elide) = (self.only.clone(), self.highlight.clone(), self.elide);
            return Ok(Figure::with_focus(&labelled(instance), played, &focus)?.map(|figure| write(&figure)));
        }
        Ok(instance.play(played)?.map(|position| {
            let board = terminal::stdout().adorned(instance, &position.to_string());
            format!("{}: {}\n\n{board}", instance.game(), instance.summary())
        }))
    }
}
