//! Blocks, tracks, the diagnose gate, the purge and the final test.

use sealbook_core::lab_view::{Action, LabForm, Look};
use sealbook_messages::Language;
use sealbook_study::persona::*;
use sealbook_study::study::{Command, Host};
use serde_json::json;

use super::bench::*;
use crate::harness::{assert_says, file};

fn improved(protocol: Protocol) -> Bench {
    Bench::developed(protocol).iterate(vec![add("C2", "good", "It fixes")])
}

fn purge(bench: &Bench) -> LabStep {
    LabStep::Purge(Purge {
        owner: "A made-up owner".to_owned(),
        ..sealbook_core::lab_view::lab_view(&bench.book)
            .unwrap()
            .purge
    })
}

#[test]
fn a_track_records_its_intervals_at_18_and_30_pairs_and_a_second_is_refused_or_skipped() {
    let mut bench = improved(Protocol {
        tracks_at: vec![1, 2],
        ..protocol()
    });
    bench.refuses(LabStep::Track, "lab-no-track");
    bench = bench.iterate(vec![add("C2", "idle", "Nothing")]);
    let mut recorded = Vec::new();
    for _ in 0..5 {
        assert_eq!(bench.log("validation_tracks")[0]["ending"], "");
        bench = bench.run(RunPurpose::Block);
        recorded.push(
            bench.look(Look::Blocks)["intervals"]
                .as_array()
                .unwrap()
                .len(),
        );
    }
    assert_eq!(
        recorded,
        [0, 0, 2, 2, 4],
        "against the baseline and against P0"
    );
    let blocks = bench.look(Look::Blocks);
    let tracks = bench.log("validation_tracks");
    assert_eq!(
        [
            &tracks[0]["valid_pairs"],
            &tracks[0]["ending"],
            &tracks[1]["kind"],
            &tracks[1]["ending"]
        ],
        ["30", "complete", "skip", "track_active"]
    );
    assert_eq!(
        (&blocks["tracks"][0]["mean_diff"], &blocks["status"]),
        (&json!(0.5), &json!("provisional"))
    );
    assert!(bench.verified(true).ok);

    // Half of the 30 pairs are gains, and none is a loss: version 2 allows for a loss that it has
    // not seen.
    let recorded = &blocks["intervals"][3];
    assert!(
        recorded["contrast"]["ci_lo"].as_f64().unwrap()
            < recorded["percentile"][0].as_f64().unwrap() - 0.02
    );
    for table in sealbook_core::lab_view::look(&bench.book, Look::Blocks)
        .unwrap()
        .tables
        .iter()
        .filter(|table| table.stem != "blocks")
    {
        assert!(
            table
                .table
                .columns
                .contains(&"Percentile bootstrap".to_owned()),
            "{}",
            table.stem
        );
    }
}

#[test]
fn a_final_gain_that_failed_predictions_could_reverse_supports_nothing() {
    let status = |fails_on: fn(usize) -> bool| {
        let allocated = Bench::seeded(protocol()).then(LabStep::Allocate(shares(4, 24, 33, 40)));
        let mut bench = allocated
            .then(freeze())
            .run(RunPurpose::Development)
            .iterate(vec![add("C2", "good", "It fixes")]);
        bench.script = std::rc::Rc::new(move |asked| {
            match asked.prompt.contains("fixes") && fails_on(asked.case) {
                true => "nothing".to_owned(),
                false => usual_script(asked),
            }
        });
        bench.tamper = std::rc::Rc::new(|reply| {
            if reply.to_string().contains("does:nothing") {
                *reply = json!({});
            }
        });
        let found = bench
            .clone()
            .then(purge(&bench))
            .run(RunPurpose::Final)
            .look(Look::Final);
        assert_eq!(found["results"]["contrasts"][2]["significant"], true);
        found["status"].clone()
    };
    assert_eq!(status(|_| false), "provisional");
    assert_eq!(status(|case| case.is_multiple_of(2)), "inconclusive");
}

#[test]
fn the_first_blocks_have_no_previous_rules_and_three_without_gain_list_the_rivals() {
    let mut bench = Bench::seeded(protocol()).then(freeze());
    bench.script = std::rc::Rc::new(|asked| asked.actual.to_owned());
    let bench = bench.run(RunPurpose::Block).run(RunPurpose::Block);
    let previous = bench
        .log("predictions")
        .into_iter()
        .find(|row| row["condition"] == "previous")
        .unwrap();
    assert_eq!(
        (
            bench.sent.len(),
            previous["status"].as_str(),
            previous["primary"].as_str()
        ),
        (24, "not_applicable", "")
    );
    assert!(
        sealbook_core::lab_view::lab_view(&bench.book)
            .unwrap()
            .notes
            .is_empty()
    );
    assert_says(
        &sealbook_core::lab_view::lab_view(&bench.run(RunPurpose::Block).book)
            .unwrap()
            .notes[0],
        "no headroom, poor rules or a poor search, rating noise, and low power",
    );
}

