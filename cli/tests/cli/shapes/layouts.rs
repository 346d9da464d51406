//! One table, laid out in JSON, with spaces, and under headers that name two things.

use serde_json::{Map, Value, json};

use super::{assert_difference, assert_paired, contrast, metrics, results};
use crate::harness::*;

const ROWS: usize = 12;

fn list(item: impl Fn(usize) -> Value) -> Value {
    (0..ROWS).map(item).collect()
}

/// An object with a key for each case, such as `q3`.
fn keyed(start: &str, value: impl Fn(usize) -> Value) -> Value {
    let entries = (0..ROWS).map(|i| (format!("{start}{i}"), value(i)));
    entries.collect::<Map<_, _>>().into()
}

/// One condition's scores in each layout. Case `i` scores `i + more`.
fn layouts(more: usize) -> Vec<Value> {
    let ids = list(|i| json!(format!("q{i}")));
    let scores = list(|i| json!(i + more));
    let records = list(|i| json!({"id": ids[i], "score": scores[i]}));
    let by_id = keyed("q", |i| json!({"score": scores[i]}));
    let indexed = list(|i| json!({"index": i, "score": scores[i]}));
    vec![
        json!({"columns": ["id", "score"], "data": list(|i| json!([ids[i], scores[i]]))}),
        json!({"columns": ["score"], "index": list(|i| json!(i)), "data": list(|i| json!([scores[i]]))}),
        json!({"score": keyed("", |i| json!(scores[i]))}),
        json!({"outputs": keyed("", |_| json!("Yes.")), "scores": keyed("", |i| json!(scores[i]))}),
        keyed("", |i| json!({"score": scores[i]})),
        json!({"schema": {"fields": [{"name": "index"}], "primaryKey": ["index"]}, "data": indexed}),
        json!({"id": ids, "score": scores}),
        keyed("q", |i| json!(scores[i])),
        keyed(
            "q",
            |i| json!({"score": scores[i], "steps": [{"tool": "search"}]}),
        ),
        json!({"config": {"seed": 1}, "results": by_id}),
        json!({"run": "x", "results": {"total": 12, "rows": records}}),
        json!({"errors": [{"text": "slow"}], "results": records}),
        list(|i| json!({"id": [ids[i]], "score": scores[i]})),
        by_id,
        records,
    ]
}

#[test]
fn each_layout_of_json_pairs_as_a_file_for_each_condition_and_under_its_name() {
    let lab = Lab::new();
    for (first, second) in layouts(0).into_iter().zip(layouts(1)) {
        println!("{first}");
        lab.write("v1.json", first.to_string());
        lab.write("v2.json", second.to_string());
        assert_paired(&lab, "v1.json v2.json", ROWS);
        lab.write("both.json", json!({"v1": first, "v2": second}).to_string());
        assert_paired(&lab, "both.json", ROWS);
    }
}

#[test]
fn conditions_may_stand_outside_or_inside_the_ids() {
    let lab = Lab::new();
    let by_id = |more: usize| keyed("q", |i| json!({"score": i + more}));
    let documents = [
        json!({"plain": by_id(0), "terse": by_id(1)}),
        json!({"plain": keyed("q", |i| json!(i)), "terse": keyed("q", |i| json!(i + 1))}),
        keyed("q", |i| json!({"plain": i, "terse": i + 1})),
        keyed("q", |i| json!({"v1": {"score": i}, "v2": {"score": i + 1}})),
    ];
    for document in documents {
        lab.write("t.json", document.to_string());
        assert_paired(&lab, "t.json", ROWS);
    }
}

#[test]
fn an_id_in_a_list_of_one_is_that_id() {
    let lab = Lab::new();
    lab.write(
        "v1.json",
        list(|i| json!({"id": [i], "score": i})).to_string(),
    );
    lab.write(
        "v2.json",
        list(|i| json!({"id": i, "score": i + 1})).to_string(),
    );
    assert_paired(&lab, "v1.json v2.json", ROWS);
}

#[test]
fn json_that_is_no_even_table_is_refused() {
    let lab = Lab::new();
    let refusals = [
        (
            json!({"columns": ["id", "a", "b"], "data": [[1, 0, 1], [2, 0]]}),
            "row 2 of the data has 2 values",
        ),
        (
            json!({"columns": ["id", "a", "a"], "data": [[1, 0, 1]]}),
            "two columns are called “a”",
        ),
        (
            json!({"id": [1, 2, 3], "a": [0, 1, 1], "b": [1, 1]}),
            "“id” has 3 values and “b” has 2",
        ),
        (
            json!({"ash": {"red": 1, "tan": 0}, "elm": {"red": 0, "tan": 0}}),
            "outer keys (ash, elm)",
        ),
    ];
    for (document, cause) in refusals {
        lab.write("t.json", document.to_string());
        lab.refuses(2, "compare t.json", cause);
    }
    for (name, score) in [("v1.json", 0.5), ("v2.json", 0.6)] {
        let summary = json!({"eval_loss": 1, "eval_f1": score, "a": 1, "b": 2, "epoch": 3});
        lab.write(name, summary.to_string());
    }
    lab.exits(2, "compare v1.json v2.json");
}

