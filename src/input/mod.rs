//! Reading what users give us: bytes to text, text to keys and words, and errors that point at
//! the place.

mod document;
mod error;
mod field;
mod limits;
mod mend;
mod records;
mod text;

pub(crate) use document::Document;
pub use error::InputError;
pub(crate) use error::{Place, inert, one_line, quoted};
pub(crate) use field::{Field, Word};
pub(crate) use limits::{MAX_FILE_BYTES, MAX_LOG_BYTES, check_json_size, past_size_limit};
pub(crate) use mend::{is_json, plain, read_mended};
pub(crate) use records::Records;
pub(crate) use text::{content_lines, decode_text, split_words, text_reader, trim};
