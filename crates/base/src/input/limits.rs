//! Limits on a text, checked in one pass before anything is built from it. Within them, reading
//! takes well under a gigabyte.

use super::InputError;

/// The most that an instance, a move list, a source or one line of a stream may hold.
pub const MAX_FILE_BYTES: u64 = 64 << 20;
/// The most that a solver's output may hold.
pub const MAX_LOG_BYTES: u64 = 256 << 20;
/// The most words in a text, and the most commas, semicolons and tabs.
pub const MAX_WORDS: usize = 4_000_000;
const MAX_NESTING: usize = 100;

pub fn past_size_limit(limit: u64) -> String {
    format!("it is larger than the limit of {} MiB", limit >> 20)
}

/// Comments do not count, so that a win printed with its boards can be read back.
pub(super) fn check_words(text: &str, is_json: bool) -> Result<(), InputError> {
    if text.len() as u64 > MAX_FILE_BYTES {
        return Err(InputError::new(past_size_limit(MAX_FILE_BYTES)));
    }
    let (mut words, mut marks) = (0, 0);
    for line in text.split(['\n', '\r']).filter(|_| text.len() > MAX_WORDS) {
        let content = if is_json { line } else { line.split('#').next().unwrap_or_default() };
        // A line of JSON counts even if it is only quotes.
        words += super::split_words(content).take(MAX_WORDS + 1).count().max(usize::from(is_json));
        marks += content.matches([',', ';', '\t']).take(MAX_WORDS + 1).count();
        if words.max(marks) > MAX_WORDS {
            return Err(InputError::at(
                line,
                format!("there are more than {MAX_WORDS} words or cells, which is the limit"),
            ));
        }
    }
    Ok(())
}

pub fn check_json_size(json: &str) -> Result<(), InputError> {
    check_words(json, true).and_then(|()| check_nesting(json))
}

pub(super) fn check_nesting(json: &str) -> Result<(), InputError> {
    let (mut depth, mut in_string, mut is_escaped) = (0usize, false, false);
    for (at, byte) in json.bytes().enumerate() {
        match byte {
            _ if std::mem::take(&mut is_escaped) => {}
            b'\\' => is_escaped = in_string,
            b'"' => in_string = !in_string,
            b'[' | b'{' if !in_string && depth == MAX_NESTING => {
                let message = format!("the JSON is nested more than {MAX_NESTING} deep, which is the limit");
                return Err(InputError::at(&json[at..], message));
            }
            b'[' | b'{' if !in_string => depth += 1,
            b']' | b'}' if !in_string => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    Ok(())
}
