//! Where a study's folder keeps its media, and what becomes of them.

use std::fs;
use std::path::PathBuf;

use super::frozen;
use crate::harness::{Lab, assert_says};

const ADD: &str = "add outputs s zebra horse";

fn media_in(lab: &Lab, folder: &str) -> Vec<PathBuf> {
    let mut media = Vec::new();
    if !lab.path(folder).exists() {
        return media;
    }
    for (name, bytes) in lab.files(folder) {
        if name.extension().is_some_and(|ending| ending == "media") {
            assert!(!bytes.windows(5).any(|part| part == b"zebra"));
            media.push(lab.path(folder).join(name));
        }
    }
    media
}

fn counts(lab: &Lab, study: &str) -> [usize; 3] {
    ["blobs", "private", "vault"].map(|folder| media_in(lab, &format!("{study}/{folder}")).len())
}

#[test]
fn folders_of_outputs_become_a_bundle_that_verifies() {
    let lab = frozen("");
    lab.study_steps(&[ADD, "seal s"]);
    assert_eq!(counts(&lab, "s"), [3, 0, 1]);
    lab.study_steps(&["reveal s", "evaluate s"]);
    assert_eq!(counts(&lab, "s")[0], 4);
    lab.export("s");
    lab.ok("verify export.json");
    lab.ok("verify s");

    let stored = &media_in(&lab, "s/blobs")[0];
    fs::write(stored, "Something else").unwrap();
    assert_says(&lab.exits(1, "verify s").stdout, "so it was edited");
}

#[test]
fn private_media_stay_out_of_git_and_outlast_its_cleaning() {
    let lab = frozen("private = ['outputs']");
    lab.study_steps(&[ADD]);
    assert_eq!(counts(&lab, "s"), [0, 3, 1]);
    assert!(!lab.export("s").contains("\"media\""));
    let backup = lab.export("s --backup");

    lab.remove("s/private");
    lab.remove("s/vault");
    assert!(lab.export("s --backup") == backup);
    lab.ok("study import export.json copy");
    assert_eq!(counts(&lab, "copy"), [0, 3, 1]);
}

#[test]
fn a_merge_brings_the_media_of_the_other_copy() {
    let lab = frozen("");
    lab.export("s --backup");
    lab.study_steps(&[
        "import export.json copy",
        "add outputs s zebra",
        "add outputs copy horse",
        "merge s copy",
    ]);
    assert_eq!(counts(&lab, "s"), [3, 0, 1]);
    lab.ok("verify s");
}

#[test]
fn deleting_a_study_deletes_its_media() {
    let lab = frozen("");
    lab.study_steps(&[ADD, "delete s --yes"]);
    assert!(media_in(&lab, "").is_empty());
}
