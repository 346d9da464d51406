//! Generating a run's outputs, or calling its judges.

use sealbook_core::view::{CallsView, Tally};
use sealbook_import::ImportPurpose;
use sealbook_study::run::model::{JobOptions, Work};
use sealbook_study::wording::plan::Fact;

use super::Seen;
use crate::page::download;
use crate::page::prelude::*;

/// `None` once every call has its reply.
pub fn card_of(seen: Seen, calls: &CallsView) -> Option<AnyView> {
    let calls = Some(calls.clone()).filter(|calls| calls.progress.done < calls.progress.total)?;
    let title = tr!("calls-title", work = code(&calls.work));
    let is_running = Memo::new(move |_| {
        app()
            .calling
            .get()
            .is_some_and(|job| job.place == seen.place)
    });
    let content = move || {
        if is_running.get() {
            progress()
        } else {
            untrack(|| start_form(seen, calls.clone()))
        }
    };
    Some(card(title, content))
}

pub fn progress() -> AnyView {
    let job = || app().calling.get();
    let counts = move || {
        job().map(|job| {
            tally(
                tr!("calls-made"),
                Tally {
                    done: job.status.done,
                    total: job.status.total,
                },
            )
        })
    };
    let state = move || match job()? {
        job if job.is_stopping => Some(tr!("calls-stopping")),
        job => job
            .status
            .waiting
            .map(|cause| tr!("calls-waiting", cause = cause)),
    };
    let so_far = move || {
        let job = job()?;
        let (replies, used) = job.so_far?;
        let earlier =
            (replies.total != job.status.total).then(|| tally(tr!("calls-of-run"), replies));
        Some((earlier, fact_list(used)))
    };
    view! {
        {counts}
        {so_far}
        <p aria-live="polite">{state}</p>
        <div class="actions">{button("", tr!("calls-stop"), || act(Request::StopCalls, vec![], |()| ()))} {help(tr!("calls-running-help"))}</div>
    }
    .into_any()
}

/// What the user last chose for a run's calls. Keys are never part of it.
#[derive(Clone, Default, PartialEq, serde::Serialize, serde::Deserialize)]
struct Chosen {
    concurrency: u32,
    budget: Option<f64>,
    addresses: std::collections::BTreeMap<String, String>,
}

fn start_form(seen: Seen, calls: CallsView) -> AnyView {
    let CallsView {
        work,
        endpoints,
        has_prices,
        estimate,
        samples,
        ..
    } = calls;
    // What was chosen for an endpoint that has since been corrected must not come back.
    let planned = endpoints.join(" ");
    let addresses = endpoints
        .iter()
        .map(|endpoint| (endpoint.clone(), endpoint.clone()))
        .collect();
    let usual = Chosen {
        concurrency: JobOptions::CONCURRENCY,
        budget: None,
        addresses,
    };
    let Place { study, run } = seen.place;
    let chosen: Binding<_> = remembered(
        format!("calls/{study}/{run}/{}/{planned}", code(&work)),
        usual,
    )
    .into();
    let (keys, limit): (Binding<_>, Binding<_>) = (app().keys.into(), RwSignal::new(None).into());

    let endpoint = move |planned: String| {
        let address = chosen
            .part(|chosen| &mut chosen.addresses)
            .entry(Signal::stored(planned));
        // A key belongs to the address that it was typed for, and does not follow a change to
        // another.
        let key = keys.entry(Signal::derive(move || address.get().trim().to_owned()));
        view! { <div class="fields">{text_input(tr!("plan-endpoint"), address)} {explained(secret_input(tr!("calls-key"), key), tr!("calls-key-help"))}</div> }
    };
    let facts = estimate.clone();
    let confirm = move || {
        let Chosen {
            concurrency,
            budget,
            mut addresses,
        } = chosen.peek();
        for address in addresses.values_mut() {
            *address = address.trim().to_owned();
        }
        let keys = addresses
            .iter()
            .filter_map(|(planned, address)| Some((planned.clone(), keys.peek().remove(address)?)));
        let options = JobOptions {
            work,
            keys: keys.collect(),
            addresses,
            concurrency,
            budget,
            limit: limit.peek(),
        };
        let sent = options.addresses.iter().map(|(planned, address)| Fact {
            name: tr!("plan-endpoint"),
            value: tr!(
                "calls-sent-to",
                address = address,
                key = if options.keys.contains_key(planned) {
                    "yes"
                } else {
                    "no"
                }
            ),
        });
        let limit = options.limit.map(|limit| Fact {
            name: tr!("calls-limit"),
            value: limit.to_string(),
        });
        let facts = sent.chain(facts.clone()).chain(limit).collect();
        let start = move |_| {
            act(
                Request::StartCalls(seen.place, options.clone()),
                vec![],
                |()| (),
            )
        };
        Confirmation {
            facts,
            ..Confirmation::new(
                tr!("calls-start", work = code(&work)),
                tr!("calls-confirm"),
                start,
            )
        }
        .ask();
    };
    let sample = |Fact { name, value }| view! { <h3>{name}</h3> <pre class="well" tabindex="0">{value}</pre> };
    let content = view! {
        {fact_list(estimate)}
        {endpoints.into_iter().map(endpoint).collect_view()}
        <div class="fields">
            {explained(number_input(tr!("calls-concurrency"), chosen.part(|chosen| &mut chosen.concurrency)), tr!("calls-concurrency-help"))}
            {explained(number_input::<Option<u32>>(tr!("calls-limit"), limit), tr!("calls-limit-help"))}
            {has_prices.then(|| explained(number_input(tr!("calls-budget"), chosen.part(|chosen| &mut chosen.budget)), tr!("calls-budget-help")))}
        </div>
        <details><summary>{tr!("calls-samples")}</summary> <div class="stack">{samples.into_iter().map(sample).collect_view()}</div></details>
        {(work == Work::Generate).then(|| batch(seen))}
        <div class="actions"><button class="primary" type="submit">{tr!("calls-start", work = code(&work))}</button></div>
    };
    form(content, confirm)
}

fn batch(seen: Seen) -> AnyView {
    view! {
        <details>
            <summary>{tr!("batch-title")}</summary>
            <div class="stack">
                {help(tr!("batch-help"))}
                <div class="actions">
                    {button("", tr!("batch-download"), move || download::from_worker(Request::BatchRequests(seen.place), vec![]))}
                    {seen.link("button", tr!("batch-add"), Tab::Import(ImportPurpose::Outputs))}
                </div>
            </div>
        </details>
    }
    .into_any()
}

pub fn log_button(place: Place) -> AnyView {
    button("quiet", tr!("calls-download"), move || {
        download::from_worker(Request::CallLog(place), vec![])
    })
}
