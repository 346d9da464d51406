//! Questions that flags answer, with whole command lines to copy.

use sealbook_core::Problem;
use sealbook_messages::shell::shell_word;
use sealbook_messages::tr;

const MOST_LINES: usize = 8;

/// Where each problem has a line of flags for each of its answers, gives this very command with
/// every choice of them.
pub fn with_command_lines(mut problem: Problem) -> Problem {
    let has_answers = |question: &Problem| {
        question
            .command
            .as_ref()
            .is_some_and(|command| command.contains('\n'))
    };
    if !problem.all().all(has_answers) {
        return problem;
    }
    let arguments: Vec<String> = std::env::args_os()
        .skip(1)
        .map(|word| shell_word(&word.to_string_lossy()))
        .collect();
    // No flag can follow a bare `--`.
    let end_of_flags = arguments.iter().position(|word| word == "--");
    let (flags, files) = arguments.split_at(end_of_flags.unwrap_or(arguments.len()));

    let mut lines = vec![format!("sealbook {}", flags.join(" "))];
    for answers in problem
        .all()
        .filter_map(|question| question.command.as_ref())
    {
        let answered = lines.iter().flat_map(|line| {
            answers
                .lines()
                .map(move |answer| format!("{line} {answer}"))
        });
        lines = answered.take(MOST_LINES).collect();
    }
    let mut hint = tr!("cli-answers");
    for line in lines {
        hint += format!("\n  {line} {}", files.join(" ")).trim_end();
    }
    for question in &mut problem.others {
        question.hint = None;
    }
    problem.hint = Some(hint);
    problem.command = None;
    problem
}

/// A question that stops nothing, on one line.
pub fn as_note(question: &Problem) -> String {
    let answers: Vec<&str> = question
        .command
        .iter()
        .flat_map(|command| command.lines())
        .take(MOST_LINES)
        .collect();
    tr!(
        "cli-question",
        text = question.message,
        answers = answers.join(" | ")
    )
}
