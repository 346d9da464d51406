//! Files of released formats, which every later Sealbook must still open and verify.

use std::fs;

use sealbook_core::ledger::canonical;
use sealbook_core::run::rating::Packet;
use serde_json::{Value, json};

use crate::generate;
use crate::harness::*;
use crate::server::*;

const V1: &str = "tests/fixtures/v1";

/// A scratch folder with a copy of the fixtures.
fn v1() -> Lab {
    let lab = Lab::new();
    files_under(&repository(V1)).into_iter().for_each(|(name, bytes)| lab.write(name, bytes));
    lab
}

#[test]
fn the_bundle_verifies_and_exports_the_same_bytes() {
    let lab = v1();
    assert_has(&lab.json(0, "verify bundle.json"), json!({"ok": true, "events": 23, "results_recomputed": 1}));
    lab.ok("study import bundle.json s");
    assert_eq!(lab.export("s"), lab.read("bundle.json"));
}

#[test]
fn the_bundles_of_model_calls_a_pilot_and_a_checked_judge_verify() {
    for name in ["generated", "piloted", "instrument"] {
        assert_has(&v1().json(0, &format!("verify {name}.json")), json!({"ok": true, "results_recomputed": 1}));
    }
}

#[test]
fn the_folder_and_the_backup_are_one_study() {
    let lab = v1();
    assert_eq!(lab.json(0, "verify backup.json")["ok"], true);
    assert_eq!(lab.export("study --backup"), lab.read("backup.json"));
}

#[test]
fn the_packet_opens_and_is_issued_again_from_the_vault() {
    let lab = v1();
    assert_eq!(Packet::parse(lab.read("packet.json").as_bytes()).unwrap().to_json(), lab.read("packet.json"));
    assert_eq!(lab.issue("study --rater Mina"), lab.read("packet.json"));
}

#[test]
fn the_return_finishes_the_folder_and_the_backup_with_the_bundles_results() {
    let lab = v1();
    let bundle: Value = serde_json::from_str(&lab.read("bundle.json")).unwrap();
    let recorded = &bundle["events"].as_array().unwrap().last().unwrap()["body"]["results"];
    for folder in ["study", "restored"] {
        if folder == "restored" {
            lab.ok("study import backup.json restored");
        }
        lab.ok(&format!("study add ratings {folder} return.json"));
        assert_eq!(canonical(&lab.json(0, &format!("study evaluate {folder}"))), canonical(recorded));
    }
}

/// Every scorer and kind of item, and below every type of event, so that the fixtures pin all the rules.
const FULL_PLAN: &str = r#"title = "Made-up sums"
made_up = true
resamples = 500
seeds = [17, 23]
contrasts = "all_pairs"
sample = { size = 24, seed = 5 }
raters_per_item = 2
conditions = [
    { name = "plain", prompt = "Answer: {{input}}" },
    { name = "terse", prompt = "Answer briefly: {{input}}" },
    { name = "한국어", prompt = "답하세요: {{input}}" },
]
metrics = [
    { name = "right", scorer = "numeric", primary = true },
    { name = "exact", scorer = "exact_match", guardrail = { tolerance = 0.9, non_inferiority = true } },
    { name = "mentions", scorer = "contains", ignore_case = true },
    { name = "first", scorer = "regex", pattern = '^(\S+)', against_label = true },
    { name = "length", scorer = "length", guardrail = { tolerance = 0.1, relative = true } },
    { name = "cost", scorer = "imported" },
    { name = "judge", scorer = "imported", range = [0, 1] },
    { name = "good", scorer = "rating", question = { kind = "scale", show = ["input", "reference"] } },
    { name = "better", scorer = "rating", question = { kind = "preference", free_text.text = "Why?" } },
]

[rating]
overlap = 0.25
adjudicate = true
consent = "May we keep your answers?"
guess = "Which version wrote this?"

[[rating.practice]]
metric = "good"
shown = { input = "1 + 1?", reference = "2" }
outputs = ["3"]
answer = "No"
feedback = "It differs from the reference."

[[rating.checks]]
metric = "better"
shown = { input = "Pick the one that begins with gold." }
outputs = ["lead", "gold"]
answer = "The second"
"#;

