//! What makes a plan's systems and code scorers valid.

use sealbook_ledger::{Problem, Result, bad_input};

use super::secrets::is_written_secret;
use super::{CodeOwner, Program, ProgramKind, Service};
use crate::run::plan::{Condition, Metric, Plan, Scorer};

/// A day.
const LONGEST_TIMEOUT_SECONDS: f64 = 86_400.0;

impl Plan {
    pub(crate) fn code_problems(&self) -> Vec<Problem> {
        let mut problems = Vec::new();
        for condition in &self.conditions {
            if let Err(problem) = check_condition(condition) {
                problems.push(problem.at(&CodeOwner::Condition(condition.name.clone()).place()));
            }
        }
        for metric in &self.metrics {
            if let Err(problem) = self.check_metric(metric) {
                problems.push(problem.at(&CodeOwner::Metric(metric.name.clone()).place()));
            }
        }
        for program in self.programs() {
            if let Err(problem) = program.check() {
                problems.push(problem.at(&program.owner.place()));
            }
        }
        problems
    }

    /// Even a draft is recorded, so this holds from the first event on.
    pub(crate) fn check_code_recordable(&self) -> Result<()> {
        let of_conditions = self.conditions.iter().map(|system| system.timeout_seconds);
        let of_metrics = self.metrics.iter().map(|metric| metric.timeout_seconds);
        let mut timeouts = of_conditions.chain(of_metrics).flatten();
        if !timeouts.all(|seconds| seconds > 0.0 && seconds <= LONGEST_TIMEOUT_SECONDS) {
            return Err(bad_input!("code-timeout"));
        }

        for condition in &self.conditions {
            let mut service = condition.http.iter();
            if service.any(|service| service.holds_secret()) {
                return Err(bad_input!("service-secret"));
            }
        }
        let of_conditions = self.conditions.iter().map(|system| &system.command);
        let mut commands = of_conditions.chain(self.metrics.iter().map(|metric| &metric.command));
        if commands.any(|words| holds_secret(words)) {
            return Err(bad_input!("command-secret"));
        }
        Ok(())
    }

    /// The same, with each service and command blank that seems to hold a secret.
    pub(crate) fn without_secrets(&self) -> Self {
        let mut plan = self.clone();
        for condition in &mut plan.conditions {
            if condition.http.as_ref().is_some_and(Service::holds_secret) {
                condition.http = Some(Service::default());
            }
            if holds_secret(&condition.command) {
                condition.command.clear();
            }
        }
        for metric in &mut plan.metrics {
            if holds_secret(&metric.command) {
                metric.command.clear();
            }
        }
        plan
    }

    fn check_metric(&self, metric: &Metric) -> Result<()> {
        let counts_tokens = metric.scorer.measures_calls() && metric.scorer != Scorer::Latency;
        if counts_tokens && self.has_systems() {
            return Err(bad_input!("system-no-tokens"));
        }
        if !metric.command.is_empty() && metric.function.is_some() {
            return Err(bad_input!("code-two-kinds"));
        }
        if metric.is_code() != (metric.scorer == Scorer::Code) {
            return Err(bad_input!("code-scorer-unpaired"));
        }
        let has_settings = metric.files.is_some() || metric.timeout_seconds.is_some();
        if has_settings && !metric.is_code() {
            return Err(bad_input!("code-settings-unused"));
        }
        Ok(())
    }
}

fn check_condition(condition: &Condition) -> Result<()> {
    let kinds = [
        !condition.command.is_empty(),
        condition.function.is_some(),
        condition.http.is_some(),
    ];
    if kinds.iter().filter(|is_set| **is_set).count() > 1 {
        return Err(bad_input!("code-two-kinds"));
    }
    if !condition.is_system() {
        let has_settings = condition.files.is_some()
            || condition.columns.is_some()
            || condition.timeout_seconds.is_some();
        if has_settings {
            return Err(bad_input!("code-settings-unused"));
        }
        return Ok(());
    }

    let has_prompt = condition.prompt.iter().any(|prompt| !prompt.is_empty());
    if has_prompt || condition.generation.is_some() {
        return Err(bad_input!("system-with-prompt"));
    }
    Ok(())
}

impl Program<'_> {
    fn check(&self) -> Result<()> {
        let is_blank = |text: &str| text.trim().is_empty();
        if self.named_files().iter().any(|file| is_blank(file)) {
            return Err(bad_input!("plan-setting-missing", setting = "files"));
        }
        match self.kind {
            ProgramKind::Command(words) if is_blank(&words[0]) => {
                Err(bad_input!("plan-setting-missing", setting = "command"))
            }
            ProgramKind::Command(words) if words.iter().any(|word| has_column_slot(word)) => {
                Err(bad_input!("command-slot"))
            }
            ProgramKind::Function(name) if is_blank(name) => {
                Err(bad_input!("plan-setting-missing", setting = "function"))
            }
            ProgramKind::Service(service) => service.check(),
            ProgramKind::Command(_) | ProgramKind::Function(_) => Ok(()),
        }
    }
}

/// Nothing fills it, so every case would get the same answer. Other double braces may be a script's.
fn has_column_slot(word: &str) -> bool {
    word.replace(' ', "").contains("{{input}}")
}

/// As in `--api-key VALUE`, `--token=VALUE` or `API_KEY=VALUE`. A path is no secret.
fn holds_secret(words: &[String]) -> bool {
    let joined = words.iter().filter_map(|word| word.split_once('='));
    let apart = words
        .windows(2)
        .filter(|pair| pair[0].starts_with("--"))
        .map(|pair| (pair[0].as_str(), pair[1].as_str()));
    joined
        .chain(apart)
        .any(|(name, value)| !value.contains(['/', '\\', ' ']) && is_written_secret(name, value))
}
