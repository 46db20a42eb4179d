//! From a text to an instance: which game it is, and the rules that flags override.

use std::cell::LazyCell;
use std::sync::Arc;

use base::input::{Document, InputError, Note, StandIns, instance_comments, read_normalised};
use base::quoted;
use engine::cards::{Slips, use_everyday_names};
use engine::{Flag, Flags, Named, Registration, Settings};
use itertools::Itertools;
use puzzles::peg;

use super::{guess, titles};
use crate::instance::Extras;
use crate::{Instance, RuleFile};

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
    pub(super) games: &'static [Registration],
    game: Option<Named>,
    rule_file: Option<RuleFile>,
    rules: Flags,
    stand_ins: Option<Arc<StandIns>>,
}

impl Reader {
    pub(crate) fn among(games: &'static [Registration]) -> Self {
        Self { games, game: None, rule_file: None, rules: Flags::new(), stand_ins: None }
    }

    /// Names the game or the preset, for texts that do not.
    ///
    /// # Errors
    /// If there is no such game.
    pub fn of_game(self, name: &str) -> Result<Self, InputError> {
        Ok(Self { game: Some(Registration::find(self.games, name).map_err(InputError::new)?), ..self })
    }

    /// Gives the rules, for boards that name no preset.
    #[must_use]
    pub fn with_rule_file(self, rules: RuleFile) -> Self {
        Self { rule_file: Some(rules), ..self }
    }

    /// Overrides the rules that a text states.
    #[must_use]
    pub fn with_rules(self, rules: Flags) -> Self {
        Self { rules, ..self }
    }

    /// It reads these cards in place of unseen ones.
    pub(super) fn with_stand_ins(&self, cards: &[String]) -> Self {
        Self { stand_ins: Some(Arc::new(StandIns { given: cards.to_vec(), ..StandIns::default() })), ..self.clone() }
    }

    /// The cards that unseen ones could be, once a reading with no stand-ins has met some.
    pub(super) fn candidates(&self) -> Option<&[String]> {
        self.stand_ins.as_ref()?.candidates.get().map(Vec::as_slice)
    }

    /// Reads the JSON form or the text form.
    ///
    /// # Errors
    /// Says what is wrong with the text, and where.
    pub fn read(&self, text: &str) -> Result<Instance, InputError> {
        if let Some((plain, note)) = peg::without_stars(text) {
            return self.read(&plain).map(|instance| instance.with_notes([note]));
        }
        let (instance, notes) = read_normalised(text, |text, notes| self.document(Document::parse(text)?, notes))?;
        self.check_comments(text, &instance).map_err(|error| error.located_in(text))?;
        Ok(instance.with_notes(notes))
    }

    /// Fails if a comment states a rule that is not in force, unless a key or a flag settles that rule.
    fn check_comments(&self, text: &str, instance: &Instance) -> Result<(), InputError> {
        let (game, in_force) = (self.game_of(instance), LazyCell::new(|| instance.to_json()));
        let mut open = game.clues.rules.iter().collect_vec();
        for comment in instance_comments(text) {
            while let Some(index) = open.iter().position(|rule| rule.is_contradicted_by(comment, &in_force)) {
                let rule = open.remove(index);
                let has_key = read_normalised(text, |text, _| Ok(Document::parse(text)?.has(rule.key)))?.0;
                if !has_key && self.rules_for(game)?.text(rule.key).is_none() {
                    let message = format!(
                        "the comment {} states a rule that is not in force; set the rule with {} or its flag, \
                         or remove the comment",
                        quoted(comment),
                        rule.spelling
                    );
                    return Err(InputError::at(comment, message));
                }
            }
        }
        Ok(())
    }

