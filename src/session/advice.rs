//! What the front ends say beside a result that may surprise. Options are named as each of them spells them.

use crate::{
    notation::{parse::NAMED_GOALS, syntax::ParsedBoard},
    puzzle::{
        board::{Board, BoardKind},
        invalid::OptionSpelling,
        moves::{Direction, Move},
        obstacles::Obstacle,
        shift::ShiftBoard,
        size::Size,
        target::Target,
    },
    solver::review::Misreading,
};

/// An error's message, with any advice.
pub fn explain(error: &crate::Error, spell: OptionSpelling) -> String {
    error.explain(spell)
}

/// Why a board is unsolvable, and the named goals that it can reach. The sentence starts with `unsolvable`.
pub(crate) fn on_unsolvable(parsed: &ParsedBoard, target: &Target, spell: OptionSpelling) -> String {
    let board = &parsed.board;
    if let BoardKind::Colours(board) = &board.0 {
        return format!("unsolvable: {}", why_colours_stay_apart(board));
    }
    if let Target::Classes(goal) = target
        && !goal.outline().is_plain()
        && let Err(obstacle) = goal.destinations_by_blocks(&goal.classes_of(board))
    {
        return format!("unsolvable: {}", describe_obstacle(obstacle, parsed));
    }
    let goals = other_goals(board, spell);
    // Courses set small boards for several goals. A larger board has most likely been copied wrongly from a real puzzle.
    let is_small = board.size().cells() <= Size::THREE_BY_THREE.cells();
    let cause = match (swapped_tiles(parsed, target), &goals) {
        (Some([one, other]), _) => {
            format!("no moves can swap just two tiles, here {one} and {other}, so check the typing")
        }
        (None, Some(goals)) if is_small => return format!("unsolvable for this goal; it is solvable with {goals}"),
        (None, _) => {
            "check the typing, since it would be solvable with any two tiles swapped, which no moves can do".into()
        }
    };
    let rule = if board.slide().is_none() { " (shifts swap two tiles only where a side is even)" } else { "" };
    let goals = goals.map_or(String::new(), |goals| format!("; as it stands, it is solvable with {goals}"));
    format!("unsolvable: {cause}{rule}{goals}")
}

fn describe_obstacle(obstacle: Obstacle, parsed: &ParsedBoard) -> String {
    match obstacle {
        Obstacle::BlankWalledOff => "the walls keep the blank from its place".into(),
        Obstacle::OutOfReach(cell) => format!(
            "tile {} cannot end in its place: it is walled in, or a passage or dead end one cell wide lies between",
            parsed.tile_name(cell)
        ),
        Obstacle::RingOrder(cell) => format!(
            "tile {} is on a ring, whose tiles can only go round, and they are in another order than the goal's",
            parsed.tile_name(cell)
        ),
        Obstacle::Parity(cell) => format!(
            "two of the tiles in the same part as tile {} would have to be swapped, which no moves can do",
            parsed.tile_name(cell)
        ),
    }
}

/// The cause for a board of colours, which only a search finds unsolvable.
fn why_colours_stay_apart(board: &ShiftBoard) -> String {
    let mut free_lines = Vec::new();
    for (way, name) in [(Direction::Left, "row"), (Direction::Up, "column")] {
        let is_free = |&line: &u8| Move::shift(way, line).is_some_and(|step| board.free_lines().allows(step));
        free_lines.extend((1..=3).filter(is_free).map(|line| format!("{name} {line}")));
    }
    if free_lines.is_empty() {
        return "the fixed tiles lock every row and column, and some colour is not one region".into();
    }
    if !(0..9).any(|cell| board.is_fixed(cell)) {
        return "no shifts of these tiles make each colour one region, so check their colours".into();
    }
    format!(
        "the fixed tiles leave only {} free, and no shifts there make each colour one region",
        free_lines.join(", ")
    )
}

/// The options for the named goals that a board can reach, if there are any.
pub(crate) fn other_goals(board: &Board, spell: OptionSpelling) -> Option<String> {
    let is_reached = |target: Target| matches!(target, Target::Slide(_)) && target.can_solve(board) == Some(true);
    // For the tiles 1, 2, …, `home` only repeats `last`.
    let goals = NAMED_GOALS.into_iter().filter(|(_, goal)| *goal != crate::Goal::HOME);
    let reachable = goals.filter(|(_, goal)| goal.target(board).is_ok_and(is_reached));
    let options: Vec<_> = reachable.map(|(name, _)| spell("goal", Some(name))).collect();
    (!options.is_empty()).then(|| options.join(" or "))
}

/// The names of two tiles, if the board is its goal but that they are in each other's cells.
fn swapped_tiles(parsed: &ParsedBoard, target: &Target) -> Option<[String; 2]> {
    let board = &parsed.board;
    let misplaced: Vec<_> = match target {
        Target::Slide(goal) => {
            let cells = board.cells()?;
            (0..cells.len()).filter(|&cell| cells[cell] != goal.cells()[cell]).collect()
        }
        Target::Classes(goal) => {
            let classes = goal.classes_of(board);
            let is_wanted = |cell: usize| goal.wanted[cell].is_none_or(|wanted| wanted == classes[cell]);
            let misplaced: Vec<_> = (0..classes.len()).filter(|&cell| !is_wanted(cell)).collect();
            // Beside an open cell, two misplaced tiles need not belong in each other's cells.
            let belongs_at_another =
                |&cell: &usize| misplaced.iter().any(|&home| goal.wanted[home] == Some(classes[cell]));
            misplaced.iter().all(belongs_at_another).then_some(misplaced)?
        }
        Target::Colours => return None,
    };
    let [first, second] = misplaced[..] else { return None };
    let moves_the_blank = board.slide().is_some_and(|board| misplaced.contains(&board.blank()));
    (!moves_the_blank).then(|| [second, first].map(|cell| parsed.tile_name(cell)))
}

/// The message for a board that got no exact answer, where no route is shown for it.
pub(crate) fn on_far_board(why: &crate::Error, spell: OptionSpelling) -> String {
    format!("{}; {} gives a solution that may be longer", why.explain(spell), spell("fields", Some("route")))
}

/// What follows `the answer looks like`, or its plural.
pub(crate) const ACTION_CODES: &str =
    "action codes, since the blank's own number is among the tiles; turn the codes into directions first";

/// For the one answer of a `check`.
pub(crate) fn on_misreading(misreading: Misreading, spell: OptionSpelling) -> String {
    match misreading {
        Misreading::Notation(other) => format!("the answer solves the board {}", other.suggestion(spell)),
        Misreading::Goal(name) => format!("the answer ends on another goal: try {}", spell("goal", Some(name))),
        Misreading::ActionCodes => format!("the answer looks like {ACTION_CODES}"),
        Misreading::Prose => format!("the reply has a final answer among other text: try {}", spell("extract", None)),
    }
}
