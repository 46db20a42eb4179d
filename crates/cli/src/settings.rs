//! Turns the flags that games declare into command-line arguments, and back.

use std::ffi::OsString;

use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, Subcommand};
use itertools::Itertools;
use solsat::files::InputFile;
use solsat::games::{ALL, Flag, Registration};
use solsat::{Dealer, Error, Flags, RuleFile};

use super::files::{Input, input};

/// The hidden subcommand that is put in for `--rules`, or for a name that is not known.
const ANY_GAME: &str = "GAME";

/// One game's flags.
fn arguments(flags: &'static [Flag], heading: &'static str) -> impl Iterator<Item = Arg> {
    flags.iter().map(move |flag| {
        let rivals = flags.iter().filter(|other| other.key == flag.key && other.name != flag.name);
        let argument = Arg::new(flag.name).long(flag.name).help(flag.help).help_heading(heading);
        let argument = argument.conflicts_with_all(rivals.map(|other| other.name));
        match flag.value_name {
            Some(name) => argument.value_name(name),
            None => argument.action(ArgAction::SetTrue),
        }
    })
}

fn given(declared: impl Iterator<Item = &'static Flag>, matches: &ArgMatches) -> Flags {
    declared.unique_by(|flag| flag.name).fold(Flags::new(), |flags, flag| match flag.value_name {
        Some(_) if let Some(value) = matches.get_one::<String>(flag.name) => flags.with(flag.name, value),
        None if matches.get_flag(flag.name) => flags.switch(flag.name),
        _ => flags,
    })
}

/// The flags of one kind from every game. A name that games share is offered once, and means what the
/// instance's game says.
pub(super) struct Declared<const KIND: usize>(pub(super) Flags);

/// Flags that override an instance's rules.
pub(super) type RuleFlags = Declared<0>;
/// Switches of particular encodings.
pub(super) type SwitchFlags = Declared<1>;

impl<const KIND: usize> Declared<KIND> {
    fn lists() -> impl Iterator<Item = &'static [Flag]> {
        ALL.iter().map(|game| [game.rule_flags, game.switches][KIND])
    }
}

impl<const KIND: usize> FromArgMatches for Declared<KIND> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self(given(Self::lists().flatten(), matches)))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|updated| *self = updated)
    }
}

impl<const KIND: usize> Args for Declared<KIND> {
    fn augment_args(command: Command) -> Command {
        let all = Self::lists().flat_map(|flags| arguments(flags, ["Rules", "Formula"][KIND]));
        let with_every_help = |argument: Arg| {
            let sharing = Self::lists().flatten().filter(|flag| argument.get_id() == flag.name);
            let help = sharing.map(|flag| flag.help).unique().join(". ");
            argument.help(help)
        };
        command.args(all.unique_by(|argument| argument.get_id().clone()).map(with_every_help))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

/// A game as a subcommand, with the flags given for dealing it.
pub(super) struct GameChoice {
    name: Option<String>,
    rule_file: Option<InputFile>,
    flags: Flags,
}

impl GameChoice {
    pub(super) fn input(&self) -> Option<Input<'_>> {
        self.rule_file.as_ref().map(|file| input("the rule file", file))
    }

    pub(super) fn dealer(&self) -> Result<Dealer, Error> {
        match (&self.name, &self.rule_file) {
            (Some(name), None) => Dealer::new(name, self.flags.clone()),
            (None, Some(file)) => Dealer::from_rules(read_rule_file(file)?, self.flags.clone()),
            _ => Err(Error::Usage("give a game or --rules, not both".into())),
        }
    }
}

/// The games whose flags a subcommand takes.
fn games_of(subcommand: &str) -> impl Iterator<Item = &'static Registration> {
    ALL.iter().filter(move |game| game.name == subcommand || subcommand == ANY_GAME && !game.presets.is_empty())
}

fn subcommand(name: &'static str) -> Command {
    let rules = Arg::new("rules").long("rules").value_name("FILE").help("A rule file, in place of a preset's name");
    let sources = [Arg::new("preset").long("preset").hide(true), rules];
    let rules = |game: &Registration| arguments(game.rule_flags, "Rules").chain(arguments(&[Flag::MAX_COST], "Rules"));
    let flags = |game: &Registration| arguments(game.deal_flags, "The deal").chain(rules(game));
    Command::new(name)
        .args(sources.into_iter().filter(|_| games_of(name).any(|game| !game.presets.is_empty())))
        .args(games_of(name).flat_map(flags).unique_by(|argument| argument.get_id().clone()))
}

impl FromArgMatches for GameChoice {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let (name, flags) = matches.subcommand().expect("clap requires a game");
        let text = |id| flags.try_get_one::<String>(id).ok().flatten();
        let declared = games_of(name).flat_map(|game| game.deal_flags.iter().chain(game.rule_flags));
        Ok(Self {
            name: text("preset").cloned().or_else(|| text("rules").is_none().then(|| name.into())),
            rule_file: text("rules").map(InputFile::from),
            flags: given(declared.chain([&Flag::MAX_COST]), flags),
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|updated| *self = updated)
    }
}

impl Subcommand for GameChoice {
    fn augment_subcommands(command: Command) -> Command {
        command
            .subcommands(ALL.iter().map(|game| subcommand(game.name).about(game.about)))
            .subcommand(subcommand(ANY_GAME).hide(true))
    }

    fn augment_subcommands_for_update(command: Command) -> Command {
        Self::augment_subcommands(command)
    }

    fn has_subcommand(name: &str) -> bool {
        games_of(name).next().is_some()
    }
}

pub(super) fn read_rule_file(file: &InputFile) -> Result<RuleFile, Error> {
    file.parse(|text| RuleFile::parse(text, &file.name()))
}

/// A preset's name or `--rules` may stand where a game's name does. A subcommand for each preset would
/// slow every start, so where clap stumbles on such a word, the game is put in and it tries again.
pub(super) fn parse_with_presets<T>(
    mut words: Vec<OsString>,
    parse: impl Fn(&[OsString]) -> Result<T, clap::Error>,
) -> Result<T, clap::Error> {
    let error = match parse(&words) {
        Ok(parsed) => return Ok(parsed),
        Err(error) => error,
    };
    let missing = match (error.kind(), error.get(ContextKind::InvalidArg), error.get(ContextKind::InvalidSubcommand)) {
        (ErrorKind::InvalidSubcommand, _, Some(name)) => {
            vec![
                solsat::games::named(&name.to_string())
                    .filter(|game| !game.presets.is_empty())
                    .map_or(ANY_GAME, |game| game.name),
                "--preset",
            ]
        }
        (ErrorKind::UnknownArgument, Some(flag), _) if flag.to_string() == "--rules" => vec![ANY_GAME],
        _ => return Err(error),
    };
    let stumbles = |words: &[OsString]| {
        parse(words)
            .is_err_and(|error| matches!(error.kind(), ErrorKind::InvalidSubcommand | ErrorKind::UnknownArgument))
    };
    let Some(place) = (0..words.len()).find(|&last| stumbles(&words[..=last])) else { return Err(error) };
    words.splice(place..place, missing.iter().map(OsString::from));
    // No game belongs there after all.
    if stumbles(&words[..=place]) { Err(error) } else { parse(&words) }
}
