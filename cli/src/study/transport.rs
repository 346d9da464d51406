//! Sending one request to a model server.

use std::io::{self, Read};
use std::time::Duration;

use sealbook_ledger::limits;
use sealbook_study::run::model::{Fault, HttpRequest, Response};
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Error};

use super::proxy::proxy_for;

#[derive(Clone)]
pub struct Transport(Agent);

impl Transport {
    pub fn new(connections: u32) -> Self {
        let tls = TlsConfig::builder().root_certs(RootCerts::PlatformVerifier);
        let config = Agent::config_builder()
            .tls_config(tls.build())
            .http_status_as_error(false)
            // A redirect would take the cases to an address that nobody confirmed.
            .max_redirects(0)
            .max_idle_connections(connections as usize)
            .max_idle_connections_per_host(connections as usize)
            .user_agent(concat!("sealbook/", env!("CARGO_PKG_VERSION")));
        Self(config.build().into())
    }

    pub fn send(&self, request: &HttpRequest) -> Result<Response, Fault> {
        let mut post = self.0.post(&request.url).content_type("application/json");
        for (name, value) in &request.headers {
            post = post.header(*name, value);
        }
        let proxy = match post.uri_ref() {
            Some(address) => proxy_for(address, |name| std::env::var(name).ok()).map_err(fault)?,
            None => None,
        };
        let timeout = Duration::from_millis(request.timeout_ms.into());
        let post = post
            .config()
            .timeout_global(Some(timeout))
            .proxy(proxy)
            .build();
        let response = post.send(&request.body).map_err(fault)?;

        let status = response.status().as_u16();
        let retry_after = response
            .headers()
            .get("Retry-After")
            .and_then(|value| value.to_str().ok())
            .map(str::to_owned);
        let mut bytes = Vec::new();
        let mut body = response
            .into_body()
            .into_reader()
            .take(limits::RESPONSE_BYTES);
        body.read_to_end(&mut bytes)
            .map_err(|error| fault(error.into()))?;
        Ok(Response {
            status,
            retry_after,
            body: String::from_utf8_lossy(&bytes).into_owned(),
        })
    }
}

fn fault(error: Error) -> Fault {
    use io::ErrorKind::{BrokenPipe, ConnectionAborted, ConnectionReset, UnexpectedEof};
    match error {
        Error::Timeout(_) => Fault::TimedOut,
        Error::Io(error)
            if matches!(
                error.kind(),
                BrokenPipe | ConnectionAborted | ConnectionReset | UnexpectedEof
            ) =>
        {
            Fault::Dropped(error.to_string())
        }
        // rustls's error comes inside an I/O error, which keeps only its words.
        error if error.to_string().contains("invalid peer certificate") => {
            Fault::Untrusted(error.to_string())
        }
        Error::Io(error) => Fault::Unreachable(error.to_string()),
        other => Fault::Unreachable(other.to_string()),
    }
}

#[test]
fn a_certificate_that_is_not_trusted_is_not_a_server_that_is_down() {
    let of = |words: &str| fault(Error::Io(io::Error::new(io::ErrorKind::InvalidData, words)));
    assert!(matches!(
        of("invalid peer certificate: UnknownIssuer"),
        Fault::Untrusted(_)
    ));
    assert!(matches!(of("connection refused"), Fault::Unreachable(_)));
}
