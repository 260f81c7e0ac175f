//! `tilebase stats`

use super::{exit::Exit, options, terminal::print};
use crate::{
    error::Result,
    notation::picture::terminal::bars,
    session::{door::Session, settings::Topic},
};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  tilebase stats
  tilebase stats --size 4x2 --goal first --json
  tilebase stats --metric multi")]
#[command(args = options::arguments(Topic::Goal))]
pub(super) struct Arguments {
    /// Print one JSON object instead of a chart
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(self, Session { solver, syntax, .. }: Session) -> Result<Exit> {
        let size = solver.size_or_default(syntax.size);
        let goal = solver.solved(size)?.1.target.to_string();
        let counts = solver.stats(size)?;
        let total = counts.iter().sum::<u64>();
        let farthest = counts.len() - 1;
        let mean = (0..).zip(&counts).map(|(distance, count)| distance * count).sum::<u64>() as f64 / total as f64;
        print(if self.json {
            let counts = serde_json::Value::from(counts);
            let goal = serde_json::Value::from(goal);
            format!(
                "{{\"counts\":{counts},\"size\":\"{size}\",\"goal\":{goal},\"total\":{total},\"farthest\":{farthest},\"mean\":{mean:.4}}}\n"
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
