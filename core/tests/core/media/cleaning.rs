//! Nothing that can hold text survives, and all that decoding needs does. `tests/browser/media.test.js`
//! has a real decoder show that pixels and samples are the same.

use sealbook_core::wording::Catalogue;
use sealbook_media::Extent;
use sealbook_study::run::plan::Plan;
use sealbook_study::study::Command;
use serde_json::Value;

use super::*;
use crate::harness::*;

#[test]
fn a_file_is_stored_alike_whatever_was_planted_in_it() {
    for sample in SAMPLES {
        assert!(find(&planted(sample), NAME).is_some(), "{sample}");
        let (_, stored) = cleaned(&planted(sample));
        assert_eq!(find(&stored, NAME), None, "{sample}");
        // This also covers the name where it is compressed.
        assert!(stored == cleaned(&plain(sample)).1, "{sample}");
        assert!(stored == cleaned(&stored).1, "{sample} changes again");
    }
}

#[test]
fn the_name_of_a_condition_is_in_no_packet() {
    let settings = "title = 'Made up'
        conditions = [{ name = 'zebra', prompt = '' }, { name = 'horse', prompt = '' }]
        metrics = [{ name = 'good', scorer = 'rating' }]";
    let plan = Plan::from_toml(&Source::new("plan.toml", settings), &Catalogue).unwrap();
    let stem = |sample: &'static str| sample.split_once('.').unwrap().0;
    let cases = table("case,input", SAMPLES.len(), |index| {
        format!("{},Question {index}", stem(SAMPLES[index]))
    });
    let mut outputs = Vec::new();
    for sample in SAMPLES {
        outputs.push(Source::new(format!("zebra/{sample}"), planted(sample)));
        outputs.push(Source::new(format!("horse/{sample}"), plain(sample)));
    }
    let fixture = TestStudy::new(plan)
        .then(add_cases(), &[cases])
        .then(Command::Freeze, &[])
        .then(add_outputs(AFTER), &outputs)
        .then(Command::Seal, &[])
        .then(issue(&["a"]), &[]);

    let text = fixture.packet("a").to_json();
    assert!(!text.contains(NAME));
    assert!(SAMPLES.iter().all(|sample| !text.contains(stem(sample))));
    let packet: Value = serde_json::from_str(&text).unwrap();
    let media = packet["media"].as_object().unwrap();
    assert_eq!(media.len(), SAMPLES.len(), "each once, for both conditions");
    for base64 in media.values() {
        assert_eq!(
            find(&STANDARD.decode(base64.as_str().unwrap()).unwrap(), NAME),
            None
        );
    }
}

#[test]
fn a_reference_gives_the_size_as_shown_and_the_length_as_played() {
    let extent = |sample| cleaned(&planted(sample)).0.extent;
    let pixels = |width, height| Extent::Pixels { width, height };
    assert_eq!(extent("jpeg-progressive.jpg"), pixels(43, 29));
    assert_eq!(extent("webp-lossless.webp"), pixels(43, 29));
    assert_eq!(extent("jpeg-photo.jpg"), pixels(29, 43));
    assert_eq!(extent("png-photo.png"), pixels(29, 43));
    assert_eq!(extent("wav-tone.wav"), Extent::Milliseconds(250));
    // Its frames last longer, until they are trimmed.
    assert_eq!(extent("mp3-stereo.mp3"), Extent::Milliseconds(250));
}

#[test]
fn speech_that_was_piped_gets_its_true_length() {
    let piped = plain("wav-piped.wav");
    let (_, stored) = cleaned(&piped);
    assert_eq!(piped[40..44], 0x7fff_f000u32.to_le_bytes());
    assert_eq!(stored[40..44], (piped.len() as u32 - 44).to_le_bytes());
    assert!(stored[44..] == piped[44..]);
}

#[test]
fn an_encoder_is_named_nowhere_in_an_mp3_but_by_the_word_that_players_need() {
    let original = plain("mp3-checksums.mp3");
    let count = |bytes: &[u8]| memchr::memmem::find_iter(bytes, "LAME").count();
    assert!(count(&original) > 1);
    let (_, stored) = cleaned(&original);
    assert_eq!(count(&stored), 1);
    assert!(find(&stored, "LAME\0\0\0\0\0").is_some());
}

#[test]
fn joined_mp3s_lose_the_tags_between_them() {
    let part = planted("mp3-stereo.mp3");
    let (media, stored) = cleaned(&part.repeat(2));
    assert_eq!(find(&stored, NAME), None);
    assert!(media.extent > Extent::Milliseconds(500));
}

#[test]
fn a_reference_has_one_spelling() {
    let reference = dot_reference(1);
    assert_eq!(Media::parse(&reference).unwrap().to_string(), reference);
    for other in [
        reference.replace("1x1", "01x1"),
        reference.replace("1x1", "5ms"),
        reference.replace("png", "gif"),
        reference.to_uppercase(),
        reference[..reference.len() - 1].to_owned(),
    ] {
        assert_eq!(Media::parse(&other), None, "{other}");
    }
    let text = format!("그림 {reference}, {reference}.");
    assert_eq!(
        sealbook_media::with_descriptions(&text),
        "그림 [image 1×1], [image 1×1]."
    );
    assert_eq!(
        Media::find_in(&sealbook_media::without_references(&text)).count(),
        0
    );
}
