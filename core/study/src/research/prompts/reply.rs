//! Reading a proposer's or a reviewer's reply as a step.

use sealbook_import::without_code_fence;
use sealbook_ledger::{Problem, Result, bad_input};
use sealbook_messages::code;
use serde::Deserialize;
use serde_json::Value;

use crate::research::ask::RecordedAsk;
use crate::research::{AskTask, Hypothesis, Merit, Proposal, ResearchStep, Review, SCALES};

#[derive(Deserialize)]
struct Proposed {
    diagnosis: String,
    hypotheses: Vec<Idea>,
    counter_angle: Idea,
    chosen: u32,
    why: String,
    merits: Vec<Merit>,
}

#[derive(Deserialize)]
struct Idea {
    claim: String,
    prompt: String,
}

impl RecordedAsk {
    /// The step that its reply amounts to.
    pub fn step(&self) -> Result<ResearchStep> {
        let reply = self.reply.as_ref().expect("it is answered");
        if let Some(flaw) = reply.flaw {
            return Err(unusable(code(&flaw)));
        }
        let answer: Value =
            serde_json::from_str(without_code_fence(&reply.text)).map_err(unusable)?;
        match self.ask.task {
            AskTask::Propose => {
                let proposed: Proposed = serde_json::from_value(answer).map_err(unusable)?;
                Ok(ResearchStep::Cycle(proposed.into_proposal().into()))
            }
            AskTask::Review(run) | AskTask::Chair(run) => {
                Ok(ResearchStep::Review(self.review_in(&answer, run).into()))
            }
        }
    }

    /// A score that is missing lands off its scale, so that the review is refused for it.
    fn review_in(&self, answer: &Value, run: u32) -> Review {
        let scores = SCALES.map(|(name, _)| {
            let score = answer[name].as_u64().unwrap_or(u64::MAX);
            u32::try_from(score).unwrap_or(u32::MAX)
        });
        let mut lines = Vec::new();
        for comment in answer["comments"].as_array().into_iter().flatten() {
            let text = comment["text"].as_str().unwrap_or_default();
            let cites = comment["cites"].as_str().unwrap_or_default();
            lines.push(format!("{text} {cites}").replace(['\n', '\r'], " "));
        }
        Review {
            is_model: true,
            is_chair: self.ask.task == AskTask::Chair(run),
            ..Review::new(run, self.ask.model.model.clone(), scores, &lines.join("\n"))
        }
    }
}

fn unusable(flaw: impl ToString) -> Problem {
    bad_input!("ask-unusable", flaw = flaw.to_string())
}

impl Proposed {
    /// The counter-angle is the last hypothesis, and choosing 0 is choosing none.
    fn into_proposal(mut self) -> Proposal {
        let mut hypotheses = Vec::new();
        for idea in self.hypotheses {
            hypotheses.push(idea.into_hypothesis());
        }
        hypotheses.push(Hypothesis {
            counter_angle: true,
            ..self.counter_angle.into_hypothesis()
        });
        self.merits.sort();
        self.merits.dedup();
        Proposal {
            diagnosis: self.diagnosis,
            hypotheses,
            chosen: (self.chosen > 0).then_some(self.chosen),
            why: self.why,
            merits: self.merits,
            ..Proposal::default()
        }
    }
}

impl Idea {
    fn into_hypothesis(self) -> Hypothesis {
        Hypothesis {
            claim: self.claim,
            prompt: self.prompt,
            counter_angle: false,
        }
    }
}
