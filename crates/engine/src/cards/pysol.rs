//! PySolFC's game numbers, and the two shuffles behind them.

use std::fmt;
use std::str::FromStr;

use base::{quoted, shuffle_by};
use itertools::iproduct;
use rand_mt::Mt;

use super::Card;

/// From this number on, a game without the prefix `ms` is shuffled by the Mersenne Twister.
const FIRST_TWISTER_GAME: u128 = 32_000;
const MAX_GAME: u128 = 10u128.pow(20) - 1;

/// One of PySolFC's game numbers. It is read from text, such as `24` or `ms24`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PysolNumber {
    number: u128,
    /// Whether it has the prefix `ms`, which asks for the shuffle of Microsoft FreeCell.
    microsoft: bool,
}

impl PysolNumber {
    /// The highest Microsoft game number. From 2^31 on they are FreeCell Pro's, and use variants of the generator.
    pub const MOST_MICROSOFT: u64 = (1 << 33) - 1;

    /// A game number of Microsoft FreeCell, or of FreeCell Pro, which goes further.
    pub fn microsoft(number: u64) -> Result<Self, String> {
        match number {
            1..=Self::MOST_MICROSOFT => Ok(Self { number: number.into(), microsoft: true }),
            _ => Err(format!("{number} is not a Microsoft game number: 1 to {}", Self::MOST_MICROSOFT)),
        }
    }

    /// So many decks of 52 cards, in the order in which they are dealt.
    pub fn cards(self, decks: usize) -> Vec<Card> {
        self.cards_of(13, decks)
    }

    /// Like [`PysolNumber::cards`], for decks of so many ranks.
    pub fn cards_of(self, ranks: u32, decks: usize) -> Vec<Card> {
        let is_congruential = self.microsoft || self.number < FIRST_TWISTER_GAME;
        let suits = [Card::CLUBS, Card::SPADES, Card::HEARTS, Card::DIAMONDS];
        let mut cards: Vec<_> = if is_congruential && (ranks, decks) == (13, 1) {
            iproduct!(1..=13, 1..=4).map(|(rank, suit)| Card::new(rank, suit)).collect()
        } else {
            iproduct!(0..decks, suits, 1..=ranks).map(|(_, suit, rank)| Card::new(rank, suit)).collect()
        };
        if is_congruential {
            self.congruential_shuffle(&mut cards)
        } else {
            self.twister_shuffle(&mut cards)
        }
        cards.reverse();
        cards
    }

    fn congruential_shuffle(self, cards: &mut [Card]) {
        let mut state = self.number as u32;
        shuffle_by(cards, |bound| {
            state = state.wrapping_mul(214_013).wrapping_add(2_531_011);
            let drawn = match self.number >> 31 {
                0 => state >> 16 & 0x7FFF,
                1 => state >> 16 | 0x8000,
                _ => (state >> 16) + 1,
            };
            drawn as usize % bound
        });
    }

    fn twister_shuffle(self, cards: &mut [Card]) {
        let words = (0..4).map(|word| self.number >> (32 * word)).take_while(|&rest| rest != 0);
        let mut twister = Mt::new_with_key(words.map(|rest| rest as u32));
        shuffle_by(cards, |bound| {
            let (high, low) = (twister.next_u32() >> 5, twister.next_u32() >> 6);
            let fraction = (f64::from(high) * f64::from(1 << 26) + f64::from(low)) / (1u64 << 53) as f64;
            (fraction * bound as f64) as usize
        });
    }
}

impl FromStr for PysolNumber {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        // PySolFC shows long numbers in groups.
        let plain = text.to_ascii_lowercase().replace([' ', '#'], "");
        let plain = if plain.starts_with('-') { plain } else { plain.replace('-', "") };
        let (digits, microsoft) = plain.strip_prefix("ms").map_or((&*plain, false), |digits| (digits, true));
        let highest = if microsoft { Self::MOST_MICROSOFT.into() } else { MAX_GAME };
        match digits.parse() {
            Ok(number) if (1..=highest).contains(&number) => Ok(Self { number, microsoft }),
            _ => Err(format!(
                "{} is not a PySolFC game number: 1 to {MAX_GAME}, or ms1 to ms{}",
                quoted(text),
                Self::MOST_MICROSOFT
            )),
        }
    }
}

impl fmt::Display for PysolNumber {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}{}", if self.microsoft { "ms" } else { "" }, self.number)
    }
}
