//! Finding the tools that a chore needs, and installing those that are missing.

mod browsers;
mod cache;
mod node;
mod python;
mod system;

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

pub use self::browsers::browsers;
pub use self::cache::ToolCache;
pub use self::node::npm;
pub use self::python::Python;
pub use self::system::speech_synthesizer;
use crate::shell::{Run, root};

/// Rust's name for the browser as a target.
pub const WASM: &str = "wasm32-unknown-unknown";
const CONDA_RUST: &str = "1.96.0";

/// A cargo that can build for the browser, into [`wasm_target_folder`].
pub fn wasm_cargo() -> Result<Command> {
    let cache = ToolCache::open()?;
    if !has_wasm_target(&cache) {
        install_wasm_target(&cache)
            .with_context(|| format!("install Rust's {WASM} target, then try again"))?;
    }

    let mut cargo = cache.command("cargo");
    cargo.env("CARGO_TARGET_DIR", wasm_target_folder());
    Ok(cargo)
}

/// It is apart from the native one, so that both builds can run at once, and so that compilers of
/// two versions do not evict each other's work.
pub fn wasm_target_folder() -> PathBuf {
    root().join("target/web")
}

/// The path of llama.cpp's server.
pub fn llama_server() -> Result<PathBuf> {
    let cache = ToolCache::open()?;
    if let Some(server) = cache.find("llama-server") {
        return Ok(server);
    }

    let server = cache.folder.join("llama/bin/llama-server");
    if !server.exists() {
        cache
            .conda_install("llama", &["llama.cpp=*=cpu*"])
            .context("put llama.cpp's llama-server on the PATH, then try again")?;
    }
    Ok(server)
}

fn has_wasm_target(cache: &ToolCache) -> bool {
    let libraries = cache
        .command("rustc")
        .args(["--print", "target-libdir", "--target", WASM])
        .answer();
    libraries.is_some_and(|folder| Path::new(&folder).is_dir())
}

fn install_wasm_target(cache: &ToolCache) -> Result<()> {
    eprintln!("Installing Rust's {WASM} target");
    let by_rustup = cache.command("rustup").args(["target", "add", WASM]).run();
    if by_rustup.is_ok() {
        return Ok(());
    }

    let compiler = format!("rust={CONDA_RUST}");
    let library = format!("rust-std-{WASM}={CONDA_RUST}");
    cache.conda_install("rust", &[&compiler, &library])
}
