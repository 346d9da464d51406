//! The stored studies. One is kept open in memory, for as long as storage agrees with it.

use sealbook_core::view::RunLine;
use sealbook_core::{Result, lab_view, research_view};
use sealbook_ledger::{Blobs, Bundle, Hash, bad_input, canonical};
use sealbook_messages::tr;
use sealbook_study::study::{Addition, Drafts, Host, Outcome, Study};

use crate::browser::{from_js, to_js};
use crate::protocol::{Place, Restored, StudyId, Summary, is_damage};
use crate::storage::{Storage, Write};

const STORAGE: Storage = Storage::STUDIES;

#[derive(Default)]
pub struct StudyStore {
    open: Option<OpenStudy>,
}

pub struct OpenStudy {
    pub summary: Summary,
    /// The summary as it stands in storage.
    stored: Option<String>,
    pub book: Study,
}

impl StudyStore {
    /// The latest changed first.
    pub async fn summaries() -> Result<Vec<Summary>> {
        let mut summaries: Vec<Summary> = STORAGE
            .read("summary/")
            .await?
            .iter()
            .map(|(_, json)| from_js(json))
            .collect::<Result<_>>()?;
        summaries.sort_by(|a, b| b.changed_at.cmp(&a.changed_at));
        Ok(summaries)
    }

    /// Catches up first, if another tab has changed the study.
    pub async fn open(&mut self, id: StudyId) -> Result<&mut OpenStudy> {
        let (_, stored) = STORAGE
            .read(&summary_key(id))
            .await?
            .pop()
            .ok_or_else(|| bad_input!("study-not-here"))?;
        let study = match self
            .open
            .take()
            .filter(|study| study.stored == stored.as_string())
        {
            Some(study) => study,
            None => OpenStudy {
                summary: from_js(&stored)?,
                stored: stored.as_string(),
                book: load(id).await?,
            },
        };
        Ok(self.open.insert(study))
    }

    /// Stores what a command added to the open study. If that fails, the study is read afresh at
    /// its next use.
    pub async fn save(&mut self, addition: &Addition, is_backed_up: bool) -> Result<Place> {
        let mut study = self.open.take().expect("a study is open");
        let id = study.summary.id;
        let events = study.book.events().len();
        let backed_up = if is_backed_up {
            Some(events)
        } else {
            study.summary.backed_up
        };
        study.summary = Summary {
            backed_up,
            revision: study.summary.revision + 1,
            example: study
                .summary
                .example
                .take()
                .filter(|_| events == study.summary.events),
            earlier_copies: study.summary.earlier_copies,
            restored_from: study.summary.restored_from.take(),
            ..summarise(id, &study.book)?
        };

        let summary = to_js(&study.summary);
        let put = |kind: &str, name: String, text: &str| {
            Write::Put(format!("study/{id}/{kind}/{name}"), text.into())
        };
        let head = [
            Write::Expect(summary_key(id), study.stored.take()),
            Write::Put(summary_key(id), summary.clone()),
        ];
        let writes = (head.into_iter())
            .chain(
                addition
                    .events
                    .iter()
                    .map(|event| put("event", format!("{:010}", event.seq), &canonical(event))),
            )
            .chain(
                addition
                    .blobs
                    .iter()
                    .map(|(hash, text)| put("blob", hash.to_string(), text)),
            )
            .chain(
                addition
                    .vault
                    .iter()
                    .map(|(hash, text)| put("vault", hash.to_string(), text)),
            );
        STORAGE.write(writes.collect()).await?;
        study.stored = summary.as_string();
        Ok(place_of(&self.open.insert(study).summary))
    }

    /// Does and stores every step that needs no decision, and gives their notes.
    pub async fn carry_on(&mut self, id: StudyId) -> Result<Vec<String>> {
        self.change(id, |book, host| book.carry_on(host)).await
    }

    /// Does and stores any number of steps, and gives their notes.
    pub async fn change(
        &mut self,
        id: StudyId,
        steps: impl FnOnce(&mut Study, &mut Host) -> Result<Outcome>,
    ) -> Result<Vec<String>> {
        let book = &mut self.open(id).await?.book;
        // After a failure midway, the study in memory may be ahead of the stored one.
        let outcome =
            super::with_host(|host| steps(book, host)).inspect_err(|_| self.open = None)?;
        if !outcome.addition.events.is_empty() {
            self.save(&outcome.addition, false).await?;
        }
        Ok(outcome.notes)
    }

    pub async fn add(&mut self, book: Study) -> Result<Place> {
        self.add_as(book, |summary| summary).await
    }

