//! Draws boards. A seed must give the same boards in every release, so nothing here may depend on the
//! tables at hand, the threads or the clock, and the order of the draws is fixed; tests pin it.

pub(crate) mod draw;
pub(crate) mod generate;
pub(crate) mod request;
