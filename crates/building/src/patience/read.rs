//! Reads an instance: the rules of its preset or rule file, the keys that change them, and its cards.

use base::count;
use base::input::{Document, Field, InputError, Place};
use engine::RULE_FILE_KEY;
use engine::cards::{Card, CardReader, Column, Deck, Setting, Usual, check_lines, columns_text, is_no_card, sizes_of};
use itertools::Itertools;

use super::board::Board;
use super::keys::{Choice, Stated, choose};
use super::layout::Started;
use super::position::Position;
use super::raised::Raised;
use super::rules::Patience;
use super::setup::RuleSet;
use super::values::{CHOSEN, DealTo, DealWhen, Goal, Rules};
use super::whole_deck::DeckKeys;

impl Patience {
    pub(super) fn read(document: &mut Document) -> Result<Self, InputError> {
        let known = take_setup(document)?;
        match known.as_ref().and_then(|setup| Some((setup, setup.twin()?))) {
            Some((usual, twin)) => Self::read_as_either(usual, &twin, document),
            None => Self::read_under(known.as_ref(), document),
        }
    }

    /// `known` is the setup of the preset or rule file that is named, if one is.
    pub(super) fn read_under(known: Option<&RuleSet>, document: &mut Document) -> Result<Self, InputError> {
        let setup = known.cloned().unwrap_or_default();
        let keys = DeckKeys::take(document);
        let (usual, face_down) = (known.map(RuleSet::usual_columns), document.take_unlisted("face_down"));
        let board = Board::take(document, usual.as_ref())?;
        let (mut rules, mut stated) = (setup.rules, Stated::default());
        // Solvitaire deals Spider's stock even while a column is empty.
        let is_solvitaires = board.typed.is_solvitaire && setup.preset.is_some() && !document.states("game");
        if is_solvitaires && rules.deal_when == DealWhen::NoSpace {
            rules.deal_when = DealWhen::AnyTime;
        }
        stated.take_rules(document, &mut rules)?;
        document.finish()?;

        let raised = Raised::read(board.foundations, board.typed.is_solvitaire)?;
        let has_been_chosen = rules.base == CHOSEN && !raised.cards.is_empty();
        if stated.has_random_base || setup.has_random_base && !stated.has("base") || has_been_chosen {
            let unclear = "the foundations do not show the rank at which they start; give it as `base`";
            rules.base = raised.base().ok_or_else(|| stated.error(&["base"], unclear))?;
        }
        let mut game = Self::from_cards(document, &board, raised, &keys, &setup, rules, &stated)?;
        game.check(&stated, &board.piles)?;
        if board.cells.len() > rules.cells && !stated.has("cells") {
            let message = format!(
                "this lists {}, but the game has {}; state `cells`",
                count(board.cells.len(), "cell"),
                rules.cells
            );
            return Err(board.cells[rules.cells].error(message));
        }
        if known.is_some()
            && keys.ranks.is_none()
            && game.deck.after_ace().is_none()
            && game.deck.ranks() + 1 == setup.deck.ranks()
        {
            return Err(game.deck.differs_from(&setup.deck));
        }
        // A player may leave out a suit that he has finished.
        let lacks_only_suits =
            keys.ranks.or(keys.suits).or(keys.decks).is_none() && game.deck.ranks() == setup.deck.ranks();
        let mut setting = game.setting(&setup);
        setting.has_usual_deck |= lacks_only_suits;
        // Only a board of real cards is likely to have been typed by rows.
        setting.has_usual_deck &= !setup.layout.has_any_width || game.deck.ranks() == Deck::usual().ranks();
        // Another deck may have any number of columns, but lines as long as a deal's rows could still be those.
        let usual = usual.map(|usual| Usual { fixes_width: usual.fixes_width || !setting.has_usual_deck, ..usual });
        let is_certain = board.typed.settle(&mut game.layout.columns, usual.as_ref(), setting, document)?;
        check_lines(document, &game.deck, &board.piles, is_certain)?;
        match face_down {
            Some(field) if choose(&field, &[("dealt", true), ("none", false)])? => {
                game.hide_as_dealt(&setup, &field)?
            }
            Some(field) if board.hides_cards() => return Err(field.error("`face_down` is none, but some cards are")),
            None if !document.is_json() && game.could_lack_brackets(&setup) && !game.is_as_printed(document) => {
                return Err(InputError::new(format!(
                    "every card is face up, whereas {} deals some face down; write those as <7D>, \
                     or state `Face-down: dealt` or `Face-down: none`",
                    setup.preset.unwrap_or("the rule file")
                )));
            }
            _ => {}
        }
        Ok(game)
    }

