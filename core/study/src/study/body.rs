//! The events' bodies and the blobs that they name. Everything here is hashed, so each `Serialize`
//! is a promise.

use std::collections::BTreeMap;

use sealbook_import::CaseTable;
use sealbook_ledger::versions::{RulesVersion, Versions};
use sealbook_ledger::{Event, Hash, Result, canonical, refused, strict};
use serde_json::json;

use crate::persona::{Digest, LabStep, Snapshots};
use crate::run::analysis::Results;
use crate::run::pilot::PilotCounts;
use crate::run::plan::TextKind;
use crate::run::rating::Answer;
use crate::run::{Cell, Made, OutputStatus, Scope};

strict! {
    /// An event's `type` and `body`. Every body also has `run`, the run's number, and its versions:
    /// `rules` and `method`. Under version 1, only an evaluation names its method.
    #[serde(tag = "type", content = "body", rename_all = "snake_case")]
    pub enum Body {
        /// `texts` are those that `plan` leaves out, apart from its prompts.
        RunCreated {
            plan: Hash,
            prompts: Hash,
            #[serde(default, skip_serializing_if = "Option::is_none")]
            texts: Option<Hash>,
        },
        /// A new draft with the plan, prompts and cases of run `from`.
        RunCloned { from: u32 },
        PlanChanged {
            plan: Hash,
            prompts: Hash,
            #[serde(default, skip_serializing_if = "Option::is_none")]
            texts: Option<Hash>,
        },
        /// `sources` lists the imported files' hashes, here and wherever a file is imported.
        CasesAdded {
            count: usize,
            replace: bool,
            cases: Hash,
            labels: Option<Hash>,
            #[serde(default, skip_serializing_if = "Option::is_none")]
            sources: Option<Hash>,
        },
        /// `protocol` is the hash of the plan, the prompts, the cases, their labels and the roster
        /// together.
        RunFrozen { roster: Hash, protocol: Hash },
        OutputsAdded {
            count: usize,
            replace: bool,
            made: Option<Made>,
            cells: Hash,
            texts: Hash,
            #[serde(default, skip_serializing_if = "Option::is_none")]
            sources: Option<Hash>,
        },
        /// Replies of models: outputs while the run is frozen, and a judge's verdicts once it is
        /// revealed.
        RepliesAdded { count: usize, calls: Hash, replies: Hash },
        /// Every unusable reply that the run's present state has brought, so that their calls are
        /// open again.
        RepliesSetAside { count: usize },
        /// Its `run` is 0. It holds for the runs under way, and for every later one of a lab or a
        /// goal.
        ModelCorrected { correction: crate::run::model::Correction },
        /// `pool` counts the cases after the plan's exclusion, and `kept` lists those that stay in
        /// the run.
        PilotRead { counts: PilotCounts, pool: u32, kept: Hash },
        RunSealed { count: usize },
        LabelsRevealed { opened: Vec<Hash>, added: Option<Hash> },
        /// The open items of the `released` packets are no longer waited for.
        PacketsIssued { packets: Vec<IssuedPacket>, released: Vec<Hash> },
        RatingsAdded { count: usize, answers: Hash, remarks: Option<Hash> },
        ScoresAdded {
            count: usize,
            made: Option<Made>,
            scores: Hash,
            #[serde(default, skip_serializing_if = "Option::is_none")]
            sources: Option<Hash>,
        },
        RunEvaluated { opened: Vec<Hash>, unscored_reason: Option<Hash>, scores: Hash, results: Box<Results> },
        RunAbandoned { reason: Hash },
        /// A step of a Persona Lab, whose `run` is 0 unless it starts or moves one. `texts` are
        /// those that `record` leaves out, `opened` are scenes, and `secrets` the volumes of a
        /// chat.
        PersonaStep { step: String, record: Hash, texts: Option<Hash>, opened: Vec<Hash>, secrets: Vec<Hash> },
        /// A step of a goal, a review or governance, whose `run` is 0 unless it starts one. `texts`
        /// are those that `record` leaves out, `names` those of its new pseudonyms, and `secrets`
        /// the labels of a goal's parts.
        ResearchStep { step: String, record: Hash, texts: Option<Hash>, names: Option<Hash>, secrets: Vec<Hash> },
    }

    pub(crate) struct ResearchRecord {
        pub step: crate::research::ResearchStep,
        /// What the step derived, such as a gate's status.
        pub outcome: serde_json::Value,
    }

    pub(crate) struct StepRecord {
        pub step: LabStep,
        /// One for each rule in the step.
        pub digests: Vec<Digest>,
        /// What the step derived, such as a run's cases, a panel or a selection.
        pub outcome: serde_json::Value,
        pub snapshots: Snapshots,
    }

    pub struct IssuedPacket {
        pub rater: String,
        pub name: Hash,
        /// The rater is the researcher, and so could have read the vault.
        pub has_vault: bool,
        pub is_model: bool,
        pub with_reference: bool,
        pub adjudicates: bool,
        /// The hash of the packet file, which is not a blob.
        pub packet: Hash,
        pub items: Hash,
        pub key: Hash,
    }

    /// Under version 1, `sources` are the imported files' hashes. A file with labels is named only
    /// in the labels' blob, or its hash could be used to guess them.
    pub(crate) struct CasesBlob {
        pub sources: Vec<Hash>,
        pub table: CaseTable,
    }

    pub(crate) struct LabelsBlob {
        pub sources: Vec<Hash>,
        /// By case.
        pub labels: BTreeMap<String, String>,
        /// Why a case has none, by case.
        pub reasons: BTreeMap<String, String>,
    }

    pub(crate) struct OutputRow {
        pub cell: Cell,
        pub status: OutputStatus,
        /// Imported metrics that came with the output, such as cost.
        pub scores: BTreeMap<String, Option<f64>>,
    }

    /// One text for each row of the event's `cells`.
    pub(crate) struct TextsBlob {
        pub sources: Vec<Hash>,
        pub texts: Vec<Option<String>>,
    }

    /// One for each row of the event's `calls`.
    pub(crate) struct Exchange {
        /// The hash of the canonical request, which the plan and the cases give again.
        pub request: Hash,
        /// The response's body, as it came.
        pub reply: String,
    }

    pub(crate) struct ScoresBlob {
        pub sources: Vec<Hash>,
        pub rows: Vec<ImportedRow>,
    }

    pub(crate) struct ImportedRow {
        pub cell: Cell,
        pub scores: BTreeMap<String, Option<f64>>,
    }

    pub(crate) struct PacketAnswers {
        pub packet: Hash,
        pub answers: Vec<Answer>,
    }

}

