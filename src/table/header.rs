//! The first page of a table file. Every format version keeps the magic, the version and the page's checksum where
//! they are, so that any release can tell a damaged table from a newer one.

use bincode::{Decode, Encode, config};

use super::fault::Fault;

pub(super) const HEADER_BYTES: usize = 4096;
const CHECKSUM_AT: usize = HEADER_BYTES - 4;
const MAGIC: [u8; 8] = *b"TILEBASE";
const VERSION: u32 = 1;

/// What a table is for. The container only compares it.
pub(crate) type Identity = [u8; 4];

#[derive(Encode, Decode)]
pub(super) struct Header {
    magic: [u8; 8],
    version: u32,
    pub identity: Identity,
    pub payload_length: u64,
}

fn encoding() -> impl config::Config {
    config::standard().with_little_endian().with_fixed_int_encoding().with_limit::<CHECKSUM_AT>()
}

impl Header {
    pub fn new(identity: Identity, payload_length: u64) -> Header {
        Header { magic: MAGIC, version: VERSION, identity, payload_length }
    }

    pub fn to_bytes(&self) -> [u8; HEADER_BYTES] {
        let mut page = [0; HEADER_BYTES];
        bincode::encode_into_slice(self, &mut page, encoding()).expect("the fields fit in a page");
        let checksum = crc32fast::hash(&page[..CHECKSUM_AT]);
        page[CHECKSUM_AT..].copy_from_slice(&checksum.to_le_bytes());
        page
    }

    pub fn read(file: &[u8]) -> Result<Header, Fault> {
        let page = file.get(..HEADER_BYTES).ok_or(Fault::NoTable)?;
        let header = bincode::decode_from_slice::<Header, _>(page, encoding()).ok().map(|(header, _)| header);
        let header = header.filter(|header| header.magic == MAGIC).ok_or(Fault::NoTable)?;
        if crc32fast::hash(&page[..CHECKSUM_AT]).to_le_bytes() != page[CHECKSUM_AT..] {
            return Err(Fault::Header);
        }
        match header.version {
            VERSION => Ok(header),
            0 => Err(Fault::NoTable),
            newer => Err(Fault::Newer(newer)),
        }
    }
}
