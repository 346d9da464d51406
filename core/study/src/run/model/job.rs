//! A job of calls as a state machine: which request goes out next, and what each result means.
//! `study::make_calls` drives it.

use std::collections::{BTreeSet, VecDeque};

use sealbook_ledger::{MediaFiles, Problem, Result, bad_input, refused};
use sealbook_messages::code;
use serde::{Deserialize, Serialize};

use super::budget::Budget;
use super::response::{CallAttempt, CallOutcome};
use super::unusable::FirstReplies;
use super::{Answered, CallSubject, Fault, HttpRequest, JobOptions, ModelAddress, Response};
use crate::run::Run;

/// How far a job has got.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct JobStatus {
    /// The calls that have their reply.
    pub done: usize,
    /// The calls that it set out to make.
    pub total: usize,
    /// The attempts that were, or will be, made again.
    pub retries: usize,
    /// Why a call is waiting to be tried again, while one is.
    pub waiting: Option<String>,
}

impl JobStatus {
    /// Counts another job's calls in with these.
    pub fn add(&mut self, other: &Self) {
        self.done += other.done;
        self.total += other.total;
        self.retries += other.retries;
    }
}

/// The calls of one kind that a run still needs, and how far they have got.
pub struct Job {
    run: Run,
    /// What its requests' images and audio are taken from.
    media: MediaFiles,
    options: JobOptions,
    open: VecDeque<CallSubject>,
    /// With the time at which each is due. They keep their places among the concurrent calls.
    retries: Vec<(i64, HttpRequest)>,
    /// Calls that are out or waiting for a retry.
    held: u32,
    /// After a 429 or a 529, no new call starts before this time.
    resume_ms: i64,
    budget: Option<Budget>,
    first_replies: FirstReplies,
    /// The endpoints that have replied.
    replied: BTreeSet<String>,
    /// The endpoints and models that have refused a judge's `response_format`.
    formatless: BTreeSet<ModelAddress>,
    /// Cases whose calls were given up since the last reply.
    failing: BTreeSet<String>,
    /// Calls that the server would not take, and calls that it failed at, each with the cause.
    rejected: Vec<(CallSubject, String)>,
    failed: Vec<(CallSubject, String)>,
    stop: Option<JobStop>,
    /// How far it has got.
    pub status: JobStatus,
}

/// Why a job starts no further call.
enum JobStop {
    /// Too many cases failed in a row. Their calls say why.
    GaveUp,
    Because(Problem),
}

/// With this many cases failing in a row, the fault is the server's or the plan's.
const FAILING_CASES: usize = 5;

impl Job {
    /// A job for a run's open calls of the kind that the options name.
    pub fn new(run: &Run, options: JobOptions) -> Result<Self> {
        let mut open = run.open_subjects(options.work)?;
        open.truncate(options.limit.map_or(usize::MAX, |limit| limit as usize));
        options.check(&run.callers_for(options.work))?;
        Ok(Self {
            budget: options
                .budget
                .map(|amount| Budget::new(run, options.work, amount)),
            first_replies: FirstReplies::new(run, options.work),
            status: JobStatus {
                total: open.len(),
                ..JobStatus::default()
            },
            run: run.clone(),
            media: MediaFiles::default(),
            options,
            open: open.into(),
            retries: vec![],
            held: 0,
            resume_ms: 0,
            replied: BTreeSet::new(),
            formatless: BTreeSet::new(),
            failing: BTreeSet::new(),
            rejected: vec![],
            failed: vec![],
            stop: None,
        })
    }

    /// Hands it the study's media, without which it stops at the first request that has any.
    pub fn take_media(&mut self, media: MediaFiles) {
        self.media = media;
    }

    /// The next request to send, if one may go out now.
    pub fn next(&mut self, now_ms: i64) -> Option<HttpRequest> {
        if let Some(due) = self.retries.iter().position(|(due, _)| *due <= now_ms) {
            return Some(self.retries.swap_remove(due).1);
        }
        if self.stop.is_some() || self.held >= self.options.concurrency || now_ms < self.resume_ms {
            return None;
        }
        let reserved = self.reserve_for_next()?;
        let subject = self.open.pop_front()?;
        self.held += 1;

        let caller = self.run.caller_of(&subject);
        let endpoint = &self.options.addresses[&caller.endpoint];
        let key = self.options.key(&caller);
        let schema_moved = self.formatless.contains(&caller.address());
        let request = HttpRequest {
            schema_moved,
            reserved,
            ..HttpRequest::new(subject, caller, endpoint, key, String::new())
        };
        self.with_body(request)
    }

