//! What a job's thread tells Python.

use sealbook_core::Problem;
use serde::Serialize;
use serde_json::Value;

/// The last one of a job is `Done` or `Failed`.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum JobEvent {
    Note {
        text: String,
    },
    Progress {
        step: String,
        done: usize,
        total: usize,
        waiting: Option<String>,
    },
    /// A function is to be called. `input` is JSON.
    Call {
        id: u64,
        function: String,
        input: String,
        timeout_ms: u32,
    },
    Done {
        value: Value,
    },
    Failed {
        problem: Problem,
    },
}
