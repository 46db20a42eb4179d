//! Pyramid packed for the beam search. A position is the set of cards that are left, less the kings that
//! could go. Its clock says how far the passes through the stock have got. `encodings/pyramid.md` argues
//! for the shortcuts.

use base::{Budget, members, set_of};
use engine::cards::{BestLine, Card, Need, Task, claim_of};
use engine::{
    Claim, FOR_A_LINE, Furthest, Game, Packed, SearchEnd, Searchable, Shortcut, beam, furthest_by_beam, undone_by_beam,
};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::removals::Kings;
use super::rules::{Move, Position, Pyramid};

const POSITIONS_FOR_A_CLAIM: usize = 200_000;
const MOST_CARDS: usize = 127;
/// The clock counts this for each redeal, and then the number of the first card that is past the waste.
const PASS: u32 = 128;
/// The easier game is given up on after this many positions.
const MOST_EASIER_POSITIONS: usize = 200_000;

pub(super) struct PackedPyramid<'a> {
    pub(super) game: &'a Pyramid,
    pub(super) above: Vec<u128>,
    /// For each card, those that it may leave with.
    pub(super) partners: Vec<u128>,
    /// For each rank, its cards in the talon.
    talon_ranks: Vec<u128>,
    pub(super) pyramid: u128,
    pub(super) talon: u128,
    pub(super) kings: u128,
    /// Which positions can be won in an easier game, where every card of the talon is always free.
    easier: FxHashMap<u128, bool>,
    plays_easier_game: bool,
}

impl<'a> PackedPyramid<'a> {
    fn new(game: &'a Pyramid) -> Option<Self> {
        let ranks = Some(game.cards())
            .filter(|cards| cards.len() <= MOST_CARDS)?
            .iter()
            .map(|card| card.map(|card| card.rank))
            .collect_vec();
        let of_rank = |wanted: u32| set_of(ranks.iter().positions(|&rank| rank == Some(wanted)));
        let (all, kings) = (set_of(ranks.iter().positions(Option::is_some)), of_rank(game.ranks));
        let pyramid = all & set_of(0..game.heap.len());
        let talon = all & !pyramid & !kings;
        let partners = ranks
            .iter()
            .zip(0..)
            .map(|(rank, card)| rank.map_or(0, |rank| of_rank(game.ranks - rank) & !(1 << card)))
            .collect();
        let talon_ranks = ranks.iter().flatten().unique().map(|&rank| of_rank(rank) & talon).collect();
        Some(Self {
            game,
            above: game.heap.above(),
            partners,
            talon_ranks,
            pyramid,
            talon,
            kings,
            easier: FxHashMap::default(),
            plays_easier_game: true,
        })
    }

    /// There is none if it would need one of the shortcuts `without`.
    pub(super) fn without_shortcuts(game: &'a Pyramid, without: &[Shortcut]) -> Option<Self> {
        if without.contains(&Shortcut::DrawsOnDemand) || without.contains(&Shortcut::FreeKings) {
            return None;
        }
        Some(Self { plays_easier_game: !without.contains(&Shortcut::FreeTalon), ..Self::new(game)? })
    }

    pub(super) fn free_in_pyramid(&self, left: u128) -> u128 {
        set_of(members(left & self.pyramid).filter(|&card| self.above[card] & left == 0))
    }

    /// Takes away `cards`, and the kings that only kings then cover.
    fn without(&self, left: u128, cards: u128) -> u128 {
        let left = left & !cards;
        left & !set_of(members(left & self.kings).filter(|&king| self.above[king] & left & !self.kings == 0))
    }

    /// The clock once the talon has been turned just far enough that `card` is the stock's first, and
    /// `left` is what is left.
    fn clock_at(&self, card: usize, clock: u32, left: u128, is_reached: bool) -> Option<u32> {
        let Some(most_redeals) = self.game.rules.redeals else { return Some(0) };
        let redeals = clock / PASS + u32::from(!is_reached);
        let waste = left & self.talon & ((1 << card) - 1);
        (redeals as usize <= most_redeals).then(|| redeals * PASS + u128::BITS - waste.leading_zeros())
    }

    /// In the easier game, cards of one rank in the talon are alike, so only the last of them are left.
    fn in_easier_game(&self, left: u128) -> u128 {
        let last = |&rank: &u128| (0..(rank & !left).count_ones()).fold(rank, |rest, _| rest & (rest - 1));
        self.talon_ranks.iter().map(last).fold(left & self.pyramid, |set, rank| set | rank)
    }

    fn can_win_easier_game(&mut self, left: u128) -> bool {
        if left & self.pyramid == 0 || self.easier.len() > MOST_EASIER_POSITIONS {
            return true;
        }
        if let Some(&known) = self.easier.get(&left) {
            return known;
        }
        let free = self.free_in_pyramid(left);
        let can_win = members(free).any(|card| {
            let (in_pyramid, in_talon) =
                (self.partners[card] & free & ((1 << card) - 1), self.partners[card] & left & self.talon);
            let mut partners = members(in_pyramid).chain(members(in_talon).take(1));
            partners.any(|partner| self.can_win_easier_game(self.without(left, 1 << card | 1 << partner)))
        });
        self.easier.insert(left, can_win);
        can_win
    }
}

