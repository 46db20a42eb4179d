//! Reads an instance: the rules of its preset or rule file, the keys that change them, and its cards.

use itertools::Itertools;

use super::board::{Board, is_empty_cell};
use super::foundations::Raised;
use super::keys::{Choice, Stated, read_count};
use super::layout::Started;
use super::rules::{Patience, Position};
use super::setup::Setup;
use super::values::{DealTo, Goal, Rules};
use crate::base::count;
use crate::cards::{Card, CardReader, check_lines};
use crate::input::{Document, Field, InputError, Note, Place};
use crate::registry::RuleFile;

/// The keys that give the deck.
struct DeckKeys<'a> {
    ranks: Option<Field<'a>>,
    suits: Option<Field<'a>>,
    decks: Option<Field<'a>>,
}

impl Patience {
    pub(super) fn read(document: &mut Document) -> Result<Self, InputError> {
        let known = take_setup(document)?;
        let setup = known.clone().unwrap_or_default();
        let keys =
            DeckKeys { ranks: document.take("ranks"), suits: document.take("suits"), decks: document.take("decks") };
        let is_counted =
            !document.is_json() && document.peek("columns").is_some_and(|field| !field.source().is_empty());
        let width = is_counted.then(|| document.take("columns")).flatten();
        let mut board = Board::take(document)?;
        let (mut rules, mut stated) = (setup.rules, Stated::default());
        stated.take_rules(document, &mut rules)?;
        document.finish()?;
        if known.is_some() && width.is_none() {
            board.turn_if_rows(&setup, &mut document.notes);
        }
        if board.is_solvitaire && known.as_ref().is_none_or(|setup| setup.layout.hides_cards()) {
            board.hide_lower_case();
        }

        let raised = Raised::read(board.foundations, board.is_solvitaire)?;
        if stated.has_random_base || setup.has_random_base && !stated.has("base") {
            let unclear = "the foundations do not show the rank at which they start; give it as `base`";
            rules.base = raised.base().ok_or_else(|| stated.error(&["base"], unclear))?;
        }
        let game = Self::from_cards(CardReader::of(document), &board, raised, &keys, &setup, rules, &stated)?;
        game.check(&stated, &board.piles)?;
        if board.cells.len() > rules.cells && !stated.has("cells") {
            let message = format!(
                "this lists {}, but the game has {}; state `cells`",
                count(board.cells.len(), "cell"),
                rules.cells
            );
            return Err(board.cells[rules.cells].error(message));
        }
        let is_usual_width = game.check_width(width, known.as_ref(), document)?;
        // An empty key cannot own the next line if the columns come out right with it.
        check_lines(document, &game.deck, if is_usual_width { &[] } else { &board.piles })?;
        if let Some(setup) = known {
            game.note_differences(&setup, &keys, &stated, document);
        }
        Ok(game)
    }

    fn from_cards(
        mut reader: CardReader,
        board: &Board,
        mut raised: Raised,
        keys: &DeckKeys,
        setup: &Setup,
        rules: Rules,
        stated: &Stated,
    ) -> Result<Self, InputError> {
        let columns =
            board.columns.iter().zip(1..).map(|(words, number)| reader.column(words, number)).try_collect()?;
        let mut cells = reader.cards(board.cells.iter().filter(|word| !is_empty_cell(word)))?;
        cells.sort();
        let (reserve, stock, waste) =
            (reader.cards(&board.reserve)?, reader.cards(&board.stock)?, reader.cards(&board.waste)?);

        let named = || reader.seen().chain(raised.cards.iter().map(|&(card, _)| card));
        let suits = named().map(|card| card.suit).sorted().dedup().collect_vec();
        // A foundation that has wrapped may hide the highest ranks.
        let hidden = if raised.cards.iter().any(|(top, _)| top.rank < rules.base) { setup.deck.ranks() } else { 1 };
        let ranks = match keys.ranks {
            Some(field) => read_count(&field, 1)? as u32,
            None => {
                named().map(|card| card.rank).max().ok_or_else(|| InputError::new("there are no cards"))?.max(hidden)
            }
        };
        let usual_decks = || setup.decks_for(suits.len()).unwrap_or(setup.deck.copies());
        let decks = keys.decks.map_or_else(|| Ok(usual_decks()), |field| read_count(&field, 1))?;
        stated.check(&rules, ranks)?;
        // Other programs leave out the cards that always start on the foundations.
        if setup.layout.foundations == Started::All
            && board.foundations.is_none()
            && named().all(|card| card.rank != rules.base)
        {
            let bases = suits.iter().map(|&suit| (Card::new(rules.base, suit), Place::of("")));
            raised.cards = bases.cycle().take(suits.len().saturating_mul(decks).min(reader.seen().count())).collect();
        }
        let all_raised = raised.all(rules.base, ranks, decks, &mut reader)?;
        let deck = reader.decks(keys.ranks, keys.suits, decks)?;
        let mut up = vec![0; deck.kinds()];
        all_raised.iter().for_each(|&card| up[deck.known(card)] += 1);
        let layout = Position { columns, cells, up, reserve, waste, stock, redealt: 0 };
        Ok(Self { deck, rules, layout, preset: setup.preset })
    }

