//! Which API an address stands for, where its requests go, and how a key travels.

use sealbook_study::run::model::{
    ApiKind, Correction, ModelAddress, is_unencrypted, service_key_variable,
};

use super::*;
use crate::versions::left_by_version_1;

const AZURE: &str = "https://lab.openai.azure.com";

fn frozen_at(endpoint: &str, settings: &str) -> TestStudy {
    TestStudy::new(plan_at(endpoint, "Hello.", settings))
        .then(add_cases(), &[one_case(json!({"input": "Sky?"}))])
        .then(Command::Freeze, &[])
}

/// The address of a request, and the header that holds its key.
fn destination(fixture: &TestStudy, key: &str) -> (String, &'static str) {
    let request = job(fixture, Work::Generate, key).next(0).unwrap();
    let keyed = request
        .headers
        .iter()
        .find(|(_, value)| value.contains(key));
    (request.url.clone(), keyed.unwrap().0)
}

#[test]
fn each_address_leads_to_its_api() {
    let anthropic = "https://api.anthropic.com/v1/messages";
    let samples = [
        ("https://api.anthropic.com", anthropic, "x-api-key"),
        ("https://api.anthropic.com/v1/", anthropic, "x-api-key"),
        (anthropic, anthropic, "x-api-key"),
        (
            "https://gate.invalid/anthropic",
            "https://gate.invalid/anthropic/v1/messages",
            "x-api-key",
        ),
        (
            "https://api.openai.com/v1",
            "https://api.openai.com/v1/chat/completions",
            "Authorization",
        ),
        (
            "https://api.openai.com/v1/responses",
            "https://api.openai.com/v1/responses",
            "Authorization",
        ),
        (
            "https://other.invalid/openai/v1",
            "https://other.invalid/openai/v1/chat/completions",
            "Authorization",
        ),
    ];
    for (endpoint, url, header) in samples {
        let found = destination(&frozen_at(endpoint, ""), "made-up");
        assert_eq!(found, (url.to_owned(), header));
    }
}

#[test]
fn azure_is_called_at_each_form_of_its_address() {
    let dated = "?api-version=2025-04-01-preview";
    let samples = [
        (CHAT, "/", "", "/openai/v1/chat/completions"),
        (CHAT, "/openai/v1/", "", "/openai/v1/chat/completions"),
        (CHAT, "", dated, "/openai/deployments/m/chat/completions"),
        (
            CHAT,
            "/openai/deployments/d",
            dated,
            "/openai/deployments/d/chat/completions",
        ),
        ("responses", "", "", "/openai/v1/responses"),
        (
            "responses",
            "/openai/deployments/d",
            dated,
            "/openai/responses",
        ),
        ("responses", "/openai/responses", dated, "/openai/responses"),
    ];
    for (api, given, query, path) in samples {
        let fixture = frozen_at(
            &format!("{AZURE}{given}{query}"),
            &format!("generation.api = '{api}'"),
        );
        let url = format!("{AZURE}{path}{query}");
        assert_eq!(destination(&fixture, "made-up"), (url, "api-key"));
        assert_eq!(destination(&fixture, "eyJmade-up").1, "Authorization");
    }
}

#[test]
fn the_plan_records_the_api_and_a_correction_of_the_address_moves_it() {
    let right = "https://api.anthropic.com";
    let recorded = |fixture: &TestStudy| fixture.run().plan.generation.as_ref().unwrap().api;
    assert_eq!(recorded(&frozen_at(right, "")), Some(ApiKind::Messages));

    let mistyped = frozen_at("https://api.anthropic.invalid", "");
    assert_eq!(recorded(&mistyped), None);
    let at = |endpoint: &str| ModelAddress {
        endpoint: endpoint.to_owned(),
        model: "m".to_owned(),
    };
    let correction = Correction {
        from: at("https://api.anthropic.invalid"),
        to: at(right),
    };
    let corrected = mistyped.then(Command::CorrectModel(correction), &[]);
    assert_eq!(
        corrected.run().callers_for(Work::Generate)[0].api,
        Some(ApiKind::Messages)
    );
}

#[test]
fn a_version_1_run_calls_anthropic_as_it_did() {
    let fixture = left_by_version_1("half-generated");
    let mut run = fixture.run().clone();
    let subject = run.subjects(Work::Generate).remove(0);
    let as_released = run.request(&subject);
    let generation = run.plan.generation.as_mut().unwrap();
    generation.endpoint = "https://api.anthropic.com/v1".to_owned();
    generation.settle_api();
    assert_eq!(run.request(&subject), as_released);
    assert_eq!(run.caller_of(&subject).api, None);
}

#[test]
fn a_seed_that_would_not_be_sent_is_refused() {
    let case = json!({"input": "Sky?"});
    for api in ["messages", "responses"] {
        draft(api, "", "generation.seed = 1", case.clone()).refuses(
            Command::Freeze,
            &[],
            "api-lacks-seed",
        );
    }
    assert_eq!(
        sent(&frozen(CHAT, "", "generation.seed = 1", case))["seed"],
        1
    );
}

#[test]
fn only_this_machine_and_https_are_safe_for_a_key() {
    for safe in [
        "https://gpu.invalid",
        "http://LOCALHOST:1",
        "http://[::1]:1/v1",
        "http://[::1]",
        LOCAL,
    ] {
        assert!(!is_unencrypted(safe), "{safe}");
    }
    for open in [
        "http://gpu.invalid/localhost",
        "http://localhost.invalid",
        "http://127.0.0.1.invalid:1",
    ] {
        let fixture = frozen_at(open, "");
        let with_key = |key| Job::new(fixture.run(), options(&fixture, Work::Generate, key));
        assert_eq!(with_key("made-up").err().unwrap().code, "key-unencrypted");
        assert!(with_key("").is_ok());
    }
}

#[test]
fn a_services_variable_is_for_its_own_host_alone() {
    let variable = |endpoint| service_key_variable(endpoint, Some(AZURE));
    assert_eq!(
        variable("https://api.anthropic.com/v1"),
        Some("ANTHROPIC_API_KEY")
    );
    assert_eq!(
        variable("https://api.openai.com/v1"),
        Some("OPENAI_API_KEY")
    );
    assert_eq!(variable(AZURE), Some("AZURE_OPENAI_API_KEY"));
    for other in [
        "http://api.openai.com/v1",
        "https://api.openai.com.invalid",
        "https://else.openai.azure.com",
    ] {
        assert_eq!(variable(other), None, "{other}");
    }
}
