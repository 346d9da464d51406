//! Models' replies in a bundle: edited, withheld, or offered twice.

use sealbook_core::{VerificationStatus, verify};
use sealbook_study::run::model::{Answered, Fault, Job, JobOptions, Response, Work};
use sealbook_study::study::Command;
use serde_json::{Value, json};

use crate::forgery::{edit_blob, rebuilt};
use crate::harness::*;
use crate::verify::{check_fails, position};

const ENDPOINT: &str = "http://127.0.0.1:1/v1";

fn frozen(settings: &str) -> TestStudy {
    let metrics = "[{ name = 'correct', scorer = 'exact_match', primary = true }, \
        { name = 'tokens', scorer = 'tokens' }]";
    let settings = format!("metrics = {metrics}\ngeneration.endpoint = '{ENDPOINT}'\n{settings}");
    TestStudy::new(plan(&settings))
        .then(add_cases(), &[cases()])
        .then(Command::Freeze, &[])
}

/// A job that would call this address. Nothing is sent anywhere.
fn job(fixture: &TestStudy, address: &str) -> Job {
    let addresses = [(ENDPOINT.to_owned(), address.to_owned())].into();
    let options = JobOptions {
        work: Work::Generate,
        addresses,
        keys: [].into(),
        http_hosts: Vec::new(),
        concurrency: 1,
        budget: None,
        limit: None,
    };
    Job::new(fixture.run(), options).unwrap()
}

/// Answers every open call with one text.
fn replies(fixture: &TestStudy, text: &str) -> Vec<Answered> {
    let mut job = job(fixture, ENDPOINT);
    let body = json!({
        "choices": [{"finish_reason": "stop", "message": {"content": text}}],
        "usage": {"prompt_tokens": 31, "completion_tokens": 4},
    });
    let answer = || {
        let request = job.next(0)?;
        job.settle(
            request,
            Ok(Response {
                status: 200,
                retry_after: None,
                body: body.to_string(),
            }),
            50,
            0,
        )
    };
    std::iter::from_fn(answer).collect()
}

fn evaluated(settings: &str) -> TestStudy {
    let fixture = frozen(settings);
    let first = Command::AddReplies(replies(&fixture, "gold-1"));
    let second = Command::AddReplies(replies(&fixture, "gold-2"));
    [first, second, Command::Seal, reveal(), EVALUATE]
        .into_iter()
        .fold(fixture, |fixture, step| fixture.then(step, &[]))
}

#[test]
fn the_first_reply_counts() {
    let bundle = evaluated("").study.export(BUNDLE);
    assert_eq!(bundle.matches("replies_added").count(), 1);
    assert!(
        bundle.contains(r#"content\\\":\\\"gold-1"#)
            && !bundle.contains(r#"content\\\":\\\"gold-2"#)
    );
}

#[test]
fn an_edited_reply_count_of_tokens_or_request_is_caught() {
    let honest: Value = serde_json::from_str(&evaluated("").study.export(BUNDLE)).unwrap();
    let added = position(&honest, "replies_added");
    let evaluated = position(&honest, "run_evaluated");
    let exchanges = honest["blobs"][honest["events"][added]["body"]["replies"].as_str().unwrap()]
        .as_str()
        .unwrap();
    let request = &exchanges.split("\"request\":\"").nth(1).unwrap()[..64];
    let forgeries = [
        (
            "calls",
            "\"input_tokens\":31",
            "\"input_tokens\":3",
            added,
            "calls",
        ),
        (
            "calls",
            "\"reading\"",
            "\"least_input_tokens\":900,\"reading\"",
            added,
            "calls",
        ),
        (
            "calls",
            "\"subject\"",
            "\"schema_moved\":true,\"subject\"",
            added,
            "calls",
        ),
        ("replies", "stop", "length", added, "calls"),
        ("replies", request, &"0".repeat(64), added, "replies"),
        ("replies", "gold-1", "gold-0", evaluated, "recorded scores"),
    ];
    for (key, from, to, seq, reason) in forgeries {
        let mut forged = honest.clone();
        edit_blob(&mut forged, added, key, from, to);
        check_fails(&rebuilt(forged), seq, reason);
    }

    let mut twice = honest.clone();
    twice["events"]
        .as_array_mut()
        .unwrap()
        .insert(added, honest["events"][added].clone());
    check_fails(&rebuilt(twice), added + 1, "calls");
}

#[test]
fn private_texts_stay_out_of_a_bundle_with_replies_which_still_verifies_in_part() {
    for (private, secret) in [
        ("outputs", "finish_reason"),
        ("prompts", "Answer briefly"),
        ("cases", "Question 1"),
    ] {
        assert!(evaluated("").study.export(BUNDLE).contains(secret));
        let bundle = evaluated(&format!("private = ['{private}']"))
            .study
            .export(BUNDLE);
        assert!(!bundle.contains(secret), "{private}");
        assert_eq!(
            verify(&file(&bundle), None).unwrap().status,
            VerificationStatus::Partial,
            "{private}"
        );
    }
}

#[test]
fn a_providers_fault_cannot_be_recorded_as_a_failure() {
    let mut forged: Value = serde_json::from_str(&evaluated("").study.export(BUNDLE)).unwrap();
    let added = position(&forged, "replies_added");
    edit_blob(&mut forged, added, "replies", "stop", "error");
    edit_blob(
        &mut forged,
        added,
        "calls",
        "\"flaw\":null",
        "\"flaw\":\"broken_json\"",
    );
    check_fails(&rebuilt(forged), added, "calls");
}

#[test]
fn only_anthropic_is_sent_its_header_for_browsers() {
    let fixture = frozen("");
    let headers = |address| job(&fixture, address).next(0).unwrap().browser_headers;
    let wanted = (
        "anthropic-dangerous-direct-browser-access",
        "true".to_owned(),
    );
    assert_eq!(headers("https://api.anthropic.com/v1/"), [wanted]);
    assert_eq!(headers("https://api.anthropic.com.invalid/v1"), []);
}

#[test]
fn an_untrusted_certificate_gets_a_hint_about_certificates() {
    let mut job = job(&frozen(""), ENDPOINT);
    let request = job.next(0).unwrap();
    job.settle(
        request,
        Err(Fault::Untrusted("UnknownIssuer".to_owned())),
        0,
        0,
    );
    assert!(job.is_over());
    assert_says(
        &job.finish().unwrap_err().hint.unwrap(),
        "add its authority",
    );
}
