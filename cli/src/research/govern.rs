//! `sealbook govern`: each subcommand records one step of governance, and shows what it bears on.

use std::path::PathBuf;

use sealbook_core::research_view::{ResearchTopic, ResearchView};
use sealbook_core::{Result, research_view};
use sealbook_ledger::bad_input;
use sealbook_study::research::{
    Citation, Decision, Duty, GateStatus, Handoff, Mode, Override, OverrideChange, Policy,
    ResearchStep, Risk,
};

use super::{library, show, take};
use crate::blocks::OutputArguments;
use crate::persona::one_of;
use crate::study::{Folder, Target};

#[derive(clap::Subcommand)]
pub enum GovernCommand {
    /// The PI, mode, risk, policy, roles, handoffs, gates, decisions and feedback figures
    Status {
        dir: PathBuf,
        #[command(flatten)]
        form: OutputArguments,
    },
    /// Name the principal investigator and the purpose
    Pi {
        dir: PathBuf,
        name: String,
        #[arg(long, value_name = "TEXT")]
        purpose: String,
        #[arg(
            long,
            default_value = "",
            hide_default_value = true,
            value_name = "TEXT"
        )]
        non_goals: String,
    },
    /// Raise the mode or the risk
    Frame {
        dir: PathBuf,
        #[command(flatten)]
        frame: Framing,
    },
    /// Declare somebody's role
    Role {
        dir: PathBuf,
        name: String,
        #[arg(value_parser = one_of(Duty::ALL), ignore_case = true)]
        role: Duty,
    },
    /// Accept work that was handed over, or send it back
    Handoff(Box<HandoffArguments>),
    /// Run the gate's checks on a run, and record the outcome. Exit 1 for rework or block
    Gate {
        #[command(flatten)]
        target: Target,
        /// Who supplies what is missing, should it say rework
        #[arg(
            long,
            default_value = "",
            hide_default_value = true,
            value_name = "NAME"
        )]
        owner: String,
        /// Record nothing
        #[arg(long)]
        dry_run: bool,
        #[command(flatten)]
        form: OutputArguments,
    },
    /// As the PI, overturn a gate, lower the mode or risk, change the policy, or name another PI
    Override(Box<OverrideArguments>),
    /// As the PI, adopt, revise, publish or stop
    Decide {
        #[command(flatten)]
        target: Target,
        #[arg(value_parser = one_of(Decision::ALL), ignore_case = true)]
        decision: Decision,
        #[arg(long, value_name = "NAME")]
        by: String,
        #[arg(long, value_name = "TEXT")]
        why: String,
    },
    /// Add an adopted result to the findings library
    Finding {
        dir: PathBuf,
        statement: String,
        #[arg(
            long,
            default_value = "",
            hide_default_value = true,
            value_name = "NAME"
        )]
        curator: String,
        #[arg(long, value_name = "result:RUN:METRIC")]
        source: Vec<String>,
    },
    /// Take up a finding of another study, by the id that `sealbook findings` prints
    Reuse { dir: PathBuf, id: String },
    /// Check a code scorer against the judge that it is to replace, both metrics of an evaluated
    /// run
    Replace {
        #[command(flatten)]
        target: Target,
        #[arg(long, value_name = "METRIC")]
        judge: String,
        #[arg(long, value_name = "METRIC")]
        scorer: String,
    },
    /// Say what was done about an alert of `audit`. It closes once its check passes too
    Resolve {
        dir: PathBuf,
        alert: String,
        #[arg(long, value_name = "NAME")]
        by: String,
        #[arg(long, value_name = "TEXT")]
        note: String,
    },
}

#[derive(clap::Args)]
pub struct Framing {
    #[arg(long, value_parser = one_of(Mode::ALL), ignore_case = true)]
    mode: Option<Mode>,
    #[arg(long, value_parser = one_of(Risk::ALL), ignore_case = true)]
    risk: Option<Risk>,
}

#[derive(clap::Args)]
pub struct HandoffArguments {
    #[command(flatten)]
    target: Target,
    /// Who received it
    #[arg(long, value_name = "NAME")]
    by: String,
    /// Send it back, for these reasons
    #[arg(long, value_name = "TEXT")]
    reject: Option<String>,
    /// The event in which Sealbook took it in, which fills in the rest
    #[arg(long, value_name = "N")]
    event: Option<usize>,
    #[arg(long, value_name = "NAME")]
    from: Option<String>,
    #[arg(long, value_name = "TEXT")]
    what: Option<String>,
    #[arg(long, value_name = "TEXT")]
    provenance: Option<String>,
    #[arg(long, value_name = "TEXT")]
    status: Option<String>,
    #[arg(long, value_name = "TEXT")]
    version: Option<String>,
    /// With no value, it says that there are none
    #[arg(long, num_args = 0.., value_name = "TEXT")]
    open_issues: Option<Vec<String>>,
}

#[derive(clap::Args)]
pub struct OverrideArguments {
    #[command(flatten)]
    target: Target,
    #[arg(long, value_name = "NAME")]
    by: Option<String>,
    #[arg(long, value_name = "TEXT")]
    why: Option<String>,
    /// The present version, as `govern status` prints it
    #[arg(long, value_name = "N")]
    policy_version: Option<u32>,
    /// What the run's gate is to say
    #[arg(long, value_parser = one_of(GateStatus::ALL), ignore_case = true)]
    gate: Option<GateStatus>,
    #[command(flatten)]
    frame: Framing,
    #[arg(long, value_name = "NAME")]
    pi: Option<String>,
    #[arg(long, value_name = "ALPHA", help_heading = "Policy, for later runs")]
    agreement_floor: Option<f64>,
    #[arg(long, value_name = "N", help_heading = "Policy, for later runs")]
    review_floor: Option<u32>,
    #[arg(long, value_name = "SHARE", help_heading = "Policy, for later runs")]
    replacement_floor: Option<f64>,
    #[arg(long, value_name = "N", help_heading = "Policy, for later runs")]
    stale_days: Option<u32>,
    #[arg(long, value_name = "N", help_heading = "Policy, for later runs")]
    case_uses: Option<u32>,
    #[arg(long, value_name = "TEXT", help_heading = "Policy, for later runs")]
    non_goals: Option<String>,
}

