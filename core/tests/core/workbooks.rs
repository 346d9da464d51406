//! xlsx workbooks, as people lay them out.

use rust_xlsxwriter::{ExcelDateTime, Format, Workbook, Worksheet};
use sealbook_core::view::{AgreeOptions, AgreementReport, Preview};
use sealbook_core::{CompareOptions, Source};
use sealbook_import::Choices;
use sealbook_study::run::RunState;

use crate::harness::*;
use crate::other_tools::{compare_with, zipped};

const CLEAN: &str = "case,condition,score\n007,기존,0.25\n007,새것,1\n7,기존,-0.5\n7,새것,0\n\
    NA,기존,1.234\nNA,새것,\n";

/// The cells of a plain CSV text, from a row and a column on. Ids are text, and other numbers are
/// numbers.
fn sheet(name: &str, csv: &str, (top, left): (u32, u16)) -> Worksheet {
    let mut sheet = Worksheet::new();
    sheet.set_name(name).unwrap();
    for (line, row) in csv.lines().zip(top..) {
        for (text, column) in line.split(',').zip(left..) {
            match text.parse::<f64>() {
                Ok(number) if column > left => sheet.write(row, column, number).unwrap(),
                _ => sheet.write(row, column, text).unwrap(),
            };
        }
    }
    sheet
}

fn xlsx(sheets: impl IntoIterator<Item = Worksheet>) -> [Source; 1] {
    let mut workbook = Workbook::new();
    for sheet in sheets {
        workbook.push_worksheet(sheet);
    }
    [Source::new("book.xlsx", workbook.save_to_buffer().unwrap())]
}

fn changed(change: impl Fn(&mut Worksheet)) -> [Source; 1] {
    let mut data = sheet("Data", CLEAN, (0, 0));
    change(&mut data);
    xlsx([data])
}

#[test]
fn each_layout_gives_the_clean_files_result() {
    let mut titled = sheet("Data", CLEAN, (3, 2));
    titled
        .merge_range(0, 2, 0, 4, "Results, second try", &Format::new())
        .unwrap();
    let mut old = sheet("Old", "case,condition,score\n007,기존,9\n", (0, 0));
    old.set_hidden(true);
    let condition_sheet = |name, cells: [&str; 3]| {
        sheet(
            name,
            &format!(
                "case,score\n007,{}\n7,{}\nNA,{}",
                cells[0], cells[1], cells[2]
            ),
            (0, 0),
        )
    };
    let layouts = [
        changed(|_| {}),
        xlsx([titled]),
        xlsx([
            sheet("Read me", "Made up\nAsk Mina", (0, 0)),
            sheet("Data", CLEAN, (0, 0)),
            old,
            sheet("Empty", "", (0, 0)),
        ]),
        xlsx([
            condition_sheet("기존", ["0.25", "-0.5", "1.234"]),
            condition_sheet("새것", ["TRUE", "0", "#N/A"]),
        ]),
        changed(|data| _ = data.merge_range(1, 0, 2, 0, "007", &Format::new()).unwrap()),
        changed(|data| {
            _ = data
                .write_with_format(1, 0, 7, &Format::new().set_num_format("000"))
                .unwrap()
                .write(3, 0, 7)
        }),
        changed(|data| {
            _ = data
                .write_with_format(1, 2, 0.25, &Format::new().set_num_format("0%"))
                .unwrap()
                .write(2, 2, true)
        }),
        changed(|data| {
            _ = data
                .write_formula(1, 2, "=1/4")
                .unwrap()
                .set_formula_result(1, 2, "0.25")
        }),
        changed(|data| _ = data.write(2, 5, "check this one").unwrap()),
    ];
    let clean = compare(&[file(CLEAN)]).unwrap();
    assert_eq!(clean.contrasts[0].n, 2);
    assert_eq!(clean.contrasts[0].mean_diff, Some(0.625));
    for (index, layout) in layouts.iter().enumerate() {
        assert_eq!(compare(layout), Ok(clean.clone()), "layout {index}");
    }
    assert_says(
        &compare_with(&layouts[2], Choices::default()).unwrap().1,
        "passed over these sheets: Read me, Old, Empty",
    );
}

#[test]
fn a_cell_that_is_no_score_is_named_by_its_row() {
    let date = ExcelDateTime::from_ymd(2026, 3, 4).unwrap();
    let faults = [
        (
            changed(|data| {
                _ = data
                    .write_formula(3, 2, "=1/0")
                    .unwrap()
                    .set_formula_result(3, 2, "#DIV/0!")
            }),
            "row 4: “#DIV/0!”",
        ),
        (
            changed(|data| {
                _ = data.write_with_format(3, 2, &date, &Format::new().set_num_format("d-mmm"))
            }),
            "row 4: “2026-03-04”",
        ),
        (
            changed(|data| _ = data.write(1, 2, "0,25").unwrap().write(3, 2, "-0,5")),
            "row 2: “0,25”",
        ),
    ];
    for (workbook, says) in faults {
        assert_says(&compare(&workbook).unwrap_err().message, says);
    }
}

