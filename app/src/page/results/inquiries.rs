//! Further questions about a comparison. Each takes work, and so waits until its card is opened.

use std::collections::BTreeMap;

use sealbook_core::checks::{Inquiry, MINIMUM_SAMPLE, Tolerances};
use sealbook_core::view::ResultsView;

use crate::page::parts::explanation::answer;
use crate::page::prelude::*;

#[derive(Clone, Copy)]
struct ShownResults {
    report: StoredValue<ResultsView>,
    source: StoredValue<ResultsSource>,
}

#[component]
pub fn Inquiries(
    report: StoredValue<ResultsView>,
    source: StoredValue<ResultsSource>,
    candidate: RwSignal<String>,
) -> impl IntoView {
    let shown = ShownResults { report, source };
    let found = report.get_value();
    let candidates = found.candidates().len();
    let is_planned = !found.planned_slices.is_empty();
    let can_slice = is_planned || !found.slice_columns.is_empty();
    let is_incomplete = found.results.metrics.len() > 1
        && found
            .results
            .conditions
            .iter()
            .any(|mean| !mean.nulls.is_empty());
    view! {
        {shown.claims(candidate)}
        {(candidates > 1).then(|| {
            on_demand(
                tr!("leaderboard-title"),
                (3..10).contains(&candidates),
                move || shown.leaderboard(),
            )
        })}
        {can_slice.then(|| on_demand(tr!("slices-title"), is_planned, move || shown.slices()))}
        {is_incomplete
            .then(|| on_demand(tr!("correction-title"), false, move || shown.correction()))}
        {on_demand(tr!("regression-title"), false, move || shown.regression())}
    }
}

impl ShownResults {
    fn ask(self, inquiry: impl Fn() -> Inquiry + 'static) -> AnyView {
        answer(move || Inquire(self.source.get_value(), inquiry()))
    }

    fn primary(self) -> String {
        self.report.read_value().results.primary.clone()
    }

    fn metrics(self) -> Vec<String> {
        self.report
            .read_value()
            .results
            .metrics
            .iter()
            .map(|metric| metric.name.clone())
            .collect()
    }

    /// It starts at `first`, and is shown only if there is a choice.
    fn metric_choice(self, label: String, first: String) -> (RwSignal<String>, Option<AnyView>) {
        let metric = RwSignal::new(first);
        let all = self.metrics();
        (
            metric,
            (all.len() > 1).then(|| select(label, metric.into(), named(all))),
        )
    }

    fn claims(self, candidate: RwSignal<String>) -> AnyView {
        let knows_primary = self.report.read_value().knows_primary();
        let supported = knows_primary.then_some(move || self.supported_claim(&candidate.get()));
        card(
            tr!("claims-title"),
            (supported, self.claim_checker(candidate)),
        )
    }

    /// The strongest sentence that the data allow, or why there is none.
    fn supported_claim(self, candidate: &str) -> AnyView {
        let report = self.report.read_value();
        if let Some(line) = report.supported_claim(candidate) {
            return (help(tr!("claims-supported")), copyable(line)).into_any();
        }
        if !report.knows_baseline() {
            return help(tr!("claims-no-baseline"));
        }
        help(tr!(
            "claims-unsupported",
            candidate = candidate,
            metric = self.primary(),
            minimum = MINIMUM_SAMPLE
        ))
    }

    /// Holds a text of the user's against the data.
    fn claim_checker(self, candidate: RwSignal<String>) -> impl IntoView {
        let typed = RwSignal::new(String::new());
        let minimum = RwSignal::new(MINIMUM_SAMPLE);
        let sent = RwSignal::new(None::<(String, u32)>);
        let inputs = view! {
            {text_area(tr!("claims-text", metric = self.primary()), typed.into())}
            <div class="actions bottom">
                {number_input(tr!("claims-minimum"), Binding::from(minimum))}
                <button type="submit">{tr!("check-apply")}</button>
            </div>
        };
        let send = move || sent.set(Some((typed.get_untracked(), minimum.get_untracked())));
        let result = move || {
            let (text, minimum) = sent.get()?;
            Some(self.ask(move || Inquiry::Claims {
                text: text.clone(),
                candidate: candidate.get(),
                minimum,
            }))
        };
        view! {
            <details>
                <summary>{tr!("claims-own")}</summary>
                <div class="stack">{form(inputs, send)} {result}</div>
            </details>
        }
    }

    fn leaderboard(self) -> AnyView {
        let (metric, choice) = self.metric_choice(tr!("column-metric"), self.primary());
        view! {
            <div class="actions inline">{choice}</div>
            {self.ask(move || Inquiry::Leaderboard { metric: metric.get() })}
        }
        .into_any()
    }

    fn slices(self) -> AnyView {
        let ResultsView {
            planned_slices: mut columns,
            slice_columns,
            ..
        } = self.report.get_value();
        for name in slice_columns {
            if !columns.contains(&name) {
                columns.push(name);
            }
        }
        let column = RwSignal::new(columns[0].clone());
        let (metric, choice) = self.metric_choice(tr!("column-metric"), self.primary());
        view! {
            <div class="actions inline">
                {select(tr!("slices-column"), column.into(), named(columns))}
                {choice}
            </div>
            {self.ask(move || Inquiry::Slices { column: column.get(), metric: metric.get() })}
        }
        .into_any()
    }

    fn correction(self) -> AnyView {
        let means = self.report.read_value().results.conditions.clone();
        let sparsest = means
            .iter()
            .min_by_key(|mean| mean.n)
            .map(|mean| mean.metric.clone())
            .unwrap_or_default();
        let other = [self.primary()]
            .into_iter()
            .chain(self.metrics())
            .find(|name| *name != sparsest)
            .unwrap_or_default();
        let (judge, first) = self.metric_choice(tr!("correction-judge"), other);
        let (people, second) = self.metric_choice(tr!("correction-people"), sparsest);
        view! {
            {help(tr!("correction-lead"))}
            <div class="actions inline">{first} {second}</div>
            {self.ask(move || Inquiry::Correction { judge: judge.get(), people: people.get() })}
        }
        .into_any()
    }

    fn regression(self) -> AnyView {
        let typed: Binding<_> =
            RwSignal::new(BTreeMap::from([(self.primary(), "0".to_owned())])).into();
        let sent = RwSignal::new(Tolerances::default());
        let input = |metric: String| {
            text_input(
                tr!("regression-tolerance", metric = metric),
                typed.entry(Signal::stored(metric)),
            )
        };
        let inputs = view! {
            <div class="fields">{self.metrics().into_iter().map(input).collect_view()}</div>
            <div class="actions"><button type="submit">{tr!("check-apply")}</button></div>
        };
        let send = move || {
            let mut all = typed.peek();
            sent.set(Tolerances {
                primary: all.remove(&self.primary()),
                guardrails: all.into_iter().collect(),
            });
        };
        (
            help(tr!("regression-lead")),
            form(inputs, send),
            self.ask(move || Inquiry::Regression(sent.get())),
        )
            .into_any()
    }
}
