//! A cycle's plan and result, and a rubric's marks in words.

use serde::Serialize;
use serde_json::json;

use super::{check, table};
use crate::catalogue::code;
use crate::checks::Explanation;
use crate::report::number::{missing, p_value, significant};
use crate::report::{CheckLine, Tone};
use crate::research::StudyRecords;
use crate::research::cycle::{Comparison, Cycle, CycleSource};
use crate::research::review_brief::difference;
use crate::research::rubric::{Demand, RubricMark, RubricMarks};
use crate::{Result, tr};

pub(super) const FIELDS: [&str; 6] = [
    "outcome",
    "verification",
    "constraints",
    "boundaries",
    "iteration_policy",
    "blocked_condition",
];

#[derive(Serialize)]
pub(in crate::research) struct Considered {
    pub claim: String,
    pub change: String,
    pub is_chosen: bool,
    pub is_counter_angle: bool,
}

impl crate::research::Goal {
    pub(in crate::research) fn demands_in_words(&self, alpha: f64) -> Vec<String> {
        let demands = self
            .verification
            .iter()
            .flat_map(|own| own.demands(alpha).map(move |demand| (own, demand)));
        demands
            .map(|(own, (demand, threshold))| {
                demand_in_words(Some(&own.metric), demand, Some(threshold))
            })
            .collect()
    }
}

fn demand_in_words(metric: Option<&String>, demand: Demand, threshold: Option<f64>) -> String {
    let threshold = threshold.map(|own| {
        if demand == Demand::BeatsBaseline {
            significant(own)
        } else {
            own.to_string()
        }
    });
    tr!(
        "rubric-demand",
        demand = code(&demand),
        metric = metric.cloned().unwrap_or_default(),
        threshold = threshold.unwrap_or_default()
    )
}

impl RubricMark {
    pub(super) fn title(&self) -> String {
        demand_in_words(self.metric.as_ref(), self.demand, self.threshold)
    }

    pub(super) fn as_check(&self) -> CheckLine {
        let value = self.value.map_or_else(missing, |own| {
            if self.demand == Demand::BeatsBaseline {
                p_value(own)
            } else {
                significant(own)
            }
        });
        let holds = self
            .holds
            .map_or("unknown", |holds| if holds { "yes" } else { "no" });
        check(
            self.holds,
            self.title(),
            tr!(
                "rubric-found",
                demand = code(&self.demand),
                value = value,
                holds = holds
            ),
        )
    }
}

pub(in crate::research) fn marks_in_words(marks: &RubricMarks) -> Vec<String> {
    marks
        .0
        .iter()
        .map(RubricMark::as_check)
        .map(|own| format!("{} {}: {}", own.tone.mark(), own.title, own.detail))
        .collect()
}

impl Comparison<'_> {
    /// The primary difference with its interval.
    fn difference(&self) -> Option<String> {
        let results = self.run.results()?;
        Some(difference(
            self.run,
            results,
            self.contrast(&results.primary)?,
        ))
    }
}

