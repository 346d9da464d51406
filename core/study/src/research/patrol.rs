//! What `audit` looks for beyond the replay. Alerts are read off the ledger's history, so finding
//! one records nothing.

use std::collections::{BTreeMap, BTreeSet};

use sealbook_import::plain_words;
use sealbook_ledger::{Hash, Result, bad_input, milliseconds};
use sealbook_messages::{code, some_of};

use super::{Duty, ResearchTransition, StudyRecords, blanks};
use crate::run::model::Work;
use crate::run::{Run, RunState, evidence};

const DAY_MS: i64 = 86_400_000;

/// Something in a study's history that a person should look at.
#[derive(Debug, Clone, PartialEq)]
pub struct RaisedAlert {
    pub id: String,
    pub cause: AlertCause,
    /// Whether the check that raised it passes now.
    pub passes: bool,
    pub is_resolved: bool,
}

/// What raised an alert.
#[derive(Debug, Clone, PartialEq)]
pub enum AlertCause {
    /// A run stayed in one state for longer than the policy allows.
    Stale {
        run: u32,
        state: RunState,
        days: u64,
    },
    /// `count` cases have been in more than `limit` runs.
    Overuse {
        run: u32,
        count: usize,
        limit: u32,
    },
    /// A judge's server has answered under several names.
    JudgeRenamed {
        model: String,
        names: Vec<String>,
    },
    /// A judge failed an instrument check that it once passed.
    JudgeFailed {
        model: String,
        run: u32,
    },
    AuthorRates {
        run: u32,
        name: String,
    },
}

impl AlertCause {
    /// What its alerts' ids start with.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Stale { .. } => "stale",
            Self::Overuse { .. } => "overuse",
            Self::JudgeRenamed { .. } | Self::JudgeFailed { .. } => "drift",
            Self::AuthorRates { .. } => "conflict",
        }
    }
}

/// The names under which a judge's server has answered.
#[derive(Default)]
struct ServedNames<'a> {
    names: BTreeSet<&'a String>,
    /// The last run in which a further name appeared.
    last_changed_in: Option<u32>,
}

impl<'a> StudyRecords<'a> {
    /// Every alert that the history raises, resolved or not.
    pub fn raised_alerts(self) -> Vec<RaisedAlert> {
        let mut alerts = Vec::new();
        for run in self.runs {
            alerts.extend(self.staleness(run));
        }
        alerts.extend(self.overuse());
        for (model, served) in self.served_names() {
            alerts.extend(self.drift(model, served));
        }
        alerts.extend(self.authors_who_rate());
        alerts
    }

    fn alert(self, number: impl std::fmt::Display, cause: AlertCause, passes: bool) -> RaisedAlert {
        let id = format!("{}-{number}", cause.kind());
        RaisedAlert {
            is_resolved: self.research.resolved.contains(&id),
            id,
            cause,
            passes,
        }
    }

    /// A consultation ends when it is sealed.
    fn is_live(self, run: &Run) -> bool {
        let end = if self.is_consultation(run) {
            RunState::Sealed
        } else {
            RunState::Evaluated
        };
        run.abandoned.is_none() && run.state < end
    }

    /// Each state that a run has been in, and for how many milliseconds.
    pub fn stays(self, run: &Run) -> Vec<(RunState, i64)> {
        let mut stays = Vec::new();
        for (index, milestone) in run.milestones.iter().enumerate() {
            let end = match run.milestones.get(index + 1) {
                Some(next) => Some(milliseconds(&next.at)),
                None => self.end_of_last_stay(run),
            };
            if let Some(end) = end {
                stays.push((milestone.state, (end - milliseconds(&milestone.at)).max(0)));
            }
        }
        stays
    }

    /// `None` for a run that is finished. A draft that a goal stands on waits for nothing after
    /// that goal's freeze.
    fn end_of_last_stay(self, run: &Run) -> Option<i64> {
        if run.abandoned.is_some()
            && let Some(event) = self
                .events
                .iter()
                .rfind(|event| event.kind == "run_abandoned" && event.body["run"] == run.id)
        {
            return Some(milliseconds(&event.at));
        }
        if let Ok(frozen) = self.goal()
            && let Some(template) = &frozen.template
            && template.id == run.id
            && run.state == RunState::Draft
        {
            return Some(frozen.at_ms);
        }
        self.is_live(run).then_some(self.now_ms)
    }

    fn staleness(self, run: &Run) -> Option<RaisedAlert> {
        let (_, policy) = self.policy();
        let limit = i64::from(policy.stale_days) * DAY_MS;
        let stays = self.stays(run);
        let index = stays
            .iter()
            .rposition(|(state, ms)| *state > RunState::Draft && *ms > limit)?;

        let (state, ms) = stays[index];
        let cause = AlertCause::Stale {
            run: run.id,
            state,
            days: (ms / DAY_MS) as u64,
        };
        let has_moved_on = !self.is_live(run) || index + 1 < stays.len();
        Some(self.alert(format!("{}-{}", run.id, code(&state)), cause, has_moved_on))
    }

