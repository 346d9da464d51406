//! What makes a plan's model settings valid, and the check that conditions differ only where the
//! plan says.

use std::collections::BTreeSet;

use sealbook_ledger::versions::Versions;
use sealbook_ledger::{Problem, Result, bad_input, limits};
use sealbook_messages::excerpt;
use serde_json::Value;

use super::address::{check_endpoint, check_keyless};
use super::request::generation_messages;
use super::{Caller, Judge, schema};
use crate::fragments;
use crate::run::plan::{Aspect, Plan, Scorer};

/// Request fields that Sealbook sets itself, or that would give other than one whole reply.
const RESERVED: [&str; 10] = [
    "model",
    "messages",
    "temperature",
    "seed",
    "max_tokens",
    "max_completion_tokens",
    "response_format",
    "n",
    "stream",
    "best_of",
];

/// One field in which a candidate's requests differ from the baseline's.
pub(crate) struct SettingDifference {
    pub aspect: Aspect,
    pub candidate: String,
    pub field: String,
    pub values: [Value; 2],
}

impl Plan {
    pub(crate) fn model_problems(&self) -> Vec<Problem> {
        let overrides = self
            .conditions
            .iter()
            .any(|condition| condition.generation.is_some());
        let is_measured = self
            .metrics
            .iter()
            .any(|metric| metric.scorer.measures_calls());
        let callers = || {
            self.conditions
                .iter()
                .filter_map(|condition| self.caller(condition))
        };
        let lacks_price = callers().any(|caller| caller.price.is_none());
        let own = [
            (self.generation.is_none() && (overrides || is_measured))
                .then(|| bad_input!("plan-needs-generation")),
            (lacks_price && self.metrics_scored_by(Scorer::Cost).next().is_some())
                .then(|| bad_input!("plan-needs-price")),
        ];
        let of_conditions = callers()
            .find_map(|caller| caller.check().err())
            .map(|found| found.at(&fragments::generation_settings()));
        let of_judges = self.judges().filter_map(|(metric, judge)| {
            Some(
                judge
                    .check()
                    .err()?
                    .at(&fragments::metric(&self.metrics[metric].name)),
            )
        });
        own.into_iter()
            .flatten()
            .chain(of_conditions)
            .chain(of_judges)
            .chain(self.unplanned_differences())
            .collect()
    }

    fn unplanned_differences(&self) -> Vec<Problem> {
        let mut seen = BTreeSet::new();
        let unplanned = self
            .request_differences()
            .into_iter()
            .filter(|found| !self.varies.contains(&found.aspect));
        let problem = |SettingDifference {
                           aspect,
                           candidate,
                           field,
                           values,
                       }| {
            let [theirs, own] = values.map(|value: Value| excerpt(&value.to_string(), 120));
            let aspect = sealbook_messages::code(&aspect);
            bad_input!(
                "requests-differ",
                candidate = candidate,
                field = field,
                own = own,
                theirs = theirs,
                aspect = aspect
            )
        };
        unplanned
            .filter(|found| seen.insert(found.field.clone()))
            .map(problem)
            .collect()
    }

    /// Compares the requests with their slots unfilled. A case fills every condition's slots alike,
    /// so whatever is the same here is the same, byte for byte, on every case.
    pub(crate) fn request_differences(&self) -> Vec<SettingDifference> {
        let fields = |condition| {
            let caller = self.caller(condition)?;
            let messages = generation_messages(condition, |name| format!("{{{{{name}}}}}"));
            // Conditions share their schema, so no version of the rules makes them differ.
            let mut body = caller.request(messages, 1, Versions::CURRENT.rules);
            body["endpoint"] = caller.endpoint.into();
            Some(body)
        };
        let baseline = self
            .conditions
            .iter()
            .find(|condition| condition.name == self.baseline)
            .and_then(fields);
        let mut found = Vec::new();
        for (condition, theirs) in self.conditions.iter().zip(baseline.iter().cycle()) {
            let own = fields(condition).unwrap_or_default();
            let names: BTreeSet<&String> = [theirs, &own]
                .into_iter()
                .filter_map(Value::as_object)
                .flat_map(|body| body.keys())
                .collect();
            found.extend(
                names
                    .into_iter()
                    .filter(|name| own[name] != theirs[name])
                    .map(|name| SettingDifference {
                        aspect: match name.as_str() {
                            "messages" => Aspect::Prompt,
                            "model" | "endpoint" => Aspect::Model,
                            _ => Aspect::Settings,
                        },
                        candidate: condition.name.clone(),
                        field: name.clone(),
                        values: [theirs[name].clone(), own[name].clone()],
                    }),
            );
        }
        // A withheld or unwritten prompt cannot be compared.
        let has_prompts = self
            .conditions
            .iter()
            .all(|condition| condition.prompt.is_some());
        found.retain(|found| has_prompts || found.aspect != Aspect::Prompt);
        found
    }

