//! A job of code's calls as a state machine: which goes out next, and what is ready to record.
//! `study::run_study` drives it.

use std::collections::{BTreeMap, VecDeque};

use sealbook_ledger::{Hash, MediaFiles, Problem, Result, bad_input, refused};
use serde_json::Value;

use super::reply::{CodeOutcome, ReplyReader};
use super::secrets::Secrets;
use super::service::{SlotValues, is_header_text};
use super::streaks::FailureStreaks;
use super::{
    CodeCall, CodeFailure, CodeOptions, CodeOwner, CodeResult, CodeReturn, CodeTarget, FrozenCode,
    Program, ProgramKind,
};
use crate::run::model::{JobOptions, JobStatus, host_name, may_get_key};
use crate::run::{Cell, Run};

/// How often a call is made in all, where the fault is not the program's.
const ATTEMPTS: u32 = 4;
const FIRST_BACKOFF_MS: i64 = 250;
/// The cases on which a draft's system is tried before it counts as broken.
const TRIED_CASES: usize = 8;

/// The calls of systems or of scorers that a run still needs, and how far they have got.
pub struct CodeJob {
    run: Run,
    media: MediaFiles,
    options: CodeOptions,
    secrets: Secrets,
    open: VecDeque<CodeTask>,
    /// By the call's id.
    out: BTreeMap<u64, CodeTask>,
    /// With the time at which each is due. They keep their places among the concurrent calls.
    retries: Vec<(i64, CodeTask)>,
    started: u64,
    streaks: FailureStreaks,
    ready: Vec<CodeResult>,
    /// It only tries a draft's systems, and ends for each as soon as that has worked.
    is_first_look: bool,
    stop: Option<Problem>,
    /// Results could not be recorded, so no later ones are given.
    has_failed: bool,
    /// How far it has got.
    pub status: JobStatus,
}

struct CodeTask {
    owner: CodeOwner,
    cell: Cell,
    attempts: u32,
    /// That of its last attempt.
    id: u64,
}

impl CodeJob {
    /// A job for the calls that the run's present state waits for. `media` are its study's. Of the
    /// options for `models`, the limit and the hosts that may get a key count here too.
    pub fn new(
        run: &Run,
        media: &MediaFiles,
        options: &CodeOptions,
        models: &JobOptions,
    ) -> Result<Self> {
        if run.lacks_texts {
            return Err(refused!("run-lacks-texts", run = run.id));
        }
        let mut open = in_calling_order(run, run.open_code_calls());
        open.truncate(models.limit.map_or(usize::MAX, |limit| limit as usize));
        Self::of(run.clone(), open, media, options, models)
    }

    /// A job that tries each system of a draft, so that a typo is found while the plan can still
    /// change. Its results are not for recording.
    pub(crate) fn first_look(
        draft: &Run,
        code: FrozenCode,
        media: &MediaFiles,
        options: &CodeOptions,
        models: &JobOptions,
    ) -> Result<Self> {
        let mut run = draft.clone();
        run.roster = run.draw_roster();
        run.code.frozen = Some(code);
        let mut open = Vec::new();
        for case in run.pilot_order().into_iter().take(TRIED_CASES) {
            for condition in run
                .plan
                .conditions
                .iter()
                .filter(|condition| condition.is_system())
            {
                let owner = CodeOwner::Condition(condition.name.clone());
                open.push((owner, Cell::first(case, &condition.name)));
            }
        }
        let mut job = Self::of(run, open, media, options, models)?;
        job.is_first_look = true;
        Ok(job)
    }

    fn of(
        run: Run,
        open: Vec<(CodeOwner, Cell)>,
        media: &MediaFiles,
        options: &CodeOptions,
        models: &JobOptions,
    ) -> Result<Self> {
        let concurrency = options.concurrency.unwrap_or(CodeOptions::CONCURRENCY);
        if !(1..=CodeOptions::MOST_CONCURRENT).contains(&concurrency) {
            let limit = CodeOptions::MOST_CONCURRENT;
            return Err(bad_input!("concurrency-out-of-range", limit = limit));
        }
        run.plan.check_confirmed(&options.confirmed)?;
        for program in run.plan.programs() {
            if open.iter().any(|(owner, _)| *owner == program.owner) {
                check_variables(&program, options, &models.http_hosts)
                    .map_err(|problem| problem.at(&program.owner.place()))?;
            }
        }

        let task = |(owner, cell)| CodeTask {
            owner,
            cell,
            attempts: 0,
            id: 0,
        };
        Ok(Self {
            media: media.clone(),
            options: options.clone(),
            secrets: Secrets::new(&options.environment, run.plan.programs()),
            streaks: FailureStreaks::new(&run),
            status: JobStatus {
                total: open.len(),
                ..JobStatus::default()
            },
            open: open.into_iter().map(task).collect(),
            out: BTreeMap::new(),
            retries: vec![],
            started: 0,
            ready: vec![],
            is_first_look: false,
            stop: None,
            has_failed: false,
            run,
        })
    }

