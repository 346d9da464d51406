//! The table that a log makes, and the notes on it.

use std::collections::BTreeMap;

use sealbook_ledger::{Result, bad_input, limits};
use sealbook_messages::{some_of, tr};

use super::log::{Entry, Log};
use super::{Origin, transcripts};
use crate::choices::Choices;
use crate::content::{TurnRole, read_cell};
use crate::direction::Direction;
use crate::names::roles::{ColumnRole, ImportPurpose, key};
use crate::table::number::is_numeric;
use crate::table::{Parsed, Row, Source, Table, number};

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

/// Whether a log's column is one of those for what a call took.
pub(super) fn is_spent(column: &str) -> bool {
    SPENT.iter().any(|spent| spent.name == column)
}

impl Log {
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
        self.take_messages(purpose, choices);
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

    /// Puts whole conversations in place of their texts. A quick comparison pairs cases by the
    /// user's words alone, and must not be refused over a transcript that it only shows.
    fn take_messages(&mut self, purpose: ImportPurpose, choices: &Choices) {
        let has_cases = matches!(purpose, ImportPurpose::Cases | ImportPurpose::Existing);
        let is_kept = matches!(purpose, ImportPurpose::Outputs | ImportPurpose::Existing);
        let is_shown = purpose == ImportPurpose::Compare && !choices.abridges_texts;
        let takes_inputs = (has_cases || is_kept) && !choices.keeps_text("input");
        let takes_outputs = (is_kept || is_shown) && !choices.keeps_text("output");
        for entry in &mut self.entries {
            if choices.wants_turns && entry.is_one_reply {
                entry.output_messages = entry.output.as_deref().map(transcripts::of_reply);
            }
            if let Some(messages) = entry.input_messages.take().filter(|_| takes_inputs) {
                entry.input = Some(messages);
            }
            if let Some(messages) = entry.output_messages.take().filter(|_| takes_outputs)
                && (is_kept || can_be_shown(&messages))
            {
                entry.output = Some(messages);
            } else {
                entry.has_failed |= entry.fails_as_text;
            }
        }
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

/// A quick comparison keeps no images, so it shows only the answer of a transcript that has one.
fn can_be_shown(messages: &str) -> bool {
    messages.len() <= limits::TEXT_BYTES && read_cell(messages, TurnRole::Assistant).is_ok()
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