#[test]
fn the_third_idle_edit_raises_the_gate_which_leads_to_a_context_run_and_allows_one_rewrite() {
    let refine = |slot, words| edit(slot, Operation::Refine, &[("second", words)], &[]);
    let rewrite = |id| LabStep::Rewrite(vec![rule(id, "It fixes", "s1-m2")]);
    let bench = Bench::developed(protocol()).iterate(vec![
        refine("C1", "He is very brief"),
        refine("C2", "He is rather brief"),
    ]);
    bench.refuses(rewrite("anew"), "lab-rewrite-early");
    let bench = bench.iterate(vec![refine("C1", "He is quite brief")]);
    bench.refuses(panel(), "lab-gate");
    assert_eq!(bench.next(), Action::Fill(LabForm::Diagnosis));

    let bench = bench.then(LabStep::Diagnose {
        finding: DiagnosedCause::LackOfContext,
        reasoning: "They refer back".to_owned(),
    });
    bench.refuses(panel(), "lab-context-due");
    let before = bench.sent.len();
    let bench = bench.then(LabStep::Mark {
        case: "s5-m2".to_owned(),
        lack: Lack::TokenTruncation,
    });
    let bench = bench
        .then(LabStep::Context {
            max_tokens: 1,
            kept: [].into(),
        })
        .finish();
    let [request] = &bench.sent[before..] else {
        panic!("the usual context is reused")
    };
    assert!(
        request["messages"][0]["content"]
            .as_str()
            .unwrap()
            .ends_with("He is brief\n\nThe conversation so far:\n")
    );

    let bench = bench.then(rewrite("anew")).finish();
    bench.refuses(rewrite("again"), "lab-rewrite-early");
    let bench = bench.then(LabStep::Promote);
    assert_eq!(
        (
            bench.log("prompt_changes")[0]["operation"].as_str(),
            bench.log("prompt_changes")[0]["rules"].as_str()
        ),
        ("rewrite", "")
    );
    assert!(bench.verified(true).ok && bench.verified(false).results_recomputed == 7);
}

#[test]
fn the_final_test_waits_for_the_purge_opens_once_and_stops_being_final_after_tuning() {
    let bench = improved(protocol());
    bench.refuses(LabStep::Start(RunPurpose::Final), "lab-purge-blocked");
    bench.refuses(
        LabStep::Purge(
            sealbook_core::lab_view::lab_view(&bench.book)
                .unwrap()
                .purge,
        ),
        "lab-purge-blocked",
    );
    let bench = bench.clone().then(purge(&bench)).run(RunPurpose::Final);
    let found = bench.look(Look::Final);
    let contrasts: Vec<_> = (0..3)
        .map(|index| &found["results"]["contrasts"][index])
        .map(|own| [&own["baseline"], &own["candidate"], &own["p_adjusted"]])
        .collect();
    // Twelve and six cases differ, all one way: p = 2/2^12 and 2/2^6, and Holm doubles the smaller.
    assert_eq!(
        json!(contrasts),
        json!([
            ["baseline", "P0", null],
            ["baseline", "P*", 4.0 / 4096.0],
            ["P0", "P*", 2.0 / 64.0]
        ])
    );
    assert_eq!(
        (&found["status"], &found["final"]),
        (&json!("provisional"), &json!(true)),
        "a replay supports nothing on unseen cases"
    );
    bench.refuses(LabStep::Start(RunPurpose::Final), "lab-final-once");
    bench.refuses(purge(&bench), "lab-final-once");
    assert_eq!(
        sealbook_core::lab_view::lab_view(&bench.book)
            .unwrap()
            .deployed,
        None
    );
    assert_eq!(
        bench
            .then(LabStep::Deploy)
            .iterate(vec![add("C2", "more", "More")])
            .look(Look::Final)["final"],
        false
    );
}

#[test]
fn abandoning_a_revealed_final_test_gives_no_second_one() {
    let bench = Bench::seeded(protocol()).then(freeze());
    let mut bench = bench
        .clone()
        .then(purge(&bench))
        .then(LabStep::Start(RunPurpose::Final));
    bench.answer(sealbook_study::run::model::Work::Generate);
    let mut bench = bench.then(LabStep::Reveal);
    bench
        .attempt(
            Command::Abandon {
                reason: "It looks bad".to_owned(),
            },
            &[],
        )
        .unwrap();
    bench.refuses(LabStep::Start(RunPurpose::Final), "lab-final-once");
}

