//! Seeded walks over offered steps, with a model that sometimes fails or breaks the schema.
//!
//! Each walk wanders for a while. Then the server is mended, and the next step alone must lead to
//! the end.

use sealbook_core::lab_view::{Action, LabForm, Look};
use sealbook_core::{lab_view, templates};
use sealbook_ledger::Hash;
use sealbook_study::persona::{ChatImport, DiagnosedCause, LabStep, PanelPolicy, Protocol, Purge};
use sealbook_study::run::RunState;

use super::studies::{run_loop, unknown_model};
use super::*;
use crate::harness::{EVALUATE, assert_says};
use crate::persona::harness::{TestLab, add, chat, freeze, panel, protocol, rule, shares};
use crate::research::harness::{GOAL, PLAN, TestResearch, freezing, goal};

struct Chooser {
    state: Hash,
}

impl Chooser {
    fn new(seed: u32) -> Self {
        Self {
            state: Hash::of(seed.to_string()),
        }
    }

    fn below(&mut self, count: usize) -> usize {
        self.state = Hash::of(self.state.to_string());
        usize::from_str_radix(&self.state.to_string()[..6], 16).unwrap() % count
    }

    /// How many calls in a hundred go wrong in the next job.
    fn fault_rate(&mut self, is_wandering: bool) -> usize {
        if is_wandering {
            [0, 5, 40, 100][self.below(4)]
        } else {
            0
        }
    }

    fn fault(&mut self, rate: usize) -> Option<Sent> {
        (self.below(100) < rate).then(|| match self.below(8) {
            0 => failure(500, "Overloaded"),
            1 => Err(Fault::Dropped("reset".to_owned())),
            2 => failure(400, "Too long"),
            3 => empty(),
            _ => Ok(response(PROSE)),
        })
    }
}

#[test]
fn through_a_study() {
    for seed in 0..24 {
        let mut chooser = Chooser::new(seed);
        let mut fixture = draft(["judge", "typo"][chooser.below(2)]);
        let wandering = chooser.below(10);
        let mut steps = 0;
        while fixture.run().state != RunState::Evaluated {
            steps += 1;
            assert!(steps <= wandering + 7, "seed {seed} does not end");
            step_in_study(&mut fixture, &mut chooser, steps <= wandering);
        }
        assert_verifies(&fixture.study);
    }
}

fn step_in_study(fixture: &mut TestStudy, chooser: &mut Chooser, is_wandering: bool) {
    let view = fixture.view();
    let command = if view.recovery.unusable.is_some() && is_wandering && chooser.below(2) == 0 {
        Command::AskAgain
    } else if let Some(calls) = view
        .calls
        .filter(|calls| calls.progress.done < calls.progress.total)
    {
        let rate = chooser.fault_rate(is_wandering);
        match call(fixture, calls.work, |request| {
            chooser.fault(rate).unwrap_or_else(|| healthy(request))
        }) {
            Err(problem) if problem.code == "not-a-chat-endpoint" => renaming("typo", "judge"),
            Err(problem) => return assert!(rate > 0 && problem.hint.is_some(), "{problem}"),
            Ok(()) => return,
        }
    } else {
        assert_eq!(view.blockers, []);
        match view.line.state {
            RunState::Draft => Command::Freeze,
            RunState::Frozen => Command::Seal,
            _ => EVALUATE,
        }
    };
    fixture.attempt(None, &command, &[]).unwrap();
}

#[test]
fn through_a_lab() {
    for seed in 0..8 {
        let mut chooser = Chooser::new(seed);
        let small = Protocol {
            panel: PanelPolicy { cases_per_role: 2 },
            block_cases: 4,
            ..protocol()
        };
        let import = ChatImport {
            person: "Bo".to_owned(),
            protocol: small,
            ..templates::chat_import()
        };
        let mut lab =
            TestLab::import(chat(2026, 24), import).then(LabStep::Allocate(shares(2, 10, 6, 6)));
        lab = lab.then(LabStep::Seed(vec![rule("first", "He is seeded", "s1-m2")]));
        let wandering = 10 + 8 * seed as usize;
        let mut trail = Vec::new();
        loop {
            let view = lab_view::lab_view(&lab.study).unwrap();
            let is_wandering = trail.len() < wandering;
            let next = view
                .offers
                .first()
                .unwrap_or_else(|| panic!("seed {seed}: nothing after {trail:?}"));
            if next.action == Action::Export {
                let has_result = view.looks.contains(&Look::Final);
                assert_says(
                    &view.sentence,
                    if has_result {
                        "is recorded"
                    } else {
                        "no final result"
                    },
                );
                break;
            }
            let other = &view.offers[chooser.below(view.offers.len())];
            let is_astray =
                is_wandering && chooser.below(4) == 0 && !needs_new_input(&other.action);
            let offer = if is_astray { other } else { next };
            trail.push(offer.command.clone());
            assert!(
                trail.len() < wandering + 80,
                "seed {seed} does not end: {trail:?}"
            );

            let events = lab.study.events().len();
            let rate = chooser.fault_rate(is_wandering);
            let done = step_in_lab(&mut lab, &offer.action, || chooser.fault(rate));
            let is_servers_fault = rate > 0 && matches!(offer.action, Action::Call(..));
            let has_moved = done.is_ok() && lab.study.events().len() > events;
            assert!(
                has_moved || is_servers_fault,
                "seed {seed}: {done:?} after {trail:?}"
            );
        }
        assert_verifies(&lab.study);
    }
}

