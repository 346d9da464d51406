//! A plan's systems and code scorers, seen alike.

use sealbook_ledger::{Result, is_stand_in, refused};
use sealbook_messages::excerpt;
use sealbook_messages::shell::shell_word;
use serde::{Deserialize, Serialize};

use super::Service;
use crate::fragments;
use crate::run::plan::{Condition, Metric, Plan};

/// How long one call may take, unless the plan says otherwise.
pub const USUAL_TIMEOUT_SECONDS: f64 = 120.0;

/// The part of a plan that a program belongs to.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum CodeOwner {
    /// It makes the outputs of the condition with this name.
    Condition(String),
    /// It gives the scores of the metric with this name.
    Metric(String),
}

/// A system or a code scorer.
#[derive(Debug, Clone)]
pub struct Program<'a> {
    /// Its condition or metric.
    pub owner: CodeOwner,
    /// How it is reached.
    pub kind: ProgramKind<'a>,
    /// The files and folders that the plan names for it, if it names any.
    pub files: Option<&'a [String]>,
    /// How long one call may take.
    pub timeout_seconds: f64,
}

/// How a program is reached.
#[derive(Debug, Clone, Copy)]
pub enum ProgramKind<'a> {
    /// A program's name and its arguments. No shell reads them.
    Command(&'a [String]),
    /// A Python function, by its name.
    Function(&'a str),
    /// An HTTP address.
    Service(&'a Service),
}

/// Something that a plan would run or call, and that its user must confirm first.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reach {
    /// A program's name and its arguments.
    Command(Vec<String>),
    /// A Python function, by its name.
    Function(String),
    /// An HTTP address.
    Service {
        /// With its slots unfilled.
        url: String,
        /// The environment variables whose values would be sent to it.
        variables: Vec<String>,
    },
}

impl Reach {
    /// In full and on one line, in no language: a command as a shell would take it, a function's
    /// name, or an address and its variables.
    pub fn text(&self) -> String {
        let text = match self {
            Self::Command(words) => {
                let quoted: Vec<String> = words.iter().map(|word| shell_word(word)).collect();
                quoted.join(" ")
            }
            Self::Function(name) => name.clone(),
            Self::Service { url, variables } if variables.is_empty() => url.clone(),
            Self::Service { url, variables } => format!("{url} (${})", variables.join(", $")),
        };
        excerpt(&text, usize::MAX)
    }
}

impl CodeOwner {
    /// The name of its condition or metric.
    pub fn name(&self) -> &str {
        match self {
            Self::Condition(name) | Self::Metric(name) => name,
        }
    }

    /// How a message points at it.
    pub(crate) fn place(&self) -> String {
        match self {
            Self::Condition(name) => fragments::condition(name),
            Self::Metric(name) => fragments::metric(name),
        }
    }
}

impl Program<'_> {
    /// Whether a bundle or a report has a stand-in in its place.
    pub fn is_withheld(&self) -> bool {
        is_stand_in(match self.kind {
            ProgramKind::Command(words) => words[0].as_str(),
            ProgramKind::Function(name) => name,
            ProgramKind::Service(service) => service.url.as_str(),
        })
    }

    /// What running it would run or call.
    pub fn reach(&self) -> Reach {
        match self.kind {
            ProgramKind::Command(words) => Reach::Command(words.to_vec()),
            ProgramKind::Function(name) => Reach::Function(name.to_owned()),
            ProgramKind::Service(service) => Reach::Service {
                url: service.url.clone(),
                variables: service.variables().into_iter().collect(),
            },
        }
    }
}

impl Condition {
    /// Whether the researcher's own code makes its outputs.
    pub fn is_system(&self) -> bool {
        !self.command.is_empty() || self.function.is_some() || self.http.is_some()
    }

    /// `None` unless it is a system.
    pub fn program(&self) -> Option<Program<'_>> {
        let service = self.http.as_ref().map(ProgramKind::Service);
        Some(Program {
            kind: local_kind(&self.command, self.function.as_deref()).or(service)?,
            owner: CodeOwner::Condition(self.name.clone()),
            files: self.files.as_deref(),
            timeout_seconds: self.timeout_seconds.unwrap_or(USUAL_TIMEOUT_SECONDS),
        })
    }
}

impl Metric {
    /// Whether it names code of the researcher's own to give its scores.
    pub fn is_code(&self) -> bool {
        !self.command.is_empty() || self.function.is_some()
    }

    /// `None` unless it names code.
    pub fn program(&self) -> Option<Program<'_>> {
        Some(Program {
            kind: local_kind(&self.command, self.function.as_deref())?,
            owner: CodeOwner::Metric(self.name.clone()),
            files: self.files.as_deref(),
            timeout_seconds: self.timeout_seconds.unwrap_or(USUAL_TIMEOUT_SECONDS),
        })
    }
}

fn local_kind<'a>(command: &'a [String], function: Option<&'a str>) -> Option<ProgramKind<'a>> {
    if command.is_empty() {
        return function.map(ProgramKind::Function);
    }
    Some(ProgramKind::Command(command))
}

impl Plan {
    /// Its systems, then its code scorers.
    pub fn programs(&self) -> impl Iterator<Item = Program<'_>> {
        let systems = self.conditions.iter().filter_map(Condition::program);
        systems.chain(self.metrics.iter().filter_map(Metric::program))
    }

    /// Whether it has a system or a code scorer.
    pub fn runs_code(&self) -> bool {
        self.programs().next().is_some()
    }

    /// Whether any of its conditions is a system.
    pub fn has_systems(&self) -> bool {
        self.conditions.iter().any(Condition::is_system)
    }

    /// Whether the condition with this name is a system.
    pub fn is_system(&self, condition: &str) -> bool {
        self.condition_position(condition)
            .is_some_and(|position| self.conditions[position].is_system())
    }

    /// Everything that it would run or call, each once. [`Plan::endpoints`] lists its models.
    pub fn reaches(&self) -> Vec<Reach> {
        let mut reaches = Vec::new();
        for program in self.programs() {
            let reach = program.reach();
            if !reaches.contains(&reach) {
                reaches.push(reach);
            }
        }
        reaches
    }

    /// Refuses unless the user has confirmed everything that it would run or call.
    pub fn check_confirmed(&self, confirmed: &[Reach]) -> Result<()> {
        let mut open = self.reaches();
        open.retain(|reach| !confirmed.contains(reach));
        if open.is_empty() {
            return Ok(());
        }
        let texts: Vec<String> = open.iter().map(Reach::text).collect();
        Err(refused!("code-unconfirmed", reaches = texts.join("\n  ")))
    }

    pub(super) fn program_of(&self, owner: &CodeOwner) -> Program<'_> {
        self.programs()
            .find(|program| program.owner == *owner)
            .expect("a call belongs to a program of the plan")
    }
}
