//! The record that a reviewer reads. It holds no case and no output.

use sealbook_ledger::{Result, refused};
use sealbook_messages::{code, tr};

use super::cycle::{Comparison, CycleSource};
use super::marks::marks_in_words;
use super::{Citation, StudyRecords};
use crate::run::Run;
use crate::run::analysis::{Contrast, Results};
use crate::wording::number::{Scale, missing, p_value};
use crate::wording::plan::{Fact, plan_facts};

pub fn difference(run: &Run, results: &Results, contrast: &Contrast) -> String {
    let unit = run
        .plan
        .metrics
        .iter()
        .find(|own| own.name == contrast.metric)
        .and_then(|own| own.unit.clone());
    let metric = results
        .metrics
        .iter()
        .find(|own| own.name == contrast.metric);
    metric.map_or_else(missing, |metric| {
        Scale::new(metric, unit, results).with_interval(contrast)
    })
}

impl StudyRecords<'_> {
    /// A run's results, the primary first, and the events of its states.
    pub(super) fn citable(self, id: u32) -> Result<Vec<Citation>> {
        let run = self.run(id)?;
        let results = run
            .results()
            .ok_or_else(|| refused!("not-evaluated", run = id))?;
        let others = results
            .metrics
            .iter()
            .map(|own| &own.name)
            .filter(|name| **name != results.primary);
        let metrics = [&results.primary]
            .into_iter()
            .chain(others)
            .map(|name| Citation::Result {
                run: id,
                metric: name.clone(),
            });
        let mut all: Vec<Citation> = metrics
            .chain(run.milestones.iter().map(|own| Citation::Event(own.seq)))
            .collect();
        all.dedup();
        Ok(all)
    }

    pub fn review_brief(self, id: u32) -> Result<Vec<Fact>> {
        let run = self.run(id)?;
        let results = run
            .results()
            .ok_or_else(|| refused!("not-evaluated", run = id))?;
        let current = self.by_current_method(run);
        let measured = |contrast: &Contrast| {
            let recorded = difference(run, results, contrast);
            let Some(run) = &current else { return recorded };
            let test = Comparison {
                run,
                baseline: contrast.baseline.clone(),
                candidate: contrast.candidate.clone(),
            };
            match run.results().zip(test.contrast(&contrast.metric)) {
                Some((results, again)) => {
                    tr!(
                        "cycle-beside",
                        recorded = recorded,
                        current = difference(run, results, again)
                    )
                }
                None => recorded,
            }
        };
        let contrast = |own: &Contrast| {
            tr!(
                "dossier-contrast",
                citation = Citation::Result {
                    run: id,
                    metric: own.metric.clone()
                }
                .to_string(),
                candidate = own.candidate,
                baseline = own.baseline,
                difference = measured(own),
                p = own.p_adjusted.map_or_else(missing, p_value),
                n = own.n,
                excluded = own.excluded,
                significant = if own.significant { "SIG" } else { "NS" },
            )
        };
        let class = code(&results.evidence);
        let evidence = format!(
            "{}. {}",
            tr!("evidence", class = class),
            tr!("evidence-meaning", class = class)
        );
        let states = run
            .milestones
            .iter()
            .map(|own| format!("{} {}", Citation::Event(own.seq), own.state.name()));
        // A lab's prompts are templates over the chat, and its plan is its protocol.
        let plan = plan_facts(&run.plan)
            .into_iter()
            .filter(|_| run.trial.is_none());
        let prompts = run.plan.conditions.iter().filter(|_| run.trial.is_none());
        let prompts =
            prompts.filter_map(|own| Some(format!("{}: {}", own.name, own.prompt.as_ref()?)));
        let parts = [
            (
                "goal",
                self.goal()
                    .iter()
                    .map(|frozen| frozen.goal.outcome.clone())
                    .collect(),
            ),
            (
                "plan",
                [run.plan.title.clone()]
                    .into_iter()
                    .chain(plan.map(|own| format!("{}: {}", own.name, own.value)))
                    .collect(),
            ),
            ("prompts", prompts.collect()),
            ("cycle", self.cycle_lines(id)),
            (
                "results",
                [evidence]
                    .into_iter()
                    .chain(results.contrasts.iter().map(contrast))
                    .collect(),
            ),
            ("events", states.collect::<Vec<String>>()),
        ];
        let fact = |(part, lines): (&str, Vec<String>)| Fact {
            name: tr!("dossier-part", part = part),
            value: lines.join("\n"),
        };
        Ok(parts
            .into_iter()
            .filter(|(_, lines)| !lines.is_empty())
            .map(fact)
            .collect())
    }

    /// The hypothesis and the marks, if the run is a cycle's.
    fn cycle_lines(self, run: u32) -> Vec<String> {
        let is_own = |test: &Comparison| test.run.id == run;
        let found = self.cycles().find_map(|(number, cycle)| {
            Some((
                number,
                cycle,
                self.confirmation(cycle)
                    .filter(is_own)
                    .or(self.tuning(cycle).filter(is_own))?,
            ))
        });
        let Some((number, cycle, test)) = found else {
            return vec![];
        };
        let is_confirmation = cycle.confirmation == Some(run);
        let why = match &cycle.source {
            CycleSource::Plain { proposal, .. } => {
                vec![proposal.diagnosis.clone(), proposal.why.clone()]
            }
            CycleSource::Lab { .. } => self
                .hypotheses(cycle)
                .into_iter()
                .filter(|own| own.is_chosen)
                .map(|own| own.claim)
                .collect(),
        };
        let stage = tr!(
            "cycle-stage",
            number = number,
            stage = if is_confirmation {
                "confirmation"
            } else {
                "tuning"
            }
        );
        let marks = self
            .marks(&test, is_confirmation)
            .iter()
            .flat_map(marks_in_words)
            .collect::<Vec<_>>();
        [stage].into_iter().chain(why).chain(marks).collect()
    }
}
