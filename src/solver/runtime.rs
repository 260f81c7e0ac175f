//! What a query runs on, and how far it may go.

use std::{sync::Arc, time::Duration};

use crate::{
    engine::slide::alignment::TABLE_CELLS,
    platform::control::Control,
    puzzle::{
        outcome::{Effort, MaxDistance},
        size::Size,
    },
    store::tables::TableStore,
};

/// With [`MaxDistance::Auto`], the search of a board of over 16 cells stops at this many moves, or this many nodes.
const AUTO_MOVES: u32 = 60;
const AUTO_NODES: u64 = 16_000_000;

#[derive(Clone)]
pub(super) struct Runtime {
    pub store: Arc<TableStore>,
    pub control: Control,
    pub time_limit: Option<Duration>,
    pub max_distance: MaxDistance,
    pub effort: Effort,
    pub extract: bool,
}

/// How far the search for one sliding board may go.
#[derive(Clone, Copy)]
pub(super) struct Limits {
    pub moves: u32,
    pub nodes: Option<u64>,
}

impl Runtime {
    pub fn limits(&self, size: Size) -> Limits {
        match self.max_distance {
            MaxDistance::Auto if size.cells() > TABLE_CELLS => Limits { moves: AUTO_MOVES, nodes: Some(AUTO_NODES) },
            MaxDistance::Moves(moves) => Limits { moves, nodes: None },
            MaxDistance::Auto | MaxDistance::Unlimited => Limits { moves: u32::MAX, nodes: None },
        }
    }
}
