//! Quick compare: a table in, intervals out.

use sealbook_core::quick::{Setup, parse_range};
use sealbook_core::view::{ImportProposal, Preview};
use sealbook_core::{CompareOptions, Direction};
use sealbook_import::ImportPurpose;
use sealbook_study::run::analysis::{IntervalKind, RaterRole};

use super::client::call;
use super::importer::{Importer, Previewed, reading};
use super::prelude::*;
use super::results::Results;
use crate::preferences::keep;

pub const OPTIONS: &str = "compare";

/// Shows the results of the files in the compare tray.
pub fn open(options: CompareOptions) {
    keep(OPTIONS, Some(&options));
    Route::Compared.go();
}

fn state() -> (Binding<CompareOptions>, Previewed, Memo<Option<Setup>>) {
    let options: Binding<_> = remembered(OPTIONS.to_owned(), CompareOptions::default()).into();
    let preview = load(move || Request::PreviewCompare(options.get().into()));
    let reading = reading(preview);
    let setup = Memo::new(move |_| match reading.get()?.proposal {
        ImportProposal::Compare(setup) => Some(setup),
        _ => None,
    });
    (options, preview, setup)
}

#[component]
pub fn Files() -> impl IntoView {
    let (options, preview, setup) = state();
    // The files' names for conditions and metrics change with their columns' roles.
    let choices = options.map(
        |options| options.choices.clone(),
        |options, choices| options.choose(choices),
    );
    let straight_on = move || {
        options.set(CompareOptions::default());
        spawn_local(async {
            let preview =
                call::<Option<Preview>>(Request::PreviewCompare(Box::default()), vec![]).await;
            if preview.is_ok_and(|preview| preview.is_some_and(|preview| preview.reading.is_ok())) {
                open(CompareOptions::default());
            }
        });
    };
    let has_files =
        Memo::new(move |_| preview.with(|preview| matches!(preview, Some(Ok(Some(_))))));
    let settings = move || {
        let content = view! {
            {move || setup.get().map(|setup| untrack(|| view! { <div class="fields">{roles(options, &setup)} {directions(options, setup.metrics.clone())}</div> }))}
            {move || setup.get().map(|setup| untrack(|| method(options, &setup)))}
            <div class="fields">
                {number_input(tr!("plan-alpha"), options.part(|options| &mut options.alpha))}
                {number_input(tr!("plan-resamples"), options.part(|options| &mut options.resamples))}
                {number_input(tr!("plan-seeds"), options.part(|options| &mut options.seeds))}
            </div>
            {help(tr!("plan-statistics-help"))}
            <div class="actions"><button class="primary" type="submit" disabled=move || setup.get().is_none()>{tr!("compare-show")}</button></div>
        };
        card(
            tr!("compare-settings"),
            form(content, move || open(options.peek())),
        )
    };
    view! {
        {heading(tr!("compare-title"), tr!("compare-lead"))}
        <Importer tray=UploadSlot::Compare purpose=ImportPurpose::Compare choices preview on_filled=straight_on />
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
            link(
                "button primary",
                tr!("compare-choose"),
                Route::Compare.href(),
            ),
        ),
        false => {
            let switches = ViewFn::from(move || {
                move || {
                    setup
                        .get()
                        .map(|setup| untrack(|| switches(options, &setup)))
                }
            });
            view! { <Results subject=ResultsSource::Compare(options.get().into()) switches /> }
                .into_any()
        }
    };
    view! {
        <div class="title-row">
            {heading(tr!("compare-results"), String::new())}
            <div class="actions bottom">
                {link("button", tr!("compare-change"), Route::Compare.href())}
            </div>
        </div>
        {results}
    }
}

/// What stands beside the headline: all that it rests on, and any direction that is not known or
/// was chosen here.
fn switches(options: Binding<CompareOptions>, setup: &Setup) -> impl IntoView + use<> {
    let stated = options.peek().directions;
    let mut metrics = setup.metrics.clone();
    metrics.retain(|(name, direction)| {
        direction.is_none() || stated.contains_key(name) || setup.primary.as_ref() == Some(name)
    });
    view! { <div class="fields">{roles(options, setup)} {directions(options, metrics)}</div> }
}

