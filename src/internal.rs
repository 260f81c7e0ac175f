//! All that the other crates of the workspace use, beyond the public interface. They are released together with
//! this one, so any of it may change in any release.

#[cfg(feature = "hosted")]
pub use crate::platform::host::Host;
pub use crate::{
    engine::search::share::Share,
    escape::quote,
    platform::clock::fresh_seed,
    puzzle::size::MOST_CELLS,
    session::{
        advice::explain,
        door::{Answered, Question, Session},
        fields::{Field, Plain},
        game::{Cell, Push, Standing, WrittenGame},
        many::{DrawnCells, FIRST_CHARACTER},
        settings::{
            SETTINGS, Setter, Setting, Settings, SettingsBuilder, Topic, find_choice, read_distances, read_seconds,
        },
    },
    solver::{
        arrays::{Boards, Rows},
        checkpoint::file::CheckpointLock,
        driver::ShareResult,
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

/// The router's network, for its trainer.
pub mod network {
    pub use crate::{
        engine::route::{
            beam::FINISHED,
            slides::{Ranking, TileMove},
            sliding::{
                network::{Learned, MOVE, Network},
                surroundings::{CELLS, SURROUNDINGS, Surroundings},
            },
        },
        kernel::{Kernel, network::layers::*},
        platform::rng::Rng,
        puzzle::slide::SlideBoard,
    };
}
