//! Sending one request to a model server.

use std::io::{self, Read};
use std::time::Duration;

use sealbook_core::limits;
use sealbook_core::run::model::{Fault, Request, Response};
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Error};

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

    pub fn send(&self, request: &Request) -> Result<Response, Fault> {
        let mut post = self.0.post(&request.url).content_type("application/json");
        if let Some(authorization) = &request.authorization {
            post = post.header("Authorization", authorization);
        }
        let is_local = post.uri_ref().and_then(|uri| uri.host()).is_some_and(is_loopback);
        let config = post.config().timeout_global(Some(Duration::from_millis(request.timeout_ms.into())));
        let post = if is_local { config.proxy(None) } else { config }.build();
        let response = post.send(&request.body).map_err(fault)?;

        let status = response.status().as_u16();
        let retry_after =
            response.headers().get("Retry-After").and_then(|value| value.to_str().ok()).map(str::to_owned);
        let mut bytes = Vec::new();
        let mut body = response.into_body().into_reader().take(limits::RESPONSE_BYTES);
        body.read_to_end(&mut bytes).map_err(|error| fault(error.into()))?;
        Ok(Response { status, retry_after, body: String::from_utf8_lossy(&bytes).into_owned() })
    }
}

/// A proxy cannot reach this machine's own servers.
fn is_loopback(host: &str) -> bool {
    host == "localhost" || host.trim_matches(['[', ']']).parse().is_ok_and(|ip: std::net::IpAddr| ip.is_loopback())
}

fn fault(error: Error) -> Fault {
    use io::ErrorKind::{BrokenPipe, ConnectionAborted, ConnectionReset, UnexpectedEof};
    match error {
        Error::Timeout(_) => Fault::TimedOut,
        Error::Io(error)
            if matches!(error.kind(), BrokenPipe | ConnectionAborted | ConnectionReset | UnexpectedEof) =>
        {
            Fault::Dropped(error.to_string())
        }
        Error::Io(error) => Fault::Unreachable(error.to_string()),
        other => Fault::Unreachable(other.to_string()),
    }
}
