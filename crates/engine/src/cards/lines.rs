//! A board's lines in the text form, and the ways in which they could have been meant otherwise.

use std::borrow::Cow;

use base::input::{
    Document, Field, InputError, MAX_WORDS, Prose, Word, content_lines, doubtful_title, has_word, split_words, trim,
};
use base::quoted;
use itertools::Itertools;

use super::{Card, Deck, MAX_CARDS, is_unseen};

const USUAL_CARDS: usize = 52;
const USUAL_COLUMNS: usize = 7;
const LABELS: [&str; 5] = ["", "c", "col", "column", "pile"];

/// A line's label, such as `:`, `c1:` or `Column 1:`, and the rest.
fn split_label(line: &str) -> Option<(&str, &str)> {
    let (label, cards) = line.split_once(':')?;
    let name = trim(trim(label).trim_end_matches(|c: char| c.is_ascii_digit())).to_lowercase();
    // A card such as 7:5 goes straight on after its colon.
    let is_card = name.is_empty() && !trim(label).is_empty() && cards.starts_with(char::is_alphanumeric);
    (!is_card && LABELS.contains(&name.as_str())).then_some((trim(label), cards))
}

pub(super) fn is_labelled(line: &str) -> bool {
    split_label(line).is_some()
}

/// Whether a line heads the columns of a board by rows: with dashes as Freecell Solver does, or as `show` does.
pub(super) fn is_heading(line: &str) -> bool {
    let is_dashes = |word: &str| word.len() > 1 && word.bytes().all(|byte| byte == b'-');
    let is_name = |(word, number): (&str, usize)| word.eq_ignore_ascii_case(&format!("c{number}"));
    split_words(line).nth(1).is_some() && (split_words(line).all(is_dashes) || split_words(line).zip(1..).all(is_name))
}

/// The words of a column's line, less any label.
pub(super) fn line_words(line: &str) -> Vec<Word<'_>> {
    joined(split_words(split_label(line).map_or(line, |(_, cards)| cards)).map(Word::new))
}

/// The cards of a word such as `8STS4D`. A word in small letters, such as "acts", needs a digit to be read so.
fn parted(word: Word<'_>) -> Vec<Word<'_>> {
    let Cow::Borrowed(text) = word.text else { return vec![word] };
    let is_suit =
        |symbol: char| !symbol.is_ascii_digit() && Card::parse_suit(symbol.encode_utf8(&mut [0; 4])).is_some();
    let is_prose = text.contains(char::is_lowercase) && !text.contains(|c: char| c.is_ascii_digit());
    let is_card = |part: &str| part.parse::<Card>().is_ok_and(|card| card.rank <= 13);
    match text.len() > 3 && !is_prose && text.split_inclusive(is_suit).all(is_card) {
        true => text.split_inclusive(is_suit).take(MAX_CARDS + 1).map(Word::new).collect(),
        false => vec![word],
    }
}

/// Fails if the lines have too many words once the cards that run together are parted.
pub(super) fn check_size(document: &Document) -> Result<(), InputError> {
    let mut words = 0;
    for line in document.body().iter().filter(|_| document.text().len() > 2 * MAX_WORDS) {
        words += line_words(line).len();
        if words > MAX_WORDS {
            return Err(InputError::at(line, format!("there are more than {MAX_CARDS} cards, which is the limit")));
        }
    }
    Ok(())
}

/// The first card of a text that has a suit. A word such as "as" is not taken for one.
pub fn first_card(document: &Document) -> Option<Card> {
    let values = content_lines(document.text()).flat_map(|line| joined(split_words(line).map(Word::new)));
    values
        .filter(|word| !word.text.chars().all(char::is_lowercase))
        .find_map(|word| Some(parse_facing(&word.text).ok()?.0))
}

/// Whether a line could be a column or a row of a board whose cards have no suits.
pub(super) fn has_only_ranks(line: &str) -> bool {
    line_words(line)
        .iter()
        .all(|word| is_unseen(&word.text) || is_no_card(&word.text) || bare_rank(&word.text).is_some())
        && !line_words(line).iter().all(|word| is_no_card(&word.text))
}

/// A rank with no suit, and whether it is face down.
pub(super) fn bare_rank(text: &str) -> Option<(u32, bool)> {
    let inner = text.strip_prefix('<').and_then(|inner| inner.strip_suffix('>'));
    Card::parse_rank(inner.unwrap_or(text))
        .filter(|&rank| rank as usize <= MAX_CARDS)
        .map(|rank| (rank, inner.is_some()))
}

/// Joins a rank to a suit that was typed apart from it, and parts the cards that were run together.
pub(super) fn joined<'a>(words: impl IntoIterator<Item = Word<'a>>) -> Vec<Word<'a>> {
    let join = |rank: Word<'a>, suit: Word<'a>| {
        let is_suit = |text: &str| !text.starts_with(|c: char| c.is_ascii_digit()) && Card::parse_suit(text).is_some();
        match Card::parse_rank(rank.text.trim_start_matches('<')).is_some() && is_suit(suit.text.trim_end_matches('>'))
        {
            true => Ok(Word { text: format!("{}{}", rank.text, suit.text).into(), place: rank.place }),
            false => Err((rank, suit)),
        }
    };
    words.into_iter().coalesce(join).flat_map(parted).take(MAX_WORDS + 1).collect()
}

