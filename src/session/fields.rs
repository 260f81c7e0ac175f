//! The fields of a board's record, as all front ends use them: their names, what each needs, and where its value
//! comes from. The types in `js/` and `python/` list them again, by name.

use std::{borrow::Cow, io::Write};

use crate::{
    error::{Result, bad_request},
    escape::quote,
    notation::{picture::svg::Picture, spelling::Style, syntax::ParsedBoard},
    puzzle::{
        board::Board,
        detour::Detour,
        invalid::{InvalidBoard, OptionSpelling},
        manhattan::Estimates,
        moves::{Move, Run, backwards},
        outcome::{Outcome, Wants},
        replay::{Play, boards_along},
        target::Target,
        verdict::Review,
    },
};

/// All that is known of one board.
#[derive(Clone, Copy)]
pub(crate) struct Record<'a> {
    pub board: Result<&'a ParsedBoard, &'a InvalidBoard>,
    /// `None` for an invalid board.
    pub outcome: Option<&'a Outcome>,
    /// The goal, without which no field that depends on it has a value.
    pub target: Option<&'a Target>,
    pub review: Option<&'a Review>,
    pub play: Option<&'a Play>,
    pub file: Option<&'a str>,
    pub line: Option<u64>,
}

impl<'a> Record<'a> {
    pub fn of(board: &'a ParsedBoard, outcome: &'a Outcome) -> Record<'a> {
        Record {
            board: Ok(board),
            outcome: Some(outcome),
            target: None,
            review: None,
            play: None,
            file: None,
            line: None,
        }
    }

    fn has_one_goal(&self) -> bool {
        self.target.is_some_and(|target| !target.is_loose())
    }

    fn estimates(&self) -> Option<Estimates> {
        self.target?.estimates(&self.board.ok()?.board)
    }
}

