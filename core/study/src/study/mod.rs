//! The one door to a study. Commands become events here, and events, new or replayed, pass the same
//! rules.

pub mod body;
mod bundle_file;
mod call_log;
mod command;
mod current_method;
mod drafts;
mod exchange;
pub mod existing;
mod lab;
mod merge;
mod models;
mod public;
mod replay;
#[cfg(feature = "schema")]
pub mod schema;
mod steps;
mod trust;
mod unattended;
mod versions;

pub use bundle_file::{read_bundle, resembles_bundle, without_strays};
pub use command::Command;
pub use drafts::Drafts;
pub use exchange::Export;
pub use merge::Merged;
pub use replay::{Failure, Verification, VerificationStatus};
use sealbook_import::Source;
use sealbook_ledger::versions::Versions;
use sealbook_ledger::{
    Blobs, Entropy, Event, Hash, Lookup, Problem, Result, Staged, bad_input, limits, refused,
    timestamp,
};
use sealbook_messages::some_of;
use sealbook_stats::Progress;
pub use steps::packets::Raters;
pub use trust::{Statement, Trusted};
pub use unattended::Due;

use self::body::{BlobKind, Body};
use self::steps::{Recorder, Rules, StudyChange};
use crate::persona::Lab;
use crate::research::{Research, ResearchStep, StudyRecords};
use crate::run::model::Correction;
use crate::run::rating::{Packet, Ratings};
use crate::run::{Run, RunState};

/// An event's actor: the researcher, Sealbook by itself, or a model whose reply is taken up.
pub(crate) const AUTHOR: &str = "author-1";
pub const CODE: &str = "code";
pub const MODEL: &str = "model";

/// A study: its ledger, its vault, and the runs that they fold to.
#[derive(Debug, Default, Clone)]
pub struct Study {
    events: Vec<Event>,
    blobs: Blobs,
    /// Secrets that no event has opened.
    vault: Blobs,
    runs: Vec<Run>,
    lab: Option<Lab>,
    research: Research,
    /// Of mistyped models, in order.
    corrections: Vec<Correction>,
    /// Every blob that an event names, in order.
    named: Vec<(Hash, BlobKind)>,
    newest_versions: Option<Versions>,
    /// An upper bound on the size of a backup.
    backup_bytes: u64,
}

/// What `core` cannot find out for itself.
pub struct Host<'a> {
    pub now_ms: i64,
    /// Fresh from the system's secure source. Each command moves it on, so that a host can serve
    /// several.
    pub random: [u8; 32],
    pub progress: Progress<'a>,
}

/// What a host must store, in one transaction, for a change to last.
#[derive(Debug, Default)]
pub struct Addition {
    pub events: Vec<Event>,
    pub blobs: Blobs,
    pub vault: Blobs,
}

#[derive(Debug)]
pub struct Outcome {
    pub run: u32,
    /// Has no event when the command brought nothing new.
    pub addition: Addition,
    /// Rows read, used and left out, and anything assumed.
    pub notes: Vec<String>,
}

/// An event that the rules allow.
struct AllowedEvent {
    body: Body,
    versions: Versions,
    change: StudyChange,
}

impl Study {
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    pub fn runs(&self) -> &[Run] {
        &self.runs
    }

    /// A run by number; the latest by default.
    pub fn run(&self, id: Option<u32>) -> Result<&Run> {
        let id = id.unwrap_or(self.runs.len() as u32);
        let found = self.runs.iter().find(|run| run.id == id);
        found.ok_or_else(|| {
            bad_input!(
                "unknown-run",
                run = id,
                known = some_of(self.runs.iter().map(|run| run.id.to_string()))
            )
        })
    }

    /// Does a command. A refused one changes nothing.
    pub fn perform(
        &mut self,
        run: Option<u32>,
        command: &Command,
        files: &[Source],
        host: &mut Host,
    ) -> Result<Outcome> {
        self.perform_as(AUTHOR, run, command, files, host)
    }

    fn perform_as(
        &mut self,
        actor: &str,
        run: Option<u32>,
        command: &Command,
        files: &[Source],
        host: &mut Host,
    ) -> Result<Outcome> {
        let (outcome, decided) = self.prepare(actor, run, command, files, host)?;
        if let Some(AllowedEvent {
            body,
            versions,
            change,
        }) = decided
        {
            self.blobs.extend(outcome.addition.blobs.clone());
            self.vault.extend(outcome.addition.vault.clone());
            self.vault
                .retain(|hash, _| !outcome.addition.blobs.contains_key(hash));
            self.backup_bytes += outcome.addition.backup_bytes();
            self.apply(outcome.addition.events[0].clone(), &body, versions, change);
            self.furnish();
        }
        Ok(outcome)
    }

