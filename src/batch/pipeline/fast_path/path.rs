//! Compiles the fast path from an example, and runs it.

use std::{ops::Range, sync::Arc};

use super::{cells::find_cells, frames, gaps};
use crate::{
    batch::{
        formats::columnar::labels::Labels,
        input::{
            feed::Input,
            read::RecordReader,
            record::{InputRecord, appended},
            schema::Dialect,
        },
        output::layout::Form,
        pipeline::results::Results,
        request::Request,
    },
    kernel::{
        Kernel,
        inputs::Cells,
        lines::{
            frames::{Echoes, Found, Frames},
            template::{GapStart, Template},
        },
    },
    notation::{
        framing::{framer::Framer, precedent::Precedent, text::Text},
        syntax::ParsedBoard,
        words::LONGEST_RECORD,
    },
    puzzle::slide::SlideBoard,
    session::fields::Field,
    solver::{backend::interface::GROUP_BOARDS, handle::Solver, plan::Plan},
};

/// A longer example would take too long to try out.
const LONGEST_EXAMPLE: usize = 4 << 10;

pub(in crate::batch) struct FastPath {
    pub input: Arc<Input>,
    pub plan: Arc<Plan>,
    template: Template,
    example: ParsedBoard,
    /// The bytes before the line of a record's first cells.
    lead: usize,
    reply_gap: Option<usize>,
    /// If records come back, the bytes at the end of each that do not.
    cut: Option<usize>,
    /// For each buffer of the output. `None` if its records are for the general writer.
    frames: Option<Vec<Frames>>,
    group: Box<Group>,
}

/// The records that were read last.
struct Group {
    boards: [Cells; GROUP_BOARDS],
    ends: [usize; GROUP_BOARDS],
    replies: [Range<usize>; GROUP_BOARDS],
}

impl FastPath {
    /// For records like the one in `text`, whose board has this plan. `None` if they are not for the fast path.
    pub fn compile(request: &Request, input: &Arc<Input>, text: &[u8], plan: &Arc<Plan>) -> Option<FastPath> {
        let layout = &input.layout;
        let mut scratch = Vec::new();
        let columns = &layout.schema.columns;
        if text.len() > LONGEST_EXAMPLE || !columns.keep.is_empty() || !columns.goal.is_empty() {
            return None;
        }
        let record = read_alone(request, input, text, &mut scratch).filter(|record| record.names.is_none())?;
        let example = record.board.ok()?;
        let (gap_columns, gaps): (Vec<_>, Vec<_>) = gaps::find(&layout.schema, text).into_iter().unzip();
        let reply_gap = gap_columns.iter().rposition(|&column| column.is_some() && column == columns.answers);
        if reply_gap.is_some() != request.answers.is_some() || !record.after.is_empty() {
            return None;
        }
        let read = |trial: &[u8]| read_alone(request, input, trial, &mut Vec::new())?.board.ok();
        if example.has_pushes() {
            return None;
        }
        let (places, blank) = find_cells(text, &gaps, &example, request.syntax.blank.as_deref(), read)?;

        // What comes back must be the record as it stands, up to some place after its last gap.
        let mut cut = None;
        if let Some((_separator, own_cells)) = scratch[record.before].split_last() {
            let rest = text.strip_prefix(layout.opening())?.strip_prefix(own_cells)?;
            cut = Some(Some(rest.len()).filter(|rest| gaps.iter().all(|gap| gap.end + rest <= text.len()))?);
        }
        let has_cells_to_convert = layout.is_typed() && layout.echoes;
        let is_plain =
            plan.is_packed() && layout.form != Form::Totals && request.answers.is_none() && !has_cells_to_convert;
        Some(FastPath {
            input: input.clone(),
            plan: plan.clone(),
            template: Template::new(text, &gaps, &places, blank),
            frames: is_plain.then(|| frames::compile(layout, &example, plan.order, cut.is_some())).flatten(),
            example,
            lead: record.start,
            reply_gap,
            cut,
            group: Box::new(Group { boards: [[0; 16]; _], ends: [0; _], replies: std::array::from_fn(|_| 0..0) }),
        })
    }

    /// What any of its boards is to the record after it.
    pub fn precedent(&self) -> Precedent {
        Precedent::of(&self.example)
    }

