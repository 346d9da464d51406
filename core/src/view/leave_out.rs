//! Whether a verdict rests on any one rater.

use std::collections::BTreeMap;

use sealbook_ledger::Result;
use sealbook_messages::{code, some_of, tr};
use sealbook_stats::Progress;
use sealbook_study::run::Run;
use sealbook_study::run::analysis::{Results, Verdict, rater_pulls};
use sealbook_study::run::rating::Ratings;
use sealbook_study::study::Study;

use super::{Analysis, TextTable, analysis};

/// Each rater who is left out costs a whole analysis, so only those who matter most are.
const RATERS_LEFT_OUT: usize = 5;

/// Whether the verdict survives leaving out each rater, in a sentence and a table. `None` with
/// under two raters.
pub fn without_each_rater(
    study: &Study,
    run: &Run,
    progress: Progress,
) -> Result<Option<(String, TextTable)>> {
    let ratings = study.read(|blobs| Ratings::unblind(run, blobs))?;
    let voters = ratings
        .votes
        .iter()
        .flat_map(BTreeMap::values)
        .flat_map(|votes| &votes.originals);
    let mut raters: BTreeMap<&str, &str> = voters
        .map(|(packet, _)| (packet.rater.as_str(), packet.shown_name()))
        .collect();
    let total = raters.len();
    if total < 2 || run.trial().is_some() {
        return Ok(None);
    }

    let analysis = analysis(study, run)?;
    let report = &analysis.report;
    let candidate = report.leader();
    keep_most_influential(&mut raters, &analysis, &candidate);
    let verdict = |results: &Results| verdict_on(results, &candidate);

    let mut rows = Vec::<[String; 4]>::new();
    let mut decisive = Vec::<&str>::new();
    for (rater, name) in &raters {
        let results = study.results_without(run, rater, &mut |share| {
            progress((rows.len() as f64 + share) / raters.len() as f64)
        })?;
        let contrast = results
            .contrast(&results.primary, &candidate)
            .expect("the leader is a candidate");
        if verdict(&results) != verdict(&report.results) {
            decisive.push(*name);
        }
        let label = tr!(
            "verdict",
            verdict = code(&verdict(&results)),
            candidate = candidate
        );
        rows.push([
            (*name).to_owned(),
            label,
            report.scale(&results.primary).with_interval(contrast),
            contrast.n.to_string(),
        ]);
    }
    let sentence = if total > raters.len() && decisive.is_empty() {
        tr!("leave-out-some", total = total, count = raters.len())
    } else {
        tr!(
            "leave-out",
            count = decisive.len(),
            raters = some_of(decisive)
        )
    };
    let columns = [
        tr!("column-without"),
        tr!("column-verdict"),
        tr!("column-short-form", level = report.level()),
        tr!("column-cases"),
    ];
    Ok(Some((sentence, TextTable::new(columns, rows.into_iter()))))
}

/// Keeps the raters, by pseudonym, who move the candidate's difference most.
fn keep_most_influential(raters: &mut BTreeMap<&str, &str>, analysis: &Analysis, candidate: &str) {
    let Analysis { design, grid, .. } = analysis;
    let position = design
        .conditions
        .iter()
        .position(|name| name == candidate)
        .expect("the leader is a condition");
    let pulls = rater_pulls(grid, design.primary, (design.baseline, position));
    let pull = |rater: &str| pulls.get(rater).map_or(0.0, |pull| pull.abs());

    let mut by_pull: Vec<&str> = raters.keys().copied().collect();
    by_pull.sort_by(|a, b| pull(b).total_cmp(&pull(a)));
    for rater in by_pull.into_iter().skip(RATERS_LEFT_OUT) {
        raters.remove(rater);
    }
}

fn verdict_on(results: &Results, candidate: &str) -> Verdict {
    results
        .gate
        .iter()
        .flat_map(|gate| &gate.candidates)
        .find(|judged| judged.name == candidate)
        .map_or(Verdict::Inconclusive, |judged| judged.verdict)
}
