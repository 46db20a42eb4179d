//! Titles and comments as words, to find names and rules in them however they are written.

use std::ops::Range;

use itertools::Itertools;

/// Only so many comments are looked through, since each takes some microseconds.
const MOST_COMMENTS: usize = 10_000;
/// No title has more words, and looking through more would take long.
const MOST_WORDS: usize = 1000;

/// A line's words and numbers, in lower case and without punctuation.
pub struct Prose(pub Vec<String>);

impl Prose {
    pub fn of(line: &str) -> Self {
        let runs = line.split(|c: char| !c.is_alphanumeric()).flat_map(|run| {
            // `draw1` is two words, but `d4` is one.
            let word_length = run.find(|c: char| c.is_ascii_digit()).filter(|&length| length >= 3);
            <[&str; 2]>::from(run.split_at(word_length.unwrap_or(0)))
        });
        Self(runs.filter(|word| !word.is_empty()).take(MOST_WORDS).map(str::to_lowercase).collect())
    }

    /// The letters and digits of `text` in lower case, by which names are compared.
    pub fn letters(text: &str) -> String {
        text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
    }

    /// Each run of words that spells `phrase`, so that `Free Cell` and `freecell` are the same.
    pub fn find(&self, phrase: &str) -> impl Iterator<Item = Range<usize>> + use<'_> {
        let letters = Self::letters(phrase);
        (0..self.0.len()).filter_map(move |start| {
            let mut rests = self.0[start..].iter().scan(letters.as_str(), |rest, word| {
                *rest = rest.strip_prefix(word.as_str())?;
                Some(*rest)
            });
            rests.position(str::is_empty).map(|last| start..start + last + 1)
        })
    }

    pub fn has_any(&self, phrases: &[&str]) -> bool {
        phrases.iter().any(|phrase| self.find(phrase).next().is_some())
    }

    /// The same words less `phrases`.
    pub fn without<'a>(mut self, phrases: impl IntoIterator<Item = &'a str>) -> Self {
        for phrase in phrases {
            self.find(phrase).flatten().collect_vec().into_iter().for_each(|index| self.0[index].clear());
            self.0.retain(|word| !word.is_empty());
        }
        self
    }
}

/// Whether `written` is `word` or a slip away from it.
pub fn is_nearly(written: &str, word: &str) -> bool {
    written.len() < 2 * word.len() && strsim::damerau_levenshtein(written, word) <= 1 + word.len() / 6
}

/// Whether a line has a word of some language, as no row of cards, pegs or numbers does.
pub fn has_word(line: &str) -> bool {
    let is_word = |run: &str| run.len() >= 3 && !run.chars().all(|letter| "oOxX".contains(letter));
    line.split(|c: char| !c.is_alphabetic()).any(is_word)
}

/// The first of the lines that start with one of `marks`, less the mark.
pub fn comments<'a>(text: &'a str, marks: &'a [&str]) -> impl Iterator<Item = &'a str> {
    let comment = |line: &'a str| marks.iter().find_map(|mark| super::trim(line).strip_prefix(mark));
    text.lines().filter_map(comment).take(MOST_COMMENTS)
}

/// Like [`comments`], for an instance. In the text form a comment may also end a line.
pub fn instance_comments(text: &str) -> impl Iterator<Item = &str> {
    let may_end_lines = !text.contains('{');
    let at_ends = text.lines().filter(move |line| may_end_lines && !super::trim(line).starts_with('#'));
    comments(text, &["#", "//"]).chain(at_ends.filter_map(|line| Some(line.split_once('#')?.1)).take(MOST_COMMENTS))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_phrase_is_found_however_it_is_spaced_but_only_as_whole_words() {
        for (line, found) in [("FreeCell #7", true), ("my free-cell", true), ("FREE CELL1", true), ("freecells", false)]
        {
            assert_eq!(Prose::of(line).has_any(&["Free Cell"]), found, "{line}");
        }
    }
}
