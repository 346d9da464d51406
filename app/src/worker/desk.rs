//! Answering the page's requests.

use std::rc::Weak;

use futures::lock::Mutex;
use sealbook_core::research_view::{Audit, BackupState};
use sealbook_core::view::{AgreementReport, Analysis, Preview, RunLine};
use sealbook_core::{CompareOptions, Result, Source, Verification, example, quick};
use sealbook_ledger::bad_input;
use sealbook_messages::{code, tr};
use sealbook_study::persona;
use sealbook_study::run::Run;
use sealbook_study::run::model::{Answered, Job, JobOptions, Work};
use sealbook_study::run::rating::RaterPage;
use sealbook_study::study::{
    Addition, Command, Drafts, Study, existing, read_bundle, resembles_bundle,
};
use wasm_bindgen::JsValue;

use super::call_lock::{CallLock, calling_studies};
use super::calls::{Running, try_models};
use super::shelf::{OpenStudy, StudyStore};
use super::trays::Uploads;
use super::{lab, now_ms, progress, research, with_host};
use crate::browser::{text_file, to_js};
use crate::protocol::*;

#[derive(Default)]
pub struct WorkerState {
    pub shelf: StudyStore,
    pub trays: Uploads,
    /// The last analysis and the last checked bundle, which paging and charts come back to.
    analysis: Option<(ResultsSource, Analysis)>,
    checked: Option<Study>,
    job: Option<Running>,
    /// This desk, for a job to come back to.
    shared: Weak<Mutex<WorkerState>>,
}

impl WorkerState {
    pub fn new(shared: Weak<Mutex<Self>>) -> Self {
        Self {
            shared,
            ..Self::default()
        }
    }

