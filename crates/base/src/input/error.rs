//! Errors in users' text, with the file, the line and the place in it.

use std::fmt;

use crate::{EXCERPT, inert, one_line, printable};

/// Where a slice lies in the text that it was cut from. Readers pass slices around freely, and
/// only an error that reaches the top is turned into a line and column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place(usize);

impl Place {
    pub fn of(slice: &str) -> Self {
        Self(slice.as_ptr() as usize)
    }

    /// How many bytes into `text` this is, unless it lies before that.
    pub fn offset_in(self, text: &str) -> Option<usize> {
        self.0.checked_sub(Self::of(text).0)
    }
}

/// So many faults of one text are named.
const MOST_FAULTS: usize = 20;

/// A fault in a file or text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputError(Box<Details>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Details {
    message: String,
    file: Option<String>,
    line: Option<usize>,
    /// Set until [`InputError::located_in`] has turned it into `line` and `excerpt`.
    place: Option<Place>,
    /// The text before the fault and from it on, both cut short.
    excerpt: Option<(String, String)>,
    /// Further faults of the same text.
    others: Vec<InputError>,
}

impl InputError {
    /// A fault in a text as a whole.
    pub fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Details { message: inert(&message.into()), ..Details::default() }))
    }

    pub fn on_line(line: usize, message: impl Into<String>) -> Self {
        Self::new(message).moved_to_line(line)
    }

    pub fn at(slice: &str, message: impl Into<String>) -> Self {
        Self::at_place(Place::of(slice), message)
    }

    pub fn at_place(place: Place, message: impl Into<String>) -> Self {
        let mut error = Self::new(message);
        error.0.place = Some(place);
        error
    }

    /// A syntax error that serde found in `json`.
    pub fn from_json(json: &str, error: &serde_json::Error) -> Self {
        let line = json.split('\n').nth(error.line().saturating_sub(1)).unwrap_or(json);
        let from = line.floor_char_boundary(error.column().saturating_sub(1));
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        let hint = if error.is_eof() { "; is the file truncated?" } else { "" };
        Self::at(&line[from..], format!("bad JSON: {cause}{hint}"))
    }

    /// Adds further faults of the same text, less those at a place that has one.
    pub fn and(mut self, others: impl IntoIterator<Item = Self>) -> Self {
        for other in others.into_iter().take(2 * MOST_FAULTS) {
            let is_new =
                self.0.place != other.0.place && self.0.others.iter().all(|known| known.0.place != other.0.place);
            if is_new && self.0.others.len() + 1 < MOST_FAULTS {
                self.0.others.push(other);
            }
        }
        self
    }

    /// The further faults that were found in the same text. They are displayed after this one.
    pub fn others(&self) -> &[Self] {
        &self.0.others
    }

    fn map_others(&mut self, change: impl Fn(Self) -> Self) {
        self.0.others = std::mem::take(&mut self.0.others).into_iter().map(change).collect();
    }

    /// Finds the line and excerpt in `text`, from which the faulty slice was cut.
    pub fn located_in(mut self, text: &str) -> Self {
        self.map_others(|other| other.located_in(text));
        let offset = self.0.place.take().and_then(|place| place.offset_in(text));
        if let Some((before, after)) = offset.and_then(|offset| text.split_at_checked(offset)) {
            let line_start = before.rsplit('\n').next().unwrap_or_default();
            let skipped = line_start.chars().count().saturating_sub(EXCERPT);
            let line_end = after.lines().next().unwrap_or_default();
            self.0.line = Some(before.matches('\n').count() + 1);
            self.0.excerpt =
                Some((printable(line_start.chars().skip(skipped)), printable(line_end.chars().take(EXCERPT))));
        }
        self
    }

    pub fn reworded(mut self, message: impl Into<String>) -> Self {
        self.0.message = message.into();
        self
    }

    pub fn without_excerpt(mut self) -> Self {
        self.map_others(Self::without_excerpt);
        self.0.excerpt = None;
        self
    }

    /// For a text that was one line of a larger file.
    pub fn moved_to_line(mut self, line: usize) -> Self {
        self.map_others(|other| other.moved_to_line(line));
        self.0.line = Some(line);
        self
    }

    /// Names the file that the text came from.
    #[must_use]
    pub fn in_file(mut self, name: &str) -> Self {
        self.map_others(|other| other.in_file(name));
        self.0.file.get_or_insert_with(|| one_line(name));
        self
    }

    /// The cause, without the place.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The line, counting from 1, unless the fault is in the text as a whole.
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }

    /// The file, line and cause, without the excerpt below them.
    pub fn summary(&self) -> String {
        let Details { message, file, line, .. } = &*self.0;
        match (file, line) {
            (Some(file), Some(line)) => format!("{file}, line {line}: {message}"),
            (Some(file), None) => format!("{file}: {message}"),
            (None, Some(line)) => format!("line {line}: {message}"),
            (None, None) => message.clone(),
        }
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.summary())?;
        if let Some((before, after)) = &self.0.excerpt {
            write!(out, "\n  | {before}{after}\n  | {:1$}^", "", before.chars().count())?;
        }
        self.0.others.iter().try_for_each(|other| write!(out, "\nalso: {other}"))
    }
}

impl std::error::Error for InputError {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_mark_stands_under_the_fault() {
        let text = "first\n7♥ oops 8♥\nlast";
        let error = InputError::at(&text[11..15], "bad word").located_in(text).in_file("deal.txt");
        assert_eq!(error.to_string(), "deal.txt, line 2: bad word\n  | 7♥ oops 8♥\n  |    ^");
    }
}
