//! The findings of all the user's studies. Each study's are copied to the data folder; its ledger
//! stays their source.

use std::fs;
use std::path::PathBuf;

use sealbook_core::wording::provenance;
use sealbook_core::{Result, research_view};
use sealbook_ledger::bad_input;
use sealbook_messages::tr;
use sealbook_study::research::{Memory, search};
use sealbook_study::run::plan::Plan;
use sealbook_study::study::Study;
use serde_json::json;

use crate::files::{self, cannot_read};
use crate::{data_folder, terminal};

const OFFERED: usize = 3;

#[derive(clap::Args)]
pub struct Search {
    /// The words to search for. Without any, all findings are listed
    words: Vec<String>,
    /// Print the findings as JSON
    #[arg(long)]
    json: bool,
}

impl Search {
    pub fn run(self) -> Result<()> {
        let found = search(read_all()?, &self.words.join(" "));
        if self.json {
            let entries: Vec<_> = found
                .iter()
                .map(|finding| json!({"id": finding.id(), "finding": finding}))
                .collect();
            return terminal::print_json(&json!({"findings": entries}));
        }
        if found.is_empty() {
            return terminal::print(&tr!("memory-none"));
        }
        for finding in &found {
            terminal::print(&format!("{}  {}", finding.id(), finding.statement))?;
            terminal::print(&format!("    {}", provenance(finding)))?;
        }
        Ok(())
    }
}

fn folder() -> Option<PathBuf> {
    data_folder::DataKind::Findings.folder()
}

fn read_all() -> Result<Vec<Memory>> {
    let Some(folder) = folder().filter(|folder| folder.is_dir()) else {
        return Ok(vec![]);
    };
    let mut all = Vec::new();
    for entry in fs::read_dir(&folder).map_err(cannot_read(&folder))? {
        let path = entry.map_err(cannot_read(&folder))?.path();
        if path.extension().is_some_and(|ending| ending == "json") {
            let read = serde_json::from_slice::<Vec<Memory>>(&files::read(&path)?.bytes);
            all.extend(read.map_err(|error| cannot_read(&path)(error.into()))?);
        }
    }
    Ok(all)
}

pub fn find(id: &str) -> Result<Memory> {
    read_all()?
        .into_iter()
        .find(|finding| finding.id() == id.trim())
        .ok_or_else(|| bad_input!("memory-unknown", id = id))
}

/// Copies the study's findings to the data folder.
pub fn store(study: &Study) {
    let Some(folder) = folder() else { return };
    let Some(first_event) = study.events().first() else {
        return;
    };
    let path = folder.join(format!("{}.json", first_event.hash));
    let findings = research_view::findings(study);
    if findings.is_empty() && !path.exists() {
        return;
    }
    let text = serde_json::to_string(&findings).expect("plain data");
    terminal::note_failure(data_folder::write(&path, &text));
}

/// Mentions the findings that bear on a new plan.
pub fn offer(plan: &Plan) {
    let all = match read_all() {
        Ok(all) => all,
        Err(problem) => return terminal::note(&problem.message),
    };
    let found = search(all, &format!("{} {}", plan.title, plan.hypothesis));
    for finding in found.iter().take(OFFERED) {
        terminal::note(&tr!(
            "memory-offered",
            statement = finding.statement,
            id = finding.id()
        ));
    }
}
