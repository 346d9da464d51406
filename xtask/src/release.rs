//! What a release hands out, in release/: the site, the command and the crates' packages. And a trial of each.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};

use crate::shell::{Run, cargo, root};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const CRATES: [&str; 2] = ["sealbook-core", "sealbook"];
const LICENCES: [&str; 2] = ["LICENSE-APACHE", "LICENSE-MIT"];

fn folder() -> Result<PathBuf> {
    let folder = root().join("release");
    fs::create_dir_all(&folder)?;
    Ok(folder)
}

/// Where this program itself was built.
fn target() -> Result<PathBuf> {
    Ok(std::env::current_exe()?
        .ancestors()
        .nth(2)
        .expect("it lies in target/debug")
        .to_owned())
}

fn archive(name: &str, from: &Path, what: &str) -> Result<()> {
    let mut tar = Command::new("tar");
    // A relative name, since GNU tar takes the drive of a Windows path for a host.
    tar.current_dir(folder()?)
        .args(["-czf", &format!("{name}.tar.gz"), "-C"])
        .arg(from)
        .arg(what);
    tar.arg("-C").arg(root()).args(LICENCES).run()
}

pub fn site() -> Result<()> {
    archive(
        &format!("sealbook-site-{VERSION}"),
        &root().join("dist"),
        ".",
    )
}

pub fn command() -> Result<()> {
    cargo(["build", "--release", "--locked", "--package", "sealbook"]).run()?;
    archive(
        &format!("sealbook-{VERSION}-{OS}-{ARCH}"),
        &target()?.join("release"),
        &format!("sealbook{EXE_SUFFIX}"),
    )
}

pub fn crates() -> Result<()> {
    // `try_out` builds them, which is all that cargo's own check would do.
    cargo(["package", "--no-verify", "--allow-dirty"])
        .args(CRATES.map(|name| format!("--package={name}")))
        .run()?;
    for file in CRATES.map(|name| format!("{name}-{VERSION}.crate")) {
        fs::copy(target()?.join("package").join(&file), folder()?.join(file))?;
    }
    Ok(())
}

/// Gets the command in each way that a user can, in an empty folder outside the checkout. Returns the unpacked site.
pub fn try_out(outside: &Path) -> Result<PathBuf> {
    let unpack = |name: String, into: &str| {
        fs::create_dir_all(outside.join(into))?;
        Command::new("tar")
            .arg("-xzf")
            .arg(folder()?.join(name))
            .arg("-C")
            .arg(outside.join(into))
            .run()
    };
    let install = |into: &str| {
        let mut install = cargo(["install", "--root", into, "--target-dir", "build"]);
        // Unoptimised, each builds minutes sooner.
        install
            .current_dir(outside)
            .env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0");
        install
    };
    unpack(
        format!("sealbook-{VERSION}-{OS}-{ARCH}.tar.gz"),
        "binary/bin",
    )?;
    install("git")
        .args([
            "--locked",
            "--git",
            &format!("file://{}", root().display()),
            "sealbook",
        ])
        .run()?;
    CRATES
        .iter()
        .try_for_each(|name| unpack(format!("{name}-{VERSION}.crate"), "crates"))?;
    let core = format!("patch.crates-io.sealbook-core.path='crates/sealbook-core-{VERSION}'");
    install("packages")
        .args([
            "--config",
            &core,
            "--path",
            &format!("crates/sealbook-{VERSION}"),
        ])
        .run()?;
    ["binary", "git", "packages"]
        .iter()
        .try_for_each(|way| main_job(&outside.join(way)))?;
    unpack(format!("sealbook-site-{VERSION}.tar.gz"), "site").map(|()| outside.join("site"))
}

/// A study from its plan to a bundle that verifies.
fn main_job(prefix: &Path) -> Result<()> {
    let plan = "title = 'Made up'\nmetrics = [{ name = 'correct', scorer = 'exact_match' }]
        conditions = [{ name = 'old', prompt = 'Answer.' }, { name = 'new', prompt = 'Add up.' }]";
    let tables = [
        "case,input,label\n1,1+1?,2\n2,2+2?,4\n",
        "case,old,new\n1,3,2\n2,4,4\n",
    ];
    for (name, text) in [
        ("plan.toml", plan),
        ("cases.csv", tables[0]),
        ("outputs.csv", tables[1]),
    ] {
        fs::write(prefix.join(name), text)?;
    }
    let sealbook = |line: &str| {
        let mut command = Command::new(prefix.join("bin/sealbook"));
        command
            .args(line.split(' '))
            .current_dir(prefix)
            .env("XDG_DATA_HOME", prefix);
        command
    };
    let steps = "init s --plan plan.toml, add cases s cases.csv, freeze s, add outputs s outputs.csv, seal s, reveal s, \
        evaluate s, export s --out bundle.json";
    steps
        .split(", ")
        .try_for_each(|step| sealbook(&format!("study {step}")).run())?;
    let found = sealbook("verify bundle.json --json")
        .answer()
        .unwrap_or_default();
    ensure!(
        found.contains("\"results_recomputed\": 1"),
        "the bundle of {} does not verify",
        prefix.display()
    );
    Ok(())
}
