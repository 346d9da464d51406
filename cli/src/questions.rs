//! Questions that flags answer, with whole command lines to copy.

use sealbook_core::{Problem, Result};
use sealbook_messages::tr;

use crate::answers::{self, MOST_ANSWERS};
use crate::command_line::CommandLine;
use crate::{files, rehearsal, terminal};

/// How many choices may be missing from one command line.
const MOST_CHOICES: usize = 3;
const MOST_REHEARSALS: usize = 64;

/// Runs a command line.
pub type Runner = fn(&CommandLine) -> Result<bool>;

/// Adds to a refusal's hint the lines, made from this very command, that are not refused.
pub fn with_command_lines(mut problem: Problem, typed: &CommandLine, run: Runner) -> Problem {
    let is_question = answers::are_listed(&problem);
    let mut lines = working_lines(typed, &problem, run);
    if lines.is_empty() && is_question {
        lines = answers::listed(typed, &problem);
    }
    if lines.is_empty() {
        return with_own_flags(problem, typed);
    }

    let mut hint = match &problem.hint {
        Some(hint) if !is_question => format!("{hint} {}", tr!("cli-answers")),
        _ => tr!("cli-answers"),
    };
    for line in lines {
        hint += &format!("\n  {line}");
    }
    for other in &mut problem.others {
        if is_question || other.code == problem.code {
            other.hint = None;
        }
    }
    problem.hint = Some(hint);
    problem.command = None;
    problem
}

/// Those that need the fewest further choices.
fn working_lines<'a>(
    typed: &CommandLine<'a>,
    problem: &Problem,
    run: Runner,
) -> Vec<CommandLine<'a>> {
    let Some(purpose) = typed.purpose() else {
        return Vec::new();
    };
    let mut rehearsals_left =
        MOST_REHEARSALS.min(rehearsal::MOST_BYTES / (files::bytes_read() + 1));
    if rehearsals_left == 0 {
        return Vec::new();
    }
    let Some(files) = files::read_tables_again() else {
        return Vec::new();
    };

    let mut working = Vec::new();
    let mut refused = vec![(typed.clone(), problem.clone())];
    for _ in 0..MOST_CHOICES {
        for (line, problem) in std::mem::take(&mut refused) {
            for answer in answers::possible(&line, &problem, &files, purpose) {
                if rehearsals_left == 0 || working.len() == MOST_ANSWERS {
                    return working;
                }
                rehearsals_left -= 1;
                match rehearse(&answer, run) {
                    Ok(_) if terminal::prints_as_it_is(&answer.to_string()) => working.push(answer),
                    Err(next) if is_progress(&problem, &next) => refused.push((answer, next)),
                    _ => {}
                }
            }
        }
        if !working.is_empty() {
            break;
        }
    }
    working
}

fn rehearse(line: &CommandLine, run: Runner) -> Result<bool> {
    // How precise the intervals are decides no refusal.
    let quick = match line.spelling("--resamples") {
        Some(flag) if line.value_of(flag).is_none() => line.with(flag, "100"),
        _ => line.clone(),
    };
    rehearsal::run(|| run(&quick))
}

/// Whether an answer led to another question, and not to the same one or to a wrong reading.
fn is_progress(before: &Problem, after: &Problem) -> bool {
    const WRONG_READINGS: [&str; 4] = [
        "duplicate-row",
        "no-pairs",
        "one-condition",
        "too-many-conditions",
    ];
    if after.code != before.code {
        // Repeats show only once the cases have ids, and a column can tell them apart.
        let are_repeats = after.code == "duplicate-row" && before.code == "column-missing";
        return are_repeats || !WRONG_READINGS.contains(&after.code.as_str());
    }
    after.message != before.message && !WRONG_READINGS.contains(&after.code.as_str())
}

/// Where no line is known to work, a hint at least names no column flag that this command lacks.
fn with_own_flags(mut problem: Problem, typed: &CommandLine) -> Problem {
    let mend = |problem: &mut Problem| {
        let Some(command) = &problem.command else {
            return;
        };
        let flags: Option<Vec<&str>> = command
            .split(" | ")
            .map(|choice| {
                choice
                    .strip_suffix(" COLUMN")
                    .filter(|flag| !flag.contains(' '))
            })
            .collect();
        let Some(flags) = flags else {
            return;
        };
        let spelt: Vec<String> = flags
            .into_iter()
            .filter_map(|flag| Some(format!("{} COLUMN", typed.spelling(flag)?)))
            .collect();
        problem.command = (!spelt.is_empty()).then(|| spelt.join(" | "));
    };
    mend(&mut problem);
    for other in &mut problem.others {
        mend(other);
    }
    problem
}

/// A question that stops nothing, on one line.
pub fn as_note(question: &Problem) -> String {
    let answers: Vec<&str> = question
        .command
        .iter()
        .flat_map(|command| command.lines())
        .take(MOST_ANSWERS)
        .collect();
    tr!(
        "cli-question",
        text = question.message,
        answers = answers.join(" | ")
    )
}
