//! Finding the tools that a chore needs, and installing those that are missing into one cache folder.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::shell::{Run, cargo, root};

pub const WASM: &str = "wasm32-unknown-unknown";
/// Must equal `wasm-bindgen` in `app/Cargo.toml`.
const WASM_BINDGEN: &str = "0.2.130";
const TRUNK: &str = "0.21.14";
const CONDA_RUST: &str = "1.96.0";

/// A search path with the cache's programs first.
pub struct Tools {
    cache: PathBuf,
    path: OsString,
}

impl Tools {
    fn new() -> Result<Self> {
        let usual = || dirs::cache_dir().map(|cache| cache.join("sealbook"));
        let cache = env::var_os("SEALBOOK_TOOLS")
            .map(PathBuf::from)
            .or_else(usual);
        let cache = cache.context("no cache folder is known: set SEALBOOK_TOOLS to one")?;
        let own = ["rust", "trunk", "node", "cargo"].map(|prefix| cache.join(prefix).join("bin"));
        let path = env::join_paths(
            own.into_iter()
                .chain(env::split_paths(&env::var_os("PATH").unwrap_or_default())),
        )?;
        Ok(Self { cache, path })
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(self.find(program).unwrap_or_else(|| program.into()));
        // The wasm compiler may be another version than the native one, and the two would evict each other's builds.
        command
            .current_dir(root())
            .env("PATH", &self.path)
            .env("CARGO_TARGET_DIR", root().join("target/web"));
        command
    }

    fn find(&self, program: &str) -> Option<PathBuf> {
        which::which_in(program, Some(&self.path), root()).ok()
    }

    fn conda_install(&self, prefix: &str, packages: &[String]) -> Result<()> {
        let conda = ["micromamba", "mamba", "conda"]
            .into_iter()
            .find(|program| self.find(program).is_some());
        let mut command =
            self.command(conda.context("micromamba, mamba or conda would be needed")?);
        let prefix = self.cache.join(prefix);
        eprintln!(
            "Installing {} from conda-forge into {}",
            packages.join(", "),
            prefix.display()
        );
        command
            .args([
                "create",
                "--yes",
                "--quiet",
                "--channel",
                "conda-forge",
                "--prefix",
            ])
            .arg(prefix)
            .args(packages)
            .run()
    }

    fn cargo_install(&self, arguments: &[&str]) -> Result<()> {
        let prefix = self.cache.join("cargo");
        eprintln!(
            "Building {} into {}. It takes a few minutes, once.",
            arguments[0],
            prefix.display()
        );
        cargo(["install", "--root"])
            .arg(prefix)
            .args(arguments)
            .run()
    }
}

/// A Rust that builds for the browser, with trunk and wasm-bindgen.
pub fn web_tools() -> Result<Tools> {
    let tools = Tools::new()?;
    let libraries = tools
        .command("rustc")
        .args(["--print", "target-libdir", "--target", WASM])
        .answer();
    if !libraries.is_some_and(|folder| Path::new(&folder).is_dir()) {
        eprintln!("Installing Rust's {WASM} target");
        let packages = [
            format!("rust={CONDA_RUST}"),
            format!("rust-std-{WASM}={CONDA_RUST}"),
        ];
        (tools.command("rustup").args(["target", "add", WASM]).run())
            .or_else(|_| tools.conda_install("rust", &packages))
            .with_context(|| format!("install Rust's {WASM} target, then try again"))?;
    }
    if tools.find("trunk").is_none() {
        (tools.conda_install("trunk", &[format!("trunk={TRUNK}")]))
            .or_else(|_| tools.cargo_install(&["trunk", "--version", TRUNK, "--locked"]))?;
    }
    if !tools
        .command("wasm-bindgen")
        .arg("--version")
        .answer()
        .is_some_and(|version| version.contains(WASM_BINDGEN))
    {
        // Unoptimised, it builds minutes sooner and runs seconds longer.
        tools.cargo_install(&[
            "wasm-bindgen-cli",
            "--version",
            WASM_BINDGEN,
            "--bin",
            "wasm-bindgen",
            "--debug",
        ])?;
    }
    Ok(tools)
}

