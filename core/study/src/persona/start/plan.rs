//! The plan of a lab's run, which is derived from the protocol.

use sealbook_messages::code;

use crate::fragments;
use crate::persona::round::{Arm, Round};
use crate::persona::trial::metrics;
use crate::persona::{Protocol, RunPurpose};
use crate::run::model::Caller;
use crate::run::plan::{Aspect, Condition, Contrasts, OnFailure, Plan, TextKind};
use crate::run::rating::Procedure;

/// The first replicate is the panel run's.
const STABILITY_REPLICATES: u32 = 3;

impl Protocol {
    /// What every run of a lab shares.
    pub(crate) fn plan(&self, name: &str, conditions: Vec<Condition>, model: Caller) -> Plan {
        Plan {
            title: format!("{} · {name}", self.title),
            made_up: self.made_up,
            baseline: conditions[0].name.clone(),
            conditions,
            varies: vec![Aspect::Prompt],
            generation: Some(model),
            metrics: metrics(&[]),
            on_failure: OnFailure::Null,
            private: if self.made_up {
                vec![]
            } else {
                TextKind::ALL.to_vec()
            },
            ..Plan::default()
        }
    }
}

impl Round {
    pub(super) fn plan(&self) -> Plan {
        let protocol = &self.protocol;
        let name = fragments::lab_run_name(&code(&self.purpose));
        let conditions = self.arms.iter().map(Arm::condition).collect();
        let model = Caller {
            schema: Some(protocol.confidence.schema().to_string()),
            ..protocol.model.clone()
        };
        let questions = match self.purpose {
            RunPurpose::FirstLook => vec![],
            _ => protocol.questions(),
        };
        let contrasts = if self.purpose.is_prospective() {
            Contrasts::AllPairs
        } else {
            Contrasts::Baseline
        };
        let replicates = match self.purpose {
            RunPurpose::Stability => STABILITY_REPLICATES,
            _ => 1,
        };
        Plan {
            metrics: metrics(&questions),
            contrasts,
            replicates,
            raters_per_item: protocol.raters_per_item,
            rating: Procedure {
                overlap: protocol.overlap,
                adjudicate: protocol.raters_per_item == 2,
                ..Procedure::default()
            },
            ..protocol.plan(&name, conditions, model)
        }
    }
}

impl Arm {
    fn condition(&self) -> Condition {
        Condition {
            name: self.name.clone(),
            prompt: Some(self.template()),
            ..Condition::default()
        }
    }
}
