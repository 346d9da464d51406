//! The numbers of the context policy, and the id that they give it.

use sealbook_ledger::{Hash, Result, bad_input, strict};
use sealbook_messages::excerpt;
use serde::Serialize;

use super::tokens;

const YEAR_SECONDS: u32 = 366 * 86_400;
const MOST_TOKENS: u32 = 10_000_000;

strict! {
    /// The numbers by which a chat is cut into scenes, replies and contexts.
    #[serde(default)]
    pub struct ContextPolicy {
        /// A longer silence starts a new scene.
        pub gap_seconds: u32,
        /// A text at most so long after the person's last continues the burst.
        pub burst_seconds: u32,
        /// The most tokens that a context may have.
        pub max_tokens: u32,
        /// The name of the tokenizer that counts them.
        pub tokenizer: String,
        /// The SHA-256 of the tokenizer's table.
        pub revision: String,
    }
}

impl Default for ContextPolicy {
    fn default() -> Self {
        let tokenizer = tokens::NAME.to_owned();
        let revision = tokens::REVISION.to_owned();
        Self {
            gap_seconds: 1800,
            burst_seconds: 60,
            max_tokens: 4096,
            tokenizer,
            revision,
        }
    }
}

impl ContextPolicy {
    /// The id under which the policy is recorded.
    pub fn id(&self) -> String {
        policy_id("CP-01", self)
    }

    /// Refuses an unknown tokenizer, and numbers that are out of range.
    pub fn check(&self) -> Result<()> {
        if self.tokenizer != tokens::NAME || self.revision != tokens::REVISION {
            let name = excerpt(&self.tokenizer, 40);
            let revision = excerpt(&self.revision, 64);
            return Err(bad_input!(
                "chat-tokenizer-unknown",
                name = name,
                revision = revision,
                known = tokens::NAME
            ));
        }
        if !(1..=MOST_TOKENS).contains(&self.max_tokens) {
            return Err(bad_input!("chat-tokens-range", most = MOST_TOKENS));
        }
        if !(1..=YEAR_SECONDS).contains(&self.gap_seconds) {
            return Err(bad_input!("chat-gap-range"));
        }
        if self.burst_seconds > self.gap_seconds {
            return Err(bad_input!(
                "chat-burst-range",
                burst = self.burst_seconds,
                gap = self.gap_seconds
            ));
        }
        Ok(())
    }
}

/// Makes a policy's id from its name and the hash of its numbers. The bare name is kept for the
/// default numbers.
pub fn policy_id<T: Serialize + Default + PartialEq>(name: &str, policy: &T) -> String {
    if *policy == T::default() {
        name.to_owned()
    } else {
        format!("{name}+{}", Hash::of_json(policy).short())
    }
}
