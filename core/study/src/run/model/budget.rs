//! Keeping a job's calls within what the user will pay.

use super::{CallSubject, ReplyReading, Work};
use crate::run::Run;

pub(super) struct Budget {
    pub amount: f64,
    /// What is spent, and the most that the calls under way can cost.
    committed: f64,
    /// The most output tokens of any reply so far. Some services let hidden reasoning pass the
    /// output budget.
    longest_output: Option<u64>,
    /// The most input tokens of any call so far. Services differ widely in what they count for an
    /// image.
    longest_input: u64,
}

impl Budget {
    /// Earlier jobs of this work count.
    pub fn new(run: &Run, work: Work, amount: f64) -> Self {
        let mut budget = Self {
            amount,
            committed: 0.0,
            longest_output: None,
            longest_input: 0,
        };
        for call in run.paid_calls().filter(|call| call.subject.work() == work) {
            budget.spend(run, &call.subject, &call.reading);
        }
        budget
    }

    /// Holds back the most that a call can cost. `None` if there is no room for it now.
    pub fn reserve(&mut self, run: &Run, subject: &CallSubject, calls_out: u32) -> Option<f64> {
        // Until one reply is in, nothing is known of what this service bills.
        let awaits_first_reply = self.longest_output.is_none() && calls_out > 0;
        let most = self.most_cost(run, subject);
        if awaits_first_reply || self.committed + most > self.amount {
            return None;
        }
        self.committed += most;
        Some(most)
    }

    pub fn release(&mut self, reserved: f64) {
        self.committed -= reserved;
    }

    /// A reply that does not count its tokens is taken to have cost the most that it could.
    pub fn spend(&mut self, run: &Run, subject: &CallSubject, reading: &ReplyReading) {
        self.longest_output = self.longest_output.max(reading.output_tokens).or(Some(0));
        self.longest_input = self.longest_input.max(reading.input_tokens.unwrap_or(0));
        let price = run.caller_of(subject).price.unwrap_or_default();
        self.committed += match reading.input_tokens.zip(reading.output_tokens) {
            Some((input, output)) => price.of(input, output),
            None => self.most_cost(run, subject),
        };
    }

    /// No token is shorter than a byte, and the request's own syntax stands for what a chat
    /// template adds.
    fn most_cost(&self, run: &Run, subject: &CallSubject) -> f64 {
        let caller = run.caller_of(subject);
        let bytes = run.request(subject).to_string().len() as u64;
        let input = match run.prompt_size(subject).media_tokens {
            0 => bytes,
            media_tokens => self.longest_input.max(bytes + media_tokens),
        };
        let output = self
            .longest_output
            .unwrap_or(0)
            .max(caller.output_budget().into());
        caller.price.unwrap_or_default().of(input, output)
    }
}
