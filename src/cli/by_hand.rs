//! Lists a solution for a person who is to make its moves by hand: the tiles to push, in short groups.

use crate::{
    notation::{
        spelling::{Spell, Style},
        syntax::ParsedBoard,
    },
    puzzle::{
        metric::Metric,
        moves::{Move, Order, Run},
    },
};

/// A person can keep this many moves in mind between two looks at the screen.
const MOVES_IN_A_GROUP: usize = 5;
const MOST_GROUPS_IN_A_LINE: usize = 4;
const BETWEEN_GROUPS: &str = "   ";
/// The columns that an 80-column terminal has left after a report's label.
const ROOM: usize = 70;

/// The report's lines for a route. There are none where one group would only repeat the route's own text.
pub(super) fn list_moves(from: &ParsedBoard, route: &[Move], style: Style) -> String {
    let moves = style.metric.moves(route);
    let (label, names): (_, Vec<_>) = if from.board.slide().is_some() {
        let mut board = from.clone();
        let push = |steps: &[Move]| {
            let name = name_push(&board, Run { step: steps[0], times: steps.len() as u8 }, style.metric);
            board = board.after(steps);
            name
        };
        ("push", moves.map(push).collect())
    } else {
        let in_runs = Style { spell: Spell::Runs, ..style };
        ("shift", moves.map(|steps| in_runs.path_text(from, steps)).collect())
    };
    if names.len() <= MOVES_IN_A_GROUP && names.join(" ") == style.path_text(from, route) {
        return String::new();
    }
    in_groups(label, &names)
}

/// The tile that the finger pushes, which is the farthest one that the run moves. If it or a tile that looks the same could
/// be pushed another way, the name also says which way the tile goes, and how many tiles move if there are several.
fn name_push(parsed: &ParsedBoard, run: Run, metric: Metric) -> String {
    let tiles = parsed.board.cells().expect("only a sliding board has tiles to push");
    let pushed_cell = |run: Run| parsed.board.cells_moved_by(run).cell(run.times.into());
    let pushes_a_twin = |other: Run| other != run && tiles[pushed_cell(other)] == tiles[pushed_cell(run)];
    let name = parsed.tile_name(pushed_cell(run));
    if !parsed.board.moves(metric, Order::default()).into_iter().any(pushes_a_twin) {
        return name;
    }
    let way = run.step.direction().opposite().word();
    if run.times == 1 { format!("{name}({way})") } else { format!("{name}({way},{})", run.times) }
}

/// Lays the names out with the groups in columns, and the label before the first line.
fn in_groups(label: &str, names: &[String]) -> String {
    let groups: Vec<_> = names.chunks(MOVES_IN_A_GROUP).map(|group| group.join(" ")).collect();
    let width = groups.iter().map(String::len).max().unwrap_or(0);
    let groups_that_fit = (ROOM + BETWEEN_GROUPS.len()) / (width + BETWEEN_GROUPS.len());
    let mut lines = String::new();
    for row in groups.chunks(groups_that_fit.clamp(1, MOST_GROUPS_IN_A_LINE)) {
        let label = if lines.is_empty() { label } else { "" };
        let padded: Vec<_> = row.iter().map(|group| format!("{group:width$}")).collect();
        lines += &format!("{label:10}{}\n", padded.join(BETWEEN_GROUPS).trim_end());
    }
    lines
}
