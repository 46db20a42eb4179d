//! Pyramid for a player who has not seen the stock. Once he has been through it he knows every card, so a narrow search
//! of each sample is a fair guess at how he will do.

use base::{Budget, Random};
use engine::cards::{Card, Exposure, Sight, fill};
use engine::{Game, Options, Played, Player, Ranking, Scale, Searchable, Shortcut};
use itertools::Itertools;

use super::rules::{Move, Position, Pyramid};

const SAMPLES: usize = 60;
/// The only move needs no more than these for its figure.
const FEW_SAMPLES: usize = 12;
const WIDTH: usize = 6;
const BLIND_GAMES: u64 = 200;
/// The most careless player's judgement of a pair is off by up to so many points, and each other's by fewer.
const CARELESSNESS: u64 = 12;

impl Position {
    /// The same position with other cards, in the order of [`Player::cards`].
    pub(super) fn with_cards(&self, cards: &[Card]) -> Self {
        let mut at = self.clone();
        fill(at.places.iter_mut().flatten().chain(&mut at.talon), cards);
        at
    }
}

impl Pyramid {
    fn after(&self, at: &Position, chosen: &Move) -> Position {
        let mut next = at.clone();
        self.apply(&mut next, chosen).expect("a listed move is legal");
        next
    }

    /// The moves that need no unseen card, and cannot go round in circles. Removals come first.
    fn moves_in_sight(&self, sight: &Sight) -> Vec<Move> {
        let is_seen = |card: &Card| sight.places.contains(&Some(*card));
        let (turns, removals): (Vec<_>, Vec<_>) =
            self.legal_moves(&self.layout).into_iter().partition(|chosen| !matches!(chosen, Move::Remove(..)));
        let is_in_sight = |chosen: &Move| matches!(chosen, Move::Remove(first, second) if is_seen(first) && second.iter().all(is_seen));
        let may_turn = self.rules.redeals.is_some() || !self.layout.talon.iter().all(is_seen);
        removals.into_iter().filter(is_in_sight).chain(turns.into_iter().filter(|_| may_turn)).collect()
    }

    /// A player who never looks ahead. He likes to clear the pyramid's cards, and to free others.
    fn play_blind(&self, carelessness: u64, random: &mut Random, budget: &Budget) -> Played {
        let (mut at, mut turns) = (self.start(), 0);
        // With unlimited redeals, he gives up after some passes without a removal.
        while !self.is_won(&at) && turns <= 3 * at.talon.len() + 3 && budget.check().is_ok() {
            let worth = |next: &Position| {
                let (left, free) = (next.places.iter().flatten().count(), self.heap.free_cards(&next.places).len());
                2 * free as i64 - 10 * left as i64 - next.talon.len() as i64
            };
            let error = |random: &mut Random| (random.next_u64() % carelessness) as i64;
            let all = self.legal_moves(&at).into_iter().map(|chosen| (chosen, self.after(&at, &chosen)));
            let Some((chosen, next)) = all.max_by_key(|(_, next)| worth(next) + error(random)) else { break };
            (at, turns) = (next, if matches!(chosen, Move::Remove(..)) { 0 } else { turns + 1 });
        }
        let cards = self.left_in(&self.layout).len() - self.left_in(&at).len();
        Played { is_won: self.is_won(&at), is_lost: false, cards }
    }
}

impl Player for Pyramid {
    fn pieces(&self) -> usize {
        self.heap.len() + self.layout.talon.len()
    }

    /// The stock's first card is face up, but many programs show it only once it is drawn.
    fn cards(&self, at: &Position) -> Vec<(Card, Exposure)> {
        let in_heap = |place| self.heap.cover(place, &at.places).map_or(Exposure::InPlay, |_| Exposure::Seen);
        let in_talon = |place: usize| match place + 1 {
            number if number == at.in_waste => Exposure::InPlay,
            number if number <= at.in_waste + 1 => Exposure::Seen,
            _ => Exposure::InStock,
        };
        let heap = at.places.iter().enumerate().filter_map(|(place, &card)| Some((card?, in_heap(place))));
        heap.chain(at.talon.iter().enumerate().map(|(place, &card)| (card, in_talon(place)))).collect()
    }

    fn play_on(&self, at: &Position, positions: usize, _: u64, budget: &Budget) -> Played {
        Played::by_beam(&self.at(at), self.pieces(), positions, budget)
    }

    fn rank_moves(&self, sight: &Sight, options: &Options) -> Ranking<Move> {
        let (mut moves, budget) = (self.moves_in_sight(sight), &options.budget());
        // A king needs no partner, so nothing is lost by taking it.
        if let Some(&king) = moves.iter().find(|chosen| matches!(chosen, Move::Remove(_, None))) {
            moves = vec![king];
        }
        let samples = if moves.len() > 1 { SAMPLES } else { FEW_SAMPLES };
        Ranking::by_trials(moves, sight, samples, budget, |cards, moves| {
            let start = self.layout.with_cards(cards);
            let play = |chosen| self.at(&self.after(&start, chosen)).beam(&[WIDTH], &[Shortcut::FreeTalon], budget);
            moves.iter().map(|chosen| play(chosen).map_or_else(Played::default, Played::from)).collect_vec()
        })
    }

    fn blind_games(&self, budget: &Budget) -> Option<Vec<Played>> {
        let hides_cards = self.layout.talon.len() > self.layout.in_waste + 1;
        let games = (0..BLIND_GAMES).take_while(|_| budget.check().is_ok());
        hides_cards.then(|| {
            games.map(|seed| self.play_blind(2 + seed % CARELESSNESS, &mut Random::new(seed), budget)).collect()
        })
    }

    fn scale(&self) -> Option<Scale> {
        self.preset.is_none().then_some([(195, 0), (138, 0), (58, 0), (2, 0)])
    }
}
