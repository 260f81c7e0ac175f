//! Reads and writes footers with the library, and makes up for where it differs from other programs.

use parquet::{
    errors::Result,
    file::{
        FOOTER_SIZE,
        metadata::{FooterTail, ParquetMetaData, ParquetMetaDataReader, ParquetMetaDataWriter},
        reader::ChunkReader,
    },
};

/// Reads a file's footer. `None` if it is plain but signed, as it is where columns are encrypted.
pub(super) fn read(file: &impl ChunkReader) -> Result<Option<ParquetMetaData>> {
    if is_signed(file) == Some(true) {
        return Ok(None);
    }
    let mut footer = ParquetMetaDataReader::new().parse_and_finish(file)?.into_builder();
    let mut row_groups = footer.take_row_groups();
    for chunk in row_groups.iter_mut().flat_map(|row_group| row_group.columns_mut()) {
        // Some writers mean by 0 that the chunk starts at its data pages' offset.
        if chunk.dictionary_page_offset() == Some(0) {
            *chunk = chunk.clone().into_builder().set_dictionary_page_offset(None).build()?;
        }
    }
    Ok(Some(footer.set_row_groups(row_groups).build()))
}

/// Whether a file's footer is signed. Built without its ciphers, the library passes over all that a footer says about
/// them. But only a footer that ends in a signature is still whole without its last bytes. `None` if the file has no
/// footer.
fn is_signed(file: &impl ChunkReader) -> Option<bool> {
    /// A nonce of 12 bytes and a tag of 16.
    const SIGNATURE_BYTES: usize = 28;
    let end = file.len().checked_sub(FOOTER_SIZE as u64)?;
    let length = FooterTail::try_from(&file.get_bytes(end, FOOTER_SIZE).ok()?[..]).ok()?.metadata_length();
    let shortened = file.get_bytes(end.checked_sub(length as u64)?, length.checked_sub(SIGNATURE_BYTES)?).ok()?;
    Some(ParquetMetaDataReader::decode_metadata(&shortened).is_ok())
}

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
