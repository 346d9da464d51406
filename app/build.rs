//! Names each build by its sources. The worker's files keep their names, so a cache could pair them
//! with a newer page, which then tells by the name.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{fs, io};

fn main() -> io::Result<()> {
    // The hasher may change with the compiler, but a page and its worker are compiled together.
    let mut hasher = DefaultHasher::new();
    for path in sources()? {
        println!("cargo::rerun-if-changed={}", path.display());
        hash(&path, &mut hasher)?;
    }
    println!("cargo::rustc-env=SEALBOOK_BUILD={:x}", hasher.finish());

    if std::env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "wasm32") {
        // wasm-bindgen reads this section, which stripping would remove.
        println!("cargo::rustc-link-arg-bins=--keep-section=target_features");
    }
    Ok(())
}

/// The lock file stands for the dependencies. It also changes when core gains a crate.
fn sources() -> io::Result<Vec<PathBuf>> {
    let fixed = [
        "src",
        "../Cargo.lock",
        "../core/src",
        "../core/messages/locales",
    ];
    let mut sources = Vec::from(fixed.map(PathBuf::from));
    for folder in entries_of(Path::new("../core"))? {
        if folder.join("Cargo.toml").is_file() {
            sources.push(folder.join("src"));
        }
    }
    Ok(sources)
}

fn hash(path: &Path, hasher: &mut DefaultHasher) -> io::Result<()> {
    path.file_name().hash(hasher);
    if path.is_file() {
        fs::read(path)?.hash(hasher);
        return Ok(());
    }
    for entry in entries_of(path)? {
        hash(&entry, hasher)?;
    }
    Ok(())
}

fn entries_of(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut entries = Vec::new();
    for entry in fs::read_dir(folder)? {
        entries.push(entry?.path());
    }
    entries.sort();
    Ok(entries)
}
