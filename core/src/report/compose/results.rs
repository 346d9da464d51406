//! The results: sentences, tables, figures, exclusions and deviations.

use sealbook_ledger::Result;
use sealbook_messages::{code, tr};
use sealbook_stats::Progress;
use sealbook_study::run::analysis::{
    CandidateVerdict, Contrast, ContrastStatus, Flag, GuardrailCheck, GuardrailOutcome, Reason,
};
use sealbook_study::wording::number::{missing, p_relation, p_value, span};

use super::{lab, raters, sentences};
use crate::checks::{Explanation, Inquiry};
use crate::report::document::{Block, Float, Inline};
use crate::report::record::Record;
use crate::view;
use crate::view::chart::ChartData;
use crate::view::{Headline, ResultsView, TextTable};

/// The most rows in a figure that has other metrics beside the primary.
const ROWS_SHARED: usize = 10;

pub(super) struct Findings {
    pub main: Vec<Block>,
    /// For an appendix, so that the main text keeps within a page limit.
    pub further: Vec<Block>,
}

pub(super) fn findings(record: &Record, progress: Progress) -> Result<Findings> {
    let report = record.report();
    let Findings {
        main: mut blocks,
        mut further,
    } = match (record.purpose, &report.instrument) {
        (Some(purpose), _) => lab::findings(record, purpose)?,
        (_, Some(explanation)) => Findings {
            main: Block::of_explanation(explanation),
            further: vec![],
        },
        _ => Findings {
            main: comparison(record, progress),
            further: vec![],
        },
    };
    for column in &report.planned_slices {
        let metric = &report.results.primary;
        let inquiry = Inquiry::Slices {
            column: column.clone(),
            metric: metric.clone(),
        };
        let Explanation {
            label,
            sentence,
            notes,
            figure,
            tables,
            ..
        } = record.analysis.inquire(&inquiry, progress)?;
        let text = sentences(
            [sentence]
                .into_iter()
                .chain(notes)
                .chain([tr!("results-text-further")]),
        );
        blocks.extend(label.map(|(_, lead)| Block::led(&lead, &text)));
        let caption = tr!("caption-slices", metric = metric, column = column);
        let with_legend = format!("{caption} {}", tr!("caption-slices-legend"));
        further.extend(
            tables
                .into_iter()
                .filter_map(|own| Block::table(with_legend.clone(), own.table)),
        );
        further
            .extend(figure.map(|figure| Block::figure(caption, move |style| figure.draw(style))));
    }
    blocks.extend(raters::findings(record, progress)?);

    let unsliced = record
        .run
        .plan
        .slices
        .iter()
        .filter(|column| !report.planned_slices.contains(column));
    let unsliced = unsliced.map(|column| tr!("results-text-unsliced", column = column));
    let departures = Block::bullets(
        report
            .exclusions()
            .into_iter()
            .chain(report.deviations.clone())
            .chain(unsliced),
    );
    let opening = tr!(
        "results-text-departures",
        any = if departures.is_some() { "yes" } else { "no" }
    );
    blocks.extend(
        [Block::led(&tr!("results-text-departures-lead"), &opening)]
            .into_iter()
            .chain(departures),
    );
    Ok(Findings {
        main: blocks,
        further,
    })
}

/// Each caption names the evidence class, since a table may be read alone.
pub(super) fn tables(record: &Record) -> Vec<Block> {
    let report = record.report();
    if let Some(explanation) = &report.instrument {
        return Block::of_explanation(explanation);
    }
    let level = report.level();
    let class = report.evidence().0;
    let means = Block::table(
        tr!("caption-means", level = level, class = class),
        report.means_table(),
    );
    let contrasts = Block::table(tr!("caption-contrasts", class = class), differences(report));
    [means, contrasts, means_by_current_method(report)]
        .into_iter()
        .flatten()
        .collect()
}

fn means_by_current_method(report: &ResultsView) -> Option<Block> {
    let mut current = report.clone();
    current.results = current.by_current_method.take()?;
    Block::table(
        tr!("caption-means-current", level = report.level()),
        current.means_table(),
    )
}

fn comparison(record: &Record, progress: Progress) -> Vec<Block> {
    let report = record.report();
    let leader = record.report().leader();
    if report.results.contrasts.is_empty() {
        return tables(record);
    }
    let secondary = report
        .results
        .metrics
        .iter()
        .filter(|metric| metric.name != report.results.primary);
    let secondary: Vec<String> = secondary
        .filter_map(|metric| report.results.contrast(&metric.name, &leader))
        .flat_map(|contrast| {
            [estimate(report, contrast)]
                .into_iter()
                .chain(report.why_not_significant(contrast))
        })
        .collect();
    let secondary = (!secondary.is_empty()).then(|| {
        Block::led(
            &tr!("results-text-secondary-lead"),
            &sentences(secondary.into_iter().chain([tr!("results-text-secondary")])),
        )
    });
    let candidates = report
        .candidates()
        .into_iter()
        .filter_map(|name| candidate(report, &name));
    let opening = [guide()]
        .into_iter()
        .chain(tables(record))
        .chain([forest(report)]);
    opening
        .chain(candidates)
        .chain(secondary)
        .chain(frontier(record, progress))
        .collect()
}

