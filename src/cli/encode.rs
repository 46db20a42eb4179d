//! `solsat encode`

use std::path::PathBuf;

use clap::Args;

use super::files::write_output;
use super::flags::{FormulaFlags, InstanceArgs};
use super::{Exit, print, terminal};
use crate::budget::Budget;
use crate::cnf::WcnfFormat;
use crate::games::Form;
use crate::pipeline::Style;
use crate::{Error, Options};

/// Write an instance's formula as DIMACS
#[derive(Args)]
#[command(after_help = "Example:\n  solsat encode deal.txt -o deal.cnf")]
pub(super) struct Encode {
    #[command(flatten)]
    instance: InstanceArgs,
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Add a `c varname N NAME` line for each variable
    #[arg(long)]
    names: bool,
    /// Leave out the comments that `decode` needs, for tools that cannot read long lines
    #[arg(long)]
    no_header: bool,
    /// Stacking: write weighted MaxSAT, whose optimum is the least cost
    #[arg(long)]
    wcnf: bool,
    /// Like --wcnf, in this format
    #[arg(long, value_name = "FORMAT")]
    wcnf_format: Option<WcnfFormat>,
    #[command(flatten)]
    formula: FormulaFlags,
}

impl Encode {
    pub(super) fn run(self) -> Result<Exit, Error> {
        self.instance.file.check_survives(&[("--output", self.output.as_deref())])?;
        let instance = self.instance.read()?;
        terminal::show_progress("encoding");
        let form = Form { names: self.names, weighted: self.wcnf || self.wcnf_format.is_some() };
        let cnf = instance.encode(&self.formula.applied_to(Options::default()), form, &Budget::default())?;
        let style = Style { no_header: self.no_header, wcnf: self.wcnf_format.unwrap_or_default() };
        write_output(self.output.as_deref(), |out| cnf.write(&instance.to_json(), style, out))?;
        if let Some(note) = &cnf.header.note {
            print::to_stderr(format_args!("note: the formula is {}: {note}", cnf.header.guarantee));
        }
        Ok(Exit::Success)
    }
}
