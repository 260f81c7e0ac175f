//! What a column holds, whichever of Parquet's several ways its writer chose to say so.

use std::{fmt, ops::Range};

use parquet::{
    basic::{ConvertedType, LogicalType, Repetition, TimeUnit, Type as Physical},
    schema::types::{Type, TypePtr},
};

use super::arrow_schema::{ArrowField, ArrowType, tag};
use crate::{
    batch::formats::columnar::{
        column::ColumnType,
        moments::{Temporal, Unit},
        tensor::Tensor,
    },
    escape::printable,
};

/// A column, or a part of a nested one.
#[derive(Clone, Debug)]
pub(super) struct Node {
    pub is_optional: bool,
    /// The leaves under it, numbered through the file.
    pub leaves: Range<usize>,
    pub shape: Shape,
}

#[derive(Clone, Debug)]
pub(super) enum Shape {
    Leaf(Scalar),
    List(Box<Node>, ListForm),
    /// The keys and the values.
    Map(Box<[Node; 2]>),
    Struct(Vec<(String, Node)>),
}

/// What Arrow's schema adds about a list.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct ListForm {
    /// The length of every list, if the schema fixes that.
    pub length: Option<i32>,
    pub tensor: Option<Tensor>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Scalar {
    pub physical: Physical,
    /// The length in bytes, for a byte array of fixed length.
    pub length: Option<i32>,
    pub meaning: Meaning,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    /// The values mean what their physical type does. Integers are signed.
    Plain,
    /// There is never a value.
    Null,
    Text,
    /// An integer. One of 128 bits is Polars', and little-endian.
    Integer {
        bits: i32,
        is_signed: bool,
    },
    Decimal {
        precision: i32,
        scale: i32,
    },
    Float16,
    Temporal(Temporal, Unit),
    /// Months, days and milliseconds.
    Interval,
    Uuid,
    /// JSON, a geometry, and any other that means what its bytes do.
    Other(LogicalType),
}

impl Node {
    /// The node for a field. `first_leaf` is the number of its first leaf, and `hint` is what Arrow's schema says of
    /// it.
    pub fn of(field: &Type, hint: Option<&ArrowField>, first_leaf: usize) -> Node {
        match field.get_basic_info().repetition() {
            Repetition::REPEATED => {
                let item = Node::of_one(field, false, child(hint, 0), first_leaf);
                Node { is_optional: false, leaves: item.leaves.clone(), shape: list(item, hint) }
            }
            repetition => Node::of_one(field, repetition == Repetition::OPTIONAL, hint, first_leaf),
        }
    }

    /// The node for one value of the field, even if the field is repeated.
    fn of_one(field: &Type, is_optional: bool, hint: Option<&ArrowField>, first_leaf: usize) -> Node {
        let leaves = first_leaf..first_leaf + count_leaves(field);
        if field.is_primitive() {
            return Node { is_optional, leaves, shape: Shape::Leaf(Scalar::of(field, hint.map(|hint| &hint.kind))) };
        }
        let is_repeated = |field: &Type| field.get_basic_info().repetition() == Repetition::REPEATED;
        let shape = match (field.get_basic_info().converted_type(), field.get_fields()) {
            (ConvertedType::LIST, [repeated]) if is_repeated(repeated) => {
                let item = match wrapped_item(field, repeated) {
                    Some(item) => Node::of(item, child(hint, 0), first_leaf),
                    None => Node::of_one(repeated, false, child(hint, 0), first_leaf),
                };
                list(item, hint)
            }
            (ConvertedType::MAP | ConvertedType::MAP_KEY_VALUE, [entry]) if is_repeated(entry) && entry.is_group() => {
                let parts = members(entry.get_fields(), child(hint, 0), first_leaf);
                match &parts[..] {
                    [(_, key), (_, value)] => Shape::Map(Box::new([key.clone(), value.clone()])),
                    [(_, key)] => list(key.clone(), None),
                    _ => list(Node { is_optional: false, leaves: leaves.clone(), shape: Shape::Struct(parts) }, None),
                }
            }
            (_, fields) => Shape::Struct(members(fields, hint, first_leaf)),
        };
        Node { is_optional, leaves, shape }
    }

