//! `sealbook agree` on tables of every shape.

use serde_json::json;

use crate::harness::*;

/// Kappa is 5/9: the raters agree on three items of four, where chance gives 7/16.
const WIDE: &str = "item,José,Mina\nw,0,0\nx,0.5,1\ny,1,1\nz,1,1\n";
const LONG: &str = "item,rater,value\nw,José,0\nx,José,0.5\ny,José,1\nz,José,1\n\
    w,Mina,0\nx,Mina,1\ny,Mina,1\nz,Mina,1\n";

#[test]
fn long_wide_and_per_rater_files_give_the_same() {
    let lab = Lab::new();
    lab.write("wide.csv", WIDE);
    let expected = lab.json(0, "agree wide.csv");
    assert_has(
        &expected,
        json!({"n": 4, "raw_agreement": 0.75, "scale": ["0", "0.5", "1"]}),
    );
    assert_has(
        &expected["pairs"][0],
        json!({"a": "José", "b": "Mina", "n": 4}),
    );
    assert!((expected["pairs"][0]["kappa"].as_f64().unwrap() - 5.0 / 9.0).abs() < 1e-12);

    lab.write("José.csv", "item,value\nw,0\nx,.50\ny,1\nz,1\n");
    lab.write(
        "Mina.csv",
        "id,rating,comment\nz,1,fine\ny,1,\nx,1,\nw,0,\n",
    );
    assert_eq!(lab.json(0, "agree Mina.csv José.csv"), expected);
    let tables = [
        (LONG.to_owned(), ""),
        (
            LONG.replace("item,rater,value", "doc,who,mark"),
            "--item doc --rater who --value mark",
        ),
        (LONG.replacen("José", "Jose\u{301}", 1), ""),
        (WIDE.replace(',', ";").replace('.', ","), "--scale 0,0.5,1"),
        (WIDE.replace('\n', ",seen twice\n"), ""),
        (WIDE.replace('\n', ",7\n"), "--ignore 7"),
    ];
    for (text, flags) in tables {
        lab.write("table.csv", &text);
        assert_eq!(
            lab.json(0, &format!("agree table.csv {flags}")),
            expected,
            "{text}"
        );
    }
}

#[test]
fn words_have_no_order_until_a_scale_gives_one() {
    let lab = Lab::new();
    lab.write(
        "table.csv",
        "item,a,b,c\nw,no,No,no\nx,maybe,yes,maybe\ny,yes,yes,maybe\nz,yes,yes,maybe\n",
    );
    let unordered = lab.json(0, "agree table.csv");
    assert_has(
        &unordered,
        json!({"alpha_ordinal": null, "scale": ["maybe", "no", "yes"]}),
    );
    let ordered = lab.json(0, "agree table.csv --scale no,maybe,yes");
    assert!(
        ordered["alpha_ordinal"].is_number() && ordered["pairs"].as_array().unwrap().len() == 3
    );
}

#[test]
fn the_text_has_the_matrix_the_disputes_and_each_reason_for_na() {
    let lab = Lab::new();
    lab.write("table.csv", format!("{WIDE}v,1,\n"));
    let said = lab.ok("agree table.csv");
    for part in [
        "75% of the time",
        "José ↓  Mina →",
        "- x  José: 0.5; Mina: 1",
        "different numbers of ratings",
    ] {
        assert_says(&said.stdout, part);
    }
    assert_says(&said.stderr, "count as missing: 1");
}

#[test]
fn a_name_with_hardly_any_ratings_is_pointed_out() {
    let lab = Lab::new();
    lab.write("table.csv", LONG);
    assert!(!lab.ok("agree table.csv").stderr.contains("misspelt"));
    lab.write("table.csv", LONG.replacen("Mina", "Mina.", 1));
    assert_says(&lab.ok("agree table.csv").stderr, "Mina. (1)");
}

#[test]
fn bad_input_exits_2_and_names_its_cause() {
    let many = table("item,a,b", 200, |i| format!("i{i},{i},{i}"));
    let tables = [
        (LONG.to_owned(), "--scale 0,1", "“0.5” is not on the scale"),
        (LONG.to_owned(), "--scale 0,0.5,.5,1", "repeated level"),
        (LONG.to_owned(), "--rater coder", "coder"),
        (format!("{LONG}w,Mina,1\n"), "", "already rated item “w”"),
        (LONG.replacen("Mina", "MINA", 1), "", "another letter case"),
        (LONG.replace("0.5", "half"), "", "half"),
        (format!("{WIDE}Total,2.5,3\n"), "", "looks like a summary"),
        (
            "item,rater,value\nw,Mina,1\n".to_owned(),
            "",
            "this table has 1",
        ),
        ("item,a,b\n".to_owned(), "", "no rows"),
        (many, "", "too many for a rating scale"),
    ];
    let lab = Lab::new();
    for (text, flags, cause) in tables {
        lab.write("table.csv", text);
        lab.refuses(2, &format!("agree table.csv {flags}"), cause);
    }
}

#[test]
fn korean_changes_the_words_and_not_the_json() {
    let lab = Lab::new();
    lab.write("wide.csv", WIDE);
    let korean = |line| {
        String::from_utf8(
            lab.command(line)
                .env("SEALBOOK_LANG", "ko")
                .output()
                .unwrap()
                .stdout,
        )
        .unwrap()
    };
    assert_says(&korean("agree wide.csv"), "평가자");
    assert_eq!(
        korean("agree wide.csv --json"),
        lab.ok("agree wide.csv --json").stdout
    );
}
