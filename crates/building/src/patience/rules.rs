//! The rule book of every building game, at any size and with any number of decks.

use engine::Game;
use engine::cards::{Card, Column, Deck};
use itertools::Itertools;

use super::moves::{Carry, Landing, Move, Place};
use super::position::Position;
use super::values::{Build, DealTo, DealWhen, Direction, Goal, Lift, Refill, Rules, Spaces};

pub(super) const CHOOSE_FIRST: &str = "the first move must send a card of the reserve up, which chooses the base rank";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Patience {
    pub(crate) deck: Deck,
    pub(crate) rules: Rules,
    /// As it was dealt or written: no column has been refilled yet.
    pub(crate) layout: Position,
    /// The name of the preset that the rules started from.
    pub(crate) preset: Option<&'static str>,
}

impl Patience {
    /// 1 for the base rank, up to the number of ranks for the rank that plays the king. Under `base: chosen` it
    /// counts from the ace, since the columns then wrap and no rank plays the king.
    pub(super) fn height(&self, card: Card) -> u32 {
        let [number, base] = [card.rank, self.rules.base.max(1)].map(|rank| self.deck.number_of(rank));
        number + 1 + if number < base { self.deck.ranks() } else { 0 } - base
    }

    /// The card of `suit` at this height.
    pub(super) fn card_at(&self, height: u32, suit: u32) -> Card {
        Card::new(self.deck.rank_above(self.rules.base.max(1), height - 1), suit)
    }

    pub(super) fn is_king(&self, card: Card) -> bool {
        self.height(card) == self.deck.ranks()
    }

    /// Whether the heights let a card be built on another, whatever their suits.
    pub(super) fn adjoins(&self, upper: u32, lower: u32) -> bool {
        let is_below = |low: u32, high: u32| {
            high == low + 1 || self.rules.wrap && (low, high) == (self.deck.ranks(), 1) && low > high
        };
        is_below(upper, lower) || self.rules.direction == Direction::UpOrDown && is_below(lower, upper)
    }

    /// The next height up and the next one down, where heights wrap. No other can adjoin this one.
    pub(super) fn heights_beside(&self, height: u32) -> impl Iterator<Item = u32> + Clone + use<> {
        let ranks = self.deck.ranks();
        [height % ranks + 1, (height + ranks - 2) % ranks + 1].into_iter().dedup()
    }

    pub(super) fn fits(&self, upper: Card, lower: Card, build: Build) -> bool {
        build.joins(upper, lower) && self.adjoins(self.height(upper), self.height(lower))
    }

    /// Whether `upper` lies on `lower` in a whole suit.
    pub(super) fn follows_in_suit(&self, upper: Card, lower: Card) -> bool {
        upper.suit == lower.suit && self.height(lower) == self.height(upper) + 1
    }

    /// Whether every card that has moved lies on one that it fits, and must go up by itself.
    pub(super) fn is_built_only(&self) -> bool {
        self.rules.goal == Goal::Cards && self.rules.build != Build::Waste && !self.awaits_a_deal(&self.layout)
    }

    /// Whether cards can still be dealt to the columns, from the stock or after they have been gathered.
    pub(super) fn awaits_a_deal(&self, at: &Position) -> bool {
        self.rules.deal_to == DealTo::Columns && !at.stock.is_empty()
            || self.rules.gather > 0 && self.rules.redeals != Some(at.redealt)
    }

    pub(super) fn is_whole_suit(&self, cards: &[Card]) -> bool {
        cards.len() == self.deck.ranks() as usize && cards.windows(2).all(|pair| self.follows_in_suit(pair[1], pair[0]))
    }

