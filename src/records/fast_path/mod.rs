//! The fast path of every format: 3×3 boards in records that all look alike.
//!
//! It knows nothing of how boards or fields are written. It is compiled from one record that the general reader has read,
//! and from records that the general writer has written. It then takes records for as long as they fit that template and
//! are valid, and leaves any other to the general reader. So it changes the speed and nothing else.

mod cells;
mod frames;
mod gaps;
pub(super) mod path;
