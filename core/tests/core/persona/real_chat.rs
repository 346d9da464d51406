//! A public IRC log through all ten steps. A script predicts and a script rates, so its scores say
//! nothing of anybody.

use std::cell::RefCell;
use std::rc::Rc;

use sealbook_core::lab_view::Look;
use sealbook_study::persona::*;
use sealbook_study::run::trial::LabelField;
use serde_json::{Value, json};

use super::bench::*;
use crate::harness::{assert_says, public};

#[test]
fn the_rust_channel_goes_through_all_ten_steps_with_a_scripted_model_and_scripted_raters() {
    let Some(chat) = public("data/chat/rust.csv") else {
        return;
    };
    let import = ChatImport {
        person: "talchas".to_owned(),
        protocol: Protocol {
            labeller: None,
            ..protocol()
        },
        ..ChatImport::default()
    };
    let mut bench = Bench::import(chat, import);
    // Each rule that says `learns` puts one more case in five right.
    bench.script = Rc::new(|asked| {
        if asked.case % 5 < 1 + asked.prompt.matches("learns").count() {
            asked.actual
        } else {
            "other"
        }
        .to_owned()
    });
    let steps = RefCell::new(vec![]);
    let note = |bench: Bench| {
        steps
            .borrow_mut()
            .push(sealbook_core::lab_view::lab_view(&bench.book).unwrap().step);
        bench
    };

    let bench = note(note(bench).then(LabStep::Allocate(Allocation {
        development_cases: 40,
        ..shares(2, 5, 3, 2)
    })));
    let first = sealbook_core::lab_view::scene_page(&bench.book, 1)
        .unwrap()
        .scenes
        .into_iter()
        .find(|scene| scene.is_opened)
        .unwrap()
        .number;
    let evidence = sealbook_core::lab_view::scene(&bench.book, first)
        .unwrap()
        .into_iter()
        .find_map(|message| message.case)
        .unwrap();
    let mut bench = note(
        bench
            .then(LabStep::Seed(vec![rule("first", "It learns", &evidence)]))
            .then(freeze()),
    )
    .run(RunPurpose::Development);
    for (iteration, id) in [(1, "second"), (2, "third")] {
        while sealbook_core::lab_view::look(&bench.book, Look::Errors)
            .unwrap()
            .notes[0]
            != "A panel would now have 6 Focus, 6 Anchor and 6 Probe cases, of 6 each."
        {
            bench = bench.run(RunPurpose::Development);
        }
        let edits = [
            ("C2", id.to_owned(), "It learns"),
            ("C4", format!("idle-{id}"), "Nothing"),
        ];
        let edits = edits.map(|(slot, id, reaction)| RuleEdit {
            rules: vec![rule(&id, reaction, &evidence)],
            ..add(slot, "", "")
        });
        bench = note(note(note(bench).then(panel())).then(LabStep::Candidates(edits.into())))
            .run(RunPurpose::Screen)
            .run(RunPurpose::Compare);
        assert_eq!(bench.look(Look::Selection(iteration))["selected"], "C2");
        assert_eq!(
            sealbook_core::lab_view::effect_grid(&bench.book, iteration, LabelField::Action)
                .unwrap()
                .rows
                .len(),
            18
        );
        bench = bench.run(RunPurpose::Stability);
    }
    let mut bench = note(
        bench
            .then(LabStep::Track)
            .then(LabStep::Start(RunPurpose::Block)),
    );
    bench.answer(sealbook_study::run::model::Work::Generate);
    let bench = note(note(note(bench).then(LabStep::Reveal)).finish());
    assert_eq!(bench.last_run()["results"]["evidence"], "historical_replay");
    let purge = Purge {
        owner: "A script".to_owned(),
        ..sealbook_core::lab_view::lab_view(&bench.book)
            .unwrap()
            .purge
    };
    let bench = bench.then(LabStep::Purge(purge)).run(RunPurpose::Final);
    assert!(
        (1..=10).all(|step| steps.borrow().contains(&step)),
        "{steps:?}"
    );

    let explanation = sealbook_core::lab_view::look(&bench.book, Look::Final).unwrap();
    assert_eq!(
        explanation.json["results"]["evidence"],
        json!("historical_replay")
    );
    for reason in [
        "Replayed on past data",
        "are not clean: the chat's time zone is unknown",
        "real reply in another item's context",
    ] {
        assert_says(&explanation.notes.join("\n"), reason);
    }
    let logs = sealbook_core::lab_view::logs(&bench.book, true).unwrap();
    assert_eq!(logs.len(), 10);
    for (stem, table) in logs {
        assert!(
            !table.rows.is_empty() || stem == "research_archive",
            "{stem}"
        );
        for row in &table.rows {
            let reasons: Value = serde_json::from_str(row.last().unwrap()).unwrap();
            assert!(
                table
                    .columns
                    .iter()
                    .zip(row)
                    .all(|(column, cell)| cell.is_empty() == reasons.get(column).is_some()),
                "{stem}: {row:?}"
            );
        }
    }
    let verification = bench.verified(true);
    assert_eq!(
        (verification.ok, verification.results_recomputed),
        (true, bench.book.runs().len())
    );
}
