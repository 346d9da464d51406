//! What a check of a report found, before it is put into words.

use sealbook_ledger::choices;
use sealbook_messages::code;
use sealbook_study::study::Command;
use serde::{Deserialize, Serialize};

use super::anchors::AnchorFindings;
use super::anonymity::AnonymityFindings;
use super::translation::TranslationFindings;
use super::venue::VenueFindings;

/// The result of one of a report's four checks.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ReportCheck {
    pub name: CheckName,
    pub status: CheckStatus,
    /// Whether the check found the fault that it planted in a copy of its input.
    pub is_control_caught: bool,
    pub findings: CheckFindings,
}

choices! {
    /// Names one of the four checks, as the ledger and `--json` do.
    pub enum CheckName { Anchors, Anonymity, Translations, Paper }
    /// Says how a check ended. It is incomplete where nothing failed but an input was not given.
    pub enum CheckStatus { Pass, Incomplete, Fail }
}

/// The details of what a check found, which differ by check.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum CheckFindings {
    Anchors(AnchorFindings),
    Anonymity(AnonymityFindings),
    /// `None` where no translation was given.
    Translations(Option<TranslationFindings>),
    Paper(VenueFindings),
}

/// Builds the command that records what the checks found, for the run's gate.
pub fn command_to_record(checks: &[ReportCheck]) -> Command {
    Command::RecordReportChecks {
        failed: names_with(CheckStatus::Fail, checks),
        incomplete: names_with(CheckStatus::Incomplete, checks),
    }
}

fn names_with(status: CheckStatus, checks: &[ReportCheck]) -> Vec<String> {
    checks
        .iter()
        .filter(|check| check.status == status)
        .map(|check| code(&check.name))
        .collect()
}

impl ReportCheck {
    pub(super) fn new(findings: CheckFindings, is_control_caught: bool) -> Self {
        let status = if findings.faults() > 0 || !is_control_caught {
            CheckStatus::Fail
        } else if findings.lacks_input() {
            CheckStatus::Incomplete
        } else {
            CheckStatus::Pass
        };
        Self {
            name: findings.check_name(),
            status,
            is_control_caught,
            findings,
        }
    }
}

impl CheckFindings {
    /// Counts every fault, including those that are too many to be listed.
    pub fn faults(&self) -> usize {
        match self {
            Self::Anchors(findings) => findings.unanchored,
            Self::Anonymity(findings) => findings.count,
            Self::Translations(Some(findings)) => findings.count,
            Self::Translations(None) => 0,
            Self::Paper(findings) => findings.count(Some(false)),
        }
    }

    /// Whether more was found than is listed. The anchors check lists sound numbers too.
    pub(super) fn is_cut_short(&self) -> bool {
        match self {
            Self::Anchors(findings) => {
                findings.unanchored + findings.declared + findings.matched > findings.listed.len()
            }
            Self::Anonymity(findings) => findings.count > findings.listed.len(),
            Self::Translations(Some(findings)) => findings.count > findings.listed.len(),
            Self::Translations(None) | Self::Paper(_) => false,
        }
    }

    fn check_name(&self) -> CheckName {
        match self {
            Self::Anchors(_) => CheckName::Anchors,
            Self::Anonymity(_) => CheckName::Anonymity,
            Self::Translations(_) => CheckName::Translations,
            Self::Paper(_) => CheckName::Paper,
        }
    }

    fn lacks_input(&self) -> bool {
        match self {
            Self::Anchors(_) => false,
            Self::Anonymity(findings) => !findings.has_names,
            Self::Translations(findings) => findings.is_none(),
            Self::Paper(findings) => findings.count(None) > 0,
        }
    }
}

#[test]
fn a_check_that_misses_its_planted_fault_fails() {
    let outcome = |is_control_caught| {
        let findings = CheckFindings::Anchors(AnchorFindings::default());
        ReportCheck::new(findings, is_control_caught).explanation()
    };
    assert!(outcome(true).holds() && !outcome(false).holds());
}
