//! The files named on the command line, where `-` is standard input.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufRead, Read, Write};
use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};
use itertools::Itertools;

use super::print::{to_stderr, to_stdout};
use crate::cnf::Dimacs;
use crate::input::{InputError, MAX_FILE_BYTES, Note, decode_text, one_line, past_size_limit, text_reader};
use crate::reductions::Source;
use crate::system::{replaced_file, write_atomically};
use crate::{Error, Instance};

const NOT_TEXT: &str = "it is not text, nor text in gzip, xz, bzip2 or zstd; unpack it, or save it as text";

/// Whether `path` stands for standard input or output.
pub(super) fn is_stream(path: &Path) -> bool {
    path == Path::new("-")
}

/// A file's name may hold characters that a terminal would obey.
fn shown(path: &Path) -> String {
    one_line(&path.to_string_lossy())
}

#[derive(Clone, Debug)]
pub(super) struct InputFile(PathBuf);

impl From<OsString> for InputFile {
    fn from(path: OsString) -> Self {
        Self(path.into())
    }
}

impl InputFile {
    fn is_stdin(&self) -> bool {
        is_stream(&self.0)
    }

    pub(super) fn name(&self) -> String {
        if self.is_stdin() { "standard input".into() } else { shown(&self.0) }
    }

    pub(super) fn print_notes(&self, notes: &[Note]) {
        notes.iter().for_each(|note| to_stderr(format_args!("note: {}", note.clone().in_file(&self.name()))));
    }

    pub(super) fn read_error(&self) -> impl FnOnce(io::Error) -> Error + use<> {
        Error::io(format!("read {}", self.name()))
    }

    /// Fails if both files are standard input, which can be read only once.
    pub(super) fn check_apart_from(&self, other: &Self) -> Result<(), Error> {
        match self.is_stdin() && other.is_stdin() {
            true => Err(Error::Usage("only one of the two files can be `-`, standard input".into())),
            false => Ok(()),
        }
    }

    /// Fails if one of `outputs`, each with its flag, would replace this file or another output.
    pub(super) fn check_survives(&self, outputs: &[(&str, Option<&Path>)]) -> Result<(), Error> {
        let uses = [("the instance", Some(self.0.as_path()))].into_iter().chain(outputs.iter().copied());
        let files = uses.filter_map(|(role, path)| Some((role, replaced_file(path.filter(|path| !is_stream(path))?)?)));
        match files.collect_vec().iter().array_combinations().find(|[(_, first), (_, second)]| first == second) {
            Some([(first, path), (second, _)]) => {
                Err(Error::Usage(format!("{first} and {second} are both {}; choose another name", shown(path))))
            }
            None => Ok(()),
        }
    }

    pub(super) fn open(&self) -> Result<impl BufRead + Send + use<>, Error> {
        let open = || -> io::Result<Box<dyn Read + Send>> {
            Ok(if self.is_stdin() { Box::new(io::stdin()) } else { Box::new(File::open(&self.0)?) })
        };
        open().and_then(text_reader).map_err(self.read_error())
    }

    pub(super) fn text(&self) -> Result<String, Error> {
        self.text_within(MAX_FILE_BYTES)
    }

    pub(super) fn text_within(&self, limit: u64) -> Result<String, Error> {
        let too_large = || InputError::new(past_size_limit(limit)).in_file(&self.name()).into();
        if !self.is_stdin() && self.0.metadata().is_ok_and(|file| file.len() > limit) {
            return Err(too_large());
        }
        let (mut input, mut bytes) = (self.open()?, Vec::new());
        input.by_ref().take(limit).read_to_end(&mut bytes).map_err(self.read_error())?;
        let is_whole = (bytes.len() as u64) < limit || input.fill_buf().map_err(self.read_error())?.is_empty();
        // Archives and spreadsheets have a NUL at once; further on, one may be in a comment.
        match (is_whole, bytes.iter().take(8).contains(&0)) {
            (false, _) => Err(too_large()),
            (true, true) => Err(InputError::new(NOT_TEXT).in_file(&self.name()).into()),
            (true, false) => Ok(decode_text(bytes)),
        }
    }

    /// Runs `parse` on the file's text, and names the file in any complaint.
    pub(super) fn parse<T>(&self, parse: impl FnOnce(&str) -> Result<T, InputError>) -> Result<T, Error> {
        Ok(parse(&self.text()?).map_err(|error| error.in_file(&self.name()))?)
    }

    /// Fails unless `text`, which is this file's, reads as moves of `instance`, and prints its notes.
    pub(super) fn check_moves(&self, text: &str, instance: &Instance) -> Result<(), Error> {
        self.print_notes(&instance.notes_on_moves(text).map_err(|error| error.in_file(&self.name()))?);
        Ok(())
    }

    /// `text` is this file's.
    pub(super) fn source<S: Source>(&self, text: &str) -> Result<S, Error> {
        let (source, notes) = S::parse(text).map_err(|error| error.in_file(&self.name()))?;
        self.print_notes(&notes);
        Ok(source)
    }

    pub(super) fn dimacs(&self) -> Result<Dimacs, Error> {
        Dimacs::read(&mut self.open()?).inspect(|dimacs| self.print_notes(&dimacs.notes)).map_err(|error| match error {
            Error::Io { source, .. } => self.read_error()(source),
            other => other.in_file(&self.name()),
        })
    }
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
