//! Takes the rows of Arrow batches a block at a time, and spells the columns that are needed as JSON Lines.

use std::io;

use arrow_array::RecordBatch;
use arrow_schema::SchemaRef;

use super::cells::{spell, spell_path, text_of};
use crate::{
    error::{Result, bad_request},
    escape::quote,
    notation::reader::{classify::TextKind, scan::BoardReader},
    records::{
        request::Request,
        schema::{Columns, Dialect, Path, Sniffed},
        writer::Encoding,
    },
};

/// The first row with a board is looked for among this many.
const ROWS_SEARCHED: usize = 100;
/// A block ends once it has this much text.
const BLOCK_BYTES: usize = 256 << 10;

pub(crate) type Batches = Box<dyn Iterator<Item = io::Result<RecordBatch>> + Send>;

/// Some rows, with all their columns.
#[derive(Clone, Debug)]
pub(crate) struct Rows {
    pub batch: RecordBatch,
    /// A slice holds on to its whole batch, so only this says what it weighs.
    row_bytes: usize,
}

impl Rows {
    fn of(batch: RecordBatch) -> Rows {
        Rows { row_bytes: batch.get_array_memory_size().div_ceil(batch.num_rows().max(1)), batch }
    }

    pub fn slice(&self, first: usize, count: usize) -> Rows {
        Rows { batch: self.batch.slice(first, count), ..*self }
    }

    pub fn project(&self, columns: &[usize]) -> Rows {
        Rows { batch: self.batch.project(columns).expect("they are its own columns"), ..*self }
    }

    pub fn bytes(&self) -> usize {
        self.row_bytes * self.batch.num_rows()
    }
}

pub(crate) struct RowSource {
    batches: Batches,
    /// Those not yet given. There are none only at the end.
    rest: Rows,
    /// The last of the columns' names are for these.
    paths: Vec<Path>,
}

impl RowSource {
    pub fn new(schema: SchemaRef, batches: Batches) -> io::Result<RowSource> {
        let mut source = RowSource { batches, rest: Rows::of(RecordBatch::new_empty(schema)), paths: Vec::new() };
        source.refill()?;
        Ok(source)
    }

    pub(in crate::records) fn is_done(&self) -> bool {
        self.rest.batch.num_rows() == 0
    }

    pub(in crate::records) fn refill(&mut self) -> io::Result<()> {
        let schema = self.rest.batch.schema();
        while self.is_done()
            && let Some(batch) = self.batches.next()
        {
            // A file's batches lack its metadata.
            self.rest = Rows::of(batch?.with_schema(schema.clone()).map_err(io::Error::other)?);
        }
        Ok(())
    }

    /// The schema of its lines, in which a path is a key like any other.
    pub(in crate::records) fn sniff(&mut self, request: &Request) -> Result<Sniffed> {
        let (batch, mut reader) = (&self.rest.batch, BoardReader::new(&request.syntax));
        let spells: Vec<_> = batch.columns().iter().map(|column| spell(column)).collect();
        let cells_of = |row: usize| -> Vec<Vec<u8>> {
            spells.iter().map(|spell| spell.as_ref().map_or(Vec::new(), |spell| text_of(spell, row))).collect()
        };
        let rows = (0..batch.num_rows().min(ROWS_SEARCHED)).map(cells_of);
        let first = rows.clone().next().unwrap_or_default();
        let find = |cells: Vec<Vec<u8>>| {
            let (names, mut notes) =
                (batch.schema().fields().iter().map(|field| field.name().clone()).collect(), Vec::new());
            Columns::find(request, names, &cells, &mut notes).map(|columns| (columns, notes))
        };
        let mut with_boards = rows.filter(|cells| cells.iter().any(|cell| reader.classify(cell) >= TextKind::Sizeless));
        // A row may lack what a path leads to.
        let has_paths = request.named_columns().any(|name| name.contains('.'));
        let (mut columns, notes) = find(with_boards.next().unwrap_or(first))
            .or_else(|error| with_boards.filter(|_| has_paths).find_map(|cells| find(cells).ok()).ok_or(error))?;
        self.paths = std::mem::take(&mut columns.paths);
        let mut sniffed = Sniffed { notes, ..Sniffed::new(Dialect::Json, columns, Vec::new()) };
        sniffed.schema.arrow = Some(batch.schema());
        Ok(sniffed)
    }

    /// Writes a line for each of the next rows, and returns those rows.
    pub(in crate::records) fn spell(&mut self, columns: &Columns, out: &mut Vec<u8>) -> Result<Rows> {
        let batch = &self.rest.batch;
        let mut needed = [&columns.board[..], &columns.goal, columns.answers.as_slice(), &columns.keep].concat();
        needed.sort_unstable();
        needed.dedup();
        let mut members = Vec::new();
        for (number, &column) in needed.iter().enumerate() {
            let name = &columns.names[column];
            if needed[..number].iter().any(|&other| columns.names[other] == *name) {
                return Err(bad_request!("several columns are called {}; rename them", quote(name)));
            }
            let spelling = match column.checked_sub(batch.num_columns()).map(|path| &self.paths[path]) {
                None => spell(batch.column(column)),
                Some(Path { column, keys }) => spell_path(batch.column(*column), keys),
            };
            let mut key = vec![if number == 0 { b'{' } else { b',' }];
            Encoding::Json.write_text(&mut key, name.as_bytes(), false);
            key.push(b':');
            members.push((
                key,
                spelling.ok_or_else(|| {
                    bad_request!("the column {} has a type with no form as text; leave it out with --keep", quote(name))
                })?,
            ));
        }
        let mut count = 0;
        while count < batch.num_rows() && out.len() < BLOCK_BYTES {
            for (key, spell) in &members {
                out.extend_from_slice(key);
                spell(count, out);
            }
            out.extend_from_slice(b"}\n");
            count += 1;
        }
        drop(members);
        let taken = self.rest.slice(0, count);
        self.rest = self.rest.slice(count, batch.num_rows() - count);
        Ok(taken)
    }
}
