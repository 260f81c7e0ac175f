//! `tilebase stats`
use super::{
    exit::Exit,
    options::{Aim, Machine},
    terminal::print,
};
use crate::{error::Result, notation::picture::terminal::bars, puzzle::size::Size};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  tilebase stats
  tilebase stats --size 4x2 --goal first --json")]
pub(super) struct Arguments {
    /// Up to 12 cells [default: the goal's, else 3x3]
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    /// Print one JSON object instead of a chart
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    aim: Aim,
}

impl Arguments {
    pub fn run(self, machine: &Machine) -> Result<Exit> {
        let solver = machine.solver(&self.aim.read(self.size, None)?.1);
        let size = solver.size_or_default(self.size);
        let (goal, counts) = (solver.goal().slide(size)?, solver.stats(size)?);
        let (total, farthest) = (counts.iter().sum::<u64>(), counts.len() - 1);
        let mean = (0..).zip(&counts).map(|(distance, count)| distance * count).sum::<u64>() as f64 / total as f64;
        print(if self.json {
            let counts = serde_json::Value::from(counts);
            format!(
                "{{\"counts\":{counts},\"size\":\"{size}\",\"goal\":\"{goal}\",\"total\":{total},\"farthest\":{farthest},\"mean\":{mean:.4}}}\n"
            )
        } else {
            format!(
                "{size}, goal {goal}: {total} solvable boards, {mean:.2} moves on average, {farthest} at most\n\n{}",
                bars(&counts)
            )
        })?;
        Ok(Exit::Done)
    }
}
