//! One condition's results, whichever tool wrote them, and the table that they make.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use sealbook_ledger::{Hash, Result, bad_input, canonical};
use sealbook_messages::{excerpt, some_of, tr};
use serde_json::Value;

use super::{Origin, Tool, cell, content_hash, filled, hashed_id, rows};
use crate::choices::Choices;
use crate::direction::Direction;
use crate::names::roles::{ColumnRole, ImportPurpose, key};
use crate::table::number::is_numeric;
use crate::table::{Parsed, Row, Source, Table, number};

/// More kinds of score than any run has. Each is a cell in every row.
const MOST_METRICS: usize = 500;

/// A log, and the file that it is in.
pub(super) type FiledLog<'a> = (&'a Source, Log);

pub(crate) struct Log {
    pub tool: Tool,
    /// Ids are unique only within a task.
    pub task: Option<String>,
    /// What could tell it from another log, by kind, the most telling first.
    pub traits: Vec<(String, String)>,
    pub entries: Vec<Entry>,
    pub metrics: Vec<String>,
    /// The tool's own mean of a metric.
    pub reported: Vec<(String, f64)>,
    /// The metrics whose direction the file itself shows.
    pub directions: Vec<(String, Direction)>,
    /// The models that gave its scores.
    pub judges: BTreeSet<String>,
    /// What its outputs were judged against, where a score is a preference.
    pub opponent: Option<Box<Log>>,
    pub notes: Vec<String>,
}

#[derive(Default)]
pub struct Entry {
    pub number: usize,
    pub case: String,
    pub replicate: Option<String>,
    /// Stands for what the case asks, whatever the prompt around it.
    pub content: Option<Hash>,
    pub input: Option<String>,
    pub label: Option<String>,
    /// Those of a multiple-choice question, one to a line.
    pub options: Option<String>,
    pub output: Option<String>,
    pub has_failed: bool,
    /// The model was stopped before it had finished. The tool scored the output all the same.
    pub is_cut_off: bool,
    /// The id under which the tool keeps its scores in another file.
    pub trace: Option<String>,
    /// In the order of the log's metrics.
    pub scores: Vec<String>,
    pub spent: Spent,
}

#[derive(Default)]
pub struct Spent {
    pub tokens: Option<f64>,
    pub input_tokens: Option<f64>,
    pub output_tokens: Option<f64>,
    pub cost: Option<f64>,
    pub latency_ms: Option<f64>,
    pub seconds: Option<f64>,
}

impl Entry {
    /// A case that has no id, and so goes by its input.
    pub(super) fn of_input(number: usize, input: &Value) -> Result<Self> {
        let text = filled(input).ok_or_else(|| bad_input!("row-without-input", row = number))?;
        // The fields of an object can come in any order.
        let identity = match input {
            Value::String(text) => text.clone(),
            other => canonical(other),
        };
        Ok(Self {
            number,
            case: hashed_id(&identity),
            content: Some(content_hash(&identity)),
            input: Some(text),
            ..Self::default()
        })
    }
}

impl Spent {
    pub fn of_tokens(input_tokens: Option<f64>, output_tokens: Option<f64>) -> Self {
        Self {
            tokens: input_tokens
                .zip(output_tokens)
                .map(|(read, written)| read + written),
            input_tokens,
            output_tokens,
            ..Self::default()
        }
    }
}

/// A column that any log may have, and how an entry fills it.
struct LogColumn {
    name: &'static str,
    role: ColumnRole,
    cell: fn(&Entry) -> Option<String>,
}

/// The columns before the metrics.
const TEXTS: [LogColumn; 7] = [
    LogColumn {
        name: "case",
        role: ColumnRole::Case,
        cell: |entry| Some(entry.case.clone()),
    },
    LogColumn {
        name: "replicate",
        role: ColumnRole::Replicate,
        cell: |entry| entry.replicate.clone(),
    },
    LogColumn {
        name: "input",
        role: ColumnRole::Input,
        cell: |entry| entry.input.clone(),
    },
    LogColumn {
        name: "output",
        role: ColumnRole::Output,
        cell: |entry| entry.output.clone(),
    },
    LogColumn {
        name: "target",
        role: ColumnRole::Label,
        cell: |entry| entry.label.clone(),
    },
    LogColumn {
        name: "options",
        role: ColumnRole::Ignore,
        cell: |entry| entry.options.clone(),
    },
    LogColumn {
        name: "status",
        role: ColumnRole::Status,
        cell: |entry| entry.has_failed.then(|| "protocol_failure".to_owned()),
    },
];

