//! What a quick compare had to assume, and how to ask for it.
//!
//! A question is a [`Problem`] whose `command` has a line of flags for each answer.

use sealbook_import::is_cost_like;
use sealbook_ledger::{Problem, bad_input};
use sealbook_messages::shell::flag;
use sealbook_messages::some_of;

use super::ResultsView;

impl ResultsView {
    /// Whether it is known which way a metric is better. Where it is not, nothing may be called
    /// better or worse.
    pub fn knows_direction(&self, metric: &str) -> bool {
        self.results
            .assumed
            .as_ref()
            .is_none_or(|assumed| !assumed.directions.iter().any(|name| name == metric))
    }

    /// Whether the primary metric was stated or evident, and not guessed.
    pub fn knows_primary(&self) -> bool {
        self.results
            .assumed
            .as_ref()
            .is_none_or(|assumed| !assumed.primary)
    }

    /// Whether the baseline was stated or evident, and not guessed.
    pub fn knows_baseline(&self) -> bool {
        self.results
            .assumed
            .as_ref()
            .is_none_or(|assumed| !assumed.baseline)
    }

    /// All that a verdict on the primary metric, and on these others, would have to guess.
    pub fn open_questions(&self, others: &[&str]) -> Vec<Problem> {
        let mut questions = Vec::from_iter(self.baseline_question());
        let mut metrics = others.to_vec();
        if self.knows_primary() {
            metrics.push(&self.results.primary);
        } else {
            questions.push(self.primary_question(others));
        }
        metrics.sort_unstable();
        metrics.dedup();
        let undirected = metrics
            .into_iter()
            .filter(|metric| !self.knows_direction(metric));
        questions.extend(undirected.map(|metric| self.direction_question(metric)));
        questions
    }

    /// The problem for whatever cannot be answered without a metric's direction.
    pub fn direction_question(&self, metric: &str) -> Problem {
        with_answers(
            bad_input!("direction-unknown", metric = metric),
            direction_flags(metric).into(),
        )
    }

    pub(crate) fn baseline_question(&self) -> Option<Problem> {
        let conditions = &self
            .results
            .assumed
            .as_ref()
            .filter(|assumed| assumed.baseline)?
            .possible_baselines;
        let answers = conditions
            .iter()
            .map(|name| flag("--baseline", name))
            .collect();
        Some(with_answers(
            bad_input!("baseline-unknown", known = some_of(conditions)),
            answers,
        ))
    }

    /// An answer settles the metric's direction too, unless that is `asked` by itself.
    fn primary_question(&self, asked: &[&str]) -> Problem {
        let mut metrics: Vec<&String> = self
            .results
            .metrics
            .iter()
            .map(|metric| &metric.name)
            .collect();
        metrics.sort_by_key(|name| (is_cost_like(name), !self.knows_direction(name)));
        let mut answers = Vec::new();
        for &metric in &metrics {
            let primary = flag("--primary", metric);
            if self.knows_direction(metric) || asked.contains(&metric.as_str()) {
                answers.push(primary);
            } else {
                answers.extend(
                    direction_flags(metric).map(|direction| format!("{primary} {direction}")),
                );
            }
        }
        with_answers(
            bad_input!("primary-unknown", known = some_of(metrics)),
            answers,
        )
    }
}

fn with_answers(mut question: Problem, answers: Vec<String>) -> Problem {
    question.command = Some(answers.join("\n"));
    question
}

fn direction_flags(metric: &str) -> [String; 2] {
    [flag("--maximize", metric), flag("--minimize", metric)]
}
