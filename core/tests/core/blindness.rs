//! What must be absent is absent. Each check also finds the same text where it may be.

use sealbook_core::view;
use sealbook_core::view::Preview;
use sealbook_ledger::Hash;
use sealbook_study::run::RunState;
use sealbook_study::study::{Command, Export};

use crate::harness::*;

const WHOLE: Export = Export::Bundle { with_private: true };

#[test]
fn no_label_is_in_a_bundle_before_the_reveal() {
    // No output gets the last case right, so its label can only come from the labels.
    for &state in RunState::ALL {
        let study = TestStudy::at(state, "").study;
        assert_eq!(
            study.export(WHOLE).contains("gold-5"),
            state >= RunState::Revealed,
            "{state:?}"
        );
        assert!(study.export(Export::Backup).contains("gold-5"));
    }
}

#[test]
fn a_second_column_of_answers_stays_out_too() {
    let cases = file(
        "case,input,label,expected,answer_key,topic\nq1,Why?,secret-1,secret-2,secret-3,weather\n",
    );
    let bundle = TestStudy::new(plan(METRICS))
        .then(add_cases(), &[cases])
        .study
        .export(WHOLE);
    assert!(!bundle.contains("secret-") && bundle.contains("weather"));
}

#[test]
fn answers_under_a_korean_header_stay_out_too() {
    let cases = file("사례,질문,정답\nq1,왜요?,secret-1\n");
    let bundle = TestStudy::new(plan(METRICS))
        .then(add_cases(), &[cases])
        .study
        .export(WHOLE);
    assert!(!bundle.contains("secret-") && bundle.contains("왜요?"));
}

#[test]
fn the_hash_of_a_file_with_labels_is_not_shown_before_the_reveal() {
    let with_labels = table("case,condition,output,label", CASES, |i| {
        format!("id-{i},plain,x,gold-{i}")
    });
    let without = table("case,condition,output", CASES, |i| {
        format!("id-{i},terse,x")
    });
    let fixture = TestStudy::at(RunState::Frozen, "")
        .then(add_outputs(AFTER), &[with_labels.clone(), without.clone()]);
    let bundle = fixture.study.export(WHOLE);
    let is_shown = [cases(), with_labels, without]
        .map(|file| bundle.contains(&Hash::of(file.bytes).to_string()));
    assert_eq!(is_shown, [false, false, true]);
}

#[test]
fn the_same_labels_never_have_the_same_commitment() {
    let again = Command::AddCases {
        choices: Default::default(),
        replace: true,
        from_outputs: false,
    };
    let fixture = TestStudy::at(RunState::Draft, "").then(again, &[cases()]);
    assert_ne!(
        fixture.study.events()[1].body["labels"],
        fixture.study.events()[2].body["labels"]
    );
}

#[test]
fn a_packet_names_no_condition_prompt_model_case_cost_or_person() {
    let fixture = TestStudy::at(RunState::Revealed, "").then(issue(&["first rater"]), &[]);
    let packet = fixture.packet("first rater").to_json();
    let backup = fixture.study.export(Export::Backup);
    for secret in [
        "plain",
        "terse",
        "Answer fully",
        "model-x",
        "id-",
        "5.625",
        "gold-5",
        "first rater",
        "value",
    ] {
        assert!(
            !packet.contains(secret) && backup.contains(secret),
            "{secret}"
        );
    }
    assert!(packet.contains("Question 5?") && packet.contains("guess-5"));
}

#[test]
fn a_packet_has_the_reference_only_where_the_question_shows_it() {
    let shown = plan(
        "metrics = [{ name = 'good', scorer = 'rating', question = { show = ['reference'] } }]",
    );
    let fixture = TestStudy::new(shown)
        .revealed(cases(), outputs(0), AFTER)
        .then(issue(&["one"]), &[]);
    let packet = fixture.packet("one").to_json();
    assert!(packet.contains("gold-5") && !packet.contains("Question"));
}

#[test]
fn the_key_opens_at_evaluation_and_a_name_only_on_request() {
    let rated = TestStudy::at(RunState::Revealed, "")
        .rated()
        .then(add_scores(AFTER), &[scores()]);
    let has_key = |fixture: &TestStudy| fixture.study.export(WHOLE).contains(r#"\"shows\""#);
    assert!(!has_key(&rated));
    let evaluated = rated.then(EVALUATE, &[]);
    assert!(has_key(&evaluated));
    assert_eq!(
        [BUNDLE, WHOLE].map(|export| evaluated.study.export(export).contains("first rater")),
        [false, true]
    );
}

#[test]
fn no_view_shows_a_score_before_the_evaluation() {
    let shown = |TestStudy { study, .. }: &TestStudy| {
        let contents: Vec<_> = (0..study.events().len())
            .map(|seq| view::event_content(study, seq).unwrap())
            .collect();
        format!(
            "{:?}",
            (
                view::run_view(study, study.run(None).unwrap()),
                view::timeline(study),
                contents
            )
        )
    };
    let scored = TestStudy::at(RunState::Revealed, "")
        .rated()
        .then(add_scores(AFTER), &[scores()]);
    assert_eq!(
        view::analysis(&scored.study, scored.run())
            .unwrap_err()
            .code,
        "not-evaluated"
    );
    let before = shown(&scored);
    let after = shown(&scored.then(EVALUATE, &[]));
    for score in ["5.625", "0.875", "mean_diff"] {
        assert!(!before.contains(score) && after.contains(score), "{score}");
    }
    assert!(
        !shown(&TestStudy::at(RunState::Sealed, "")).contains("gold-5")
            && before.contains("gold-5")
    );
}

#[test]
fn a_preview_hides_labels_and_scores() {
    let previews = [
        (
            TestStudy::new(plan(METRICS)),
            add_cases(),
            cases(),
            "gold-0",
        ),
        (
            TestStudy::at(RunState::Frozen, ""),
            add_outputs(AFTER),
            outputs(5),
            "5.625",
        ),
        (
            TestStudy::at(RunState::Revealed, ""),
            add_scores(AFTER),
            scores(),
            "0.875",
        ),
    ];
    for (fixture, command, file, secret) in previews {
        let preview = Preview::of_command(&fixture.study, 1, &command, &[file]);
        let shown = format!("{preview:?}");
        assert!(
            preview.reading.is_ok() && shown.contains("id-0") && !shown.contains(secret),
            "{shown}"
        );
    }
    assert_says(
        &format!(
            "{:?}",
            Preview::of_compare(&[scores()], &Default::default())
        ),
        "0.875",
    );
}
