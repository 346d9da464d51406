//! Model calls in words: their settings, an estimate beforehand, what they used, and what went
//! oddly.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use sealbook_ledger::Result;
use sealbook_messages::{code, some_of, tr};
use sealbook_study::run::Run;
use sealbook_study::run::model::{Call, CallSubject, Caller, Work};
use sealbook_study::run::plan::Aspect;
use sealbook_study::wording::number::{fixed, percent, trimmed};
use sealbook_study::wording::plan::Fact;
use serde::{Deserialize, Serialize};

use super::Tally;

/// The calls that a run can make in its present state.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CallsView {
    pub work: Work,
    pub progress: Tally,
    pub endpoints: Vec<String>,
    pub has_prices: bool,
    /// What is still to come.
    pub estimate: Vec<Fact>,
    /// Pooled over the conditions.
    pub used: Vec<Fact>,
    /// The first open request of each condition or judge.
    pub samples: Vec<Fact>,
}

/// A rule of thumb for English. Other scripts take more tokens.
const BYTES_IN_TOKEN: f64 = 4.0;
/// For what a chat template adds.
const BYTES_AROUND_MESSAGE: usize = 30;
/// An estimate looks at about this many requests.
const SAMPLE: usize = 499;

/// How far this work has come, and what it has used: all that a running job needs to show.
pub fn calls_so_far(run: &Run, work: Work) -> (Tally, Vec<Fact>) {
    let total = run.subjects(work).len();
    (
        Tally {
            done: total - run.open_count(work),
            total,
        },
        used(run, work),
    )
}

/// Refused unless the run can do this work now.
pub fn calls(run: &Run, work: Work) -> Result<CallsView> {
    run.check_callable(work)?;
    let callers = run.callers_for(work);
    let (done, open): (Vec<_>, Vec<_>) = run
        .subjects(work)
        .into_iter()
        .partition(|own| run.is_answered(own));
    Ok(CallsView {
        work,
        progress: Tally {
            done: done.len(),
            total: done.len() + open.len(),
        },
        has_prices: callers.iter().all(|caller| caller.price.is_some()),
        endpoints: callers
            .into_iter()
            .map(|caller| caller.endpoint)
            .collect::<BTreeSet<_>>()
            .into_iter()
            .collect(),
        estimate: if open.is_empty() {
            vec![]
        } else {
            estimate(run, &open)
        },
        used: used(run, work),
        samples: if run.hides_contexts() {
            samples(&without_contexts(run), &open)
        } else {
            samples(run, &open)
        },
    })
}

pub(crate) fn estimate(run: &Run, open: &[CallSubject]) -> Vec<Fact> {
    // Neighbours, and no fixed stride, which could meet one condition only.
    let sample: Vec<&CallSubject> = open
        .chunks(32)
        .step_by(open.len().div_ceil(SAMPLE))
        .flatten()
        .collect();
    let mut input = 0.0;
    let mut output = 0.0;
    let mut costs = Some([0.0; 2]);
    for subject in &sample {
        let caller = run.caller_of(subject);
        let price = caller.price;
        let max_tokens = caller.output_budget();
        let bytes: usize = run
            .messages(subject)
            .iter()
            .map(|(_, text)| text.len() + BYTES_AROUND_MESSAGE)
            .sum();
        let tokens = (bytes as f64 / BYTES_IN_TOKEN) as u64;
        input += tokens as f64;
        output += f64::from(max_tokens);
        costs = (costs.zip(price)).map(|([lo, hi], price)| {
            [
                lo + price.of(tokens, 0),
                hi + price.of(tokens, max_tokens.into()),
            ]
        });
    }
    let scale = open.len() as f64 / sample.len() as f64;
    let [input, output] = [input, output].map(|tokens| (tokens * scale).round() as u64);
    let cost = costs.map_or_else(
        || tr!("calls-no-price"),
        |[lo, hi]| {
            tr!(
                "calls-cost-span",
                lo = money(lo * scale),
                hi = money(hi * scale)
            )
        },
    );
    facts([
        (
            tr!("calls-to-make"),
            Some(tr!(
                "calls-estimate",
                count = open.len(),
                input = input,
                output = output
            )),
        ),
        (tr!("calls-estimated-cost"), Some(cost)),
    ])
}

