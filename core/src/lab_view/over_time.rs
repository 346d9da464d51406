//! Blocks, tracks and the final test.

use sealbook_ledger::versions::MethodVersion;
use sealbook_ledger::{Result, refused};
use sealbook_messages::{code, tr};
use sealbook_study::persona::over_time::{BARREN_BLOCKS, Track};
use sealbook_study::persona::round::{BASELINE, Round};
use sealbook_study::persona::{LabWithRuns, RunPurpose};
use sealbook_study::run::trial::LabelField;
use sealbook_study::run::{Cell, RunState};
use sealbook_study::study::Study;
use sealbook_study::wording::number::{missing, p_value};
use sealbook_study::wording::tone::{CheckLine, Tone};
use serde_json::json;

use super::beside::{BothIntervals, name};
use super::{filled, hits, table};
use crate::checks::Explanation;
use crate::lab_view::{beside, results};
use crate::view;
use crate::view::chart::{ChartData, Forest, ForestRow};

fn forest_row(label: String, both: &BothIntervals) -> ForestRow {
    let contrast = &both.decisive;
    let [difference, interval, _] = both.figures();
    let figures = [difference, interval];
    ForestRow {
        text: tr!(
            "forest-mark",
            name = label,
            difference = figures[0],
            interval = figures[1],
            n = contrast.n
        ),
        at: contrast.mean_diff.map(|mean| 100.0 * mean),
        ends: contrast
            .ci_lo
            .zip(contrast.ci_hi)
            .map(|(lo, hi)| [100.0 * lo, 100.0 * hi]),
        tone: Tone::Unsure,
        label,
        figures,
    }
}

pub(super) fn barren_note(notebook: LabWithRuns<'_>) -> Option<String> {
    Some(notebook.barren_blocks())
        .filter(|count| *count >= BARREN_BLOCKS)
        .map(|count| tr!("lab-barren", count = count))
}

pub(super) fn blocks_explanation(notebook: LabWithRuns<'_>) -> Explanation {
    let lab = notebook.lab;
    let blocks = notebook.rounds_for(RunPurpose::Block).collect::<Vec<_>>();
    let rows = blocks.iter().zip(1usize..).map(|(round, number)| {
        let [baseline, previous, current] = [0, 1, 2].map(|arm| {
            let score = |case: &String| {
                notebook
                    .observed(round, &Cell::first(case, &round.arms[arm].name))?
                    .score(LabelField::Action)
            };
            if round.arms[arm].is_void {
                tr!("gap", gap = "not_applicable")
            } else {
                hits(round.cases.iter().map(score))
            }
        });
        let class = tr!("evidence", class = code(&notebook.trial(round).evidence));
        [
            number.to_string(),
            round.run.to_string(),
            round.arms[2].version_name().to_owned(),
            baseline,
            previous,
            current,
            class,
        ]
    });
    // Each set of rules under each protocol stands apart, and is never pooled into one trend.
    let mut contrasts: Vec<BothIntervals> = Vec::new();
    let is_same = |a: &&Round, b: &&Round| {
        a.protocol == b.protocol && a.arms[2].version_name() == b.arms[2].version_name()
    };
    for stretch in blocks.chunk_by(is_same) {
        let current = stretch[0].arms[2].version_name();
        let previous = stretch[0].arms[1].version_name();
        let against = |reference| {
            beside::both_intervals(
                lab,
                [reference, current],
                &notebook.pairs(stretch.iter().copied(), [reference, current]),
            )
        };
        contrasts.extend(
            [BASELINE, previous]
                .into_iter()
                .filter(|reference| !reference.is_empty())
                .filter_map(against),
        );
    }
    let track_interval = |track: &Track| {
        let [candidate, reference] = track.pair.as_ref()?;
        beside::both_intervals(
            lab,
            [&reference.name, &candidate.name],
            &notebook.track_pairs(track),
        )
    };
    let tracked: Vec<Option<BothIntervals>> = lab.tracks.iter().map(track_interval).collect();
    let tracks = lab.tracks.iter().zip(&tracked).map(|(track, contrast)| {
        let pair = track
            .pair
            .as_ref()
            .map(|[own, reference]| format!("{} − {}", own.name, reference.name));
        let ending = track
            .ending
            .map_or("active".to_owned(), |(ending, _)| code(&ending));
        let [difference, interval, beside] = contrast
            .as_ref()
            .map(BothIntervals::figures)
            .unwrap_or_default();
        [
            track.iteration.to_string(),
            pair.unwrap_or_default(),
            notebook.track_pairs(track).len().to_string(),
            difference,
            interval,
            beside,
            tr!("lab-ending", ending = ending),
        ]
    });
    let recorded = lab.intervals.iter().filter_map(|recorded| {
        let contrast = &recorded.contrast;
        let both = beside::both_intervals(
            lab,
            [&contrast.baseline, &contrast.candidate],
            &recorded.pairs,
        )?;
        let [difference, interval, beside] = both.figures();
        Some([
            name(contrast),
            recorded.reached.to_string(),
            contrast.n.to_string(),
            difference,
            interval,
            beside,
        ])
    });
    let of_blocks = contrasts
        .iter()
        .map(|both| forest_row(name(&both.decisive), both));
    let of_tracks = tracked
        .iter()
        .flatten()
        .map(|both| forest_row(tr!("lab-track-row", pair = name(&both.decisive)), both));
    let forest: Vec<ForestRow> = of_blocks.chain(of_tracks).collect();
    let beside = beside::beside_column(lab);
    let abandoned = lab
        .rounds
        .iter()
        .filter(|round| round.purpose == RunPurpose::Block)
        .map(|round| notebook.run(round.run));
    let abandoned = abandoned
        .filter(|run| run.abandoned.is_some() && run.state == RunState::Revealed)
        .count();
    let standing = code(&notebook.standing(&lab.current.name));
    let notes = [
        Some(tr!("lab-blocks-exploratory")),
        barren_note(notebook),
        (abandoned > 0).then(|| tr!("lab-blocks-abandoned", count = abandoned)),
    ];
    Explanation {
        sentence: tr!(
            "lab-blocks",
            count = blocks.len(),
            version = lab.current.name,
            standing = tr!("lab-standing", standing = standing)
        ),
        notes: notes.into_iter().flatten().collect(),
        figure: (!forest.is_empty()).then(|| {
            ChartData::Forest(Forest {
                rows: forest,
                level: Some(0.0),
                is_signed: true,
                caption: vec![tr!("lab-forest-axis"), tr!("lab-forest-legend")],
            })
        }),
        tables: filled([
            table(
                "blocks",
                [
                    "block", "run", "version", "baseline", "previous", "current", "class",
                ],
                rows,
            ),
            beside::differences_table(lab, &contrasts),
            table(
                "intervals",
                ["pair", "reached", "pairs", "difference", "interval", beside],
                recorded,
            ),
            table(
                "tracks",
                [
                    "iteration",
                    "pair",
                    "pairs",
                    "difference",
                    "interval",
                    beside,
                    "status",
                ],
                tracks,
            ),
        ]),
        json: json!({
            "blocks": blocks.iter().map(|round| round.run).collect::<Vec<_>>(),
            "status": standing,
            "contrasts": contrasts.iter().map(|both| &both.decisive).collect::<Vec<_>>(),
            "contrasts_beside": contrasts.iter().map(|both| &both.beside).collect::<Vec<_>>(),
            "intervals": lab.intervals,
            "tracks": tracked.iter().map(|both| Some(&both.as_ref()?.decisive)).collect::<Vec<_>>(),
        }),
        ..Explanation::default()
    }
}

