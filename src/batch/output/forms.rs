//! Writes a worker's records in the [`Form`] of their layout: as lines, as typed columns, or into totals.

use super::layout::{Form, Layout};
use crate::{
    batch::{
        formats::columnar::labels::Labels,
        input::{feed::Block, record::InputRecord},
        pipeline::results::Results,
        request::Request,
    },
    session::fields::Record,
};

pub(in crate::batch) struct Output {
    /// Typed columns, until their piece of the input ends.
    pub labels: Labels,
    /// Room for a record's group in a summary.
    group: Vec<u8>,
}

impl Output {
    pub fn new(request: &Request) -> Output {
        Output { labels: Labels::new(&request.fields, request.style, request.spell()), group: Vec::new() }
    }

    /// `scratch` is the text that `read` points into.
    #[inline]
    pub fn write(
        &mut self,
        layout: &Layout,
        read: &InputRecord,
        scratch: &[u8],
        record: &Record,
        results: &mut Results,
    ) {
        let before = &scratch[read.before.clone()];
        match layout.form {
            Form::Lines => {
                let names = read.names.as_ref().unwrap_or(&layout.names);
                layout.write(&mut results.bytes, [before, &scratch[read.after.clone()]], names, record);
            }
            Form::Columns { .. } => {
                let has_members = layout.echoes || !layout.schema.columns.keep.is_empty();
                self.labels.add(has_members.then_some(before), record);
            }
            Form::Totals => results.totals.add(layout.group(before, record, &mut self.group), record),
        }
    }

    /// Hands any typed columns over, after the last record of a piece of this block.
    pub fn end_piece(&mut self, block: &Block, results: &mut Results) {
        let layout = &block.input.layout;
        if layout.is_typed() {
            results.part = Some(self.labels.take(&layout.names, block.carried.clone()));
        }
    }
}