    /// The node's type, if it is a flat column of a type that tilebase makes.
    pub fn kind(&self) -> Option<ColumnType> {
        let Shape::Leaf(Scalar { physical, meaning, .. }) = &self.shape else { return None };
        match (physical, meaning) {
            (Physical::INT64, Meaning::Plain) => Some(ColumnType::Integer),
            (Physical::DOUBLE, _) => Some(ColumnType::Float),
            (Physical::BOOLEAN, _) => Some(ColumnType::Boolean),
            (_, Meaning::Text) => Some(ColumnType::Text),
            _ => None,
        }
    }
}

fn child(hint: Option<&ArrowField>, number: usize) -> Option<&ArrowField> {
    hint?.children.get(number)
}

fn count_leaves(field: &Type) -> usize {
    if field.is_primitive() { 1 } else { field.get_fields().iter().map(|field| count_leaves(field)).sum() }
}

fn members(fields: &[TypePtr], hint: Option<&ArrowField>, mut first_leaf: usize) -> Vec<(String, Node)> {
    let member = |(number, field): (usize, &TypePtr)| {
        let node = Node::of(field, child(hint, number), first_leaf);
        first_leaf = node.leaves.end;
        (field.name().to_string(), node)
    };
    fields.iter().enumerate().map(member).collect()
}

/// The item inside a list's wrapper. A list has a repeated group that wraps its item. In the older forms that Parquet's
/// specification lists, the repeated field is itself the item.
fn wrapped_item<'a>(list: &Type, repeated: &'a Type) -> Option<&'a Type> {
    let is_old_name = repeated.name() == "array" || repeated.name() == format!("{}_tuple", list.name());
    if repeated.is_primitive() || is_old_name {
        return None;
    }
    let [item] = repeated.get_fields() else { return None };
    (item.get_basic_info().repetition() != Repetition::REPEATED).then_some(item)
}

fn list(item: Node, hint: Option<&ArrowField>) -> Shape {
    let form = |hint: &ArrowField| ListForm {
        length: hint.kind.parameters.first().copied(),
        tensor: Tensor::of(|key| hint.note(key)),
    };
    Shape::List(Box::new(item), hint.filter(|hint| hint.kind.tag == tag::FIXED_LIST).map(form).unwrap_or_default())
}

impl Scalar {
    fn of(field: &Type, hint: Option<&ArrowType>) -> Scalar {
        let &Type::PrimitiveType { physical_type: physical, type_length, .. } = field else { unreachable!() };
        let length = (physical == Physical::FIXED_LEN_BYTE_ARRAY).then_some(type_length);
        let meaning = match (stated_meaning(field), physical) {
            (_, Physical::INT96) => {
                let has_zone = hint.is_some_and(|hint| hint.zone.is_some());
                Meaning::Temporal(Temporal::Timestamp { has_zone }, Unit::Nanoseconds)
            }
            (Meaning::Integer { bits: 32, is_signed: true }, Physical::INT32)
            | (Meaning::Integer { bits: 64, is_signed: true }, Physical::INT64)
            | (Meaning::Plain, _) => {
                hint.and_then(|hint| hinted_meaning(hint, physical, length)).unwrap_or(Meaning::Plain)
            }
            // Arrow's times have no zone, though some of its writers mark them as in UTC.
            (Meaning::Temporal(Temporal::Time { .. }, unit), _) if hint.is_some_and(|hint| hint.tag == tag::TIME) => {
                Meaning::Temporal(Temporal::Time { has_zone: false }, unit)
            }
            (stated, _) => stated,
        };
        Scalar { physical, length, meaning }
    }
}

