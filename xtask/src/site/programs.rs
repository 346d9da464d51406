//! Compiles each file of app/src/bin to WebAssembly, with the JavaScript that binds it.

use std::fs;
use std::path::Path;
use std::thread;
use std::time::SystemTime;

use anyhow::{Context, Result};
use flate2::Compression;
use wasm_bindgen_cli_support::Bindgen;
use wasmparser::{Parser, Payload};

use super::{files, function_order, inline};
use crate::setup::{self, WASM};
use crate::shell::{Run, root};

/// The programs that draw on a page. Every other one is a worker.
const PAGES: [&str; 3] = ["page", "welcome", "rater"];

/// How much work goes into a build.
#[derive(Clone, Copy)]
pub enum Profile {
    /// For trying a change. Everything works, but the files are several times larger.
    Quick,
    /// For users: optimised as a whole, and packed tightly.
    Release,
}

impl Profile {
    /// Its table in the workspace's Cargo.toml.
    pub fn cargo_name(self) -> &'static str {
        match self {
            Self::Quick => "web-quick",
            Self::Release => "web",
        }
    }
}

/// All of the app's programs, from one build.
pub struct WasmPrograms(Vec<WasmProgram>);

impl WasmPrograms {
    /// Compiles and binds whatever has changed since the last build with this profile.
    pub fn build(profile: Profile) -> Result<Self> {
        setup::wasm_cargo()?
            .args(["build", "--package", "sealbook-app", "--target", WASM])
            .args(["--profile", profile.cargo_name()])
            .run()?;

        let built = setup::wasm_target_folder()
            .join(WASM)
            .join(profile.cargo_name());
        let sources = files::names_in(&root().join("app/src/bin"))?;
        thread::scope(|scope| {
            let mut binding = Vec::new();
            for file in &sources {
                binding
                    .push(scope.spawn(|| {
                        WasmProgram::bind(file.trim_end_matches(".rs"), &built, profile)
                    }));
            }
            let mut programs = Vec::new();
            for thread in binding {
                programs.push(thread.join().expect("binding does not panic")?);
            }
            Ok(Self(programs))
        })
    }

    /// The program of app/src/bin/NAME.rs.
    pub fn get(&self, name: &str) -> Result<&WasmProgram> {
        self.0
            .iter()
            .find(|program| program.name == name)
            .with_context(|| format!("the app has no program called {name}"))
    }

    /// Those that run off the page's thread.
    pub fn workers(&self) -> impl Iterator<Item = &WasmProgram> {
        self.0
            .iter()
            .filter(|program| !PAGES.contains(&program.name.as_str()))
    }
}

/// One program, ready for a browser.
pub struct WasmProgram {
    name: String,
    /// The page's is a module. Each of the others defines the function `wasm_bindgen`.
    pub script: String,
    pub wasm: Vec<u8>,
}

/// A program that can stand inside an HTML file.
pub struct PackedProgram {
    pub script: String,
    /// JavaScript for a promise of the WebAssembly's bytes.
    pub wasm_promise: String,
    /// The weight of the script and the WebAssembly, as a host would send them.
    pub gzipped_bytes: usize,
}

impl WasmProgram {
    /// Puts `STEM.js` and `STEM_bg.wasm` into the site.
    pub fn write(&self, stem: &str) -> Result<()> {
        files::write(&format!("{stem}.js"), &self.script)?;
        files::write(&format!("{stem}_bg.wasm"), &self.wasm)
    }

    /// Puts it into the site with `NAME_loader.js`, from which the page starts it.
    pub fn write_as_worker(&self) -> Result<()> {
        let name = &self.name;
        // Whoever started a worker hears of an error, but not of a promise that was rejected.
        let loader = format!(
            "importScripts('./{name}.js');\n\
             wasm_bindgen({{ module_or_path: './{name}_bg.wasm' }}).catch((error) => reportError(error));\n"
        );
        files::write(&format!("{name}_loader.js"), loader)?;
        self.write(name)
    }

    /// What its memory starts with, which includes every string literal.
    pub fn constants(&self) -> Result<Vec<u8>> {
        let mut constants = Vec::new();
        for payload in Parser::new(0).parse_all(&self.wasm) {
            if let Payload::DataSection(segments) = payload? {
                for segment in segments {
                    constants.extend_from_slice(segment?.data);
                }
            }
        }
        Ok(constants)
    }

    /// Compresses it as hard as the profile asks.
    pub fn packed(&self, profile: Profile) -> Result<PackedProgram> {
        let level = match profile {
            Profile::Quick => Compression::fast(),
            Profile::Release => Compression::best(),
        };
        let wasm = inline::gzip(&self.wasm, level)?;
        let script = inline::gzip(self.script.as_bytes(), level)?;
        Ok(PackedProgram {
            script: self.script.clone(),
            wasm_promise: inline::promise_of(&wasm),
            gzipped_bytes: wasm.len() + script.len(),
        })
    }

    fn bind(name: &str, built: &Path, profile: Profile) -> Result<Self> {
        let linked = built.join(format!("{name}.wasm"));
        let bound = built.join("bound");
        let script = bound.join(format!("{name}.js"));

        // The script is written after the WebAssembly, so its date stands for both.
        let last_change = modified(&linked).max(modified(&std::env::current_exe()?));
        if modified(&script) <= last_change {
            eprintln!("Binding {name}.wasm");
            let mut bindgen = Bindgen::new();
            bindgen.input_path(&linked);
            bindgen.remove_name_section(true);
            bindgen.remove_producers_section(true);
            if name == "page" {
                bindgen.web(true)?;
            } else {
                bindgen.no_modules(true)?;
            }
            bindgen.generate(&bound)?;
        }

        let wasm = fs::read(bound.join(format!("{name}_bg.wasm")))?;
        Ok(Self {
            name: name.to_owned(),
            script: files::source(&script)?,
            wasm: match profile {
                Profile::Quick => wasm,
                Profile::Release => function_order::for_gzip(&wasm)?,
            },
        })
    }
}

/// `None`, which sorts before every date, for a file that is not there.
fn modified(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).ok()?.modified().ok()
}
