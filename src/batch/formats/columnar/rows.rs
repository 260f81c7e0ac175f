//! Takes the rows of a table a block at a time, and spells the columns that are needed as JSON Lines.

use super::cells::{Speller, text_of};
use crate::{
    batch::{
        formats::parquet::file::Origin,
        input::schema::{Columns, Dialect, Path, Sniffed},
        output::writer::Encoding,
        request::Request,
    },
    error::{Result, bad_request},
    escape::quote,
    notation::reader::{classify::TextKind, scan::BoardReader},
};

/// The first row with a board is looked for among this many.
const ROWS_SEARCHED: usize = 100;
/// A block ends once it has this much text.
const BLOCK_BYTES: usize = 256 << 10;

/// Typed columns, of which any can be read without the others.
pub trait Table: Send {
    fn names(&self) -> Vec<String>;

    /// Reads from the first row on, at most `most_rows` at a time.
    fn read(&self, wanted: Vec<Wanted>, most_rows: usize) -> Batches;

    /// Where these columns are stored, if they can be copied from there.
    fn origin(&self, _columns: Vec<usize>, _row_group: Option<usize>) -> Option<Origin> {
        None
    }
}

/// A column, or what a dotted path leads to in it.
pub struct Wanted {
    pub column: usize,
    pub keys: Option<String>,
}

pub type Batches = Box<dyn Iterator<Item = Result<Batch>> + Send>;

/// One or more rows of the columns that are wanted.
pub struct Batch {
    pub count: usize,
    /// `None` for a column whose type has no spelling.
    pub cells: Vec<Option<Speller>>,
    /// The row group that the rows are in, if the table has row groups.
    pub row_group: Option<usize>,
}

/// The rows that a block's lines are spelt from.
pub(in crate::batch) struct Rows {
    pub count: usize,
    /// Where the columns are that come back as they are stored.
    pub carried: Option<Origin>,
}

pub(crate) struct RowSource {
    table: Box<dyn Table>,
    name: String,
    /// The table's columns, in the order that the schema has them.
    order: Vec<usize>,
    /// The dotted paths that the last of the schema's names stand for.
    paths: Vec<Path>,
    /// `None` until the first block.
    reading: Option<Reading>,
}

struct Reading {
    /// For each column that is needed, its name, and what stands before its value in a line.
    keys: Vec<(String, Vec<u8>)>,
    batches: Batches,
    /// The batch in hand, and its next row.
    rest: Option<(Batch, usize)>,
}

impl RowSource {
    pub fn new(name: String, table: Box<dyn Table>) -> RowSource {
        RowSource { order: (0..table.names().len()).collect(), table, name, paths: Vec::new(), reading: None }
    }

    /// Puts the columns in the order of these names, if those are what they are called.
    pub(in crate::batch) fn arrange_as(&mut self, wanted: &[String]) {
        let mut free: Vec<_> = self.table.names().into_iter().map(Some).collect();
        let take = |name: &String| free.iter_mut().position(|free| free.take_if(|free| free == name).is_some());
        let order: Option<Vec<_>> = wanted.iter().map(take).collect();
        if let Some(order) = order.filter(|order| order.len() == self.order.len()) {
            self.order = order;
        }
    }

    /// The schema of the rows as JSON Lines, in which a path is a key like any other.
    pub(in crate::batch) fn sniff(&mut self, request: &Request) -> Result<Sniffed> {
        let rows = self.first_rows()?;
        let all_names = self.table.names();
        let names: Vec<_> = self.order.iter().map(|&column| all_names[column].clone()).collect();
        let find = |cells: &[Vec<u8>]| {
            let mut notes = Vec::new();
            Columns::find(request, names.clone(), cells, &mut notes).map(|columns| (columns, notes))
        };
        let mut reader = BoardReader::new(&request.syntax);
        let mut with_boards =
            rows.iter().filter(|cells| cells.iter().any(|cell| reader.classify(cell) >= TextKind::Sizeless));
        // A row may lack what a path leads to.
        let has_paths = request.named_columns().any(|name| name.contains('.'));
        let (mut columns, notes) = find(with_boards.next().or(rows.first()).map_or(&[], Vec::as_slice))
            .or_else(|error| with_boards.filter(|_| has_paths).find_map(|cells| find(cells).ok()).ok_or(error))
            .map_err(|error| bad_request!("{}: {error}", self.name))?;
        self.paths = std::mem::take(&mut columns.paths);
        let mut sniffed = Sniffed { notes, ..Sniffed::new(Dialect::Json, columns, Vec::new()) };
        sniffed.schema.typed_width = Some(names.len());
        Ok(sniffed)
    }

