//! Goals, reviews and governance as people read them. Nothing here is hashed.

mod audit;
mod cycle;
mod goal;
mod governance;
mod review;
mod rulings;

use serde::{Deserialize, Serialize};

pub use self::audit::{Audit, BackupState};
pub(super) use self::cycle::marks_in_words;
pub use self::goal::GoalView;
use super::{Duty, Memory, Mode, Policy, Risk, StudyRecords};
use crate::book::{Export, Study};
use crate::checks::{Explanation, Titled};
use crate::report::{CheckLine, RunLine, TextTable, Tone};
use crate::run::RunState;
use crate::run::rating::Packet;
use crate::{Result, bad_input, tr};

/// Where a study's research stands, and what its forms start from.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ResearchView {
    pub goal: Option<GoalView>,
    /// The draft that a goal would start from, or 0 in a lab, with its metrics, the primary first.
    pub start: Option<(u32, Vec<String>)>,
    pub runs: Vec<RunLine>,
    pub pi: Option<String>,
    pub authors: Vec<String>,
    pub mode: Mode,
    pub risk: Risk,
    pub policy_version: u32,
    pub policy: Policy,
    /// The events that took work in, the last of each kind in a run, each in words.
    pub handovers: Vec<(usize, String)>,
    /// Review packets that are out: the event, the run and the reviewer.
    pub invitations: Vec<(usize, u32, String)>,
    /// The endpoint of the model that a question waits for.
    pub asking: Option<String>,
}

/// What can be read as a [`Explanation`]. Cycles count from 1, and reviews and gates are those of a run.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum ResearchTopic {
    GoalPlan,
    Outcome,
    Cycle(u32),
    /// What a reviewer is given.
    ReviewBrief(u32),
    Reviews(u32),
    Gate(u32),
    Governance,
}

impl Study {
    pub fn has_research(&self) -> bool {
        self.records(0).research.steps > 0
    }

    /// Those of this study that stand.
    pub fn findings(&self) -> Vec<Memory> {
        self.records(0).findings()
    }

    pub fn cycle_progress(&self) -> Vec<String> {
        self.records(0).cycle_progress()
    }

    pub fn research_view(&self, now_ms: i64) -> ResearchView {
        let records = self.records(now_ms);
        let (research, (policy_version, policy)) = (records.research, records.policy());
        let mut handovers = std::collections::BTreeMap::new();
        for (seq, (_, what, run)) in (0..self.events().len())
            .filter(|seq| super::handoff::handed_in(&self.events()[*seq]).is_some())
            .filter_map(|seq| Some((seq, records.handover(seq).ok()?)))
        {
            handovers.insert(
                (run, what),
                (
                    seq,
                    tr!("handoff-of-event", what = what, run = run, seq = seq),
                ),
            );
        }
        let invitations = self
            .runs()
            .iter()
            .flat_map(|run| records.awaited_reviewers(run.id));
        let authors = research
            .duties
            .iter()
            .filter(|(_, duty)| *duty == Duty::Author);
        let is_shown = |run: &&crate::run::Run| {
            run.state > RunState::Draft && (!self.is_lab() || run.trial.is_some())
        };
        ResearchView {
            goal: self.goal_view(records),
            start: research
                .goal
                .is_none()
                .then(|| self.goal_start(records))
                .flatten(),
            runs: self
                .runs()
                .iter()
                .filter(is_shown)
                .map(RunLine::new)
                .collect(),
            pi: research.pi.as_ref().map(|pi| research.name_of(pi)),
            authors: authors
                .map(|(person, _)| research.name_of(person))
                .collect(),
            mode: research.mode,
            risk: research.risk,
            policy_version,
            policy,
            handovers: handovers.into_values().collect(),
            invitations: invitations
                .map(|own| (own.seq, own.run, research.name_of(&own.reviewer)))
                .collect(),
            asking: records
                .unanswered()
                .and_then(|run| run.plan.endpoints().pop_first()),
        }
    }

