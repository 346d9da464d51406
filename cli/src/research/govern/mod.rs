//! `sealbook govern`: each subcommand records one step of governance, and shows what it bears on.

mod arguments;

use std::path::Path;

use sealbook_core::research_view::{ResearchTopic, ResearchView};
use sealbook_core::{Result, research_view};
use sealbook_ledger::bad_input;
use sealbook_study::research::{
    Citation, Decision, Handoff, Override, OverrideChange, Policy, ResearchStep,
};

pub use self::arguments::GovernCommand;
use self::arguments::{Framing, HandoffArguments, OverrideArguments};
use super::{show, take};
use crate::blocks::OutputArguments;
use crate::findings;
use crate::folder::Folder;
use crate::study::Target;

impl GovernCommand {
    /// Returns whether what it showed holds.
    pub fn run(self) -> Result<bool> {
        match self {
            Self::Status { dir, printing } => {
                show(&Folder::read(&dir)?, ResearchTopic::Governance, &printing)
            }
            Self::Pi {
                dir,
                name,
                purpose,
                non_goals,
            } => appoint(&dir, name, purpose, non_goals),
            Self::Frame { dir, frame } => raise_frame(&dir, &frame),
            Self::Role { dir, name, role } => record(
                Folder::open(&dir)?,
                ResearchStep::Assign { name, duty: role },
            ),
            Self::Handoff(arguments) => arguments.run(),
            Self::Gate {
                target,
                dry_run: true,
                printing,
                ..
            } => preview_gate(&target, &printing),
            Self::Gate {
                target,
                owner,
                printing,
                ..
            } => run_gate(&target, owner, &printing),
            Self::Override(arguments) => arguments.run(),
            Self::Decide {
                target,
                decision,
                by,
                why,
            } => decide(&target, decision, by, why),
            Self::Finding {
                dir,
                statement,
                curator,
                source,
            } => add_finding(&dir, statement, curator, &source),
            Self::Reuse { dir, id } => reuse_finding(&dir, &id),
            Self::Replace {
                target,
                judge,
                scorer,
            } => replace_judge(&target, judge, scorer),
            Self::Resolve {
                dir,
                alert,
                by,
                note,
            } => record(
                Folder::open(&dir)?,
                ResearchStep::Resolve { alert, by, note },
            ),
        }
    }
}

/// Takes the step, and shows how governance stands after it.
fn record(mut folder: Folder, step: ResearchStep) -> Result<bool> {
    take(&mut folder, step)?;
    findings::store(&folder.study);
    let printing = OutputArguments::default();
    show(&folder.study, ResearchTopic::Governance, &printing)
}

/// Opens the study, and gives the number of the run that is meant. The step checks that it exists.
fn open_run(target: &Target) -> Result<(Folder, u32)> {
    let folder = Folder::open(&target.dir)?;
    let run = target.run.unwrap_or(folder.study.runs().len() as u32);
    Ok((folder, run))
}

fn appoint(dir: &Path, pi: String, purpose: String, non_goals: String) -> Result<bool> {
    let step = ResearchStep::Appoint {
        pi,
        purpose,
        non_goals,
    };
    record(Folder::open(dir)?, step)
}

fn raise_frame(dir: &Path, frame: &Framing) -> Result<bool> {
    let folder = Folder::open(dir)?;
    let view = research_view::research_view(&folder.study, 0);
    let mode = frame.mode.unwrap_or(view.mode);
    let risk = frame.risk.unwrap_or(view.risk);
    record(folder, ResearchStep::Frame { mode, risk })
}

fn preview_gate(target: &Target, printing: &OutputArguments) -> Result<bool> {
    let study = Folder::read(&target.dir)?;
    let run = study.run(target.run)?.id;
    show(&study, ResearchTopic::Gate(run), printing)
}

fn run_gate(target: &Target, owner: String, printing: &OutputArguments) -> Result<bool> {
    let (mut folder, run) = open_run(target)?;
    take(&mut folder, ResearchStep::Gate { run, owner })?;
    show(&folder.study, ResearchTopic::Gate(run), printing)
}

fn decide(target: &Target, decision: Decision, by: String, why: String) -> Result<bool> {
    let (folder, run) = open_run(target)?;
    let step = ResearchStep::Decide {
        run,
        decision,
        by,
        why,
    };
    record(folder, step)
}

fn add_finding(
    dir: &Path,
    statement: String,
    curator: String,
    citations: &[String],
) -> Result<bool> {
    let folder = Folder::open(dir)?;
    let mut sources = Vec::new();
    for citation in citations {
        sources.push(Citation::parse(citation)?);
    }
    let step = ResearchStep::Finding {
        statement,
        curator,
        sources,
    };
    record(folder, step)
}

fn reuse_finding(dir: &Path, id: &str) -> Result<bool> {
    let folder = Folder::open(dir)?;
    record(folder, ResearchStep::Reuse(findings::find(id)?.into()))
}

fn replace_judge(target: &Target, judge: String, scorer: String) -> Result<bool> {
    let (folder, run) = open_run(target)?;
    record(folder, ResearchStep::Replace { run, judge, scorer })
}

impl HandoffArguments {
    fn run(self) -> Result<bool> {
        let (folder, run) = open_run(&self.target)?;
        let handoff = Handoff {
            run,
            event: self.event,
            from: self.from.unwrap_or_default(),
            what: self.what.unwrap_or_default(),
            provenance: self.provenance.unwrap_or_default(),
            status: self.status.unwrap_or_default(),
            version: self.version.unwrap_or_default(),
            open_issues: self.open_issues,
            by: self.by,
            accepted: self.reject.is_none(),
            reasons: self.reject.unwrap_or_default(),
        };
        record(folder, ResearchStep::Handoff(handoff.into()))
    }
}

impl OverrideArguments {
    fn run(self) -> Result<bool> {
        let (folder, run) = open_run(&self.target)?;
        let view = research_view::research_view(&folder.study, 0);
        let change = self.change(run, &view)?;
        let exception = Override {
            by: self.by.unwrap_or_default(),
            why: self.why.unwrap_or_default(),
            policy_version: self.policy_version,
            change,
        };
        record(folder, ResearchStep::Override(exception.into()))
    }

    /// The one change that the flags ask for.
    fn change(&self, run: u32, view: &ResearchView) -> Result<OverrideChange> {
        let mut changes = Vec::new();
        if let Some(status) = self.gate {
            changes.push(OverrideChange::Gate { run, status });
        }
        let Framing { mode, risk } = self.frame;
        if mode.is_some() || risk.is_some() {
            changes.push(OverrideChange::Frame {
                mode: mode.unwrap_or(view.mode),
                risk: risk.unwrap_or(view.risk),
            });
        }
        let policy = self.applied_to(&view.policy);
        if policy != view.policy {
            changes.push(OverrideChange::Policy(policy));
        }
        if let Some(pi) = &self.pi {
            changes.push(OverrideChange::Pi(pi.clone()));
        }

        if changes.len() != 1 {
            return Err(bad_input!("override-one-change"));
        }
        Ok(changes.remove(0))
    }

    fn applied_to(&self, current: &Policy) -> Policy {
        Policy {
            agreement_floor: self.agreement_floor.unwrap_or(current.agreement_floor),
            review_floor: self.review_floor.unwrap_or(current.review_floor),
            replacement_floor: self.replacement_floor.unwrap_or(current.replacement_floor),
            stale_days: self.stale_days.unwrap_or(current.stale_days),
            case_uses: self.case_uses.unwrap_or(current.case_uses),
            non_goals: self.non_goals.clone().unwrap_or(current.non_goals.clone()),
        }
    }
}
