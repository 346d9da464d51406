//! Across iterations: blocks, recorded intervals, tracks, the diagnose gate, and each candidate's
//! status.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use sealbook_import::chat;
use sealbook_ledger::versions::MethodVersion;
use sealbook_ledger::{Hash, Result, bad_input, choices, refused};
use serde::Serialize;

use super::index::case_in;
use super::iteration::{Candidate, Fate, Iteration};
use super::round::{Arm, BASELINE, Round};
use super::rule::Version;
use super::{
    DiagnosedCause, Digest, Lab, LabTransition, LabWithRuns, RunPurpose, SceneRole, Wording,
};
use crate::persona::trial::{LabelField, metrics};
use crate::run::Cell;
use crate::run::analysis::{self, Contrast, Evidence, Grid, Score, ScoreRow};
use crate::run::plan::{Condition, Plan};

/// An interval is recorded when a pair reaches each of these, and a track closes at the last.
const PAIRS: [usize; 2] = [18, 30];
const IDLE_EDITS: usize = 3;
pub const BARREN_BLOCKS: usize = 3;

#[derive(Debug, Clone)]
pub struct Diagnosis {
    pub finding: DiagnosedCause,
    pub reasoning: String,
    /// The iterations that were over, and the runs that had started.
    pub iterations: usize,
    pub runs: usize,
    pub answers_gate: bool,
}

choices! {
    /// Why a track ended, or did not start.
    pub enum TrackEnding { Complete, DataEnded, TrackActive, NoCandidate, NoData }
    pub enum RuleStanding { DevOnly, Provisional, SupportedOnFrozenUnseenSet, Inconclusive, Rejected }
}

/// A track, or a start that was skipped.
#[derive(Debug, Clone)]
pub struct Track {
    pub iteration: u32,
    /// The candidate and the reference. `None` for a skip.
    pub pair: Option<[Arc<Version>; 2]>,
    /// It counts the blocks of later runs, up to the last that had started when it ended.
    pub after_run: u32,
    pub ending: Option<(TrackEnding, u32)>,
}

#[derive(Debug, Clone, Serialize)]
pub struct PairInterval {
    pub reached: usize,
    /// The frozen protocol that its blocks ran under.
    pub protocol: Hash,
    pub contrast: Contrast,
    /// The bootstrap that the protocol prescribes. Under method version 1 that is the contrast's
    /// own interval.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub percentile: Option<[f64; 2]>,
    #[serde(skip)]
    pub pairs: Arc<[Pair]>,
}

/// The primary scores of a reference and a candidate on one case.
#[derive(Debug, Clone)]
pub struct Pair {
    pub case: String,
    pub scores: [f64; 2],
}

impl Lab {
    /// Neither opened, nor marked by the purge, nor held out by a goal.
    pub(super) fn is_unspent(&self, scene: u32) -> bool {
        let is_marked = self
            .purged
            .as_ref()
            .is_some_and(|purged| purged.scenes.contains_key(&scene));
        !self.opened.contains_key(&scene) && !is_marked && !self.is_held_out(scene)
    }

    pub(super) fn active_track(&self) -> Option<&Track> {
        self.tracks.iter().find(|track| track.ending.is_none())
    }

    fn pair_interval(
        &self,
        reached: usize,
        protocol: Hash,
        versions: [&str; 2],
        pairs: &[Pair],
    ) -> Option<PairInterval> {
        let contrast = self.interval(self.versions.method, versions, pairs)?;
        let bootstrap = match self.versions.method {
            MethodVersion::V1 => None,
            MethodVersion::V2 => self.interval(MethodVersion::V1, versions, pairs),
        };
        let percentile = bootstrap.and_then(|found| Some([found.ci_lo?, found.ci_hi?]));
        Some(PairInterval {
            reached,
            protocol,
            contrast,
            percentile,
            pairs: pairs.into(),
        })
    }

