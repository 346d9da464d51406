//! Paths, folders, archives and data addresses, as the app gives them: all among the files.

use std::io::Cursor;

use sealbook_core::view::Preview;
use sealbook_core::{Result, existing};
use sealbook_import::media::take_embedded;
use sealbook_import::{Choices, ColumnRole, Expected, ImportPurpose, Upload};
use serde_json::json;

use super::*;
use crate::harness::{assert_says, file};

/// Each output as `case condition output`, with `dot N` for a reference.
fn outputs(files: &[Source]) -> Result<Vec<String>> {
    let upload = existing::read(files, &Choices::default())?;
    upload.cases(true)?;
    let mut lines = Vec::new();
    for cell in upload.cells(ColumnRole::Output, "")? {
        let mut output = cell.output.unwrap().to_owned();
        for (_, media) in Media::find_in(&output) {
            assert!(upload.media.contains(media.hash));
        }
        for grey in 1..=4 {
            output = output.replace(&dot_reference(grey), &format!("dot {grey}"));
        }
        lines.push(format!("{} {} {output}", cell.case, cell.condition));
    }
    lines.sort();
    Ok(lines)
}

const FOUR_DOTS: [&str; 4] = ["1 new dot 3", "1 old dot 1", "2 new dot 4", "2 old dot 2"];

fn two_folders() -> Vec<Source> {
    vec![
        dot_file("old/1.png", 1),
        dot_file("old/2.PNG", 2),
        dot_file("new/1.png", 3),
        dot_file("new/2.png", 4),
    ]
}

fn beside_two_folders(table: &str) -> Vec<Source> {
    [vec![file(table)], two_folders()].concat()
}

fn zipped(name: &str, members: &[Source]) -> Source {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for member in members {
        let options = zip::write::SimpleFileOptions::default();
        archive.start_file(member.name.as_str(), options).unwrap();
        archive.write_all(&member.bytes).unwrap();
    }
    Source::new(name, archive.finish().unwrap().into_inner())
}

#[test]
fn a_folder_is_a_condition_and_clutter_does_no_harm() {
    let mut files = two_folders();
    files.push(Source::new("old/.DS_Store", "\0\0"));
    files.push(Source::new("old/._1.png", "\0\x05\x16\x07"));
    files.push(Source::new("old/1.txt", "A caption"));
    files.push(Source::new("new/settings.json", "{\"seed\": 1}"));
    assert_eq!(outputs(&files).unwrap(), FOUR_DOTS);

    let upload = existing::read(&files, &Choices::default()).unwrap();
    assert_says(&upload.notes().join("\n"), "old/1.txt, new/settings.json");
    let (cases, _) = upload.cases(true).unwrap();
    assert_eq!(
        cases.rows[0].fields["input"], "",
        "a file's name is no input"
    );
}

#[test]
fn folders_that_end_alike_are_called_after_where_they_differ() {
    let mut files = two_folders();
    for file in &mut files {
        file.name = format!("runs\\{}", file.name.replace('/', "\\images\\"));
    }
    assert_eq!(outputs(&files).unwrap(), FOUR_DOTS);
}

#[test]
fn a_zip_is_a_condition_or_holds_several() {
    let clutter = Source::new("__MACOSX/images/._1.png", "\0\x05\x16\x07");
    let old = zipped(
        "old.zip",
        &[
            dot_file("images/1.png", 1),
            dot_file("images/2.png", 2),
            clutter,
        ],
    );
    let new = zipped("new.ZIP", &[dot_file("1.png", 3), dot_file("2.png", 4)]);
    assert_eq!(outputs(&[old, new]).unwrap(), FOUR_DOTS);
    assert_eq!(
        outputs(&[zipped("both.zip", &two_folders())]).unwrap(),
        FOUR_DOTS
    );
}

#[test]
fn a_table_of_prompts_is_joined_with_the_folders() {
    let files = beside_two_folders("id,prompt\n2,A dog\n1,A cat\n");
    assert_eq!(outputs(&files).unwrap(), FOUR_DOTS);
    let upload = existing::read(&files, &Choices::default()).unwrap();
    assert_eq!(
        upload.cases(true).unwrap().0.rows[0].fields["prompt"],
        "A cat"
    );

    let refusal = |table| outputs(&beside_two_folders(table)).unwrap_err().message;
    assert_eq!(
        refusal("id,prompt\n1,A cat\n"),
        "new/2.png: table.csv has no case “2”"
    );
    assert_says(
        &refusal("id,prompt\n1,A\n2,B\n3,C\n"),
        "row 4: new has no file for case “3”",
    );
    assert_says(
        &refusal("id,prompt\n1,A\n2,B\n2,C\n"),
        "row 4: duplicate row",
    );
}

#[test]
fn a_table_names_its_files_by_paths_from_its_folder() {
    let table = "id,prompt,old,new\n1,A,old/1.png,./new/1.png\n2,B,old\\2.png,old/../new/2.PNG\n";
    let files = beside_two_folders(table);
    assert_eq!(outputs(&files).unwrap(), FOUR_DOTS);
    assert_eq!(outputs(&[zipped("all.zip", &files)]).unwrap(), FOUR_DOTS);
    assert_eq!(
        outputs(&[file(table), zipped("images.zip", &two_folders())]).unwrap(),
        FOUR_DOTS
    );
}

