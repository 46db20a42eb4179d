//! An instance file as keys and a body, whether it is JSON or the text form. A game's reader
//! takes the keys that it knows, and any that are left over are an error.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use itertools::Itertools;
use serde::de::Deserializer;

use super::field::Pairs;
use super::{Field, InputError, MAX_TITLES, Note, Place, content_lines, has_word, is_nearly, split_json, trim};
use crate::quoted;

/// The most keys that a document may have; no game has nearly as many.
const MAX_KEYS: usize = 1000;

#[derive(Clone)]
struct Entry<'a> {
    /// In lower case, with `_` between its words.
    key: String,
    key_as_written: Cow<'a, str>,
    place: Place,
    value: &'a str,
    value_place: Place,
    /// The whole line, in the text form.
    line: &'a str,
    is_json: bool,
}

impl<'a> Entry<'a> {
    fn field(&self, key: &'static str) -> Option<Field<'a>> {
        let is_given = !self.is_json || self.value != "null";
        is_given.then_some(Field { key, source: self.value, is_json: self.is_json, place: self.value_place })
    }
}

#[derive(Clone, Default)]
pub struct Document<'a> {
    /// The whole of a text form, comments and all.
    text: &'a str,
    entries: Vec<Entry<'a>>,
    /// The lines that the reader has set aside. Whether they may be passed over is checked later.
    titles: Vec<&'a str>,
    /// The other lines of a text form that are not `Key: value`.
    body: Vec<&'a str>,
    is_body_taken: bool,
    /// How many lines of the body stand above the first key, if there is one.
    lines_above_keys: Option<usize>,
    is_json: bool,
    /// The keys that were asked for, those of them that messages may suggest, and those that were there.
    taken_keys: Vec<&'static str>,
    known_keys: Vec<&'static str>,
    found_keys: Vec<&'static str>,
    pub notes: Vec<Note>,
    /// Present if the reader accepts pieces that are written as unseen.
    pub stand_ins: Option<Arc<StandIns>>,
}

/// The pieces to read in place of unseen ones. A first reading is given none, and leaves here those that they could be.
#[derive(Debug, Default)]
pub struct StandIns {
    pub given: Vec<String>,
    pub candidates: OnceLock<Vec<String>>,
}

impl<'a> Document<'a> {
    pub fn parse(text: &'a str) -> Result<Self, InputError> {
        match split_json(text) {
            Some((title, json)) => Ok(Self { titles: content_lines(title).collect(), ..Self::from_json(json)? }),
            None if content_lines(text).next().is_none() => Err(InputError::new("it is empty, or only comments")),
            None => Self::from_text(text),
        }
    }

    pub fn from_json(json: &'a str) -> Result<Self, InputError> {
        let mut reader = serde_json::Deserializer::from_str(json);
        let pairs = reader.deserialize_map(Pairs).map_err(|error| InputError::from_json(json, &error))?;
        if let Err(error) = reader.end() {
            let error = InputError::from_json(json, &error);
            return Err(
                error.reworded("there is more after the JSON object; for a file of many instances, use `solsat batch`")
            );
        }
        let mut document = Self { is_json: true, ..Self::default() };
        for (key, value) in pairs {
            let name = Field::json("a key", key.get()).word()?;
            document.insert(name.text, name.place, value.get(), value.get())?;
        }
        Ok(document)
    }

    fn from_text(text: &'a str) -> Result<Self, InputError> {
        let mut document = Self { text, ..Self::default() };
        for line in content_lines(text) {
            let Some((key, value)) = split_key(line) else {
                document.body.push(line);
                continue;
            };
            document.lines_above_keys.get_or_insert(document.body.len());
            document.insert(key.into(), Place::of(key), value, line)?;
        }
        Ok(document)
    }

    fn insert(
        &mut self,
        key_as_written: Cow<'a, str>,
        place: Place,
        value: &'a str,
        line: &'a str,
    ) -> Result<(), InputError> {
        let key = key_as_written
            .split(|c: char| c.is_whitespace() || c == '-')
            .filter(|word| !word.is_empty())
            .join("_")
            .to_lowercase();
        if self.entries.len() == MAX_KEYS {
            return Err(InputError::at_place(place, format!("there are more than {MAX_KEYS} keys")));
        }
        self.entries.push(Entry {
            key,
            key_as_written,
            place,
            value,
            value_place: Place::of(value),
            line,
            is_json: self.is_json,
        });
        Ok(())
    }

    pub fn is_json(&self) -> bool {
        self.is_json
    }