fn used(run: &Run, work: Work) -> Vec<Fact> {
    let calls = run.paid_calls().filter(|call| call.subject.work() == work);
    let counted: Vec<(u64, u64)> = calls
        .clone()
        .filter_map(|call| call.reading.input_tokens.zip(call.reading.output_tokens))
        .collect();
    let (input, output) = counted
        .iter()
        .fold((0, 0), |sum, tokens| (sum.0 + tokens.0, sum.1 + tokens.1));
    let uncounted = calls.clone().count() - counted.len();
    let made = tr!(
        "calls-used",
        count = counted.len(),
        input = input,
        output = output
    );
    facts([
        (tr!("calls-made"), (!counted.is_empty()).then_some(made)),
        (
            tr!("calls-spent"),
            calls
                .filter_map(|call| run.cost_of(call))
                .reduce(|sum, cost| sum + cost)
                .map(money),
        ),
        (
            tr!("calls-uncounted"),
            (uncounted > 0).then(|| uncounted.to_string()),
        ),
    ])
}

fn without_contexts(run: &Run) -> Run {
    let mut run = run.clone();
    let tables = run
        .case_files
        .iter_mut()
        .filter_map(|file| file.table.as_mut());
    let fields = tables
        .flat_map(|table| &mut Arc::make_mut(table).rows)
        .flat_map(|row| &mut row.fields);
    for (_, text) in fields.filter(|(name, _)| name.starts_with("input")) {
        *text = tr!("lab-context-hidden");
    }
    run
}

fn samples(run: &Run, open: &[CallSubject]) -> Vec<Fact> {
    let mut seen = BTreeSet::new();
    let sample = |subject: &CallSubject| {
        let name = match subject {
            CallSubject::Output(cell) => cell.condition.clone(),
            CallSubject::Verdict { metric, .. } => run.plan.metrics[*metric].name.clone(),
            CallSubject::Labels { stage, .. } => code(stage),
        };
        let text = || serde_json::to_string_pretty(&run.request(subject)).expect("plain data");
        seen.insert(name.clone()).then(|| Fact {
            name,
            value: super::changes::shortened(&text(), 6000),
        })
    };
    open.iter().filter_map(sample).collect()
}

fn facts<const N: usize>(facts: [(String, Option<String>); N]) -> Vec<Fact> {
    facts
        .into_iter()
        .filter_map(|(name, value)| {
            Some(Fact {
                name,
                value: value?,
            })
        })
        .collect()
}

fn money(amount: f64) -> String {
    trimmed(fixed(amount, if amount < 1.0 { 4 } else { 2 }))
}

pub(super) fn statements(run: &Run) -> impl Iterator<Item = String> {
    let (direct, batched): (Vec<_>, Vec<_>) = run
        .calls_for(Work::Generate)
        .partition(|call| call.endpoint.is_some());
    let found = [
        (!direct.is_empty()).then(|| tr!("statement-generated")),
        (!batched.is_empty()).then(|| tr!("statement-batch", count = batched.len())),
    ];
    found.into_iter().flatten()
}

