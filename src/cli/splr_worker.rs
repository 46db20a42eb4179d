//! splr cannot be interrupted, so the program runs it in a copy of itself, which it can kill.

use std::path::Path;

use solsat::dimacs::Dimacs;
use solsat::process::serve_splr;
use solsat::{Error, Solver};

use super::{Exit, print};

/// The first argument of such a copy. The formula and any proof follow.
const FLAG: &str = "--internal-splr-worker";

/// `solver`, set up to start such copies if it is splr.
pub(super) fn attach(solver: Solver) -> Solver {
    match std::env::current_exe() {
        Ok(program) => solver.with_splr_worker(vec![program.into(), FLAG.into()]),
        Err(_) => solver,
    }
}

/// Does the work, if this process is such a copy.
pub(super) fn run_if_asked() -> Option<Result<Exit, Error>> {
    let mut arguments = std::env::args_os().skip(1);
    arguments.next().filter(|first| first == FLAG)?;
    let (formula, proof) = (arguments.next()?.into(), arguments.next());
    let serve = |formula| print::to_stdout(|out| serve_splr(&formula, proof.as_deref().map(Path::new), out));
    Some(Dimacs::open(&formula).and_then(serve).map(|()| Exit::Success))
}
