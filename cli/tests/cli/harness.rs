//! A scratch folder to run the command in, and the files that take a study through every state.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::{Value, json};
use tempfile::TempDir;

pub const CASES: usize = 8;

pub const PLAN: &str = r#"title = "Short answers"
made_up = true
baseline = "plain"
resamples = 500

[[conditions]]
name = "plain"
prompt = "Answer the question."

[[conditions]]
name = "terse"
prompt = "Answer in one word."

[[metrics]]
name = "correct"
scorer = "exact_match"
primary = true

[[metrics]]
name = "cost"
scorer = "imported"
guardrail = { tolerance = 0.5 }

[[metrics]]
name = "judge"
direction = "maximize"
scorer = "imported"

[[metrics]]
name = "good"
scorer = "rating"
"#;

const KEY_VARIABLES: [&str; 6] = [
    "SEALBOOK_API_KEY",
    "SEALBOOK_HTTP_HOSTS",
    "ANTHROPIC_API_KEY",
    "OPENAI_API_KEY",
    "AZURE_OPENAI_API_KEY",
    "AZURE_OPENAI_ENDPOINT",
];

const STEPS: [&str; 10] = [
    "init s --plan plan.toml",
    "add cases s cases.csv",
    "freeze s",
    "add outputs s outputs.csv --made after-freeze",
    "seal s",
    "reveal s",
    "packets s --rater Mina --out packets",
    "add ratings s return.json",
    "add scores s scores.csv --made after-freeze",
    "evaluate s",
];

/// A scratch folder, with the inputs of a small study.
pub struct Lab(TempDir);

pub struct Said {
    pub stdout: String,
    pub stderr: String,
}

impl Lab {
    /// `plain` is right on one case at a cost of 2, and `terse` on all at a cost of 1.25.
    pub fn new() -> Self {
        let lab = Self(TempDir::new().unwrap());

        lab.write("plan.toml", PLAN);
        lab.write(
            "cases.csv",
            table("case,input,label", CASES, |i| {
                format!("id-{i},질문 {i}?,gold-{i}")
            }),
        );
        let outputs = |i: usize| {
            format!(
                "id-{i},plain,{}-{i},2\nid-{i},terse,gold-{i},1.25",
                ["gold", "guess"][i.min(1)]
            )
        };
        lab.write(
            "outputs.csv",
            table("case,condition,output,cost", CASES, outputs),
        );
        lab.write(
            "scores.csv",
            table("case,condition,judge", CASES, |i| {
                format!("id-{i},plain,0.{i}\nid-{i},terse,0.9")
            }),
        );
        lab
    }

    /// With a study in `s`, taken up to the step that begins with these words.
    pub fn before(step: &str) -> Self {
        let lab = Self::new();
        lab.steps(&STEPS[..position(step)]);
        lab
    }

    pub fn evaluated() -> Self {
        let lab = Self::new();
        lab.steps(&STEPS);
        lab
    }

    pub fn finish_from(&self, step: &str) {
        self.steps(&STEPS[position(step)..]);
    }

    /// Runs each of these `sealbook study` subcommands, which must succeed.
    #[track_caller]
    pub fn study_steps(&self, steps: &[&str]) {
        for step in steps {
            self.ok(&format!("study {step}"));
        }
    }

    /// The same, and it fills in the packet as soon as there is one.
    fn steps(&self, steps: &[&str]) {
        for step in steps {
            self.ok(&format!("study {step}"));
            if step.starts_with("packets") {
                self.write("return.json", filled_in(&self.packet()).to_string());
            }
        }
    }