    /// The stored example of this name, unless it has become somebody's work. Then a fresh one is
    /// built.
    pub async fn example(
        &mut self,
        name: String,
        build: impl FnOnce() -> Result<Study>,
    ) -> Result<Place> {
        for summary in Self::summaries().await? {
            if summary.example.as_ref() == Some(&name) && self.open(summary.id).await.is_ok() {
                return Ok(place_of(&summary));
            }
        }
        self.add_as(build()?, |summary| Summary {
            example: Some(name),
            ..summary
        })
        .await
    }

    /// Extends a stored copy of the study if either is a prefix of the other, and otherwise keeps
    /// both. `drafts` is `None` for a bundle, which is no backup.
    pub async fn restore(
        &mut self,
        other: Study,
        file: &str,
        drafts: Option<Drafts>,
    ) -> Result<Restored> {
        let origin = summarise(0, &other)?.origin;
        let backed_up = drafts.is_some().then_some(other.events().len());
        let mut copies = Self::summaries().await?;
        copies.retain(|summary| summary.origin == origin);

        let mut damaged_copies = Vec::new();
        for copy in &copies {
            let study = match self.open(copy.id).await {
                Ok(study) => study,
                // A damaged copy must not stand in the way of its backup.
                Err(problem) => {
                    damaged_copies.extend(is_damage(&problem).then_some(copy.id));
                    continue;
                }
            };
            if let Some(addition) = study.book.absorb(&other)? {
                // A backup that lacks some secrets does not cover a copy that has them.
                let covered = backed_up.filter(|_| other.missing_secrets() == 0);
                study.summary.backed_up = study.summary.backed_up.max(covered);
                let notes = vec![tr!(
                    "imported",
                    events = addition.events.len(),
                    secrets = addition.vault.len()
                )];
                let place = self.save(&addition, false).await?;
                return Ok(Restored {
                    place,
                    notes,
                    drafts,
                    damaged_copies: Vec::new(),
                });
            }
        }

        let note = if copies.is_empty() {
            tr!("restored")
        } else if damaged_copies.is_empty() {
            tr!("restored-beside")
        } else {
            tr!("restored-beside-damaged")
        };
        let earlier_copies = copies
            .iter()
            .map(|copy| copy.earlier_copies + 1)
            .max()
            .unwrap_or(0);
        let restored_from = Some(file.to_owned());
        let place = self
            .add_as(other, |summary| Summary {
                backed_up,
                earlier_copies,
                restored_from,
                ..summary
            })
            .await?;
        Ok(Restored {
            place,
            notes: vec![note],
            drafts,
            damaged_copies,
        })
    }

    async fn add_as(
        &mut self,
        book: Study,
        describe: impl FnOnce(Summary) -> Summary,
    ) -> Result<Place> {
        let id = StudyId::from_le_bytes(super::random()?);
        let contents = book.contents();
        self.open = Some(OpenStudy {
            summary: describe(summarise(id, &book)?),
            stored: None,
            book,
        });
        self.save(&contents, false).await
    }

    pub async fn delete(id: StudyId) -> Result<()> {
        STORAGE
            .write(
                [
                    summary_key(id),
                    format!("study/{id}/"),
                    format!("tray/{id}/"),
                ]
                .map(Write::DeleteUnder)
                .into(),
            )
            .await
    }
}

fn place_of(summary: &Summary) -> Place {
    if summary.is_lab {
        Place::lab(summary.id)
    } else {
        Place {
            study: summary.id,
            run: summary.latest.id,
        }
    }
}

fn summary_key(id: StudyId) -> String {
    format!("summary/{id}/")
}

fn summarise(id: StudyId, book: &Study) -> Result<Summary> {
    let latest = lab_view::lab_line(&book).map_or_else(|| book.run(None).map(RunLine::new), Ok)?;
    let events = book.events();
    let origin = events[0].hash.to_string();
    let changed_at = events[events.len() - 1].at.clone();
    Ok(Summary {
        id,
        latest,
        events: events.len(),
        backed_up: None,
        changed_at,
        origin,
        revision: 0,
        is_lab: book.is_lab(),
        has_research: research_view::has_research(&book),
        findings: research_view::findings(&book),
        example: None,
        earlier_copies: 0,
        restored_from: None,
    })
}

async fn load(id: StudyId) -> Result<Study> {
    let mut events = Vec::new();
    let mut blobs = Blobs::new();
    let mut vault = Blobs::new();
    for (key, value) in STORAGE.read(&format!("study/{id}/")).await? {
        let text = value.as_string().unwrap_or_default();
        let (kind, name) = key.split_once('/').unwrap_or_default();
        match (kind, Hash::try_from(name.to_owned())) {
            ("blob", Ok(hash)) => _ = blobs.insert(hash, text),
            ("vault", Ok(hash)) => _ = vault.insert(hash, text),
            _ => events.push(text),
        }
    }
    Study::open(
        Bundle::from_stored(events.iter().map(String::as_str), blobs, vault)?,
        &mut |_| {},
    )
}
