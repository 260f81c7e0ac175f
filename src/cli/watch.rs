//! Shows a search on standard error: each step with `--verbose`, a long one's standing on a terminal, and its bounds if
//! it is interrupted.

use std::{
    io::{self, IsTerminal},
    time::Duration,
};

use super::terminal::{self, counted};
#[cfg(unix)]
use crate::platform::interrupt;
use crate::{
    escape::quote_path,
    platform::watch::watcher::{Iterated, Standing, Trace, Watcher},
};

const MINUTE: u64 = 60;
const HOUR: u64 = 60 * MINUTE;
const DAY: u64 = 24 * HOUR;

pub(super) struct Watch {
    pub is_verbose: bool,
}

impl Watcher for Watch {
    fn is_verbose(&self) -> bool {
        self.is_verbose
    }

    fn trace(&self, trace: Trace) {
        terminal::say(&match trace {
            Trace::Table { table, file: Some(file) } => format!("using the {table} in {}", quote_path(file)),
            Trace::Table { table, file: None } => format!("using the {table} in memory"),
            Trace::Board(board) => format!("searching {board}"),
            Trace::Stage { uses_tables: false } => "estimating without tables".into(),
            Trace::Stage { uses_tables: true } => "estimating from tables".into(),
            Trace::Iterated(Iterated { bound, field, is_from_goal, nodes, is_solved, .. }, time) => {
                let purpose = field.map_or(String::new(), |field| format!(" for `{field}`"));
                let positions = counted(nodes, "position");
                let result = if is_solved { "solved" } else { "no solution" };
                let end = if is_from_goal { " from the goal" } else { "" };
                format!("  bound {bound}{purpose}: {positions}{end} in {:.6} s, {result}", time.as_secs_f64())
            }
            Trace::Route { length } => format!("  a route takes {}", counted(length, "move")),
        });
    }

    fn long_search_starts(&self) {
        #[cfg(unix)]
        interrupt::hold();
    }

    fn standing(&self, standing: &Standing) {
        #[cfg(unix)]
        if interrupt::is_pending() {
            terminal::say(&format!("interrupted: {} takes {}", standing.board, bounds(standing)));
            interrupt::end_process();
        }
        if io::stderr().is_terminal() {
            terminal::show_bar(&summary(standing));
        }
    }

    fn long_search_ends(&self) {
        #[cfg(unix)]
        interrupt::release();
    }
}

fn bounds(&Standing { lower, upper, .. }: &Standing) -> String {
    match upper {
        Some(upper) if upper == lower => format!("{lower} moves"),
        Some(upper) => format!("{lower} to {upper} moves"),
        None => format!("at least {lower} moves"),
    }
}

/// The route may not be a shortest one, and then the search ends sooner.
fn summary(standing: &Standing) -> String {
    let outlook = match (standing.left, standing.upper) {
        (Some(left), _) if left.as_secs() > 1000 * DAY => ", with years to go".into(),
        (Some(left), Some(_)) => format!(", up to about {} left", rough(left)),
        (Some(left), None) => format!(", about {} left in this pass", rough(left)),
        (None, _) => String::new(),
    };
    format!("searching: {}, {} so far{outlook}", bounds(standing), rough(standing.spent))
}

fn rough(time: Duration) -> String {
    match time.as_secs() {
        seconds if seconds < 2 * MINUTE => format!("{} s", seconds.max(1)),
        seconds if seconds < 2 * HOUR => format!("{} min", seconds / MINUTE),
        seconds if seconds < 2 * DAY => format!("{} h", seconds / HOUR),
        seconds => format!("{} days", seconds / DAY),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_standing_is_one_short_line() {
        for (upper, left, line) in [
            (Some(100), Some(200), "searching: 96 to 100 moves, 12 s so far, up to about 3 min left"),
            (Some(96), None, "searching: 96 moves, 12 s so far"),
            (None, Some(9000), "searching: at least 96 moves, 12 s so far, about 2 h left in this pass"),
            (Some(300), Some(u64::MAX), "searching: 96 to 300 moves, 12 s so far, with years to go"),
        ] {
            let left = left.map(Duration::from_secs);
            assert_eq!(summary(&Standing { board: &"", lower: 96, upper, spent: Duration::from_secs(12), left }), line);
        }
    }
}
