//! From a text to an instance: which game it is, and the rules that flags override.

use itertools::Itertools;

use super::{Flags, Instance, Registration, Settings};
use super::{foreign, titles};
use crate::cards::Shape;
use crate::input::{Document, InputError, Note, read_mended, split_words};

/// Reads instances, with what the user has said about them outside their text.
///
/// ```
/// use solsat::{Flags, Reader};
///
/// let reader = Reader::default().of_game("stacking")?.with_rules(Flags::new().with("max-cost", 5));
/// assert_eq!(reader.read("Slots: 2 8 6")?.to_json()["max_cost"], 5);
/// # Ok::<(), solsat::InputError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Reader {
    games: &'static [Registration],
    game: Option<&'static Registration>,
    rules: Flags,
}

impl Reader {
    pub(crate) fn among(games: &'static [Registration]) -> Self {
        Self { games, game: None, rules: Flags::new() }
    }

    /// Names the game, for texts that do not.
    ///
    /// # Errors
    /// If there is no such game.
    pub fn of_game(self, name: &str) -> Result<Self, InputError> {
        Ok(Self { game: Some(Registration::find(self.games, name).map_err(InputError::new)?), ..self })
    }

    /// Overrides the rules that a text states.
    #[must_use]
    pub fn with_rules(self, rules: Flags) -> Self {
        Self { rules, ..self }
    }

    /// Reads the JSON form or the text form.
    ///
    /// # Errors
    /// Says what is wrong with the text, and where.
    pub fn read(&self, text: &str) -> Result<Instance, InputError> {
        let (instance, notes) = read_mended(text, |text, notes| self.document(Document::parse(text)?, notes))?;
        let on_comments = titles::notes_on_comments(text, self.game_of(&instance), || instance.to_json());
        Ok(instance.with_notes(on_comments.into_iter().chain(notes)))
    }

    fn game_of(&self, instance: &Instance) -> &'static Registration {
        Registration::find(self.games, instance.game()).expect("a registered game has read it")
    }

    fn rules_for(&self, game: &Registration) -> Result<Settings, InputError> {
        self.rules.settings(&[game.rule_flags], game.name).map_err(InputError::new)
    }

    /// A record of a batch: an instance, a line of digits, or an object with `id` and `instance`.
    /// The id is as written.
    pub(crate) fn record(&self, text: &str, id: &mut String) -> Result<Instance, InputError> {
        let (instance, notes) = read_mended(text, |text, notes| {
            if is_digits(text) {
                return self.document(Document::parse(text)?, notes);
            }
            let mut document = Document::from_json(text)?;
            if let Some(given) = document.take_unlisted("id") {
                *id = given.source().into();
            }
            let instance = match document.take_unlisted("instance") {
                Some(field) if field.source().starts_with('"') => {
                    self.read(&field.word()?.text).map_err(|error| field.error(error.summary()))?
                }
                Some(field) => self.document(Document::from_json(field.source())?, notes)?,
                None => return self.document(document, notes),
            };
            self.check_wrapper(document, &instance).map(|()| instance)
        })?;
        Ok(instance.with_notes(notes))
    }

    /// Keys beside `instance` are the user's own, so they must not say that it is another problem.
    fn check_wrapper(&self, mut wrapper: Document, instance: &Instance) -> Result<(), InputError> {
        let misplaced = |key| format!("`{key}` is not read beside `instance`; give the game and its rules inside that");
        if let Some(second) = wrapper.take_unlisted("instance") {
            return Err(second.error("the key `instance` is given twice"));
        }
        if let Some(field) = wrapper.take_unlisted("rules").filter(|field| field.pairs().is_some()) {
            return Err(field.error(misplaced("rules")));
        }
        // A `game` that is a number is the deal's.
        if let Some(word) = wrapper.take_unlisted("game").and_then(|field| field.word().ok())
            && (foreign::named_in(&word.text).is_some()
                || titles::games_in(self.games, &word.text).any(|named| named.name != instance.game()))
        {
            return Err(word.error(misplaced("game")));
        }
        let game = self.game_of(instance);
        let flags = self.rules_for(game)?;
        for rule in game.clues.rules.iter().filter(|rule| flags.text(rule.key).is_none()) {
            if let Some(field) = wrapper.take_unlisted(rule.key)
                && !rule.is_in_force(field.source(), &instance.to_json())
            {
                return Err(field.error(misplaced(rule.key)));
            }
        }
        Ok(())
    }

    fn document(&self, mut document: Document, notes: &mut Vec<Note>) -> Result<Instance, InputError> {
        let stated = self.stated_game(&mut document)?;
        let titled = stated
            .is_none()
            .then(|| document.heading().flat_map(|line| titles::games_in(self.games, line)).next())
            .flatten();
        let game = match stated.or(titled) {
            Some(game) => game,
            None => guessed_game(self.games, &document)?,
        };
        if game.clues.has_cards {
            check_no_foreign_key(&mut document)?;
        }
        let flags = self.rules_for(game)?;
        // The values live no longer than this function, and so must the document.
        let mut document: Document = document;
        flags.0.iter().for_each(|(key, value)| document.set(key, value));
        // Many card games have boards of one shape, but digits are only ever Klondike.
        let is_guessed =
            stated.is_none() && game.clues.has_cards && !document.body().last().is_some_and(|line| is_digits(line));
        let read = (game.read)(&mut document);
        // This goes first, since the reader's own complaint would give advice for the wrong game.
        titles::check_names(self.games, &document, game, is_guessed)?;
        let instance = read?;
        if !document.titles().is_empty() {
            titles::check_rules(&document, game, &flags, &instance.to_json(), notes)?;
        }
        if is_guessed && titled.is_none() {
            let name = game.name;
            notes.push(Note::new(format!(
                "the game is not named, and other games have boards like this; it is read as {name}, as with --game {name}"
            )));
        }
        notes.append(&mut document.notes);
        Ok(instance)
    }

    /// The game that the key `game` or the flag names.
    fn stated_game(&self, document: &mut Document) -> Result<Option<&'static Registration>, InputError> {
        let Some(word) = document.take("game").map(|field| field.word()).transpose()? else { return Ok(self.game) };
        match (word.parse(|name| Registration::find(self.games, name))?, self.game) {
            (stated, Some(given)) if stated.name != given.name => {
                Err(word.error(format!("this is {}, but --game says {}", stated.name, given.name)))
            }
            (stated, _) => Ok(Some(stated)),
        }
    }
}

