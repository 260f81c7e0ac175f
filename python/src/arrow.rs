//! Arrow's arrays, which is how Python's tables come and go.

use std::{ops::Range, sync::Arc};

use arrow_array::{
    Array, ArrayRef, GenericListArray, Int64Array, OffsetSizeTrait, RecordBatch,
    builder::{ListBuilder, StringBuilder},
    cast::AsArray,
    downcast_integer_array,
    types::*,
};
use arrow_schema::{DataType, Field, SchemaRef, TimeUnit};

use tilebase::internal::table::{
    Batch, Batches, ColumnType, NamedColumn, Table, Temporal, Tensor, Unit, Wanted, cells, cells::Speller, column,
};

pub(crate) struct ArrowTable {
    pub schema: SchemaRef,
    pub batches: Vec<RecordBatch>,
}

impl Table for ArrowTable {
    fn names(&self) -> Vec<String> {
        self.schema.fields().iter().map(|field| field.name().clone()).collect()
    }

    fn read(&self, wanted: Vec<Wanted>, most_rows: usize) -> Batches {
        let slices = move |batch: RecordBatch| {
            let rows = batch.num_rows();
            (0..rows).step_by(most_rows).map(move |first| batch.slice(first, most_rows.min(rows - first)))
        };
        let spelt = move |batch: RecordBatch| {
            let column = |Wanted { column, keys }: &Wanted| {
                spell_path(batch.schema().field(*column), batch.column(*column), keys.as_deref())
            };
            Ok(Batch { count: batch.num_rows(), cells: wanted.iter().map(column).collect(), row_group: None })
        };
        Box::new(self.batches.clone().into_iter().flat_map(slices).map(spelt))
    }
}

/// As [`spell`], for the value at the end of a dotted path into each cell.
fn spell_path(field: &Field, array: &dyn Array, keys: Option<&str>) -> Option<Speller> {
    let Some(keys) = keys else { return spell(field, array) };
    let member = |name: &str| {
        let structs = array.as_struct_opt()?;
        structs.fields().find(name).map(|(number, field)| (field, structs.column(number)))
    };
    match cells::first_step(keys, member) {
        Some(((field, member), rest)) => Some(or_null(array, spell_path(field, member, rest)?)),
        None => Some(cells::followed(spell(field, array)?, keys)),
    }
}

/// `None` if the array's type has no spelling.
fn spell(field: &Field, array: &dyn Array) -> Option<Speller> {
    let values = match array.data_type() {
        DataType::Null => return Some(cells::nulls()),
        DataType::Boolean => {
            let array = array.as_boolean().clone();
            cells::booleans(move |row| array.value(row))
        }
        DataType::Float16 => {
            let value = value_at::<Float16Type>(array);
            cells::floats(move |row| value(row).to_f32())
        }
        DataType::Float32 => cells::floats(value_at::<Float32Type>(array)),
        DataType::Float64 => cells::floats(value_at::<Float64Type>(array)),
        DataType::Decimal32(..) => decimals::<Decimal32Type>(array),
        DataType::Decimal64(..) => decimals::<Decimal64Type>(array),
        DataType::Decimal128(..) => decimals::<Decimal128Type>(array),
        DataType::Decimal256(..) => decimals::<Decimal256Type>(array),
        DataType::Utf8 => cells::texts(array.as_string::<i32>().clone(), |texts, row| texts.value(row).as_bytes()),
        DataType::LargeUtf8 => cells::texts(array.as_string::<i64>().clone(), |texts, row| texts.value(row).as_bytes()),
        DataType::Utf8View => cells::texts(array.as_string_view().clone(), |texts, row| texts.value(row).as_bytes()),
        DataType::Binary => cells::texts(array.as_binary::<i32>().clone(), |texts, row| texts.value(row)),
        DataType::LargeBinary => cells::texts(array.as_binary::<i64>().clone(), |texts, row| texts.value(row)),
        DataType::BinaryView => cells::texts(array.as_binary_view().clone(), |texts, row| texts.value(row)),
        DataType::FixedSizeBinary(_) => {
            cells::texts(array.as_fixed_size_binary().clone(), |texts, row| texts.value(row))
        }
        DataType::Dictionary(..) => {
            let dictionary = array.as_any_dictionary();
            let keys = if dictionary.values().is_empty() { Vec::new() } else { dictionary.normalized_keys() };
            cells::picked(spell(field, dictionary.values())?, move |row| keys.get(row).copied())
        }
        DataType::List(item) => lists(item, array.as_list::<i32>())?,
        DataType::LargeList(item) => lists(item, array.as_list::<i64>())?,
        &DataType::FixedSizeList(ref item, length) => {
            let items = spell(item, array.as_fixed_size_list().values())?;
            let places = move |row: usize| row * length as usize..(row + 1) * length as usize;
            match Tensor::of(|key| field.metadata().get(key).map(String::as_str)) {
                Some(tensor) => tensor.spell(items, places),
                None => cells::lists(items, places),
            }
        }
        DataType::Map(..) => {
            let map = array.as_map();
            let (key, value) = map.entries_fields();
            cells::maps(spell(key, map.keys())?, spell(value, map.values())?, between(map.offsets().clone()))
        }
        DataType::Struct(fields) => {
            let members = fields.iter().zip(array.as_struct().columns());
            let members = members.map(|(field, member)| Some((field.name().clone(), spell(field, member)?)));
            cells::structs(members.collect::<Option<_>>()?)
        }
        DataType::Date32 => moments(array, Temporal::Date, Unit::Days),
        DataType::Date64 => moments(array, Temporal::Date, Unit::Milliseconds),
        DataType::Time32(unit) | DataType::Time64(unit) => {
            moments(array, Temporal::Time { has_zone: false }, unit_of(unit))
        }
        DataType::Timestamp(unit, zone) => {
            moments(array, Temporal::Timestamp { has_zone: zone.is_some() }, unit_of(unit))
        }
        DataType::Duration(unit) => moments(array, Temporal::Duration, unit_of(unit)),
        _ => downcast_integer_array! {
            array => {
                let values = array.values().clone();
                cells::integers(move |row| values[row])
            }
            _ => return None
        },
    };
    Some(or_null(array, values))
}

