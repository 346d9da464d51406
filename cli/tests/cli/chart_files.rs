//! Charts as PDF and PNG.

use std::fs;

use crate::harness::{Lab, assert_says, table};

fn with_candidate(name: &str) -> Lab {
    let lab = Lab::new();
    let header = format!("case,old,{name}");
    lab.write("t.csv", table(&header, 8, |i| format!("{i},0.{i},0.9")));
    lab
}

fn chart(candidate: &str, file: &str) -> Vec<u8> {
    let lab = with_candidate(candidate);
    lab.ok(&format!("compare t.csv --chart {file}"));
    fs::read(lab.path(file)).unwrap()
}

#[test]
fn a_pdf_embeds_its_font_and_a_png_shows_its_text() {
    let pdf = chart("new", "gain.PDF");
    assert!(pdf.starts_with(b"%PDF-"));
    assert_says(&String::from_utf8_lossy(&pdf), "/FontFile");

    let png = chart("new", "gain.png");
    assert!(png.starts_with(b"\x89PNG"));
    assert_eq!(png[16..20], 2160_u32.to_be_bytes());
    assert!(png != chart("wen", "gain.png"), "the name is not drawn");
}

#[test]
fn a_letter_that_no_font_has_is_refused_by_name() {
    let unassigned = '\u{378}';
    let lab = with_candidate(&format!("new{unassigned}"));
    let said = lab.refuses(2, "compare t.csv --chart gain.pdf", "gain.pdf");
    assert_says(&said, &format!("letter “{unassigned}”"));
    lab.ok("compare t.csv --chart gain.svg");
}

#[cfg(target_os = "linux")]
#[test]
fn a_machine_without_fonts_gets_an_error_and_no_empty_chart() {
    let lab = with_candidate("new");
    let folder = lab.path("no-fonts");
    let settings = format!("<fontconfig><dir>{}</dir></fontconfig>", folder.display());
    lab.write("fonts.conf", settings);

    let mut command = lab.command("compare t.csv --chart gain.png");
    command.env("FONTCONFIG_FILE", lab.path("fonts.conf"));
    let output = command.output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert_says(&String::from_utf8_lossy(&output.stderr), "has no font");
    assert!(!lab.path("gain.png").exists());
}
