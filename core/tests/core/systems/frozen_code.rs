//! The freeze records the code, and a run goes on only while that stays as it was.

use std::rc::Rc;

use sealbook_core::report::{self, Manuscript, ReportFormat, ReportPart};
use sealbook_core::{Evidence, VerificationStatus, verify};
use sealbook_study::run::RunState;
use sealbook_study::study::{Command, NextStep};

use super::harness::*;
use crate::harness::*;

#[test]
fn the_freeze_shows_each_files_hash_and_the_commit() {
    let mut runner = TestRunner::usual();
    runner.interrupt(5);
    let facts = runner.fixture.view().frozen_code;
    let values: Vec<&str> = facts.iter().map(|fact| fact.value.as_str()).collect();
    let hash = sealbook_ledger::Hash::of("# old.py").short();
    assert_eq!(values[0], format!("old.py {hash}"));
    assert_says(values[3], "c0ffee42, with uncommitted changes");
}

#[test]
fn a_changed_system_stops_the_run_until_it_is_put_back() {
    let mut runner = TestRunner::usual();
    runner.interrupt(10);
    let original = runner.files.insert("new.py".into(), "# better".into());
    let calls = runner.calls.len();
    assert_says(&runner.fails("code-changed").message, "frozen: new.py");
    runner.options.code.accept_changed_code = true;
    runner.fails("code-changed");
    assert_eq!(runner.calls.len(), calls);

    runner.files.insert("new.py".into(), original.unwrap());
    assert_eq!(runner.finish().evidence, Evidence::Preregistered);
    assert!(runner.run().code.replaced.is_empty());
}

#[test]
fn no_output_is_stored_that_may_come_from_changed_code() {
    let mut runner = TestRunner::usual();
    runner.edits_after = Some((30, "old.py"));
    runner.fails("code-changed");
    let stored = runner.run().outputs.len();
    assert!((1..30 - 2).contains(&stored), "{stored}");
    assert!(runner.calls.len() < 2 * SUMS);
}

#[test]
fn a_named_folder_is_frozen_whole_and_a_commands_own_log_is_not() {
    let conditions = "conditions = [
        { name = 'old', command = ['python', 'old.py', '--log=run.log'] },
        { name = 'new', command = ['python', '-m', 'rag'], files = ['rag'] },
    ]";
    let begun = |edited| {
        let mut runner = TestRunner::new(&[conditions, SCORER], sums());
        runner.files.insert("rag/main.py".into(), "# main".into());
        runner.edits_after = Some((10, edited));
        runner
    };
    begun("run.log").finish();
    let added = "rag/a/path/that/is/much/too/long/to/stand/whole/in/a/message/added.py";
    let problem = begun(added).fails("code-changed");
    assert_says(&problem.message, "message/added.py");
}

#[test]
fn a_missing_file_is_refused_and_a_command_with_none_is_pointed_out() {
    let mut runner = TestRunner::usual();
    runner.files.remove("score.py");
    assert_says(&runner.fails("code-file-missing").message, "score.py");
    assert_eq!(runner.run().state, RunState::Draft);

    let conditions = COMMANDS.replace("'new.py'", "'-m', 'rag'");
    let mut runner = TestRunner::new(&[&conditions, SCORER], sums());
    runner.finish();
    assert_says(&runner.notes.join("\n"), "“new” names no file");
}

/// A run whose scorer crashed on everything, and was mended after the reveal.
pub fn with_mended_scorer() -> TestRunner {
    let mut runner = TestRunner::usual().with(|name, given| match name {
        "grounded" => crashed("SyntaxError"),
        _ => usual(name, given),
    });
    runner.fails("code-keeps-failing");
    runner.files.insert("score.py".into(), "# mended".into());
    runner.programs = Rc::new(usual);
    runner
}

#[test]
fn a_scorer_with_a_typo_is_mended_on_the_record_and_keeps_the_outputs() {
    let mut runner = with_mended_scorer();
    let hint = runner.fails("code-changed").hint.unwrap();
    assert_says(&hint, "--accept-changed-code");
    runner.options.code.accept_changed_code = true;
    let results = runner.finish();
    assert_close(mean(&results, "grounded", "new"), 1.0);
    assert_eq!(results.evidence, Evidence::Exploratory);
    assert_eq!(runner.given_in(&NextStep::CallSystems).len(), 2 * SUMS);
    let deviations = runner.fixture.view().deviations.join("\n");
    assert_says(&deviations, "The scorer of grounded was changed");
    let bundle = file(&runner.fixture.study.export(BUNDLE));
    assert!(verify(&bundle, None).unwrap().ok);
}

#[test]
fn a_scorer_that_has_given_scores_cannot_change() {
    let mut runner = TestRunner::usual();
    runner.interrupt(2 + 3 * SUMS);
    runner.files.insert("score.py".into(), "# kinder".into());
    runner.options.code.accept_changed_code = true;
    runner.fails("code-changed");

    runner.fixture = runner.fixture.then(Command::Clone, &[]);
    assert_eq!(runner.finish().evidence, Evidence::TrainingFit);
}

fn report_of(runner: &TestRunner) -> String {
    let written = report::paper(
        &runner.fixture.study,
        runner.run(),
        ReportPart::Report,
        &Manuscript::default(),
        (ReportFormat::Markdown, "report"),
        &mut |_| {},
    );
    written.unwrap().files.remove(0).1
}

#[test]
fn a_report_names_the_code_unless_the_plan_is_private() {
    let marks = ["new.py", "score.py", "c0ffee42"];
    let mut open = TestRunner::usual();
    open.finish();
    let report = report_of(&open);
    for mark in marks {
        assert_says(&report, mark);
    }
    assert_says(&report, "Sealbook called the systems itself");

    let private = "private = ['prompts', 'cases', 'outputs']";
    let mut hidden = TestRunner::new(&[COMMANDS, SCORER, private], sums());
    assert_close(mean(&hidden.finish(), "grounded", "old"), 0.25);
    let bundle = hidden.fixture.study.export(BUNDLE);
    let shared = report_of(&hidden) + &bundle;
    for mark in marks.into_iter().chain(["no idea", "twice 3", "q13"]) {
        assert!(!shared.contains(mark), "{mark}");
    }
    let found = verify(&file(&bundle), None).unwrap();
    assert_eq!(found.status, VerificationStatus::Partial, "{found:?}");
}
