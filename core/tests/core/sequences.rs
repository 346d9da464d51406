//! Random sequences of commands, checked after every step against a model of what each state
//! allows.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use proptest::prelude::*;
use sealbook_core::view::PacketProgress;
use sealbook_core::{Source, verify, view};
use sealbook_study::run::RunState::*;
use sealbook_study::run::{OutputStatus, Run, RunState};
use sealbook_study::study::{Command, Export, Raters};

use crate::harness::*;
use crate::raters::{sent, sheet};

const RATING: &str = "raters_per_item = 2
rating = { overlap = 0.5, adjudicate = true, consent = 'May we?', guess = 'Which?' }";
const RATERS: [&str; 3] = ["first rater", "second rater", "third rater"];

#[derive(Debug, Clone, Copy)]
enum Step {
    /// Whatever the latest run needs. Without it, hardly any sequence would get far.
    Onward,
    Any {
        kind: u8,
        run: u32,
        variant: usize,
    },
}

#[test]
fn no_sequence_breaks_the_order_or_changes_what_is_fixed() {
    const SEQUENCES: u32 = 120;
    let any = (0..20u8, 0..4u32, 0..=CASES).prop_map(|(kind, run, variant)| Step::Any {
        kind,
        run,
        variant,
    });
    let steps = prop::collection::vec(prop_oneof![2 => Just(Step::Onward), 3 => any], 10..90);
    let evaluated = Cell::new(0);
    let refused = Cell::new(0);
    let marks = RefCell::new(BTreeMap::new());
    let outcome = runner(SEQUENCES).run(&steps, |steps| {
        let mut model = Model {
            fixture: TestStudy::new(plan(&format!("{METRICS}\n{RATING}"))),
            right: BTreeMap::new(),
        };
        refused.set(refused.get() + steps.into_iter().filter(|&step| !model.take(step)).count());
        model.check_results();
        let packets = model
            .fixture
            .study
            .runs()
            .iter()
            .flat_map(|run| view::run_view(&model.fixture.study, run).packets);
        for mark in packets.flat_map(|packet| packet.marks) {
            *marks.borrow_mut().entry(mark).or_insert(0) += 1;
        }
        check_round_trips(&model.fixture);
        evaluated.set(
            evaluated.get()
                + u32::from(
                    model
                        .fixture
                        .study
                        .runs()
                        .iter()
                        .any(|run| run.state == Evaluated),
                ),
        );
        Ok(())
    });
    outcome.unwrap();
    println!(
        "{} of {SEQUENCES} sequences evaluated a run; {} commands were refused",
        evaluated.get(),
        refused.get()
    );
    assert!(evaluated.get() > SEQUENCES / 2 && refused.get() > 1000);
    let marks = marks.into_inner();
    assert!(
        ["a model", "adjudication", "reassigned"]
            .iter()
            .all(|mark| marks.get(*mark) > Some(&3)),
        "{marks:?}"
    );
}

struct Model {
    fixture: TestStudy,
    /// By run, the variant of the outputs that it last accepted.
    right: BTreeMap<u32, usize>,
}

/// The kinds of command that a step can draw, by number.
mod kinds {
    pub const CHANGE_PLAN: u8 = 0;
    pub const ADD_CASES: u8 = 1;
    pub const FREEZE: u8 = 2;
    pub const ADD_OUTPUTS: u8 = 3;
    pub const MARK_MISSING: u8 = 4;
    pub const SEAL: u8 = 5;
    pub const REVEAL: u8 = 6;
    pub const ISSUE: u8 = 7;
    pub const ADD_RATINGS: u8 = 8;
    pub const ADD_SCORES: u8 = 9;
    pub const ADD_SEALED_SCORES: u8 = 10;
    pub const EVALUATE: u8 = 11;
    pub const CLONE: u8 = 12;
    pub const CREATE: u8 = 13;
    pub const ABANDON: u8 = 14;
    pub const ADJUDICATE: u8 = 15;
    pub const REPLACE: u8 = 16;
    pub const REPLACE_AGAIN: u8 = 17;
    pub const ISSUE_TO_MODEL: u8 = 18;
}

