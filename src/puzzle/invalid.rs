//! The error for what is no board. Each layer that finds such faults has an enum of its own kinds of [`Flaw`].

use std::{
    fmt,
    panic::{RefUnwindSafe, UnwindSafe},
    sync::Arc,
};

/// How a front end writes an option, with a value or without: `--size 3x3` in the command, `size="3x3"` in Python.
pub(crate) type OptionSpelling = fn(name: &str, value: Option<&str>) -> String;

/// One way of not being a board. It displays as what was found and what was expected, and names no option.
pub(crate) trait Flaw: fmt::Display + fmt::Debug + Send + Sync + UnwindSafe + RefUnwindSafe + 'static {
    /// The rest of the sentence, for a front end that has an option that would help.
    fn advice(&self, _spell: OptionSpelling) -> Option<String> {
        None
    }
}

/// Why some text or some cells are not a board, in words for the person who wrote them.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct InvalidBoard(Arc<dyn Flaw>);

impl<F: Flaw> From<F> for InvalidBoard {
    #[cold]
    fn from(flaw: F) -> InvalidBoard {
        InvalidBoard(Arc::new(flaw))
    }
}

impl PartialEq for InvalidBoard {
    fn eq(&self, other: &InvalidBoard) -> bool {
        self.to_string() == other.to_string()
    }
}

impl Eq for InvalidBoard {}

impl InvalidBoard {
    /// The same error, after the place where it was met.
    pub(crate) fn at(self, place: impl Into<String>) -> InvalidBoard {
        Placed { place: place.into(), cause: self }.into()
    }

    /// The message with any advice, which names options as the front end spells them.
    pub(crate) fn explain(&self, spell: OptionSpelling) -> String {
        self.to_string() + &self.0.advice(spell).unwrap_or_default()
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{place}: {cause}")]
struct Placed {
    place: String,
    cause: InvalidBoard,
}

impl Flaw for Placed {
    fn advice(&self, spell: OptionSpelling) -> Option<String> {
        self.cause.0.advice(spell)
    }
}
