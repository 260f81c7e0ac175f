//! The C header, against the source of the library. `c/tests` calls the functions.

#[test]
fn the_header_declares_just_the_functions_that_there_are() {
    let names = |code: &str, before: &str| -> std::collections::BTreeSet<String> {
        let starts =
            code.lines().filter(|line| !line.starts_with([' ', '/'])).filter_map(|line| line.split_once(before));
        starts.filter_map(|(_, rest)| Some(rest.split_once('(')?.0.rsplit([' ', '*']).next()?.into())).collect()
    };
    let code = [
        include_str!("../../src/c/boundary.rs"),
        include_str!("../../src/c/cancel.rs"),
        include_str!("../../src/c/game.rs"),
        include_str!("../../src/c/record.rs"),
        include_str!("../../src/c/solver.rs"),
    ];
    let defined = names(&code.concat(), "extern \"C\" fn ");
    assert!(defined.len() > 10);
    assert_eq!(names(include_str!("../../c/include/tilebase.h"), " "), defined);
}