/// How a blob may be treated.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum BlobKind {
    /// In every bundle.
    Required,
    /// Private if the plan says so.
    Text(TextKind),
    /// It may quote any kind of text, so it is private if any kind is.
    Quoting,
    /// Always private, and never needed to recompute anything.
    Personal,
    /// In the vault, until another event names it as one of the above.
    Secret,
}

impl Body {
    pub fn encode(&self, scope: Scope, versions: Versions) -> (String, serde_json::Value) {
        let mut tagged = serde_json::to_value(self).expect("bodies are plain data");
        let mut body = tagged["body"].take();
        body["run"] = u32::from(scope).into();
        body["rules"] = versions.rules.number().into();
        if versions != Versions::V1 || matches!(self, Self::RunEvaluated { .. }) {
            body["method"] = versions.method.number().into();
        }
        (tagged["type"].as_str().unwrap_or_default().to_owned(), body)
    }

    /// What an event belongs to, and what happened to it.
    pub fn decode(event: &Event) -> Result<(Scope, Self)> {
        let malformed = |cause: String| refused!("event-malformed", cause = cause);
        let mut fields = event.body.as_object().cloned().unwrap_or_default();
        let versions = Self::versions_of(event)?;
        let run = fields.remove("run").unwrap_or_default();
        fields.retain(|key, _| key != "rules" && key != "method");
        let scope = serde_json::from_value(run).map_err(|error| malformed(error.to_string()))?;
        let body: Self = serde_json::from_value(json!({"type": event.kind, "body": fields}))
            .map_err(|error| malformed(error.to_string()))?;
        // Reading forgives an absent or extra key in places; a ledger must not.
        if canonical(&body.encode(scope, versions).1) != canonical(&event.body) {
            return Err(refused!("event-keys-differ"));
        }
        Ok((scope, body))
    }