/// The columns after the metrics.
const SPENT: [LogColumn; 6] = [
    LogColumn {
        name: "cost",
        role: ColumnRole::Score,
        cell: |entry| Some(entry.spent.cost?.to_string()),
    },
    LogColumn {
        name: "tokens",
        role: ColumnRole::Score,
        cell: |entry| Some(entry.spent.tokens?.to_string()),
    },
    LogColumn {
        name: "latency_ms",
        role: ColumnRole::Score,
        cell: |entry| Some(entry.spent.latency_ms?.to_string()),
    },
    LogColumn {
        name: "seconds",
        role: ColumnRole::Score,
        cell: |entry| Some(entry.spent.seconds?.to_string()),
    },
    LogColumn {
        name: "input_tokens",
        role: ColumnRole::Ignore,
        cell: |entry| Some(entry.spent.input_tokens?.to_string()),
    },
    LogColumn {
        name: "output_tokens",
        role: ColumnRole::Ignore,
        cell: |entry| Some(entry.spent.output_tokens?.to_string()),
    },
];

/// A list of options, each after the mark that a label would name it by: a letter, or its position
/// from 0.
pub(super) fn listed_options(options: &Value, are_lettered: bool) -> Option<String> {
    let mut lines = Vec::new();
    for (position, option) in options.as_array()?.iter().enumerate() {
        let letter = ('A'..='Z').nth(position).filter(|_| are_lettered);
        let mark = letter.map_or(position.to_string(), String::from);
        lines.push(format!("{mark}) {}", cell(option)));
    }
    (!lines.is_empty()).then(|| lines.join("\n"))
}

/// Whether a log's column is one of those for what a call took.
pub(super) fn is_spent(column: &str) -> bool {
    SPENT.iter().any(|spent| spent.name == column)
}

impl Log {
    pub fn new(tool: Tool) -> Self {
        Self {
            tool,
            task: None,
            traits: vec![],
            entries: vec![],
            metrics: vec![],
            reported: vec![],
            directions: vec![],
            judges: BTreeSet::new(),
            opponent: None,
            notes: vec![],
        }
    }

    /// A trait becomes part of a condition's name, so it is kept short and on one line.
    pub fn describe(&mut self, kind: &str, value: &str) {
        let short = excerpt(&value.split_whitespace().collect::<Vec<_>>().join(" "), 48);
        if !short.is_empty() {
            self.traits.push((kind.to_owned(), short));
        }
    }

    /// Gives an entry a score. Returns whether it had one for that metric already.
    pub fn score(&mut self, entry: usize, metric: &str, value: String) -> bool {
        let position = self
            .metrics
            .iter()
            .position(|known| known == metric)
            .unwrap_or_else(|| {
                self.metrics.push(metric.to_owned());
                self.metrics.len() - 1
            });
        let scores = &mut self.entries[entry].scores;
        scores.resize(scores.len().max(position + 1), String::new());
        !std::mem::replace(&mut scores[position], value).is_empty()
    }

    /// Gives an entry a score, unless it has one for that metric.
    pub fn fill_score(&mut self, entry: usize, metric: &str, value: String) {
        let position = self.metrics.iter().position(|known| known == metric);
        let known = position.and_then(|position| self.entries[entry].scores.get(position));
        if known.is_none_or(String::is_empty) {
            self.score(entry, metric, value);
        }
    }

    /// Adds an entry with a list of named scores.
    pub fn add<Name: AsRef<str>>(
        &mut self,
        entry: Entry,
        scores: impl IntoIterator<Item = (Name, Value)>,
    ) -> Result<()> {
        self.entries.push(entry);
        self.score_all(self.entries.len() - 1, scores)
    }

