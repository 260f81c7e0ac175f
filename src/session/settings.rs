//! The options that the front ends share, described once: their names, their help and how their values are read.

use std::{ops::RangeInclusive, path::PathBuf, time::Duration};

use crate::{
    Tables,
    error::{Result, bad_request},
    escape::quote,
    notation::{
        notations::Notation,
        parse::read_goal,
        plain::plain_copy,
        reader::scan::BoardReader,
        spelling::{Spell, Style},
        syntax::{Scramble, Syntax},
        words::is_letter,
    },
    puzzle::{
        board::Puzzle,
        metric::Metric,
        outcome::{Effort, MaxDistance},
        slide::TileKind,
    },
    solver::handle::Options,
};

/// All that the options say.
#[derive(Default)]
pub struct Settings {
    pub options: Options,
    pub(crate) syntax: Syntax,
    pub(crate) style: Style,
    /// Whether an option shows that a board with no exact answer is no failure.
    pub(crate) expects_far_boards: bool,
}

impl Settings {
    /// Where the tables are, once the environment has been asked.
    pub fn tables(&self) -> Tables {
        self.options.tables.clone().or_from_environment()
    }
}

/// The options met so far. Some depend on others, so they take effect in [`SettingsBuilder::finish`].
#[derive(Default)]
pub struct SettingsBuilder {
    settings: Settings,
    goal: Option<String>,
    no_tables: bool,
    has_scrambles: bool,
}

impl SettingsBuilder {
    pub fn finish(self) -> Result<Settings> {
        let SettingsBuilder { mut settings, goal, no_tables, has_scrambles } = self;
        let Syntax { blank, wall, puzzle, .. } = &settings.syntax;
        if wall.as_ref().is_some_and(|wall| wall.eq_ignore_ascii_case(blank.as_deref().unwrap_or("0"))) {
            return Err(bad_request!("the wall and the blank need different symbols"));
        }
        if *puzzle == Some(Puzzle::Shift) && (wall.is_some() || settings.syntax.most_blanks() > 1) {
            return Err(bad_request!("a shift board has no walls and no blanks"));
        }
        if settings.syntax.most_blanks() > 1 && settings.options.metric == Metric::Multi {
            return Err(bad_request!(
                "with several blanks a move is one step of one tile, so the metric cannot be multi"
            ));
        }
        if let Some(goal) = goal {
            settings.options.goal = read_goal(goal.as_bytes(), &mut BoardReader::new(&settings.syntax))?;
            settings.syntax = settings.syntax.for_goal(&settings.options.goal);
        }
        let has_twins = settings.syntax.tiles == TileKind::Repeated && settings.syntax.puzzle != Some(Puzzle::Shift);
        if has_twins && settings.style.notation == Notation::Numbers {
            return Err(bad_request!("the goal repeats a tile, so moves cannot be written as the tiles' numbers"));
        }
        settings.syntax.notation = settings.style.notation;
        if has_scrambles {
            let Options { goal, metric, .. } = &settings.options;
            settings.syntax.scramble = Some(Scramble { goal: goal.clone(), metric: *metric });
        }
        if no_tables {
            settings.options.tables = Tables::InMemory;
        }
        Ok(settings)
    }
}

/// What an option is about. A command that takes one of these takes those before it too.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    Machine,
    Goal,
    Boards,
    Moves,
    Replies,
}

pub struct Setting {
    /// As a keyword. The command has `-` for `_`.
    pub name: &'static str,
    pub topic: Topic,
    /// What stands for the value in the help.
    pub placeholder: &'static str,
    pub help: &'static str,
    pub setter: Setter,
}

