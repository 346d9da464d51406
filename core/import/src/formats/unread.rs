//! Formats that are not read, so that a refusal can name one and say how to export another.

use sealbook_ledger::{Result, bad_input};

use crate::formats::archive::Archive;
use crate::table::Source;

/// Each format with the position of its mark. The ids select the wording of `format-not-read`.
const MARKS: &[(&str, usize, &[u8])] = &[
    ("arrow", 0, b"ARROW1\0"),
    ("arrow", 0, b"FEA1\0"),
    ("arrow", 0, b"\xff\xff\xff\xff"),
    ("avro", 0, b"Obj\x01"),
    ("bzip2", 4, b"1AY&SY"),
    ("duckdb", 8, b"DUCK@\0"),
    ("gzip", 0, b"\x1f\x8b"),
    ("hdf5", 0, b"\x89HDF"),
    ("image", 0, b"\x89PNG"),
    ("image", 0, b"\xff\xd8\xff"),
    ("image", 0, b"GIF87a"),
    ("image", 0, b"GIF89a"),
    ("image", 8, b"WEBPVP8"),
    ("image", 4, b"ftypheic"),
    ("lfs", 0, b"version https://git-lfs.github.com/spec/"),
    ("numpy", 0, b"\x93NUMPY"),
    ("packed", 0, b"7z\xbc\xaf\x27\x1c"),
    ("packed", 0, b"Rar!\x1a\x07"),
    ("packed", 257, b"ustar\0"),
    ("packed", 257, b"ustar  \0"),
    ("pdf", 0, b"%PDF-"),
    ("pickle", 0, b"\x80\x02"),
    ("pickle", 0, b"\x80\x03"),
    ("pickle", 0, b"\x80\x04"),
    ("pickle", 0, b"\x80\x05"),
    ("r", 0, b"RDX2\n"),
    ("r", 0, b"RDX3\n"),
    ("r", 0, b"X\n\0\0\0"),
    ("sas", 12, b"\xc2\xea\x81\x60"),
    ("spss", 0, b"$FL2"),
    ("spss", 0, b"$FL3"),
    ("sqlite", 0, b"SQLite format 3\0"),
    ("stata", 0, b"<stata_dta>"),
    ("xz", 0, b"\xfd7zXZ\0"),
    ("zstd", 0, b"\x28\xb5\x2f\xfd"),
];

/// For formats without a mark, and those that are usually compressed. They go before the marks.
const ENDINGS: &[(&str, &str)] = &[
    ("packed", ".tar.gz .tgz .tar.bz2 .tar.xz .tar.zst"),
    ("r", ".rds .rda .rdata"),
    ("stata", ".dta"),
    ("yaml", ".yaml .yml"),
];

/// ZIP archives, by how the name of one of their members ends.
const MEMBERS: &[(&str, &str)] = &[
    ("document", "word/document.xml"),
    ("numpy", ".npy"),
    ("pickle", "/data.pkl"),
    ("spreadsheet", "xl/workbook.bin"),
    ("spreadsheet", "Index/Document.iwa"),
    ("ods", "META-INF/manifest.xml"),
];

/// Refuses a file of a format that is known and not read.
pub(crate) fn refuse(file: &Source) -> Result<()> {
    let is_marked = |(_, position, mark): &&(&str, usize, &[u8])| {
        let rest = file.bytes.get(*position..);
        rest.is_some_and(|rest| rest.starts_with(mark))
    };
    let name = file.name.to_lowercase();
    let is_named =
        |(_, endings): &&(&str, &str)| endings.split(' ').any(|ending| name.ends_with(ending));
    let by_mark = MARKS.iter().find(is_marked).map(|(format, ..)| *format);
    let by_name = ENDINGS.iter().find(is_named).map(|(format, _)| *format);
    // JSON is YAML too, and is read. A pointer has the name of the file that it stands for.
    let is_json = file.bytes.trim_ascii_start().starts_with(b"{")
        || file.bytes.trim_ascii_start().starts_with(b"[");
    if is_json || by_mark == Some("lfs") {
        return refuse_if_any(by_mark);
    }
    refuse_if_any(by_name.or(by_mark))
}

/// The same for a ZIP archive that is no xlsx workbook.
pub(crate) fn refuse_archive(archive: &Archive) -> Result<()> {
    let names = archive.names();
    let found = MEMBERS
        .iter()
        .find(|(_, ending)| names.iter().any(|name| name.ends_with(ending)));
    refuse_if_any(found.map(|(format, _)| *format))
}

fn refuse_if_any(format: Option<&str>) -> Result<()> {
    match format {
        Some(format) => Err(bad_input!("format-not-read", format = format)),
        None => Ok(()),
    }
}
