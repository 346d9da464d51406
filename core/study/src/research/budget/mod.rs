//! What a goal has spent of its caps, and how it ends.

mod ending;

use sealbook_ledger::{Result, choices, refused};
use sealbook_messages::code;
use serde::Serialize;

pub use self::ending::{BestCycle, GoalEnding};
use super::StudyRecords;

/// What a goal has used since its freeze.
#[derive(Debug, Clone, Copy, Default, Serialize)]
pub struct Spent {
    pub cycles: u64,
    pub confirmations: u64,
    pub calls: u64,
    pub tokens: u64,
    pub minutes: u64,
    /// Calls whose replies did not count their tokens. Each is charged its `max_tokens`.
    pub uncounted_calls: u64,
}

choices! {
    /// One of the things that a goal may spend only so much of.
    pub enum Cap { Cycles, Confirmations, Calls, Tokens, Minutes }
}

impl Spent {
    fn add_call(
        &mut self,
        input_tokens: Option<u64>,
        output_tokens: Option<u64>,
        max_tokens: impl FnOnce() -> u32,
    ) {
        self.calls += 1;
        if let (Some(input), Some(output)) = (input_tokens, output_tokens) {
            self.tokens += input + output;
        } else {
            self.tokens += u64::from(max_tokens());
            self.uncounted_calls += 1;
        }
    }
}

impl StudyRecords<'_> {
    /// Counts the calls of the goal's runs, and those to its proposer and reviewers.
    pub fn spent(self) -> Spent {
        let Ok(frozen) = self.goal() else {
            return Spent::default();
        };
        let mut spent = Spent {
            cycles: self.research.cycles.len() as u64,
            confirmations: self.spent_slices().into(),
            minutes: (self.now_ms - frozen.at_ms).max(0) as u64 / 60_000,
            ..Spent::default()
        };
        for run in &self.runs[frozen.after_run..] {
            for call in run.paid_calls() {
                let reading = &call.reading;
                let max_tokens = || run.caller_of(&call.subject).output_budget();
                spent.add_call(reading.input_tokens, reading.output_tokens, max_tokens);
            }
        }
        for asked in &self.research.asks {
            if asked.seq > frozen.seq
                && let Some(reply) = &asked.reply
            {
                let max_tokens = || asked.ask.model.output_budget();
                spent.add_call(reply.input_tokens, reply.output_tokens, max_tokens);
            }
        }
        spent
    }

    /// Each cap, with what is spent of it and what it allows.
    pub fn caps(self) -> Vec<(Cap, u64, u64)> {
        let Ok(frozen) = self.goal() else {
            return vec![];
        };
        let caps = frozen.goal.caps;
        let spent = self.spent();
        vec![
            (Cap::Calls, spent.calls, caps.calls.into()),
            (Cap::Tokens, spent.tokens, caps.tokens.into()),
            (Cap::Minutes, spent.minutes, caps.minutes.into()),
            (
                Cap::Confirmations,
                spent.confirmations,
                caps.confirmations.into(),
            ),
            (Cap::Cycles, spent.cycles, caps.cycles.into()),
        ]
    }

    /// How much of a cap is still to spend.
    pub(super) fn left(self, wanted: Cap) -> u64 {
        match self.caps().into_iter().find(|(cap, ..)| *cap == wanted) {
            Some((_, spent, most)) => most.saturating_sub(spent),
            None => 0,
        }
    }

    /// The first cap among these that is used up, in the order of [`Self::caps`].
    pub fn reached(self, among: &[Cap]) -> Option<Cap> {
        self.caps()
            .into_iter()
            .find(|(cap, spent, most)| spent >= most && among.contains(cap))
            .map(|(cap, ..)| cap)
    }

    /// A cap that stops every call, even those of a cycle that has begun.
    pub fn hard_stop(self) -> Option<Cap> {
        self.reached(&[Cap::Calls, Cap::Tokens, Cap::Minutes])
    }

    /// Refuses a new cycle past a cap. A proposer's reply that is paid for may be taken up at any
    /// time.
    pub fn check_may_start_cycle(self) -> Result<()> {
        if self.answered_ask().is_some() {
            return self.check_within(&[Cap::Cycles, Cap::Confirmations]);
        }
        self.check_within(Cap::ALL)
    }

    pub(crate) fn check_may_confirm(self) -> Result<()> {
        self.check_within(&[Cap::Confirmations, Cap::Calls, Cap::Tokens, Cap::Minutes])
    }

    fn check_within(self, caps: &[Cap]) -> Result<()> {
        self.check_goal_open()?;
        match self.reached(caps) {
            Some(cap) => Err(refused!("goal-cap-reached", cap = code(&cap))),
            None => Ok(()),
        }
    }
}
