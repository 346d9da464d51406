//! What Sealbook adds to a step before it is recorded.

use std::collections::BTreeMap;

use sealbook_ledger::{Hash, Result};

use super::{CaseSplit, Proposal, ResearchPhrasebook, ResearchStep, StudyRecords, is_blank};
use crate::notice::Notice;

/// Stages the labels of some cases as a secret, if they have any.
pub(crate) type Sealer<'a> =
    &'a mut dyn FnMut(&crate::run::Run, &BTreeMap<String, Option<String>>) -> Result<Option<Hash>>;

impl StudyRecords<'_> {
    /// Returns what to tell the user. The step's people are pseudonyms by now.
    pub(crate) fn fill(
        self,
        step: &mut ResearchStep,
        phrasebook: &dyn ResearchPhrasebook,
        seal_labels: Sealer,
    ) -> Result<Vec<Notice>> {
        match step {
            ResearchStep::Goal { goal, draft, parts } if self.research.goal.is_none() => {
                goal.check()?;
                let template = self
                    .lab
                    .is_none()
                    .then(|| self.template(*draft))
                    .transpose()?;
                let template = template.as_ref();
                *draft = template.map(|run| run.id);
                let part = |roster| {
                    Ok(CaseSplit {
                        labels: template.map_or(Ok(None), |run| seal_labels(run, &roster))?,
                        roster,
                    })
                };
                *parts = self
                    .split(goal, *draft)?
                    .into_iter()
                    .map(part)
                    .collect::<Result<_>>()?;
                let (tuning, held): (usize, usize) = (
                    parts[0].roster.len(),
                    parts[1..].iter().map(|own| own.roster.len()).sum(),
                );
                let unused = template
                    .filter(|run| run.plan.conditions.len() > 1)
                    .map(|run| Notice::GoalBaseline {
                        baseline: run.plan.baseline.clone(),
                    });
                let split = Notice::GoalSplit {
                    tuning,
                    held,
                    slices: parts.len() - 1,
                };
                return Ok([split].into_iter().chain(unused).collect());
            }
            ResearchStep::Cycle(proposal) => self.complete(proposal, phrasebook)?,
            ResearchStep::Ask(ask) => {
                super::ask::check_model(&ask.model)?;
                let (request, schema) = self.request(ask.task, &ask.model.model, phrasebook)?;
                ask.request = request;
                ask.model.schema = Some(schema.to_string());
            }
            ResearchStep::Invite {
                run,
                reviewer,
                packet,
            } => *packet = self.review_packet(*run, reviewer, phrasebook)?.to_json(),
            ResearchStep::Handoff(handoff) => handoff.describe_event(self)?,
            ResearchStep::Resolve { alert, .. } => self.check_alert(alert)?,
            _ => {}
        }
        Ok(vec![])
    }

    fn complete(self, proposal: &mut Proposal, phrasebook: &dyn ResearchPhrasebook) -> Result<()> {
        let frozen = self.goal()?;
        let claim = proposal
            .choice()
            .map_or(&proposal.why, |own| &own.claim)
            .clone();
        let goal = &frozen.goal;
        let rubric = phrasebook.demands(goal, frozen.alpha).join("; ");
        let usual = [
            &claim,
            &rubric,
            &goal.constraints,
            &goal.boundaries,
            &goal.iteration_policy,
            &goal.blocked_condition,
        ];
        let blank = proposal
            .plan
            .texts_mut()
            .into_iter()
            .zip(usual)
            .filter(|(text, _)| is_blank(text));
        for (text, usual) in blank {
            text.clone_from(usual);
        }
        let run = proposal
            .choice()
            .filter(|_| frozen.template.is_some())
            .map(|own| frozen.experiment(0, 0, (&own.claim, Some(own.prompt.clone()))));
        proposal
            .plan
            .calls
            .get_or_insert(run.transpose()?.map_or(0, |run| run.most_calls() as u32));
        Ok(())
    }
}
