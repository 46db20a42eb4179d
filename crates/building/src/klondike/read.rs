//! Reads Klondike instances: solsat's two forms, which cover Freecell Solver's boards, and the
//! forms of Solvitaire and Klondike-Solver.

use std::collections::BTreeMap;

use base::input::{Document, Field, InputError, Place, Word, has_word, split_words};
use base::quoted;
use engine::cards::{
    Card, CardReader, Column, Deck, MAX_CARDS, Setting, Shape, Usual, check_lines, is_no_card, looks_like_column,
    take_columns,
};
use engine::{Clues, Flag, Preset, RuleWords, foreign};
use itertools::Itertools;

use super::deal::{OTHERS_DRAW, USUAL_COLUMNS, triangle};
use super::rules::{Klondike, Rules, fits};
use crate::patience::presets_shaped;

const DEAL_DIGITS: usize = 156;
/// From this many digits on, a line is taken for a deal, and up to that many are counted.
const FEWEST_DIGITS: usize = 9;
const MOST_DIGITS: usize = 1000;
/// The key with which lonelybot lists the foundations. It plays no other game.
const LONELYBOT_FOUNDATIONS: &str = "foundation";

pub(super) const RULE_FLAGS: &[Flag] = &[
    Flag::value("draw", "N", "Klondike: cards turned by a draw [default: 3]"),
    Flag::value(
        "redeals",
        "N",
        "Klondike: times the waste may be turned over, so 2 is three passes [default: unlimited]",
    ),
    Flag::switch("worry-back", "worry_back", "yes", "Klondike: cards may come back from a foundation [default]"),
    Flag::switch("no-worry-back", "worry_back", "no", "Klondike: cards stay on their foundations"),
    Flag::value("lift", "WHAT", "Klondike: play it as a building game in which this moves together"),
    Flag::switch("open-columns", "open_columns", "yes", "Klondike: face-up cards may begin out of sequence"),
];

pub(super) const CLUES: Clues = Clues {
    is_certain: |document| {
        digits(document).is_some()
            || document.has("open_columns")
            || document.is_json() && document.has(LONELYBOT_FOUNDATIONS)
    },
    presets_for: |document| {
        let is_usual = |shape: Shape| shape.columns.into_iter().sorted().eq(1..=USUAL_COLUMNS);
        Vec::from_iter(Shape::of(document).is_some_and(is_usual).then_some(None))
    },
    own_keys: &[],
    has_cards: true,
    rules: &[
        RuleWords {
            key: "draw",
            spelling: "`Draw: N`",
            usual: "3",
            synonyms: &[
                "draws",
                "drawing",
                "drawn",
                "turn",
                "turning",
                "flip",
                "deal 1",
                "deal one",
                "1 card",
                "one card",
                "single card",
                "by ones",
                "at a time",
            ],
        },
        RuleWords {
            key: "redeals",
            spelling: "`Redeals: N`, where 0 is one pass",
            usual: "unlimited",
            synonyms: &["redeal", "pass", "passes", "recycle", "recycles", "times through", "once through", "Vegas"],
        },
        RuleWords {
            key: "worry_back",
            spelling: "`Worry-back: yes` or `no`",
            usual: "yes",
            synonyms: &["worrying", "come back", "take back", "move back"],
        },
        RuleWords { key: "open_columns", spelling: "`Open-columns: yes` or `no`", usual: "no", synonyms: &[] },
    ],
};

/// For each suit, the rank that is up and where the file says so.
type Heights = BTreeMap<u32, (u32, Place)>;

impl Klondike {
    pub(super) fn usual_columns() -> Usual {
        Usual { deals: vec![(0..USUAL_COLUMNS).map(|down| (down + 1, down)).collect()], fixes_width: false }
    }

    /// Runs `work` with what this board says about its lines.
    pub(super) fn with_setting<T>(&self, work: impl FnOnce(Setting) -> T) -> T {
        let admits = |column: &Column| {
            self.rules.open_columns || column.cards[column.face_down..].windows(2).all(|pair| fits(pair[1], pair[0]))
        };
        let is_played = !self.waste.is_empty() || self.foundations.iter().any(|&height| height > 0);
        work(Setting { has_usual_deck: self.deck == Deck::usual(), is_played, admits: &admits })
    }

    pub(super) fn with_rules(&self, keys: &mut Document) -> Result<Self, InputError> {
        Ok(Self { rules: read_rules(keys, self.rules)?, ..self.clone() })
    }

