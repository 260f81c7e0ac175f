//! Takes a batch's results in order: records to their destination, and messages and progress to the terminal.

use super::{destination::Destination, exit::Exit, terminal, terminal::ProgressBar};
use crate::{
    batch::{
        formats::{columnar::labels::Part, json::list::ListWriter, parquet::writer::ParquetWriter},
        output::{
            hints::Hints,
            summary::{report::report, totals::Totals},
        },
        pipeline::results::{PROBLEMS_SHOWN, Remark, Results, Sink},
        request::{Format, Request, as_flag},
    },
    error::{Result, bad_request},
    notation::{framing::text::count_lines, syntax::Guess},
};

pub(super) struct BatchSink {
    destination: Destination,
    list: Option<ListWriter>,
    parquet: ParquetWriter,
    totals: Totals,
    progress: Option<ProgressBar>,
    /// Bytes of input in all, if that is known, and so far.
    length: Option<u64>,
    consumed: u64,
    problems: u64,
    hints: Hints,
    has_advised_skipping: bool,
    guesses: Vec<Guess>,
}

impl Sink for BatchSink {
    fn accept(&mut self, results: &Results) -> Result<()> {
        results.notes.iter().for_each(|note| terminal::say_as_is(note));
        let mut shown = self.problems;
        for remark in &results.remarks {
            match remark {
                Remark::Guess(guess, note) if !self.guesses.contains(guess) => {
                    self.guesses.push(*guess);
                    terminal::say_as_is(note);
                }
                Remark::Problem(problem) if shown < PROBLEMS_SHOWN => {
                    shown += 1;
                    terminal::say_as_is(problem);
                }
                _ => {}
            }
        }
        self.problems += results.problem_count;
        self.hints.add(&results.hints);
        if !self.has_advised_skipping
            && let Some(advice) = self.hints.on_failed_searches(as_flag)
        {
            self.has_advised_skipping = true;
            terminal::say(&advice);
        }
        self.consumed += results.consumed;
        match (&self.progress, self.length) {
            (Some(progress), Some(length)) => progress.show_share((self.consumed as f64 / length as f64).min(1.0)),
            (Some(progress), None) => progress.show_bytes(self.consumed),
            (None, _) => {}
        }
        self.totals.merge(&results.totals)?;
        if results.starts_list {
            self.list.get_or_insert_default();
        }
        match &results.part {
            Some(part) => self.write_part(part),
            None => self.write(&results.bytes),
        }
    }
}

impl BatchSink {
    /// `length` is the bytes of all the input, if that is known.
    pub fn new(
        destination: Destination,
        parquet: ParquetWriter,
        request: &Request,
        progress: Option<ProgressBar>,
        length: Option<u64>,
    ) -> BatchSink {
        BatchSink {
            destination,
            list: (request.to == Some(Format::Json)).then(ListWriter::default),
            parquet,
            totals: Totals::default(),
            progress,
            length,
            consumed: 0,
            problems: 0,
            hints: Hints::default(),
            has_advised_skipping: false,
            guesses: Vec::new(),
        }
    }

    /// Completes the output, and says what there is to say of the whole batch.
    pub fn finish(mut self, request: &Request) -> Result<Exit> {
        if request.summary {
            self.write_summary(request)?;
        }
        let BatchSink { mut destination, list, parquet, problems, hints, .. } = self;
        destination.write(list.map_or(b"", ListWriter::end))?;
        if parquet.has_parts() {
            parquet.end(&mut |bytes| destination.write(bytes))?;
        }
        destination.finish()?;
        if problems > PROBLEMS_SHOWN {
            terminal::say(&format!(
                "{} more not shown; {problems} records in all have no answer",
                problems - PROBLEMS_SHOWN
            ));
        }
        hints.messages(request).iter().for_each(|hint| terminal::say(hint));
        Ok(if problems > 0 { Exit::BadInput } else { Exit::Done })
    }

    fn write_part(&mut self, part: &Part) -> Result<()> {
        if !self.parquet.has_parts() && self.destination.is_terminal() {
            return Err(bad_request!("the output is Parquet, which is not for a terminal; give -o FILE, or --to csv"));
        }
        self.parquet.add(part, &mut |bytes| self.destination.write(bytes))
    }

    fn write_summary(&mut self, request: &Request) -> Result<()> {
        let totals = std::mem::take(&mut self.totals);
        if request.to != Some(Format::Parquet) {
            return report(totals, request, &mut |lines| self.write(lines));
        }
        // Its columns take their types from all the rows.
        let mut kept = Vec::new();
        report(totals, request, &mut |lines| {
            kept.extend_from_slice(lines);
            Ok(())
        })?;
        self.write_part(&Part { count: count_lines(&kept) as usize, kept, ..Part::default() })
    }

    fn write(&mut self, lines: &[u8]) -> Result<()> {
        self.destination.write(self.list.as_mut().map_or(lines, |list| list.add(lines)))
    }
}
