//! Answers a piece of a block: reads a group of records, solves them together, and writes them.

use std::sync::Arc;

use super::{fast_path::path::FastPath, results::Results};
use crate::{
    batch::{
        input::{
            cursor::Cursor,
            feed::{Block, Position},
            record::InputRecord,
            schema::Dialect,
            undecoded::needs_encoding,
        },
        output::{forms::Output, remarks::add_remarks},
        request::Request,
    },
    error::Result,
    notation::syntax::ParsedBoard,
    puzzle::outcome::{Outcome, Wants},
    session::fields::{Field, Record},
    solver::{
        backend::interface::GROUP_BOARDS,
        handle::Solver,
        many::{PlanNumber, Planner},
        query::Cost,
        review::Grader,
    },
};

/// Packing every 3×3 path takes a few milliseconds, so it takes a block of this size, or this many lines before it.
const WORTH_PACKING: usize = if cfg!(fuzzing) { 0 } else { 32 << 10 };
const LINES_WORTH_PACKING: u64 = 4000;
/// A group, and a piece, end once they hold this much output.
const MOST_OUTPUT: usize = 2 << 20;

pub(in crate::batch) struct Worker<'a> {
    solver: &'a Solver,
    request: &'a Request,
    wants: Wants,
    planner: Planner<'a>,
    /// Each record, with its plan if it is valid.
    group: Vec<(InputRecord, Option<PlanNumber>)>,
    /// The text that the group's records point into.
    scratch: Vec<u8>,
    /// One for each valid record of the group.
    outcomes: Vec<Outcome>,
    grader: Option<Grader>,
    fast_path: Option<FastPath>,
    output: Output,
}