    pub async fn answer(&mut self, request: Request, files: Vec<Source>) -> Result<JsValue> {
        Ok(match request {
            Request::Studies => to_js(&StudyStore::summaries().await?),
            Request::Create(plan) => {
                let mut book = Study::default();
                with_host(|host| book.perform(None, &Command::Create { plan }, &[], host))?;
                to_js(&self.shelf.add(book).await?)
            }
            Request::Example(which) => to_js(
                &self
                    .shelf
                    .example(code(&which), || {
                        with_host(|host| example::build(which, host))
                    })
                    .await?,
            ),
            Request::RateExisting {
                choices,
                plan,
                raters,
            } => {
                let files = self.trays.files(UploadSlot::Existing).await;
                let place = self
                    .shelf
                    .add(with_host(|host| {
                        existing::start(files, &choices, plan, raters, host)
                    })?)
                    .await?;
                self.trays.fill(UploadSlot::Existing, vec![]).await;
                to_js(&place)
            }
            Request::Open => to_js(&self.open_files(files).await?),
            Request::Delete(id) => {
                let _lock = CallLock::take(id).await?;
                to_js(&StudyStore::delete(id).await?)
            }
            Request::View(place) => {
                let OpenStudy { summary, book, .. } = self.shelf.open(place.study).await?;
                let run = sealbook_core::view::run_view(&book, book.run(Some(place.run))?);
                let runs = book.runs().iter().map(RunLine::new).collect();
                to_js(&StudyView {
                    summary: summary.clone(),
                    runs,
                    run,
                    missing_secrets: book.missing_secrets(),
                })
            }
            Request::Perform {
                place,
                seen,
                command,
                tray,
            } => to_js(&self.perform(place, seen, &command, tray, &files).await?),
            Request::Export(id, export) => {
                let OpenStudy { summary, book, .. } = self.shelf.open(id).await?;
                text_file(
                    &format!("{}.bundle.json", summary.latest.file_stem()),
                    &book.export(export),
                )
                .into()
            }
            Request::Backup(id, drafts) => {
                let OpenStudy { summary, book, .. } = self.shelf.open(id).await?;
                let file = text_file(
                    &format!("{}.backup.json", summary.latest.file_stem()),
                    &book.backup(&drafts),
                );
                // A full disk, which is when a backup matters most, must not keep it back.
                let _ = self.shelf.save(&Addition::default(), true).await;
                file.into()
            }
            Request::ExportWarnings(id, export) => {
                to_js(&self.book(id).await?.export_warnings(export))
            }
            Request::Packet(place, packet) => {
                let book = self.book(place.study).await?;
                let page = files.first().map(RaterPage::read).transpose()?;
                let (name, text) = book
                    .packet(book.run(Some(place.run))?, packet)?
                    .to_file(page.as_ref());
                text_file(&name, &text).into()
            }
            Request::StartCalls(..)
            | Request::StepAndCall { .. }
            | Request::StartLoop(..)
            | Request::AskModel { .. }
                if self.job.as_ref().is_some_and(|job| !job.is_over()) =>
            {
                return Err(bad_input!("calls-busy"));
            }
            Request::StartCalls(place, options) => {
                let lock = CallLock::take(place.study).await?;
                let job = (
                    options.work,
                    Job::new(self.book(place.study).await?.run(Some(place.run))?, options)?,
                );
                self.job = Some(Running::start(self.shared.clone(), lock, place, job, None));
                to_js(&())
            }
            Request::StopCalls => to_js(&self.job.iter().for_each(Running::stop)),
            Request::CallingStudies => to_js(&calling_studies().await),
            Request::TryModels {
                place: None,
                command,
                options,
            } => to_js(&try_models(&Study::default(), None, &command, options).await),
            Request::TryModels {
                place: Some(place),
                command,
                options,
            } => {
                let run = (!place.is_lab()).then_some(place.run);
                to_js(&try_models(self.book(place.study).await?, run, &command, options).await)
            }
            Request::BatchRequests(place) => {
                let batches = self
                    .book(place.study)
                    .await?
                    .run(Some(place.run))?
                    .batch_requests()?;
                batches
                    .iter()
                    .map(|(name, text)| text_file(name, text))
                    .collect::<js_sys::Array>()
                    .into()
            }
            Request::CallLog(place) => {
                let book = self.book(place.study).await?;
                let log = book.call_log(book.run(Some(place.run))?)?;
                text_file(&format!("calls-run-{}.jsonl", place.run), &log).into()
            }
            Request::Timeline(id) => to_js(&sealbook_core::view::timeline(self.book(id).await?)),
            Request::Event(id, seq) => to_js(&sealbook_core::view::event_content(
                self.book(id).await?,
                seq,
            )),
            Request::Fill(UploadSlot::Compare) => {
                let files = self.trays.joined_for_compare(files).await;
                to_js(&self.fill(UploadSlot::Compare, files).await)
            }
            Request::Fill(tray) => to_js(&self.fill(tray, files).await),
            Request::PreviewCompare(options) => {
                preview(self.trays.files(UploadSlot::Compare).await, |files| {
                    Preview::of_compare(files, &options)
                })
            }
            Request::PreviewExisting(choices) => {
                preview(self.trays.files(UploadSlot::Existing).await, |files| {
                    Preview::of_existing(files, &choices)
                })
            }
            Request::PreviewImport(place, command) => {
                let book = &self.shelf.open(place.study).await?.book;
                let (purpose, _) = command.reads().expect("an import");
                preview(
                    self.trays.files(UploadSlot::Import(place, purpose)).await,
                    |files| Preview::of_command(book, place.run, &command, files),
                )
            }
            Request::PreviewAgree(options) => {
                preview(self.trays.files(UploadSlot::Agree).await, |files| {
                    Preview::of_agree(files, &options)
                })
            }
            Request::PreviewTable(tray, purpose, choices) => {
                preview(self.trays.files(tray).await, |files| {
                    Preview::of_table(files, purpose, &choices)
                })
            }
            Request::Standalone(check, Some(tray)) => {
                to_js(&check.answer(self.trays.files(tray).await)?)
            }
            Request::Standalone(check, None) => to_js(&check.answer(&[])?),
            Request::Inquire(subject, inquiry) => to_js(
                &self
                    .analysis(subject)
                    .await?
                    .inquire(&inquiry, &mut progress())?,
            ),
            Request::CasesInPlay(place) => to_js(&sealbook_core::checks::cases_in_play(
                self.book(place.study).await?.run(Some(place.run))?,
            )),
            Request::Agree(options) => to_js(&AgreementReport::of_files(
                self.trays.files(UploadSlot::Agree).await,
                &options,
                &mut progress(),
            )?),
            Request::Panel(subject) => to_js(
                &self
                    .run(&subject)
                    .await?
                    .map(|(book, run)| sealbook_core::view::panel(&book, run, &mut progress()))
                    .transpose()?,
            ),
            Request::LeaveOut(subject) => {
                let found = self.run(&subject).await?.map(|(book, run)| {
                    sealbook_core::view::without_each_rater(&book, run, &mut progress())
                });
                to_js(&found.transpose()?.flatten())
            }
            Request::Check(receipt) => to_js(&self.check(receipt.as_deref()).await?),
            Request::Report(subject) => to_js(&self.analysis(subject).await?.report),
            Request::Paper(subject, query) => {
                let (book, run) = self.run(&subject).await?.expect("the subject is a run");
                super::paper::answer(book, run, *query, &files)?
            }
            Request::Frontier(subject, axes) => to_js(
                &self
                    .analysis(subject)
                    .await?
                    .frontier(axes, &mut progress()),
            ),
            Request::Changes(subject, query) => {
                to_js(&self.analysis(subject).await?.changes(&query))
            }
            Request::AllChanges(subject, query) => {
                to_js(&self.analysis(subject).await?.changes_figures(&query))
            }
            Request::Explore(place) => {
                let book = self.book(place.study).await?;
                let (scores, options) =
                    sealbook_core::view::scores_to_explore(&book, book.run(Some(place.run))?)?;
                self.fill(UploadSlot::Compare, vec![scores]).await;
                to_js(&options)
            }
            Request::LabExample => {
                lab::load_tokenizer().await?;
                to_js(
                    &self
                        .shelf
                        .example("Lab".to_owned(), || with_host(persona::example::build))
                        .await?,
                )
            }
            Request::FillExampleChat => {
                let (chat, speaker) = persona::example::chat();
                self.fill(UploadSlot::Chat, vec![chat]).await;
                to_js(&speaker)
            }
            Request::PreviewChat(tray, options) => {
                to_js(&lab::preview(self.trays.files(tray).await, &options))
            }
            Request::StartLab(import) => {
                lab::load_tokenizer().await?;
                let mut book = Study::default();
                let files = self.trays.files(UploadSlot::Chat).await;
                with_host(|host| book.perform(None, &Command::ImportChat(import), files, host))?;
                let place = self.shelf.add(book).await?;
                self.trays.fill(UploadSlot::Chat, vec![]).await;
                to_js(&place)
            }
            Request::StepAndCall {
                study,
                seen,
                step,
                options,
            } => {
                let lock = CallLock::take(study).await?;
                let done = self
                    .perform(Place::lab(study), seen, &Command::Persona(step), None, &[])
                    .await?;
                let place = Place {
                    study,
                    run: self.book(study).await?.run(None)?.id,
                };
                if let Some(job) = self.open_job(place, &options).await? {
                    self.job = Some(Running::start(
                        self.shared.clone(),
                        lock,
                        place,
                        job,
                        Some(options),
                    ));
                }
                to_js(&done)
            }
            Request::ViewLab(id) => {
                // A tab may have closed between a step and what follows from it. If this fails, the
                // lab still shows.
                let _ = self.carry_on(id).await;
                to_js(&lab::screen(self.shelf.open(id).await?)?)
            }
            Request::ReadLab(Whose::Stored(id), query) => lab::read(self.book(id).await?, query)?,
            Request::ReadLab(Whose::Checked, query) => lab::read(self.checked().await?, query)?,
            Request::ViewResearch(id) => {
                // As for a lab: a reply may be stored that was never taken up.
                let _ = self.carry_on(id).await;
                let OpenStudy { summary, book, .. } = self.shelf.open(id).await?;
                to_js(&ResearchScreen {
                    summary: summary.clone(),
                    research: sealbook_core::research_view::research_view(&book, now_ms()),
                })
            }
            Request::ReadResearch(whose, ResearchQuery::Audit) => to_js(&self.audit(whose).await?),
            Request::ReadResearch(Whose::Stored(id), query) => {
                research::read(self.book(id).await?, query, &files)?
            }
            Request::ReadResearch(Whose::Checked, query) => {
                research::read(self.checked().await?, query, &files)?
            }
            Request::StartLoop(study, options) => {
                let lock = CallLock::take(study).await?;
                self.job = Some(Running::start_loop(
                    self.shared.clone(),
                    lock,
                    study,
                    options,
                ));
                to_js(&())
            }
            Request::AskModel {
                study,
                seen,
                step,
                options,
            } => {
                let lock = CallLock::take(study).await?;
                self.perform(Place::lab(study), seen, &Command::Research(step), None, &[])
                    .await?;
                let job = self
                    .book(study)
                    .await?
                    .asked(&options)?
                    .map(|due| (due.work, due.job));
                self.job = job.map(|job| {
                    Running::start(self.shared.clone(), lock, Place::lab(study), job, None)
                });
                to_js(&())
            }
        })
    }

