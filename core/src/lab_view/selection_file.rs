//! `persona select`: a selection from a plain file of results, under the default policy.

use std::collections::BTreeSet;

use sealbook_import::{Gap, Source};
use sealbook_ledger::{Result, bad_input, json, limits, try_each};
use sealbook_messages::{code, excerpt};
use sealbook_study::persona::effects::Observed;
use sealbook_study::persona::selection::{Entrant, PARENT, Selection};
use sealbook_study::persona::trial::{Label, LabelField, Labels};
use serde::Deserialize;

use crate::checks::Explanation;
use crate::templates;

const MOST_CANDIDATES: usize = 50;
const MOST_CASES: usize = 200;

#[derive(Deserialize)]
struct SelectionFile {
    candidates: Vec<CandidateInFile>,
}

#[derive(Deserialize)]
struct CandidateInFile {
    id: String,
    prompt: String,
    rules: usize,
    cases: Vec<CaseInFile>,
}

#[derive(Deserialize)]
struct CaseInFile {
    case: serde_json::Value,
    actual_action: Option<String>,
    inferred_action: Option<String>,
    actual_move: Option<String>,
    inferred_move: Option<String>,
    relational: Option<f64>,
    context: Option<f64>,
    style: Option<f64>,
    length_error: Option<f64>,
    count_error: Option<f64>,
}

/// Selects among the candidates in a file of results, and explains each step.
pub fn select_from(file: &Source) -> Result<Explanation> {
    let protocol = templates::protocol();
    let entrants = entrants(file).map_err(|problem| problem.at(&file.name))?;
    let selection = Selection::make(entrants.clone(), protocol.panel_size(), &protocol.selection);
    Ok(super::selection::selection_explanation(
        &selection, &entrants, &protocol,
    ))
}

fn entrants(file: &Source) -> Result<Vec<Entrant>> {
    let SelectionFile { candidates } =
        json::parse(file.text(None)?.as_bytes()).and_then(json::typed)?;
    if candidates.len() > MOST_CANDIDATES
        || candidates
            .iter()
            .any(|candidate| candidate.cases.len() > MOST_CASES)
    {
        return Err(bad_input!(
            "lab-select-large",
            candidates = MOST_CANDIDATES,
            cases = MOST_CASES
        ));
    }
    let entrants = try_each(
        candidates,
        |CandidateInFile {
             id,
             prompt,
             rules,
             cases,
         }| {
            let cases = try_each(cases, CaseInFile::observed)
                .map_err(|problem| problem.at(&excerpt(&id, 40)))?;
            Ok(Entrant {
                id: id.trim().to_owned(),
                prompt_length: prompt.chars().count(),
                rules,
                cases,
            })
        },
    )?;
    check_consistent(&entrants)?;
    Ok(entrants)
}

/// There must be a parent, no name twice, and one set of actual labels for each case.
fn check_consistent(entrants: &[Entrant]) -> Result<()> {
    let parent = entrants
        .iter()
        .find(|entrant| entrant.id == PARENT)
        .ok_or_else(|| bad_input!("lab-select-parent"))?;
    let mut ids = BTreeSet::new();
    let actual = |case: &Observed| {
        [LabelField::Action, LabelField::Move].map(|field| case.actual.get(field))
    };
    for entrant in entrants {
        let mut cases = BTreeSet::new();
        let repeated = entrant
            .cases
            .iter()
            .map(|case| &case.case)
            .find(|case| !cases.insert(*case));
        if let Some(name) = (!ids.insert(&entrant.id))
            .then_some(&entrant.id)
            .or(repeated)
        {
            return Err(bad_input!("lab-select-twice", name = excerpt(name, 40))
                .at(&excerpt(&entrant.id, 40)));
        }
        let conflicts = |case: &&Observed| {
            let theirs = parent.case(&case.case).map(actual).unwrap_or_default();
            theirs
                .into_iter()
                .zip(actual(case))
                .any(|(a, b)| a.zip(b).is_some_and(|(a, b)| a != b))
        };
        if let Some(case) = entrant.cases.iter().find(conflicts) {
            return Err(bad_input!(
                "lab-select-actual",
                id = excerpt(&entrant.id, 40),
                case = excerpt(&case.case, 40)
            ));
        }
    }
    Ok(())
}

impl CaseInFile {
    fn observed(self) -> Result<Observed> {
        let case = self
            .case
            .as_str()
            .map_or_else(|| self.case.to_string(), str::to_owned);
        let wrong = |field: String, value: &str, known: String| {
            bad_input!(
                "lab-select-value",
                case = excerpt(&case, 40),
                field = field,
                value = excerpt(value, 40),
                known = known
            )
        };
        let labels = |given: Vec<(LabelField, Option<String>)>| {
            let mut labels = Labels::none(Gap::Missing);
            for (field, value) in given
                .into_iter()
                .filter_map(|(field, value)| Some((field, value?)))
            {
                let position =
                    field.position(&value.trim().to_lowercase().replace([' ', '-'], "_"));
                labels.0[field as usize] = Label::Chosen(
                    position
                        .ok_or_else(|| wrong(code(&field), &value, field.values().join(", ")))?,
                );
            }
            Ok(labels)
        };
        let adequacy = [
            (LabelField::Relational, self.relational),
            (LabelField::Context, self.context),
            (LabelField::Style, self.style),
        ];
        let adequacy = adequacy.map(|(field, value)| (field, value.map(|value| value.to_string())));
        let lengths = [self.length_error, self.count_error];
        if let Some(error) = lengths
            .into_iter()
            .flatten()
            .find(|error| !(0.0..=limits::SCORE_MAGNITUDE).contains(error))
        {
            return Err(wrong(
                "length_error, count_error".to_owned(),
                &error.to_string(),
                "≥ 0".to_owned(),
            ));
        }
        Ok(Observed {
            predicted: labels(
                [
                    (LabelField::Action, self.inferred_action),
                    (LabelField::Move, self.inferred_move),
                ]
                .into_iter()
                .chain(adequacy)
                .collect(),
            )?,
            actual: labels(vec![
                (LabelField::Action, self.actual_action),
                (LabelField::Move, self.actual_move),
            ])?,
            case: case.clone(),
            lengths,
        })
    }
}
