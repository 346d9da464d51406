//! lm-eval's samples give the means that it reports.

use sealbook_core::Source;
use sealbook_import::Choices;

use super::{RUN, compare_with, names, parsed, renamed, samples, tool_file};
use crate::harness::*;

#[test]
fn each_filter_is_a_metric_with_the_harness_mean() {
    let totals = tool_file(&format!("lm-eval/results_{RUN}.json"));
    let (results, notes) = compare_with(
        &[samples("plain"), samples("terse"), totals.clone()],
        Choices::default(),
    )
    .unwrap();
    assert_eq!(names(&results), vec!["capitals_plain", "capitals_terse"]);
    assert_eq!(results.metrics.len(), 2);
    for summary in &results.conditions {
        assert_close(
            summary.mean,
            parsed(&totals)["results"][&summary.name][&summary.metric]
                .as_f64()
                .unwrap(),
        );
    }
    assert_ne!(
        mean(&results, "exact_match,whole", "capitals_plain"),
        mean(&results, "exact_match,last-word", "capitals_plain")
    );
    assert!(!notes.contains("the tool reports"));
    assert_eq!(compare(&[totals]).unwrap_err().code, "totals-only");

    let twice = Source::new("twice.jsonl", samples("plain").bytes.repeat(2));
    assert_says(
        &compare(&[twice, samples("terse")]).unwrap_err().message,
        "twice.jsonl, row 13: document “0”",
    );
}

#[test]
fn several_tasks_of_each_model_are_pooled_and_a_likelihood_task_has_its_mean() {
    let run = "2026-12-26T07-40-50.601869";
    let choice = tool_file(&format!("lm-eval/samples_capitals_choice_{run}.jsonl"));
    let totals = tool_file(&format!("lm-eval/results_{run}.json"));
    let others = String::from_utf8(choice.bytes.clone())
        .unwrap()
        .replace("capital", "motto");
    let of = |model: &str| {
        let name = |task: &str| format!("out/{model}/samples_{task}_{run}.jsonl");
        [
            renamed(&name("capitals"), choice.clone()),
            Source::new(name("mottos"), others.clone()),
        ]
    };
    let results = compare(&[of("old"), of("new")].concat()).unwrap();
    assert_eq!(names(&results), vec!["old", "new"]);
    assert_eq!(results.contrasts[0].n, 12);
    assert_close(
        mean(&results, "acc", "new"),
        parsed(&totals)["results"]["capitals_choice"]["acc,none"]
            .as_f64()
            .unwrap(),
    );
    assert_eq!(compare(&of("old")).unwrap_err().code, "cases-differ");
}
