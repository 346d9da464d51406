//! The pages of one column in one row group, decompressed within the budget.

use std::collections::VecDeque;
use std::io::Read;
use std::sync::Arc;

use bytes::Bytes;
use flate2::bufread::MultiGzDecoder;
use parquet::basic::{Compression, CompressionCodec};
use parquet::column::page::{Page, PageMetadata, PageReader};
use parquet::errors::Result as ParquetResult;
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::serialized_reader::SerializedPageReader;
use ruzstd::decoding::StreamingDecoder;
use sealbook_ledger::{Result, bad_input};

use crate::budget::{Allowance, UnpackBudget};
use crate::damage::{damaged, inconsistent};

pub struct UnpackedPages(VecDeque<Page>);

impl UnpackedPages {
    pub fn read(
        file: &Arc<Bytes>,
        chunk: &ColumnChunkMetaData,
        budget: &mut UnpackBudget,
    ) -> Result<Self> {
        let start = chunk
            .dictionary_page_offset()
            .unwrap_or(chunk.data_page_offset());
        if start < 0 || chunk.compressed_size() < 0 {
            return Err(inconsistent());
        }
        // Told that nothing is compressed, the library hands over the pages as they are stored.
        let as_stored = chunk
            .clone()
            .into_builder()
            .set_compression(Compression::UNCOMPRESSED)
            .build()
            .map_err(damaged)?;
        let stored =
            SerializedPageReader::new(file.clone(), &as_stored, 0, None).map_err(damaged)?;

        let mut pages = VecDeque::new();
        for page in stored {
            let mut page = page.map_err(damaged)?;
            decompress_page(&mut page, chunk.compression_codec(), &mut budget.pages)?;
            if page.is_data_page() {
                budget.spend_values(page.num_values().into())?;
            } else {
                check_dictionary(&page)?;
            }
            pages.push_back(page);
        }
        Ok(Self(pages))
    }
}

/// Room is made for as many entries as a dictionary claims. Each takes four bytes or more, but in
/// rare columns of shorter byte strings, which have few.
fn check_dictionary(page: &Page) -> Result<()> {
    const FEW: usize = 1 << 16;
    if page.num_values() as usize > FEW + page.buffer().len() / 3 {
        return Err(inconsistent());
    }
    Ok(())
}

fn decompress_page(page: &mut Page, codec: CompressionCodec, room: &mut Allowance) -> Result<()> {
    let (stored, plain_start) = match page {
        Page::DataPage { buf, .. } | Page::DictionaryPage { buf, .. } => (buf, 0),
        Page::DataPageV2 {
            buf,
            is_compressed: false,
            ..
        } => return room.spend(buf.len() as u64),
        Page::DataPageV2 {
            buf,
            def_levels_byte_len,
            rep_levels_byte_len,
            ..
        } => (
            buf,
            *def_levels_byte_len as usize + *rep_levels_byte_len as usize,
        ),
    };
    let (levels, packed) = stored
        .split_at_checked(plain_start)
        .ok_or_else(inconsistent)?;
    if codec == CompressionCodec::UNCOMPRESSED || packed.is_empty() {
        return room.spend(stored.len() as u64);
    }

    room.spend(levels.len() as u64)?;
    let mut unpacked = levels.to_vec();
    match codec {
        CompressionCodec::SNAPPY => append_snappy(packed, &mut unpacked, room)?,
        CompressionCodec::GZIP => append(MultiGzDecoder::new(packed), &mut unpacked, room)?,
        CompressionCodec::ZSTD => append_zstd(packed, &mut unpacked, room)?,
        other => return Err(bad_input!("parquet-codec", codec = format!("{other:?}"))),
    }
    *stored = unpacked.into();
    Ok(())
}

fn append_snappy(packed: &[u8], unpacked: &mut Vec<u8>, room: &mut Allowance) -> Result<()> {
    let size = snap::raw::decompress_len(packed).map_err(damaged)?;
    room.spend(size as u64)?;
    let start = unpacked.len();
    unpacked.resize(start + size, 0);
    snap::raw::Decoder::new()
        .decompress(packed, &mut unpacked[start..])
        .map_err(damaged)?;
    Ok(())
}

/// The decoder stops after one frame, and a page may have several.
fn append_zstd(mut packed: &[u8], unpacked: &mut Vec<u8>, room: &mut Allowance) -> Result<()> {
    while !packed.is_empty() {
        let frame = StreamingDecoder::new(&mut packed).map_err(damaged)?;
        append(frame, unpacked, room)?;
    }
    Ok(())
}

fn append(decoder: impl Read, unpacked: &mut Vec<u8>, room: &mut Allowance) -> Result<()> {
    let size = decoder
        .take(room.left() + 1)
        .read_to_end(unpacked)
        .map_err(damaged)?;
    room.spend(size as u64)
}

impl Iterator for UnpackedPages {
    type Item = ParquetResult<Page>;

    fn next(&mut self) -> Option<Self::Item> {
        self.0.pop_front().map(Ok)
    }
}

impl PageReader for UnpackedPages {
    fn get_next_page(&mut self) -> ParquetResult<Option<Page>> {
        Ok(self.0.pop_front())
    }

    fn peek_next_page(&mut self) -> ParquetResult<Option<PageMetadata>> {
        // Without a number of rows, the library allows for a row that runs on into the next page.
        Ok(self.0.front().map(|page| PageMetadata {
            num_rows: None,
            num_levels: Some(page.num_values() as usize),
            is_dict: page.is_dictionary_page(),
        }))
    }

    fn skip_next_page(&mut self) -> ParquetResult<()> {
        self.0.pop_front();
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    fn unpack_with_room(bytes: u64, codec: CompressionCodec, packed: &[u8]) -> Result<usize> {
        let mut room = Allowance::default();
        room.spend(room.left() - bytes).unwrap();
        let mut page = Page::DictionaryPage {
            buf: Bytes::copy_from_slice(packed),
            num_values: 1,
            encoding: parquet::basic::Encoding::PLAIN,
            is_sorted: false,
        };
        decompress_page(&mut page, codec, &mut room)?;
        Ok(page.buffer().len())
    }

    #[test]
    fn each_codec_stops_at_the_budget_whatever_was_stated() {
        let zeros = [0; 5000];
        let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        gzip.write_all(&zeros).unwrap();
        let half_as_zstd = ruzstd::encoding::compress_to_vec(
            &zeros[..2500],
            ruzstd::encoding::CompressionLevel::Fastest,
        );
        let snappy = snap::raw::Encoder::new().compress_vec(&zeros).unwrap();
        for (codec, packed) in [
            (CompressionCodec::GZIP, gzip.finish().unwrap()),
            (CompressionCodec::ZSTD, half_as_zstd.repeat(2)),
            (CompressionCodec::SNAPPY, snappy),
        ] {
            assert_eq!(unpack_with_room(5000, codec, &packed), Ok(5000));
            let refusal = unpack_with_room(4999, codec, &packed).unwrap_err();
            assert_eq!(refusal.code, "unpacked-too-large");
        }
    }
}
