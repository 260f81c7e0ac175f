//! `tilebase_cancel`

use crate::boundary::{Code, Out, guard, make, required};
use tilebase::Cancel;

#[unsafe(no_mangle)]
extern "C" fn tilebase_cancel_new(cancel: Out<Option<Box<Cancel>>>) -> Code {
    make(cancel, || Ok(Cancel::new()))
}

#[unsafe(no_mangle)]
extern "C" fn tilebase_cancel_trigger(cancel: Option<&Cancel>) -> Code {
    guard(|| required(cancel, "the token").map(Cancel::cancel))
}

#[unsafe(no_mangle)]
extern "C" fn tilebase_cancel_free(_: Option<Box<Cancel>>) {}