    /// What can be picked up, of the cards that are wanted: the lowest card, where it is, and how many cards go.
    pub(super) fn lifts(&self, at: &Position, is_wanted: impl Fn(Card) -> bool) -> Vec<(Card, Place, usize)> {
        let (mut lifts, lifted_as) = (Vec::new(), self.rules.lifted_as());
        for (index, Column { cards, face_down }) in at.columns.iter().enumerate() {
            for place in (*face_down..cards.len()).rev() {
                let next = cards.get(place + 1).zip(lifted_as);
                if next.is_some_and(|(&upper, build)| !self.fits(upper, cards[place], build)) {
                    break;
                }
                if is_wanted(cards[place]) {
                    lifts.push((cards[place], Place::Column(index), cards.len() - place));
                }
            }
        }
        let mut add = |card, source| {
            if is_wanted(card) && !lifts.contains(&(card, source, 1)) {
                lifts.push((card, source, 1));
            }
        };
        let free_in_reserve = if self.rules.stacked_reserve { 1 } else { usize::MAX };
        at.cells.iter().for_each(|&card| add(card, Place::Cell));
        for (index, pile) in at.reserve_piles().enumerate() {
            let place = if at.reserve_sizes.is_empty() { Place::Reserve } else { Place::ReservePile(index) };
            pile.iter().rev().take(free_in_reserve).for_each(|&card| add(card, place));
        }
        at.waste.last().into_iter().for_each(|&card| add(card, Place::Waste));
        if self.rules.worry_back {
            let is_top = |&card: &Card| is_wanted(card) && self.tops_a_foundation(at, card);
            self.deck.cards().take(self.deck.kinds()).filter(is_top).for_each(|card| add(card, Place::Foundation));
        }
        lifts
    }

    /// Whether the lift rule lets the top `size` cards of `column` go to another column.
    fn may_part(&self, at: &Position, column: &Column, size: usize) -> bool {
        let place = column.cards.len() - size;
        let splits =
            place > column.face_down && self.fits(column.cards[place], column.cards[place - 1], self.rules.build);
        match self.rules.lift {
            Lift::WholeColumn => place == 0,
            Lift::TopOrColumn => place == 0 || size == 1,
            Lift::WholeSequence => !splits,
            Lift::RestrictedSequence => !splits || self.can_go_up(at, column.cards[place - 1]),
            _ => true,
        }
    }

    /// Whether what has been lifted may be put down at the target.
    pub(super) fn may_land(&self, at: &Position, &Carry { card, source, size, target }: &Carry) -> bool {
        let column = if let Place::Column(index) = source { Some(&at.columns[index]) } else { None };
        match target {
            _ if source == target => false,
            _ if self.base_in(at).is_none() && !(source.is_in_reserve() && target.is_foundation()) => false,
            Place::Foundation if self.rules.goal == Goal::Suits => {
                self.is_whole_suit(column.map_or(&[card], |column| &column.cards[column.cards.len() - size..]))
            }
            Place::Foundation => size == 1 && at.piles.is_empty() && self.can_go_up(at, card),
            Place::FoundationPile(pile) => size == 1 && self.pile_takes(at, pile, card),
            Place::Cell => size == 1 && at.cells.len() < self.rules.cells,
            Place::Column(_) if column.is_some_and(|column| !self.may_part(at, column, size)) => false,
            Place::Column(index) => match (at.columns[index].cards.last(), self.rules.spaces) {
                (Some(_), _) if self.rules.build == Build::Waste => source == Place::Waste,
                (Some(&top), _) => self.fits(card, top, self.rules.build),
                (None, Spaces::Any) => true,
                (None, Spaces::Kings) => self.is_king(card),
                (None, Spaces::Waste) => source == Place::Waste,
                (None, Spaces::Reserve) => source.is_in_reserve() || source == Place::Waste && at.reserve.is_empty(),
                (None, Spaces::None) => false,
            },
            Place::Reserve | Place::ReservePile(_) | Place::Waste => false,
        }
    }

    /// Every legal move of cards whose lowest is one that `is_wanted`.
    pub(super) fn carries(&self, at: &Position, is_wanted: impl Fn(Card) -> bool) -> Vec<Carry> {
        self.carries_to(at, is_wanted, |_| true)
    }

