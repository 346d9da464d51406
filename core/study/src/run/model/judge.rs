//! A model as a blind rater: what it is shown, and what each of its runs chose.

use sealbook_import::{CaseRow, CaseTable, Gap};
use sealbook_ledger::Problem;
use sealbook_ledger::versions::RulesVersion;
use sealbook_media::Media;
use serde_json::{Value, json};

use super::consensus::consensus_despite;
use super::sent::{SentMessage, SentPiece};
use super::{CallSubject, Caller, Judge, object_of, schema};
use crate::run::Run;
use crate::run::analysis::Score;
use crate::run::rating::{Question, RatingUnit, TIE, turned_round};

/// The position of an option.
type Choice = Result<usize, Gap>;

/// How often a judge disagrees with itself. Each is a count, and the total that it is out of.
#[derive(Default)]
pub struct Steadiness {
    /// Items whose runs gave different verdicts.
    pub unstable_items: [usize; 2],
    /// Runs whose choice depended on the order of a pair.
    pub order_dependent_runs: [usize; 2],
}

impl Run {
    fn judged(&self, metric: usize) -> Option<(&Judge, &Question)> {
        let metric = self.plan.metrics.get(metric)?;
        metric.judge.as_ref().zip(metric.question.as_ref())
    }

    fn judge(&self, metric: usize) -> (&Judge, &Question) {
        self.judged(metric).expect("a judged metric")
    }

    /// The outputs or pairs that a judge is shown.
    pub(crate) fn judged_units(&self, metric: usize) -> impl Iterator<Item = RatingUnit> {
        self.units(self.plan.metrics[metric].is_preference())
            .into_iter()
            .filter(|unit| self.is_to_be_rated(unit))
    }

    pub(super) fn verdicts_wanted(&self, metric: usize) -> Vec<CallSubject> {
        let (judge, _) = self.judge(metric);
        let mut subjects = Vec::new();
        for unit in self.judged_units(metric).flat_map(both_orders) {
            for run in 1..=judge.runs {
                subjects.push(CallSubject::Verdict {
                    metric,
                    unit: unit.clone(),
                    run,
                });
            }
        }
        subjects
    }

    pub(super) fn wants_verdict(&self, metric: usize, unit: &RatingUnit, run: u32) -> bool {
        let Some((judge, question)) = self.judged(metric) else {
            return false;
        };
        let is_planned = match unit.conditions.as_slice() {
            [first, second] => self.plan.contrasts_pair(first, second),
            _ => true,
        };
        is_planned
            && unit.conditions.len() == question.section().outputs()
            && self.can_show(unit)
            && (1..=judge.runs).contains(&run)
    }

    pub(super) fn judge_caller(&self, metric: usize) -> Caller {
        let (judge, question) = self.judge(metric);
        let mut fields = Vec::new();
        if judge.explains {
            fields.push(("analysis", json!({"type": "string"})));
        }
        let labels = question.options.iter().map(|option| option.label.as_str());
        fields.push(("answer", schema::choice_or_null(labels)));
        Caller {
            schema: Some(object_of(fields).to_string()),
            ..judge.call.clone()
        }
    }

    /// The item is JSON, so that no output can pose as the question or as another passage.
    pub(super) fn judge_messages(&self, metric: usize, unit: &RatingUnit) -> Vec<SentMessage> {
        let (judge, question) = self.judge(metric);
        let options: Vec<Value> = question
            .options
            .iter()
            .map(|option| json!({"label": option.label, "description": option.description}))
            .collect();
        let item = json!({
            "question": question.text,
            "instructions": question.instructions,
            "options": options,
            "passages": self.passages_for(question, unit),
            "reply_keys": if judge.explains { &["analysis", "answer"][..] } else { &["answer"] },
        });
        let item = sealbook_ledger::canonical(&item);
        let asked = match self.versions.rules {
            RulesVersion::V1 => SentMessage::user_text(item),
            RulesVersion::V2 => with_attachments(&item),
        };
        vec![SentMessage::System(judge.prompt.clone()), asked]
    }

    /// Refuses a case with media that a judge would be shown, and that its API does not take.
    pub(super) fn check_judges_take(
        &self,
        table: &CaseTable,
        row: &CaseRow,
    ) -> Result<(), Problem> {
        for (metric, judge) in self.plan.judges() {
            let question = self.plan.metrics[metric].question.as_ref();
            for name in question.iter().flat_map(|question| &question.show) {
                let shown = with_attachments(table.field(row, name).unwrap_or_default());
                judge.call.api().check_takes(&shown)?;
            }
        }
        Ok(())
    }

