//! What a user chooses for one job of calls.

use std::collections::BTreeMap;

use sealbook_ledger::{Result, bad_input, limits, refused};
use serde::{Deserialize, Serialize};

use super::{Caller, Work, address, check_endpoint, may_get_key};

/// The user's choices for one job. None of them is frozen, and none changes a request.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct JobOptions {
    /// The kind of call to make.
    pub work: Work,
    /// For each of the plan's endpoints, the address that the user has confirmed.
    pub addresses: BTreeMap<String, String>,
    /// By the plan's endpoint.
    pub keys: BTreeMap<String, String>,
    /// The hosts that may get a key over plain `http`, as this machine always may.
    pub http_hosts: Vec<String>,
    /// The most calls that are out at once.
    pub concurrency: u32,
    /// The most that this work may cost in the run, earlier jobs included.
    pub budget: Option<f64>,
    /// The most calls to make now.
    pub limit: Option<u32>,
}

impl JobOptions {
    /// The concurrency, unless another is chosen.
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
        let callers: Vec<Caller> = endpoints.iter().map(caller).collect();
        let without_budget = Self {
            budget: None,
            ..self.clone()
        };
        without_budget.check(&callers)
    }

    pub(super) fn check(&self, callers: &[Caller]) -> Result<()> {
        if !(1..=limits::CONCURRENCY).contains(&self.concurrency) {
            return Err(bad_input!(
                "concurrency-out-of-range",
                limit = limits::CONCURRENCY
            ));
        }
        for caller in callers {
            self.check_caller(caller)?;
        }
        Ok(())
    }

    fn check_caller(&self, caller: &Caller) -> Result<()> {
        let Some(address) = self.addresses.get(&caller.endpoint) else {
            return Err(refused!("endpoint-unconfirmed", endpoint = caller.endpoint));
        };
        check_endpoint(address)?;
        if let Some(key) = self.key(caller)
            && !key.bytes().all(|byte| byte.is_ascii_graphic())
        {
            return Err(bad_input!("key-malformed"));
        }
        if self.key(caller).is_some() && !may_get_key(address, &self.http_hosts) {
            let host = address::host_name(address);
            return Err(refused!("key-unencrypted", endpoint = address, host = host));
        }
        if let Some(budget) = self.budget
            && (caller.price.is_none() || budget.is_nan() || budget < 0.0)
        {
            return Err(bad_input!("budget-unusable"));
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
