//! Answers a piece of a block: reads a group of records, solves them together, and writes them.
use super::{
    Batch, PROBLEMS_SHOWN, Results, fast_path,
    feed::{Input, count_lines},
    layout::{Dialect, Layout},
    pipeline::Piece,
    readers::{InputRecord, Records},
    writer::{Encoding, as_flag},
};
use crate::{
    error::{Error, Result},
    fields::{Field, Record},
    kernel::{Kernel, inputs::LineShape},
    notation::reply::ReplyReader,
    puzzle::{outcome::Outcome, replay::Reply},
    solver::{
        many::{PlanNumber, Planner},
        plan::Plan,
        query::{Cost, GROUP_BOARDS, why_unanswered},
    },
};

/// Packing every 3×3 path takes a few milliseconds to make, so less text than this does not call for it.
const WORTH_PACKING: usize = 32 << 10;

pub(super) struct Worker<'a> {
    batch: &'a Batch,
    /// Each record, with its plan if it is valid.
    group: Vec<(InputRecord, Option<PlanNumber>)>,
    planner: Planner<'a>,
    scratch: Vec<u8>,
    outcomes: Vec<Outcome>,
    replies: ReplyReader,
    shape: Option<(LineShape, std::sync::Arc<Plan>)>,
}

/// Counts lines only as far as someone asks.
struct Lines<'a> {
    bytes: &'a [u8],
    at: usize,
    line: u64,
}

impl Lines<'_> {
    fn at(&mut self, at: usize) -> u64 {
        self.line += count_lines(&self.bytes[self.at..at]);
        self.at = at;
        self.line
    }
}