    async fn book(&mut self, id: StudyId) -> Result<&Study> {
        Ok(&self.shelf.open(id).await?.book)
    }

    pub async fn carry_on(&mut self, id: StudyId) -> Result<Vec<String>> {
        self.shelf.carry_on(id).await
    }

    /// The calls that a run waits for, if any, to the addresses that the user has confirmed.
    pub async fn open_job(
        &mut self,
        place: Place,
        options: &JobOptions,
    ) -> Result<Option<(Work, Job)>> {
        let run = self.book(place.study).await?.run(Some(place.run))?;
        let Some(calls) = lab::open_calls(run) else {
            return Ok(None);
        };
        let mut options = JobOptions {
            work: calls.work,
            ..options.clone()
        };
        for by_endpoint in [&mut options.addresses, &mut options.keys] {
            by_endpoint.retain(|endpoint, _| calls.endpoints.contains(endpoint));
        }
        Ok(Some((calls.work, Job::new(run, options)?)))
    }

    pub fn forget_reports(&mut self) {
        self.analysis = None;
        self.checked = None;
    }

    async fn open_files(&mut self, files: Vec<Source>) -> Result<OpenedFiles> {
        if files.iter().any(resembles_bundle) {
            self.analysis = None;
            let file = only(&files)?;
            let book = Study::import(file, &mut progress())?;
            return Ok(OpenedFiles::Study(
                self.shelf
                    .restore(book, &file.name, Drafts::of_backup(file)?)
                    .await?,
            ));
        }
        let are_readable = Preview::of_compare(&files, &CompareOptions::default())
            .reading
            .is_ok();
        self.fill(UploadSlot::Compare, files).await;
        Ok(OpenedFiles::Scores { are_readable })
    }

