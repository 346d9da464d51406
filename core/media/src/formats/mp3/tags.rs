//! The tags around an MP3's frames. They are passed by their lengths, since a cover picture can
//! hold bytes that look like frames.

const ID3V2_HEADER_BYTES: usize = 10;
const ID3V1_BYTES: usize = 128;
const APE_FOOTER_BYTES: usize = 32;

/// The file after its ID3v2 tags and their padding. `None` if it ends inside one.
pub fn after_leading_tags(mut bytes: &[u8]) -> Option<&[u8]> {
    while let Some(length) = id3v2_length(bytes) {
        bytes = bytes.get(length..)?;
        let padding = bytes.iter().take_while(|&&byte| byte == 0).count();
        bytes = &bytes[padding..];
    }
    Some(bytes)
}

/// The length of the ID3v2 tag with which the bytes begin.
pub fn id3v2_length(bytes: &[u8]) -> Option<usize> {
    let &[2..=4, _revision, flags, ref size @ ..] =
        bytes.strip_prefix(b"ID3")?.first_chunk::<7>()?
    else {
        return None;
    };
    let has_footer = flags & 0x10 != 0;
    let size = size
        .iter()
        .fold(0, |size, byte| (size << 7) | usize::from(byte & 0x7f));
    Some(size + ID3V2_HEADER_BYTES * (1 + usize::from(has_footer)))
}

/// The file before its ID3v1, APE and Lyrics3 tags.
pub fn before_trailing_tags(mut bytes: &[u8]) -> &[u8] {
    // An APE tag or lyrics can have "TAG" where an ID3v1 tag would begin, so they go first.
    while let Some(length) = ape_length(bytes)
        .or_else(|| lyrics_length(bytes))
        .or_else(|| id3v1_length(bytes))
        && (1..bytes.len()).contains(&length)
    {
        bytes = &bytes[..bytes.len() - length];
    }
    bytes
}

fn id3v1_length(bytes: &[u8]) -> Option<usize> {
    let tag = bytes.last_chunk::<ID3V1_BYTES>()?;
    tag.starts_with(b"TAG").then_some(ID3V1_BYTES)
}

fn ape_length(bytes: &[u8]) -> Option<usize> {
    let footer = bytes.last_chunk::<APE_FOOTER_BYTES>()?;
    let size = u32::from_le_bytes(*footer.strip_prefix(b"APETAGEX")?[4..].first_chunk()?);
    let has_header = footer[23] & 0x80 != 0;
    (size as usize).checked_add(usize::from(has_header) * APE_FOOTER_BYTES)
}

fn lyrics_length(bytes: &[u8]) -> Option<usize> {
    const END: &[u8] = b"LYRICS200";
    let digits = bytes.strip_suffix(END)?.last_chunk::<6>()?;
    let size: usize = str::from_utf8(digits).ok()?.parse().ok()?;
    Some(size + digits.len() + END.len())
}
