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
use super::folder::Folder;
use crate::spreadsheets::Spreadsheets;
use crate::{agree, files, outputs, terminal};

#[derive(clap::Args)]
pub struct Packets {
    #[command(flatten)]
    target: Target,
    #[arg(long, required = true, num_args = 1.., value_name = "NAME")]
    rater: Vec<String>,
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
        let run = super::perform(&mut folder, target.run, &Command::IssuePackets(raters), &[])?;
        let run = folder.book.run(Some(run))?;
        let view = view::run_view(&folder.book, run);
        terminal::notes(view.rating.iter().flat_map(|rating| &rating.warnings));
        for progress in view
            .packets
            .iter()
            .filter(|packet| names.iter().any(|name| name.trim() == packet.name))
        {
            let (name, text) = folder
                .book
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
    let book = Folder::read(&target.dir)?;
    let run = book.run(target.run)?;
    let Panel {
        questions,
        raters,
        remarks,
        findings,
    } = terminal::with_progress(|progress| view::panel(&book, run, progress))?;
    if questions.is_empty() {
        return Err(refused!("nothing-to-rate"));
    }
    spreadsheets.write(|| {
        let of_question = |(question, number): (&RatedQuestion, usize)| {
            agree::tables(&question.report)
                .into_iter()
                .map(move |(stem, table)| (format!("{stem}-{number}"), table))
        };
        let of_raters = [
            ("raters".to_owned(), raters.clone()),
            ("remarks".to_owned(), remarks.clone()),
        ];
        questions
            .iter()
            .zip(1..)
            .flat_map(of_question)
            .chain(of_raters)
            .collect()
    })?;
    if as_json {
        let question = |RatedQuestion {
                            metric,
                            by_models,
                            report,
                        }| json!({"metric": metric, "by_models": by_models, "agreement": report.agreement.to_json()});
        return terminal::print_json(
            &json!({"questions": questions.into_iter().map(question).collect::<Vec<_>>()}),
        );
    }
    let questions = questions.iter().map(|question| {
        format!(
            "{}\n{}",
            question.report.title,
            agree::text(&question.report)
        )
    });
    let tables = [&raters, &remarks]
        .into_iter()
        .filter(|table| !table.rows.is_empty())
        .map(terminal::table);
    terminal::print(
        &questions
            .chain(tables)
            .chain(findings)
            .collect::<Vec<_>>()
            .join("\n\n"),
    )
}