/// The kind of value that an option takes, and what to do with it. Front ends give every kind but a path as text.
#[derive(Clone, Copy)]
pub enum Setter {
    Text(fn(&mut SettingsBuilder, &str) -> Result<()>),
    /// Text that may also be given as a list or a number, and may start with a hyphen.
    Any(fn(&mut SettingsBuilder, &str) -> Result<()>),
    Integer(fn(&mut SettingsBuilder, &str) -> Result<()>),
    Decimal(fn(&mut SettingsBuilder, &str) -> Result<()>),
    /// Names with their help. The function is given the place of the one chosen.
    Choice(&'static [(&'static str, &'static str)], fn(&mut SettingsBuilder, usize)),
    Path(fn(&mut SettingsBuilder, PathBuf)),
    Flag(fn(&mut SettingsBuilder)),
}

pub static SETTINGS: &[Setting] = &[
    Setting {
        name: "order",
        topic: Topic::Moves,
        placeholder: "ORDER",
        help: "Of equally short solutions, give the first in this order of the blank's moves; `any` is quicker on a long search [default: rldu]",
        setter: Setter::Text(|builder, text| text.parse().map(|order| builder.settings.options.order = order)),
    },
    Setting {
        name: "notation",
        topic: Topic::Moves,
        placeholder: "NOTATION",
        help: "What a move names, in answers read and written [default: blank]",
        setter: Setter::Choice(
            &[
                ("blank", "Where the blank goes: llu"),
                ("tile", "Where the tile goes: rrd"),
                ("numbers", "Which tile goes: 8 7 4"),
                (
                    "lines",
                    "For shift boards, in place of L2 U1: R21 is row 2 one step left, and C13 column 1 three steps up",
                ),
                ("loopover", "A shift board's steps right or down, and row or column from 0: 2R0 -1C3"),
            ],
            |builder, chosen| {
                builder.settings.style.notation =
                    [Notation::Blank, Notation::Tile, Notation::Numbers, Notation::Lines, Notation::Loopover][chosen]
            },
        ),
    },
    Setting {
        name: "spell",
        topic: Topic::Moves,
        placeholder: "SPELL",
        help: "How directions are written; any spelling is read [default: lower]",
        setter: Setter::Choice(
            &[("lower", "llu"), ("upper", "LLU"), ("words", "left left up"), ("runs", "L2U")],
            |builder, chosen| {
                builder.settings.style.spell = [Spell::Lower, Spell::Upper, Spell::Words, Spell::Runs][chosen]
            },
        ),
    },
    Setting {
        name: "scramble",
        topic: Topic::Moves,
        placeholder: "",
        help: "Each board is written as the moves that shuffle the goal; needs --size, or a goal that shows one",
        setter: Setter::Flag(|builder| builder.has_scrambles = true),
    },
    Setting {
        name: "extract",
        topic: Topic::Replies,
        placeholder: "",
        help: "Take the final answer out of a reply's prose: its last moves, if they are marked as final or outrank all others",
        setter: Setter::Flag(|builder| builder.settings.options.extract = true),
    },
    #[cfg(feature = "cli")]
    Setting {
        name: "answer_pattern",
        topic: Topic::Replies,
        placeholder: "REGEX",
        help: "In place of --extract: the answer is the first group of this pattern's last match, or that whole match",
        setter: Setter::Any(|builder, text| {
            builder.settings.options.answer_pattern = Some(crate::replies::extract::AnswerPattern::new(text)?);
            Ok(())
        }),
    },
    Setting {
        name: "size",
        topic: Topic::Goal,
        placeholder: "WxH",
        help: "The boards' size, width first. A board that is read needs it only if it shows no rows and is not square",
        setter: Setter::Text(|builder, text| text.parse().map(|size| builder.settings.syntax.size = Some(size))),
    },
    Setting {
        name: "puzzle",
        topic: Topic::Goal,
        placeholder: "PUZZLE",
        help: "Say which puzzle it is, as for a shift board of plain symbols",
        setter: Setter::Choice(&[("slide", "The sliding puzzle"), ("shift", "The shift puzzle")], |builder, chosen| {
            builder.settings.syntax.puzzle = Some([Puzzle::Slide, Puzzle::Shift][chosen]);
            builder.settings.options.puzzle = builder.settings.syntax.puzzle;
        }),
    },
    Setting {
        name: "metric",
        topic: Topic::Goal,
        placeholder: "METRIC",
        help: "What counts as one move [default: single]",
        setter: Setter::Choice(
            &[("single", "Each step"), ("multi", "Any slide in one direction, or any rotation of one line")],
            |builder, chosen| {
                builder.settings.options.metric = [Metric::Single, Metric::Multi][chosen];
                builder.settings.style.metric = builder.settings.options.metric;
            },
        ),
    },
    Setting {
        name: "time_limit",
        topic: Topic::Boards,
        placeholder: "SECONDS",
        help: "Give up the search for a board after this long",
        setter: Setter::Decimal(|builder, text| {
            read_seconds(text).map(|limit| builder.settings.options.time_limit = Some(limit))
        }),
    },
    Setting {
        name: "max_distance",
        topic: Topic::Boards,
        placeholder: "N|none",
        help: "Search only this far from the goal [default: none up to 16 cells; over that, about a second's work, and little past 60]",
        setter: Setter::Any(|builder, text| {
            read_max_distance(text).map(|bound| builder.settings.options.max_distance = bound)
        }),
    },
    Setting {
        name: "effort",
        topic: Topic::Moves,
        placeholder: "EFFORT",
        help: "How hard to work on the route of a board that is too far to solve exactly [default: normal]",
        setter: Setter::Choice(
            &[
                ("quick", "Milliseconds for a 5x5 board"),
                ("normal", "Tens of milliseconds"),
                ("thorough", "About a second"),
            ],
            |builder, chosen| {
                builder.settings.options.effort = [Effort::Quick, Effort::Normal, Effort::Thorough][chosen];
                builder.settings.expects_far_boards = true;
            },
        ),
    },
    Setting {
        name: "goal",
        topic: Topic::Goal,
        placeholder: "GOAL",
        help: "What counts as solved: the tiles in order with the blank `last` or `first`; `snail`, a spiral; each tile in the cell that its number names (`home`), in its own row (`rows`) or L-shaped band (`fringe`); or a board, with ? for any tile, or a file that holds one [default: last]",
        setter: Setter::Any(|builder, text| {
            builder.goal = Some(text.into());
            Ok(())
        }),
    },
    Setting {
        name: "blank",
        topic: Topic::Goal,
        placeholder: "SYMBOL",
        help: "The blank's symbol, if it is not recognised, such as 8 among tiles 0 to 7",
        setter: Setter::Any(|builder, text| {
            read_symbol(text, "blank").map(|blank| builder.settings.syntax.blank = Some(blank))
        }),
    },
    Setting {
        name: "blanks",
        topic: Topic::Goal,
        placeholder: "N",
        help: "Allow this many blanks. A move is then a tile and the way that it goes: 7l 4u [default: 1, or as many as the goal shows]",
        setter: Setter::Integer(|builder, text| {
            let blanks = text.parse().map_err(|_| bad_request!("the number of blanks must be from 1 to 255"))?;
            builder.settings.syntax.blanks = Some(blanks);
            builder.settings.options.blanks = Some(blanks);
            Ok(())
        }),
    },
    Setting {
        name: "wall",
        topic: Topic::Goal,
        placeholder: "SYMBOL",
        help: "A symbol for a wall, beside =. With #, there are no comments",
        setter: Setter::Any(|builder, text| {
            read_symbol(text, "wall").map(|wall| builder.settings.syntax.wall = Some(wall))
        }),
    },
    Setting {
        name: "threads",
        topic: Topic::Machine,
        placeholder: "N",
        help: "Threads to use [default: all cores]",
        setter: Setter::Integer(|builder, text| {
            let threads = text.parse().map_err(|_| bad_request!("the number of threads must be at least 1"))?;
            builder.settings.options.threads = Some(threads);
            Ok(())
        }),
    },
    Setting {
        name: "tables",
        topic: Topic::Machine,
        placeholder: "DIR",
        help: "The folder of tables [default: $TILEBASE_TABLES, else your cache folder]",
        setter: Setter::Path(|builder, folder| builder.settings.options.tables = Tables::Folder(folder)),
    },
    Setting {
        name: "no_tables",
        topic: Topic::Machine,
        placeholder: "",
        help: "Read and write no table file; search afresh",
        setter: Setter::Flag(|builder| builder.no_tables = true),
    },
];

impl Setting {
    /// For a language that gives every value as text. `name` is as that spells it.
    pub fn set_from_text(&self, builder: &mut SettingsBuilder, name: &str, text: &str) -> Result<()> {
        match self.setter {
            Setter::Text(set) | Setter::Any(set) | Setter::Integer(set) | Setter::Decimal(set) => set(builder, text)?,
            Setter::Choice(choices, set) => set(builder, find_choice(name, choices, text)?),
            Setter::Path(set) => set(builder, text.into()),
            Setter::Flag(set) => {
                if text.parse().map_err(|_| bad_request!("{name} must be true or false"))? {
                    set(builder);
                }
            }
        }
        Ok(())
    }
}

/// The place of the one `chosen`, for the option of this name.
pub fn find_choice(name: &str, choices: &[(&str, &str)], chosen: &str) -> Result<usize> {
    let names: Vec<_> = choices.iter().map(|&(name, _)| name).collect();
    names
        .iter()
        .position(|&name| name == chosen)
        .ok_or_else(|| bad_request!("{name} must be one of {}", names.join(", ")))
}

fn read_max_distance(text: &str) -> Result<MaxDistance> {
    if text.eq_ignore_ascii_case("none") {
        return Ok(MaxDistance::Unlimited);
    }
    let moves: u64 =
        text.parse().map_err(|_| bad_request!("{} is no bound: give a number of moves, or none", quote(text)))?;
    Ok(moves.try_into().map_or(MaxDistance::Unlimited, MaxDistance::Moves))
}

pub fn read_seconds(text: &str) -> Result<Duration> {
    match text.replace(',', ".").parse::<f64>() {
        Ok(seconds) if seconds >= 0.0 => Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)),
        _ => Err(bad_request!("a time limit is a number of seconds, not under 0")),
    }
}

