//! The options that several commands share, and the solver that they make.

use std::{num::NonZeroUsize, path::PathBuf, time::Duration};

use clap::Args;

use super::terminal;
use crate::{
    error::Result,
    notation::{
        parse::{adopt_goal, read_time_limit},
        spelling::{Notation, Spell, Style},
        syntax::{PuzzleName, Syntax, read_blank},
    },
    puzzle::{goal::Goal, moves::Order, size::Size},
    solver::handle::{Options, Solver},
    store::folder::Tables,
};

#[derive(Args)]
#[command(next_help_heading = "Machine")]
pub(super) struct Machine {
    /// Threads to use [default: all cores]
    #[arg(long, global = true, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// The folder of tables [default: $TILEBASE_TABLES, else your cache folder]
    #[arg(long, global = true, value_name = "DIR")]
    tables: Option<PathBuf>,
    /// Read and write no table file; search afresh
    #[arg(long, global = true)]
    no_tables: bool,
}

impl Machine {
    pub fn solver(&self, options: &Options) -> Solver {
        let tables =
            if self.no_tables { Tables::InMemory } else { self.tables.clone().map_or(Tables::Cache, Tables::Folder) };
        Solver::new(Options { tables, threads: self.threads, ..options.clone() }).with_events(terminal::say_warning)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Boards")]
pub(super) struct Aim {
    /// What counts as solved: last, first, snail, or a board [default: last]
    #[arg(long, allow_hyphen_values = true)]
    goal: Option<String>,
    /// The blank's symbol, if it is not recognised, such as 8 among tiles 0 to 7
    #[arg(long, value_name = "SYMBOL", allow_hyphen_values = true, value_parser = read_blank)]
    blank: Option<String>,
}

impl Aim {
    pub fn read(&self, size: Option<Size>, puzzle: Option<PuzzleName>) -> Result<(Syntax, Options)> {
        let mut syntax = Syntax { puzzle, size, likely_size: None, blank: self.blank.clone() };
        let goal = self.goal.as_ref().map_or(Ok(Goal::LAST), |goal| adopt_goal(&mut syntax, goal))?;
        Ok((syntax, Options { goal, ..Options::default() }))
    }
}

#[derive(Args)]
#[command(next_help_heading = "Boards")]
pub(super) struct Boards {
    /// Width first; needed only for boards that show no rows and are not square
    #[arg(long, value_name = "WxH")]
    pub size: Option<Size>,
    /// Say which puzzle it is, as for a shift board of plain symbols
    #[arg(long)]
    pub puzzle: Option<PuzzleName>,
    /// Give up the search for a board after this long
    #[arg(long, value_name = "SECONDS", value_parser = |text: &str| read_time_limit(text.parse().unwrap_or(f64::NAN)))]
    time_limit: Option<Duration>,
    #[command(flatten)]
    aim: Aim,
}

impl Boards {
    pub fn read(&self) -> Result<(Syntax, Options)> {
        let (syntax, options) = self.aim.read(self.size, self.puzzle)?;
        Ok((syntax, Options { time_limit: self.time_limit, ..options }))
    }
}

/// All that `solve`, `check` and `batch` have in common.
#[derive(Args)]
#[command(next_help_heading = "Moves")]
pub(super) struct Solving {
    /// Of equally short solutions, give the first in this order of the blank's moves [default: rldu]
    #[arg(long)]
    order: Option<Order>,
    /// What a move names, in answers read and written [default: blank]
    #[arg(long)]
    notation: Option<Notation>,
    /// How directions are written; any spelling is read [default: lower]
    #[arg(long)]
    spell: Option<Spell>,
    #[command(flatten)]
    boards: Boards,
}

impl Solving {
    pub fn prepare(&self, machine: &Machine) -> Result<(Solver, Syntax, Style)> {
        let (syntax, options) = self.boards.read()?;
        let style = Style { notation: self.notation.unwrap_or_default(), spell: self.spell.unwrap_or_default() };
        Ok((machine.solver(&Options { order: self.order.unwrap_or_default(), ..options }), syntax, style))
    }
}
