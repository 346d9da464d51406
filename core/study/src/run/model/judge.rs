//! A model as a blind rater: what it is shown, and how its runs become one score.

use sealbook_import::Gap;
use sealbook_ledger::versions::RulesVersion;
use serde_json::{Value, json};

use super::{CallSubject, Caller, Consensus, Judge, object_of};
use crate::run::Run;
use crate::run::analysis::Score;
use crate::run::plan::Contrasts;
use crate::run::rating::{Question, QuestionKind, RatingUnit};

/// The position of an option.
type Choice = Result<usize, Gap>;

/// Each as a count, and the total that it is out of.
#[derive(Default)]
pub struct Steadiness {
    pub unstable_items: [usize; 2],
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

    pub(super) fn verdicts_wanted(&self, metric: usize) -> impl Iterator<Item = CallSubject> {
        let runs = 1..=self.judge(metric).0.runs;
        let shown = self.judged_units(metric).flat_map(both_orders);
        shown.flat_map(move |unit| {
            runs.clone().map(move |run| CallSubject::Verdict {
                metric,
                unit: unit.clone(),
                run,
            })
        })
    }

    pub(super) fn wants_verdict(&self, metric: usize, unit: &RatingUnit, run: u32) -> bool {
        let Some((judge, question)) = self.judged(metric) else {
            return false;
        };
        let is_planned = match unit.conditions.as_slice() {
            [a, b] => {
                a != b
                    && (self.plan.contrasts == Contrasts::AllPairs
                        || [a, b].contains(&&self.plan.baseline))
            }
            _ => true,
        };
        is_planned
            && unit.conditions.len() == question.section().outputs()
            && self.can_show(unit)
            && (1..=judge.runs).contains(&run)
    }

    pub(super) fn judge_caller(&self, metric: usize) -> Caller {
        let (judge, question) = self.judge(metric);
        let labels: Vec<Value> = question
            .options
            .iter()
            .map(|option| option.label.as_str().into())
            .chain([Value::Null])
            .collect();
        let analysis = judge
            .explains
            .then(|| ("analysis", json!({"type": "string"})));
        let fields = analysis.into_iter().chain([(
            "answer",
            json!({"type": ["string", "null"], "enum": labels}),
        )]);
        Caller {
            schema: Some(object_of(fields).to_string()),
            ..judge.call.clone()
        }
    }

    /// The item is JSON, so that no output can pose as the question or as another passage.
    pub(super) fn judge_messages(
        &self,
        metric: usize,
        unit: &RatingUnit,
    ) -> Vec<(&'static str, String)> {
        let (judge, question) = self.judge(metric);
        let names: Vec<&str> = question.show.iter().map(String::as_str).collect();
        let options: Vec<Value> = question
            .options
            .iter()
            .map(|option| json!({"label": option.label, "description": option.description}))
            .collect();
        let item = json!({
            "question": question.text,
            "instructions": question.instructions,
            "options": options,
            "passages": self.passages(&names, unit),
            "reply_keys": if judge.explains { &["analysis", "answer"][..] } else { &["answer"] },
        });
        vec![
            ("system", judge.prompt.clone()),
            ("user", sealbook_ledger::canonical(&item)),
        ]
    }

    pub(super) fn chosen_option(&self, metric: usize, reply: &Value) -> Option<usize> {
        self.judge(metric)
            .1
            .options
            .iter()
            .position(|option| reply["answer"] == option.label)
    }

    /// One run's option in each order shown, or why it has none, read in the unit's order. `None`
    /// until all are in.
    fn choices(&self, metric: usize, unit: &RatingUnit, run: u32) -> Option<Vec<Choice>> {
        let choice = |(unit, is_turned): (RatingUnit, bool)| {
            let reading = &self
                .calls
                .get(&CallSubject::Verdict { metric, unit, run })?
                .reading;
            let option = reading.option.map(|option| {
                if is_turned && option < TIE {
                    1 - option
                } else {
                    option
                }
            });
            Some(option.ok_or(if reading.flaw.is_some() {
                Gap::Unreadable
            } else {
                Gap::CannotJudge
            }))
        };
        both_orders(unit.clone())
            .zip([false, true])
            .map(choice)
            .collect()
    }

    /// Each run's verdict. Where a pair's two orders disagree, the run is a tie.
    fn verdicts(&self, metric: usize, unit: &RatingUnit) -> Option<Vec<Choice>> {
        let agreed =
            |first: Choice, second: Choice| Ok(if first? == second? { first? } else { TIE });
        (1..=self.judge(metric).0.runs)
            .map(|run| self.choices(metric, unit, run)?.into_iter().reduce(agreed))
            .collect()
    }