    pub(super) fn carries_to(
        &self,
        at: &Position,
        is_wanted: impl Fn(Card) -> bool,
        is_target: impl Fn(Place) -> bool,
    ) -> Vec<Carry> {
        let mut carries = Vec::new();
        for (card, source, size) in self.lifts(at, is_wanted) {
            let piles = (0..at.piles.len()).map(Place::FoundationPile);
            let targets = piles.chain([Place::Foundation, Place::Cell]).chain((0..at.columns.len()).map(Place::Column));
            let tried = targets.filter(|&target| is_target(target)).map(|target| Carry { card, source, size, target });
            tried.filter(|carry| self.may_land(at, carry)).for_each(|carry| carries.push(carry));
        }
        carries
    }

    /// Makes a legal carry. Of two equal cards in the reserve, the upper one moves.
    pub(super) fn make(&self, at: &mut Position, &Carry { card, source, size, target }: &Carry) {
        let remove =
            |pile: &mut Vec<Card>| _ = pile.iter().rposition(|&held| held == card).map(|place| pile.remove(place));
        let mut carried = Vec::new();
        match source {
            Place::Column(index) => {
                let column = &mut at.columns[index];
                carried = column.cards.split_off(column.cards.len() + 1 - size);
                column.cards.pop();
                column.face_down = column.face_down.min(column.cards.len().saturating_sub(1));
            }
            Place::Cell => remove(&mut at.cells),
            Place::Reserve => remove(&mut at.reserve),
            Place::ReservePile(pile) => at.take_from_reserve(pile),
            Place::Waste => remove(&mut at.waste),
            Place::Foundation | Place::FoundationPile(_) => at.up[self.deck.known(card)] -= 1,
        }
        let cards = [card].into_iter().chain(carried);
        match target {
            Place::Column(index) => at.columns[index].cards.extend(cards),
            Place::Cell => at.cells.insert(at.cells.partition_point(|&held| held < card), card),
            _ => cards.for_each(|card| at.up[self.deck.known(card)] += 1),
        }
        if let Place::FoundationPile(pile) = target {
            at.piles[pile].push(card);
        }
        if self.base_in(at).is_none() {
            at.chosen_base = card.rank;
        }
        self.refill(at);
    }

    pub(super) fn after(&self, at: &Position, carry: &Carry) -> Position {
        let mut next = at.clone();
        self.make(&mut next, carry);
        next
    }

    fn refill(&self, at: &mut Position) {
        for column in at.columns.iter_mut().filter(|column| column.cards.is_empty()) {
            column.cards.extend(match self.rules.refill {
                Refill::None => None,
                Refill::Reserve => at.reserve.pop(),
                Refill::Waste => at.waste.pop().or_else(|| (!at.stock.is_empty()).then(|| at.stock.remove(0))),
            });
        }
    }

    /// The legal carries that a written move fits.
    pub(super) fn meanings(&self, at: &Position, chosen: &Move) -> Vec<Carry> {
        let Move::Cards { card, source, size, target } = *chosen else { return Vec::new() };
        let is_target = |place| match (target, place) {
            (Landing::On(top), Place::Column(index)) => at.columns[index].cards.last() == Some(&top),
            (Landing::On(_), _) => false,
            (Landing::In(named), _) => named.includes(place),
        };
        let mut carries = self.carries_to(at, |lowest| lowest == card, is_target);
        carries.retain(|carry| {
            source.is_none_or(|source| source.includes(carry.source)) && size.is_none_or(|size| size == carry.size)
        });
        // Of foundations that are built alike, a move that names none means the first.
        let course =
            |carry: &Carry| if let Place::FoundationPile(pile) = carry.target { Some(self.course(pile)) } else { None };
        let height =
            |carry: &Carry| if let Place::FoundationPile(pile) = carry.target { at.piles[pile].len() } else { 0 };
        if !at.piles.is_empty() && target == Landing::In(Place::Foundation) {
            return carries.into_iter().unique_by(|carry| (carry.source, course(carry), height(carry))).collect();
        }
        carries
    }