    /// The next call to start, if one may go out now.
    pub fn next(&mut self, now_ms: i64) -> Option<CodeCall> {
        let mut task = self.next_task(now_ms)?;
        task.attempts += 1;
        self.started += 1;
        task.id = self.started;
        let call = match self.call_for(&task) {
            Ok(call) => call,
            Err(problem) => {
                self.halt(problem);
                return None;
            }
        };
        self.out.insert(call.id, task);
        Some(call)
    }

    fn next_task(&mut self, now_ms: i64) -> Option<CodeTask> {
        if let Some(due) = self.retries.iter().position(|(due, _)| *due <= now_ms) {
            return Some(self.retries.swap_remove(due).1);
        }
        let concurrency = self.options.concurrency.unwrap_or(CodeOptions::CONCURRENCY);
        let is_full = self.out.len() + self.retries.len() >= concurrency as usize;
        if is_full || self.stop.is_some() || self.streaks.is_long() {
            return None;
        }
        if !self.is_first_look {
            return self.open.pop_front();
        }
        // One call of a system at a time, since the first that works is enough.
        let waiting = self.retries.iter().map(|(_, task)| task);
        let busy: Vec<&CodeTask> = self.out.values().chain(waiting).collect();
        let is_idle = |task: &CodeTask| busy.iter().all(|other| other.owner != task.owner);
        let position = self.open.iter().position(is_idle)?;
        self.open.remove(position)
    }

    fn call_for(&self, task: &CodeTask) -> Result<CodeCall> {
        let program = self.run.plan.program_of(&task.owner);
        let given = match task.owner {
            CodeOwner::Condition(_) => Value::Object(self.run.case_for_system(&task.cell)),
            CodeOwner::Metric(_) => self.run.given_to_scorer(&task.cell),
        };
        let target = match program.kind {
            ProgramKind::Command(words) => CodeTarget::Command(words.to_vec()),
            ProgramKind::Function(name) => CodeTarget::Function(name.to_owned()),
            ProgramKind::Service(service) => {
                let values = SlotValues {
                    column: &|name| self.run.case_value(&task.cell, name),
                    environment: &self.options.environment,
                };
                let mut request = service.request(&given, &values);
                request.body = request
                    .body
                    .map(|body| self.with_media(&body))
                    .transpose()?;
                CodeTarget::Service(request)
            }
        };
        Ok(CodeCall {
            id: task.id,
            owner: task.owner.clone(),
            target,
            input: self.with_media(&given.to_string())?,
            timeout_ms: (program.timeout_seconds * 1000.0).ceil() as u32,
        })
    }

    /// A program gets each image or clip as a data address.
    fn with_media(&self, json: &str) -> Result<String> {
        Ok(sealbook_media::with_data_addresses(json, &self.media)?.into_owned())
    }

    /// Takes what came of a call that [`Self::next`] gave. A second return of it is ignored.
    pub fn settle(&mut self, returned: CodeReturn, now_ms: i64) {
        let Some(task) = self.out.remove(&returned.id) else {
            return;
        };
        let reader = ReplyReader {
            run: &self.run,
            program: self.run.plan.program_of(&task.owner),
            secrets: &self.secrets,
        };
        let outcome = reader.read(returned.ending);
        self.follow(outcome, task, returned.latency_ms, now_ms);
        if self.retries.is_empty() {
            self.status.waiting = None;
        }
        if self.stop.is_none() && self.is_over() {
            match self.streaks.finish(&self.run) {
                Ok(failures) => self.ready.extend(failures),
                Err(problem) => self.halt(problem),
            }
        }
    }

    fn follow(&mut self, outcome: CodeOutcome, task: CodeTask, latency_ms: u32, now_ms: i64) {
        match outcome {
            CodeOutcome::Keep((value, detail)) => self.keep(
                task.id,
                CodeResult {
                    owner: task.owner,
                    cell: task.cell,
                    value,
                    detail,
                    latency_ms,
                },
            ),
            CodeOutcome::Retry { .. } if self.stop.is_some() => {}
            CodeOutcome::Retry { otherwise, .. } if task.attempts >= ATTEMPTS => {
                self.follow(*otherwise, task, latency_ms, now_ms);
            }
            CodeOutcome::Retry { cause, wait_ms, .. } => {
                let backoff_ms = FIRST_BACKOFF_MS << (2 * (task.attempts - 1));
                self.status.retries += 1;
                self.status.waiting = Some(cause);
                self.retries.push((now_ms + wait_ms.max(backoff_ms), task));
            }
            CodeOutcome::Stop(problem) => self.halt(problem.at(&task.owner.place())),
            CodeOutcome::Drop => self.cancel(),
        }
    }

