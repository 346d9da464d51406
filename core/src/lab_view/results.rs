//! One run: its scores and diagnostics, and its predictions beside the real replies.

use std::collections::BTreeSet;

use sealbook_import::Gap;
use sealbook_ledger::{Result, bad_input, refused};
use sealbook_messages::{code, tr};
use sealbook_stats::{Resampling, agreement, calibration};
use sealbook_study::persona::round::{Arm, Round};
use sealbook_study::persona::{LabWithRuns, RunPurpose};
use sealbook_study::run::analysis::{Contrast, Evidence, Flag};
use sealbook_study::run::rating::Ratings;
use sealbook_study::run::trial::{Errors, Label, LabelField, LabelStage};
use sealbook_study::run::{Cell, OutputStatus, Run, RunState};
use sealbook_study::study::Study;
use sealbook_study::wording::number::{fixed, missing};
use sealbook_study::wording::tone::Tone;
use serde_json::json;

use super::{Card, ShownPrediction, average, beside, filled, hits, table};
use crate::checks::{Explanation, Titled};
use crate::lab_view::logs;
use crate::view;
use crate::view::ResultsView;
use crate::view::chart::ChartData;

const CONTEXT_LINES: usize = 8;

fn round(study: &Study, run: u32) -> Result<(&Round, &Run)> {
    let run = study.run(Some(run))?;
    Ok((
        study
            .lab_with_runs()?
            .lab
            .round(run.id)
            .ok_or_else(|| bad_input!("lab-run-unscored", run = run.id))?,
        run,
    ))
}

/// Only of an evaluated run, since they show which message is whose.
pub fn cards(study: &Study, run: u32) -> Result<Vec<Card>> {
    let (round, run) = self::round(study, run)?;
    let lab = study.lab_with_runs()?.lab;
    let trial = run
        .trial
        .as_ref()
        .filter(|_| run.state == RunState::Evaluated)
        .ok_or_else(|| refused!("not-evaluated", run = run.id))?;
    let reply = |name: String, cell: Cell, messages: Option<Vec<String>>| {
        let note = match run.outputs.get(&cell).map(|output| output.status) {
            Some(OutputStatus::ProtocolFailure) => tr!("lab-reply-failed"),
            _ => trial
                .labels
                .get(&cell)
                .and_then(|labels| labels.value(LabelField::Action))
                .unwrap_or_default()
                .to_owned(),
        };
        ShownPrediction {
            name,
            messages: messages.unwrap_or_default(),
            note,
        }
    };
    let card = |case: &String| {
        let lines: Vec<&str> = run
            .case(case)
            .and_then(|(table, row)| table.field(row, "input"))?
            .lines()
            .collect();
        let actual = reply(
            tr!("lab-reply-actual", person = lab.person),
            Cell::actual(case),
            trial.actual.get(case).cloned(),
        );
        let predicted = round.arms.iter().filter(|arm| !arm.is_void).map(|arm| {
            let cell = Cell::first(case, &arm.name);
            reply(
                arm_title(arm),
                cell.clone(),
                run.prediction(&cell).map(|own| own.plan.answer_predicted),
            )
        });
        let context = lines[lines.len().saturating_sub(CONTEXT_LINES)..].join("\n");
        Some(Card {
            case: case.clone(),
            context,
            replies: [actual].into_iter().chain(predicted).collect(),
        })
    };
    let mut cases: Vec<&String> = round.cases.iter().collect();
    cases.sort_by_key(|case| lab.place(case));
    cases
        .into_iter()
        .map(card)
        .collect::<Option<_>>()
        .ok_or_else(|| refused!("lab-lacks-texts"))
}

