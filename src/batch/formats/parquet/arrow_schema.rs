//! The Arrow schema that pyarrow, pandas and Polars note in a footer, for what Parquet's own types cannot say:
//! categories and their order, time zones, durations, tensors.
//!
//! It is a FlatBuffers message in base64, laid out by Arrow's `Message.fbs` and `Schema.fbs`. Arrow's own reader takes
//! minutes to compile and refuses Polars' 128-bit integers. This one keeps each type as the numbers that define it.

use base64::{Engine, prelude::BASE64_STANDARD};
use flatbuffers::{FlatBufferBuilder, TableFinishedWIPOffset, WIPOffset, field_index_to_field_offset as slot};

use crate::batch::formats::columnar::column::ColumnType;

pub(super) const KEY: &str = "ARROW:schema";
/// Fields are nested no deeper than this.
pub(super) const DEEPEST: usize = 64;

/// What stands before the length of a message in all but the oldest files.
const CONTINUATION: [u8; 4] = [0xff; 4];
const VERSION_5: i16 = 4;
const HOLDS_A_SCHEMA: u8 = 1;

/// The tags of the types that are named here.
pub(super) mod tag {
    pub const INT: u8 = 2;
    pub const FLOAT: u8 = 3;
    pub const UTF8: u8 = 5;
    pub const BOOL: u8 = 6;
    pub const DECIMAL: u8 = 7;
    pub const DATE: u8 = 8;
    pub const TIME: u8 = 9;
    pub const TIMESTAMP: u8 = 10;
    pub const INTERVAL: u8 = 11;
    pub const LIST: u8 = 12;
    pub const UNION: u8 = 14;
    pub const FIXED_BINARY: u8 = 15;
    pub const FIXED_LIST: u8 = 16;
    pub const MAP: u8 = 17;
    pub const DURATION: u8 = 18;
    pub const LAST: u8 = 26;
}

/// The width in bytes and the default of each of a type's parameters. `None` for a type that is not known.
fn parameters_of(tag: u8) -> Option<&'static [(usize, i32)]> {
    Some(match tag {
        // Bits, and whether it is signed.
        tag::INT => &[(4, 0), (1, 0)],
        // Precision, scale and bits.
        tag::DECIMAL => &[(4, 0), (4, 0), (4, 128)],
        // A unit and bits.
        tag::TIME => &[(2, 1), (4, 32)],
        // A precision or a unit.
        tag::FLOAT | tag::TIMESTAMP | tag::INTERVAL => &[(2, 0)],
        tag::DATE | tag::DURATION => &[(2, 1)],
        // A length.
        tag::FIXED_BINARY | tag::FIXED_LIST => &[(4, 0)],
        // Whether its keys are sorted.
        tag::MAP => &[(1, 0)],
        0 | tag::UNION => return None,
        ..=tag::LAST => &[],
        _ => return None,
    })
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct ArrowType {
    pub tag: u8,
    pub parameters: Vec<i32>,
    /// A timestamp's time zone.
    pub zone: Option<String>,
}

/// How a column of categories numbers them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Categories {
    index: ArrowType,
    is_ordered: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct ArrowField {
    pub name: String,
    pub is_nullable: bool,
    pub kind: ArrowType,
    pub categories: Option<Categories>,
    pub children: Vec<ArrowField>,
    pub notes: Vec<(String, String)>,
}

impl ArrowType {
    fn new(tag: u8, parameters: &[i32]) -> ArrowType {
        ArrowType { tag, parameters: parameters.into(), zone: None }
    }

    fn signed(bits: i32) -> ArrowType {
        ArrowType::new(tag::INT, &[bits, 1])
    }
}

impl ArrowField {
    pub fn of_kind(name: &str, kind: ColumnType) -> ArrowField {
        const DOUBLE: i32 = 2;
        let children =
            if kind == ColumnType::Texts { vec![ArrowField::of_kind("element", ColumnType::Text)] } else { Vec::new() };
        let kind = match kind {
            ColumnType::Integer => ArrowType::signed(64),
            ColumnType::Float => ArrowType::new(tag::FLOAT, &[DOUBLE]),
            ColumnType::Boolean => ArrowType::new(tag::BOOL, &[]),
            ColumnType::Text => ArrowType::new(tag::UTF8, &[]),
            ColumnType::Texts => ArrowType::new(tag::LIST, &[]),
        };
        ArrowField { name: name.into(), is_nullable: true, kind, categories: None, children, notes: Vec::new() }
    }

    pub fn note(&self, key: &str) -> Option<&str> {
        self.notes.iter().find(|(found, _)| found == key).map(|(_, value)| value.as_str())
    }

    /// Whether the field has categories that only its pages list. Polars lists its own in a note.
    pub fn has_categories_in_pages(&self) -> bool {
        self.categories.is_some() && self.notes.is_empty() || self.children.iter().any(Self::has_categories_in_pages)
    }

