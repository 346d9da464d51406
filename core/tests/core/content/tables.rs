//! Conversations in tables, and in the record of a study.

use sealbook_core::{Source, VerificationStatus};
use sealbook_import::content::Content;
use sealbook_import::{Choices, ColumnRole, Expected, ImportPurpose, Upload};
use sealbook_study::run::Cell;
use sealbook_study::study::Command;
use serde_json::{Value, json};

use super::{calls, frozen, gives, lines, output_of, returned, says, study_of};
use crate::harness::{
    AFTER, BUNDLE, TestStudy, add_cases, add_outputs, assert_says, plan, repository,
};

const CONTAINS: &str = "metrics = [{ name = 'm', scorer = 'contains', primary = true }]";

fn transcript(answer: &str) -> Value {
    let search = calls("search", &json!({"q": "secret-query"}));
    json!([
        says("user", "Where?"),
        search,
        gives("secret-result"),
        says("assistant", answer)
    ])
}

fn one_case() -> Source {
    lines(
        "cases.jsonl",
        [json!({"id": "a", "input": "Where?", "label": "Paris"})],
    )
}

fn quoted(cell: &str) -> String {
    format!("\"{}\"", cell.replace('"', "\"\""))
}

fn outputs_with(cell: &str) -> Source {
    let text = format!("id,condition,output\na,terse,x\na,plain,{}\n", quoted(cell));
    Source::new("outputs.csv", text)
}

fn read(file: Source, purpose: ImportPurpose) -> Upload {
    Upload::read(&[file], purpose, &Choices::default(), Expected::default()).unwrap()
}

#[test]
fn an_object_in_a_json_row_is_one_output() {
    let outputs = [
        says("assistant", "Paris"),
        json!({"messages": transcript("Paris"), "passages": ["Lyon"]}),
        json!({"answer": "Paris", "passages": ["Lyon"]}),
        json!({"object": "chat.completion", "choices": [{"message": says("assistant", "Paris")}]}),
    ];
    for output in outputs {
        let row = json!({"id": "a", "condition": "plain", "output": output});
        let study = frozen(CONTAINS, one_case())
            .then(add_outputs(AFTER), &[lines("outputs.jsonl", [row.clone()])]);
        let stored = output_of(study.run(), "a", "plain");
        assert_eq!(stored, returned(&output), "{row}");
        assert_eq!(stored.answer().unwrap(), "Paris");
    }
}

#[test]
fn a_file_of_one_case_is_not_taken_for_a_table_of_its_messages() {
    let input = json!([says("system", "Be brief."), says("user", "Where?")]);
    let file = lines("cases.jsonl", [json!({"id": "a", "input": input})]);
    let (cases, _) = read(file, ImportPurpose::Cases).cases(false).unwrap();
    assert_eq!(
        cases.content(&cases.rows[0], "input"),
        Some(returned(&input))
    );
}

#[test]
fn a_cell_that_was_cut_off_is_refused_with_a_way_out_that_works() {
    let cut_off = &transcript("Paris").to_string()[..70];
    let files = [outputs_with(cut_off)];
    let mut study = frozen(CONTAINS, one_case());
    let message = study.refuses(add_outputs(AFTER), &files, "content-damaged");
    assert_says(&message, "outputs.csv, row 3");

    let as_text = Command::AddOutputs {
        choices: Choices {
            text_columns: vec!["Output".to_owned()],
            ..Choices::default()
        },
        made: AFTER,
        replace: false,
    };
    let study = study.then(as_text, &files);
    assert_eq!(output_of(study.run(), "a", "plain"), cut_off.into());
}

#[test]
fn an_input_that_ends_with_its_answer_is_refused() {
    let example = json!([says("user", "Where?"), says("assistant", "Paris")]);
    let cases = |label: Option<&str>| {
        let row = |id| match label {
            Some(label) => json!({"id": id, "messages": example, "label": label}),
            None => json!({"id": id, "messages": example}),
        };
        [lines("cases.jsonl", ["a", "b"].map(row))]
    };
    let mut draft = TestStudy::new(plan(CONTAINS));
    draft.refuses(add_cases(), &cases(None), "content-input-answered");
    draft.refuses(add_cases(), &cases(Some("Paris")), "content-input-answered");
    let draft = draft.then(add_cases(), &cases(Some("polite")));
    assert_eq!(
        draft.run().case_content("a", "input"),
        Some(returned(&example))
    );
}

#[test]
fn turns_in_a_column_that_is_not_read_are_not_scored_as_none() {
    let row = |condition| json!({"id": "a", "condition": condition, "output": "Paris", "messages": transcript("Paris")});
    let files = [lines("outputs.jsonl", ["plain", "terse"].map(row))];
    let counts = "metrics = [{ name = 'm', scorer = 'tool_calls', primary = true }]";
    frozen(counts, one_case()).refuses(add_outputs(AFTER), &files, "content-turns-ignored");
    frozen(CONTAINS, one_case()).then(add_outputs(AFTER), &files);
}

