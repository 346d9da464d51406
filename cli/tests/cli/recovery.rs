//! Trying a model before a freeze, correcting one after it, and asking again for unusable replies.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::generate::{CALLS, frozen};
use crate::harness::*;
use crate::server::*;

fn answering() -> Server {
    Server::new(|seen| match seen.body["model"].as_str() {
        Some(UNKNOWN_MODEL) => error(404, "No such model"),
        _ => ok(completion("An answer")),
    })
}

fn drafted(endpoint: &str, model: &str) -> Lab {
    let lab = Lab::new();
    let plan = format!(
        "title = 'Tried'
        conditions = [{{ name = 'plain', prompt = 'One.' }}, {{ name = 'terse', prompt = 'Two.' }}]
        metrics = [{{ name = 'correct', scorer = 'exact_match', primary = true }}]
        generation = {{ endpoint = '{endpoint}', model = '{model}' }}"
    );
    lab.write("plan.toml", plan);
    lab.ok("study init s --plan plan.toml");
    lab.ok("study add cases s cases.csv");
    lab
}

/// It answers in prose until the flag is set, and then as the lab's scripted model.
fn mendable() -> (Server, Arc<AtomicBool>) {
    let is_mended = Arc::new(AtomicBool::new(false));
    let flag = is_mended.clone();
    let server = Server::new(move |seen| {
        if flag.load(Ordering::SeqCst) {
            crate::persona::script(seen)
        } else {
            ok(completion("Let me think."))
        }
    });
    (server, is_mended)
}

#[test]
fn a_freeze_is_refused_for_a_wrong_model_or_path_and_one_try_passes_a_right_one() {
    let server = answering();
    drafted(&server.endpoint, UNKNOWN_MODEL).refuses(2, "study freeze s", "No such model");
    drafted(&server.endpoint.replace("/v1", "/v2"), "m").refuses(2, "study freeze s", "--untried");
    let before = server.tries().len();
    drafted(&server.endpoint, "m").ok("study freeze s");
    assert_eq!([server.tries().len() - before, server.seen().len()], [1, 0]);
}

#[test]
fn a_server_that_wants_a_key_does_not_hold_a_freeze_up() {
    let server = answering();
    let lab = drafted(&server.endpoint, KEYED_MODEL);
    assert_says(&lab.ok("study freeze s").stderr, "could not be tried");
    let lab = drafted(&server.endpoint, KEYED_MODEL);
    let said = lab
        .command("study freeze s")
        .env("SEALBOOK_API_KEY", "made-up-key-0123456789")
        .output()
        .unwrap();
    assert!(
        said.status.success()
            && !String::from_utf8_lossy(&said.stderr).contains("could not be tried")
    );
}

#[test]
fn the_endpoint_of_a_study_from_elsewhere_is_not_tried() {
    let server = answering();
    let other = Lab::new();
    other.write(
        "backup.json",
        drafted(&server.endpoint, "m").export("s --backup"),
    );
    other.ok("study import backup.json s");
    assert_says(&other.ok("study freeze s").stderr, "could not be tried");
    assert_eq!(server.tries().len(), 0);
}

#[test]
fn a_typo_that_was_frozen_untried_is_corrected_and_the_results_say_so() {
    let server = answering();
    let lab = drafted(&server.endpoint.replace("/v1", "/v2"), UNKNOWN_MODEL);
    lab.ok("study freeze s --untried");
    assert_says(
        &lab.exits(2, "study generate s").stderr,
        "sealbook study correct",
    );
    lab.refuses(2, "study correct s --model m", "No such path");
    lab.ok(&format!(
        "study correct s --model m --endpoint {}",
        server.endpoint
    ));
    lab.study_steps(&["generate s", "seal s", "reveal s"]);
    assert_says(&lab.ok("study evaluate s").stdout, "A model was corrected");
    lab.ok("report s --out report.md");
    let report = lab.read("report.md");
    assert_says(
        report
            .lines()
            .find(|line| line.contains("The ledger records"))
            .unwrap(),
        "A model was corrected",
    );
    lab.refuses(
        1,
        "study correct s --model other",
        "no such model can be corrected",
    );
    assert_eq!(lab.json(0, "verify s")["status"], "ok");
}

#[test]
fn retry_makes_the_unusable_calls_again_and_no_others() {
    let server = Server::new(|seen| {
        ok(completion(if seen.number < 3 {
            "<think>Hm</think>"
        } else {
            "An answer"
        }))
    });
    let lab = frozen(&server.endpoint, str::to_owned);
    assert_says(
        &lab.ok("study generate s").stderr,
        "3 of 16 replies cannot be used",
    );
    lab.ok("study retry s");
    assert_eq!(server.seen().len(), CALLS + 3);
    lab.refuses(1, "study retry s", "no unusable reply");
}

#[test]
fn a_lab_or_a_goal_with_a_mistyped_model_is_not_begun() {
    let server = answering();
    let lab = crate::research::example(&server.endpoint);
    lab.write(
        "goal.toml",
        lab.read("goal.toml")
            .replace("\"reviewer\"", &format!("\"{UNKNOWN_MODEL}\"")),
    );
    lab.exits(
        2,
        "goal init s --goal goal.toml --plan plan.toml --cases cases.csv",
    );
    lab.write(
        "chat.csv",
        std::fs::read(repository("core/example/persona/chat.en.csv")).unwrap(),
    );
    let init = format!(
        "persona init s chat.csv --speaker mina --model {UNKNOWN_MODEL} --endpoint {}",
        server.endpoint
    );
    lab.refuses(2, &init, "No such model");
    assert!(!lab.path("s").exists());
}

#[test]
fn a_first_look_refuses_an_endpoint_before_it_records_anything() {
    let server = answering();
    let lab = Lab::new();
    lab.write(
        "backup.json",
        crate::persona::started(&server, "").export("s --backup"),
    );
    lab.ok("study import backup.json s");
    lab.refuses(1, "persona look s", &server.endpoint);
}

#[test]
fn looking_again_after_broken_replies_makes_new_calls() {
    let (server, is_mended) = mendable();
    let lab = crate::persona::started(&server, "");
    lab.ok("persona allocate s");
    lab.ok("persona rules s rules.en.toml");
    assert_says(
        &lab.exits(2, "persona look s --concurrency 1").stderr,
        "outside the schema",
    );
    is_mended.store(true, Ordering::SeqCst);
    let shown = lab.ok("persona look s").stdout;
    assert_eq!(
        [
            shown.matches("→ Mina, really: ").count(),
            shown.matches("no valid prediction").count()
        ],
        [12, 0]
    );
}

#[test]
fn a_final_test_outlasts_a_broken_server_and_is_not_abandoned_by_a_slip() {
    let (server, is_mended) = mendable();
    let lab = crate::persona::started(&server, "--solo");
    for step in [
        "allocate s",
        "rules s rules.en.toml",
        "freeze s",
        "purge s --owner Ann",
        "final s",
    ] {
        lab.ok(&format!("persona {step}"));
    }
    lab.exits(2, "persona call s");
    assert_says(&lab.ok("persona call s").stdout, "sealbook persona retry");
    lab.refuses(1, "persona accept s", "stays unopened");
    is_mended.store(true, Ordering::SeqCst);
    lab.ok("persona retry s");
    lab.ok("persona reveal s");
    lab.refuses(
        1,
        "study abandon s --reason tired",
        "never have a final result",
    );
    lab.ok("study abandon s --reason tired --spend-final-test");
    assert_says(
        &lab.ok("persona status s").stdout,
        "revealed and then abandoned",
    );
}
