//! Reads and writes footers with the library, and makes up for where it differs from other programs.

use parquet::{
    errors::Result,
    file::{
        FOOTER_SIZE,
        metadata::{ParquetMetaData, ParquetMetaDataWriter},
    },
};

/// A footer in which every leaf has the *column order* that its type defines.
///
/// The library gives floats and INT96 newer orders, and has no way to choose. Polars and DataFusion refuse a whole file
/// that has an order that they do not know, so the orders are overwritten. They are the footer's last field.
pub(super) fn write(contents: &ParquetMetaData) -> Result<Vec<u8>> {
    /// In Thrift's compact protocol, a union whose first member, an empty struct, is set.
    const TYPE_DEFINED_ORDER: [u8; 3] = [0x1c, 0, 0];
    /// The byte that ends the footer's fields, and then its length and the file's last mark.
    const BYTES_AFTER_ORDERS: usize = 1 + FOOTER_SIZE;

    let mut footer = Vec::new();
    ParquetMetaDataWriter::new(&mut footer, contents).finish()?;
    let end = footer.len() - BYTES_AFTER_ORDERS;
    let orders = TYPE_DEFINED_ORDER.repeat(contents.file_metadata().schema_descr().num_columns());
    footer[end - orders.len()..end].copy_from_slice(&orders);
    Ok(footer)
}
