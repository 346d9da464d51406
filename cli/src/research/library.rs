//! The findings of all the user's studies. Each study's are copied to the data folder; its ledger
//! stays their source.

use std::fs;
use std::path::PathBuf;

use sealbook_core::{Result, research_view};
use sealbook_ledger::bad_input;
use sealbook_messages::tr;
use sealbook_study::research::{Memory, search};
use sealbook_study::run::plan::Plan;
use sealbook_study::study::Study;

use crate::files::{self, cannot_read};
use crate::{data_folder, terminal};

const OFFERED: usize = 3;

#[derive(clap::Args)]
pub struct Search {
    /// Without words, all are listed
    words: Vec<String>,
    /// Print the findings as JSON
    #[arg(long)]
    json: bool,
}

impl Search {
    pub fn run(self) -> Result<()> {
        let found = search(all()?, &self.words.join(" "));
        if self.json {
            let told = |own: &Memory| serde_json::json!({"id": own.id(), "finding": own});
            return terminal::print_json(
                &serde_json::json!({"findings": found.iter().map(told).collect::<Vec<_>>()}),
            );
        }
        let lines: Vec<String> = found
            .iter()
            .map(|own| format!("{}  {}\n    {}", own.id(), own.statement, own.provenance()))
            .collect();
        terminal::print(&if lines.is_empty() {
            tr!("memory-none")
        } else {
            lines.join("\n")
        })
    }
}

fn folder() -> Option<PathBuf> {
    data_folder::DataKind::Findings.folder()
}

fn all() -> Result<Vec<Memory>> {
    let Some(folder) = folder().filter(|folder| folder.is_dir()) else {
        return Ok(vec![]);
    };
    let mut all = Vec::new();
    for entry in fs::read_dir(&folder).map_err(cannot_read(&folder))? {
        let path = entry.map_err(cannot_read(&folder))?.path();
        if path.extension().is_some_and(|own| own == "json") {
            let read = serde_json::from_slice::<Vec<Memory>>(&files::read(&path)?.bytes);
            all.extend(read.map_err(|error| cannot_read(&path)(error.into()))?);
        }
    }
    Ok(all)
}

pub fn find(id: &str) -> Result<Memory> {
    all()?
        .into_iter()
        .find(|own| own.id() == id.trim())
        .ok_or_else(|| bad_input!("memory-unknown", id = id))
}

pub fn shelve(book: &Study) {
    let findings = research_view::findings(book);
    let first = book.events().first();
    let path = folder()
        .zip(first)
        .map(|(folder, first)| folder.join(format!("{}.json", first.hash)));
    if let Some(path) = path.filter(|path| !findings.is_empty() || path.exists()) {
        let text = serde_json::to_string(&findings).expect("plain data");
        terminal::notes(
            data_folder::write(&path, &text)
                .err()
                .map(|problem| problem.message),
        );
    }
}

/// Mentions the findings that bear on a new plan.
pub fn offer(plan: &Plan) {
    match all() {
        Ok(all) => {
            let found = search(all, &format!("{} {}", plan.title, plan.hypothesis));
            terminal::notes(
                found
                    .iter()
                    .take(OFFERED)
                    .map(|own| tr!("memory-offered", statement = own.statement, id = own.id())),
            );
        }
        Err(problem) => terminal::notes([problem.message]),
    }
}
