//! Hints for a problem, with every card known or with some unseen.

use base::input::{Error, InputError};

use crate::cards::rotations;
use crate::{Alike, Hint, Options, Problem, advise, read_moves};

/// The cards of a board that have not been seen.
pub struct Unseen<'a> {
    /// The cards that they could be, in rising order.
    pub cards: &'a [String],
    /// Reads the board with these cards in its unseen places.
    pub fill: &'a dyn Fn(&[String]) -> Result<Problem, InputError>,
}

impl Problem {
    pub fn hint(&self, played: &str, unseen: Option<Unseen>, options: &Options) -> Result<Hint, Error> {
        self.check_no_limit("a hint")?;
        if !self.game.gives_hints() {
            return Err(Error::Usage(format!("{} gives no hints", self.name())));
        }
        let played = read_moves(&*self.game, played, None)?.certain()?;
        let options = &options.started();
        let (advice, explanation) = match unseen {
            Some(Unseen { cards, fill }) => {
                let deals = rotations(cards).into_iter().map(|order| Ok(fill(&order)?.game));
                let cards: Vec<_> = cards.iter().flat_map(|card| card.parse()).collect();
                Alike(deals.collect::<Result<_, InputError>>()?).advise(&cards, &played, options)?
            }
            None if options.blind => Alike(vec![self.game.clone()]).advise(&[], &played, options)?,
            None => advise(&*self.game, &played, options, true)?,
        };
        Ok(Hint { game: self.name(), rules: self.summary(), played: played.len(), advice, explanation })
    }
}
