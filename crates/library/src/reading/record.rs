//! One record of a batch: its id, its instance, and what it asks about that.

use base::input::{Document, Field, InputError, Note, read_normalised, split_words};
use engine::{Named, foreign};
use itertools::Itertools;

use super::titles;
use crate::{Instance, Reader, View};

/// What a record asks. The text is the list of moves that have been played.
pub(crate) enum Question {
    Solve,
    Hint {
        played: String,
        is_blind: bool,
        /// The board, if it has unseen cards.
        view: Option<View>,
    },
    Play(String),
}

/// Each of these keys holds an instance, and names the question about it.
const QUESTIONS: [&str; 2] = [HINT, "play"];
const HINT: &str = "hint";

impl Reader {
    /// Reads an instance, a line of digits, or an object that holds an instance under `instance`, `hint` or
    /// `play`. The id is as written.
    pub(crate) fn record(&self, text: &str, id: &mut String) -> Result<(Instance, Question), InputError> {
        let first = self.with_stand_ins(&[]);
        let (refusal, cards) = match (first.known_record(text, id), first.candidates()) {
            (Err(error), Some(cards)) => (error, cards),
            (record, _) => return record,
        };
        let (sample, Question::Hint { played, is_blind, .. }) = self.with_stand_ins(cards).known_record(text, id)?
        else {
            return Err(refusal);
        };
        let text = text.to_owned();
        let view = self.view_by(move |reader| Ok(reader.known_record(&text, &mut String::new())?.0))?;
        Ok((sample, Question::Hint { played, is_blind, view: Some(view) }))
    }

    fn known_record(&self, text: &str, id: &mut String) -> Result<(Instance, Question), InputError> {
        let ((instance, question), notes) = read_normalised(text, |text, notes| {
            if is_digits(text) {
                return Ok((self.document(Document::parse(text)?, notes)?, Question::Solve));
            }
            let mut document = Document::from_json(text)?;
            if let Some(given) = document.take_unlisted("id") {
                *id = given.source().into();
            }
            // The keys beside `instance` are the user's own, so they can never ask a question.
            if let Some(field) = document.take_unlisted("instance") {
                let instance = self.held_in(&field, notes)?;
                self.check_wrapper(document, &instance, notes)?;
                return Ok((instance, Question::Solve));
            }
            for key in QUESTIONS {
                let Some(field) = document.take_unlisted(key) else { continue };
                if !field.source().starts_with(['{', '"']) {
                    return Err(field.expected("an instance"));
                }
                let instance = self.held_in(&field, notes)?;
                let blind = if key == HINT { document.take("blind") } else { None };
                let (is_blind, played) =
                    (blind.map_or(Ok(false), |field| field.flag())?, played_moves(document, &instance, notes)?);
                return Ok((
                    instance,
                    if key == HINT { Question::Hint { played, is_blind, view: None } } else { Question::Play(played) },
                ));
            }
            Ok((self.document(document, notes)?, Question::Solve))
        })?;
        Ok((instance.with_notes(notes), question))
    }

    /// The instance that `field` holds, as an object or as a string.
    fn held_in(&self, field: &Field, notes: &mut Vec<Note>) -> Result<Instance, InputError> {
        if field.source().starts_with('"') {
            self.read(&field.word()?.text).map_err(|error| {
                field.error([&error].into_iter().chain(error.others()).map(InputError::summary).join("; also "))
            })
        } else {
            self.document(Document::from_json(field.source())?, notes)
        }
    }

    /// Keys beside `instance` are the user's own, so they must not say that it is another problem.
    fn check_wrapper(
        &self,
        mut wrapper: Document,
        instance: &Instance,
        notes: &mut Vec<Note>,
    ) -> Result<(), InputError> {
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
                || titles::games_in(self.games, &word.text, false).any(|named| named.name() != instance.game())
                || titles::presets_in(self.games, &word.text, false).iter().any(|named| is_other(named, instance)))
        {
            return Err(word.error(misplaced("game")));
        }
        for key in QUESTIONS.into_iter().filter(|key| wrapper.has(key)) {
            let remark =
                format!("`{key}` is not read beside `instance`; to ask for it, give the instance under `{key}`");
            // The verdict would pass for that of the position after the moves.
            if let Some(moves) = wrapper.peek("moves") {
                return Err(moves.error(remark + ", or else rename the key"));
            }
            notes.push(Note::new(remark));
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
}

/// Whether a record is a line of Klondike-Solver's digits, which may have its label.
fn is_digits(line: &str) -> bool {
    let mut words = split_words(line).skip_while(|word| word.eq_ignore_ascii_case("deal:"));
    words.all(|word| word.bytes().all(|byte| byte.is_ascii_digit()))
}

/// The `moves` of a question. Any other key is refused, since a misspelt one would pass for no moves.
fn played_moves(mut rest: Document, instance: &Instance, notes: &mut Vec<Note>) -> Result<String, InputError> {
    let field = rest.take("moves");
    rest.finish()?;
    let Some(field) = field else { return Ok(String::new()) };
    let played = match field.source() {
        list if field.is_list() => list.into(),
        text if text.starts_with('"') => field.word()?.text.into_owned(),
        _ => return Err(field.expected("a list of moves, or a string")),
    };
    let on_moves = instance.read_move_list(&played, None).map(|list| list.notes);
    notes.extend(on_moves.map_err(|error| field.error(format!("in `moves`: {}", error.message())))?);
    Ok(played)
}

/// Whether `instance` is of another game or preset than the one that is `named`.
fn is_other(named: &Named, instance: &Instance) -> bool {
    match instance.to_json()["preset"].as_str() {
        Some(preset) => preset != named.name(),
        None => instance.game() != named.game.name && !named.name().starts_with(instance.game()),
    }
}
