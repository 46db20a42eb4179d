//! `solsat hint`

use std::io::{self, Write};

use clap::Args;
use serde_json::{Value, json};

use super::files::InputFile;
use super::flags::{InstanceArgs, SolverFlags};
use super::{Exit, print, terminal, verify};
use crate::games::hint::{Blame, Hint as Advice};
use crate::wording::count;
use crate::{Error, Instance};

/// Say whether a game can still be won and by which move, or else which move lost it
#[derive(Args)]
#[command(after_help = "Example:\n  echo 'draw, draw' | solsat hint deal.txt -")]
pub(super) struct Hint {
    #[command(flatten)]
    instance: InstanceArgs,
    /// The moves played so far [default: none]
    moves: Option<InputFile>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    solver: SolverFlags,
}

impl Hint {
    pub(super) fn run(self) -> Result<Exit, Error> {
        self.moves.iter().try_for_each(|moves| self.instance.file.check_apart_from(moves))?;
        let (name, text) = match &self.moves {
            Some(file) => (file.name(), file.text()?),
            None => Default::default(),
        };
        let (instance, options) = self.instance.read_on_the_clock(&self.solver.options()?)?;
        self.moves.iter().try_for_each(|file| file.check_moves(&text, &instance))?;
        terminal::show_progress("looking for a hint");
        let (played, advice) = instance.hint(&text, &options).map_err(|error| error.in_file(&name))?;
        let (verdict, exit) = match &advice {
            Advice::Winnable(_) => ("winnable", Exit::Success),
            Advice::Unwinnable(_) => ("unwinnable", Exit::Success),
            Advice::Unknown(_) => ("unknown", Exit::Undecided),
            Advice::Illegal(why) => return verify::refuse(why, self.json),
        };
        if self.json {
            let mut result = json!({"game": instance.game(), "verdict": verdict, "played": played});
            add_keys(&mut result, &advice);
            result["rules"] = json!(instance.summary());
            print::json_line(&result)?;
        } else {
            print::to_stdout(|out| {
                writeln!(out, "{}", terminal::verdict(verdict))?;
                describe(&instance, played, &advice, out)
            })?;
        }
        Ok(exit)
    }
}

fn add_keys(result: &mut Value, advice: &Advice) {
    match advice {
        Advice::Winnable(moves) => (result["next_move"], result["moves"]) = (json!(moves.first()), json!(moves)),
        Advice::Unwinnable(Blame::Start) => result["lost_at"] = json!(0),
        Advice::Unwinnable(Blame::Move { number, played, instead }) => {
            (result["lost_at"], result["losing_move"], result["instead"]) =
                (json!(number), json!(played), json!(instead));
        }
        Advice::Unwinnable(Blame::Undecided { lost_by }) => result["lost_by"] = json!(lost_by),
        Advice::Unknown(reason) => result["reason"] = json!(reason),
        Advice::Illegal(_) => {}
    }
}

fn describe(instance: &Instance, played: usize, advice: &Advice, out: &mut dyn Write) -> io::Result<()> {
    let shown = |text: &str| terminal::adorned(instance, text);
    match advice {
        Advice::Winnable(moves) => match moves.first() {
            Some(next) => {
                let (played, left) = (count(played, "move"), count(moves.len(), "move"));
                writeln!(out, "# after {played}, this starts a win in {left}, verified by replay\n{}", shown(next))
            }
            None => writeln!(out, "# the game is won"),
        },
        Advice::Unwinnable(Blame::Start) => writeln!(out, "# it was lost from the start"),
        Advice::Unwinnable(Blame::Move { number, played, instead }) => {
            writeln!(out, "# move {number} lost it: {}", shown(played))?;
            instead
                .iter()
                .try_for_each(|better| writeln!(out, "# in its place, this would have won: {}", shown(better)))
        }
        Advice::Unwinnable(Blame::Undecided { lost_by }) => {
            writeln!(out, "# it was lost by move {lost_by} or earlier; the position before that is undecided")
        }
        Advice::Unknown(reason) => writeln!(out, "# {reason}"),
        Advice::Illegal(_) => Ok(()),
    }
}
