//! Files as people save them give the right value, or a message that names the cause.

use sealbook_core::{CompareOptions, Source, quick};
use sealbook_study::run::RunState;
use sealbook_study::study::Command;

use crate::harness::*;

const CLEAN: &str = "case,A,B\nq1,0.25,1\nq2,0.5,0\nq3,,1\n";
const JSON: &str =
    r#"[{"case":"q1","A":0.25,"B":1},{"case":"q2","A":0.5,"B":0},{"case":"q3","A":NaN,"B":true}]"#;

#[test]
fn messy_forms_of_one_table_give_its_result() {
    let expected = compare(&[file(CLEAN)]).unwrap();
    assert_eq!(expected.contrasts[0].mean_diff, Some(0.125));
    assert_eq!(expected.contrasts[0].excluded, 1);
    let texts = [
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")),
        CLEAN.replace(',', "\t"),
        CLEAN.replace(',', ";").replace('.', ","),
        format!("Results of May\n\n{CLEAN},,\n"),
        format!("```csv\n{CLEAN}```\n"),
        " CASE , A , B ,\nq1, 25% ,TRUE,\n\n CASE , A , B ,\n q2 ,50%,fail,\nq3,NA,yes,".to_owned(),
        CLEAN.replace("0.25", "０．２５").replace("0.5", "５０％"),
        JSON.to_owned(),
        format!("```json\n{{\"rows\":{JSON}}}\n```"),
    ];
    let utf16: Vec<u8> = format!("\u{feff}{CLEAN}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        let found = compare(&[Source::new("pasted", bytes.clone())]);
        assert_eq!(
            found.as_ref(),
            Ok(&expected),
            "{}",
            String::from_utf8_lossy(&bytes)
        );
    }
}

#[test]
fn what_could_be_misread_is_refused_by_its_place() {
    let refusals = [
        (
            "a.csv",
            "case,A,B\nq1,1,0\nq2,oops,1\nq3,1,1\n",
            "row 3: “oops” in column “A” is not a number",
        ),
        (
            "a.csv",
            "case;A;B\nq1;1,200;5\nq2;7;1\n",
            "decimal mark or a thousands separator",
        ),
        ("a.csv", "case,A,B\nq1,1e16,0\n", "beyond the limit"),
        (
            "a.csv",
            "case,A,B\nq1,1,0,5\n",
            "row 2: this row has 4 cells",
        ),
        ("a.csv", "case,A,a\nq1,1,0\n", "two columns are called"),
        (
            "a.csv",
            "case,A,B\nq1,1,0\nMean,1,0\nSD,0,0\n",
            "looks like a summary",
        ),
        (
            "a.csv",
            "case,condition,x\nq1,A,1\nq1,B,1\nq2,a,1\n",
            "differ only in letter case",
        ),
        (
            "a.csv",
            "case,condition,x\nq1,A,1\nq1,B,1\nq2,Ｂ,1\n",
            "or Unicode form",
        ),
        (
            "a.csv",
            "case,condition,cluster,x\nq1,A,g,1\nq1,B,h,1\n",
            "two clusters",
        ),
        ("a.csv", "case,A,B\nq\u{0}1,1,0\n", "NUL characters"),
        (
            "a.json",
            r#"[{"case":"q1","A":1,"B":0,"b":1}]"#,
            "row 1: two columns are called “B”",
        ),
        ("a.json", "// scores\n[]", "not valid JSON"),
        (
            "a.jsonl",
            "{\"case\":\"q1\",\"A\":1,\"B\":0}\n{\"case\":\"q2\",",
            "cut off",
        ),
    ];
    for (name, text, cause) in refusals {
        assert_says(
            &compare(&[Source::new(name, text)]).unwrap_err().message,
            cause,
        );
    }
}

#[test]
fn another_encoding_is_read_only_when_it_is_named() {
    let korean = [Source::new(
        "a.csv",
        b"case,\xb0\xa1,B\nq1,1,0\n".as_slice(),
    )];
    assert_eq!(compare(&korean).unwrap_err().code, "encoding-wrong");
    let mut options = CompareOptions::default();
    options.choices.encoding = Some("euc-kr".to_owned());
    assert_eq!(
        sealbook_core::compare(&korean, &options).unwrap().baseline,
        "가"
    );
}

