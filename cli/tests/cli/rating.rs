//! `study packets` and `study agreement`, with scripted raters.

use sealbook_core::Source;
use sealbook_study::run::rating::Packet;
use serde_json::json;

use crate::harness::*;

/// A revealed study with all but its ratings.
fn to_rate(settings: &str) -> Lab {
    let lab = Lab::new();
    lab.write("plan.toml", format!("{settings}\n{PLAN}"));
    let steps = [
        "init s --plan plan.toml",
        "add cases s cases.csv",
        "freeze s",
        "add outputs s outputs.csv",
        "seal s",
        "reveal s",
        "add scores s scores.csv",
    ];
    lab.study_steps(&steps);
    lab
}

#[test]
fn a_page_makes_html_packets_with_the_same_content() {
    let lab = to_rate("");
    lab.write("rater.html", "<p>Some page</p>");
    lab.refuses(
        2,
        "study packets s --rater Mina --out packets --page rater.html",
        "not the built rater's page",
    );
    lab.write(
        "rater.html",
        r#"<p>Page</p><script id="packet" type="application/json"></script>"#,
    );
    let html = lab.issue("s --rater Mina --page rater.html");
    assert!(html.starts_with("<p>Page</p>"));
    assert_eq!(
        Packet::read(&Source::new("packet.html", html))
            .unwrap()
            .to_json(),
        lab.issue("s --rater Mina")
    );
}

#[test]
fn unblinding_is_warned_of_before_any_packet_and_again_with_them() {
    let lab = Lab::before("add outputs");
    lab.write(
        "outputs.csv",
        lab.read("outputs.csv")
            .replace("terse,gold-3", "terse,I am terse"),
    );
    lab.study_steps(&["add outputs s outputs.csv", "seal s"]);
    assert_says(
        &lab.ok("study reveal s").stdout,
        "name their own condition or model: 1, in id-3",
    );
    assert_says(
        &lab.ok("study packets s --rater Mina --out packets").stderr,
        "in id-3",
    );
}

#[test]
fn a_dropout_is_replaced_only_on_request() {
    let lab = to_rate("");
    lab.issue("s --rater Mina Jun");
    lab.refuses(
        1,
        "study packets s --rater Ada --out packets",
        "--replacing NAME",
    );
    lab.refuses(
        2,
        "study packets s --rater Ada --replacing June --out packets",
        "June",
    );
    lab.send(
        "s",
        &filled_in(&lab.issue("s --rater Ada --replacing Jun --researcher")),
    );
    lab.send("s", &filled_in(&lab.issue("s --rater Mina")));
    assert_says(&lab.ok("study status s").stdout, "(reassigned)");
    let report = lab.ok("study evaluate s").stdout;
    for part in [
        "reassigned: rater-2",
        "access to the vault: rater-3",
        "leaving out",
    ] {
        assert_says(&report, part);
    }
}

#[test]
fn disagreements_are_counted_adjudicated_and_reported() {
    let lab = to_rate("raters_per_item = 2\nrating.adjudicate = true");
    lab.send("s", &filled_in(&lab.issue("s --rater Mina")));
    lab.refuses(
        1,
        "study packets s --rater Ada --adjudicate --out packets",
        "not enough open disagreements",
    );
    lab.send("s", &answered(&lab.issue("s --rater Jun"), |_, _| 0));
    assert_has(
        &lab.json(0, "study status s"),
        json!({"disputes": 7, "unassigned": 0}),
    );
    lab.refuses(1, "study evaluate s", "--adjudicate");

    let before = lab.json(0, "study agreement s");
    assert_has(
        &before["questions"][0]["agreement"],
        json!({"n": 16, "raw_agreement": 9.0 / 16.0}),
    );
    let text = lab.ok("study agreement s").stdout;
    assert!(
        text.contains("Mina ↓") && !text.contains("plain") && !text.contains("terse"),
        "{text}"
    );

    lab.send("s", &filled_in(&lab.issue("s --rater Ada --adjudicate")));
    assert_eq!(
        mean(&lab.json(0, "study evaluate s"), "good", "plain"),
        0.125
    );
    assert_eq!(lab.json(0, "study agreement s"), before);
    assert_says(&lab.ok("study agreement s").stdout, "id-1 (plain)");
}

#[test]
fn an_adjudicator_is_no_party_and_can_be_replaced() {
    let lab = to_rate("raters_per_item = 2\nrating.adjudicate = true");
    lab.issue("s --rater Jun");
    lab.send("s", &filled_in(&lab.issue("s --rater Mina")));
    lab.refuses(1, "study evaluate s", "a packet is still open");
    lab.send("s", &answered(&lab.issue("s --rater Jun"), |_, _| 0));
    lab.refuses(
        1,
        "study packets s --rater Mina --adjudicate --out packets",
        "nobody adjudicates their own dispute",
    );
    lab.issue("s --rater Ada --adjudicate");
    lab.send("s", &filled_in(&lab.issue("s --rater Lee --replacing Ada")));
    assert_eq!(
        mean(&lab.json(0, "study evaluate s"), "good", "plain"),
        0.125
    );
}

#[test]
fn models_get_a_table_of_their_own() {
    let lab = to_rate("raters_per_item = 3");
    lab.refuses(
        2,
        "study packets s --rater one --model --researcher --out packets",
        "cannot be used with",
    );
    for rater in ["Mina", "one --model", "two --model"] {
        lab.send("s", &filled_in(&lab.issue(&format!("s --rater {rater}"))));
    }
    let questions = lab.json(0, "study agreement s")["questions"].take();
    let groups = [0, 1].map(|index| {
        json!([
            questions[index]["by_models"],
            questions[index]["agreement"]["raw_agreement"]
        ])
    });
    assert_eq!(groups, [json!([false, null]), json!([true, 1.0])]);
}

#[test]
fn a_run_with_nothing_to_rate_has_no_agreement() {
    let lab = Lab::new();
    lab.write("plan.toml", PLAN.replace("\"rating\"", "\"length\""));
    lab.ok("study init s --plan plan.toml");
    lab.refuses(1, "study agreement s", "no rated metric");
}