impl Packed for PackedPyramid<'_> {
    type Position = u128;
    /// The numbers of the pair that leaves.
    type Step = [u8; 2];

    fn start(&self) -> (u128, u32) {
        let (left, first_in_stock) =
            (self.without(self.pyramid | self.talon, 0), self.game.heap.len() + self.game.layout.in_waste);
        (left, self.clock_at(first_in_stock, 0, left, true).unwrap_or(0))
    }

    fn expand(&self, &left: &u128, clock: u32, mut reach: impl FnMut([u8; 2], u128, u32)) {
        let (free, talon, past_waste) = (self.free_in_pyramid(left), left & self.talon, (clock % PASS) as usize);
        let mut remove = |first: usize, second: usize, is_reached: bool| {
            let next = self.without(left, 1 << first | 1 << second);
            let clock =
                if free >> second & 1 == 1 { Some(clock) } else { self.clock_at(second, clock, next, is_reached) };
            clock.into_iter().for_each(|clock| reach([first as u8, second as u8], next, clock));
        };
        for card in members(free) {
            // The last card before `past_waste` is the waste's top.
            members(self.partners[card] & (free >> card << card | talon))
                .for_each(|partner| remove(card, partner, partner + 1 >= past_waste));
        }
        for (first, second) in
            members(talon).tuple_windows().filter(|&(first, second)| self.partners[first] >> second & 1 == 1)
        {
            remove(first, second, second >= past_waste);
        }
    }

    fn is_won(&self, &left: &u128) -> bool {
        left & self.pyramid == 0 && (left == 0 || !self.game.rules.clear_stock)
    }

    fn is_hopeless(&mut self, &left: &u128, _: u32) -> bool {
        self.plays_easier_game && !self.can_win_easier_game(self.in_easier_game(left))
    }

    /// Little of the pyramid, little of it buried, and an early clock.
    fn score(&self, &left: &u128, clock: u32) -> i32 {
        let buried: u32 = members(left & self.pyramid).map(|card| (self.above[card] & left).count_ones()).sum();
        let turned = clock / PASS * self.talon.count_ones() + (self.talon & ((1 << (clock % PASS)) - 1)).count_ones();
        (10 * turned + 5 * buried + (left & self.pyramid).count_ones()) as i32
    }
}

impl Searchable for Pyramid {
    const SHORTCUTS: &[Shortcut] = &[Shortcut::DrawsOnDemand, Shortcut::FreeKings, Shortcut::FreeTalon];

    fn beam(&self, widths: &[usize], without: &[Shortcut], budget: &Budget) -> Option<SearchEnd<Move>> {
        let mut packed = PackedPyramid::without_shortcuts(self, without)?;
        let end = beam(&mut packed, widths, budget);
        Some(end.map(|pairs| self.removing(pairs)))
    }
}

impl Pyramid {
    /// The moves that remove these pairs, which are given by their cards' numbers.
    fn removing(&self, pairs: Vec<[u8; 2]>) -> Vec<Move> {
        let cards = self.cards();
        let removal =
            |[first, second]: [u8; 2]| Some(Move::Remove(cards[usize::from(first)]?, cards[usize::from(second)]));
        self.moves_for(pairs.into_iter().filter_map(removal), Kings::GoWhenFree)
    }

    /// The cards that a win has yet to remove.
    pub(super) fn left_in(&self, at: &Position) -> Vec<Card> {
        at.places.iter().flatten().chain(at.talon.iter().filter(|_| self.rules.clear_stock)).copied().collect()
    }

    /// `None` if the game is too large to be packed.
    pub(super) fn furthest_by(&self, widths: &[usize], budget: &Budget) -> Option<Furthest<Move>> {
        let packed = PackedPyramid::new(self)?;
        let wanted = packed.pyramid | if self.rules.clear_stock { packed.talon } else { 0 };
        let Furthest { moves: pairs, is_proved } =
            furthest_by_beam(&packed, |left| (left & wanted).count_zeros(), widths, budget);
        let moves = self.removing(pairs);
        // The search counts the talon's kings as gone, though some may lie out of reach in the waste.
        let is_left = |&card: &Card| card.rank == self.ranks && !moves.contains(&Move::Remove(card, None));
        let leaves_a_king = self.rules.clear_stock && self.layout.talon.iter().any(is_left);
        Some(Furthest { moves, is_proved: is_proved && !leaves_a_king })
    }

    pub(super) fn furthest_line(&self, budget: &Budget) -> Option<BestLine<Move>> {
        let (Furthest { moves, is_proved }, mut end) = (self.furthest_by(FOR_A_LINE, budget)?, self.start());
        moves.iter().try_for_each(|chosen| self.apply(&mut end, chosen)).ok()?;
        let (all, left) = (self.left_in(&self.layout).len(), self.left_in(&end));
        let feat = format!("clears {} of the {all} cards", all - left.len());
        Some(BestLine { moves, feat, pieces: Vec::new(), is_proved }.leaving(left))
    }

    pub(super) fn stuck_cards(&self, budget: &Budget) -> Option<Claim> {
        let (packed, cards) = (PackedPyramid::new(self)?, self.cards());
        let wanted = packed.pyramid | if self.rules.clear_stock { packed.talon } else { 0 };
        let named = |set: u128| members(set).filter_map(|card| cards[card]).collect_vec();
        // A place without a card is never undone, so its task is never named.
        let task = |(number, card): (usize, &Option<Card>)| {
            let under = set_of(members(packed.pyramid).filter(|&under| packed.above[under] >> number & 1 == 1));
            let way = if number < self.heap.len() { "out of the pyramid" } else { "out of the stock and the waste" };
            let cards = named(packed.partners[number]);
            let needs = vec![Need::OneOf { cards, purpose: "to pair with", otherwise: "out of reach or gone already" }];
            Task { buries: named(under), ..Task::of(card.unwrap_or(Card::new(1, 1)), way, needs) }
        };
        let undone = undone_by_beam(&packed, |left| left & wanted, POSITIONS_FOR_A_CLAIM, budget)?;
        claim_of(&cards.iter().enumerate().map(task).collect_vec(), &undone)
    }
}