fn roles(options: Binding<CompareOptions>, setup: &Setup) -> impl IntoView + use<> {
    let Setup {
        baseline,
        primary,
        mut conditions,
        metrics,
        ..
    } = setup.clone();
    conditions.sort();
    let baseline = options.map(
        move |_| baseline.clone(),
        |options, name| options.baseline = name,
    );
    let primary = options.map(
        move |_| primary.clone(),
        |options, name| options.primary = name,
    );
    (
        choice(tr!("plan-baseline"), baseline, named(conditions)),
        choice(
            tr!("fact-primary"),
            primary,
            named(metrics.into_iter().map(|(name, _)| name)),
        ),
    )
}

fn directions(
    options: Binding<CompareOptions>,
    metrics: Vec<(String, Option<Direction>)>,
) -> impl IntoView {
    let input = |(metric, direction): (String, Option<Direction>)| {
        let label = tr!("compare-direction", metric = metric);
        let state = move |options: &mut CompareOptions, chosen: Option<Direction>| {
            options
                .directions
                .extend(chosen.map(|chosen| (metric.clone(), chosen)));
        };
        direction_choice(label, options.map(move |_| direction, state))
    };
    metrics.into_iter().map(input).collect_view()
}

pub fn direction_choice(label: String, value: Binding<Option<Direction>>) -> AnyView {
    let named = |direction| (direction, tr!("direction", direction = code(&direction)));
    choice(
        label,
        value,
        [Direction::Maximize, Direction::Minimize].map(named),
    )
}

/// It says "Choose…" for as long as nothing is known, so that no guess looks like a choice.
fn choice<T>(
    label: String,
    value: Binding<Option<T>>,
    options: impl IntoIterator<Item = (T, String)>,
) -> AnyView
where
    T: Clone + PartialEq + Send + Sync + 'static,
{
    let options: Vec<(Option<T>, String)> = options
        .into_iter()
        .map(|(value, name)| (Some(value), name))
        .collect();
    let is_unchosen = value.read(Option::is_none);
    let input = move || {
        let unchosen = is_unchosen.get().then(|| (None, tr!("import-choose")));
        select(
            label.clone(),
            value,
            unchosen.into_iter().chain(options.clone()),
        )
    };
    input.into_any()
}

/// What the intervals rest on.
fn method(options: Binding<CompareOptions>, setup: &Setup) -> impl IntoView + use<> {
    let kinds = IntervalKind::ALL
        .iter()
        .map(|kind| (*kind, tr!("plan-interval-kind", kind = code(kind))));
    let interval = select(
        tr!("compare-interval"),
        options.part(|options| &mut options.interval),
        kinds,
    );
    let raters = setup.has_raters.then(|| {
        let roles = RaterRole::ALL
            .iter()
            .map(|role| (*role, tr!("plan-raters-role", role = code(role))));
        select(
            tr!("plan-raters"),
            options.part(|options| &mut options.raters),
            roles,
        )
    });
    let ranges = setup
        .metrics
        .iter()
        .map(|(metric, _)| range(options, metric.clone()))
        .collect_view();
    view! {
        <div class="fields">{interval} {raters} {ranges}</div>
        {help(tr!("compare-range-help"))}
    }
}

/// It is applied on change and not on input, since the files are then read again and this field is
/// drawn anew.
fn range(options: Binding<CompareOptions>, metric: String) -> AnyView {
    let label = tr!("compare-range", metric = metric);
    let shown = options
        .peek()
        .ranges
        .get(&metric)
        .map(|[low, high]| format!("{low}:{high}"))
        .unwrap_or_default();
    let apply = move |input: web_sys::HtmlInputElement| {
        let ends = parse_range(&input.value());
        let is_valid = ends.is_some() || input.value().trim().is_empty();
        input.set_custom_validity(&if is_valid {
            String::new()
        } else {
            tr!("compare-range-malformed")
        });
        if !is_valid {
            return;
        }
        options.update(|options| {
            options.ranges.remove(&metric);
            options
                .ranges
                .extend(ends.map(|ends| (metric.clone(), ends)));
        });
    };
    field(
        label,
        view! { <input class="number" prop:value=shown on:change:target=move |event| apply(event.target()) /> },
    )
}
