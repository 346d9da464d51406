//! How a goal stands or ended: its best result, its cycles and what it spent.

use sealbook_ledger::{Result, milliseconds};
use sealbook_messages::{code, excerpt, tr};
use sealbook_study::research::budget::Cap;
use sealbook_study::research::cycle::{Comparison, Cycle};
use sealbook_study::research::{GoalEnding, StudyRecords};
use sealbook_study::run::analysis::Evidence;
use serde_json::{Value, json};

use super::cycle::{
    CycleState, cycle_json, overall_in_words, stage_key, test_in_words, with_revision,
};
use super::overrides::named_overrides;
use super::{check, table};
use crate::checks::{Explanation, Titled, TitledText};
use crate::wording::Sentence;
use crate::wording::marks::mark_as_check;
use crate::wording::tone::{CheckLine, Tone};

pub(super) fn outcome_explanation(records: StudyRecords) -> Result<Explanation> {
    let frozen = records.goal()?;
    let best = records.best();
    let records = with_clock_stopped(records);
    let (ending, reason) = records.research.ending.clone().unzip();
    let reason = reason.filter(|reason| !reason.is_empty());
    let cap = records
        .reached(Cap::ALL)
        .filter(|_| ending == Some(GoalEnding::BudgetExhausted));
    let ending_key = ending.as_ref().map_or_else(|| "open".to_owned(), code);
    let tone = match ending {
        Some(GoalEnding::Converged) => Tone::Good,
        Some(GoalEnding::BudgetExhausted | GoalEnding::Blocked) => Tone::Bad,
        _ => Tone::Unsure,
    };

    let mut sentence = tr!(
        "goal-outcome",
        ending = ending_key,
        cap = cap.as_ref().map(code).unwrap_or_default(),
        count = records.research.cycles.len()
    );
    let mut checks = Vec::new();
    let mut best_json = Value::Null;
    if let Some(best) = &best {
        sentence = with_revision(records, sentence, Some(&best.test), best.is_confirmation);
        checks.extend(best.marks.0.iter().map(mark_as_check));
        checks.push(last_demand(records, &best.test, best.is_confirmation));
        best_json = json!({
            "cycle": best.cycle,
            "run": best.test.run.id,
            "is_confirmation": best.is_confirmation,
            "missed": best.marks.missed().collect::<Vec<_>>(),
        });
    }

    let prompt = converged_prompt(records);
    let passage = prompt.clone().map(|text| TitledText {
        title: tr!("goal-best-prompt"),
        text,
    });
    let cycles: Vec<Value> = records
        .cycles()
        .map(|(number, cycle)| cycle_json(records, number, cycle))
        .collect();
    Ok(Explanation {
        label: Some((tone, tr!("goal-ending", ending = ending_key))),
        sentence,
        checks,
        notes: notes(records, reason.clone())?,
        passages: Vec::from_iter(passage),
        tables: tables(records),
        json: json!({
            "ending": ending,
            "cap": cap,
            "reason": reason,
            "best": best_json,
            "best_prompt": prompt,
            "spent": records.spent(),
            "caps": frozen.goal.caps,
            "cycles": cycles,
        }),
        ..Explanation::default()
    })
}