/// A field's value, for each front end to put in its own form.
pub(crate) enum Value<'a> {
    Number(u64),
    /// One of a few fixed words.
    Word(&'static str),
    /// Moves that follow one another from the board.
    Path(&'a ParsedBoard, &'a [Move]),
    /// Those that lead from the board to its goal, to be written backwards.
    Scramble(&'a ParsedBoard, &'a [Move]),
    /// Those of these moves from the board.
    Detours(&'a ParsedBoard, &'a [Move], &'a [Detour]),
    /// Moves that each start from the board.
    Choices(&'a ParsedBoard, &'a [Run]),
    Board(&'a Board),
    Picture(&'a ParsedBoard),
    /// The board, and those that these moves lead through.
    Steps(&'a Board, &'a [Move]),
    /// The user's own.
    Text(&'a str),
    Error(&'a InvalidBoard),
}

/// A field's value, in the forms that every other language has.
pub enum Plain {
    Number(u64),
    Text(Cow<'static, str>),
    Texts(Vec<String>),
    /// The first and last move of each detour, and the moves to make instead.
    Detours(Vec<(u32, u32, String)>),
}

impl Value<'_> {
    pub fn plain(&self, style: Style, spell: OptionSpelling) -> Plain {
        match *self {
            Value::Number(number) => Plain::Number(number),
            Value::Word(word) => Plain::Text(word.into()),
            Value::Steps(from, moves) => {
                Plain::Texts(boards_along(from, moves, style.metric).map(|board| board.to_string()).collect())
            }
            Value::Detours(from, moves, detours) => Plain::Detours(style.detours(from, moves, detours).collect()),
            _ => Plain::Text(self.text(style, spell).into()),
        }
    }

    pub fn text(&self, style: Style, spell: OptionSpelling) -> String {
        let mut text = Vec::new();
        self.write(&mut text, style, spell);
        String::from_utf8(text).expect("every part of a value is text")
    }

    /// Appends it as plain text.
    #[inline(always)]
    pub fn write(&self, out: &mut Vec<u8>, style: Style, spell: OptionSpelling) {
        match *self {
            Value::Number(digit @ ..10) => out.push(b'0' + digit as u8),
            Value::Number(number @ ..100) => out.extend([b'0' + number as u8 / 10, b'0' + number as u8 % 10]),
            Value::Number(number) => out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes()),
            Value::Word(text) | Value::Text(text) => out.extend_from_slice(text.as_bytes()),
            Value::Path(from, moves) => style.write_path(out, from, moves),
            Value::Scramble(from, moves) => style.write_path(out, &from.after(moves), &backwards(moves)),
            Value::Detours(from, moves, detours) => {
                let spelt =
                    style.detours(from, moves, detours).map(|(first, last, text)| format!("{first}-{last}:{text}"));
                out.extend(spelt.collect::<Vec<_>>().join("; ").bytes());
            }
            Value::Choices(from, moves) => style.write_choices(out, from, moves),
            Value::Board(board) => write!(out, "{board}").expect("a Vec takes every write"),
            Value::Picture(board) => write!(out, "{}", Picture(board)).expect("a Vec takes every write"),
            Value::Steps(from, moves) => {
                let boards: Vec<_> = boards_along(from, moves, style.metric).map(|board| board.to_string()).collect();
                out.extend(boards.join(" > ").bytes());
            }
            Value::Error(error) => out.extend(error.explain(spell).bytes()),
        }
    }
}

/// A field's type, where the output has types.
pub(crate) enum FieldType {
    Number,
    Text,
    /// Of texts.
    List,
}

fn number<'a>(number: u32) -> Value<'a> {
    Value::Number(number.into())
}

/// What a field's value is worked out from.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Origin {
    /// The board and its goal. Its distance is sought all the same.
    Input,
    Solver(Wants),
    Reply,
    /// The reply, and a search along it.
    Detours,
}

/// Each row is a field, its name, its kind, its origin, and its value for `record`, where `?` means that there is none.
macro_rules! fields {
    ($record:ident; $($field:ident, $name:literal, $kind:ident, $origin:expr, $value:expr;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Field { $($field),* }

        impl Field {
            pub const ALL: &[Field] = &[$(Field::$field),*];

            pub fn name(self) -> &'static str {
                match self { $(Field::$field => $name),* }
            }

            pub(crate) fn kind(self) -> FieldType {
                match self { $(Field::$field => FieldType::$kind),* }
            }

            fn origin(self) -> Origin {
                match self { $(Field::$field => $origin),* }
            }

            #[inline(always)]
            pub(crate) fn value<'a>(self, $record: &Record<'a>) -> Option<Value<'a>> {
                Some(match self { $(Field::$field => $value),* })
            }
        }
    };
}

fields! { record;
    Status, "status", Text, Origin::Solver(Wants::DISTANCE),
        Value::Word(record.outcome.map_or("invalid", |outcome| outcome.status().name()));
    Distance, "distance", Number, Origin::Solver(Wants::DISTANCE), number(record.outcome?.distance()?.moves());
    Moves, "moves", Text, Origin::Solver(Wants::MOVES), Value::Path(record.board.ok()?, record.outcome?.moves()?);
    Next, "next", Text, Origin::Solver(Wants::NEXT), Value::Choices(record.board.ok()?, record.outcome?.next()?);
    Count, "count", Number, Origin::Solver(Wants::COUNT), Value::Number(record.outcome?.count()?);
    Route, "route", Text, Origin::Solver(Wants::ROUTE), Value::Path(record.board.ok()?, record.outcome?.route()?);
    Upper, "upper", Number, Origin::Solver(Wants::ROUTE), number(record.outcome?.upper()?);
    Lower, "lower", Number, Origin::Solver(Wants::LOWER), number(record.outcome?.lower()?.moves());
    Steps, "steps", List, Origin::Solver(Wants::ROUTE),
        Value::Steps(&record.board.ok()?.board, record.outcome?.route()?);
    Scramble, "scramble", Text, Origin::Solver(Wants::ROUTE),
        Value::Scramble(record.board.ok()?, record.outcome?.route().filter(|_| record.has_one_goal())?);
    Manhattan, "manhattan", Number, Origin::Input, number(record.estimates()?.manhattan);
    Misplaced, "misplaced", Number, Origin::Input, number(record.estimates()?.misplaced);
    Board, "board", Text, Origin::Input, Value::Board(&record.board.ok()?.board);
    Svg, "svg", Text, Origin::Input, Value::Picture(record.board.ok()?);
    File, "file", Text, Origin::Input, Value::Text(record.file?);
    Line, "line", Number, Origin::Input, Value::Number(record.line?);
    Error, "error", Text, Origin::Input, Value::Error(record.board.err()?);
    Verdict, "verdict", Text, Origin::Reply, Value::Word(record.review?.verdict.name());
    Excess, "excess", Number, Origin::Reply, number(record.review?.excess?);
    IllegalStep, "illegal_step", Number, Origin::Reply, number(record.review?.illegal_step?);
    MistakeStep, "mistake_step", Number, Origin::Reply, number(record.review?.mistake_step?);
    Remaining, "remaining", Number, Origin::Reply, number(record.review?.remaining?);
    Wasted, "wasted", Number, Origin::Reply, number(record.review?.wasted?);
    Played, "played", Text, Origin::Reply, Value::Path(record.board.ok()?, &record.play?.played);
    End, "end", Text, Origin::Reply, Value::Board(&record.play?.end);
    Detours, "detours", Text, Origin::Detours,
        Value::Detours(record.board.ok()?, &record.play?.played, &record.play?.shortening.as_ref()?.detours);
    Shortened, "shortened", Text, Origin::Detours,
        Value::Path(record.board.ok()?, &record.play?.shortening.as_ref()?.shortened);
}

const DEFAULT: [Field; 3] = [Field::Status, Field::Distance, Field::Moves];
const DEFAULT_FOR_REPLIES: [Field; 4] = [Field::Verdict, Field::Excess, Field::IllegalStep, Field::MistakeStep];

impl Field {
    pub fn named(name: &str) -> Option<Field> {
        Field::ALL.iter().copied().find(|field| field.name() == name)
    }

    /// As [`Field::named`], with an error that lists the fields.
    pub fn read(name: &str) -> Result<Field> {
        Field::named(name).ok_or_else(|| {
            let names: Vec<_> = Field::ALL.iter().map(|field| field.name()).collect();
            bad_request!("there is no field {}; the fields are {}", quote(name), names.join(", "))
        })
    }

    pub fn is_about_reply(self) -> bool {
        matches!(self.origin(), Origin::Reply | Origin::Detours)
    }

    /// The fields that the user chose, or the default ones.
    pub fn choose(chosen: &[Field], has_replies: bool) -> Result<Vec<Field>> {
        if chosen.is_empty() {
            return Ok(if has_replies { [&DEFAULT[..], &DEFAULT_FOR_REPLIES].concat() } else { DEFAULT.to_vec() });
        }
        for (place, field) in chosen.iter().enumerate() {
            if chosen[..place].contains(field) {
                return Err(bad_request!("the field {} is named twice", field.name()));
            }
            if field.is_about_reply() && !has_replies {
                return Err(bad_request!(
                    "the field {} is about an answer: use `check`, or name the column of answers",
                    field.name()
                ));
            }
        }
        Ok(chosen.to_vec())
    }

    /// What the solver must work out for these fields.
    pub fn wants(fields: &[Field]) -> Wants {
        fields.iter().fold(Wants::DISTANCE, |all, field| match field.origin() {
            Origin::Solver(wants) => all | wants,
            Origin::Detours => Wants { detours: true, ..all },
            Origin::Input | Origin::Reply => all,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manual_describes_every_field() {
        let manual = include_str!("../../docs/fields.md");
        let described: Vec<_> = manual.lines().filter_map(|row| row.split('|').nth(1)).collect();
        for field in Field::ALL {
            assert!(described.iter().any(|names| names.contains(&format!("`{}`", field.name()))), "{field:?}");
        }
    }
}
