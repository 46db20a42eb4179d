//! The rule book of every building game, at any size and with any number of decks.

use itertools::Itertools;

use super::moves::{Carry, Landing, Move, Place};
use super::values::{Build, DealTo, DealWhen, Goal, Lift, Refill, Rules, Spaces};
use crate::cards::{Card, Column, Deck};
use crate::pipeline::Game;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Patience {
    pub(crate) deck: Deck,
    pub(crate) rules: Rules,
    /// As it was dealt or written: no column has been refilled yet.
    pub(crate) layout: Position,
    /// The name of the preset that the rules started from.
    pub(crate) preset: Option<&'static str>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Position {
    pub(crate) columns: Vec<Column>,
    /// In rising order.
    pub(crate) cells: Vec<Card>,
    /// How many copies of each card are on the foundations, by its index in the deck.
    pub(crate) up: Vec<usize>,
    /// The top cards of the reserve and the waste are last, and the stock's is first.
    pub(crate) reserve: Vec<Card>,
    pub(crate) waste: Vec<Card>,
    pub(crate) stock: Vec<Card>,
    /// How many redeals have been made, if they are limited.
    pub(crate) redealt: usize,
}

impl Patience {
    /// 1 for the base rank, up to the number of ranks for the rank that plays the king.
    pub(super) fn height(&self, card: Card) -> u32 {
        (card.rank + self.deck.ranks() - self.rules.base) % self.deck.ranks() + 1
    }

    /// The card of `suit` at this height.
    pub(super) fn card_at(&self, height: u32, suit: u32) -> Card {
        Card::new((height + self.rules.base - 2) % self.deck.ranks() + 1, suit)
    }

    pub(super) fn is_king(&self, card: Card) -> bool {
        self.height(card) == self.deck.ranks()
    }

    pub(super) fn fits(&self, upper: Card, lower: Card, build: Build) -> bool {
        build.joins(upper, lower) && self.height(lower) == self.height(upper) + 1
    }

    fn is_whole_suit(&self, cards: &[Card]) -> bool {
        cards.len() == self.deck.ranks() as usize
            && cards.windows(2).all(|pair| self.fits(pair[1], pair[0], Build::Suit))
    }

    /// How many foundations of `suit` have reached `height`.
    fn piles_up_to(&self, at: &Position, height: u32, suit: u32) -> usize {
        match height {
            0 => self.deck.copies(),
            _ if height > self.deck.ranks() => 0,
            _ => at.up[self.deck.known(self.card_at(height, suit))],
        }
    }

    /// Whether some foundation of `suit` is exactly this high.
    fn has_pile(&self, at: &Position, height: u32, suit: u32) -> bool {
        self.piles_up_to(at, height, suit) > self.piles_up_to(at, height + 1, suit)
    }

    pub(super) fn can_go_up(&self, at: &Position, card: Card) -> bool {
        self.rules.goal == Goal::Cards && self.has_pile(at, self.height(card) - 1, card.suit)
    }

    /// What can be picked up: the lowest card, where it is, and how many cards go.
    pub(super) fn lifts(&self, at: &Position) -> Vec<(Card, Place, usize)> {
        let mut lifts = Vec::new();
        for (index, Column { cards, face_down }) in at.columns.iter().enumerate() {
            let holds_next = |&place: &usize| {
                let next = cards.get(place + 1);
                next.zip(self.rules.lifted_as()).is_none_or(|(&upper, build)| self.fits(upper, cards[place], build))
            };
            let places = (*face_down..cards.len()).rev().take_while(holds_next);
            lifts.extend(places.map(|place| (cards[place], Place::Column(index), cards.len() - place)));
        }
        let free_in_reserve = if self.rules.stacked_reserve { 1 } else { usize::MAX };
        let is_top = |&card: &Card| self.rules.worry_back && self.has_pile(at, self.height(card), card.suit);
        lifts.extend(at.cells.iter().dedup().map(|&card| (card, Place::Cell, 1)));
        lifts.extend(at.reserve.iter().rev().take(free_in_reserve).unique().map(|&card| (card, Place::Reserve, 1)));
        lifts.extend(at.waste.last().map(|&card| (card, Place::Waste, 1)));
        lifts.extend(self.deck.cards().take(self.deck.kinds()).filter(is_top).map(|card| (card, Place::Foundation, 1)));
        lifts
    }

