//! `tilebase sample`

use std::{fmt::Write, ops::RangeInclusive};

use super::{exit::Exit, options, terminal, terminal::print};
use crate::{
    error::Result,
    platform::clock::fresh_seed,
    session::{
        door::Session,
        settings::{Topic, read_distances},
    },
    solver::sample::request::Sample,
};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  tilebase sample -n 10 --seed 1
  tilebase sample -n 5 --size 4x4 --distance 30..35
  tilebase sample -n 1000 --distance 1..20 --each --at-most
  tilebase sample --distance 31 --all")]
#[command(args = options::arguments(Topic::Boards))]
pub(super) struct Arguments {
    /// How many boards
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1)]
    count: u64,
    /// Only boards this many moves from the goal: D, or A..B with both ends included
    #[arg(long, value_parser = read_distances)]
    distance: Option<RangeInclusive<u32>>,
    /// List every board at the distance
    #[arg(long, requires = "distance", conflicts_with = "count")]
    all: bool,
    /// Draw that many boards at each distance of the range, nearest first
    #[arg(long, requires = "distance")]
    each: bool,
    /// Let a board come again, so that any number can be drawn
    #[arg(long, conflicts_with = "all")]
    repeats: bool,
    /// Where there are fewer such boards than asked for, give them all
    #[arg(long, conflicts_with = "all")]
    at_most: bool,
    /// Unsolvable boards instead
    #[arg(long, conflicts_with = "distance")]
    unsolvable: bool,
    /// The same seed gives the same boards, in every release [default: chosen, and shown on standard error]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
}

impl Arguments {
    pub fn run(self, session: Session) -> Result<Exit> {
        let seed = self.seed.unwrap_or_else(fresh_seed);
        if self.seed.is_none() && !self.all {
            terminal::say(&format!("seed {seed}"));
        }
        let sample = Sample {
            distance: self.distance,
            unsolvable: self.unsolvable,
            count: (!self.all).then_some(self.count),
            each: self.each,
            repeats: self.repeats,
            at_most: self.at_most,
            seed,
            ..Sample::default()
        };
        let mut lines = String::new();
        let drawn = session.draw(sample, &mut |board| {
            let _ = writeln!(lines, "{board}");
            if lines.len() < 1 << 14 { Ok(()) } else { print(std::mem::take(&mut lines)) }
        });
        print(lines).and(drawn).map(|()| Exit::Done)
    }
}