    /// The paired difference, with each scene as a cluster.
    pub fn interval(
        &self,
        method: MethodVersion,
        [reference, candidate]: [&str; 2],
        pairs: &[Pair],
    ) -> Option<Contrast> {
        let condition = |name: &str| Condition {
            name: name.to_owned(),
            ..Condition::default()
        };
        let conditions = [reference, candidate].map(condition).into();
        let metrics = metrics(&self.protocol.questions())[..1].to_vec();
        let plan = Plan {
            baseline: reference.to_owned(),
            conditions,
            metrics,
            ..Plan::default()
        };
        let design = plan.design(method);
        let rows = pairs.iter().flat_map(|Pair { case, scores }| {
            [reference, candidate]
                .into_iter()
                .zip(*scores)
                .map(|(name, score)| ScoreRow {
                    case: case.clone(),
                    cluster: Some(format!("s{}", self.place(case).0)),
                    condition: name.to_owned(),
                    replicate: None,
                    rater: None,
                    scores: vec![Score::Value(score)],
                })
        });
        let grid =
            (!pairs.is_empty()).then(|| Grid::new(&design, &rows.collect::<Vec<_>>(), &[]))?;
        analysis::contrasts(&design, &grid, design.resamples, &mut |_| {}).pop()
    }
}

impl<'a> LabWithRuns<'a> {
    /// Cases of the next unopened block scenes.
    pub(super) fn block_cases(self) -> Result<Vec<String>> {
        let lab = self.lab;
        let size = self.lab.protocol.block_cases as usize;
        let is_spent =
            self.rounds_for(RunPurpose::Block).count() >= lab.allocation()?.most_blocks as usize;
        let scenes = lab
            .scenes_of(SceneRole::Block)
            .filter(|scene| !is_spent && lab.is_unspent(*scene));
        Ok(lab.draw(scenes, size, &BTreeSet::new()))
    }

    fn has_block_data(self) -> bool {
        self.block_cases().is_ok_and(|cases| !cases.is_empty())
    }

    pub(super) fn block_arms(self) -> Vec<Arm> {
        let current = &self.lab.current;
        let previous = Arm {
            version: current.parent.clone(),
            is_void: current.parent.is_none(),
            name: "previous".to_owned(),
            ..Arm::default()
        };
        let mut arms = vec![Arm::baseline(), previous, Arm::of("current", current)];
        for version in self
            .lab
            .active_track()
            .into_iter()
            .flat_map(|track| track.pair.iter().flatten())
        {
            if arms.iter().all(|arm| arm.version_name() != version.name) {
                arms.push(Arm::of(&version.name, version));
            }
        }
        arms
    }

    /// The cases of these runs on which both have a score.
    pub fn pairs(self, rounds: impl Iterator<Item = &'a Round>, versions: [&str; 2]) -> Vec<Pair> {
        let pair = |round: &Round, case: &String| {
            let score = |version| {
                self.observed(round, &Cell::first(case, &round.arm_of(version)?.name))?
                    .score(LabelField::Action)
            };
            Some(Pair {
                case: case.clone(),
                scores: [score(versions[0])?, score(versions[1])?],
            })
        };
        rounds
            .flat_map(|round| round.cases.iter().filter_map(move |case| pair(round, case)))
            .collect()
    }

    pub fn track_pairs(self, track: &Track) -> Vec<Pair> {
        let Some([candidate, reference]) = &track.pair else {
            return vec![];
        };
        let is_within = |round: &&Round| {
            round.run > track.after_run && track.ending.is_none_or(|(_, last)| round.run <= last)
        };
        self.pairs(
            self.rounds_for(RunPurpose::Block).filter(is_within),
            [&reference.name, &candidate.name],
        )
    }

    /// A block's hits for its current rules less those for the rules before them, or for the
    /// baseline at first.
    pub(super) fn block_gain(self, round: &'a Round) -> f64 {
        let reference = &round.arms[usize::from(!round.arms[1].is_void)];
        let pairs = self.pairs(
            [round].into_iter(),
            [reference.version_name(), round.arms[2].version_name()],
        );
        pairs
            .iter()
            .map(|pair| pair.scores[1] - pair.scores[0])
            .sum()
    }

    pub fn barren_blocks(self) -> usize {
        self.rounds_for(RunPurpose::Block)
            .rev()
            .take_while(|round| self.block_gain(round) <= 0.0)
            .count()
    }

    pub(super) fn is_review_due(self) -> bool {
        self.rounds_for(RunPurpose::Block).count() > self.lab.reviewed_blocks
    }

