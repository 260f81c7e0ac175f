//! Gives a column one type in the output, where the files that it comes from, its *shards*, do not quite agree.
//!
//! Writers choose a type by the values at hand. So a column may be required in one shard and optional in the next, or
//! have no type at all in a shard where it is all null. The output takes the type that has room for them all.

use super::{
    arrow_schema::ArrowField,
    file::{FileColumn, ParquetFile},
    pages::cannot_write,
    types::{Meaning, Node, Shape, optional_field, unknown_logical_type},
};
use crate::{
    batch::formats::columnar::column::ColumnType,
    error::{Error, Result, bad_request},
    escape::quote,
};

/// A column as one file has it.
#[derive(Clone)]
pub(super) struct Shard {
    pub file_name: String,
    pub column: FileColumn,
    /// Whether the footer shows that the column has no values, so that its type does not matter.
    pub is_all_null: bool,
    /// The column's type, if it is a partition that comes from the names of folders.
    pub partition: Option<ColumnType>,
}

/// Where one of the output's leaves comes from.
pub(super) struct LeafSource {
    pub leaf: usize,
    /// The output's definition level for each of the shard's. `None` if the chunk can be copied as it is.
    pub new_levels: Option<Vec<u8>>,
}

impl Shard {
    pub fn of(file: &ParquetFile, column: usize) -> Shard {
        let column = file.columns[column].clone();
        let is_null_in = |row_group: usize| {
            let nulls =
                file.chunk(row_group, column.node.leaves.start).statistics().and_then(|all| all.null_count_opt());
            nulls.is_some_and(|nulls| Some(nulls as usize) == file.rows(row_group).ok())
        };
        let is_flat = matches!(column.node.shape, Shape::Leaf(_));
        let partition = file.partition(column.node.leaves.start).filter(|_| is_flat);
        let is_all_null = match partition {
            Some(partition) => partition.value.is_none(),
            None => file.row_groups().all(|row_group| is_flat && is_null_in(row_group)),
        };
        Shard {
            file_name: file.name.clone(),
            column,
            is_all_null,
            partition: partition.map(|partition| partition.kind),
        }
    }

    /// A shard whose type has room for the values of both.
    pub fn join(&self, other: &Shard) -> Result<Shard> {
        // One with values comes first, since its writer knew most about the column.
        let [first, second] = if self.is_all_null && !other.is_all_null { [other, self] } else { [self, other] };
        let candidates = [first.clone(), second.clone(), first.made_optional()?, second.made_optional()?];
        let has_room = |joined: &Shard| self.sources_for(joined).is_ok() && other.sources_for(joined).is_ok();
        candidates.into_iter().find(has_room).ok_or_else(|| other.mismatch(self))
    }

    /// Fails for a logical type that is too new. The library keeps nothing of a logical type that it does not know, and
    /// so cannot write it into a new footer.
    pub fn ensure_type_is_known(&self) -> Result<()> {
        let Some(number) = unknown_logical_type(&self.column.field) else { return Ok(()) };
        Err(bad_request!(
            "{}: the column {} has Parquet's logical type number {number}, which tilebase does not know and cannot copy; \
             leave it out with --keep",
            self.file_name,
            quote(self.column.field.name())
        ))
    }

    fn made_optional(&self) -> Result<Shard> {
        let FileColumn { field, arrow, node } = &self.column;
        // A list in the oldest form is one repeated field, which has no way to be null.
        if field.get_basic_info().repetition() != parquet::basic::Repetition::REQUIRED {
            return Ok(self.clone());
        }
        let column = FileColumn {
            field: optional_field(field).map_err(cannot_write)?.into(),
            arrow: arrow.clone().map(|arrow| ArrowField { is_nullable: true, ..arrow }),
            node: Node { is_optional: true, ..node.clone() },
        };
        Ok(Shard { column, ..self.clone() })
    }

    /// Where in this shard each leaf of the joined type is.
    pub fn sources_for(&self, joined: &Shard) -> Result<Vec<LeafSource>> {
        let (from, to) = (&self.column.node, &joined.column.node);
        let mut sources = Vec::new();
        if fit(from, to, vec![0], &mut sources).is_some() {
            return Ok(sources);
        }
        // A file with no rows has no nulls either.
        if self.is_all_null && (to.is_optional || !from.is_optional) {
            return Ok(only_levels(from, to, &[0]).collect());
        }
        Err(self.mismatch(joined))
    }

    fn mismatch(&self, earlier: &Shard) -> Error {
        let [own, theirs] = [self, earlier].map(|shard| {
            let node = &shard.column.node;
            let differs_there = self.column.node.is_optional != earlier.column.node.is_optional;
            format!("{node}{}", if differs_there && !node.is_optional { " not null" } else { "" })
        });
        bad_request!(
            "the column {} is {own:.200} in {}, but {theirs:.200} in {}; give it one type, or leave it out with --keep",
            quote(self.column.field.name()),
            self.file_name,
            earlier.file_name
        )
    }
}

/// Adds a source for each leaf of `to`. `levels` has the new definition level for each old one above these nodes.
/// `None` if `to` has no room for the values of `from`.
fn fit(from: &Node, to: &Node, mut levels: Vec<u8>, sources: &mut Vec<LeafSource>) -> Option<()> {
    if matches!(&from.shape, Shape::Leaf(scalar) if scalar.meaning == Meaning::Null)
        && !matches!((&from.shape, &to.shape), (Shape::Leaf(own), Shape::Leaf(theirs)) if own == theirs)
    {
        return to.is_optional.then(|| sources.extend(only_levels(from, to, &levels)));
    }
    let add_layer = |levels: &mut Vec<u8>| levels.push(levels[levels.len() - 1] + 1);
    match (from.is_optional, to.is_optional) {
        (true, true) => add_layer(&mut levels),
        // What was always there now counts as one more layer that is.
        (false, true) => *levels.last_mut()? += 1,
        (true, false) => return None,
        (false, false) => {}
    }
    match (&from.shape, &to.shape) {
        (Shape::Leaf(own), Shape::Leaf(theirs)) if own == theirs => {
            let is_unchanged = levels.iter().copied().eq(0..levels.len() as u8);
            sources.push(LeafSource { leaf: from.leaves.start, new_levels: (!is_unchanged).then_some(levels) });
            Some(())
        }
        (Shape::List(own, form), Shape::List(theirs, their_form))
            if form == their_form || their_form.length.is_none() && form.tensor.is_none() =>
        {
            add_layer(&mut levels);
            fit(own, theirs, levels, sources)
        }
        (Shape::Map(own), Shape::Map(theirs)) => {
            add_layer(&mut levels);
            own.iter().zip(theirs.iter()).try_for_each(|(own, theirs)| fit(own, theirs, levels.clone(), sources))
        }
        (Shape::Struct(own), Shape::Struct(theirs)) if own.len() == theirs.len() => {
            theirs.iter().try_for_each(|(name, theirs)| {
                let (_, own) = own.iter().find(|(own_name, _)| own_name == name)?;
                fit(own, theirs, levels.clone(), sources)
            })
        }
        _ => None,
    }
}

/// For a node that is always null: every leaf of `to` has its levels, and no values.
fn only_levels(from: &Node, to: &Node, levels: &[u8]) -> impl Iterator<Item = LeafSource> {
    to.leaves.clone().map(|_| LeafSource { leaf: from.leaves.start, new_levels: Some(levels.to_vec()) })
}
