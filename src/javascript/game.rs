//! The calls behind JavaScript's `Game`. Each is given the game's first board, its options and a snapshot, and gives a
//! new snapshot, so nothing of the game is lost with the worker.

use js_sys::{Array, Object, Uint32Array};
use wasm_bindgen::{JsValue, prelude::wasm_bindgen};

use super::{
    call,
    convert::{Failure, object_of},
};
use crate::{
    error::{Error, Result},
    notation::syntax::ParsedBoard,
    puzzle::{slide::TileKind, symbols::Symbol, target::Target},
    session::{
        advice::on_unsolvable,
        game::{Standing, WrittenGame},
        settings::read_seconds,
    },
};

#[wasm_bindgen(js_name = startGame)]
pub fn start_game(board: &str, options: Vec<String>) -> Result<Object, Failure> {
    let session = call::open(&options)?;
    let question = call::read(&session, board)?;
    let written = session.start_game(&question)?;
    if written.game.route().is_none() {
        call::advise(on_unsolvable(&question.written, &question.plan.target, session.spell));
    }
    Ok(to_object(&written, &question.plan.target))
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
    let (question, _) = session.read(board).map_err(Error::from)?;
    let mut written = session.resume_game(&question, snapshot)?;
    match action {
        "move" => written.play(argument)?,
        "undo" => _ = written.game.undo()?,
        _ => written.game.think(read_seconds(argument)?)?,
    }
    Ok(to_object(&written, &question.plan.target))
}

fn to_object(written: &WrittenGame, target: &Target) -> Object {
    let Standing { board, moves, is_solved, lower, upper, route, hint } = written.standing();
    let or_null = |value: Option<JsValue>| value.unwrap_or(JsValue::NULL);
    object_of([
        ("board", board.into()),
        ("cells", cells(&written.present()).into()),
        ("goal", target.to_string().into()),
        ("moves", moves.into()),
        ("solved", is_solved.into()),
        ("lower", or_null(lower.map(Into::into))),
        ("upper", or_null(upper.map(Into::into))),
        ("route", or_null(route.map(Into::into))),
        ("hint", or_null(hint.map(Into::into))),
        ("snapshot", Uint32Array::from(&written.game.snapshot(true)[..]).into()),
    ])
}

/// In the writer's own numbers, with `null` for the blank.
fn cells(parsed: &ParsedBoard) -> Array {
    let board = &parsed.board;
    let text = board.to_string();
    let kind = board.slide().map(|board| board.kind());
    let cell = |(cell, word): (usize, &str)| match (word.parse::<u32>(), kind) {
        (Ok(0), Some(_)) => JsValue::NULL,
        (Ok(_), Some(TileKind::Numbered)) => board.cells().map(|tiles| parsed.number_of(tiles[cell])).into(),
        (Ok(number), _) if u64::from(number) < Symbol::NUMBERS => number.into(),
        (_, Some(_)) if word == "_" => JsValue::NULL,
        _ => word.into(),
    };
    text.split([' ', '/']).enumerate().map(cell).collect()
}
