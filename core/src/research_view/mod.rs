//! Goals, reviews and governance as people read them. Nothing here is hashed.

mod audit;
mod cycle;
mod goal;
mod governance;
mod review;
mod rulings;

use sealbook_ledger::{Result, bad_input};
use sealbook_messages::tr;
use sealbook_study::research::{Duty, Memory, Mode, Policy, Risk, StudyRecords};
use sealbook_study::run::RunState;
use sealbook_study::run::rating::Packet;
use sealbook_study::study::{Export, Study};
use sealbook_study::wording::tone::{CheckLine, Tone};
use serde::{Deserialize, Serialize};

pub use self::audit::{Audit, BackupState, audit, audit_bundle};
pub use self::goal::GoalView;
pub(crate) use self::goal::has_uncounted_panel;
pub(crate) use self::governance::governance_statements;
use crate::checks::{Explanation, Titled};
use crate::view::{RunLine, TextTable};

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

/// What can be read as a [`Explanation`]. Cycles count from 1, and reviews and gates are those of a
/// run.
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

pub fn has_research(study: &Study) -> bool {
    study.records(0).research.steps > 0
}

/// Those of this study that stand.
pub fn findings(study: &Study) -> Vec<Memory> {
    study.records(0).findings()
}

pub fn cycle_progress(study: &Study) -> Vec<String> {
    cycle::cycle_progress(study.records(0))
}

pub fn research_view(study: &Study, now_ms: i64) -> ResearchView {
    let records = study.records(now_ms);
    let research = records.research;
    let (policy_version, policy) = records.policy();
    let mut handovers = std::collections::BTreeMap::new();
    for (seq, (_, what, run)) in (0..study.events().len())
        .filter(|seq| sealbook_study::research::handoff::handed_in(&study.events()[*seq]).is_some())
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
    let invitations = study
        .runs()
        .iter()
        .flat_map(|run| records.awaited_reviewers(run.id));
    let authors = research
        .duties
        .iter()
        .filter(|(_, duty)| *duty == Duty::Author);
    let is_shown = |run: &&sealbook_study::run::Run| {
        run.state > RunState::Draft && (!study.is_lab() || run.trial.is_some())
    };
    ResearchView {
        goal: goal::goal_view(study, records),
        start: research
            .goal
            .is_none()
            .then(|| goal_start(study, records))
            .flatten(),
        runs: study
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

fn goal_start(study: &Study, records: StudyRecords) -> Option<(u32, Vec<String>)> {
    let draft = study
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

pub fn topic(study: &Study, topic: ResearchTopic, now_ms: i64) -> Result<Explanation> {
    let records = study.records(now_ms);
    match topic {
        ResearchTopic::GoalPlan => goal::goal_plan(records),
        ResearchTopic::Outcome => goal::outcome(study, records),
        ResearchTopic::Cycle(number) => cycle::cycle_explanation(records, number),
        ResearchTopic::ReviewBrief(run) => review::review_brief_explanation(records, run),
        ResearchTopic::Reviews(run) => review::reviews_explanation(records, run),
        ResearchTopic::Gate(run) => governance::gate_explanation(records, run),
        ResearchTopic::Governance => Ok(governance::governance_explanation(records)),
    }
}

/// Those that have something to show, but for a reviewer's record.
pub fn topics(study: &Study) -> Vec<ResearchTopic> {
    let records = study.records(0);
    let cycles = records
        .cycles()
        .map(|(number, _)| ResearchTopic::Cycle(number));
    let of_goal = [ResearchTopic::Outcome, ResearchTopic::GoalPlan]
        .into_iter()
        .chain(cycles)
        .filter(|_| records.goal().is_ok());
    let of_run = |run: &sealbook_study::run::Run| {
        [
            records
                .overall(run.id)
                .map(|_| ResearchTopic::Reviews(run.id)),
            records.gate_of(run.id).map(|_| ResearchTopic::Gate(run.id)),
        ]
    };
    of_goal
        .chain(study.runs().iter().flat_map(of_run).flatten())
        .chain(has_research(study).then_some(ResearchTopic::Governance))
        .collect()
}

/// A goal's plan, each cycle's plan and result, and its final result, each with its heading.
pub fn goal_sections(
    study: &Study,
    with_private: bool,
    now_ms: i64,
) -> Result<Vec<(String, Explanation)>> {
    if !with_private {
        // Then it can say nothing that the study's bundle would not.
        return goal_sections(
            &Study::of_checked(study.as_bundle(Export::Bundle { with_private }))?,
            true,
            now_ms,
        );
    }
    let cycles = study
        .records(now_ms)
        .cycles()
        .map(|(number, _)| ResearchTopic::Cycle(number));
    let topics = [ResearchTopic::GoalPlan]
        .into_iter()
        .chain(cycles)
        .chain([ResearchTopic::Outcome]);
    topics
        .map(|topic| Ok((topic.title(), self::topic(study, topic, now_ms)?)))
        .collect()
}

/// The packet of an invitation, by its event.
pub fn review_packet(study: &Study, seq: usize) -> Result<Packet> {
    let found = study
        .records(0)
        .research
        .invitations
        .iter()
        .find(|own| own.seq == seq);
    found
        .and_then(|own| own.packet.clone())
        .ok_or_else(|| bad_input!("review-unknown-packet"))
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