    /// Even a draft is recorded, so this holds from the first event on.
    pub(crate) fn check_callers_recordable(&self) -> Result<()> {
        let own = self
            .conditions
            .iter()
            .flat_map(|condition| condition.generation.clone())
            .map(|own| Caller {
                endpoint: own.endpoint.unwrap_or_default(),
                temperature: own.temperature,
                extra: own.extra,
                price: own.price,
                ..Caller::default()
            });
        let judges = self.judges().map(|(_, judge)| judge.call.clone());
        own.chain(self.generation.clone())
            .chain(judges)
            .try_for_each(|caller| caller.check_recordable())
    }
}

impl Caller {
    pub(crate) fn check_recordable(&self) -> Result<()> {
        let prices = self
            .price
            .into_iter()
            .flat_map(|price| [price.input, price.output]);
        let mut numbers = prices
            .chain(self.temperature)
            .chain([self.backoff_seconds, self.timeout_seconds]);
        if !numbers.all(|number| (0.0..=1e6).contains(&number)) {
            return Err(bad_input!("model-number-out-of-range"));
        }
        let extra = self
            .extra
            .as_deref()
            .unwrap_or_default()
            .to_lowercase()
            .replace(['_', '-'], "");
        if ["apikey", "authorization"]
            .iter()
            .any(|name| extra.contains(name))
        {
            return Err(bad_input!("key-in-plan"));
        }
        check_keyless(&self.endpoint)
    }

    pub fn check(&self) -> Result<()> {
        check_endpoint(&self.endpoint)?;
        if self.model.trim().is_empty() {
            return Err(bad_input!("plan-setting-missing", setting = "model"));
        }
        if self.output_budget() == 0 || self.timeout_seconds == 0.0 {
            return Err(bad_input!(
                "plan-zero",
                setting = if self.output_budget() == 0 {
                    "max_tokens"
                } else {
                    "timeout_seconds"
                }
            ));
        }
        if self.retries > limits::RETRIES {
            return Err(bad_input!("too-many-retries", limit = limits::RETRIES));
        }
        if let Some(name) = object("extra", &self.extra)?
            .iter()
            .flat_map(|fields| fields.keys())
            .find(|name| RESERVED.contains(&name.as_str()))
        {
            return Err(bad_input!("extra-reserved", field = name));
        }
        object("schema", &self.schema)?.map_or(Ok(()), |schema| schema::check(&schema.into()))
    }
}

impl Judge {
    fn check(&self) -> Result<()> {
        match self.runs {
            _ if self.call.schema.is_some() => Err(bad_input!(
                "plan-setting-unused",
                setting = "schema",
                scorer = "judge"
            )),
            _ if self.prompt.trim().is_empty() => {
                Err(bad_input!("plan-setting-missing", setting = "judge.prompt"))
            }
            runs if !(1..=limits::JUDGE_RUNS).contains(&runs) => {
                Err(bad_input!("judge-runs", limit = limits::JUDGE_RUNS))
            }
            _ => self.call.check(),
        }
    }
}

/// A setting that is written as a JSON object.
pub(super) fn object(
    setting: &str,
    text: &Option<String>,
) -> Result<Option<serde_json::Map<String, Value>>> {
    let read = |text: &String| {
        sealbook_ledger::json::parse(text.as_bytes()).and_then(sealbook_ledger::json::typed)
    };
    text.as_ref().map(read).transpose().map_err(|problem| {
        bad_input!(
            "setting-not-json",
            setting = setting,
            cause = problem.message
        )
    })
}