#[test]
#[ignore = "writes the fixtures, once, before their format is released"]
fn write() {
    let folder = repository(V1);
    assert!(!folder.exists(), "released fixtures are never written again");
    let lab = Lab::new();
    let [mut cases, mut outputs, mut scores] =
        ["case,input,label\n", "case,condition,output,cost\n", "case,condition,judge\n"].map(String::from);
    for i in 0..26 {
        cases += &format!("id-{i},\"{i} + {i}는?\nSay \"\"gold\"\" first.\",gold {}\n", 2 * i);
        for (name, wrong_every, ending) in [("plain", 2, ""), ("terse", 9, ""), ("한국어", 5, " 입니다")] {
            let output = if i % wrong_every == 0 { format!("guess {}", 2 * i + 1) } else { format!("gold {}", 2 * i) };
            if (i, name) != (3, "terse") {
                outputs += &format!("id-{i},{name},{output}{ending},0.0{}\n", i * wrong_every % 17 + 1);
            }
            let judge = if (i, name) == (4, "plain") { "NA".to_owned() } else { format!("0.{}", i * wrong_every % 23) };
            scores += &format!("id-{i},{name},{judge}\n");
        }
    }
    let files = [("full.toml", FULL_PLAN), ("cases.csv", &cases), ("outputs.csv", &outputs), ("scores.csv", &scores)];
    files.into_iter().for_each(|(name, text)| lab.write(name, text));
    let steps = [
        "init study --plan plan.toml",
        "add cases study cases.csv",
        "freeze study",
        "abandon study --reason incomplete",
        "clone study",
        "plan study --plan full.toml",
        "freeze study",
        "add outputs study outputs.csv --made after-freeze",
        "missing study failure",
        "seal study",
        "reveal study",
        "add scores study scores.csv --made after-freeze",
        "packets study --rater Mina Jun --out packets",
    ];
    steps.into_iter().for_each(|step| _ = lab.ok(&format!("study {step}")));

    // Scripted raters. Jun drops out after ten answers, and Ada, who takes over, sees no difference in a close pair.
    let script = |on_close_pair: usize| {
        move |question: &str, outputs: &[&str]| match outputs
            .iter()
            .map(|text| text.starts_with("gold"))
            .collect::<Vec<_>>()[..]
        {
            [first, second] if first == second => on_close_pair,
            [first, _] => usize::from(!first),
            _ if question == "guess" => 2 * usize::from(!outputs[0].is_ascii()),
            _ => 2 * usize::from(!outputs[0].starts_with("gold")),
        }
    };
    let mut partial = answered(&lab.issue("study --rater Jun"), script(0));
    partial["answers"].as_array_mut().unwrap().truncate(11);
    lab.send("study", &partial);
    lab.send("study", &answered(&lab.issue("study --rater Mina"), script(0)));
    lab.send("study", &answered(&lab.issue("study --rater Ada --replacing Jun"), script(2)));
    lab.send("study", &answered(&lab.issue("study --rater Lee --adjudicate --researcher"), script(2)));
    lab.issue("study --rater Mina Ada");
    lab.send("study", &answered(&lab.issue("study --rater Ada"), script(2)));
    let packet = lab.issue("study --rater Mina");

    // With its .gitignore, the vault would be left out of this repository too.
    for (name, bytes) in lab.files("study").into_iter().filter(|(name, _)| !name.ends_with(".gitignore")) {
        lab.write(folder.join("study").join(name), bytes);
    }
    let backup = lab.export("study --backup");
    lab.send("study", &answered(&packet, script(0)));
    lab.ok("study evaluate study");
    let (bundle, sent) = (lab.export("study"), lab.read("return.json"));
    for (name, text) in [("backup", backup), ("bundle", bundle), ("packet", packet), ("return", sent)] {
        fs::write(folder.join(format!("{name}.json")), text).unwrap();
    }
}

/// Every measure, flaw and kind of judged question, and each way of building a request.
#[test]
#[ignore = "writes the fixture, once, before its format is released"]
fn write_generated() {
    let path = repository(V1).join("generated.json");
    assert!(!path.exists(), "released fixtures are never written again");
    let server = Server::new(|seen| {
        let last = seen.body["messages"].as_array().unwrap().last().unwrap()["content"].as_str().unwrap();
        let case: String = last.matches(char::is_numeric).collect();
        let usual = completion(&format!("{}-{case}", if last.contains("briefly") { "gold" } else { "guess" }));
        let with = |pointer: &str, value: Value| {
            let mut reply = usual.clone();
            *reply.pointer_mut(pointer).unwrap() = value;
            ok(reply)
        };
        match (serde_json::from_str::<Value>(last), seen.number) {
            (Ok(_), number) if number % 17 == 0 => ok(completion("Yes")),
            (Ok(item), number) => {
                let answer = &item["options"][number * number % 7 % 4]["label"];
                ok(completion(&json!({"analysis": "Scripted.", "answer": answer}).to_string()))
            }
            (_, 1) => with("/choices/0/finish_reason", json!("length")),
            (_, 4) => with("/choices/0/message", json!({"content": null})),
            (_, 7) => with("/choices/0/message", json!({"content": null, "refusal": "No."})),
            (_, 10) => with("/usage", json!(null)),
            (_, 13) => ok(&usual.to_string()[..40]),
            _ => ok(usual),
        }
    });
    let lab = generate::frozen(&server.endpoint, |plan| {
        let judged = ["yes_no", "scale", "category", "preference"].map(|kind| {
            let rule = if kind == "scale" { "unanimous" } else { "majority" };
            let judge = format!("{{ runs = 2, rule = '{rule}', call = {{ endpoint = 'ENDPOINT', model = 'judge' }} }}");
            format!("{{ name = '{kind}', scorer = 'judge', question.kind = '{kind}', judge = {judge} }},\n")
        });
        let last = format!("{{ name = 'written', scorer = 'output_tokens' }},\n{}]\n\n[generation]", judged.concat());
        let plan = plan.replace("Answer fully: {{input}}", "Answer fully.").replace("]\n\n[generation]", &last);
        format!("{plan}temperature = 0.5\nextra = '{{\"top_p\": 0.9}}'\n")
    });
    for step in ["generate s --concurrency 1", "seal s", "reveal s", "judge s --concurrency 1", "evaluate s"] {
        lab.ok(&format!("study {step}"));
    }
    fs::write(path, lab.export("s")).unwrap();
}

#[test]
#[ignore = "writes the fixtures, once, before their format is released"]
fn write_piloted_and_instrument() {
    let lab = crate::sizing::rated_pilot();
    lab.ok("study evaluate s");
    crate::instruments::checked_judge(&lab);
    for (study, name) in [("s", "piloted.json"), ("j", "instrument.json")] {
        let path = repository(V1).join(name);
        assert!(!path.exists(), "released fixtures are never written again");
        fs::write(path, lab.export(study)).unwrap();
    }
}
