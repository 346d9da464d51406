//! Packets out, and what the returns say of the raters.

use std::path::PathBuf;

use sealbook_core::view::{Panel, RatedQuestion};
use sealbook_core::{Result, view};
use sealbook_ledger::refused;
use sealbook_messages::tr;
use sealbook_study::run::rating::RaterPage;
use sealbook_study::study::{Command, Raters};
use serde_json::json;

use super::arguments::Target;
use crate::folder::Folder;
use crate::spreadsheets::Spreadsheets;
use crate::{agree, files, outputs, terminal};

#[derive(clap::Args)]
pub struct Packets {
    #[command(flatten)]
    target: Target,
    /// The raters who get packets
    #[arg(long, required = true, num_args = 1.., value_name = "NAME")]
    rater: Vec<String>,
    /// The folder to write the packets into
    #[arg(long, value_name = "FOLDER")]
    out: PathBuf,
    /// The built rater's page (dist/rater.html), to write HTML packets that open by themselves
    #[arg(long, value_name = "FILE.html")]
    page: Option<PathBuf>,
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

impl Packets {
    pub fn run(self) -> Result<()> {
        let Self {
            target,
            rater: names,
            out,
            page,
            replacing,
            adjudicate,
            researcher,
            model,
        } = self;
        let page = page
            .map(|path| RaterPage::read(&files::read(&path)?))
            .transpose()?;
        let mut folder = Folder::open(&target.dir)?;
        let raters = Raters {
            names: names.clone(),
            has_vault: researcher,
            are_models: model,
            adjudicate,
            replacing,
        };
        let scope = super::perform(&mut folder, target.run, &Command::IssuePackets(raters), &[])?;
        let run = folder.study.run(scope.run())?;
        let view = view::run_view(&folder.study, run);
        terminal::notes(view.rating.iter().flat_map(|rating| &rating.warnings));
        for progress in view
            .packets
            .iter()
            .filter(|packet| names.iter().any(|name| name.trim() == packet.name))
        {
            let (name, text) = folder
                .study
                .packet(run, progress.packet)?
                .to_file(page.as_ref());
            let path = out.join(name);
            outputs::write(&path, &text)?;
            terminal::print(&tr!(
                "cli-packet",
                name = progress.name,
                count = progress.items.total,
                file = path.display().to_string()
            ))?;
        }
        Ok(())
    }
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
        let questions: Vec<_> = questions.iter().map(question_json).collect();
        return terminal::print_json(&json!({"questions": questions}));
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