    /// Whether the lift rule lets the top `size` cards of `column` go to another column.
    fn may_part(&self, at: &Position, column: &Column, size: usize) -> bool {
        let place = column.cards.len() - size;
        let splits =
            place > column.face_down && self.fits(column.cards[place], column.cards[place - 1], self.rules.build);
        match self.rules.lift {
            Lift::WholeColumn => place == 0,
            Lift::WholeSequence => !splits,
            Lift::RestrictedSequence => !splits || self.can_go_up(at, column.cards[place - 1]),
            _ => true,
        }
    }

    /// Whether what has been lifted may be put down at the target.
    fn may_land(&self, at: &Position, &Carry { card, source, size, target }: &Carry) -> bool {
        let column = if let Place::Column(index) = source { Some(&at.columns[index]) } else { None };
        match target {
            _ if source == target => false,
            Place::Foundation if self.rules.goal == Goal::Suits => {
                self.is_whole_suit(column.map_or(&[card], |column| &column.cards[column.cards.len() - size..]))
            }
            Place::Foundation => size == 1 && self.can_go_up(at, card),
            Place::Cell => size == 1 && at.cells.len() < self.rules.cells,
            Place::Column(_) if column.is_some_and(|column| !self.may_part(at, column, size)) => false,
            Place::Column(index) => match (at.columns[index].cards.last(), self.rules.spaces) {
                (Some(&top), _) => self.fits(card, top, self.rules.build),
                (None, Spaces::Any) => true,
                (None, Spaces::Kings) => self.is_king(card),
                (None, Spaces::Waste) => source == Place::Waste,
                (None, Spaces::None) => false,
            },
            Place::Reserve | Place::Waste => false,
        }
    }

    /// Every legal move of cards whose lowest is one that `is_wanted`.
    pub(super) fn carries(&self, at: &Position, is_wanted: impl Fn(Card) -> bool) -> Vec<Carry> {
        let targets = [Place::Foundation, Place::Cell].into_iter().chain((0..at.columns.len()).map(Place::Column));
        let lifts = self.lifts(at).into_iter().filter(|&(card, ..)| is_wanted(card));
        let carries =
            lifts.cartesian_product(targets).map(|((card, source, size), target)| Carry { card, source, size, target });
        carries.filter(|carry| self.may_land(at, carry)).collect()
    }

    /// The position after a legal carry. Of two equal cards in the reserve, the upper one moves.
    pub(super) fn after(&self, at: &Position, &Carry { card, source, size, target }: &Carry) -> Position {
        let (mut next, mut cards) = (at.clone(), vec![card]);
        let remove =
            |pile: &mut Vec<Card>| _ = pile.iter().rposition(|&held| held == card).map(|place| pile.remove(place));
        match source {
            Place::Column(index) => {
                let column = &mut next.columns[index];
                cards = column.cards.split_off(column.cards.len() - size);
                column.face_down = column.face_down.min(column.cards.len().saturating_sub(1));
            }
            Place::Cell => remove(&mut next.cells),
            Place::Reserve => remove(&mut next.reserve),
            Place::Waste => remove(&mut next.waste),
            Place::Foundation => next.up[self.deck.known(card)] -= 1,
        }
        match target {
            Place::Column(index) => next.columns[index].cards.extend(cards),
            Place::Cell => next.cells.insert(next.cells.partition_point(|&held| held < card), card),
            _ => cards.into_iter().for_each(|card| next.up[self.deck.known(card)] += 1),
        }
        self.refilled(next)
    }

    fn refilled(&self, mut at: Position) -> Position {
        for column in at.columns.iter_mut().filter(|column| column.cards.is_empty()) {
            column.cards.extend(match self.rules.refill {
                Refill::None => None,
                Refill::Reserve => at.reserve.pop(),
                Refill::Waste => at.waste.pop().or_else(|| (!at.stock.is_empty()).then(|| at.stock.remove(0))),
            });
        }
        at
    }

    /// The legal carries that a written move fits.
    pub(super) fn meanings(&self, at: &Position, chosen: &Move) -> Vec<Carry> {
        let Move::Cards { card, source, size, target } = *chosen else { return Vec::new() };
        let fits = |carry: &Carry| {
            let lands = match (target, carry.target) {
                (Landing::On(top), Place::Column(index)) => at.columns[index].cards.last() == Some(&top),
                _ => target == Landing::In(carry.target),
            };
            lands && source.is_none_or(|source| source == carry.source) && size.is_none_or(|size| size == carry.size)
        };
        self.carries(at, |lowest| lowest == card).into_iter().filter(fits).collect()
    }

