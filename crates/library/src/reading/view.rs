//! A game as a player sees it, who may not know the face-down cards.

use std::sync::Arc;

use base::input::{Error, InputError};
use engine::{Hint, Options, Unseen};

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
        Ok(View { sample, unseen, read: Arc::new(read) })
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
