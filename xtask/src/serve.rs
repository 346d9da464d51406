//! A static server for the built site, on loopback only.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use tiny_http::{Header, Request, Response, Server};

use crate::site;

/// Fixed, because a browser's storage belongs to the port too.
pub const PORT: u16 = 8417;

/// Serves dist/ until the user stops this program.
pub fn forever(port: u16) -> Result<()> {
    let server = bind(port)?;
    eprintln!("\nSealbook is at http://127.0.0.1:{port}/ (Ctrl+C stops it)");
    answer_requests(&server, &site::folder());
    Ok(())
}

/// Serves on a free port until this program ends. The address has a sub-path, as many static
/// hosts give.
pub fn in_background(site: PathBuf) -> Result<String> {
    let server = bind(0)?;
    let address = format!("http://{}/some/folder/", server.server_addr());
    std::thread::spawn(move || answer_requests(&server, &site));
    Ok(address)
}

fn bind(port: u16) -> Result<Server> {
    Server::http(("127.0.0.1", port))
        .map_err(|error| anyhow!("cannot serve on port {port}: {error}"))
}

fn answer_requests(server: &Server, site: &Path) {
    for request in server.incoming_requests() {
        // A browser that closes the connection early is no fault of the server's.
        let _ = respond(site, request);
    }
}

fn respond(site: &Path, request: Request) -> io::Result<()> {
    let path = site.join(file_name(request.url()));
    if !path.is_file() {
        return request.respond(Response::empty(404));
    }

    let media_type = mime_guess::from_path(&path).first_or_octet_stream();
    let response = Response::from_file(File::open(&path)?)
        .with_header(header("Content-Type", media_type.as_ref()))
        .with_header(header("Cache-Control", "no-cache"));
    request.respond(response)
}

fn header(name: &str, value: &str) -> Header {
    Header::from_bytes(name, value).expect("the header is ASCII")
}

/// The site is flat, so only an address's last part counts, and none can lead out of it.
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
