//! A colour profile without its words. Leaving it out altogether would change the colours that a
//! rater sees.

use std::ops::Range;

/// The size beyond which a profile is left out.
pub const LARGEST: usize = 4 << 20;
const HEADER_BYTES: usize = 128;
const ENTRY_BYTES: usize = 12;
/// The version, the class and the two colour spaces; the signature; the intent and the illuminant.
const KEPT_OF_HEADER: [Range<usize>; 3] = [8..24, 36..40, 64..80];
/// The tags that turn an image's numbers into colours.
const KEPT_TAGS: [&[u8; 4]; 13] = [
    b"A2B0", b"A2B1", b"A2B2", b"bTRC", b"bXYZ", b"chad", b"cicp", b"gTRC", b"gXYZ", b"kTRC",
    b"rTRC", b"rXYZ", b"wtpt",
];

/// `None` for a malformed profile, which browsers pass over too.
pub fn clean(profile: &[u8]) -> Option<Vec<u8>> {
    if profile.len() < HEADER_BYTES || &profile[36..40] != b"acsp" {
        return None;
    }
    let count = number_at(profile, HEADER_BYTES)?;
    let table = profile
        .get(HEADER_BYTES + 4..)?
        .get(..count.checked_mul(ENTRY_BYTES)?)?;

    // The format requires a description, so an empty one is given.
    let description = [b"desc\0\0\0\0\0\0\0\x01".as_slice(), &[0; 80]].concat();
    let mut tags = vec![(b"desc", description.as_slice())];
    for name in KEPT_TAGS {
        let mut entries = table.chunks_exact(ENTRY_BYTES);
        if let Some(entry) = entries.find(|entry| entry.starts_with(name)) {
            let data = profile
                .get(number_at(entry, 4)?..)?
                .get(..number_at(entry, 8)?)?;
            tags.push((name, numbers_of(data)?));
        }
    }
    Some(write(profile, &tags)).filter(|cleaned| cleaned.len() <= LARGEST)
}

/// As much of a tag's data as its type gives a meaning to.
fn numbers_of(data: &[u8]) -> Option<&[u8]> {
    const PARAMETERS: [usize; 5] = [1, 3, 4, 5, 7];
    let length = match data.get(..4)? {
        b"XYZ " => 20,
        b"sf32" => 44,
        b"cicp" => 12,
        b"curv" => number_at(data, 8)?.checked_mul(2)?.checked_add(12)?,
        b"para" => 12 + 4 * PARAMETERS.get(usize::from(*data.get(9)?))?,
        b"mft1" | b"mft2" | b"mAB " => data.len(),
        _ => return None,
    };
    data.get(..length)
}

fn write(original: &[u8], tags: &[(&[u8; 4], &[u8])]) -> Vec<u8> {
    let mut profile = vec![0; HEADER_BYTES];
    for range in KEPT_OF_HEADER {
        profile[range.clone()].copy_from_slice(&original[range]);
    }
    profile.extend((tags.len() as u32).to_be_bytes());

    let data_start = profile.len() + tags.len() * ENTRY_BYTES;
    let mut all_data = Vec::new();
    for &(name, data) in tags {
        profile.extend(name);
        profile.extend(((data_start + all_data.len()) as u32).to_be_bytes());
        profile.extend((data.len() as u32).to_be_bytes());
        all_data.extend_from_slice(data);
        all_data.resize(all_data.len().next_multiple_of(4), 0);
    }
    profile.extend(all_data);
    let size = profile.len() as u32;
    profile[..4].copy_from_slice(&size.to_be_bytes());
    profile
}

fn number_at(bytes: &[u8], position: usize) -> Option<usize> {
    Some(u32::from_be_bytes(*bytes.get(position..)?.first_chunk()?) as usize)
}
