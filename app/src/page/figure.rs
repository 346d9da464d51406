//! A chart with its tools. It is drawn here and not in the worker, since it follows the page's
//! width and theme.

use leptos::html::Div;
use sealbook_core::view::TextTable;
use sealbook_core::view::chart::{Chart, ChartTip, Style};

use super::download;
use super::prelude::*;

#[component]
pub fn Figure(
    name: &'static str,
    title: String,
    explanation: String,
    draw: Callback<Style, Option<Chart>>,
    /// As shown, and as exported.
    table: Signal<Option<[TextTable; 2]>>,
    #[prop(optional)] children: Option<Children>,
    /// Inside another card.
    #[prop(optional)]
    is_inner: bool,
) -> impl IntoView {
    let frame = NodeRef::<Div>::new();
    let width = RwSignal::new(0);
    let shows_table = RwSignal::new(false);
    let measure = move || {
        _ = frame
            .get()
            .map(|frame| width.set(frame.client_width().max(240) as u32))
    };
    Effect::new(measure);
    let resizing = window_event_listener(leptos::ev::resize, move |_| untrack(measure));
    on_cleanup(move || resizing.remove());
    let label = title.clone();
    let picture = move || {
        let chart = draw.run(Style {
            width: Some(width.get()).filter(|width| *width > 0)?,
            is_dark: app().is_dark.get(),
        })?;
        let mark = |ChartTip { x, y, text }| {
            let left = format!(
                "{}px",
                (x - 110).clamp(0, (chart.width as i32 - 220).max(0)) - x
            );
            view! { <span class="mark" tabindex="0" style:left=format!("{x}px") style:top=format!("{y}px")><span class="tip" style:left=left>{text}</span></span> }
        };
        // plotters escapes the text that it draws.
        Some(
            view! { <div role="img" aria-label=label.clone() inner_html=chart.svg.clone()></div> {chart.marks.iter().cloned().map(mark).collect_view()} },
        )
    };
    let printed = move || untrack(|| draw.run(Style::PRINT));
    view! {
        <section class="stack" class:card=!is_inner data-chart=name>
            <div class="title-row inline">
                {if is_inner { view! { <h3>{title}</h3> }.into_any() } else { view! { <h2>{title}</h2> }.into_any() }}
                <div class="tools">
                    <button class="quiet" hidden=move || table.with(Option::is_none) aria-pressed=move || shows_table.get().to_string() on:click=move |_| shows_table.update(|shows| *shows = !*shows)>{tr!("chart-table")}</button>
                    {button("quiet", "SVG".to_owned(), move || _ = printed().map(|chart| download::svg(name, &chart)))}
                    {button("quiet", "PNG".to_owned(), move || _ = printed().map(|chart| download::png(name, chart)))}
                </div>
            </div>
            {help(explanation)}
            <div class="actions inline">{children.map(|children| children())}</div>
            <div class="chart" node_ref=frame>
                {move || if shows_table.get() { table.get().map(|[shown, figures]| table_over(shown, figures)).into_any() } else { picture().into_any() }}
            </div>
        </section>
    }
}
