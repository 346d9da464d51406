//! A field that a metric reads and no output has, most likely for a slip of the pen.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use crate::run::plan::Plan;
use crate::run::{Output, OutputStatus};

/// A metric whose every score would be null.
pub(crate) struct AbsentField {
    pub metric: String,
    pub field: String,
    /// The fields that the outputs do have.
    pub known: Vec<String>,
}

impl Plan {
    /// The first such field. `None` also if none of the outputs is usable.
    pub(crate) fn absent_field(
        &self,
        outputs: impl Iterator<Item = Output>,
    ) -> Option<AbsentField> {
        if self.metrics.iter().all(|metric| metric.field.is_none()) {
            return None;
        }
        let mut usable = outputs
            .filter(|output| output.status == OutputStatus::Ok)
            .peekable();
        usable.peek()?;
        let known: BTreeSet<String> = usable.flat_map(field_names).collect();
        self.metrics.iter().find_map(|metric| {
            let field = metric.field.as_ref()?;
            (!known.contains(field)).then(|| AbsentField {
                metric: metric.name.clone(),
                field: field.clone(),
                known: known.iter().cloned().collect(),
            })
        })
    }
}

/// Its named fields, and the keys of an answer that is a JSON object.
fn field_names(output: Output) -> Vec<String> {
    let answer = output.text.unwrap_or_default();
    let of_answer: BTreeMap<String, Value> = serde_json::from_str(&answer).unwrap_or_default();
    let mut names: Vec<String> = of_answer.into_keys().collect();
    if let Some(conversation) = output.conversation {
        names.extend(conversation.fields.keys().cloned());
    }
    names
}
