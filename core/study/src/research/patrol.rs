//! What `audit` looks for beyond the replay. Alerts are read off the ledger's history, so finding
//! one records nothing.

use std::collections::{BTreeMap, BTreeSet};

use sealbook_import::plain_words;
use sealbook_ledger::{Hash, Result, bad_input, milliseconds};
use sealbook_messages::{some_of, tr};

use super::{Duty, ResearchTransition, StudyRecords, blanks};
use crate::run::model::Work;
use crate::run::{Run, RunState, evidence};

const DAY_MS: i64 = 86_400_000;

#[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Alert {
    pub id: String,
    pub text: String,
    pub proposal: String,
    /// Whether the check that raised it passes now.
    pub passes: bool,
    pub is_resolved: bool,
}

impl Alert {
    /// F4.
    pub fn is_open(&self) -> bool {
        !(self.passes && self.is_resolved)
    }
}

impl<'a> StudyRecords<'a> {
    pub fn alerts(self) -> Vec<Alert> {
        let stale = self.runs.iter().filter_map(|run| self.staleness(run));
        stale
            .chain(self.overuse())
            .chain(self.drift())
            .chain(self.authors_who_rate())
            .collect()
    }

    fn alert(
        self,
        kind: &str,
        number: impl std::fmt::Display,
        text: String,
        passes: bool,
    ) -> Alert {
        let id = format!("{kind}-{number}");
        Alert {
            is_resolved: self.research.resolved.contains(&id),
            proposal: tr!("alert-proposal", kind = kind),
            id,
            text,
            passes,
        }
    }

    /// A consultation ends when it is sealed.
    fn is_live(self, run: &Run) -> bool {
        let end = if self.lab.is_some() && run.trial.is_none() {
            RunState::Sealed
        } else {
            RunState::Evaluated
        };
        run.abandoned.is_none() && run.state < end
    }

    /// Each state that a run has been in, and for how long. A draft that a goal stands on waits for
    /// nothing.
    pub fn stays(self, run: &Run) -> Vec<(RunState, i64)> {
        let is_own = |event: &&sealbook_ledger::Event| {
            event.kind == "run_abandoned" && event.body["run"] == run.id
        };
        let abandoned = run
            .abandoned
            .as_ref()
            .and_then(|_| self.events.iter().rfind(is_own))
            .map(|event| milliseconds(&event.at));
        let template = self.goal().ok().filter(|own| {
            own.template
                .as_ref()
                .is_some_and(|own| own.id == run.id && run.state == RunState::Draft)
        });
        let last = abandoned
            .or(template.map(|own| own.at_ms))
            .or(self.is_live(run).then_some(self.now_ms));
        let ends = run
            .milestones
            .iter()
            .skip(1)
            .map(|own| milliseconds(&own.at))
            .chain(last);
        run.milestones
            .iter()
            .zip(ends)
            .map(|(own, end)| (own.state, (end - milliseconds(&own.at)).max(0)))
            .collect()
    }

    fn staleness(self, run: &Run) -> Option<Alert> {
        let stays = self.stays(run);
        let limit = i64::from(self.policy().1.stale_days) * DAY_MS;
        let index = stays
            .iter()
            .rposition(|(state, ms)| *state > RunState::Draft && *ms > limit)?;
        let text = tr!(
            "alert-stale",
            run = run.id,
            state = stays[index].0.name(),
            days = (stays[index].1 / DAY_MS) as u64
        );
        let passes = !self.is_live(run) || index + 1 < stays.len();
        Some(self.alert(
            "stale",
            format!("{}-{}", run.id, sealbook_messages::code(&stays[index].0)),
            text,
            passes,
        ))
    }

    /// One alert, under the last run that went past the limit.
    fn overuse(self) -> Option<Alert> {
        let mut uses = BTreeMap::<Hash, u32>::new();
        let limit = self.policy().1.case_uses;
        let mut last = None;
        let is_counted = |run: &&Run| {
            run.state > RunState::Draft
                && run.abandoned.is_none()
                && (self.lab.is_none() || run.trial.is_some())
        };
        let mut passes = true;
        for run in self.runs.iter().filter(is_counted) {
            let is_over = |content: &Hash| {
                let count = uses.entry(*content).or_default();
                *count += 1;
                *count > limit
            };
            let count = evidence::contents(run).into_iter().filter(is_over).count();
            if count > 0 {
                (last, passes) = (Some((run.id, count)), passes && !self.is_live(run));
            }
        }
        last.map(|(run, count)| {
            self.alert(
                "overuse",
                run,
                tr!("alert-overuse", run = run, count = count, limit = limit),
                passes,
            )
        })
    }

    /// A judge whose server answers under a new name, or that fails a check which it once passed.
    fn drift(self) -> Vec<Alert> {
        let mut served: BTreeMap<String, (BTreeSet<&String>, Option<&Run>)> = BTreeMap::new();
        for run in self.runs {
            for call in run.calls_for(Work::Judge) {
                let (names, changed_in) = served
                    .entry(run.caller_of(&call.subject).model)
                    .or_default();
                if call
                    .reading
                    .model
                    .as_ref()
                    .is_some_and(|name| names.insert(name))
                    && names.len() > 1
                {
                    *changed_in = Some(run);
                }
            }
        }
        let of_judge =
            |(model, (names, changed_in)): (&String, &(BTreeSet<&String>, Option<&Run>))| {
                let checks = self.instrument_checks(model);
                let failed = checks
                    .iter()
                    .skip_while(|(_, passed)| !passed)
                    .filter(|(_, passed)| !passed)
                    .last();
                let (run, text) = match (changed_in, failed) {
                    (Some(run), _) if failed.is_none_or(|(other, _)| other.id < run.id) => (
                        run.id,
                        tr!("alert-drift-name", model = model, names = some_of(names)),
                    ),
                    (_, failed) => failed.map(|(run, _)| {
                        (
                            run.id,
                            tr!("alert-drift-check", model = model, run = run.id),
                        )
                    })?,
                };
                Some(
                    self.alert(
                        "drift",
                        run,
                        text,
                        checks
                            .last()
                            .is_some_and(|(last, passed)| *passed && last.id > run),
                    ),
                )
            };
        served.iter().filter_map(of_judge).collect()
    }

    /// By name, so it is not the gate's business: a bundle may leave names out.
    fn authors_who_rate(self) -> Vec<Alert> {
        let authors = self
            .research
            .duties
            .iter()
            .filter(|(_, duty)| *duty == Duty::Author);
        let names: BTreeSet<String> = authors
            .map(|(person, _)| plain_words(&self.research.name_of(person)))
            .collect();
        let of_run = |run: &Run| {
            let issued = run.packets.iter().find(|own| {
                !own.has_vault
                    && own
                        .name
                        .as_ref()
                        .is_some_and(|name| names.contains(&plain_words(name)))
            })?;
            Some(self.alert(
                "conflict",
                run.id,
                tr!("alert-conflict", run = run.id, name = issued.shown_name()),
                !self.is_live(run),
            ))
        };
        self.runs.iter().filter_map(of_run).collect()
    }

    pub(super) fn check_alert(self, id: &str) -> Result<()> {
        let open: Vec<String> = self
            .alerts()
            .into_iter()
            .filter(|own| !own.is_resolved)
            .map(|own| own.id)
            .collect();
        match open.iter().any(|own| own == id) {
            true => Ok(()),
            false => Err(bad_input!(
                "alert-unknown",
                alert = id,
                count = open.len(),
                known = some_of(&open)
            )),
        }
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
