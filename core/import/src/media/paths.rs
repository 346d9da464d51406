//! What a file's path says, however its system writes it.

use unicode_normalization::UnicodeNormalization;

/// Those that are not read are here too, so that they are refused by name and not passed over.
const MEDIA_ENDINGS: &str = "png jpg jpeg jfif webp wav mp3 \
    aac aif aiff avif bmp flac gif heic heif jxl m4a mp4 oga ogg opus svg tif tiff webm";
const TABLE_ENDINGS: &str = "csv tsv json jsonl ndjson parquet xlsx eval";
const LONGEST_PATH: usize = 1024;

/// Whether a name ends as that of an image or a clip does.
pub fn has_media_ending(path: &str) -> bool {
    ends_in(path, MEDIA_ENDINGS)
}

/// Whether a name ends as that of a table or a log does.
pub fn has_table_ending(path: &str) -> bool {
    ends_in(path, TABLE_ENDINGS)
}

/// Whether a file or a folder is one that a system leaves behind, such as `.DS_Store`.
pub fn is_clutter(name: &str) -> bool {
    name.starts_with('.') || ["__MACOSX", "Thumbs.db", "desktop.ini"].contains(&name)
}

pub(crate) fn ends_in(path: &str, endings: &str) -> bool {
    let Some((stem, ending)) = name_of(path).rsplit_once('.') else {
        return false;
    };
    let mut known = endings.split_whitespace();
    !stem.is_empty() && known.any(|known| known.eq_ignore_ascii_case(ending))
}

/// Whether a cell could be the path or the address of an image or a clip.
pub(crate) fn is_path_like(cell: &str) -> bool {
    let cell = cell.trim();
    if cell.len() > LONGEST_PATH || cell.contains(['\n', '\r']) {
        return false;
    }
    match cell.split_once('?') {
        Some((address, _query)) if is_address(cell) => has_media_ending(address),
        _ => has_media_ending(cell),
    }
}

/// Whether it begins as `https://` does.
pub(crate) fn is_address(text: &str) -> bool {
    let scheme = text.split_once("://").map(|(scheme, _)| scheme);
    scheme.is_some_and(|scheme| scheme.bytes().all(|byte| byte.is_ascii_alphanumeric()))
}

pub(crate) fn is_absolute(path: &str) -> bool {
    path.starts_with(['/', '\\']) || path.as_bytes().get(1) == Some(&b':')
}

/// With forward slashes, no `.`, and `..` only at its start. macOS takes Hangul and accents apart,
/// and they are put together again.
pub(crate) fn tidy(path: &str) -> String {
    let mut parts: Vec<&str> = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => {
                parts.pop();
            }
            _ => parts.push(part),
        }
    }
    let root = if path.starts_with('/') { "/" } else { "" };
    root.chars().chain(parts.join("/").nfc()).collect()
}

/// What a tidy path is looked up by: the letter case of its ending does not count.
pub(crate) fn lookup_key(path: &str) -> String {
    match path.rsplit_once('.') {
        Some((stem, ending)) => format!("{stem}.{}", ending.to_ascii_lowercase()),
        None => path.to_owned(),
    }
}

/// `path` under `folder`, which may be empty.
pub(crate) fn joined(folder: &str, path: &str) -> String {
    if folder.is_empty() {
        tidy(path)
    } else {
        tidy(&format!("{folder}/{path}"))
    }
}

pub(crate) fn folder_of(path: &str) -> &str {
    path.rsplit_once(['/', '\\'])
        .map_or("", |(folder, _)| folder)
}

pub(crate) fn name_of(path: &str) -> &str {
    path.rsplit_once(['/', '\\']).map_or(path, |(_, name)| name)
}

pub(crate) fn stem_of(path: &str) -> &str {
    let name = name_of(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}
