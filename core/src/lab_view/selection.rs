//! A selection step by step, with its chart, and what led up to it and followed it.

use sealbook_messages::{code, some_of, tr};
use sealbook_study::persona::effects::Effect;
use sealbook_study::persona::iteration::Iteration;
use sealbook_study::persona::selection::{
    Entrant, PARENT, Selection, SelectionStatus, SelectionTest, Sieve,
};
use sealbook_study::persona::{LabWithRuns, PanelRole, Protocol, RunPurpose, SelectionAxis};
use sealbook_study::run::Cell;
use sealbook_study::run::trial::LabelField;
use sealbook_study::wording::tone::{CheckLine, Tone};
use serde_json::json;

use super::{average, filled, hits, table};
use crate::checks::{Explanation, Titled};
use crate::view::chart::{ChartData, Plot, PlotPoint};

pub(crate) fn selection_explanation(
    selection: &Selection,
    entrants: &[Entrant],
    protocol: &Protocol,
) -> Explanation {
    let size = protocol.panel_size();
    let step = |Sieve {
                    step,
                    axis,
                    removed,
                    remaining,
                }: &Sieve| {
        let exits = removed.iter().map(|exit| {
            tr!(
                "lab-exit",
                step = code(step),
                id = exit.id,
                because = some_of(&exit.because)
            )
        });
        let is_held =
            *step == SelectionTest::Comparable && selection.status == SelectionStatus::Held;
        let rest = if is_held {
            tr!("lab-sieve-held", size = size)
        } else {
            tr!("lab-sieve-remaining", ids = remaining.join(", "))
        };
        CheckLine {
            tone: if is_held {
                Tone::Unsure
            } else if removed.is_empty() {
                Tone::Good
            } else {
                Tone::Bad
            },
            title: tr!(
                "lab-sieve",
                step = code(step),
                axis = axis.map(SelectionAxis::name).unwrap_or_default()
            ),
            detail: exits.chain([rest]).collect::<Vec<_>>().join("; "),
        }
    };
    let holes = selection
        .held
        .iter()
        .map(|hole| [hole.candidate.clone(), hole.case.clone(), hole.axis.name()]);
    let key = match selection.selected.as_deref() {
        Some(_) if entrants.is_empty() => "no_survivor".to_owned(),
        Some(PARENT) => "parent".to_owned(),
        _ => code(&selection.status),
    };
    Explanation {
        label: Some((
            if selection.status == SelectionStatus::Selected {
                Tone::Good
            } else {
                Tone::Unsure
            },
            tr!("lab-selection-status", status = code(&selection.status)),
        )),
        sentence: tr!(
            "lab-selection",
            outcome = key,
            id = selection.selected.clone().unwrap_or_default(),
            size = size
        ),
        checks: selection.steps.iter().map(step).collect(),
        notes: (!selection.shadows.is_empty())
            .then(|| tr!("lab-shadows", ids = selection.shadows.join(", ")))
            .into_iter()
            .collect(),
        figure: chart(selection, entrants),
        tables: filled([
            axes(entrants),
            table("held", ["candidate", "case", "axis"], holes),
        ]),
        json: json!(selection),
        ..Explanation::default()
    }
}

fn axes(entrants: &[Entrant]) -> Titled {
    let row = |own: &Entrant| {
        let [relational, context, style] = [
            LabelField::Relational,
            LabelField::Context,
            LabelField::Style,
        ]
        .map(|field| average(own.cases.iter().map(|case| case.score(field))));
        let [length, count] =
            [0, 1].map(|which| average(own.cases.iter().map(|case| case.lengths[which])));
        let primary = hits(own.cases.iter().map(|case| case.score(LabelField::Action)));
        [
            own.id.clone(),
            primary,
            relational,
            context,
            style,
            length,
            count,
            own.prompt_length.to_string(),
            own.rules.to_string(),
        ]
    };
    table(
        "axes",
        [
            "candidate",
            "primary",
            "relational",
            "context",
            "style",
            "length",
            "count",
            "characters",
            "rules",
        ],
        entrants.iter().map(row),
    )
}

/// Two of the six axes at a time is all that a page can show, so the three adequacies are averaged
/// for it.
fn chart(selection: &Selection, entrants: &[Entrant]) -> Option<ChartData> {
    let mut spots: Vec<PlotPoint> = Vec::new();
    for own in entrants {
        let cases = own.cases.len() as f64;
        let halves = [
            SelectionAxis::Relational,
            SelectionAxis::Context,
            SelectionAxis::Style,
        ]
        .map(|axis| own.total(axis));
        let Some((primary, halves)) = own
            .total(SelectionAxis::Primary)
            .zip(halves.into_iter().sum::<Option<f64>>())
            .filter(|_| cases > 0.0)
        else {
            continue;
        };
        let at = [100.0 * halves / (6.0 * cases), 100.0 * primary / cases];
        let is_filled =
            !selection.vetoed.contains(&own.id) && !selection.dominated.contains(&own.id);
        let text = format!("{}: {primary}/{cases}", own.id);
        match spots.iter_mut().find(|spot| spot.at == at) {
            Some(spot) => {
                *spot = PlotPoint {
                    label: format!("{}, {}", spot.label, own.id),
                    text: format!("{}; {text}", spot.text),
                    is_filled: spot.is_filled || is_filled,
                    ..*spot
                }
            }
            None => spots.push(PlotPoint {
                at,
                spans: [None; 2],
                label: own.id.clone(),
                text,
                is_filled,
            }),
        }
    }
    let corner = |pick: fn(f64, f64) -> f64, margin: f64| {
        [0, 1].map(|axis| {
            (spots
                .iter()
                .map(|spot| spot.at[axis])
                .reduce(pick)
                .unwrap_or(0.0)
                + margin)
                .clamp(0.0, 100.0)
        })
    };
    let corners = [corner(f64::min, -5.0), corner(f64::max, 5.0)];
    let title = tr!("lab-chart");
    let axes = [tr!("lab-chart-x"), tr!("lab-chart-y")];
    let legend = tr!("lab-chart-legend");
    (!spots.is_empty()).then_some(ChartData::Plot(Plot {
        title,
        axes,
        corners,
        legend,
        curves: vec![],
        guides: vec![],
        spots,
    }))
}

