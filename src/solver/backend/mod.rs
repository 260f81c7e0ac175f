//! The engines, as the driver sees them. Each file is one [`Backend`](interface::Backend), and a plan chooses among
//! them.

pub(crate) mod interface;
pub(super) mod layers;
pub(super) mod relabelled;
pub(super) mod sliding;
#[cfg(test)]
mod tests;
