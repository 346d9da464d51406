//! A crowd form sends each radio button as a field of its own, true or false.

use std::collections::BTreeMap;

/// The cells of each field of a form.
pub(super) type AnswerColumns = BTreeMap<String, Vec<String>>;

/// For buttons whose names share nothing.
const UNNAMED: &str = "choice";
const JOINERS: [char; 2] = ['_', '-'];

/// A field's question, and the option that it stands for.
type ButtonName = fn(&str) -> Option<(&str, &str)>;

/// Replaces the buttons of each question by one field with the option chosen.
pub(super) fn fold(answers: &mut AnswerColumns) {
    // `fluency.3` is the button 3 of a group, which may have been left unanswered.
    fold_by(answers, true, |field| match lone_button(field) {
        Some(_) => None,
        None => field.split_once('.'),
    });
    // Buttons such as `fluency_3.on` are a group only if exactly one is always chosen.
    fold_by(answers, false, |field| {
        lone_button(field)?.rsplit_once(JOINERS)
    });
    fold_by(answers, false, |field| {
        lone_button(field)?.split_once(JOINERS)
    });
    fold_by(answers, false, |field| Some((UNNAMED, lone_button(field)?)));
}

/// The name of a button with no value of its own: `good.on` or `good.good`.
fn lone_button(field: &str) -> Option<&str> {
    let (name, value) = field.rsplit_once('.')?;
    (value == "on" || value == name).then_some(name)
}

fn fold_by(answers: &mut AnswerColumns, may_be_skipped: bool, naming: ButtonName) {
    let mut groups: BTreeMap<String, Vec<(String, String)>> = BTreeMap::new();
    for (field, cells) in answers.iter() {
        if let Some((question, option)) = naming(field)
            && cells.iter().all(|cell| is_a_switch(cell))
        {
            let buttons = groups.entry(question.to_owned()).or_default();
            buttons.push((field.clone(), option.to_owned()));
        }
    }
    for (question, buttons) in groups {
        if buttons.len() < 2 || answers.contains_key(&question) {
            continue;
        }
        if let Some(chosen) = chosen_options(answers, &buttons, may_be_skipped) {
            for (field, _) in &buttons {
                answers.remove(field);
            }
            answers.insert(question, chosen);
        }
    }
}

/// `None` for check boxes, of which several may be ticked.
fn chosen_options(
    answers: &AnswerColumns,
    buttons: &[(String, String)],
    may_be_skipped: bool,
) -> Option<Vec<String>> {
    let mut columns = Vec::new();
    for (field, option) in buttons {
        columns.push((&answers[field], option));
    }
    let rows = answers[&buttons[0].0].len();

    let mut options = Vec::new();
    for row in 0..rows {
        let mut chosen = columns.iter().filter(|(cells, _)| is_on(&cells[row]));
        match (chosen.next(), chosen.next()) {
            (Some((_, option)), None) => options.push(option.to_string()),
            (None, _) if may_be_skipped => options.push(String::new()),
            _ => return None,
        }
    }
    Some(options)
}

fn is_a_switch(cell: &str) -> bool {
    is_on(cell) || cell.trim().is_empty() || cell.trim().eq_ignore_ascii_case("false")
}

fn is_on(cell: &str) -> bool {
    cell.trim().eq_ignore_ascii_case("true")
}