    /// Gives an entry a list of named scores. Several of one name count as their mean, and a null
    /// is no score.
    pub fn score_all<Name: AsRef<str>>(
        &mut self,
        entry: usize,
        scores: impl IntoIterator<Item = (Name, Value)>,
    ) -> Result<()> {
        let scores = scores.into_iter().collect();
        for (name, values) in rows::grouped(scores, |(name, _)| name.as_ref().to_owned()) {
            let values: Vec<Value> = values.into_iter().map(|(_, value)| value).collect();
            self.score(entry, &name, mean_cell(&values));
            if self.metrics.len() > MOST_METRICS {
                return Err(bad_input!("log-too-many-metrics", limit = MOST_METRICS));
            }
        }
        Ok(())
    }

    /// Makes replicates of the entries that are of one case.
    pub fn number_repeats(&mut self) {
        let mut counts: HashMap<String, usize> = HashMap::new();
        for entry in &mut self.entries {
            let count = counts.entry(entry.case.clone()).or_default();
            *count += 1;
            entry.replicate = Some(count.to_string());
        }
    }

    /// The cells of one metric, by entry.
    pub fn scores(&self, metric: usize) -> impl Iterator<Item = &str> {
        self.entries
            .iter()
            .map(move |entry| entry.scores.get(metric).map_or("", String::as_str))
    }

    pub fn into_table(
        mut self,
        file: &Source,
        name: String,
        purpose: ImportPurpose,
        choices: &Choices,
    ) -> Result<Table> {
        let numeric = self
            .numeric_metrics(purpose, choices)
            .map_err(|problem| problem.at(&file.name))?;
        if matches!(purpose, ImportPurpose::Outputs | ImportPurpose::Existing) {
            for entry in &mut self.entries {
                entry.has_failed |= entry.is_cut_off;
            }
        }
        self.note_failures(purpose);
        // A study shows no mean before it is evaluated.
        if purpose == ImportPurpose::Compare {
            self.note_other_means();
        }

        let has_replicates = self.entries.iter().any(|entry| {
            entry
                .replicate
                .as_ref()
                .is_some_and(|replicate| replicate != "1")
        });
        let texts = self.used(&TEXTS, purpose, has_replicates);
        let spent = self.used(&SPENT, purpose, has_replicates);
        let heading = |column: &&LogColumn| (column.name.to_owned(), column.role);
        let mut headings: Vec<_> = texts.iter().map(heading).collect();
        for (index, name) in self.metrics.iter().enumerate() {
            let role = if numeric.contains(&index) {
                ColumnRole::Score
            } else {
                ColumnRole::Ignore
            };
            headings.push((metric_heading(name), role));
        }
        headings.extend(spent.iter().map(heading));
        let (columns, roles) = headings.into_iter().unzip();

        let row = |mut entry: Entry| {
            if purpose == ImportPurpose::Agree && has_replicates {
                entry.case = format!(
                    "{} #{}",
                    entry.case,
                    entry.replicate.as_deref().unwrap_or("1")
                );
            }
            let mut scores = std::mem::take(&mut entry.scores);
            scores.resize(self.metrics.len(), String::new());
            let cell = |column: &&LogColumn| (column.cell)(&entry).unwrap_or_default();
            let cells: Vec<String> = texts
                .iter()
                .map(cell)
                .chain(scores)
                .chain(spent.iter().map(cell))
                .collect();
            Row::new(entry.number, &cells)
        };
        let rows = self.entries.into_iter().map(row).collect();
        let parsed = Parsed {
            columns,
            rows,
            notes: self.notes,
            has_typed_fractions: true,
        };
        let traits = self.traits.into_iter().map(|(_, value)| value).collect();
        let heading_of_metric =
            |(metric, direction): (String, Direction)| (metric_heading(&metric), direction);
        let origin = Some(Origin {
            tool: self.tool,
            roles,
            name: Some(name),
            traits,
            directions: self.directions.into_iter().map(heading_of_metric).collect(),
        });
        Ok(Table {
            origin,
            ..Table::new(file, file.name.clone(), parsed)?
        })
    }

