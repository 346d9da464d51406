//! Addresses and proxies.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;

use super::*;

#[test]
fn azures_api_version_is_no_key() {
    let server = Server::new(|_| blue());
    let lab = frozen_with(
        &format!("{}?api-version=2025-04-01-preview", server.endpoint),
        "",
        |_| 0,
    );
    let job = lab
        .command("study generate s --limit 1")
        .env("SEALBOOK_API_KEY", "made-up")
        .output()
        .unwrap();
    assert!(job.status.success());
    let seen = &server.seen()[0];
    assert_eq!(
        seen.target,
        "/v1/chat/completions?api-version=2025-04-01-preview"
    );
    assert_eq!(seen.api_key.as_deref(), Some("made-up"));

    for query in [
        "2025-04-01-preview&key=secret",
        "0123456789abcdef0123456789abcdef",
    ] {
        lab.write(
            "keyed.toml",
            lab.read("plan.toml").replace("2025-04-01-preview", query),
        );
        lab.refuses(2, "study init t --plan keyed.toml", "may hold a key");
    }
}

#[test]
fn a_socks_all_proxy_does_not_hide_https_proxy() {
    let proxy = TcpListener::bind("127.0.0.1:0").unwrap();
    let socks = TcpListener::bind("127.0.0.1:0").unwrap();
    let target = TcpListener::bind("127.0.0.1:0").unwrap();
    let proxy_port = proxy.local_addr().unwrap().port();
    let socks_port = socks.local_addr().unwrap().port();
    let target_port = target.local_addr().unwrap().port();
    // This machine, by an address that is not taken for loopback, so that a proxy applies.
    let lab = frozen_with(
        &format!("https://0.0.0.0:{target_port}/v1"),
        "retries = 0\ntimeout_seconds = 20",
        |_| 0,
    );
    let (sender, asked) = std::sync::mpsc::channel();
    std::thread::spawn(move || {
        let (mut stream, _) = proxy.accept().unwrap();
        let head: Vec<String> = BufReader::new(&stream)
            .lines()
            .map(Result::unwrap)
            .take_while(|line| !line.is_empty())
            .collect();
        sender.send(head[0].clone()).unwrap();
        stream.write_all(b"HTTP/1.1 403 Forbidden\r\n\r\n").unwrap();
    });
    let mut command = lab.command("study generate s --limit 1");
    for name in ["https_proxy", "all_proxy", "no_proxy", "NO_PROXY"] {
        command.env_remove(name);
    }
    command.env("ALL_PROXY", format!("socks5://127.0.0.1:{socks_port}"));
    command.env("HTTPS_PROXY", format!("http://127.0.0.1:{proxy_port}"));
    assert_eq!(command.output().unwrap().status.code(), Some(2));
    assert_eq!(
        asked.try_recv().unwrap(),
        format!("CONNECT 0.0.0.0:{target_port} HTTP/1.1")
    );
}
