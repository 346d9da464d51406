//! Studies of each kind to report on, and the ways to write them.

use sealbook_core::report::{
    CheckFindings, CheckStatus, Manuscript, MarkdownText, ReportCheck, ReportFormat, ReportPart,
};
use sealbook_core::wording::Catalogue;
use sealbook_core::{Source, report};
use sealbook_messages::{Language, code};
use sealbook_study::run::plan::Plan;
use sealbook_study::run::{Run, RunState};
use sealbook_study::study::Study;

use crate::harness::*;
use crate::raters::*;

/// Every language that a report can be written in.
pub const LANGUAGES: [Language; 2] = [Language::English, Language::Korean];

/// On `correct`, `plain` has 2 of 6 and `terse` 5 of 6, which is not significant.
pub fn usual() -> TestStudy {
    TestStudy::at(RunState::Evaluated, "")
}

/// Three conditions on 24 cases in 8 clusters, with two seeds, a planned slice and a failure that
/// is left out.
pub fn clustered() -> TestStudy {
    let settings = "seeds = [3, 5]\ncontrasts = 'all_pairs'\non_failure = 'null'\n\
        cluster = 'shop'\nslices = ['kind']
        metrics = [{ name = 'correct', scorer = 'exact_match', primary = true }, \
            { name = 'cost', scorer = 'imported' }]";
    let cases = table("case,input,label,shop,kind", 24, |i| {
        format!("c{i},Q{i},yes,s{},k{}", 7 - i % 8, i % 2)
    });
    let outputs = table("case,condition,output,status,cost", 72, |row| {
        match (row / 3, row % 3) {
            (4, 1) => "c4,terse,,protocol_failure,".to_owned(),
            (i, condition) => {
                format!(
                    "c{i},{},{},ok,{}.{i}",
                    NAMES[condition],
                    ["no", "yes"][usize::from(i % 5 < 1 + 2 * condition)],
                    condition + 1
                )
            }
        }
    });
    TestStudy::new(plan_of(&NAMES, settings))
        .revealed(cases, outputs, AFTER)
        .evaluated()
}

/// Two raters, an adjudicator, a preference and consent.
pub fn rated() -> TestStudy {
    fully_rated(to_rate(EVERYTHING, 2, 4)).evaluated()
}

/// A study in which a rater compares three conditions in pairs.
pub fn preferred() -> TestStudy {
    let fixture =
        to_rate(&format!("contrasts = 'all_pairs'\n{PREFERENCE}"), 3, 10).then(issue(&["a"]), &[]);
    fixture
        .rate("a", |pair| Ok((pair[0][0] + pair[0][1]) % 3))
        .evaluated()
}

/// Four raters, two to an item, who differ in which condition they like.
pub fn with_tastes(settings: &str) -> TestStudy {
    let metrics = "metrics = [
        { name = 'better', scorer = 'rating', question.kind = 'preference', primary = true },
        { name = 'good', scorer = 'rating', question.kind = 'scale' },
        { name = 'right', scorer = 'rating' },
    ]";
    let raters = ["Mina", "Jun", "Ada", "Lee"];
    let mut fixture = to_rate(
        &format!("raters_per_item = 2\n{settings}\n{metrics}"),
        2,
        16,
    )
    .then(issue(&raters), &[]);
    for (index, rater) in raters.into_iter().enumerate() {
        let favourite = usize::from(index > 0);
        fixture = fixture.rate(rater, |shown| {
            let [condition, case, _] = shown[0];
            Ok(usize::from(
                (condition == favourite) == (case + index).is_multiple_of(7),
            ))
        });
    }
    fixture.evaluated()
}

/// The usual evaluated study, with percentile intervals.
pub fn by_percentiles() -> TestStudy {
    TestStudy::at(RunState::Evaluated, "interval = 'percentile'")
}

/// Imports a stored study of the first released format.
pub fn released_study(name: &str) -> TestStudy {
    TestStudy::import(&std::fs::read_to_string(repository("tests/fixtures/v1").join(name)).unwrap())
}

