//! Settings that nobody chose, and that may have decided a result. A verdict must not rest on one.

use std::collections::{BTreeMap, BTreeSet};

use sealbook_ledger::versions::RulesVersion;

use super::{Call, CallSubject, Caller, Flaw, ModelAddress, Work};
use crate::run::Run;
use crate::run::analysis::DecisiveDefault;

/// No server's context window is shorter, so no prompt under this can have been cut.
const SHORTEST_WINDOW: u64 = 500;

impl Run {
    /// Looks at the calls that made these conditions' outputs, then at those that judged them. It
    /// reads no text.
    pub fn decisive_default(&self, conditions: &[&str]) -> Option<DecisiveDefault> {
        if self.versions.rules == RulesVersion::V1 {
            return None;
        }
        Work::ALL
            .iter()
            .find_map(|work| self.decisive_default_in(*work, conditions))
    }

    fn decisive_default_in(&self, work: Work, conditions: &[&str]) -> Option<DecisiveDefault> {
        let ceilings = self.input_ceilings(work);
        let mut shortened = Vec::new();
        let mut out_of_context = Vec::new();
        let mut out_of_budget = Vec::new();
        for call in self.calls_for(work) {
            let is_cut_off = call.reading.flaw == Some(Flaw::CutOff);
            let may_be_short = is_cut_off || call.long_input().is_some();
            if !may_be_short || !self.bears_on(&call.subject, conditions) {
                continue;
            }

            let caller = self.caller_of(&call.subject);
            let ceiling = ceilings.get(&caller.address());
            if let Some(read) = call.reading.input_tokens
                && (call.was_read_in_part() || Some(&read) == ceiling)
            {
                shortened.push(read);
            } else if is_cut_off && let Some(window) = call.filled_window(&caller) {
                out_of_context.push(window);
            } else if is_cut_off && caller.max_tokens.is_none() {
                out_of_budget.push(caller.output_budget().into());
            }
        }

        if let Some(&tokens) = shortened.iter().max() {
            return Some(DecisiveDefault::ShortenedPrompt {
                work,
                calls: shortened.len(),
                tokens,
            });
        }
        if let Some(&tokens) = out_of_context.iter().max() {
            return Some(DecisiveDefault::ContextWindow {
                work,
                calls: out_of_context.len(),
                tokens,
            });
        }
        let tokens = *out_of_budget.iter().max()?;
        Some(DecisiveDefault::OutputBudget {
            work,
            calls: out_of_budget.len(),
            tokens,
        })
    }

    fn bears_on(&self, subject: &CallSubject, conditions: &[&str]) -> bool {
        let is_named = |condition: &String| conditions.contains(&condition.as_str());
        match subject {
            CallSubject::Output(cell) => is_named(&cell.condition),
            CallSubject::Verdict { unit, .. } => unit.conditions.iter().all(is_named),
            // An actual message is no condition's, and every prediction is held against it.
            CallSubject::Labels { cell, .. } => {
                is_named(&cell.condition) || self.plan.condition_position(&cell.condition).is_none()
            }
        }
    }

    /// By endpoint and model, the count of input tokens at which prompts pile up: the highest of
    /// all, the size of a window, and the same for prompts of different lengths. It shows a cut too
    /// slight for one call to prove.
    fn input_ceilings(&self, work: Work) -> BTreeMap<ModelAddress, u64> {
        let mut lengths_by_count: BTreeMap<_, BTreeMap<u64, BTreeSet<u64>>> = BTreeMap::new();
        for call in self.calls_for(work) {
            let Some(read) = call.long_input() else {
                continue;
            };
            let model = self.caller_of(&call.subject).address();
            let lengths = lengths_by_count
                .entry(model)
                .or_default()
                .entry(read)
                .or_default();
            lengths.insert(call.least_input_tokens);
        }

        let mut ceilings = BTreeMap::new();
        for (model, mut counts) in lengths_by_count {
            if let Some((highest, lengths)) = counts.pop_last()
                && is_window_size(highest)
                && lengths.len() > 1
            {
                ceilings.insert(model, highest);
            }
        }
        ceilings
    }

    /// A floor under the tokens of a call's prompt, whatever the tokenizer: one for each word, or
    /// for three characters of a script that needs more. 0 where it is too short to matter, and
    /// under version 1.
    pub(crate) fn least_input_tokens(&self, subject: &CallSubject) -> u64 {
        if self.versions.rules == RulesVersion::V1 {
            return 0;
        }
        let texts = self.prompt_size(subject).texts;
        let floor: u64 = texts.iter().map(|text| least_tokens(text)).sum();
        if floor < SHORTEST_WINDOW { 0 } else { floor }
    }
}

impl Call {
    /// The prompt's tokens as the server counted them, if they could have filled a window.
    fn long_input(&self) -> Option<u64> {
        self.reading
            .input_tokens
            .filter(|read| *read >= SHORTEST_WINDOW)
    }

    /// With a tenth to spare, for a tokenizer that joins some words.
    fn was_read_in_part(&self) -> bool {
        let floor = self.least_input_tokens - self.least_input_tokens / 10;
        self.reading
            .input_tokens
            .is_some_and(|read| (SHORTEST_WINDOW..floor).contains(&read))
    }

    /// The window's size, if the prompt and a reply that was still within its budget add up to one.
    fn filled_window(&self, caller: &Caller) -> Option<u64> {
        let output = self
            .reading
            .output_tokens
            .filter(|output| *output < caller.output_budget().into())?;
        Some(self.reading.input_tokens? + output).filter(|total| is_window_size(*total))
    }
}

fn least_tokens(text: &str) -> u64 {
    let mut floor = 0;
    for word in text.split(|character: char| !character.is_alphanumeric()) {
        if !word.is_empty() {
            // From Hiragana on, scripts take more tokens for each word.
            let dense = word.chars().filter(|character| *character >= '\u{3040}');
            floor += (dense.count() as u64 / 3).max(1);
        }
    }
    floor
}

/// Windows are multiples of 1,024, and servers stop within a token or two of them.
fn is_window_size(tokens: u64) -> bool {
    tokens > 2000 && (tokens + 2) % 1024 <= 4
}