fn guide() -> Block {
    let all = [
        (Float::Table, 1, "means"),
        (Float::Table, 2, "contrasts"),
        (Float::Figure, 1, "forest"),
    ];
    let sentence = |(float, number, shows)| {
        [
            Inline::Mention(float, number),
            Inline::Text(tr!("results-text-guide", shows = shows)),
        ]
    };
    Block::Paragraph(
        all.map(sentence)
            .map(Vec::from)
            .join(&Inline::Text(" ".to_owned())),
    )
}

/// In the units of the text and the figure.
fn differences(report: &ResultsView) -> TextTable {
    let row = |own: &Contrast| {
        let scale = report.scale(&own.metric);
        [
            own.metric.clone(),
            format!("{} − {}", own.candidate, own.baseline),
            own.mean_diff
                .map_or_else(missing, |value| scale.difference(value)),
            span(own.ci_lo, own.ci_hi, |end| scale.signed(end)),
            own.p_adjusted.map_or_else(missing, p_value),
            own.p_adjusted.map_or_else(missing, |_| {
                if own.significant { "SIG" } else { "NS" }.to_owned()
            }),
            view::cases_in_words(own),
            view::notes(own),
        ]
    };
    let columns = [
        tr!("column-metric"),
        tr!("column-contrast"),
        tr!("column-difference"),
        tr!("column-interval", level = report.level()),
        tr!("column-p"),
        tr!("paper-column", column = "test"),
        tr!("column-cases"),
        tr!("column-notes"),
    ];
    let mut contrasts: Vec<&Contrast> = report.results.contrasts.iter().collect();
    contrasts.sort_by_key(|own| own.metric != report.results.primary);
    let mut table = TextTable::new(columns, contrasts.iter().copied().map(row));
    if report.by_current_method.is_some() {
        table.columns.push(tr!("paper-column", column = "current"));
        for (row, contrast) in table.rows.iter_mut().zip(contrasts) {
            row.push(by_current_method(report, contrast).unwrap_or_else(missing));
        }
    }
    table
}

/// The difference is given again, since today's rules may score the same outputs otherwise.
fn by_current_method(report: &ResultsView, contrast: &Contrast) -> Option<String> {
    let current = report.current_contrast(contrast)?;
    let test = current
        .p_adjusted
        .map_or("", |_| if current.significant { " SIG" } else { " NS" });
    Some(report.scale(&current.metric).with_interval(current) + test)
}

fn candidate(report: &ResultsView, name: &str) -> Option<Block> {
    let contrast = report.results.contrast(&report.results.primary, name)?;
    let Headline {
        label,
        sentence,
        notes,
        ..
    } = report.finding(name)?;
    let judged = judged(report, name);
    let guardrails = judged
        .iter()
        .flat_map(|judged| &judged.guardrails)
        .map(|check| guardrail(report, check));
    // Any other reason has been given by now.
    let needs_reason = judged.is_some_and(|judged| {
        matches!(
            judged.reason,
            Reason::BelowMinimum | Reason::NullsCouldReverse | Reason::DefaultDecided
        )
    });
    let reasons = if needs_reason {
        vec![sentence]
    } else {
        report.qualifications(contrast)
    };
    let cases = (contrast.n > 0).then(|| {
        tr!(
            "results-text-cases",
            candidate = name,
            better = contrast.fixed,
            worse = contrast.broken,
            n = contrast.n
        )
    });
    // Exclusions and flags have their own places.
    let elsewhere: Vec<String> = (contrast
        .flags
        .iter()
        .map(|flag| tr!("flag-meaning", flag = code(flag))))
    .chain(report.exclusion_note(contrast))
    .collect();
    let notes = notes.into_iter().filter(|note| !elsewhere.contains(note));
    // Under version 2 a study has one verdict, which is its leader's.
    let role = if report.results.best.is_some() && name != report.leader() {
        "other"
    } else {
        "verdict"
    };
    let verdict =
        label.map(|(_, verdict)| tr!("results-text-verdict", verdict = verdict, role = role));
    let figures = [estimate(report, contrast)]
        .into_iter()
        .chain(cases)
        .chain(guardrails);
    let lines = figures.chain(verdict).chain(reasons).chain(notes);
    Some(Block::led(
        &tr!(
            "results-text-lead",
            candidate = name,
            baseline = contrast.baseline
        ),
        &sentences(lines),
    ))
}

fn judged<'a>(report: &'a ResultsView, name: &str) -> Option<&'a CandidateVerdict> {
    report
        .results
        .gate
        .as_ref()?
        .candidates
        .iter()
        .find(|judged| judged.name == name)
}