    /// The text of each cell in the first rows. The columns are read in turn, so that a wide table needs no more memory
    /// than a narrow one.
    fn first_rows(&self) -> Result<Vec<Vec<Vec<u8>>>> {
        let mut rows = Vec::new();
        for (place, &column) in self.order.iter().enumerate() {
            let batch = self.table.read(vec![Wanted { column, keys: None }], ROWS_SEARCHED).next().transpose()?;
            let Some(Batch { count, cells, .. }) = batch else { break };
            rows.resize(rows.len().max(count), vec![Vec::new(); self.order.len()]);
            if let [Some(spell)] = &cells[..] {
                (0..count).for_each(|row| rows[row][place] = text_of(spell, row));
            }
        }
        Ok(rows)
    }

    fn start_reading(&self, columns: &Columns) -> Result<Reading> {
        let mut needed = [&columns.board[..], &columns.goal, columns.answers.as_slice(), &columns.keep].concat();
        needed.sort_unstable();
        needed.dedup();
        let mut keys: Vec<(String, Vec<u8>)> = Vec::new();
        for name in needed.iter().map(|&column| &columns.names[column]) {
            if keys.iter().any(|(other, _)| other == name) {
                return Err(bad_request!("{}: several columns are called {}; rename them", self.name, quote(name)));
            }
            let mut key = vec![if keys.is_empty() { b'{' } else { b',' }];
            Encoding::Json.write_text(&mut key, name.as_bytes(), false);
            key.push(b':');
            keys.push((name.clone(), key));
        }
        let wanted = |column: usize| match column.checked_sub(self.order.len()).map(|path| &self.paths[path]) {
            None => Wanted { column: self.order[column], keys: None },
            Some(Path { column, keys }) => Wanted { column: self.order[*column], keys: Some(keys.clone()) },
        };
        let batches = self.table.read(needed.into_iter().map(wanted).collect(), usize::MAX);
        Ok(Reading { keys, batches, rest: None })
    }

    /// Writes a line for each of the next rows, which are none only at the end. `carried` are the columns that come
    /// back as they are stored.
    pub(in crate::batch) fn spell(&mut self, columns: &Columns, carried: &[usize], out: &mut Vec<u8>) -> Result<Rows> {
        let mut reading = match self.reading.take() {
            Some(reading) => reading,
            None => self.start_reading(columns)?,
        };
        let origin = |row_group| {
            let columns: Vec<_> = carried.iter().map(|&column| self.order[column]).collect();
            if columns.is_empty() { None } else { self.table.origin(columns, row_group) }
        };
        let (batch, first) = match reading.rest.take() {
            Some(rest) => rest,
            None => match reading.batches.next().transpose()? {
                Some(batch) => (batch, 0),
                None => return Ok(Rows { count: 0, carried: origin(None) }),
            },
        };
        let mut members = Vec::new();
        for ((name, key), spell) in reading.keys.iter().zip(&batch.cells) {
            let spell = spell.as_ref().ok_or_else(|| {
                bad_request!("{}: the column {} has a type with no form as text", self.name, quote(name))
            })?;
            members.push((key, spell));
        }
        let mut row = first;
        while row < batch.count && out.len() < BLOCK_BYTES {
            for (key, spell) in &members {
                out.extend_from_slice(key);
                spell(row, out);
            }
            out.extend_from_slice(b"}\n");
            row += 1;
        }
        let rows = Rows { count: row - first, carried: origin(batch.row_group) };
        reading.rest = (row < batch.count).then_some((batch, row));
        self.reading = Some(reading);
        Ok(rows)
    }
}
