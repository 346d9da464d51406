//! Steps by hand, and forgeries of them.

use sealbook_core::research_view::{BackupState, ResearchTopic};
use sealbook_core::wording::tone::Tone;
use sealbook_core::{VerificationStatus, research_view, verify};
use sealbook_study::research::*;
use sealbook_study::run::RunState;
use sealbook_study::study::{Command, Export, Study, read_bundle};
use serde_json::{Value, json};

use super::harness::TestResearch;
use crate::forgery::{edit_blob, rebuilt};
use crate::harness::*;
use crate::verify::{check_fails, source};

/// The name of the principal investigator.
pub const PI: &str = "Made-up PI";

impl TestResearch {
    /// Continues a plain test study with the scripted models.
    pub fn of(fixture: TestStudy) -> Self {
        Self {
            study: fixture.study,
            random: fixture.random,
            ..Self::draft(super::harness::PLAN, 2)
        }
    }

    /// An evaluated run whose primary metric is scored by code, with a PI and an author.
    pub fn governed() -> Self {
        Self::of(TestStudy::at(RunState::Evaluated, "")).with_people()
    }

    /// Appoints the made-up people.
    pub fn with_people(self) -> Self {
        let appoint = ResearchStep::Appoint {
            pi: PI.into(),
            purpose: "To test".into(),
            non_goals: String::new(),
        };
        self.then(appoint)
            .then(assign("Made-up Author", Duty::Author))
    }

    /// Takes a step that must succeed.
    #[track_caller]
    pub fn then(mut self, step: ResearchStep) -> Self {
        self.perform(None, Command::Research(step), &[]).unwrap();
        self
    }

    /// Checks that the step is refused for this cause and changes nothing, and returns the message.
    #[track_caller]
    pub fn refuses(&self, step: ResearchStep, code: &str) -> String {
        let mut copy = self.clone();
        let problem = copy
            .perform(None, Command::Research(step), &[])
            .unwrap_err();
        assert_eq!(problem.code, code, "{problem}");
        assert!(
            copy.backup() == self.backup(),
            "a refused step changed the study"
        );
        problem.message
    }

    /// The text of the study's backup.
    pub fn backup(&self) -> String {
        self.study.export(Export::Backup)
    }

    /// The study's bundle, with its private texts.
    pub fn bundle(&self) -> Value {
        serde_json::from_str(&self.study.export(Export::Bundle { with_private: true })).unwrap()
    }

    /// Both bundles and the backup replay, and every topic can be read from each.
    #[track_caller]
    pub fn verifies(&self) {
        for export in [
            Export::Backup,
            BUNDLE,
            Export::Bundle { with_private: true },
        ] {
            let file = file(&self.study.export(export));
            let found = verify(&file, None).unwrap();
            assert_eq!(found.first_failure, None);
            assert!(export != Export::Backup || found.status == VerificationStatus::Ok);
            let study = Study::import(&file, &mut |_| {}).unwrap();
            assert_eq!(
                research_view::topics(&study),
                research_view::topics(&self.study)
            );
            for topic in research_view::topics(&study) {
                research_view::topic(&study, topic, self.now_ms).unwrap();
            }
        }
    }

    /// The gate's status as the checks stand, and what they found that is no pass.
    /// The step that holds a run against its gate.
    /// The step that holds a run against its gate.
    pub fn gate(&self, run: u32) -> (String, Vec<String>) {
        let explanation = research_view::topic(&self.study, ResearchTopic::Gate(run), 0).unwrap();
        let items = explanation.json["checks"]["items"]
            .as_array()
            .unwrap()
            .iter()
            .zip(&explanation.checks);
        let unmet = items.filter(|(_, check)| check.tone != Tone::Good);
        let text = |value: &Value| value.as_str().unwrap().to_owned();
        (
            text(&explanation.json["status"]),
            unmet.map(|(item, _)| text(&item["found"])).collect(),
        )
    }

    /// The risk that the research view shows.
    pub fn risk(&self) -> Risk {
        research_view::research_view(&self.study, 0).risk
    }

    /// Edits the record of the last step and rebuilds the chain. `verify` must refuse it for this
    /// reason.
    #[track_caller]
    pub fn catches(&self, from: &str, to: &str, reason: &str) -> Value {
        let mut forged = self.bundle();
        let seq = self.study.events().len() - 1;
        edit_blob(&mut forged, seq, "record", from, to);
        caught(rebuilt(forged), seq, reason)
    }
}

/// Returns the audit of a forged bundle.
#[track_caller]
pub fn caught(forged: Value, seq: usize, reason: &str) -> Value {
    check_fails(&forged, seq, reason);
    let audit = research_view::audit_bundle(
        read_bundle(&source(&forged)).unwrap(),
        BackupState::Elsewhere,
        0,
        &mut |_| {},
    )
    .unwrap();
    assert!(!audit.explanation.holds() && audit.explanation.json["ok"] == json!(false));
    audit.explanation.json
}

/// The step that gives somebody a duty.
pub fn assign(name: &str, duty: Duty) -> ResearchStep {
    ResearchStep::Assign {
        name: name.into(),
        duty,
    }
}

/// The step that sets the mode and the risk.
pub fn frame(mode: Mode, risk: Risk) -> ResearchStep {
    ResearchStep::Frame { mode, risk }
}

pub fn gate(run: u32) -> ResearchStep {
    ResearchStep::Gate {
        run,
        owner: "Made-up Owner".into(),
    }
}

/// The step that records a decision on a run.
pub fn decide(run: u32, decision: Decision) -> ResearchStep {
    ResearchStep::Decide {
        run,
        decision,
        by: PI.into(),
        why: "It is sound".into(),
    }
}

/// The step that records an override.
pub fn overrule(version: u32, change: OverrideChange) -> ResearchStep {
    ResearchStep::Override(
        Override {
            by: PI.into(),
            why: "A deadline".into(),
            policy_version: Some(version),
            change,
        }
        .into(),
    )
}

/// The step that records a finding, which cites a run's result.
pub fn finding(statement: &str, run: u32) -> ResearchStep {
    let sources = vec![Citation::Result {
        run,
        metric: "correct".into(),
    }];
    ResearchStep::Finding {
        statement: statement.into(),
        curator: "Made-up Curator".into(),
        sources,
    }
}

/// The step that records a review with this overall score.
pub fn reviewed(run: u32, name: &str, overall: u32) -> ResearchStep {
    ResearchStep::Review(
        Review::new(
            run,
            name.into(),
            [3, 3, 3, 3, overall, 4],
            "Frozen in time [event:2]",
        )
        .into(),
    )
}

/// A handoff that has every required field.
pub fn handoff() -> Handoff {
    let from = "Made-up Sender".to_owned();
    let what = "A table".to_owned();
    let provenance = "a script".to_owned();
    let status = "final".to_owned();
    let version = "v2".to_owned();
    let by = PI.to_owned();
    Handoff {
        run: 1,
        from,
        what,
        provenance,
        status,
        version,
        by,
        open_issues: Some(vec![]),
        accepted: true,
        ..Handoff::default()
    }
}

/// The step that ends the goal.
pub fn ending(ending: GoalEnding, reason: &str) -> ResearchStep {
    ResearchStep::End {
        ending,
        reason: reason.into(),
    }
}
