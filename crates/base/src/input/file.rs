//! A user's file, however it was saved or packed.

use std::fs::File;
use std::io::{self, BufRead, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;

use super::{Error, InputError, MAX_FILE_BYTES, decode_text, past_size_limit, text_reader};
use crate::one_line;

const NOT_TEXT: &str = "it is not text, nor text in gzip, xz, bzip2 or zstd; unpack it, or save it as UTF-8";

/// A file to be read as text. The path `-` is standard input.
#[derive(Clone, Debug)]
pub struct InputFile {
    path: PathBuf,
    /// Its contents, if it is not on a disk.
    bytes: Option<Arc<[u8]>>,
}

impl<P: Into<PathBuf>> From<P> for InputFile {
    fn from(path: P) -> Self {
        Self { path: path.into(), bytes: None }
    }
}

impl InputFile {
    /// A file that has been received as `bytes`. Messages call it by `name`.
    pub fn in_memory(name: &str, bytes: impl Into<Arc<[u8]>>) -> Self {
        Self { path: name.into(), bytes: Some(bytes.into()) }
    }

    /// Its path, unless it is standard input.
    pub fn path(&self) -> Option<&Path> {
        Some(self.path.as_path()).filter(|_| !self.is_stdin())
    }

    /// What messages call it.
    pub fn name(&self) -> String {
        self.path().map_or("standard input".into(), |path| one_line(&path.to_string_lossy()))
    }

    /// Its text, unpacked and decoded.
    ///
    /// # Errors
    /// If it cannot be read, is not text, or is past the limit on a file's size.
    pub fn text(&self) -> Result<String, Error> {
        self.text_within(MAX_FILE_BYTES)
    }

    /// Runs `parse` on its text.
    ///
    /// # Errors
    /// Those of [`InputFile::text`] and of `parse`, with the file's name.
    pub fn parse<T, E: Into<Error>>(&self, parse: impl FnOnce(&str) -> Result<T, E>) -> Result<T, Error> {
        parse(&self.text()?).map_err(|error| error.into().in_file(&self.name()))
    }

    fn is_stdin(&self) -> bool {
        self.bytes.is_none() && self.path == Path::new("-")
    }

    pub fn read_error(&self) -> impl FnOnce(io::Error) -> Error + use<> {
        Error::io(format!("read {}", self.name()))
    }

    pub fn open(&self) -> Result<impl BufRead + Send + use<>, Error> {
        let open = || -> io::Result<Box<dyn Read + Send>> {
            Ok(match &self.bytes {
                Some(bytes) => Box::new(io::Cursor::new(Arc::clone(bytes))),
                None if self.is_stdin() => Box::new(io::stdin()),
                None => Box::new(File::open(&self.path)?),
            })
        };
        open().and_then(text_reader).map_err(self.read_error())
    }

    pub fn text_within(&self, limit: u64) -> Result<String, Error> {
        let too_large = || InputError::new(past_size_limit(limit)).in_file(&self.name()).into();
        if self.bytes.is_none() && !self.is_stdin() && self.path.metadata().is_ok_and(|file| file.len() > limit) {
            return Err(too_large());
        }
        let (mut input, mut bytes) = (self.open()?, Vec::new());
        input.by_ref().take(limit).read_to_end(&mut bytes).map_err(self.read_error())?;
        let is_whole = (bytes.len() as u64) < limit || input.fill_buf().map_err(self.read_error())?.is_empty();
        // Archives and spreadsheets have a NUL at once; further on, one may be in a comment.
        match (is_whole, bytes.iter().take(8).contains(&0)) {
            (false, _) => Err(too_large()),
            (true, true) => Err(InputError::new(NOT_TEXT).in_file(&self.name()).into()),
            (true, false) => Ok(decode_text(&bytes)),
        }
    }
}