    /// One alert, under the last run that went past the limit.
    fn overuse(self) -> Option<RaisedAlert> {
        let (_, policy) = self.policy();
        let limit = policy.case_uses;
        let mut uses_by_content = BTreeMap::<Hash, u32>::new();
        let mut last = None;
        let mut are_all_over = true;
        for run in self.runs.iter().filter(|run| self.uses_its_cases(run)) {
            let mut worn = 0;
            for content in evidence::contents(run) {
                let uses = uses_by_content.entry(content).or_default();
                *uses += 1;
                if *uses > limit {
                    worn += 1;
                }
            }
            if worn > 0 {
                last = Some((run.id, worn));
                are_all_over &= !self.is_live(run);
            }
        }
        let (run, count) = last?;
        Some(self.alert(run, AlertCause::Overuse { run, count, limit }, are_all_over))
    }

    fn uses_its_cases(self, run: &Run) -> bool {
        run.state > RunState::Draft && run.abandoned.is_none() && !self.is_consultation(run)
    }

    fn is_consultation(self, run: &Run) -> bool {
        self.lab.is_some() && run.trial().is_none()
    }

    /// By the model of each judge that has been called.
    fn served_names(self) -> BTreeMap<String, ServedNames<'a>> {
        let mut by_model: BTreeMap<String, ServedNames> = BTreeMap::new();
        for run in self.runs {
            for call in run.calls_for(Work::Judge) {
                let model = run.caller_of(&call.subject).model;
                let served = by_model.entry(model).or_default();
                let Some(name) = &call.reading.model else {
                    continue;
                };
                let is_new = served.names.insert(name);
                if is_new && served.names.len() > 1 {
                    served.last_changed_in = Some(run.id);
                }
            }
        }
        by_model
    }

    /// A judge whose server answers under a new name, or that fails a check which it once passed.
    /// The later of the two raises the alert.
    fn drift(self, model: String, served: ServedNames) -> Option<RaisedAlert> {
        let checks = self.instrument_checks(&model);
        let mut has_passed = false;
        let mut last_failed_in = None;
        for (check, passed) in &checks {
            has_passed |= passed;
            if has_passed && !passed {
                last_failed_in = Some(check.id);
            }
        }

        let run = served.last_changed_in.max(last_failed_in)?;
        let cause = if last_failed_in == Some(run) {
            AlertCause::JudgeFailed { model, run }
        } else {
            let names = served.names.into_iter().cloned().collect();
            AlertCause::JudgeRenamed { model, names }
        };
        let has_passed_since = checks
            .last()
            .is_some_and(|(check, passed)| *passed && check.id > run);
        Some(self.alert(run, cause, has_passed_since))
    }

    /// By name, so it is not the gate's business: a bundle may leave names out.
    fn authors_who_rate(self) -> Vec<RaisedAlert> {
        let mut authors = BTreeSet::new();
        for (person, duty) in &self.research.duties {
            if *duty == Duty::Author {
                authors.insert(plain_words(&self.research.name_of(person)));
            }
        }
        let is_author = |name: &String| authors.contains(&plain_words(name));

        let mut alerts = Vec::new();
        for run in self.runs {
            let mut blind = run.packets.iter().filter(|issued| !issued.has_vault);
            if let Some(issued) = blind.find(|issued| issued.name.as_ref().is_some_and(is_author)) {
                let cause = AlertCause::AuthorRates {
                    run: run.id,
                    name: issued.shown_name().to_owned(),
                };
                alerts.push(self.alert(run.id, cause, !self.is_live(run)));
            }
        }
        alerts
    }

    pub(super) fn check_alert(self, id: &str) -> Result<()> {
        let unresolved: Vec<String> = self
            .raised_alerts()
            .into_iter()
            .filter(|alert| !alert.is_resolved)
            .map(|alert| alert.id)
            .collect();
        if unresolved.iter().any(|known| known == id) {
            return Ok(());
        }
        Err(bad_input!(
            "alert-unknown",
            alert = id,
            count = unresolved.len(),
            known = some_of(&unresolved)
        ))
    }
}

impl ResearchTransition<'_> {
    pub(super) fn resolve(&mut self, alert: &str, by: &str, note: &str) -> Result<()> {
        if let Some(fields) = blanks([("alert", alert), ("by", by), ("note", note)]) {
            return Err(bad_input!("governance-fields-blank", fields = fields));
        }
        self.research.resolved.insert(alert.to_owned());
        Ok(())
    }
}