    fn goal_start(&self, records: StudyRecords) -> Option<(u32, Vec<String>)> {
        let draft = self
            .runs()
            .iter()
            .rfind(|run| records.template(Some(run.id)).is_ok());
        let notebook = records.lab_with_runs().filter(|own| {
            own.unopened_block_cases()
                .is_ok_and(|cases| !cases.is_empty())
        });
        let plan = notebook.and_then(|own| Some((0, own.block_plan().ok()?)));
        plan.or(draft.map(|run| (run.id, run.plan.clone())))
            .map(|(run, mut plan)| {
                plan.metrics.sort_by_key(|metric| !metric.primary);
                (
                    run,
                    plan.metrics.into_iter().map(|metric| metric.name).collect(),
                )
            })
    }

    pub fn topic(&self, topic: ResearchTopic, now_ms: i64) -> Result<Explanation> {
        let records = self.records(now_ms);
        match topic {
            ResearchTopic::GoalPlan => records.goal_plan(),
            ResearchTopic::Outcome => self.outcome(records),
            ResearchTopic::Cycle(number) => records.cycle_explanation(number),
            ResearchTopic::ReviewBrief(run) => records.review_brief_explanation(run),
            ResearchTopic::Reviews(run) => records.reviews_explanation(run),
            ResearchTopic::Gate(run) => records.gate_explanation(run),
            ResearchTopic::Governance => Ok(records.governance_explanation()),
        }
    }

    /// Those that have something to show, but for a reviewer's record.
    pub fn topics(&self) -> Vec<ResearchTopic> {
        let records = self.records(0);
        let cycles = records
            .cycles()
            .map(|(number, _)| ResearchTopic::Cycle(number));
        let of_goal = [ResearchTopic::Outcome, ResearchTopic::GoalPlan]
            .into_iter()
            .chain(cycles)
            .filter(|_| records.goal().is_ok());
        let of_run = |run: &crate::run::Run| {
            [
                records
                    .overall(run.id)
                    .map(|_| ResearchTopic::Reviews(run.id)),
                records.gate_of(run.id).map(|_| ResearchTopic::Gate(run.id)),
            ]
        };
        of_goal
            .chain(self.runs().iter().flat_map(of_run).flatten())
            .chain(self.has_research().then_some(ResearchTopic::Governance))
            .collect()
    }

    /// A goal's plan, each cycle's plan and result, and its final result, each with its heading.
    pub fn goal_sections(
        &self,
        with_private: bool,
        now_ms: i64,
    ) -> Result<Vec<(String, Explanation)>> {
        if !with_private {
            // Then it can say nothing that the study's bundle would not.
            return Self::of_checked(self.as_bundle(Export::Bundle { with_private }))?
                .goal_sections(true, now_ms);
        }
        let cycles = self
            .records(now_ms)
            .cycles()
            .map(|(number, _)| ResearchTopic::Cycle(number));
        let topics = [ResearchTopic::GoalPlan]
            .into_iter()
            .chain(cycles)
            .chain([ResearchTopic::Outcome]);
        topics
            .map(|topic| Ok((topic.title(), self.topic(topic, now_ms)?)))
            .collect()
    }

    /// The packet of an invitation, by its event.
    pub fn review_packet(&self, seq: usize) -> Result<Packet> {
        let found = self
            .records(0)
            .research
            .invitations
            .iter()
            .find(|own| own.seq == seq);
        found
            .and_then(|own| own.packet.clone())
            .ok_or_else(|| bad_input!("review-unknown-packet"))
    }
}

impl ResearchTopic {
    pub fn title(self) -> String {
        let (topic, number) = match self {
            Self::GoalPlan => ("plan", 0),
            Self::Outcome => ("outcome", 0),
            Self::Cycle(number) => ("cycle", number),
            Self::ReviewBrief(run) => ("dossier", run),
            Self::Reviews(run) => ("reviews", run),
            Self::Gate(run) => ("gate", run),
            Self::Governance => ("governance", 0),
        };
        tr!("research-topic", topic = topic, number = number)
    }
}

/// `None` without rows.
fn table<const N: usize>(
    stem: &str,
    columns: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> Option<Titled> {
    let table = TextTable::new(
        columns.map(|column| tr!("research-column", column = column)),
        rows.into_iter(),
    );
    (!table.rows.is_empty()).then(|| Titled {
        stem: stem.to_owned(),
        title: tr!("research-table", table = stem),
        table,
    })
}

fn check(holds: Option<bool>, title: String, detail: String) -> CheckLine {
    CheckLine {
        tone: Tone::of(holds),
        title,
        detail,
    }
}