pub(super) fn run_explanation(study: &Study, run: u32) -> Result<Explanation> {
    let notebook = study.lab_with_runs()?;
    let (round, run) = self::round(study, run)?;
    let analysis = view::analysis(study, run)?;
    let report = &analysis.report;
    let (class, meaning) = report.evidence();
    let arms = || round.arms.iter().filter(|arm| !arm.is_void);
    let is_rated = round.purpose != RunPurpose::FirstLook;
    let primary = arms().map(|arm| {
        format!(
            "{} {}",
            arm_title(arm),
            hits(
                cells(run, arm)
                    .map(|cell| notebook.observed(round, &cell)?.score(LabelField::Action))
            )
        )
    });
    let rows: Vec<_> = (report
        .results
        .contrasts
        .iter()
        .filter(|own| is_rated && own.metric == report.results.primary && own.n > 0))
    .map(|own| (format!("{} − {}", own.candidate, own.baseline), own))
    .collect();
    let mut forest = report.forest(0, &rows);
    forest.caption[0] = tr!("lab-forest-axis");
    let scenes: BTreeSet<u32> = round
        .cases
        .iter()
        .map(|case| notebook.lab.place(case).0)
        .collect();
    let failures = run
        .outputs
        .values()
        .filter(|output| output.status == OutputStatus::ProtocolFailure)
        .count();
    let notes = [
        Some(if is_rated {
            meaning
        } else {
            tr!("lab-look-meaning")
        }),
        (report.results.evidence == Evidence::HistoricalReplay)
            .then(|| replay_reason(notebook, round)),
        (is_rated && scenes.len() < round.cases.len()).then(|| {
            tr!(
                "lab-shared-scenes",
                cases = round.cases.len(),
                scenes = scenes.len()
            )
        }),
        round
            .protocol
            .labeller
            .as_ref()
            .filter(|_| is_rated)
            .map(|own| tr!("lab-model-labelled", model = own.model)),
        (failures > 0).then(|| tr!("lab-failures", count = failures)),
        Some(logs::usage(notebook, round).sentence()),
    ];
    let differences = if is_rated {
        analysis.both_intervals()
    } else {
        vec![]
    };
    let doubts = differences
        .iter()
        .filter_map(|both| doubt(report, &both.decisive));
    let rated_tables = || {
        [
            self::scores(notebook, round),
            beside::differences_table(notebook.lab, &differences),
            diagnostics(notebook, round),
        ]
    };
    let scores = is_rated.then(rated_tables).into_iter().flatten();
    let lengths = table(
        "lengths",
        [
            "condition",
            "first",
            "burst",
            "count",
            "declared_first",
            "declared_burst",
            "declared_count",
        ],
        arms().map(|arm| {
            let mean = |pick: fn(Errors) -> f64| {
                average(cells(run, arm).map(|cell| run.errors(&cell).map(pick)))
            };
            [
                arm_title(arm),
                mean(|own| own.first),
                mean(|own| own.burst),
                mean(|own| own.count),
                mean(|own| own.declared_first),
                mean(|own| own.declared_burst),
                mean(|own| own.declared_count),
            ]
        }),
    );
    Ok(Explanation {
        label: Some((Tone::Unsure, class)),
        sentence: match is_rated {
            true => tr!(
                "lab-run",
                purpose = round.purpose.name(),
                count = round.cases.len(),
                hits = primary.collect::<Vec<_>>().join(", ")
            ),
            false => tr!("lab-first-look", count = round.cases.len()),
        },
        notes: doubts.chain(notes.into_iter().flatten()).collect(),
        figure: (!rows.is_empty()).then_some(ChartData::Forest(forest)),
        tables: filled(scores.chain([lengths, label_checks(study, run)?])),
        json: json!({
            "run": run.id,
            "purpose": round.purpose,
            "reused": round.reused.len(),
            "clean_cases": round.clean,
            "results": report.results,
            "contrasts_beside": differences.iter().map(|both| &both.beside).collect::<Vec<_>>(),
        }),
        ..Explanation::default()
    })
}

/// The labeller against the person who checked it.
fn label_checks(study: &Study, run: &Run) -> Result<Titled> {
    let ratings = study.read(|blobs| Ratings::unblind(run, blobs))?;
    let checked = run
        .trial
        .iter()
        .filter(|trial| trial.labeller.is_some())
        .flat_map(|trial| run.cells_for_people(trial, LabelStage::Message));
    let checked: Vec<Cell> = checked.collect();
    let row = |(question, &field): (usize, &LabelField)| {
        let pair = |cell: &Cell| match (
            run.model_label(cell, LabelStage::Message, question)?,
            ratings.people_label(cell, field)?,
        ) {
            (Label::Chosen(model), Label::Chosen(person)) => {
                Some((usize::from(model), usize::from(person)))
            }
            _ => None,
        };
        let pairs: Vec<(usize, usize)> = checked.iter().filter_map(pair).collect();
        let settings = Resampling {
            alpha: run.plan.alpha,
            resamples: 1,
            seeds: &run.plan.seeds,
        };
        let kappa = (!pairs.is_empty())
            .then(|| agreement::of_pair(&pairs, field.values().len(), settings)[1].value)?;
        Some([
            field.name(),
            hits(pairs.iter().map(|(a, b)| Some(f64::from(a == b)))),
            kappa.map_or_else(|_| missing(), |own| fixed(own, 2)),
        ])
    };
    Ok(table(
        "checks",
        ["field", "agree", "kappa"],
        LabelStage::Message
            .fields()
            .iter()
            .enumerate()
            .filter_map(row),
    ))
}

