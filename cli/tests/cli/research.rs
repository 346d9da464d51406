//! `goal`, `loop`, `review`, `govern`, `findings` and `audit`, on the made-up goal and a scripted
//! server.

use std::collections::BTreeSet;
use std::fs;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::faults::wait_until;
use crate::harness::*;
use crate::server::*;

const FIRST_CITATION: &str =
    "/response_format/json_schema/schema/properties/comments/items/properties/cites/enum/0";
const INIT: &str = "goal init s --goal goal.toml --plan plan.toml --cases cases.csv";

/// The subject is right only when told to use digits, which the proposer thinks of in its second
/// cycle.
fn script(seen: &Seen) -> Answer {
    let text = |index: usize| {
        seen.body["messages"][index]["content"]
            .as_str()
            .unwrap_or_default()
    };
    let content = match seen.body["model"].as_str().unwrap() {
        "proposer" => {
            let prompt = if text(0).contains(r#""earlier_cycles":[]"#) {
                "Be kind."
            } else {
                "Use digits."
            };
            json!({
                "diagnosis": "Too wordy", "hypotheses": [{"claim": "It helps", "prompt": prompt}],
                "counter_angle": {"claim": "It cannot add", "prompt": "Add."},
                "chosen": 1,
                "why": "Direct",
                "merits": [],
            })
        }
        "small" => {
            let sum: u64 = text(1)
                .split(' ')
                .filter_map(|word| word.parse::<u64>().ok())
                .sum();
            json!(sum + u64::from(!text(0).contains("digits")))
        }
        _ => json!({
            "comments": [{"cites": seen.body.pointer(FIRST_CITATION), "text": "Scripted"}],
            "soundness": 3,
            "presentation": 3,
            "significance": 3,
            "originality": 2,
            "overall": 5,
            "confidence": 3,
        }),
    };
    ok(completion(&content.to_string()))
}

pub fn example(endpoint: &str) -> Lab {
    let lab = Lab::new();
    for name in ["goal.toml", "plan.toml", "cases.csv", "cycle.toml"] {
        let text = fs::read_to_string(repository("core/example/goal").join(name)).unwrap();
        lab.write(name, text.replace("http://127.0.0.1:8080/v1", endpoint));
    }
    lab
}

fn calls(lab: &Lab) -> Value {
    lab.json(0, "goal status s")["spent"]["calls"].clone()
}

#[test]
fn a_loop_that_is_killed_twice_converges_and_pays_for_no_finished_call_again() {
    let server = Server::new(|seen| {
        if [7, 83].contains(&seen.number) {
            Answer::Hang
        } else {
            script(seen)
        }
    });
    let lab = example(&server.endpoint);
    assert_says(
        &lab.ok(INIT).stderr,
        "Tuning cases: 40. Held out: 40, in 2 slices.",
    );
    for (sent, paid) in [(8, 7), (84, 82)] {
        let mut job = lab
            .command("loop s --concurrency 1")
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        wait_until(|| server.seen().len() == sent && calls(&lab) == paid);
        job.kill().and_then(|()| job.wait()).unwrap();
    }
    let Said { stdout, stderr } = lab.ok("loop s --json");
    assert_has(
        &serde_json::from_str(&stdout).unwrap(),
        json!({"ending": "converged", "cap": null}),
    );
    assert_says(&stderr, "Cycle 2, confirmation: Confirmed");
    assert_eq!(
        (calls(&lab), server.seen().len()),
        (json!(2 + 2 * 80 + 40 + 2), 204 + 2)
    );

    for (format, name) in [
        ("html", "goal.html"),
        ("markdown", "goal.md"),
        ("latex", "goal.tex"),
    ] {
        lab.ok(&format!("goal export s --out goal --format {format}"));
        for part in ["The goal as frozen", "It cannot add", "Converged"] {
            assert_says(&lab.read(&format!("goal/{name}")), part);
        }
    }
    lab.export("s");
    assert_eq!(
        lab.json(0, "audit export.json")["verification"]["results_recomputed"],
        3
    );
}

#[test]
fn a_server_that_refuses_blocks_the_loop_and_a_cap_is_no_success() {
    let server = Server::new(|seen| {
        if seen.authorization.is_some() {
            script(seen)
        } else {
            error(401, "No key")
        }
    });
    let lab = example(&server.endpoint);
    lab.write(
        "goal.toml",
        lab.read("goal.toml").replace("cycles = 4", "cycles = 1"),
    );
    lab.ok(INIT);
    assert_eq!(lab.json(1, "loop s")["ending"], "blocked");
    let done = lab
        .command("loop s")
        .env("SEALBOOK_API_KEY", "made-up-key-0123456789")
        .output()
        .unwrap();
    assert_eq!(done.status.code(), Some(1));
    assert_says(&String::from_utf8(done.stdout).unwrap(), "Budget exhausted");
    assert!(!lab.export("s --backup").contains("made-up-key"));
}