/// A title may hold a word such as "as" or "ah", but not mostly such words. In a line with no real
/// word, what starts like a card is more likely a mistyped one.
pub fn looks_like_column(line: &str) -> bool {
    let words = line_words(line);
    let is_slip = |word: &Word| {
        let starts_like_card =
            word.text.starts_with(|c: char| c.is_ascii_digit() || "<ATJQKCDHS".contains(c.to_ascii_uppercase()));
        starts_like_card && word.text.contains(char::is_alphabetic)
    };
    let cards = words.iter().filter(|word| is_unseen(&word.text) || parse_facing(&word.text).is_ok()).count();
    let marks = if cards > 0 { words.iter().filter(|word| is_no_card(&word.text)).count() } else { 0 };
    2 * cards + marks >= words.len() || !has_word(line) && words.iter().any(is_slip)
}

/// Fails if the lines that gave `deck` have a second reading. `piles` are the keys that hold cards. Where the
/// number of columns `is_certain`, no line can be another pile's, and no blank line a column.
pub fn check_lines(
    document: &Document,
    deck: &Deck,
    piles: &[Option<Field>],
    is_certain: bool,
) -> Result<(), InputError> {
    document.titles().iter().try_for_each(|title| check_title(title, deck))?;
    check_labels(document.body())?;
    if is_certain {
        return Ok(());
    }
    piles.iter().flatten().try_for_each(|pile| check_empty_pile(document, pile))?;
    let Some(&first) = document.body().first() else { return Ok(()) };
    let (columns, advice) = (document.body().len(), "write an empty column as `:`, or remove the blank lines");
    let blanks_below: usize = document.body().iter().map(|row| document.blank_lines_below(row)).sum();
    let with_blanks = [columns + blanks_below, columns + blanks_below + document.blank_lines_above(first)];
    let row_after_gap = document.row_after_gap().map(|index| document.body()[index]);
    // PySolFC writes an empty column as a blank line, even at either end, and names no game.
    let could_be_usual = deck.len() == USUAL_CARDS
        && columns < USUAL_COLUMNS
        && with_blanks.contains(&USUAL_COLUMNS)
        && !document.is_spaced_out();
    if could_be_usual && (row_after_gap.is_some() || !document.states("game")) {
        return Err(InputError::at(
            row_after_gap.unwrap_or(first),
            format!(
                "the board has {columns} columns, or {USUAL_COLUMNS} if its blank lines are empty columns; {advice}"
            ),
        ));
    }
    // Whoever writes `:` for an empty column does not write a blank line for one.
    match row_after_gap.filter(|_| !document.body().iter().any(|line| line.trim() == ":")) {
        Some(row) => Err(InputError::at(row, format!("the blank line above could be an empty column; {advice}"))),
        None => Ok(()),
    }
}

/// How people write a place without a card.
pub fn is_no_card(text: &str) -> bool {
    text.trim().chars().all(|c| "-_.□".contains(c))
        || ["null", "none", "empty"].iter().any(|word| text.eq_ignore_ascii_case(word))
}

/// The deck is only as large as its cards show, so a dropped row could take its kings or a suit along.
pub(super) fn check_title(title: &str, deck: &Deck) -> Result<(), InputError> {
    let last_suit = deck.suits().last().map_or(0, |&suit| suit.max(Card::SPADES));
    let extends_deck = |card: &Card| match deck.suits().binary_search(&card.suit) {
        Ok(_) => card.rank == deck.ranks() + 1,
        Err(_) => card.rank == 1 && card.suit <= last_suit + 1,
    };
    let words = title.split(|c: char| c.is_whitespace() || c.is_ascii_punctuation() && c != ':');
    let is_english = |word: &&str| word.starts_with(['a', 'A']) && word.ends_with(char::is_lowercase);
    if let Some(card) = words.filter(|word| !is_english(word)).flat_map(str::parse).find(extends_deck) {
        return Err(doubtful_title(title, &format!("could be a row of cards, since {card} is nowhere else")));
    }
    if Prose::of(title).0.iter().filter(|word| LABELS[2..].contains(&word.as_str())).count() > 1 {
        return Err(doubtful_title(title, "could head columns that run down the page, but a column is one line"));
    }
    Ok(())
}

/// Columns count from 1, or from 0 as in some programs.
fn check_labels(rows: &[&str]) -> Result<(), InputError> {
    let number = |row| split_label(row)?.0.trim_start_matches(|c: char| !c.is_ascii_digit()).parse::<usize>().ok();
    let first = usize::from(rows.first().is_none_or(|&row| number(row) != Some(0)));
    match rows.iter().zip(first..).find(|&(&row, place)| number(row).is_some_and(|label| label != place)) {
        Some((row, place)) => Err(InputError::at(
            row,
            format!(
                "this line is column {place}, but its label says otherwise; list the columns in order, empty ones too"
            ),
        )),
        None => Ok(()),
    }
}

pub(super) fn check_empty_pile(document: &Document, pile: &Field) -> Result<(), InputError> {
    let is_column =
        |row: &&str| is_labelled(row) || !line_words(row).iter().map(|word| word.text.starts_with('<')).all_equal();
    match document.row_under_empty(pile).filter(|row| !is_column(row)) {
        Some(_) => Err(pile.error(
            "the next line could be this pile or a column; put the pile's cards on this line, or remove it if there are none",
        )),
        None => Ok(()),
    }
}

pub(super) fn parse_facing(text: &str) -> Result<(Card, bool), String> {
    match text.trim().strip_prefix('<').map(|inner| inner.strip_suffix('>')) {
        None if text.starts_with(['[', '(']) => {
            Err(format!("{} is not a card; if it is face down, write it as <7D>", quoted(text)))
        }
        None => Ok((Card::parse_either_way(text)?, false)),
        Some(Some(inner)) => Ok((Card::parse_either_way(inner)?, true)),
        Some(None) => Err(format!(
            "{} has no closing >; give each face-down card its own brackets, as in <7D> <8S>",
            quoted(text)
        )),
    }
}
