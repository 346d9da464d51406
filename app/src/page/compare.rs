//! Quick compare: a table in, intervals out.

use sealbook_core::import::Purpose;
use sealbook_core::quick::Setup;
use sealbook_core::report::{Preview, Proposal};
use sealbook_core::{CompareOptions, Direction};

use super::client::call;
use super::importer::{Importer, Previewed, reading};
use super::prelude::*;
use super::results::Results;
use crate::preferences::keep;

const OPTIONS: &str = "compare";

/// Shows the results of the files in the compare tray.
pub fn open(options: CompareOptions) {
    keep(OPTIONS, Some(&options));
    Route::Compared.go();
}

fn state() -> (Bound<CompareOptions>, Previewed, Memo<Option<Setup>>) {
    let options: Bound<_> = remembered(OPTIONS.to_owned(), CompareOptions::default()).into();
    let preview = load(move || Request::PreviewCompare(options.get().into()));
    let reading = reading(preview);
    let setup = Memo::new(move |_| match reading.get()?.proposal {
        Proposal::Compare(setup) => Some(setup),
        _ => None,
    });
    (options, preview, setup)
}

#[component]
pub fn Files() -> impl IntoView {
    let (options, preview, setup) = state();
    // The files' names for conditions and metrics change with their columns' roles.
    let choices = options.map(|options| options.choices.clone(), |options, choices| options.choose(choices));
    let straight_on = move || {
        options.set(CompareOptions::default());
        spawn_local(async {
            let preview = call::<Option<Preview>>(Request::PreviewCompare(Box::default()), vec![]).await;
            if preview.is_ok_and(|preview| preview.is_some_and(|preview| preview.reading.is_ok())) {
                open(CompareOptions::default());
            }
        });
    };
    let has_files = Memo::new(move |_| preview.with(|preview| matches!(preview, Some(Ok(Some(_))))));
    let settings = move || {
        let content = view! {
            {move || setup.get().map(|setup| untrack(|| view! { <div class="fields">{roles(options, &setup)} {directions(options, &setup)}</div> }))}
            <div class="fields">
                {number_input(tr!("plan-alpha"), options.part(|options| &mut options.alpha))}
                {number_input(tr!("plan-resamples"), options.part(|options| &mut options.resamples))}
                {number_input(tr!("plan-seeds"), options.part(|options| &mut options.seeds))}
            </div>
            {help(tr!("plan-statistics-help"))}
            <div class="actions"><button class="primary" type="submit" disabled=move || setup.get().is_none()>{tr!("compare-show")}</button></div>
        };
        card(tr!("compare-settings"), form(content, move || open(options.peek())))
    };
    view! {
        {heading(tr!("compare-title"), tr!("compare-lead"))}
        <Importer tray=Tray::Compare purpose=Purpose::Compare choices preview on_filled=straight_on />
        <Show when=move || has_files.get()>{settings}</Show>
    }
}

#[component]
pub fn Compared() -> impl IntoView {
    let (options, preview, setup) = state();
    let has_no_files = Memo::new(move |_| preview.get() == Some(Ok(None)));
    let results = move || match has_no_files.get() {
        true => empty_state(
            tr!("compare-empty"),
            tr!("compare-lead"),
            link("button primary", tr!("compare-choose"), Route::Compare.href()),
        ),
        false => view! { <Results subject=Subject::Compare(options.get().into()) /> }.into_any(),
    };
    view! {
        <div class="title-row">
            {heading(tr!("compare-results"), String::new())}
            <div class="actions bottom">
                {move || setup.get().map(|setup| untrack(|| roles(options, &setup)))}
                {link("button", tr!("compare-change"), Route::Compare.href())}
            </div>
        </div>
        {results}
    }
}

fn roles(options: Bound<CompareOptions>, setup: &Setup) -> impl IntoView + use<> {
    let named = |name: &String| (name.clone(), name.clone());
    let Setup { baseline, primary, mut conditions, metrics } = setup.clone();
    conditions.sort();
    let baseline = options.map(move |_| baseline.clone(), |options, name| options.baseline = Some(name));
    let primary = options.map(move |_| primary.clone(), |options, name| options.primary = Some(name));
    (
        select(tr!("plan-baseline"), baseline, conditions.iter().map(named)),
        select(tr!("fact-primary"), primary, metrics.iter().map(|(name, _)| named(name))),
    )
}

fn directions(options: Bound<CompareOptions>, setup: &Setup) -> impl IntoView + use<> {
    let input = |(metric, direction): (String, Direction)| {
        let label = metric.clone();
        super::plan::direction_select(
            label,
            options
                .map(move |_| direction, move |options, chosen| _ = options.directions.insert(metric.clone(), chosen)),
        )
    };
    setup.metrics.iter().cloned().map(input).collect_view()
}