    /// The user's data folder is inside the scratch folder, so that no test touches the real one.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sealbook"));
        command
            .args(line.split_whitespace())
            .current_dir(self.0.path());
        command
            .env("HOME", self.path("home"))
            .env("XDG_DATA_HOME", self.path("home"))
            .env("SEALBOOK_SITE", "");
        for variable in KEY_VARIABLES {
            command.env_remove(variable);
        }
        command
    }

    #[track_caller]
    pub fn exits(&self, code: i32, line: &str) -> Said {
        let Output {
            status,
            stdout,
            stderr,
        } = self.command(line).output().unwrap();
        let stdout = String::from_utf8(stdout).unwrap();
        let stderr = String::from_utf8(stderr).unwrap();
        assert_eq!(
            status.code(),
            Some(code),
            "sealbook {line}\n{stdout}{stderr}"
        );
        Said { stdout, stderr }
    }

    #[track_caller]
    pub fn ok(&self, line: &str) -> Said {
        self.exits(0, line)
    }

    #[track_caller]
    pub fn json(&self, code: i32, line: &str) -> Value {
        serde_json::from_str(&self.exits(code, &format!("{line} --json")).stdout).unwrap()
    }

    /// Checks that the command names the cause, prints no result, and leaves every file as it was.
    #[track_caller]
    pub fn refuses(&self, code: i32, line: &str, cause: &str) -> String {
        let before = self.files("");
        let Said { stdout, stderr } = self.exits(code, line);
        assert_says(&stderr, cause);
        assert_eq!(stdout, "");
        assert!(self.files("") == before, "sealbook {line} changed a file");
        stderr
    }

    /// Runs git in the scratch folder, and gives what it printed if it succeeded.
    pub fn git(&self, line: &str) -> Option<String> {
        let mut git = Command::new("git");
        git.args(["-c", "user.name=Test", "-c", "user.email=test@example.org"])
            .args(line.split_whitespace());
        let Output { status, stdout, .. } = git
            .current_dir(self.0.path())
            .env("HOME", self.path("home"))
            .output()
            .unwrap();
        status.success().then(|| String::from_utf8(stdout).unwrap())
    }

    pub fn export(&self, flags: &str) -> String {
        _ = fs::remove_file(self.path("export.json"));
        self.ok(&format!("study export {flags} --out export.json"));
        self.read("export.json")
    }

    pub fn packet(&self) -> String {
        String::from_utf8(self.files("packets").into_values().next().unwrap()).unwrap()
    }

    /// Runs `study packets` with these arguments, and gives the last packet that it wrote.
    #[track_caller]
    pub fn issue(&self, arguments: &str) -> String {
        let stdout = self
            .ok(&format!("study packets {arguments} --out packets"))
            .stdout;
        self.read(
            stdout
                .split_whitespace()
                .rfind(|word| word.starts_with("packets/"))
                .unwrap(),
        )
    }

    #[track_caller]
    pub fn send(&self, study: &str, answers: &Value) {
        self.write("return.json", sealbook_ledger::canonical(answers));
        self.ok(&format!("study add ratings {study} return.json"));
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: impl AsRef<Path>, bytes: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    pub fn remove(&self, folder: &str) {
        fs::remove_dir_all(self.path(folder)).unwrap();
    }

    pub fn files(&self, folder: &str) -> BTreeMap<PathBuf, Vec<u8>> {
        files_under(&self.path(folder))
    }
}

/// A CSV text with this header, and a line for each number below `rows`.
pub fn table(header: &str, rows: usize, row: impl Fn(usize) -> String) -> String {
    let mut text = format!("{header}\n");
    for index in 0..rows {
        text += &row(index);
        text.push('\n');
    }
    text
}

fn position(step: &str) -> usize {
    STEPS
        .iter()
        .position(|line| line.starts_with(step))
        .unwrap()
}

/// Yes for each output that begins with `gold`.
pub fn filled_in(packet: &str) -> Value {
    answered(packet, |_, outputs| {
        usize::from(!outputs[0].starts_with("gold"))
    })
}

/// A return written from `docs/reference/format.md` alone. `choose` gets a question's id and the
/// outputs, and picks an option.
pub fn answered(text: &str, choose: impl Fn(&str, &[&str]) -> usize) -> Value {
    let packet: Value = serde_json::from_str(text).unwrap();
    let list = |value: &Value| value.as_array().unwrap().clone();
    let consent = json!({"item": "", "question": "consent", "at_ms": 0, "value": null});
    let mut answers = if packet["consent"].is_null() {
        vec![]
    } else {
        vec![consent]
    };
    for item in list(&packet["items"]) {
        let mut shown = list(&item["shown"]);
        shown.retain(|passage| {
            ["output", "first", "second"]
                .iter()
                .any(|kind| passage["kind"] == *kind)
        });
        let outputs: Vec<&str> = shown
            .iter()
            .map(|passage| passage["text"].as_str().unwrap())
            .collect();
        for id in list(&item["questions"]) {
            let question = list(&packet["questions"])
                .into_iter()
                .find(|question| question["id"] == id)
                .unwrap();
            let mut answer = json!({
                "item": item["id"],
                "question": id,
                "at_ms": 1500 * answers.len(),
                "value": null,
            });
            match question["kind"].as_str() {
                Some("free_text") => answer["text"] = json!("A scripted remark"),
                _ => {
                    answer["value"] =
                        question["options"][choose(id.as_str().unwrap(), &outputs)]["label"].clone()
                }
            }
            answers.push(answer);
        }
    }
    let hash = sealbook_ledger::Hash::of(text);
    json!({"format": "sealbook-return", "version": 1, "packet": hash, "answers": answers})
}

pub fn files_under(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut files = BTreeMap::new();
    for entry in walkdir::WalkDir::new(folder) {
        let path = entry.unwrap().into_path();
        if path.is_file() {
            let name = path.strip_prefix(folder).unwrap().to_owned();
            files.insert(name, fs::read(path).unwrap());
        }
    }
    files
}

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

pub fn mean(results: &Value, metric: &str, condition: &str) -> f64 {
    let mut means = results["conditions"].as_array().unwrap().iter();
    means
        .find(|row| row["metric"] == metric && row["name"] == condition)
        .unwrap()["mean"]
        .as_f64()
        .unwrap()
}

#[track_caller]
pub fn assert_says(text: &str, part: &str) {
    assert!(text.contains(part), "“{part}” is not in: {text}");
}

/// Scripts rely on the expected keys; more may be added beside them.
#[track_caller]
pub fn assert_has(found: &Value, expected: Value) {
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(found.get(key), Some(value), "{key} of {found}");
    }
}

#[track_caller]
pub fn assert_close(found: &Value, expected: f64) {
    assert!(
        found
            .as_f64()
            .is_some_and(|found| (found - expected).abs() < 1e-9),
        "{found} is not {expected}"
    );
}