#[test]
fn a_misspelt_condition_gets_a_note() {
    let notes = |last: &str| {
        let text =
            format!("case,condition,x\nq1,A,1\nq1,B,1\nq2,A,0\nq2,B,1\nq3,A,1\nq3,{last},0\n");
        quick::run(&[file(&text)], &CompareOptions::default(), &mut |_| {})
            .unwrap()
            .report
            .reading
            .join("\n")
    };
    assert_says(&notes("B."), "“B.” has only 1 of 3 cases");
    assert!(!notes("B").contains("has only"));
}

#[test]
fn a_condition_with_its_accent_taken_apart_is_the_same_condition() {
    let results = compare(&[file(
        "case,condition,x\nq1,e\u{301},0\nq1,B,1\nq2,é,1\nq2,B,1\n",
    )])
    .unwrap();
    assert_eq!(results.conditions.len(), 2);
    assert_eq!(mean(&results, "x", "é"), Some(0.5));
}

#[test]
fn ids_that_read_alike_stay_apart_with_a_note() {
    let text = "case,cluster,A,B\né,Maths,1,0\ne\u{301},maths,0,0\n";
    let report = quick::run(&[file(text)], &CompareOptions::default(), &mut |_| {})
        .unwrap()
        .report;
    assert_eq!(report.results.contrasts[0].n, 2);
    assert_eq!(report.results.contrasts[0].clusters, 2);
    assert_says(
        &report.reading.join("\n"),
        "The cases “é” and “e\u{301}” differ only",
    );
    assert_says(
        &report.reading.join("\n"),
        "The clusters “Maths” and “maths” differ only",
    );
}

#[test]
fn a_file_name_in_another_unicode_form_finds_its_condition() {
    let mut plan = plan("metrics = [{ name = 'length', scorer = 'length' }]");
    plan.conditions[1].name = "가".to_owned();
    let outputs = [("plain.csv", "four"), ("\u{1100}\u{1161}.csv", "no")]
        .map(|(name, output)| Source::new(name, format!("case,output\nq1,{output}\n")));
    let frozen = TestStudy::new(plan)
        .then(add_cases(), &[file("case,input\nq1,Why?\n")])
        .then(Command::Freeze, &[]);
    let results = frozen
        .then(add_outputs(AFTER), &outputs)
        .then(Command::Seal, &[])
        .then(EVALUATE, &[])
        .results();
    assert_eq!(mean(&results, "length", "가"), Some(2.0));
}

#[test]
fn a_return_that_came_through_a_chat_gives_the_same_ratings() {
    let fixture = TestStudy::at(RunState::Revealed, "").then(issue(&["Mina"]), &[]);
    let sent = String::from_utf8(filled_in(fixture.packet("Mina")).bytes).unwrap();
    let recorded = |bytes| {
        fixture
            .clone()
            .then(Command::AddRatings, &[Source::new("a.txt", bytes)])
            .study
            .export(BUNDLE)
    };
    let utf16 = format!("\u{feff}{sent}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for bytes in [
        format!("```json\n{sent}\n```\n").into_bytes(),
        format!("```{sent}```").into_bytes(),
        utf16,
    ] {
        assert!(recorded(bytes) == recorded(sent.clone().into_bytes()));
    }
}

#[test]
fn input_beyond_the_limits_is_refused() {
    let code = |source| compare(&[source]).unwrap_err().code;
    assert_eq!(
        code(table("case,condition,x", 201, |i| format!("q1,c{i},1"))),
        "too-many-conditions"
    );
    assert_eq!(
        code(file(&format!(
            "case,A,B\n{},1,0\n",
            "x".repeat((4 << 20) + 1)
        ))),
        "text-too-long"
    );
    assert_eq!(
        code(Source::new("a.json", "[".repeat(101) + &"]".repeat(101))),
        "json-invalid"
    );
    let size = |bytes| sealbook_ledger::limits::check_file_size("a.csv", bytes).is_ok();
    assert!(size(512 << 20));
    assert!(!size((512 << 20) + 1));
}