    /// The positions of the metrics that hold numbers. A comparison needs one.
    fn numeric_metrics(&mut self, purpose: ImportPurpose, choices: &Choices) -> Result<Vec<usize>> {
        let (numeric, other): (Vec<usize>, Vec<usize>) =
            (0..self.metrics.len()).partition(|&metric| is_numeric(self.scores(metric)));
        let others = some_of(other.iter().map(|&metric| &self.metrics[metric]));
        let names_a_metric = !choices.metrics.is_empty() || !choices.metric_columns.is_empty();
        if numeric.is_empty()
            && matches!(purpose, ImportPurpose::Compare | ImportPurpose::Agree)
            && !names_a_metric
        {
            let problem = if other.is_empty() {
                bad_input!("log-unscored", name = self.tool.name())
            } else {
                bad_input!("log-scores-not-numbers", metrics = others)
            };
            return Err(problem);
        }
        if !other.is_empty() {
            self.notes
                .push(tr!("note-scores-not-numbers", metrics = others));
        }
        Ok(numeric)
    }

    /// Those of the columns that this log has anything to put in.
    fn used<'a>(
        &self,
        columns: &'a [LogColumn],
        purpose: ImportPurpose,
        has_replicates: bool,
    ) -> Vec<&'a LogColumn> {
        let is_used = |column: &&LogColumn| match column.role {
            // They are only for reading beside a comparison.
            _ if column.name == "options" && purpose != ImportPurpose::Compare => false,
            ColumnRole::Replicate => has_replicates,
            ColumnRole::Output if self.entries.iter().all(|entry| entry.has_failed) => true,
            _ => self
                .entries
                .iter()
                .any(|entry| (column.cell)(entry).is_some()),
        };
        columns.iter().filter(is_used).collect()
    }

    fn note_failures(&mut self, purpose: ImportPurpose) {
        let failed: Vec<&String> = self
            .entries
            .iter()
            .filter(|entry| entry.has_failed)
            .map(|entry| &entry.case)
            .collect();
        let count = failed.len();
        let cases = some_of(failed);
        self.notes.extend(match purpose {
            _ if count == 0 => None,
            ImportPurpose::Outputs | ImportPurpose::Existing => {
                Some(tr!("note-log-failures", count = count, cases = cases))
            }
            _ => Some(tr!(
                "note-log-errors",
                count = count,
                cases = cases,
                tool = self.tool.id
            )),
        });
    }

    fn note_other_means(&mut self) {
        let mut notes = Vec::new();
        for (metric, theirs) in &self.reported {
            let Some(position) = self.metrics.iter().position(|known| known == metric) else {
                continue;
            };
            let mut by_case: BTreeMap<&String, Vec<f64>> = BTreeMap::new();
            for (entry, score) in self.entries.iter().zip(self.scores(position)) {
                by_case
                    .entry(&entry.case)
                    .or_default()
                    .extend(number::parse(score, '.'));
            }
            let means: Vec<f64> = by_case
                .values()
                .filter_map(|values| sealbook_stats::mean(values))
                .collect();
            if let Some(ours) =
                sealbook_stats::mean(&means).filter(|ours| (ours - theirs).abs() > 1e-6)
            {
                let ours = format!("{ours:.4}");
                let theirs = format!("{theirs:.4}");
                notes.push(tr!(
                    "note-other-mean",
                    metric = metric,
                    theirs = theirs,
                    ours = ours
                ));
            }
        }
        self.notes.extend(notes);
    }
}

/// The mean of some scores. If one of them is no number, its text, so that it is not passed over.
fn mean_cell(values: &[Value]) -> String {
    let mut numbers = Vec::new();
    for value in values.iter().filter(|value| !value.is_null()) {
        match rows::number(value) {
            Some(number) => numbers.push(number),
            None => return excerpt(&cell(value), 100),
        }
    }
    let mean = sealbook_stats::mean(&numbers);
    mean.map(|mean| mean.to_string()).unwrap_or_default()
}

/// A metric's name, kept apart from those of the fixed columns.
fn metric_heading(name: &str) -> String {
    let is_taken = TEXTS
        .iter()
        .chain(&SPENT)
        .any(|column| key(column.name) == key(name));
    if is_taken {
        format!("{name} score")
    } else {
        name.to_owned()
    }
}