/// None of these is ever the next step of a lab that has its model, its roles and its rules.
fn needs_new_input(action: &Action) -> bool {
    matches!(
        action,
        Action::Fill(
            LabForm::Import
                | LabForm::Settings
                | LabForm::Allocation
                | LabForm::Rules
                | LabForm::Rewrite
        )
    )
}

fn step_in_lab(
    lab: &mut TestLab,
    action: &Action,
    mut fault: impl FnMut() -> Option<Sent>,
) -> Result<()> {
    let step = match action {
        Action::Call(_, work) => {
            let job = job(&lab.study, *work);
            let (replies, ended) = drive(job, |request| {
                fault().unwrap_or_else(|| Ok(response(&lab.reply(request).to_string())))
            });
            return lab.attempt(Command::AddReplies(replies), &[]).and(ended);
        }
        Action::Rate(_) => {
            lab.rate();
            return Ok(());
        }
        Action::AskAgain(_) => return lab.attempt(Command::AskAgain, &[]).map(drop),
        Action::Seal(_) => return lab.attempt(Command::Seal, &[]).map(drop),
        Action::Evaluate(_) => return lab.attempt(EVALUATE, &[]).map(drop),
        Action::Do(step) => step.clone(),
        Action::Fill(LabForm::Freeze) => freeze(),
        Action::Fill(LabForm::Panel) => panel(),
        Action::Fill(LabForm::Candidates) => {
            let id = format!("r{}", lab.study.events().len());
            LabStep::Candidates(vec![add("C2", &id, &format!("It fixes {id}"))])
        }
        Action::Fill(LabForm::Diagnosis) => LabStep::Diagnose {
            finding: DiagnosedCause::Other,
            reasoning: "Unclear".to_owned(),
        },
        Action::Fill(LabForm::Purge) => LabStep::Purge(Purge {
            owner: "A made-up owner".to_owned(),
            ..lab_view::lab_view(&lab.study)?.purge
        }),
        Action::Fill(_) | Action::Export => panic!("{action:?} is no way on"),
    };
    lab.attempt(Command::Persona(step), &[]).map(drop)
}

#[test]
fn through_a_goal() {
    for seed in 0..12 {
        let mut chooser = Chooser::new(seed);
        let role = ["subject", "proposer", "reviewer", "nobody"][chooser.below(4)];
        let mistype = |text: &str| text.replace(&format!("model = '{role}'"), "model = 'typo'");
        let mut research = TestResearch::draft(&mistype(PLAN), 48);
        research
            .perform(None, Command::Research(freezing(goal(&mistype(GOAL)))), &[])
            .unwrap();
        for start in 0.. {
            assert!(start < 8, "seed {seed} does not end");
            let rate = chooser.fault_rate(start < 4);
            let outcome = run_loop(&mut research, |request| {
                unknown_model(request).or_else(|| chooser.fault(rate))
            });
            let reason = outcome["reason"].as_str().unwrap_or_default();
            if outcome["ending"] != "blocked" || reason.contains("waits for a person's review") {
                assert!(outcome["ending"].is_string());
                break;
            }
            if reason.contains("No such model") {
                research.perform(None, renaming("typo", role), &[]).unwrap();
            }
            for run in research
                .study
                .runs()
                .to_vec()
                .iter()
                .filter(|run| run.unusable_replies().is_some())
            {
                research
                    .perform(Some(run.id), Command::AskAgain, &[])
                    .unwrap();
            }
        }
        assert_verifies(&research.study);
    }
}
