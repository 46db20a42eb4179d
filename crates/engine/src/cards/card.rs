//! One card, and how it is written.

use std::fmt;
use std::str::FromStr;

use base::input::split_words;
use base::quoted;
use sat::Name;

pub const MAX_CARDS: usize = 1_000_000;

const SUIT_LETTERS: [char; 4] = ['C', 'D', 'H', 'S'];
const SUIT_WORDS: [&str; 4] = ["clubs", "diamonds", "hearts", "spades"];
const FACES: [(char, u32); 5] = [('A', 1), ('T', 10), ('J', 11), ('Q', 12), ('K', 13)];

/// Ranks and suits both count from 1. Suits 1 to 4 are clubs, diamonds, hearts and spades.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Card {
    /// The suit.
    pub suit: u32,
    /// The rank, of which 1 is the ace.
    pub rank: u32,
}

impl Card {
    pub const CLUBS: u32 = 1;
    pub const DIAMONDS: u32 = 2;
    pub const HEARTS: u32 = 3;
    pub const SPADES: u32 = 4;

    /// The card of this rank and suit. It is written and read as in `7H`.
    pub const fn new(rank: u32, suit: u32) -> Self {
        Self { suit, rank }
    }

    /// Beyond four suits the colours repeat: black, red, red, black.
    pub fn is_red(self) -> bool {
        matches!(self.suit % 4, 2 | 3)
    }

    /// The letter of one of the four suits, or else its number.
    pub fn suit_name(suit: u32) -> String {
        SUIT_LETTERS.get(suit as usize - 1).map_or_else(|| suit.to_string(), char::to_string)
    }

    pub fn suit_in_words(suit: u32) -> String {
        SUIT_WORDS.get(suit as usize - 1).map_or_else(|| format!("suit {suit}"), |&word| word.into())
    }

    /// Reads a suit's letter, symbol or number.
    pub fn parse_suit(text: &str) -> Option<u32> {
        match text {
            "C" | "c" | "♣" | "♧" => Some(Self::CLUBS),
            "D" | "d" | "♦" | "♢" => Some(Self::DIAMONDS),
            "H" | "h" | "♥" | "♡" | "❤" => Some(Self::HEARTS),
            "S" | "s" | "♠" | "♤" => Some(Self::SPADES),
            _ => parse_positive(text),
        }
    }

    /// Reads suits by their letters, symbols or names, as in `SH` or `spades, hearts`.
    pub fn parse_suits(text: &str) -> Result<Vec<u32>, String> {
        let by_symbol = |symbol: char| {
            let refusal = || format!("{} is not a suit; the suits are C, D, H and S", quoted(&symbol.to_string()));
            Self::parse_suit(&symbol.to_string()).ok_or_else(refusal)
        };
        let by_name = |word: &str| (1..).zip(SUIT_WORDS).find(|(_, name)| name.eq_ignore_ascii_case(word));
        let suits =
            |word| by_name(word).map_or_else(|| word.chars().map(by_symbol).collect(), |(suit, _)| vec![Ok(suit)]);
        split_words(text).filter(|word| !word.eq_ignore_ascii_case("and")).flat_map(suits).collect()
    }

    /// Reads a card of a board, whose suit may come first, as in `H7`. In a move, `c7` would be a column.
    pub fn parse_either_way(text: &str) -> Result<Self, String> {
        let suit_first = || {
            let (suit, rank) = text.split_at(text.chars().next().filter(|first| !first.is_ascii_digit())?.len_utf8());
            let rank = Self::parse_rank(rank).filter(|&number| rank != "1" && number <= 13)?;
            Some(Self::new(rank, Self::parse_suit(suit)?))
        };
        text.parse().or_else(|why| suit_first().ok_or(why))
    }

    pub fn parse_rank(text: &str) -> Option<u32> {
        let face = FACES
            .iter()
            .find(|(letter, _)| text.len() == 1 && text.starts_with([*letter, letter.to_ascii_lowercase()]));
        face.map(|&(_, rank)| rank).or_else(|| parse_positive(text))
    }
}

/// Numbers too large for any deck come back as `u32::MAX`, so that the message can say so.
fn parse_positive(text: &str) -> Option<u32> {
    let digits = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    digits.then(|| text.parse().unwrap_or(u32::MAX)).filter(|&number| number > 0)
}

impl FromStr for Card {
    type Err = String;

    fn from_str(written: &str) -> Result<Self, String> {
        let text = written.trim();
        let parts = text.split_once(':').or_else(|| {
            let (start, last) = text.char_indices().next_back()?;
            (!last.is_ascii_digit()).then(|| text.split_at(start))
        });
        match parts.and_then(|(rank, suit)| Some(Self::new(Self::parse_rank(rank)?, Self::parse_suit(suit)?))) {
            Some(card) if card.rank.max(card.suit) as usize > MAX_CARDS => {
                Err(format!("{} is beyond the limit of {MAX_CARDS} cards in a deck", quoted(written)))
            }
            Some(card) => Ok(card),
            None if !text.is_empty() && text.chars().all(|c| "?*xX_-".contains(c)) => Err(format!(
                "{} is not a card; every card must be known, the face-down ones too: write them as <7D>",
                quoted(written)
            )),
            None if Self::parse_rank(text).is_some() => Err(format!(
                "{} is not a card, since it has no suit; write one after it, as in {text}S",
                quoted(written)
            )),
            None => Err(format!(
                "{} is not a card; write the rank and then the suit, as in AS, 7D, TH or 10H",
                quoted(written)
            )),
        }
    }
}

impl From<Card> for Name {
    fn from(card: Card) -> Self {
        Self::piece(card)
    }
}

impl fmt::Display for Card {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match FACES.iter().find(|&&(_, rank)| rank == self.rank) {
            Some((letter, _)) => write!(out, "{letter}")?,
            None => write!(out, "{}", self.rank)?,
        }
        match SUIT_LETTERS.get((self.suit as usize).wrapping_sub(1)) {
            Some(letter) => write!(out, "{letter}"),
            None => write!(out, ":{}", self.suit),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_card_agree() {
        for text in ["TH", "th", "10H", "10♥", "10:3", "t:h", " 10h "] {
            assert_eq!(text.parse(), Ok(Card::new(10, Card::HEARTS)), "{text}");
        }
    }

    #[test]
    fn every_card_reads_back() {
        for card in (1..=30).flat_map(|rank| (1..=12).map(move |suit| Card::new(rank, suit))) {
            assert_eq!(card.to_string().parse(), Ok(card));
        }
    }

    #[test]
    fn non_cards_are_refused() {
        for text in [
            "",
            "H",
            "7",
            "77",
            "0H",
            "-7H",
            "+7H",
            "7X",
            "H7",
            "7:0",
            "7:",
            ":3",
            "7HH",
            "AKH",
            "♥",
            "??",
            "999999999H",
        ] {
            assert!(text.parse::<Card>().is_err(), "{text}");
        }
    }
}
