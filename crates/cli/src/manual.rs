//! `solsat completions` and `solsat man`, both made from the flags' own help.

use std::io::{self, Write};

use clap::{Args, Command};
use clap_complete::Shell;
use clap_mangen::Man;
use solsat::Error;

use super::{Exit, print};

#[derive(Args)]
#[command(after_help = "Example:\n  solsat completions bash > ~/.local/share/bash-completion/completions/solsat")]
pub(super) struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub(super) fn run(self, mut program: Command) -> Result<Exit, Error> {
        // The generator panics if it cannot write.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut program, "solsat", &mut script);
        print::to_stdout(|out| out.write_all(&script)).map(|()| Exit::Success)
    }
}

#[derive(Args)]
#[command(after_help = "Example:\n  solsat man > ~/.local/share/man/man1/solsat.1")]
pub(super) struct ManPage {}

impl ManPage {
    pub(super) fn run(self, program: Command) -> Result<Exit, Error> {
        let mut program = program.disable_help_subcommand(true);
        program.build();
        print::to_stdout(|out| {
            let page = Man::new(program.clone());
            page.render_title(out)?;
            page.render_name_section(out)?;
            page.render_synopsis_section(out)?;
            write_section(&program, "DESCRIPTION", out)?;
            program.get_subcommands().try_for_each(|command| {
                write_section(command, &format!("SOLSAT {}", command.get_name().to_uppercase()), out)
            })?;
            let games = program.find_subcommand("deal").into_iter().flat_map(Command::get_subcommands);
            games
                .into_iter()
                .try_for_each(|game| write_section(game, &format!("DEALING {}", game.get_name().to_uppercase()), out))
        })?;
        Ok(Exit::Success)
    }
}

/// What would be a page of its own, with its sections as subsections.
fn write_section(command: &Command, title: &str, out: &mut dyn Write) -> io::Result<()> {
    let (page, mut roff) = (Man::new(command.clone()), Vec::new());
    page.render_description_section(&mut roff)?;
    if command.get_name() != "solsat" {
        page.render_synopsis_section(&mut roff)?;
    }
    page.render_options_section(&mut roff)?;
    if command.get_after_help().is_some() {
        page.render_extra_section(&mut roff)?;
    }
    let roff = String::from_utf8_lossy(&roff)
        .replace(".SH DESCRIPTION\n", "")
        .replace(".SH EXTRA", ".PP\n.nf")
        .replace("\n.SH", "\n.SS");
    writeln!(out, ".SH {title}\n{roff}.fi")
}
