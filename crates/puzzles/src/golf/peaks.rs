//! TriPeaks, whose cards lie in rows that overlap: its rule files, deals and boards.

use base::count;
use base::input::{Document, Field, InputError};
use engine::cards::{CardReader, Deck, Heap, Resized, Rows, is_no_card, read_size};
use engine::{Entry, Flag, Preset, RuleWords, Shuffle, Variant};
use itertools::Itertools;

use super::format::{TRIPEAKS, covers_text, has_usual_covers};
use super::keys::{Keys, OWN_KEYS, RULE_FLAGS, RULE_WORDS};
use super::rules::{Golf, Lines, Position, Rules};

pub(super) struct Peaks {
    deck: Deck,
    rules: Rules,
    heap: Heap,
}

impl Default for Peaks {
    fn default() -> Self {
        Self {
            deck: Deck::usual(),
            rules: Rules { wrap: true, dead_kings: false, cells: 0 },
            heap: Heap::of_peaks(3, 4),
        }
    }
}

/// For each place in reading order, the numbers of the later places that cover it: `4+5`, or `-` for none.
/// Nothing covers the places that come after the list.
fn read_covers(field: &Field, lines: Vec<usize>) -> Result<Heap, InputError> {
    let (places, items) = (lines.iter().sum::<usize>(), field.items()?);
    if items.len() > places {
        return Err(field.error(format!("`covers` lists {}, but the rows have {places}", count(items.len(), "place"))));
    }
    let read = |(place, item): (usize, &Field)| {
        let text = if item.is_list() {
            item.words()?.iter().map(|word| &word.text).join("+")
        } else {
            item.word()?.text.into()
        };
        let number = |text: &str| {
            text.parse::<usize>().ok().filter(|number| (place + 2..=places).contains(number)).map(|number| number - 1)
        };
        let covers = if is_no_card(&text) { Some(Vec::new()) } else { text.split('+').map(number).collect() };
        covers.ok_or_else(|| {
            item.expected(format_args!(
                "the places that cover place {}, as in 4+5: later ones, up to {places}",
                place + 1
            ))
        })
    };
    let covers = items.iter().enumerate().map(read).pad_using(places, |_| Ok(Vec::new()));
    Ok(Heap { lines, covers: covers.try_collect()? })
}

impl Peaks {
    /// The peaks that are asked for. Their height, and if need be their number, follow the deck's size.
    fn resized_peaks(&self, resized: Resized, peaks: Option<usize>, rows: Option<usize>) -> Vec<usize> {
        let (room, size) = (resized.share(self.heap.len()), |lines: &Vec<usize>| lines.iter().sum::<usize>());
        let peaks = peaks.unwrap_or(self.heap.lines[0].min(room).max(1));
        let fitting = (2..).take_while(|&rows| size(&Heap::peak_lines(peaks, rows)) <= room).last().unwrap_or(1);
        Heap::peak_lines(peaks, rows.unwrap_or(if resized.has_changed() { fitting } else { self.heap.lines.len() }))
    }

    /// The layout that the rows are nearest to: this variant's, or peaks of another size.
    fn heap_of(&self, rows: &Rows) -> Result<Heap, InputError> {
        let lengths = rows.lengths();
        let peak_lines = Heap::peak_lines(lengths[0].max(1), lengths.len());
        if lengths.len() == self.heap.lines.len() && rows.misfits(&self.heap.lines) <= rows.misfits(&peak_lines) {
            return rows.check_lengths(self.heap.lines.clone()).map(|()| self.heap.clone());
        }
        rows.check_lengths(peak_lines).map(|()| Heap::of_peaks(lengths[0], lengths.len()))
    }
}

impl Variant for Peaks {
    type Game = Golf;
    const NAME: &str = TRIPEAKS;
    const ABOUT: &str = "Clear three peaks by playing each card one rank from the last";
    const PRESETS: &[Preset] = &[];
    const DEAL_FLAGS: &[Flag] = &[
        Flag::value("ranks", "N", "Ranks in each suit. The peaks keep their share of the deck"),
        Flag::value("suits", "N", "Suits in the deck"),
        Flag::value("peaks", "N", "Peaks"),
        Flag::value("rows", "N", "Rows in the peaks"),
        Flag::value("lengths", "LIST", "For another layout: the cards in each row, such as 2,3"),
        Flag::value(
            "covers",
            "LIST",
            "With --lengths: for each card in reading order, those that cover it, such as 3+4,4+5",
        ),
    ];
    const RULE_FLAGS: &[Flag] = RULE_FLAGS;
    const RULE_WORDS: &[RuleWords] = RULE_WORDS;
    const OWN_KEYS: &[&str] = OWN_KEYS;