#[test]
fn identical_tables_in_two_folders_each_name_their_own_files() {
    let table = "id,prompt,file_name\n1,A,1.png\n2,B,2.png\n";
    let mut files = two_folders();
    files.push(Source::new("old/old.csv", table));
    files.push(Source::new("new/new.csv", table));
    assert_eq!(outputs(&files).unwrap(), FOUR_DOTS);
}

#[test]
fn a_path_that_cannot_be_read_is_refused_with_its_row() {
    for (path, code) in [
        ("new/3.png", "media-not-found"),
        ("../new/2.png", "media-outside"),
        ("/new/2.png", "media-outside"),
        ("C:\\new\\2.png", "media-outside"),
        ("https://example.org/2.png?size=9", "media-not-fetched"),
        ("new/cut.png", "media-damaged"),
        ("new/drawing.svg", "media-not-read"),
    ] {
        let mut files = beside_two_folders(&format!(
            "id,prompt,old,new\n1,A,old/1.png,new/1.png\n2,B,old/2.png,{path}\n"
        ));
        files.push(Source::new("new/cut.png", &dot(1)[..40]));
        files.push(Source::new("new/drawing.svg", "<svg/>"));
        let problem = outputs(&files).unwrap_err();
        assert_eq!(problem.code, code);
        assert!(
            problem.message.starts_with("table.csv, row 3: "),
            "{problem}"
        );
        assert_says(&problem.message, path);
    }
}

#[test]
fn a_text_that_only_looks_like_a_path_stays_text() {
    let now_and_then = file("id,input,old,new\n1,A,See cat.png,A cat\n2,B,A dog,A fox\n");
    assert_eq!(outputs(&[now_and_then]).unwrap()[1], "1 old See cat.png");

    let files = [file(
        "id,input,label,attachment\n1,Which file?,cat.png,gone.mp3\n",
    )];
    let read = |choices| Upload::read(&files, ImportPurpose::Cases, &choices, Expected::default());
    let problem = read(Choices::default()).unwrap_err();
    assert_eq!(problem.command.as_deref(), Some("--as-text label"));
    let as_text = Choices {
        text_columns: vec!["label".to_owned()],
        ..Choices::default()
    };
    let (cases, _) = read(as_text).unwrap().cases(false).unwrap();
    assert_eq!(cases.rows[0].fields["attachment"], "gone.mp3");
}

#[test]
fn data_addresses_are_taken_out_of_cells_and_messages() {
    let part =
        json!({"type": "image", "source": {"type": "base64", "data": STANDARD.encode(dot(3))}});
    let by_path = json!({"type": "image_url", "image_url": {"url": "new/2.png"}});
    let rows = json!([
        {"id": 1, "input": "A", "old": dot_address(1), "new": [{"role": "assistant", "content": [part]}]},
        {"id": 2, "input": "B", "old": format!("![zebra.png]({})", dot_address(2)), "new": [{"role": "assistant", "content": [by_path]}]},
    ]);
    let files = [
        Source::new("table.json", rows.to_string()),
        dot_file("new/2.png", 4),
    ];
    assert_eq!(outputs(&files).unwrap(), FOUR_DOTS);
}

#[test]
fn only_what_is_meant_as_an_image_is_refused_for_being_none() {
    let mut files = MediaFiles::default();
    let cut = &dot_address(1)[..62];
    assert_eq!(
        take_embedded(cut, &mut files).unwrap_err().code,
        "media-damaged"
    );
    let page = format!("<img src=\"{cut}\">");
    let call = json!([{"type": "tool_use", "input": {"image": "plot.png", "url": "https://example.org/a.png"}}]).to_string();
    for text in [page, call] {
        assert_eq!(take_embedded(&text, &mut files).unwrap(), text);
    }
    assert!(files.is_empty());
}

#[test]
fn an_image_in_a_cell_may_be_larger_than_a_text() {
    let padded = [dot(1), vec![0; 4 << 20]].concat();
    let table = |start: &str| {
        let cell = format!("{start};base64,{}", STANDARD.encode(&padded));
        [file(&format!("id,input,old,new\n1,A,\"{cell}\",Words\n"))]
    };
    assert_eq!(outputs(&table("data:image/png")).unwrap()[1], "1 old dot 1");
    assert_eq!(outputs(&table("Words")).unwrap_err().code, "text-too-long");
}

#[test]
fn a_preview_shows_neither_the_name_nor_the_size_of_a_file() {
    let files =
        beside_two_folders("id,prompt,old,new\n1,A,old/1.png,new/1.png\n2,B,old/2.png,new/2.png\n");
    let preview = Preview::of_existing(&files, &Choices::default());
    assert!(preview.reading.is_ok());
    let row: Vec<&str> = preview.sheets[0].sample[0]
        .iter()
        .flatten()
        .map(String::as_str)
        .collect();
    assert_eq!(row, ["1", "A", "[image]", "[image]"]);
}
