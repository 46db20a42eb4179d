//! A board as a player types it: his names for the piles, and all of his slips at once.

use base::input::{Document, InputError, Word};
use itertools::Itertools;

use super::board::pile_size;
use super::lines::{bare_rank, first_card, is_heading, line_words, parse_facing};
use super::{is_no_card, is_unseen, looks_like_column, pile_words};

/// Each key, and what else players call it.
const NAMES: [(&str, &[&str]); 4] = [
    ("stock", &["deck", "draw_pile", "stock_pile"]),
    ("waste", &["discard", "discards", "discard_pile", "waste_pile"]),
    ("foundations", &["foundation", "home", "home_cells"]),
    ("played", &["removed", "cleared", "gone"]),
];
/// Each may say how many cells there are, or which cards they hold.
const CELLS: [&str; 3] = ["cells", "free_cells", "freecells"];
const PILES: [&str; 9] =
    ["stock", "talon", "waste", "hole", "reserve", "played", "in_cells", "free_cells", "freecells"];

/// Gives the keys of a text the names that the readers know.
pub fn use_everyday_names(document: &mut Document) {
    if document.is_json() {
        return;
    }
    for (key, aliases) in NAMES {
        aliases.iter().for_each(|alias| document.rename(alias, key, |_| true));
    }
    let lists_cards =
        |value: &str| line_words(value).iter().any(|word| is_no_card(&word.text) || parse_facing(&word.text).is_ok());
    document.rename(CELLS[0], "in_cells", lists_cards);
    // Beside a list of their cards, a number could count only the cells that are free.
    if !document.has("in_cells") {
        CELLS[1..].iter().for_each(|alias| document.rename(alias, CELLS[0], |value| value.parse::<u32>().is_ok()));
    }
}

/// The words of a text that stand for cards. A reader stops at its first fault, and these show the others.
pub struct Slips<'a> {
    words: Vec<Word<'a>>,
    has_suits: bool,
}

impl<'a> Slips<'a> {
    /// `document` must be as it was before it was read.
    pub fn of(document: &Document<'a>) -> Self {
        let lines = document.body().iter().filter(|line| looks_like_column(line) && !is_heading(line));
        let piles = PILES.iter().filter_map(|key| document.peek(key)).filter(|field| pile_size(field).is_none());
        let in_piles =
            piles.filter(|_| !document.is_json()).flat_map(|field| pile_words(Some(field)).unwrap_or_default());
        let words = in_piles.chain(lines.flat_map(|line| line_words(line))).filter(|word| word.text != "/");
        let words = words.sorted_by_key(|word| word.place.offset_in(document.text())).collect();
        Self { words, has_suits: first_card(document).is_some() }
    }

    /// Those that are no cards.
    pub fn misspelt(&self, may_lack_suits: bool) -> impl Iterator<Item = InputError> {
        let is_mark = move |text: &str| {
            is_unseen(text) || is_no_card(text) || (may_lack_suits || !self.has_suits) && bare_rank(text).is_some()
        };
        self.words.iter().filter(move |word| !is_mark(&word.text)).filter_map(|word| word.parse(parse_facing).err())
    }

    /// The second place of each card that has two.
    pub fn doubled(&self) -> impl Iterator<Item = InputError> {
        let cards = self.words.iter().filter_map(|word| Some((parse_facing(&word.text).ok()?.0, word)));
        let advice = "the deck has only one, so change this or the other";
        cards
            .duplicates_by(|&(card, _)| card)
            .map(move |(card, word)| word.error(format!("{card} is listed twice; {advice}")))
    }
}