pub(super) fn deviations(run: &Run) -> Vec<String> {
    let plan = &run.plan;
    let flaws = Work::ALL.iter().filter_map(|&work| {
        let calls: Vec<&Call> = run.calls_for(work).collect();
        let counts = Run::flaws_in_words(&calls);
        (!counts.is_empty()).then(|| tr!("deviation-flaws", work = code(&work), counts = counts))
    });
    let mut planned = plan.endpoints();
    planned.extend(run.labeller().map(|labeller| labeller.endpoint.clone()));
    planned.extend(
        run.corrections
            .iter()
            .map(|corrected| corrected.correction.to.endpoint.clone()),
    );
    let others: BTreeSet<&String> = run
        .calls
        .values()
        .filter_map(|call| call.endpoint.as_ref())
        .filter(|used| !planned.contains(*used))
        .collect();
    let aspects = Aspect::ALL
        .iter()
        .filter(|aspect| plan.generation.is_some() && plan.differs_in(**aspect));
    let aspects: Vec<String> = aspects
        .map(|aspect| tr!("aspect", aspect = code(aspect)))
        .collect();
    let single = plan.judges().filter(|(_, judge)| judge.runs == 1);
    // Said as soon as it is known, so that nobody pays for the rest in vain. Afterwards the verdict
    // says it.
    let conditions: Vec<&str> = plan
        .conditions
        .iter()
        .map(|condition| condition.name.as_str())
        .collect();
    let decisive = run
        .decisive_default(&conditions)
        .filter(|_| run.results().is_none());
    let moved = run.calls.values().filter(|call| call.schema_moved).count();
    flaws
        .chain(super::recovery::deviations(run))
        .chain(decisive.map(|default| default.sentence()))
        .chain((moved > 0).then(|| tr!("deviation-schema-moved", count = moved)))
        .chain(
            Work::ALL
                .iter()
                .flat_map(|work| answering_models(run, *work)),
        )
        .chain(
            (!others.is_empty())
                .then(|| tr!("deviation-other-endpoint", addresses = some_of(others))),
        )
        .chain(
            (aspects.len() > 1)
                .then(|| tr!("deviation-several-aspects", aspects = aspects.join(", "))),
        )
        .chain(
            single
                .map(|(metric, _)| tr!("deviation-single-run", metric = plan.metrics[metric].name)),
        )
        .collect()
}

/// Services move an alias to a newer model, and some local servers answer every name with the one
/// model they hold.
fn answering_models(run: &Run, work: Work) -> Vec<String> {
    let mut answered: BTreeMap<(String, String), BTreeSet<&String>> = BTreeMap::new();
    for call in run
        .calls_for(work)
        .filter(|call| call.reading.model.is_some())
    {
        let Caller {
            endpoint, model, ..
        } = run.caller_of(&call.subject);
        answered
            .entry((model, endpoint))
            .or_default()
            .extend(&call.reading.model);
    }
    let asked: BTreeSet<&String> = answered.keys().map(|(model, _)| model).collect();
    let all: BTreeSet<&&String> = answered.values().flatten().collect();
    let only = all
        .first()
        .filter(|_| work == Work::Generate && all.len() == 1 && asked.len() > 1);
    (answered.iter().filter(|(_, names)| names.len() > 1))
        .map(|((model, _), names)| {
            tr!(
                "deviation-model-changed",
                model = model,
                names = some_of(names)
            )
        })
        .chain(only.map(|name| tr!("deviation-same-model", name = name)))
        .collect()
}

/// How steady each judge was, between its runs and between the two orders of a pair.
pub(super) fn judge_findings(run: &Run) -> Vec<String> {
    let findings = run.plan.judges().flat_map(|(metric, judge)| {
        let name = &run.plan.metrics[metric].name;
        let steadiness = run.steadiness(metric);
        let [unstable, items] = steadiness.unstable_items;
        let [turned, pairs] = steadiness.order_dependent_runs;
        let share = percent(turned as f64 / pairs.max(1) as f64);
        [
            Some(tr!(
                "finding-judge",
                metric = name,
                model = judge.call.model,
                unstable = unstable,
                total = items
            )),
            (pairs > 0).then(|| {
                tr!(
                    "finding-judge-order",
                    metric = name,
                    share = share,
                    count = turned,
                    total = pairs
                )
            }),
        ]
    });
    findings.flatten().collect()
}
