//! One call of a system behind an HTTP address.

use std::time::Duration;

use sealbook_study::run::code::{CodeEnding, REPLY_BYTES, ServiceRequest};
use sealbook_study::run::model::Fault;

use crate::study::transport::{Outgoing, Transport};

const LONGEST_CONNECT: Duration = Duration::from_secs(10);

pub fn call(transport: &Transport, request: &ServiceRequest, timeout: Duration) -> CodeEnding {
    let headers = request.headers.iter();
    let outgoing = Outgoing {
        method: request.method,
        url: &request.url,
        headers: headers
            .map(|(name, value)| (name.as_str(), value.as_str()))
            .collect(),
        body: request.body.as_deref(),
        timeout,
        connect_timeout: Some((timeout / 2).min(LONGEST_CONNECT)),
    };
    match transport.exchange(&outgoing, REPLY_BYTES as u64) {
        Ok(incoming) => CodeEnding::Responded {
            status: incoming.status,
            retry_after: incoming.retry_after,
            body: incoming.body,
        },
        Err(Fault::TimedOut) => CodeEnding::TimedOut,
        Err(Fault::Dropped(cause)) => CodeEnding::Lost(cause),
        Err(Fault::Unreachable(cause) | Fault::Blocked(cause)) => CodeEnding::Unreachable(cause),
        Err(Fault::Untrusted(cause)) => CodeEnding::CannotStart(cause),
    }
}
