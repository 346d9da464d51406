//! Images and clips in a packet's file.

use sealbook_core::Source;
use sealbook_study::run::rating::{Packet, RaterPage};

use super::{asking, clip, evaluated, question, study_of};
use crate::harness::*;
use crate::raters::YES_NO;

const PAGE: &str =
    r#"<body><script id="packet" type="application/json"></script><script>start()</script>"#;

/// Four items, with three clips between them.
fn listening() -> Packet {
    let output = |side: usize, case: usize| clip((side * (case + 1)) as u8, 20);
    let study = study_of(YES_NO, 2, question, output).then(issue(&["a"]), &[]);
    study.packet("a")
}

fn both_forms(packet: &Packet) -> [String; 2] {
    let page = RaterPage::read(&file(PAGE)).unwrap();
    [packet.to_file(None).1, packet.to_file(Some(&page)).1]
}

fn read(text: &str) -> sealbook_core::Result<Packet> {
    Packet::read(&Source::new("packet", text))
}

#[test]
fn each_clip_is_in_either_form_once_and_reads_back() {
    let packet = listening();
    assert_eq!(packet.items.len(), 4);
    assert_eq!(packet.media.len(), 3);
    for text in both_forms(&packet) {
        // "RIFF" in base64.
        assert_eq!(text.matches("UklGR").count(), 3);
        assert_eq!(read(&text).unwrap(), packet);
    }
}

#[test]
fn the_json_is_canonical_and_the_hash_leaves_the_files_out() {
    let packet = listening();
    let json = packet.to_json();
    let mut document: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert_eq!(sealbook_ledger::canonical(&document), json);
    document.as_object_mut().unwrap().remove("media").unwrap();
    assert_eq!(sealbook_ledger::Hash::of_json(&document), packet.hash());
}

#[test]
fn a_packet_with_a_changed_or_missing_clip_is_refused() {
    let [json, html] = both_forms(&listening());
    let cut_off = &html[..html.rfind("UklGR").unwrap() + 8];
    let changed = [&json, &html].map(|text| text.replacen("UklGR", "UklHR", 1));
    for text in [changed[0].as_str(), changed[1].as_str(), cut_off] {
        assert_eq!(read(text).unwrap_err().code, "packet-lacks-media");
    }
}

#[test]
fn a_packet_has_no_clip_that_it_does_not_show() {
    let input = |case: usize| clip(100 + case as u8, 20);
    let output = |side: usize, case: usize| clip((2 * case + side) as u8, 20);
    let files = |settings: &str, raters: &[&str]| {
        let study = study_of(settings, 2, input, output).then(issue(raters), &[]);
        study.packet("a").media.len()
    };
    assert_eq!(files(YES_NO, &["a"]), 6);
    assert_eq!(files(&asking("show = []"), &["a"]), 4);
    assert_eq!(files(&asking("show = []"), &["a", "b"]), 2);
}

#[test]
fn a_packets_clips_cannot_be_found_in_a_bundle_whose_outputs_are_private() {
    let output = |side: usize, case: usize| clip((2 * case + side) as u8, 20);
    for (private, is_found) in [("[]", true), ("['outputs']", false)] {
        let settings = format!("private = {private}\n{YES_NO}");
        let study = evaluated(study_of(&settings, 2, question, output), |_| 0);
        let bundle = study.study.export(BUNDLE);
        let hashes: Vec<_> = study.packet("script").media.hashes().collect();
        assert_eq!(hashes.len(), 4);
        for hash in hashes {
            assert_eq!(bundle.contains(&hash.to_string()), is_found);
        }
    }
}