    /// What a command would say, without doing it.
    pub fn rehearse(
        &self,
        run: Option<u32>,
        command: &Command,
        files: &[Source],
    ) -> Result<Vec<String>> {
        self.rehearse_at(0, run, command, files)
    }

    pub(crate) fn rehearse_at(
        &self,
        now_ms: i64,
        run: Option<u32>,
        command: &Command,
        files: &[Source],
    ) -> Result<Vec<String>> {
        let host = &mut Host {
            now_ms,
            random: [0; 32],
            progress: &mut |_| {},
        };
        self.prepare(AUTHOR, run, command, files, host)
            .map(|(outcome, _)| outcome.notes)
    }

    /// What keeps a run from its next state.
    pub fn blockers(&self, run: &Run) -> Vec<Problem> {
        let reveal = Command::Reveal {
            choices: Default::default(),
            missing_reason: None,
        };
        let checked = match run.state {
            _ if run.abandoned.is_some() => Ok(()),
            RunState::Evaluated => Ok(()),
            _ if run.lacks_texts => Err(refused!("run-lacks-texts", run = run.id)),
            RunState::Draft => run
                .check_freezable()
                .and_then(|()| self.records(0).check_replacements(run))
                .and_then(|()| self.check_labels_at_hand(run)),
            RunState::Frozen => run.check_sealable(),
            RunState::Sealed if self.is_lab() => Ok(()),
            RunState::Sealed => self.rehearse(Some(run.id), &reveal, &[]).map(drop),
            RunState::Revealed => self.read(|blobs| {
                steps::evaluate::scores(&Ratings::unblind(run, blobs)?, false).map(drop)
            }),
        };
        checked
            .err()
            .iter()
            .flat_map(Problem::all)
            .map(Problem::alone)
            .collect()
    }

    /// A packet that was issued, by its hash.
    pub fn packet(&self, run: &Run, hash: Hash) -> Result<Packet> {
        let issued = run.packets.iter().find(|issued| issued.hash == hash);
        let issued = issued
            .ok_or_else(|| bad_input!("unknown-packet", packet = hash.short(), run = run.id))?;
        if run.lacks_texts {
            return Err(refused!("run-lacks-texts", run = run.id));
        }
        Ok(Packet::build(
            run,
            &issued.rater,
            issued.with_reference,
            &self.read(|blobs| run.read_key(issued, blobs))?,
        ))
    }