    pub fn steadiness(&self, metric: usize) -> Steadiness {
        let mut found = Steadiness::default();
        let count = |[hits, total]: &mut [usize; 2], is_hit: bool| {
            (*hits, *total) = (*hits + usize::from(is_hit), *total + 1)
        };
        for unit in self.judged_units(metric) {
            let options: Vec<usize> = self
                .verdicts(metric, &unit)
                .into_iter()
                .flatten()
                .flatten()
                .collect();
            if let Some(first) = options.first() {
                count(
                    &mut found.unstable_items,
                    options.iter().any(|option| option != first),
                );
            }
            for choices in
                (1..=self.judge(metric).0.runs).filter_map(|run| self.choices(metric, &unit, run))
            {
                if let [Ok(first), Ok(second)] = choices[..] {
                    count(&mut found.order_dependent_runs, first != second);
                }
            }
        }
        found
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

/// A preference's third option.
const TIE: usize = 2;

fn both_orders(unit: RatingUnit) -> impl Iterator<Item = RatingUnit> {
    let turned = RatingUnit {
        conditions: unit.conditions.iter().rev().cloned().collect(),
        ..unit.clone()
    };
    let orders = unit.conditions.len();
    [unit, turned].into_iter().take(orders)
}

/// The score that the runs give whatever the unreadable ones chose. If that matters, there is none.
fn consensus_despite(
    unreadable: usize,
    question: &Question,
    rule: Consensus,
    options: &[usize],
) -> Score {
    let had_they_chosen = |option| {
        consensus(
            question,
            rule,
            &[options, &vec![option; unreadable]].concat(),
        )
    };
    let score = had_they_chosen(0);
    if (1..question.options.len()).all(|option| had_they_chosen(option) == score) {
        score
    } else {
        Score::Null(Gap::Unreadable)
    }
}

fn consensus(question: &Question, rule: Consensus, options: &[usize]) -> Score {
    let needed = if rule == Consensus::Majority {
        options.len() / 2 + 1
    } else {
        options.len()
    };
    let value = |option: &usize| {
        question.options[*option]
            .value
            .expect("a frozen question's options have values")
    };
    let agreed = options
        .iter()
        .find(|option| options.iter().filter(|other| other == option).count() >= needed);
    match question.kind {
        QuestionKind::Category => agreed
            .map(value)
            .map_or(Score::Null(Gap::RatersTied), Score::Value),
        QuestionKind::Preference => Score::Value(1.0 - agreed.map_or(0.5, value)),
        // The highest value that enough runs reach. Of yes and no, that is yes only if enough say
        // so.
        _ => {
            let mut values: Vec<f64> = options.iter().map(value).collect();
            values.sort_by(|a, b| b.total_cmp(a));
            Score::Value(values[needed - 1])
        }
    }
}

#[test]
fn runs_combine_by_the_rule() {
    use Consensus::*;
    use QuestionKind::*;
    let samples: [(_, _, &[usize], _); 11] = [
        (YesNo, Majority, &[0, 1, 0], Some(1.0)),
        (YesNo, Majority, &[0, 1], Some(0.0)),
        (YesNo, Unanimous, &[0, 1, 0], Some(0.0)),
        (YesNo, Unanimous, &[0, 0, 0], Some(1.0)),
        (Scale, Majority, &[2, 0, 1], Some(0.5)),
        (Scale, Unanimous, &[0, 0, 1], Some(0.5)),
        (Category, Majority, &[0, 1, 2], None),
        (Category, Majority, &[0, 2, 0], Some(1.0)),
        (Preference, Majority, &[1, 1, 0], Some(1.0)),
        (Preference, Majority, &[1, 0], Some(0.5)),
        (Preference, Unanimous, &[0, 0, 1], Some(0.5)),
    ];
    for (kind, rule, options, expected) in samples {
        let question = Question {
            kind,
            ..Question::default()
        }
        .settled(&crate::run::phrases::PhraseNames);
        assert_eq!(
            consensus(&question, rule, options).value(),
            expected,
            "{kind:?} {rule:?} {options:?}"
        );
    }
}

#[test]
fn unreadable_runs_decide_no_score() {
    let question = Question {
        kind: QuestionKind::YesNo,
        ..Question::default()
    }
    .settled(&crate::run::phrases::PhraseNames);
    let score = |rule, options: &[usize]| {
        consensus_despite(3 - options.len(), &question, rule, options).value()
    };
    assert_eq!(score(Consensus::Majority, &[0, 0]), Some(1.0));
    assert_eq!(score(Consensus::Majority, &[0, 1]), None);
    assert_eq!(score(Consensus::Majority, &[0]), None);
    assert_eq!(score(Consensus::Unanimous, &[0, 0]), None);
    assert_eq!(score(Consensus::Unanimous, &[1]), Some(0.0));
}