impl GovernCommand {
    pub fn run(self) -> Result<bool> {
        let (dir, run) = match &self {
            Self::Status { dir, form } => {
                return show(&Folder::read(dir)?, ResearchTopic::Governance, form);
            }
            Self::Gate {
                target,
                dry_run: true,
                form,
                ..
            } => {
                let book = Folder::read(&target.dir)?;
                return show(&book, ResearchTopic::Gate(book.run(target.run)?.id), form);
            }
            Self::Pi { dir, .. }
            | Self::Frame { dir, .. }
            | Self::Role { dir, .. }
            | Self::Finding { dir, .. }
            | Self::Reuse { dir, .. }
            | Self::Resolve { dir, .. } => (dir, None),
            Self::Gate { target, .. }
            | Self::Decide { target, .. }
            | Self::Replace { target, .. } => (&target.dir, target.run),
            Self::Handoff(own) => (&own.target.dir, own.target.run),
            Self::Override(own) => (&own.target.dir, own.target.run),
        };
        let mut folder = Folder::open(dir)?;
        let run = run.unwrap_or(folder.book.runs().len() as u32);
        let view = research_view::research_view(&folder.book, 0);
        let step = match self {
            Self::Status { .. } => unreachable!("it records nothing"),
            Self::Gate { owner, form, .. } => {
                take(&mut folder, ResearchStep::Gate { run, owner })?;
                return show(&folder.book, ResearchTopic::Gate(run), &form);
            }
            Self::Pi {
                name,
                purpose,
                non_goals,
                ..
            } => ResearchStep::Appoint {
                pi: name,
                purpose,
                non_goals,
            },
            Self::Frame { frame, .. } => ResearchStep::Frame {
                mode: frame.mode.unwrap_or(view.mode),
                risk: frame.risk.unwrap_or(view.risk),
            },
            Self::Role { name, role, .. } => ResearchStep::Assign { name, duty: role },
            Self::Handoff(own) => own.step(run),
            Self::Override(own) => own.step(run, view)?,
            Self::Decide {
                decision, by, why, ..
            } => ResearchStep::Decide {
                run,
                decision,
                by,
                why,
            },
            Self::Finding {
                statement,
                curator,
                source,
                ..
            } => ResearchStep::Finding {
                statement,
                curator,
                sources: source
                    .iter()
                    .map(|own| Citation::parse(own))
                    .collect::<Result<_>>()?,
            },
            Self::Reuse { id, .. } => ResearchStep::Reuse(library::find(&id)?.into()),
            Self::Replace { judge, scorer, .. } => ResearchStep::Replace { run, judge, scorer },
            Self::Resolve {
                alert, by, note, ..
            } => ResearchStep::Resolve { alert, by, note },
        };
        take(&mut folder, step)?;
        library::shelve(&folder.book);
        show(
            &folder.book,
            ResearchTopic::Governance,
            &OutputArguments::default(),
        )
    }
}

impl HandoffArguments {
    fn step(self, run: u32) -> ResearchStep {
        let Self {
            by,
            reject,
            event,
            from,
            what,
            provenance,
            status,
            version,
            open_issues,
            ..
        } = self;
        let accepted = reject.is_none();
        let [from, what, provenance, status, version, reasons] =
            [from, what, provenance, status, version, reject].map(Option::unwrap_or_default);
        ResearchStep::Handoff(
            Handoff {
                run,
                event,
                from,
                what,
                provenance,
                status,
                version,
                open_issues,
                by,
                accepted,
                reasons,
            }
            .into(),
        )
    }
}

impl OverrideArguments {
    fn step(self, run: u32, view: ResearchView) -> Result<ResearchStep> {
        let usual = view.policy;
        let Framing { mode, risk } = self.frame;
        let policy = Policy {
            agreement_floor: self.agreement_floor.unwrap_or(usual.agreement_floor),
            review_floor: self.review_floor.unwrap_or(usual.review_floor),
            replacement_floor: self.replacement_floor.unwrap_or(usual.replacement_floor),
            stale_days: self.stale_days.unwrap_or(usual.stale_days),
            case_uses: self.case_uses.unwrap_or(usual.case_uses),
            non_goals: self.non_goals.unwrap_or(usual.non_goals.clone()),
        };
        let changes = [
            self.gate.map(|status| OverrideChange::Gate { run, status }),
            (mode.is_some() || risk.is_some()).then(|| OverrideChange::Frame {
                mode: mode.unwrap_or(view.mode),
                risk: risk.unwrap_or(view.risk),
            }),
            (policy != usual).then_some(OverrideChange::Policy(policy)),
            self.pi.map(OverrideChange::Pi),
        ];
        let [change]: [OverrideChange; 1] = Vec::from_iter(changes.into_iter().flatten())
            .try_into()
            .map_err(|_| bad_input!("override-one-change"))?;
        let by = self.by.unwrap_or_default();
        let why = self.why.unwrap_or_default();
        Ok(ResearchStep::Override(
            Override {
                by,
                why,
                policy_version: self.policy_version,
                change,
            }
            .into(),
        ))
    }
}