impl<'a> Worker<'a> {
    pub fn new(solver: &'a Solver, request: &'a Request) -> Worker<'a> {
        Worker {
            solver,
            request,
            wants: Field::wants(&request.fields),
            planner: Planner::new(solver),
            group: Vec::new(),
            scratch: Vec::new(),
            outcomes: vec![Outcome::Unsolvable; GROUP_BOARDS],
            grader: request.grader(),
            fast_path: None,
            output: Output::new(request),
        }
    }

    /// Answers the block from `start` on, or gives `hand_back` the rest of it as soon as it meets boards that take a
    /// while, or has written much.
    pub fn answer(
        &mut self,
        block: &Block,
        start: Position,
        results: &mut Results,
        hand_back: impl FnOnce(Position),
    ) -> Result<()> {
        if start.at == block.start.at {
            results.bytes.extend_from_slice(&block.opening.bytes);
            results.starts_list = block.opening.starts_list;
            results.notes.clone_from(&block.opening.notes);
            results.totals.by.clone_from(&block.opening.totals.by);
        }
        let outcome = self.answer_records(block, start, results, hand_back);
        self.output.end_piece(block, results);
        outcome
    }

    fn answer_records(
        &mut self,
        block: &Block,
        start: Position,
        results: &mut Results,
        hand_back: impl FnOnce(Position),
    ) -> Result<()> {
        self.fast_path.take_if(|fast_path| !Arc::ptr_eq(&fast_path.input, &block.input));
        let mut cursor = Cursor::new(self.request, block, start);
        let mut slow_groups = 0usize;
        let is_large = block.end - block.start.at >= WORTH_PACKING || block.start.line > LINES_WORTH_PACKING;
        while cursor.at < block.end {
            let taken = self.take_fast(&mut cursor, results)?;
            // After a record that stopped the fast path, go straight back to it.
            let limit = if taken > 0 { 1 } else { GROUP_BOARDS };
            let is_first = cursor.at == start.at;
            let slowest = self.read_group(&mut cursor, limit, is_first);
            let is_full = results.bytes.len() + self.scratch.len() > MOST_OUTPUT;
            if (slowest != Cost::Instant || is_full) && cursor.at < block.end {
                hand_back(cursor.position_at(cursor.at));
                return self.finish_group(&mut cursor, results);
            }
            self.finish_group(&mut cursor, results)?;
            if self.group.len() == GROUP_BOARDS && is_large {
                // Compiling costs about as much as a group, so records that are never alike get few tries.
                slow_groups += 1;
                if slow_groups.is_power_of_two() {
                    self.expect_more(block);
                }
            }
        }
        Ok(())
    }

    /// Lets the fast path take what it can, and counts the bytes of that.
    fn take_fast(&mut self, cursor: &mut Cursor, results: &mut Results) -> Result<usize> {
        let Some(mut fast_path) = self.fast_path.take() else { return Ok(0) };
        let text = &cursor.block.buffer.text().bytes[..cursor.block.end];
        let start = cursor.at;
        match fast_path.answer(self.solver, &text[start..], results, &mut self.output.labels) {
            Some(taken) => cursor.at += taken,
            None => while self.read_alike(&mut fast_path, cursor, results)? == GROUP_BOARDS {},
        }
        if cursor.at > start {
            cursor.reader.set_precedent(fast_path.precedent());
        }
        self.fast_path = Some(fast_path);
        #[cfg(test)]
        {
            results.fast_bytes += cursor.at - start;
        }
        Ok(cursor.at - start)
    }

    /// Answers a group that the fast path reads but cannot write, and counts its records.
    fn read_alike(&mut self, fast_path: &mut FastPath, cursor: &mut Cursor, results: &mut Results) -> Result<usize> {
        self.start_group();
        if results.bytes.len() <= MOST_OUTPUT {
            let text = &cursor.block.buffer.text().bytes[..cursor.block.end];
            let plan = self.planner.adopt(&fast_path.plan);
            fast_path.read(text, cursor.at, &mut self.scratch, |record| self.group.push((record, Some(plan))));
        }
        cursor.at = self.group.last().map_or(cursor.at, |(record, _)| record.end);
        self.finish_group(cursor, results)?;
        Ok(self.group.len())
    }

    /// After a 3×3 board with the batch's own goal, gets ready for many more like it.
    fn expect_more(&mut self, block: &Block) {
        if let [.., (before, _), (record @ InputRecord { goal: None, board: Ok(parsed), .. }, Some(plan))] =
            &self.group[..]
            && self.planner.query(*plan).expect_many(&parsed.board)
        {
            // Only in plain text are the lines between two records part of a pattern.
            let start = if block.input.layout.schema.dialect == Dialect::Text { before.end } else { record.start };
            let example = &block.buffer.text().bytes[start..record.end];
            let plan = self.planner.plan(*plan);
            self.fast_path = FastPath::compile(self.request, &block.input, example, plan).or(self.fast_path.take());
        }
    }

    fn start_group(&mut self) {
        self.group.clear();
        self.scratch.clear();
        self.planner.start_group();
    }

    /// Returns the highest cost met. A board that needs a search must be the first of its piece, and is then the only
    /// one, so that no answer before it waits for it.
    fn read_group(&mut self, cursor: &mut Cursor, limit: usize, is_first: bool) -> Cost {
        self.start_group();
        let text = cursor.block.buffer.text();
        let end = cursor.block.end;
        let mut slowest = Cost::Instant;
        while self.group.len() < limit && slowest != Cost::Search && self.scratch.len() <= MOST_OUTPUT {
            let Some(mut record) = cursor.reader.next(text, cursor.at, end, &mut self.scratch) else {
                cursor.at = end;
                break;
            };
            let mut plan = None;
            if let Ok(ParsedBoard { board, .. }) = &record.board {
                match self.planner.choose(board, record.goal.as_ref()) {
                    Ok(chosen) => {
                        plan = Some(chosen);
                        slowest = slowest.max(self.planner.query(chosen).cost(board, self.wants));
                    }
                    Err(error) => record.board = Err(error),
                }
            }
            if slowest == Cost::Search && !(is_first && self.group.is_empty()) {
                break;
            }
            cursor.at = record.end;
            self.group.push((record, plan));
        }
        slowest
    }

    fn finish_group(&mut self, cursor: &mut Cursor, results: &mut Results) -> Result<()> {
        self.solve_group()?;
        self.write_group(cursor, results)
    }

    fn solve_group(&mut self) -> Result<()> {
        let valid = self.group.iter().filter_map(|(record, plan)| Some(((*plan)?, &record.board.as_ref().ok()?.board)));
        self.planner.answer(valid, self.wants, &mut self.outcomes)
    }

    /// Puts each record together, with the verdict on any reply, and hands it on.
    fn write_group(&mut self, cursor: &mut Cursor, results: &mut Results) -> Result<()> {
        let input = &*cursor.block.input;
        let wants_lines = self.request.fields.contains(&Field::Line);
        let mut outcomes = self.outcomes.iter_mut();
        for (read, plan) in &self.group {
            if read.needs_encoding {
                return Err(needs_encoding(&input.name, cursor.line_at(read.start)));
            }
            let mut outcome = plan.and_then(|_| outcomes.next());
            let mut review = None;
            let mut play = None;
            if let (Ok(parsed), Some(plan), Some(outcome)) = (&read.board, *plan, outcome.as_deref_mut()) {
                let is_unsolvable = matches!(outcome, Outcome::Unsolvable);
                results.hints.count_boards(1, is_unsolvable.into(), || Some(parsed.board.clone()));
                results.hints.exhausted += u64::from(outcome.bounds().is_some_and(|bounds| bounds.is_exhausted));
                if let Some(grader) = &mut self.grader {
                    let text = read.reply.clone().map(|text| &self.scratch[text]);
                    review = Some(grader.grade(&self.planner.query(plan), parsed, outcome, text)?);
                    if let Some(misreading) = grader.misreading {
                        results.hints.count_misreadings(misreading, 1);
                    }
                    play = grader.play.as_ref();
                }
            }
            let record = Record {
                board: read.board.as_ref(),
                outcome: outcome.as_deref(),
                target: plan.map(|plan| &self.planner.plan(plan).target),
                review: review.as_ref(),
                play,
                file: Some(&input.file),
                line: wants_lines.then(|| cursor.line_at(read.start)),
            };
            add_remarks(&record, self.request, results, || format!("{}:{}", input.name, cursor.line_at(read.start)));
            self.output.write(&input.layout, read, &self.scratch, &record, results);
        }
        Ok(())
    }
}
