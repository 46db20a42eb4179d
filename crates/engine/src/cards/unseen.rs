//! Cards that a player has not seen. A board that has some is read twice. The first reading fails, and finds
//! which cards they could be. Each later one is given cards to stand in for them.

use base::count;
use base::input::{InputError, Place, StandIns};
use itertools::Itertools;

use super::{Card, Deck};

/// Whether a word stands for an unseen card, as `??`, `x` and `<??>` do.
pub fn is_unseen(text: &str) -> bool {
    let text = text.trim();
    matches!(
        text.strip_prefix('<').and_then(|inner| inner.strip_suffix('>')).unwrap_or(text),
        "??" | "?" | "x" | "X" | "xx" | "XX"
    )
}

/// Ends the first reading. The unseen cards, of which the first is written at `place`, are among those
/// of `deck` that are not `seen`.
pub(super) fn refusal(
    deck: &Deck,
    seen: impl Iterator<Item = Card>,
    unseen: usize,
    place: Place,
    asker: Option<&StandIns>,
) -> InputError {
    let mut copies_seen = seen.counts();
    let is_left =
        |card: &Card| copies_seen.get_mut(card).filter(|copies| **copies > 0).map(|copies| *copies -= 1).is_none();
    let left = deck.cards().filter(is_left).sorted().map(|card| card.to_string()).collect_vec();
    if left.len() < unseen {
        let message = format!("{unseen} cards are written as unseen, but the deck has only {} more", left.len());
        return InputError::at_place(place, message);
    }
    let message = format!(
        "the board has {} written as unseen, and for a verdict every card must be known; \
         `solsat hint` can estimate the best move",
        count(unseen, "card")
    );
    if let Some(asker) = asker {
        asker.candidates.get_or_init(|| left);
    }
    InputError::at_place(place, message)
}

/// The deck of so many cards. It is the one that the seen cards suggest, or else has the usual suits or ranks.
pub(super) fn whole_deck(cards: usize, ranks: &[u32], suits: &[Vec<u32>], copies: usize) -> Option<Deck> {
    let sizes = ranks.iter().cartesian_product(suits);
    let fitting = sizes.filter(|(ranks, suits)| (**ranks as usize * suits.len()).saturating_mul(copies) == cards);
    let mut decks =
        fitting.unique().filter_map(|(&ranks, suits)| Deck::new(ranks, suits.clone()).ok()?.times(copies).ok());
    decks.next().filter(|_| decks.next().is_none())
}
