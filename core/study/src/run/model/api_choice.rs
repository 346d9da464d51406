//! Which API a model is called by. The plan records it, so an address is read only once, before
//! the freeze.

use super::{ApiKind, Caller, Overrides, address};
use crate::run::plan::Plan;

impl ApiKind {
    /// The API that an address stands for. `None` where it suggests none but the usual one.
    pub fn named_by(endpoint: &str) -> Option<Self> {
        let path = address::path(endpoint);
        let is_anthropic = address::host_name(endpoint) == address::ANTHROPIC_HOST
            || path.ends_with("/anthropic")
            || path.ends_with("/anthropic/v1");
        if path.ends_with("/chat/completions") {
            None
        } else if path.ends_with("/responses") {
            Some(Self::Responses)
        } else {
            (is_anthropic || path.ends_with("/messages")).then_some(Self::Messages)
        }
    }
}

/// Whether nobody can have chosen this API but the address.
fn follows_address(api: Option<ApiKind>, endpoint: &str) -> bool {
    api.unwrap_or_default() == ApiKind::named_by(endpoint).unwrap_or_default()
}

impl Caller {
    /// Writes down the API that its address stands for, unless one is chosen.
    pub fn settle_api(&mut self) {
        self.api = self.api.or(ApiKind::named_by(&self.endpoint));
    }

    /// Changes its address. An API that came from the old one comes from the new one.
    pub fn move_to(&mut self, endpoint: String) {
        if follows_address(self.api, &self.endpoint) {
            self.api = ApiKind::named_by(&endpoint);
        }
        self.endpoint = endpoint;
    }
}

impl Overrides {
    /// Changes its address, and forgets an API that came from the old one.
    pub fn move_to(&mut self, endpoint: Option<String>) {
        let old = self.endpoint.as_deref();
        if old.is_some_and(|old| follows_address(self.api, old)) {
            self.api = None;
        }
        self.endpoint = endpoint;
    }
}

impl Plan {
    /// Writes down each model's API. A condition with an address of its own takes the plan's API
    /// only if that was chosen, and the address names none.
    pub(crate) fn settle_apis(&mut self) {
        for judge in self.metrics.iter_mut().flat_map(|metric| &mut metric.judge) {
            judge.call.settle_api();
        }
        let Some(usual) = &mut self.generation else {
            return;
        };
        usual.settle_api();
        let is_of_address = usual.api.is_some() && usual.api == ApiKind::named_by(&usual.endpoint);
        let fallback = is_of_address.then_some(ApiKind::ChatCompletions);
        for condition in &mut self.conditions {
            if let Some(overrides) = &mut condition.generation
                && let Some(endpoint) = &overrides.endpoint
            {
                overrides.api = overrides.api.or(ApiKind::named_by(endpoint)).or(fallback);
            }
        }
    }
}