impl<'a> Worker<'a> {
    pub fn new(batch: &'a Batch) -> Worker<'a> {
        Worker {
            batch,
            group: Vec::new(),
            planner: Planner::new(&batch.solver),
            scratch: Vec::new(),
            outcomes: vec![Outcome::Unsolvable; GROUP_BOARDS],
            replies: ReplyReader::default(),
            shape: None,
        }
    }

    /// Answers the piece, or gives `hand_back` the rest of it as soon as it meets boards that take a while.
    pub fn answer(&mut self, piece: &Piece, results: &mut Results, hand_back: &mut dyn FnMut(Piece)) -> Result<()> {
        let (block, text) = (&*piece.block, piece.block.buffer.text());
        let layout = &block.input.layout;
        if piece.at == block.start {
            results.bytes.extend_from_slice(&block.opening.bytes);
            results.notes.clone_from(&block.opening.notes);
        }
        let mut records = Records::new(&self.batch.request, layout, text);
        let mut lines = Lines { bytes: text.bytes, at: piece.at, line: piece.line };
        let mut at = piece.at;
        loop {
            let mut taken = 0;
            if let (Some(Some(frames)), Some((shape, plan))) = (self.batch.frames.get(), &self.shape)
                && let Some(paths) = self.batch.solver.query(plan).pack_paths()
            {
                taken = fast_path::run(
                    Kernel::detect(),
                    paths,
                    frames,
                    shape,
                    &text.bytes[at..block.end],
                    &mut results.bytes,
                );
            }
            at += taken;
            // After a line that stopped the lane, go straight back to it.
            let is_first = at == piece.at;
            let (cost, is_done) =
                self.read_group(&mut records, &mut at, block.end, if taken > 0 { 1 } else { GROUP_BOARDS }, is_first);
            let hands_back = cost != Cost::Instant && !is_done && at < block.end;
            if hands_back {
                let line = lines.line + count_lines(&text.bytes[lines.at..at]);
                hand_back(Piece { block: piece.block.clone(), at, line, place: piece.place + (at - piece.at) as u64 });
            }
            self.solve_group()?;
            self.write_group(&block.input, &mut lines, results)?;
            if hands_back || is_done {
                return Ok(());
            }
            if block.end - block.start >= WORTH_PACKING {
                self.gear_up(layout, text.bytes);
            }
        }
    }

    /// After a 3×3 board, gets ready for many more like it.
    fn gear_up(&mut self, layout: &Layout, text: &[u8]) {
        let Some((InputRecord { start, end, board: Ok(written), goal: None, .. }, Some(plan))) = self.group.last()
        else {
            return;
        };
        if self.planner.query(*plan).pack_paths().is_none() {
            return;
        }
        if let (Dialect::Text, Some(shape)) = (&layout.shape, fast_path::learn(&text[*start..*end], written)) {
            self.batch.frames.get_or_init(|| fast_path::frames(&layout.writer, written));
            self.shape = Some((shape, self.planner.plan(*plan).clone()));
        }
    }

    /// Returns the slowest cost met, and whether the block has no more records. A board that needs a search gets a
    /// piece to itself, so that no answer before it waits for it.
    fn read_group(
        &mut self,
        records: &mut Records,
        at: &mut usize,
        end: usize,
        limit: usize,
        is_first: bool,
    ) -> (Cost, bool) {
        self.group.clear();
        self.scratch.clear();
        self.planner.start_group();
        let mut slowest = Cost::Instant;
        while self.group.len() < limit && slowest != Cost::Search {
            let Some(mut parsed) = records.next(*at, end, &mut self.scratch) else { return (slowest, true) };
            let mut plan = None;
            if let Ok(written) = &parsed.board {
                match self.planner.choose(&written.board, parsed.goal.as_ref()) {
                    Ok(chosen) => {
                        slowest = slowest.max(self.planner.query(chosen).cost(&written.board));
                        plan = Some(chosen);
                    }
                    Err(error) => parsed.board = Err(error),
                }
            }
            if slowest == Cost::Search && !(is_first && self.group.is_empty()) {
                break;
            }
            *at = parsed.end;
            self.group.push((parsed, plan));
        }
        (slowest, false)
    }

    /// Fills `answers`, one for each valid record of the group.
    fn solve_group(&mut self) -> Result<()> {
        let boards = self
            .group
            .iter()
            .filter_map(|(parsed, plan)| plan.zip(parsed.board.as_ref().ok().map(|written| &written.board)));
        self.planner.answer(boards, Field::wants(&self.batch.request.fields), &mut self.outcomes)
    }

    /// Judges any replies, and writes the group's records.
    fn write_group(&mut self, input: &Input, lines: &mut Lines, results: &mut Results) -> Result<()> {
        let (request, layout) = (&self.batch.request, &input.layout);
        let (is_json, wants_lines) = (layout.writer.encoding == Encoding::Json, request.fields.contains(&Field::Line));
        let mut outcomes = self.outcomes.iter();
        for (parsed, plan) in &self.group {
            let outcome = plan.and_then(|_| outcomes.next());
            let mut review = None;
            if let (Ok(written), Some(plan), Some(outcome), Some(_)) = (&parsed.board, plan, outcome, &request.answers)
            {
                let reply = match parsed.answer.clone() {
                    Some(text) => self.replies.read(&self.scratch[text], written, request.style.notation),
                    None => Reply::Unreadable,
                };
                review = Some(self.planner.query(*plan).review(&written.board, outcome, reply)?);
            }
            let line = wants_lines.then(|| lines.at(parsed.start));
            let record = Record {
                board: parsed.board.as_ref(),
                outcome,
                review: review.as_ref(),
                file: Some(&input.file),
                line,
            };
            results.opposite_count += u64::from(review.is_some_and(|review| review.solves_if_opposite));
            if let Some(problem) = problem(&record) {
                results.problem_count += 1;
                if results.problems.len() < PROBLEMS_SHOWN {
                    results.problems.push(format!(
                        "{}:{}: {}",
                        input.name,
                        lines.at(parsed.start),
                        problem.explain(as_flag)
                    ));
                }
            }

            let out = &mut results.bytes;
            out.extend(is_json.then_some(b'{'));
            out.extend_from_slice(&self.scratch[parsed.before.clone()]);
            layout.writer.write(out, parsed.names.as_ref().unwrap_or(&layout.names), &record);
            out.extend_from_slice(&self.scratch[parsed.after.clone()]);
            out.extend(is_json.then_some(b'}'));
            out.extend_from_slice(layout.line_end());
        }
        Ok(())
    }
}

/// Why a record counts as unanswered. Where there is a verdict, only an invalid board does.
fn problem(record: &Record) -> Option<Error> {
    match record.board {
        Err(error) => Some(error.clone().into()),
        Ok(_) if record.review.is_some() => None,
        Ok(written) => why_unanswered(record.outcome?, &written.board),
    }
}
