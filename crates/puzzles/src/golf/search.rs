//! The search of Golf. A position is the set of cards that are left and the hole's rank, and its clock
//! counts the draws. `encodings/golf.md` argues for the shortcuts.

use base::{Budget, members};
use engine::cards::{BestLine, Card, Heap, Need, Task, claim_of};
use engine::{
    Claim, FOR_A_LINE, Furthest, Packed, SearchEnd, Searchable, Shortcut, beam, furthest_by_beam, undone_by_beam,
};
use itertools::Itertools;

use super::packed::{Left, NO_RANK, PackedGolf};
use super::rules::{Golf, Move, Position};

const POSITIONS_FOR_A_CLAIM: usize = 200_000;

impl Packed for PackedGolf<'_> {
    type Position = Left;
    /// The number of the card that is played.
    type Step = u8;

    fn start(&self) -> (Left, u32) {
        let hole = self.game.layout.hole.map_or(NO_RANK as u8, |card| card.rank as u8);
        (Left { cards: self.next_cards[NO_RANK], hole }, 0)
    }

    fn expand(&self, at: &Left, drawn: u32, mut reach: impl FnMut(u8, Left, u32)) {
        let (fitting, cells, (_, by_draws, once_drawn)) =
            (self.next_cards[usize::from(at.hole)], self.game.rules.cells, &self.undrawn[drawn as usize]);
        let held = if cells == 0 { 0 } else { self.held(at) };
        for card in members(if *by_draws == 0 { at.cards & fitting } else { at.cards }) {
            let (in_the_way, rank) = (self.above[card] & at.cards, self.rank[card]);
            let is_free = in_the_way == 0 || cells > 0 && (held | in_the_way).count_ones() as usize <= cells;
            let drawn = if fitting >> card & 1 == 1 { Some(drawn) } else { once_drawn[usize::from(rank)] };
            if let Some(drawn) = drawn.filter(|_| is_free) {
                reach(card as u8, Left { cards: at.cards ^ 1 << card, hole: rank }, drawn);
            }
        }
    }

    fn is_won(&self, at: &Left) -> bool {
        at.cards == 0
    }

    fn is_hopeless(&mut self, at: &Left, drawn: u32) -> bool {
        self.counts_ranks && self.is_lost_by_counting(at, drawn)
    }

    /// Few draws, few buried cards, and ranks that run out together.
    fn score(&self, at: &Left, drawn: u32) -> i32 {
        let buried: u32 =
            self.depths.iter().zip(0..).map(|(cards, digit)| (cards & at.cards).count_ones() << digit).sum();
        let unevenness: u32 = self.counts(at).map(|count| u32::from(count * count)).sum();
        (30 * drawn + 4 * buried + 7 * unevenness) as i32
    }
}

impl Searchable for Golf {
    const SHORTCUTS: &[Shortcut] = &[Shortcut::DrawsOnDemand, Shortcut::RankCounts, Shortcut::Backwards];

    /// Many deals that are hard from the start are easy from the end, so each width is tried both ways.
    fn beam(&self, widths: &[usize], without: &[Shortcut], budget: &Budget) -> Option<SearchEnd<Move>> {
        if without.contains(&Shortcut::DrawsOnDemand) && (!self.layout.stock.is_empty() || self.rules.cells > 0) {
            return None;
        }
        let counts_ranks = !without.contains(&Shortcut::RankCounts);
        let pack = |game| Some(PackedGolf { counts_ranks, ..PackedGolf::new(game)? });
        let reversed = self.reversed().filter(|_| !without.contains(&Shortcut::Backwards));
        let (mut forwards, mut backwards) = (pack(self)?, reversed.as_ref().and_then(pack));
        let order = |packed: &mut PackedGolf, width: usize| {
            beam(packed, &[width], budget)
                .map(|cards| cards.into_iter().map(|card| packed.place[usize::from(card)]).collect_vec())
        };
        let in_our_numbers = |order: Vec<usize>| {
            order
                .into_iter()
                .rev()
                .filter_map(|place| self.heap.len().checked_sub(place).filter(|_| place > 0))
                .collect()
        };
        for &width in widths {
            let end = match (order(&mut forwards, width), &mut backwards) {
                (SearchEnd::CutShort, Some(backwards)) => order(backwards, width).map(in_our_numbers),
                (end, _) => end,
            };
            if !matches!(end, SearchEnd::CutShort) {
                return Some(end.map(|order| self.moves_for(order)));
            }
        }
        Some(SearchEnd::CutShort)
    }
}