/// A goal's clock stops when it ends.
fn with_clock_stopped(records: StudyRecords<'_>) -> StudyRecords<'_> {
    if records.check_goal_open().is_ok() {
        return records;
    }
    match records
        .events
        .get(records.research.fresh_start.wrapping_sub(1))
    {
        Some(end) => StudyRecords {
            now_ms: milliseconds(&end.at),
            ..records
        },
        None => records,
    }
}

/// Beyond the rubric, a result needs a confirmation, and a confirmation needs a good review.
fn last_demand(records: StudyRecords<'_>, test: &Comparison, is_confirmation: bool) -> CheckLine {
    if !is_confirmation {
        return check(
            Some(false),
            tr!("goal-confirmation-demand"),
            tr!("goal-no-confirmation"),
        );
    }
    let floor = records.goal_review_floor(test.run);
    let holds = records.overall(test.run.id).map(|overall| overall >= floor);
    let found = overall_in_words(records, test.run.id).unwrap_or_else(|| tr!("review-none-short"));
    check(holds, tr!("goal-review-demand", floor = floor), found)
}

fn notes(records: StudyRecords<'_>, reason: Option<String>) -> Result<Vec<String>> {
    let best = records.best();
    let mut notes = Vec::new();
    match &best {
        Some(best) => {
            if let Some(result) = test_in_words(records, &best.test) {
                notes.push(tr!(
                    "goal-best",
                    number = best.cycle,
                    run = best.test.run.id,
                    stage = stage_key(best.is_confirmation),
                    result = result
                ));
            }
        }
        None => notes.push(tr!("goal-no-result")),
    }
    notes.extend(reason);

    let best_run = best.as_ref().map(|best| best.test.run);
    let results = best_run.and_then(|run| run.results());
    if results.is_some_and(|results| results.evidence == Evidence::Declared) {
        notes.push(tr!("evidence-meaning", class = code(&Evidence::Declared)));
    }
    let corrections: Vec<String> = records
        .corrections
        .iter()
        .map(|correction| correction.sentence())
        .collect();
    if !corrections.is_empty() {
        notes.push(corrections.join(" "));
    }
    let reviews = best_run
        .map(|run| records.reviews_of(run.id))
        .unwrap_or_default();
    if !reviews.is_empty() && reviews.iter().all(|review| review.is_model) {
        notes.push(tr!("review-by-models"));
    }
    let uncounted_calls = records.spent().uncounted_calls;
    if uncounted_calls > 0 {
        notes.push(tr!("goal-uncounted", count = uncounted_calls));
    }
    let template = records.goal()?.template.as_ref();
    if template.is_some_and(|run| run.plan.made_up) {
        notes.push(tr!("goal-made-up"));
    }
    notes.extend(named_overrides(records));
    Ok(notes)
}

fn tables(records: StudyRecords<'_>) -> Vec<Titled> {
    let cycles = records
        .cycles()
        .map(|(number, cycle)| cycle_row(records, number, cycle));
    let caps = records.caps().into_iter().map(|(cap, spent, most)| {
        [
            tr!("goal-cap", cap = code(&cap)),
            spent.to_string(),
            most.to_string(),
        ]
    });
    let tables = [
        table(
            "cycles",
            [
                "cycle",
                "claim",
                "state",
                "tuning",
                "confirmation",
                "overall",
            ],
            cycles,
        ),
        table("budget", ["cap", "spent", "limit"], caps),
    ];
    tables.into_iter().flatten().collect()
}

fn cycle_row(records: StudyRecords<'_>, number: u32, cycle: &Cycle) -> [String; 6] {
    let hypotheses = records.hypotheses(cycle);
    let chosen = hypotheses.iter().find(|hypothesis| hypothesis.is_chosen);
    let claim = chosen.map(|chosen| excerpt(&chosen.claim, 80));
    let in_words = |test: Option<Comparison>| test_in_words(records, &test?);
    let overall = records
        .last_test(cycle)
        .and_then(|test| overall_in_words(records, test.run.id));
    [
        number.to_string(),
        claim.unwrap_or_default(),
        CycleState::of(records, cycle).name(),
        in_words(records.tuning(cycle)).unwrap_or_default(),
        in_words(records.confirmation(cycle)).unwrap_or_default(),
        overall.unwrap_or_default(),
    ]
}

/// The prompt that its confirmation tested. `None` until a cycle converges, and where it is
/// withheld.
fn converged_prompt(records: StudyRecords<'_>) -> Option<String> {
    let cycle = records.cycle(records.converged_cycle()?).ok()?;
    let test = records.confirmation(cycle)?;
    if test.run.lacks_texts
        || records.research.lacks_texts
        || records.lab.is_some_and(|lab| lab.lacks_texts)
    {
        return None;
    }
    test.run
        .plan
        .conditions
        .iter()
        .find(|condition| condition.name == test.candidate)?
        .prompt
        .clone()
}