    pub fn candidate_standing(self, iteration: &Iteration, candidate: &Candidate) -> RuleStanding {
        match self.fate(iteration, &candidate.edit.slot) {
            Fate::Fell | Fate::Vetoed => RuleStanding::Rejected,
            _ => self.standing(&candidate.version.name),
        }
    }

    /// Only a final test on clean cases can say more than `provisional`.
    pub fn standing(self, version: &str) -> RuleStanding {
        let is_own = |round: &&Round| {
            round.purpose.is_prospective() && round.arms[2].version_name() == version
        };
        let own = self.rounds().filter(is_own);
        if let Some(round) = own
            .clone()
            .find(|round| round.purpose == RunPurpose::Final && self.is_still_final())
        {
            let reference = &round.arms[usize::from(version != self.lab.seed.name)].name;
            let results = self.run(round.run).results().expect("it is evaluated");
            let is_tested = |own: &&Contrast| {
                own.metric == results.primary
                    && own.baseline == *reference
                    && own.candidate == round.arms[2].name
            };
            return match results
                .contrasts
                .iter()
                .find(is_tested)
                .filter(|contrast| contrast.is_established())
                .and_then(|own| own.mean_diff)
            {
                None => RuleStanding::Inconclusive,
                Some(gain) if gain < 0.0 => RuleStanding::Rejected,
                Some(_) if results.evidence == Evidence::Preregistered => {
                    RuleStanding::SupportedOnFrozenUnseenSet
                }
                Some(_) => RuleStanding::Provisional,
            };
        }
        match own.map(|round| self.block_gain(round)).reduce(|a, b| a + b) {
            None => RuleStanding::DevOnly,
            Some(gain) if gain > 0.0 => RuleStanding::Provisional,
            Some(_) => RuleStanding::Inconclusive,
        }
    }

    /// False once the rules have changed, or candidates or a rewrite have been run, after the final
    /// test.
    pub fn is_still_final(self) -> bool {
        let Some(last) = self.final_round() else {
            return true;
        };
        let tunes = |own: &Arc<Round>| {
            own.run > last.run && matches!(own.purpose, RunPurpose::Screen | RunPurpose::Rewrite)
        };
        last.arms[2].version_name() == self.lab.current.name && !self.lab.rounds.iter().any(tunes)
    }

    /// What the three edits worked on that have raised the gate.
    pub fn gate(self) -> Option<String> {
        let mut idle: BTreeMap<String, usize> = BTreeMap::new();
        let since = self
            .lab
            .diagnoses
            .last()
            .map_or(0, |diagnosis| diagnosis.iterations);
        for iteration in self.lab.iterations[since..]
            .iter()
            .filter(|iteration| iteration.is_over())
        {
            let edits = iteration
                .candidates
                .iter()
                .map(|own| &own.edit)
                .filter(|edit| self.lead(iteration, &edit.slot) == Some(0.0));
            for edit in edits {
                *idle.entry(edit.subject()).or_default() += 1;
            }
        }
        idle.into_iter()
            .find(|(_, count)| *count >= IDLE_EDITS)
            .map(|(subject, _)| subject)
    }

    /// Whether no such run has followed the last diagnosis, if that is one which `calls_for` it.
    fn is_called_for(self, purpose: RunPurpose, calls_for: impl Fn(&Diagnosis) -> bool) -> bool {
        let is_answered = |diagnosis: &Diagnosis| {
            self.rounds_for(purpose)
                .any(|round| round.run as usize > diagnosis.runs)
        };
        self.lab
            .diagnoses
            .last()
            .is_some_and(|diagnosis| calls_for(diagnosis) && !is_answered(diagnosis))
    }

    pub fn is_context_run_due(self) -> bool {
        self.is_called_for(RunPurpose::Context, |diagnosis| {
            diagnosis.finding == DiagnosedCause::LackOfContext
        })
    }

    pub fn may_rewrite(self) -> bool {
        self.is_called_for(RunPurpose::Rewrite, |diagnosis| diagnosis.answers_gate)
            && self.check_gate().is_ok()
    }

