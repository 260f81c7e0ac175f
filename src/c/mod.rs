//! The C library. `c/include/tilebase.h` has its interface, and says what each pointer must be.
//!
//! Each function takes its pointers as references that may be absent, so only reading text is unsafe here.

#![expect(unsafe_code, reason = "it exports functions, and reads C's strings")]

mod boundary;
mod game;
mod record;
mod solver;

#[cfg(test)]
mod tests {
    #[test]
    fn the_header_declares_just_the_functions_that_there_are() {
        let names = |code: &str, before: &str| -> std::collections::BTreeSet<String> {
            let starts =
                code.lines().filter(|line| !line.starts_with([' ', '/'])).filter_map(|line| line.split_once(before));
            starts.filter_map(|(_, rest)| Some(rest.split_once('(')?.0.rsplit([' ', '*']).next()?.into())).collect()
        };
        let code = [
            include_str!("boundary.rs"),
            include_str!("game.rs"),
            include_str!("record.rs"),
            include_str!("solver.rs"),
        ];
        let defined = names(&code.concat(), "extern \"C\" fn ");
        assert!(defined.len() > 10);
        assert_eq!(names(include_str!("../../c/include/tilebase.h"), " "), defined);
    }
}
