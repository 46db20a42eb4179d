//! A position as its player sees it, and the deals that agree with that.

use base::Random;
use itertools::Itertools;

use super::Card;

/// Whether a real player knows a card, by where it lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exposure {
    /// The rules turn on it now, so a board may not leave it unseen.
    InPlay,
    /// It is face up or has been, but the game can go on without looking at it.
    Seen,
    /// It is unseen until the waste has been turned over.
    InStock,
    FaceDown,
}

impl Exposure {
    pub fn is_hidden(self, knows_stock: bool) -> bool {
        self == Self::FaceDown || self == Self::InStock && !knows_stock
    }
}

/// The places are those of [`Player::cards`](crate::Player::cards).
#[derive(Clone, Debug)]
pub struct Sight {
    /// The card at each place, unless it is unseen.
    pub places: Vec<Option<Card>>,
    /// The cards that the unseen ones could be, in rising order. Some may have left the game.
    pub unseen: Vec<Card>,
}

impl Sight {
    /// What a player sees of a position in which every card is known.
    pub fn of(cards: &[(Card, Exposure)], knows_stock: bool) -> Self {
        let seen = |&(card, exposure): &(Card, Exposure)| (!exposure.is_hidden(knows_stock)).then_some(card);
        let unseen = cards.iter().filter(|place| seen(place).is_none()).map(|&(card, _)| card);
        Self { places: cards.iter().map(seen).collect(), unseen: unseen.sorted().collect() }
    }

    /// Whether the player can tell what every card is.
    pub fn is_certain(&self) -> bool {
        self.unseen.iter().all_equal() || !self.places.contains(&None)
    }

    /// The card at each place, if the unseen places get those of `order` in turn.
    pub fn filled(&self, order: impl IntoIterator<Item = Card>) -> Vec<Card> {
        let mut order = order.into_iter();
        self.places.iter().map(|place| place.or_else(|| order.next()).expect("there are enough cards")).collect()
    }

    /// Every way to fill the places, unless there are more than `most`.
    pub fn orders(&self, most: usize) -> Option<Vec<Vec<Card>>> {
        let mut partial = vec![(Vec::new(), self.unseen.clone())];
        for _ in self.places.iter().filter(|place| place.is_none()) {
            let mut longer = Vec::new();
            for (order, left) in &partial {
                for index in (0..left.len()).dedup_by(|&first, &next| left[first] == left[next]) {
                    longer
                        .push(([order, &left[index..=index]].concat(), [&left[..index], &left[index + 1..]].concat()));
                    if longer.len() > most {
                        return None;
                    }
                }
            }
            partial = longer;
        }
        Some(partial.into_iter().map(|(order, _)| self.filled(order)).collect())
    }

    /// Random ways to fill the places, the same on every run.
    pub fn samples(&self) -> impl Iterator<Item = Vec<Card>> {
        let (mut random, mut order) = (Random::new(0), self.unseen.clone());
        std::iter::repeat_with(move || {
            random.shuffle(&mut order);
            self.filled(order.iter().copied())
        })
    }
}

/// The cards in rising order, and then moved along, until each place has had two different ones if it can.
pub fn rotations<T: Clone + Eq + std::hash::Hash>(cards: &[T]) -> Vec<Vec<T>> {
    let commonest = cards.iter().counts().into_values().max().unwrap_or(0);
    let shifts = match cards.len() - commonest {
        0 => vec![0],
        others if others >= commonest => vec![0, cards.len() / 2],
        others => (0..cards.len()).step_by(others).collect(),
    };
    shifts.into_iter().map(|shift| [&cards[shift..], &cards[..shift]].concat()).collect()
}

/// Puts `cards` in the `places`, in turn.
pub fn fill<'a>(places: impl IntoIterator<Item = &'a mut Card>, cards: &[Card]) {
    places.into_iter().zip_eq(cards).for_each(|(place, &card)| *place = card);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_cards_make_one_order() {
        let unseen = [1, 1, 1, 2].map(|rank| Card::new(rank, 1)).to_vec();
        let sight = |places| Sight { places: vec![None; places], unseen: unseen.clone() };
        assert_eq!([4, 2].map(|places| sight(places).orders(4).unwrap().iter().unique().count()), [4, 3]);
        assert_eq!(sight(4).orders(3), None);
    }

    #[test]
    fn the_rotations_differ_at_every_place() {
        for cards in (2..=7).flat_map(|size| (0..3).combinations_with_replacement(size)) {
            let all = rotations(&cards);
            let differs = |place: usize| !all.iter().map(|order| order[place]).all_equal();
            assert_eq!((0..cards.len()).all(differs), !cards.iter().all_equal(), "{cards:?}");
        }
    }
}