    async fn fill(&mut self, tray: UploadSlot, files: Vec<Source>) {
        self.forget_reports();
        self.trays.fill(tray, files).await;
    }

    async fn perform(
        &mut self,
        place: Place,
        seen: usize,
        command: &Command,
        tray: Option<UploadSlot>,
        sent: &[Source],
    ) -> Result<Done> {
        if lab::counts_tokens(command) {
            lab::load_tokenizer().await?;
        }
        let book = &mut self.shelf.open(place.study).await?.book;
        // Replies that a job has stored meanwhile undo nothing that the page showed.
        let unseen = book.events().get(seen..);
        if !unseen.is_some_and(|events| events.iter().all(|event| event.kind == "replies_added")) {
            return Err(bad_input!("changed-elsewhere"));
        }
        let files = match tray {
            Some(tray) => self.trays.files(tray).await,
            None => sent,
        };
        let run = (!place.is_lab()).then_some(place.run);
        let mut outcome = with_host(|host| book.perform(run, command, files, host))?;
        match outcome.addition.events.is_empty() {
            true => outcome.notes.push(tr!("nothing-new")),
            false => _ = self.shelf.save(&outcome.addition, false).await?,
        }
        if let Some(tray) = tray {
            self.trays.fill(tray, vec![]).await;
        }
        outcome.notes.extend(self.carry_on(place.study).await?);
        Ok(Done {
            place: Place {
                run: run.map_or(0, |_| outcome.run),
                ..place
            },
            notes: outcome.notes,
        })
    }

