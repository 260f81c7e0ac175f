//! All that the other crates of the workspace use, beyond the public interface. They are released together with
//! this one, so any of it may change in any release.

pub use crate::{
    escape::quote,
    platform::clock::fresh_seed,
    puzzle::size::MOST_CELLS,
    session::{
        advice::explain,
        door::{Answered, Question, Session},
        fields::{Field, Plain},
        game::{Cell, Standing, WrittenGame},
        many::{DrawnCells, FIRST_CHARACTER},
        settings::{
            SETTINGS, Setter, Setting, Settings, SettingsBuilder, Topic, find_choice, read_distances, read_seconds,
        },
    },
    solver::{
        arrays::{Boards, Rows},
        sample::request::Sample,
    },
};

/// A batch over a table in memory, whose columns the binding spells.
#[cfg(feature = "cli")]
pub mod table {
    pub use crate::batch::{
        formats::columnar::{
            cells,
            column::{self, ColumnType},
            labels::NamedColumn,
            moments::{Temporal, Unit},
            rows::{Batch, Batches, Table, Wanted},
            tensor::Tensor,
        },
        in_memory::{ColumnNames, label},
    };
}
