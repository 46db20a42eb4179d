//! Any program that reads DIMACS, run once per call.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use base::input::{Error, MAX_LOG_BYTES, past_size_limit};
use base::{Budget, Output, Program, RunError, ScratchFolder, Within};

use super::backend::{Answer, Backend, false_model};
use crate::{Claim, Formula, Model, SolverOutput};

const CNF: &str = "{cnf}";
const MODEL: &str = "{model}";
const PROOF: &str = "{proof}";
/// A second argument means different things to different solvers. These print no model, and write
/// it there.
const RESULT_FILE_SECOND: [&str; 2] = ["minisat", "glucose"];
/// These write a DRAT proof there.
const PROOF_SECOND: [&str; 2] = ["cadical", "kissat"];
/// This one leaves its result file empty, and prints a model only when it gets this flag.
const PRINTS_ON_REQUEST: (&str, &str) = ("glucose-syrup", "-model");
/// Its proofs are in another format than DRAT.
const WRITES_FRAT: &str = "cryptominisat";

/// clasp adds 1 if it was interrupted, and 20 if its search was complete.
const EXITS_SATISFIABLE: [i32; 4] = [0, 10, 11, 30];
const EXITS_UNSATISFIABLE: [i32; 2] = [0, 20];
/// The exit codes of a solver that may have given up without a word.
const EXITS_SILENT: [i32; 2] = [0, 30];
/// How `timeout` says that it ended its command.
const EXIT_TIMEOUT: i32 = 124;
/// A shell reports a signal as this much more than its number.
#[cfg(unix)]
const EXIT_SIGNAL: i32 = 128;

pub(super) struct External {
    /// The command as the user gave it, for messages.
    program: Program,
    /// The same with every placeholder that it needs.
    template: Vec<OsString>,
    /// Where the proof should go, if it is to be kept.
    proof: Option<PathBuf>,
}

impl External {
    pub(super) fn new(program: Program) -> Self {
        let mut template = program.words.clone();
        if !mentions(&template, CNF) {
            let writes_result_file = !mentions(&template, MODEL) && names_one_of(&template, RESULT_FILE_SECOND);
            let (solver, flag) = PRINTS_ON_REQUEST;
            template.extend(names_one_of(&template, [solver]).then(|| flag.into()));
            template.push(CNF.into());
            template.extend(writes_result_file.then(|| MODEL.into()));
        }
        Self { program, template, proof: None }
    }

    /// A program whose last arguments are the formula and, if one is wanted, the proof.
    pub(super) fn with_last_arguments(program: Program, proof: Option<PathBuf>) -> Self {
        let last = [CNF].into_iter().chain(proof.is_some().then_some(PROOF)).map(OsString::from);
        Self { template: program.words.iter().cloned().chain(last).collect(), program, proof }
    }

    pub(super) fn writes_frat(&self) -> bool {
        names_one_of(&self.template, [WRITES_FRAT])
    }

    /// The same solver, asked for a DRAT proof too.
    pub(super) fn proving(program: Program) -> Result<Self, Error> {
        let mut external = Self::new(program);
        if !mentions(&external.template, PROOF) {
            if !names_one_of(&external.template, PROOF_SECOND) {
                let which = if external.writes_frat() { "it writes FRAT; for that" } else { "if it can" };
                let fix = format!("{which}, put {CNF} and {PROOF} where they belong in --solver-cmd");
                return Err(Error::Usage(format!(
                    "the solver {} is not known to write DRAT proofs; {fix}",
                    external.program
                )));
            }
            external.template.push(PROOF.into());
        }
        Ok(external)
    }

    pub(super) fn with_proof_at(self, path: PathBuf) -> Self {
        Self { proof: Some(path), ..self }
    }

    pub(super) fn failure(&self, what: impl std::fmt::Display) -> Error {
        Error::Program(format!("the solver {} {what}", self.program))
    }

    fn run(&self, formula: &Formula, budget: &Budget) -> Result<Claim, Error> {
        let scratch = ScratchFolder::new().map_err(Error::io("make a temporary folder"))?;
        let (cnf, model) = (scratch.join("formula.cnf"), scratch.join("model"));
        let write = || -> io::Result<File> {
            formula.write_dimacs(&[], &mut Within(File::create(&cnf)?, budget))?;
            File::open(&cnf)
        };
        let stdin = write().map_err(Error::io(format!("write {}", cnf.display())))?;
        let proof = self.proof.clone().unwrap_or_else(|| scratch.join("proof"));
        let words = self
            .template
            .iter()
            .map(|word| fill(&fill(&fill(word, CNF, &cnf), MODEL, &model), PROOF, &proof))
            .collect();
        let max_output = MAX_LOG_BYTES + 16 * formula.variable_count() as u64;
        let mut output = match (Program { words }).run(stdin.into(), budget, max_output) {
            Err(RunError::Stopped(stop)) => return Err(stop.into()),
            ran => ran.map_err(|error| self.failure(error))?,
        };
        if let Some(written) = self.read_result_file(&model)? {
            output.stdout = written;
        }
        self.claim(&output)
    }