    pub(super) fn game_of(&self, instance: &Instance) -> &'static Registration {
        Registration::find(self.games, instance.game()).expect("a registered game has read it").game
    }

    pub(super) fn rules_for(&self, game: &Registration) -> Result<Settings, InputError> {
        let of_cards: &[Flag] = if game.clues.has_cards { &[Flag::LINES] } else { &[] };
        self.rules.settings(&[game.rule_flags, &[Flag::MAX_COST], of_cards], game.name).map_err(InputError::new)
    }

    pub(super) fn document(&self, mut document: Document, notes: &mut Vec<Note>) -> Result<Instance, InputError> {
        let stated = self.stated_game(&mut document)?;
        let titled = self.titled_game(&document, stated);
        let named = titled.or(stated).map_or_else(|| guess::evident_game(self.games, &document), Ok)?;
        let game = named.game;
        if game.clues.has_cards {
            use_everyday_names(&mut document);
            titles::take_draw(&mut document, named);
            guess::check_no_foreign_key(self.games, &document, game)?;
        }
        let flags = self.rules_for(game)?;
        // The values live no longer than this function, and so must the document.
        let mut document: Document = document;
        document.stand_ins.clone_from(&self.stand_ins);
        // Solvitaire lists cards under this key, and the flag must not replace those.
        if let Some(cards) = document.peek("cells").filter(|field| field.is_list() && flags.text("cells").is_some()) {
            document.put("free_cells", &cards);
        }
        let stated_keys =
            game.clues.rules.iter().filter_map(|rule| Some((rule, document.peek(rule.key)?))).collect_vec();
        flags.0.iter().for_each(|(key, value)| document.set(key, value));
        named.preset.iter().for_each(|preset| document.set("preset", preset.name));
        self.rule_file.iter().for_each(|rules| document.set(engine::RULE_FILE_KEY, &rules.text));
        let is_by_title = stated.is_none() && titled.is_some() && game.clues.has_cards;
        let extras = Extras::take(&mut document, game.rule_flags);
        let unread = (game.clues.has_cards && !document.is_json()).then(|| document.clone());
        let read = (game.read)(&mut document).and_then(|problem| Instance::built_in(problem).with_extras(&extras));
        // This goes first, since the reader's own complaint would give advice for the wrong game.
        titles::check_names(self.games, &document, named, is_by_title)?;
        let instance = read.map_err(|error| match unread {
            Some(unread) => with_slips(error, &unread, &document, named),
            None => error,
        })?;
        if !document.titles().is_empty() {
            titles::check_rules(&document, named, &flags, &instance.to_json(), notes)?;
        }
        instance.check_effect(&flags).map_err(InputError::new)?;
        if let Some(rules) = &self.rule_file {
            rules.check_in_force(&stated_keys, &flags, &instance)?;
        }
        notes.append(&mut document.notes);
        Ok(instance)
    }

    /// The game that the keys `game` and `preset` and the flags name.
    fn stated_game(&self, document: &mut Document) -> Result<Option<Named>, InputError> {
        let (mut named, mut by) = (self.game, "--game");
        for (field, key) in [(document.take("game"), "`game`"), (document.peek("preset"), "`preset`")] {
            let Some(word) = field.map(|field| field.word()).transpose()? else { continue };
            let stated = word.parse(|name| Registration::find(self.games, name))?;
            let disagrees =
                |given: Named| word.error(format!("this is {}, but {by} says {}", stated.name(), given.name()));
            named = Some(named.map_or(Ok(stated), |given| given.and(stated).ok_or_else(|| disagrees(given)))?);
            by = key;
        }
        let Some(rules) = &self.rule_file else { return Ok(named) };
        match named.filter(|named| named.preset.is_some() || named.game.name != rules.game) {
            Some(named) => Err(InputError::new(format!(
                "the game is given as {}, but --rules is for a board that names none; remove one of them",
                named.name()
            ))),
            None => Ok(Registration::find(self.games, rules.game).ok()),
        }
    }

    /// The game that a title names, where that says more than what is `stated`.
    fn titled_game(&self, document: &Document, stated: Option<Named>) -> Option<Named> {
        let preset = || document.heading().flat_map(|line| titles::presets_in(self.games, line, true)).next();
        let has_no_cards = |game: &Registration| !game.clues.has_cards && (game.clues.is_certain)(document);
        // A peg problem may well be called Pyramid.
        let could_be = |named: &Named| named.game.rule_files.is_none() || !self.games.iter().any(has_no_cards);
        let game = || document.heading().flat_map(|line| titles::games_in(self.games, line, true)).find(could_be);
        match stated.or_else(game) {
            None => preset().filter(could_be),
            Some(named) if stated.is_none() => preset().and_then(|preset| named.and(preset)).or(Some(named)),
            Some(named) if named.game.is_umbrella() && named.preset.is_none() && self.rule_file.is_none() => {
                named.and(preset()?)
            }
            Some(_) => None,
        }
    }
}

/// Adds the faults that the reader has not come to, having stopped at `error`.
fn with_slips(error: InputError, unread: &Document, read: &Document, named: Named) -> InputError {
    let states_the_deck = ["decks", "suits", engine::RULE_FILE_KEY].iter().any(|key| unread.has(key));
    let has_one_deck = !states_the_deck && named.preset.is_none_or(|preset| !preset.text.contains("Decks:"));
    let slips = Slips::of(unread);
    let misspelt = slips.misspelt(!has_one_deck).take(100).collect_vec();
    // Otherwise the reader has compared the cards with the deck itself.
    let has_stopped_early = !misspelt.is_empty() || read.finish().is_err();
    error.and(misspelt).and(slips.doubled().filter(|_| has_one_deck && has_stopped_early))
}

#[cfg(test)]
mod tests {
    use building::{klondike, scorpion};
    use engine::{Flag, Shuffle};
    use puzzles::stacking;

    use super::*;
    use crate::Dealer;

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
        assert!(error.message().contains("the shape of scorpion, twin;"), "{error}");
    }

    #[test]
    fn a_flag_means_what_the_instances_own_game_says() {
        let reader = Reader::among(GAMES).with_rules(Flags::new().with("draw", 2));
        assert_eq!(reader.read("Game: klondike\nAH").unwrap().to_json()["draw"], 2);
        assert_eq!(reader.read("Slots: 1 2").unwrap().to_json()["max_cost"], 2);
        assert_eq!(reader.read("Game: scorpion\nAH").unwrap_err().message(), "--draw does not apply to scorpion");
    }
}
