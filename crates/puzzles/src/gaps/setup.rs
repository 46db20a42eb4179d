//! The rule files, deals and boards of Gaps.

use base::count;
use base::input::{Document, InputError, Note, Place};
use engine::cards::{Card, CardReader, Deck, DeckKeys, Rows, looks_like_column};
use engine::{Entry, Flag, Preset, RuleWords, Shuffle, Translation, Use, Variant, presets};
use itertools::Itertools;

use super::format::{NAME, suits_text};
use super::rules::{Gaps, LOWEST_RANK, Position};

pub(super) struct GapsVariant {
    deck: Deck,
    row_suits: Option<Vec<u32>>,
}

impl Default for GapsVariant {
    fn default() -> Self {
        Self { deck: Deck::usual(), row_suits: None }
    }
}

const RULE_FLAGS: &[Flag] =
    &[Flag::value("row-suits", "LIST", "Gaps: the suit that each row must get, such as C,H,S,D, or `none`")
        .keyed("row_suits")];

fn suits_of(places: &Position) -> Vec<u32> {
    places.iter().flatten().map(|card| card.suit).sorted().dedup().collect()
}

/// The stated order of `suits`, or else the `usual` one as far as it has them.
fn take_row_suits(
    keys: &mut Document,
    usual: Option<&Vec<u32>>,
    suits: &[u32],
) -> Result<Option<Vec<u32>>, InputError> {
    // JSON's null is no fixed suits here, and not a missing key.
    let usual = usual.filter(|_| !keys.has("row_suits"));
    let Some(field) = keys.take("row_suits") else {
        return Ok(usual
            .map(|usual| usual.iter().filter(|suit| suits.contains(suit)).chain(suits).copied().unique().collect()));
    };
    if field.is_one_of(&["none", "null", "no", "any"]) {
        return Ok(None);
    }
    let listed = field.words()?.iter().map(|word| Card::parse_suit(&word.text)).collect::<Option<Vec<_>>>();
    let wanted = || field.expected(format_args!("none, or each of the suits {} once", suits_text(Some(suits))));
    listed.filter(|listed| listed.iter().sorted().eq(suits)).map(Some).ok_or_else(wanted)
}

/// The aces are taken out before play, so in a board that still has them they stand for the gaps.
fn take_out_aces(places: &mut Position, reader: &mut CardReader, notes: &mut Vec<Note>) -> Result<(), InputError> {
    let is_ace = |card: &mut Card| card.rank < LOWEST_RANK;
    let aces = places.iter_mut().filter_map(|place| place.take_if(is_ace)).count();
    notes.extend((aces > 0).then(|| Note::new("the aces are read as gaps")));
    reader.forget(|card| card.rank < LOWEST_RANK);
    suits_of(places).into_iter().try_for_each(|suit| reader.imply(Card::new(1, suit), Place::of("")))
}

impl Variant for GapsVariant {
    type Game = Gaps;
    const NAME: &str = NAME;
    const ABOUT: &str = "Sort each row into one suit, by moving cards into the gaps that the aces left";
    const PRESETS: &[Preset] = presets!("gaps-basic-variant" "gaps-one-deal");
    const DEAL_FLAGS: &[Flag] = &[
        Flag::value("ranks", "N", "Ranks in each suit, and so places in each row"),
        Flag::value("suits", "N", "Suits in the deck, and so rows"),
    ];
    const RULE_FLAGS: &[Flag] = RULE_FLAGS;
    const RULE_WORDS: &[RuleWords] = &[RuleWords {
        key: "row_suits",
        spelling: "`Row-suits: C H S D` or `none`",
        usual: "none",
        synonyms: &["fixed suit", "fixed suits"],
    }];
    const OWN_KEYS: &[&str] = &["sequences"];
    const SOLVITAIRE: Option<Translation> = Some(Translation {
        sign: ("sequences", "count"),
        defaults: &[],
        groups: &[
            ("tableau_piles", &[("count", Use::Needed("0"))]),
            ("foundations", &[("present", Use::Needed("false"))]),
            (
                "sequences",
                &[
                    ("count", Use::Needed("4")),
                    ("direction", Use::Only(&["L"])),
                    ("build_policy", Use::Only(&["same-suit"])),
                    ("fixed_suit", Use::Choice("row_suits", &[("true", "C H S D"), ("false", "none")])),
                ],
            ),
        ],
    });

    fn change(&mut self, keys: &mut Document) -> Result<(), InputError> {
        self.deck.resize(keys, LOWEST_RANK as usize)?;
        self.row_suits = take_row_suits(keys, self.row_suits.as_ref(), self.deck.suits())?;
        Ok(())
    }

    fn entries(&self) -> Vec<Entry> {
        [
            &self.deck.entries()[..],
            &[("row_suits", suits_text(self.row_suits.as_deref()), "none, or a suit for each row")],
        ]
        .concat()
    }

    fn deal(&self, shuffle: Shuffle, preset: Option<&'static str>) -> Result<Gaps, String> {
        shuffle.random()?;
        let layout =
            shuffle.cards(&self.deck)?.into_iter().map(|card| (card.rank >= LOWEST_RANK).then_some(card)).collect();
        Ok(Gaps { width: self.deck.ranks() as usize, layout, row_suits: self.row_suits.clone(), preset })
    }

    fn read(&self, document: &mut Document, preset: Option<&'static str>) -> Result<Gaps, InputError> {
        let (deck, mut reader) = (DeckKeys::take_whole(document), CardReader::of(document));
        let rows = Rows::take(document, if document.has("sequences") { "sequences" } else { "rows" })?;
        let mut layout = rows.places(&mut reader)?;
        take_out_aces(&mut layout, &mut reader, &mut document.notes)?;
        let suits = suits_of(&layout);
        let row_suits = take_row_suits(document, self.row_suits.as_ref(), &suits)?;
        document.finish()?;
        let width = deck.ranks(&mut reader, (&self.deck, preset), &[], document)? as usize;
        rows.check_lengths(std::iter::repeat(width))?;
        match rows.lengths().len() {
            found if found == suits.len() => Ok(Gaps { width, layout, row_suits, preset }),
            found => Err(InputError::new(format!(
                "there are {}, but each of the {} needs one",
                count(found, "row"),
                count(suits.len(), "suit")
            ))),
        }
    }

    /// With its aces, it could be four columns of another game.
    fn is_dealt_as(&self, game: &Gaps, document: &Document) -> bool {
        game.layout.len() == self.deck.len()
            && !document.body().iter().any(|line| line.contains(['A', 'a']) && looks_like_column(line))
    }

    fn under(game: &Gaps, keys: &mut Document) -> Result<Gaps, InputError> {
        let row_suits = take_row_suits(keys, game.row_suits.as_ref(), &suits_of(&game.layout))?;
        Ok(Gaps { row_suits, ..game.clone() })
    }
}