    pub(super) fn chosen_option(&self, metric: usize, reply: &Value) -> Option<usize> {
        let (_, question) = self.judge(metric);
        question
            .options
            .iter()
            .position(|option| reply["answer"] == option.label)
    }

    /// One run's option in each order shown, or why it has none, read in the unit's order. `None`
    /// until all are in.
    fn choices(&self, metric: usize, unit: &RatingUnit, run: u32) -> Option<Vec<Choice>> {
        let mut choices = Vec::new();
        for (unit, is_turned) in both_orders(unit.clone()).zip([false, true]) {
            let call = self
                .calls
                .get(&CallSubject::Verdict { metric, unit, run })?;
            choices.push(match call.reading.option {
                Some(option) if is_turned => Ok(turned_round(option)),
                Some(option) => Ok(option),
                None if call.reading.flaw.is_some() => Err(Gap::Unreadable),
                None => Err(Gap::CannotJudge),
            });
        }
        Some(choices)
    }

    /// Each run's verdict. `None` until all are in.
    fn verdicts(&self, metric: usize, unit: &RatingUnit) -> Option<Vec<Choice>> {
        let (judge, _) = self.judge(metric);
        let mut verdicts = Vec::new();
        for run in 1..=judge.runs {
            let choices = self.choices(metric, unit, run)?;
            verdicts.push(choices.into_iter().reduce(in_both_orders)?);
        }
        Some(verdicts)
    }

    /// How often a metric's judge disagrees with itself.
    pub fn steadiness(&self, metric: usize) -> Steadiness {
        let (judge, _) = self.judge(metric);
        let mut steadiness = Steadiness::default();
        for unit in self.judged_units(metric) {
            let verdicts = self.verdicts(metric, &unit).unwrap_or_default();
            let options: Vec<usize> = verdicts.into_iter().flatten().collect();
            if let Some(first) = options.first() {
                let is_unstable = options.iter().any(|option| option != first);
                tally(&mut steadiness.unstable_items, is_unstable);
            }

            for run in 1..=judge.runs {
                let choices = self.choices(metric, &unit, run).unwrap_or_default();
                if let [Ok(first), Ok(second)] = choices[..] {
                    tally(&mut steadiness.order_dependent_runs, first != second);
                }
            }
        }
        steadiness
    }

    /// An output's score, or a pair's win for its second condition. Runs that cannot judge are left
    /// out.
    pub(crate) fn judged_score(&self, metric: usize, unit: &RatingUnit) -> Option<Score> {
        let (judge, question) = self.judge(metric);
        let verdicts = self.verdicts(metric, unit)?;
        let options: Vec<usize> = verdicts.iter().filter_map(|verdict| verdict.ok()).collect();
        let unreadable = match self.versions.rules {
            RulesVersion::V1 => 0,
            RulesVersion::V2 => verdicts
                .iter()
                .filter(|verdict| **verdict == Err(Gap::Unreadable))
                .count(),
        };
        Some(match options[..] {
            [] if verdicts.contains(&Err(Gap::CannotJudge)) => Score::Null(Gap::CannotJudge),
            [] => Score::Null(Gap::Unreadable),
            _ => consensus_despite(unreadable, question, judge.rule, &options),
        })
    }
}

/// An item with a numbered mark for each image or clip, which then follows under its mark.
fn with_attachments(item: &str) -> SentMessage {
    let mark = |media: &Media, position: usize| {
        let kind = if media.format.is_image() {
            "image"
        } else {
            "audio"
        };
        format!("[{kind} {}]", position + 1)
    };
    let mut attached = Vec::new();
    let mut text = String::new();
    let mut start = 0;
    for (place, media) in Media::find_in(item) {
        text += &item[start..place.start];
        text += &mark(&media, attached.len());
        attached.push(media);
        start = place.end;
    }

    let mut pieces = vec![SentPiece::Text(text + &item[start..])];
    for (position, media) in attached.into_iter().enumerate() {
        pieces.push(SentPiece::Text(mark(&media, position)));
        pieces.push(SentPiece::Media(media));
    }
    SentMessage::User(pieces)
}

fn both_orders(unit: RatingUnit) -> impl Iterator<Item = RatingUnit> {
    let turned = RatingUnit {
        conditions: unit.conditions.iter().rev().cloned().collect(),
        ..unit.clone()
    };
    let orders = unit.conditions.len();
    [unit, turned].into_iter().take(orders)
}

/// Where a pair's two orders disagree, the run is a tie.
fn in_both_orders(first: Choice, second: Choice) -> Choice {
    let first = first?;
    Ok(if first == second? { first } else { TIE })
}

fn tally([hits, total]: &mut [usize; 2], is_hit: bool) {
    *hits += usize::from(is_hit);
    *total += 1;
}
