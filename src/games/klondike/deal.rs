//! Deals a shuffled deck into a Klondike layout.

use super::rules::{Klondike, Rules};
use crate::base::count;
use crate::cards::{Card, Column, Deck, MAX_CARDS};
use crate::registry::{Flag, Settings, Shuffle};

pub(super) const FLAGS: &[Flag] = &[
    Flag::value("ranks", "N", "Ranks in each suit [default: 13]"),
    Flag::value("suits", "N", "Suits in the deck, coloured black, red, red, black and so on [default: 4]"),
    Flag::value("red-suits", "N", "Red suits, in place of --suits [default: 2]"),
    Flag::value("black-suits", "N", "Black suits, in place of --suits [default: 2]"),
    Flag::value("columns", "N", "Columns, of 1, 2, 3 and more cards [default: 7, or as many as the deck fills]"),
    Flag::value("stock", "N", "Cards kept back as the stock; any others are dealt across the columns [default: all]"),
];

pub(super) fn deal(shuffle: Shuffle, settings: &Settings) -> Result<Klondike, String> {
    let number = |name, least| settings.number(name, least..=MAX_CARDS);
    let suits: Vec<u32> = match (number("suits", 1)?, number("red-suits", 0)?, number("black-suits", 0)?) {
        (Some(suits), None, None) => (1..=suits as u32).collect(),
        (Some(_), ..) => return Err("give --suits, or --red-suits and --black-suits, not both".into()),
        (None, red, black) => {
            let of_colour = |red, wanted: Option<usize>| {
                (1..).filter(move |&suit| Card::new(1, suit).is_red() == red).take(wanted.unwrap_or(2))
            };
            of_colour(true, red).chain(of_colour(false, black)).collect()
        }
    };
    let deck = Deck::new(number("ranks", 1)?.unwrap_or(13) as u32, suits)?;
    let stock = number("stock", 0)?;
    let available = deck.len().checked_sub(stock.unwrap_or(0)).ok_or("the stock cannot be larger than the deck")?;
    let triangular = |width: usize| width as u64 * (width as u64 + 1) / 2;
    let width = number("columns", 1)?
        .unwrap_or_else(|| (1..=7).rfind(|&width| triangular(width) <= available as u64).unwrap_or(1));
    if triangular(width) > available as u64 {
        return Err(format!(
            "{} need {} cards, and there are only {available} to deal",
            count(width, "column"),
            triangular(width)
        ));
    }
    let extra = if stock.is_some() { available - triangular(width) as usize } else { 0 };
    // PySolFC's order: the face-down rows and then the face-up one, each from right to left.
    let rows = (1..width).chain([0]).flat_map(|first| (first..width).rev());
    let mut cards = shuffle.cards(&deck)?.into_iter();
    let columns = triangle(width, (0..width).cycle().take(extra).chain(rows), &mut cards);
    let foundations = vec![0; deck.suits().len()];
    Ok(Klondike { deck, rules: Rules::default(), columns, stock: cards.collect(), waste: Vec::new(), foundations })
}

/// Gives a card to each column in `order`. Only the top cards are face up.
pub(super) fn triangle(
    width: usize,
    order: impl Iterator<Item = usize>,
    cards: &mut impl Iterator<Item = Card>,
) -> Vec<Column> {
    let mut columns = vec![Column::default(); width];
    for (column, card) in order.zip(cards) {
        columns[column].face_down = columns[column].cards.len();
        columns[column].cards.push(card);
    }
    columns
}
