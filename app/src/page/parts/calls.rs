//! Generating a run's outputs, or calling its judges.

use std::collections::{BTreeMap, BTreeSet};

use sealbook_core::view::{CallsView, Tally};
use sealbook_core::wording::plan::Fact;
use sealbook_import::ImportPurpose;
use sealbook_study::run::model::{JobOptions, Work};
use serde::{Deserialize, Serialize};

use crate::page::prelude::*;

/// The form that starts a run's calls, and then their progress. `None` once each has its reply.
pub fn calls_card(seen: Seen, calls: &CallsView) -> Option<AnyView> {
    if calls.progress.done >= calls.progress.total {
        return None;
    }
    let title = tr!("calls-title", work = code(&calls.work));
    let calls = calls.clone();
    let running = running_work(move |place| place == seen.place);
    let is_running = Memo::new(move |_| running.get().is_some());
    let content = move || {
        if is_running.get() {
            calls_progress()
        } else {
            untrack(|| start_form(seen, calls.clone()))
        }
    };
    Some(card(title, content))
}

/// What this tab's job is doing, for as long as it is at a place that passes the test.
pub fn running_work(is_here: impl Fn(Place) -> bool + Send + Sync + 'static) -> Memo<Option<Work>> {
    Memo::new(move |_| {
        let job = app().calling.get()?;
        is_here(job.place).then_some(job.work)
    })
}

/// How far this tab's job has come, and the button that stops it.
pub fn calls_progress() -> AnyView {
    let job = app().calling;
    view! {
        {move || job.get().and_then(calls_made)}
        {move || job.get().and_then(run_so_far)}
        <p aria-live="polite">{move || job.get().and_then(reason_to_wait)}</p>
        <div class="actions">
            {button("", tr!("calls-stop"), || act(StopCalls, drop))}
            {help(tr!("calls-running-help"))}
        </div>
    }
    .into_any()
}

fn calls_made(job: Calling) -> Option<AnyView> {
    let made = Tally {
        done: job.status.done,
        total: job.status.total,
    };
    (made.total > 0).then(|| tally(tr!("calls-made"), made))
}

fn run_so_far(job: Calling) -> Option<impl IntoView> {
    let (replies, used) = job.so_far?;
    let has_earlier_calls = replies.total != job.status.total;
    let of_run = has_earlier_calls.then(|| tally(tr!("calls-of-run"), replies));
    Some((of_run, fact_list(used)))
}

fn reason_to_wait(job: Calling) -> Option<String> {
    if job.is_stopping {
        return Some(tr!("calls-stopping"));
    }
    let cause = job.status.waiting?;
    Some(tr!("calls-waiting", cause = cause))
}

/// The usual options for calls that go to these endpoints as they are planned.
pub fn job_options(endpoints: &[String], keys: BTreeMap<String, String>) -> JobOptions {
    JobOptions {
        work: Work::Generate,
        addresses: named(endpoints.to_vec()).into_iter().collect(),
        keys,
        http_hosts: Vec::new(),
        concurrency: JobOptions::CONCURRENCY,
        budget: None,
        limit: None,
    }
}

/// The keys that were typed for these endpoints, and no others.
pub fn keys_for(endpoints: &[String]) -> BTreeMap<String, String> {
    let mut keys = app().keys.get_untracked();
    keys.retain(|endpoint, _| endpoints.contains(endpoint));
    keys
}

/// For a confirmation: where calls will go, and whether a key goes with them.
pub fn destination(address: &str, has_key: bool) -> Fact {
    let key = if has_key { "yes" } else { "no" };
    Fact {
        name: tr!("plan-endpoint"),
        value: tr!("calls-sent-to", address = address, key = key),
    }
}

/// A key belongs to the address that it was typed for, and does not follow a change to another.
pub fn key_input(label: String, address: Signal<String>) -> AnyView {
    let key = Binding::from(app().keys).entry(address);
    explained(secret_input(label, key), tr!("calls-key-help"))
}

/// What the user last chose for a run's calls. Keys are never part of it.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct CallChoices {
    concurrency: u32,
    budget: Option<f64>,
    addresses: BTreeMap<String, String>,
}

impl CallChoices {
    /// Where the choices for these calls are kept.
    pub fn key(place: Place, calls: &CallsView) -> String {
        // What was chosen for an endpoint that has since been corrected must not come back.
        let planned = calls.endpoints.join(" ");
        format!("calls/{}/{}/{planned}", place.path(), code(&calls.work))
    }

    /// Where those for all the run's calls are kept, which each kind of call starts from.
    pub fn key_of_run(place: Place) -> String {
        format!("calls/{}/all", place.path())
    }

    /// The inputs for those of the whole run.
    pub fn limit_fields(place: Place, has_prices: bool) -> AnyView {
        let chosen = remembered(Self::key_of_run(place), Self::usual());
        field_row(limit_inputs(chosen.into(), has_prices))
    }