    pub fn records(&self, now_ms: i64) -> StudyRecords<'_> {
        let Self {
            research,
            runs,
            lab,
            events,
            blobs,
            corrections,
            ..
        } = self;
        let versions = self.versions_of_research().unwrap_or_default();
        StudyRecords {
            research,
            runs,
            lab: lab.as_ref(),
            events,
            blobs,
            corrections,
            now_ms,
            versions,
        }
    }

    /// A run that is frozen without its labels could never be revealed.
    fn check_labels_at_hand(&self, run: &Run) -> Result<()> {
        let mut labels = run.case_files.iter().filter_map(|file| file.labels);
        let are_at_hand = labels.all(|hash| self.read(|blobs| blobs.text(hash).is_some()));
        if are_at_hand {
            Ok(())
        } else {
            Err(refused!("labels-lost"))
        }
    }

    fn lacks_texts(&self) -> bool {
        self.research.lacks_texts
            || self.lab.as_ref().is_some_and(|lab| lab.lacks_texts)
            || self.runs.iter().any(|run| run.lacks_texts)
    }

    /// Reads from the blobs and the vault together.
    pub fn read<T>(&self, read: impl FnOnce(Lookup) -> T) -> T {
        read(Lookup(&[&self.blobs, &self.vault]))
    }

    /// A blob that is part of the ledger, and so is no unopened secret.
    pub fn opened_blob(&self, hash: Hash) -> Option<&str> {
        self.blobs.get(&hash).map(String::as_str)
    }

    fn prepare(
        &self,
        actor: &str,
        run: Option<u32>,
        command: &Command,
        files: &[Source],
        host: &mut Host,
    ) -> Result<(Outcome, Option<AllowedEvent>)> {
        let entropy = Entropy::new(host.random);
        let progress = &mut *host.progress;
        host.random = Hash::of(host.random).bytes();
        let now_ms = host.now_ms;
        let staged = Staged::default();
        let mut recorder = Recorder {
            study: self,
            files,
            now_ms,
            entropy,
            progress,
            staged,
            notes: vec![],
        };
        let research = match (command, files) {
            // These come only from a model's reply, and from running the checks.
            (Command::Research(ResearchStep::Reply(_) | ResearchStep::Checked { .. }), _) => {
                return Err(refused!("event-inconsistent", key = "step"));
            }
            (Command::Research(step), _) => Some(step.clone()),
            (Command::AddReplies(replies), _) if run == Some(0) => {
                Some(ResearchStep::Reply(self.records(now_ms).reply_in(replies)?))
            }
            (Command::AddReview, [file]) => Some(ResearchStep::Review(
                self.records(now_ms).returned_review(file)?.into(),
            )),
            (Command::RecordReportChecks { failed, incomplete }, _) => {
                let run = self.run(run)?.id;
                recorder
                    .notes
                    .push(sealbook_messages::tr!("gate-checks-recorded", run = run));
                Some(ResearchStep::Checked {
                    run,
                    failed: failed.clone(),
                    incomplete: incomplete.clone(),
                })
            }
            (Command::AddReview, _) => return Err(bad_input!("one-file-only")),
            _ => None,
        };
        let next = self.runs.len() as u32 + 1;
        let (run, body) = match command {
            _ if let Some(step) = research => {
                let in_return = |problem: Problem| match (command, files) {
                    (Command::AddReview, [file]) => problem.at(&file.name),
                    _ => problem,
                };
                steps::research::record(&mut recorder, step)
                    .map(|(run, body)| (run, Some(body)))
                    .map_err(in_return)?
            }
            Command::Create { plan } => (
                next,
                Some(steps::draft::record_creation(&mut recorder, plan)?),
            ),
            Command::Clone => (
                next,
                Some(Body::RunCloned {
                    from: self.run(run)?.id,
                }),
            ),
            Command::CorrectModel(correction) => {
                recorder.notes.push(correction.sentence());
                (
                    0,
                    Some(Body::ModelCorrected {
                        correction: correction.clone(),
                    }),
                )
            }
            Command::ImportChat(import) => steps::persona::record_chat(&mut recorder, import)
                .map(|(run, body)| (run, Some(body)))?,
            Command::Persona(step) => steps::persona::record(&mut recorder, step.clone())
                .map(|(run, body)| (run, Some(body)))?,
            _ => match self.run(run)? {
                run if run.lacks_texts => return Err(refused!("run-lacks-texts", run = run.id)),
                run => (run.id, command.record(run, &mut recorder)?),
            },
        };
        let Recorder {
            staged: Staged { blobs, vault },
            notes,
            ..
        } = recorder;
        let Some(body) = body else {
            return Ok((
                Outcome {
                    run,
                    addition: Addition::default(),
                    notes,
                },
                None,
            ));
        };

        let versions = self.frozen_versions(run, &body).unwrap_or_default();
        assert!(
            self.names_as_staged(&body, versions, &blobs),
            "an event must name each blob as it was staged"
        );
        let (kind, fields) = body.encode(run, versions);
        let event = Event::following(self.events.last(), actor, timestamp(now_ms), kind, fields);
        let rules = Rules {
            study: self,
            blobs: Lookup(&[&blobs, &self.blobs]),
            event: &event,
            versions,
        };
        // The results have only just been computed, so they are not computed again.
        let change = rules.decide(run, &body, None)?;
        let addition = Addition {
            events: vec![event],
            blobs,
            vault,
        };
        if self.backup_bytes + addition.backup_bytes() > limits::FILE_BYTES {
            return Err(refused!(
                "study-too-large",
                limit = limits::FILE_BYTES >> 20
            ));
        }
        Ok((
            Outcome {
                run,
                addition,
                notes,
            },
            Some(AllowedEvent {
                body,
                versions,
                change,
            }),
        ))
    }

    fn apply(&mut self, event: Event, body: &Body, versions: Versions, change: StudyChange) {
        let runs_before = self.runs.len();
        change(self);
        if self.runs.len() > runs_before
            && matches!(body, Body::PersonaStep { .. } | Body::ResearchStep { .. })
        {
            self.hand_down_corrections();
        }
        self.newest_versions = self.newest_versions.max(Some(versions));
        self.named.extend(body.blobs(versions));
        self.events.push(event);
    }
}

impl Addition {
    fn backup_bytes(&self) -> u64 {
        backup_bytes(&self.events, self.blobs.values().chain(self.vault.values()))
    }
}

fn backup_bytes<'a>(events: &[Event], texts: impl Iterator<Item = &'a String>) -> u64 {
    const KEY_AND_PUNCTUATION: usize = 100;
    // Blobs hold canonical JSON, so only quotes and backslashes grow when they are escaped again.
    let escaped = |text: &String| {
        text.len()
            + text
                .bytes()
                .filter(|byte| matches!(byte, b'"' | b'\\'))
                .count()
    };
    let sizes = texts.map(escaped).chain(
        events
            .iter()
            .map(|event| sealbook_ledger::canonical(event).len()),
    );
    sizes.map(|size| (size + KEY_AND_PUNCTUATION) as u64).sum()
}
