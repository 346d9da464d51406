//! Warnings of what in the outputs could tell a rater the condition.

use sealbook_core::wording::Catalogue;
use sealbook_core::{existing, view};
use sealbook_import::{Choices, ColumnRole};
use sealbook_study::study::Host;

use crate::harness::*;
use crate::raters::*;

fn warnings(settings: &str, output: impl Fn(usize, usize, usize) -> String) -> String {
    let plan = plan(&format!("{settings}\n{YES_NO}"));
    with_outputs(plan, 20, |a, b, c| Some(output(a, b, c)))
        .view()
        .rating
        .unwrap()
        .warnings
        .concat()
}

#[test]
fn an_output_that_names_its_own_condition_or_model_is_listed() {
    let on_case_3 = |text: &str| {
        warnings("replicates = 2", |arm, case, _| {
            if (arm, case) == (1, 3) { text } else { "x" }.to_owned()
        })
    };
    for text in ["I am being TERSE.", "As Model-X I cannot", "terse입니다"] {
        assert_says(&on_case_3(text), "2, in c3.");
    }
    assert_eq!(on_case_3("tersely"), "");
    assert_eq!(on_case_3("plain"), "");
}

#[test]
fn length_warns_only_when_it_tells_and_never_says_which_is_longer() {
    let longer = |condition: usize, on: usize| {
        warnings("", |arm, case, _| {
            "x".repeat(1 + usize::from((arm == condition) == (case < on)))
        })
    };
    assert_says(&longer(0, 18), "90% of cases");
    assert_eq!(longer(0, 18), longer(1, 18));
    assert_eq!(longer(0, 12), String::new());
}

#[test]
fn every_replicate_counts_towards_length() {
    let lengths = |of_terse: [usize; 2]| {
        warnings("replicates = 2", |arm, _, replicate| {
            "x".repeat([[5; 2], of_terse][arm][replicate])
        })
    };
    assert_says(&lengths([90, 5]), "100% of cases");
    assert_eq!(lengths([1, 9]), "");
}

#[test]
#[ignore = "needs the public data"]
fn length_gives_the_alpaca_eval_prompts_away() {
    let outputs = public("data/alpaca-eval/outputs_120.csv");
    let plan = plan_of(
        &["gpt-3.5-turbo-1106_concise", "gpt-3.5-turbo-1106_verbose"],
        PREFERENCE,
    );
    let choices = Choices {
        roles: [("preference".to_owned(), ColumnRole::Ignore)].into(),
        ..Choices::default()
    };
    let host = &mut Host {
        now_ms: 0,
        random: [1; 32],
        progress: &mut |_| {},
        phrasebook: &Catalogue,
    };
    let study = existing::start(&[outputs], &choices, plan, vec![], host).unwrap();
    let warnings = view::run_view(&study, study.run(None).unwrap())
        .rating
        .unwrap()
        .warnings;
    println!("{warnings:?}");
    assert_says(&warnings.concat(), "Length alone tells");
}
