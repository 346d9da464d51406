//! `sealbook persona show`: printing one part of a lab.

use std::path::PathBuf;

use sealbook_core::checks::Titled;
use sealbook_core::lab_view::{Card, Look};
use sealbook_core::{Result, lab_view};
use sealbook_ledger::refused;
use sealbook_study::persona::trial::LabelField;
use sealbook_study::study::Study;
use serde_json::json;

use crate::blocks::{OutputArguments, TerminalBlock};
use crate::folder::Folder;
use crate::terminal;
use crate::values::one_of;

#[derive(clap::Args)]
pub struct Show {
    /// The lab's folder
    dir: PathBuf,
    /// The part of the lab to print
    #[arg(value_enum, ignore_case = true)]
    what: LabPart,
    /// Which iteration, run or scene [default: the latest iteration or run, the first scene]
    number: Option<u32>,
    /// The field that the grid shows
    #[arg(
        long,
        value_parser = one_of(LabelField::ALL),
        default_value = "action",
        ignore_case = true
    )]
    field: LabelField,
    /// Write the chart, where there is one (.svg, .pdf or .png)
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
    #[command(flatten)]
    printing: OutputArguments,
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
        let study = Folder::read(&self.dir)?;
        let view = lab_view::lab_view(&study)?;
        let iteration = self.number.unwrap_or(view.iterations);
        let run = || {
            let run = self.number.or(last_scored_run(&view.looks));
            run.ok_or_else(|| refused!("lab-nothing-scored"))
        };
        let scene = self.number.unwrap_or(1);

        let explain = |look| {
            let explanation = lab_view::look(&study, look)?;
            self.printing.show(&explanation, self.chart.as_ref())
        };
        match self.what {
            LabPart::Data => explain(Look::Data),
            LabPart::Scenes => {
                let page = lab_view::scene_page(&study, scene)?;
                self.table(&json!(page), page.table())
            }
            LabPart::Scene => self.scene(&study, scene),
            LabPart::Rules => explain(Look::Rules),
            LabPart::Checklist => explain(Look::Checklist),
            LabPart::Errors => explain(Look::Errors),
            LabPart::Panel => explain(Look::Panel(iteration)),
            LabPart::Grid => {
                let grid = lab_view::effect_grid(&study, iteration, self.field)?;
                self.table(&json!(grid), grid.table())
            }
            LabPart::Selection => explain(Look::Selection(iteration)),
            LabPart::Run => explain(Look::Run(run()?)),
            LabPart::Replies => self.replies(&study, run()?),
            LabPart::Blocks => explain(Look::Blocks),
            LabPart::Final => explain(Look::Final),
        }
    }

    fn scene(&self, study: &Study, scene: u32) -> Result<()> {
        let messages = lab_view::scene(study, scene)?;
        let mut lines = Vec::new();
        for message in &messages {
            let mut line = format!("[{}] {}: {}", message.time, message.speaker, message.text);
            if let Some(case) = &message.case {
                line += &format!("\n    ↳ {case}: {}", message.detail);
            }
            lines.push(line);
        }
        self.printing
            .print(&json!(messages), || vec![TerminalBlock::Lines(lines)])
    }

    fn replies(&self, study: &Study, run: u32) -> Result<()> {
        let cards = lab_view::cards(study, run)?;
        let blocks = cards.iter().map(card_lines).map(TerminalBlock::Lines);
        self.printing.print(&json!(cards), || blocks.collect())
    }

    fn table(&self, json: &serde_json::Value, titled: Titled) -> Result<()> {
        self.printing.print(json, || {
            vec![TerminalBlock::Table(
                titled.title.clone(),
                titled.table.clone(),
            )]
        })?;
        self.printing
            .spreadsheets
            .write(|| vec![(&titled.stem, titled.table.clone())])
    }
}

fn last_scored_run(looks: &[Look]) -> Option<u32> {
    for look in looks.iter().rev() {
        if let Look::Run(run) = look {
            return Some(*run);
        }
    }
    None
}

fn card_lines(card: &Card) -> Vec<String> {
    let mut lines = vec![card.case.clone()];
    lines.extend(card.context.lines().map(|line| format!("  {line}")));
    for reply in &card.replies {
        let mut line = format!("  → {}: {}", reply.name, reply.messages.join(" / "));
        if !reply.note.is_empty() {
            line += &format!(" ({})", reply.note);
        }
        lines.push(line);
    }
    lines
}

pub fn print_cards(cards: &[Card]) -> Result<()> {
    for card in cards {
        terminal::print(&(card_lines(card).join("\n") + "\n"))?;
    }
    Ok(())
}
