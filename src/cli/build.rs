//! `tilebase build`

use std::{sync::OnceLock, time::Instant};

use super::{
    exit::Exit,
    options, terminal,
    terminal::{ProgressBar, print},
};
use crate::{
    error::Result,
    escape::quote_path,
    platform::event::Event,
    session::{door::Session, settings::Topic},
};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  tilebase build 4x4
  tilebase build 4x4 --dry-run
  tilebase build 4x3 --goal snail
  tilebase build 4x4 --metric multi
  tilebase build 4x4 --puzzle shift")]
#[command(args = options::arguments(Topic::Goal))]
pub(super) struct Arguments {
    /// A size such as 4x4, or `shift` for the 3x3 shift puzzle [default: --size, else both 3x3 and shift]
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    /// Build even if a sound table is there
    #[arg(long)]
    force: bool,
    /// Only state the disk and memory needed
    #[arg(long)]
    dry_run: bool,
}

impl Arguments {
    pub fn run(mut self, Session { solver, syntax, .. }: Session) -> Result<Exit> {
        if self.names.is_empty() {
            self.names = syntax.size.map_or(vec!["3x3".into(), "shift".into()], |size| vec![size.to_string()]);
        }
        let mut tables = Vec::new();
        for name in &self.names {
            tables.extend(
                solver.tables_named(name)?.into_iter().enumerate().map(|(number, table)| (name, number, table)),
            );
        }
        for (name, number, table) in tables {
            let needs = table.needs();
            let path = quote_path(&table.path);
            let is_small = table.is_small();
            let cost = format!("{name}: the {table} needs {} of disk and {} of memory", needs.disk, needs.memory);
            if self.dry_run {
                print(format!("{cost}, at {path}\n"))?;
                continue;
            }
            let started = Instant::now();
            let progress = OnceLock::new();
            let show = move |event: Event| match event {
                Event::Building { share, .. } if !is_small => {
                    let start = || {
                        terminal::say(&cost);
                        ProgressBar::new()
                    };
                    progress.get_or_init(start).show_share(share);
                }
                Event::Warning(warning) => terminal::say(warning),
                _ => {}
            };
            let is_built = solver.with_events(show).tables_named(name)?[number].build(self.force)?;
            let seconds = started.elapsed().as_secs_f64();
            print(if is_built {
                format!("{name}: built {path} in {seconds:.2} s\n")
            } else {
                format!("{name}: {path} is already built\n")
            })?;
        }
        Ok(Exit::Done)
    }
}
