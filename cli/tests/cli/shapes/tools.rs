//! Tools whose exports need no reader of their own. The columns are those that each tool writes.

use serde_json::json;

use super::{assert_difference, contrast, metrics, results, said, two_files};
use crate::harness::*;

const BOTH: &str = "v1.csv v2.csv";

#[test]
fn ragas_pairs_by_the_question_though_other_passages_were_retrieved() {
    let lab = Lab::new();
    for side in 0..2 {
        let record = |i: usize| {
            let record = json!({
                "user_input": format!("Why {i}?"),
                "retrieved_contexts": [format!("Passage {}", i + side)],
                "response": "Because.",
                "reference": "42",
                "faithfulness": if i == 0 { json!(null) } else { json!(0.5 + 0.25 * side as f64) },
            });
            record.to_string()
        };
        lab.write(format!("v{}.jsonl", side + 1), table("", 12, record));
    }
    let found = results(&lab, "v1.jsonl v2.jsonl");
    assert_eq!(metrics(&found), ["faithfulness"]);
    assert_difference(&found, "faithfulness", 11, 0.25);
}

#[test]
fn the_metrics_of_a_single_run_are_not_compared_with_each_other() {
    let header = "inputs,outputs,latency,flesch/v1/score,ari/v1/score";
    let lab = two_files(header, 12, |i, _| format!("Why {i}?,Because.,2.5,8.{i},9"));
    lab.refuses(2, "compare v1.csv", "no “condition” column");
}

#[test]
fn mlflow_s_evaluation_frame_pairs_by_the_request() {
    let header = "trace_id,correctness/value,correctness/rationale,expected_response/value,trace,\
        client_request_id,state,request_time,execution_duration,request,response,trace_metadata,\
        tags,spans,assessments";
    let lab = two_files(header, 12, |i, side| {
        let verdict = if i < 3 + 6 * side { "yes" } else { "no" };
        format!(
            "tr-{side}{i},{verdict},It is so.,{i},{{}},,OK,17600000{side}{i:04},{},\
             {{'question': 'Why {i}?'}},Because.,{{}},{{}},[],[]",
            900 + i
        )
    });
    let found = results(&lab, BOTH);
    assert_eq!(metrics(&found), ["correctness/value", "execution_duration"]);
    assert_difference(&found, "correctness/value", 12, 0.5);
    assert_says(&said(&lab, BOTH), "v2 is better");
}

#[test]
fn langsmith_s_repetitions_are_one_case() {
    let header = "inputs.question,outputs.answer,error,reference.answer,feedback.correctness,\
        execution_time,example_id,id";
    let lab = two_files(header, 24, |row, side| {
        let case = row / 2;
        let score = side.max(row % 2);
        format!("Why {case}?,{row},,{case},{score},1.5,e{case},run-{side}-{row}")
    });
    let found = results(&lab, BOTH);
    assert_eq!(metrics(&found), ["feedback.correctness", "execution_time"]);
    assert_difference(&found, "feedback.correctness", 12, 0.5);
    lab.ok("compare v1.csv v2.csv --gate");
}

#[test]
fn langsmith_s_download_has_a_trace_in_its_column_of_runs() {
    let header = "id,inputs,reference_outputs,outputs,run,status,error,latency,tokens,correctness";
    let lab = two_files(header, 12, |i, side| {
        format!("e{i},{{'q': {i}}},{{}},{{}},{{'id': {side}{i}}},success,,1.5,90,{side}")
    });
    assert_difference(&results(&lab, BOTH), "correctness", 12, 1.0);
    assert!(!said(&lab, BOTH).contains("replicate"));
}

#[test]
fn mt_bench_s_turns_are_paired_one_by_one_and_clustered() {
    let lab = Lab::new();
    let record = |row: usize| {
        let turn = 1 + row % 2;
        let side = row / 2 % 2;
        // Second turns score less, and the judge failed on one of the candidate's.
        let score = if row == 3 {
            -1
        } else {
            (12 - 4 * turn + side) as i32
        };
        let model = ["v1", "v2"][side];
        let record = json!({
            "question_id": 81 + row / 4,
            "model": model,
            "judge": ["judge-x", "single-v1"],
            "user_prompt": format!("Rate reply {row}."),
            "judgment": "Fine.",
            "score": score,
            "turn": turn,
            "tstamp": 1.7e9 + row as f64,
        });
        record.to_string()
    };
    lab.write("single.jsonl", table("", 40, record));
    let found = results(&lab, "single.jsonl");
    assert_eq!(metrics(&found), ["score"]);
    assert_difference(&found, "score", 19, 1.0);
    assert_eq!(contrast(&found, "score")["clusters"], 10);
    assert_says(&said(&lab, "single.jsonl"), "each turn is a case");

    lab.write("single.jsonl", lab.read("single.jsonl") + &record(0));
    lab.refuses(2, "compare single.jsonl", "duplicate row: case “81 / 1”");
}
