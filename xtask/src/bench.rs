//! The chores that measure Sealbook beside other tools.

use anyhow::Result;

use crate::setup::Python;
use crate::shell::{Run, built_command, cargo};
use crate::{python, testing};

/// The tools that Sealbook is measured beside.
const PEERS: &[&str] = &["numpy", "pandas", "scipy>=1.15", "evalstats==0.3.3"];

/// Times the crates, the app, the command and the Python package.
pub fn speed() -> Result<()> {
    cargo(["bench"]).run()?;
    testing::in_browser("bench")?;

    cargo(["build", "--release"]).run()?;
    Python::with(PEERS)?
        .command()
        .arg("speed.py")
        .arg(built_command("release")?)
        .run()?;

    python::complete_package("release")?;
    Python::with(PEERS)?
        .command()
        .arg("python_package.py")
        .env("PYTHONPATH", python::source_folder())
        .run()
}

/// Simulates how often intervals miss and verdicts are false.
pub fn error_rates() -> Result<()> {
    cargo(["bench", "--bench", "simulation"]).run()?;
    Python::with(PEERS)?
        .command()
        .arg("evalstats_rates.py")
        .run()
}
