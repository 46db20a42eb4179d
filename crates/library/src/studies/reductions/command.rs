//! A user's own programs: a reduction, its proof's strategy, a decider of its sources, and a generator of them.

use std::fs::{self, File};
use std::time::Duration;

use base::input::{Error, MAX_FILE_BYTES, decode_text};
use base::{Budget, Program, RunError, ScratchFolder, Stop, quoted};
use itertools::Itertools;

use super::formula::Assignment;
use super::graph::{Graph, Path};
use super::{Built, Decider, Reduction, Source, SourceFormula, Strategy, TextSource};
use crate::{Instance, Reader};

/// How long a user's program may run when there is no timeout.
const PROGRAM_TIMEOUT: Duration = Duration::from_secs(30);

/// A program, with what messages call it.
#[derive(Clone)]
struct Tool {
    role: &'static str,
    program: Program,
}

impl Tool {
    fn new(role: &'static str, command: &str) -> Result<Self, Error> {
        Ok(Self { role, program: Program::parse(command).map_err(Error::Usage)? })
    }

    fn failure(&self, what: impl std::fmt::Display) -> Error {
        Error::Program(format!("the {} {} {what}", self.role, self.program))
    }

    /// What it `printed` is not the `wanted` kind of text.
    fn nonsense(&self, wanted: &str, printed: &str, error: &Error) -> Error {
        // An error with a line shows that line itself.
        let has_a_line = matches!(error, Error::Input(error) if error.line().is_some());
        let instead =
            if has_a_line || printed.trim().is_empty() { String::new() } else { format!(", but {}", quoted(printed)) };
        self.failure(format!("did not print {wanted}{instead}: {error}"))
    }

    /// What it prints for `input`.
    fn run(&self, input: &str, budget: &Budget) -> Result<String, Error> {
        let scratch = ScratchFolder::new().map_err(Error::io("make a temporary folder"))?;
        let path = scratch.join("source");
        let stdin = fs::write(&path, input).and_then(|()| File::open(&path)).map_err(Error::io("write the source"))?;
        let budget = budget.or_timeout(PROGRAM_TIMEOUT);
        // The program is not to blame for time that went on other work.
        let has_most_of_the_time = budget.remaining() > Some(budget.elapsed());
        let output = self.program.run(stdin.into(), &budget, MAX_FILE_BYTES).map_err(|error| match error {
            RunError::Stopped(Stop::Timeout(timeout)) if has_most_of_the_time => {
                self.failure(format!("timed out after {} s; --timeout sets the limit", timeout.as_secs_f64()))
            }
            RunError::Stopped(stop) => stop.into(),
            other => self.failure(other),
        })?;
        if !output.status.success() {
            return Err(self.failure(format!("failed ({})", output.ending())));
        }
        Ok(decode_text(&output.stdout))
    }
}

/// A reduction that is a program: it reads a source on standard input, and prints an instance.
pub struct UserProgram {
    tool: Tool,
    reader: Reader,
}

impl UserProgram {
    /// `command` is quoted as in a shell, and `reader` reads what it prints.
    ///
    /// # Errors
    /// If the command is empty or has an unclosed quote.
    pub fn new(command: &str, reader: Reader) -> Result<Self, Error> {
        Ok(Self { tool: Tool::new("reduction", command)?, reader })
    }

    fn run(&self, source: &impl Source, budget: &Budget) -> Result<Instance, Error> {
        let printed = self.tool.run(&source.to_text(), budget)?;
        self.reader.read(&printed).map_err(|error| self.tool.nonsense("an instance", &printed, &error.into()))
    }
}

/// The program always gets three literals a clause, which is what most reductions assume.
impl Reduction<SourceFormula> for UserProgram {
    fn build(&self, source: &SourceFormula, budget: &Budget) -> Result<Built<Assignment>, Error> {
        Ok(Built { instance: self.run(&source.in_threes(), budget)?, maps: None })
    }
}