    pub fn check_gate(self) -> Result<()> {
        match self.gate() {
            Some(subject) => Err(refused!("lab-gate", subject = subject)),
            None if self.is_context_run_due() => Err(refused!("lab-context-due")),
            None => Ok(()),
        }
    }

    /// The cases marked as lacking context, or else the last panel.
    fn context_cases(self) -> BTreeSet<String> {
        let is_ready = |case: &&String| {
            self.lab
                .ready_cases(self.lab.place(case).0)
                .any(|own| own == **case)
        };
        let marked: BTreeSet<String> = self.lab.lacks.keys().filter(is_ready).cloned().collect();
        if marked.is_empty() {
            self.lab
                .iterations
                .last()
                .into_iter()
                .flat_map(|own| own.cases())
                .collect()
        } else {
            marked
        }
    }

    /// How many messages each case of a context run keeps under another budget.
    pub(crate) fn kept_under(self, max_tokens: u32) -> Result<BTreeMap<String, u32>> {
        chat::ContextPolicy {
            max_tokens,
            ..self.lab.policy.clone()
        }
        .check()?;
        let kept = |case: String| {
            let scene = self
                .lab
                .opened_scene(self.lab.place(&case).0)
                .ok_or_else(|| refused!("lab-lacks-texts"))?;
            let (kept, _) = chat::fitting(
                &scene.messages[..case_in(&scene, &case).message as usize],
                max_tokens,
            )?;
            Ok((case, kept))
        };
        self.context_cases().into_iter().map(kept).collect()
    }
}

