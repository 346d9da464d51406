//! What a researcher does in a lab. A step is recorded as it is given, so each `Serialize` is a
//! promise.

use std::collections::BTreeMap;

use sealbook_import::chat::{ChatOptions, ContextPolicy};
use sealbook_ledger::{choices, strict};
use serde::{Deserialize, Serialize};

use super::{Allocation, ChatIndex, Protocol, RuleEdit, RuleStatus, Wording};

/// The first export starts a lab. A later one adds its later scenes, under the lab's own policy and
/// protocol.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct ChatImport {
    pub person: String,
    pub options: ChatOptions,
    pub policy: ContextPolicy,
    pub protocol: Protocol,
}

strict! {
    /// One thing that is done in a lab.
    #[serde(rename_all = "snake_case")]
    pub enum LabStep {
        /// Made from a [`ChatImport`].
        Chat(Box<ChatIndex>),
        /// After a freeze, this starts a revision that must be frozen in its turn.
        Settings(Box<Protocol>),
        Allocate(Allocation),
        /// Asks the model for the first rules or, once a panel is frozen, for candidates.
        Consult,
        /// All the starting rules. They can be replaced until the first freeze.
        Seed(Vec<Wording>),
        /// The name may be empty where a model labels.
        Freeze { attested_by: String },
        Start(RunPurpose),
        /// Opens the scenes of the sealed run.
        Reveal,
        /// `focus` is the tag or the actual action whose failures are at issue. Without it, any
        /// failure is.
        Panel { focus: Option<String>, diagnosis: String },
        /// All the iteration's candidates. They can be replaced until they are screened.
        Candidates(Vec<RuleEdit>),
        Select,
        /// Replaces the cases that hold a selection up.
        Repanel,
        /// Records the intervals that a block has made due, and closes a track that is complete.
        Review,
        /// Starts a track of the current rules against P0.
        Track,
        Diagnose { finding: DiagnosedCause, reasoning: String },
        /// Starts a run of the current rules with another context budget. `kept` is filled in when
        /// it is recorded.
        Context { max_tokens: u32, kept: BTreeMap<String, u32> },
        /// Starts a run of wholly new rules on new cases.
        Rewrite(Vec<Wording>),
        /// Makes the rewrite that was just scored the current rules.
        Promote,
        Tag { case: String, tag: String },
        Mark { case: String, lack: Lack },
        Grade { rule: String, status: RuleStatus },
        Purge(Purge),
        /// Makes the current rules the profile for real use.
        Deploy,
    }

    /// The researcher's statement of how the final test is set apart from the scenes already seen.
    #[derive(Default)]
    #[serde(default)]
    pub struct Purge {
        pub procedure: String,
        pub owner: String,
        /// The final period, as times on the chat's clock.
        pub from: String,
        pub to: String,
        /// Final cases whose context shares a message with an opened scene. Filled in when it is
        /// recorded.
        pub sharing: Vec<String>,
    }
}

choices! {
    /// Why a run is made. `Rerate` is a panel run in which people label what is still null.
    pub enum RunPurpose {
        FirstLook, Development, Screen, Compare, Rerate, Stability, Block, Context, Rewrite, Final,
    }
    /// Why edits have stopped helping, in the researcher's judgement.
    pub enum DiagnosedCause { LackOfContext, PoorRules, RatingNoise, NoHeadroom, Other }
    /// What a case's context is missing.
    pub enum Lack {
        SceneBoundary, TokenTruncation, CrossSceneReference, CrossRoomReference,
        MediaContentUnavailable, Other,
    }
}

impl RunPurpose {
    /// Whether its cases have never been opened.
    pub fn is_prospective(self) -> bool {
        matches!(self, Self::Block | Self::Rewrite | Self::Final)
    }
}

impl LabStep {
    /// Its name in the ledger.
    pub fn kind(&self) -> String {
        sealbook_ledger::variant_name(self)
    }

    pub(crate) fn wordings(&self) -> Vec<&Wording> {
        match self {
            Self::Seed(rules) | Self::Rewrite(rules) => rules.iter().collect(),
            Self::Candidates(edits) => edits.iter().flat_map(|edit| &edit.rules).collect(),
            _ => vec![],
        }
    }
}
