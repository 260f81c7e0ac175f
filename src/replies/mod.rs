//! Finds the final answer in a reply that has prose around it. `notation/answer` then reads that answer.
//!
//! To `extract` it, this finds every `candidate`, which is any stretch that has the `form` of an answer, and ranks it by
//! how it is marked. The reply is cut at its `marks`, such as tags and fences, and into `lines`. Lines of moves are joined
//! as `steps`, and the `prose` between them is searched for `labels` and for mentions of moves. One rule then picks the
//! final answer among the candidates, or refuses to.

mod candidate;
pub(crate) mod extract;
mod form;
mod labels;
mod latex;
mod lines;
mod marks;
mod prose;
mod steps;
