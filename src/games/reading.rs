//! From a text to an instance: which game it is, and the rules that flags override.

use itertools::Itertools;

use super::{GAMES, Instance, Registration, Settings, Shuffle, foreign, titles};
use crate::cards::Shape;
use crate::input::{Document, InputError, Note, read_mended, split_words};

/// What the user has said about a text, outside it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Reading {
    pub(crate) game: Option<&'static Registration>,
    pub(crate) rules: Settings,
}

impl Reading {
    pub(crate) fn text(&self, text: &str) -> Result<Instance, InputError> {
        let (instance, notes) = read_mended(text, |text, notes| self.document(Document::parse(text)?, notes))?;
        let on_comments = titles::notes_on_comments(text, instance.registration(), || instance.to_json());
        Ok(instance.with_notes(on_comments.into_iter().chain(notes)))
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
                    self.text(&field.word()?.text).map_err(|error| field.error(error.summary()))?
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
                || titles::games_in(&word.text).any(|named| named.name != instance.game()))
        {
            return Err(word.error(misplaced("game")));
        }
        for rule in instance.registration().clues.rules.iter().filter(|rule| self.rules.text(rule.key).is_none()) {
            if let Some(field) = wrapper.take_unlisted(rule.key)
                && !rule.is_in_force(field.source(), &instance.to_json())
            {
                return Err(field.error(misplaced(rule.key)));
            }
        }
        Ok(())
    }

    fn document<'a>(&'a self, mut document: Document<'a>, notes: &mut Vec<Note>) -> Result<Instance, InputError> {
        let stated = self.stated_game(&mut document)?;
        let titled = stated.is_none().then(|| document.heading().flat_map(titles::games_in).next()).flatten();
        let game = match stated.or(titled) {
            Some(game) => game,
            None => guessed_game(&document)?,
        };
        if game.clues.has_cards {
            check_no_foreign_key(&mut document)?;
        }
        for (setting, value) in &self.rules.0 {
            if !game.rule_settings.iter().any(|own| own.flag == setting.flag) {
                return Err(InputError::new(format!("--{} does not apply to {}", setting.flag, game.name)));
            }
            document.set(setting.key, value);
        }
        // Many card games have boards of one shape, but digits are only ever Klondike.
        let is_guessed =
            stated.is_none() && game.clues.has_cards && !document.body().last().is_some_and(|line| is_digits(line));
        let read = (game.read)(&mut document);
        // This goes first, since the reader's own complaint would give advice for the wrong game.
        titles::check_names(&document, game, is_guessed)?;
        let instance = read?;
        if !document.titles().is_empty() {
            titles::check_rules(&document, game, &self.rules, &instance.to_json(), notes)?;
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
        match (word.parse(Registration::find)?, self.game) {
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
fn guessed_game(document: &Document) -> Result<&'static Registration, InputError> {
    let guess = GAMES.iter().filter(|game| (game.clues.resembles)(document)).exactly_one().ok();
    if guess.is_none_or(|game| game.clues.has_cards) {
        document.heading().try_for_each(titles::check_not_foreign)?;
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
    let names = GAMES.iter().map(|game| game.name).join(", ");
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

impl Registration {
    /// Deals an instance, under the rules that `rules` change from the usual ones.
    pub(crate) fn deal(&self, shuffle: Shuffle, settings: &Settings, rules: &Settings) -> Result<Instance, String> {
        let instance = (self.deal)(shuffle, &Settings([&settings.0[..], &rules.0].concat()))?.under(rules)?;
        let applies = |(key, _): &(&str, &str)| matches!(shuffle, Shuffle::Pysol(_)) && rules.text(key).is_none();
        Ok(instance.with_notes(self.clues.pysol_difference.filter(applies).map(|(_, note)| Note::new(note))))
    }
}

impl Instance {
    fn registration(&self) -> &'static Registration {
        Registration::find(self.game()).expect("every instance is of a registered game")
    }

    /// The same instance with some rules changed.
    pub(crate) fn under(self, rules: &Settings) -> Result<Self, String> {
        if rules.0.is_empty() {
            return Ok(self);
        }
        let (reading, json) = (Reading { game: None, rules: rules.clone() }, self.to_json().to_string());
        let read = read_mended(&json, |json, notes| reading.document(Document::parse(json)?, notes));
        read.map(|(changed, _)| changed.with_notes(self.notes().to_vec())).map_err(|error| error.message().to_owned())
    }
}
