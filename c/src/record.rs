//! `tilebase_record`: the fields of a board that has been solved, or of an answer that has been checked.

use std::ffi::{CString, c_char};

use crate::{
    boundary::{Code, Failure, Out, Text, guard, make, note, pointer_to, required, to_c},
    solver::Solver,
};
use tilebase::{
    Error,
    internal::{Answered, Field, Plain, Question, Session, quote},
};

struct Record(Vec<Entry>);

struct Entry {
    field: Field,
    text: Option<CString>,
    number: Option<u64>,
}

impl Record {
    fn of(session: &Session, question: &Question, answered: &Answered, fields: &[Field]) -> Record {
        note(session.advice(question, answered));
        let entry = |&field: &Field| {
            let number = match session.value(question, answered, field) {
                Some(Plain::Number(number)) => Some(number),
                _ => None,
            };
            Entry { field, number, text: session.text(question, answered, field).map(to_c) }
        };
        Record(fields.iter().map(entry).collect())
    }

    fn entry(&self, name: Text) -> Result<&Entry, Failure> {
        let name = name.read("the field's name")?;
        let entry = self.0.iter().find(|entry| entry.field.name() == name);
        Ok(entry.ok_or_else(|| Error::BadRequest(format!("the record has no field {}", quote(&name))))?)
    }
}

fn read_fields(names: Text, has_reply: bool) -> Result<Vec<Field>, Error> {
    let names = names.optional().unwrap_or_default();
    let fields = names.split_terminator(',').map(|name| Field::read(name.trim()));
    Field::choose(&fields.collect::<Result<Vec<_>, _>>()?, has_reply)
}

#[unsafe(no_mangle)]
extern "C" fn tilebase_solve(
    solver: Option<&Solver>,
    board: Text,
    fields: Text,
    record: Out<Option<Box<Record>>>,
) -> Code {
    make(record, || {
        let solver = required(solver, "the solver")?;
        let fields = read_fields(fields, false)?;
        let question = solver.read(board)?;
        let answered = solver.session.solve(&question, Field::wants(&fields))?;
        Ok(Record::of(&solver.session, &question, &answered, &fields))
    })
}

#[unsafe(no_mangle)]
extern "C" fn tilebase_check(
    solver: Option<&Solver>,
    board: Text,
    answer: Text,
    fields: Text,
    record: Out<Option<Box<Record>>>,
) -> Code {
    make(record, || {
        let solver = required(solver, "the solver")?;
        let fields = read_fields(fields, true)?;
        let question = solver.read(board)?;
        let answer = answer.read("the answer")?;
        let answered = solver.session.check(&question, Some(answer.as_bytes()), Field::wants(&fields))?;
        Ok(Record::of(&solver.session, &question, &answered, &fields))
    })
}

#[unsafe(no_mangle)]
extern "C" fn tilebase_record_text(record: Option<&Record>, field: Text, text: Out<*const c_char>) -> Code {
    guard(|| {
        let entry = required(record, "the record")?.entry(field)?;
        required(text, "the text's place")?.write(pointer_to(entry.text.as_ref()));
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn tilebase_record_number(record: Option<&Record>, field: Text, number: Out<i64>) -> Code {
    guard(|| {
        let value = match required(record, "the record")?.entry(field)? {
            Entry { number: Some(number), .. } => (*number).try_into().unwrap_or(i64::MAX),
            Entry { text: None, .. } => -1,
            Entry { field, .. } => {
                return Err(Error::BadRequest(format!("the field {} is no number", field.name())).into());
            }
        };
        required(number, "the number's place")?.write(value);
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn tilebase_record_free(_: Option<Box<Record>>) {}
