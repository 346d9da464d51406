//! What `audit` looks for beyond the replay. Alerts are read off the ledger's history, so finding
//! one records nothing.

use std::collections::{BTreeMap, BTreeSet};

use sealbook_import::plain_words;
use sealbook_ledger::{Hash, Result, bad_input, milliseconds};
use sealbook_messages::some_of;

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

impl<'a> StudyRecords<'a> {
    /// Every alert that the history raises, resolved or not.
    pub fn raised_alerts(self) -> Vec<RaisedAlert> {
        let stale = self.runs.iter().filter_map(|run| self.staleness(run));
        stale
            .chain(self.overuse())
            .chain(self.drift())
            .chain(self.authors_who_rate())
            .collect()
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
        let end = if self.lab.is_some() && run.trial().is_none() {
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

    fn staleness(self, run: &Run) -> Option<RaisedAlert> {
        let stays = self.stays(run);
        let limit = i64::from(self.policy().1.stale_days) * DAY_MS;
        let index = stays
            .iter()
            .rposition(|(state, ms)| *state > RunState::Draft && *ms > limit)?;
        let cause = AlertCause::Stale {
            run: run.id,
            state: stays[index].0,
            days: (stays[index].1 / DAY_MS) as u64,
        };
        let passes = !self.is_live(run) || index + 1 < stays.len();
        Some(self.alert(
            format!("{}-{}", run.id, sealbook_messages::code(&stays[index].0)),
            cause,
            passes,
        ))
    }

    /// One alert, under the last run that went past the limit.
    fn overuse(self) -> Option<RaisedAlert> {
        let mut uses = BTreeMap::<Hash, u32>::new();
        let limit = self.policy().1.case_uses;
        let mut last = None;
        let is_counted = |run: &&Run| {
            run.state > RunState::Draft
                && run.abandoned.is_none()
                && (self.lab.is_none() || run.trial().is_some())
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
        last.map(|(run, count)| self.alert(run, AlertCause::Overuse { run, count, limit }, passes))
    }

    /// A judge whose server answers under a new name, or that fails a check which it once passed.
    fn drift(self) -> Vec<RaisedAlert> {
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
                let (run, cause) = match (changed_in, failed) {
                    (Some(run), _) if failed.is_none_or(|(other, _)| other.id < run.id) => (
                        run.id,
                        AlertCause::JudgeRenamed {
                            model: model.clone(),
                            names: names.iter().copied().cloned().collect(),
                        },
                    ),
                    (_, failed) => failed.map(|(run, _)| {
                        (
                            run.id,
                            AlertCause::JudgeFailed {
                                model: model.clone(),
                                run: run.id,
                            },
                        )
                    })?,
                };
                Some(
                    self.alert(
                        run,
                        cause,
                        checks
                            .last()
                            .is_some_and(|(last, passed)| *passed && last.id > run),
                    ),
                )
            };
        served.iter().filter_map(of_judge).collect()
    }

    /// By name, so it is not the gate's business: a bundle may leave names out.
    fn authors_who_rate(self) -> Vec<RaisedAlert> {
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
                run.id,
                AlertCause::AuthorRates {
                    run: run.id,
                    name: issued.shown_name().to_owned(),
                },
                !self.is_live(run),
            ))
        };
        self.runs.iter().filter_map(of_run).collect()
    }

    pub(super) fn check_alert(self, id: &str) -> Result<()> {
        let open: Vec<String> = self
            .raised_alerts()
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
