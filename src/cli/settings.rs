//! Turns the flags that games declare into command-line arguments, and back.

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, Subcommand};
use itertools::Itertools;
use solsat::games::{ALL, Flag};
use solsat::{Dealer, Error, Flags};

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
        command.args(all.unique_by(|argument| argument.get_id().clone()))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

/// A game as a subcommand, with the flags given for dealing it.
pub(super) struct GameChoice {
    name: &'static str,
    flags: Flags,
}

impl GameChoice {
    pub(super) fn dealer(&self) -> Result<Dealer, Error> {
        Dealer::new(self.name, self.flags.clone())
    }
}

impl FromArgMatches for GameChoice {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let (name, flags) = matches.subcommand().expect("clap requires a game");
        let game = ALL.iter().find(|game| game.name == name).expect("clap knows only registered games");
        Ok(Self { name: game.name, flags: given(game.deal_flags.iter().chain(game.rule_flags), flags) })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|updated| *self = updated)
    }
}

impl Subcommand for GameChoice {
    fn augment_subcommands(command: Command) -> Command {
        command.subcommands(ALL.iter().map(|game| {
            Command::new(game.name)
                .about(game.about)
                .args(arguments(game.deal_flags, "The deal"))
                .args(arguments(game.rule_flags, "Rules"))
        }))
    }

    fn augment_subcommands_for_update(command: Command) -> Command {
        Self::augment_subcommands(command)
    }

    fn has_subcommand(name: &str) -> bool {
        ALL.iter().any(|game| game.name == name)
    }
}
