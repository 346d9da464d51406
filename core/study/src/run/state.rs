//! A run as the fold of its events. Nothing here is hashed but `Cell`, `Made` and `OutputStatus`.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use sealbook_import::{CaseRow, CaseTable};
use sealbook_ledger::versions::Versions;
use sealbook_ledger::{Hash, Result, choices, refused};
use sealbook_messages::{code, some_of};
use serde::{Deserialize, Serialize};

use super::analysis::Results;
use super::model::{AppliedCorrection, Call, CallSubject};
use super::plan::Plan;
use super::protocol::{OrdinaryComparison, RunProtocol};
use super::rating::Issued;

choices! {
    pub enum RunState { Draft, Frozen, Sealed, Revealed, Evaluated }
    /// The researcher's statement of when outputs or scores were made.
    pub enum Made { BeforeFreeze, AfterFreeze }
    pub enum OutputStatus { Ok, ProtocolFailure, NotApplicable }
    /// The two jobs that call models.
    pub enum Work { Generate, Judge }
}

impl Work {
    /// The state in which a run makes these calls.
    pub fn state(self) -> RunState {
        if self == Self::Generate {
            RunState::Frozen
        } else {
            RunState::Revealed
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Cell {
    pub case: String,
    pub condition: String,
    /// Counted from 1.
    pub replicate: u32,
}

impl Cell {
    /// The first replicate of a case under a condition.
    pub fn first(case: &str, condition: &str) -> Self {
        Self {
            case: case.to_owned(),
            condition: condition.to_owned(),
            replicate: 1,
        }
    }
}

#[derive(Debug, Clone)]
pub struct Run {
    /// Counted from 1.
    pub id: u32,
    pub state: RunState,
    pub plan: Plan,
    /// Those that it was frozen under. A draft has those that a freeze would give it.
    pub versions: Versions,
    /// The reason, once abandoned.
    pub abandoned: Option<String>,
    pub cloned_from: Option<u32>,
    pub milestones: Vec<Milestone>,
    pub(crate) plan_blobs: [Hash; 2],
    /// The blob of the plan's other private texts, if it has any.
    pub(crate) plan_texts: Option<Hash>,
    pub case_files: Vec<CaseFile>,
    /// Whether it was frozen with private cases. Every case id here is then a pseudonym.
    pub(crate) hides_ids: bool,
    /// What they stand for, unless the cases are withheld.
    pub pseudonyms: Option<Arc<super::pseudonyms::Pseudonyms>>,
    /// The cases in the sample, each with its cluster. Empty until frozen.
    pub roster: BTreeMap<String, Option<String>>,
    /// The first cases of the roster in the pilot's order, and what reading them fixed.
    pub(crate) pilot_cases: BTreeSet<String>,
    pub sizing: Option<super::pilot::Sizing>,
    pub outputs: BTreeMap<Cell, Output>,
    pub calls: BTreeMap<CallSubject, Call>,
    /// Calls whose unusable replies no longer count.
    pub set_aside: Vec<Call>,
    pub corrections: Vec<AppliedCorrection>,
    pub labels: BTreeMap<String, String>,
    /// Why cases have no label.
    pub unlabelled: BTreeMap<String, String>,
    pub packets: Vec<Issued>,
    /// By metric, then cell.
    pub imported: BTreeMap<String, BTreeMap<Cell, Imported>>,
    pub replaced_outputs: usize,
    pub corrected_scores: usize,
    pub evaluation: Option<Evaluation>,
    /// Whether it was read from a bundle that left out some of its private texts.
    pub lacks_texts: bool,
    /// Where it departs from an ordinary comparison.
    pub(crate) protocol: Arc<dyn RunProtocol>,
    /// The hashes of requests about sealed cases, which the protocol checks when it reveals them.
    pub(crate) unchecked_requests: BTreeMap<Cell, Hash>,
}

/// The event with which a run entered a state. Its hash is the receipt.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Milestone {
    pub state: RunState,
    pub seq: usize,
    pub receipt: Hash,
    pub at: String,
}

#[derive(Debug, Clone)]
pub struct CaseFile {
    pub blob: Hash,
    pub labels: Option<Hash>,
    pub count: usize,
    /// `None` when withheld.
    pub table: Option<Arc<CaseTable>>,
}

#[derive(Debug, Clone)]
pub struct Output {
    pub status: OutputStatus,
    /// `None` when withheld, or for a failure that left none.
    pub text: Option<String>,
    pub made: Option<Made>,
}

#[derive(Debug, Clone, Copy)]
pub struct Imported {
    pub value: Option<f64>,
    pub made: Option<Made>,
    /// It came with the outputs, so the seal fixes it.
    pub is_sealed: bool,
}

#[derive(Debug, Clone)]
pub struct Evaluation {
    pub results: Results,
    pub scores: Hash,
    pub unscored_reason: Option<String>,
}

impl Run {
    pub fn new(id: u32, plan: Plan, plan_blobs: [Hash; 2], versions: Versions) -> Self {
        Self {
            id,
            state: RunState::Draft,
            plan,
            versions,
            abandoned: None,
            cloned_from: None,
            milestones: vec![],
            plan_blobs,
            plan_texts: None,
            case_files: vec![],
            hides_ids: false,
            pseudonyms: None,
            roster: BTreeMap::new(),
            pilot_cases: BTreeSet::new(),
            sizing: None,
            outputs: BTreeMap::new(),
            calls: BTreeMap::new(),
            set_aside: vec![],
            corrections: vec![],
            labels: BTreeMap::new(),
            unlabelled: BTreeMap::new(),
            packets: vec![],
            imported: BTreeMap::new(),
            replaced_outputs: 0,
            corrected_scores: 0,
            evaluation: None,
            lacks_texts: false,
            protocol: Arc::new(OrdinaryComparison),
            unchecked_requests: BTreeMap::new(),
        }
    }

    /// A draft as a freeze under these versions finds it.
    pub fn under(&self, versions: Versions) -> Self {
        Self {
            versions,
            ..self.clone()
        }
    }

    pub fn results(&self) -> Option<&Results> {
        self.evaluation
            .as_ref()
            .map(|evaluation| &evaluation.results)
    }

    pub fn milestone(&self, state: RunState) -> Option<&Milestone> {
        self.milestones
            .iter()
            .find(|milestone| milestone.state == state)
    }

    /// Refuses a step unless the run is live and in the state that the step needs.
    pub(crate) fn require(&self, needed: RunState, step: &str) -> Result<()> {
        let run = self.id;
        let state = code(&self.state);
        match self.state.cmp(&needed) {
            _ if self.abandoned.is_some() => Err(refused!("run-abandoned", step = step, run = run)),
            std::cmp::Ordering::Less => {
                Err(refused!("too-early", step = step, run = run, state = state))
            }
            std::cmp::Ordering::Greater => {
                Err(refused!("too-late", step = step, run = run, state = state))
            }
            std::cmp::Ordering::Equal => Ok(()),
        }
    }

    /// Every case that was added, in the sample or not.
    pub fn cases(&self) -> impl Iterator<Item = (&CaseTable, &CaseRow)> {
        let tables = self
            .case_files
            .iter()
            .filter_map(|file| file.table.as_deref());
        tables.flat_map(|table| table.rows.iter().map(move |row| (table, row)))
    }

    pub fn case(&self, id: &str) -> Option<(&CaseTable, &CaseRow)> {
        let mut tables = self
            .case_files
            .iter()
            .filter_map(|file| file.table.as_deref());
        tables.find_map(|table| {
            Some((
                table,
                &table.rows[table.rows.binary_search_by_key(&id, |row| &row.case).ok()?],
            ))
        })
    }

    /// The number of cases in the sample; in a draft, the number that freezing would take.
    pub fn sample_size(&self) -> usize {
        let added = self.case_files.iter().map(|file| file.count).sum::<usize>();
        self.plan
            .sample
            .map_or(added, |sample| added.min(sample.size as usize))
    }

    pub fn cell_count(&self) -> usize {
        self.sample_size()
            .saturating_mul(self.plan.conditions.len())
            .saturating_mul(self.plan.replicates as usize)
    }

    /// By case, then in the plan's order of conditions.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.roster.keys().flat_map(move |case| {
            self.plan.conditions.iter().flat_map(move |condition| {
                let cell = move |replicate| Cell {
                    case: case.clone(),
                    condition: condition.name.clone(),
                    replicate,
                };
                (1..=self.plan.replicates).map(cell)
            })
        })
    }

    pub(crate) fn check_cell(&self, cell: &Cell) -> Result<()> {
        if !self
            .plan
            .conditions
            .iter()
            .any(|condition| condition.name == cell.condition)
        {
            return Err(refused!(
                "unknown-condition",
                condition = cell.condition,
                known = some_of(self.plan.condition_names())
            ));
        }
        if !self.roster.contains_key(&cell.case) {
            let known = some_of(self.own_ids(self.roster.keys()));
            return Err(refused!(
                "unknown-case",
                case = self.own_id(&cell.case),
                known = known
            ));
        }
        if !(1..=self.plan.replicates).contains(&cell.replicate) {
            return Err(refused!(
                "unknown-replicate",
                replicate = cell.replicate.to_string(),
                count = self.plan.replicates
            ));
        }
        Ok(())
    }

    pub fn has_usable_output(&self, cell: &Cell) -> bool {
        self.outputs
            .get(cell)
            .is_some_and(|output| output.status == OutputStatus::Ok)
    }

    /// `Q017 (B)`, with the replicate where there are several.
    pub fn cell_name(
        &self,
        Cell {
            case,
            condition,
            replicate,
        }: &Cell,
    ) -> String {
        let case = self.own_id(case);
        match self.plan.replicates {
            1 => format!("{case} ({condition})"),
            _ => format!("{case} ({condition} #{replicate})"),
        }
    }
}
