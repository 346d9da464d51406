//! A job of calls as a state machine. The host sends what [`Job::next`] gives, hands each result to [`Job::settle`],
//! stores the replies that come out, and sleeps until [`Job::wait_ms`] has passed or a result arrives.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use serde::{Deserialize, Serialize};

use super::response::{Attempt, Outcome};
use super::settings_check::check_endpoint;
use super::{Answered, Caller, Fault, Response, Subject, Work, reply};
use crate::catalogue::code;
use crate::run::Run;
use crate::{Problem, Result, bad_input, limits, refused};

/// The user's choices for one job. None of them is frozen, and none changes a request.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct JobOptions {
    pub work: Work,
    /// For each of the plan's endpoints, the address that the user has confirmed.
    pub addresses: BTreeMap<String, String>,
    /// By the plan's endpoint.
    pub keys: BTreeMap<String, String>,
    pub concurrency: u32,
    /// The most that this work may cost in the run, earlier jobs included.
    pub budget: Option<f64>,
    /// The most calls to make now.
    pub limit: Option<u32>,
}

impl JobOptions {
    pub const CONCURRENCY: u32 = 4;
}

/// Without the keys.
impl std::fmt::Debug for JobOptions {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("JobOptions").field("work", &self.work).finish_non_exhaustive()
    }
}

/// One POST, with `Content-Type: application/json`. Redirects are not followed.
pub struct Request {
    pub url: String,
    pub authorization: Option<String>,
    pub body: String,
    pub timeout_ms: u32,
    subject: Subject,
    caller: Caller,
    attempts: u32,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct JobStatus {
    pub done: usize,
    pub total: usize,
    pub retries: usize,
    /// Why a call is waiting to be tried again, while one is.
    pub waiting: Option<String>,
}

pub struct Job {
    run: Run,
    options: JobOptions,
    open: VecDeque<Subject>,
    /// With the time at which each is due. They keep their places among the concurrent calls.
    retries: Vec<(i64, Request)>,
    /// Calls that are out or waiting for a retry.
    held: u32,
    /// After a 429, no new call starts before this time.
    resume_ms: i64,
    /// What is spent, and the most that the held calls can cost.
    committed: f64,
    replied: BTreeSet<String>,
    /// Cases whose calls were given up since the last reply.
    failing: BTreeSet<String>,
    set_aside: Vec<(Subject, String)>,
    stop: Option<Option<Problem>>,
    pub status: JobStatus,
}

/// With this many cases failing in a row, the fault is the server's or the plan's.
const FAILING_CASES: usize = 5;

impl Job {
    pub fn new(run: &Run, options: JobOptions) -> Result<Self> {
        let mut open = run.open_subjects(options.work)?;
        open.truncate(options.limit.map_or(usize::MAX, |limit| limit as usize));
        options.check(&run.callers_for(options.work))?;
        let spent =
            run.calls_for(options.work).map(|call| run.cost_of(call).unwrap_or_else(|| run.most_cost(&call.subject)));
        Ok(Self {
            committed: if options.budget.is_some() { spent.sum() } else { 0.0 },
            status: JobStatus { total: open.len(), ..JobStatus::default() },
            run: run.clone(),
            options,
            open: open.into(),
            retries: vec![],
            held: 0,
            resume_ms: 0,
            replied: BTreeSet::new(),
            failing: BTreeSet::new(),
            set_aside: vec![],
            stop: None,
        })
    }

    pub fn next(&mut self, now_ms: i64) -> Option<Request> {
        if let Some(due) = self.retries.iter().position(|(due, _)| *due <= now_ms) {
            return Some(self.retries.swap_remove(due).1);
        }
        if self.stop.is_some() || self.held >= self.options.concurrency || now_ms < self.resume_ms {
            return None;
        }
        let most = self.options.budget.and(self.open.front()).map_or(0.0, |subject| self.run.most_cost(subject));
        if let Some(budget) = self.options.budget.filter(|budget| self.committed + most > *budget) {
            // The calls that are out may yet leave room, since most cost less than they might.
            if self.held == 0 && !self.open.is_empty() {
                self.halt(Some(refused!("budget-reached", budget = budget.to_string(), count = self.open.len())));
            }
            return None;
        }
        let subject = self.open.pop_front()?;
        (self.held, self.committed) = (self.held + 1, self.committed + most);
        let caller = self.run.caller_of(&subject);
        let base = self.options.addresses[&caller.endpoint].trim_end_matches('/').trim_end_matches("/chat/completions");
        Some(Request {
            url: format!("{base}/chat/completions"),
            authorization: self.options.key(&caller).map(|key| format!("Bearer {key}")),
            body: self.run.request(&subject).to_string(),
            timeout_ms: (caller.timeout_seconds * 1000.0).ceil() as u32,
            subject,
            caller,
            attempts: 0,
        })
    }

