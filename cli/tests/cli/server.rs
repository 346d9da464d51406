//! A scripted model server on loopback. It writes HTTP itself, so that it can also hang or break
//! off.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

/// The try before a freeze is kept from the script. Every model passes it but these: one is
/// unknown, and one needs a key.
pub const UNKNOWN_MODEL: &str = "mistyped";
pub const KEYED_MODEL: &str = "keyed";

const PATHS: [&str; 3] = ["/v1/chat/completions", "/v1/messages", "/v1/responses"];

#[derive(Clone)]
pub struct Seen {
    pub authorization: Option<String>,
    pub api_key: Option<String>,
    /// Each line of the head, in lower case.
    pub head: Vec<String>,
    /// The path and the query.
    pub target: String,
    pub body: Value,
    pub at: Instant,
    /// How many requests came before it, and how many of those had the same body.
    pub number: usize,
    pub repeats: usize,
}

pub enum Answer {
    /// A status, further header lines, and a body.
    Http(u16, String, String),
    Hang,
    BreakOff,
}

pub struct Server {
    pub endpoint: String,
    seen: Arc<Mutex<Vec<Seen>>>,
}

impl Server {
    pub fn new(script: impl Fn(&Seen) -> Answer + Send + Sync + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let server = Self {
            endpoint: format!("http://{}/v1", listener.local_addr().unwrap()),
            seen: Arc::default(),
        };
        let seen = server.seen.clone();
        let script = Arc::new(script);
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let seen = seen.clone();
                let script = script.clone();
                std::thread::spawn(move || serve(&stream, &seen, &*script));
            }
        });
        server
    }

    pub fn seen(&self) -> Vec<Seen> {
        self.seen
            .lock()
            .unwrap()
            .iter()
            .filter(|seen| !is_try(&seen.body))
            .cloned()
            .collect()
    }

    pub fn tries(&self) -> Vec<Seen> {
        self.seen
            .lock()
            .unwrap()
            .iter()
            .filter(|seen| is_try(&seen.body))
            .cloned()
            .collect()
    }
}

fn is_try(body: &Value) -> bool {
    [&body["messages"], &body["input"]]
        .iter()
        .any(|messages| messages[0]["content"] == "Reply with OK.")
}

fn answer_try(seen: &Seen) -> Answer {
    match seen.body["model"].as_str() {
        Some(UNKNOWN_MODEL) => error(404, "No such model"),
        Some(KEYED_MODEL) if seen.authorization.is_none() => error(401, "No key"),
        _ => ok(reply_to(seen, "OK")),
    }
}

fn serve(
    mut stream: &TcpStream,
    all: &Mutex<Vec<Seen>>,
    script: &dyn Fn(&Seen) -> Answer,
) -> Option<()> {
    let mut reader = BufReader::new(stream);
    loop {
        let head: Vec<String> = reader
            .by_ref()
            .lines()
            .map_while(Result::ok)
            .take_while(|line| !line.is_empty())
            .collect();
        let header = |name: &str| {
            let mut headers = head.iter().filter_map(|line| line.split_once(": "));
            headers
                .find(|(key, _)| key.eq_ignore_ascii_case(name))
                .map(|(_, value)| value.to_owned())
        };
        let mut body = vec![0; header("Content-Length")?.parse().ok()?];
        reader.read_exact(&mut body).ok()?;
        let body: Value = serde_json::from_slice(&body).ok()?;
        let seen = {
            let mut all = all.lock().unwrap();
            let number = all.iter().filter(|earlier| !is_try(&earlier.body)).count();
            let repeats = all.iter().filter(|earlier| earlier.body == body).count();
            all.push(Seen {
                authorization: header("Authorization"),
                api_key: header("api-key"),
                head: head.iter().map(|line| line.to_lowercase()).collect(),
                target: head[0].split(' ').nth(1)?.to_owned(),
                body,
                at: Instant::now(),
                number,
                repeats,
            });
            all.last()?.clone()
        };
        let path = seen.target.split('?').next()?;
        let answer = if !head[0].starts_with("POST ") || !PATHS.contains(&path) {
            error(404, "No such path")
        } else if is_try(&seen.body) {
            answer_try(&seen)
        } else {
            script(&seen)
        };
        match answer {
            Answer::Http(status, headers, body) => {
                let text = format!(
                    "HTTP/1.1 {status} X\r\n{headers}Content-Length: {}\r\n\r\n{body}",
                    body.len()
                );
                stream.write_all(text.as_bytes()).ok()?;
            }
            Answer::Hang => std::thread::sleep(Duration::from_secs(600)),
            Answer::BreakOff => {
                return stream
                    .write_all(b"HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\n{\"cho")
                    .ok();
            }
        }
    }
}

/// Ten tokens in, and one out for each character.
pub fn completion(content: &str) -> Value {
    json!({
        "model": "scripted-1",
        "choices": [
            {"finish_reason": "stop", "message": {"role": "assistant", "content": content}},
        ],
        "usage": {"prompt_tokens": 10, "completion_tokens": content.chars().count()},
    })
}

/// The same, in the form of whichever API was called.
pub fn reply_to(seen: &Seen, text: &str) -> Value {
    let usage = json!({"input_tokens": 10, "output_tokens": text.chars().count()});
    match seen.target.as_str() {
        "/v1/messages" => json!({
            "content": [{"type": "text", "text": text}],
            "stop_reason": "end_turn",
            "usage": usage,
        }),
        "/v1/responses" => json!({
            "status": "completed",
            "output": [{"type": "message", "content": [{"type": "output_text", "text": text}]}],
            "usage": usage,
        }),
        _ => completion(text),
    }
}

pub fn ok(body: impl ToString) -> Answer {
    Answer::Http(200, String::new(), body.to_string())
}

pub fn error(status: u16, message: &str) -> Answer {
    Answer::Http(
        status,
        String::new(),
        json!({"error": {"message": message}}).to_string(),
    )
}
