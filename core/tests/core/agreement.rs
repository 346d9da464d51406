//! Agreement coefficients against other implementations, and where they cannot be computed.

use sealbook_core::view::{AgreeOptions, AgreementReport};
use sealbook_core::{Result, Source};
use serde_json::{Value, json};

use crate::harness::*;

/// Made up. The figures expected of it are irrCAC 0.4.4's, given `categories`.
const SMALL: &str = "item,a,b,c\ni0,1,1,1\ni1,1,2,1\ni2,2,2,2\ni3,3,3,2\ni4,1,1,\ni5,2,,2\n\
    i6,,2,2\ni7,1,1,1\ni8,3,1,3\ni9,1,,\n";

fn report(table: Source, scale: &str) -> Result<AgreementReport> {
    let scale = scale.split_whitespace().map(str::to_owned).collect();
    AgreementReport::of_files(
        &[table],
        &AgreeOptions {
            scale,
            ..AgreeOptions::default()
        },
        &mut |_| {},
    )
}

fn agree(table: Source, scale: &str) -> Value {
    report(table, scale).unwrap().agreement.to_json()
}

#[track_caller]
fn check_matches(found: &Value, expected: &Value) {
    match expected {
        Value::Object(keys) => {
            for (key, value) in keys {
                check_matches(found.get(key).unwrap(), value);
            }
        }
        Value::Array(items) => {
            assert_eq!(found.as_array().unwrap().len(), items.len());
            for (index, item) in items.iter().enumerate() {
                check_matches(&found[index], item);
            }
        }
        Value::Number(number) => assert_close(found.as_f64(), number.as_f64().unwrap()),
        _ => assert_eq!(found, expected),
    }
}

#[test]
#[ignore = "needs the public data"]
fn published_tables_match_the_oracle_and_irrcac() {
    let expected = public("reference/expected.json");
    let expected: Value = serde_json::from_slice(&expected.bytes).unwrap();
    let sets = [
        ("fleiss1971", "fleiss1971_diagnoses", "", 0.4478845158446),
        (
            "krippendorff",
            "krippendorff_4x12",
            "1 2 3 4 5",
            0.775444068127,
        ),
        (
            "stuart1953",
            "stuart1953_vision",
            "1 2 3 4",
            0.6160439954055,
        ),
    ];
    for (name, stem, scale, ac1) in sets {
        let table = public(&format!("data/agreement/{stem}.csv"));
        let found = agree(table, scale);
        check_matches(&found, &expected[name]);
        assert_close(found["gwet_ac1"].as_f64(), ac1);
        if name == "fleiss1971" {
            assert_close(found["pairs"][0]["gwet_ac1"].as_f64(), 0.6720751494449);
        }
    }
}

#[test]
fn ac1_matches_irrcac_and_depends_on_the_whole_scale() {
    for (scale, all, pair) in [
        ("1 2 3", 0.6830427892235, 0.5971223021583),
        ("1 2 3 4", 0.7224791859389, 0.6455696202532),
    ] {
        let found = agree(file(SMALL), scale);
        check_matches(
            &found,
            &json!({
                "n": 9,
                "raw_agreement": 7.0 / 9.0,
                "gwet_ac1": all,
                "alpha_nominal": 0.6145251396648,
            }),
        );
        check_matches(&found["pairs"][0], &json!({"n": 7, "gwet_ac1": pair}));
    }
}

#[test]
fn weights_come_from_the_whole_scale() {
    // Between 2 and 5 lies one step on a scale of just these levels, and otherwise three.
    let pair =
        |scale| agree(file("item,a,b\nw,1,2\nx,2,5\ny,5,5\nz,1,1\n"), scale)["pairs"][0].take();
    assert_eq!(pair(""), pair("1 2 3 4 5"));
    check_matches(
        &pair("1 2 5"),
        &json!({"kappa": 3.0 / 11.0, "kappa_linear": 0.5, "kappa_quadratic": 9.0 / 13.0}),
    );
    check_matches(
        &pair("1 2 3 4 5"),
        &json!({"kappa": 3.0 / 11.0, "kappa_linear": 0.5, "kappa_quadratic": 7.0 / 11.0}),
    );
}

#[test]
fn what_cannot_be_computed_is_na_with_its_reason() {
    let tables = [
        (
            "item,a,b\nx,1,\ny,,2\n",
            "raw_agreement fleiss_kappa gwet_ac1 alpha_nominal kappa",
            "no_shared_item",
            "no shared item",
        ),
        (
            "item,a,b\nx,1,1\ny,1,1\n",
            "fleiss_kappa gwet_ac1 alpha_interval kappa",
            "one_value",
            "only one value",
        ),
        (
            "item,a,b\nx,1,1\ny,1,2\n",
            "kappa kappa_linear",
            "one_value",
            "only one value",
        ),
        (
            SMALL,
            "fleiss_kappa",
            "unequal_counts",
            "different numbers of ratings",
        ),
        (
            "item,a,b\nx,cat,cat\ny,dog,dog\n",
            "alpha_ordinal alpha_interval kappa_quadratic",
            "unordered",
            "",
        ),
    ];
    for (text, names, reason, words) in tables {
        let report = report(file(text), "").unwrap();
        let all = report.agreement.to_json();
        for name in names.split(' ') {
            let found = if name.starts_with("kappa") {
                &all["pairs"][0]
            } else {
                &all
            };
            assert_eq!(found[name], json!(null));
            assert_eq!(found["intervals"][name], json!(null));
            assert_eq!(found["reasons"][name], json!(reason));
        }
        assert_says(
            &format!(
                "{:?}{:?}",
                report.coefficients_table(),
                report.pairs_table()
            ),
            words,
        );
    }
}

#[test]
fn the_interval_is_a_bootstrap_over_items_whatever_their_order() {
    let row = |i: usize| {
        format!(
            "i{i},{},{}",
            i % 2,
            (i + usize::from(i.is_multiple_of(5))) % 2
        )
    };
    let found = agree(table("item,a,b", 400, row), "");
    assert_eq!(found, agree(table("item,a,b", 400, |i| row(399 - i)), ""));
    // 80% of 400 has a standard error of 0.02.
    for (end, expected) in [(0, 0.8 - 1.96 * 0.02), (1, 0.8 + 1.96 * 0.02)] {
        assert!(
            (found["intervals"]["raw_agreement"][end].as_f64().unwrap() - expected).abs() < 0.005,
            "{found}"
        );
    }
}

#[test]
fn the_confusion_matrix_and_the_disputes_show_where_raters_differ() {
    let report = report(file(SMALL), "").unwrap();
    let rows = report.confusion_table(&report.agreement.pairs[0]).rows;
    assert_eq!(
        rows,
        [
            ["1", "3", "1", "0"],
            ["2", "0", "1", "0"],
            ["3", "1", "0", "1"]
        ]
    );
    assert_eq!(
        report
            .disputes
            .iter()
            .map(|dispute| &dispute.item)
            .collect::<Vec<_>>(),
        ["i8", "i1", "i3"]
    );
}
