//! `sealbook report`: writing a run's report, a part of it, or the zip for a reviewer.

use std::path::{Path, PathBuf};

use clap::ValueEnum;
use sealbook_core::report::{Manuscript, Reference, ReportFormat};
use sealbook_core::view::TextTable;
use sealbook_core::{Result, report};
use sealbook_ledger::bad_input;
use sealbook_messages::tr;
use sealbook_study::run::Run;
use sealbook_study::study::Study;

use super::{ReportSource, Writing, read_study_or_bundle};
use crate::{files, outputs, terminal};

#[derive(clap::Args)]
pub struct ReportArguments {
    #[command(flatten)]
    subject: ReportSource,
    /// The file to write, or a folder for it. Markdown's charts go beside it. By default, stdout
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,
    /// The format; by default the one that --out ends in, or else Markdown
    #[arg(long, value_enum)]
    format: Option<ReportFileFormat>,
    /// What to write
    #[arg(long, value_enum, default_value_t = PartArgument::Report)]
    part: PartArgument,
    #[command(flatten)]
    writing: Writing,
    /// The built offline checker (dist/check.html), for the reviewer's zip
    #[arg(long, value_name = "FILE")]
    checker: Option<PathBuf>,
    /// List the results that prose can cite, instead
    #[arg(long, conflicts_with_all = ["out", "format", "part"])]
    references: bool,
    /// Print the references as JSON
    #[arg(long, requires = "references")]
    json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum ReportFileFormat {
    Html,
    Markdown,
    Latex,
    /// For a reviewer: the bundle, the report, the scores, a numpy script and the offline checker
    Zip,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum PartArgument {
    Report,
    /// The results tables alone
    Results,
    /// The methods paragraph alone
    Methods,
    /// The human-evaluation appendix alone
    Raters,
    /// The frozen plan and its receipt, from the freeze on
    Preregistration,
}

impl ReportArguments {
    pub fn run(self) -> Result<()> {
        let format = self.format()?;
        let manuscript = self.writing.read()?;
        let study = read_study_or_bundle(&self.subject.study)?;
        let run = study.run(self.subject.run)?;
        if self.references {
            let references =
                terminal::with_progress(|progress| report::references(&study, run, progress))?;
            return self.list(references);
        }
        let format = match format {
            ReportFileFormat::Html => ReportFormat::Html,
            ReportFileFormat::Markdown => ReportFormat::Markdown,
            ReportFileFormat::Latex => ReportFormat::Latex,
            ReportFileFormat::Zip => return self.write_zip(&study, run, &manuscript),
        };
        self.write_document(&study, run, &manuscript, format)
    }

    fn write_zip(&self, study: &Study, run: &Run, manuscript: &Manuscript) -> Result<()> {
        if self.part != PartArgument::Report {
            return Err(bad_input!("report-zip-part"));
        }
        let Some(checker) = &self.checker else {
            return Err(bad_input!("checker-needed"));
        };
        let checker = files::read(checker)?;
        let (zip, notes) = terminal::with_progress(|progress| {
            report::reviewers_zip(study, run, manuscript, &checker, progress)
        })?;
        terminal::notes(notes);
        outputs::write_and_say(&self.path("zip"), &zip)
    }

    fn write_document(
        &self,
        study: &Study,
        run: &Run,
        manuscript: &Manuscript,
        format: ReportFormat,
    ) -> Result<()> {
        let path = self.path(format.extension());
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let part = self.part.into();
        let written = terminal::with_progress(|progress| {
            report::paper(study, run, part, manuscript, (format, &stem), progress)
        })?;
        terminal::notes(written.notes);

        let ((_, text), charts) = written
            .files
            .split_first()
            .expect("the document comes first");
        if self.out.is_none() {
            if !charts.is_empty() {
                terminal::note(&tr!("report-charts-unwritten"));
            }
            return terminal::print(text.trim_end());
        }
        let mut files = vec![(path.clone(), text)];
        for (name, svg) in charts {
            files.push((path.with_file_name(name), svg));
        }
        outputs::write_all_and_say(&files)
    }

    fn format(&self) -> Result<ReportFileFormat> {
        let Some(file) = self.out.as_deref().filter(|out| !is_folder(out)) else {
            return Ok(self.format.unwrap_or(ReportFileFormat::Markdown));
        };
        if let Some(format) = self.format {
            return outputs::check_ending(file, format.endings()).map(|()| format);
        }
        let ending = outputs::ending(file);
        let named = ReportFileFormat::value_variants()
            .iter()
            .find(|format| format.endings().contains(&ending.as_str()));
        named
            .copied()
            .ok_or_else(|| bad_input!("report-format-unknown", file = file.display().to_string()))
    }

    fn path(&self, extension: &str) -> PathBuf {
        let name = format!(
            "{}.{extension}",
            sealbook_messages::code(&report::ReportPart::from(self.part))
        );
        match &self.out {
            Some(out) if is_folder(out) => out.join(name),
            Some(out) => out.clone(),
            None => name.into(),
        }
    }

    fn list(&self, references: Vec<Reference>) -> Result<()> {
        if self.json {
            return terminal::print_json(&references);
        }
        let columns = ["key", "text"]
            .map(|column| tr!("report-references-columns", column = column))
            .into();
        let rows = references
            .into_iter()
            .map(|reference| vec![reference.citation(), reference.text])
            .collect();
        terminal::print(&terminal::table(&TextTable { columns, rows }))
    }
}

impl ReportFileFormat {
    fn endings(self) -> &'static [&'static str] {
        match self {
            Self::Html => &["html", "htm"],
            Self::Markdown => &["md", "markdown"],
            Self::Latex => &["tex"],
            Self::Zip => &["zip"],
        }
    }
}

fn is_folder(path: &Path) -> bool {
    path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator)
}

impl From<PartArgument> for report::ReportPart {
    fn from(part: PartArgument) -> Self {
        match part {
            PartArgument::Report => Self::Report,
            PartArgument::Results => Self::Results,
            PartArgument::Methods => Self::Methods,
            PartArgument::Raters => Self::Raters,
            PartArgument::Preregistration => Self::Preregistration,
        }
    }
}