#[test]
fn spaces_separate_cells_however_they_are_laid_out() {
    let lab = Lab::new();
    let long = |i: usize| format!("old\t-{i}.0 {i}\nnew\t{} {i}", 1 - i as i32);
    let tables = [
        table("system score seg_id", ROWS, long),
        table("  id   old   new", ROWS, |i| {
            format!("{i:4} {i:5} {:5}\r", i + 1)
        }),
        table("old new", ROWS, |i| format!("{i} {i} {}", i + 1)),
        table(r#""id" "old one" "new one""#, ROWS, |i| {
            format!(r#""q {i}" {i} {}"#, i + 1)
        }),
    ];
    for text in tables {
        lab.write("t.txt", text);
        assert_paired(&lab, "t.txt", ROWS);
    }
    let good = table("id old new", ROWS, |i| format!("q{i} {i} {}", i + 1));
    for row in ["q12 4", "q 12 4 5"] {
        lab.write("t.txt", format!("{good}{row}\n"));
        lab.refuses(2, "compare t.txt", "row 14: spaces separate");
    }
}

#[test]
fn spaces_in_a_title_or_inside_cells_separate_nothing() {
    let lab = Lab::new();
    let tables = [
        table("Results of May\nid\told\tnew", ROWS, |i| {
            format!("q{i}\t{i}\t{}", i + 1)
        }),
        table("Results of May\nid, old, new", ROWS, |i| {
            format!("q{i}, {i}, {}", i + 1)
        }),
        table("Case ID\told\tnew", ROWS, |i| {
            format!("q {i}\t{i}\t{}", i + 1)
        }),
        table("Results of May\nid,old,new", ROWS, |i| {
            format!("part {i} a,{i},{}", i + 1)
        }),
    ];
    for text in tables {
        lab.write("t.csv", text);
        assert_paired(&lab, "t.csv", ROWS);
    }
}

#[test]
fn a_header_may_name_a_condition_and_a_metric() {
    let lab = Lab::new();
    let headers = [
        ("{c}_{m}", ["v1", "v2"], ["wit", "depth"]),
        ("{m}_{c}", ["v1", "v2"], ["wit", "depth"]),
        ("{m} ({c})", ["ash", "elm"], ["clarity", "depth"]),
        ("{c} - {m}", ["ash", "elm"], ["clarity", "depth"]),
        ("{c}_{m}", ["model_a", "model_b"], ["wit", "use_of_sources"]),
        ("{c}_{m}", ["base", "new_prompt"], ["f1", "exact_match"]),
    ];
    for (form, [old, new], names) in headers {
        let column =
            |condition: &str, metric: &str| form.replace("{c}", condition).replace("{m}", metric);
        let columns =
            [old, new].map(|condition| names.map(|metric| column(condition, metric)).join(","));
        let header = format!("id,{},total_diff", columns.join(","));
        lab.write("t.csv", table(&header, ROWS, |i| format!("{i},2,3,3,5,2")));
        let found = results(&lab, "t.csv");
        assert_eq!(metrics(&found), names, "{header}");
        assert_has(
            contrast(&found, names[0]),
            json!({"baseline": old, "candidate": new}),
        );
        assert_difference(&found, names[1], ROWS, 2.0);
    }
}

#[test]
fn a_column_outside_the_pattern_of_the_headers_is_asked_about() {
    let lab = Lab::new();
    let header = "id,hops,v1_wit,v1_depth,v2_wit,v2_depth";
    lab.write("t.csv", table(header, ROWS, |i| format!("{i},3,2,3,3,5")));
    lab.refuses(2, "compare t.csv", "“hops” is unlike the others");
    assert_difference(&results(&lab, "t.csv --ignore hops"), "wit", ROWS, 1.0);
    lab.write(
        "t.csv",
        table("id,a,b,diff", ROWS, |i| format!("{i},2,3,1")),
    );
    lab.refuses(2, "compare t.csv", "“diff” is unlike the others");
}

#[test]
fn a_row_for_each_metric_gives_a_column_for_each() {
    let lab = Lab::new();
    let rows = |i: usize| {
        format!(
            "q{i},v1,accuracy,0.5,a\nq{i},v2,cost,5,b\nq{i},v1,cost,3,c\nq{i},v2,accuracy,0.75,d"
        )
    };
    for header in ["case,model,metric,value,why", "id,model,name,score,why"] {
        lab.write("t.csv", table(header, ROWS, rows));
        let found = results(&lab, "t.csv");
        assert_eq!(metrics(&found), ["accuracy", "cost"]);
        assert_difference(&found, "accuracy", ROWS, 0.25);
        assert_difference(&found, "cost", ROWS, 2.0);
    }
    lab.write("t.csv", lab.read("t.csv") + "q0,v1,cost,9,e\n");
    lab.refuses(2, "compare t.csv", "duplicate row");

    let named = |i: usize| format!("q{i},v1,ferry {i},{i}\nq{i},v2,ferry {i},{}", i + 1);
    lab.write("t.csv", table("id,model,name,score", ROWS, named));
    assert_paired(&lab, "t.csv", ROWS);
}