#[test]
fn a_person_runs_a_cycle_and_a_reviewer_answers_a_packet() {
    let server = Server::new(script);
    let lab = example(&server.endpoint);
    lab.write(
        "bad.toml",
        lab.read("goal.toml").replace("boundaries", "# boundaries"),
    );
    lab.refuses(
        2,
        &INIT.replace("goal.toml", "bad.toml"),
        "bad.toml: the goal leaves these blank: boundaries",
    );
    lab.ok(INIT);
    lab.write(
        "bad.toml",
        lab.read("cycle.toml")
            .replace("diagnosis =", "# diagnosis ="),
    );
    lab.refuses(
        2,
        "goal cycle s bad.toml",
        "bad.toml: the cycle leaves these blank: diagnosis",
    );
    for (step, next) in [
        ("cycle s cycle.toml", "Take run 2"),
        ("confirm s 1", "Take run 3"),
    ] {
        assert_says(&lab.ok(&format!("goal {step}")).stdout, next);
        for verb in ["generate", "seal", "reveal", "evaluate"] {
            lab.ok(&format!("study {verb} s"));
        }
    }
    lab.refuses(1, "goal end s converged", "no confirmation has passed");
    lab.ok("govern role s Ari author");
    lab.refuses(
        1,
        "review packet s --reviewer ari --out packets",
        "Ari is an author",
    );
    lab.refuses(
        1,
        "review write s --reviewer Bo --scores 3,3,3,3,5,4 --comment Fine",
        "cites nothing",
    );
    lab.ok("review packet s --reviewer Bo --out packets");
    let answers = answered(
        &lab.packet(),
        |scale, _| if scale == "overall" { 4 } else { 2 },
    )
    .to_string();
    lab.write("return.json", &answers);
    lab.refuses(
        2,
        "review add s return.json",
        "return.json: comment 1 cites nothing",
    );
    lab.write(
        "return.json",
        answers.replace("A scripted remark", "Holds up [result:3:correct]"),
    );
    lab.ok("review add s return.json");
    lab.ok(&format!(
        "review ask s --model second --url {}",
        server.endpoint
    ));
    let reviews = lab.json(0, "review show s")["reviews"].clone();
    assert_eq!(
        [0, 1].map(|index| reviews[index]["is_model"] == true),
        [false, true]
    );
    lab.refuses(1, "goal end s converged", "Every model that the goal names");
    lab.ok(&format!(
        "review ask s --model reviewer --url {}",
        server.endpoint
    ));
    lab.ok("goal end s converged");
    let best = lab.json(0, "goal status s")["best_prompt"]
        .as_str()
        .unwrap()
        .to_owned();
    assert_says(
        &lab.ok("goal status s").stdout,
        &format!("The best prompt\n```text\n{best}\n```"),
    );
}

#[test]
fn a_result_goes_through_the_gate_into_the_library_and_on_to_a_later_plan() {
    let lab = Lab::evaluated();
    lab.ok("govern pi s Ari --purpose Testing");
    lab.refuses(
        1,
        "govern handoff s --by Ari --what table --from Bo --provenance script \
            --status final --version 2",
        "open_issues",
    );
    lab.ok(
        "govern handoff s --by Ari --what table --from Bo --provenance script \
            --status final --version 2 --open-issues",
    );
    lab.ok("govern frame s --mode publish --risk l3");
    assert_eq!(lab.json(1, "govern gate s --owner Bo")["status"], "rework");
    lab.refuses(
        1,
        "govern decide s publish --by Ari --why Ready",
        "gate before publishing",
    );
    lab.refuses(
        1,
        "govern decide s adopt --by Ari --why Ready",
        "--run 1 --gate flag",
    );
    lab.exits(1, "check report s --record");
    assert_says(
        &lab.json(1, "govern gate s --dry-run").to_string(),
        "checks_failed",
    );
    lab.refuses(
        1,
        "govern override s --gate flag --by Ari --policy-version 1",
        "lacks: why",
    );
    lab.refuses(
        2,
        "govern override s --gate flag --pi Bo --by Ari --why Both --policy-version 1",
        "exactly one change",
    );
    lab.ok("govern override s --gate flag --by Ari --why Deadline --policy-version 1");
    lab.refuses(
        1,
        "govern finding s Short-answers-win --curator Bo --source result:1:correct",
        "sourced findings",
    );
    lab.ok("govern decide s publish --by Ari --why Ready");
    lab.ok("govern finding s Short-answers-win --curator Bo --source result:1:correct");

    lab.export("s --backup");
    let audit = lab.ok("audit s").stdout;
    for parts in [
        ["Gate: Rework", "Bo", "review"],
        ["Override", "Ari", "Deadline"],
        ["Publish", "Ari", "Ready"],
    ] {
        assert!(
            audit
                .lines()
                .any(|line| parts.iter().all(|part| line.contains(part))),
            "{audit}"
        );
    }
    assert_eq!(lab.json(0, "audit s")["rulings"][1]["why"], "Deadline");

    assert_eq!(lab.json(0, "findings verbose")["findings"], json!([]));
    let id = lab.json(0, "findings short")["findings"][0]["id"]
        .as_str()
        .unwrap()
        .to_owned();
    assert_says(
        &lab.ok("study init later --plan plan.toml").stderr,
        &format!("govern reuse DIR {id}"),
    );
    lab.ok(&format!("govern reuse later {id}"));
    assert_eq!(
        lab.json(0, "govern status later")["feedback"]["findings_reused"],
        1
    );
}

#[test]
fn audit_changes_no_byte_whatever_it_finds() {
    let lab = Lab::evaluated();
    let audit = |code: i32, what: &str| {
        let before = lab.files("");
        let found = lab.json(code, &format!("audit {what}"));
        assert!(lab.files("") == before);
        found["alerts"]
            .as_array()
            .unwrap()
            .iter()
            .map(|alert| alert["id"].to_string())
            .collect::<BTreeSet<_>>()
    };
    assert_eq!(audit(1, "s"), ["\"backup\"".to_owned()].into());
    let backup = lab.export("s --backup");
    assert!(audit(0, "s").is_empty() && audit(0, "export.json").is_empty());
    lab.write("export.json", backup.replace("gold-7", "gold-8"));
    audit(1, "export.json");
    assert_says(
        &lab.exits(1, "audit export.json").stdout,
        "The ledger does not verify",
    );
}
