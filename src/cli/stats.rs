//! `tilebase stats`

use super::{
    exit::Exit,
    options,
    terminal::{counted, print},
};
use crate::{
    error::Result,
    notation::picture::terminal::bars,
    session::{door::Session, settings::Topic},
};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  tilebase stats
  tilebase stats --size 4x2 --goal first --json
  tilebase stats --metric multi
  tilebase stats --size 5x5 --max-distance 15")]
#[command(args = options::arguments(Topic::Goal), arg = options::named("max_distance").help("Count only this far from the goal, at any size"))]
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
        let is_cut_short = solver.farthest() as usize == farthest;
        let mean =
            (0..).zip(&counts).map(|(distance, &count)| f64::from(distance) * count as f64).sum::<f64>() / total as f64;
        print(if self.json {
            let counts = serde_json::Value::from(counts);
            let goal = serde_json::Value::from(goal);
            format!(
                "{{\"counts\":{counts},\"size\":\"{size}\",\"goal\":{goal},\"total\":{total},\"farthest\":{farthest},\"mean\":{mean:.4}}}\n"
            )
        } else {
            let which = if is_cut_short {
                format!("boards up to {} away", counted(farthest as u64, "move"))
            } else {
                "solvable boards".into()
            };
            format!(
                "{size}, goal {goal}: {total} {which}, {mean:.2} moves on average, {farthest} at most\n\n{}",
                bars(&counts)
            )
        })?;
        Ok(Exit::Done)
    }
}
