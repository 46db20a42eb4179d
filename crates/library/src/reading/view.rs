//! A game as a player sees it, who may not know the face-down cards.

use std::slice;
use std::sync::{Arc, OnceLock};

use base::input::{Error, InputError};
use base::quoted;
use engine::cards::rotations;
use engine::{Hint, Options, Unseen};
use itertools::Itertools;
use serde_json::Value;

use crate::{Instance, Reader};

/// More unseen cards than this are refused.
const MOST_UNSEEN: usize = 1000;

type Read = dyn Fn(&[String]) -> Result<Instance, InputError> + Send + Sync;

/// A board in which `<??>` is a face-down card that has not been seen, and `??` one in the stock.
///
/// ```
/// use solsat::{Advice, Options, Reader};
///
/// let view = Reader::default().read_view("Game: klondike\n<??> <??> AH\n2S")?;
/// let Advice::Estimated(estimates) = view.hint("", &Options::default())?.advice else { unreachable!() };
/// assert_eq!(estimates[0].chosen, "AH -> f");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct View {
    sample: Instance,
    /// The cards that the unseen ones could be, in rising order.
    unseen: Vec<String>,
    read: Arc<Read>,
    /// Where the stand-ins go, once that has been worked out.
    places: OnceLock<Vec<String>>,
}

impl Reader {
    /// Like [`Reader::read`], but the text may have unseen cards.
    ///
    /// # Errors
    /// Says what is wrong with the text, and where.
    pub fn read_view(&self, text: &str) -> Result<View, InputError> {
        let text = text.to_owned();
        self.view_by(move |reader| reader.read(&text))
    }

    pub(super) fn view_by(
        &self,
        read: impl Fn(&Self) -> Result<Instance, InputError> + Send + Sync + 'static,
    ) -> Result<View, InputError> {
        let (reader, first) = (self.clone(), self.with_stand_ins(&[]));
        let known = read(&first);
        let read = move |stand_ins: &[String]| read(&reader.with_stand_ins(stand_ins));
        let (sample, unseen) = match (known, first.candidates()) {
            (Err(error), Some(cards)) if cards.len() > MOST_UNSEEN => {
                return Err(error.reworded(format!("more than {MOST_UNSEEN} cards are unseen, which is the limit")));
            }
            (Err(_), Some(cards)) => (read(cards)?, cards.to_vec()),
            (instance, _) => (instance?, Vec::new()),
        };
        Ok(View { sample, unseen, read: Arc::new(read), places: OnceLock::new() })
    }
}

impl From<Instance> for View {
    fn from(instance: Instance) -> Self {
        let known = instance.clone();
        Self {
            sample: instance,
            unseen: Vec::new(),
            read: Arc::new(move |_| Ok(known.clone())),
            places: OnceLock::new(),
        }
    }
}

impl View {
    /// Whether some cards have not been seen.
    pub fn has_unseen_cards(&self) -> bool {
        !self.unseen.is_empty()
    }

    /// The instance, in which arbitrary cards stand in for the unseen ones.
    pub fn sample(&self) -> &Instance {
        &self.sample
    }

    /// The cards that the unseen ones could be.
    pub fn unseen_cards(&self) -> &[String] {
        &self.unseen
    }

    /// Where the unseen cards lie, as JSON pointers into [the board](View::to_json) such as `/columns/3/0`. There
    /// are none if they can only be one card.
    ///
    /// # Errors
    /// If the board cannot be read with some of those cards.
    pub fn unseen_places(&self) -> Result<&[String], InputError> {
        if self.places.get().is_none() {
            let cards_of = |deal: &Instance| cards_in(&deal.to_json()).into_iter().map(|(_, card)| card).collect();
            let leaves = cards_in(&self.sample.to_json());
            let _ = self.places.set(self.locate(cards_of)?.into_iter().map(|leaf| leaves[leaf].0.clone()).collect());
        }
        Ok(self.places.get().expect("it has been set"))
    }

    /// The canonical JSON form, with `??` for each unseen card.
    ///
    /// # Errors
    /// As for [`View::unseen_places`].
    pub fn to_json(&self) -> Result<Value, InputError> {
        let mut board = self.sample.to_json();
        for place in self.unseen_places()? {
            let card = board.pointer_mut(place).expect("the place is on the board");
            *card = if card.as_str().is_some_and(|name| name.starts_with('<')) { "<??>" } else { "??" }.into();
        }
        Ok(board)
    }