/// What a field's values mean, by its logical type, or else by the *converted* type that older writers give instead.
fn stated_meaning(field: &Type) -> Meaning {
    let unit = |unit: &TimeUnit| match unit {
        TimeUnit::MILLIS => Unit::Milliseconds,
        TimeUnit::MICROS => Unit::Microseconds,
        TimeUnit::NANOS => Unit::Nanoseconds,
    };
    let integer = |bits, is_signed| Meaning::Integer { bits, is_signed };
    let time_of_day = |has_zone, unit| Meaning::Temporal(Temporal::Time { has_zone }, unit);
    let timestamp = |has_zone, unit| Meaning::Temporal(Temporal::Timestamp { has_zone }, unit);
    // The library fills in the converted type wherever there is one for the logical type.
    match (field.get_basic_info().logical_type_ref(), field.get_basic_info().converted_type()) {
        (Some(LogicalType::Unknown), _) => Meaning::Null,
        (Some(LogicalType::Uuid), _) => Meaning::Uuid,
        (Some(LogicalType::Float16), _) => Meaning::Float16,
        (Some(LogicalType::Time(time)), _) => time_of_day(time.is_adjusted_to_u_t_c, unit(&time.unit)),
        (Some(LogicalType::Timestamp(moment)), _) => timestamp(moment.is_adjusted_to_u_t_c, unit(&moment.unit)),
        (_, ConvertedType::UTF8 | ConvertedType::ENUM) => Meaning::Text,
        (_, ConvertedType::JSON) => Meaning::Other(LogicalType::Json),
        (_, ConvertedType::DECIMAL) => Meaning::Decimal { precision: field.get_precision(), scale: field.get_scale() },
        (_, ConvertedType::DATE) => Meaning::Temporal(Temporal::Date, Unit::Days),
        (_, ConvertedType::TIME_MILLIS) => time_of_day(false, Unit::Milliseconds),
        (_, ConvertedType::TIME_MICROS) => time_of_day(false, Unit::Microseconds),
        (_, ConvertedType::TIMESTAMP_MILLIS) => timestamp(true, Unit::Milliseconds),
        (_, ConvertedType::TIMESTAMP_MICROS) => timestamp(true, Unit::Microseconds),
        (_, ConvertedType::INTERVAL) => Meaning::Interval,
        (_, ConvertedType::INT_8) => integer(8, true),
        (_, ConvertedType::INT_16) => integer(16, true),
        (_, ConvertedType::INT_32) => integer(32, true),
        (_, ConvertedType::INT_64) => integer(64, true),
        (_, ConvertedType::UINT_8) => integer(8, false),
        (_, ConvertedType::UINT_16) => integer(16, false),
        (_, ConvertedType::UINT_32) => integer(32, false),
        (_, ConvertedType::UINT_64) => integer(64, false),
        (Some(other), _) => Meaning::Other(other.clone()),
        (None, _) => Meaning::Plain,
    }
}

/// The meaning that Arrow's schema gives, if any. Arrow's types that Parquet lacks are stored as bare numbers or bytes.
fn hinted_meaning(hint: &ArrowType, physical: Physical, length: Option<i32>) -> Option<Meaning> {
    const UNITS: [Unit; 4] = [Unit::Seconds, Unit::Milliseconds, Unit::Microseconds, Unit::Nanoseconds];
    let is_integer = matches!(physical, Physical::INT32 | Physical::INT64);
    let temporal = |temporal, unit: i32| Some(Meaning::Temporal(temporal, *UNITS.get(unit as usize)?));
    match (hint.tag, &hint.parameters[..]) {
        (tag::INT, &[128, signed]) if length == Some(16) => {
            Some(Meaning::Integer { bits: 128, is_signed: signed == 1 })
        }
        (tag::DATE, &[unit]) if physical == Physical::INT64 => temporal(Temporal::Date, unit),
        (tag::TIME, &[unit, _]) if is_integer => temporal(Temporal::Time { has_zone: false }, unit),
        (tag::TIMESTAMP, &[unit]) if is_integer => {
            temporal(Temporal::Timestamp { has_zone: hint.zone.is_some() }, unit)
        }
        (tag::DURATION, &[unit]) if is_integer => temporal(Temporal::Duration, unit),
        _ => None,
    }
}

/// The number of the first logical type in a field or its parts that the library does not know.
pub(super) fn unknown_logical_type(field: &Type) -> Option<i16> {
    match field.get_basic_info().logical_type_ref() {
        Some(&LogicalType::_Unknown { field_id }) => Some(field_id),
        _ if field.is_primitive() => None,
        _ => field.get_fields().iter().find_map(|part| unknown_logical_type(part)),
    }
}