    pub fn settle(
        &mut self,
        mut request: Request,
        result: std::result::Result<Response, Fault>,
        latency_ms: u32,
        now_ms: i64,
    ) -> Option<Answered> {
        request.attempts += 1;
        let (caller, attempts) = (&request.caller, request.attempts);
        let endpoint = self.options.addresses[&caller.endpoint].clone();
        let attempt = Attempt {
            endpoint: &endpoint,
            key: self.options.key(caller),
            has_replied: self.replied.contains(&endpoint),
            now_ms,
        };
        match attempt.judge(result) {
            Outcome::Reply(reply) => {
                self.release(&request, Some(&reply));
                self.status.done += 1;
                self.failing.clear();
                self.replied.insert(endpoint.clone());
                let (endpoint, latency_ms, attempts) = (Some(endpoint), Some(latency_ms), Some(attempts));
                return Some(Answered { subject: request.subject, endpoint, latency_ms, attempts, reply });
            }
            Outcome::Retry { cause, wait_ms, is_rate_limit } if attempts <= caller.retries && self.stop.is_none() => {
                // Spread a little, so that calls which failed together do not come back together.
                let spread = 1.0 + (self.status.retries % 8) as f64 / 32.0;
                let backoff = (caller.backoff_seconds * f64::from(1 << (attempts - 1)) * spread).min(60.0);
                let due = now_ms + wait_ms.unwrap_or(0).max((backoff * 1000.0) as i64);
                self.resume_ms = self.resume_ms.max(if is_rate_limit { due } else { 0 });
                (self.status.retries, self.status.waiting) = (self.status.retries + 1, Some(cause));
                self.retries.push((due, request));
            }
            Outcome::Retry { cause, .. } | Outcome::Rejected(cause) => {
                self.release(&request, None);
                self.failing.insert(request.subject.case().to_owned());
                self.set_aside.push((request.subject, cause));
                if self.failing.len() >= FAILING_CASES {
                    self.halt(None);
                }
            }
            Outcome::Stop(problem) => {
                self.release(&request, None);
                self.halt(Some(problem));
            }
        }
        None
    }

    /// How long until [`Job::next`] may give more without a result having come in.
    pub fn wait_ms(&self, now_ms: i64) -> Option<u32> {
        let resume = (self.resume_ms > now_ms).then_some(self.resume_ms);
        self.retries.iter().map(|(due, _)| *due).chain(resume).min().map(|due| (due - now_ms).max(0) as u32)
    }

    /// Starts nothing more. The calls that are out are paid for, so their replies are still awaited.
    pub fn cancel(&mut self) {
        self.halt(Some(refused!("job-cancelled")));
    }

    pub fn is_over(&self) -> bool {
        self.held == 0 && (self.stop.is_some() || self.open.is_empty())
    }

    /// Why the job left calls unmade, if it did.
    pub fn finish(self) -> Result<()> {
        let is_given_up = self.stop == Some(None) && !self.open.is_empty();
        let set_aside = self.set_aside.last().map(|(subject, cause)| {
            let (count, left) = (self.set_aside.len(), if is_given_up { self.open.len() } else { 0 });
            bad_input!(
                "calls-unanswered",
                count = count,
                case = subject.case(),
                cause = cause,
                left = left,
                work = code(&self.options.work)
            )
        });
        let stop = self.stop.flatten().filter(|_| self.status.done < self.status.total);
        Problem::unless_empty(stop.into_iter().chain(set_aside).collect())
    }

    fn halt(&mut self, problem: Option<Problem>) {
        self.stop.get_or_insert(problem);
        std::mem::take(&mut self.retries).iter().for_each(|(_, request)| self.release(request, None));
    }

    /// A reply that does not count its tokens is taken to have cost the most that it could.
    fn release(&mut self, request: &Request, reply: Option<&str>) {
        self.held -= 1;
        if self.retries.is_empty() {
            self.status.waiting = None;
        }
        if let Some(price) = request.caller.price.filter(|_| self.options.budget.is_some()) {
            let most = self.run.most_cost(&request.subject);
            let cost = |reply| {
                let (reading, _) = reply::read(reply);
                reading.input_tokens.zip(reading.output_tokens).map_or(most, |(input, output)| price.of(input, output))
            };
            self.committed += reply.map_or(0.0, cost) - most;
        }
    }
}

impl JobOptions {
    fn key(&self, caller: &Caller) -> Option<&str> {
        self.keys.get(&caller.endpoint).map(|key| key.trim()).filter(|key| !key.is_empty())
    }

    fn check(&self, callers: &[Caller]) -> Result<()> {
        if !(1..=limits::CONCURRENCY).contains(&self.concurrency) {
            return Err(bad_input!("concurrency-out-of-range", limit = limits::CONCURRENCY));
        }
        for caller in callers {
            let address = self.addresses.get(&caller.endpoint);
            check_endpoint(address.ok_or_else(|| refused!("endpoint-unconfirmed", endpoint = caller.endpoint))?)?;
            if self.key(caller).is_some_and(|key| !key.bytes().all(|byte| byte.is_ascii_graphic())) {
                return Err(bad_input!("key-malformed"));
            }
            if self.budget.is_some_and(|budget| caller.price.is_none() || budget.is_nan() || budget < 0.0) {
                return Err(bad_input!("budget-unusable"));
            }
        }
        Ok(())
    }
}
