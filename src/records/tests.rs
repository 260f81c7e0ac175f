//! Holds the fast path to the general one, and proves that it ran.

use std::io::Cursor;

use super::{
    pipeline::run_batch,
    request::{Format, Request},
    results::{Results, Sink},
    source::Source,
};
use crate::{Options, Size, Solver, Tables, error::Result, fields::Field};

impl Sink for Results {
    fn accept(&mut self, results: &Results) -> Result<()> {
        self.bytes.extend(&results.bytes);
        self.fast_bytes += results.fast_bytes;
        Ok(())
    }
}

#[test]
fn the_fast_path_takes_most_lines_of_each_form_and_writes_what_the_general_one_does() {
    let solver = Solver::new(Options { tables: Tables::InMemory, threads: 1.try_into().ok(), ..Options::default() });
    let boards = solver.sample(Size::THREE_BY_THREE, .., 30_000, 1).unwrap();
    let forms = [
        ("#########", '0'),
        ("#########", '.'),
        ("###/###/###", '-'),
        ("# # # # # # # # #\r", 'x'),
        ("3x3:#,#,#,#,#,#,#,#,#", '9'),
        ("[[#, #, #], [#, #, #], [#, #, #]]", '_'),
    ];
    for ((form, blank), to) in forms.into_iter().zip([Format::Text, Format::Jsonl, Format::Csv].into_iter().cycle()) {
        let line = |(number, board): (usize, &crate::Board)| {
            let mut cells = board.cells().unwrap().to_vec();
            // Some are unsolvable, and a few are invalid.
            cells.swap(0, number % 3);
            cells[4] = if number % 999 == 500 { cells[5] } else { cells[4] };
            let symbol = |tile: u8| if tile == 0 { blank } else { char::from(b'0' + tile) };
            cells.into_iter().fold(format!("{form}\n"), |line, tile| line.replacen('#', &symbol(tile).to_string(), 1))
        };
        let input: String = boards.iter().enumerate().map(line).collect();
        let run = |input: String| {
            let request = Request { fields: Field::choose(&[], false).unwrap(), to: Some(to), ..Request::default() };
            let inputs = Box::new([Source::new(None, Box::new(Cursor::new(input)))].into_iter());
            run_batch(solver.clone(), request, inputs, Results::default()).unwrap()
        };
        // Lines this long are never for the fast path.
        let (fast, general) = (run(input.clone()), run(input.replace('\n', &format!("\n{:64}", ""))));
        assert!(fast.fast_bytes > input.len() * 9 / 10 && general.fast_bytes == 0, "{form}: {}", fast.fast_bytes);
        assert!(fast.bytes == general.bytes, "{form}");
    }
}
