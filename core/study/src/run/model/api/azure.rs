//! Azure serves OpenAI's two APIs at addresses, and with a key header, of its own.

use super::{HttpHeader, key_header};
use crate::run::model::address;

const DOMAINS: [&str; 5] = [
    ".openai.azure.com",
    ".cognitiveservices.azure.com",
    ".services.ai.azure.com",
    ".openai.azure.us",
    ".openai.azure.cn",
];
const DEPLOYMENTS: &str = "/openai/deployments/";

/// The header that carries a key to either of OpenAI's APIs, at Azure or anywhere else.
pub(super) fn openai_headers(endpoint: &str, key: Option<&str>) -> Vec<HttpHeader> {
    let name = (has_domain(endpoint) || address::has_api_version(endpoint)).then_some("api-key");
    Vec::from_iter(key.map(|key| key_header(name, key)))
}

/// The endpoint that `/chat/completions` follows. With a dated version, each deployment has its
/// own.
pub(super) fn chat_endpoint(endpoint: &str, deployment: &str) -> String {
    if !is_resource(endpoint) {
        return endpoint.to_owned();
    }
    if !address::has_dated_version(endpoint) {
        return address::with_other_path(endpoint, "/openai/v1");
    }
    let mut path = DEPLOYMENTS.to_owned();
    for byte in deployment.bytes() {
        if byte.is_ascii_alphanumeric() || b"-_.".contains(&byte) {
            path.push(byte.into());
        } else {
            path += &format!("%{byte:02X}");
        }
    }
    address::with_other_path(endpoint, &path)
}

/// The endpoint that `/responses` follows. There the body names the deployment.
pub(super) fn responses_endpoint(endpoint: &str) -> String {
    let root = match address::path(endpoint).split_once(DEPLOYMENTS) {
        Some((before, _)) => before,
        None if is_resource(endpoint) => "",
        None => return endpoint.to_owned(),
    };
    let version = if address::has_dated_version(endpoint) {
        ""
    } else {
        "/v1"
    };
    address::with_other_path(endpoint, &format!("{root}/openai{version}"))
}

/// Whether it is a resource's address as Azure's portal shows it, which names no API yet.
fn is_resource(endpoint: &str) -> bool {
    has_domain(endpoint) && ["", "/openai"].contains(&address::path(endpoint))
}

fn has_domain(endpoint: &str) -> bool {
    let host = address::host_name(endpoint);
    DOMAINS.iter().any(|domain| host.ends_with(domain))
}
