//! A goal's plan, how it stands or ended, and what can be done next.

use sealbook_ledger::Result;
use sealbook_messages::{code, tr};
use sealbook_study::research::budget::Cap;
use sealbook_study::research::unattended::Need;
use sealbook_study::research::{
    AskTask, Goal, GoalEnding, ResearchStep, ResearchTransition, StudyRecords,
};
use sealbook_study::run::analysis::Evidence;
use sealbook_study::study::{Command, Study};
use sealbook_study::wording::tone::Tone;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::cycle::FIELDS;
use super::table;
use crate::checks::{Explanation, TitledText};
use crate::research_view::{cycle, governance};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct GoalView {
    pub goal: Goal,
    pub ending: Option<GoalEnding>,
    pub cycles: u32,
    /// What to do next, in words and as a key, and the cycle and run that it is about.
    pub next: String,
    pub next_key: String,
    pub cycle: u32,
    pub run: Option<u32>,
    /// Steps that need no more input, each with its label.
    pub offers: Vec<(String, ResearchStep)>,
    /// The baseline's prompt, where a cycle can be written now.
    pub cycle_prompt: Option<String>,
    /// What a loop would call. Empty once the goal is over.
    pub endpoints: Vec<String>,
    pub correctable: Vec<sealbook_study::run::model::ModelAddress>,
}

/// Whether a lab's open panel can still be made a cycle of the goal.
pub(crate) fn has_uncounted_panel(records: StudyRecords<'_>) -> bool {
    let panel = records
        .lab_with_runs()
        .filter(|_| records.check_goal_open().is_ok())
        .and_then(|own| own.unscreened_panel().ok());
    panel.is_some_and(|panel| {
        records
            .cycles()
            .all(|(_, own)| records.iteration_of(own) != Some(panel))
    })
}

pub(super) fn goal_view(study: &Study, records: StudyRecords) -> Option<GoalView> {
    let frozen = records.goal().ok()?;
    let is_open = records.check_goal_open().is_ok();
    let confirmations = records.cycles().map(|(cycle, _)| {
        (
            tr!("goal-offer-confirm", number = cycle),
            ResearchStep::Confirm { cycle },
        )
    });
    let endings = [
        GoalEnding::Converged,
        GoalEnding::BudgetExhausted,
        GoalEnding::NoHeadroom,
    ]
    .map(|ending| {
        (
            tr!("goal-offer-end", ending = ending.name()),
            ResearchStep::End {
                ending,
                reason: String::new(),
            },
        )
    });
    let offers = confirmations
        .chain(
            has_uncounted_panel(records)
                .then(|| (tr!("goal-offer-iterate"), ResearchStep::Iterate)),
        )
        .chain(endings);
    let (key, cycle, run) = next_for_people(study, records);
    // A spent slice should get its result first.
    let is_under_way = ["lab", "run"].contains(&key) && records.hard_stop().is_none();
    let offers =
        offers.filter(|(_, step)| !(is_under_way && matches!(step, ResearchStep::End { .. })));
    Some(GoalView {
        goal: records.corrected_goal(frozen),
        correctable: study.correctable_models(),
        ending: records.research.ending.as_ref().map(|(ending, _)| *ending),
        cycles: records.research.cycles.len() as u32,
        next: tr!(
            "goal-next",
            next = key,
            number = cycle,
            run = run.unwrap_or_default()
        ),
        next_key: key.to_owned(),
        cycle,
        run,
        offers: offers
            .filter(|(_, step)| ResearchTransition::take(records, step).is_ok())
            .collect(),
        cycle_prompt: frozen
            .baseline_prompt()
            .filter(|_| records.check_may_start_cycle().is_ok())
            .map(str::to_owned),
        endpoints: study
            .loop_endpoints()
            .into_iter()
            .flatten()
            .filter(|_| is_open)
            .collect(),
    })
}