#[test]
fn the_purge_marks_the_embargo_a_shared_message_and_a_cluster_and_deletes_nothing() {
    let scene = |room: &str, day: u32, hour: u32, asks: &str| {
        format!(
            "{room},2026-03-{day:02} {hour}:00:00,Ana,{asks}\n{room},2026-03-{day:02} {hour}:01:00,Bo,fine\n"
        )
    };
    let scenes = [
        ("a", 1, 10, "a"),
        ("a", 2, 10, "b"),
        ("a", 3, 10, "c"),
        ("a", 5, 10, "copied"),
        ("b", 5, 10, "copied"),
        ("b", 5, 15, "e"),
        ("b", 7, 10, "f"),
        ("b", 9, 10, "g"),
    ];
    let chat = file(
        &scenes
            .iter()
            .fold("room,timestamp,speaker,text\n".to_owned(), |text, own| {
                text + &scene(own.0, own.1, own.2, own.3)
            }),
    );
    let marks = |cluster_hours| {
        let bench = Bench::import(
            chat.clone(),
            ChatImport {
                person: "Bo".to_owned(),
                protocol: protocol(),
                ..ChatImport::default()
            },
        );
        let bench = bench
            .then(LabStep::Allocate(Allocation {
                cluster_hours,
                ..shares(1, 1, 2, 4)
            }))
            .then(LabStep::Seed(vec![rule("r", "x", "s1-m2")]))
            .then(freeze());
        let statement = Purge {
            owner: "x".to_owned(),
            to: "2026-03-07".to_owned(),
            ..sealbook_core::lab_view::lab_view(&bench.book)
                .unwrap()
                .purge
        };
        let bench = bench
            .then(LabStep::Purge(statement))
            .run(RunPurpose::Block)
            .run(RunPurpose::Final);
        let audit = bench
            .log("allocation_audit")
            .into_iter()
            .filter(|row| row["status"] == "ready");
        audit
            .map(|row| row["purge"].clone() + &row["first_scored_in"])
            .collect::<Vec<_>>()
    };
    assert_eq!(
        marks(None),
        [
            "",
            "",
            "block",
            "embargo",
            "final_boundary_purge",
            "final",
            "final",
            "outside_period"
        ]
    );
    assert_eq!(
        marks(Some(6)),
        [
            "",
            "",
            "block",
            "embargo",
            "event_cluster",
            "event_cluster",
            "final",
            "outside_period"
        ]
    );
}

#[test]
fn the_worked_example_tells_one_story_in_both_languages_and_says_that_it_is_made_up() {
    for language in [Language::Korean, Language::English] {
        language.select();
        let book = example::build(&mut Host {
            now_ms: NOW_MS,
            random: [1; 32],
            progress: &mut |_| {},
        })
        .unwrap();
        let view = sealbook_core::lab_view::lab_view(&book).unwrap();
        let selection = sealbook_core::lab_view::look(&book, Look::Selection(1))
            .unwrap()
            .json;
        assert_eq!((view.step, view.version.as_str()), (10, "I1-C2"));
        // The panel is drawn by the protocol's hash, which differs by language. The tutorial tells
        // the English one.
        if language == Language::English {
            assert_eq!(
                [&selection["vetoed"], &selection["dominated"]],
                [&json!(["C4"]), &json!(["C1"])]
            );
            assert_says(
                &sealbook_core::lab_view::look(&book, Look::Final)
                    .unwrap()
                    .sentence,
                "P0 7/12, P* (I1-C2) 8/12",
            );
        }
        assert_eq!(
            sealbook_core::lab_view::logs(&book, true).unwrap()[2]
                .1
                .rows[2]
                .iter()
                .filter(|cell| *cell == "rejected")
                .count(),
            1,
            "C4 is overdrawn"
        );
        assert!(view.looks.iter().all(|look| {
            sealbook_core::lab_view::look(&book, *look)
                .unwrap()
                .notes
                .contains(&view.notes[0])
        }));
        assert!(
            sealbook_core::verify(
                &sealbook_core::Source::new("b.json", book.export(crate::harness::BUNDLE)),
                None
            )
            .unwrap()
            .ok
        );
    }
}

#[test]
fn clusters_that_would_swallow_the_final_test_are_refused_at_the_allocation() {
    let clustered = |hours| {
        LabStep::Allocate(Allocation {
            cluster_hours: Some(hours),
            ..shares(4, 10, 82, 5)
        })
    };
    let bench = Bench::seeded(protocol());
    bench.refuses(clustered(24), "lab-allocation-cluster");
    assert_eq!(
        sealbook_core::lab_view::lab_view(&bench.then(clustered(23)).book)
            .unwrap()
            .allocation
            .cluster_hours,
        Some(23)
    );
}

#[test]
fn promoting_an_earlier_rewrite_ends_the_finality_of_the_final_test() {
    let refine = |slot| edit(slot, Operation::Refine, &[("second", slot)], &[]);
    let bench = Bench::developed(protocol())
        .iterate(["C1", "C2", "C4"].map(refine).into())
        .then(LabStep::Diagnose {
            finding: DiagnosedCause::PoorRules,
            reasoning: "They are vague".to_owned(),
        })
        .then(LabStep::Rewrite(vec![rule("anew", "It fixes", "s1-m2")]))
        .finish();
    let bench = bench.clone().then(purge(&bench)).run(RunPurpose::Final);
    assert_eq!(bench.look(Look::Final)["final"], true);
    assert_eq!(
        bench.then(LabStep::Promote).look(Look::Final)["final"],
        false
    );
}
