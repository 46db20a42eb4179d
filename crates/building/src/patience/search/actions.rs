//! The moves of the rule book on a packed board. A card of the talon is taken in one action, with the
//! draws that bring it to the top, and so is a sequence that must travel through cells and spaces.

use std::iter::repeat_n;
use std::ops::Range;

use base::{members, set_of};

use super::board::Board;
use super::piles::{Contents, Pile, Piles};
use super::space::{Greed, Kind, Purpose, SearchSpace, has, only};
use crate::patience::supermove::capacity;
use crate::patience::values::{Build, DealTo, DealWhen, Goal, Lift, Refill, Spaces};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Source {
    Column {
        index: u8,
        size: u8,
    },
    Cell(Kind),
    /// By its place in the reserve as it was dealt.
    Reserve(u8),
    /// By its place in the talon as it was dealt.
    Talon {
        place: u8,
        redeals: bool,
    },
    Foundation(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Target {
    Column(u8),
    Cell,
    Foundation,
    FoundationPile(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    Carry(Source, Target),
    /// First so many cards go to cells from the source's column, and so many from the target's.
    Dig(Source, Target, [u8; 2]),
    Draw,
    Redeal,
    Deal,
}

impl Action {
    /// The actions of which it is made. Only a dig has several.
    pub(super) fn steps(self) -> impl Iterator<Item = Self> {
        let (last, parked) = match self {
            Self::Dig(source, target, parked) => (Self::Carry(source, target), parked),
            _ => (self, [0, 0]),
        };
        let from = if let Self::Carry(Source::Column { index, .. }, _) = last { index } else { 0 };
        let to = if let Self::Carry(_, Target::Column(index)) = last { index } else { 0 };
        let park =
            |index, cards: u8| repeat_n(Self::Carry(Source::Column { index, size: 1 }, Target::Cell), cards.into());
        park(from, parked[0]).chain(park(to, parked[1])).chain([last])
    }
}

/// What a lifted card can be put on.
#[derive(Clone, Copy)]
struct Openings {
    /// The set of top cards.
    tops: u128,
    /// The empty columns that are worth trying.
    spaces: u128,
    /// How many columns are empty and take any card.
    spare: usize,
    free_cells: usize,
    is_ordered: bool,
    /// A column's card goes to a cell only within a dig.
    digs: bool,
    /// The set of cards that may have somewhere to go.
    wanted: u128,
}

impl Board {
    /// The lowest card that `source` lifts.
    pub(super) fn lifted(&self, source: Source, space: &SearchSpace, piles: &Piles) -> Kind {
        match source {
            Source::Column { index, size } => piles[piles.without(self.columns[usize::from(index)], size - 1)].top,
            Source::Cell(kind) => kind,
            Source::Reserve(place) => space.reserve[usize::from(place)],
            Source::Talon { place, .. } => space.talon[usize::from(place)],
            Source::Foundation(pile) => space.aces[usize::from(pile)] + self.foundations(space)[usize::from(pile)] - 1,
        }
    }

    pub(super) fn is_free_in_reserve(&self, place: usize, space: &SearchSpace) -> bool {
        (self.reserve & space.rivals[place]) >> place == 1
    }

    /// The talon's card at `place`, if draws can bring it to the top of the waste with at most one redeal.
    fn free_in_talon(&self, place: usize, space: &SearchSpace) -> Option<Source> {
        let (drawn, packet, number) = (usize::from(self.drawn), space.rules.draw, self.under_in_talon(place) + 1);
        if space.rules.deal_when == DealWhen::WasteEmpty {
            let is_free = number == 1 && (drawn == 1 || space.draws_on_demand());
            return is_free.then_some(Source::Talon { place: place as u8, redeals: false });
        }
        let ends_a_packet = |count: usize| packet == 1 || count.is_multiple_of(packet);
        let is_ahead = self.talon >> place == 1 || number > drawn && ends_a_packet(number - drawn);
        let redeals = !(number == drawn || space.draws_on_demand() && is_ahead);
        (!redeals || space.draws_on_demand() && self.may_redeal(space) && ends_a_packet(number))
            .then_some(Source::Talon { place: place as u8, redeals })
    }

    /// How many of the talon's cards come before `place`.
    pub(super) fn under_in_talon(&self, place: usize) -> usize {
        (self.talon & ((1 << place) - 1)).count_ones() as usize
    }

    fn openings(&self, space: &SearchSpace, piles: &Piles) -> Openings {
        let (free_cells, is_ordered) = (space.rules.cells - self.cells().len(), self.awaits_a_deal(space));
        let digs = space.fills_cells_on_demand();
        let mut open = Openings { tops: 0, spaces: 0, spare: 0, free_cells, is_ordered, digs, wanted: self.next };
        for (column, &pile) in self.columns(space).iter().enumerate() {
            if let Some(top) = piles[pile].top() {
                open.tops |= only(top, true);
                open.wanted |= space.facts(top).guests;
            } else {
                open.spaces |= u128::from(is_ordered || open.spaces == 0) << column;
                open.spare += usize::from(space.rules.spaces == Spaces::Any);
            }
        }
        if free_cells > 0 && !digs || open.spaces != 0 || space.ranks == 1 || space.rules.build == Build::Waste {
            open.wanted = u128::MAX;
        }
        open
    }

    /// Lists the actions that take a card from these places of the talon. Returns the next place beyond
    /// them whose card has somewhere to go.
    pub(super) fn list_takings(
        &self,
        places: Range<usize>,
        space: &SearchSpace,
        piles: &Piles,
        actions: &mut Vec<Action>,
    ) -> Option<usize> {
        if self.talon == 0 || space.rules.deal_to != DealTo::Waste {
            return None;
        }
        let (open, ahead) = (self.openings(space, piles), self.talon >> places.start << places.start);
        for place in members(ahead).filter(|&place| has(open.wanted, space.talon[place])) {
            match self.free_in_talon(place, space) {
                Some(_) if place >= places.end => return Some(place),
                Some(source) => self.list_targets(source, space.talon[place], &open, space, piles, actions),
                None => continue,
            }
            if space.greed == Greed::Raises && space.rules.redeals == Some(0) && has(self.next, space.talon[place]) {
                break;
            }
        }
        None
    }

    /// The cards that can be taken from the foundations, the reserve and the cells.
    pub(super) fn loose_cards(&self, space: &SearchSpace) -> impl Iterator<Item = (Source, Kind)> {
        let foundations = if space.rules.worry_back { self.foundations(space) } else { &[] };
        // Of equal piles the last one gives, so that they stay in order.
        let gives = move |&(pile, &height): &(usize, &u8)| {
            height > 0 && (space.aces.get(pile + 1) != Some(&space.aces[pile]) || foundations[pile + 1] < height)
        };
        let tops = foundations.iter().enumerate().filter(gives);
        let in_reserve = members(self.reserve).filter(|&place| self.is_free_in_reserve(place, space));
        tops.map(|(pile, height)| (Source::Foundation(pile as u8), space.aces[pile] + height - 1))
            .chain(in_reserve.map(|place| (Source::Reserve(place as u8), space.reserve[place])))
            .chain(self.cells().iter().map(|&kind| (Source::Cell(kind), kind)))
    }

    /// Lists all other actions.
    pub(super) fn list_actions(&self, space: &SearchSpace, piles: &Piles, actions: &mut Vec<Action>) {
        self.list_shallow_actions(u8::MAX, space, piles, actions);
    }

    /// The same, less those that send more cards to cells than `deepest_dig`.
    pub(super) fn list_shallow_actions(
        &self,
        deepest_dig: u8,
        space: &SearchSpace,
        piles: &Piles,
        actions: &mut Vec<Action>,
    ) {
        let open @ Openings { wanted, .. } = self.openings(space, piles);
        let mut offer = |source, kind| self.list_targets(source, kind, &open, space, piles, actions);
        self.loose_cards(space).for_each(|(source, kind)| offer(source, kind));
        for (&pile, index) in self.columns(space).iter().zip(0..) {
            let mut layer = &piles[pile];
            for size in 1..=movable(layer, &open, false, space, piles) {
                if has(wanted, layer.top) || size == space.ranks {
                    offer(Source::Column { index, size }, layer.top);
                }
                layer = &piles[layer.under];
            }
        }
        if space.fills_cells_on_demand() {
            self.list_digs(deepest_dig, space, piles, actions);
        } else if space.plays_reserve_on_demand() {
            self.keep_bridges(space, piles, actions);
        }
        let has_stock = u32::from(self.drawn) < self.talon.count_ones();
        actions.extend(match (space.rules.deal_to, space.rules.deal_when) {
            _ if space.rules.gather > 0 => self.may_redeal(space).then_some(Action::Redeal),
            _ if self.talon == 0 || space.draws_on_demand() => None,
            (_, DealWhen::WasteEmpty) => (self.drawn == 0).then_some(Action::Draw),
            (DealTo::Waste, _) if has_stock => Some(Action::Draw),
            (DealTo::Waste, _) => self.may_redeal(space).then_some(Action::Redeal),
            (_, DealWhen::AnyTime) => Some(Action::Deal),
            (_, DealWhen::NoSpace) => (open.spaces == 0).then_some(Action::Deal),
            (_, DealWhen::Stuck) => {
                actions.iter().all(|&action| self.only_reorders(action, piles)).then_some(Action::Deal)
            }
        });
    }

    fn list_targets(
        &self,
        source: Source,
        kind: Kind,
        open: &Openings,
        space: &SearchSpace,
        piles: &Piles,
        actions: &mut Vec<Action>,
    ) {
        let (column, size) = match source {
            Source::Column { index, size } => (Some((usize::from(index), self.columns[usize::from(index)])), size),
            _ => (None, 1),
        };
        let goes_up = match space.rules.goal {
            Goal::Cards => size == 1 && !matches!(source, Source::Foundation(_)) && has(self.next, kind),
            Goal::Suits => {
                size == space.ranks
                    && column.is_none_or(|(_, pile)| piles[pile].in_suit.min(piles[pile].lifted) >= size)
            }
            Goal::Columns => false,
        };
        let mut add = |target| actions.push(Action::Carry(source, target));
        if size == 1 && open.free_cells > 0 && !matches!(source, Source::Cell(_)) && !(open.digs && column.is_some()) {
            add(Target::Cell);
        }
        if column.is_none_or(|(_, pile)| self.may_part(pile, size, space, piles)) {
            let is_too_long =
                |pile: Pile| size > piles[pile].lifted && size > movable(&piles[pile], open, true, space, piles);
            let may_fill = match space.rules.spaces {
                _ if open.spaces == 0 => false,
                _ if column
                    .is_some_and(|(_, pile)| size == piles[pile].len && !open.is_ordered || is_too_long(pile)) =>
                {
                    false
                }
                Spaces::Any => true,
                Spaces::Kings => space.height(kind) == space.ranks,
                Spaces::Waste => matches!(source, Source::Talon { .. }),
                Spaces::Reserve => {
                    matches!(source, Source::Reserve(_)) || matches!(source, Source::Talon { .. }) && self.reserve == 0
                }
                Spaces::None => false,
            };
            if may_fill {
                members(open.spaces).for_each(|column| add(Target::Column(column as u8)));
            }
            let goes_anywhere = space.rules.build == Build::Waste && matches!(source, Source::Talon { .. });
            let hosts = if goes_anywhere { open.tops } else { space.facts(kind).hosts & open.tops };
            for (to, &pile) in self.columns(space).iter().enumerate().take_while(|_| hosts != 0) {
                if piles[pile].top().is_some_and(|top| has(hosts, top)) && column.is_none_or(|(from, _)| from != to) {
                    add(Target::Column(to as u8));
                }
            }
        }
        if goes_up {
            self.ways_up(kind, space, add);
        }
    }

    /// The foundations for a card that can go up. Of numbered ones that are alike, only the first is given.
    pub(super) fn ways_up(&self, kind: Kind, space: &SearchSpace, mut add: impl FnMut(Target)) {
        if space.has_blanks && space.facts(kind).blank == kind {
            let cards = members(self.next & self.blanked).filter(|&card| space.facts(card as Kind).blank == kind);
            return cards.for_each(|card| add(Target::FoundationPile(space.suit(card as Kind) as u8)));
        }
        if space.takes.is_empty() {
            return add(Target::Foundation);
        }
        let state = |pile: usize| (space.first_alike[pile], self.foundations(space)[pile]);
        for pile in 0..space.takes.len() {
            if has(space.takes[pile][usize::from(self.foundations(space)[pile])], kind)
                && (0..pile).all(|other| state(other) != state(pile))
            {
                add(Target::FoundationPile(pile as u8));
            }
        }
    }

    /// Whether the top `size` cards of a column may go to another.
    fn may_part(&self, pile: Pile, size: u8, space: &SearchSpace, piles: &Piles) -> bool {
        let splits = match space.rules.lift {
            Lift::WholeColumn => return size == piles[pile].len,
            Lift::TopOrColumn => return size == 1 || size == piles[pile].len,
            _ => size < piles[pile].built,
        };
        let frees_a_next_card = || has(self.next, piles[piles.without(pile, size)].top);
        match space.rules.lift {
            Lift::WholeSequence => !splits,
            Lift::RestrictedSequence => !splits || frees_a_next_card(),
            _ => !splits || !self.keeps_sequences_whole(space) || frees_a_next_card(),
        }
    }

    /// Whether the action leaves the same columns in another order.
    fn only_reorders(&self, action: Action, piles: &Piles) -> bool {
        let Action::Carry(Source::Column { index, size }, Target::Column(to)) = action else { return false };
        piles.without(self.columns[usize::from(index)], size) == self.columns[usize::from(to)]
    }

    pub(super) fn act(&mut self, action: Action, space: &SearchSpace, piles: &mut Piles) {
        self.bridge = 0;
        match action {
            Action::Dig(..) => action.steps().for_each(|step| self.act(step, space, piles)),
            Action::Carry(source @ Source::Column { index, size }, Target::Column(to)) => {
                let (from, to) = (self.columns[usize::from(index)], usize::from(to));
                self.columns[to] = piles.joined(self.columns[to], from, size, space);
                self.lift(source, space, piles);
            }
            Action::Carry(source, target) => {
                let kind = self.lifted(source, space, piles);
                let blank = space.facts(kind).blank;
                self.lift(source, space, piles);
                match target {
                    Target::Column(to) => {
                        self.lay(kind, to.into(), space, piles);
                        if matches!(source, Source::Reserve(_)) && space.plays_reserve_on_demand() {
                            self.bridge = blank + 1;
                        }
                    }
                    Target::Cell => self.hold(blank),
                    Target::Foundation => self.raise(kind, space),
                    Target::FoundationPile(pile) => self.raise_on(pile.into(), space),
                }
            }
            Action::Draw => {
                self.drawn = (usize::from(self.drawn) + space.rules.draw).min(self.talon.count_ones() as usize) as u8
            }
            Action::Redeal => {
                self.redeal(space);
                if space.rules.gather > 0 {
                    self.gather(space, piles);
                }
            }
            Action::Deal if space.rules.deal_to == DealTo::Reserve => {
                let packet = set_of(members(self.talon).take(space.rules.reserve_piles));
                (self.talon, self.reserve) = (self.talon ^ packet, self.reserve | packet << space.start.reserve.len());
            }
            Action::Deal => {
                for (column, place) in members(self.talon).take(space.columns).enumerate() {
                    self.lay(space.talon[place], column, space, piles);
                    self.talon ^= 1 << place;
                }
            }
        }
    }

    fn gather(&mut self, space: &SearchSpace, piles: &mut Piles) {
        let cards: Vec<_> =
            self.columns(space).iter().flat_map(|&pile| piles.layers(pile)).map(|layer| layer.top).collect();
        self.columns.fill(Pile::EMPTY);
        for (column, packet) in cards.chunks(space.rules.gather).enumerate() {
            packet.iter().rev().for_each(|&kind| self.lay(kind, column, space, piles));
        }
    }

    fn lay(&mut self, kind: Kind, column: usize, space: &SearchSpace, piles: &mut Piles) {
        self.columns[column] = piles.with(self.columns[column], space.facts(kind).blank, false, space);
    }

    fn lift(&mut self, source: Source, space: &SearchSpace, piles: &mut Piles) {
        match source {
            Source::Column { index, size } => {
                let rest = piles.without(self.columns[usize::from(index)], size);
                self.columns[usize::from(index)] = piles.uncovered(rest, space);
                if rest == Pile::EMPTY
                    && let Some(kind) = self.take_refill(space)
                {
                    self.lay(kind, index.into(), space, piles);
                }
            }
            Source::Cell(kind) => self.release(kind),
            Source::Reserve(place) => self.reserve ^= 1 << place,
            Source::Talon { place, redeals } => {
                if redeals {
                    self.redeal(space);
                }
                self.talon ^= 1 << place;
                self.drawn = self.under_in_talon(place.into()) as u8;
                // With a whole number of packets in the waste, the same cards are within reach as with none.
                let is_aligned =
                    || usize::from(self.drawn).is_multiple_of(space.rules.draw) || self.talon >> place == 0;
                let counts_draws = space.purpose == Purpose::FewMoves;
                if space.rules.redeals.is_none() && space.draws_on_demand() && !counts_draws && is_aligned() {
                    self.drawn = 0;
                }
            }
            Source::Foundation(pile) => self.lower(pile.into(), space),
        }
    }

    fn redeal(&mut self, space: &SearchSpace) {
        (self.drawn, self.redealt) = (0, self.redealt + u8::from(space.rules.redeals.is_some()));
    }

    fn take_refill(&mut self, space: &SearchSpace) -> Option<Kind> {
        match space.rules.refill {
            Refill::None => None,
            Refill::Reserve => {
                let top = self.reserve.checked_ilog2()?;
                self.reserve ^= 1 << top;
                Some(space.reserve[top as usize])
            }
            Refill::Waste => {
                let top = members(self.talon).nth(usize::from(self.drawn).saturating_sub(1))?;
                (self.talon, self.drawn) = (self.talon ^ 1 << top, self.drawn.saturating_sub(1));
                Some(space.talon[top])
            }
        }
    }
}

/// How many of a column's cards can move together, if need be in parts. A space that is their target
/// cannot also hold a part.
fn movable(column: &Contents, open: &Openings, to_a_space: bool, space: &SearchSpace, piles: &Piles) -> u8 {
    let spare = open.spare.saturating_sub(to_a_space.into());
    match space.rules.lift {
        Lift::One => capacity(open.free_cells, spare).min(column.built.into()) as u8,
        Lift::SuitSequence if spare > 0 && column.built > column.lifted && space.rules.build == Build::Any => {
            let (mut size, mut rest) = (0, column);
            for _ in 0..capacity(0, spare).min(column.built.into()) {
                size += rest.lifted;
                rest = (0..rest.lifted).fold(rest, |layer, _| &piles[layer.under]);
            }
            size.min(column.built)
        }
        _ => column.lifted,
    }
}
