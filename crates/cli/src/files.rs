//! The files named on the command line, where `-` is standard input or output.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};
use itertools::Itertools;
use serde_json::json;
use solsat::files::{InputFile, is_taken, replaced_file, write_atomically};
use solsat::reductions::Source;
use solsat::{Dialect, Error, Instance, MoveList, Solver};

use super::print::{self, to_stdout};

/// Whether `path` stands for standard input or output.
pub(super) fn is_stream(path: &Path) -> bool {
    path == Path::new("-")
}

/// For a flag whose folder, or file to be read back, cannot be standard output.
pub(super) fn named_path() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| if is_stream(&path) { Err("this needs a name on disk") } else { Ok(path) })
}

/// Writes a whole file or none of it. No path, or `-`, is standard output.
pub(super) fn write_output(
    path: Option<&Path>,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Error> {
    match path.filter(|path| !is_stream(path)) {
        Some(path) => write_atomically(path, write).map_err(Error::io(format!("write {}", path.display()))),
        None => to_stdout(write),
    }
}

/// Fails if both files are standard input, which can be read only once.
pub(super) fn check_apart(first: &InputFile, second: &InputFile) -> Result<(), Error> {
    match first.path().or(second.path()) {
        None => Err(Error::Usage("only one of the two files can be `-`, standard input".into())),
        Some(_) => Ok(()),
    }
}

/// A file that a command reads, with what it is for.
pub(super) type Input<'a> = (&'static str, &'a Path);

/// Standard input may be a file too.
pub(super) fn input<'a>(role: &'static str, file: &'a InputFile) -> Input<'a> {
    (role, file.path().unwrap_or(Path::new("/dev/stdin")))
}

/// An external solver's program, and any files that its arguments name.
pub(super) fn of_solver(solver: &Solver) -> impl Iterator<Item = Input<'_>> {
    solver.words().iter().map(Path::new).filter(|path| path.is_file()).map(|path| ("the solver's file", path))
}

/// Fails if one of `outputs`, each with its flag, would replace an input or another output.
pub(super) fn check_survive<'a>(
    inputs: impl IntoIterator<Item = Input<'a>>,
    outputs: &[(&'static str, Option<&Path>)],
) -> Result<(), Error> {
    let mut used = inputs.into_iter().filter_map(|(role, path)| Some((role, replaced_file(path)?))).collect_vec();
    for &(flag, path) in outputs {
        let Some(file) = path.filter(|path| !is_stream(path)).and_then(replaced_file) else { continue };
        if let Some((role, _)) = used.iter().find(|(_, other)| *other == file) {
            return Err(Error::Usage(format!("{role} and {flag} are both {}; choose another name", file.display())));
        }
        used.push((flag, file));
    }
    Ok(())
}

/// Fails, before any work is done, if the folder that `flag` names cannot be made.
pub(super) fn check_is_new(folder: Option<&Path>, flag: &str) -> Result<(), Error> {
    match folder.filter(|folder| is_taken(folder)) {
        Some(taken) => Err(Error::Usage(format!("{} exists already; {flag} needs a new folder", taken.display()))),
        None => Ok(()),
    }
}

/// Reads `text`, which is from `file`, as moves of `instance`, and prints the notes on them.
pub(super) fn move_list(
    text: &str,
    file: &InputFile,
    instance: &Instance,
    dialect: Option<Dialect>,
) -> Result<MoveList, Error> {
    let list = instance.read_move_list(text, dialect).map_err(|error| error.in_file(&file.name()))?;
    print::notes(&list.notes, Some(file));
    Ok(list)
}

/// The moves of a game under way, as a list that means the same in any notation. It is empty if there is no file.
pub(super) fn moves_played(
    text: &str,
    file: Option<&InputFile>,
    instance: &Instance,
    dialect: Option<Dialect>,
) -> Result<String, Error> {
    let Some(file) = file else { return Ok(String::new()) };
    let list = move_list(text, file, instance, dialect)?;
    Ok(json!(list.certain().map_err(|error| error.in_file(&file.name()))?).to_string())
}

/// Like [`moves_played`], for a file that is still to be read.
pub(super) fn read_moves(
    file: Option<&InputFile>,
    instance: &Instance,
    dialect: Option<Dialect>,
) -> Result<String, Error> {
    let text = file.map(InputFile::text).transpose()?.unwrap_or_default();
    moves_played(&text, file, instance, dialect)
}

/// Reads `text`, which is from `file`, and prints the notes on it.
pub(super) fn read_source<S: Source>(text: &str, file: &InputFile) -> Result<S, Error> {
    let (source, notes) = S::parse(text).map_err(|error| error.in_file(&file.name()))?;
    print::notes(&notes, Some(file));
    Ok(source)
}
