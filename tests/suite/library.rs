//! The library as a game or a service embeds it.

use std::sync::{Arc, Mutex};

use rayon::prelude::*;
use tilebase::{
    Board, Cancel, Error, Event, Move, Notation, Options, Size, Solver, Spell, Status, Tables, Verdict, Wants,
};

use crate::sandbox::LOCKED;

fn in_memory() -> Options {
    let mut options = Options::default();
    options.tables = Tables::InMemory;
    options
}

#[test]
fn a_3x3_hint_needs_no_file_and_allocates_nothing() {
    let solver = Solver::new(in_memory());
    solver.hint(&"123456708".parse().unwrap()).unwrap();
    let allocations = allocation_counter::measure(|| {
        let (mut board, mut moves) = (Board::new(Size::THREE_BY_THREE, &[8, 6, 7, 2, 5, 4, 3, 0, 1]).unwrap(), 0);
        while let Some(hint) = solver.hint(&board).unwrap() {
            (board, moves) = (board.after(hint).unwrap(), moves + 1);
        }
        assert_eq!(moves, 31);
    });
    assert_eq!(allocations.count_total, 0);
}

#[test]
fn one_solver_serves_the_callers_own_thread_pool_from_its_first_use() {
    let (solver, board) = (Solver::new(in_memory()), "0 3 2 1/8 7 6 5/4 11 10 9".parse().unwrap());
    let distances: Vec<_> = (0..200).into_par_iter().map(|_| solver.distance(&board).unwrap()).collect();
    assert_eq!(distances, [Some(53); 200]);
}

#[test]
fn what_has_no_answer_is_a_typed_error() {
    let mut options = in_memory();
    options.time_limit = Some(std::time::Duration::from_millis(1));
    let solver = Solver::new(options.clone());
    assert!(matches!(solver.solve(&"0 12 9 13 15 11 10 14 3 7 2 5 4 8 6 1".parse().unwrap()), Err(Error::Timeout)));
    let large = solver.sample(Size::new(5, 5).unwrap(), .., 1, 1).unwrap().remove(0);
    assert!(matches!(solver.solve(&large), Err(Error::Unsupported(size)) if size == large.size()));
    options.goal = "123/450".parse().unwrap();
    assert!(matches!(Solver::new(options).solve(&large), Err(Error::InvalidBoard(_))));
}

#[test]
fn many_boards_get_what_each_gets_alone() {
    let solver = Solver::new(in_memory());
    let mut boards = solver.sample(Size::THREE_BY_THREE, .., 12_000, 1).unwrap();
    boards.extend(solver.sample(Size::new(4, 3).unwrap(), .., 20, 1).unwrap());
    boards.extend([LOCKED, "213456780"].map(|text| text.parse().unwrap()));
    boards.extend(solver.sample(Size::new(9, 9).unwrap(), .., 1, 1).unwrap());
    for wants in [Wants::MOVES, Wants::DISTANCE, Wants::NEXT | Wants::COUNT] {
        let alone: Vec<_> = boards.iter().map(|board| solver.answer(board, wants).unwrap()).collect();
        assert!(solver.answer_many(&boards, wants).unwrap() == alone);
        assert_eq!(
            (alone[0].moves().is_some(), alone[0].count().is_some()),
            (wants == Wants::MOVES, alone[0].next().is_some())
        );
        assert_eq!([12_021, 12_022].map(|last| alone[last].status()), [Status::Unsolvable, Status::Unsupported]);
    }
    assert_eq!([12_020, 12_021, 12_022].map(|last| solver.is_solvable(&boards[last]).unwrap()), [true, false, true]);
    assert_eq!(solver.answer_many(&[], Wants::MOVES).unwrap(), []);

    // The paths that were packed above are for the other goal.
    let first = solver.with_goal("012/345/678".parse().unwrap());
    assert_eq!(
        first.answer_many(&vec!["102345678".parse().unwrap(); 300], Wants::MOVES).unwrap()[299].distance(),
        Some(1)
    );
    let error = first.answer_many(&boards, Wants::DISTANCE).unwrap_err();
    assert_eq!(error.to_string(), "board 12000: the board is 4x3, but the goal is 3x3");
}

#[test]
fn moves_print_and_parse_back_in_every_notation() {
    let solver = Solver::new(in_memory());
    for board in ["867254301", LOCKED].map(|text| text.parse::<Board>().unwrap()) {
        let moves = solver.solve(&board).unwrap().unwrap();
        assert!(moves.iter().all(|step| step.to_string().parse().ok() == Some(*step)));
        for notation in [Notation::Blank, Notation::Tile, Notation::Numbers] {
            for spell in [Spell::Lower, Spell::Upper, Spell::Words, Spell::Runs] {
                let text = board.format_moves(&moves, notation, spell).unwrap();
                assert_eq!(board.parse_moves(&text, notation).unwrap(), moves);
                assert_eq!(solver.check_as(&board, &text, notation).unwrap().verdict, Verdict::Optimal);
            }
        }
    }
    let board: Board = "123456780".parse().unwrap();
    assert_eq!(board.parse_moves("ldd", Notation::Blank).unwrap_err().to_string(), "move 2 of `ldd` cannot be made");
    assert_eq!(board.format_moves(&["d".parse().unwrap()], Notation::Numbers, Spell::Lower), None);
    assert!(["", "ll", "L9", "x"].iter().all(|text| text.parse::<Move>().is_err()));
}

#[test]
fn a_listener_hears_of_builds_and_damage_and_can_cancel_one_call() {
    let (folder, heard, cancel) = (tempfile::tempdir().unwrap(), Arc::new(Mutex::new(Vec::new())), Cancel::new());
    std::fs::write(folder.path().join("3x4-blank0-small.tbl"), "junk").unwrap();
    let mut options = Options::default();
    options.tables = Tables::Folder(folder.path().into());
    let (solver, board) = (Solver::new(options), "1 2 3 4/5 6 7 8/9 10 0 11".parse().unwrap());
    let (log, stop) = (heard.clone(), cancel.clone());
    let watched = solver.with_cancel(&cancel).with_events(move |event| match event {
        Event::Warning(warning) => log.lock().unwrap().push(warning.rsplit("; ").next().unwrap().to_string()),
        Event::Building { share, .. } if share > 0.1 => stop.cancel(),
        Event::Building { table, share: 0.0, .. } => log.lock().unwrap().push(table.into()),
        _ => {}
    });
    assert!(matches!(watched.distance(&board), Err(Error::Cancelled)));
    assert_eq!(heard.lock().unwrap()[..2], ["rebuilding it", "small 4x3 pattern table"]);
    assert_eq!(solver.distance(&board).unwrap(), Some(1));
}

/// Programs may rely on these without naming them.
#[test]
fn the_public_types_keep_their_automatic_traits() {
    fn is_plain_data<
        T: Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug,
    >() {
    }
    is_plain_data::<(Board, tilebase::Goal, tilebase::InvalidBoard, Options, tilebase::Review, tilebase::Answer)>();
    std::thread::spawn(|| Solver::new(in_memory()).distance(&"1 2/0 3".parse()?)).join().unwrap().unwrap();
}
