//! Which systems are compared, and with which baseline.

use sealbook_import::{ColumnRole, named_baseline};
use sealbook_ledger::{Problem, Result, bad_input, try_each};
use sealbook_messages::shell::flag;
use sealbook_messages::some_of;
use sealbook_study::run::analysis::{IntervalKind, settings_problems};

use crate::quick::CompareOptions;
use crate::results::find_name;

pub(super) struct ChosenSystems {
    /// Positions among the table's systems, in order.
    pub systems: Vec<usize>,
    /// A position in `systems`. A ranking needs none.
    pub baseline: Option<usize>,
    /// The baseline is only the first of two by name.
    pub is_assumed: bool,
}

impl ChosenSystems {
    /// Without candidates, all the systems. With them, only those and the baseline.
    pub fn new(names: &[String], options: &CompareOptions) -> Result<Self> {
        refuse_options_of_scores(options)?;
        let problems = settings_problems(
            names.len(),
            options.alpha,
            options.resamples,
            &options.seeds,
        );
        Problem::unless_empty(problems)?;

        let position = |name: &String| {
            find_name(names, name).ok_or_else(|| {
                bad_input!(
                    "unknown-condition",
                    condition = name,
                    known = some_of(names)
                )
            })
        };
        let candidates = try_each(&options.candidates, position)?;
        let mut others: Vec<usize> = (0..names.len()).collect();
        others.retain(|system| !candidates.contains(system));
        if others.is_empty() {
            others.clone_from(&candidates);
        }
        let other_names: Vec<&str> = others.iter().map(|&other| names[other].as_str()).collect();
        let known = match (&options.baseline, others.as_slice()) {
            (Some(name), _) => Some(position(name)?),
            (None, [only]) => Some(*only),
            (None, _) => named_baseline(&other_names).map(|found| others[found]),
        };

        let mut systems: Vec<usize> = (0..names.len()).collect();
        if !candidates.is_empty() {
            systems.retain(|system| candidates.contains(system) || known == Some(*system));
        }
        if let [only] = systems[..] {
            return Err(match known {
                Some(_) => bad_input!("one-condition", condition = names[only]).without_remedy(),
                None => baseline_question(&other_names),
            });
        }
        let is_assumed = known.is_none() && systems.len() == 2;
        let baseline = systems.iter().position(|system| known == Some(*system));
        Ok(Self {
            systems,
            baseline: baseline.or(is_assumed.then_some(0)),
            is_assumed,
        })
    }
}

pub(super) fn baseline_question(names: &[impl AsRef<str>]) -> Problem {
    let answer = |name: &_| flag("--baseline", AsRef::<str>::as_ref(name));
    let answers: Vec<String> = names.iter().map(answer).collect();
    let mut question = bad_input!("baseline-unknown", known = some_of(names));
    question.command = Some(answers.join("\n"));
    question
}

/// An option that would be passed over in silence is refused.
fn refuse_options_of_scores(options: &CompareOptions) -> Result<()> {
    let choices = &options.choices;
    let has_role = |role| choices.roles.values().any(|stated| *stated == role);
    let flags = [
        ("--primary", options.primary.is_some()),
        ("--minimize, --maximize", !options.directions.is_empty()),
        ("--range", !options.ranges.is_empty()),
        ("--interval", options.interval != IntervalKind::Bayesian),
        ("--metric", !choices.metrics.is_empty()),
        ("--metric-from", !choices.metric_columns.is_empty()),
        ("--as", !choices.conditions.is_empty()),
        ("--score", has_role(ColumnRole::Score)),
        ("--condition", has_role(ColumnRole::Condition)),
    ];
    match flags.into_iter().find(|(_, is_given)| *is_given) {
        Some((flag, _)) => Err(bad_input!("votes-flag-of-scores", flag = flag)),
        None => Ok(()),
    }
}
