//! Media in bundles, backups and merges: each once, and as private as the texts that refer to it.

use sealbook_core::{VerificationStatus, verify};
use sealbook_ledger::{Hash, canonical};
use sealbook_study::study::{Command, Export, Study};
use serde_json::{Value, json};

use super::*;
use crate::forgery::{edit_blob, rebuilt};
use crate::harness::*;
use crate::verify::{check_fails, position, source};
use crate::versions::left_by_version_1;

const INPUT: u8 = 1;
const LABEL: u8 = 2;
const OUTPUT: u8 = 3;

/// Each case has the same image as its input, and another as its label.
fn frozen(settings: &str) -> TestStudy {
    let metrics = "metrics = [{ name = 'same', scorer = 'exact_match' }]";
    let cases = table("case,input,picture,label", 2, |index| {
        format!("id-{index},Question {index},in.png,gold.png")
    });
    TestStudy::new(plan(&format!("made_up = true\n{metrics}\n{settings}")))
        .then(
            add_cases(),
            &[
                cases,
                dot_file("in.png", INPUT),
                dot_file("gold.png", LABEL),
            ],
        )
        .then(Command::Freeze, &[])
}

fn outputs_of(condition: &str, grey: u8) -> [Source; 2] {
    [0, 1].map(|index| dot_file(&format!("{condition}/id-{index}.png"), grey))
}

fn sealed(settings: &str) -> TestStudy {
    frozen(settings)
        .then(add_outputs(AFTER), &outputs_of("plain", INPUT))
        .then(add_outputs(AFTER), &outputs_of("terse", OUTPUT))
        .then(Command::Seal, &[])
}

fn evaluated(settings: &str) -> TestStudy {
    sealed(settings).then(reveal(), &[]).then(EVALUATE, &[])
}

fn exported(fixture: &TestStudy, export: Export) -> Value {
    serde_json::from_str(&fixture.study.export(export)).unwrap()
}

fn hash_of(grey: u8) -> String {
    Hash::of(dot(grey)).to_string()
}

/// The images that an export holds. It must verify, and show no trace of the others.
#[track_caller]
fn held(fixture: &TestStudy, export: Export) -> Vec<u8> {
    let text = fixture.study.export(export);
    let bundle: Value = serde_json::from_str(&text).unwrap();
    assert!(canonical(&bundle) == text);
    assert_eq!(verify(&file(&text), None).unwrap().first_failure, None);
    let mut held = Vec::new();
    for grey in [INPUT, LABEL, OUTPUT] {
        let copies = text.matches(&STANDARD.encode(dot(grey))).count();
        assert_eq!(copies, usize::from(text.contains(&hash_of(grey))));
        held.extend((copies == 1).then_some(grey));
    }
    held
}

#[test]
fn a_label_stays_in_the_vault_until_the_reveal() {
    let fixture = sealed("");
    assert_eq!(
        held(&fixture, Export::Bundle { with_private: true }),
        [INPUT, OUTPUT]
    );
    assert_eq!(held(&fixture, Export::Backup), [INPUT, LABEL, OUTPUT]);
    let restored = TestStudy::import(&fixture.study.export(Export::Backup));
    assert_eq!(
        held(&restored.then(reveal(), &[]), BUNDLE),
        [INPUT, LABEL, OUTPUT]
    );
}

#[test]
fn private_media_are_withheld_unless_a_public_text_has_them_too() {
    assert_eq!(
        held(&evaluated("private = ['outputs']"), BUNDLE),
        [INPUT, LABEL]
    );
    assert_eq!(
        held(&evaluated("private = ['cases']"), BUNDLE),
        [INPUT, OUTPUT]
    );
    let fixture = evaluated("private = ['cases', 'outputs']");
    assert!(held(&fixture, BUNDLE).is_empty());
    let found = verify(&file(&fixture.study.export(BUNDLE)), None).unwrap();
    assert_eq!(found.status, VerificationStatus::Partial);

    let mut copy = TestStudy::import(&fixture.study.export(BUNDLE));
    copy.study.absorb(&fixture.study).unwrap().unwrap();
    assert_eq!(held(&copy, Export::Backup), [INPUT, LABEL, OUTPUT]);
}

