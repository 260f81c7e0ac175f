//! Answers a piece of a block: reads a group of records, solves them together, and writes them.
use super::{
    Batch, PROBLEMS_SHOWN, Results, fast_path,
    feed::{Input, count_lines},
    layout::{Dialect, Layout},
    pipeline::Piece,
    readers::{InputRecord, Records},
    record::{Encoding, Field, Record, as_flag},
};
use crate::{
    engine::slide::complete::packed::PackedPaths,
    error::{Error, Result},
    kernel::inputs::{Cells, LineShape},
    notation::reply::{Reply, ReplyReader},
    puzzle::{
        board::Board,
        goal::Target,
        outcome::{Answer, Status},
    },
    solver::query::Cost,
};

/// Records solved together, so that their look-ups overlap.
const GROUP: usize = 128;
/// Packing every 3×3 path takes a few milliseconds to make, so less text than this does not call for it.
const WORTH_PACKING: usize = 32 << 10;

pub(super) struct Worker<'a> {
    batch: &'a Batch,
    /// Each record with the number of its target.
    group: Vec<(InputRecord, usize)>,
    targets: Vec<Target>,
    scratch: Vec<u8>,
    cells: Vec<Cells>,
    answers: Vec<Answer>,
    replies: ReplyReader,
    shape: Option<LineShape>,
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
        let (group, targets, scratch, cells) = Default::default();
        Worker {
            batch,
            group,
            targets,
            scratch,
            cells,
            answers: vec![Answer::default(); GROUP],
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
            let taken = match (self.batch.paths.get(), self.batch.frames.get(), &self.shape, &layout.shape) {
                (Some(Some(paths)), Some(Some(frames)), Some(shape), Dialect::Text) => fast_path::run(
                    self.batch.solver.store.kernel,
                    paths,
                    frames,
                    shape,
                    &text.bytes[at..block.end],
                    &mut results.bytes,
                ),
                _ => 0,
            };
            at += taken;
            // After a line that stopped the lane, go straight back to it.
            let is_first = at == piece.at;
            let (cost, is_done) =
                self.read_group(&mut records, &mut at, block.end, if taken > 0 { 1 } else { GROUP }, is_first);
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
        let Some((InputRecord { start, end, board: Ok(written), goal: None, .. }, target)) = self.group.last() else {
            return;
        };
        if !is_eight_puzzle(&written.board) {
            return;
        }
        let pack =
            || self.batch.solver.look_up(&self.targets[*target], |lookup| Ok(PackedPaths::new(lookup)?)).ok()??;
        self.batch.paths.get_or_init(pack);
        if let (Dialect::Text, Some(shape)) = (&layout.shape, fast_path::learn(&text[*start..*end], written)) {
            self.batch.frames.get_or_init(|| fast_path::frames(&layout.writer, written));
            self.shape = Some(shape);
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
        let solver = &self.batch.solver;
        self.group.clear();
        self.scratch.clear();
        self.targets.drain(..self.targets.len().saturating_sub(1));
        let mut slowest = Cost::Instant;
        while self.group.len() < limit && slowest != Cost::Search {
            let Some(mut parsed) = records.next(*at, end, &mut self.scratch) else { return (slowest, true) };
            if let Ok(written) = &parsed.board
                && (parsed.goal.is_some() || !self.targets.last().is_some_and(|target| target.suits(&written.board)))
            {
                match parsed.goal.as_ref().unwrap_or(&solver.goal).target(&written.board) {
                    Ok(target) => {
                        self.targets.extend(Some(target).filter(|target| self.targets.last() != Some(target)))
                    }
                    Err(error) => parsed.board = Err(error),
                }
            }
            let target = self.targets.len().saturating_sub(1);
            slowest = slowest.max(
                parsed
                    .board
                    .as_ref()
                    .map_or(Cost::Instant, |written| solver.cost(&written.board, &self.targets[target])),
            );
            if slowest == Cost::Search && !(is_first && self.group.is_empty()) {
                break;
            }
            *at = parsed.end;
            self.group.push((parsed, target));
        }
        (slowest, false)
    }

    /// Fills `answers`, one for each valid record of the group.
    fn solve_group(&mut self) -> Result<()> {
        let (solver, wants) = (&self.batch.solver, Field::wants(&self.batch.request.fields));
        let mut answers = &mut self.answers[..];
        for run in self.group.chunk_by(|a, b| a.1 == b.1) {
            let boards = run.iter().filter_map(|(parsed, _)| Some(&parsed.board.as_ref().ok()?.board));
            let Some(first) = boards.clone().next() else { continue };
            let (target, answers) =
                (&self.targets[run[0].1], answers.split_off_mut(..boards.clone().count()).expect("one each"));
            self.cells.clear();
            self.cells.extend(boards.clone().filter_map(|board| Some(board.slide()?.small())));
            // Paths are packed only for the batch's own goal: `gear_up` passes over records that have their own.
            if let Some(Some(paths)) = self.batch.paths.get()
                && is_eight_puzzle(first)
                && !wants.next
                && !wants.count
            {
                paths.answer::<GROUP>(&self.cells, answers);
            } else if solver.cost(first, target) != Cost::Instant
                || solver.look_up(target, |lookup| Ok(lookup.answer(&self.cells, wants, answers)?))?.is_none()
            {
                for (board, answer) in boards.zip(answers) {
                    *answer = solver.query(target).answer(board, wants)?;
                }
            }
        }
        Ok(())
    }

    /// Judges any replies, and writes the group's records.
    fn write_group(&mut self, input: &Input, lines: &mut Lines, results: &mut Results) -> Result<()> {
        let (request, layout) = (&self.batch.request, &input.layout);
        let (is_json, wants_lines) = (layout.writer.encoding == Encoding::Json, request.fields.contains(&Field::Line));
        let (mut answers, no_answer) = (self.answers.iter(), Answer::default());
        for (parsed, target) in &self.group {
            let answer = parsed.board.as_ref().ok().and_then(|_| answers.next()).unwrap_or(&no_answer);
            let mut review = None;
            if let (Ok(written), Some(_)) = (&parsed.board, &request.answers) {
                let reply = match parsed.answer.clone() {
                    Some(text) => self.replies.read(&self.scratch[text], written, request.style.notation),
                    None => Reply::Unreadable,
                };
                review = Some(self.batch.solver.query(&self.targets[*target]).review(
                    &written.board,
                    answer.status,
                    reply,
                )?);
            }
            let line = wants_lines.then(|| lines.at(parsed.start));
            let record = Record { board: parsed.board.as_ref(), answer, review, file: Some(&input.file), line };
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

fn is_eight_puzzle(board: &Board) -> bool {
    board.cells().is_some_and(|cells| cells.len() == 9)
}

/// Why a record counts as unanswered. Where there is a verdict, only an invalid board does.
fn problem(record: &Record) -> Option<Error> {
    match (record.board, record.answer.status, record.review) {
        (Err(error), ..) => Some(error.clone().into()),
        (Ok(written), Status::Unsupported, None) => Some(Error::Unsupported(written.board.size())),
        (Ok(_), Status::Timeout, None) => Some(Error::Timeout),
        _ => None,
    }
}
