//! `sealbook app`, and finding the built app's pages.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};

use crate::harness::{Lab, assert_says};

const RATER_PAGE: &str = r#"<p>Found</p><script id="packet" type="application/json"></script>"#;

/// The command while it serves.
struct Serving {
    process: Child,
    socket: String,
    token: String,
}

struct Answer {
    status: u16,
    head: String,
    body: String,
}

impl Serving {
    fn start(lab: &Lab, study: &str) -> Self {
        let mut command = with_site(lab, &format!("app {study} --port 0 --no-open"));
        command.stdout(Stdio::piped()).stderr(Stdio::null());
        let mut process = command.spawn().unwrap();
        let mut line = String::new();
        let mut stdout = BufReader::new(process.stdout.take().unwrap());
        stdout.read_line(&mut line).unwrap();

        let mut words = line.split_whitespace();
        let address = words.find_map(|word| word.strip_prefix("http://"));
        let (socket, path) = address.unwrap().split_once('/').unwrap();
        Self {
            process,
            socket: socket.to_owned(),
            token: path.rsplit('/').next().unwrap().to_owned(),
        }
    }

    fn ask(&self, action: &str, host: &str, token: &str, body: &str) -> Answer {
        let request = format!(
            "{action} HTTP/1.0\r\nHost: {host}\r\nOrigin: http://example.org\r\n\
             Authorization: Bearer {token}\r\nContent-Length: {}\r\n\r\n{body}",
            body.len()
        );
        let mut stream = TcpStream::connect(&self.socket).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        let (head, body) = response.split_once("\r\n\r\n").unwrap();
        Answer {
            status: head.split(' ').nth(1).unwrap().parse().unwrap(),
            head: head.to_owned(),
            body: body.to_owned(),
        }
    }

    fn get(&self, path: &str) -> Answer {
        self.ask(&format!("GET {path}"), &self.socket, &self.token, "")
    }

    fn save(&self, backup: &str) -> Answer {
        self.ask("POST /study", &self.socket, &self.token, backup)
    }
}

