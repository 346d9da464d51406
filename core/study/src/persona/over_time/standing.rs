//! How far unseen cases support a version of the rules.

use sealbook_ledger::choices;

use crate::persona::iteration::{Candidate, Fate, Iteration};
use crate::persona::round::Round;
use crate::persona::{LabWithRuns, RunPurpose};
use crate::run::analysis::Evidence;

choices! {
    /// The status of a version of the rules.
    pub enum RuleStanding {
        DevOnly, Provisional, SupportedOnFrozenUnseenSet, Inconclusive, Rejected,
    }
}

impl LabWithRuns<'_> {
    /// A candidate's status. One that fell or was vetoed is rejected.
    pub fn candidate_standing(self, iteration: &Iteration, candidate: &Candidate) -> RuleStanding {
        match self.fate(iteration, &candidate.edit.slot) {
            Fate::Fell | Fate::Vetoed => RuleStanding::Rejected,
            _ => self.standing(&candidate.version.name),
        }
    }

    /// A version's status. Only a final test on clean cases can say more than `provisional`.
    pub fn standing(self, version: &str) -> RuleStanding {
        let tests = self.rounds().filter(|round| {
            round.purpose.is_prospective() && round.tested_arm().version_name() == version
        });
        let final_test = tests
            .clone()
            .find(|round| round.purpose == RunPurpose::Final);
        if let Some(round) = final_test
            && self.is_still_final()
        {
            return self.standing_by_final_test(round, version);
        }

        let gains = tests.map(|round| self.block_gain(round));
        match gains.reduce(|sum, gain| sum + gain) {
            None => RuleStanding::DevOnly,
            Some(gain) if gain > 0.0 => RuleStanding::Provisional,
            Some(_) => RuleStanding::Inconclusive,
        }
    }

    /// P0 is held against the baseline, and any other version against P0.
    fn standing_by_final_test(self, round: &Round, version: &str) -> RuleStanding {
        let reference = if version == self.lab.seed.name {
            round.baseline_arm()
        } else {
            round.earlier_arm()
        };
        let results = self.run(round.run).results().expect("it is evaluated");
        let contrast = results.contrasts.iter().find(|contrast| {
            contrast.metric == results.primary
                && contrast.baseline == reference.name
                && contrast.candidate == round.tested_arm().name
        });
        let established = contrast.filter(|contrast| contrast.is_established());
        match established.and_then(|contrast| contrast.mean_diff) {
            None => RuleStanding::Inconclusive,
            Some(gain) if gain < 0.0 => RuleStanding::Rejected,
            Some(_) if results.evidence == Evidence::Preregistered => {
                RuleStanding::SupportedOnFrozenUnseenSet
            }
            Some(_) => RuleStanding::Provisional,
        }
    }

    /// False once the rules have changed, or candidates or a rewrite have been run, after the final
    /// test.
    pub fn is_still_final(self) -> bool {
        let Some(final_test) = self.final_round() else {
            return true;
        };
        let was_tuned_after = self.lab.rounds.iter().any(|round| {
            round.run > final_test.run
                && matches!(round.purpose, RunPurpose::Screen | RunPurpose::Rewrite)
        });
        !was_tuned_after && final_test.tested_arm().version_name() == self.lab.current.name
    }
}