    pub async fn store_replies(&mut self, place: Place, replies: Vec<Answered>) -> Result<()> {
        let command = Command::AddReplies(replies);
        loop {
            let book = &mut self.shelf.open(place.study).await?.book;
            let outcome = with_host(|host| book.perform(Some(place.run), &command, &[], host))?;
            match self.shelf.save(&outcome.addition, false).await {
                // The replies are paid for, so they go on top of what another tab has just written.
                Err(problem) if problem.code == "changed-elsewhere" => {}
                // The only note is that of replies to calls which were answered already.
                Ok(_) if !outcome.notes.is_empty() => return Err(bad_input!("calls-elsewhere")),
                saved => return saved.map(drop),
            }
        }
    }

    async fn audit(&mut self, whose: Whose) -> Result<Audit> {
        let Whose::Stored(id) = whose else {
            let bundle = read_bundle(only(self.trays.files(UploadSlot::Check).await)?)?;
            return sealbook_core::research_view::audit_bundle(
                bundle,
                BackupState::Elsewhere,
                now_ms(),
                &mut progress(),
            );
        };
        let OpenStudy { summary, book, .. } = self.shelf.open(id).await?;
        sealbook_core::research_view::audit(
            &book,
            BackupState::Here(summary.backed_up),
            now_ms(),
            &mut progress(),
        )
    }

    async fn verify(&mut self, receipt: Option<&str>) -> Result<(Study, Verification)> {
        Study::verify(
            read_bundle(only(self.trays.files(UploadSlot::Check).await)?)?,
            receipt,
            &mut progress(),
        )
    }

    async fn check(&mut self, receipt: Option<&str>) -> Result<Option<CheckedBundle>> {
        let Some(file) = self
            .trays
            .files(UploadSlot::Check)
            .await
            .first()
            .map(|file| file.name.clone())
        else {
            return Ok(None);
        };
        let (book, verification) = self.verify(receipt).await?;
        let runs = book
            .runs()
            .iter()
            .filter(|_| verification.first_failure.is_none())
            .map(|run| sealbook_core::view::run_view(&book, run))
            .collect();
        let lab = (book.is_lab() && verification.first_failure.is_none())
            .then(|| sealbook_core::lab_view::lab_view(&book))
            .transpose()?;
        let topics = if verification.first_failure.is_none() {
            sealbook_core::research_view::topics(&book)
        } else {
            vec![]
        };
        self.checked = Some(book);
        Ok(Some(CheckedBundle {
            file,
            verification,
            runs,
            lab,
            topics,
        }))
    }

    async fn checked(&mut self) -> Result<&Study> {
        let book = match self.checked.take() {
            Some(book) => book,
            None => self.verify(None).await?.0,
        };
        Ok(self.checked.insert(book))
    }

    /// `None` for a quick compare, which has no study.
    async fn run(&mut self, subject: &ResultsSource) -> Result<Option<(&Study, &Run)>> {
        let (book, run) = match *subject {
            ResultsSource::Run(place) => (self.book(place.study).await?, place.run),
            ResultsSource::Checked(run) => (self.checked().await?, run),
            ResultsSource::Compare(_) => return Ok(None),
        };
        Ok(Some((book, book.run(Some(run))?)))
    }

    async fn analysis(&mut self, subject: ResultsSource) -> Result<&Analysis> {
        let analysis = match (
            self.analysis.take().filter(|(held, _)| *held == subject),
            &subject,
        ) {
            (Some((_, analysis)), _) => analysis,
            (None, ResultsSource::Compare(options)) => quick::run(
                self.trays.files(UploadSlot::Compare).await,
                options,
                &mut progress(),
            )?,
            (None, _) => self
                .run(&subject)
                .await?
                .map(|(book, run)| sealbook_core::view::analysis(&book, run))
                .expect("the subject is a run")?,
        };
        Ok(&self.analysis.insert((subject, analysis)).1)
    }
}

fn preview(files: &[Source], read: impl FnOnce(&[Source]) -> Preview) -> JsValue {
    to_js(&(!files.is_empty()).then(|| read(files)))
}

fn only(files: &[Source]) -> Result<&Source> {
    match files {
        [file] => Ok(file),
        _ => Err(bad_input!("one-file-only")),
    }
}