    /// Makes room for any categories, in no order.
    pub fn open_categories(&mut self) {
        if let Some(categories) = &mut self.categories {
            *categories = Categories { index: ArrowType::signed(32), is_ordered: false };
            self.notes.clear();
        }
        self.children.iter_mut().for_each(Self::open_categories);
    }
}

/// The fields of a schema. `None` if the note is damaged, or has a type that is not known.
pub(super) fn read(note: &str) -> Option<Vec<ArrowField>> {
    let bytes = BASE64_STANDARD.decode(note).ok()?;
    let schema = schema_in(&bytes)?;
    // Fields may share their children, so a few bytes could otherwise stand for endlessly many.
    let mut fields_allowed = bytes.len();
    schema.tables(1)?.into_iter().map(|field| read_field(field, 0, &mut fields_allowed)).collect()
}

/// A schema's own notes. Some writers put them nowhere else.
pub(super) fn read_own_notes(note: &str) -> Option<Vec<(String, String)>> {
    read_notes(schema_in(&BASE64_STANDARD.decode(note).ok()?)?, 2)
}

fn schema_in(message: &[u8]) -> Option<MessageOffset<'_>> {
    let bytes = message.strip_prefix(&CONTINUATION).unwrap_or(message).get(size_of::<u32>()..)?;
    MessageOffset { bytes, at: 0 }.follow()?.table(2)
}

fn read_notes(table: MessageOffset, field: u16) -> Option<Vec<(String, String)>> {
    let note = |pair: MessageOffset| Some((pair.string(0)?, pair.string(1).unwrap_or_default()));
    table.tables(field).unwrap_or_default().into_iter().map(note).collect()
}

fn read_field(field: MessageOffset, depth: usize, fields_allowed: &mut usize) -> Option<ArrowField> {
    *fields_allowed = fields_allowed.checked_sub(1).filter(|_| depth < DEEPEST)?;
    let categories = field.table(4).map(|encoding| Categories {
        index: encoding.table(1).and_then(|index| read_type(tag::INT, index)).unwrap_or(ArrowType::signed(32)),
        is_ordered: encoding.number(2, 1) == Some(1),
    });
    let child = |child| read_field(child, depth + 1, fields_allowed);
    Some(ArrowField {
        name: field.string(0).unwrap_or_default(),
        is_nullable: field.number(1, 1) == Some(1),
        kind: read_type(field.number(2, 1)? as u8, field.table(3)?)?,
        categories,
        children: field.tables(5).unwrap_or_default().into_iter().map(child).collect::<Option<_>>()?,
        notes: read_notes(field, 6)?,
    })
}

fn read_type(tag: u8, table: MessageOffset) -> Option<ArrowType> {
    let parameter = |(field, &(width, default))| table.number(field, width).unwrap_or(default);
    let parameters = (0..).zip(parameters_of(tag)?).map(parameter).collect();
    Some(ArrowType { tag, parameters, zone: if tag == tag::TIMESTAMP { table.string(1) } else { None } })
}

/// A place in a message. The library reads only with `unsafe` or generated code; here every step is checked.
#[derive(Clone, Copy)]
struct MessageOffset<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl<'a> MessageOffset<'a> {
    fn moved(self, by: isize) -> Option<MessageOffset<'a>> {
        Some(MessageOffset { at: self.at.checked_add_signed(by)?, ..self })
    }

    /// The little-endian number here. Only one of 4 bytes can be negative.
    fn read(self, width: usize) -> Option<i32> {
        let mut number = [0; 4];
        number[..width].copy_from_slice(self.bytes.get(self.at..)?.get(..width)?);
        Some(i32::from_le_bytes(number))
    }

    /// Where the offset that is here points.
    fn follow(self) -> Option<MessageOffset<'a>> {
        self.moved(self.read(4)? as isize)
    }

    /// Where a field of the table here is. A table starts by pointing back at its *vtable*, which has its own length
    /// and the offset of each field.
    fn field(self, field: u16) -> Option<MessageOffset<'a>> {
        let vtable = self.moved(self.read(4)?.checked_neg()? as isize)?;
        vtable.read(2).filter(|&length| length > slot(field).into())?;
        let offset = vtable.moved(slot(field) as isize)?.read(2).filter(|&offset| offset > 0)?;
        self.moved(offset as isize)
    }

    fn number(self, field: u16, width: usize) -> Option<i32> {
        self.field(field)?.read(width)
    }

    fn table(self, field: u16) -> Option<MessageOffset<'a>> {
        self.field(field)?.follow()
    }

    fn string(self, field: u16) -> Option<String> {
        let string = self.table(field)?;
        let bytes = self.bytes.get(string.at + 4..)?.get(..string.read(4)? as usize)?;
        String::from_utf8(bytes.into()).ok()
    }

    fn tables(self, field: u16) -> Option<Vec<MessageOffset<'a>>> {
        let vector = self.table(field)?;
        (1..=vector.read(4)? as isize).map(|item| vector.moved(4 * item)?.follow()).collect()
    }
}

type Written = WIPOffset<TableFinishedWIPOffset>;

