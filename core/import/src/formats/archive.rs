//! ZIP archives, which workbooks and Inspect AI's logs are. The limit on a file holds for what they
//! unpack to.

use std::io::{Cursor, Read};

use sealbook_ledger::{Problem, Result, bad_input, limits};
use zip::{CompressionMethod, ZipArchive};

pub(crate) struct Archive<'a>(ZipArchive<Cursor<&'a [u8]>>);

impl<'a> Archive<'a> {
    /// `None` for a file that is no archive.
    pub fn open(bytes: &'a [u8]) -> Result<Option<Self>> {
        if !bytes.starts_with(b"PK\x03\x04") {
            return Ok(None);
        }
        let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        let mut unpacked = 0u64;
        for index in 0..archive.len() {
            unpacked =
                unpacked.saturating_add(archive.by_index_raw(index).map_err(damaged)?.size());
        }
        if unpacked > limits::FILE_BYTES {
            Err(too_large())
        } else {
            Ok(Some(Self(archive)))
        }
    }

    /// Of two members with one name, only the later counts.
    pub fn names(&self) -> Vec<String> {
        self.0.file_names().flatten().map(String::from).collect()
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.index_for_name(name).is_some()
    }

    /// Unpacks no more than the member's stated size.
    pub fn read(&mut self, name: &str) -> Result<Vec<u8>> {
        let index = self.0.index_for_name(name).ok_or_else(|| damaged(name))?;
        let mut member = self.0.by_index_raw(index).map_err(damaged)?;
        let size = member.size();
        let checksum = member.crc32();
        let mut bytes = Vec::new();
        // The archive crate's own zstd is a C library, which the browser's build cannot have.
        if member.compression() == CompressionMethod::ZSTD {
            let mut packed = Vec::new();
            member.read_to_end(&mut packed).map_err(damaged)?;
            bytes.reserve_exact(size as usize);
            ruzstd::decoding::FrameDecoder::new()
                .decode_all_to_vec(&packed, &mut bytes)
                .map_err(damaged)?;
        } else {
            drop(member);
            self.0
                .by_index(index)
                .map_err(damaged)?
                .take(size + 1)
                .read_to_end(&mut bytes)
                .map_err(damaged)?;
        }
        if bytes.len() as u64 == size && crc32fast::hash(&bytes) == checksum {
            Ok(bytes)
        } else {
            Err(damaged(name))
        }
    }
}

pub(crate) fn damaged(cause: impl ToString) -> Problem {
    bad_input!("archive-damaged", cause = cause.to_string())
}

pub(crate) fn too_large() -> Problem {
    bad_input!("unpacked-too-large", limit = limits::FILE_BYTES >> 20)
}