    fn keep(&mut self, id: u64, result: CodeResult) {
        self.status.done += 1;
        let Some(failure) = result.value.failure() else {
            return self.keep_usable(id, result);
        };
        // Whatever stopped the job may be the cause, as Ctrl+C ends the programs too.
        if self.stop.is_some() {
            return;
        }
        if self.options.accept_failures {
            self.ready.push(result);
            return;
        }
        // Each further try of a system that hangs would take as long.
        if self.is_first_look && failure == CodeFailure::TimedOut {
            self.skip_most_tries_of(&result.owner);
        }
        self.ready.extend(self.streaks.hold(id, result));
    }

    fn keep_usable(&mut self, id: u64, result: CodeResult) {
        let failures = self.streaks.end(id, &result.owner);
        if self.stop.is_none() {
            self.ready.extend(failures);
        }
        if self.is_first_look {
            self.open.retain(|task| task.owner != result.owner);
        }
        self.ready.push(result);
    }

    /// Leaves a system a third of the tries that it has.
    fn skip_most_tries_of(&mut self, owner: &CodeOwner) {
        let mut seen = 0;
        self.open.retain(|task| {
            seen += usize::from(task.owner == *owner);
            task.owner != *owner || seen % 3 == 0
        });
    }

    /// The results that are ready to be recorded. Each is given once.
    pub fn take_results(&mut self) -> Vec<CodeResult> {
        std::mem::take(&mut self.ready)
    }

    /// Whether there are results to record.
    pub fn has_results(&self) -> bool {
        !self.has_failed && !self.ready.is_empty()
    }

    /// How long until [`Self::next`] may give more without a call having returned.
    pub fn wait_ms(&self, now_ms: i64) -> Option<u32> {
        let due = self.retries.iter().map(|(due, _)| *due).min()?;
        Some((due - now_ms).max(0) as u32)
    }

    /// Starts nothing more. The calls that are out are still awaited.
    pub fn cancel(&mut self) {
        self.halt(refused!("job-cancelled"));
    }

    /// Likewise, because results could not be recorded. That outweighs any earlier reason.
    pub fn fail(&mut self, reason: Problem) {
        self.has_failed = true;
        self.stop = None;
        self.halt(reason);
    }

    /// The first reason stands.
    fn halt(&mut self, reason: Problem) {
        self.stop.get_or_insert(reason);
        self.retries.clear();
    }

    /// Whether no call is out, and none will start.
    pub fn is_over(&self) -> bool {
        let is_idle = self.out.is_empty() && self.retries.is_empty();
        is_idle && (self.stop.is_some() || self.open.is_empty() || self.streaks.is_long())
    }

    /// Why the job stopped early, if it did.
    pub fn finish(self) -> Result<()> {
        self.stop.map_or(Ok(()), Err)
    }
}

/// A case's calls stand together, in an order that changes from case to case, so that drift hits
/// every condition alike and a run that stops early leaves whole pairs.
fn in_calling_order(run: &Run, mut calls: Vec<(CodeOwner, Cell)>) -> Vec<(CodeOwner, Cell)> {
    let seed = run.plan.seeds[0];
    calls.sort_by_cached_key(|(_, cell)| {
        let of_case = format!("{seed} {}", cell.case);
        let of_cell = format!("{of_case} {}", cell.condition);
        (cell.replicate, Hash::of(of_case), Hash::of(of_cell))
    });
    calls
}

fn check_variables(program: &Program, options: &CodeOptions, http_hosts: &[String]) -> Result<()> {
    let ProgramKind::Service(service) = program.kind else {
        return Ok(());
    };
    for name in service.variables() {
        let value = options.environment.get(&name).map(|value| value.trim());
        if !value.is_some_and(|value| !value.is_empty() && is_header_text(value)) {
            return Err(bad_input!("variable-unset", name = name));
        }
        let endpoint = service.origin();
        if !may_get_key(endpoint, http_hosts) {
            let host = host_name(endpoint);
            return Err(refused!(
                "key-unencrypted",
                endpoint = endpoint,
                host = host
            ));
        }
    }
    Ok(())
}
