//! A user's own reduction: a program that reads a source and prints an instance.

use std::fs::{self, File};
use std::time::Duration;

use super::formula::Assignment;
use super::graph::{Graph, Path};
use super::three_cnf::ThreeCnf;
use super::{Built, Reduction, Source, SourceFormula};
use crate::base::{Budget, Program, RunError, ScratchFolder, Stop};
use crate::input::{Error, MAX_FILE_BYTES, decode_text};
use crate::registry::{Instance, Reader};

/// How long a user's program may run when there is no timeout.
const PROGRAM_TIMEOUT: Duration = Duration::from_secs(30);

/// A reduction that is a program: it reads a source on standard input, and prints an instance.
pub struct UserProgram {
    program: Program,
    reader: Reader,
}

impl UserProgram {
    /// `command` is quoted as in a shell, and `reader` reads what it prints.
    ///
    /// # Errors
    /// If the command is empty or has an unclosed quote.
    pub fn new(command: &str, reader: Reader) -> Result<Self, Error> {
        Ok(Self { program: Program::parse(command).map_err(Error::Usage)?, reader })
    }

    fn run(&self, source: &impl Source, budget: &Budget) -> Result<Instance, Error> {
        let failure = |what: String| Error::Program(format!("the reduction {} {what}", self.program));
        let scratch = ScratchFolder::new().map_err(Error::io("make a temporary folder"))?;
        let path = scratch.join("source");
        let stdin = fs::write(&path, source.to_text())
            .and_then(|()| File::open(&path))
            .map_err(Error::io("write the source"))?;
        let budget = budget.or_timeout(PROGRAM_TIMEOUT);
        // The program is not to blame for time that went on other work.
        let has_most_of_the_time = budget.remaining() > Some(budget.elapsed());
        let output = self.program.run(stdin.into(), &budget, MAX_FILE_BYTES).map_err(|error| match error {
            RunError::Stopped(Stop::Timeout(timeout)) if has_most_of_the_time => {
                failure(format!("timed out after {} s; --timeout sets the limit", timeout.as_secs_f64()))
            }
            RunError::Stopped(stop) => stop.into(),
            other => failure(other.to_string()),
        })?;
        if !output.status.success() {
            return Err(failure(format!("failed ({})", output.ending())));
        }
        self.reader
            .read(&decode_text(output.stdout))
            .map_err(|error| failure(format!("did not print an instance: {error}")))
    }
}

/// The program always gets three literals a clause, which is what most reductions assume.
impl Reduction<SourceFormula> for UserProgram {
    fn build(&self, source: &SourceFormula, budget: &Budget) -> Result<Built<Assignment>, Error> {
        Ok(Built { instance: self.run(&ThreeCnf::new(source).to_source(), budget)?, maps: None })
    }
}

impl Reduction<Graph> for UserProgram {
    fn build(&self, source: &Graph, budget: &Budget) -> Result<Built<Path>, Error> {
        Ok(Built { instance: self.run(source, budget)?, maps: None })
    }
}
