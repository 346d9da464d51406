//! Where a key may be sent, and under which names the services' own keys are kept.

use std::net::IpAddr;

use super::address;

/// Whether whatever is sent to this address could be read on its way: it is plain `http`, and does
/// not stay on this machine.
pub fn is_unencrypted(endpoint: &str) -> bool {
    !endpoint.starts_with("https://") && !is_loopback(&address::host_name(endpoint))
}

/// Whether a host's name or number, without a port, means this machine.
pub fn is_loopback(host: &str) -> bool {
    let number = host.trim_matches(['[', ']']).parse::<IpAddr>();
    host.eq_ignore_ascii_case("localhost") || number.is_ok_and(|number| number.is_loopback())
}

/// Whether a key may go to this address. `http_hosts` are those that the user trusts the way to.
pub fn may_get_key(endpoint: &str, http_hosts: &[String]) -> bool {
    let host = address::host_name(endpoint);
    let is_trusted = |trusted: &String| trusted.eq_ignore_ascii_case(&host);
    !is_unencrypted(endpoint) || http_hosts.iter().any(is_trusted)
}

/// The environment variable in which the makers of this endpoint's service keep its key.
///
/// Anybody can rent an address at Azure, so only the user's own, `azure_endpoint`, has one.
pub fn service_key_variable(endpoint: &str, azure_endpoint: Option<&str>) -> Option<&'static str> {
    if !endpoint.starts_with("https://") {
        return None;
    }
    let host = address::host_name(endpoint);
    match host.as_str() {
        address::ANTHROPIC_HOST => Some("ANTHROPIC_API_KEY"),
        "api.openai.com" => Some("OPENAI_API_KEY"),
        _ if azure_endpoint.is_some_and(|known| address::host_name(known) == host) => {
            Some("AZURE_OPENAI_API_KEY")
        }
        _ => None,
    }
}
