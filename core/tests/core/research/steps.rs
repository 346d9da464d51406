//! Steps by hand, and forgeries of them.

use sealbook_core::research_view::{BackupState, ResearchTopic};
use sealbook_core::{VerificationStatus, verify};
use sealbook_study::research::*;
use sealbook_study::run::RunState;
use sealbook_study::study::{Command, Export, Study, read_bundle};
use serde_json::{Value, json};

use super::rig::Rig;
use crate::forgery::{edit_blob, rebuilt};
use crate::harness::*;
use crate::verify::{check_fails, source};

pub const PI: &str = "Made-up PI";

impl Rig {
    pub fn of(study: TestStudy) -> Self {
        Self {
            book: study.book,
            random: study.random,
            ..Self::draft(super::rig::PLAN, 2)
        }
    }

    /// An evaluated run whose primary metric is scored by code, with a PI and an author.
    pub fn governed() -> Self {
        Self::of(TestStudy::at(RunState::Evaluated, "")).with_people()
    }

    pub fn with_people(self) -> Self {
        let appoint = ResearchStep::Appoint {
            pi: PI.into(),
            purpose: "To test".into(),
            non_goals: String::new(),
        };
        self.then(appoint)
            .then(assign("Made-up Author", Duty::Author))
    }

    #[track_caller]
    pub fn then(mut self, step: ResearchStep) -> Self {
        self.perform(None, Command::Research(step), &[]).unwrap();
        self
    }

    /// Checks that the step is refused for this cause and changes nothing, and returns the message.
    #[track_caller]
    pub fn refuses(&self, step: ResearchStep, code: &str) -> String {
        let mut own = self.clone();
        let problem = own.perform(None, Command::Research(step), &[]).unwrap_err();
        assert_eq!(problem.code, code, "{problem}");
        assert!(
            own.backup() == self.backup(),
            "a refused step changed the study"
        );
        problem.message
    }

    pub fn backup(&self) -> String {
        self.book.export(Export::Backup)
    }

    pub fn bundle(&self) -> Value {
        serde_json::from_str(&self.book.export(Export::Bundle { with_private: true })).unwrap()
    }

    /// Both bundles and the backup replay, and every topic can be read from each.
    #[track_caller]
    pub fn verifies(&self) {
        for export in [
            Export::Backup,
            BUNDLE,
            Export::Bundle { with_private: true },
        ] {
            let file = file(&self.book.export(export));
            let found = verify(&file, None).unwrap();
            assert_eq!(found.first_failure, None);
            assert!(export != Export::Backup || found.status == VerificationStatus::Ok);
            let book = Study::import(&file, &mut |_| {}).unwrap();
            assert_eq!(
                sealbook_core::research_view::topics(&book),
                sealbook_core::research_view::topics(&self.book)
            );
            for topic in sealbook_core::research_view::topics(&book) {
                sealbook_core::research_view::topic(&book, topic, self.now_ms).unwrap();
            }
        }
    }

    /// The gate's status as the checks stand, and what they found that is no pass.
    pub fn gate(&self, run: u32) -> (String, Vec<String>) {
        let explanation =
            sealbook_core::research_view::topic(&self.book, ResearchTopic::Gate(run), 0).unwrap();
        let items = explanation.json["checks"]["items"]
            .as_array()
            .unwrap()
            .iter()
            .zip(&explanation.checks);
        let unmet =
            items.filter(|(_, check)| check.tone != sealbook_study::wording::tone::Tone::Good);
        let text = |value: &Value| value.as_str().unwrap().to_owned();
        (
            text(&explanation.json["status"]),
            unmet.map(|(item, _)| text(&item["found"])).collect(),
        )
    }

    pub fn risk(&self) -> Risk {
        sealbook_core::research_view::research_view(&self.book, 0).risk
    }

    /// Edits the record of the last step and rebuilds the chain. `verify` must refuse it for this
    /// reason.
    #[track_caller]
    pub fn catches(&self, from: &str, to: &str, reason: &str) -> Value {
        let mut forged = self.bundle();
        let seq = self.book.events().len() - 1;
        edit_blob(&mut forged, seq, "record", from, to);
        caught(rebuilt(forged), seq, reason)
    }
}

/// Returns the audit of a forged bundle.
#[track_caller]
pub fn caught(forged: Value, seq: usize, reason: &str) -> Value {
    check_fails(&forged, seq, reason);
    let audit = sealbook_core::research_view::audit_bundle(
        read_bundle(&source(&forged)).unwrap(),
        BackupState::Elsewhere,
        0,
        &mut |_| {},
    )
    .unwrap();
    assert!(!audit.explanation.holds() && audit.explanation.json["ok"] == json!(false));
    audit.explanation.json
}

pub fn assign(name: &str, duty: Duty) -> ResearchStep {
    ResearchStep::Assign {
        name: name.into(),
        duty,
    }
}

pub fn frame(mode: Mode, risk: Risk) -> ResearchStep {
    ResearchStep::Frame { mode, risk }
}

pub fn gate(run: u32) -> ResearchStep {
    ResearchStep::Gate {
        run,
        owner: "Made-up Owner".into(),
    }
}

pub fn decide(run: u32, decision: Decision) -> ResearchStep {
    ResearchStep::Decide {
        run,
        decision,
        by: PI.into(),
        why: "It is sound".into(),
    }
}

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

pub fn handoff() -> Handoff {
    let [from, what, provenance, status, version, by] =
        ["Made-up Sender", "A table", "a script", "final", "v2", PI].map(str::to_owned);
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

pub fn ending(ending: GoalEnding, reason: &str) -> ResearchStep {
    ResearchStep::End {
        ending,
        reason: reason.into(),
    }
}
