//! `persona status` and `persona show`.

use std::path::PathBuf;

use sealbook_core::lab_view::{Card, Look, Offer};
use sealbook_core::{Result, lab_view};
use sealbook_messages::tr;
use sealbook_study::run::trial::LabelField;
use sealbook_study::study::Study;
use serde_json::json;

use super::arguments::one_of;
use crate::blocks::{OutputArguments, TerminalBlock};
use crate::study::{Folder, run_line};
use crate::terminal;

#[derive(clap::Args)]
pub struct Show {
    dir: PathBuf,
    #[arg(value_enum, ignore_case = true)]
    what: LabPart,
    /// Which iteration, run or scene [default: the latest iteration or run, the first scene]
    number: Option<u32>,
    /// The field that the grid shows
    #[arg(long, value_parser = one_of(LabelField::ALL), default_value = "action", ignore_case = true)]
    field: LabelField,
    /// Write the chart, where there is one
    #[arg(long, value_name = "FILE.svg")]
    chart: Option<PathBuf>,
    #[command(flatten)]
    form: OutputArguments,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum LabPart {
    /// Exports, roles, exposure and the purge
    Data,
    /// Fifty scenes with their roles
    Scenes,
    /// The messages and cases of an opened scene
    Scene,
    Rules,
    Checklist,
    Errors,
    Panel,
    /// What each candidate fixed and broke, case by case
    Grid,
    Selection,
    /// A run's scores
    Run,
    /// A run's predictions beside the real replies
    Replies,
    Blocks,
    Final,
}

impl Show {
    pub fn run(self) -> Result<()> {
        let book = Folder::read(&self.dir)?;
        let view = lab_view::lab_view(&book)?;
        let scored = view.looks.iter().rev().find_map(|look| {
            if let Look::Run(run) = look {
                Some(*run)
            } else {
                None
            }
        });
        let [iteration, run, scene] =
            [view.iterations, scored.unwrap_or(0), 1].map(|usual| self.number.unwrap_or(usual));
        let look = match self.what {
            LabPart::Scenes => {
                return lab_view::scene_page(&book, scene)
                    .and_then(|page| self.table(&json!(page), page.table()));
            }
            LabPart::Grid => {
                return lab_view::effect_grid(&book, iteration, self.field)
                    .and_then(|grid| self.table(&json!(grid), grid.table()));
            }
            LabPart::Scene => {
                let messages = lab_view::scene(&book, scene)?;
                let lines = messages.iter().map(|own| {
                    let case = own
                        .case
                        .as_ref()
                        .map(|case| format!("\n    ↳ {case}: {}", own.detail));
                    format!(
                        "[{}] {}: {}{}",
                        own.time,
                        own.speaker,
                        own.text,
                        case.unwrap_or_default()
                    )
                });
                return self.form.print(&json!(messages), || {
                    vec![TerminalBlock::Lines(lines.collect())]
                });
            }
            LabPart::Replies => {
                return lab_view::cards(&book, run).and_then(|cards| {
                    self.form
                        .print(&json!(cards), || cards.iter().map(card).collect())
                });
            }
            LabPart::Data => Look::Data,
            LabPart::Rules => Look::Rules,
            LabPart::Checklist => Look::Checklist,
            LabPart::Errors => Look::Errors,
            LabPart::Panel => Look::Panel(iteration),
            LabPart::Selection => Look::Selection(iteration),
            LabPart::Run => Look::Run(run),
            LabPart::Blocks => Look::Blocks,
            LabPart::Final => Look::Final,
        };
        self.form
            .show(&lab_view::look(&book, look)?, self.chart.as_ref())
    }

    fn table(&self, json: &serde_json::Value, titled: sealbook_core::checks::Titled) -> Result<()> {
        self.form.print(json, || {
            vec![TerminalBlock::Table(
                titled.title.clone(),
                titled.table.clone(),
            )]
        })?;
        self.form
            .spreadsheets
            .write(|| vec![(&titled.stem, titled.table.clone())])
    }
}

fn lines(card: &Card) -> Vec<String> {
    let replies = card.replies.iter().map(|reply| {
        let note = if reply.note.is_empty() {
            String::new()
        } else {
            format!(" ({})", reply.note)
        };
        format!("  → {}: {}{note}", reply.name, reply.messages.join(" / "))
    });
    [card.case.clone()]
        .into_iter()
        .chain(card.context.lines().map(|line| format!("  {line}")))
        .chain(replies)
        .collect()
}

fn card(card: &Card) -> TerminalBlock {
    TerminalBlock::Lines(lines(card))
}

pub fn print_cards(cards: &[Card]) -> Result<()> {
    cards
        .iter()
        .try_for_each(|card| terminal::print(&(lines(card).join("\n") + "\n")))
}

pub fn status(book: &Study, as_json: bool) -> Result<()> {
    let view = lab_view::lab_view(book)?;
    terminal::notes(
        (book.missing_secrets() > 0)
            .then(|| tr!("vault-incomplete", count = book.missing_secrets())),
    );
    let head = book.events().last().map(|event| event.hash);
    let command = |offer: &Offer| format!("sealbook persona {}", offer.command);
    if as_json {
        let runs = view.runs.iter().map(|run| json!({"run": run.line.id, "purpose": run.purpose, "state": run.line.state, "abandoned": run.line.is_abandoned}));
        return terminal::print_json(&json!({
            "step": view.step,
            "version": view.version,
            "iterations": view.iterations,
            "runs": runs.collect::<Vec<_>>(),
            "next": view.offers.iter().map(command).collect::<Vec<_>>(),
            "receipt": head,
        }));
    }
    let offer = |offer: &Offer| {
        let effort = if offer.effort.is_empty() {
            String::new()
        } else {
            format!(" ({})", offer.effort)
        };
        format!("{}{effort}: {}", offer.label, command(offer))
    };
    let step = tr!(
        "cli-lab-step",
        step = view.step,
        name = view.steps[view.step - 1]
    );
    let offers = view
        .offers
        .iter()
        .enumerate()
        .map(|(index, own)| tr!("cli-lab-offer", index = index, offer = offer(own)));
    let receipt = head.map(|hash| tr!("cli-lab-receipt", hash = hash.to_string()));
    let latest = view.runs.last().map(|run| run_line(&run.line));
    let candidates = view
        .unscreened
        .iter()
        .map(|candidate| format!("{}\n  {}", candidate.value, candidate.name));
    let lines = latest
        .into_iter()
        .chain(receipt)
        .chain(view.notes.clone())
        .chain(candidates)
        .chain([step, view.sentence.clone()])
        .chain(offers);
    terminal::print(&lines.collect::<Vec<_>>().join("\n"))
}
