//! The Python package: its tests, its wheel, and a trial of that outside the checkout.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::setup::Python;
use crate::shell::{Run, built_command, cargo, root, target_folder};
use crate::site;

/// What the package and its tests import.
const TEST_PACKAGES: &[&str] = &[
    "dask[distributed]",
    "ipykernel",
    "nbclient",
    "numpy",
    "pandas",
    "pillow",
    "polars",
    "pyarrow",
    "pytest",
];

const NATIVE_MODULE: &str = if cfg!(windows) {
    "_native.pyd"
} else {
    "_native.abi3.so"
};

/// An interpreter with all that the tests import.
pub fn for_tests() -> Result<Python> {
    Python::with(TEST_PACKAGES)
}

/// Builds the native module with the features of the Rust tests, so that no crate is compiled again.
pub fn build_module() -> Result<()> {
    cargo(["build", "--lib", "--test", "cli"]).run()
}

/// The folder from which the package is imported in place.
pub fn source_folder() -> PathBuf {
    root().join("python")
}

/// Puts the site and the native module, as last built, into the package's source. The module's
/// profile is given by its folder: `debug` or `release`.
pub fn complete_package(profile_folder: &str) -> Result<()> {
    let package = source_folder().join("sealbook");
    let library = format!("{profile_folder}/{DLL_PREFIX}sealbook_native{DLL_SUFFIX}");
    fs::copy(target_folder()?.join(library), package.join(NATIVE_MODULE))?;
    site::copy_to(&package.join("site"))
}

/// Prepares a run of the package's tests.
pub fn pytest() -> Result<Command> {
    let mut pytest = for_tests()?.command();
    pytest
        .args(["-m", "pytest", "-p", "no:cacheprovider", "-rs"])
        .current_dir(source_folder())
        .env("PYTHONPATH", source_folder())
        .env("SEALBOOK_BIN", built_command("debug")?);
    Ok(pytest)
}

/// Builds this system's wheel into a folder, around the site as last built.
pub fn build_wheel(folder: &Path) -> Result<()> {
    for old in wheels_in(folder)? {
        fs::remove_file(old)?;
    }
    Python::with(&["pip"])?
        .command()
        .args(["-m", "pip", "wheel", "--no-deps", "--wheel-dir"])
        .arg(folder)
        .arg(root())
        .env("SEALBOOK_BUILT_SITE", site::folder())
        .run()
}

/// The wheel that [`build_wheel`] wrote.
pub fn wheel_in(folder: &Path) -> Result<PathBuf> {
    wheels_in(folder)?.pop().context("pip wrote no wheel")
}

/// Makes a virtual environment, and prepares pip to install into it.
pub fn install_into(environment: &Path) -> Result<Command> {
    Python::with(&["pip"])?
        .command()
        .args(["-m", "venv"])
        .arg(environment)
        .run()?;
    let mut pip = Command::new(environment.join("bin/pip"));
    pip.args(["install", "--no-cache-dir"]);
    Ok(pip)
}

fn wheels_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut wheels = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.extension().is_some_and(|ending| ending == "whl") {
            wheels.push(path);
        }
    }
    Ok(wheels)
}
