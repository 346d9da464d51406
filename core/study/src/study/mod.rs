//! The one door to a study. Commands become events here, and events, new or replayed, pass the same
//! rules.

pub mod body;
mod bundle_file;
mod call_log;
mod command;
mod drafts;
mod driver;
mod errand;
mod exchange;
mod lab;
mod merge;
mod models;
mod phrasebook;
mod public;
mod replay;
#[cfg(feature = "schema")]
pub mod schema;
mod self_test;
mod steps;
mod trust;
mod unattended;
mod versions;

pub use bundle_file::{read_bundle, resembles_bundle, without_strays};
pub use command::Command;
pub use drafts::Drafts;
pub use driver::{CallHost, LoopEnd, LoopReport, Returned, make_calls, run_loop};
pub use exchange::{Export, ExportWarning};
pub use merge::{MergeNotice, Merged, is_receipt};
pub use phrasebook::Phrasebook;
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
use self::phrasebook::Placeholders;
use self::steps::{Recorder, Rules, StudyChange};
use crate::notice::Notice;
use crate::persona::Lab;
use crate::research::{Research, StudyRecords};
use crate::run::analysis::Results;
use crate::run::model::{Answered, Correction};
use crate::run::rating::{Packet, Ratings};
use crate::run::{Run, RunState, Scope, evaluation};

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

/// What a study cannot find out for itself.
pub struct Host<'a> {
    pub now_ms: i64,
    /// Fresh from the system's secure source. Each command moves it on, so that a host can serve
    /// several.
    pub random: [u8; 32],
    pub progress: Progress<'a>,
    /// Words whatever is recorded in the user's language.
    pub phrasebook: &'a dyn Phrasebook,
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
    /// What the command made or changed.
    pub scope: Scope,
    /// Has no event when the command brought nothing new.
    pub addition: Addition,
    /// Rows read, used and left out, and anything assumed.
    pub notes: Vec<Notice>,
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

    /// Records the replies to a run's calls, or to the study's open question to a model.
    pub fn add_replies(
        &mut self,
        scope: Scope,
        replies: Vec<Answered>,
        host: &mut Host,
    ) -> Result<Outcome> {
        self.perform(scope.run(), &Command::of_replies(scope, replies), &[], host)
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
    ) -> Result<Vec<Notice>> {
        self.rehearse_at(0, &Placeholders, run, command, files)
    }

    pub(crate) fn rehearse_at(
        &self,
        now_ms: i64,
        phrasebook: &dyn Phrasebook,
        run: Option<u32>,
        command: &Command,
        files: &[Source],
    ) -> Result<Vec<Notice>> {
        let host = &mut Host {
            now_ms,
            random: [0; 32],
            progress: &mut |_| {},
            phrasebook,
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
            RunState::Revealed => self
                .read(|blobs| evaluation::scores(&Ratings::unblind(run, blobs)?, false).map(drop)),
        };
        checked
            .err()
            .iter()
            .flat_map(Problem::all)
            .map(Problem::alone)
            .collect()
    }

    /// An evaluated run's results as they would be without one rater's ratings.
    pub fn results_without(&self, run: &Run, rater: &str, progress: Progress) -> Result<Results> {
        let table = self.read(|blobs| {
            evaluation::scored_again(&Ratings::unblind(run, blobs)?.without(rater), blobs)
        })?;
        Ok(evaluation::results(run, &self.runs, &table, progress))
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
            phrasebook: host.phrasebook,
            notes: vec![],
        };
        let (scope, body) = command.record(run, &mut recorder)?;
        let Recorder {
            staged: Staged { blobs, vault },
            notes,
            ..
        } = recorder;
        let Some(body) = body else {
            return Ok((
                Outcome {
                    scope,
                    addition: Addition::default(),
                    notes,
                },
                None,
            ));
        };

        let versions = self.frozen_versions(scope, &body).unwrap_or_default();
        assert!(
            self.names_as_staged(&body, versions, &blobs),
            "an event must name each blob as it was staged"
        );
        let (kind, fields) = body.encode(scope, versions);
        let event = Event::following(self.events.last(), actor, timestamp(now_ms), kind, fields);
        let rules = Rules {
            study: self,
            blobs: Lookup(&[&blobs, &self.blobs]),
            event: &event,
            versions,
        };
        // The results have only just been computed, so they are not computed again.
        let change = rules.decide(scope, &body, None)?;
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
                scope,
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
