//! The shift puzzle. Which arrangements of the tiles lie how many moves away depends only on the free lines, so one
//! breadth-first search yields them in layers, live or from the table, and a query tests each layer for its own goal.

pub(crate) mod goal_test;
pub(crate) mod layers;
pub(crate) mod live;
pub(crate) mod search;
pub(crate) mod stored;