    /// `None` if the solver left it empty, or never made it.
    fn read_result_file(&self, path: &Path) -> Result<Option<Vec<u8>>, Error> {
        let too_large = || self.failure(format!("wrote a result file, but {}", past_size_limit(MAX_LOG_BYTES)));
        match path.metadata() {
            Err(_) => return Ok(None),
            Ok(file) if file.len() > MAX_LOG_BYTES => return Err(too_large()),
            Ok(file) if !file.is_file() => return Err(self.failure("wrote a result that is not a plain file")),
            Ok(_) => {}
        }
        let mut written = Vec::new();
        let read = File::open(path).and_then(|file| file.take(MAX_LOG_BYTES).read_to_end(&mut written));
        read.map_err(Error::io(format!("read the result file of {}", self.program)))?;
        Ok(Some(written).filter(|written| !written.trim_ascii().is_empty()))
    }

    /// What the solver printed, as far as that fits the way in which it ended.
    fn claim(&self, output: &Output) -> Result<Claim, Error> {
        let printed = SolverOutput::parse(&String::from_utf8_lossy(&output.stdout)).map(|printed| printed.claim);
        if self.ran_out_of_time(output) {
            return Ok(match printed {
                Ok(Claim::Satisfiable(literals) | Claim::BestSoFar(literals)) => Claim::BestSoFar(literals),
                _ => Claim::Unknown,
            });
        }
        let failure = |what: &str| Err(self.failure(format!("{what} ({})", output.ending())));
        let Some(code) = output.status.code() else { return failure("crashed") };
        match printed {
            Ok(claim @ Claim::Satisfiable(_)) if EXITS_SATISFIABLE.contains(&code) => Ok(claim),
            Ok(claim @ Claim::Unsatisfiable) if EXITS_UNSATISFIABLE.contains(&code) => Ok(claim),
            Ok(claim @ Claim::Silent) if EXITS_SILENT.contains(&code) => Ok(claim),
            // Solvers that give up exit with codes of their own.
            Ok(claim @ (Claim::Unknown | Claim::BestSoFar(_))) => Ok(claim),
            Err(error) if EXITS_SATISFIABLE.contains(&code) || EXITS_UNSATISFIABLE.contains(&code) => {
                Err(self.failure(format!("printed no usable answer: {}", error.message())))
            }
            Ok(Claim::Silent) | Err(_) => failure("failed without an answer"),
            Ok(_) => failure("gave an answer that does not fit how it ended"),
        }
    }

    /// Whether a limit on time ended the solver: its own alarm, a limit on CPU time, or `timeout`.
    fn ran_out_of_time(&self, output: &Output) -> bool {
        #[cfg(unix)]
        {
            use libc::{SIGALRM, SIGINT, SIGKILL, SIGTERM, SIGXCPU};
            use std::os::unix::process::ExitStatusExt;

            let signal = output.status.signal().or(output.status.code().map(|code| code - EXIT_SIGNAL));
            let is_under_timeout = names_one_of(&self.template, ["timeout", "gtimeout"]);
            if matches!(signal, Some(SIGALRM | SIGXCPU))
                || is_under_timeout && matches!(signal, Some(SIGINT | SIGKILL | SIGTERM))
            {
                return true;
            }
        }
        output.status.code() == Some(EXIT_TIMEOUT)
    }
}

impl Backend for External {
    fn solve(&mut self, formula: &Formula, budget: &Budget) -> Result<Answer, Error> {
        let model = |literals: &[i32]| Model::from_literals(literals, formula.variable_count());
        Ok(match self.run(formula, budget)? {
            Claim::Satisfiable(literals) => {
                Answer::Satisfiable(model(&literals).map_err(|why| false_model(&self.program, &why))?)
            }
            Claim::BestSoFar(literals) => {
                let sound = model(&literals).ok().filter(|model| model.check(formula).is_ok());
                sound.map_or(Answer::Undecided, Answer::Satisfiable)
            }
            Claim::Unsatisfiable => Answer::Unsatisfiable,
            Claim::Unknown | Claim::Silent => Answer::Undecided,
        })
    }
}

fn mentions(words: &[OsString], placeholder: &str) -> bool {
    words.iter().any(|word| word.to_string_lossy().contains(placeholder))
}

fn names_one_of<const N: usize>(words: &[OsString], solvers: [&str; N]) -> bool {
    let mut names =
        words.iter().map(|word| Path::new(word).file_name().unwrap_or_default().to_string_lossy().to_lowercase());
    names.any(|name| solvers.iter().any(|solver| name.starts_with(solver)))
}

fn fill(word: &OsString, placeholder: &str, path: &Path) -> OsString {
    match word.to_str() {
        Some(text) => text.split(placeholder).map(OsString::from).collect::<Vec<_>>().join(path.as_os_str()),
        None => word.clone(),
    }
}
