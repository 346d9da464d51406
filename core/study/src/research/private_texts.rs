//! Which texts of a goal's, a review's or a governance step are private. A field that is bound to
//! `_` is public.

use sealbook_ledger::versions::RulesVersion;
use sealbook_ledger::{Private, Redact, Terms};

use super::review::Comment;
use super::{
    Ask, AskReply, CaseSplit, Criterion, CyclePlan, Goal, Handoff, Hypothesis, Memory, Override,
    OverrideChange, Policy, Proposal, ResearchStep, Review,
};
use crate::run::model::Caller;

impl Redact for ResearchStep {
    /// Whatever could quote a prompt, a case or an output. People are pseudonyms by now.
    fn private_texts(&mut self, terms: Terms) -> Vec<Private<'_>> {
        let SortedTexts { always, from_v2 } = sort_texts(self);
        let mut texts: Vec<Private> = always.into_iter().map(Private::text).collect();
        if terms.rules >= RulesVersion::V2 {
            texts.extend(from_v2);
        }
        texts
    }
}

/// A step's private texts, by the version of the rules from which they are private.
#[derive(Default)]
struct SortedTexts<'a> {
    always: Vec<&'a mut String>,
    from_v2: Vec<Private<'a>>,
}

fn sort_texts(step: &mut ResearchStep) -> SortedTexts<'_> {
    let mut sorted = SortedTexts::default();
    let SortedTexts { always, from_v2 } = &mut sorted;
    match step {
        ResearchStep::Goal {
            goal,
            draft: _,
            parts: _,
        } => {
            let Goal {
                notes,
                proposer,
                reviewers,
                chair,
                outcome: _,
                verification: _,
                constraints: _,
                boundaries: _,
                iteration_policy: _,
                blocked_condition: _,
                caps: _,
                held_out: _,
                text_limit: _,
            } = &mut **goal;
            always.push(notes);
            from_v2.extend(
                proposer
                    .iter_mut()
                    .chain(reviewers)
                    .chain(chair)
                    .flat_map(Caller::private_texts),
            );
        }
        ResearchStep::Cycle(proposal) => always.extend(proposal.texts_mut()),
        ResearchStep::Ask(ask) => {
            let Ask {
                request,
                model,
                task: _,
            } = &mut **ask;
            always.push(request);
            from_v2.extend(model.private_texts());
        }
        ResearchStep::Reply(AskReply {
            text,
            flaw: _,
            model: _,
            input_tokens: _,
            output_tokens: _,
        })
        | ResearchStep::Invite {
            packet: text,
            run: _,
            reviewer: _,
        }
        | ResearchStep::Discard { reason: text }
        | ResearchStep::Block {
            reason: text,
            cycle: _,
        }
        | ResearchStep::End {
            reason: text,
            ending: _,
        } => always.push(text),
        ResearchStep::Review(review) => {
            let Review {
                comments,
                run: _,
                reviewer: _,
                is_model: _,
                is_chair: _,
                scores: _,
            } = &mut **review;
            always.extend(comments.iter_mut().map(|Comment { text, cites: _ }| text));
        }
        ResearchStep::Handoff(handoff) => {
            // The gate matches handoffs by `what`.
            let Handoff {
                provenance,
                status,
                version,
                open_issues,
                reasons,
                what: _,
                run: _,
                event: _,
                from: _,
                by: _,
                accepted: _,
            } = &mut **handoff;
            let issues = open_issues.iter_mut().flatten();
            from_v2.extend(
                [provenance, status, version, reasons]
                    .into_iter()
                    .chain(issues)
                    .map(Private::text),
            );
        }
        ResearchStep::Override(overruling) => {
            let Override {
                why,
                change,
                by: _,
                policy_version: _,
            } = &mut **overruling;
            let (OverrideChange::Gate { run: _, status: _ }
            | OverrideChange::Frame { mode: _, risk: _ }
            | OverrideChange::Policy(_)
            | OverrideChange::Pi(_)) = change;
            from_v2.push(Private::text(why));
        }
        ResearchStep::Decide {
            why: text,
            run: _,
            decision: _,
            by: _,
        }
        | ResearchStep::Resolve {
            note: text,
            alert: _,
            by: _,
        } => {
            from_v2.push(Private::text(text));
        }
        ResearchStep::Iterate
        | ResearchStep::Confirm { cycle: _ }
        | ResearchStep::Appoint {
            pi: _,
            purpose: _,
            non_goals: _,
        }
        | ResearchStep::Frame { mode: _, risk: _ }
        | ResearchStep::Assign { name: _, duty: _ }
        | ResearchStep::Gate { run: _, owner: _ }
        | ResearchStep::Checked {
            run: _,
            failed: _,
            incomplete: _,
        }
        | ResearchStep::Finding {
            statement: _,
            curator: _,
            sources: _,
        }
        | ResearchStep::Reuse(_)
        | ResearchStep::Replace {
            run: _,
            judge: _,
            scorer: _,
        } => {}
    }
    sorted
}

impl Proposal {
    pub(super) fn texts_mut(&mut self) -> Vec<&mut String> {
        let Self {
            diagnosis,
            why,
            hypotheses,
            plan,
            chosen: _,
            merits: _,
        } = self;
        let mut texts = vec![diagnosis, why];
        for Hypothesis {
            claim,
            prompt,
            counter_angle: _,
        } in hypotheses
        {
            texts.extend([claim, prompt]);
        }
        texts.extend(plan.texts_mut());
        texts
    }
}

impl CyclePlan {
    /// Its texts, in the order of their fields.
    pub fn texts_mut(&mut self) -> [&mut String; 6] {
        let Self {
            outcome,
            verification,
            constraints,
            boundaries,
            iteration_policy,
            blocked_condition,
            calls: _,
        } = self;
        [
            outcome,
            verification,
            constraints,
            boundaries,
            iteration_policy,
            blocked_condition,
        ]
    }
}

// These are public as a whole. A part's roster has pseudonyms wherever cases are private. The
// patterns stop compiling when a field is added, so that somebody decides about that one too.
const _: fn(CaseSplit, Criterion, Policy, Memory) =
    |CaseSplit {
         roster: _,
         labels: _,
     },
     Criterion {
         metric: _,
         at_least: _,
         at_most: _,
         beats_baseline: _,
         ece_at_most: _,
         confidence: _,
     },
     Policy {
         agreement_floor: _,
         review_floor: _,
         replacement_floor: _,
         stale_days: _,
         case_uses: _,
         non_goals: _,
     },
     Memory {
         statement: _,
         study: _,
         origin: _,
         seq: _,
         sources: _,
         gate: _,
         decision: _,
         made_up: _,
     }| {};
