//! Every file of the public samples of other tools' formats.

use sealbook_core::view::{AgreeOptions, Preview};
use sealbook_core::{CompareOptions, Source};
use sealbook_import::Choices;

use crate::harness::*;
use crate::other_tools::{compare_with, names, renamed};

/// The start of a file's path, and its cases and mean: the tool's own, or for trimmed files that of
/// their rows.
const SCORED: [(&str, usize, f64); 16] = [
    ("inspect/2025-02-11T15-18", 10, 0.8),
    ("inspect/2025-09-23", 100, 0.63),
    ("inspect/data_arc_qwen", 3, 1.0 / 3.0),
    ("inspect/data_arc_sonnet", 5, 1.0),
    ("inspect/data_pubmedqa", 2, 1.0),
    ("inspect/log_formats.eval", 1, 0.0),
    ("inspect/log_formats.json", 1, 0.0),
    ("inspect/log_message", 1, 0.0),
    ("inspect/log_streaming", 2, 0.75),
    ("inspect/mmlu", 1, 0.0),
    ("lm-eval/samples_gsm8k_2025-04", 3, 0.0),
    ("lm-eval/samples_gsm8k_2025-09-09T13-31", 3, 1.0 / 3.0),
    ("lm-eval/samples_gsm8k_2025-09-09T13-42", 3, 2.0 / 3.0),
    ("lm-eval/samples_math", 10, 0.0),
    (
        "lm-eval/samples_mmlu_pro_plus_health_2025-10-14T14",
        3,
        1.0 / 3.0,
    ),
    (
        "lm-eval/samples_mmlu_pro_plus_health_2025-10-14T15",
        3,
        2.0 / 3.0,
    ),
];
const REFUSED: [(&str, &str); 4] = [
    ("inspect/2025-02-11T15-17", "log-unscored"),
    ("inspect/log_with_nan", "log-no-samples"),
    ("lm-eval/results", "totals-only"),
    ("label-studio/data", "annotations-on-images"),
];
/// Each has one task and one annotator.
const RATED: [(&str, [&str; 3]); 2] = [
    (
        "label-studio/csv_test2",
        ["4", "test@heartex.com", "Yes \" \"\"       а б в  "],
    ),
    (
        "label-studio/csv_test_history",
        ["6141", "sergei@heartex.test", "Positive"],
    ),
];

fn all() -> Vec<Source> {
    let folder = repository("../shared/data/formats");
    let paths = walkdir::WalkDir::new(&folder)
        .min_depth(2)
        .sort_by_file_name()
        .into_iter();
    let read = |path: std::path::PathBuf| {
        Source::new(
            path.strip_prefix(&folder)
                .unwrap()
                .to_string_lossy()
                .replace('\\', "/"),
            std::fs::read(&path).unwrap(),
        )
    };
    paths
        .map(|entry| read(entry.unwrap().into_path()))
        .collect()
}

fn starting(files: &[Source], starts: &[&str]) -> Vec<Source> {
    starts
        .iter()
        .flat_map(|start| {
            files
                .iter()
                .filter(move |file| file.name.starts_with(start))
        })
        .cloned()
        .collect()
}

#[test]
#[ignore = "needs the public data"]
fn each_has_its_values_or_is_refused_for_its_true_cause() {
    for file in all() {
        let name = &file.name;
        let alone = [file.clone()];
        if let Some((_, cases, mean)) = SCORED.iter().find(|(start, ..)| name.starts_with(start)) {
            let condition =
                &compare(&[file.clone(), renamed(&format!("copy/{name}"), file.clone())])
                    .unwrap()
                    .conditions[0];
            assert_eq!(condition.n, *cases, "{name}");
            assert_close(condition.mean, *mean);
        } else if let Some((_, code)) = REFUSED.iter().find(|(start, _)| name.starts_with(start)) {
            assert_eq!(
                Preview::of_compare(&alone, &CompareOptions::default())
                    .reading
                    .unwrap_err()
                    .code,
                *code,
                "{name}"
            );
        } else {
            let (_, cells) = RATED
                .iter()
                .find(|(start, _)| name.starts_with(start))
                .expect(name);
            let Preview {
                sheets, reading, ..
            } = Preview::of_agree(&alone, &AgreeOptions::default());
            assert_eq!(sheets[0].rows, 1);
            assert_eq!(
                &sheets[0].sample[0][..3],
                &cells.map(|cell| Some(cell.to_owned()))[..]
            );
            assert_eq!(reading.unwrap_err().code, "rater-count");
        }
    }
}

#[test]
#[ignore = "needs the public data"]
fn the_arc_logs_pair_three_cases_and_leave_two_unmatched() {
    let files = all();
    let results = compare(&starting(&files, &["inspect/data_arc"])).unwrap();
    assert_eq!(
        names(&results),
        ["ollama/qwen2.5:0.5b", "anthropic/claude-sonnet-4-0"]
    );
    assert_eq!(results.contrasts[0].n, 3);
    assert_eq!(results.contrasts[0].excluded, 2);
    assert_close(results.contrasts[0].mean_diff, 2.0 / 3.0);
    assert_eq!(
        compare(&starting(
            &files,
            &["inspect/data_arc_qwen", "inspect/mmlu"]
        ))
        .unwrap_err()
        .code,
        "cases-differ"
    );
}

#[test]
#[ignore = "needs the public data"]
fn results_files_name_the_models_and_show_that_samples_were_trimmed() {
    let files = all();
    let pair = starting(
        &files,
        &["lm-eval/samples_gsm8k_2025-09", "lm-eval/results"],
    );
    let (results, notes) = compare_with(&pair, Choices::default()).unwrap();
    assert_eq!(names(&results), ["gemma3:12b-u1", "gemma3:12b-it-q4_K_M"]);
    assert_says(
        &notes,
        "the tool reports 0.7500 for “exact_match,strict-match”, \
            but the mean of these cases is 0.3333",
    );
    assert_eq!(
        names(&compare(&pair[..2]).unwrap()),
        ["2025-09-09T13-31-53.431753", "2025-09-09T13-42-42.857006"]
    );
    let tasks = starting(
        &files,
        &["lm-eval/samples_gsm8k_2025-04", "lm-eval/samples_math"],
    );
    assert_eq!(compare(&tasks).unwrap_err().code, "cases-differ");
}