impl LabTransition<'_> {
    pub(super) fn review(&mut self) -> Result<()> {
        let notebook = self.before;
        let last = notebook
            .rounds_for(RunPurpose::Block)
            .next_back()
            .filter(|_| notebook.is_review_due());
        let last = last.ok_or_else(|| refused!("lab-results-missing"))?;
        let protocol = notebook.lab.protocol_id(&last.protocol);
        let current = last.arms[2].version_name();
        let before = self.lab.intervals.len();
        let tracked = notebook
            .lab
            .active_track()
            .and_then(|track| track.pair.as_ref())
            .map(|[own, reference]| [reference.name.as_str(), &own.name]);
        let usual = [
            Some(BASELINE),
            last.arms[1].version.as_ref().map(|own| own.name.as_str()),
        ]
        .into_iter()
        .flatten();
        for versions in usual.map(|reference| [reference, current]).chain(tracked) {
            let pairs = notebook.pairs(
                notebook
                    .rounds_for(RunPurpose::Block)
                    .filter(|round| round.protocol == last.protocol),
                versions,
            );
            for reached in PAIRS.into_iter().filter(|count| pairs.len() >= *count) {
                let is_same = |own: &PairInterval| {
                    (own.reached, own.protocol) == (reached, protocol)
                        && [&own.contrast.baseline, &own.contrast.candidate] == versions
                };
                if !self.lab.intervals.iter().any(is_same) {
                    self.lab.intervals.extend(
                        notebook
                            .lab
                            .pair_interval(reached, protocol, versions, &pairs),
                    );
                }
            }
        }
        self.lab.reviewed_blocks = notebook.rounds_for(RunPurpose::Block).count();
        self.close_track(!notebook.has_block_data());
        let endings: Vec<_> = self.lab.tracks.iter().map(|track| track.ending).collect();
        self.derived.record(
            &serde_json::json!({"intervals": &self.lab.intervals[before..], "tracks": endings}),
        );
        Ok(())
    }

    pub(super) fn close_track(&mut self, has_data_ended: bool) {
        for track in self
            .lab
            .tracks
            .iter_mut()
            .filter(|track| track.ending.is_none())
        {
            let is_complete = self.before.track_pairs(track).len() >= PAIRS[1];
            let ending = if is_complete {
                Some(TrackEnding::Complete)
            } else {
                has_data_ended.then_some(TrackEnding::DataEnded)
            };
            track.ending = ending.map(|ending| (ending, self.before.runs.len() as u32));
        }
    }

    fn next_track(&self, iteration: u32) -> Track {
        let lab = &self.lab;
        let after_run = self.before.runs.len() as u32;
        let is_tracked = lab
            .tracks
            .iter()
            .flat_map(|track| &track.pair)
            .any(|[own, _]| own.name == lab.current.name);
        let skip = match () {
            () if lab.active_track().is_some() => Some(TrackEnding::TrackActive),
            () if lab.current.name == lab.seed.name || is_tracked => Some(TrackEnding::NoCandidate),
            () => (!self.before.has_block_data()).then_some(TrackEnding::NoData),
        };
        let pair = skip
            .is_none()
            .then(|| [lab.current.clone(), lab.seed.clone()]);
        Track {
            iteration,
            pair,
            after_run,
            ending: skip.map(|skip| (skip, after_run)),
        }
    }

    pub(super) fn consider_track(&mut self, iteration: u32) {
        if self.lab.protocol.tracks_at.contains(&iteration) {
            self.lab.tracks.push(self.next_track(iteration));
        }
    }

    pub(super) fn start_track(&mut self) -> Result<()> {
        self.before.check_startable(RunPurpose::Block)?;
        let track = self.next_track(self.lab.iterations.len() as u32);
        if let Some((why, _)) = &track.ending {
            return Err(refused!("lab-no-track", why = sealbook_messages::code(why)));
        }
        self.lab.tracks.push(track);
        Ok(())
    }

    pub(super) fn diagnose(&mut self, finding: DiagnosedCause, reasoning: &str) -> Result<()> {
        self.before.check_startable(RunPurpose::Development)?;
        if reasoning.trim().is_empty() {
            return Err(bad_input!("lab-diagnosis-blank"));
        }
        let iterations = self
            .lab
            .iterations
            .iter()
            .filter(|iteration| iteration.is_over())
            .count();
        let runs = self.before.runs.len();
        let answers_gate = self.before.gate().is_some();
        self.lab.diagnoses.push(Diagnosis {
            finding,
            reasoning: reasoning.to_owned(),
            iterations,
            runs,
            answers_gate,
        });
        Ok(())
    }

    /// The rules stay as they are, since one run varies the rules or the context and never both.
    pub(super) fn start_context_run(&mut self, kept: &BTreeMap<String, u32>) -> Result<()> {
        self.before.check_startable(RunPurpose::Context)?;
        let lab = self.before.lab;
        let cases = self.before.context_cases();
        let fits =
            |(case, kept): (&String, &u32)| lab.spot(case).is_some_and(|(_, spot)| *kept <= spot.0);
        if !kept.keys().eq(&cases) || !kept.iter().all(fits) {
            return Err(refused!("event-inconsistent", key = "kept"));
        }
        let arms = vec![
            Arm::of("usual", &lab.current),
            Arm {
                kept: kept.clone(),
                ..Arm::of("other", &lab.current)
            },
        ];
        self.launch(RunPurpose::Context, cases.into_iter().collect(), arms)
    }

    pub(super) fn start_rewrite(&mut self, rules: &[Wording], digests: &[Digest]) -> Result<()> {
        self.before.check_startable(RunPurpose::Rewrite)?;
        if !self.before.may_rewrite() {
            return Err(refused!("lab-rewrite-early"));
        }
        let lab = self.before.lab;
        let name = format!("W{}", self.before.runs.len() + 1);
        let version = Arc::new(Version {
            parent: Some(lab.current.clone()),
            ..lab.fresh_version(&name, rules, digests)?
        });
        self.lab
            .used_ids
            .extend(rules.iter().map(|rule| rule.id.clone()));
        let arms = vec![
            Arm::baseline(),
            Arm::of("current", &lab.current),
            Arm::of("rewrite", &version),
        ];
        self.launch(RunPurpose::Rewrite, self.before.block_cases()?, arms)
    }

    pub(super) fn promote(&mut self) -> Result<()> {
        self.before.check_startable(RunPurpose::Rewrite)?;
        let is_fresh = |round: &&Round| round.arms[1].version_name() == self.lab.current.name;
        let rewrite = self
            .before
            .rounds_for(RunPurpose::Rewrite)
            .rfind(is_fresh)
            .and_then(|round| round.arms[2].version.clone());
        self.lab.current = rewrite.ok_or_else(|| refused!("lab-results-missing"))?;
        Ok(())
    }
}
