//! `cargo xtask`: every chore, each doing whatever set-up it needs.

mod checker_page;
mod gguf;
mod rater_page;
mod release;
mod serve;
mod service_worker;
mod setup;
mod shell;
mod test_model;
mod tokenizer;

use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;
use clap::Parser;

use crate::setup::WASM;
use crate::shell::{Run, cargo, root};

/// The tools that Sealbook is measured beside.
const PEERS: &[&str] = &["numpy", "pandas", "scipy>=1.15", "evalstats==0.3.3"];

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build the app and serve it on loopback
    Serve {
        /// Browsers keep studies by port, so another port shows none of the earlier ones
        #[arg(long, default_value_t = serve::PORT)]
        port: u16,
    },
    /// Build the app into dist/, ready for any static host
    Site,
    /// Build the site, and pack it, the command and the crates into release/
    Dist {
        #[arg(long)]
        command_only: bool,
    },
    /// Run the tests, those in Chromium included
    Test,
    /// Run the tests against llama.cpp's server, with a model of 270 MB that is downloaded once
    TestModel,
    /// Install what `dist` packs, and the last commit, outside the checkout, and run a study with each
    TestInstall,
    /// Kill the command 200 times and Chromium 50 times, and check each study afterwards
    Stress,
    /// Feed each parser damaged files
    Fuzz {
        #[arg(long, default_value_t = 600)]
        seconds: u32,
    },
    /// Check formatting and lints, native and wasm
    Lint,
    /// Run the benchmarks, natively and in Chromium, beside scipy and evalstats
    Bench,
    /// Simulate misses, false verdicts and power, beside evalstats
    Simulate,
    /// Photograph every screen into target/screenshots
    Screenshots,
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Serve { port } => site().and_then(|()| serve::forever(port)),
        Task::Site => site(),
        Task::Dist { command_only: true } => release::command(),
        Task::Dist {
            command_only: false,
        } => dist(),
        Task::Test => test(),
        Task::TestModel => in_browser("model", setup::model_server()?),
        Task::TestInstall => test_install(),
        Task::Stress => stress(),
        Task::Fuzz { seconds } => cargo(["test", "--", "fuzz::", "--nocapture"])
            .env("SEALBOOK_FUZZ_SECONDS", seconds.to_string())
            .run(),
        Task::Lint => lint(),
        Task::Bench => bench(),
        Task::Simulate => simulate(),
        Task::Screenshots => in_browser("screenshots", []),
    }
}

fn site() -> Result<()> {
    // trunk builds offline, so that it downloads no tools of its own.
    cargo(["fetch"]).run()?;
    let tools = setup::web_tools()?;
    // trunk would link the programs one after another.
    tools
        .command("cargo")
        .args([
            "build",
            "--package",
            "sealbook-app",
            "--target",
            WASM,
            "--profile",
            "web",
        ])
        .run()?;
    tools.command("trunk").arg("build").run()?;
    tokenizer::copy_table()?;
    checker_page::build()?;
    rater_page::build()?;
    service_worker::build()
}

fn dist() -> Result<()> {
    site()?;
    [release::site, release::command, release::crates]
        .iter()
        .try_for_each(|pack| pack())
}

fn test_install() -> Result<()> {
    dist()?;
    let outside = tempfile::tempdir()?;
    playwright("test", release::try_out(outside.path())?)?
        .arg("study.test.js")
        .run()
}

fn stress() -> Result<()> {
    cargo(["test", "--", "crashes::", "--nocapture"])
        .env("SEALBOOK_STRESS", "1")
        .run()?;
    site()?;
    playwright("test", root().join("dist"))?
        .arg("crashes.test.js")
        .env("SEALBOOK_STRESS", "1")
        .run()
}

fn test() -> Result<()> {
    // For the script in the reviewer's zip.
    let python = PathBuf::from(setup::python(&["numpy"])?().get_program());
    // Each of the two builds leaves a core idle for minutes.
    let site = std::thread::spawn(site);
    let native = cargo(["test", "--no-run"]).run();
    site.join()
        .expect("the site's build does not panic")
        .and(native)?;
    cargo(["test", "--", "--nocapture"])
        .env("SEALBOOK_PYTHON", python)
        .run()?;
    playwright("test", root().join("dist"))?.run()
}

fn bench() -> Result<()> {
    cargo([
        "bench",
        "--package",
        "sealbook-core",
        "--package",
        "sealbook",
    ])
    .run()?;
    in_browser("bench", [])?;
    cargo(["build", "--release", "--package", "sealbook"]).run()?;
    let command = std::env::current_exe()?.with_file_name(format!(
        "../release/sealbook{}",
        std::env::consts::EXE_SUFFIX
    ));
    setup::python(PEERS)?().arg("speed.py").arg(command).run()
}

fn simulate() -> Result<()> {
    cargo([
        "bench",
        "--package",
        "sealbook-core",
        "--package",
        "sealbook",
        "--bench",
        "simulation",
    ])
    .run()?;
    setup::python(PEERS)?().arg("evalstats_rates.py").run()
}

fn lint() -> Result<()> {
    cargo(["fmt", "--all", "--check"]).run()?;
    cargo(["clippy", "--all-targets", "--", "-D", "warnings"]).run()?;
    // Under the profile of the site, its macros and build scripts need no second build.
    let wasm = [
        "clippy",
        "--package",
        "sealbook-app",
        "--package",
        "sealbook-core",
        "--target",
        WASM,
        "--profile",
        "web",
    ];
    setup::web_tools()?
        .command("cargo")
        .args(wasm)
        .args(["--", "-D", "warnings"])
        .run()?;
    let python = setup::python(&["numpy", "ruff==0.17.8", "mypy==2.5.0"])?;
    for line in [
        "ruff check --no-cache",
        "ruff format --check --no-cache",
        "mypy --cache-dir ../target/mypy",
    ] {
        let sources = ["--config=pyproject.toml", ".", "../core/src/paper/reviewer"];
        python()
            .arg("-m")
            .args(line.split(' '))
            .args(sources)
            .run()?;
    }
    setup::npm()?.args(["run", "lint"]).run()
}

/// Runs one Playwright project against a fresh build of the app and the command.
fn in_browser<const N: usize>(project: &str, variables: [(&str, PathBuf); N]) -> Result<()> {
    site()?;
    playwright(project, root().join("dist"))?
        .envs(variables)
        .run()
}

fn playwright(project: &str, site: PathBuf) -> Result<Command> {
    // The tests' build of the command. One of its own would have other features, and so compile `core` again.
    cargo(["test", "--no-run", "--test", "cli"]).run()?;
    let mut npm: Command = setup::npm()?;
    npm.envs(setup::chromium()?.map(|path| ("CHROMIUM", path)));
    npm.envs(setup::firefox()?.map(|path| ("FIREFOX", path)));
    npm.env("SEALBOOK_URL", serve::in_background(site)?);
    // The command is built beside this program, wherever the target folder is.
    npm.env(
        "SEALBOOK_BIN",
        std::env::current_exe()?
            .with_file_name(format!("sealbook{}", std::env::consts::EXE_SUFFIX)),
    );
    npm.env("SEALBOOK_ROOT", root());
    npm.args([
        "exec",
        "--",
        "playwright",
        "test",
        &format!("--project={project}"),
    ]);
    Ok(npm)
}