    /// The shortest way to write a legal carry that fits no other.
    pub(super) fn spell(&self, at: &Position, carry @ &Carry { card, source, size, target }: &Carry) -> Move {
        let briefly = match target {
            Place::Column(index) if let Some(&top) = at.columns[index].cards.last() => Landing::On(top),
            Place::FoundationPile(_) => Landing::In(Place::Foundation),
            _ => Landing::In(target),
        };
        let details = [(None, None), (Some(source), None), (Some(source), Some(size))];
        let mut spellings = details
            .into_iter()
            .cartesian_product([briefly, Landing::In(target)])
            .map(|((source, size), target)| Move::Cards { card, source, size, target });
        let is_plain = self.deck.copies() == 1 && at.piles.is_empty();
        spellings.find(|written| is_plain || self.meanings(at, written) == [*carry]).expect("it is legal")
    }

    /// The legal moves that are no carries.
    pub(super) fn turns(&self, at: &Position) -> impl Iterator<Item = Move> {
        [Move::Redeal, Move::Draw, Move::Deal].into_iter().filter(|&turn| self.check_turn(at, turn).is_ok())
    }

    /// Whether the stock may be turned, by the move `draw`, `redeal` or `deal`; or else why not.
    fn check_turn(&self, at: &Position, turn: Move) -> Result<(), String> {
        let only_reorders = |carry: &Carry| {
            let (next, columns) = (self.after(at, carry), at.columns.iter().counts());
            next.columns.iter().counts() == columns && Position { columns: at.columns.clone(), ..next.clone() } == *at
        };
        let empty_column = at.columns.iter().position(|column| column.cards.is_empty());
        Err(match (turn, self.rules.deal_to, self.rules.deal_when) {
            _ if self.base_in(at).is_none() => CHOOSE_FIRST.into(),
            (Move::Redeal, ..) if self.rules.gather > 0 && self.awaits_a_deal(at) => return Ok(()),
            (Move::Redeal, ..) if self.rules.gather > 0 => "no redeal is left".into(),
            (Move::Deal, DealTo::Waste, _) => "this game's stock is drawn, not dealt".into(),
            (Move::Draw | Move::Redeal, DealTo::Columns | DealTo::Reserve, _) => {
                "this game's stock is dealt, not drawn".into()
            }
            (Move::Draw | Move::Deal, ..) if at.stock.is_empty() => "the stock is empty".into(),
            (Move::Draw, _, DealWhen::WasteEmpty) if let Some(card) = at.waste.last() => {
                format!("{card} must be played before the next card is drawn")
            }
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
        let mut start = self.layout.clone();
        self.refill(&mut start);
        start
    }

    fn legal_moves(&self, at: &Position) -> Vec<Move> {
        self.turns(at).chain(self.carries(at, |_| true).iter().rev().map(|carry| self.spell(at, carry))).collect()
    }

    fn apply(&self, at: &mut Position, chosen: &Move) -> Result<(), String> {
        if let Move::Cards { card, source, size, target } = *chosen {
            match self.meanings(at, chosen)[..] {
                [carry] => self.make(at, &carry),
                [] => return Err(self.obstacle(at, card, source, size, target)),
                [first, second, ..] => {
                    return Err(format!("it could mean {} or {}", self.spell(at, &first), self.spell(at, &second)));
                }
            }
            return Ok(());
        }
        self.check_turn(at, *chosen)?;
        match chosen {
            Move::Redeal => {
                match self.rules.gather {
                    0 => at.stock = std::mem::take(&mut at.waste),
                    height => at.gather(height),
                }
                at.redealt += usize::from(self.rules.redeals.is_some());
            }
            Move::Draw => at.waste.extend(at.stock.drain(..self.rules.draw.min(at.stock.len()))),
            _ if self.rules.deal_to == DealTo::Reserve => {
                let dealt: Vec<_> = at.stock.drain(..self.rules.reserve_piles.min(at.stock.len())).collect();
                dealt.into_iter().enumerate().for_each(|(pile, card)| at.lay_on_reserve(pile, card));
            }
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