fn next_for_people(study: &Study, records: StudyRecords) -> (&'static str, u32, Option<u32>) {
    let of_cycle = |(number, cycle)| {
        let test = records.last_test(cycle);
        let latest = records
            .confirmation(cycle)
            .or_else(|| records.tuning(cycle));
        let (key, run) = match study.need(records, number, cycle) {
            Need::Nothing => return None,
            Need::Step(_, Command::Research(ResearchStep::Confirm { .. })) => ("confirm", None),
            Need::Step(_, Command::Research(ResearchStep::Ask(ask)))
                if ask.task != AskTask::Propose && !records.is_confirmed(cycle) =>
            {
                return None;
            }
            _ if test.is_some() => ("review", test.map(|own| own.run.id)),
            _ if study.is_lab() => ("lab", None),
            _ => ("run", latest.map(|own| own.run.id)),
        };
        Some((key, number, run))
    };
    match () {
        () if records.check_goal_open().is_err() => ("over", 0, None),
        () if records.converged_cycle().is_some() => ("converged", 0, None),
        () => records
            .cycles()
            .find_map(of_cycle)
            .unwrap_or_else(|| match () {
                () if records.reached(Cap::ALL).is_some() => ("capped", 0, None),
                () if records.lacks_headroom() => ("no_headroom", 0, None),
                () => (if study.is_lab() { "panel" } else { "cycle" }, 0, None),
            }),
    }
}

pub(super) fn outcome(_study: &Study, records: StudyRecords) -> Result<Explanation> {
    let frozen = records.goal()?;
    let best = records.best();
    let spent = records.spent();
    let (ending, reason) = records.research.ending.clone().unzip();
    // The clock stops when the goal ends.
    let end = records
        .events
        .get(records.research.fresh_start.wrapping_sub(1))
        .filter(|_| records.check_goal_open().is_err());
    let records = StudyRecords {
        now_ms: end.map_or(records.now_ms, |event| {
            sealbook_ledger::milliseconds(&event.at)
        }),
        ..records
    };
    let cap = records
        .reached(Cap::ALL)
        .filter(|_| ending == Some(GoalEnding::BudgetExhausted));
    let key = ending.as_ref().map_or_else(|| "open".to_owned(), code);
    let of_best = best.iter().filter_map(|best| {
        let stage = if best.is_confirmation {
            "confirmation"
        } else {
            "tuning"
        };
        Some(tr!(
            "goal-best",
            number = best.cycle,
            run = best.test.run.id,
            stage = stage,
            result = cycle::test_in_words(records, &best.test)?
        ))
    });
    let reviews = best
        .iter()
        .flat_map(|best| records.reviews_of(best.test.run.id));
    let is_model_reviewed = reviews
        .map(|own| own.is_model)
        .reduce(|all, one| all && one)
        == Some(true);
    let is_declared = best
        .iter()
        .filter_map(|best| best.test.run.results())
        .any(|results| results.evidence == Evidence::Declared);
    let corrections: Vec<String> = records
        .corrections
        .iter()
        .map(|correction| correction.sentence())
        .collect();
    let notes = [
        best.is_none().then(|| tr!("goal-no-result")),
        reason.clone().filter(|reason| !reason.is_empty()),
        is_declared.then(|| tr!("evidence-meaning", class = code(&Evidence::Declared))),
        (!corrections.is_empty()).then(|| corrections.join(" ")),
        is_model_reviewed.then(|| tr!("review-by-models")),
        (spent.uncounted_calls > 0).then(|| tr!("goal-uncounted", count = spent.uncounted_calls)),
        frozen
            .template
            .as_ref()
            .filter(|run| run.plan.made_up)
            .map(|_| tr!("goal-made-up")),
    ];
    let row = |(number, cycle): (u32, _)| {
        let claim = records
            .hypotheses(cycle)
            .into_iter()
            .find(|own| own.is_chosen)
            .map(|own| sealbook_messages::excerpt(&own.claim, 80));
        let [tuning, confirmation] =
            [records.tuning(cycle), records.confirmation(cycle)].map(|test| {
                test.and_then(|test| cycle::test_in_words(records, &test))
                    .unwrap_or_default()
            });
        let overall = records
            .last_test(cycle)
            .and_then(|test| records.overall(test.run.id))
            .map(|own| format!("{own}/6"));
        [
            number.to_string(),
            claim.unwrap_or_default(),
            tr!("cycle-state", state = cycle::cycle_state(records, cycle)),
            tuning,
            confirmation,
            overall.unwrap_or_default(),
        ]
    };
    let caps = records.caps().into_iter().map(|(cap, spent, most)| {
        [
            tr!("goal-cap", cap = code(&cap)),
            spent.to_string(),
            most.to_string(),
        ]
    });
    let review = best.iter().filter(|best| best.is_confirmation).map(|best| {
        let run = best.test.run;
        let floor = records.goal_review_floor(best.test.run);
        let overall = records
            .overall(run.id)
            .map_or_else(|| tr!("review-none-short"), |own| format!("{own}/6"));
        let holds = records.overall(run.id).map(|own| own >= floor);
        super::check(holds, tr!("goal-review-demand", floor = floor), overall)
    });
    let unconfirmed = best.iter().filter(|best| !best.is_confirmation).map(|_| {
        super::check(
            Some(false),
            tr!("goal-confirmation-demand"),
            tr!("goal-no-confirmation"),
        )
    });
    let cycles: Result<Vec<_>> = records
        .cycles()
        .map(|(number, _)| Ok(cycle::cycle_explanation(records, number)?.json))
        .collect();
    let prompt = converged_prompt(records);
    let tone = match ending {
        Some(GoalEnding::Converged) => Tone::Good,
        Some(GoalEnding::BudgetExhausted | GoalEnding::Blocked) => Tone::Bad,
        _ => Tone::Unsure,
    };
    Ok(Explanation {
        label: Some((tone, tr!("goal-ending", ending = key))),
        sentence: cycle::with_revision(
            records,
            tr!(
                "goal-outcome",
                ending = key,
                cap = cap.as_ref().map(code).unwrap_or_default(),
                count = records.research.cycles.len()
            ),
            best.as_ref().map(|best| &best.test),
            best.as_ref().is_some_and(|best| best.is_confirmation),
        ),
        checks: best
            .iter()
            .flat_map(|best| &best.marks.0)
            .map(|mark| mark.as_check())
            .chain(review)
            .chain(unconfirmed)
            .collect(),
        notes: of_best
            .chain(notes.into_iter().flatten())
            .chain(governance::named_overrides(records))
            .collect(),
        passages: Vec::from_iter(prompt.clone().map(|text| TitledText {
            title: tr!("goal-best-prompt"),
            text,
        })),
        tables: [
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
                records.cycles().map(row),
            ),
            table("budget", ["cap", "spent", "limit"], caps),
        ]
        .into_iter()
        .flatten()
        .collect(),
        json: json!({
            "ending": ending,
            "cap": cap,
            "reason": reason.filter(|reason| !reason.is_empty()),
            "best": best.as_ref().map(|best| json!({"cycle": best.cycle, "run": best.test.run.id, "is_confirmation": best.is_confirmation, "missed": best.marks.missed().collect::<Vec<_>>()})),
            "best_prompt": prompt,
            "spent": records.spent(),
            "caps": frozen.goal.caps,
            "cycles": cycles?,
        }),
        ..Explanation::default()
    })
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