fn is_digits(line: &str) -> bool {
    split_words(line).all(|word| word.bytes().all(|byte| byte.is_ascii_digit()))
}

/// The one game that a document plainly is, unless it shows signs of a game that solsat lacks.
fn guessed_game(games: &'static [Registration], document: &Document) -> Result<&'static Registration, InputError> {
    let candidates = games.iter().filter(|game| (game.clues.resembles)(document)).collect_vec();
    let guess = candidates.iter().copied().exactly_one().ok();
    if guess.is_none_or(|game| game.clues.has_cards) {
        document.heading().try_for_each(|line| titles::check_not_foreign(games, line))?;
        // Only a file that was written for solsat has this key.
        if !document.has("open_columns")
            && let Some(complaint) = Shape::of(document).as_ref().and_then(foreign::complaint_about)
        {
            return Err(InputError::new(complaint));
        }
    }
    if let Some(game) = guess {
        return Ok(game);
    }
    check_no_foreign_key(&mut document.clone())?;
    let key = if document.is_json() { "the key `game`" } else { "a line `Game: NAME`" };
    let names = if candidates.is_empty() { Registration::names(games) } else { Registration::names(candidates) };
    Err(document.misspelling_of("game").unwrap_or_else(|| {
        InputError::new(format!(
            "the game is not named, and the shape does not tell; if it is one of {names}, add {key} or pass --game"
        ))
    }))
}

fn check_no_foreign_key(document: &mut Document) -> Result<(), InputError> {
    match foreign::KEYS
        .into_iter()
        .find(|key| document.has(key))
        .and_then(|key| Some((key, document.take_unlisted(key)?)))
    {
        Some((key, field)) => Err(field.error(format!("the key `{key}` belongs to a game that solsat does not play"))),
        None => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::{klondike, scorpion, stacking};
    use crate::registry::{Dealer, Flag, Shuffle};

    /// Two names for one type, which look alike; and a flag that two games give different meanings.
    const GAMES: &[Registration] = &[
        scorpion::REGISTRATION,
        Registration { name: "twin", ..scorpion::REGISTRATION },
        klondike::REGISTRATION,
        Registration {
            rule_flags: &[Flag { key: "max_cost", ..Flag::value("draw", "N", "") }],
            ..stacking::REGISTRATION
        },
    ];

    #[test]
    fn a_board_that_fits_several_games_is_refused_with_their_names() {
        let board = Dealer::new("scorpion", Flags::new()).unwrap().deal(Shuffle::Seed(1)).unwrap().to_text();
        let error = Reader::among(GAMES).read(&board.replace("Game: scorpion", "")).unwrap_err();
        assert!(error.message().contains("one of scorpion, twin, add"), "{error}");
    }

    #[test]
    fn a_flag_means_what_the_instances_own_game_says() {
        let reader = Reader::among(GAMES).with_rules(Flags::new().with("draw", 2));
        assert_eq!(reader.read("Game: klondike\nAH").unwrap().to_json()["draw"], 2);
        assert_eq!(reader.read("Slots: 1 2").unwrap().to_json()["max_cost"], 2);
        assert_eq!(reader.read("Game: scorpion\nAH").unwrap_err().message(), "--draw does not apply to scorpion");
    }
}
