//! The subcommands and flags of `sealbook govern`.

use std::path::PathBuf;

use sealbook_study::research::{Decision, Duty, GateStatus, Mode, Risk};

use crate::blocks::OutputArguments;
use crate::study::Target;
use crate::values::one_of;

#[derive(clap::Subcommand)]
pub enum GovernCommand {
    /// The PI, mode, risk, policy, roles, handoffs, gates, decisions and feedback figures
    Status {
        /// The study's folder
        dir: PathBuf,
        #[command(flatten)]
        printing: OutputArguments,
    },
    /// Name the principal investigator and the purpose
    Pi {
        /// The study's folder
        dir: PathBuf,
        /// The principal investigator's name
        name: String,
        /// What the study is for
        #[arg(long, value_name = "TEXT")]
        purpose: String,
        /// What the study does not set out to do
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
        /// The study's folder
        dir: PathBuf,
        #[command(flatten)]
        frame: Framing,
    },
    /// Declare somebody's role
    Role {
        /// The study's folder
        dir: PathBuf,
        /// The person's name
        name: String,
        /// What that person does in the study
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
        printing: OutputArguments,
    },
    /// As the PI, overturn a gate, lower the mode or risk, change the policy, or name another PI
    Override(Box<OverrideArguments>),
    /// As the PI, adopt, revise, publish or stop
    Decide {
        #[command(flatten)]
        target: Target,
        /// What is to be done with the run's result
        #[arg(value_parser = one_of(Decision::ALL), ignore_case = true)]
        decision: Decision,
        /// The principal investigator's name
        #[arg(long, value_name = "NAME")]
        by: String,
        /// The reason for the decision
        #[arg(long, value_name = "TEXT")]
        why: String,
    },
    /// Add an adopted result to the findings library
    Finding {
        /// The study's folder
        dir: PathBuf,
        /// The finding, in one sentence
        statement: String,
        /// Who adds the finding
        #[arg(
            long,
            default_value = "",
            hide_default_value = true,
            value_name = "NAME"
        )]
        curator: String,
        /// A result that the finding rests on
        #[arg(long, value_name = "result:RUN:METRIC")]
        source: Vec<String>,
    },
    /// Take up a finding of another study, by the id that `sealbook findings` prints
    Reuse {
        /// The study's folder
        dir: PathBuf,
        /// The finding's id
        id: String,
    },
    /// Check a code scorer against the judge that it is to replace, both metrics of an evaluated
    /// run
    Replace {
        #[command(flatten)]
        target: Target,
        /// The metric that the judge scores
        #[arg(long, value_name = "METRIC")]
        judge: String,
        /// The metric that the code scorer scores
        #[arg(long, value_name = "METRIC")]
        scorer: String,
    },
    /// Say what was done about an alert of `audit`. It closes once its check passes too
    Resolve {
        /// The study's folder
        dir: PathBuf,
        /// The alert's id, as `audit` prints it
        alert: String,
        /// Who dealt with the alert
        #[arg(long, value_name = "NAME")]
        by: String,
        /// What was done about it
        #[arg(long, value_name = "TEXT")]
        note: String,
    },
}

#[derive(clap::Args)]
pub struct Framing {
    /// The study's mode of work
    #[arg(long, value_parser = one_of(Mode::ALL), ignore_case = true)]
    pub mode: Option<Mode>,
    /// The risk level, which sets how much evidence the governance gate asks for
    #[arg(long, value_parser = one_of(Risk::ALL), ignore_case = true)]
    pub risk: Option<Risk>,
}

#[derive(clap::Args)]
pub struct HandoffArguments {
    #[command(flatten)]
    pub target: Target,
    /// Who received it
    #[arg(long, value_name = "NAME")]
    pub by: String,
    /// Send it back, for these reasons
    #[arg(long, value_name = "TEXT")]
    pub reject: Option<String>,
    /// The event in which Sealbook took it in, which fills in the rest
    #[arg(long, value_name = "N")]
    pub event: Option<usize>,
    /// Who handed the work over
    #[arg(long, value_name = "NAME")]
    pub from: Option<String>,
    /// The work that was handed over
    #[arg(long, value_name = "TEXT")]
    pub what: Option<String>,
    /// Where the work came from
    #[arg(long, value_name = "TEXT")]
    pub provenance: Option<String>,
    /// How far the work has come
    #[arg(long, value_name = "TEXT")]
    pub status: Option<String>,
    /// The version of the work
    #[arg(long, value_name = "TEXT")]
    pub version: Option<String>,
    /// An issue that is still open. With no value, it says that there are none
    #[arg(long, num_args = 0.., value_name = "TEXT")]
    pub open_issues: Option<Vec<String>>,
}

#[derive(clap::Args)]
pub struct OverrideArguments {
    #[command(flatten)]
    pub target: Target,
    /// The principal investigator's name
    #[arg(long, value_name = "NAME")]
    pub by: Option<String>,
    /// The reason for the override
    #[arg(long, value_name = "TEXT")]
    pub why: Option<String>,
    /// The present version, as `govern status` prints it
    #[arg(long, value_name = "N")]
    pub policy_version: Option<u32>,
    /// What the run's gate is to say
    #[arg(long, value_parser = one_of(GateStatus::ALL), ignore_case = true)]
    pub gate: Option<GateStatus>,
    #[command(flatten)]
    pub frame: Framing,
    /// The new principal investigator's name
    #[arg(long, value_name = "NAME")]
    pub pi: Option<String>,
    /// The Krippendorff's alpha that raters must exceed, where the plan sets none
    #[arg(long, value_name = "ALPHA", help_heading = "Policy, for later runs")]
    pub agreement_floor: Option<f64>,
    /// The lowest overall score with which a review accepts
    #[arg(long, value_name = "N", help_heading = "Policy, for later runs")]
    pub review_floor: Option<u32>,
    /// The recall and precision that a code scorer must reach against the judge that it replaces
    #[arg(long, value_name = "SHARE", help_heading = "Policy, for later runs")]
    pub replacement_floor: Option<f64>,
    /// The days after which `audit` calls an unfinished run stale
    #[arg(long, value_name = "N", help_heading = "Policy, for later runs")]
    pub stale_days: Option<u32>,
    /// In how many runs a case may be scored
    #[arg(long, value_name = "N", help_heading = "Policy, for later runs")]
    pub case_uses: Option<u32>,
    /// What the study does not set out to do
    #[arg(long, value_name = "TEXT", help_heading = "Policy, for later runs")]
    pub non_goals: Option<String>,
}
