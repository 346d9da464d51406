//! Packets out, and what the returns say of the raters.

use std::path::{Path, PathBuf};

use sealbook_core::view::{Panel, RatedQuestion};
use sealbook_core::{Result, view};
use sealbook_ledger::refused;
use sealbook_messages::tr;
use sealbook_study::study::{Command, Raters};
use serde::Serialize;
use serde_json::json;

use super::arguments::Target;
use crate::folder::Folder;
use crate::site::{PageArguments, PageChoice};
use crate::spreadsheets::Spreadsheets;
use crate::{agree, outputs, terminal};

#[derive(clap::Args)]
pub struct Packets {
    #[command(flatten)]
    pub(super) target: Target,
    /// The raters who get packets
    #[arg(long, required = true, num_args = 1.., value_name = "NAME")]
    rater: Vec<String>,
    /// The folder to write the packets into
    #[arg(long, value_name = "FOLDER")]
    out: PathBuf,
    #[command(flatten)]
    page: PageArguments,
    /// A rater or adjudicator who has dropped out, whose open items these raters take over
    #[arg(long, value_name = "NAME")]
    replacing: Option<String>,
    /// Give these raters the disagreements to resolve, but none over an item that they rated
    #[arg(long)]
    adjudicate: bool,
    /// These raters are the researcher, who can read the vault
    #[arg(long)]
    researcher: bool,
    /// These raters are models, not people
    #[arg(long, conflicts_with = "researcher")]
    model: bool,
}

/// The packets that one command has written.
#[derive(Serialize)]
pub struct WrittenPackets {
    /// A file for each packet.
    pub files: Vec<PacketFile>,
    /// What the researcher should know before sending them.
    pub notes: Vec<String>,
}

/// A packet on disk.
#[derive(Serialize)]
pub struct PacketFile {
    /// Whom to send it to.
    pub rater: String,
    /// How many items it holds.
    pub items: usize,
    /// Where it was written.
    pub path: PathBuf,
}

impl Packets {
    pub fn run(self) -> Result<()> {
        let raters = Raters {
            names: self.rater,
            has_vault: self.researcher,
            are_models: self.model,
            adjudicate: self.adjudicate,
            replacing: self.replacing,
        };
        let page = self.page.choice();
        let written = write_packets(&self.target.dir, self.target.run, raters, &self.out, &page)?;
        terminal::notes(&written.notes);
        for file in &written.files {
            terminal::print(&tr!(
                "cli-packet",
                name = file.rater,
                count = file.items,
                file = file.path.display().to_string()
            ))?;
        }
        Ok(())
    }
}

/// Issues the raters' packets, and writes them into the folder `out`.
pub fn write_packets(
    dir: &Path,
    run: Option<u32>,
    raters: Raters,
    out: &Path,
    page: &PageChoice,
) -> Result<WrittenPackets> {
    let (page, page_note) = page.read()?;
    let mut folder = Folder::open(dir)?;
    let names = raters.names.clone();
    let scope = super::perform(&mut folder, run, &Command::IssuePackets(raters), &[])?;
    let run = folder.study.run(scope.run())?;
    let view = view::run_view(&folder.study, run);

    let mut files = Vec::new();
    for progress in view.packets {
        if !names.iter().any(|name| name.trim() == progress.name) {
            continue;
        }
        let packet = folder.study.packet(run, progress.packet)?;
        let (name, text) = packet.to_file(page.as_ref());
        let path = out.join(name);
        outputs::write(&path, &text)?;
        files.push(PacketFile {
            rater: progress.name,
            items: progress.items.total,
            path,
        });
    }
    let warnings = view.rating.into_iter().flat_map(|rating| rating.warnings);
    let notes = warnings.chain(page_note).collect();
    Ok(WrittenPackets { files, notes })
}

pub fn agreement(target: &Target, as_json: bool, spreadsheets: &Spreadsheets) -> Result<()> {
    let study = Folder::read(&target.dir)?;
    let run = study.run(target.run)?;
    let Panel {
        questions,
        raters,
        remarks,
        findings,
    } = terminal::with_progress(|progress| view::panel(&study, run, progress))?;
    if questions.is_empty() {
        return Err(refused!("nothing-to-rate"));
    }
    spreadsheets.write(|| {
        let mut tables = Vec::new();
        for (index, question) in questions.iter().enumerate() {
            for (stem, table) in agree::tables(&question.report) {
                tables.push((format!("{stem}-{}", index + 1), table));
            }
        }
        tables.push(("raters".to_owned(), raters.clone()));
        tables.push(("remarks".to_owned(), remarks.clone()));
        tables
    })?;
    if as_json {
        let headline = questions[0].report.sentence();
        let questions: Vec<_> = questions.iter().map(question_json).collect();
        return terminal::print_json(&json!({"headline": headline, "questions": questions}));
    }

    let mut paragraphs = Vec::new();
    for RatedQuestion { report, .. } in &questions {
        paragraphs.push(format!("{}\n{}", report.title, agree::text(report)));
    }
    for table in [&raters, &remarks] {
        if !table.rows.is_empty() {
            paragraphs.push(terminal::table(table));
        }
    }
    paragraphs.extend(findings);
    terminal::print(&paragraphs.join("\n\n"))
}

fn question_json(question: &RatedQuestion) -> serde_json::Value {
    json!({
        "metric": question.metric,
        "by_models": question.by_models,
        "agreement": question.report.agreement.to_json(),
    })
}
