//! The shared options and the fields, as arguments of the command.

use std::path::{Path, PathBuf};

use clap::{
    Arg, ArgAction, ArgMatches, ValueEnum,
    builder::{PossibleValue, PossibleValuesParser, TypedValueParser},
    value_parser,
};
use encoding_rs::{Encoding, UTF_8};

use super::watch::Watch;
use crate::{
    batch::{
        input::{single::read_whole, source::Source},
        request::{Format, as_flag},
    },
    error::{Result, bad_request},
    notation::parse::NAMED_GOALS,
    session::{
        door::Session,
        fields::Field,
        settings::{SETTINGS, Setter, Setting, SettingsBuilder, Topic},
    },
    solver::{checkpoint::file::CheckpointLock, handle::Solver},
};

const CHECKPOINT: &str = "checkpoint";

/// The arguments for a command that takes the options up to this topic. Those about the machine are the whole
/// program's, so no command has them again.
pub(super) fn arguments(last: Topic) -> impl Iterator<Item = Arg> {
    let belongs = move |topic: Topic| topic <= last && (topic == Topic::Machine) == (last == Topic::Machine);
    SETTINGS.iter().filter(move |setting| belongs(setting.topic)).map(argument)
}

/// For the commands that may run for long.
pub(super) fn checkpoint() -> Arg {
    let help = "Keep what searches find in this file, and go on from there when run again";
    Arg::new(CHECKPOINT).long(CHECKPOINT).value_name("FILE").value_parser(value_parser!(PathBuf)).help(help)
}

/// One option of a later topic.
pub(super) fn named(name: &str) -> Arg {
    argument(SETTINGS.iter().find(|setting| setting.name == name).expect("it is an option"))
}

fn argument(setting: &Setting) -> Arg {
    let heading = match setting.topic {
        Topic::Machine => "Machine",
        Topic::Goal | Topic::Boards => "Boards",
        Topic::Moves | Topic::Replies => "Moves",
    };
    let flag = Arg::new(setting.name).long(setting.name.replace('_', "-")).global(setting.topic == Topic::Machine);
    let flag = flag.help(setting.help).help_heading(heading);
    let with_value = |flag: Arg| flag.value_name(setting.placeholder);
    match setting.setter {
        Setter::Text(_) | Setter::Integer(_) | Setter::Decimal(_) => with_value(flag),
        Setter::Any(_) => with_value(flag).allow_hyphen_values(true),
        Setter::Choice(choices, _) => {
            let values = choices.iter().map(|&(name, help)| PossibleValue::new(name).help(help));
            with_value(flag).value_parser(PossibleValuesParser::new(values))
        }
        Setter::Path(_) => with_value(flag).value_parser(value_parser!(PathBuf)),
        Setter::Flag(_) => flag.action(ArgAction::SetTrue),
    }
}

// For the commands that read boards from a file or from standard input. Clap would show a doc comment as their summary.
#[derive(clap::Args)]
pub(super) struct InputOptions {
    /// The encoding of text with no byte-order mark, by its WHATWG label, such as windows-1252 or utf-16le
    #[arg(long, value_name = "LABEL", default_value = "utf-8", value_parser = encoding_of_label)]
    pub encoding: &'static Encoding,
}

fn encoding_of_label(label: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or("give the WHATWG label of an encoding, such as windows-1251, shift_jis or utf-16le")
}

/// `matches` are a command's own, which include those of the whole program.
pub(super) fn read_session(
    matches: &ArgMatches,
    is_verbose: bool,
    takes_checkpoint: bool,
) -> Result<(Session, Option<CheckpointLock>)> {
    let mut builder = SettingsBuilder::default();
    for setting in SETTINGS.iter().filter(|setting| matches.ids().any(|id| id == setting.name)) {
        let text = || matches.get_one::<String>(setting.name).map_or("", String::as_str);
        match setting.setter {
            Setter::Any(set) if setting.name == "goal" && names_a_file(text()) => {
                set(&mut builder, &read_whole(Source::open(Path::new(text()), UTF_8)?)?)?
            }
            Setter::Text(set) | Setter::Any(set) | Setter::Integer(set) | Setter::Decimal(set) => {
                set(&mut builder, text())
                    .map_err(|error| bad_request!("--{}: {error}", setting.name.replace('_', "-")))?;
            }
            Setter::Choice(choices, set) => {
                set(&mut builder, choices.iter().position(|&(name, _)| name == text()).expect("clap has checked it"));
            }
            Setter::Path(set) => set(&mut builder, matches.get_one(setting.name).cloned().unwrap_or_default()),
            Setter::Flag(set) if matches.get_flag(setting.name) => set(&mut builder),
            Setter::Flag(_) => {}
        }
    }
    let checkpoint = takes_checkpoint.then(|| matches.get_one::<PathBuf>(CHECKPOINT)).flatten();
    let watch = Watch::new(is_verbose, takes_checkpoint && checkpoint.is_none());
    let solver =
        |options| Solver::new(options).with_every_event(watch.follows_bounds(), move |event| watch.hear(event));
    let mut session = Session::new(builder.finish()?, as_flag, solver);
    let lock = checkpoint.map(|path| session.open_checkpoint(path)).transpose()?;
    Ok((session, lock))
}

/// A file that is missing must not pass for a goal of letters, with a stop for its blank.
fn names_a_file(goal: &str) -> bool {
    let path = Path::new(goal);
    let looks_like_one = goal.ends_with(".txt") || Format::of_extension(path).is_some();
    let is_named = NAMED_GOALS.iter().any(|(name, _)| name.eq_ignore_ascii_case(goal));
    !is_named && (looks_like_one || path.exists() && !path.is_dir())
}

/// For a command that takes no reply. It lists no field about one, but reads them, so that it can say why it refuses.
pub(super) fn fields_without_reply() -> impl TypedValueParser<Value = Field> {
    let values = Field::ALL.iter().map(|field| PossibleValue::new(field.name()).hide(field.is_about_reply()));
    PossibleValuesParser::new(values).map(|name| Field::named(&name).expect("clap has checked it"))
}

impl ValueEnum for Field {
    fn value_variants<'a>() -> &'a [Field] {
        Field::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()))
    }
}
