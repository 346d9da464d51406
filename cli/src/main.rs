//! The `sealbook` command: files and terminals around `sealbook-core`.

mod agree;
mod blocks;
mod charts;
mod claim;
mod columns;
mod compare;
mod data_folder;
mod files;
mod instruments;
mod outputs;
mod paper;
mod persona;
mod questions;
mod research;
mod results;
mod sizing;
mod spreadsheets;
mod study;
mod terminal;
mod verify;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use sealbook_core::example::{self, Example};
use sealbook_core::{ProblemKind, Result};
use sealbook_messages::Language;
use sealbook_study::study::Export;

/// A lab book for comparing prompts and models.
///
/// Exit 0: done, or the check holds. Exit 1: the check does not hold, or the ledger's rules refuse.
/// Exit 2: bad usage or input. With SEALBOOK_LANG=ko, results and messages are in Korean.
#[derive(Parser)]
#[command(name = "sealbook", version)]
enum Sealbook {
    /// Paired intervals for results that exist already (always exploratory)
    Compare(Box<compare::Compare>),
    /// Run a preregistered study in a folder
    #[command(subcommand)]
    Study(Box<study::StudyCommand>),
    /// Learn rules about one person from a chat, and test them
    #[command(subcommand)]
    Persona(Box<persona::PersonaCommand>),
    /// How far the raters in a table of ratings agree
    Agree(agree::Agree),
    /// Whether per-case results support a claimed difference, or every claim in a text
    Claim(Box<claim::ClaimArguments>),
    /// What a number of cases can detect, and how many a difference needs
    Power(sizing::Power),
    /// Whether a pool holds enough events, from a pilot's counts
    Pilot(sizing::PilotArguments),
    /// Check a judge's verdicts against known labels
    Judge(Box<instruments::JudgeArguments>),
    /// Whether stated probabilities match how often they come true
    Calibrate(Box<instruments::Calibrate>),
    /// Check a study or a bundle: every hash, every rule and every result
    Verify(verify::Verify),
    #[command(flatten)]
    Paper(Box<paper::ReportCommand>),
    #[command(flatten)]
    Research(Box<research::ResearchCommand>),
    /// Write the worked example, whose data is made up, as an evaluated bundle
    Example {
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
    },
}

fn main() -> ExitCode {
    Language::of_tag(&std::env::var("SEALBOOK_LANG").unwrap_or_default()).select();
    let done = |()| ExitCode::SUCCESS;
    let checked = |holds: bool| ExitCode::from(u8::from(!holds));
    let outcome = match Sealbook::parse() {
        Sealbook::Compare(compare) => compare.run().map(checked),
        Sealbook::Claim(claim) => claim.run().map(checked),
        Sealbook::Power(power) => power.run().map(done),
        Sealbook::Pilot(pilot) => pilot.run().map(done),
        Sealbook::Judge(judge) => judge.run().map(checked),
        Sealbook::Calibrate(calibrate) => calibrate.run().map(done),
        Sealbook::Study(step) => step.run().map(done),
        Sealbook::Persona(step) => step.run().map(done),
        Sealbook::Agree(agree) => agree.run().map(done),
        Sealbook::Verify(verify) => verify.run(),
        Sealbook::Paper(command) => command.run().map(checked),
        Sealbook::Research(command) => command.run().map(checked),
        Sealbook::Example { out } => write_example(out).map(done),
    };
    outcome.unwrap_or_else(|problem| {
        let code = if problem.kind == ProblemKind::Refused {
            1
        } else {
            2
        };
        terminal::report(&questions::with_command_lines(problem));
        ExitCode::from(code)
    })
}

fn write_example(out: PathBuf) -> Result<()> {
    let book = terminal::with_host(|host| example::build(Example::Evaluated, host))?;
    outputs::check_ending(&out, &["json"])?;
    outputs::write_and_say(
        &out,
        &book.export(Export::Bundle {
            with_private: false,
        }),
    )
}

/// Clap looks at a subcommand's definition only when it is used.
#[test]
fn every_subcommand_is_well_defined() {
    <Sealbook as clap::CommandFactory>::command().debug_assert();
}