/// Checks a symbol for the blank or a wall: one word, with none of the punctuation that separates cells.
fn read_symbol(symbol: &str, what: &str) -> Result<String> {
    let mut plain = Vec::new();
    plain_copy(symbol.as_bytes(), &mut plain);
    if plain.is_empty() || !plain.iter().all(|&byte| is_letter(byte)) {
        return Err(bad_request!("{} cannot be the {what}'s symbol, because it would separate cells", quote(symbol)));
    }
    Ok(String::from_utf8_lossy(&plain).into())
}

/// Reads `D`, `A..B`, `A..` or `..B`; both ends are included.
pub fn read_distances(text: &str) -> Result<RangeInclusive<u32>> {
    let (nearest, farthest) = text.split_once("..").unwrap_or((text, text));
    let end = |end: &str, open: u32| {
        if end.trim().is_empty() && text.contains("..") { Some(open) } else { end.trim().parse().ok() }
    };
    let range = end(nearest, 0)
        .zip(end(farthest.trim_start_matches('='), u32::MAX))
        .map(|(nearest, farthest)| nearest..=farthest);
    range.ok_or_else(|| bad_request!("{} is no distance: write 20, or 18..22", quote(text)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_javascript_types_name_every_option_that_it_is_offered() {
        let types = include_str!("../../js/src/types.ts").to_ascii_lowercase();
        let is_offered = |setting: &&Setting| setting.topic != Topic::Machine && setting.name != "answer_pattern";
        for Setting { name, setter, .. } in SETTINGS.iter().filter(is_offered) {
            let start = format!("  {}?: ", name.replace('_', ""));
            let declared = types.lines().find(|line| line.starts_with(&start)).expect(name);
            if let Setter::Choice(choices, _) = setter {
                assert!(choices.iter().all(|(choice, _)| declared.contains(&format!("\"{choice}\""))), "{name}");
            }
        }
    }
}
