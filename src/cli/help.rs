//! Keeps `-h` to one screen of 24 lines by 80 columns: a command's usual arguments, in a few words each, and one
//! example. `--help` has everything.

use clap::{Arg, Command};

/// The arguments that `-h` shows, by their ids.
const BRIEFS: &[Brief] = &[
    Brief { commands: &["solve"], id: "board", help: "The board [default: standard input]" },
    Brief { commands: &["check"], id: "board", help: "The board, in quotes if it has spaces" },
    Brief { commands: &["check"], id: "moves", help: "The answer: letters, words, tile numbers or `unsolvable`" },
    Brief { commands: &["batch"], id: "files", help: "Text, CSV, TSV, JSON or Parquet [default: standard input]" },
    Brief { commands: &["batch"], id: "output", help: "Write to this file" },
    Brief { commands: &["batch"], id: "column", help: "The column of boards" },
    Brief { commands: &["batch"], id: "answers", help: "A column of answers to grade" },
    Brief { commands: &["batch"], id: "summary", help: "Write totals instead of records" },
    Brief { commands: &["batch", "check"], id: "extract", help: "Take the final answer out of a reply's prose" },
    Brief { commands: &["solve", "batch", "check"], id: "fields", help: "What to print, such as distance,moves" },
    Brief { commands: &["solve", "check", "stats"], id: "json", help: "Print one JSON object" },
    Brief { commands: &["solve"], id: "steps", help: "Draw the board after each move" },
    Brief { commands: &["solve"], id: "all", help: "Print every shortest solution" },
    Brief { commands: &["sample"], id: "count", help: "How many boards" },
    Brief { commands: &["sample"], id: "distance", help: "Only boards this far from the goal: D, or A..B" },
    Brief { commands: &["sample"], id: "seed", help: "The same seed gives the same boards" },
    Brief { commands: &["judge"], id: "name", help: "poj1077, uva652, hdu3567, uva10181 or hdu4531" },
    Brief { commands: &["judge"], id: "file", help: "Its input [default: standard input]" },
    Brief { commands: &["build"], id: "names", help: "A size such as 4x4, or `shift` [default: both 3x3 and shift]" },
    Brief { commands: &["build"], id: "dry_run", help: "Only state the disk and memory needed" },
    Brief { commands: &["completions"], id: "shell", help: "bash, elvish, fish, powershell, zsh or man" },
    Brief { commands: &["solve", "batch", "sample", "stats"], id: "size", help: "The boards' size, width first" },
    Brief { commands: &["solve", "sample", "stats", "build"], id: "puzzle", help: "slide or shift" },
    Brief { commands: &["solve", "stats", "build"], id: "metric", help: "Count single steps, or multi-tile moves" },
    Brief {
        commands: &["solve", "batch", "check", "sample", "stats", "build"],
        id: "goal",
        help: "last, first, snail, home, rows, fringe, or a board",
    },
];

struct Brief {
    commands: &'static [&'static str],
    id: &'static str,
    help: &'static str,
}

/// Gives a short help to a command that has been described in full. Its examples are its `after_help`, below a title.
pub(super) fn with_short_help(command: Command) -> Command {
    let name = command.get_name().to_string();
    let examples = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    let first_example = examples.lines().nth(1).unwrap_or_default();
    let command = command.after_help(format!("Example:\n{first_example}")).after_long_help(examples);
    command.mut_args(|argument| shorten(&name, argument))
}

fn shorten(command: &str, argument: Arg) -> Arg {
    let suits = |brief: &&Brief| brief.commands.contains(&command) && argument.get_id() == brief.id;
    let Some(brief) = BRIEFS.iter().find(suits) else { return argument.hide_short_help(true) };
    // Clap lists the values in both helps or in neither, so the long one gets a list of its own.
    let mut long_help = argument.get_help().map(ToString::to_string).unwrap_or_default();
    let mut values = argument.get_possible_values();
    values.retain(|value| !value.is_hide_set() && argument.get_action().takes_values());
    if values.iter().any(|value| value.get_help().is_some()) {
        long_help += "\n\nPossible values:";
        for value in &values {
            long_help += &format!("\n- {}: {}", value.get_name(), value.get_help().cloned().unwrap_or_default());
        }
    } else if !values.is_empty() {
        let names: Vec<_> = values.iter().map(|value| value.get_name()).collect();
        long_help += &format!("\n\n[possible values: {}]", names.join(", "));
    }
    argument.help(brief.help).long_help(long_help).hide_possible_values(!values.is_empty())
}