    /// The same board, now that the card at one of its [unseen places](View::unseen_places) has been seen.
    ///
    /// # Errors
    /// If that place is not unseen, or cannot hold that card.
    pub fn with_card(&self, place: &str, card: &str) -> Result<Self, InputError> {
        let (mut places, mut unseen) = (self.unseen_places()?.to_vec(), self.unseen.clone());
        let slot = places.iter().position(|known| known == place);
        let slot = slot.ok_or_else(|| InputError::new(format!("no card is unseen at {}", quoted(place))))?;
        let index = unseen.iter().position(|known| known == card);
        let card =
            unseen.remove(index.ok_or_else(|| InputError::new(format!("{} is not an unseen card", quoted(card))))?);
        places.remove(slot);
        let earlier = Arc::clone(&self.read);
        let read = move |cards: &[String]| earlier(&[&cards[..slot], slice::from_ref(&card), &cards[slot..]].concat());
        let sample = read(&unseen)?;
        if places.is_empty() || unseen.iter().all_equal() {
            return Ok(sample.into());
        }
        Ok(Self { sample, unseen, read: Arc::new(read), places: places.into() })
    }

    /// A few deals that agree on the cards that have been seen, and differ in every other place.
    pub(crate) fn deals(&self) -> Result<Vec<Instance>, InputError> {
        rotations(&self.unseen).iter().map(|order| (self.read)(order)).collect()
    }

    /// For each stand-in that is used, its place among the cards that `cards_of` lists for a deal. As the stand-ins
    /// are rotated, each such place sees them come in an order of its own.
    pub(crate) fn locate(&self, cards_of: impl Fn(&Instance) -> Vec<String>) -> Result<Vec<usize>, InputError> {
        if self.unseen.iter().all_equal() {
            return Ok(Vec::new());
        }
        let orders = (0..self.unseen.len()).map(|shift| [&self.unseen[shift..], &self.unseen[..shift]].concat());
        let orders = orders.collect_vec();
        let deals: Vec<_> = orders.iter().map(|order| (self.read)(order).map(|deal| cards_of(&deal))).try_collect()?;
        let sees =
            |place: usize, order: &[String]| deals.iter().zip(order).all(|(deal, card)| deal.get(place) == Some(card));
        let located = orders.iter().map_while(|order| (0..deals[0].len()).find(|&place| sees(place, order)));
        let located = located.collect_vec();
        // A stand-in that was overlooked would pass for a card that has been seen.
        let differs = |&place: &usize| !deals.iter().map(|deal| deal.get(place)).all_equal();
        if (0..deals[0].len()).filter(differs).count() != located.len() {
            return Err(InputError::new("the board leaves open where its unseen cards lie; state its deck in full"));
        }
        Ok(located)
    }

    /// With every card known, this is [`Instance::hint`]. Otherwise the advice is
    /// [`Advice::Estimated`](crate::Advice::Estimated), and the same on every run.
    ///
    /// # Errors
    /// Also if a played move brings an unseen card into sight.
    pub fn hint(&self, played: &str, options: &Options) -> Result<Hint, Error> {
        let fill = &|cards: &[String]| Ok((self.read)(cards)?.problem);
        let unseen = self.has_unseen_cards().then_some(Unseen { cards: &self.unseen, fill });
        self.sample.problem.hint(played, unseen, options)
    }
}

/// Each string of a board with its JSON pointer, and without the brackets of a face-down card.
fn cards_in(board: &Value) -> Vec<(String, String)> {
    let within =
        |key: String, value| cards_in(value).into_iter().map(move |(rest, card)| (format!("/{key}{rest}"), card));
    match board {
        Value::String(card) => vec![(String::new(), card.trim_matches(['<', '>']).into())],
        Value::Array(items) => {
            items.iter().enumerate().flat_map(|(index, item)| within(index.to_string(), item)).collect()
        }
        Value::Object(keys) => keys.iter().flat_map(|(key, value)| within(key.clone(), value)).collect(),
        _ => Vec::new(),
    }
}
