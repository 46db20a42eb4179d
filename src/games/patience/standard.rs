//! FreeCell's standard notation, in which a move names two places and no card: `3a`, `a7`, `2h`, `38v2`.

use itertools::Itertools;

use super::moves::{Carry, Landing, Move, Place};
use super::rules::{Patience, Position};
use super::values::{Goal, Lift};
use crate::base::quoted;
use crate::cards::Card;
use crate::pipeline::Game;
use crate::registry::StandardNotation;

/// The letter `h` is home, which is the foundations, and Freecell Solver goes on from `k`.
const CELL_LETTERS: &str = "abcdefgklmnopqrstu";
/// Two places of three digits and a count; no longer word is looked at.
const LONGEST_MOVE: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Spot {
    Column(usize),
    Cell(usize),
    Home,
}

/// A game in progress, with the cell that each card went to.
pub(super) struct Standard<'a> {
    game: &'a Patience,
    /// There is none after an illegal move.
    at: Option<Position>,
    cells: Vec<Option<Card>>,
}

impl<'a> Standard<'a> {
    pub(super) fn of(game: &'a Patience) -> Result<Self, String> {
        let at = game.start();
        let has_only_columns = [&at.cells, &at.reserve, &at.stock, &at.waste].iter().all(|pile| pile.is_empty());
        if !has_only_columns || game.rules.goal != Goal::Cards || game.rules.cells > CELL_LETTERS.len() {
            return Err("standard notation needs a game in which cards go up one by one, with no stock or reserve, \
                whose cells start empty"
                .into());
        }
        Ok(Self { game, at: Some(at), cells: vec![None; game.rules.cells] })
    }

    fn spot(&self, text: &str) -> Option<Spot> {
        match text.parse::<usize>() {
            Ok(number) if text.starts_with(['0', '+']) || number > self.game.layout.columns.len() => None,
            Ok(number) => Some(Spot::Column(number - 1)),
            Err(_) if text == "h" => Some(Spot::Home),
            Err(_) => CELL_LETTERS[..self.cells.len()].find(text).filter(|_| text.len() == 1).map(Spot::Cell),
        }
    }

    /// Each way to read a word as a source, a target and a count. Past ten columns there may be two.
    fn readings(&self, word: &str) -> Vec<(Spot, Spot, Option<usize>)> {
        if !word.is_ascii() || word.len() > LONGEST_MOVE {
            return Vec::new();
        }
        let word = word.to_ascii_lowercase();
        let (places, count) = word.split_once('v').map_or((&*word, None), |(places, count)| (places, Some(count)));
        let Ok(count) = count.map(|count| usize::from_str_radix(count, 16)).transpose() else { return Vec::new() };
        let split = |middle| Some((self.spot(&places[..middle])?, self.spot(&places[middle..])?, count));
        (1..places.len()).filter_map(split).filter(|&(from, ..)| from != Spot::Home).collect()
    }

    /// The lowest card that moves and how many do. Onto a card, as many move as it takes to fit.
    fn lifted(&self, at: &Position, from: Spot, to: Spot, count: Option<usize>) -> Option<(Card, usize)> {
        let index = match from {
            Spot::Column(index) => index,
            Spot::Cell(cell) => return self.cells[cell].map(|card| (card, count.unwrap_or(1))),
            Spot::Home => return None,
        };
        let (column, rules) = (&at.columns[index], self.game.rules);
        let top = if let Spot::Column(to) = to { at.columns[to].cards.last() } else { None };
        let movable =
            if rules.lift == Lift::Any { &column.cards[column.face_down..] } else { self.game.top_sequence(at, index) };
        let fitting =
            top.and_then(|&top| movable.iter().rev().position(|&card| self.game.fits(card, top, rules.build)));
        let size = count.or(fitting.map(|above| above + 1)).unwrap_or(1);
        column.cards.get(column.cards.len().checked_sub(size)?).map(|&card| (card, size))
    }
}

impl Spot {
    fn place(self) -> Place {
        match self {
            Self::Column(index) => Place::Column(index),
            Self::Cell(_) => Place::Cell,
            Self::Home => Place::Foundation,
        }
    }

    fn name(self) -> String {
        match self {
            Self::Column(index) => (index + 1).to_string(),
            Self::Cell(cell) => CELL_LETTERS[cell..=cell].into(),
            Self::Home => "h".into(),
        }
    }
}

impl StandardNotation<Move> for Standard<'_> {
    fn is_move(&self, word: &str) -> bool {
        !self.readings(word).is_empty()
    }

    fn read(&mut self, word: &str) -> Result<Vec<Move>, String> {
        let Some(mut at) = self.at.take() else { return Ok(Vec::new()) };
        let [(from, to, count)] = self.readings(word)[..] else {
            return Err(format!("{} could name two pairs of columns; name the cards instead", quoted(word)));
        };
        let lacking = || format!("{} takes cards that `{}` does not hold", quoted(word), from.name());
        let (card, size) = self.lifted(&at, from, to, count).ok_or_else(lacking)?;
        if let Spot::Cell(cell) = from {
            self.cells[cell] = None;
        }
        if let Spot::Cell(cell) = to {
            if let Some(held) = self.cells[cell].replace(card) {
                return Err(format!("{} goes to the cell `{}`, which holds {held}", quoted(word), to.name()));
            }
            if from.place() == Place::Cell && size == 1 {
                self.at = Some(at);
                return Ok(Vec::new());
            }
        }
        let in_full =
            Move::Cards { card, source: Some(from.place()), size: Some(size), target: Landing::In(to.place()) };
        let moves = match self.game.meanings(&at, &in_full)[..] {
            [carry] => vec![self.game.spell(&at, &carry)],
            _ => self.game.single_moves(&at, &in_full).unwrap_or(vec![in_full]),
        };
        self.at = moves.iter().try_for_each(|chosen| self.game.apply(&mut at, chosen)).ok().map(|()| at);
        Ok(moves)
    }

    fn write(&mut self, chosen: &Move) -> Result<String, String> {
        let unwritable = || format!("standard notation has no way to write {chosen}");
        let at = self.at.take().ok_or_else(unwritable)?;
        let carry @ Carry { card, source, size, target } =
            self.game.meanings(&at, chosen).into_iter().exactly_one().map_err(|_| unwritable())?;
        let mut spot = |place, before: Option<Card>, after: Option<Card>| match place {
            Place::Column(index) => Spot::Column(index),
            Place::Cell => {
                let cell = self.cells.iter().position(|&held| held == before).expect("the move is legal");
                self.cells[cell] = after;
                Spot::Cell(cell)
            }
            _ => Spot::Home,
        };
        let (from, to) = (spot(source, Some(card), None), spot(target, None, Some(card)));
        let is_plain = size == 1 || self.lifted(&at, from, to, None) == Some((card, size));
        let word =
            format!("{}{}{}", from.name(), to.name(), if is_plain { String::new() } else { format!("v{size:x}") });
        self.at = Some(self.game.after(&at, &carry));
        if self.readings(&word).len() == 1 { Ok(word) } else { Err(unwritable()) }
    }
}
