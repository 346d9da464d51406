//! Which proxy a request goes through. As with curl, the variable for its scheme comes before
//! `ALL_PROXY`.

use sealbook_study::run::model::is_loopback;
use ureq::http::Uri;
use ureq::{Error, Proxy};

/// `variable` reads the environment.
pub fn proxy_for(
    address: &Uri,
    variable: impl Fn(&str) -> Option<String>,
) -> Result<Option<Proxy>, Error> {
    // A proxy cannot reach this machine's own servers.
    if address.host().is_some_and(is_loopback) {
        return Ok(None);
    }
    let either_case = |name: &str| {
        [name.to_lowercase(), name.to_owned()]
            .iter()
            .filter_map(|name| variable(name))
            .find(|value| !value.is_empty())
    };
    let names: &[&str] = match address.scheme_str() {
        // Last, since calls would otherwise leave by a way that the user has closed.
        Some("https") => &["HTTPS_PROXY", "ALL_PROXY", "HTTP_PROXY"],
        _ => &["HTTP_PROXY", "ALL_PROXY", "HTTPS_PROXY"],
    };
    let Some(named) = names.iter().find_map(|name| either_case(name)) else {
        return Ok(None);
    };
    // Only ureq's builder takes exceptions, so a stand-in is asked about them.
    let mut exceptions = Proxy::builder(ureq::ProxyProtocol::Http);
    for exception in either_case("NO_PROXY").unwrap_or_default().split(',') {
        exceptions = exceptions.no_proxy(exception.trim());
    }
    if exceptions.build()?.is_no_proxy(address) {
        return Ok(None);
    }
    Proxy::new(&named).map(Some)
}

#[test]
fn the_variable_of_the_scheme_comes_first_and_exceptions_hold() {
    let port = |address: &str, variables: &[(&str, &str)]| {
        let variable = |name: &str| {
            variables
                .iter()
                .find(|(set, _)| *set == name)
                .map(|(_, value)| value.to_string())
        };
        proxy_for(&address.parse().unwrap(), variable)
            .unwrap()
            .map(|proxy| proxy.port())
    };
    let socks = ("ALL_PROXY", "socks5://proxy.invalid:1");
    let secure = ("https_proxy", "http://proxy.invalid:2");
    assert_eq!(port("https://models.invalid/v1", &[socks, secure]), Some(2));
    assert_eq!(port("http://models.invalid/v1", &[socks, secure]), Some(1));
    assert_eq!(
        port("https://models.invalid/v1", &[socks, ("HTTPS_PROXY", "")]),
        Some(1)
    );
    assert_eq!(
        port(
            "https://models.invalid/v1",
            &[secure, ("NO_PROXY", "other, .invalid")]
        ),
        None
    );
    assert_eq!(port("https://127.0.0.1:9/v1", &[socks, secure]), None);
    assert_eq!(port("https://models.invalid/v1", &[]), None);
}
