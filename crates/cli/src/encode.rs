//! `solsat encode`

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use solsat::dimacs::{Aim, Form, WcnfFormat};
use solsat::{Error, Options};

use super::flags::{FormulaFlags, InstanceArgs};
use super::{Exit, files, print, terminal};

#[derive(Args)]
#[command(after_help = "Example:\n  solsat encode deal.txt --for win -o deal.cnf")]
pub(super) struct Encode {
    #[command(flatten)]
    instance: InstanceArgs,
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Choose the best formula for this
    #[arg(long = "for", value_name = "AIM", conflicts_with = "countable")]
    aim: Option<Wanted>,
    /// Add a `c varname N NAME` line for each variable
    #[arg(long)]
    names: bool,
    /// Leave out the comments that `decode` needs, for tools that cannot read long lines
    #[arg(long)]
    no_header: bool,
    /// Write weighted MaxSAT, whose optimum is the least cost
    #[arg(long)]
    wcnf: bool,
    /// Like --wcnf, in this format
    #[arg(long, value_name = "FORMAT")]
    wcnf_format: Option<Wcnf>,
    /// Write weighted MaxSAT, whose optimum is the fewest cards that are left at the end
    #[arg(long, conflicts_with_all = ["aim", "countable"])]
    best: bool,
    /// Add a `c p show` line, on whose variables the models are one to one with the wins that `count` counts
    #[arg(long, conflicts_with_all = ["wcnf", "wcnf_format"])]
    countable: bool,
    #[command(flatten)]
    formula: FormulaFlags,
}

impl Encode {
    pub(super) fn run(self) -> Result<Exit, Error> {
        files::check_survive(self.instance.inputs(), &[("--output", self.output.as_deref())])?;
        let (instance, mut form) = (self.instance.read()?, Form::default());
        (form.names, form.countable, form.best) = (self.names, self.countable, self.best);
        form.aim = self.aim.map(|aim| match aim {
            Wanted::Win => Aim::Win,
            Wanted::Loss => Aim::Loss,
        });
        form.wcnf = self.wcnf_format.or(self.wcnf.then_some(Wcnf::Old)).map(|format| match format {
            Wcnf::Old => WcnfFormat::Old,
            Wcnf::Of2022 => WcnfFormat::Of2022,
        });
        terminal::show_progress("encoding");
        let encoded =
            instance.encode(&self.formula.applied_to(Options::default())?, form)?.with_header(!self.no_header);
        files::write_output(self.output.as_deref(), |out| encoded.write(out))?;
        if let Some(note) = encoded.note() {
            print::to_stderr(format_args!("note: the formula is {}: {note}", encoded.guarantee()));
        }
        Ok(Exit::Success)
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum Wcnf {
    /// With a `p wcnf` line, and a top weight for hard clauses
    Old,
    /// As in the MaxSAT Evaluations since 2022: no `p` line, and `h` for hard clauses
    #[value(name = "2022", alias = "new")]
    Of2022,
}

#[derive(Clone, Copy, ValueEnum)]
enum Wanted {
    /// Any model is a win
    Win,
    /// "Unsatisfiable" proves a loss
    Loss,
}
