//! The code that a freeze records, and telling whether it has changed since.

use std::collections::{BTreeMap, BTreeSet};

use sealbook_ledger::{Hash, Result, bad_input, refused, strict};
use sealbook_messages::some_of;

use super::{CodeOwner, Program, ProgramKind};
use crate::run::{Run, RunState};

strict! {
    /// A plan's code, as a host found it.
    #[derive(Default)]
    pub struct CodeState {
        /// The hash of each file's bytes, by its path as the plan writes it.
        pub files: BTreeMap<String, Hash>,
        /// The hash of each function's source, by the plan's name for it.
        pub functions: BTreeMap<String, Hash>,
        /// Null outside a repository. It is recorded, and never compared.
        pub git: Option<GitState>,
    }

    /// The repository that the code was in.
    pub struct GitState {
        /// The commit that was checked out.
        pub commit: String,
        /// Whether the tree had changes that were not committed.
        pub is_dirty: bool,
    }

    /// What a freeze fixes of a plan's code.
    pub struct FrozenCode {
        /// The code itself.
        pub state: CodeState,
        /// The cases' columns that no system gets unasked, since they may give the label away.
        pub withheld_columns: BTreeSet<String>,
    }
}

/// What a host must read to give a [`CodeState`].
#[derive(Debug, Clone, Default, PartialEq)]
pub struct CodeToRead {
    /// Files and folders. Each file in a folder goes by `folder/its/path`. What is absent is left
    /// out.
    pub files: BTreeSet<String>,
    /// Words of commands, which are hashed if they name a regular file.
    pub arguments: BTreeSet<String>,
    /// Python functions, by the plan's names for them.
    pub functions: BTreeSet<String>,
    /// Programs that the host must be able to find.
    pub programs: BTreeSet<String>,
    /// Whether the state of the repository is wanted too.
    pub wants_git: bool,
}

impl CodeToRead {
    /// Whether a host without files or functions can serve it.
    pub fn is_empty(&self) -> bool {
        self.files.is_empty()
            && self.arguments.is_empty()
            && self.functions.is_empty()
            && self.programs.is_empty()
    }
}

/// An argument with such an ending is meant to be a file.
const SCRIPT_ENDINGS: [&str; 9] = [
    ".py", ".js", ".mjs", ".ts", ".sh", ".rb", ".pl", ".R", ".jl",
];

impl Program<'_> {
    pub(super) fn named_files(&self) -> &[String] {
        self.files.unwrap_or_default()
    }

    /// The words that may name files, as `app.py` and `--config=app.toml` do. A plan that names its
    /// files has none.
    fn arguments(&self) -> Vec<&str> {
        let (ProgramKind::Command(words), None) = (self.kind, self.files) else {
            return vec![];
        };
        let mut arguments = Vec::new();
        for word in words {
            match word.split_once('=') {
                Some((flag, value)) if flag.starts_with('-') => arguments.push(value),
                _ => arguments.push(word.as_str()),
            }
        }
        arguments
    }

    /// Its files and its function in a state, each with its hash.
    pub fn hashes_in<'a>(&self, state: &'a CodeState) -> BTreeMap<&'a str, Hash> {
        let arguments = self.arguments();
        let mut hashes = BTreeMap::new();
        for (path, hash) in &state.files {
            let mut named = self.named_files().iter();
            if arguments.contains(&path.as_str()) || named.any(|name| lies_in(path, name)) {
                hashes.insert(path.as_str(), *hash);
            }
        }
        if let ProgramKind::Function(name) = self.kind
            && let Some((name, hash)) = state.functions.get_key_value(name)
        {
            hashes.insert(name.as_str(), *hash);
        }
        hashes
    }

    /// Refuses a state that lacks something which the plan names.
    fn check_found_in(&self, state: &CodeState) -> Result<()> {
        let is_script = |word: &&str| {
            !word.contains(char::is_whitespace)
                && SCRIPT_ENDINGS.iter().any(|ending| word.ends_with(ending))
        };
        let scripts = self.arguments().into_iter().filter(is_script);
        for name in self.named_files().iter().map(String::as_str).chain(scripts) {
            if !state.files.keys().any(|path| lies_in(path, name)) {
                return Err(bad_input!("code-file-missing", file = name));
            }
        }
        match self.kind {
            ProgramKind::Function(name) if !state.functions.contains_key(name) => {
                Err(refused!("code-needs-host"))
            }
            _ => Ok(()),
        }
    }
}

