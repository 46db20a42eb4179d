//! Golf and Black Hole, whose cards lie in columns: their rule files, deals and boards.

use base::count;
use base::input::{Document, InputError};
use engine::cards::{Card, CardReader, Column, Deck, Heap, Setting, Usual, read_size, take_columns};
use engine::{Entry, Flag, Preset, RuleWords, Shuffle, Translation, Use, Variant, presets};
use itertools::Itertools;

use super::format::GOLF;
use super::keys::{Keys, OWN_KEYS, RULE_FLAGS, RULE_WORDS};
use super::rules::{Golf, Lines, Position, Rules};

/// Which card starts in the hole.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Hole {
    Dealt,
    /// The ace of the last suit, which is spades in the usual deck.
    Ace,
    None,
}

const HOLES: [(&str, Hole); 3] = [("dealt", Hole::Dealt), ("ace", Hole::Ace), ("none", Hole::None)];

pub(super) struct Columns {
    deck: Deck,
    rules: Rules,
    columns: usize,
    hole: Hole,
    stock: usize,
}

impl Default for Columns {
    fn default() -> Self {
        let rules = Rules { wrap: false, dead_kings: false, cells: 0 };
        Self { deck: Deck::usual(), rules, columns: 7, hole: Hole::Dealt, stock: 16 }
    }
}

impl Columns {
    /// How many cards are not in the hole.
    fn cards_to_lay(&self) -> usize {
        self.deck.len() - usize::from(self.hole != Hole::None)
    }

    fn heights(&self) -> Vec<usize> {
        let cards = self.cards_to_lay() - self.stock;
        (0..self.columns).map(|column| (cards + self.columns - 1 - column) / self.columns).collect()
    }

    /// A card on the wrong line would make another game.
    fn check_heights(&self, columns: &[Column], document: &Document) -> Result<(), InputError> {
        let (found, usual) = (columns.iter().map(|column| column.cards.len()).collect_vec(), self.heights());
        if found.iter().sorted().eq(usual.iter().sorted()) {
            return Ok(());
        }
        let column = found.iter().zip(&usual).position(|(found, usual)| found != usual).expect("they differ");
        let (has, should) = (count(found[column], "card"), usual[column]);
        Err(InputError::at(
            document.body().get(column).unwrap_or(&""),
            format!(
                "column {} has {has}, but is dealt {should}; a game with other columns states their number",
                column + 1
            ),
        ))
    }
}

impl Variant for Columns {
    type Game = Golf;
    const NAME: &str = GOLF;
    const ABOUT: &str = "Clear the columns by playing each card one rank from the last; also Black Hole and its kin";
    const PRESETS: &[Preset] = presets!("all-in-a-row" "black-hole" "dead-king-golf" "relaxed-golf" "worm-hole");
    const DEAL_FLAGS: &[Flag] = &[
        Flag::value("ranks", "N", "Ranks in each suit. The columns and the stock keep their share of the deck"),
        Flag::value("suits", "N", "Suits in the deck"),
        Flag::value("columns", "N", "Columns"),
        Flag::value("hole", "CARD", "What starts in the hole: the next card `dealt`, an `ace`, or `none`"),
        Flag::value("stock", "N", "Cards in the stock"),
    ];
    const RULE_FLAGS: &[Flag] = RULE_FLAGS;
    const RULE_WORDS: &[RuleWords] = RULE_WORDS;
    const OWN_KEYS: &[&str] = OWN_KEYS;
    const SOLVITAIRE: Option<Translation> = Some(Translation {
        sign: ("hole", "present"),
        defaults: &[("wrap", "yes"), ("columns", "8"), ("hole", "ace"), ("stock", "0")],
        groups: &[
            ("tableau_piles", &[("count", Use::As("columns")), ("build_policy", Use::Needed("no-build"))]),
            ("foundations", &[("present", Use::Needed("false"))]),
            ("cells", &[("count", Use::As("cells"))]),
            ("stock", &[("size", Use::As("stock")), ("deal_type", Use::Only(&["hole"]))]),
            (
                "hole",
                &[
                    ("present", Use::Needed("true")),
                    ("base_card", Use::Choice("hole", &[("A", "ace"), ("random", "dealt")])),
                    ("build_loops", Use::As("wrap")),
                ],
            ),
        ],
    });

    fn change(&mut self, keys: &mut Document) -> Result<(), InputError> {
        let resized = self.deck.resize(keys, 1)?;
        self.rules = self.rules.changed(keys)?;
        self.columns = read_size(keys.take("columns"), 1)?.unwrap_or(resized.share(self.columns).max(1));
        if let Some(field) = keys.take("hole") {
            let found =
                HOLES.iter().find(|(word, _)| field.word().is_ok_and(|given| given.text.eq_ignore_ascii_case(word)));
            self.hole = found.ok_or_else(|| field.expected("one of dealt, ace, none"))?.1;
        }
        let (stock, most) = (keys.take("stock"), self.cards_to_lay());
        self.stock = stock.map_or(Ok(resized.share(self.stock).min(most)), |field| {
            field.number(0..=most as u64).map(|size| size as usize)
        })?;
        Ok(())
    }

