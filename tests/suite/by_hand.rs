//! The list in `solve`'s report that a person follows on a real puzzle.

use crate::{
    plain_rules::Move,
    random_rules::{Case, every_rule},
    sandbox::{LOCKED, Random, Sandbox},
};

/// The lines of the list, without its label.
fn list(report: &str) -> Vec<&str> {
    let lines = report.lines().skip_while(|line| !line.starts_with("push ") && !line.starts_with("shift "));
    lines.take_while(|line| !line.starts_with("board ")).map(|line| &line[10..]).collect()
}

#[test]
fn following_it_solves_the_board_in_the_fewest_moves_under_every_rule() {
    let (sandbox, mut random) = (Sandbox::new(), Random(33));
    let mut twins_told_apart = 0;
    for (shifts, multi, goal) in every_rule() {
        let size = [(3, 3), (4, 2), (2, 4)][random.below(3)];
        let case = Case::new(&mut random, size, shifts, multi, goal);
        let mut board = case.walk(&mut random, 101);
        let report = sandbox.feed(&format!("solve {}", case.options), case.text(&board)).ok();
        let distance: usize = report.split(' ').nth(2).unwrap().parse().unwrap();
        let listed = list(&report).join(" ");
        if listed.is_empty() {
            assert!(distance == 0 || shifts && distance <= 5, "{report}");
            continue;
        }
        for word in listed.split_whitespace() {
            let is_meant = |Move(name, steps, after): &Move| {
                if shifts {
                    return name == word;
                }
                // The finger pushes the tile in the cell where the blank ends.
                let tile = case.text(&[board[after.iter().position(|&tile| tile == 0).unwrap()]]);
                let way = ["down", "up", "right", "left"]["udlr".find(&steps[..1]).unwrap()];
                let count = if steps.len() > 1 { format!(",{}", steps.len()) } else { String::new() };
                word == tile || word == format!("{tile}({way}{count})")
            };
            let mut meant: Vec<_> = case.rules.moves(&board).into_iter().filter(is_meant).collect();
            assert_eq!(meant.len(), 1, "{word} in {report}");
            board = meant.remove(0).2;
            twins_told_apart += usize::from(word.contains('('));
        }
        assert!(case.rules.is_solved(&board) && listed.split_whitespace().count() == distance, "{report}");
    }
    assert!(twins_told_apart > 0);
}

#[test]
fn it_keeps_the_writers_own_tiles() {
    let sandbox = Sandbox::new();
    for (arguments, expected) in [
        ("413/726/058", "7 4 1 2 5   8"),
        ("--goal home '1 2 3/4 5 6/8 9 0'", "9 8"),
        ("--goal '810 64 58/41 33 27/20 14 _' '810 64 58/_ 41 27/20 33 14'", "41 33 14"),
        ("--blank 8 012/345/867", "6 7"),
        ("ABCD/EF.H/IJGK/MNOL", "G K L"),
        ("--metric multi 023156478", "4 8"),
    ] {
        assert_eq!(list(&sandbox.run(&format!("solve {arguments}")).ok()), [expected], "{arguments}");
    }
}

#[test]
fn it_is_left_out_where_it_would_add_nothing() {
    let sandbox = Sandbox::new();
    for arguments in ["123456780", "--notation numbers 123056478", LOCKED] {
        assert!(list(&sandbox.run(&format!("solve {arguments}")).ok()).is_empty(), "{arguments}");
    }
}

#[test]
fn a_long_route_is_in_groups_of_five_on_lines_that_fit_a_terminal() {
    let sandbox = Sandbox::new();
    for options in ["--size 5x5", "--size 5x5 --puzzle shift", "--size 11x11"] {
        let board = sandbox.run(&format!("sample --seed 1 {options}")).ok();
        let report = sandbox.feed(&format!("solve --effort quick --max-distance 0 {options}"), &board).out;
        let lines = list(&report);
        let groups = lines.iter().flat_map(|line| line.split("   ")).map(|group| group.split_whitespace().count());
        let sizes: Vec<_> = groups.filter(|&size| size > 0).collect();
        assert!(sizes[..sizes.len() - 1].iter().all(|&size| size == 5), "{report}");
        assert!(report.contains(&format!("the route takes {},", sizes.iter().sum::<usize>())), "{report}");
        assert!(lines.len() > 1 && lines.iter().all(|line| line.len() <= 70), "{report}");
    }
}
