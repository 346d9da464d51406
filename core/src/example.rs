//! The worked example, built by the real commands from the made-up data in `example/`.

use sealbook_import::{Choices, Source, Table};
use sealbook_ledger::Result;
use sealbook_messages::tr;
use sealbook_study::run::Made;
use sealbook_study::run::plan::{CaseSample, Plan};
use sealbook_study::run::rating::{AnswerSheet, Shows};
use sealbook_study::study::{Command, Host, Raters, Study};
use serde::{Deserialize, Serialize};

use crate::wording::Catalogue;

const MADE_UP_PACE_MS: u64 = 8000;

/// How far the worked example is taken.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Example {
    Evaluated,
    /// A few of the cases, stopped before rating.
    Practice,
}

macro_rules! file {
    ($name:literal) => {
        Source::new($name, include_str!(concat!("../example/", $name)))
    };
}

/// Builds the example study by the commands that a user would give.
pub fn build(example: Example, host: &mut Host) -> Result<Study> {
    let mut plan = plan()?;
    if example == Example::Practice {
        plan = Plan {
            title: tr!("example-practice", title = plan.title),
            sample: Some(CaseSample { size: 4, seed: 1 }),
            raters_per_item: 1,
            ..plan
        };
    }
    let mut study = Study::default();
    let choices = Choices::default;
    let steps = [
        (Command::Create { plan }, None),
        (
            Command::AddCases {
                choices: choices(),
                replace: false,
                from_outputs: false,
            },
            Some(file!("cases.csv")),
        ),
        (Command::Freeze, None),
        (
            Command::AddOutputs {
                choices: choices(),
                made: Some(Made::BeforeFreeze),
                replace: false,
            },
            Some(file!("outputs.csv")),
        ),
        (Command::Seal, None),
        (
            Command::Reveal {
                choices: choices(),
                missing_reason: None,
            },
            None,
        ),
    ];
    for (command, file) in steps {
        study.perform(None, &command, file.as_slice(), host)?;
    }
    if example == Example::Evaluated {
        rate_and_evaluate(&mut study, host)?;
    }
    Ok(study)
}

fn rate_and_evaluate(study: &mut Study, host: &mut Host) -> Result<()> {
    // After the case and the condition, there is a column for each rater.
    const FIRST_RATER: usize = 2;
    let ratings = Table::of_csv(&file!("ratings.csv"))?;
    let raters = Raters {
        names: ratings.columns[FIRST_RATER..].to_vec(),
        ..Raters::default()
    };
    study.perform(None, &Command::IssuePackets(raters), &[], host)?;

    let mut returns = Vec::new();
    for column in FIRST_RATER..ratings.columns.len() {
        returns.push(made_up_return(study, &ratings, column, host)?);
    }
    study.perform(None, &Command::AddRatings, &returns, host)?;

    let evaluate = Command::Evaluate {
        missing_reason: None,
    };
    study.perform(None, &evaluate, &[], host)?;
    Ok(())
}

/// Fills in the packet of the rater whom a column of the ratings is named after.
fn made_up_return(study: &Study, ratings: &Table, column: usize, host: &Host) -> Result<Source> {
    let run = study.run(None)?;
    let rater = &ratings.columns[column];
    let issued = run.packets_of(rater)?[0];
    let mut sheet = AnswerSheet::new(study.packet(run, issued.hash)?);
    let key = study.read(|blobs| run.read_key(issued, blobs))?;
    for (item, entry) in key.iter().enumerate() {
        let Shows::Rated(unit) = &entry.shows else {
            continue;
        };
        let row = ratings
            .rows
            .iter()
            .find(|row| row.cell(0) == run.own_id(&unit.case) && row.cell(1) == unit.conditions[0]);
        // The options of a yes/no question are in that order in every language.
        let option = usize::from(row.expect("every output has its ratings").cell(column) != "Yes");
        sheet.answer(
            item,
            0,
            Ok(option),
            host.now_ms.unsigned_abs() + MADE_UP_PACE_MS * item as u64,
        );
    }
    Ok(Source::new(rater, sheet.to_return().to_json()))
}

/// It goes by way of JSON. Nothing else in the browser reads a plan from TOML, and a reader for that
/// alone would be a large part of the worker.
fn plan() -> Result<Plan> {
    let written = toml::from_str(include_str!("../example/plan.toml")).expect("valid TOML");
    let plan: Plan = sealbook_ledger::json::typed(written)?;
    Ok(plan.settled(&Catalogue))
}
