//! The command lines that might answer a refusal. [`crate::questions`] tries them.

use sealbook_core::view::Suggestions;
use sealbook_core::{Problem, Source};
use sealbook_import::{Choices, ColumnRole, ImportPurpose, key};

use crate::command_line::CommandLine;

/// For one choice.
pub const MOST_ANSWERS: usize = 8;

/// What a hint's flags have in place of a value.
const PLACEHOLDERS: [&str; 7] = ["COLUMN", "NAME", "FILE", "REASON", "N", "A,B,C", "METRIC"];

/// Those that accept few files come first. The last two accept any.
const ENCODINGS: [&str; 6] = [
    "cp949",
    "shift_jis",
    "big5",
    "gb18030",
    "windows-1252",
    "windows-1251",
];

/// Whether each problem has a line of flags for each of its answers.
pub fn are_listed(problem: &Problem) -> bool {
    problem.all().all(|question| {
        let command = question.command.as_deref().unwrap_or_default();
        command.contains('\n')
    })
}

/// The line with every choice among the answers that its problems list.
pub fn listed<'a>(line: &CommandLine<'a>, problem: &Problem) -> Vec<CommandLine<'a>> {
    let mut lines = vec![line.clone()];
    for answers in problem.all().filter_map(|each| each.command.as_ref()) {
        let answered = lines
            .iter()
            .flat_map(|line| answers.lines().filter_map(|flags| line.with_flags(flags)));
        lines = answered.take(MOST_ANSWERS).collect();
    }
    lines
}

/// The likeliest first.
pub fn possible<'a>(
    line: &CommandLine<'a>,
    problem: &Problem,
    files: &[Source],
    purpose: ImportPurpose,
) -> Vec<CommandLine<'a>> {
    if are_listed(problem) {
        return listed(line, problem);
    }
    // Taking a leaderboard's models for cases would work, and compare one benchmark with another.
    if problem.code == "summary-only" {
        return Vec::new();
    }
    let finder = AnswerFinder {
        line,
        problem,
        files,
        purpose,
    };
    let mut lines = finder.respelt();
    if lines.is_empty() {
        lines.extend(finder.hinted());
    }
    lines
}

struct AnswerFinder<'a, 'b> {
    line: &'b CommandLine<'a>,
    problem: &'b Problem,
    files: &'b [Source],
    purpose: ImportPurpose,
}

impl<'a> AnswerFinder<'a, '_> {
    /// Where a flag names what is not there: the line with the most similar names that are.
    fn respelt(&self) -> Vec<CommandLine<'a>> {
        if !self.problem.code.contains("unknown") {
            return Vec::new();
        }
        for (flag, value) in self.line.settings() {
            let (name, rest) = match value.split_once('=') {
                Some((name, _)) if ["--guardrail", "--range", "--as"].contains(&flag) => {
                    value.split_at(name.len())
                }
                _ => (value, ""),
            };
            if !self.problem.message.contains(&format!("“{name}”")) {
                continue;
            }
            let without = self.line.without(flag, value);
            let mut names = self.names_for(&without, flag);
            let likeness = |other: &str| strsim::jaro_winkler(&key(name), &key(other));
            names.sort_by(|a, b| likeness(b).total_cmp(&likeness(a)));
            names.truncate(MOST_ANSWERS);
            // A near miss is a slip, and the other names would only distract.
            if names.first().is_some_and(|best| likeness(best) > 0.85) {
                names.retain(|other| likeness(other) > 0.85);
            }
            let respell = |name: &String| without.with(flag, &format!("{name}{rest}"));
            return names.iter().map(respell).collect();
        }
        Vec::new()
    }

    /// The line with the flags of the problem's hint, their values filled in.
    fn hinted(&self) -> Vec<CommandLine<'a>> {
        if ["cases-differ", "case-not-the-runs"].contains(&self.problem.code.as_str()) {
            let suggestions = self.suggestions(self.line);
            let inputs = suggestions.columns_taken_as(ColumnRole::Input);
            if let Some(input) = inputs.first() {
                return vec![self.line.with("--ignore", input)];
            }
        }
        let command = self.problem.command.as_deref().unwrap_or_default();
        let words: Vec<&str> = command.split([' ', '=']).collect();
        let is_placeholder = |word: &str| PLACEHOLDERS.contains(&word.trim_end_matches(','));
        if !words.iter().any(|word| is_placeholder(word)) {
            let answered = self.line.with_flags(command);
            return Vec::from_iter(answered.filter(|_| !command.is_empty()));
        }

        let mut lines = Vec::new();
        for pair in words.windows(2).filter(|pair| is_placeholder(pair[1])) {
            let Some(flag) = self.line.spelling(pair[0]) else {
                continue;
            };
            for name in self.names_for(self.line, flag).iter().take(MOST_ANSWERS) {
                lines.push(self.line.with(flag, name));
            }
        }
        lines
    }

    fn names_for(&self, line: &CommandLine, flag: &str) -> Vec<String> {
        let suggestions = self.suggestions(line);
        let is_comparison = self.purpose == ImportPurpose::Compare;
        match flag {
            "--sheet" => suggestions.sheets(),
            "--encoding" => ENCODINGS.map(str::to_owned).into(),
            "--as" => suggestions.sources(),
            "--baseline" | "--candidate" => suggestions.conditions(),
            "--metric" if !is_comparison => Vec::new(),
            "--metric" | "--primary" | "--minimize" | "--maximize" | "--guardrail" | "--range" => {
                suggestions.metrics()
            }
            _ => role_of(flag).map_or_else(Vec::new, |role| suggestions.columns_for(role)),
        }
    }

    fn suggestions(&self, line: &CommandLine) -> Suggestions<'_> {
        let mut choices = Choices {
            sheet: line.value_of("--sheet").map(str::to_owned),
            encoding: line.value_of("--encoding").map(str::to_owned),
            ..Choices::default()
        };
        for (flag, value) in line.settings() {
            // In a study, `--run` is no column.
            if let Some(role) = role_of(flag).filter(|_| flag != "--run") {
                choices.roles.insert(value.to_owned(), role);
            } else if flag == "--as" {
                let (source, name) = value.split_once('=').unwrap_or(("", value));
                choices.conditions.insert(source.into(), name.into());
            }
        }
        Suggestions {
            files: self.files,
            purpose: self.purpose,
            choices,
        }
    }
}

/// The role that a flag gives to the column that it names.
fn role_of(flag: &str) -> Option<ColumnRole> {
    let role = match flag {
        "--case" | "--item" => ColumnRole::Case,
        "--cluster" => ColumnRole::Cluster,
        "--condition" => ColumnRole::Condition,
        "--confidence" => ColumnRole::Confidence,
        "--correct" => ColumnRole::Correct,
        "--ignore" => ColumnRole::Ignore,
        "--input" => ColumnRole::Input,
        "--label" => ColumnRole::Label,
        "--output" => ColumnRole::Output,
        "--probability" => ColumnRole::Probability,
        "--rater" => ColumnRole::Rater,
        "--replicate" | "--run" => ColumnRole::Replicate,
        "--score" => ColumnRole::Score,
        "--set" => ColumnRole::Set,
        "--truth" => ColumnRole::Truth,
        "--value" => ColumnRole::Rating,
        "--verdict" => ColumnRole::Verdict,
        _ => return None,
    };
    Some(role)
}
