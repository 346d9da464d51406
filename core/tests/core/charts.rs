//! Charts are well-formed SVG in which names are only ever text.

use sealbook_core::view::chart::Style;
use sealbook_core::{CompareOptions, Direction, Source, quick};

use crate::harness::*;

/// The interval chart and the Pareto chart.
fn charts(table: Source) -> [String; 2] {
    let mut options = CompareOptions::default();
    options.resamples = 200;
    let assumed = compare(std::slice::from_ref(&table))
        .unwrap()
        .assumed
        .unwrap();
    options.directions.extend(
        assumed
            .directions
            .into_iter()
            .map(|metric| (metric, Direction::Maximize)),
    );
    let analysis = quick::run(&[table], &options, &mut |_| {}).unwrap();
    let report = &analysis.report;
    let axes = [report.usual_cost().unwrap(), report.primary()];
    let pareto = report
        .pareto_chart(&analysis.frontier(axes, &mut |_| {}), axes, Style::PRINT)
        .unwrap();
    [
        report.forest_chart(report.primary(), Style::PRINT).svg,
        pareto.svg,
    ]
}

fn texts(svg: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(svg).unwrap();
    assert!(
        document
            .descendants()
            .all(|node| !node.has_tag_name("script") && !node.has_attribute("onload"))
    );
    let texts = document
        .descendants()
        .filter(|node| node.has_tag_name("text"));
    texts
        .map(|node| node.text().unwrap_or_default().trim().to_owned())
        .collect()
}

#[test]
fn hostile_names_stay_text() {
    let names = [
        "<script>x()</script>",
        "\" onload=\"x()",
        "a & b ]]> 가",
        "bell\u{7}",
    ];
    let rows = table(
        "case,condition,</text><script>,cost",
        3 * names.len(),
        |i| {
            format!(
                "q{},\"{}\",{},{}",
                i / 4,
                names[i % 4].replace('"', "\"\""),
                i % 5,
                1 + i % 4 * 10
            )
        },
    );
    for svg in charts(rows) {
        let shown = texts(&svg).join("\n");
        for name in names[..3].iter().chain(&["</text><script>", "bell"]) {
            assert_says(&shown, name);
        }
    }
}

#[test]
#[ignore = "needs the public data"]
fn the_alpaca_eval_frontier_labels_all_six_models() {
    let preferences = public("data/alpaca-eval/preferences.csv");
    let results = compare(std::slice::from_ref(&preferences)).unwrap();
    let [_, pareto] = charts(preferences);
    let shown = texts(&pareto);
    assert_eq!(results.pareto.points.len(), 6);
    for point in results.pareto.points {
        let labels = shown
            .iter()
            .filter(|text| text.split(' ').next() == Some(&point.name));
        assert_eq!(labels.count(), 1, "{} in {shown:?}", point.name);
    }
    assert_says(&shown.join("\n"), "output_length");
}
