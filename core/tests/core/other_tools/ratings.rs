//! Label Studio's annotators, and the scorers in logs, are read as raters.

use sealbook_core::view::{AgreeOptions, AgreementReport};
use sealbook_core::{Result, Source, view};
use sealbook_import::{Choices, ColumnRole};
use serde_json::json;

use super::{label_studio, samples, tool_file};
use crate::harness::*;

fn agree(files: &[Source], choices: Choices) -> Result<AgreementReport> {
    AgreementReport::of_files(
        files,
        &AgreeOptions {
            choices,
            scale: vec![],
        },
        &mut |_| {},
    )
}

#[test]
fn a_label_studio_export_agrees_and_compares_as_its_table_does() {
    let data = |case, model| json!({"id": case, "model": model, "text": "Hi"});
    let export = [label_studio(&[
        (data("a", "old"), &[(1, "cold"), (2, "cold")]),
        (
            data("a", "new"),
            &[(4, "warm"), (4, "cold"), (1, "skipped")],
        ),
        (data("b", "old"), &[(2, "warm"), (2, "warm")]),
        (data("b", "new"), &[(5, "warm"), (3, "warm")]),
        (data("c", "new"), &[]),
    ])];
    let of_table = |text| {
        agree(&[file(text)], Choices::default())
            .unwrap()
            .agreement
            .to_json()
    };
    assert_eq!(
        agree(&export, Choices::default())
            .unwrap()
            .agreement
            .to_json(),
        of_table("item,1,2\n100,1,2\n101,4,4\n102,2,2\n103,5,3\n")
    );
    let tone = agree(
        &export,
        Choices {
            roles: [("tone".to_owned(), ColumnRole::Rating)].into(),
            ..Choices::default()
        },
    )
    .unwrap();
    assert_eq!(
        tone.agreement.to_json(),
        of_table("item,1,2\n100,cold,cold\n101,warm,cold\n102,warm,warm\n103,warm,warm\n")
    );
    assert_says(&tone.notes.join("\n"), "do not rate a whole task: textarea");

    let results = compare(&export).unwrap();
    assert_eq!(mean(&results, "stars", "old"), Some(1.75));
    assert_eq!(mean(&results, "stars", "new"), Some(4.0));
}

#[test]
fn logs_or_the_scorers_of_one_log_are_raters() {
    let logs = agree(
        &[tool_file("inspect/a.eval"), tool_file("inspect/b.eval")],
        Choices::default(),
    )
    .unwrap();
    assert_eq!(logs.agreement.n, 24);
    assert_eq!(logs.agreement.pairs.len(), 1);
    let filters = agree(&[samples("plain")], Choices::default()).unwrap();
    assert_eq!(
        view::pair_name(&filters.agreement.pairs[0]).as_str(),
        "exact_match,last-word, exact_match,whole"
    );
    assert_eq!(filters.disputes.len(), 4);
}
