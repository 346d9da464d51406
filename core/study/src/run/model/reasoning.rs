//! What a run makes of an imported output that holds reasoning.

use sealbook_import::replies::without_reasoning;
use sealbook_ledger::versions::RulesVersion;

use crate::run::Run;

impl Run {
    /// Whether an imported output holds reasoning and no answer, and so is a failure.
    pub(crate) fn is_only_reasoning(&self, output: &str) -> bool {
        self.versions.rules >= RulesVersion::V2 && without_reasoning(output).is_none()
    }

    /// What scorers, judges and raters get of an imported output.
    pub(crate) fn answer_of(&self, output: String) -> String {
        match self.versions.rules {
            RulesVersion::V1 => output,
            RulesVersion::V2 => without_reasoning(&output).unwrap_or_default().to_owned(),
        }
    }
}
