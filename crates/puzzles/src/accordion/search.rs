//! Accordion packed for the beam search. `encodings/accordion.md` argues for its one shortcut.

use base::Budget;
use engine::cards::BestLine;
use engine::{FOR_A_LINE, Furthest, Packed, SearchEnd, Searchable, Shortcut, beam, furthest_by_beam};
use itertools::Itertools;

use super::rules::{Accordion, Move};

/// It fills a row after its last card.
const END: u8 = u8::MAX;
/// The most different ranks, and the most suits.
const MOST_KINDS: usize = 64;

/// A row has room for `N` cards, which are numbered as they were dealt.
struct PackedAccordion<'a, const N: usize> {
    game: &'a Accordion,
    rank: [u8; 256],
    suit: [u8; 256],
    suits: usize,
    looks_for_groups: bool,
}

impl<'a, const N: usize> PackedAccordion<'a, N> {
    fn new(game: &'a Accordion) -> Option<Self> {
        let row = Some(&game.row).filter(|row| row.len() <= N)?;
        let ranks = row.iter().map(|card| card.rank).unique().collect_vec();
        let suits = row.iter().map(|card| card.suit).unique().collect_vec();
        let number =
            |kinds: &[u32], kind: Option<u32>| kinds.iter().position(|&known| Some(known) == kind).unwrap_or(0) as u8;
        let rank = std::array::from_fn(|card| number(&ranks, row.get(card).map(|card| card.rank)));
        let suit = std::array::from_fn(|card| number(&suits, row.get(card).map(|card| card.suit)));
        (ranks.len().max(suits.len()) <= MOST_KINDS).then_some(Self {
            game,
            rank,
            suit,
            suits: suits.len(),
            looks_for_groups: true,
        })
    }

    fn kind(&self, card: u8) -> (usize, usize) {
        (usize::from(self.rank[usize::from(card)]) % MOST_KINDS, usize::from(self.suit[usize::from(card)]) % MOST_KINDS)
    }

    /// Each legal move, as the place that it leaves and its leap.
    fn leaps(&self, cards: &[u8]) -> impl Iterator<Item = (usize, usize)> {
        let are_alike =
            |card: u8, other: u8| self.kind(card).0 == self.kind(other).0 || self.kind(card).1 == self.kind(other).1;
        let of_length = move |&leap: &usize| {
            (leap..cards.len())
                .filter(move |&from| are_alike(cards[from], cards[from - leap]))
                .map(move |from| (from, leap))
        };
        self.game.leaps.iter().flat_map(of_length)
    }
}

fn cards(row: &[u8]) -> &[u8] {
    &row[..row.partition_point(|&card| card != END)]
}

impl<const N: usize> Packed for PackedAccordion<'_, N> {
    type Position = [u8; N];
    type Step = (u8, u8);

    fn start(&self) -> ([u8; N], u32) {
        (std::array::from_fn(|card| if card < self.game.row.len() { card as u8 } else { END }), 0)
    }

    fn expand(&self, row: &[u8; N], _: u32, mut reach: impl FnMut((u8, u8), [u8; N], u32)) {
        self.leaps(cards(row)).for_each(|(from, leap)| {
            let mut next = *row;
            next[from - leap] = row[from];
            next.copy_within(from + 1.., from);
            next[N - 1] = END;
            reach((from as u8, leap as u8), next, 0);
        });
    }

    fn is_won(&self, row: &[u8; N]) -> bool {
        row[1] == END
    }

    /// The cards must hang together by their ranks and suits.
    fn is_hopeless(&mut self, row: &[u8; N], _: u32) -> bool {
        let mut ranks_of = [0u64; MOST_KINDS];
        cards(row).iter().map(|&card| self.kind(card)).for_each(|(rank, suit)| ranks_of[suit] |= 1 << rank);
        let (suits, mut joined) = (&ranks_of[..self.suits], ranks_of[self.kind(row[0]).1]);
        while let Some(further) = suits.iter().find(|&&ranks| ranks & joined != 0 && ranks & !joined != 0) {
            joined |= further;
        }
        self.looks_for_groups && suits.iter().any(|&ranks| ranks & !joined != 0)
    }

    /// A rank whose cards all lie near the right end can sweep the others up. So it favours many moves,
    /// many cards of one rank or suit, and above all many of the last card's rank, close to that card.
    fn score(&self, row: &[u8; N], _: u32) -> i32 {
        let (cards, mut of_rank, mut of_suit) = (cards(row), [0; MOST_KINDS], [0; MOST_KINDS]);
        let (last_rank, mut merit) = (self.kind(cards[cards.len() - 1]).0, 16 * self.leaps(cards).count() as i32);
        for ((rank, suit), from_the_end) in cards.iter().rev().map(|&card| self.kind(card)).zip(1..) {
            merit += 4 * of_suit[suit] + 3 * of_rank[rank] * (of_rank[rank] + 1) / 2;
            merit += if rank == last_rank { 20 - from_the_end } else { 0 };
            (of_rank[rank], of_suit[suit]) = (of_rank[rank] + 1, of_suit[suit] + 1);
        }
        -merit
    }
}

impl Accordion {
    /// `None` if the game is too large to be packed.
    pub(super) fn furthest_by(&self, widths: &[usize], budget: &Budget) -> Option<Furthest<Move>> {
        let packed = PackedAccordion::<52>::new(self)?;
        let furthest = furthest_by_beam(&packed, |row| (row.len() - cards(row).len()) as u32, widths, budget);
        Some(furthest.map(|leaps| self.moves_for(leaps.into_iter().map(|(from, leap)| (from.into(), leap.into())))))
    }

    pub(super) fn furthest_line(&self, budget: &Budget) -> Option<BestLine<Move>> {
        let Furthest { moves, is_proved } = self.furthest_by(FOR_A_LINE, budget)?;
        let feat = format!("gets the {} piles down to {}", self.row.len(), self.row.len() - moves.len());
        Some(BestLine { moves, feat, pieces: Vec::new(), is_proved })
    }

    fn beam_within<const N: usize>(
        &self,
        widths: &[usize],
        without: &[Shortcut],
        budget: &Budget,
    ) -> Option<SearchEnd<Move>> {
        let mut packed = PackedAccordion::<N>::new(self)?;
        packed.looks_for_groups = !without.contains(&Shortcut::TwoGroups);
        let end = beam(&mut packed, widths, budget);
        Some(end.map(|leaps| self.moves_for(leaps.into_iter().map(|(from, leap)| (from.into(), leap.into())))))
    }
}

impl Searchable for Accordion {
    const SHORTCUTS: &[Shortcut] = &[Shortcut::TwoGroups];

    fn beam(&self, widths: &[usize], without: &[Shortcut], budget: &Budget) -> Option<SearchEnd<Move>> {
        (self.beam_within::<20>(widths, without, budget))
            .or_else(|| self.beam_within::<52>(widths, without, budget))
            .or_else(|| self.beam_within::<255>(widths, without, budget))
    }
}
