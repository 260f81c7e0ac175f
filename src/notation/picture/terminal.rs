//! Pictures made of characters.

use std::fmt::Write;

use super::{Frame, PAINT};
use crate::{notation::letters::COLOURS, puzzle::shift::ShiftBoard};

const PAGE_WIDTH: usize = 80;
const GAP: &str = "   ";
const RESET: &str = "\x1b[0m";
/// A tile of colours is this many characters wide, and as many half-characters high.
const TILE: usize = 6;

/// The frames side by side, as many as fit.
pub(crate) fn side_by_side(frames: &[Frame], in_colour: bool) -> String {
    let drawings: Vec<_> = frames.iter().map(|frame| draw(frame, in_colour)).collect();
    let width = frames.iter().map(|frame| frame.caption.len()).fold(drawings[0].0, usize::max);
    let across = ((PAGE_WIDTH + GAP.len()) / (width + GAP.len())).max(1);
    let mut picture = String::new();
    for (frames, drawings) in frames.chunks(across).zip(drawings.chunks(across)) {
        let captions = frames.iter().map(|frame| format!("{:width$}", frame.caption)).collect();
        let row = |row: usize| {
            drawings.iter().map(|(own, lines)| format!("{}{}", lines[row], " ".repeat(width - own))).collect::<Vec<_>>()
        };
        for line in [vec![], captions].into_iter().chain((0..drawings[0].1.len()).map(row)) {
            picture += line.join(GAP).trim_end();
            picture.push('\n');
        }
    }
    picture
}

/// A frame's width on the screen, and its lines.
fn draw(frame: &Frame, in_colour: bool) -> (usize, Vec<String>) {
    if let Some(board) = frame.colours() {
        let line = |row: usize, line: usize| {
            (0..3).map(|column| tile_line(board, 3 * row + column, line, in_colour)).collect::<Vec<_>>().join(" ")
        };
        let lines = (0..3).flat_map(|row| {
            (0..TILE / 2).map(move |each| line(row, each)).chain((row < 2).then(|| " ".repeat(3 * TILE + 2)))
        });
        return (3 * TILE + 2, lines.collect());
    }
    let size = frame.written.board.size();
    let digits = (0..size.cells()).filter_map(|cell| frame.label(cell)).map(|label| label.len()).max().unwrap_or(1);
    let cell = |cell: usize| {
        let label = format!("{:>digits$}", frame.label(cell).unwrap_or(".".into()));
        if in_colour && frame.moved.has(cell) { format!("\x1b[1;7m{label}{RESET}") } else { label }
    };
    let line = |row: usize| (row * size.width()..).take(size.width()).map(cell).collect::<Vec<_>>().join(" ");
    (size.width() * (digits + 1) - 1, (0..size.height()).map(line).collect())
}

/// One line of a tile: triangles in colour, or else their letters. A `#` in the middle marks a fixed tile.
fn tile_line(board: &ShiftBoard, cell: usize, line: usize, in_colour: bool) -> String {
    let colours = board.colours(cell).map(usize::from);
    if !in_colour {
        let [up, down, left, right] = colours.map(|colour| char::from(COLOURS[colour]));
        let middle = if board.is_fixed(cell) { "##" } else { "><" };
        return [format!(" \\{up}{up}/ "), format!(" {left}{middle}{right} "), format!(" /{down}{down}\\ ")][line]
            .clone();
    }
    // A point belongs to the triangle on the nearest side, and each character is two points high.
    let paint = |x: usize, y: usize| {
        let nearest = [2 * y + x % 2, 2 * (TILE - 1 - y) + x % 2, 2 * x + 1 - x % 2, 2 * (TILE - 1 - x) + 1 - x % 2];
        let [red, green, blue] = PAINT[colours[(0..4).min_by_key(|&side| nearest[side] / 2).unwrap_or(0)]];
        format!("2;{red};{green};{blue}")
    };
    let point = |x: usize| match x {
        2 | 3 if line == 1 && board.is_fixed(cell) => "\x1b[97;40m#".into(),
        _ => format!("\x1b[38;{};48;{}m▀", paint(x, 2 * line), paint(x, 2 * line + 1)),
    };
    (0..TILE).map(point).collect::<String>() + RESET
}

/// A line for each count: its number, itself, and a bar.
pub(crate) fn bars(counts: &[u64]) -> String {
    const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let largest = counts.iter().copied().max().unwrap_or(0).max(1);
    let digits = largest.to_string().len().max("boards".len());
    let mut chart = format!("distance {:>digits$}\n", "boards");
    for (distance, &count) in counts.iter().enumerate() {
        let eighths = (count * 8 * 56).div_ceil(largest) as usize;
        let _ = writeln!(chart, "{distance:>8} {count:>digits$} {}{}", "█".repeat(eighths / 8), EIGHTHS[eighths % 8]);
    }
    chart
}