#[test]
fn right_answers_beside_transcripts_are_not_taken_for_the_outputs() {
    let files = |said: &str| {
        let row = |condition| json!({"id": "a", "condition": condition, "answer": "Paris", "messages": transcript(said)});
        [lines("outputs.jsonl", ["plain", "terse"].map(row))]
    };
    frozen(CONTAINS, one_case()).then(add_outputs(AFTER), &files("Paris"));
    let mut study = frozen(CONTAINS, one_case());
    study.refuses(add_outputs(AFTER), &files("Lyon"), "content-output-unclear");

    for (column, expected) in [("messages", "Lyon"), ("answer", "Paris")] {
        let chosen = Command::AddOutputs {
            choices: Choices {
                roles: [(column.to_owned(), ColumnRole::Output)]
                    .into_iter()
                    .collect(),
                ..Choices::default()
            },
            made: AFTER,
            replace: false,
        };
        let study = frozen(CONTAINS, one_case()).then(chosen, &files("Lyon"));
        assert_eq!(
            output_of(study.run(), "a", "plain").answer().unwrap(),
            expected
        );
    }
}

#[test]
fn transcripts_alone_give_their_cases() {
    let row = |model: &str| {
        let mut messages = transcript(model);
        messages
            .as_array_mut()
            .unwrap()
            .insert(0, says("system", model));
        json!({"id": "a", "model": model, "messages": messages})
    };
    let upload = read(
        lines("all.jsonl", ["old", "new"].map(row)),
        ImportPurpose::Existing,
    );
    let (cases, _) = upload.cases(true).unwrap();
    assert_eq!(cases.field(&cases.rows[0], "input"), Some("Where?"));
    let cells = upload.cells(ColumnRole::Output, "").unwrap();
    assert_eq!(
        [cells[0].output, cells[1].output],
        [Some("old"), Some("new")]
    );
}

#[test]
fn notes_count_the_conversations_and_name_what_is_unknown() {
    let odd = json!([{"role": "assistant", "content": [{"type": "hologram"}]}]);
    let notes = read(outputs_with(&odd.to_string()), ImportPurpose::Outputs)
        .notes()
        .join("\n");
    assert_says(&notes, "one cell of “output” is read as a conversation");
    assert_says(&notes, "ends without an answer");
    assert_says(&notes, "(hologram)");
}

#[test]
fn conversations_survive_a_bundle_unless_they_are_private() {
    let input = json!([says("system", "secret-rule"), says("user", "Where?")]);
    let label = json!([calls("search", &json!({"q": "secret-query"}))]);
    let output = transcript("Paris");
    let study = study_of("scorer = 'tool_arguments'", &input, &label, &output);
    let bundle = study.study.export(BUNDLE);
    let copy = TestStudy::import(&bundle);
    assert_eq!(
        copy.run().case_content("a", "input"),
        Some(returned(&input))
    );
    assert_eq!(copy.run().label_content("a"), Some(returned(&label)));
    assert_eq!(output_of(copy.run(), "a", "terse"), returned(&output));

    let case = |id| json!({"id": id, "input": input, "label": label});
    let row = |id| json!({"id": id, "plain": output, "terse": output});
    let settings = "private = ['cases', 'outputs']
        metrics = [{ name = 'm', scorer = 'tool_arguments', primary = true }]";
    let private = frozen(settings, lines("cases.jsonl", ["a", "b"].map(case))).then(
        add_outputs(AFTER),
        &[lines("outputs.jsonl", ["a", "b"].map(row))],
    );
    let withheld = super::finished(private).study.export(BUNDLE);
    assert!(bundle.contains("secret-") && !withheld.contains("secret-"));
    for text in [bundle, withheld] {
        let checked = sealbook_core::verify(&Source::new("bundle.json", text), None).unwrap();
        assert_ne!(checked.status, VerificationStatus::Failed);
    }
}

#[test]
fn a_transcript_is_as_private_as_the_case_and_the_prompt_that_it_repeats() {
    let bundle_of = |private: &str, output: &Value| {
        let case = |id| json!({"id": id, "input": "Where?", "label": "Paris"});
        let row = |id| json!({"id": id, "plain": output, "terse": output});
        let settings = format!("private = ['{private}']\n{CONTAINS}");
        let study = frozen(&settings, lines("cases.jsonl", ["a", "b"].map(case))).then(
            add_outputs(AFTER),
            &[lines("outputs.jsonl", ["a", "b"].map(row))],
        );
        super::finished(study).study.export(BUNDLE)
    };
    for private in ["cases", "prompts"] {
        let bundle = bundle_of(private, &transcript("Paris"));
        assert!(!bundle.contains("secret-"), "{private}");
        let checked = sealbook_core::verify(&Source::new("bundle.json", bundle), None).unwrap();
        assert_ne!(checked.status, VerificationStatus::Failed);

        let reply = json!([says("assistant", "secret-reply")]);
        assert!(bundle_of(private, &reply).contains("secret-reply"));
    }
}

#[test]
fn a_run_frozen_under_version_1_takes_messages_as_text() {
    let backup = repository("tests/fixtures/v1/states/frozen/backup.json");
    let study = TestStudy::import(&std::fs::read_to_string(backup).unwrap());
    let Cell {
        case, condition, ..
    } = study.run().cells().next().unwrap();
    let text = transcript("Paris").to_string();
    let file = format!(
        "id,condition,replicate,output\n{case},{condition},1,{}\n",
        quoted(&text)
    );
    let replacing = Command::AddOutputs {
        choices: Choices::default(),
        made: AFTER,
        replace: true,
    };
    let study = study.then(replacing, &[Source::new("outputs.csv", file)]);
    assert_eq!(
        output_of(study.run(), &case, &condition),
        Content::Text(text)
    );
}