/// The field for a column that tilebase makes.
pub(super) fn field_of_kind(name: &str, kind: ColumnType) -> TypePtr {
    let primitive = |physical| Type::primitive_type_builder(name, physical).with_repetition(Repetition::OPTIONAL);
    let field = match kind {
        ColumnType::Integer => primitive(Physical::INT64).build(),
        ColumnType::Float => primitive(Physical::DOUBLE).build(),
        ColumnType::Boolean => primitive(Physical::BOOLEAN).build(),
        ColumnType::Text => primitive(Physical::BYTE_ARRAY).with_logical_type(Some(LogicalType::String)).build(),
        ColumnType::Texts => {
            let wrapper = Type::group_type_builder("list").with_repetition(Repetition::REPEATED);
            wrapper.with_fields(vec![field_of_kind("element", ColumnType::Text)]).build().and_then(|wrapper| {
                let list = Type::group_type_builder(name).with_repetition(Repetition::OPTIONAL);
                list.with_logical_type(Some(LogicalType::List)).with_fields(vec![wrapper.into()]).build()
            })
        }
    };
    field.expect("each is a sound type").into()
}

/// The same field, but one that may be null.
pub(super) fn optional_field(field: &Type) -> parquet::errors::Result<Type> {
    let about = field.get_basic_info();
    let id = about.has_id().then(|| about.id());
    match *field {
        Type::PrimitiveType { physical_type, type_length, scale, precision, .. } => {
            Type::primitive_type_builder(about.name(), physical_type)
                .with_repetition(Repetition::OPTIONAL)
                .with_converted_type(about.converted_type())
                .with_logical_type(about.logical_type_ref().cloned())
                .with_length(type_length)
                .with_scale(scale)
                .with_precision(precision)
                .with_id(id)
                .build()
        }
        Type::GroupType { ref fields, .. } => Type::group_type_builder(about.name())
            .with_repetition(Repetition::OPTIONAL)
            .with_converted_type(about.converted_type())
            .with_logical_type(about.logical_type_ref().cloned())
            .with_fields(fields.clone())
            .with_id(id)
            .build(),
    }
}

/// For messages, as in `list<int64>`.
impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let inner = |node: &Node| format!("{node}{}", if node.is_optional { "" } else { " not null" });
        match &self.shape {
            Shape::Leaf(scalar) => scalar.fmt(f),
            Shape::List(item, ListForm { length: None, .. }) => write!(f, "list<{}>", inner(item)),
            Shape::List(item, ListForm { length: Some(length), tensor }) => {
                write!(f, "{}<{}, {length}>", if tensor.is_some() { "tensor" } else { "list" }, inner(item))
            }
            Shape::Map(entry) => write!(f, "map<{}, {}>", entry[0], inner(&entry[1])),
            Shape::Struct(members) => {
                let member = |(name, node): &(String, Node)| format!("{}: {}", printable(name), inner(node));
                write!(f, "struct<{}>", members.iter().map(member).collect::<Vec<_>>().join(", "))
            }
        }
    }
}

impl fmt::Display for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let stored = match self.length {
            Some(length) => format!("{length} bytes"),
            None => self.physical.to_string(),
        };
        let words = match &self.meaning {
            Meaning::Plain => stored,
            Meaning::Text => "string".into(),
            Meaning::Integer { bits, is_signed } => format!("{}int{bits}", if *is_signed { "" } else { "u" }),
            Meaning::Decimal { precision, scale } => format!("decimal({precision}, {scale}) as {stored}"),
            Meaning::Temporal(Temporal::Timestamp { has_zone }, unit) => {
                format!("timestamp{} in {unit:?} as {stored}", if *has_zone { " with a time zone" } else { "" })
            }
            Meaning::Temporal(Temporal::Time { has_zone }, unit) => {
                format!("time{} in {unit:?}", if *has_zone { " with a time zone" } else { "" })
            }
            Meaning::Temporal(temporal, unit) => format!("{temporal:?} in {unit:?}"),
            Meaning::Other(logical) => format!("{logical:?}"),
            other => format!("{other:?}"),
        };
        f.write_str(&words.to_lowercase())
    }
}