pub(super) fn goal_plan(records: StudyRecords<'_>) -> Result<Explanation> {
    let frozen = records.goal()?;
    let goal = &frozen.goal;
    let event = &records.events[frozen.seq];
    let rubric = goal
        .demands_in_words(frozen.confirmation_alpha())
        .join("; ");
    let texts = [
        &goal.outcome,
        &rubric,
        &goal.constraints,
        &goal.boundaries,
        &goal.iteration_policy,
        &goal.blocked_condition,
    ];
    let models = |all: &[sealbook_study::run::model::Caller]| {
        all.iter()
            .map(|own| own.model.as_str())
            .collect::<Vec<_>>()
            .join(", ")
    };
    let others = [
        ("notes", goal.notes.clone()),
        ("proposer", models(goal.proposer.as_slice())),
        ("reviewers", models(&goal.reviewers)),
        ("chair", models(goal.chair.as_slice())),
    ];
    let fields = FIELDS
        .into_iter()
        .zip(texts.map(String::clone))
        .chain(others)
        .filter(|(_, text)| !text.is_empty());
    let sizes: Vec<usize> = frozen.parts.iter().map(|part| part.roster.len()).collect();
    let caps = records
        .caps()
        .into_iter()
        .map(|(cap, _, most)| [tr!("goal-cap", cap = code(&cap)), most.to_string()]);
    Ok(Explanation {
        sentence: goal.outcome.clone(),
        notes: vec![
            tr!(
                "goal-frozen",
                at = sealbook_study::wording::number::short_time(&event.at),
                receipt = event.hash.to_string()
            ),
            tr!(
                "goal-note-split",
                tuning = sizes[0],
                held = sizes[1..].iter().sum::<usize>(),
                slices = sizes.len() - 1
            ),
        ],
        tables: [
            table(
                "goal",
                ["field", "text"],
                fields.map(|(field, text)| [tr!("goal-field", field = field), text]),
            ),
            table("caps", ["cap", "limit"], caps),
        ]
        .into_iter()
        .flatten()
        .collect(),
        json: json!({"goal": goal, "receipt": event.hash, "tuning_cases": sizes[0], "slices": sizes[1..], "confirmation_alpha": frozen.confirmation_alpha()}),
        ..Explanation::default()
    })
}
