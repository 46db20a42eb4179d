//! What stays the same during a search: the rules as tables, and the reserve and talon as they were dealt.

use base::{members, set_of};
use engine::cards::Card;
use engine::{Game, Shortcut};
use itertools::Itertools;

use crate::patience::position::Position;
use crate::patience::rules::Patience;
use crate::patience::values::{Build, CHOSEN, DealTo, DealWhen, Refill, Rules};

/// A card's number: suit by suit, and from the base rank up.
pub(super) type Kind = u8;

pub(super) const MOST_KINDS: usize = 128;
/// In guessing when a card goes up, each rank counts as so many draws.
const DRAWS_FOR_A_RANK: usize = 2;
const MOST_CARDS: usize = 255;
/// The most columns, cells, or foundations.
pub(super) const MOST_PILES: usize = 32;

/// What a search is for. Some shortcuts keep a win, but not its length, or how far a lost game can get.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Verdict,
    FewMoves,
    Reach,
}

/// Rules of thumb that leave out most positions, and some wins. A search that follows one shows no loss.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Greed {
    None,
    /// No card comes back from a foundation.
    KeepsUp,
    /// Also, each card goes up as soon as it can, and one pass through the stock does not go past such a card.
    Raises,
}

/// The shortcuts that the search may take where they are sound.
#[derive(Clone, Copy)]
pub(super) struct Switches {
    pub(super) draws_on_demand: bool,
    pub(super) safe_foundations: bool,
    pub(super) whole_sequences: bool,
    pub(super) deadlocks: bool,
    pub(super) cells_on_demand: bool,
    pub(super) reserve_on_demand: bool,
    pub(super) blanks: bool,
}

impl Switches {
    fn without(off: &[Shortcut]) -> Self {
        Self {
            draws_on_demand: !off.contains(&Shortcut::DrawsOnDemand),
            safe_foundations: !off.contains(&Shortcut::SafeFoundations),
            whole_sequences: !off.contains(&Shortcut::WholeSequences),
            cells_on_demand: !off.contains(&Shortcut::CellsOnDemand),
            reserve_on_demand: !off.contains(&Shortcut::ReserveOnDemand),
            blanks: !off.contains(&Shortcut::Blanks),
            deadlocks: !off.contains(&Shortcut::Deadlocks),
        }
    }
}

pub(crate) struct SearchSpace<'a> {
    pub(super) game: &'a Patience,
    pub(super) rules: Rules,
    pub(super) purpose: Purpose,
    pub(super) switches: Switches,
    pub(super) greed: Greed,
    pub(super) has_blanks: bool,
    pub(super) start: Position,
    pub(super) ranks: u8,
    pub(super) copies: usize,
    pub(super) suits: usize,
    pub(super) columns: usize,
    /// By kind.
    pub(super) facts: Box<[Facts; MOST_KINDS]>,
    pub(super) foundations: usize,
    /// For each foundation, the kind that starts it, unless they have numbers.
    pub(super) aces: Vec<Kind>,
    /// If they have, for each of them and each of its heights, the set of kinds that it then takes.
    pub(super) takes: Vec<Vec<u128>>,
    /// For each numbered foundation, the first that is built in the same way.
    pub(super) first_alike: Vec<usize>,
    pub(super) is_red: Vec<bool>,
    /// As it was dealt, and then any stock that is to be dealt to it.
    pub(super) reserve: Vec<Kind>,
    /// For each of those, its pile.
    pub(super) reserve_piles: Vec<usize>,
    /// For each of those, the set of places whose cards leave before it if they are higher.
    pub(super) rivals: Vec<u128>,
    /// The waste and then the stock.
    pub(super) talon: Vec<Kind>,
}

/// What is known of one kind of card. The sets are of kinds, unless they say otherwise.
#[derive(Clone, Copy, Default)]
pub(super) struct Facts {
    /// On which it may be laid, and which may be laid on it.
    pub(super) hosts: u128,
    pub(super) guests: u128,
    /// With which it is picked up when it lies on them.
    pub(super) carriers: u128,
    pub(super) lower: u128,
    pub(super) lower_of_suit: u128,
    /// The lower ones; or if the stock's order matters, those that it lets go up sooner.
    pub(super) sooner: u128,
    /// The sets of its places in the reserve and in the talon.
    pub(super) in_reserve: u128,
    pub(super) in_talon: u128,
    /// What it is once it has moved: itself, unless there are blanks.
    pub(super) blank: Kind,
    height: u8,
    suit: u8,
}