    /// Reads a group of the leading records that fit, valid or not, and counts them.
    fn read_group(&mut self, text: &[u8]) -> usize {
        let text = &text[..text.len().min(LONGEST_RECORD)];
        let dialect = &self.input.layout.schema.dialect;
        let Group { boards, ends, replies } = &mut *self.group;
        let reply_gap = self.reply_gap;
        let skip_gap = |GapStart { record, gap, at }| {
            let end = gaps::skip(dialect, text, at)?;
            if Some(gap) == reply_gap {
                replies[record] = at..end;
            }
            Some(end)
        };
        Kernel::detect().read_records(&self.template, text, skip_gap, boards, ends)
    }

    /// Answers and writes the leading records that fit, and counts their bytes. `None` if it can only read them.
    /// They go to `results`, or to `labels` if the output is typed.
    pub fn answer(
        &mut self,
        solver: &Solver,
        text: &[u8],
        results: &mut Results,
        labels: &mut Labels,
    ) -> Option<usize> {
        self.frames.as_ref()?;
        let plan = self.plan.clone();
        let wants_next = self.input.layout.writer.fields.contains(&Field::Next);
        let table = solver.query(&plan).pack_paths()?;
        let mut paths = [0; GROUP_BOARDS];
        let mut next = [0; GROUP_BOARDS];
        let mut rest = text;
        loop {
            let alike = self.read_group(rest);
            let valid = table.get(&self.group.boards[..alike], &mut paths, wants_next.then_some(&mut next));
            let found = Found { paths: &paths[..valid], next: &next[..valid] };
            let ends = &self.group.ends[..valid];
            let is_unsolvable = |path: &u64| *path == 0;
            let example = || SlideBoard::three_by_three(self.group.boards[found.paths.iter().position(is_unsolvable)?]);
            let unsolvable = found.paths.iter().filter(|path| is_unsolvable(path)).count();
            results.hints.count_boards(valid, unsolvable, || example().map(Into::into));
            let echoes = self.cut.map(|cut| Echoes { text: rest, ends, cut });
            let write = |(frames, out)| Kernel::detect().write_records(frames, found, echoes, out);
            if self.input.layout.is_typed() {
                self.frames.iter().flatten().zip(labels.buffers()).for_each(write);
            } else {
                self.frames.iter().flatten().zip([&mut results.bytes]).for_each(write);
            }
            rest = &rest[ends.last().copied().unwrap_or(0)..];
            if valid < GROUP_BOARDS {
                return Some(text.len() - rest.len());
            }
        }
    }

    /// Gives `take` a group of the valid records that fit from `at` on, as the general reader would have.
    #[inline]
    pub fn read(&mut self, text: &[u8], at: usize, scratch: &mut Vec<u8>, mut take: impl FnMut(InputRecord)) {
        let text = &text[at..];
        let mut start = 0;
        let count = self.read_group(text);
        let layout = &self.input.layout;
        let Group { boards, ends, replies } = &*self.group;
        for ((cells, &end), reply) in boards[..count].iter().zip(ends).zip(replies) {
            let Some(board) = SlideBoard::three_by_three(*cells) else { return };
            let board = ParsedBoard { board: board.into(), ..self.example };
            let mut record = InputRecord::new(at + start + self.lead..at + end, Ok((board, None)));
            if self.reply_gap.is_some() {
                let first = scratch.len();
                let copied = gaps::copy(&layout.schema.dialect, &text[reply.clone()], scratch);
                record.reply = copied.map(|()| first..scratch.len());
            }
            if let Some(cut) = self.cut {
                record.before = appended(scratch, |out| {
                    out.extend_from_slice(&text[start + layout.opening().len()..end - cut]);
                    out.push(layout.writer.encoding.separator());
                });
            }
            take(record);
            start = end;
        }
    }
}

/// The record that is all of `text`, if it is settled there, whatever comes after it.
fn read_alone(request: &Request, input: &Input, text: &[u8], scratch: &mut Vec<u8>) -> Option<InputRecord> {
    let text = Text { bytes: text, is_complete: false };
    if input.layout.schema.dialect == Dialect::Text {
        Framer::new(&request.syntax, request.strict).next(text, 0).ok()?;
    }
    let record = RecordReader::new(request, &input.layout, input.is_list).next(text, 0, text.bytes.len(), scratch)?;
    (record.end == text.bytes.len()).then_some(record)
}