    pub(super) fn read(document: &mut Document) -> Result<Self, InputError> {
        let mut rules = read_rules(document, Rules::default())?;
        let (ranks, suits) = (document.take("ranks"), document.take("suits"));
        let (stock, waste) = (document.take_either("stock", "talon")?, document.take("waste"));
        let foundations = document.take_either("foundations", "founds")?;
        let second_foundations = document.is_json().then(|| document.take_unlisted(LONELYBOT_FOUNDATIONS)).flatten();
        let (piles, usual) = ([stock, waste, foundations], Self::usual_columns());
        let (mut reader, mut typed) = (CardReader::of(document), None);
        let (columns, stock) = if let Some(digits) = digits(document).filter(|_| stock.is_none()) {
            document.take_unlisted("deal");
            if let Some(row) =
                document.take_body(|line| !has_word(line) || looks_like_column(line)).iter().find(|line| has_word(line))
            {
                return Err(InputError::at(row, "give either columns of cards or digits"));
            }
            digit_deal(&digits, &mut reader)?
        } else {
            let (words, how) = take_columns(document, Some(&usual))?;
            let (columns, mut stock) = (reader.columns(&words)?, reader.stock(stock)?);
            if typed.insert(how).is_solvitaire {
                stock.reverse();
            }
            (columns, stock)
        };
        document.finish()?;
        let waste = reader.pile(waste)?;
        let heights = agreed_heights(foundations, second_foundations)?;
        imply_foundations(&heights, &mut reader)?;
        let deck = reader.deck(ranks, suits)?;
        if !document.states("draw") && (typed.is_none() || document.is_talon_board() && deck == Deck::usual()) {
            rules.draw = OTHERS_DRAW;
        }
        let foundations = deck.suits().iter().map(|suit| heights.get(suit).map_or(0, |&(rank, _)| rank)).collect();
        let mut game = Self { deck, rules, columns, stock, waste, foundations };
        if let Some(typed) = typed {
            let mut columns = std::mem::take(&mut game.columns);
            let is_certain =
                game.with_setting(|setting| typed.settle(&mut columns, Some(&usual), setting, document))?;
            check_lines(document, &game.deck, &piles, is_certain)?;
            game.columns = columns;
        }
        let Some((card, under)) = game.out_of_sequence().filter(|_| !rules.open_columns) else { return Ok(game) };
        let shape =
            Shape { columns: game.columns.iter().map(|column| column.cards.len()).collect(), stock: game.stock.len() };
        // Some presets deal Klondike's own triangle, and there the likely fault is a missing bracket.
        let is_triangle = shape.columns.iter().copied().sorted().eq(1..=shape.columns.len());
        let presets = Some(presets_shaped(&shape)).filter(|presets| !presets.is_empty() && !is_triangle);
        let lookalikes = presets.map(|presets| format!("the board has the shape of {}", Preset::names(&presets)));
        let advice = lookalikes.or_else(|| foreign::complaint_about(&shape)).unwrap_or_else(|| {
            format!(
                "if {under} is face down, write it as <{under}>, \
                 and if not, and the game is Klondike, set open_columns or pass --open-columns"
            )
        });
        let (_, place) = reader.find(|seen| seen == card).expect("it was read");
        Err(InputError::at_place(place, format!("the face-up cards {under} and {card} are out of sequence; {advice}")))
    }
}

/// The rules that the document states, and otherwise the `usual` ones.
fn read_rules(document: &mut Document, usual: Rules) -> Result<Rules, InputError> {
    let number = |field: Field, least| field.number(least..=MAX_CARDS as u64).map(|number| number as usize);
    Ok(Rules {
        draw: document.take("draw").map_or(Ok(usual.draw), |field| number(field, 1))?,
        worry_back: document.take("worry_back").map_or(Ok(usual.worry_back), |field| field.flag())?,
        redeals: document.take("redeals").map_or(Ok(usual.redeals), |field| field.limit(MAX_CARDS))?,
        open_columns: document.take("open_columns").map_or(Ok(usual.open_columns), |field| field.flag())?,
    })
}

/// The foundations, of which a file may have a second copy that is empty or the same.
fn agreed_heights(first: Option<Field>, second: Option<Field>) -> Result<Heights, InputError> {
    let heights = first.or(second).as_ref().map(read_heights).transpose()?.unwrap_or_default();
    let differs = |(suit, &(rank, _)): (&u32, &(u32, Place))| rank > heights.get(suit).map_or(0, |height| height.0);
    match second {
        Some(field) if read_heights(&field)?.iter().any(differs) => {
            Err(field.error("`foundation` is another name for `foundations`, and they differ; give only one"))
        }
        _ => Ok(heights),
    }
}