#[test]
fn sheets_that_differ_need_a_choice_which_the_preview_offers() {
    let workbook = xlsx([
        sheet("Cases", "case,input\n7,Why?", (0, 0)),
        sheet("Scores", CLEAN, (0, 0)),
    ]);
    let Preview {
        reading, offers, ..
    } = Preview::of_compare(&workbook, &CompareOptions::default());
    assert_eq!(reading.unwrap_err().code.as_str(), "sheets-differ");
    assert_eq!(offers.sheets.join(" ").as_str(), "Cases Scores");
    let choosing = |name: &str| {
        compare_with(
            &workbook,
            Choices {
                sheet: Some(name.to_owned()),
                ..Choices::default()
            },
        )
    };
    assert_eq!(
        choosing("scores").unwrap().0,
        compare(&[file(CLEAN)]).unwrap()
    );
    assert_eq!(choosing("Sheet1").unwrap_err().code, "sheet-unknown");
}

#[test]
fn workbooks_serve_agreement_and_a_study() {
    let ratings = "item,Mina,Jun\na,1,1\nb,2,3\nc,3,3\n";
    let agree = |files: &[Source]| {
        AgreementReport::of_files(files, &AgreeOptions::default(), &mut |_| {})
            .unwrap()
            .agreement
    };
    let by_rater = [
        ("Mina", "item,value\na,1\nb,2\nc,3"),
        ("Jun", "item,value\na,1\nb,3\nc,3"),
    ];
    assert_eq!(
        agree(&xlsx([sheet("S", ratings, (1, 1))])),
        agree(&[file(ratings)])
    );
    assert_eq!(
        agree(&xlsx(by_rater.map(|(name, text)| sheet(
            name,
            text,
            (0, 0)
        )))),
        agree(&[file(ratings)])
    );

    let saved =
        |csv: Source| xlsx([sheet("S", &String::from_utf8(csv.bytes).unwrap(), (0, 0))])[0].clone();
    let fixture = TestStudy::new(plan(METRICS))
        .revealed(saved(cases()), saved(outputs(5)), AFTER)
        .rated();
    let results = fixture
        .then(add_scores(AFTER), &[saved(scores())])
        .then(EVALUATE, &[])
        .results();
    assert_eq!(
        results.contrasts,
        TestStudy::at(RunState::Evaluated, "").results().contrasts
    );
}

/// A workbook with one member's text changed.
fn edited([workbook]: [Source; 1], member: &str, from: &str, to: &str) -> [Source; 1] {
    let mut archive = zip::ZipArchive::new(std::io::Cursor::new(workbook.bytes)).unwrap();
    let read = |index| {
        let entry = archive.by_index(index).unwrap();
        let name = entry.name().unwrap().into_owned();
        let text = std::io::read_to_string(entry).unwrap();
        let text = if name.ends_with(member) {
            text.replace(from, to)
        } else {
            text
        };
        (name, text)
    };
    let members: Vec<(String, String)> = (0..10).map(read).collect();
    [Source::new(
        "book.xlsx",
        zipped(
            &members
                .iter()
                .map(|(name, text)| (name.as_str(), text.as_bytes()))
                .collect::<Vec<_>>(),
        ),
    )]
}

#[test]
fn the_limits_hold_for_what_a_workbook_unpacks_to() {
    let code = |files: &[Source]| compare(files).unwrap_err().code;
    let stating = |size: u32| {
        let [mut workbook] = changed(|_| {});
        let entry = workbook
            .bytes
            .windows(4)
            .rposition(|mark| mark == b"PK\x01\x02")
            .unwrap();
        workbook.bytes[entry + 24..entry + 28].copy_from_slice(&size.to_le_bytes());
        [workbook]
    };
    assert_eq!(code(&stating(513 << 20)), "unpacked-too-large");
    assert_eq!(code(&stating(10)), "archive-damaged");

    let shared = || {
        xlsx([sheet(
            "S",
            &format!("case,text\n{}", "q,LONG\n".repeat(200)),
            (0, 0),
        )])
    };
    assert_eq!(
        code(&edited(
            shared(),
            "sharedStrings.xml",
            "LONG",
            &"x".repeat(3 << 20)
        )),
        "unpacked-too-large"
    );
    assert_eq!(
        code(&edited(
            changed(|_| {}),
            "sharedStrings.xml",
            "NA",
            &"x".repeat(5 << 20)
        )),
        "text-too-long"
    );
}

#[test]
fn a_workbook_that_cannot_be_read_is_told_why() {
    let code = |files: &[Source]| compare(files).unwrap_err().code;
    assert_eq!(
        code(&edited(
            changed(|_| {}),
            "sheet1.xml",
            "<v>0.25</v>",
            "<f>1/4</f><v></v>"
        )),
        "formula-not-calculated"
    );
    assert_eq!(code(&xlsx([sheet("S", "", (0, 0))])), "file-empty");
    assert_eq!(
        code(&[Source::new("old.xls", *b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1")]),
        "workbook-old-or-locked"
    );
}
