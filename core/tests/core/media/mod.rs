//! Images and audio: cleaning, refusing, importing and storing them. `tests/fixtures/media/make.py`
//! wrote the samples.

mod cleaning;
mod damage;
mod importing;
mod storing;

use std::fs;
use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use sealbook_core::Source;
use sealbook_ledger::MediaFiles;
use sealbook_media::Media;

use crate::harness::repository;

/// What is planted in the samples.
const NAME: &str = "zebra";
const SAMPLES: [&str; 11] = [
    "jpeg-cmyk.jpg",
    "jpeg-photo.jpg",
    "jpeg-progressive.jpg",
    "mp3-checksums.mp3",
    "mp3-stereo.mp3",
    "png-interlaced.png",
    "png-photo.png",
    "wav-piped.wav",
    "wav-tone.wav",
    "webp-lossless.webp",
    "webp-lossy.webp",
];

fn plain(sample: &str) -> Vec<u8> {
    fs::read(repository(&format!("tests/fixtures/media/plain/{sample}"))).unwrap()
}

fn planted(sample: &str) -> Vec<u8> {
    fs::read(repository(&format!(
        "tests/fixtures/media/planted/{sample}"
    )))
    .unwrap()
}

/// A file's reference, and its bytes as they are stored.
#[track_caller]
fn cleaned(bytes: &[u8]) -> (Media, Vec<u8>) {
    let mut files = MediaFiles::default();
    let media = sealbook_media::store(bytes, &mut files).unwrap();
    (media, media.content(&files).unwrap().to_vec())
}

fn find(bytes: &[u8], part: impl AsRef<[u8]>) -> Option<usize> {
    memchr::memmem::find(bytes, part.as_ref())
}

fn png_chunk(name: &[u8; 4], data: &[u8]) -> Vec<u8> {
    let named = [name.as_slice(), data].concat();
    let length = (data.len() as u32).to_be_bytes();
    let checksum = crc32fast::hash(&named).to_be_bytes();
    [length.as_slice(), named.as_slice(), checksum.as_slice()].concat()
}

fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// A grey PNG with right checksums, whatever its stream holds.
fn png_with(width: u32, height: u32, stream: &[u8]) -> Vec<u8> {
    let mut header = [width.to_be_bytes(), height.to_be_bytes()].concat();
    header.extend([8, 0, 0, 0, 0]);
    let mut png = b"\x89PNG\r\n\x1a\n".to_vec();
    png.extend(png_chunk(b"IHDR", &header));
    png.extend(png_chunk(b"IDAT", stream));
    png.extend(png_chunk(b"IEND", &[]));
    png
}

/// An image of one pixel, which has no metadata.
fn dot(grey: u8) -> Vec<u8> {
    png_with(1, 1, &zlib(&[0, grey]))
}

fn dot_file(name: &str, grey: u8) -> Source {
    Source::new(name, dot(grey))
}

fn dot_reference(grey: u8) -> String {
    cleaned(&dot(grey)).0.to_string()
}

fn dot_address(grey: u8) -> String {
    format!("data:image/png;base64,{}", STANDARD.encode(dot(grey)))
}
