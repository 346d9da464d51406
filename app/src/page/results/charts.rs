//! The two charts. They are drawn here and not in the worker, since they follow the page's width and theme.

use leptos::html::Div;
use sealbook_core::report::chart::{Chart, Mark, Style};
use sealbook_core::report::{Report, Table};
use sealbook_core::run::analysis::Pareto;

use crate::page::download;
use crate::page::prelude::*;

#[component]
pub fn Forest(report: StoredValue<Report>) -> impl IntoView {
    let metric = RwSignal::new(report.read_value().primary());
    let draw = Callback::new(move |style| Some(report.read_value().forest_chart(metric.get(), style)));
    let table = Signal::derive(move || {
        Some([report.read_value().forest_table(metric.get()), report.read_value().contrasts_figures()])
    });
    view! {
        <Figure name="intervals" title=tr!("forest-title") explanation=tr!("forest-help") draw table>
            {(report.read_value().results.metrics.len() > 1).then(|| metric_select(tr!("column-metric"), report, metric))}
        </Figure>
    }
}

#[component]
pub fn Frontier(report: StoredValue<Report>, subject: StoredValue<Subject>) -> impl IntoView {
    let Some(cost) = report.read_value().usual_cost() else {
        return empty_state(tr!("pareto-title"), tr!("pareto-one-metric"), ());
    };
    let (x, y) = (RwSignal::new(cost), RwSignal::new(report.read_value().primary()));
    let found = load::<Pareto>(move || Request::Frontier(subject.get_value(), [x.get(), y.get()]));
    let draw =
        Callback::new(move |style| report.read_value().pareto_chart(&found.get()?.ok()?, [x.get(), y.get()], style));
    let table = Signal::derive(move || {
        let shown = report.read_value().frontier_table(&found.get()?.ok()?);
        Some([shown.clone(), shown])
    });
    let has_choice = report.read_value().results.metrics.len() > 2;
    let no_cases = |pareto: Pareto| (pareto.n == 0 || pareto.metrics.len() < 2).then(|| help(tr!("pareto-no-cases")));
    view! {
        <Figure name="pareto" title=tr!("pareto-title") explanation=tr!("pareto-help") draw table>
            {has_choice.then(|| (metric_select(tr!("pareto-y"), report, y), metric_select(tr!("pareto-x"), report, x)))}
            {loaded(found, no_cases)}
        </Figure>
    }
    .into_any()
}

pub fn metric_select(label: String, report: StoredValue<Report>, chosen: RwSignal<usize>) -> AnyView {
    select(
        label,
        chosen.into(),
        report.read_value().results.metrics.iter().map(|metric| metric.name.clone()).enumerate(),
    )
}

#[component]
fn Figure(
    name: &'static str,
    title: String,
    explanation: String,
    draw: Callback<Style, Option<Chart>>,
    /// As shown, and as exported.
    table: Signal<Option<[Table; 2]>>,
    children: Children,
) -> impl IntoView {
    let (frame, width, shows_table) = (NodeRef::<Div>::new(), RwSignal::new(0), RwSignal::new(false));
    let measure = move || _ = frame.get().map(|frame| width.set(frame.client_width().max(240) as u32));
    Effect::new(measure);
    let resizing = window_event_listener(leptos::ev::resize, move |_| untrack(measure));
    on_cleanup(move || resizing.remove());
    let label = title.clone();
    let picture = move || {
        let chart =
            draw.run(Style { width: Some(width.get()).filter(|width| *width > 0)?, is_dark: app().is_dark.get() })?;
        let mark = |Mark { x, y, text }| {
            let left = format!("{}px", (x - 110).clamp(0, (chart.width as i32 - 220).max(0)) - x);
            view! { <span class="mark" tabindex="0" style:left=format!("{x}px") style:top=format!("{y}px")><span class="tip" style:left=left>{text}</span></span> }
        };
        // plotters escapes the text that it draws.
        Some(
            view! { <div role="img" aria-label=label.clone() inner_html=chart.svg.clone()></div> {chart.marks.iter().cloned().map(mark).collect_view()} },
        )
    };
    let printed = move || untrack(|| draw.run(Style::PRINT));
    view! {
        <section class="card stack" data-chart=name>
            <div class="title-row inline">
                <h2>{title}</h2>
                <div class="tools">
                    <button class="quiet" aria-pressed=move || shows_table.get().to_string() on:click=move |_| shows_table.update(|shows| *shows = !*shows)>{tr!("chart-table")}</button>
                    {button("quiet", "SVG".to_owned(), move || _ = printed().map(|chart| download::svg(name, &chart)))}
                    {button("quiet", "PNG".to_owned(), move || _ = printed().map(|chart| download::png(name, chart)))}
                </div>
            </div>
            {help(explanation)}
            <div class="actions inline">{children()}</div>
            <div class="chart" node_ref=frame>
                {move || if shows_table.get() { table.get().map(|[shown, figures]| table_over(shown, figures)).into_any() } else { picture().into_any() }}
            </div>
        </section>
    }
}