pub(super) fn iteration_explanation(
    notebook: LabWithRuns<'_>,
    iteration: &Iteration,
) -> Explanation {
    let entrants = notebook
        .panel_round(iteration)
        .map(|round| notebook.entrants(round))
        .unwrap_or_default();
    let mut explanation = iteration.selection.as_ref().map_or_else(
        || Explanation {
            sentence: tr!("lab-selection", outcome = "open", id = "", size = 0usize),
            json: json!({"status": "open"}),
            ..Explanation::default()
        },
        |selection| selection_explanation(selection, &entrants, &iteration.protocol),
    );
    let falls = notebook.falls(iteration).unwrap_or_default();
    let fallen = falls.iter().map(|fall| CheckLine {
        tone: Tone::Bad,
        title: tr!("lab-screening"),
        detail: tr!(
            "lab-fall",
            id = fall.candidate,
            damage = code(&fall.damage),
            case = fall.case.clone().unwrap_or_default()
        ),
    });
    explanation.checks.splice(0..0, fallen);
    explanation.json["fell"] = json!(falls);
    let candidates = iteration.candidates.iter().map(|own| {
        let edit = &own.edit;
        let fate = tr!(
            "lab-fate",
            fate = code(&notebook.fate(iteration, &own.edit.slot))
        );
        let standing = tr!(
            "lab-standing",
            standing = code(&notebook.candidate_standing(iteration, own))
        );
        [
            edit.slot.clone(),
            edit.operation.name(),
            some_of(edit.touched()),
            edit.hypothesis.clone(),
            fate,
            standing,
        ]
    });
    let candidates = table(
        "candidates",
        [
            "candidate",
            "operation",
            "rule",
            "hypothesis",
            "fate",
            "status",
        ],
        candidates,
    );
    explanation
        .tables
        .splice(0..0, filled([candidates, trade_offs(notebook, iteration)]));
    explanation
        .tables
        .extend(filled([stability(notebook, iteration)]));
    explanation.notes.extend(
        iteration
            .proposed_in
            .map(|run| tr!("lab-proposed", run = run)),
    );
    explanation
}

/// Focus gains always stand beside the breakage, and are never netted against it.
fn trade_offs(notebook: LabWithRuns<'_>, iteration: &Iteration) -> Titled {
    let entrants = notebook
        .best_known(iteration)
        .map(|(_, entrants)| entrants)
        .unwrap_or_default();
    let row = |own: &Entrant| {
        let with = |role: PanelRole, effect: Effect| {
            let has = |case: &&String| {
                own.case(case)
                    .zip(entrants[0].case(case))
                    .is_some_and(|(own, parent)| own.effect(parent, LabelField::Action) == effect)
            };
            let cases: Vec<&String> = iteration
                .seats
                .iter()
                .filter(|seat| seat.role == role)
                .map(|seat| &seat.case)
                .filter(has)
                .collect();
            if cases.is_empty() {
                "0".to_owned()
            } else {
                format!("{} ({})", cases.len(), some_of(cases))
            }
        };
        let wrong = own
            .cases
            .iter()
            .filter(|case| case.is_right() == Some(false))
            .count();
        let scored = if own.cases.len() < iteration.seats.len() {
            tr!("lab-partly-evaluated", count = own.cases.len())
        } else {
            own.cases.len().to_string()
        };
        let [anchors, probes] =
            [PanelRole::Anchor, PanelRole::Probe].map(|role| with(role, Effect::NewlyBroken));
        [
            own.id.clone(),
            scored,
            with(PanelRole::Focus, Effect::NewlyFixed),
            anchors,
            probes,
            wrong.to_string(),
        ]
    };
    table(
        "trade_offs",
        [
            "candidate",
            "cases",
            "focus_fixed",
            "anchors_broken",
            "probes_broken",
            "wrong",
        ],
        entrants.iter().skip(1).map(row),
    )
}

fn stability(notebook: LabWithRuns<'_>, iteration: &Iteration) -> Titled {
    let rows = notebook
        .round_of(iteration, RunPurpose::Stability)
        .into_iter()
        .flat_map(|round| {
            round.arms.iter().flat_map(move |arm| {
                round.cases.iter().map(move |case| {
                    let observed = |replicate| {
                        notebook.observed(
                            round,
                            &Cell {
                                replicate,
                                ..Cell::first(case, &arm.name)
                            },
                        )
                    };
                    let all: Vec<_> = (1..=notebook.run(round.run).plan.replicates)
                        .filter_map(observed)
                        .collect();
                    let actions: Vec<String> = all
                        .iter()
                        .map(|own| super::panel::raw(&own.own, LabelField::Action))
                        .collect();
                    [
                        arm.name.clone(),
                        case.clone(),
                        actions.join(", "),
                        hits(all.iter().map(|own| own.score(LabelField::Action))),
                    ]
                })
            })
        });
    table(
        "stability",
        ["candidate", "case", "inferred", "primary"],
        rows,
    )
}
