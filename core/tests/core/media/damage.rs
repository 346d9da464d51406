//! Files that are damaged, too large, or of a format that is not read.

use proptest::prelude::any;
use proptest::sample::Index;
use sealbook_core::Problem;

use super::*;
use crate::harness::{assert_says, runner};

#[track_caller]
fn refusal(bytes: &[u8]) -> Problem {
    let mut files = MediaFiles::default();
    let problem = sealbook_media::store(bytes, &mut files).unwrap_err();
    assert!(files.is_empty());
    problem
}

#[test]
fn a_file_that_is_cut_off_anywhere_is_refused() {
    // A piped file does not say how long it is.
    for sample in SAMPLES
        .into_iter()
        .filter(|sample| *sample != "wav-piped.wav")
    {
        let whole = plain(sample);
        for length in (12..whole.len()).step_by(23).chain([whole.len() - 2]) {
            assert_eq!(
                refusal(&whole[..length]).code,
                "media-damaged",
                "{sample} at {length}"
            );
        }
    }
}

#[test]
fn seeded_damage_is_refused_or_gives_a_file_that_verifies() {
    let samples = SAMPLES.map(planted);
    let changes = proptest::collection::vec((any::<Index>(), any::<u8>(), 0..4), 1..4);
    let damage = (0..samples.len(), changes);
    let outcome = runner(3000).run(&damage, |(sample, changes)| {
        let mut bytes = samples[sample].clone();
        for (place, byte, kind) in changes {
            let position = place.index(bytes.len());
            match kind {
                0 => bytes.insert(position, byte),
                1 => drop(bytes.drain(position..=position)),
                // Most of what can go wrong is in the headers.
                2 => bytes[position % 400] = byte,
                _ => bytes[position] = byte,
            }
        }
        let mut files = MediaFiles::default();
        match sealbook_media::store(&bytes, &mut files) {
            Ok(media) => assert_eq!(sealbook_media::check(media, &files), Ok(())),
            Err(problem) => assert!(problem.hint.is_some(), "{problem}"),
        }
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn any_changed_byte_of_a_png_is_refused() {
    let whole = plain("png-interlaced.png");
    for position in 8..whole.len() {
        let mut changed = whole.clone();
        changed[position] ^= 0x10;
        assert_eq!(refusal(&changed).code, "media-damaged", "{position}");
    }
}

#[test]
fn a_png_with_right_checksums_and_a_wrong_stream_is_refused() {
    let mut wrong_sum = zlib(&[0, 7]);
    *wrong_sum.last_mut().unwrap() ^= 1;
    let too_few_rows = zlib(&[0]);
    let too_many_rows = zlib(&[0; 4]);
    let unknown_filter = zlib(&[5, 7]);
    for stream in [
        wrong_sum,
        too_few_rows,
        too_many_rows,
        unknown_filter,
        b"words".to_vec(),
    ] {
        assert_says(&refusal(&png_with(1, 1, &stream)).message, "do not decode");
    }
}

#[test]
fn a_jpeg_that_lacks_part_of_a_scan_is_refused() {
    for sample in ["jpeg-cmyk.jpg", "jpeg-photo.jpg", "jpeg-progressive.jpg"] {
        let mut jpeg = plain(sample);
        jpeg.drain(jpeg.len() - 42..jpeg.len() - 2);
        assert_says(&refusal(&jpeg).message, "JPEG file is damaged");
    }
}

#[test]
fn an_mp3_with_a_wrong_checksum_or_a_lost_frame_is_refused() {
    let whole = plain("mp3-checksums.mp3");
    let second_frame = 100 + find(&whole[100..], &whole[..2]).unwrap();
    let mut changed = whole.clone();
    changed[second_frame + 12] ^= 1;
    assert_says(&refusal(&changed).message, "checksum");
    let mut changed = whole;
    changed[second_frame] = 0;
    assert_eq!(refusal(&changed).code, "media-damaged");
}

#[test]
fn an_image_past_the_limit_is_refused_by_its_header() {
    for (width, height) in [(8001, 8000), (16_385, 1), (u32::MAX, u32::MAX)] {
        let problem = refusal(&png_with(width, height, &zlib(&[0])));
        assert_eq!(problem.code, "image-too-large");
        assert_says(&problem.message, &format!("{width}×{height}"));
    }
    cleaned(&png_with(16_384, 1, &zlib(&[0; 16_385])));

    let mut jpeg = plain("jpeg-progressive.jpg");
    let size = find(&jpeg, b"\xff\xc2").unwrap() + 5;
    jpeg[size..size + 4].fill(0x30);
    let mut webp = plain("webp-lossless.webp");
    webp[21..24].fill(0xff);
    webp[24] |= 0x0f;
    for image in [jpeg, webp] {
        assert_eq!(refusal(&image).code, "image-too-large");
    }
}

#[test]
fn a_format_that_is_not_read_is_named_with_a_way_to_convert_it() {
    let mut animated = dot(1);
    animated.splice(33..33, png_chunk(b"acTL", &[0; 8]));
    let formats: [(&[u8], &str, &str); 9] = [
        (
            b"<?xml version='1.0'?><svg onload='alert(1)'/>",
            "SVG",
            "rsvg-convert",
        ),
        (b"<!DOCTYPE html><svg></svg>", "HTML", "screenshot"),
        (b"GIF89a\x01\0\x01\0", "GIF", "magick"),
        (b"\0\0\0\x18ftypheic", "HEIC", "magick"),
        (b"fLaC\0\0\0\x22", "FLAC", "ffmpeg"),
        (b"ID3\x03\0\0\0\0\0\x01xfLaC", "FLAC", "ffmpeg"),
        (b"OggS\0\x02", "Ogg", "ffmpeg"),
        (b"Just words", "not a PNG", "Convert"),
        (&animated, "animation", "magick"),
    ];
    for (bytes, name, remedy) in formats {
        let problem = refusal(bytes);
        assert_says(&problem.message, name);
        assert_says(&problem.hint.unwrap(), remedy);
    }
}
