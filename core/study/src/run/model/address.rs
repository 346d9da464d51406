//! An endpoint's address: what it may hold, and where its requests go.

use sealbook_ledger::{Result, bad_input};
use sealbook_messages::excerpt;

pub(super) const ANTHROPIC_HOST: &str = "api.anthropic.com";

/// Refuses an address that is malformed, or that could hold a key.
pub fn check_endpoint(endpoint: &str) -> Result<()> {
    check_keyless(endpoint)?;
    let has_scheme = endpoint.starts_with("https://") || endpoint.starts_with("http://");
    let is_plain = endpoint
        .bytes()
        .all(|byte| byte.is_ascii_graphic() && byte != b'\\');
    if has_scheme && is_plain && !host(endpoint).is_empty() {
        return Ok(());
    }
    Err(bad_input!(
        "endpoint-malformed",
        endpoint = excerpt(endpoint, 80)
    ))
}

/// A password or a query could hold a key, so the message does not quote the address.
pub(super) fn check_keyless(endpoint: &str) -> Result<()> {
    let (base, _) = split_api_version(endpoint);
    if base.contains(['@', '?', '#']) {
        Err(bad_input!("key-in-plan"))
    } else {
        Ok(())
    }
}

/// The endpoint may have been given with the path already.
pub(super) fn with_path(endpoint: &str, path: &str) -> String {
    let (base, query) = split_api_version(endpoint);
    let base = base.trim_end_matches('/').trim_end_matches(path);
    format!("{base}{path}{query}")
}

/// What follows the host, without the query and without a final slash.
pub(super) fn path(endpoint: &str) -> &str {
    let (base, _) = split_api_version(endpoint);
    let (_, rest) = base.split_once("://").unwrap_or_default();
    let start = rest.find('/').unwrap_or(rest.len());
    rest[start..].trim_end_matches('/')
}

/// The same host and query, with this in place of the path.
pub(super) fn with_other_path(endpoint: &str, path: &str) -> String {
    let (base, query) = split_api_version(endpoint);
    let (scheme, _) = base.split_once("://").unwrap_or_default();
    format!("{scheme}://{}{path}{query}", host(base))
}

/// Whether it names a version by its date, as Azure's addresses did before their `/v1`.
pub(super) fn has_dated_version(endpoint: &str) -> bool {
    split_api_version(endpoint).1.contains("=20")
}

pub(super) fn has_api_version(endpoint: &str) -> bool {
    !split_api_version(endpoint).1.is_empty()
}

/// In lower case, and without the port.
pub(crate) fn host_name(endpoint: &str) -> String {
    let host = host(endpoint);
    let name = match host.rsplit_once(':') {
        Some((name, port)) if port.bytes().all(|byte| byte.is_ascii_digit()) => name,
        _ => host,
    };
    name.to_ascii_lowercase()
}

/// With the port, if there is one.
fn host(endpoint: &str) -> &str {
    let (_, rest) = endpoint.split_once("://").unwrap_or_default();
    rest.split(['/', '?']).next().unwrap_or_default()
}

/// Azure's `?api-version=2024-10-21` is the one query that is known to hold no key.
fn split_api_version(endpoint: &str) -> (&str, &str) {
    let Some((base, version)) = endpoint.split_once("?api-version=") else {
        return (endpoint, "");
    };
    let date = version.strip_suffix("-preview").unwrap_or(version);
    let is_date = date.len() == "2024-10-21".len()
        && date
            .bytes()
            .all(|byte| byte.is_ascii_digit() || byte == b'-');
    if is_date || ["preview", "latest", "v1"].contains(&version) {
        endpoint.split_at(base.len())
    } else {
        (endpoint, "")
    }
}
