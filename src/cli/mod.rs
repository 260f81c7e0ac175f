//! The `tilebase` command: arguments in; library calls; messages and an exit code out. One file for each command.

mod batch;
mod batch_sink;
mod build;
mod by_hand;
mod check;
mod completions;
mod deferred;
mod destination;
mod detours;
mod exit;
mod help;
mod hyphens;
mod judge;
mod options;
mod question;
mod quotes;
mod sample;
mod solve;
mod stats;
mod tables;
mod terminal;
mod watch;

use std::ffi::OsString;

use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};
use deferred::Deferred;
use exit::{Exit, report};

use crate::{error::Result, session::settings::Topic};

const AFTER_HELP: &str = "\
Examples:
  tilebase solve 2 3 4 1 5 x 7 6 8
  tilebase batch boards.txt -o answers.tsv

Exit codes:
  0  done
  1  solve: unsolvable; check: the answer fails
  2  bad usage, or a board that is invalid, too far to solve, or out of time
  3  a table or a file could not be read or written";

/// Exact, shortest answers to sliding and shift tile puzzles
#[derive(Parser)]
#[command(name = "tilebase", bin_name = "tilebase", version, after_help = AFTER_HELP, args_override_self = true)]
#[command(args = options::arguments(Topic::Machine))]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// Write the tables in use to standard error, and each pass of a search: its bound, positions and time
    #[arg(long, global = true, help_heading = "Machine")]
    verbose: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Solve one board
    Solve(Deferred<solve::Arguments>),
    /// Solve many boards: one record out for each board in, in order
    Batch(Deferred<batch::Arguments>),
    /// Judge someone's answer to a board
    Check(Deferred<check::Arguments>),
    /// Draw random boards, at a given distance if you like
    Sample(Deferred<sample::Arguments>),
    /// Count the boards at each distance, all of them or the near ones
    Stats(Deferred<stats::Arguments>),
    /// Answer a contest problem's input in its exact format
    Judge(Deferred<judge::Arguments>),
    /// Generate and store the fastest tables
    Build(Deferred<build::Arguments>),
    /// List, verify or remove stored tables
    Tables(Deferred<tables::Arguments>),
    /// Print shell completions, or the man page
    Completions(Deferred<completions::Arguments>),
}

/// Runs the command on these arguments, the first of which is its own name, and returns the exit code.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let mut program = help::with_short_help(Arguments::command());
    let arguments = hyphens::shield(&mut program, arguments.into_iter().collect());
    let has_unquoted_goal = quotes::has_unquoted_goal(&arguments);
    let code = parse_and_run(program, arguments);
    if has_unquoted_goal && code == Exit::BadInput as u8 {
        terminal::say(quotes::ON_GOAL);
    }
    code
}

fn parse_and_run(program: clap::Command, arguments: Vec<OsString>) -> u8 {
    let matches = match program.try_get_matches_from(arguments) {
        Ok(matches) => matches,
        Err(error) => {
            let _ = error.print();
            return error.exit_code() as u8;
        }
    };
    // With a handler, a write past the file-size limit fails like any other instead of killing the process.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Default::default());

    let exit = dispatch(&matches).unwrap_or_else(|error| report(&error));
    terminal::wipe_bar();
    exit as u8
}

fn dispatch(matches: &ArgMatches) -> Result<Exit> {
    let (_, own) = matches.subcommand().expect("clap requires a command");
    let Arguments { command, verbose } = Arguments::from_arg_matches(matches).expect("clap has checked them");
    let takes_checkpoint = matches!(command, Command::Solve(_) | Command::Batch(_));
    let (session, _checkpoint_lock) = options::read_session(own, verbose, takes_checkpoint)?;
    match command {
        Command::Solve(Deferred(arguments)) => arguments.run(session),
        Command::Batch(Deferred(arguments)) => arguments.run(session),
        Command::Check(Deferred(arguments)) => arguments.run(session),
        Command::Sample(Deferred(arguments)) => arguments.run(session),
        Command::Stats(Deferred(arguments)) => arguments.run(session),
        Command::Judge(Deferred(arguments)) => arguments.run(session),
        Command::Build(Deferred(arguments)) => arguments.run(session),
        Command::Tables(Deferred(arguments)) => arguments.run(session),
        Command::Completions(Deferred(arguments)) => arguments.run(Arguments::command()),
    }
}
