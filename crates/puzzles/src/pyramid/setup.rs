//! Pyramid's rule files, deals and boards.

use base::count;
use base::input::{Document, InputError};
use engine::cards::{CardReader, Deck, DeckKeys, Heap, MOST_IN_ONE_DECK, Rows, read_size};
use engine::{Entry, Flag, IdleRule, Preset, RuleWords, Shuffle, Variant, presets};

use super::format::NAME;
use super::rules::{Position, Pyramid, Rules};

pub(super) struct PyramidVariant {
    deck: Deck,
    rules: Rules,
    rows: usize,
}

impl Default for PyramidVariant {
    fn default() -> Self {
        Self { deck: Deck::usual(), rules: Rules { redeals: Some(2), clear_stock: false }, rows: 7 }
    }
}

fn cards_in(rows: usize) -> usize {
    rows * (rows + 1) / 2
}

const RULE_FLAGS: &[Flag] = &[
    Flag::value("redeals", "N", "Pyramid: times the waste may be turned over, or `unlimited`"),
    Flag::switch("clear-stock", "clear_stock", "yes", "Pyramid: the stock and the waste must be cleared too"),
    Flag::switch("no-clear-stock", "clear_stock", "no", "Pyramid: only the pyramid must be cleared"),
];

impl Rules {
    fn changed(self, keys: &mut Document) -> Result<Self, InputError> {
        // JSON's null is no limit here, and not a missing key.
        let unless_given = self.redeals.filter(|_| !keys.has("redeals"));
        Ok(Self {
            redeals: keys.take("redeals").map_or(Ok(unless_given), |field| field.limit(MOST_IN_ONE_DECK))?,
            clear_stock: keys.take("clear_stock").map_or(Ok(self.clear_stock), |field| field.flag())?,
        })
    }
}

impl Variant for PyramidVariant {
    type Game = Pyramid;
    const NAME: &str = NAME;
    const ABOUT: &str = "Clear a pyramid by removing pairs whose ranks add up to the king's";
    const PRESETS: &[Preset] = presets!("strict-pyramid");
    const DEAL_FLAGS: &[Flag] = &[
        Flag::value("ranks", "N", "Ranks in each suit. The pyramid keeps its share of the deck"),
        Flag::value("suits", "N", "Suits in the deck"),
        Flag::value("rows", "N", "Rows in the pyramid"),
    ];
    const RULE_FLAGS: &[Flag] = RULE_FLAGS;
    const RULE_WORDS: &[RuleWords] = &[
        RuleWords {
            key: "redeals",
            spelling: "`Redeals: N`, where 0 is one pass",
            usual: "unlimited",
            synonyms: &["redeal", "pass", "passes", "times through"],
        },
        RuleWords {
            key: "clear_stock",
            spelling: "`Clear-stock: yes` or `no`",
            usual: "no",
            synonyms: &["relaxed", "strict", "clear all", "all cards"],
        },
    ];
    const OWN_KEYS: &[&str] = &[];
    const PYSOL_RULES: &[(&str, &str)] = &[("clear_stock", "yes")];

    fn change(&mut self, keys: &mut Document) -> Result<(), InputError> {
        let room = self.deck.resize(keys, 1)?.share(cards_in(self.rows));
        self.rules = self.rules.changed(keys)?;
        let rows = keys.take("rows");
        self.rows = read_size(rows, 1)?.unwrap_or((2..).take_while(|&rows| cards_in(rows) <= room).last().unwrap_or(1));
        match rows.filter(|_| cards_in(self.rows) > self.deck.len()) {
            Some(field) => Err(field.error(format!(
                "{} take {} cards, but the deck has {}",
                count(self.rows, "row"),
                cards_in(self.rows),
                self.deck.len()
            ))),
            None => Ok(()),
        }
    }

    fn entries(&self) -> Vec<Entry> {
        [&self.deck.entries()[..], &self.rules.entries(), &[("rows", self.rows.to_string(), "a number")]].concat()
    }

    fn deal(&self, shuffle: Shuffle, preset: Option<&'static str>) -> Result<Pyramid, String> {
        let (mut cards, heap) = (shuffle.cards(&self.deck)?.into_iter(), Heap::of_peaks(1, self.rows));
        let places = cards.by_ref().take(heap.len()).map(Some).collect();
        let layout = Position { places, talon: cards.collect(), in_waste: 0, redealt: 0 };
        Ok(Pyramid { ranks: self.deck.ranks(), rules: self.rules, heap, layout, is_under_way: false, preset })
    }

    fn read(&self, document: &mut Document, preset: Option<&'static str>) -> Result<Pyramid, InputError> {
        let (rules, deck, mut reader) =
            (self.rules.changed(document)?, DeckKeys::take(document)?, CardReader::of_ranks(document, &self.deck));
        let (stock, waste) = (document.take_either("stock", "talon")?, document.take("waste"));
        let mut rows = Rows::take(document, "rows")?;
        document.finish()?;
        let is_all_pyramid = rows.lengths().into_iter().zip(1..).all(|(length, row)| length == row);
        let has_unkeyed_stock = stock.or(waste).is_none() && !document.is_json() && !is_all_pyramid;
        let rest = if has_unkeyed_stock { rows.split_off_rest(&Heap::peak_lines(1, self.rows)) } else { Vec::new() };
        rows.check_lengths(1..)?;
        let heap = Heap::of_peaks(1, rows.lengths().len());
        let (places, waste) = (rows.places_in(&heap, &mut reader, deck.is_under_way)?, reader.pile(waste)?);
        let (in_waste, talon) = (waste.len(), [waste, reader.stock(stock)?, reader.cards(&rest)?].concat());
        let ranks = deck.ranks(&mut reader, (&self.deck, preset), &[], document)?;
        Ok(Pyramid {
            ranks,
            rules,
            heap,
            layout: Position { places, talon, in_waste, redealt: 0 },
            is_under_way: deck.is_under_way,
            preset,
        })
    }

    fn is_dealt_as(&self, game: &Pyramid, document: &Document) -> bool {
        let is_whole =
            game.heap.lines.len() == self.rows && game.heap.len() + game.layout.talon.len() == self.deck.len();
        // Klondike's columns have the lengths of these rows.
        is_whole && Rows::could_be(document, &game.heap.lines) && !document.body().iter().any(|line| line.contains('<'))
    }

    fn under(game: &Pyramid, keys: &mut Document) -> Result<Pyramid, InputError> {
        Ok(Pyramid { rules: game.rules.changed(keys)?, ..game.clone() })
    }

    fn idle_rules(game: &Pyramid) -> Vec<IdleRule> {
        let changed = [
            ("redeals", game.rules.redeals != PyramidVariant::default().rules.redeals),
            ("clear_stock", game.rules.clear_stock),
        ];
        let idle = changed.into_iter().filter(|&(_, is_set)| is_set && game.layout.talon.is_empty());
        idle.map(|(key, _)| IdleRule::no_stock(key)).collect()
    }
}
