//! What a user chooses for one job of calls.

use std::collections::BTreeMap;

use sealbook_ledger::{Result, bad_input, limits, refused};
use serde::{Deserialize, Serialize};

use super::{Caller, Work, check_endpoint};

/// The user's choices for one job. None of them is frozen, and none changes a request.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct JobOptions {
    pub work: Work,
    /// For each of the plan's endpoints, the address that the user has confirmed.
    pub addresses: BTreeMap<String, String>,
    /// By the plan's endpoint.
    pub keys: BTreeMap<String, String>,
    pub concurrency: u32,
    /// The most that this work may cost in the run, earlier jobs included.
    pub budget: Option<f64>,
    /// The most calls to make now.
    pub limit: Option<u32>,
}

impl JobOptions {
    pub const CONCURRENCY: u32 = 4;

    pub(super) fn key(&self, caller: &Caller) -> Option<&str> {
        self.keys
            .get(&caller.endpoint)
            .map(|key| key.trim())
            .filter(|key| !key.is_empty())
    }

    /// As a job would, for every model at these endpoints.
    pub fn check_reach(&self, endpoints: &[String]) -> Result<()> {
        let caller = |endpoint: &String| Caller {
            endpoint: endpoint.clone(),
            ..Caller::default()
        };
        Self {
            budget: None,
            ..self.clone()
        }
        .check(&endpoints.iter().map(caller).collect::<Vec<_>>())
    }

    pub(super) fn check(&self, callers: &[Caller]) -> Result<()> {
        if !(1..=limits::CONCURRENCY).contains(&self.concurrency) {
            return Err(bad_input!(
                "concurrency-out-of-range",
                limit = limits::CONCURRENCY
            ));
        }
        for caller in callers {
            let address = self.addresses.get(&caller.endpoint);
            check_endpoint(
                address
                    .ok_or_else(|| refused!("endpoint-unconfirmed", endpoint = caller.endpoint))?,
            )?;
            if self
                .key(caller)
                .is_some_and(|key| !key.bytes().all(|byte| byte.is_ascii_graphic()))
            {
                return Err(bad_input!("key-malformed"));
            }
            if self
                .budget
                .is_some_and(|budget| caller.price.is_none() || budget.is_nan() || budget < 0.0)
            {
                return Err(bad_input!("budget-unusable"));
            }
        }
        Ok(())
    }
}

/// Without the keys.
impl std::fmt::Debug for JobOptions {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter
            .debug_struct("JobOptions")
            .field("work", &self.work)
            .finish_non_exhaustive()
    }
}