fn or_null(array: &dyn Array, values: Speller) -> Speller {
    match array.logical_nulls().filter(|nulls| nulls.null_count() > 0) {
        None => values,
        Some(nulls) => cells::picked(values, move |row| nulls.is_valid(row).then_some(row)),
    }
}

fn value_at<T: ArrowPrimitiveType>(array: &dyn Array) -> impl Fn(usize) -> T::Native + use<T> {
    let values = array.as_primitive::<T>().values().clone();
    move |row| values[row]
}

fn decimals<T: DecimalType>(array: &dyn Array) -> Speller {
    let array = array.as_primitive::<T>().clone();
    cells::decimals(move |row| array.value_as_string(row))
}

fn lists<T: OffsetSizeTrait>(item: &Field, lists: &GenericListArray<T>) -> Option<Speller> {
    Some(cells::lists(spell(item, lists.values())?, between(lists.offsets().clone())))
}

/// The places of a row's items.
fn between<T: OffsetSizeTrait>(offsets: impl std::ops::Deref<Target = [T]>) -> impl Fn(usize) -> Range<usize> {
    move |row| offsets[row].as_usize()..offsets[row + 1].as_usize()
}

fn unit_of(unit: &TimeUnit) -> Unit {
    match unit {
        TimeUnit::Second => Unit::Seconds,
        TimeUnit::Millisecond => Unit::Milliseconds,
        TimeUnit::Microsecond => Unit::Microseconds,
        TimeUnit::Nanosecond => Unit::Nanoseconds,
    }
}

/// Each is a count of 32 or 64 bits.
fn moments(array: &dyn Array, temporal: Temporal, unit: Unit) -> Speller {
    let data = array.to_data();
    match data.data_type().primitive_width() {
        Some(4) => temporal.spell(unit, move |row| data.buffer::<i32>(0)[row].into()),
        _ => temporal.spell(unit, move |row| data.buffer::<i64>(0)[row]),
    }
}

pub(crate) fn to_array(NamedColumn { kind, column, .. }: &NamedColumn) -> ArrayRef {
    let mut texts = column::texts(&column.values).map(String::from_utf8_lossy);
    let are_there = column.definitions.iter().map(|&definition| definition > 0);
    match kind {
        ColumnType::Integer => {
            let mut integers = column::integers(&column.values);
            Arc::new(Int64Array::from_iter(are_there.map(|is_there| if is_there { integers.next() } else { None })))
        }
        ColumnType::Text => {
            let mut array = StringBuilder::with_capacity(column.definitions.len(), column.values.len());
            are_there.for_each(|is_there| array.append_option(if is_there { texts.next() } else { None }));
            Arc::new(array.finish())
        }
        ColumnType::Texts => {
            let mut array = ListBuilder::new(StringBuilder::new());
            let mut entry = 0;
            for row in column.repetitions.chunk_by(|_, &repetition| repetition > 0) {
                let is_there = column.definitions[entry] > 0;
                array.append_option(is_there.then(|| texts.by_ref().take(row.len()).map(Some)));
                entry += row.len();
            }
            Arc::new(array.finish())
        }
        ColumnType::Float | ColumnType::Boolean => unreachable!("no field is of this kind"),
    }
}