/// A study of the public probe-gate data.
pub fn probe_gate() -> TestStudy {
    let cases = public("data/probe-gate/ab_cases.csv");
    let results = public("data/probe-gate/ab_results.csv");
    let plan = "title = 'A reflection probe'
        conditions = [{ name = 'A', prompt = 'Answer.' }, \
            { name = 'B', prompt = 'Answer, then revise.' }]
        metrics = [
            { name = 'citation_error', scorer = 'imported', direction = 'minimize', \
                primary = true },
            { name = 'accuracy', scorer = 'imported' },
            { name = 'over_correction', scorer = 'imported', direction = 'minimize', \
                guardrail.tolerance = 0.005 },
        ]";
    let plan = Plan::from_toml(&Source::new("plan.toml", plan), &Catalogue).unwrap();
    TestStudy::new(plan)
        .revealed(cases, results, BEFORE)
        .then(EVALUATE, &[])
}

/// One study of every kind that a report has to describe, and the public one where its data is.
pub fn every_kind() -> Vec<TestStudy> {
    let released = [
        "generated.json",
        "instrument.json",
        "piloted.json",
        "persona-backup.json",
    ]
    .map(released_study);
    [
        usual(),
        clustered(),
        rated(),
        preferred(),
        with_tastes(""),
        by_percentiles(),
    ]
    .into_iter()
    .chain(released)
    .chain(repository("../shared/data").is_dir().then(probe_gate))
    .collect()
}

/// The runs of a study that have results.
pub fn evaluated_runs(study: &Study) -> impl Iterator<Item = &Run> {
    study
        .runs()
        .iter()
        .filter(|run| run.state == RunState::Evaluated)
}

/// Wraps Markdown as the file `prose.md`.
pub fn draft(text: &str) -> MarkdownText {
    MarkdownText {
        name: "prose.md".to_owned(),
        text: text.to_owned(),
    }
}

/// A manuscript with this prose and nothing else.
pub fn with_prose(text: &str) -> Manuscript {
    Manuscript {
        prose: Some(draft(text)),
        ..Manuscript::default()
    }
}

/// Writes the report of a run.
pub fn report_of(study: &Study, run: &Run, format: ReportFormat) -> String {
    report::paper(
        study,
        run,
        ReportPart::Report,
        &Manuscript::default(),
        (format, "report"),
        &mut |_| {},
    )
    .unwrap()
    .files
    .remove(0)
    .1
}

impl TestStudy {
    /// Writes one part of the latest run's report, or says why it cannot.
    pub fn try_to_write(
        &self,
        part: ReportPart,
        format: ReportFormat,
        manuscript: &Manuscript,
    ) -> sealbook_core::Result<String> {
        Ok(report::paper(
            &self.study,
            self.run(),
            part,
            manuscript,
            (format, "report"),
            &mut |_| {},
        )?
        .files
        .remove(0)
        .1)
    }

    /// Writes one part of the latest run's report around this prose.
    #[track_caller]
    pub fn write(&self, part: ReportPart, format: ReportFormat, prose: &str) -> String {
        self.try_to_write(part, format, &with_prose(prose)).unwrap()
    }
}

/// The status of a check whose negative control worked. Its explanation must say the same.
#[track_caller]
pub fn status(check: &ReportCheck) -> CheckStatus {
    assert!(check.is_control_caught, "{check:?}");
    let explanation = check.explanation();
    assert_eq!(explanation.holds(), check.status != CheckStatus::Fail);
    assert_eq!(explanation.json["status"], serde_json::json!(check.status));
    check.status
}

/// One text of each finding, as `--json` gives it.
pub fn found(check: &ReportCheck, key: &str) -> Vec<String> {
    let json = check.explanation().json;
    let findings = json["findings"].as_array().unwrap();
    findings
        .iter()
        .map(|entry| entry[key].as_str().unwrap().to_owned())
        .collect()
}

/// The codes of the venue's rules that a paper keeps, or that it breaks.
pub fn venue_rules(check: &ReportCheck, holds: bool) -> Vec<String> {
    let CheckFindings::Paper(findings) = &check.findings else {
        panic!("not a paper check: {check:?}");
    };
    let rules = findings
        .rules
        .iter()
        .filter(|checked| checked.holds == Some(holds));
    rules.map(|checked| code(&checked.rule)).collect()
}
