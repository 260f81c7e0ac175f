//! The lines of `check`'s report that say where a solve could have been shorter.

use std::cmp::Reverse;

use super::terminal::counted;
use crate::{
    notation::{spelling::Style, syntax::ParsedBoard},
    puzzle::{
        detour::{Detour, Shortening},
        metric::Metric,
        moves::Move,
    },
};

const MOST_DETOURS_LISTED: usize = 3;
const MOST_UNDONE_LISTED: usize = 3;
const MOST_TILES_LISTED: usize = 16;

/// The detours that save most, a total of the smaller ones, a total of the stretches that only undo themselves, and what
/// all save together. `steps` are the player's, from the board `from`.
pub(super) fn describe_detours(from: &ParsedBoard, steps: &[Move], found: &Shortening, style: Style) -> String {
    if found.detours.is_empty() {
        return String::new();
    }
    let metric = style.metric;
    let (undone, mut detours): (Vec<_>, Vec<_>) = found.detours.iter().partition(|detour| detour.moves.is_empty());
    detours.sort_by_key(|detour| Reverse(saving(detour, metric)));
    let (largest, smaller) = detours.split_at(detours.len().min(MOST_DETOURS_LISTED));

    let mut lines: String = largest.iter().map(|detour| describe_detour(from, steps, detour, style)).collect();
    if !smaller.is_empty() {
        let count = counted(smaller.len() as u64, "more detour");
        lines += &format!("others    {count} would save {}\n", counted(total_saving(smaller, metric), "move"));
    }
    if !undone.is_empty() {
        lines += &format!("undone    {} could be left out\n", name_undone(&undone, metric));
    }
    let shortened = counted(metric.count(&found.shortened), "move");
    lines + &format!("shortened {shortened} in place of {}\n", metric.count(steps))
}

fn saving(detour: &Detour, metric: Metric) -> u32 {
    detour.last + 1 - detour.first - metric.count(&detour.moves)
}

fn total_saving(detours: &[&Detour], metric: Metric) -> u32 {
    detours.iter().map(|detour| saving(detour, metric)).sum()
}

fn describe_detour(from: &ParsedBoard, steps: &[Move], detour: &Detour, style: Style) -> String {
    let before = from.after(&steps[..style.metric.steps_in(steps, detour.first as usize - 1)]);
    let instead = match style.metric.count(&detour.moves) {
        1 => "this one".into(),
        fewer => format!("these {fewer}"),
    };
    let text = style.path_text(&before, &detour.moves);
    let saved = saving(detour, style.metric);
    let tiles = name_moved_tiles(&before, &before.after(&detour.moves));
    format!("detour    {} could be {instead}: {text}\n{:10}saves {saved}; moves {tiles}\n", name_stretch(detour), "")
}

/// The tiles that have left their cells between two boards, in order.
fn name_moved_tiles(before: &ParsedBoard, after: &ParsedBoard) -> String {
    let is_unchanged = |cell| !after.lacks_tile(cell) && before.tile_name(cell) == after.tile_name(cell);
    let cells = (0..before.board.size().cells()).filter(|&cell| !before.lacks_tile(cell) && !is_unchanged(cell));
    let mut names: Vec<_> = cells.map(|cell| before.tile_name(cell)).collect();
    // Of two numbers, the shorter is the smaller.
    names.sort_by_key(|name| (name.len(), name.clone()));
    match names.len() {
        0 => "only tiles that look alike".into(),
        1 => format!("tile {}", names[0]),
        2..=MOST_TILES_LISTED => format!("tiles {}", names.join(" ")),
        count => format!("tiles {} and {} more", names[..MOST_TILES_LISTED].join(" "), count - MOST_TILES_LISTED),
    }
}

/// The stretches that end on the board where they began.
fn name_undone(stretches: &[&Detour], metric: Metric) -> String {
    if let [stretch] = stretches {
        return name_stretch(stretch);
    }
    let places: Vec<_> = stretches.iter().take(MOST_UNDONE_LISTED).map(|stretch| span(stretch)).collect();
    let more = if stretches.len() > places.len() { ", …" } else { "" };
    format!("{} moves in {} stretches ({}{more})", total_saving(stretches, metric), stretches.len(), places.join(", "))
}

/// "move 4", "moves 4 to 9".
fn name_stretch(detour: &Detour) -> String {
    format!("move{} {}", if detour.first == detour.last { "" } else { "s" }, span(detour))
}

fn span(Detour { first, last, .. }: &Detour) -> String {
    if first == last { first.to_string() } else { format!("{first} to {last}") }
}
