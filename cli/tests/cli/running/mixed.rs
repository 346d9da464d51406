//! Systems beside a model, a judge and a pilot.

use serde_json::{Value, json};

use super::{PLAN, RUN, calls, with_scripts};
use crate::harness::{CASES, mean};
use crate::server::{Server, completion, ok};

/// As a judge it says yes to what is golden, and as a condition it guesses.
fn model() -> Server {
    Server::new(|seen| {
        let text = seen.body["messages"][1]["content"].as_str().unwrap();
        let Ok(item) = serde_json::from_str::<Value>(text) else {
            return ok(completion("guess"));
        };
        let option = usize::from(!text.contains("gold"));
        let verdict = json!({"analysis": "Scripted.", "answer": item["options"][option]["label"]});
        ok(completion(&verdict.to_string()))
    })
}

#[test]
fn a_system_meets_a_prompt_before_a_judge() {
    let server = model();
    let caller = format!("{{ endpoint = '{}', model = 'scripted' }}", server.endpoint);
    let plan = format!(
        "title = 'Mixed'
        resamples = 200
        generation = {caller}
        [[conditions]]
        name = 'prompt'
        prompt = 'Answer.'
        [[conditions]]
        name = 'new'
        command = ['sh', 'app.sh', 'new']
        [[metrics]]
        name = 'good'
        scorer = 'judge'
        judge = {{ runs = 1, call = {caller} }}"
    );
    let lab = with_scripts();
    lab.write("code/plan.toml", plan);
    let results = lab.json(0, RUN);
    assert_eq!(mean(&results, "good", "prompt"), 0.0);
    assert_eq!(mean(&results, "good", "new"), 1.0);
    assert_eq!(server.seen().len(), 3 * CASES);
    lab.ok("verify s");
}

#[test]
fn a_pilot_is_read_on_the_way_and_sets_the_size() {
    let lab = with_scripts();
    let pilot = "[pilot]\nsize = 2\ntarget = 3\nevent = 'at_most'\nvalue = 0\n";
    lab.write("code/plan.toml", format!("{PLAN}{pilot}"));
    let results = lab.json(0, RUN);
    let kept = results["contrasts"][0]["n"].as_u64().unwrap() as usize;
    assert!((3..CASES).contains(&kept), "{results}");

    let made = calls(&lab);
    assert_eq!(lab.json(0, RUN), results);
    assert_eq!(calls(&lab), made);
}
