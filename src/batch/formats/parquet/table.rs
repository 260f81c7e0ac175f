//! A Parquet file as a table, of which only the leaves that are wanted are decoded.

use std::sync::Arc;

use super::{
    file::{Origin, ParquetFile},
    leaf::{LeafReader, batch_rows},
    nesting,
    nesting::Depth,
    types::Node,
};
use crate::{
    batch::formats::columnar::{
        cells::{Speller, followed},
        rows::{Batch, Batches, Table, Wanted},
    },
    error::Result,
};

impl Table for Arc<ParquetFile> {
    fn names(&self) -> Vec<String> {
        self.columns.iter().map(|column| column.field.name().into()).collect()
    }

    fn read(&self, wanted: Vec<Wanted>, most_rows: usize) -> Batches {
        let select = |wanted: &Wanted| {
            let (node, depth, keys) =
                nesting::descend(&self.columns[wanted.column].node, Depth::default(), wanted.keys.as_deref());
            Selection { node: node.clone(), depth, keys: keys.map(String::from), leaves: Vec::new() }
        };
        let mut reader = BatchReader {
            file: self.clone(),
            selections: wanted.iter().map(select).collect(),
            most_rows,
            row_groups: self.row_groups().collect::<Vec<_>>().into_iter(),
            row_group: 0,
            rows_left: 0,
        };
        Box::new(std::iter::from_fn(move || reader.next().transpose()))
    }

    fn origin(&self, columns: Vec<usize>, row_group: Option<usize>) -> Option<Origin> {
        Some(Origin { file: self.clone(), columns, row_group })
    }
}

/// A node that is wanted, with any part of a dotted path that goes on inside its values.
struct Selection {
    node: Node,
    depth: Depth,
    keys: Option<String>,
    /// The readers of the node's leaves in the row group in hand.
    leaves: Vec<LeafReader>,
}

impl Selection {
    fn read(&mut self, file: &ParquetFile, rows: usize) -> Result<Speller> {
        let mut entries = self.leaves.iter_mut().map(|leaf| leaf.read(file, rows)).collect::<Result<Vec<_>>>()?;
        let whole = nesting::spell(&self.node, self.depth, &mut entries, rows).ok_or_else(|| file.inconsistent())?;
        Ok(match &self.keys {
            Some(keys) => followed(whole, keys),
            None => whole,
        })
    }
}

struct BatchReader {
    file: Arc<ParquetFile>,
    selections: Vec<Selection>,
    most_rows: usize,
    /// The row groups after the one in hand.
    row_groups: std::vec::IntoIter<usize>,
    row_group: usize,
    rows_left: usize,
}

impl BatchReader {
    fn next(&mut self) -> Result<Option<Batch>> {
        let file = &*self.file;
        if self.rows_left == 0 {
            let Some(row_group) = self.row_groups.next() else { return Ok(None) };
            self.row_group = row_group;
            self.rows_left = file.rows(row_group)?;
            for Selection { node, leaves, .. } in &mut self.selections {
                *leaves =
                    node.leaves.clone().map(|leaf| LeafReader::new(file, row_group, leaf)).collect::<Result<_>>()?;
            }
        }
        let leaves = self.selections.iter().flat_map(|selection| selection.node.leaves.clone());
        let count = batch_rows(file, self.row_group, leaves)?.min(self.most_rows).min(self.rows_left);
        self.rows_left -= count;
        let cells = self.selections.iter_mut().map(|selection| selection.read(file, count).map(Some));
        Ok(Some(Batch { count, cells: cells.collect::<Result<_>>()?, row_group: Some(self.row_group) }))
    }
}