/// `{"H": 5}`, `H-5 C-A S-0`, or cards: the top of each foundation, or all that are up.
fn read_heights(field: &Field) -> Result<Heights, InputError> {
    let mut heights = Heights::new();
    let mut state = |word: &Word, suit: &str, rank: &str| {
        let rank = if rank == "0" { Some(0) } else { Card::parse_rank(rank) };
        match Card::parse_suit(suit).zip(rank) {
            Some((suit, rank)) if heights.insert(suit, (rank, word.place)).is_none() => Ok(()),
            Some(_) => Err(word.error(format!("the foundation of {} is given twice", quoted(suit)))),
            None => Err(word.error(r#"a foundation is a suit and its top rank, as in H-5, or {"H": 5} in JSON"#)),
        }
    };
    let mut cards = Vec::new();
    if let Some(pairs) = field.pairs() {
        for (suit, rank) in pairs {
            state(&suit.word()?, &suit.word()?.text, &rank.word()?.text)?;
        }
    } else {
        for item in field.items()? {
            for word in if item.is_list() { item.words()? } else { vec![item.word()?] } {
                match word.text.split_once('-') {
                    _ if is_no_card(&word.text) => {}
                    Some((suit, rank)) => state(&word, suit, rank)?,
                    None => cards.push((word.parse(Card::parse_either_way)?, word.place)),
                }
            }
        }
    }
    cards.sort_by_key(|&(card, _)| card);
    for pile in cards.chunk_by(|a, b| a.0.suit == b.0.suit) {
        let (top, place) = pile[pile.len() - 1];
        let is_whole = pile.len() == 1 || pile.iter().map(|(card, _)| card.rank).eq(1..=top.rank);
        if !is_whole || heights.insert(top.suit, (top.rank, place)).is_some_and(|(rank, _)| rank != top.rank) {
            let message =
                format!("give the foundation of {top} once: as its top card, or as every card from the ace up");
            return Err(InputError::at_place(place, message));
        }
    }
    Ok(heights)
}

fn imply_foundations(heights: &Heights, reader: &mut CardReader) -> Result<(), InputError> {
    if let Some((card, place)) = reader.find(|card| heights.get(&card.suit).is_some_and(|&(rank, _)| card.rank <= rank))
    {
        let top = Card::new(heights[&card.suit].0, card.suit);
        return Err(InputError::at_place(
            place,
            format!(
                "{card} is listed here, but its foundation is up to {top}; remove the card, or lower the foundation"
            ),
        ));
    }
    heights.iter().try_for_each(|(&suit, &(height, place))| {
        (1..=height).try_for_each(|rank| reader.imply(Card::new(rank, suit), place))
    })
}

/// The digits after the label `Deal:`, or of a body that has nothing else under its title.
fn digits<'a>(document: &Document<'a>) -> Option<Vec<&'a str>> {
    let labelled = document.peek("deal").filter(|_| !document.is_json()).map(|field| field.source());
    let lines = labelled.iter().chain(document.body().iter().skip_while(|line| has_word(line)));
    let words = lines.flat_map(|line| split_words(line)).collect_vec();
    let is_digits = words.iter().all(|word| word.bytes().all(|byte| byte.is_ascii_digit()) && word.len() >= 3);
    (is_digits && words.iter().map(|word| word.len()).sum::<usize>() >= FEWEST_DIGITS)
        .then(|| words.iter().flat_map(|word| (0..word.len()).map(|at| &word[at..=at])).take(MOST_DIGITS).collect())
}

/// Klondike-Solver's form: two digits of rank and one of suit, the tableau row by row.
fn digit_deal(digits: &[&str], reader: &mut CardReader) -> Result<(Vec<Column>, Vec<Card>), InputError> {
    if digits.len() != DEAL_DIGITS {
        return Err(InputError::at(
            digits[0],
            format!(
                "a Klondike-Solver deal has {DEAL_DIGITS} digits, and this has {}{}{}",
                digits.len(),
                if digits.len() == MOST_DIGITS { " or more" } else { "" },
                if digits.len() >= 2 * DEAL_DIGITS { "; for a deal on each line, use `solsat batch`" } else { "" }
            ),
        ));
    }
    let mut read = |three: &[&str]| match (three[..2].concat().parse(), three[2].parse()) {
        (Ok(rank @ 1..=13), Ok(suit @ 1..=4)) => {
            reader.imply(Card::new(rank, suit), Place::of(three[0])).map(|()| Card::new(rank, suit))
        }
        _ => Err(InputError::at(
            three[0],
            format!("`{}` is not a card: the rank is 01 to 13, and the suit 1 to 4", three.concat()),
        )),
    };
    let mut cards = digits.chunks(3).map(&mut read).collect::<Result<Vec<_>, _>>()?.into_iter();
    let columns = triangle(7, (0..7).flat_map(|row| row..7), &mut cards);
    Ok((columns, cards.collect()))
}