    fn change(&mut self, keys: &mut Document) -> Result<(), InputError> {
        let (deck, resized) = (keys.peek("ranks").or(keys.peek("suits")), self.deck.resize(keys, 1)?);
        self.rules = self.rules.changed(keys)?;
        let [peaks, rows, lengths, covers] = ["peaks", "rows", "lengths", "covers"].map(|key| keys.take(key));
        let fail = |message: String| {
            lengths
                .or(covers)
                .or(rows)
                .or(peaks)
                .or(deck)
                .map_or(InputError::new(&message), |field| field.error(&message))
        };
        let lines = match (lengths, covers, peaks.or(rows)) {
            (Some(lengths), Some(_), None) => {
                lengths.items()?.into_iter().map(|item| read_size(Some(item), 1)).flatten_ok().try_collect()?
            }
            (None, None, None) if !has_usual_covers(&self.heap) || !resized.has_changed() => self.heap.lines.clone(),
            (None, None, _) => self.resized_peaks(resized, read_size(peaks, 1)?, read_size(rows, 1)?),
            _ => return Err(fail("`lengths` and `covers` go together, in place of `peaks` and `rows`".into())),
        };
        let places: usize = lines.iter().sum();
        if !(1..self.deck.len()).contains(&places) {
            return Err(fail(format!(
                "the rows take {} and the hole one, but the deck has {}",
                count(places, "card"),
                self.deck.len()
            )));
        }
        match covers {
            Some(covers) => self.heap = read_covers(&covers, lines)?,
            None if lines != self.heap.lines || peaks.or(rows).is_some() => {
                self.heap = Heap::of_peaks(lines[0], lines.len())
            }
            None => {}
        }
        Ok(())
    }

    fn entries(&self) -> Vec<Entry> {
        let lines = &self.heap.lines;
        let layout = match has_usual_covers(&self.heap) {
            true => [("peaks", lines[0].to_string(), "a number"), ("rows", lines.len().to_string(), "a number")],
            false => [
                ("lengths", lines.iter().join(" "), "the cards in each row"),
                ("covers", covers_text(&self.heap), "the cards on each card"),
            ],
        };
        [&self.deck.entries()[..], &self.rules.entries(), &layout].concat()
    }

    fn deal(&self, shuffle: Shuffle, preset: Option<&'static str>) -> Result<Golf, String> {
        let mut cards = shuffle.cards(&self.deck)?.into_iter();
        let places = cards.by_ref().take(self.heap.len()).map(Some).collect();
        let layout = Position { places, cells: Vec::new(), hole: cards.next(), stock: cards.collect() };
        Ok(Golf {
            ranks: self.deck.ranks(),
            rules: self.rules,
            lines: Lines::Rows,
            heap: self.heap.clone(),
            layout,
            is_under_way: false,
            preset,
        })
    }

    fn read(&self, document: &mut Document, preset: Option<&'static str>) -> Result<Golf, InputError> {
        let (keys, covers, mut reader) =
            (Keys::take(document, self.rules)?, document.take("covers"), CardReader::of_ranks(document, &self.deck));
        let mut rows = Rows::take(document, "rows")?;
        document.finish()?;
        let has_no_keys = !keys.has_hole && keys.stock.is_none() && covers.is_none() && !document.is_json();
        let rest = if has_no_keys { rows.split_off_rest(&self.heap.lines) } else { Vec::new() };
        let heap = covers.map_or_else(|| self.heap_of(&rows), |covers| read_covers(&covers, rows.lengths()))?;
        let places = rows.places_in(&heap, &mut reader, keys.deck.is_under_way)?;
        let mut layout = Position { places, ..keys.position(&mut reader)? };
        match reader.cards(&rest)?.split_first() {
            Some((&hole, stock)) => (layout.hole, layout.stock) = (Some(hole), stock.into()),
            None if !keys.has_hole => return Err(Keys::missing_hole()),
            None => {}
        }
        let ranks = keys.deck.ranks(&mut reader, (&self.deck, preset), &[], document)?;
        Ok(Golf {
            ranks,
            rules: keys.rules,
            lines: Lines::Rows,
            heap,
            layout,
            is_under_way: keys.deck.is_under_way,
            preset,
        })
    }

    fn is_dealt_as(&self, game: &Golf, document: &Document) -> bool {
        game.heap == self.heap && Rows::could_be(document, &self.heap.lines)
    }

    fn under(game: &Golf, keys: &mut Document) -> Result<Golf, InputError> {
        game.with_rules(keys)
    }
}
