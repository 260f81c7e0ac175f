//! Exit codes, and which error gives which.

use std::io::ErrorKind;

use super::terminal;
use crate::{batch::request::as_flag, error::Error};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Exit {
    Done = 0,
    No = 1,
    BadInput = 2,
    BadFile = 3,
}

pub(super) fn report(error: &Error) -> Exit {
    if matches!(error, Error::Io { cause, .. } if cause.kind() == ErrorKind::BrokenPipe) {
        return Exit::Done;
    }
    terminal::say(&error.explain(as_flag));
    if matches!(error, Error::Io { .. } | Error::Table { .. }) { Exit::BadFile } else { Exit::BadInput }
}