/// The note for a schema with these fields. Readers take its copy of the footer's other notes before the footer's own.
pub(super) fn write(fields: &[ArrowField], notes: &[(String, String)]) -> String {
    let mut builder = FlatBufferBuilder::new();
    let mut dictionaries = 0;
    let fields: Vec<_> = fields.iter().map(|field| write_field(&mut builder, field, &mut dictionaries)).collect();
    let fields = builder.create_vector(&fields);
    let notes = write_notes(&mut builder, notes);
    let notes = builder.create_vector(&notes);

    let schema = builder.start_table();
    builder.push_slot_always(slot(1), fields);
    builder.push_slot_always(slot(2), notes);
    let schema = builder.end_table(schema);

    let message = builder.start_table();
    builder.push_slot_always(slot(0), VERSION_5);
    builder.push_slot_always(slot(1), HOLDS_A_SCHEMA);
    builder.push_slot_always(slot(2), schema);
    let message = builder.end_table(message);
    builder.finish_minimal(message);

    let mut body = builder.finished_data().to_vec();
    body.resize(body.len().next_multiple_of(8), 0);
    BASE64_STANDARD.encode([&CONTINUATION[..], &(body.len() as u32).to_le_bytes(), &body].concat())
}

/// `dictionaries` counts the fields with categories so far, since each needs a number of its own.
fn write_field(builder: &mut FlatBufferBuilder, field: &ArrowField, dictionaries: &mut i64) -> Written {
    let name = builder.create_string(&field.name);
    let kind = write_type(builder, &field.kind);
    let categories = field.categories.as_ref().map(|categories| {
        let index = write_type(builder, &categories.index);
        let encoding = builder.start_table();
        builder.push_slot_always(slot(0), *dictionaries);
        builder.push_slot_always(slot(1), index);
        builder.push_slot_always(slot(2), categories.is_ordered);
        *dictionaries += 1;
        builder.end_table(encoding)
    });
    let children: Vec<_> = field.children.iter().map(|child| write_field(builder, child, dictionaries)).collect();
    let children = builder.create_vector(&children);
    let notes = write_notes(builder, &field.notes);
    let notes = (!notes.is_empty()).then(|| builder.create_vector(&notes));

    let table = builder.start_table();
    builder.push_slot_always(slot(0), name);
    builder.push_slot_always(slot(1), field.is_nullable);
    builder.push_slot_always(slot(2), field.kind.tag);
    builder.push_slot_always(slot(3), kind);
    categories.into_iter().for_each(|categories| builder.push_slot_always(slot(4), categories));
    builder.push_slot_always(slot(5), children);
    notes.into_iter().for_each(|notes| builder.push_slot_always(slot(6), notes));
    builder.end_table(table)
}

fn write_type(builder: &mut FlatBufferBuilder, kind: &ArrowType) -> Written {
    let zone = kind.zone.as_ref().map(|zone| builder.create_string(zone));
    let table = builder.start_table();
    let widths = parameters_of(kind.tag).expect("only known types are read");
    for ((field, &(width, _)), &parameter) in (0..).zip(widths).zip(&kind.parameters) {
        match width {
            1 => builder.push_slot_always(slot(field), parameter as u8),
            2 => builder.push_slot_always(slot(field), parameter as i16),
            _ => builder.push_slot_always(slot(field), parameter),
        }
    }
    zone.into_iter().for_each(|zone| builder.push_slot_always(slot(1), zone));
    builder.end_table(table)
}

fn write_notes(builder: &mut FlatBufferBuilder, notes: &[(String, String)]) -> Vec<Written> {
    let write = |(key, value): &(String, String)| {
        let key = builder.create_string(key);
        let value = builder.create_string(value);
        let pair = builder.start_table();
        builder.push_slot_always(slot(0), key);
        builder.push_slot_always(slot(1), value);
        builder.end_table(pair)
    };
    notes.iter().map(write).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_schema_reads_back_and_no_changed_byte_causes_a_panic() {
        let moment = ArrowType { zone: Some("Asia/Tokyo".into()), ..ArrowType::new(tag::TIMESTAMP, &[3]) };
        let categories = Some(Categories { index: ArrowType::signed(8), is_ordered: true });
        let fields = vec![
            ArrowField::of_kind("steps", ColumnType::Texts),
            ArrowField { kind: moment, is_nullable: false, ..ArrowField::of_kind("when", ColumnType::Integer) },
            ArrowField {
                categories,
                notes: vec![("a".into(), "b".into())],
                ..ArrowField::of_kind("é", ColumnType::Text)
            },
        ];
        let note = write(&fields, &[]);
        assert_eq!(read(&note), Some(fields));

        let bytes = BASE64_STANDARD.decode(note).unwrap();
        let mut refused = 0;
        for at in 0..bytes.len() {
            for byte in [0, 4, 0x7f, 0x80, 0xfc, 0xff] {
                let spoilt = [&bytes[..at], &[byte], &bytes[at + 1..]].concat();
                refused += usize::from(read(&BASE64_STANDARD.encode(spoilt)).is_none());
            }
        }
        assert!(refused > 100);
    }
}