impl Model {
    fn take(&mut self, step: Step) -> bool {
        let latest = self.fixture.run().id;
        let (kind, run, variant) = match step {
            Step::Onward => (self.next_kind(), latest, 4),
            Step::Any {
                kind,
                run: 0 | 1,
                variant,
            } => (kind, latest, variant),
            Step::Any { kind, run, variant } => (kind, run - 1, variant),
        };
        let (command, files, needs) = self.command(kind, run, variant);
        let before = self.fixture.study.clone();
        let Ok(outcome) = self.fixture.attempt(Some(run), &command, &files) else {
            assert_eq!(format!("{:?}", self.fixture.study), format!("{before:?}"));
            return false;
        };
        let study = &self.fixture.study;
        assert_eq!(
            study.events(),
            [before.events(), &outcome.addition.events].concat()
        );
        if let Some(needs) = needs.filter(|_| !outcome.addition.events.is_empty()) {
            let was = before.run(Some(run)).unwrap();
            assert!(
                was.state == needs && was.abandoned.is_none(),
                "{command:?} passed in {:?}",
                was.state
            );
        }
        for (was, is) in before.runs().iter().zip(study.runs()) {
            check_change(was, is, outcome.scope.into());
        }
        if matches!(command, Command::AddOutputs { .. }) {
            self.right.insert(run, variant);
        }
        true
    }

    fn next_kind(&self) -> u8 {
        let view = view::run_view(&self.fixture.study, self.fixture.run());
        match (
            view.line.state,
            view.blockers.first().map(|problem| problem.code.as_str()),
        ) {
            _ if view.line.is_abandoned => kinds::CLONE,
            (Draft, Some(_)) => kinds::ADD_CASES,
            (Draft, None) => kinds::FREEZE,
            (Frozen, Some(_)) => kinds::ADD_OUTPUTS,
            (Frozen, None) => kinds::SEAL,
            (Sealed, _) => kinds::REVEAL,
            (Revealed, Some("scores-missing")) => kinds::ADD_SCORES,
            (Revealed, Some(_)) if view.packets.iter().any(|packet| packet.is_open) => {
                kinds::ADD_RATINGS
            }
            (Revealed, Some("disputes-open")) => kinds::ADJUDICATE,
            (Revealed, Some(_)) => kinds::ISSUE,
            (Revealed, None) => kinds::EVALUATE,
            (Evaluated, _) => kinds::CLONE,
        }
    }

