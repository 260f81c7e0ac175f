//! A batch over a table in memory, as Python's `label` runs it.

use super::{
    formats::columnar::{labels::NamedColumn, rows::Table},
    input::source::Source,
    output::hints::Hints,
    pipeline::{
        results::{Remark, Results, Sink},
        threads::run_batch,
    },
    request::{Format, Request},
};
use crate::{
    error::Result,
    session::{door::Session, fields::Field},
};

/// The columns that the user has named. The board's is guessed if need be.
pub struct ColumnNames {
    pub board: Option<String>,
    pub answers: Option<String>,
    pub goal: Option<String>,
}

/// Gives the fields of each stretch of rows as `convert` makes them, at least one stretch, and what there is to say.
pub fn label<T: Send + 'static>(
    session: &Session,
    table: Box<dyn Table>,
    columns: ColumnNames,
    fields: Vec<Field>,
    convert: fn(&[NamedColumn]) -> T,
) -> Result<(Vec<T>, Vec<String>)> {
    let request = Request {
        fields,
        to: Some(Format::Parquet),
        column: columns.board,
        answers: columns.answers,
        goal_column: columns.goal,
        syntax: session.syntax.clone(),
        style: session.style,
        own_spelling: Some(session.spell),
        ..Request::default()
    };
    let request = request.settled(session.solver.extraction())?;
    let inputs = Box::new([Ok(Source::of_table("the table".into(), table))].into_iter());
    let sink =
        Gathered { convert, stretches: Vec::new(), notes: Vec::new(), has_guessed: false, hints: Hints::default() };
    let Gathered { stretches, mut notes, hints, .. } =
        run_batch(session.solver.clone(), request.clone(), inputs, sink)?;
    notes.extend(hints.on_failed_searches(session.spell));
    notes.extend(hints.messages(&request));
    Ok((stretches, notes))
}

struct Gathered<T> {
    convert: fn(&[NamedColumn]) -> T,
    stretches: Vec<T>,
    notes: Vec<String>,
    has_guessed: bool,
    hints: Hints,
}

impl<T: Send + 'static> Sink for Gathered<T> {
    fn accept(&mut self, results: &Results) -> Result<()> {
        self.notes.extend(results.notes.iter().cloned());
        for remark in &results.remarks {
            if let Remark::Guess(_, note) = remark
                && !std::mem::replace(&mut self.has_guessed, true)
            {
                self.notes.push(note.clone());
            }
        }
        self.hints.add(&results.hints);
        if let Some(part) = results.part.as_ref().filter(|part| part.count > 0 || self.stretches.is_empty()) {
            self.stretches.push((self.convert)(&part.fields));
        }
        Ok(())
    }
}