    fn from_cards(
        document: &mut Document,
        board: &Board,
        mut raised: Raised,
        keys: &DeckKeys,
        setup: &RuleSet,
        rules: Rules,
        stated: &Stated,
    ) -> Result<Self, InputError> {
        let mut reader = CardReader::of(document).in_one_suit(document, &keys.stated_deck(setup));
        let columns = reader.columns(&board.columns)?;
        let mut cells = reader.cards(board.cells.iter().filter(|word| !is_no_card(&word.text)))?;
        cells.sort();
        let reserve = reader.cards(&board.reserve)?;
        let stock =
            if board.typed.is_solvitaire { reader.cards(&board.stock)? } else { reader.stock(board.piles[2])? };
        let waste = reader.cards(&board.waste)?;

        let named = || reader.seen().chain(raised.cards.iter().map(|&(card, _)| card));
        let suits = named().map(|card| card.suit).sorted().dedup().collect_vec();
        let decks = keys.copies(setup, suits.len(), reader.unseen() > 0)?;
        let suit = keys.one_suit(setup, &rules, &reader, &raised, suits.len() * decks)?;
        stated.check(&rules, &suit)?;
        // Other programs leave out the cards that always start on the foundations.
        if setup.layout.foundations == Started::All
            && board.foundations.is_none()
            && named().all(|card| card.rank != rules.base)
        {
            let bases = suits.iter().map(|&suit| (Card::new(rules.base, suit), Place::of("")));
            raised.cards = bases.cycle().take(suits.len().saturating_mul(decks).min(reader.seen().count())).collect();
        }
        if let Some(rank) = suit.after_ace() {
            reader.skip_to(rank);
        }
        if rules.goal == Goal::Suits && rules.base == 1 && board.foundations.is_none() && decks > 1 {
            raised.cards = keys.finished_suits(setup, &reader, &suit, decks, &mut document.notes);
        }
        let all_raised = match rules.numbers_foundations() {
            true => raised.cards.iter().map(|&(card, place)| reader.imply(card, place).map(|()| card)).try_collect()?,
            false => raised.all(rules.base, &suit, decks, &mut reader)?,
        };
        let deck = reader.decks(keys.ranks, keys.suits, decks)?;
        let mut up = vec![0; deck.kinds()];
        all_raised.iter().for_each(|&card| up[deck.known(card)] += 1);
        let layout = Position { columns, cells, up, reserve, waste, stock, ..Position::default() };
        let mut game = Self { deck, rules, layout, preset: setup.preset };
        let [_, reserve, _, _, foundations] = board.piles;
        let at = |pile: Option<Field>, message| pile.map_or(InputError::new(&message), |pile| pile.error(message));
        // Solvitaire may put each card of its one reserve in a list.
        if rules.reserve_piles > 1 || reserve.is_some_and(|field| !field.is_list()) {
            game.part_reserve(&board.reserve_sizes).map_err(|message| at(reserve, message))?;
        }
        if rules.numbers_foundations() {
            game.raise_piles(raised.piles()).map_err(|message| at(foundations, message))?;
        }
        Ok(game)
    }

    /// Gives the reserve's piles these sizes, if the rules have as many.
    fn part_reserve(&mut self, sizes: &[usize]) -> Result<(), String> {
        let piles = self.rules.reserve_piles;
        if sizes.len() != piles && !self.layout.reserve.is_empty() {
            return Err(format!(
                "the reserve is given as {}, but `reserve_piles` is {piles}; write / between its piles, even empty ones",
                count(sizes.len(), "pile")
            ));
        }
        self.layout.reserve_sizes = sizes.into();
        self.layout.reserve_sizes.resize(if piles > 1 { piles } else { 0 }, 0);
        Ok(())
    }

    /// The same layout under the rules that `keys` change.
    pub(crate) fn with_rules(&self, keys: &mut Document) -> Result<Self, InputError> {
        let (mut game, mut stated) = (self.clone(), Stated::default());
        stated.take_rules(keys, &mut game.rules)?;
        stated.check(&game.rules, &game.deck)?;
        if game.rules.base != self.rules.base && self.layout.up.iter().any(|&copies| copies > 0) {
            return Err(InputError::new("`base` cannot change while there are cards on the foundations"));
        }
        let sizes = self.layout.reserve_piles().map(<[Card]>::len).collect_vec();
        game.part_reserve(&sizes).map_err(|message| stated.error(&["reserve_piles"], message))?;
        if self.rules.numbers_foundations() || game.rules.numbers_foundations() {
            let refusal = |message| stated.error(&["up_by", "up_order"], message);
            game.raise_piles(self.foundations(&self.layout)).map_err(refusal)?;
        }
        game.check(&stated, &[None; 5]).map(|()| game)
    }