    /// A command, its files, and the only state that may accept it.
    fn command(
        &self,
        kind: u8,
        run: u32,
        variant: usize,
    ) -> (Command, Vec<Source>, Option<RunState>) {
        let study = &self.fixture.study;
        let choices = Default::default();
        let is_even = variant.is_multiple_of(2);
        let changed = plan(&format!(
            "{METRICS}\nseed = {variant}\nprivate = {}",
            ["[]", "['cases']"][variant % 2]
        ));
        match kind {
            kinds::CHANGE_PLAN => (Command::ChangePlan { plan: changed }, vec![], Some(Draft)),
            kinds::ADD_CASES => (
                Command::AddCases {
                    choices,
                    replace: is_even,
                    from_outputs: false,
                },
                vec![cases()],
                Some(Draft),
            ),
            kinds::FREEZE => (Command::Freeze, vec![], Some(Draft)),
            kinds::ADD_OUTPUTS => (
                Command::AddOutputs {
                    choices,
                    made: AFTER,
                    replace: is_even,
                },
                vec![outputs(variant)],
                Some(Frozen),
            ),
            kinds::MARK_MISSING => (
                Command::MarkMissing {
                    status: OutputStatus::ALL[variant % 3],
                },
                vec![],
                Some(Frozen),
            ),
            kinds::SEAL => (Command::Seal, vec![], Some(Frozen)),
            kinds::REVEAL => (reveal(), vec![], Some(Sealed)),
            kinds::ISSUE => (issue(&RATERS[..2 - variant % 2]), vec![], Some(Revealed)),
            kinds::ADD_RATINGS => {
                // Raters disagree, and an odd variant takes its last answer back.
                let filled = |(index, issued): (usize, PacketProgress)| {
                    let packet = study
                        .packet(study.run(Some(run)).unwrap(), issued.packet)
                        .unwrap();
                    let mut sheet = sheet(packet, |_| Ok(index % 2));
                    if variant % 2 == 1 {
                        sheet.undo(0);
                    }
                    if variant == 4 {
                        let last = sheet.packet.items.len() - 1;
                        sheet.answer(last, 0, Ok(index % 2), 1 << 30);
                    }
                    sent(&sheet)
                };
                let packets = study
                    .run(Some(run))
                    .map(|run| view::run_view(study, run).packets)
                    .unwrap_or_default();
                (
                    Command::AddRatings,
                    packets.into_iter().enumerate().map(filled).collect(),
                    Some(Revealed),
                )
            }
            kinds::ADD_SCORES => (add_scores(BEFORE), vec![scores()], Some(Revealed)),
            // The costs were sealed with the outputs.
            kinds::ADD_SEALED_SCORES => (add_scores(AFTER), vec![outputs(variant)], Some(Revealed)),
            kinds::EVALUATE => (
                Command::Evaluate {
                    missing_reason: is_even.then(|| "late".to_owned()),
                },
                vec![],
                Some(Revealed),
            ),
            kinds::CLONE if variant > 3 => (Command::Clone, vec![], None),
            kinds::CREATE if variant == 0 => (Command::Create { plan: changed }, vec![], None),
            kinds::ABANDON if variant < 2 => (
                Command::Abandon {
                    reason: "x".repeat(variant),
                },
                vec![],
                None,
            ),
            kinds::ADJUDICATE if variant > 3 => {
                (adjudicate(&["adjudicator"]), vec![], Some(Revealed))
            }
            kinds::ADJUDICATE => (adjudicate(&[RATERS[variant % 3]]), vec![], Some(Revealed)),
            kinds::REPLACE | kinds::REPLACE_AGAIN => (
                replace(RATERS[variant % 2], &[RATERS[variant % 3]]),
                vec![],
                Some(Revealed),
            ),
            kinds::ISSUE_TO_MODEL => (
                Command::IssuePackets(Raters {
                    are_models: true,
                    ..named(&["model"])
                }),
                vec![],
                Some(Revealed),
            ),
            _ => (
                add_outputs(None),
                vec![file("case,condition,output\nunknown,plain,x\n")],
                Some(Frozen),
            ),
        }
    }

    /// Whatever was tried after the seal, the results are those of the outputs before it.
    fn check_results(&self) {
        for run in self.fixture.study.runs() {
            view::panel(&self.fixture.study, run, &mut |_| {}).unwrap();
            if let Some((results, &right)) = run.results().zip(self.right.get(&run.id)) {
                assert_close(
                    mean(results, "correct", "terse"),
                    right as f64 / CASES as f64,
                );
                assert_close(mean(results, "cost", "terse"), right as f64 + 0.625);
            }
        }
    }
}

fn check_change(was: &Run, is: &Run, acted_on: u32) {
    let states: Vec<RunState> = is
        .milestones
        .iter()
        .map(|milestone| milestone.state)
        .collect();
    assert!(RunState::ALL.starts_with(&states) && states.last() == Some(&is.state));
    assert!(
        is.milestones.starts_with(&was.milestones)
            && is.milestones.len() <= was.milestones.len() + 1
    );
    assert!(was.state == Draft || was.plan == is.plan);
    if was.id != acted_on || was.state == Evaluated || was.abandoned.is_some() {
        assert_eq!(format!("{was:?}"), format!("{is:?}"));
    }
}

fn check_round_trips(fixture: &TestStudy) {
    for export in [
        BUNDLE,
        Export::Bundle { with_private: true },
        Export::Backup,
    ] {
        let text = fixture.study.export(export);
        assert!(
            TestStudy::import(&text).study.export(export) == text,
            "{export:?} changed on its way round"
        );
    }
    let found = verify(
        &Source::new("backup.json", fixture.study.export(Export::Backup)),
        None,
    )
    .unwrap();
    let evaluated = fixture
        .study
        .runs()
        .iter()
        .filter(|run| run.state == Evaluated)
        .count();
    assert!(
        found.ok && found.results_recomputed == evaluated,
        "{found:?}"
    );
}
