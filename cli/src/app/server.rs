//! Answering the browser. The site's files are public, and the study is for whoever has its token.
//!
//! No answer has a CORS header, so no other site's page can read one or send the token.

use std::fs::File;
use std::io::{self, Read};
use std::net::TcpListener;
use std::path::PathBuf;
use std::thread;

use sealbook_core::{Problem, Result, Source};
use sealbook_ledger::{bad_input, canonical, limits};
use sealbook_messages::Language;
use sealbook_study::run::code::percent_encoded;
use tiny_http::{Header, Method, Request, Response, ResponseBox, Server};

use super::launcher::Launcher;
use super::served_study::ServedStudy;
use crate::site::INDEX_PAGE;

/// Where the browser is sent. It leads on to the app.
pub const OPENING_PAGE: &str = "open";
const STUDY: &str = "study";
/// A browser keeps the app for use offline, and would show an earlier release's once more.
const OPENING_HTML: &str = r#"<!doctype html><title>Sealbook</title><script type="module">
try {
  await (await navigator.serviceWorker.getRegistration()).unregister();
} catch {}
location.replace(`./${location.hash}`);
</script>"#;

pub struct AppServer {
    pub site: PathBuf,
    pub study: Option<ServedStudy>,
    pub launcher: Option<Launcher>,
}

impl AppServer {
    /// Each request has a thread, so that a large study does not hold up the app's files.
    pub fn answer_requests(&self, listener: TcpListener) -> io::Result<()> {
        let server = Server::from_listener(listener, None).map_err(io::Error::other)?;
        let language = Language::current();
        thread::scope(|threads| -> io::Result<()> {
            loop {
                let request = server.recv()?;
                threads.spawn(move || {
                    language.select();
                    self.answer(request);
                });
            }
        })
    }

    fn answer(&self, mut request: Request) {
        let response = self
            .response_to(&mut request)
            .with_header(header("X-Content-Type-Options", "nosniff"))
            .with_header(header("X-Frame-Options", "DENY"))
            .with_header(header("Cross-Origin-Resource-Policy", "same-origin"))
            .with_header(header("Cache-Control", "no-store"));
        // A browser that closes the connection early is no fault of the server's.
        let _ = request.respond(response);
    }

    fn response_to(&self, request: &mut Request) -> ResponseBox {
        if !is_addressed_to_loopback(request) {
            return Response::empty(403).boxed();
        }
        let path = request.url().split('?').next().unwrap_or_default();
        let name = path.strip_prefix('/').unwrap_or(path).to_owned();
        if name == STUDY {
            return self.study_response(request);
        }
        if !matches!(request.method(), Method::Get | Method::Head) {
            return Response::empty(405).boxed();
        }
        match name.as_str() {
            OPENING_PAGE => self.opening_page(),
            "" => self.site_file(INDEX_PAGE),
            other => self.site_file(other),
        }
    }

    fn opening_page(&self) -> ResponseBox {
        if let Some(launcher) = &self.launcher {
            launcher.note_arrival();
        }
        Response::from_data(OPENING_HTML)
            .with_header(header("Content-Type", "text/html; charset=utf-8"))
            .boxed()
    }

    /// The site is flat, so a name with anything but plain letters is none of its files.
    fn site_file(&self, name: &str) -> ResponseBox {
        let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "-_.".contains(letter);
        let path = self.site.join(name);
        if !name.chars().all(is_plain) || !path.is_file() {
            return Response::empty(404).boxed();
        }
        let Ok(file) = File::open(&path) else {
            return Response::empty(404).boxed();
        };
        let media_type = mime_guess::from_path(&path).first_or_octet_stream();
        Response::from_file(file)
            .with_header(header("Content-Type", media_type.as_ref()))
            .boxed()
    }

    fn study_response(&self, request: &mut Request) -> ResponseBox {
        let authorization = value_of(request, "Authorization").unwrap_or_default();
        let token = authorization.strip_prefix("Bearer ").unwrap_or_default();
        let Some(study) = self.study.as_ref().filter(|study| study.admits(token)) else {
            return Response::empty(403).boxed();
        };
        let response = match request.method() {
            Method::Get => snapshot_of(study),
            Method::Post => read_backup(request)
                .and_then(|backup| study.take_in(&backup))
                .map(|()| Response::empty(204).boxed()),
            _ => Ok(Response::empty(405).boxed()),
        };
        response.unwrap_or_else(refusal)
    }
}

/// Another site can point its own name at this machine, but the browser then sends that name.
/// The port is left open, as a tunnel changes it.
fn is_addressed_to_loopback(request: &Request) -> bool {
    let host = value_of(request, "Host").unwrap_or_default();
    let name = host.split_once(':').map_or(host, |(name, _)| name);
    ["127.0.0.1", "localhost"].contains(&name)
}

fn snapshot_of(study: &ServedStudy) -> Result<ResponseBox> {
    let snapshot = study.snapshot()?;
    let mut response = Response::from_data(snapshot.content)
        .with_header(header("Content-Type", "application/json"))
        .with_header(header("Sealbook-Path", &percent_encoded(&study.name())));
    if let Some(events) = snapshot.events_in_folder {
        response.add_header(header("Sealbook-Events", &events.to_string()));
    }
    Ok(response.boxed())
}

fn read_backup(request: &mut Request) -> Result<Source> {
    const NAME: &str = "backup.json";
    let mut bytes = Vec::new();
    Read::take(request.as_reader(), limits::FILE_BYTES + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| bad_input!("cannot-read", file = NAME, cause = error.to_string()))?;
    limits::check_file_size(NAME, bytes.len() as u64)?;
    Ok(Source::new(NAME, bytes))
}

fn refusal(problem: Problem) -> ResponseBox {
    Response::from_data(canonical(&problem))
        .with_status_code(409)
        .with_header(header("Content-Type", "application/json"))
        .boxed()
}

fn value_of<'a>(request: &'a Request, name: &'static str) -> Option<&'a str> {
    let mut headers = request.headers().iter();
    let found = headers.find(|header| header.field.equiv(name))?;
    Some(found.value.as_str())
}

fn header(name: &str, value: &str) -> Header {
    Header::from_bytes(name, value).expect("the header is ASCII")
}