    pub fn text(&self) -> &'a str {
        self.text
    }

    /// Whether this is a board as PySolFC and Klondike-Solver write it: a text with `Talon:` and no `Game:`.
    pub fn is_talon_board(&self) -> bool {
        !self.is_json && self.states("talon") && !self.states("game")
    }

    pub fn has(&self, key: &str) -> bool {
        self.entries.iter().any(|entry| entry.key == key)
    }

    /// Whether the file or a flag gives `key`, even if it has been taken since.
    pub fn states(&self, key: &str) -> bool {
        self.has(key) || self.found_keys.contains(&key)
    }

    /// The lines of the text form that are neither `Key: value` nor set aside as titles.
    pub fn body(&self) -> &[&'a str] {
        &self.body
    }

    pub fn titles(&self) -> &[&'a str] {
        &self.titles
    }

    /// The lines that may prove to be titles, before it is known what the game's rows look like.
    pub fn heading(&self) -> impl Iterator<Item = &'a str> {
        self.titles.iter().chain(&self.body).copied().take(MAX_TITLES).filter(|line| has_word(line))
    }

    /// Each line of the text form that has a `#`, with what stands before that and after it.
    pub fn commented_lines(&self) -> impl Iterator<Item = (&'a str, &'a str, &'a str)> + use<'a> {
        self.text.lines().filter_map(|line| line.split_once('#').map(|(before, after)| (line, before, after)))
    }

    /// The text form before `slice`, and from its start on.
    fn around(&self, slice: &str) -> (&'a str, &'a str) {
        Place::of(slice).offset_in(self.text).and_then(|offset| self.text.split_at_checked(offset)).unwrap_or_default()
    }

    pub fn blank_lines_above(&self, row: &str) -> usize {
        self.around(row).0.lines().rev().take_while(|line| trim(line).is_empty()).count()
    }

    pub fn blank_lines_below(&self, row: &str) -> usize {
        self.around(row).1.lines().skip(1).take_while(|line| trim(line).is_empty()).count()
    }

    /// Whether a comment or a key stands between a row and the one above it.
    pub fn is_under_heading(&self, row: &str) -> bool {
        let above = self.around(row).0.lines().map(trim).rfind(|line| !line.is_empty());
        above.is_some_and(|line| line.starts_with('#') || content_lines(line).any(|line| split_key(line).is_some()))
    }

    /// The index of the first row of the body that has more blank lines above it than some other has.
    pub fn row_after_gap(&self) -> Option<usize> {
        let gaps = || self.body.iter().skip(1).map(|row| self.blank_lines_above(row));
        let usual = gaps().min().filter(|_| self.is_spaced_out()).unwrap_or(0);
        gaps().position(|gap| gap > usual).map(|index| index + 1)
    }

    /// Whether a blank line follows every line but the last, as some programs paste text.
    pub fn is_spaced_out(&self) -> bool {
        self.text.lines().tuple_windows().all(|(line, next)| trim(line).is_empty() || trim(next).is_empty())
    }

    /// The row straight under a key that has no value, which may have been meant as its value.
    pub fn row_under_empty(&self, field: &Field) -> Option<&'a str> {
        let below = self.around(field.source).1.split_once('\n').filter(|_| field.source.is_empty())?.1;
        content_lines(below).next().filter(|line| split_key(line).is_none())
    }

    /// Gives `key` a value in the text form's syntax, in place of any that the file has.
    pub fn set(&mut self, key: &'static str, value: &'a str) {
        self.put(key, &Field::new(key, value, false));
    }

    /// Like [`Document::set`], for a value that stands for `original`, at which any error points.
    pub fn set_from(&mut self, key: &'static str, value: &'a str, original: &Field) {
        self.put(key, &Field { place: original.place, ..Field::new(key, value, false) });
    }

    /// Gives `key` the value of a field from elsewhere.
    pub fn put(&mut self, key: &'static str, &Field { source, is_json, place, .. }: &Field<'a>) {
        self.entries.retain(|entry| entry.key != key);
        let (key, key_as_written) = (key.into(), key.into());
        self.entries.push(Entry {
            key,
            key_as_written,
            place,
            value: source,
            value_place: place,
            line: source,
            is_json,
        });
    }

    /// Reads the key `alias` as `key`, if its value `is_meant` so and there is no such key yet.
    pub fn rename(&mut self, alias: &str, key: &str, is_meant: impl Fn(&str) -> bool) {
        let is_free = !self.has(key);
        if let Some(entry) =
            self.entries.iter_mut().find(|entry| is_free && entry.key == alias && is_meant(entry.value))
        {
            entry.key = key.into();
        }
    }

    /// A key's value, which stays in the document.
    pub fn peek(&self, key: &'static str) -> Option<Field<'a>> {
        self.entries.iter().find(|entry| entry.key == key)?.field(key)
    }

    /// Removes a key and returns its value. JSON's `null` counts as absent.
    pub fn take(&mut self, key: &'static str) -> Option<Field<'a>> {
        self.known_keys.push(key);
        self.take_unlisted(key)
    }

    /// Like [`Document::take`], for a key that messages should not advertise.
    pub fn take_unlisted(&mut self, key: &'static str) -> Option<Field<'a>> {
        self.taken_keys.push(key);
        let entry = self.entries.remove(self.entries.iter().position(|entry| entry.key == key)?);
        entry.field(key).inspect(|_| self.found_keys.push(key))
    }

    /// Like [`Document::take`], for a key that has a second name.
    pub fn take_either(&mut self, key: &'static str, alias: &'static str) -> Result<Option<Field<'a>>, InputError> {
        match (self.take(key), self.take_unlisted(alias)) {
            (Some(_), Some(second)) => {
                Err(second.error(format!("`{alias}` is another name for `{key}`; give only one")))
            }
            (first, second) => Ok(first.or(second)),
        }
    }

    /// The rows of a board: in JSON the list under `key`, and in text the body. Lines above the
    /// first key, or at the top if there is none, are set aside as titles until one looks like a row.
    pub fn take_rows(
        &mut self,
        key: &'static str,
        looks_like_row: impl Fn(&str) -> bool,
    ) -> Result<Vec<Field<'a>>, InputError> {
        if self.is_json {
            return match self.take(key) {
                Some(rows) => rows.items(),
                None => Err(self
                    .misspelling_of(key)
                    .unwrap_or_else(|| InputError::new(format!("the key `{key}` is missing")))),
            };
        }
        // A line such as `Columns:` only announces them.
        self.entries.retain(|entry| !(entry.value.is_empty() && [key, "tableau"].contains(&entry.key.as_str())));
        let most_titles = self.lines_above_keys.unwrap_or(self.body.len().saturating_sub(1));
        let rows = self.take_body_under_titles(most_titles, looks_like_row);
        Ok(rows.iter().map(|&source| Field::new(key, source, false)).collect())
    }

    /// The body, for a form that needs no key, so that a title may stand under the keys as well.
    pub fn take_body(&mut self, looks_like_row: impl Fn(&str) -> bool) -> &[&'a str] {
        let most_titles = self.lines_above_keys.unwrap_or(0).max(self.body.len().saturating_sub(1));
        self.take_body_under_titles(most_titles, looks_like_row)
    }

    /// For a form whose cards are all under keys: lines at the top that do not look like rows are titles.
    pub fn set_titles_aside(&mut self, looks_like_row: impl Fn(&str) -> bool) {
        self.take_body_under_titles(self.body.len(), looks_like_row);
        self.is_body_taken = false;
    }

    fn take_body_under_titles(&mut self, most_titles: usize, looks_like_row: impl Fn(&str) -> bool) -> &[&'a str] {
        let titles = self.body.iter().take(most_titles).take_while(|line| !looks_like_row(line)).count();
        self.titles.extend(self.body.drain(..titles));
        self.is_body_taken = true;
        &self.body
    }

    /// Like [`Document::take_rows`] in the text form, for a game whose rows can look like keys.
    /// Call it after taking the real keys.
    pub fn take_lines(&mut self, looks_like_row: impl Fn(&str) -> bool) -> Vec<&'a str> {
        let rows = self.take_rows("rows", looks_like_row).unwrap_or_default();
        let like_keys =
            self.entries.extract_if(.., |entry| !self.taken_keys.contains(&&*entry.key)).map(|entry| entry.line);
        rows.iter().map(Field::source).chain(like_keys).sorted_by_key(|line| line.as_ptr()).collect()
    }

    /// Fails on any key or row that was not taken.
    pub fn finish(&self) -> Result<(), InputError> {
        if let Some(row) = self.body.first().filter(|_| !self.is_body_taken) {
            return Err(InputError::at(row, format!("{} belongs to no key", quoted(row))));
        }
        if let Some(again) = self.entries.iter().find(|entry| self.taken_keys.contains(&&*entry.key)) {
            return Err(InputError::at_place(
                again.place,
                format!("the key {} is given twice", quoted(&again.key_as_written)),
            ));
        }
        let unknown = |entry: &Entry| {
            let hint = if self.is_json { "" } else { "; if this is a title or a note, and no rule, put # before it" };
            let known = self.known_keys.iter().unique().join(", ");
            InputError::at_place(
                entry.place,
                format!("unknown key {}; the keys are {known}{hint}", quoted(&entry.key_as_written)),
            )
        };
        let misspelt = self.known_keys.iter().filter_map(|key| self.misspelling_of(key));
        let mut faults = misspelt.chain(self.entries.iter().map(unknown));
        faults.next().map_or(Ok(()), |first| Err(first.and(faults)))
    }

    /// An error for a leftover key that is nearly `key`.
    pub fn misspelling_of(&self, key: &str) -> Option<InputError> {
        let entry = self.entries.iter().find(|entry| is_nearly(&entry.key, key))?;
        Some(InputError::at_place(
            entry.place,
            format!("unknown key {}; did you mean `{key}`?", quoted(&entry.key_as_written)),
        ))
    }
}

/// A key is a word or a few, at least two letters in all. A lone letter that goes straight on after
/// the colon is the rank of a card such as `A:5`.
fn split_key(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.split_once(':')?;
    let key = trim(key);
    let ends_in_card = value.starts_with(char::is_alphanumeric)
        && key.rsplit(char::is_whitespace).next().is_some_and(|last| last.len() == 1);
    let is_key = key.len() >= 2
        && !ends_in_card
        && key.starts_with(|c: char| c.is_ascii_alphabetic())
        && key.chars().all(|c| c.is_ascii_alphabetic() || c.is_whitespace() || c == '_' || c == '-');
    is_key.then(|| (key, trim(value)))
}