    /// The same layout under the rules that `keys` change.
    pub(super) fn with_rules(&self, keys: &mut Document) -> Result<Self, InputError> {
        let (mut game, mut stated) = (self.clone(), Stated::default());
        stated.take_rules(keys, &mut game.rules)?;
        stated.check(&game.rules, game.deck.ranks())?;
        if game.rules.base != self.rules.base && self.layout.up.iter().any(|&copies| copies > 0) {
            return Err(InputError::new("`base` cannot change while there are cards on the foundations"));
        }
        game.check(&stated, &[None; 5]).map(|()| game)
    }

    /// Fails if the rules have no place for some of the cards. `piles` are those of a [`Board`].
    fn check(&self, stated: &Stated, piles: &[Option<Field>; 5]) -> Result<(), InputError> {
        let (Self { rules, layout, .. }, [cells, _, _, waste, foundations]) = (self, piles);
        let fail = |pile: &Option<Field>, key, message: String| {
            Err(pile.map_or_else(|| stated.error(&[key], &message), |pile| pile.error(&message)))
        };
        let is_misplaced = |&top: &Card| rules.goal == Goal::Columns || rules.goal == Goal::Suits && !self.is_king(top);
        if layout.columns.is_empty() {
            Err(InputError::new("there are no columns; an empty one is written as `:`, or in JSON as []"))
        } else if layout.cells.len() > rules.cells {
            let cards = count(layout.cells.len(), "card");
            fail(cells, "cells", format!("the cells hold {cards}, but `cells` is {}", rules.cells))
        } else if !layout.waste.is_empty() && rules.deal_to == DealTo::Columns {
            fail(
                waste,
                "deal_to",
                "there is no waste if the stock is dealt to the columns; set `deal_to` to waste".into(),
            )
        } else if let Some(top) = self.foundation_tops(layout).into_iter().find(is_misplaced) {
            let goal = rules.goal.word();
            fail(
                foundations,
                "goal",
                format!("no foundation ends at {top} under the goal `{goal}`; set `goal` to cards"),
            )
        } else {
            Ok(())
        }
    }

    /// A lost line or a blank one would change the game, so a text must have the columns that are
    /// expected of it. Returns whether it is known to.
    fn check_width(
        &self,
        stated: Option<Field>,
        setup: Option<&Setup>,
        document: &Document,
    ) -> Result<bool, InputError> {
        let usual = setup.filter(|setup| !document.is_json() && setup.deck.len() == self.deck.len());
        let expected =
            stated.map(|field| read_count(&field, 1)).transpose()?.or(usual.map(|setup| setup.layout.columns));
        let found = self.layout.columns.len();
        match expected {
            Some(expected) if expected != found => {
                let message = format!(
                    "the board has {}, but the game has {expected}; each line is a column, and an empty one is written \
                     as `:`. If {found} is meant, state `Columns: {found}`",
                    count(found, "column")
                );
                Err(stated.map_or_else(|| InputError::new(&message), |field| field.error(&message)))
            }
            _ => Ok(expected.is_some()),
        }
    }

    /// Notes on what the file leaves unsaid, where it is not as in `setup`.
    fn note_differences(&self, setup: &Setup, keys: &DeckKeys, stated: &Stated, document: &mut Document) {
        let name = setup.preset.unwrap_or("the rule file");
        let mut note = |message| document.notes.push(Note::new(message));
        if keys.ranks.is_none() && keys.suits.is_none() && keys.decks.is_none() && self.deck.len() != setup.deck.len() {
            note(format!(
                "the cards make a deck of {}, whereas {name} has {}",
                self.deck.describe(),
                setup.deck.describe()
            ));
        }
        let (columns, heights) = (&self.layout.columns, setup.heights());
        let is_fresh = columns.iter().map(|column| column.cards.len()).sorted().eq(heights.into_iter().sorted());
        if is_fresh && setup.layout.hides_cards() && columns.iter().all(|column| column.face_down == 0) {
            note(format!("every card is face up, whereas {name} deals some face down; write those as <7D>"));
        }
        for (key, value) in
            self.rules.changes_from(&setup.rules).filter(|(key, _)| setup.preset.is_none() && stated.has(key))
        {
            note(format!("`{key}` is given as {value}, which overrides the rule file"));
        }
    }
}

/// The setup of the preset or rule file that is named, if one is.
fn take_setup(document: &mut Document) -> Result<Option<Setup>, InputError> {
    let rule_file = document.take_unlisted(RuleFile::KEY).map(|field| Setup::of_checked(field.source()));
    let preset = document.take("preset").map(|field| field.word()?.parse(Setup::named)).transpose()?;
    Ok(rule_file.or(preset))
}