/// One contrast in one sentence.
pub(super) fn estimate(report: &ResultsView, contrast: &Contrast) -> String {
    let Contrast {
        metric,
        baseline,
        candidate,
        ..
    } = contrast;
    let scale = report.scale(&contrast.metric);
    let (Some(before), Some(after), Some(difference)) = (
        contrast.baseline_mean,
        contrast.candidate_mean,
        contrast.mean_diff,
    ) else {
        return tr!(
            "results-text-unpaired",
            candidate = candidate,
            baseline = baseline,
            metric = metric
        );
    };
    tr!(
        "results-text-estimate",
        kind = if scale.is_preference {
            "preference"
        } else {
            "means"
        },
        metric = metric,
        candidate = candidate,
        baseline = baseline,
        before = scale.value(before),
        after = scale.value(after),
        difference = if scale.is_preference {
            scale.signed(difference)
        } else {
            scale.difference(difference)
        },
        level = report.level(),
        interval = span(contrast.ci_lo, contrast.ci_hi, |end| scale.signed(end)),
        p = p_relation(contrast.p_adjusted),
        beside = match report.current_contrast(contrast) {
            Some(current) => tr!(
                "results-text-beside",
                difference = scale.with_interval(current),
                significant = if current.significant { "yes" } else { "no" }
            ),
            None => String::new(),
        },
        outcome = match contrast.status {
            ContrastStatus::Ok
                if contrast.significant && contrast.flags.contains(&Flag::NullsCouldReverse) =>
                "nulls",
            ContrastStatus::Ok if contrast.significant => "significant",
            ContrastStatus::Ok => "unshown",
            _ => "untested",
        }
    )
}

/// The guardrail that stands most in a candidate's way.
pub(super) fn obstacle(report: &ResultsView, name: &str) -> Option<String> {
    let checks = &judged(report, name)?.guardrails;
    let with = |outcome| checks.iter().find(|check| check.outcome == outcome);
    Some(guardrail(
        report,
        with(GuardrailOutcome::Breached).or(with(GuardrailOutcome::NotShown))?,
    ))
}

fn guardrail(report: &ResultsView, check: &GuardrailCheck) -> String {
    let amount = |value: Option<f64>| {
        value.map_or_else(missing, |value| report.scale(&check.metric).amount(value))
    };
    tr!(
        "results-text-guardrail",
        metric = check.metric,
        tolerance = amount(check.tolerance),
        loss = amount(check.worse_by),
        outcome = code(&check.outcome)
    )
}

/// The primary metric, and where there is room the other shares, since they fit the same axis.
fn forest(report: &ResultsView) -> Block {
    let metrics = &report.results.metrics;
    let primary = report.primary();
    let is_share =
        |metric: usize| report.scale(&metrics[metric].name).is_share && !metrics[metric].preference;
    let others = (0..metrics.len())
        .filter(|metric| *metric != primary && is_share(*metric) && is_share(primary));
    let mut shown: Vec<usize> = [primary].into_iter().chain(others).collect();
    if shown.len() * report.contrasts_of(primary).count() > ROWS_SHARED {
        shown.truncate(1);
    }
    let of_metric = |&metric: &usize| {
        let name = &metrics[metric].name;
        let direction = code(&metrics[metric].direction);
        let label = |contrast| match shown.len() {
            1 => report.contrast_name(contrast),
            _ => tr!(
                "caption-forest-row",
                metric = name,
                name = report.contrast_name(contrast),
                direction = direction
            ),
        };
        report.forest(
            metric,
            &report
                .contrasts_of(metric)
                .map(|own| (label(own), own))
                .collect::<Vec<_>>(),
        )
    };
    let mut forest = of_metric(&primary);
    if shown.len() > 1 {
        forest
            .rows
            .extend(shown[1..].iter().flat_map(|metric| of_metric(metric).rows));
        forest.caption = vec![tr!(
            "caption-forest-axis",
            baseline = report.results.baseline
        )];
    }
    let figure = ChartData::Forest(forest);
    Block::figure(
        tr!("caption-forest", level = report.level()),
        move |style| figure.draw(style),
    )
}

/// Only against a real cost.
fn frontier(record: &Record, progress: Progress) -> Option<Block> {
    let report = record.report().clone();
    let cost = report
        .usual_cost()
        .filter(|cost| sealbook_import::is_cost_like(&report.results.metrics[*cost].name))?;
    let axes = [cost, report.primary()];
    let pareto = record.analysis.frontier(axes, progress);
    report.pareto_chart(&pareto, axes, crate::view::chart::Style::PRINT)?;
    let caption = tr!(
        "caption-frontier",
        metric = report.results.primary,
        cost = report.results.metrics[cost].name
    );
    Some(Block::figure(caption, move |style| {
        report
            .pareto_chart(&pareto, axes, style)
            .expect("it was drawn before")
    }))
}
