use std::path::PathBuf;

use sealbook_core::checks::Explanation;
use sealbook_core::report::{CheckInputs, check_anonymity, check_translation, check_venue};
use sealbook_core::{Result, Source, report};
use serde_json::json;

use super::{ReportSource, Writing, read_draft, read_study_or_bundle, read_venue};
use crate::blocks::{OutputArguments, TerminalBlock};
use crate::study::{Folder, perform};
use crate::{files, terminal};

#[derive(clap::Subcommand)]
pub enum CheckCommand {
    /// All four checks, on a run's report and its bundle
    Report {
        #[command(flatten)]
        subject: ReportSource,
        #[command(flatten)]
        writing: Writing,
        #[command(flatten)]
        unanchored: Unanchored,
        #[command(flatten)]
        names: Names,
        /// The prose in another language
        #[arg(long, value_name = "FILE", requires = "prose")]
        translation: Option<PathBuf>,
        #[command(flatten)]
        pdf: Pdf,
        /// Record the outcome in the study, for a gate at L3
        #[arg(long)]
        record: bool,
        #[command(flatten)]
        form: OutputArguments,
    },
    /// Every number in the prose is a reference, matches a result, or is declared
    Anchors {
        #[command(flatten)]
        subject: ReportSource,
        /// Your own text, in Markdown
        #[arg(long, value_name = "FILE")]
        prose: PathBuf,
        #[command(flatten)]
        unanchored: Unanchored,
        #[command(flatten)]
        form: OutputArguments,
    },
    /// No listed name, email, phone number or home path is in these reports or bundles
    Anonymity {
        /// Texts of any format, or bundles
        #[arg(required = true, value_name = "FILE")]
        paths: Vec<PathBuf>,
        #[command(flatten)]
        names: Names,
        #[command(flatten)]
        form: OutputArguments,
    },
    /// Two Markdown texts have the same numbers, headings, tables and links
    Translations {
        first: PathBuf,
        second: PathBuf,
        #[command(flatten)]
        form: OutputArguments,
    },
    /// A LaTeX paper and its PDF keep the venue's rules
    Paper {
        /// The paper's .tex file
        latex: PathBuf,
        /// The venue's settings in TOML; by default those of a short paper for ICML
        #[arg(long, value_name = "FILE")]
        venue: Option<PathBuf>,
        #[command(flatten)]
        pdf: Pdf,
        #[command(flatten)]
        form: OutputArguments,
    },
}

#[derive(clap::Args)]
pub struct Unanchored {
    /// A number in the prose that is no result; repeat it for more
    #[arg(long, value_name = "NUMBER", allow_negative_numbers = true)]
    unanchored: Vec<String>,
}

#[derive(clap::Args)]
pub struct Names {
    /// A person or institution that must not appear; repeat it for more
    #[arg(long)]
    name: Vec<String>,
    /// A file of such names, one on each line
    #[arg(long, value_name = "FILE")]
    names: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct Pdf {
    /// The compiled paper, for its fonts and pages
    #[arg(long, value_name = "FILE")]
    pdf: Option<PathBuf>,
}

impl Names {
    fn read(self) -> Result<Vec<String>> {
        let listed = self
            .names
            .as_deref()
            .map(read_draft)
            .transpose()?
            .unwrap_or_default()
            .text;
        Ok(self
            .name
            .into_iter()
            .chain(listed.lines().map(str::to_owned))
            .collect())
    }
}

impl Pdf {
    fn read(self) -> Result<Option<Source>> {
        self.pdf.as_deref().map(files::read).transpose()
    }
}

impl CheckCommand {
    pub fn run(self) -> Result<bool> {
        let (explanation, form) = match self {
            Self::Report {
                subject,
                writing,
                unanchored,
                names,
                translation,
                pdf,
                record,
                form,
            } => {
                let translation = translation.as_deref().map(read_draft).transpose()?;
                let unanchored = unanchored.unanchored;
                let _pdf_path = pdf.pdf.clone();
                let scrutiny = CheckInputs {
                    names: names.read()?,
                    unanchored,
                    translation,
                };
                let pdf = pdf.read()?;
                let manuscript = writing.read()?;
                let book = read_study_or_bundle(&subject.study)?;
                let run = book.run(subject.run)?;
                let check = |progress: sealbook_stats::Progress| {
                    report::check_report(&book, run, &manuscript, &scrutiny, pdf.as_ref(), progress)
                };
                let found = terminal::with_progress(check)?;
                if record {
                    let command = report::record_command(&found);
                    perform(
                        &mut Folder::open(&subject.study)?,
                        Some(run.id),
                        &command,
                        &[],
                    )?;
                }
                return show_all(&found, &form);
            }
            Self::Anchors {
                subject,
                prose,
                unanchored: Unanchored { unanchored },
                form,
            } => {
                let prose = read_draft(&prose)?;
                let book = read_study_or_bundle(&subject.study)?;
                let run = book.run(subject.run)?;
                (
                    terminal::with_progress(|progress| {
                        report::check_anchors(&book, run, &prose, &unanchored, progress)
                    })?,
                    form,
                )
            }
            Self::Anonymity { paths, names, form } => (
                check_anonymity(&files::read_all(&paths)?, &names.read()?)?,
                form,
            ),
            Self::Translations {
                first,
                second,
                form,
            } => (
                check_translation(&read_draft(&first)?, &read_draft(&second)?)?,
                form,
            ),
            Self::Paper {
                latex,
                venue,
                pdf,
                form,
            } => (
                check_venue(
                    &files::read(&latex)?,
                    &read_venue(venue.as_deref())?,
                    pdf.read()?.as_ref(),
                )?,
                form,
            ),
        };
        form.show(&explanation, None).map(|()| explanation.holds())
    }
}

fn show_all(explanations: &[Explanation], form: &OutputArguments) -> Result<bool> {
    let holds = explanations.iter().all(Explanation::holds);
    let checks = Vec::from_iter(explanations.iter().map(|own| &own.json));
    form.print(&json!({"ok": holds, "checks": checks}), || {
        explanations
            .iter()
            .flat_map(TerminalBlock::all_of)
            .collect()
    })?;
    let tables = explanations.iter().flat_map(|own| &own.tables);
    form.spreadsheets
        .write(|| tables.map(|own| (&own.stem, own.table.clone())).collect())?;
    Ok(holds)
}