impl<'a> SearchSpace<'a> {
    /// `None` if the game is too large to be packed, or its base is still to be chosen.
    pub(crate) fn new(game: &'a Patience) -> Option<Self> {
        let (deck, start, mut rules) = (&game.deck, game.start(), game.rules);
        rules.cells = rules.cells.min(deck.len());
        let talon = [&start.waste[..], &start.stock].concat();
        let piles = [start.columns.len(), rules.cells, game.foundation_count()];
        let reserve = [&start.reserve[..], if rules.deal_to == DealTo::Reserve { &talon } else { &[] }].concat();
        let fits_in_a_set = [deck.kinds(), reserve.len(), talon.len()].iter().all(|&count| count <= MOST_KINDS);
        if rules.base == CHOSEN
            || !fits_in_a_set
            || deck.len() > MOST_CARDS
            || piles.iter().any(|&count| count > MOST_PILES)
        {
            return None;
        }
        // Each card that is taken needs at most one redeal, unless draws also decide what refills.
        rules.redeals =
            rules.redeals.filter(|&limit| limit < talon.len() || rules.refill == Refill::Waste || rules.gather > 0);
        rules.draw = rules.draw.min(MOST_KINDS);
        let mut space = Self {
            game,
            rules,
            purpose: Purpose::Verdict,
            switches: Switches::without(&[]),
            greed: Greed::None,
            has_blanks: false,
            ranks: deck.ranks() as u8,
            copies: deck.copies(),
            suits: deck.suits().len(),
            columns: start.columns.len(),
            facts: Box::new([Facts::default(); MOST_KINDS]),
            foundations: piles[2],
            takes: Vec::new(),
            first_alike: Vec::new(),
            reserve_piles: Vec::new(),
            rivals: Vec::new(),
            aces: (0..piles[2] - start.piles.len())
                .map(|pile| (pile / deck.copies() * deck.ranks() as usize) as Kind)
                .collect(),
            is_red: deck.suits().iter().map(|&suit| Card::new(1, suit).is_red()).collect(),
            reserve: Vec::new(),
            talon: Vec::new(),
            start,
        };
        (space.reserve, space.talon) = (space.kinds(&reserve), space.kinds(&talon));
        space.work_out_facts();
        if !talon.is_empty()
            && rules.redeals == Some(0)
            && rules.deal_to == DealTo::Waste
            && !rules.numbers_foundations()
        {
            space.work_out_dues();
        }
        space.work_out_rivals();
        space.work_out_foundations();
        rules.redeals.is_none_or(|limit| limit <= u8::MAX.into()).then_some(space)
    }

    pub(crate) fn without(self, shortcuts: &[Shortcut]) -> Self {
        Self { switches: Switches::without(shortcuts), ..self }
    }

    pub(crate) fn with_greed(&self, greed: Greed) -> Self {
        let mut space = Self::new(self.game).expect("it has been packed before");
        (space.greed, space.switches) = (greed, self.switches);
        // A card that could come back keeps a game from being stuck.
        space.rules.worry_back &= greed == Greed::None || self.rules.deal_when == DealWhen::Stuck;
        space
    }

    fn work_out_facts(&mut self) {
        let (ranks, suits) = (usize::from(self.ranks), self.game.deck.suits());
        for (suit, &own) in suits.iter().enumerate() {
            let aces_by = |build: Build| {
                let joined = suits.iter().positions(|&other| build.joins(Card::new(1, own), Card::new(1, other)));
                set_of(joined.map(|suit| suit * ranks))
            };
            let (aces, joined, carrying) =
                (aces_by(Build::Any), aces_by(self.rules.build), self.rules.lifted_as().map(aces_by));
            for below in 0..ranks {
                let (game, height) = (self.game, below as u32 + 1);
                let at_heights = |is_wanted: &dyn Fn(u32) -> bool| {
                    game.heights_beside(height).filter(|&other| is_wanted(other)).map(|other| 1 << (other - 1)).sum()
                };
                let under: u128 = at_heights(&|other| game.adjoins(height, other));
                let over: u128 = at_heights(&|other| game.adjoins(other, height));
                self.facts[suit * ranks + below] = Facts {
                    hosts: joined * under,
                    guests: joined * over,
                    carriers: carrying.map_or(u128::MAX, |aces| aces * under),
                    lower: aces * ((1 << below) - 1),
                    sooner: aces * ((1 << below) - 1),
                    lower_of_suit: ((1 << below) - 1) << (suit * ranks),
                    blank: (suit * ranks + below) as Kind,
                    height: below as u8 + 1,
                    suit: suit as u8,
                    ..Facts::default()
                };
            }
        }
        for (place, &kind) in self.reserve.iter().enumerate() {
            self.facts[usize::from(kind)].in_reserve |= 1 << place;
        }
        for (place, &kind) in self.talon.iter().enumerate() {
            self.facts[usize::from(kind)].in_talon |= 1 << place;
        }
    }

