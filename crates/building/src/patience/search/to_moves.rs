//! Writes a search's actions down as the moves of the rule book.

use engine::Game;
use engine::cards::Card;
use itertools::Itertools;

use super::actions::{Action, Source, Target};
use super::board::Board;
use super::piles::{Pile, Piles};
use super::space::{Purpose, SearchSpace, has};
use crate::patience::moves::{Carry, Move, Place};
use crate::patience::position::Position;
use crate::patience::supermove::in_parts;
use crate::patience::values::Lift;

/// Each action of `path` names columns by their places in the packed position, and safe moves follow it,
/// unless moves are being counted. With blanks, the moves end where a blank would go up as another card than it is.
pub(super) fn to_moves(path: &[Action], start: &Board, space: &SearchSpace, piles: &mut Piles) -> Vec<Move> {
    let mut writer = MoveWriter {
        space,
        piles,
        board: start.clone(),
        position: space.start.clone(),
        moves: Vec::new(),
        has_strayed: false,
    };
    writer.settle();
    for &action in path {
        let real = writer.board.packed_order(space);
        action.steps().for_each(|step| writer.write(in_real_columns(step, &real)));
        writer.settle();
    }
    writer.moves
}

fn in_real_columns(action: Action, real: &[u8]) -> Action {
    let Action::Carry(mut source, mut target) = action else { return action };
    if let Source::Column { index, .. } = &mut source {
        *index = real[usize::from(*index)];
    }
    if let Target::Column(index) = &mut target {
        *index = real[usize::from(*index)];
    }
    Action::Carry(source, target)
}

struct MoveWriter<'a> {
    space: &'a SearchSpace<'a>,
    piles: &'a mut Piles,
    /// Its columns are in their real order.
    board: Board,
    position: Position,
    moves: Vec<Move>,
    /// Whether the board has done what the position cannot.
    has_strayed: bool,
}

impl MoveWriter<'_> {
    fn settle(&mut self) {
        self.board.survey_blanks(self.space, self.piles);
        while self.space.purpose != Purpose::FewMoves
            && let Some(safe) = self.board.safe_action(self.space, self.piles)
        {
            self.write(safe);
            self.board.survey_blanks(self.space, self.piles);
        }
    }

    fn write(&mut self, action: Action) {
        match action {
            _ if self.has_strayed => {}
            Action::Carry(Source::Column { index, size }, Target::Column(to))
                if size > self.piles[self.board.columns[usize::from(index)]].lifted =>
            {
                self.write_in_parts(index.into(), size, to.into());
            }
            Action::Carry(source, target) => self.write_carry(source, target),
            Action::Dig(..) => unreachable!("a dig is written step by step"),
            Action::Draw => self.play(Move::Draw),
            Action::Redeal => self.play(Move::Redeal),
            Action::Deal => self.play(Move::Deal),
        }
        self.board.act(action, self.space, self.piles);
    }

    fn write_in_parts(&mut self, from: usize, mut size: u8, to: usize) {
        let (space, mut rest, mut parts) = (self.space, self.board.columns[from], Vec::new());
        while size > 0 {
            let length = self.piles[rest].lifted.min(size);
            parts.insert(
                0,
                (self.position.columns[from].cards[usize::from(self.piles[rest].len - length)], length.into()),
            );
            (rest, size) = (self.piles.without(rest, length), size - length);
        }
        let cells = if space.rules.lift == Lift::One { space.rules.cells - self.board.cells().len() } else { 0 };
        let spare =
            self.board.columns(space).iter().positions(|&pile| pile == Pile::EMPTY).filter(|&other| other != to);
        for carry in in_parts(&parts, from, to, cells, &spare.collect_vec()).expect("there is room") {
            self.carry(&carry);
        }
    }

    fn write_carry(&mut self, source: Source, target: Target) {
        let card = self.lifted(source);
        let (source, size) = match source {
            Source::Column { index, size } => (Place::Column(index.into()), size.into()),
            Source::Cell(_) => (Place::Cell, 1),
            Source::Reserve(_) if self.space.rules.reserve_piles == 1 => (Place::Reserve, 1),
            Source::Reserve(place) => (Place::ReservePile(self.space.reserve_piles[usize::from(place)]), 1),
            Source::Foundation(_) => (Place::Foundation, 1),
            Source::Talon { place, .. } => {
                while self.position.waste.len() != self.board.under_in_talon(place.into()) + 1 {
                    self.play(if self.position.stock.is_empty() { Move::Redeal } else { Move::Draw });
                }
                (Place::Waste, 1)
            }
        };
        let target = match target {
            Target::Column(index) => Place::Column(index.into()),
            Target::Cell => Place::Cell,
            Target::Foundation => Place::Foundation,
            Target::FoundationPile(suit) if self.space.has_blanks => {
                self.has_strayed = card.suit != self.space.game.deck.suits()[usize::from(suit)];
                Place::Foundation
            }
            Target::FoundationPile(pile) => Place::FoundationPile(pile.into()),
        };
        if !self.has_strayed {
            self.carry(&Carry { card, source, size, target });
        }
    }

    /// Only the position knows which card a blank is.
    fn lifted(&self, source: Source) -> Card {
        let (space, at) = (self.space, &self.position);
        match source {
            Source::Column { index, size } => {
                let cards = &at.columns[usize::from(index)].cards;
                cards[cards.len() - usize::from(size)]
            }
            Source::Cell(kind) => {
                let held = space.kinds(&at.cells).into_iter().filter(|&held| space.facts(held).blank == kind);
                space.card(held.max_by_key(|&held| has(self.board.next, held)).expect("it is in a cell"))
            }
            _ => space.card(self.board.lifted(source, space, self.piles)),
        }
    }

    /// The driver's replay checks that it is legal.
    fn carry(&mut self, carry: &Carry) {
        self.moves.push(self.space.game.spell(&self.position, carry));
        self.space.game.make(&mut self.position, carry);
    }

    fn play(&mut self, chosen: Move) {
        self.space.game.apply(&mut self.position, &chosen).expect("the search makes only legal moves");
        self.moves.push(chosen);
    }
}