/// A file's or a function's name for a message. Of a long one, the end tells most.
pub fn short_name(name: &str) -> String {
    const SHOWN: usize = 45;
    match name.char_indices().nth_back(SHOWN - 1) {
        Some((start, _)) if start > 0 => format!("…{}", &name[start..]),
        _ => name.to_owned(),
    }
}

/// Whether a path is the one named, or lies in the folder named.
fn lies_in(path: &str, name: &str) -> bool {
    path.strip_prefix(name.trim_end_matches('/'))
        .is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

impl Run {
    /// What a host must read to freeze the run, or to hold it to its frozen code.
    pub fn code_to_read(&self) -> CodeToRead {
        let is_draft = self.state == RunState::Draft;
        let mut wanted = CodeToRead {
            wants_git: is_draft,
            ..CodeToRead::default()
        };
        for program in self.plan.programs() {
            wanted.files.extend(program.named_files().iter().cloned());
            let arguments = program.arguments().into_iter().map(str::to_owned);
            wanted.arguments.extend(arguments);
            match program.kind {
                ProgramKind::Command(words) if is_draft => {
                    wanted.programs.insert(words[0].clone());
                }
                ProgramKind::Function(name) => {
                    wanted.functions.insert(name.to_owned());
                }
                ProgramKind::Command(_) | ProgramKind::Service(_) => {}
            }
        }
        // A file that appears only later is one that the command wrote, such as its log.
        if let Some(frozen) = &self.code.frozen {
            let files = &frozen.state.files;
            wanted.arguments.retain(|word| files.contains_key(word));
        }
        wanted
    }

    /// Refuses a state that lacks a file or a function which the plan names.
    pub(crate) fn check_code_found(&self, state: &CodeState) -> Result<()> {
        for program in self.plan.programs() {
            program
                .check_found_in(state)
                .map_err(|problem| problem.at(&program.owner.place()))?;
        }
        Ok(())
    }

    /// The programs whose code is not as frozen, each with the files or the function that differ.
    pub fn changed_code(&self, now: &CodeState) -> BTreeMap<CodeOwner, BTreeSet<String>> {
        let mut changed: BTreeMap<CodeOwner, BTreeSet<String>> = BTreeMap::new();
        let Some(frozen) = &self.code.frozen else {
            return changed;
        };
        for program in self.plan.programs() {
            let before = program.hashes_in(&frozen.state);
            let after = program.hashes_in(now);
            for &name in before.keys().chain(after.keys()) {
                if before.get(name) != after.get(name) {
                    let names = changed.entry(program.owner.clone()).or_default();
                    names.insert(name.to_owned());
                }
            }
        }
        changed
    }

    /// Whether a program's code may change: no result of it can then be mixed with a later one.
    pub(crate) fn may_change_code(&self, owner: &CodeOwner) -> bool {
        match owner {
            CodeOwner::Condition(_) => self.state > RunState::Frozen,
            CodeOwner::Metric(name) => !self.code.scores.contains_key(name),
        }
    }

    /// Refuses unless the code is as it was frozen.
    pub fn check_code(&self, now: &CodeState) -> Result<()> {
        let changed = self.changed_code(now);
        if changed.is_empty() {
            return Ok(());
        }
        let names: BTreeSet<&String> = changed.values().flatten().collect();
        let may_accept = changed.keys().all(|owner| self.may_change_code(owner));
        Err(refused!(
            "code-changed",
            run = self.id,
            names = some_of(names.into_iter().map(|name| short_name(name))),
            remedy = if may_accept { "accept" } else { "clone" }
        ))
    }
}
