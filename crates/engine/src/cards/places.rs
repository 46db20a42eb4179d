//! Reads rows of places, each of which holds a card or none.

use base::count;
use base::input::{Document, Field, InputError, Word};
use itertools::Itertools;

use super::lines::{check_size, first_card, has_only_ranks, joined, line_words, looks_like_column};
use super::typed::take_lines;
use super::{Card, CardReader, Heap, is_no_card, is_unseen};

/// The words of each row, and the row as it was written.
pub struct Rows<'a>(Vec<(Vec<Word<'a>>, Field<'a>)>);

impl<'a> Rows<'a> {
    /// The list under `key` in JSON, or else the body.
    pub fn take(document: &mut Document<'a>, key: &'static str) -> Result<Self, InputError> {
        if let Some((false, field)) = take_lines(document)? {
            return Err(field.error("`lines` is columns, but this game is written by rows"));
        }
        check_size(document)?;
        let has_no_suits = first_card(document).is_none();
        let is_row = |line: &str| {
            looks_like_column(line)
                || has_no_suits && has_only_ranks(line)
                || line_words(line)
                    .iter()
                    .all(|word| is_no_card(&word.text) || is_unseen(&word.text) || word.text.parse::<Card>().is_ok())
        };
        let word = |item: &Field<'a>| if item.source() == "null" { Ok(Word::new(item.source())) } else { item.word() };
        let is_json = document.is_json();
        let words = |row: Field<'a>| match is_json {
            true => Ok((joined(row.items()?.iter().map(word).collect::<Result<Vec<_>, _>>()?), row)),
            false => Ok((line_words(row.source()), row)),
        };
        let rows: Vec<_> =
            document.take_rows(key, is_row)?.into_iter().map(words).collect::<Result<_, InputError>>()?;
        if rows.is_empty() { Err(InputError::new("there are no rows of cards")) } else { Ok(Self(rows)) }
    }

    /// Whether a board that names no game could be meant as rows of these lengths. Any 52 cards can be cut into them.
    pub fn could_be(document: &Document<'a>, wanted: &[usize]) -> bool {
        Self::take(&mut document.clone(), "rows")
            .is_ok_and(|rows| rows.lengths().starts_with(wanted) || rows.0.len() == 1)
    }

    pub fn lengths(&self) -> Vec<usize> {
        self.0.iter().map(|(words, _)| words.len()).collect()
    }

    pub fn words(&self) -> impl Iterator<Item = &Word<'a>> {
        self.0.iter().flat_map(|(words, _)| words)
    }

    /// In how many rows the lengths are not the `wanted` ones.
    pub fn misfits(&self, wanted: &[usize]) -> usize {
        self.lengths()
            .iter()
            .zip_longest(wanted)
            .filter(|pair| (*pair).both().is_none_or(|(found, wanted)| found != wanted))
            .count()
    }

    /// For a text that lists a whole deal without keys: cuts it into rows of the `wanted` lengths, and returns
    /// the cards that are over. Lines that are plainly meant as those rows are never cut elsewhere.
    pub fn split_off_rest(&mut self, wanted: &[usize]) -> Vec<Word<'a>> {
        let as_wanted = self.lengths().iter().zip(wanted).filter(|(found, wanted)| found == wanted).count();
        if 2 * as_wanted >= wanted.len() || self.words().count() <= wanted.iter().sum() {
            return self.0.split_off(wanted.len().min(self.0.len())).into_iter().flat_map(|(words, _)| words).collect();
        }
        let line = self.0[0].1;
        let mut words = std::mem::take(&mut self.0).into_iter().flat_map(|(words, _)| words);
        self.0 = wanted.iter().map(|&length| (words.by_ref().take(length).collect(), line)).collect();
        words.collect()
    }

    pub fn check_lengths(&self, wanted: impl IntoIterator<Item = usize>) -> Result<(), InputError> {
        match self.0.iter().zip(wanted).find_position(|((words, _), wanted)| words.len() != *wanted) {
            Some((index, ((words, row), wanted))) => Err(row.error(format!(
                "row {} has {}, but should have {wanted}; a place without a card is written as `--`, or in JSON as null",
                index + 1,
                count(words.len(), "place")
            ))),
            None => Ok(()),
        }
    }

    pub fn places(&self, reader: &mut CardReader) -> Result<Vec<Option<Card>>, InputError> {
        self.words()
            .map(|word| if is_no_card(&word.text) { Ok(None) } else { Ok(reader.cards([word])?.pop()) })
            .collect()
    }

    /// Like [`Rows::places`], where a card leaves only once it is uncovered.
    pub fn places_in(
        &self,
        heap: &Heap,
        reader: &mut CardReader,
        is_under_way: bool,
    ) -> Result<Vec<Option<Card>>, InputError> {
        let places = self.places(reader)?;
        for (place, word) in self.words().enumerate().filter(|&(place, _)| places[place].is_none()) {
            if let Some(&cover) = heap.covers[place].iter().find(|&&cover| places[cover].is_some()) {
                let cover = &self.words().nth(cover).expect("each place has a word").text;
                return Err(word.error(format!("this place has no card, but {cover} still lies on it")));
            } else if !is_under_way {
                return Err(word.error("this place has no card; if the game has begun, state `under_way: yes`, and leave out the cards that have gone"));
            }
        }
        Ok(places)
    }
}