/// llama.cpp's server and a model for it, under the names by which the tests look for them.
pub fn model_server() -> Result<[(&'static str, PathBuf); 2]> {
    let tools = Tools::new()?;
    let server = tools
        .find("llama-server")
        .unwrap_or_else(|| tools.cache.join("llama/bin/llama-server"));
    if !server.exists() {
        (tools.conda_install("llama", &["llama.cpp=*=cpu*".to_owned()]))
            .context("put llama.cpp's llama-server on the PATH, then try again")?;
    }
    Ok([
        ("LLAMA_SERVER", server),
        ("LLAMA_MODEL", crate::test_model::provide(&tools.cache)?),
    ])
}

/// Python in the benchmark's folder, in an environment of its own that has these packages.
pub fn python(packages: &[&str]) -> Result<impl Fn() -> Command> {
    let tools = Tools::new()?;
    let (folder, program) = (
        tools.cache.join("python"),
        tools.cache.join("python/bin/python"),
    );
    let python = move || {
        let mut command = Command::new(&program);
        command.current_dir(root().join("bench"));
        command
    };
    if python().args(["-m", "pip", "--version"]).answer().is_none() {
        (tools
            .command("python3")
            .args(["-m", "venv"])
            .arg(&folder)
            .run())
        .or_else(|_| {
            _ = std::fs::remove_dir_all(&folder);
            tools.conda_install("python", &["python=3.12".to_owned(), "pip".to_owned()])
        })
        .context("install Python 3.11 or later with venv, then try again")?;
    }
    python()
        .args([
            "-m",
            "pip",
            "install",
            "--quiet",
            "--disable-pip-version-check",
        ])
        .args(packages)
        .run()?;
    Ok(python)
}

/// npm in the browser tests' folder, with their packages installed.
pub fn npm() -> Result<Command> {
    let (tools, folder) = (Tools::new()?, root().join("tests/browser"));
    if tools.find("npm").is_none() {
        tools
            .conda_install("node", &["nodejs=22".to_owned()])
            .context("install Node.js 20 or later, then try again")?;
    }
    let npm = || {
        let mut command = tools.command("npm");
        command.current_dir(&folder);
        command
    };
    if npm().arg("ls").answer().is_none() {
        eprintln!("Installing Playwright and Biome into tests/browser/node_modules");
        npm().args(["ci", "--no-audit", "--no-fund"]).run()?;
    }
    Ok(npm())
}

/// The browser to test in. `None` means Playwright's own.
pub fn chromium() -> Result<Option<PathBuf>> {
    let names = ["chromium", "chromium-browser", "google-chrome"];
    let find = || program("CHROMIUM", &names);
    if find().is_none() {
        // The fonts are for Korean.
        install_if_root(&["chromium", "fonts-noto-cjk"])?;
    }
    if find().is_none() {
        eprintln!(
            "Installing Playwright's Chromium. To use a browser of your own, set CHROMIUM to its path."
        );
        npm()?
            .args(["exec", "--", "playwright", "install", "chromium"])
            .run()?;
    }
    Ok(find())
}

/// Without one, its test is skipped.
pub fn firefox() -> Result<Option<PathBuf>> {
    let find = || program("FIREFOX", &["firefox-esr", "firefox"]);
    if find().is_none() {
        install_if_root(&["--no-install-recommends", "firefox-esr"])?;
    }
    Ok(find())
}

fn program(variable: &str, names: &[&str]) -> Option<PathBuf> {
    env::var_os(variable)
        .map(PathBuf::from)
        .or_else(|| names.iter().find_map(|name| which::which(name).ok()))
}

fn install_if_root(packages: &[&str]) -> Result<()> {
    if which::which("apt-get").is_err()
        || Command::new("id")
            .arg("-u")
            .answer()
            .is_none_or(|id| id != "0")
    {
        return Ok(());
    }
    Command::new("apt-get").args(["update", "-qq"]).run()?;
    Command::new("apt-get")
        .env("DEBIAN_FRONTEND", "noninteractive")
        .args(["install", "-y", "-qq"])
        .args(packages)
        .run()
}
