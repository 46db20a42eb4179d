//! splr cannot be interrupted, so the program runs it in a copy of itself, which it can kill.

use std::ffi::OsString;
use std::path::Path;
use std::sync::OnceLock;

use solsat::dimacs::Dimacs;
use solsat::process::serve_splr;
use solsat::{Error, Solver};

use super::{Exit, print};

/// The first argument of such a copy. The formula and any proof follow.
const FLAG: &str = "--internal-splr-worker";

static PROGRAM: OnceLock<Vec<OsString>> = OnceLock::new();

/// For a process that is not the program itself, such as an interpreter: the command that starts the program.
/// Only the first call counts.
pub fn start_copies_with(command: Vec<OsString>) {
    PROGRAM.get_or_init(|| command);
}

/// `solver`, set up to start such copies if it is splr.
pub fn attach(solver: Solver) -> Solver {
    match PROGRAM.get_or_init(|| std::env::current_exe().into_iter().map(OsString::from).collect()) {
        unknown if unknown.is_empty() => solver,
        program => solver.with_splr_worker([program, &[FLAG.into()][..]].concat()),
    }
}

/// Does the work, if this process is such a copy.
pub(super) fn run_if_asked(arguments: &[OsString]) -> Option<Result<Exit, Error>> {
    let mut arguments = arguments.iter().skip(1);
    arguments.next().filter(|first| *first == FLAG)?;
    let (formula, proof) = (arguments.next()?.into(), arguments.next());
    let serve = |formula| print::to_stdout(|out| serve_splr(&formula, proof.map(Path::new), out));
    Some(Dimacs::open(&formula).and_then(serve).map(|()| Exit::Success))
}
