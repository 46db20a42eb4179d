//! Reading what users give us: bytes to text, text to keys and words, and errors and notes that
//! point at the place.

mod document;
mod error;
mod failure;
mod field;
mod file;
mod limits;
mod normalise;
mod note;
mod prose;
mod records;
mod text;
mod words;

pub use document::{Document, StandIns};
pub use error::InputError;
pub use error::Place;
pub use failure::Error;
pub use field::{Field, Word};
pub use file::InputFile;
pub use limits::{MAX_FILE_BYTES, MAX_LOG_BYTES, MAX_WORDS, check_json_size, past_size_limit};
pub use normalise::{plain, read_normalised, split_json};
pub use note::Note;
pub use note::{MAX_TITLES, doubtful_title, pass_over};
pub use prose::{Prose, comments, has_word, instance_comments, is_nearly};
pub use records::{RawRecord, Records};
pub use text::{decode_text, text_reader};
pub use words::{content_lines, split_words, trim};
