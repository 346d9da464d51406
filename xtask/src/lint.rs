//! Formatting and lints, for each language in the repository.

use anyhow::Result;

use crate::python;
use crate::setup::{self, Python, WASM};
use crate::shell::{Run, cargo};
use crate::site::Profile;

const DENY_WARNINGS: [&str; 3] = ["--", "-D", "warnings"];

const PYTHON_LINTERS: &[&str] = &["maturin", "numpy", "ruff==0.17.8", "mypy==2.5.0"];
/// The folders that hold Python scripts, as seen from bench/.
const PYTHON_SOURCE: &str = ". ../core/src/report/reviewer";
/// Scripts that write fixtures are linted, but not checked for types.
const PYTHON_TESTS: &str = "../tests/fixtures";

/// Runs the quickest checks first, and stops at the first that fails.
pub fn everything() -> Result<()> {
    cargo(["fmt", "--all", "--check"]).run()?;
    setup::npm()?.args(["run", "lint"]).run()?;
    python_scripts()?;
    python_package()?;
    native_rust()?;
    browser_rust()
}

fn python_package() -> Result<()> {
    // The package's types refer to those of the libraries that it works with.
    python::for_tests()?;
    let linters = Python::with(PYTHON_LINTERS)?;
    for check in [
        "ruff check --no-cache --config=ruff.toml . ../docs",
        "ruff format --check --no-cache --config=ruff.toml .",
        "mypy --cache-dir ../target/mypy-package sealbook backend",
    ] {
        linters
            .command()
            .current_dir(python::source_folder())
            .arg("-m")
            .args(check.split(' '))
            .run()?;
    }
    Ok(())
}

fn python_scripts() -> Result<()> {
    let python = Python::with(PYTHON_LINTERS)?;
    for check in [
        format!("ruff check --no-cache {PYTHON_SOURCE} {PYTHON_TESTS}"),
        format!("ruff format --check --no-cache {PYTHON_SOURCE} {PYTHON_TESTS}"),
        format!("mypy --cache-dir ../target/mypy {PYTHON_SOURCE}"),
    ] {
        python
            .command()
            .arg("-m")
            .args(check.split(' '))
            .arg("--config=pyproject.toml")
            .run()?;
    }
    Ok(())
}

/// Packages are chosen as the tests choose them, so that their macros need no second build.
fn native_rust() -> Result<()> {
    cargo(["clippy", "--all-targets"])
        .args(DENY_WARNINGS)
        .run()?;
    cargo(["clippy", "--all-targets", "--package", "xtask"])
        .args(DENY_WARNINGS)
        .run()
}

/// Clippy also lints every crate of the workspace that the app uses. Under the release's profile,
/// macros and build scripts need no second build.
fn browser_rust() -> Result<()> {
    setup::wasm_cargo()?
        .args(["clippy", "--package", "sealbook-app", "--target", WASM])
        .args(["--profile", Profile::Release.cargo_name()])
        .args(DENY_WARNINGS)
        .run()
}