    /// Fails if the rules have no place for some of the cards. `piles` are those of a [`Board`].
    pub(super) fn check(&self, stated: &Stated, piles: &[Option<Field>; 5]) -> Result<(), InputError> {
        let (Self { rules, layout, .. }, [cells, _, _, waste, foundations]) = (self, piles);
        let fail = |pile: &Option<Field>, key, message: String| {
            Err(pile.map_or_else(|| stated.error(&[key], &message), |pile| pile.error(&message)))
        };
        let is_misplaced = |&top: &Card| rules.goal == Goal::Columns || rules.goal == Goal::Suits && !self.is_king(top);
        let is_in_the_open = [&layout.reserve, &layout.stock, &layout.waste].iter().all(|pile| pile.is_empty())
            && layout.columns.iter().all(|column| column.face_down == 0);
        let down = self.deck.len() - layout.up.iter().sum::<usize>();
        if layout.columns.is_empty() {
            Err(InputError::new("there are no columns; an empty one is written as `:`, or in JSON as []"))
        } else if layout.cells.len() > rules.cells {
            let cards = count(layout.cells.len(), "card");
            fail(cells, "cells", format!("the cells hold {cards}, but `cells` is {}", rules.cells))
        } else if !layout.waste.is_empty() && rules.deal_to != DealTo::Waste {
            let place = rules.deal_to.word();
            fail(
                waste,
                "deal_to",
                format!("there is no waste if the stock is dealt to the {place}; set `deal_to` to waste"),
            )
        } else if layout.waste.len() > 1 && rules.deal_when == DealWhen::WasteEmpty {
            fail(waste, "deal_when", "under `deal_when: waste-empty` the waste holds one card at most".into())
        } else if rules.base == CHOSEN && layout.reserve.is_empty() {
            fail(&None, "base", "the base is chosen from the reserve, but there is none; give `base` as a rank".into())
        } else if rules.gather > 0 && !is_in_the_open {
            fail(&None, "gather", "`gather` needs a game with no stock, no reserve and no face-down card".into())
        } else if rules.gather > 0 && down > rules.gather.saturating_mul(layout.columns.len()) {
            let columns = count(layout.columns.len(), "column");
            fail(
                &None,
                "gather",
                format!("{columns} of {} have no room for {down} cards; raise `gather`", rules.gather),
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

    /// Whether the text names its game and ends with its columns, just as `deal` prints them.
    pub(super) fn is_as_printed(&self, document: &Document) -> bool {
        let printed = columns_text(&self.layout.columns);
        let lines = document.text().lines().map(str::trim).filter(|line| !line.is_empty());
        document.states("game") && lines.rev().take(self.layout.columns.len()).eq(printed.lines().rev())
    }

    /// What this board says about its lines.
    pub(super) fn setting(&self, setup: &RuleSet) -> Setting<'static> {
        Setting { has_usual_deck: self.deck.len() == setup.deck.len(), is_played: self.is_played(), admits: &|_| true }
    }

    /// Whether some card lies where no deal puts it.
    pub(super) fn is_played(&self) -> bool {
        !self.layout.waste.is_empty() || self.foundations(&self.layout).iter().any(|pile| pile.len() > 1)
    }

    /// Whether this is a deal with no card face down, in which those that `setup` hides would allow more moves.
    pub(super) fn could_lack_brackets(&self, setup: &RuleSet) -> bool {
        let (columns, lifted_as) = (&self.layout.columns, self.rules.lifted_as());
        let could_be_lifted = |(index, column): (usize, &Column)| {
            let mut hidden = column.cards.windows(2).take(setup.layout.face_down_in(index, column.cards.len()));
            hidden.any(|pair| lifted_as.is_none_or(|build| self.fits(pair[1], pair[0], build)))
        };
        columns.iter().all(|column| column.face_down == 0)
            && setup.usual_columns().is_dealt(&sizes_of(columns))
            && columns.iter().enumerate().any(could_be_lifted)
    }

    fn hide_as_dealt(&mut self, setup: &RuleSet, field: &Field) -> Result<(), InputError> {
        let (usual, columns) = (setup.usual_columns(), &mut self.layout.columns);
        for (index, column) in columns.iter_mut().enumerate() {
            column.face_down = column.face_down.max(setup.layout.face_down_in(index, column.cards.len()));
        }
        match usual.is_dealt(&sizes_of(columns)) {
            true => Ok(()),
            false => {
                Err(field.error("these are not the columns that the game deals; write each face-down card as <7D>"))
            }
        }
    }
}

/// The setup of the preset or rule file that is named, if one is.
fn take_setup(document: &mut Document) -> Result<Option<RuleSet>, InputError> {
    let rule_file = document.take_unlisted(RULE_FILE_KEY).map(|field| RuleSet::of_checked(field.source()));
    let preset = document.take("preset").map(|field| field.word()?.parse(RuleSet::named)).transpose()?;
    Ok(rule_file.or(preset))
}
