//! The C library. `c/include/tilebase.h` has its interface, and says what each pointer must be.
//!
//! Each function takes its pointers as references that may be absent, so only reading text is unsafe here.

#![expect(unsafe_code, reason = "it exports functions, and reads C's strings")]

mod boundary;
mod cancel;
mod game;
mod record;
mod solver;