impl Drop for Serving {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

fn write_site(lab: &Lab, folder: &str) {
    lab.write(format!("{folder}/index.html"), "The app");
    lab.write(format!("{folder}/rater.html"), RATER_PAGE);
    lab.write(format!("{folder}/check.html"), r#"<p id="inline-worker">"#);
}

fn with_site(lab: &Lab, line: &str) -> Command {
    write_site(lab, "built");
    let mut command = lab.command(line);
    command.env("SEALBOOK_SITE", lab.path("built"));
    command
}

/// Gives what it wrote to stderr.
#[track_caller]
fn exits(code: i32, mut command: Command) -> String {
    let output = command.output().unwrap();
    let stderr = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(code), "{stderr}");
    stderr
}

/// A backup of another copy of the study, in which a step has been taken.
fn backup_after(lab: &Lab, step: &str) -> String {
    lab.export("s --backup");
    lab.ok("study import export.json copy");
    lab.ok(&format!("study {step}"));
    lab.export("copy --backup")
}

#[test]
fn the_study_is_only_for_the_token_and_only_on_loopback() {
    let lab = Lab::before("seal");
    let serving = Serving::start(&lab, "s");
    assert!(serving.socket.starts_with("127.0.0.1:"));
    assert_eq!(serving.token.len(), 64);
    assert_ne!(serving.token, Serving::start(&lab, "s").token);

    let study = serving.get("/study");
    assert_eq!(study.body, lab.export("s --backup"));
    assert!(!study.head.to_lowercase().contains("access-control"));

    let before = lab.files("s");
    let refused = [
        (serving.socket.as_str(), ""),
        (&serving.socket, &serving.token[1..]),
        ("example.org", &serving.token),
        ("127.0.0.1.example.org", &serving.token),
    ];
    for (host, token) in refused {
        for action in ["GET /study", "POST /study", "OPTIONS /study"] {
            let answer = serving.ask(action, host, token, "");
            assert_eq!((answer.status, answer.body.as_str()), (403, ""));
        }
    }
    assert!(lab.files("s") == before);
}

#[test]
fn only_the_sites_files_are_served() {
    let lab = Lab::new();
    let serving = Serving::start(&lab, "");
    assert_eq!(serving.get("/?a=b").body, "The app");
    assert_says(&serving.get("/rater.html").head, "text/html");
    let absolute = format!("/{}", lab.path("cases.csv").display());
    for path in ["/../cases.csv", "/..", "/%2e%2e/cases.csv", &absolute] {
        assert_eq!(serving.get(path).status, 404, "{path}");
    }
    assert_eq!(serving.get("/study").status, 403);
}

#[test]
fn steps_go_both_ways_and_an_older_copy_takes_none_away() {
    let lab = Lab::before("seal");
    let serving = Serving::start(&lab, "s");
    let sealed = backup_after(&lab, "seal copy");
    assert_eq!(serving.save(&sealed).status, 204);
    assert_eq!(lab.export("s --backup"), sealed);

    lab.ok("study reveal s");
    let revealed = lab.export("s --backup");
    assert_eq!(serving.save(&sealed).status, 204);
    assert_eq!(serving.get("/study").body, revealed);
}

#[test]
fn another_history_or_a_damaged_backup_changes_nothing() {
    let lab = Lab::before("seal");
    let serving = Serving::start(&lab, "s");
    let cloned = backup_after(&lab, "clone copy");
    lab.ok("study seal s");

    let before = lab.files("s");
    let forked = serving.save(&cloned);
    assert_eq!(forked.status, 409);
    assert_says(&forked.body, "sealbook study merge");
    assert_eq!(serving.save(&cloned.replace("gold-1", "x")).status, 409);
    assert!(lab.files("s") == before);
}

#[test]
fn a_bundle_is_served_as_it_is_and_never_written() {
    let lab = Lab::before("seal");
    let bundle = lab.export("s");
    let serving = Serving::start(&lab, "export.json");
    assert_eq!(serving.get("/study").body, bundle);
    assert_eq!(serving.save(&bundle).status, 409);
}

#[test]
fn a_taken_port_a_mistyped_study_and_a_missing_site_each_say_what_to_do() {
    let lab = Lab::new();
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    let app = |study: &str| with_site(&lab, &format!("app {study} --port {port} --no-open"));

    assert_says(&exits(2, app("")), &format!("port {port} is in use"));
    assert_says(&exits(2, app("absent")), "absent");
    assert_says(&exits(2, app("cases.csv")), "cases.csv");
    for (site, remedy) in [("", "cargo xtask site"), ("absent", "index.html")] {
        let mut command = app("");
        command.env("SEALBOOK_SITE", site);
        assert_says(&exits(2, command), remedy);
    }
}

#[test]
fn packets_and_the_reviewers_zip_take_their_pages_from_the_site() {
    let lab = Lab::before("packets");
    let packets = "study packets s --rater Mina --out packets";
    exits(0, with_site(&lab, packets));
    assert!(lab.packet().starts_with("<p>Found</p>"));

    lab.remove("packets");
    exits(0, with_site(&lab, &format!("{packets} --no-page")));
    assert!(lab.packet().starts_with('{'));

    let mut without_site = lab.command(packets);
    without_site.env("SEALBOOK_SITE", "");
    assert_says(&exits(0, without_site), "packets are JSON files");

    let lab = Lab::evaluated();
    exits(0, with_site(&lab, "report s --out review.zip"));
    assert!(lab.path("review.zip").is_file());
}

#[test]
fn a_site_beside_the_command_is_found_and_one_in_the_current_folder_is_not() {
    let lab = Lab::before("packets");
    let packet_by = |program: &std::path::Path| {
        let usual = lab.command("study packets s --rater Mina --out packets");
        let mut command = Command::new(program);
        command.args(usual.get_args()).current_dir(lab.path(""));
        command.env("XDG_DATA_HOME", lab.path("home"));
        command.env("HOME", lab.path("home"));
        command.env_remove("SEALBOOK_SITE");
        exits(0, command);
        let packet = lab.packet();
        lab.remove("packets");
        packet
    };
    // A link must be on the command's own file system.
    let release = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let program = release.path().join("sealbook.exe");
    std::fs::hard_link(env!("CARGO_BIN_EXE_sealbook"), &program).unwrap();

    for folder in [".", "dist", "sealbook-site", "s"] {
        write_site(&lab, folder);
    }
    assert!(!packet_by(&program).starts_with("<p>Found</p>"));

    let beside = release.path().join("sealbook-site");
    write_site(&lab, beside.to_str().unwrap());
    assert!(packet_by(&program).starts_with("<p>Found</p>"));
}