impl Reduction<Graph> for UserProgram {
    fn build(&self, source: &Graph, budget: &Budget) -> Result<Built<Path>, Error> {
        Ok(Built { instance: self.run(source, budget)?, maps: None })
    }
}

impl Reduction<TextSource> for UserProgram {
    fn build(&self, source: &TextSource, budget: &Budget) -> Result<Built<()>, Error> {
        Ok(Built { instance: self.run(source, budget)?, maps: None })
    }
}

/// A proof's strategy that is a program: it reads a source and then a line with its solution, and prints winning moves.
pub struct UserStrategy(Tool);

impl UserStrategy {
    /// `command` is quoted as in a shell.
    ///
    /// # Errors
    /// If the command is empty or has an unclosed quote.
    pub fn new(command: &str) -> Result<Self, Error> {
        Tool::new("witness", command).map(Self)
    }

    fn run(&self, source: &impl Source, last_line: &str, budget: &Budget) -> Result<String, Error> {
        self.0.run(&format!("{}\n{last_line}\n", source.to_text().trim_end()), budget)
    }
}

/// The line ends with 0, as a clause does.
impl Strategy<SourceFormula> for UserStrategy {
    fn moves(&self, source: &SourceFormula, literals: &[i64], budget: &Budget) -> Result<String, Error> {
        self.run(source, &literals.iter().chain([&0]).join(" "), budget)
    }
}

/// A graph's text numbers its vertices from 1, whatever they were called.
impl Strategy<Graph> for UserStrategy {
    fn moves(&self, source: &Graph, path: &[i64], budget: &Budget) -> Result<String, Error> {
        let number = |&vertex: &i64| source.vertices().partition_point(|&other| i64::from(other) <= vertex);
        self.run(source, &path.iter().map(number).join(" "), budget)
    }
}

impl Strategy<TextSource> for UserStrategy {
    fn moves(&self, source: &TextSource, _: &[i64], budget: &Budget) -> Result<String, Error> {
        self.0.run(&source.to_text(), budget)
    }
}

/// A decider that is a program: it reads a source on standard input, and prints `yes` or `no`.
pub struct UserDecider(Tool);

impl UserDecider {
    /// `command` is quoted as in a shell.
    ///
    /// # Errors
    /// If the command is empty or has an unclosed quote.
    pub fn new(command: &str) -> Result<Self, Error> {
        Tool::new("decider", command).map(Self)
    }
}

impl Decider for UserDecider {
    fn decide(&self, text: &str, budget: &Budget) -> Result<bool, Error> {
        let printed = self.0.run(text, budget)?;
        match printed.trim_start_matches('\u{FEFF}').trim().to_lowercase().as_str() {
            "yes" => Ok(true),
            "no" => Ok(false),
            "" => Err(self.0.failure("printed nothing; it must print `yes` or `no`")),
            _ => Err(self.0.failure(format!("printed {}; it must print only `yes` or `no`", quoted(&printed)))),
        }
    }
}

/// A program that gets a seed as its last argument, and prints a source.
pub struct UserGenerator(Tool);

impl UserGenerator {
    /// `command` is quoted as in a shell.
    ///
    /// # Errors
    /// If the command is empty or has an unclosed quote.
    pub fn new(command: &str) -> Result<Self, Error> {
        Tool::new("generator", command).map(Self)
    }

    /// The source for `seed`.
    ///
    /// # Errors
    /// If the program fails, hangs, or prints no source.
    pub fn generate<S: Source>(&self, seed: u64, budget: &Budget) -> Result<S, Error> {
        let mut tool = self.0.clone();
        tool.program.words.push(seed.to_string().into());
        let printed = tool.run("", budget)?;
        if printed.trim().is_empty() {
            return Err(tool.failure("printed nothing; it must print a source"));
        }
        let (source, _) = S::parse(&printed).map_err(|error| tool.nonsense("a source", &printed, &error))?;
        Ok(source)
    }
}