    /// Stops the job where the request cannot be built.
    fn with_body(&mut self, mut request: HttpRequest) -> Option<HttpRequest> {
        match self
            .run
            .request_to_send(&request.subject, request.schema_moved, &self.media)
        {
            Ok(body) => {
                request.body = body.to_string();
                Some(request)
            }
            Err(problem) => {
                self.release(&request);
                self.halt(JobStop::Because(problem));
                None
            }
        }
    }

    /// `None` while the budget has no room for the next call.
    fn reserve_for_next(&mut self) -> Option<f64> {
        let Some(budget) = &mut self.budget else {
            return Some(0.0);
        };
        let reserved = budget.reserve(&self.run, self.open.front()?, self.held);
        // The calls that are out may yet leave room, since most cost less than they might.
        if reserved.is_none() && self.held == 0 {
            let problem = refused!(
                "budget-reached",
                budget = budget.amount.to_string(),
                count = self.open.len()
            );
            self.halt(JobStop::Because(problem));
        }
        reserved
    }

    /// Takes the result of a request that [`Job::next`] gave, and gives the reply if it is one.
    pub fn settle(
        &mut self,
        mut request: HttpRequest,
        result: std::result::Result<Response, Fault>,
        latency_ms: u32,
        now_ms: i64,
    ) -> Option<Answered> {
        request.attempts += 1;
        let endpoint = self.options.addresses[&request.caller.endpoint].clone();
        let attempt = CallAttempt {
            caller: &request.caller,
            rules: self.run.versions.rules,
            endpoint: &endpoint,
            key: self.options.key(&request.caller),
            has_replied: self.replied.contains(&endpoint)
                || self.may_have_dropped(&request, &result),
            now_ms,
        };
        match attempt.judge(result) {
            CallOutcome::Reply(reply) => {
                return Some(self.accept(request, endpoint, latency_ms, reply));
            }
            CallOutcome::Retry {
                cause,
                wait_ms,
                is_rate_limit,
            } if request.has_retries_left() && self.stop.is_none() => {
                let due_ms = now_ms + wait_ms.unwrap_or(0).max(self.backoff_ms(&request));
                if is_rate_limit {
                    self.resume_ms = self.resume_ms.max(due_ms);
                }
                self.retry_at(due_ms, request, cause);
            }
            CallOutcome::Retry { cause, .. } => {
                self.give_up(&request);
                self.failed.push((request.subject, cause));
            }
            CallOutcome::FormatRefused(cause) if request.has_format() => {
                self.drop_format(request, &endpoint, &cause)
            }
            CallOutcome::Rejected(cause) | CallOutcome::FormatRefused(cause) => {
                self.give_up(&request);
                self.rejected.push((request.subject, cause));
            }
            CallOutcome::Stop(problem) => {
                self.release(&request);
                self.halt(JobStop::Because(problem));
            }
        }
        None
    }

    /// A browser reports a dropped connection as it does a server that forbids the page. So the
    /// server gets the blame only after a second attempt, and once no other call could still be
    /// answered.
    fn may_have_dropped(
        &self,
        request: &HttpRequest,
        result: &std::result::Result<Response, Fault>,
    ) -> bool {
        let others_out = self.held as usize - self.retries.len() - 1;
        matches!(result, Err(Fault::Blocked(_)))
            && request.has_retries_left()
            && (request.attempts == 1 || others_out > 0)
    }

    fn accept(
        &mut self,
        request: HttpRequest,
        endpoint: String,
        latency_ms: u32,
        reply: String,
    ) -> Answered {
        let (reading, _) = self.run.read_reply(&request.subject, &reply);
        self.release(&request);
        if let Some(budget) = &mut self.budget {
            budget.spend(&self.run, &request.subject, &reading);
        }
        self.status.done += 1;
        self.failing.clear();
        self.replied.insert(endpoint.clone());
        let unusable = self
            .first_replies
            .add(&request.subject, &request.caller, &reading);
        if let Some(problem) = unusable {
            self.halt(JobStop::Because(problem));
        }
        Answered {
            subject: request.subject,
            endpoint: Some(endpoint),
            latency_ms: Some(latency_ms),
            attempts: Some(request.attempts),
            schema_moved: request.schema_moved,
            reply,
        }
    }