#[test]
fn changed_missing_and_added_media_fail_the_check() {
    let honest = exported(&evaluated(""), BUNDLE);
    let seq = position(&honest, "outputs_added") + 1;
    let mut changed = honest.clone();
    changed["media"][hash_of(OUTPUT)] = json!(STANDARD.encode(dot(9)));
    check_fails(&changed, seq, "so it was edited");

    let mut missing = honest.clone();
    missing["media"]
        .as_object_mut()
        .unwrap()
        .remove(&hash_of(OUTPUT));
    check_fails(&missing, seq, "is not in the study");

    let mut added = honest.clone();
    added["media"][hash_of(9)] = json!(STANDARD.encode(dot(9)));
    check_fails(
        &added,
        honest["events"].as_array().unwrap().len(),
        "no event names",
    );

    let mut garbled = honest;
    garbled["media"][hash_of(OUTPUT)] = json!("?");
    assert!(verify(&source(&garbled), None).is_err());
}

#[test]
fn a_reference_that_lies_fails_the_check() {
    let honest = exported(&sealed(""), BUNDLE);
    let first = position(&honest, "outputs_added");
    // The first outputs are of an image that the study has already, and the second of a new one.
    for (seq, from, to) in [
        (first, ":1x1:", ":2x1:"),
        (first + 1, ":1x1:", ":2x1:"),
        (first + 1, ":png:", ":jpeg:"),
    ] {
        let mut forged = honest.clone();
        edit_blob(&mut forged, seq, "texts", from, to);
        check_fails(&rebuilt(forged), seq, "is not what its reference says");
    }

    let dirty = [dot(OUTPUT), NAME.into()].concat();
    let of_dirty = Media {
        hash: Hash::of(&dirty),
        bytes: dirty.len() as u64,
        ..cleaned(&dirty).0
    };
    let mut forged = honest;
    forged["media"][of_dirty.hash.to_string()] = json!(STANDARD.encode(&dirty));
    edit_blob(
        &mut forged,
        first + 1,
        "texts",
        &dot_reference(OUTPUT),
        &of_dirty.to_string(),
    );
    check_fails(&rebuilt(forged), first + 1, "still has metadata");
}

#[test]
fn a_reference_in_a_table_must_be_to_what_the_study_holds() {
    let outputs = |grey| {
        [table("case,condition,output", 2, |index| {
            format!("id-{index},plain,{}", dot_reference(grey))
        })]
    };
    let mut fixture = frozen("");
    fixture.refuses(add_outputs(AFTER), &outputs(OUTPUT), "media-missing");
    fixture.then(add_outputs(AFTER), &outputs(INPUT));
}

#[test]
fn a_merge_keeps_the_media_of_both_sides() {
    let ours = frozen("").then(add_outputs(AFTER), &outputs_of("plain", 8));
    let theirs = frozen("").then(add_outputs(AFTER), &outputs_of("terse", 9));
    let mut both = ours.study.as_bundle(Export::Backup);
    let other = theirs.study.as_bundle(Export::Backup);
    both.events.extend(other.events);
    both.blobs.extend(other.blobs);
    both.media.extend(other.media);
    let merged = Study::merge(both, false, |_| String::new(), &mut |_| {})
        .unwrap()
        .study;
    assert_eq!(merged.media().len(), 4);
    assert!(verify(&file(&merged.export(BUNDLE)), None).unwrap().ok);
}

#[test]
fn a_run_of_version_1_takes_no_media() {
    let mut fixture = left_by_version_1("frozen");
    fixture.refuses(
        add_outputs(AFTER),
        &outputs_of("plain", 1),
        "format-not-read",
    );
}

#[test]
fn the_fixture_with_media_verifies_and_exports_the_same_bytes() {
    let path = repository("tests/fixtures/v2/media-bundle.json");
    if std::env::var_os("UPDATE_FIXTURES").is_some() {
        let mut clips = outputs_of("terse", 0);
        clips[0].bytes = planted("wav-tone.wav");
        clips[1].bytes = planted("mp3-checksums.mp3");
        let mut images = outputs_of("plain", 0);
        images[0].bytes = planted("jpeg-photo.jpg");
        images[1].bytes = planted("webp-lossy.webp");
        let fixture = frozen("")
            .then(add_outputs(AFTER), &[images, clips].concat())
            .then(Command::Seal, &[])
            .then(reveal(), &[])
            .then(EVALUATE, &[]);
        fs::write(&path, fixture.study.export(BUNDLE)).unwrap();
    }
    let text = fs::read_to_string(path).unwrap();
    assert!(verify(&file(&text), None).unwrap().ok);
    let study = TestStudy::import(&text).study;
    assert_eq!(study.media().len(), 6);
    assert!(study.export(BUNDLE) == text);
}