    /// The options for calls to these endpoints, with the choices that are kept under `key`.
    pub fn options_for(place: Place, key: &str, endpoints: BTreeSet<String>) -> JobOptions {
        let mut chosen = recall(key).unwrap_or_else(|| Self::of_run(place));
        for planned in endpoints {
            chosen.addresses.entry(planned.clone()).or_insert(planned);
        }
        chosen.into_options(Work::Generate, None)
    }

    fn usual() -> Self {
        Self {
            concurrency: JobOptions::CONCURRENCY,
            budget: None,
            addresses: BTreeMap::new(),
        }
    }

    fn of_run(place: Place) -> Self {
        recall(&Self::key_of_run(place)).unwrap_or_else(Self::usual)
    }

    fn remembered(place: Place, calls: &CallsView) -> Binding<Self> {
        let usual = Self {
            addresses: named(calls.endpoints.clone()).into_iter().collect(),
            ..Self::of_run(place)
        };
        remembered(Self::key(place, calls), usual).into()
    }

    fn into_options(self, work: Work, limit: Option<u32>) -> JobOptions {
        let typed_keys = app().keys.get_untracked();
        let mut addresses = self.addresses;
        let mut keys = BTreeMap::new();
        for (planned, address) in &mut addresses {
            *address = address.trim().to_owned();
            if let Some(key) = typed_keys.get(address) {
                keys.insert(planned.clone(), key.clone());
            }
        }
        JobOptions {
            work,
            keys,
            addresses,
            http_hosts: Vec::new(),
            concurrency: self.concurrency,
            budget: self.budget,
            limit,
        }
    }
}

fn start_form(seen: Seen, calls: CallsView) -> AnyView {
    let work = calls.work;
    let chosen = CallChoices::remembered(seen.place, &calls);
    let limit = Binding::from(RwSignal::new(None));
    let addresses = chosen.part(|chosen| &mut chosen.addresses);
    let endpoints = calls
        .endpoints
        .into_iter()
        .map(|planned| endpoint_fields(addresses.entry(Signal::stored(planned))));

    let content = view! {
        {fact_list(calls.estimate.clone())}
        {endpoints.collect_view()}
        <div class="fields">
            {limit_inputs(chosen, calls.has_prices)}
            {explained(number_input(tr!("calls-limit"), limit), tr!("calls-limit-help"))}
        </div>
        <details>
            <summary>{tr!("calls-samples")}</summary>
            <div class="stack">
                {calls
                    .samples
                    .into_iter()
                    .map(|sample| titled_text(sample.name, sample.value))
                    .collect_view()}
            </div>
        </details>
        {(work == Work::Generate).then(|| batch(seen))}
        <div class="actions">
            <button class="primary" type="submit">{tr!("calls-start", work = code(&work))}</button>
        </div>
    };
    form(content, move || {
        let options = chosen.peek().into_options(work, limit.peek());
        confirm_start(seen.place, options, &calls.estimate);
    })
}

fn limit_inputs(chosen: Binding<CallChoices>, has_prices: bool) -> AnyView {
    let concurrency = chosen.part(|chosen| &mut chosen.concurrency);
    let concurrency = number_input(tr!("calls-concurrency"), concurrency);
    let budget = has_prices.then(|| {
        let input = number_input(
            tr!("calls-budget"),
            chosen.part(|chosen| &mut chosen.budget),
        );
        explained(input, tr!("calls-budget-help"))
    });
    (
        explained(concurrency, tr!("calls-concurrency-help")),
        budget,
    )
        .into_any()
}

fn endpoint_fields(address: Binding<String>) -> AnyView {
    let trimmed = Signal::derive(move || address.get().trim().to_owned());
    field_row((
        text_input(tr!("plan-endpoint"), address),
        key_input(tr!("calls-key"), trimmed),
    ))
}

fn confirm_start(place: Place, options: JobOptions, estimate: &[Fact]) {
    let mut facts = Vec::new();
    for (planned, address) in &options.addresses {
        facts.push(destination(address, options.keys.contains_key(planned)));
    }
    facts.extend_from_slice(estimate);
    if let Some(limit) = options.limit {
        facts.push(Fact {
            name: tr!("calls-limit"),
            value: limit.to_string(),
        });
    }

    let action = tr!("calls-start", work = code(&options.work));
    let start = move |_| act(StartCalls(place, options.clone()), drop);
    Confirmation::new(action, tr!("calls-confirm"), start)
        .with_facts(facts)
        .ask();
}

fn batch(seen: Seen) -> AnyView {
    view! {
        <details>
            <summary>{tr!("batch-title")}</summary>
            <div class="stack">
                {help(tr!("batch-help"))}
                <div class="actions">
                    {button("", tr!("batch-download"), move || {
                        download::from_worker(WriteBatchRequests(seen.place))
                    })}
                    {seen.link("button", tr!("batch-add"), Tab::Import(ImportPurpose::Outputs))}
                </div>
            </div>
        </details>
    }
    .into_any()
}

pub fn call_log_button(place: Place) -> AnyView {
    button("quiet", tr!("calls-download"), move || {
        download::from_worker(WriteCallLog(place))
    })
}