pub(super) fn final_explanation(study: &Study) -> Result<Explanation> {
    let notebook = study.lab_with_runs()?;
    let round = notebook
        .rounds_for(RunPurpose::Final)
        .next()
        .ok_or_else(|| refused!("lab-results-missing"))?;
    let mut explanation = results::run_explanation(study, round.run)?;
    let differences = view::analysis(study, notebook.run(round.run))?.both_intervals();
    let check = |both: &BothIntervals| {
        let contrast = &both.decisive;
        let [difference, interval, beside] = both.figures();
        let gain = contrast.mean_diff.filter(|_| contrast.is_established());
        CheckLine {
            tone: gain.map_or(Tone::Unsure, |gain| {
                if gain > 0.0 { Tone::Good } else { Tone::Bad }
            }),
            title: tr!(
                "lab-final-contrast",
                pair = name(contrast),
                side = gain.map_or("unsure", |gain| if gain > 0.0 { "higher" } else { "lower" })
            ),
            detail: tr!(
                "lab-final-figures",
                difference = difference,
                interval = interval,
                kind = beside::beside_column(notebook.lab),
                beside = beside,
                p = contrast.p_adjusted.map_or_else(missing, p_value),
                n = contrast.n
            ),
        }
    };
    explanation.checks = differences[1..3].iter().rev().map(check).collect();
    if notebook.lab.versions.method == MethodVersion::V1 {
        for both in differences[1..3]
            .iter()
            .filter(|both| both.decisive.significant != both.beside.is_established())
        {
            let told_apart = if both.beside.is_established() {
                "yes"
            } else {
                "no"
            };
            let revision = tr!(
                "lab-final-revised",
                pair = name(&both.decisive),
                told_apart = told_apart
            );
            explanation.sentence = format!("{} {revision}", explanation.sentence);
        }
    }
    let standing = code(&notebook.standing(round.arms[2].version_name()));
    let own = [
        (!notebook.is_still_final()).then(|| tr!("lab-no-longer-final")),
        Some(tr!(
            "lab-final-standing",
            standing = tr!("lab-standing", standing = standing)
        )),
    ];
    explanation.notes.splice(0..0, own.into_iter().flatten());
    explanation.json["status"] = json!(standing);
    explanation.json["final"] = json!(notebook.is_still_final());
    Ok(explanation)
}
