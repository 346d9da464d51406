//! What a table's paths and a folder may bring in.

use super::{frozen, sample};
use crate::harness::{Lab, assert_says};

const ADD: &str = "study add outputs s data/outputs.csv";

fn write_outputs(lab: &Lab, path: &str) {
    lab.write(
        "data/outputs.csv",
        format!("case,condition,image\n1,zebra,gold/1.webp\n2,zebra,{path}\n"),
    );
}

#[test]
fn a_table_reads_no_file_outside_its_folder() {
    let lab = frozen("");
    let absolute = lab.path("zebra/1.png").display().to_string();
    for path in [
        "../zebra/1.png",
        "gold/../../zebra/1.png",
        "..\\zebra\\1.png",
        &absolute,
    ] {
        write_outputs(&lab, path);
        assert_says(&lab.refuses(2, ADD, "leads out of its folder"), "row 3");
    }
    write_outputs(&lab, &lab.path("data/gold/1.webp").display().to_string());
    lab.ok(ADD);
}

#[cfg(unix)]
#[test]
fn nor_does_a_link_lead_out() {
    let lab = frozen("");
    let link = |target, name| std::os::unix::fs::symlink(lab.path(target), lab.path(name)).unwrap();
    link("zebra/1.png", "data/link.png");
    link("zebra", "data/linked");
    for path in ["link.png", "linked/1.png"] {
        write_outputs(&lab, path);
        lab.refuses(2, ADD, "leads out of its folder");
    }
    link("zebra/1.png", "horse/3.png");
    lab.refuses(2, "study add outputs s horse", "horse/3.png” leads out");
}

#[test]
fn a_missing_or_damaged_file_is_named_and_nothing_is_stored() {
    let lab = frozen("");
    write_outputs(&lab, "gold/2.webp");
    lab.refuses(2, ADD, "outputs.csv, row 3: there is no file “gold/2.webp”");
    lab.write("horse/1.png", &sample("png-photo.png")[..2000]);
    lab.refuses(
        2,
        "study add outputs s zebra horse",
        "horse/1.png: this PNG file is damaged",
    );
    lab.write("horse/1.png", "<svg onload='alert(1)'/>");
    lab.refuses(
        2,
        "study add outputs s zebra horse",
        "horse/1.png: this is an SVG drawing",
    );
}

#[test]
fn a_folder_that_the_plan_does_not_have_can_be_given_a_condition() {
    let lab = frozen("");
    lab.write("run-7/1.png", sample("png-photo.png"));
    lab.refuses(2, "study add outputs s run-7", "--as run-7=horse");
    lab.ok("study add outputs s run-7 --as run-7=horse");
}
