//! The container that WebP and WAV share.

use super::fault::Checked;
use super::reading::ByteReader;

/// `RIFF`, a length, and the form's name.
pub const HEADER_BYTES: usize = 12;

pub fn is_of_form(bytes: &[u8], form: &[u8; 4]) -> bool {
    bytes.starts_with(b"RIFF") && bytes.get(8..HEADER_BYTES) == Some(form.as_slice())
}

/// A chunk's name and data.
pub fn read_chunk<'a>(reader: &mut ByteReader<'a>) -> Checked<([u8; 4], &'a [u8])> {
    let name = reader.array()?;
    let length = reader.u32_le()? as usize;
    let data = reader.take(length)?;
    // Chunks are padded to an even length, though some writers leave the last one as it is.
    reader.take((length % 2).min(reader.rest.len()))?;
    Ok((name, data))
}

pub fn write(form: &[u8; 4], chunks: &[(&[u8; 4], &[u8])]) -> Vec<u8> {
    let mut file = b"RIFF\0\0\0\0".to_vec();
    file.extend(form);
    for &(name, data) in chunks {
        file.extend(name);
        file.extend((data.len() as u32).to_le_bytes());
        file.extend_from_slice(data);
        file.resize(file.len().next_multiple_of(2), 0);
    }
    let length = file.len() as u32 - 8;
    file[4..8].copy_from_slice(&length.to_le_bytes());
    file
}
