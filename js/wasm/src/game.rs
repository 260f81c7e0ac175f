//! The calls behind JavaScript's `Game`. Each is given the game's first board, its options and a snapshot, and gives a
//! new snapshot, so nothing of the game is lost with the worker.

use js_sys::{Array, Object, Uint32Array};
use wasm_bindgen::{JsValue, prelude::wasm_bindgen};

use crate::{
    call,
    convert::{Failure, object_of},
};
use tilebase::{
    Direction,
    internal::{Cell, Push, Question, Standing, WrittenGame, read_seconds},
};

#[wasm_bindgen(js_name = startGame)]
pub fn start_game(board: &str, options: Vec<String>) -> Result<Object, Failure> {
    let session = call::open(&options)?;
    let question = call::read(&session, board)?;
    let written = session.start_game(&question)?;
    call::advise(session.advice_on_game(&question, &written));
    Ok(to_object(&written, &question))
}

/// `action` is `move`, `undo` or `think`, and `argument` its moves or its seconds.
#[wasm_bindgen(js_name = changeGame)]
pub fn change_game(
    board: &str,
    snapshot: &[u32],
    action: &str,
    argument: &str,
    options: Vec<String>,
) -> Result<Object, Failure> {
    let session = call::open(&options)?;
    // The warnings were given when the game started.
    let (question, _) = session.read(board)?;
    let mut written = session.resume_game(&question, snapshot)?;
    match action {
        "move" => written.play(argument)?,
        "undo" => _ = written.game.undo()?,
        _ => written.game.think(read_seconds(argument)?)?,
    }
    Ok(to_object(&written, &question))
}

fn to_object(written: &WrittenGame, question: &Question) -> Object {
    let Standing { board, moves, is_solved, lower, upper, route, hint } = written.standing();
    let or_null = |value: Option<JsValue>| value.unwrap_or(JsValue::NULL);
    object_of([
        ("board", board.into()),
        ("cells", written.cells().into_iter().map(cell).collect::<Array>().into()),
        ("pushes", written.pushes().into_iter().map(push).collect::<Array>().into()),
        ("goal", question.goal().into()),
        ("moves", moves.into()),
        ("solved", is_solved.into()),
        ("lower", or_null(lower.map(Into::into))),
        ("upper", or_null(upper.map(Into::into))),
        ("route", or_null(route.map(Into::into))),
        ("hint", or_null(hint.map(Into::into))),
        ("snapshot", Uint32Array::from(&written.snapshot(true)[..]).into()),
    ])
}

fn push(Push { moves, direction, cells }: Push) -> JsValue {
    let direction = match direction {
        Direction::Up => "up",
        Direction::Down => "down",
        Direction::Left => "left",
        Direction::Right => "right",
    };
    let cells: Array = cells.into_iter().map(|cell| JsValue::from(cell as u32)).collect();
    object_of([("moves", moves.into()), ("direction", direction.into()), ("cells", cells.into())]).into()
}

fn cell(cell: Cell) -> JsValue {
    match cell {
        Cell::Blank => JsValue::NULL,
        Cell::Number(number) => number.into(),
        Cell::Text(text) => text.into(),
    }
}