impl Golf {
    pub(super) fn stuck_cards(&self, budget: &Budget) -> Option<Claim> {
        let (packed, cards) = (PackedGolf::new(self)?, self.to_play());
        let undone = undone_by_beam(&packed, |at| at.cards, POSITIONS_FOR_A_CLAIM, budget)?;
        // A number without a card is never undone, so its task is never named.
        let card = |number: usize| cards.get(packed.place[number]).copied().flatten().unwrap_or(Card::new(1, 1));
        let numbers = 0..packed.place.len();
        let task = |number: usize| {
            // A cell can take a card off those under it.
            let is_buried = |&under: &usize| self.rules.cells == 0 && packed.above[under] >> number & 1 == 1;
            let buries = numbers.clone().filter(is_buried).map(card).collect();
            let all = cards.iter().flatten().chain(&self.layout.stock).chain(&self.layout.hole).copied();
            let neighbours = all.filter(|under| self.follows(card(number).rank, under.rank)).sorted();
            let need = Need::OneOf {
                cards: neighbours.collect(),
                purpose: "in the hole",
                otherwise: "not on top of the hole",
            };
            Task { buries, ..Task::of(card(number), "to the hole", vec![need]) }
        };
        claim_of(&numbers.clone().map(task).collect_vec(), &undone)
    }

    /// `None` if the game is too large to be packed.
    pub(super) fn furthest_by(&self, widths: &[usize], budget: &Budget) -> Option<Furthest<Move>> {
        let packed = PackedGolf::new(self)?;
        let furthest = furthest_by_beam(&packed, |at| at.cards.count_zeros(), widths, budget);
        Some(
            furthest
                .map(|cards| self.moves_for(cards.into_iter().map(|card| packed.place[usize::from(card)]).collect())),
        )
    }

    /// It plays the most cards, and then turns the rest of the stock.
    pub(super) fn furthest_line(&self, budget: &Budget) -> Option<BestLine<Move>> {
        let Furthest { mut moves, is_proved } = self.furthest_by(FOR_A_LINE, budget)?;
        let all = self.to_play().into_iter().flatten().collect_vec();
        let left = all.iter().copied().filter(|&card| !moves.contains(&Move::ToHole(card))).collect_vec();
        let draws = moves.iter().filter(|&&chosen| chosen == Move::Draw).count();
        moves.extend(vec![Move::Draw; self.layout.stock.len() - draws]);
        let feat = format!("clears {} of the {} cards", all.len() - left.len(), all.len());
        Some(BestLine { moves, feat, pieces: Vec::new(), is_proved }.leaving(left))
    }

    /// The game whose wins are ours backwards, if there are only plays to the hole. What covers a card
    /// here lies under it there. Its first place, which is under all, has our hole's card.
    pub(super) fn reversed(&self) -> Option<Self> {
        let (at, places) = (&self.layout, self.heap.len());
        if !at.stock.is_empty() || self.rules.cells > 0 || self.rules.dead_kings {
            return None;
        }
        let mut covers = vec![Vec::new(); places + 1];
        covers[0] = (1..=places).collect();
        for (place, own) in self.heap.covers.iter().enumerate() {
            own.iter().for_each(|&cover| covers[places - cover].push(places - place));
        }
        let layout = Position {
            places: [at.hole].into_iter().chain(at.places.iter().rev().copied()).collect(),
            hole: None,
            ..at.clone()
        };
        Some(Self { heap: Heap { lines: vec![places + 1], covers }, layout, ..self.clone() })
    }
}