    fn retry_at(&mut self, due_ms: i64, request: HttpRequest, cause: String) {
        self.status.retries += 1;
        self.status.waiting = Some(cause);
        self.retries.push((due_ms, request));
    }

    fn backoff_ms(&self, request: &HttpRequest) -> i64 {
        // Spread a little, so that calls which failed together do not come back together.
        let spread = 1.0 + (self.status.retries % 8) as f64 / 32.0;
        let seconds =
            request.caller.backoff_seconds * f64::from(1 << (request.attempts - 1)) * spread;
        (seconds.min(60.0) * 1000.0) as i64
    }

    /// Asks again at once with the schema in the prompt, where that is Sealbook's to decide.
    fn drop_format(&mut self, mut request: HttpRequest, endpoint: &str, cause: &str) {
        if self.stop.is_some() || !self.run.may_move_schema(&request.subject) {
            self.release(&request);
            let problem = bad_input!(
                "setting-refused",
                endpoint = endpoint,
                setting = "schema_in",
                cause = cause
            );
            self.halt(JobStop::Because(problem));
            return;
        }
        self.formatless.insert(request.caller.address());
        request.schema_moved = true;
        request.attempts = 0;
        if let Some(request) = self.with_body(request) {
            self.retries.push((0, request));
        }
    }

    fn give_up(&mut self, request: &HttpRequest) {
        self.release(request);
        self.failing.insert(request.subject.case().to_owned());
        if self.failing.len() >= FAILING_CASES {
            self.halt(JobStop::GaveUp);
        }
    }

    /// How long until [`Job::next`] may give more without a result having come in.
    pub fn wait_ms(&self, now_ms: i64) -> Option<u32> {
        let resume = (self.resume_ms > now_ms).then_some(self.resume_ms);
        self.retries
            .iter()
            .map(|(due, _)| *due)
            .chain(resume)
            .min()
            .map(|due| (due - now_ms).max(0) as u32)
    }

    /// Starts nothing more. The calls that are out are paid for, so their replies are still
    /// awaited.
    pub fn cancel(&mut self) {
        self.halt(JobStop::Because(refused!("job-cancelled")));
    }

    /// Whether no call is out, and none will start.
    pub fn is_over(&self) -> bool {
        self.held == 0 && (self.stop.is_some() || self.open.is_empty())
    }

    /// Why the job left calls unmade, if it did.
    pub fn finish(self) -> Result<()> {
        let mut problems = Vec::new();
        // The calls that were never started. Only the first message counts them.
        let mut left = 0;
        match self.stop {
            Some(JobStop::GaveUp) => left = self.open.len(),
            Some(JobStop::Because(problem)) if self.status.done < self.status.total => {
                problems.push(problem)
            }
            Some(JobStop::Because(_)) | None => {}
        }

        let work = code(&self.options.work);
        if let Some((subject, cause)) = self.failed.last() {
            let count = self.failed.len();
            problems.push(bad_input!(
                "calls-unanswered",
                count = count,
                case = self.run.own_id(subject.case()),
                cause = cause,
                left = left,
                work = work
            ));
            left = 0;
        }
        if let Some((subject, cause)) = self.rejected.last() {
            let count = self.rejected.len();
            problems.push(bad_input!(
                "calls-rejected",
                count = count,
                case = self.run.own_id(subject.case()),
                cause = cause,
                left = left,
                work = work
            ));
        }
        Problem::unless_empty(problems)
    }

    /// The first reason stands.
    fn halt(&mut self, reason: JobStop) {
        self.stop.get_or_insert(reason);
        for (_, request) in std::mem::take(&mut self.retries) {
            self.release(&request);
        }
    }

    fn release(&mut self, request: &HttpRequest) {
        self.held -= 1;
        if self.retries.is_empty() {
            self.status.waiting = None;
        }
        if let Some(budget) = &mut self.budget {
            budget.release(request.reserved);
        }
    }
}