impl StudyRecords<'_> {
    /// The primary difference, and beside an earlier method's that of today's.
    pub(super) fn test_in_words(self, test: &Comparison) -> Option<String> {
        let recorded = format!("{} {}", test.run.results()?.primary, test.difference()?);
        let current = self.by_current_method(test.run).and_then(|run| {
            Comparison {
                run: &run,
                ..test.clone()
            }
            .difference()
        });
        Some(match current {
            Some(current) => tr!("cycle-beside", recorded = recorded, current = current),
            None => recorded,
        })
    }

    /// The sentence, followed by what today's method makes of the rubric, if that is not what was recorded.
    pub(super) fn with_revision(
        self,
        sentence: String,
        test: Option<&Comparison>,
        is_confirmation: bool,
    ) -> String {
        let revision = test.and_then(|test| {
            let run = self.by_current_method(test.run)?;
            let passes = self
                .marks(
                    &Comparison {
                        run: &run,
                        ..test.clone()
                    },
                    is_confirmation,
                )?
                .pass();
            (passes != self.marks(test, is_confirmation)?.pass()).then(|| {
                tr!(
                    "cycle-revised",
                    run = run.id,
                    passes = if passes { "yes" } else { "no" }
                )
            })
        });
        match revision {
            Some(revision) => format!("{sentence} {revision}"),
            None => sentence,
        }
    }

    pub(in crate::research) fn hypotheses(self, cycle: &Cycle) -> Vec<Considered> {
        if let CycleSource::Plain { proposal, .. } = &cycle.source {
            let told = |(own, number): (&crate::research::Hypothesis, u32)| Considered {
                claim: own.claim.clone(),
                change: own.prompt.clone(),
                is_chosen: proposal.chosen == Some(number),
                is_counter_angle: own.counter_angle,
            };
            return proposal.hypotheses.iter().zip(1..).map(told).collect();
        }
        let all = self
            .lab_with_runs()
            .zip(self.iteration_of(cycle))
            .map(|(notebook, number)| notebook.hypotheses(number));
        all.into_iter()
            .flatten()
            .map(|(claim, change, is_chosen)| Considered {
                claim,
                change,
                is_chosen,
                is_counter_angle: false,
            })
            .collect()
    }

    /// How far a cycle has come, as a key of `cycle-state`.
    pub(super) fn cycle_state(self, cycle: &Cycle) -> &'static str {
        let test = self.confirmation(cycle).or_else(|| self.tuning(cycle));
        let is_open_iteration = self
            .lab_with_runs()
            .zip(self.iteration_of(cycle))
            .is_some_and(|(own, number)| own.is_working_on(number, None));
        match test {
            Some(test) if test.run.abandoned.is_some() => "abandoned",
            Some(test) if test.run.results().is_some() => match cycle.confirmation {
                Some(_) if self.is_confirmed(cycle) && !self.is_decidable(cycle) => "withheld",
                Some(_) if self.is_confirmed(cycle) => "confirmed",
                Some(_) => "not_confirmed",
                None if self.has_earned_confirmation(cycle) => "promising",
                None => "rejected",
            },
            None if !is_open_iteration => "unchanged",
            _ if cycle.blocked.is_some() => "blocked",
            _ => "running",
        }
    }

    /// A line for each cycle, which changes when it moves on.
    pub(super) fn cycle_progress(self) -> Vec<String> {
        let line = |(number, cycle): (u32, &Cycle)| {
            let stage = if cycle.confirmation.is_some() {
                "confirmation"
            } else {
                "tuning"
            };
            tr!(
                "loop-progress",
                number = number,
                stage = stage,
                state = self.cycle_state(cycle)
            )
        };
        self.cycles().map(line).collect()
    }

    pub(super) fn cycle_explanation(self, number: u32) -> Result<Explanation> {
        let cycle = self.cycle(number)?;
        let (state, hypotheses) = (self.cycle_state(cycle), self.hypotheses(cycle));
        let stages = [
            ("tuning", self.tuning(cycle)),
            ("confirmation", self.confirmation(cycle)),
        ];
        let marks = |stage: &str, test: &Option<Comparison>| {
            self.marks(test.as_ref()?, stage == "confirmation")
        };
        let staged = |(stage, test): &(&str, Option<Comparison>)| {
            let name = tr!("cycle-stage-name", stage = stage);
            marks(stage, test)
                .into_iter()
                .flat_map(|own| own.0)
                .map(move |mark| CheckLine {
                    title: format!("{name}: {}", mark.title()),
                    ..mark.as_check()
                })
        };
        let results = stages.iter().filter_map(|(stage, test)| {
            let test = test.as_ref()?;
            let evidence = test
                .run
                .results()
                .map(|own| tr!("evidence", class = code(&own.evidence)));
            let (found, overall) = (
                self.test_in_words(test)
                    .unwrap_or_else(|| test.run.state.name()),
                self.overall(test.run.id),
            );
            Some([
                tr!("cycle-stage-name", stage = stage),
                test.run.id.to_string(),
                found,
                evidence.unwrap_or_default(),
                overall.map(|own| format!("{own}/6")).unwrap_or_default(),
            ])
        });
        let considered = hypotheses.iter().map(|own| {
            let fate = tr!(
                "cycle-fate",
                fate = if own.is_chosen { "chosen" } else { "kept" },
                counter = if own.is_counter_angle { "yes" } else { "no" }
            );
            [own.claim.clone(), own.change.clone(), fate]
        });
        let (mut notes, mut plan) = (Vec::new(), Vec::new());
        if let CycleSource::Plain {
            proposal, model, ..
        } = &cycle.source
        {
            let merits: Vec<String> = proposal.merits.iter().map(|merit| merit.name()).collect();
            notes.extend(
                model
                    .iter()
                    .map(|model| tr!("cycle-by-model", model = model)),
            );
            notes.push(tr!("cycle-diagnosis", text = proposal.diagnosis));
            notes.push(tr!(
                "cycle-why",
                text = proposal.why,
                count = merits.len(),
                merits = merits.join(", ")
            ));
            let mut own = proposal.plan.clone();
            let calls = own
                .calls
                .map(|calls| [tr!("goal-cap", cap = "calls"), calls.to_string()]);
            plan.extend(
                FIELDS
                    .into_iter()
                    .zip(own.texts_mut())
                    .map(|(field, text)| [tr!("goal-field", field = field), text.clone()])
                    .chain(calls),
            );
        }
        notes.extend(cycle.blocked.clone().filter(|_| state == "blocked"));
        let tone = match state {
            "confirmed" => Tone::Good,
            "rejected" | "not_confirmed" => Tone::Bad,
            _ => Tone::Unsure,
        };
        let chosen = hypotheses.iter().find(|own| own.is_chosen);
        let stage_json = |(stage, test): &(&str, Option<Comparison>)| {
            test.as_ref()
                .map(|own| json!({"run": own.run.id, "marks": marks(stage, test), "overall": self.overall(own.run.id)}))
        };
        Ok(Explanation {
            label: Some((tone, tr!("cycle-state", state = state))),
            sentence: self.with_revision(
                chosen.map_or_else(
                    || tr!("cycle-nothing-chosen"),
                    |chosen| chosen.claim.clone(),
                ),
                self.last_test(cycle).as_ref(),
                cycle.confirmation.is_some(),
            ),
            checks: stages.iter().flat_map(staged).collect(),
            notes,
            tables: [
                table(
                    "cycle_runs",
                    ["stage", "run", "difference", "evidence", "overall"],
                    results,
                ),
                table("hypotheses", ["claim", "change", "fate"], considered),
                table("cycle_plan", ["field", "text"], plan),
            ]
            .into_iter()
            .flatten()
            .collect(),
            json: json!({"cycle": number, "state": state, "hypotheses": hypotheses, "tuning": stage_json(&stages[0]), "confirmation": stage_json(&stages[1])}),
            ..Explanation::default()
        })
    }
}