    pub fn versions_of(event: &Event) -> Result<Versions> {
        let rules = &event.body["rules"];
        let known = Versions::KNOWN
            .into_iter()
            .find(|versions| *rules == versions.rules.number());
        let versions = known
            .ok_or_else(|| refused!("newer-rules", what = "rules", version = rules.to_string()))?;
        match event.body.get("method") {
            Some(method) if *method != versions.method.number() => Err(refused!(
                "newer-rules",
                what = "method",
                version = method.to_string()
            )),
            _ => Ok(versions),
        }
    }

    /// Empty for an event that cannot be read.
    pub fn blobs_of(event: &Event) -> Vec<(Hash, BlobKind)> {
        match (Self::decode(event), Self::versions_of(event)) {
            (Ok((_, body)), Ok(versions)) => body.blobs(versions),
            _ => vec![],
        }
    }

    pub fn blobs(&self, versions: Versions) -> Vec<(Hash, BlobKind)> {
        use BlobKind::*;
        let all =
            |hashes: &[Hash], kind| hashes.iter().map(|hash| (*hash, kind)).collect::<Vec<_>>();
        let of_reason = if versions.rules == RulesVersion::V1 {
            Required
        } else {
            Quoting
        };
        match self {
            Self::RunCreated {
                plan,
                prompts,
                texts,
            }
            | Self::PlanChanged {
                plan,
                prompts,
                texts,
            } => [
                vec![(*plan, Required), (*prompts, Text(TextKind::Prompts))],
                all(texts.as_slice(), Quoting),
            ]
            .concat(),
            Self::RunCloned { .. } | Self::RunSealed { .. } => vec![],
            Self::RepliesSetAside { .. } | Self::ModelCorrected { .. } => vec![],
            Self::CasesAdded {
                cases,
                labels,
                sources,
                ..
            } => {
                let private = [
                    all(labels.as_slice(), Secret),
                    all(sources.as_slice(), Quoting),
                ]
                .concat();
                [vec![(*cases, Text(TextKind::Cases))], private].concat()
            }
            Self::OutputsAdded {
                cells,
                texts,
                sources,
                ..
            } => [
                vec![(*cells, Required), (*texts, Text(TextKind::Outputs))],
                all(sources.as_slice(), Quoting),
            ]
            .concat(),
            Self::RepliesAdded { calls, replies, .. } => {
                vec![(*calls, Required), (*replies, Text(TextKind::Outputs))]
            }
            Self::LabelsRevealed { opened, added } => {
                all(&[opened, added.as_slice()].concat(), Text(TextKind::Cases))
            }
            Self::PacketsIssued { packets, .. } => packets
                .iter()
                .flat_map(|packet| {
                    [
                        (packet.items, Required),
                        (packet.name, Personal),
                        (packet.key, Secret),
                    ]
                })
                .collect(),
            Self::RatingsAdded {
                answers, remarks, ..
            } => [
                vec![(*answers, Required)],
                all(remarks.as_slice(), Personal),
            ]
            .concat(),
            Self::RunFrozen { roster: blob, .. } | Self::PilotRead { kept: blob, .. } => {
                vec![(*blob, Required)]
            }
            Self::ScoresAdded {
                scores, sources, ..
            } => [vec![(*scores, Required)], all(sources.as_slice(), Quoting)].concat(),
            Self::RunAbandoned { reason } => vec![(*reason, of_reason)],
            Self::PersonaStep {
                record,
                texts,
                opened,
                secrets,
                ..
            } => {
                let private = [
                    all(texts.as_slice(), Text(TextKind::Prompts)),
                    all(opened, Text(TextKind::Cases)),
                ]
                .concat();
                [vec![(*record, Required)], private, all(secrets, Secret)].concat()
            }
            Self::ResearchStep {
                record,
                texts,
                names,
                secrets,
                ..
            } => {
                let private = all(texts.as_slice(), Quoting);
                [
                    vec![(*record, Required)],
                    private,
                    all(names.as_slice(), Personal),
                    all(secrets, Secret),
                ]
                .concat()
            }
            Self::RunEvaluated {
                opened,
                unscored_reason,
                scores,
                ..
            } => [
                all(opened, Required),
                all(unscored_reason.as_slice(), of_reason),
                vec![(*scores, Required)],
            ]
            .concat(),
        }
    }
}
