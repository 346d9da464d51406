//! Generates `docs/reference/commands.md` from clap's definitions, and tests that it is current.

use std::fs;
use std::path::Path;

use clap::{Arg, Command, CommandFactory};

use crate::Sealbook;

const INTRODUCTION: &str = "\
# Commands

Every command and flag of `sealbook`, as `--help` gives them. [The command line](command-line.md)
covers what they have in common. `…` marks an argument that takes several values or can be repeated.

This page is generated from the definitions in `cli/src`. To rewrite it, run
`UPDATE_DOCS=1 cargo test -p sealbook --lib reference`.
";

/// A table with at least this many rows is given once, and later commands link to it.
const SHARED_ROWS: usize = 3;

#[derive(Default)]
struct ReferencePage {
    text: String,
    tables: Vec<FlagTable>,
}

/// The flags under one of a command's help headings.
struct FlagTable {
    command: String,
    rows: Vec<String>,
}

impl ReferencePage {
    /// Adds a section for each command below `parent`, whose full name is `path`.
    fn add_subcommands(&mut self, parent: &Command, path: &str, level: usize) {
        let mut links = Vec::new();
        for command in subcommands(parent) {
            let name = command.get_name();
            links.push(link(name, &format!("{path} {name}")));
        }
        self.text += &format!("\nCommands: {}.\n", links.join(", "));

        for command in subcommands(parent) {
            let name = format!("{path} {}", command.get_name());
            let about = command.get_long_about().or(command.get_about());
            let about = about
                .unwrap_or_else(|| panic!("`{name}` has no help"))
                .to_string();
            self.text += &format!("\n{} {name}\n\n", "#".repeat(level));
            self.text += &format!("{}.\n", about.replace("\n\n", ". ").trim_end_matches('.'));
            if command.has_subcommands() {
                self.add_subcommands(command, &name, level + 1);
            } else {
                self.add_arguments(command, &name);
            }
        }
    }

    fn add_arguments(&mut self, command: &Command, name: &str) {
        let mut arguments: Vec<&Arg> = command
            .get_arguments()
            .filter(|argument| argument.get_id() != "help")
            .collect();
        arguments.sort_by_key(|argument| (heading(argument), !argument.is_positional()));

        self.text += "\n| Argument | Meaning |\n|---|---|\n";
        for group in arguments.chunk_by(|left, right| heading(left) == heading(right)) {
            let rows: Vec<String> = group.iter().map(|argument| row(argument, name)).collect();
            let earlier = self.tables.iter().find(|table| table.rows == rows);
            if let Some(earlier) = earlier
                && let Some(heading) = heading(group[0])
                && rows.len() >= SHARED_ROWS
            {
                let target = link(&earlier.command, &earlier.command);
                self.text += &format!("| *{heading}* | As for {target} |\n");
                continue;
            }
            if let Some(heading) = heading(group[0]) {
                self.text += &format!("| *{heading}* | |\n");
            }
            self.text += &rows.concat();
            self.tables.push(FlagTable {
                command: name.to_owned(),
                rows,
            });
        }
    }
}

fn subcommands(command: &Command) -> impl Iterator<Item = &Command> {
    command
        .get_subcommands()
        .filter(|subcommand| subcommand.get_name() != "help")
}

/// A positional argument comes first, whichever heading it has inherited.
fn heading(argument: &Arg) -> Option<&str> {
    argument
        .get_help_heading()
        .filter(|_| !argument.is_positional())
}

fn link(text: &str, command: &str) -> String {
    format!("[`{text}`](#{})", command.replace(' ', "-"))
}

fn row(argument: &Arg, command: &str) -> String {
    let help = argument
        .get_help()
        .unwrap_or_else(|| panic!("`{command} {argument}` has no help"));
    let mut meaning = help.to_string();
    if argument.get_action().takes_values() {
        let values = argument.get_possible_values();
        let names: Vec<&str> = values.iter().map(|value| value.get_name()).collect();
        if !names.is_empty() {
            meaning += &format!(". One of `{}`", names.join("`, `"));
        }
        if let Some(default) = argument.get_default_values().first()
            && !default.is_empty()
        {
            meaning += &format!(" [default: {}]", default.to_string_lossy());
        }
    }
    for alias in argument.get_visible_aliases().unwrap_or_default() {
        meaning += &format!(". Also `--{alias}`");
    }
    if let Some(letter) = argument.get_short() {
        meaning += &format!(". Also `-{letter}`");
    }
    if argument.is_required_set() && !argument.is_positional() {
        meaning += ". Required";
    }

    let usage = argument.to_string().replace("...", "");
    let repeats = matches!(argument.get_action(), clap::ArgAction::Append);
    let ellipsis = if repeats { "…" } else { "" };
    format!("| `{usage}`{ellipsis} | {meaning} |\n")
}

#[test]
fn the_page_of_commands_is_current() {
    let mut command = Sealbook::command();
    command.build();
    let mut page = ReferencePage::default();
    page.add_subcommands(&command, "sealbook", 2);
    let expected = format!("{INTRODUCTION}{}", page.text);

    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs/reference/commands.md");
    if std::env::var_os("UPDATE_DOCS").is_some_and(|value| value == "1") {
        fs::write(&path, &expected).unwrap();
    }
    let found = fs::read_to_string(&path).unwrap_or_default();
    assert!(
        found.replace("\r\n", "\n") == expected,
        "docs/reference/commands.md is stale: run this test with UPDATE_DOCS=1"
    );
}
