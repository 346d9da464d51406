//! Running other programs, one after another or side by side.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, thread};

use anyhow::{Context, Result, ensure};

/// A program that runs longer than this has its time shown.
const NOTABLE_TIME: Duration = Duration::from_secs(10);

/// The two ways in which a chore runs a program.
pub trait Run {
    /// Shows the command, runs it, and fails if it does.
    fn run(&mut self) -> Result<()>;
    /// What it prints, if it runs and succeeds.
    fn answer(&mut self) -> Option<String>;
}

impl Run for Command {
    fn run(&mut self) -> Result<()> {
        let line = as_typed(self);
        eprintln!("$ {line}");

        let start = Instant::now();
        let status = self
            .status()
            .with_context(|| format!("cannot start `{line}`"))?;
        if start.elapsed() > NOTABLE_TIME {
            eprintln!("`{line}` took {} s", start.elapsed().as_secs());
        }

        ensure!(status.success(), "`{line}` failed ({status})");
        Ok(())
    }

    fn answer(&mut self) -> Option<String> {
        let output = self.output().ok()?;
        if !output.status.success() {
            return None;
        }
        Some(String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }
}

/// Runs each job to its end on a thread of its own, and then reports every one that failed.
pub fn side_by_side(jobs: &[fn() -> Result<()>]) -> Result<()> {
    let threads: Vec<_> = jobs.iter().copied().map(thread::spawn).collect();

    let mut failures = Vec::new();
    for thread in threads {
        if let Err(error) = thread.join().expect("a chore does not panic") {
            failures.push(format!("{error:#}"));
        }
    }

    ensure!(failures.is_empty(), "{}", failures.join("\n"));
    Ok(())
}

/// The cargo that built this program, in the workspace's folder.
pub fn cargo<const N: usize>(arguments: [&str; N]) -> Command {
    let mut command = Command::new(env!("CARGO"));
    command.current_dir(root()).args(arguments);
    command
}

/// The workspace's folder.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .parent()
        .expect("xtask lies in the workspace")
}

/// The target folder of native builds, wherever cargo has been told to put it.
pub fn target_folder() -> Result<PathBuf> {
    let program = env::current_exe()?;
    let folder = program.ancestors().nth(2);
    Ok(folder.context("xtask lies in no target folder")?.to_owned())
}

/// Where cargo puts the `sealbook` command, given the profile's folder: `debug` or `release`.
pub fn built_command(profile_folder: &str) -> Result<PathBuf> {
    let name = format!("sealbook{EXE_SUFFIX}");
    Ok(target_folder()?.join(profile_folder).join(name))
}

fn as_typed(command: &Command) -> String {
    let program = Path::new(command.get_program()).file_stem();
    let mut words = vec![program.unwrap_or_default().to_string_lossy()];
    words.extend(command.get_args().map(|word| word.to_string_lossy()));
    words.join(" ")
}

#[test]
fn every_failure_of_jobs_side_by_side_is_reported() {
    let outcome = side_by_side(&[
        || anyhow::bail!("the first"),
        || Ok(()),
        || anyhow::bail!("the third"),
    ]);
    assert_eq!(outcome.unwrap_err().to_string(), "the first\nthe third");
}
