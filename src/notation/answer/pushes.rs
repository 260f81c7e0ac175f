//! Reads the moves of a board with several blanks: each a tile and the way that it goes, as in `7l 4u` or `7 left, 4 up`.

use super::named::direction_of;
use crate::{
    notation::{plain::leading, syntax::ParsedBoard},
    puzzle::{
        metric::Metric,
        moves::Order,
        replay::{Step, step_by_step},
        slide::TileKind,
    },
};

/// What may stand before a tile.
const FILLERS: [&str; 7] = ["move ", "slide ", "push ", "the ", "tile ", "then ", "and "];
/// The longest way to write a direction.
const LONGEST_DIRECTION: usize = "rightwards".len();

/// Reads them into `steps`. The text is plain, and has no markup.
pub(super) fn read_pushes(text: &[u8], parsed: &ParsedBoard, steps: &mut Vec<Step>) -> Option<()> {
    let board = parsed.board.slide()?;
    let text = str::from_utf8(text).ok()?.to_ascii_lowercase().replace("->", " ");
    let is_separator = |c: char| c.is_ascii_whitespace() || ",;:|/[](){}\"'`".contains(c);
    let mut rest = text.trim_start_matches(is_separator);
    steps.clear();
    while !rest.is_empty() {
        while let Some(after) = FILLERS.iter().find_map(|filler| rest.strip_prefix(filler)) {
            rest = after.trim_start();
        }
        let (tile, length) = if board.kind() == TileKind::Lettered {
            let letter = rest.bytes().next().filter(u8::is_ascii_alphanumeric)?.to_ascii_uppercase();
            (board.tiles().find(|&tile| tile == letter), 1)
        } else {
            let digits = leading(rest.as_bytes(), |byte| byte.is_ascii_digit());
            let number = rest[..digits].parse().ok().filter(|&number| !parsed.is_blanks_number(number))?;
            (parsed.tile_numbered(number), digits)
        };
        rest = rest[length..].trim_start_matches(|c| is_separator(c) || c == '-');
        let (way, length) =
            (1..=LONGEST_DIRECTION).rev().find_map(|length| Some((direction_of(rest.get(..length)?)?, length)))?;
        // Among letters, any word would pass for tiles that the board does not have.
        let step = tile
            .map(|tile| Step::TileTo(tile, way))
            .or((board.kind() != TileKind::Lettered).then_some(Step::Impossible))?;
        steps.push(step);
        rest = rest[length..].trim_start_matches(is_separator);
    }
    (!steps.is_empty()).then_some(())
}

/// Whether each step says which move it is, up to any that cannot be made. A direction alone does not, and nor does a
/// tile that has two blanks beside it.
pub(super) fn are_unambiguous(steps: &[Step], parsed: &ParsedBoard) -> bool {
    step_by_step(&parsed.board, steps, Metric::Single).all(|(board, step)| match step {
        Step::Run(..) => false,
        Step::Shown(run) => !run.step.is_direction_alone(),
        Step::Tile(tile) => {
            let moves = board.moves(Metric::Single, Order::default());
            let tiles = moves.into_iter().filter_map(|run| Some(board.cells()?[board.cells_moved_by(run).cell(1)]));
            tiles.filter(|&moved| moved == tile).count() < 2
        }
        Step::TileTo(..) | Step::Impossible => true,
    })
}