/// Why an interval that leaves 0 out does not tell a pair apart.
fn doubt(report: &ResultsView, contrast: &Contrast) -> Option<String> {
    let could_reverse = contrast.significant && contrast.flags.contains(&Flag::NullsCouldReverse);
    let reason = report
        .why_not_significant(contrast)
        .or_else(|| could_reverse.then(|| tr!("lab-nulls-could-reverse")))?;
    Some(format!("{}: {reason}", beside::name(contrast)))
}

fn cells<'a>(run: &'a Run, arm: &'a Arm) -> impl Iterator<Item = Cell> + 'a {
    run.cells().filter(|cell| cell.condition == arm.name)
}

pub(super) fn arm_title(arm: &Arm) -> String {
    match &arm.version {
        None => tr!("lab-no-rules-arm"),
        Some(version) if version.name.ends_with(&arm.name) => version.name.clone(),
        Some(version) => format!("{} ({})", arm.name, version.name),
    }
}

fn scores(notebook: LabWithRuns<'_>, round: &Round) -> Titled {
    let run = notebook.run(round.run);
    let row = |arm: &Arm| {
        let all: Vec<_> = cells(run, arm)
            .filter_map(|cell| notebook.observed(round, &cell))
            .collect();
        let [action, relation, function, mode] = [
            LabelField::Action,
            LabelField::Move,
            LabelField::Function,
            LabelField::Mode,
        ]
        .map(|field| hits(all.iter().map(|own| own.score(field))));
        let [relational, context, style] = [
            LabelField::Relational,
            LabelField::Context,
            LabelField::Style,
        ]
        .map(|field| average(all.iter().map(|own| own.score(field))));
        let mut gaps: std::collections::BTreeMap<Gap, usize> = Default::default();
        for own in &all {
            if let sealbook_study::run::analysis::Score::Null(gap) =
                own.own.score(&own.actual, LabelField::Action)
            {
                *gaps.entry(gap).or_default() += 1;
            }
        }
        let nulls = gaps.into_iter().map(|(gap, count)| {
            tr!(
                "count-gap",
                count = count,
                gap = tr!("gap", gap = code(&gap))
            )
        });
        [
            arm_title(arm),
            action,
            relation,
            function,
            mode,
            relational,
            context,
            style,
            nulls.collect::<Vec<_>>().join(", "),
        ]
    };
    let columns = [
        "condition",
        "primary",
        "move",
        "function",
        "mode",
        "relational",
        "context",
        "style",
        "nulls",
    ];
    table(
        "scores",
        columns,
        round.arms.iter().filter(|arm| !arm.is_void).map(row),
    )
}

fn diagnostics(notebook: LabWithRuns<'_>, round: &Round) -> Titled {
    let run = notebook.run(round.run);
    let row = |arm: &Arm| {
        let all: Vec<_> = cells(run, arm)
            .filter_map(|cell| Some((run.prediction(&cell)?, notebook.observed(round, &cell)?)))
            .collect();
        let declared = hits(all.iter().map(|(prediction, own)| {
            prediction
                .declared()
                .score(&own.actual, LabelField::Action)
                .value()
        }));
        let consistent = hits(all.iter().map(|(prediction, own)| {
            Some(f64::from(
                own.own.get(LabelField::Action)?
                    == prediction.declared().get(LabelField::Action)?,
            ))
        }));
        let forecasts: Vec<_> = all
            .iter()
            .filter_map(|(prediction, own)| prediction.forecast(&own.actual))
            .collect();
        let brier = calibration::brier(&forecasts).or_else(|| calibration::top_brier(&forecasts));
        [
            arm_title(arm),
            declared,
            consistent,
            average([brier]),
            average([calibration::expected_error(&forecasts)]),
        ]
    };
    table(
        "diagnostics",
        [
            "condition",
            "declared",
            "consistent",
            "brier",
            "calibration",
        ],
        round.arms.iter().filter(|arm| !arm.is_void).map(row),
    )
}

fn replay_reason(notebook: LabWithRuns<'_>, round: &Round) -> String {
    let lab = notebook.lab;
    let scene = notebook.lab.place(&round.cases[0]).0;
    let why = if lab.available_at(scene).is_none() {
        "zone"
    } else {
        "late"
    };
    let imported = sealbook_study::wording::number::short_time(&lab.shelves[0].imported_at);
    tr!(
        "lab-replay-reason",
        why = why,
        unclean = round.cases.len() - round.clean,
        count = round.cases.len(),
        imported = imported
    )
}
