//! The fields of a board's record, described once: their names, what each needs, and where its value comes from.
use crate::{
    error::{Result, bad_request},
    notation::syntax::ParsedBoard,
    puzzle::{
        board::Board,
        goal::Target,
        invalid::InvalidBoard,
        moves::Move,
        outcome::{Outcome, Wants},
        replay::Play,
        slide::SlideBoard,
        verdict::Review,
    },
};

/// All that is known of one board.
#[derive(Clone, Copy)]
pub(crate) struct Record<'a> {
    pub board: Result<&'a ParsedBoard, &'a InvalidBoard>,
    /// `None` for an invalid board.
    pub outcome: Option<&'a Outcome>,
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

    /// A sliding board and its goal.
    fn slide(&self) -> Option<(&'a SlideBoard, &'a SlideBoard)> {
        let Target::Slide(goal) = self.target? else { return None };
        Some((self.board.ok()?.board.slide()?, goal))
    }
}

/// A field's value, for each front end to put in its own form.
pub(crate) enum Value<'a> {
    Number(u64),
    /// One of a few fixed words.
    Word(&'static str),
    /// Moves that follow one another from the board.
    Path(&'a ParsedBoard, &'a [Move]),
    /// Moves that each start from the board.
    Choices(&'a ParsedBoard, &'a [Move]),
    Board(&'a Board),
    /// The board, and those that these moves lead through.
    Steps(&'a Board, &'a [Move]),
    /// The user's own.
    Text(&'a str),
    Error(&'a InvalidBoard),
}

fn number<'a>(number: u32) -> Value<'a> {
    Value::Number(number.into())
}

/// What a field's value is worked out from.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Origin {
    Input,
    Solver(Wants),
    Reply,
}

/// Each row is a field, its name, its origin, and its value for `record`. In the value, `?` means that there is none.
macro_rules! fields {
    ($record:ident; $($field:ident, $name:literal, $origin:expr, $value:expr;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Field { $($field),* }

        impl Field {
            pub const ALL: &[Field] = &[$(Field::$field),*];

            pub fn name(self) -> &'static str {
                match self { $(Field::$field => $name),* }
            }

            fn origin(self) -> Origin {
                match self { $(Field::$field => $origin),* }
            }

            #[inline(always)]
            pub fn value<'a>(self, $record: &Record<'a>) -> Option<Value<'a>> {
                Some(match self { $(Field::$field => $value),* })
            }
        }
    };
}

fields! { record;
    Status, "status", Origin::Solver(Wants::DISTANCE),
        Value::Word(record.outcome.map_or("invalid", |outcome| outcome.status().name()));
    Distance, "distance", Origin::Solver(Wants::DISTANCE), number(record.outcome?.distance()?.moves());
    Moves, "moves", Origin::Solver(Wants::MOVES), Value::Path(record.board.ok()?, record.outcome?.moves()?);
    Next, "next", Origin::Solver(Wants::NEXT), Value::Choices(record.board.ok()?, record.outcome?.next()?);
    Count, "count", Origin::Solver(Wants::COUNT), Value::Number(record.outcome?.count()?);
    Route, "route", Origin::Solver(Wants::ROUTE), Value::Path(record.board.ok()?, record.outcome?.route()?);
    Upper, "upper", Origin::Solver(Wants::ROUTE), number(record.outcome?.upper()?);
    Lower, "lower", Origin::Solver(Wants::LOWER), number(record.outcome?.lower()?.moves());
    Steps, "steps", Origin::Solver(Wants::ROUTE), Value::Steps(&record.board.ok()?.board, record.outcome?.route()?);
    Manhattan, "manhattan", Origin::Input, number(record.slide().map(|(board, goal)| board.manhattan(goal))?);
    Misplaced, "misplaced", Origin::Input, number(record.slide().map(|(board, goal)| board.misplaced(goal))?);
    Board, "board", Origin::Input, Value::Board(&record.board.ok()?.board);
    File, "file", Origin::Input, Value::Text(record.file?);
    Line, "line", Origin::Input, Value::Number(record.line?);
    Error, "error", Origin::Input, Value::Error(record.board.err()?);
    Verdict, "verdict", Origin::Reply, Value::Word(record.review?.verdict.name());
    Excess, "excess", Origin::Reply, number(record.review?.excess?);
    IllegalStep, "illegal_step", Origin::Reply, number(record.review?.illegal_step?);
    MistakeStep, "mistake_step", Origin::Reply, number(record.review?.mistake_step?);
    Remaining, "remaining", Origin::Reply, number(record.review?.remaining?);
    Played, "played", Origin::Reply, Value::Path(record.board.ok()?, &record.play?.played);
    End, "end", Origin::Reply, Value::Board(&record.play?.end);
}

const DEFAULT: [Field; 3] = [Field::Status, Field::Distance, Field::Moves];
const DEFAULT_FOR_REPLIES: [Field; 4] = [Field::Verdict, Field::Excess, Field::IllegalStep, Field::MistakeStep];

impl Field {
    /// The fields that the user chose, or the default ones.
    pub fn choose(chosen: &[Field], has_replies: bool) -> Result<Vec<Field>> {
        if chosen.is_empty() {
            return Ok(if has_replies { [&DEFAULT[..], &DEFAULT_FOR_REPLIES].concat() } else { DEFAULT.to_vec() });
        }
        for (place, field) in chosen.iter().enumerate() {
            if chosen[..place].contains(field) {
                return Err(bad_request!("the field {} is named twice", field.name()));
            }
            if field.origin() == Origin::Reply && !has_replies {
                return Err(bad_request!(
                    "the field {} is about an answer: use `check`, or `batch --answers`",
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
            Origin::Input | Origin::Reply => all,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manual_describes_every_field() {
        let manual = include_str!("../docs/fields.md");
        let described: Vec<_> = manual.lines().filter_map(|row| row.split('|').nth(1)).collect();
        for field in Field::ALL {
            assert!(described.iter().any(|names| names.contains(&format!("`{}`", field.name()))), "{field:?}");
        }
    }
}
