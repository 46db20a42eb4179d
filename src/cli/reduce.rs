//! `solsat reduce`

use clap::Args;
use clap::builder::PossibleValuesParser;

use super::files::InputFile;
use super::settings::RuleFlags;
use super::{Exit, print};
use crate::Error;
use crate::budget::Budget;
use crate::reductions::{AnyReduction, Reduction, Source, UnderRules};

/// Print the instance that a hardness reduction builds
#[derive(Args)]
#[command(after_help = "Example:\n  solsat reduce scorpion-1suit formula.cnf | solsat solve -")]
pub(super) struct Reduce {
    /// The reduction
    #[arg(value_parser = PossibleValuesParser::new(AnyReduction::names()))]
    name: String,
    /// A formula in DIMACS, or for uno-hampath a graph
    source: InputFile,
    /// Print JSON instead of the text form
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RuleFlags,
}

impl Reduce {
    pub(super) fn run(self) -> Result<Exit, Error> {
        match AnyReduction::find(&self.name).map_err(Error::Usage)? {
            AnyReduction::FromFormula(reduction) => self.reduce(reduction),
            AnyReduction::FromGraph(reduction) => self.reduce(reduction),
        }
    }

    fn reduce<S: Source>(&self, reduction: &dyn Reduction<S>) -> Result<Exit, Error> {
        let source = self.source.source(&self.source.text()?)?;
        let built = UnderRules(reduction, self.rules.0.clone()).build(&source, &Budget::default())?;
        print::instance(&built.instance, self.json)
    }
}
