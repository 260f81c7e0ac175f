//! What every call from C goes through: its pointers on the way in, and its result code and message on the way out.

use std::{
    cell::RefCell,
    ffi::{CStr, CString, c_char},
    mem::{ManuallyDrop, MaybeUninit},
    panic::{self, AssertUnwindSafe},
};

use tilebase::{Error, internal::explain};

/// `tilebase_result`
#[repr(C)]
#[derive(Clone, Copy)]
pub(crate) enum Code {
    Ok,
    InvalidBoard,
    IllegalMove,
    BadRequest,
    NullPointer,
    NoAnswer,
    SystemError,
    InternalError,
    Cancelled,
}

pub(crate) struct Failure {
    pub code: Code,
    pub message: String,
}

/// An option as C spells it.
pub(crate) fn as_option(name: &str, value: Option<&str>) -> String {
    value.map_or_else(|| format!("the option `{name}`"), |value| format!("the option `{name}` as `{value}`"))
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        let code = match error {
            Error::InvalidBoard(_) => Code::InvalidBoard,
            Error::BadRequest(_) => Code::BadRequest,
            Error::Unsupported(_) | Error::Timeout => Code::NoAnswer,
            Error::Cancelled => Code::Cancelled,
            _ => Code::SystemError,
        };
        Failure { code, message: explain(&error, as_option) }
    }
}

/// What the calling thread was last told. `None` is empty text.
#[derive(Default)]
struct Messages {
    error: Option<CString>,
    notes: Option<CString>,
}

/// Frees a thread's messages when it ends.
struct Sweeper;

impl Drop for Sweeper {
    fn drop(&mut self) {
        MESSAGES.with(|messages| messages.take());
    }
}

thread_local! {
    /// It has no destructor, so it is still there for a call from `atexit` or from another destructor.
    static MESSAGES: ManuallyDrop<RefCell<Messages>> = ManuallyDrop::default();
    static SWEEPER: Sweeper = const { Sweeper };
}

fn with_messages<T>(work: impl FnOnce(&mut Messages) -> T) -> T {
    // If the sweeper has run already, the thread is ending, and its last messages are not freed.
    _ = SWEEPER.try_with(|_| ());
    MESSAGES.with(|messages| work(&mut messages.borrow_mut()))
}

/// Adds to what there is to say beside the present call's result, a line for each.
pub(crate) fn note(notes: impl IntoIterator<Item = String>) {
    with_messages(|messages| {
        for note in notes {
            let earlier = messages.notes.take().unwrap_or_default();
            messages.notes = Some(to_c([earlier.as_bytes(), note.as_bytes(), b"\n"].concat()));
        }
    });
}

/// Runs a call, and lets no panic out.
pub(crate) fn guard(call: impl FnOnce() -> Result<(), Failure>) -> Code {
    let broken = |_| Err(Failure { code: Code::InternalError, message: "tilebase has a bug, and gave up".into() });
    let Err(Failure { code, message }) = panic::catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(broken) else {
        return Code::Ok;
    };
    with_messages(|messages| messages.error = Some(to_c(message)));
    code
}

/// Where a call puts what it makes.
pub(crate) type Out<'a, T> = Option<&'a mut MaybeUninit<T>>;

/// Runs a call that makes something for the caller to free. After a failure, that is null.
pub(crate) fn make<T>(out: Out<Option<Box<T>>>, call: impl FnOnce() -> Result<T, Failure>) -> Code {
    guard(|| {
        with_messages(|messages| messages.notes = None);
        let out = required(out, "the result's place")?.write(None);
        *out = Some(call()?.into());
        Ok(())
    })
}

pub(crate) fn required<T>(pointer: Option<T>, name: &str) -> Result<T, Failure> {
    pointer.ok_or_else(|| Failure { code: Code::NullPointer, message: format!("{name} is a null pointer") })
}

/// A string that C lends for one call, or null. Only C makes these.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub(crate) struct Text(*const c_char);

impl Text {
    /// Bytes that are not UTF-8 become a character that no board or move has.
    pub fn optional(self) -> Option<String> {
        // SAFETY: The header requires a string that ends in a zero byte, and lasts for the call.
        (!self.0.is_null()).then(|| unsafe { CStr::from_ptr(self.0) }.to_string_lossy().into())
    }

    pub fn read(self, name: &str) -> Result<String, Failure> {
        required(self.optional(), name)
    }
}

/// Strings that end at a null one. It may be null itself.
#[repr(transparent)]
pub(crate) struct Texts(*const Text);

impl Texts {
    pub fn read(&self) -> Vec<String> {
        // SAFETY: The header requires that null entry, and nothing past it is read.
        let entry = |place: usize| unsafe { self.0.add(place).read() }.optional();
        if self.0.is_null() { Vec::new() } else { (0..).map_while(entry).collect() }
    }
}

pub(crate) fn to_c(text: impl Into<Vec<u8>>) -> CString {
    CString::new(text).expect("text from C has no zero byte, and tilebase adds none")
}

pub(crate) fn pointer_to(text: Option<&CString>) -> *const c_char {
    text.map_or(std::ptr::null(), |text| text.as_ptr())
}

#[unsafe(no_mangle)]
extern "C" fn tilebase_last_error() -> *const c_char {
    with_messages(|messages| messages.error.as_deref().unwrap_or_default().as_ptr())
}

#[unsafe(no_mangle)]
extern "C" fn tilebase_last_notes() -> *const c_char {
    with_messages(|messages| messages.notes.as_deref().unwrap_or_default().as_ptr())
}

#[unsafe(no_mangle)]
extern "C" fn tilebase_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