    /// The shortest way to write a legal carry that fits no other.
    pub(super) fn spell(&self, at: &Position, &Carry { card, source, size, target }: &Carry) -> Move {
        let top = if let Place::Column(index) = target { at.columns[index].cards.last() } else { None };
        let landings = [top.map_or(Landing::In(target), |&top| Landing::On(top)), Landing::In(target)];
        let details = [(None, None), (Some(source), None), (Some(source), Some(size))];
        let mut spellings = details
            .into_iter()
            .cartesian_product(landings)
            .map(|((source, size), target)| Move::Cards { card, source, size, target });
        spellings.find(|written| self.deck.copies() == 1 || self.meanings(at, written).len() == 1).expect("it is legal")
    }

    /// Whether the stock may be turned, by the move `draw`, `redeal` or `deal`; or else why not.
    fn check_turn(&self, at: &Position, turn: Move) -> Result<(), String> {
        let only_reorders = |carry: &Carry| {
            let (next, columns) = (self.after(at, carry), at.columns.iter().counts());
            next.columns.iter().counts() == columns && Position { columns: at.columns.clone(), ..next.clone() } == *at
        };
        let empty_column = at.columns.iter().position(|column| column.cards.is_empty());
        Err(match (turn, self.rules.deal_to, self.rules.deal_when) {
            (Move::Deal, DealTo::Waste, _) => "this game's stock is drawn, not dealt".into(),
            (Move::Draw | Move::Redeal, DealTo::Columns, _) => "this game's stock is dealt, not drawn".into(),
            (Move::Draw | Move::Deal, ..) if at.stock.is_empty() => "the stock is empty".into(),
            (Move::Redeal, ..) if !at.stock.is_empty() => "the stock is not empty yet".into(),
            (Move::Redeal, ..) if at.waste.is_empty() => "the waste is empty".into(),
            (Move::Redeal, ..) if self.rules.redeals == Some(at.redealt) => "no redeal is left".into(),
            (Move::Deal, _, DealWhen::NoSpace) if let Some(index) = empty_column => {
                format!("column {} is empty, and must be filled before a deal", Place::Column(index))
            }
            (Move::Deal, _, DealWhen::Stuck)
                if let Some(carry) = self.carries(at, |_| true).iter().find(|carry| !only_reorders(carry)) =>
            {
                format!("the stock is dealt only when no move is left, and {} is", self.spell(at, carry))
            }
            _ => return Ok(()),
        })
    }
}

impl Game for Patience {
    type State = Position;
    type Move = Move;

    fn start(&self) -> Position {
        self.refilled(self.layout.clone())
    }

    fn legal_moves(&self, at: &Position) -> Vec<Move> {
        let turns =
            [Move::Redeal, Move::Draw, Move::Deal].into_iter().filter(|&turn| self.check_turn(at, turn).is_ok());
        turns.chain(self.carries(at, |_| true).iter().rev().map(|carry| self.spell(at, carry))).collect()
    }

    fn apply(&self, at: &mut Position, chosen: &Move) -> Result<(), String> {
        if let Move::Cards { card, source, size, target } = *chosen {
            *at = match self.meanings(at, chosen)[..] {
                [carry] => self.after(at, &carry),
                [] => return Err(self.obstacle(at, card, source, size, target)),
                [first, second, ..] => {
                    return Err(format!("it could mean {} or {}", self.spell(at, &first), self.spell(at, &second)));
                }
            };
            return Ok(());
        }
        self.check_turn(at, *chosen)?;
        match chosen {
            Move::Redeal => {
                at.stock = std::mem::take(&mut at.waste);
                at.redealt += usize::from(self.rules.redeals.is_some());
            }
            Move::Draw => at.waste.extend(at.stock.drain(..self.rules.draw.min(at.stock.len()))),
            _ => {
                let dealt = at.stock.drain(..at.columns.len().min(at.stock.len()));
                dealt.zip(&mut at.columns).for_each(|(card, column)| column.cards.push(card));
            }
        }
        Ok(())
    }

    fn is_won(&self, at: &Position) -> bool {
        let is_done = |column: &Column| {
            column.cards.is_empty() || self.rules.goal == Goal::Columns && self.is_whole_suit(&column.cards)
        };
        at.columns.iter().all(is_done)
            && [&at.cells, &at.reserve, &at.waste, &at.stock].iter().all(|pile| pile.is_empty())
    }
}
