//! The keys that Golf and TriPeaks share: the rules, the hole, the cells and the stock.

use base::input::{Document, Field, InputError, Note, Word};
use base::{count, quoted};
use engine::cards::{CardReader, DeckKeys, is_no_card, pile_words, read_size};
use engine::{Entry, Flag, RuleWords, yes_or_no};

use super::rules::{Golf, Position, Rules};

pub(super) const OWN_KEYS: &[&str] = &["hole", "cells", "in_cells", "freecells"];

pub(super) const RULE_WORDS: &[RuleWords] = &[
    RuleWords {
        key: "wrap",
        spelling: "`Wrap: yes` or `no`",
        usual: "no",
        synonyms: &["wraps", "wrapping", "wraparound", "round the corner"],
    },
    RuleWords {
        key: "dead_kings",
        spelling: "`Dead-kings: yes` or `no`",
        usual: "no",
        synonyms: &["dead king", "on kings", "on a king"],
    },
    RuleWords { key: "cells", spelling: "`Cells: N`", usual: "0", synonyms: &["cell", "freecells"] },
];

const DEAD_KINGS: &str = "this is a board of PySolFC, where a queen may go on a king, or of Black Hole Solver, where \
    by default none may; say which with --no-dead-kings or --dead-kings";

pub(super) const RULE_FLAGS: &[Flag] = &[
    Flag::switch("wrap", "wrap", "yes", "Golf, TriPeaks: the king and the ace are neighbours"),
    Flag::switch("no-wrap", "wrap", "no", "Golf, TriPeaks: the king and the ace are not neighbours"),
    Flag::switch("dead-kings", "dead_kings", "yes", "Golf, TriPeaks: nothing may be played on a king"),
    Flag::switch("no-dead-kings", "dead_kings", "no", "Golf, TriPeaks: a king may be played on"),
    Flag::value("cells", "N", "Golf, TriPeaks: free cells"),
];

impl Golf {
    pub(super) fn with_rules(&self, keys: &mut Document) -> Result<Self, InputError> {
        let rules = self.rules.changed(keys)?;
        check_cells(rules, &self.layout).map_err(InputError::new)?;
        Ok(Self { rules, ..self.clone() })
    }
}

impl Rules {
    pub(super) fn changed(self, keys: &mut Document) -> Result<Self, InputError> {
        Ok(Self {
            wrap: keys.take("wrap").map_or(Ok(self.wrap), |field| field.flag())?,
            dead_kings: keys.take("dead_kings").map_or(Ok(self.dead_kings), |field| field.flag())?,
            cells: read_size(keys.take("cells"), 0)?.unwrap_or(self.cells),
        })
    }

    pub(super) fn entries(self) -> [Entry; 3] {
        [
            ("wrap", yes_or_no(self.wrap), "yes, no"),
            ("dead_kings", yes_or_no(self.dead_kings), "yes, no"),
            ("cells", self.cells.to_string(), "a number"),
        ]
    }
}

fn check_cells(rules: Rules, at: &Position) -> Result<(), String> {
    match at.cells.len() {
        held if held > rules.cells => {
            Err(format!("the cells hold {}, but `cells` is {}", count(held, "card"), rules.cells))
        }
        _ => Ok(()),
    }
}

/// What a board says beside its columns or rows.
pub(super) struct Keys<'a> {
    pub(super) rules: Rules,
    pub(super) deck: DeckKeys<'a>,
    pub(super) stock: Option<Field<'a>>,
    /// The key is there, even if the hole is empty.
    pub(super) has_hole: bool,
    /// Its top card is last.
    hole: Vec<Word<'a>>,
    cells: Option<Field<'a>>,
}

impl<'a> Keys<'a> {
    pub(super) fn take(document: &mut Document<'a>, usual: Rules) -> Result<Self, InputError> {
        if !document.is_json() {
            document.rename("waste", "hole", |_| true);
        }
        // Black Hole Solver calls the hole its foundations, and Solvitaire lists the cells' cards under `cells`.
        let hole_alias = if document.has("founds") { "founds" } else { "foundations" };
        let cells_alias =
            if document.peek("cells").is_some_and(|field| field.is_list()) { "cells" } else { "freecells" };
        let has_hole = document.has("hole") || document.has(hole_alias);
        let is_open = document.has(hole_alias) && !document.has("dead_kings");
        let (hole, cells) = (document.take_either("hole", hole_alias)?, document.take_either("in_cells", cells_alias)?);
        let (rules, stock) = (usual.changed(document)?, document.take_either("stock", "talon")?);
        if let Some(field) = hole.filter(|_| is_open && !rules.wrap && !rules.dead_kings) {
            return Err(field.error(DEAD_KINGS));
        }
        let hole = hole.map(|field| {
            if document.is_json() && !field.is_list() {
                field.word().map(|word| vec![word])
            } else {
                pile_words(Some(field))
            }
        });
        let (mut deck, mut hole) = (DeckKeys::take(document)?, hole.transpose()?.unwrap_or_default());
        hole.retain(|word| !is_no_card(&word.text));
        if let [_, .., top] = &hole[..] {
            deck.is_under_way = true;
            document
                .notes
                .push(Note::new(format!("the hole is read from the bottom, so {} is on top", quoted(&top.text))));
        }
        Ok(Self { rules, deck, stock, has_hole, hole, cells })
    }

    /// A position with these cards, and nothing in its heap.
    pub(super) fn position(&self, reader: &mut CardReader) -> Result<Position, InputError> {
        let mut cells = reader.cards(pile_words(self.cells)?.iter().filter(|word| !is_no_card(&word.text)))?;
        cells.sort();
        let at = Position {
            places: Vec::new(),
            cells,
            hole: reader.cards(&self.hole)?.pop(),
            stock: reader.stock(self.stock)?,
        };
        self.cells.map_or(Ok(()), |field| check_cells(self.rules, &at).map_err(|message| field.error(message)))?;
        Ok(at)
    }

    pub(super) fn missing_hole() -> InputError {
        InputError::new(
            "the key `hole` is missing; give the card on which play starts, or `none` (null in JSON) if any card may start",
        )
    }
}
