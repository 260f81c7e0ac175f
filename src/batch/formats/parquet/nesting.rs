//! Puts nested values together again from the levels of their leaves.
//!
//! Parquet stores only leaves, and gives each entry two levels. The *definition* level counts the optional and repeated
//! layers above the entry that are really there. The *repetition* level is the depth of the list that the entry goes on
//! with, or 0 if it starts a row. For an optional list of optional numbers:
//!
//! | row         | definitions | repetitions | values |
//! |-------------|-------------|-------------|--------|
//! | `[7, null]` | 3, 2        | 0, 1        | 7      |
//! | `[]`        | 1           | 0           |        |
//! | `null`      | 0           | 0           |        |

use std::ops::Range;

use super::{
    leaf::Entries,
    scalars,
    types::{Meaning, Node, Shape},
};
use crate::batch::formats::columnar::cells::{Speller, first_step, lists, maps, nulls, picked, structs};

/// Where a node lies in its column, in levels.
#[derive(Clone, Copy, Default)]
pub(super) struct Depth {
    /// The definition level of an entry that has all the layers above the node.
    definition: i16,
    /// The number of lists above the node.
    repetition: i16,
    /// The definition level of an entry that has an item in the innermost of those lists.
    in_list: i16,
}

impl Depth {
    fn inside(self, node: &Node) -> Depth {
        Depth { definition: self.definition + i16::from(node.is_optional), ..self }
    }

    fn in_next_list(self) -> Depth {
        let definition = self.definition + 1;
        Depth { definition, repetition: self.repetition + 1, in_list: definition }
    }

    /// Whether an entry starts a *slot* at this depth: a row, or an item of the innermost list.
    #[inline]
    fn starts_slot(self, (&definition, &repetition): (&i16, &i16)) -> bool {
        repetition <= self.repetition && definition >= self.in_list
    }
}

/// Follows a dotted path through structs, so that their other members need no decoding. Returns the node that it ends
/// at, its depth, and the rest of the path.
pub(super) fn descend<'a>(node: &'a Node, depth: Depth, keys: Option<&'a str>) -> (&'a Node, Depth, Option<&'a str>) {
    if let (Shape::Struct(members), Some(keys)) = (&node.shape, keys)
        && let Some(((_, member), rest)) = first_step(keys, |key| members.iter().find(|(name, _)| name == key))
    {
        return descend(member, depth.inside(node), rest);
    }
    (node, depth, keys)
}

/// Spells a node's slots, of which there must be `count`, and takes the values out of its `leaves`. `None` if their
/// levels do not agree.
pub(super) fn spell(node: &Node, depth: Depth, leaves: &mut [Entries], count: usize) -> Option<Speller> {
    let Some(first) = leaves.first() else { return Some(nulls()) };
    let inner = depth.inside(node);
    let is_there = presence(first, depth, inner.definition, count)?;
    let spell_part = |part: &Node, depth: Depth, leaves: &mut [Entries], count: usize| {
        spell(part, depth, &mut leaves[part.leaves.start - node.leaves.start..][..part.leaves.len()], count)
    };
    let values = match &node.shape {
        Shape::Leaf(scalar) if scalar.meaning == Meaning::Null => return Some(nulls()),
        Shape::Leaf(scalar) => {
            let values = scalars::spell(std::mem::take(&mut leaves[0].values), &scalar.meaning);
            let Some(is_there) = is_there else { return Some(values) };
            // Nulls take no room among the values.
            let mut free = 0..;
            let places: Vec<_> = is_there.iter().map(|&is_there| if is_there { free.next() } else { None }).collect();
            return Some(picked(values, move |slot| places[slot]));
        }
        Shape::List(item, form) => {
            let (places, item_count) = places_of_items(first, inner)?;
            let items = spell_part(item, inner.in_next_list(), leaves, item_count)?;
            match form.tensor.clone() {
                Some(tensor) => tensor.spell(items, places),
                None => lists(items, places),
            }
        }
        Shape::Map(entry) => {
            let (places, entry_count) = places_of_items(first, inner)?;
            let [keys, values] =
                entry.each_ref().map(|part| spell_part(part, inner.in_next_list(), leaves, entry_count));
            maps(keys?, values?, places)
        }
        Shape::Struct(members) => {
            let member = |(name, part): &(String, Node)| Some((name.clone(), spell_part(part, inner, leaves, count)?));
            structs(members.iter().map(member).collect::<Option<_>>()?)
        }
    };
    Some(match is_there {
        Some(is_there) => picked(values, move |slot| is_there[slot].then_some(slot)),
        None => values,
    })
}

/// For each slot, whether it has a value, which takes the definition level `defined`. It is `None` if all do.
type Presence = Option<Vec<bool>>;

/// Which of a leaf's slots have values. `None` unless there are `count` slots.
fn presence(leaf: &Entries, depth: Depth, defined: i16, count: usize) -> Option<Presence> {
    let slots = || leaf.definitions.iter().zip(&leaf.repetitions).filter(|&entry| depth.starts_slot(entry));
    if slots().count() != count {
        return None;
    }
    let has_nulls = leaf.definitions.iter().min().is_some_and(|&least| least < defined);
    Some(has_nulls.then(|| slots().map(|(&definition, _)| definition >= defined).collect()))
}

/// For lists at this depth, a function from a list's slot to the slots of its items, and the number of those in all.
fn places_of_items(leaf: &Entries, depth: Depth) -> Option<(impl Fn(usize) -> Range<usize> + use<>, usize)> {
    let mut starts = Vec::new();
    let mut items = 0;
    for entry in leaf.definitions.iter().zip(&leaf.repetitions) {
        if depth.starts_slot(entry) {
            starts.push(items);
        }
        items += usize::from(depth.in_next_list().starts_slot(entry));
    }
    starts.push(items);
    (starts[0] == 0).then_some((move |slot: usize| starts[slot]..starts[slot + 1], items))
}
