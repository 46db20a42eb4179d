//! Gaps packed for the beam search. It takes no shortcuts.

use base::{Budget, set_of};
use engine::cards::{BestLine, Card, Task, claim_of};
use engine::{
    Claim, FOR_A_LINE, Furthest, Packed, SearchEnd, Searchable, Shortcut, beam, furthest_by_beam, undone_by_beam,
};
use itertools::Itertools;

use super::rules::{Gaps, LOWEST_RANK, Move};

const POSITIONS_FOR_A_CLAIM: usize = 200_000;
const GAP: u8 = u8::MAX;

/// A table has room for `N` places. Cards are numbered by suit and rank, so that the next in a suit is one more.
struct PackedGaps<'a, const N: usize> {
    game: &'a Gaps,
    cards: Vec<Card>,
    is_king: [bool; 256],
    /// For each row, the cards that may start it.
    starters: Vec<Vec<u8>>,
}

impl<'a, const N: usize> PackedGaps<'a, N> {
    fn new(game: &'a Gaps) -> Option<Self> {
        let cards =
            Some(&game.layout).filter(|places| places.len() <= N)?.iter().flatten().copied().sorted().collect_vec();
        let is_king =
            std::array::from_fn(|number| cards.get(number).is_some_and(|card| card.rank as usize == game.width));
        let starters =
            |row| cards.iter().positions(|&card| game.may_start(card, row)).map(|number| number as u8).collect();
        Some(Self { game, is_king, starters: (0..game.rows()).map(starters).collect(), cards })
    }

    fn rows<'b>(&self, table: &'b [u8; N]) -> impl Iterator<Item = (&'b [u8], &Vec<u8>)> {
        table.chunks(self.game.width).zip(&self.starters)
    }

    fn moves_for(&self, steps: Vec<(u8, u8)>) -> Vec<Move> {
        steps.into_iter().map(|(card, place)| self.game.move_to(self.cards[usize::from(card)], place.into())).collect()
    }

    fn next_in_suit(&self, card: u8) -> Option<u8> {
        (card != GAP && !self.is_king[usize::from(card)]).then(|| card + 1)
    }

    /// How many cards at the start of a row are in order.
    fn in_order(&self, row: &[u8], starters: &[u8]) -> usize {
        let run = row.iter().tuple_windows().take_while(|&(&left, &card)| self.next_in_suit(left) == Some(card));
        if starters.contains(&row[0]) { 1 + run.count() } else { 0 }
    }
}

impl<const N: usize> Packed for PackedGaps<'_, N> {
    type Position = [u8; N];
    /// A card, and the place that it goes to.
    type Step = (u8, u8);
    const CAN_RECUR: bool = true;

    fn start(&self) -> ([u8; N], u32) {
        let number =
            |place| Some(self.cards.binary_search(self.game.layout.get(place).and_then(Option::as_ref)?).ok()? as u8);
        (std::array::from_fn(|place| number(place).unwrap_or(GAP)), 0)
    }

    fn expand(&self, table: &[u8; N], _: u32, mut reach: impl FnMut((u8, u8), [u8; N], u32)) {
        let mut place_of = [0; 256];
        table.iter().enumerate().for_each(|(place, &card)| place_of[usize::from(card)] = place as u8);
        for gap in table[..self.game.layout.len()].iter().positions(|&card| card == GAP) {
            let fill = |&card: &u8| {
                let mut next = *table;
                next.swap(gap, place_of[usize::from(card)].into());
                reach((card, gap as u8), next, 0);
            };
            match gap % self.game.width {
                0 => self.starters[gap / self.game.width].iter().for_each(fill),
                _ => self.next_in_suit(table[gap - 1]).iter().for_each(fill),
            }
        }
    }

    fn is_won(&self, table: &[u8; N]) -> bool {
        self.rows(table)
            .all(|(row, starters)| row[row.len() - 1] == GAP && self.in_order(row, starters) + 1 == row.len())
    }

    /// Many cards in order, no gap that nothing can fill, and cards near their ranks' columns, above all kings.
    fn score(&self, table: &[u8; N], _: u32) -> i32 {
        let mut score = 0;
        for (row, starters) in self.rows(table) {
            let in_order = self.in_order(row, starters);
            score -= 16 * in_order as i32;
            for column in (in_order..row.len()).filter(|_| in_order + 1 < row.len()) {
                score += match self.cards.get(usize::from(row[column])) {
                    Some(card) => {
                        (2 + u32::from(card.rank as usize == row.len()))
                            * (card.rank - LOWEST_RANK).abs_diff(column as u32)
                    }
                    None => 16 * u32::from(column > 0 && self.next_in_suit(row[column - 1]).is_none()),
                } as i32;
            }
        }
        score
    }
}

impl Gaps {
    pub(super) fn stuck_cards(&self, budget: &Budget) -> Option<Claim> {
        let packed = PackedGaps::<52>::new(self)?;
        let all = set_of(0..packed.cards.len());
        let astray = |table: &[u8; 52]| {
            let in_order = packed.rows(table).flat_map(|(row, starters)| &row[..packed.in_order(row, starters)]);
            all & !set_of(in_order.map(|&card| usize::from(card)))
        };
        let task = |&card: &Card| {
            let buries = (card.rank + 1..=self.width as u32).map(|rank| Card::new(rank, card.suit)).collect();
            let row = self.row_suits.iter().flatten().position(|&suit| suit == card.suit);
            let way = row.map_or("into order in any row".into(), |row| format!("into order in row {}", row + 1));
            Task { buries, ..Task::of(card, &way, Vec::new()) }
        };
        let undone = undone_by_beam(&packed, astray, POSITIONS_FOR_A_CLAIM, budget)?;
        claim_of(&packed.cards.iter().map(task).collect_vec(), &undone)
    }

    pub(super) fn furthest_line(&self, budget: &Budget) -> Option<BestLine<Move>> {
        let packed = PackedGaps::<52>::new(self)?;
        let in_order =
            |table: &[u8; 52]| packed.rows(table).map(|(row, starters)| packed.in_order(row, starters) as u32).sum();
        let Furthest { moves: steps, is_proved } = furthest_by_beam(&packed, in_order, FOR_A_LINE, budget);
        let (mut end, _) = packed.start();
        for &(card, place) in &steps {
            let from = end.iter().position(|&held| held == card)?;
            end.swap(from, place.into());
        }
        let feat = format!("gets {} of the {} cards into order", in_order(&end), packed.cards.len());
        Some(BestLine { moves: packed.moves_for(steps), feat, pieces: Vec::new(), is_proved })
    }

    fn beam_within<const N: usize>(&self, widths: &[usize], budget: &Budget) -> Option<SearchEnd<Move>> {
        let mut packed = PackedGaps::<N>::new(self)?;
        let end = beam(&mut packed, widths, budget);
        Some(end.map(|steps| packed.moves_for(steps)))
    }
}

impl Searchable for Gaps {
    fn beam(&self, widths: &[usize], _without: &[Shortcut], budget: &Budget) -> Option<SearchEnd<Move>> {
        self.beam_within::<52>(widths, budget).or_else(|| self.beam_within::<255>(widths, budget))
    }
}
