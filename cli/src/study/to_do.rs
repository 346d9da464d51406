//! What a run waits for, and the command lines that bring it.

use std::path::Path;

use sealbook_core::Problem;
use sealbook_core::view::RunView;
use sealbook_messages::shell::shell_word;
use sealbook_study::run::{Run, RunState};
use sealbook_study::study::{NextStep, Study};

/// What keeps the run from its next state.
pub fn awaited(study: &Study, run: &Run) -> Vec<Problem> {
    match study.next_step(run) {
        NextStep::Person(problems) if run.abandoned.is_none() && !study.is_lab() => problems,
        _ => study.blockers(run),
    }
}

/// In the order in which to run them. Words in capitals are for the user to fill in.
pub fn command_lines(view: &RunView, dir: &Path) -> Vec<String> {
    if view.line.is_abandoned {
        return Vec::new();
    }
    let mut lines = Vec::new();
    for problem in &view.blockers {
        for line in remedies(problem, view) {
            if !lines.contains(&line) {
                lines.push(line);
            }
        }
    }
    if view.line.state == RunState::Evaluated {
        lines.push("sealbook study export DIR --out FILE");
    } else if !lines
        .last()
        .is_some_and(|last| last.starts_with("sealbook run"))
    {
        lines.push("sealbook run DIR");
    }
    lines.iter().map(|line| with_folder(line, dir)).collect()
}

fn remedies(problem: &Problem, view: &RunView) -> Vec<&'static str> {
    const PACKETS: &str = "sealbook study packets DIR --rater NAME --out packets";
    const RATINGS: &str = "sealbook study add ratings DIR RETURN";
    let lacks_raters = view
        .rating
        .as_ref()
        .is_some_and(|rating| rating.unassigned > 0);
    match problem.code.as_str() {
        "no-cases" => vec!["sealbook study add cases DIR FILE"],
        "outputs-missing" => vec!["sealbook run DIR --outputs FILE --made after-freeze"],
        "labels-missing" => vec!["sealbook study reveal DIR FILE"],
        "scores-missing" | "scores-awaited" => {
            vec!["sealbook run DIR --scores FILE --made after-freeze"]
        }
        "ratings-missing" if lacks_raters => vec![PACKETS, RATINGS],
        "ratings-missing" | "packets-open" => vec![RATINGS],
        "disputes-open" => vec![
            "sealbook study packets DIR --adjudicate --rater NAME --out packets",
            RATINGS,
        ],
        _ => Vec::new(),
    }
}

/// The problem, with the study's folder in its command lines.
pub fn in_folder(mut problem: Problem, dir: &Path) -> Problem {
    problem.command = problem.command.map(|line| with_folder(&line, dir));
    for other in &mut problem.others {
        other.command = other.command.take().map(|line| with_folder(&line, dir));
    }
    problem
}

/// Writes the study's folder where a command line has `DIR`.
fn with_folder(line: &str, dir: &Path) -> String {
    let mut folder = dir.to_string_lossy().into_owned();
    if folder.starts_with('-') {
        folder.insert_str(0, "./");
    }
    let folder = shell_word(&folder);
    let words = line.split(' ').map(|word| match word.strip_prefix("DIR") {
        Some(rest @ ("" | ",")) => format!("{folder}{rest}"),
        _ => word.to_owned(),
    });
    words.collect::<Vec<_>>().join(" ")
}
