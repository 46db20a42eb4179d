//! A call as the package sends it, and the game that it is about.

use serde::Deserialize;
use serde_json::{Map, Value};
use solsat::dimacs::SolverOutput;
use solsat::files::InputFile;
use solsat::{Dealer, Flags, Instance, Reader, RuleFile, View};

use crate::Host;
use crate::failure::Failure;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Call {
    Presets,
    RuleFile,
    Deal,
    Read,
    /// The instance that a solve with these keywords is for.
    UnderKeywords,
    Play,
    Scene,
    Solve,
    Hint,
    Verify,
    Encode,
    Dimacs,
    Decode,
}

/// A file of the call, by its number and its name.
#[derive(Deserialize)]
pub(crate) struct Attachment {
    file: usize,
    name: String,
}

#[derive(Deserialize)]
#[serde(untagged)]
pub(crate) enum Text {
    Typed(String),
    Saved(Attachment),
}

#[derive(Deserialize)]
#[serde(untagged)]
pub(crate) enum Answer {
    Model(Vec<i32>),
    Output(Text),
}

#[derive(Deserialize)]
pub(crate) struct Request {
    pub(crate) call: Call,
    /// The name of a game or a preset.
    pub(crate) game: Option<String>,
    /// The text of a rule file.
    pub(crate) rules: Option<String>,
    board: Option<Text>,
    /// The board is an instance's canonical form, so flags change its rules afterwards.
    #[serde(default)]
    is_instance: bool,
    #[serde(default)]
    labels: Vec<String>,
    /// The cards that have been seen since the board was written, each after its place.
    #[serde(default)]
    seen: Vec<(String, String)>,
    #[serde(default)]
    pub(crate) moves: String,
    pub(crate) cnf: Option<Attachment>,
    pub(crate) answer: Option<Answer>,
    #[serde(default)]
    pub(crate) keywords: Map<String, Value>,
}

impl Attachment {
    pub(crate) fn open(&self, host: &Host) -> InputFile {
        InputFile::in_memory(&self.name, host.file(self.file))
    }
}

impl Answer {
    pub(crate) fn read(&self, host: &Host) -> Result<SolverOutput, Failure> {
        Ok(match self {
            Self::Model(literals) => SolverOutput::satisfiable(literals.clone()),
            Self::Output(Text::Typed(text)) => SolverOutput::parse(text)?,
            Self::Output(Text::Saved(file)) => SolverOutput::open(&file.open(host))?,
        })
    }
}

impl Request {
    fn rule_file(&self) -> Result<Option<RuleFile>, Failure> {
        let parse = |text| RuleFile::parse(text, "the rules").map_err(|error| error.in_file("the rules"));
        Ok(self.rules.as_deref().map(parse).transpose()?)
    }

    pub(crate) fn dealer(&self, flags: Flags) -> Result<Dealer, Failure> {
        match (&self.game, self.rule_file()?) {
            (Some(name), None) => Ok(Dealer::new(name, flags)?),
            (None, Some(rules)) => Ok(Dealer::from_rules(rules, flags)?),
            _ => Err(Failure::input("give either a game or rules")),
        }
    }

    fn read_by<T>(
        &self,
        flags: Flags,
        host: &Host,
        read: fn(&Reader, &str) -> Result<T, solsat::InputError>,
    ) -> Result<T, Failure> {
        let reader = self.game.as_deref().into_iter().try_fold(Reader::default(), Reader::of_game)?;
        let reader = self.rule_file()?.into_iter().fold(reader.with_rules(flags), Reader::with_rule_file);
        match self.board.as_ref().ok_or_else(|| Failure::input("give a board"))? {
            Text::Typed(text) => Ok(read(&reader, text)?),
            Text::Saved(file) => Ok(file.open(host).parse(|text| read(&reader, text))?),
        }
    }

    pub(crate) fn instance(&self, flags: Flags, host: &Host) -> Result<Instance, Failure> {
        if !self.is_instance {
            return self.read_by(flags, host, Reader::read);
        }
        let mut instance = self.read_by(Flags::new(), host, Reader::read)?;
        if !self.labels.is_empty() {
            instance = instance.with_labels(self.labels.clone())?;
        }
        Ok(if flags == Flags::new() { instance } else { instance.under(&flags)? })
    }

    /// The board, in which cards may be unseen.
    pub(crate) fn view(&self, flags: Flags, host: &Host) -> Result<View, Failure> {
        if self.is_instance {
            return self.instance(flags, host).map(View::from);
        }
        let view = self.read_by(flags, host, Reader::read_view)?;
        Ok(self.seen.iter().try_fold(view, |view, (place, card)| view.with_card(place, card))?)
    }
}