    fn entries(&self) -> Vec<Entry> {
        let hole = HOLES.iter().find(|&&(_, hole)| hole == self.hole).map_or("", |(word, _)| word);
        let layout = [
            ("columns", self.columns.to_string(), "a number"),
            ("hole", hole.into(), "dealt, ace, none"),
            ("stock", self.stock.to_string(), "a number"),
        ];
        [&self.deck.entries()[..], &self.rules.entries(), &layout].concat()
    }

    fn deal(&self, shuffle: Shuffle, preset: Option<&'static str>) -> Result<Golf, String> {
        let (mut cards, ace) = (shuffle.cards(&self.deck)?, Card::new(1, self.deck.suits().len() as u32));
        let laid = self.cards_to_lay() - self.stock;
        // PySolFC's All in a Row keeps the ace of spades for last.
        if self.hole == Hole::Ace || self.hole == Hole::None && matches!(shuffle, Shuffle::Pysol(_)) {
            cards.retain(|&card| card != ace);
            cards.insert(laid.min(cards.len()), ace);
        }
        let places = (0..self.columns)
            .flat_map(|column| cards[..laid].iter().skip(column).step_by(self.columns))
            .copied()
            .map(Some)
            .collect();
        let (hole, stock) = ((self.hole != Hole::None).then(|| cards[laid]), cards[cards.len() - self.stock..].into());
        let (heap, layout) = (Heap::of_columns(self.heights()), Position { places, cells: Vec::new(), hole, stock });
        Ok(Golf {
            ranks: self.deck.ranks(),
            rules: self.rules,
            lines: Lines::Columns,
            heap,
            layout,
            is_under_way: false,
            preset,
        })
    }

    fn read(&self, document: &mut Document, preset: Option<&'static str>) -> Result<Golf, InputError> {
        let (keys, mut reader) = (Keys::take(document, self.rules)?, CardReader::of_ranks(document, &self.deck));
        let deal = self.heights().into_iter().map(|height| (height, 0)).collect();
        let usual = Usual { deals: vec![deal], fixes_width: !keys.deck.is_under_way };
        let (lines, typed) = take_columns(document, Some(&usual))?;
        document.finish()?;
        if lines.is_empty() {
            return Err(InputError::new("there are no columns; an empty one is written as `:`, or in JSON as []"));
        } else if !keys.has_hole && self.hole != Hole::None {
            return Err(Keys::missing_hole());
        }
        let mut column = |words: &Vec<_>| reader.cards(words).map(|cards| Column { cards, face_down: 0 });
        let mut columns: Vec<_> = lines.iter().map(&mut column).try_collect()?;
        let mut layout = keys.position(&mut reader)?;
        if typed.is_solvitaire {
            layout.stock.reverse();
        }
        let ranks =
            keys.deck.ranks(&mut reader, (&self.deck, preset), &[keys.stock.filter(|_| self.stock > 0)], document)?;
        let (has_usual_deck, is_under_way) = (ranks == self.deck.ranks(), keys.deck.is_under_way);
        // No column grows, and a text that states how many there are has always been by columns.
        let admits = |column: &Column| column.cards.len() <= usual.deals[0][0].0 && !typed.states_width();
        let setting = Setting { has_usual_deck, is_played: is_under_way, admits: &admits };
        typed.settle(&mut columns, Some(&usual), setting, document)?;
        if has_usual_deck && !is_under_way && !typed.states_width() && !document.is_json() {
            self.check_heights(&columns, document)?;
        }
        let heap = Heap::of_columns(columns.iter().map(|column| column.cards.len()).collect());
        layout.places = columns.into_iter().flat_map(|column| column.cards).map(Some).collect();
        Ok(Golf { ranks, rules: keys.rules, lines: Lines::Columns, heap, layout, is_under_way, preset })
    }

    fn is_dealt_as(&self, game: &Golf, document: &Document) -> bool {
        let has_the_hole = game.layout.hole.map_or(self.hole == Hole::None, |card| {
            self.hole == Hole::Dealt || self.hole == Hole::Ace && card.rank == 1
        });
        let names_a_hole = ["hole", "foundations", "founds"].iter().any(|key| document.has(key));
        names_a_hole && game.heap.lines == self.heights() && game.layout.stock.len() == self.stock && has_the_hole
    }

    fn under(game: &Golf, keys: &mut Document) -> Result<Golf, InputError> {
        game.with_rules(keys)
    }
}