    /// A copy of a card cannot go up before as many copies of each lower card of its suit have been drawn.
    fn work_out_dues(&mut self) {
        let (mut dues, mut drawn) = (Vec::new(), vec![0; self.copies]);
        for kind in 0..self.game.deck.kinds() as Kind {
            if self.height(kind) == 1 {
                drawn.fill(0);
            }
            let places = members(self.facts(kind).in_talon).collect_vec();
            drawn.iter_mut().rev().zip(places.iter().rev()).for_each(|(due, place)| *due = (*due).max(place + 1));
            dues.push(drawn.iter().sum::<usize>() + self.copies * DRAWS_FOR_A_RANK * usize::from(self.height(kind)));
        }
        for (facts, due) in self.facts.iter_mut().zip(&dues) {
            facts.sooner = set_of(dues.iter().positions(|other| other < due));
        }
    }

    /// Of equal cards in an open reserve, only the upper one is free.
    fn work_out_rivals(&mut self) {
        let dealt = self.start.reserve_piles().enumerate().flat_map(|(pile, cards)| cards.iter().map(move |_| pile));
        let piles = dealt.chain((0..self.rules.reserve_piles).cycle()).take(self.reserve.len()).collect_vec();
        let rivals = |place: usize| match self.rules.stacked_reserve {
            true => set_of(piles.iter().positions(|&pile| pile == piles[place])),
            false => self.facts(self.reserve[place]).in_reserve,
        };
        self.rivals = (0..piles.len()).map(rivals).collect();
        self.reserve_piles = piles;
    }

    fn work_out_foundations(&mut self) {
        let game = self.game;
        for pile in 0..self.start.piles.len() {
            let course = game.course(pile);
            let kinds = |height| {
                set_of(
                    (0..game.deck.kinds())
                        .filter(|&kind| game.takes(course, height, game.rules.base, self.card(kind as Kind))),
                )
            };
            self.takes.push((0..=self.ranks.into()).map(kinds).collect());
            self.first_alike.push((0..pile).find(|&other| game.course(other) == course).unwrap_or(pile));
        }
    }

    pub(super) fn facts(&self, kind: Kind) -> &Facts {
        &self.facts[usize::from(kind) % MOST_KINDS]
    }

    pub(super) fn card(&self, kind: Kind) -> Card {
        self.game.card_at(u32::from(kind % self.ranks) + 1, self.game.deck.suits()[usize::from(kind / self.ranks)])
    }

    pub(super) fn kinds(&self, cards: &[Card]) -> Vec<Kind> {
        let first_of_suit = |card: Card| self.game.deck.known(Card::new(1, card.suit));
        cards.iter().map(|&card| (first_of_suit(card) + self.game.height(card) as usize - 1) as Kind).collect()
    }

    pub(super) fn height(&self, kind: Kind) -> u8 {
        self.facts(kind).height
    }

    pub(super) fn suit(&self, kind: Kind) -> usize {
        self.facts(kind).suit.into()
    }

    pub(super) fn fits(&self, upper: Kind, lower: Kind) -> bool {
        has(self.facts(upper).hosts, lower)
    }

    pub(super) fn travels_with(&self, upper: Kind, lower: Kind) -> bool {
        has(self.facts(upper).carriers, lower)
    }

    pub(super) fn follows_in_suit(&self, upper: Kind, lower: Kind) -> bool {
        upper + 1 == lower && self.height(lower) > 1
    }

    /// Whether a draw changes nothing but the waste's top, so that it can wait until a card is wanted.
    pub(super) fn draws_on_demand(&self) -> bool {
        self.switches.draws_on_demand && self.rules.deal_to == DealTo::Waste && self.rules.refill != Refill::Waste
    }
}

// These two work on one half of the set, since WebAssembly calls a function for each shift of 128 bits.
#[inline(always)]
pub(super) fn has(set: u128, kind: Kind) -> bool {
    let half = if kind & 64 == 0 { set as u64 } else { (set >> 64) as u64 };
    half >> (kind % 64) & 1 == 1
}

/// The set of one kind, or else the empty one.
#[inline(always)]
pub(super) fn only(kind: Kind, is_member: bool) -> u128 {
    let half = u128::from(u64::from(is_member) << (kind % 64));
    if kind & 64 == 0 { half } else { half << 64 }
}
