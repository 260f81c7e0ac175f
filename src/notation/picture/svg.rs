//! One board, or a strip of boards, as SVG. In a strip, the tiles that each move shifted are outlined, with an
//! arrow for the way they went.

use std::fmt::{Display, Formatter, Result};

use super::{Frame, PAINT};
use crate::{
    notation::syntax::ParsedBoard,
    puzzle::{board::Board, moves::Direction},
};

const CELL: usize = 32;
const MARGIN: usize = 18;
const CAPTION: usize = 22;
const PAGE_WIDTH: usize = 860;
const HEADING_WIDTH: usize = 680;
const INK: &str = "#1f2933";
const WALL: &str = "#52606d";

pub(crate) struct Strip<'a> {
    pub frames: &'a [Frame],
    /// A line above the frames.
    pub heading: Option<&'a str>,
}

impl Display for Strip<'_> {
    fn fmt(&self, svg: &mut Formatter) -> Result {
        write_strip(svg, self)
    }
}

/// A board with nothing around it, on one line. It has no title, so that a model that is shown it must look.
pub(crate) struct Picture<'a>(pub &'a ParsedBoard);

impl Display for Picture<'_> {
    fn fmt(&self, svg: &mut Formatter) -> Result {
        let size = self.0.board.size();
        let (width, height) = (size.width() * CELL, size.height() * CELL);
        write_opening(svg, width, height)?;
        write!(svg, r#"<rect width="{width}" height="{height}" fill="white"/>"#)?;
        let frame = Frame::start(self.0);
        for cell in 0..size.cells() {
            let (row, column) = size.place(cell);
            write_tile(svg, &frame, cell, (column * CELL, row * CELL))?;
        }
        write!(svg, "</svg>")
    }
}

impl Board {
    /// The board alone, as an SVG picture.
    ///
    /// ```
    /// assert!("1 2/3 0".parse::<tilebase::Board>()?.svg().starts_with("<svg "));
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    pub fn svg(&self) -> String {
        Picture(&self.clone().into()).to_string()
    }
}

fn write_opening(svg: &mut Formatter, width: usize, height: usize) -> Result {
    write!(
        svg,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" text-anchor="middle" fill="{INK}">"#
    )
}

fn write_strip(svg: &mut Formatter, &Strip { frames, heading }: &Strip) -> Result {
    let size = frames[0].written.board.size();
    let step_x = size.width() * CELL + MARGIN;
    let step_y = size.height() * CELL + CAPTION + MARGIN;
    let across = (PAGE_WIDTH / step_x).clamp(1, frames.len());
    let (least_width, top) = if heading.is_some() { (HEADING_WIDTH, MARGIN / 2 + CAPTION) } else { (0, MARGIN / 2) };
    let (width, height) = (least_width.max(across * step_x + MARGIN), top + frames.len().div_ceil(across) * step_y);
    write_opening(svg, width, height)?;
    writeln!(svg)?;
    writeln!(svg, "<title>{}</title>", escape(&frames[0].written.board.to_string()))?;
    writeln!(svg, r#"<rect width="{width}" height="{height}" fill="white"/>"#)?;
    if let Some(heading) = heading {
        writeln!(
            svg,
            r#"<text x="{MARGIN}" y="{CAPTION}" font-size="15" text-anchor="start">{}</text>"#,
            escape(heading)
        )?;
    }
    for (number, frame) in frames.iter().enumerate() {
        let (x, y) = (MARGIN + number % across * step_x, top + CAPTION + number / across * step_y);
        writeln!(svg, r#"<g transform="translate({x} {y})">"#)?;
        writeln!(
            svg,
            r#"<text x="{}" y="-8" font-size="13">{}</text>"#,
            size.width() * CELL / 2,
            escape(&frame.caption)
        )?;
        let corner = |cell: usize| (size.place(cell).1 * CELL, size.place(cell).0 * CELL);
        for cell in 0..size.cells() {
            write_tile(svg, frame, cell, corner(cell))?;
            writeln!(svg)?;
        }
        let moved: Vec<_> = (0..size.cells()).filter(|&cell| frame.moved.has(cell)).map(corner).collect();
        if let (Some(step), Some(&(x, y)), Some(&(last_x, last_y))) = (frame.step, moved.first(), moved.last()) {
            let (width, height) = (last_x - x + CELL, last_y - y + CELL);
            writeln!(
                svg,
                r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="3" fill="none" stroke="{INK}" stroke-width="2"/>"#
            )?;
            // A slid tile goes against the blank, and its arrow sits where it came from. A line's sits on it.
            let (direction, behind) = if step.line().is_some() {
                (step.direction(), 0)
            } else {
                (step.direction().opposite(), (frame.steps + 1) * CELL / 2)
            };
            let angle = [(Direction::Down, 90), (Direction::Left, 180), (Direction::Up, 270)]
                .iter()
                .find(|(way, _)| *way == direction)
                .map_or(0, |turn| turn.1);
            let place =
                format!("translate({} {}) rotate({angle}) translate(-{behind} 0)", x + width / 2, y + height / 2);
            writeln!(svg, r#"<path d="M-9 -2.5H1V-7.5L10 0L1 7.5V2.5H-9Z" stroke="white" transform="{place}"/>"#)?;
        }
        writeln!(svg, "</g>")?;
    }
    writeln!(svg, "</svg>")
}

fn write_tile(svg: &mut Formatter, frame: &Frame, cell: usize, (x, y): (usize, usize)) -> Result {
    let middle_x = x + CELL / 2;
    let middle_y = y + CELL / 2;
    if let Some(board) = frame.colours() {
        let left = x + 1;
        let top = y + 1;
        let right = x + CELL - 1;
        let bottom = y + CELL - 1;
        let sides = [
            (left, top, right, top),
            (left, bottom, right, bottom),
            (left, top, left, bottom),
            (right, top, right, bottom),
        ];
        for (colour, (x1, y1, x2, y2)) in board.colours(cell).into_iter().zip(sides) {
            let [red, green, blue] = PAINT[usize::from(colour)];
            let paint = format!("#{red:02x}{green:02x}{blue:02x}");
            write!(
                svg,
                r#"<path d="M{x1} {y1}L{x2} {y2}L{middle_x} {middle_y}Z" fill="{paint}" stroke="{paint}" stroke-width="0.5" stroke-linejoin="round"/>"#
            )?;
        }
        if board.is_fixed(cell) {
            write!(svg, r#"<circle cx="{middle_x}" cy="{middle_y}" r="4.5" stroke="white" stroke-width="1.5"/>"#)?;
        }
    } else if frame.is_wall(cell) {
        write!(svg, r#"<rect x="{x}" y="{y}" width="{CELL}" height="{CELL}" fill="{WALL}"/>"#)?;
    } else if let Some(label) = frame.label(cell) {
        let fill = if frame.moved.has(cell) { "#ffd978" } else { "#dfe6ee" };
        write!(svg, r#"<rect x="{}" y="{}" width="{2}" height="{2}" rx="3" fill="{fill}"/>"#, x + 1, y + 1, CELL - 2)?;
        write!(svg, r#"<text x="{middle_x}" y="{}" font-size="15">{}</text>"#, middle_y + 5, escape(&label))?;
    }
    Ok(())
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
