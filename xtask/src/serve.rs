//! A static server for dist/, on loopback only.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use tiny_http::{Header, Request, Response, Server};

use crate::shell::root;

/// Fixed, because a browser's storage belongs to the port too.
pub const PORT: u16 = 8417;

pub fn forever(port: u16) -> Result<()> {
    let server = bind(port)?;
    eprintln!("\nSealbook is at http://127.0.0.1:{port}/ (Ctrl+C stops it)");
    server
        .incoming_requests()
        .for_each(|request| respond(&root().join("dist"), request));
    Ok(())
}

/// Serves on a free port until this program ends. The address has a sub-path, as many static hosts give.
pub fn in_background(site: PathBuf) -> Result<String> {
    let server = bind(0)?;
    let address = format!("http://{}/some/folder/", server.server_addr());
    std::thread::spawn(move || {
        server
            .incoming_requests()
            .for_each(|request| respond(&site, request))
    });
    Ok(address)
}

fn bind(port: u16) -> Result<Server> {
    Server::http(("127.0.0.1", port))
        .map_err(|error| anyhow!("cannot serve on port {port}: {error}"))
}

fn respond(site: &Path, request: Request) {
    let path = site.join(file_name(request.url()));
    let header = |name: &str, value: &str| Header::from_bytes(name, value).expect("ASCII");
    let kind = header(
        "Content-Type",
        mime_guess::from_path(&path)
            .first_or_octet_stream()
            .as_ref(),
    );
    // A browser that closes the connection early is no fault of the server's.
    let _ = match File::open(&path).ok().filter(|_| path.is_file()) {
        Some(file) => request.respond(
            Response::from_file(file)
                .with_header(kind)
                .with_header(header("Cache-Control", "no-cache")),
        ),
        None => request.respond(Response::empty(404)),
    };
}

/// dist/ is flat, so only an address's last part counts, and none can lead out of it.
fn file_name(url: &str) -> &str {
    let path = url.split('?').next().unwrap_or_default();
    path.rsplit(['/', '\\', ':'])
        .next()
        .filter(|name| !name.is_empty())
        .unwrap_or("index.html")
}

#[test]
fn no_address_leads_out_of_dist() {
    assert_eq!(file_name("/some/folder/?a=/b"), "index.html");
    assert_eq!(file_name("/../../Cargo.toml"), "Cargo.toml");
    assert_eq!(file_name("/..\\Cargo.toml"), "Cargo.toml");
}
