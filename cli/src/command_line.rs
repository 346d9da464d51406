//! The command line that the user typed, to be amended and printed.

use std::fmt;

use clap::{Arg, ArgAction, Command};
use sealbook_import::ImportPurpose;
use sealbook_messages::shell::shell_word;

/// The commands that read a user's tables and can be rehearsed, by their first words.
const READERS: [(&[&str], ImportPurpose); 9] = [
    (&["compare"], ImportPurpose::Compare),
    (&["claim"], ImportPurpose::Compare),
    (&["agree"], ImportPurpose::Agree),
    (&["judge"], ImportPurpose::Judge),
    (&["calibrate"], ImportPurpose::Calibrate),
    (&["study", "add", "cases"], ImportPurpose::Cases),
    (&["study", "add", "outputs"], ImportPurpose::Outputs),
    (&["study", "add", "scores"], ImportPurpose::Scores),
    (&["study", "reveal"], ImportPurpose::Labels),
];

#[derive(Clone)]
pub struct CommandLine<'a> {
    /// The subcommand that it calls.
    definition: &'a Command,
    /// Those after the program's name, up to a bare `--`.
    words: Vec<String>,
    /// That `--` and the files after it. No flag can follow them.
    ending: Vec<String>,
}

impl<'a> CommandLine<'a> {
    pub fn new(program: &'a Command, mut words: Vec<String>) -> Self {
        let mut definition = program;
        for word in &words {
            match definition.find_subcommand(word) {
                Some(inner) => definition = inner,
                None => break,
            }
        }
        let end_of_flags = words.iter().position(|word| word == "--");
        let ending = words.split_off(end_of_flags.unwrap_or(words.len()));
        Self {
            definition,
            words,
            ending,
        }
    }

    pub fn words(&self) -> impl Iterator<Item = &String> {
        self.words.iter().chain(&self.ending)
    }

    /// What it reads tables for, if it does.
    pub fn purpose(&self) -> Option<ImportPurpose> {
        let is_called = |start: &[&str]| self.words.iter().take(start.len()).eq(start);
        let (_, purpose) = READERS.iter().find(|(start, _)| is_called(start))?;
        Some(*purpose)
    }

    /// A flag as this command spells it, if it has the flag. Ratings have items, and not cases.
    pub fn spelling<'f>(&self, flag: &'f str) -> Option<&'f str> {
        let usual = self.argument(flag).map(|_| flag);
        usual.or((flag == "--case" && self.argument("--item").is_some()).then_some("--item"))
    }

    /// Each flag that has a value, with that value.
    pub fn settings(&self) -> Vec<(&str, &str)> {
        (0..self.words.len())
            .filter_map(|position| self.setting_at(position))
            .collect()
    }

    pub fn value_of(&self, flag: &str) -> Option<&str> {
        let mut settings = self.settings().into_iter();
        settings.find_map(|(name, value)| (name == flag).then_some(value))
    }

    /// With a flag at the end. If that cannot be repeated, its earlier value goes.
    pub fn with(&self, flag: &str, value: &str) -> Self {
        let repeats = self
            .argument(flag)
            .is_some_and(|argument| matches!(argument.get_action(), ArgAction::Append));
        let mut line = match self.value_of(flag) {
            Some(earlier) if !repeats => self.without(flag, earlier),
            _ => self.clone(),
        };
        // Names are matched whatever their white space, and a line must stay one line.
        let value = value.replace(['\n', '\r', '\t'], " ");
        if value.starts_with('-') {
            line.words.push(format!("{flag}={value}"));
        } else {
            line.words.extend([flag.to_owned(), value]);
        }
        line
    }

    /// With flags that are written as for a shell. `None` if it has no such flag.
    pub fn with_flags(&self, flags: &str) -> Option<Self> {
        let mut line = self.clone();
        let mut words = shlex::split(flags)?.into_iter();
        while let Some(word) = words.next() {
            if let Some((flag, value)) = word.split_once('=') {
                line = line.with(self.spelling(flag)?, value);
                continue;
            }
            let flag = self.spelling(&word)?;
            if self.takes_value(flag) {
                line = line.with(flag, &words.next()?);
            } else {
                line.words.push(flag.to_owned());
            }
        }
        Some(line)
    }

    pub fn without(&self, flag: &str, value: &str) -> Self {
        let mut line = self.clone();
        let found = (0..self.words.len()).find(|&at| self.setting_at(at) == Some((flag, value)));
        if let Some(position) = found {
            let word = line.words.remove(position);
            if word == flag {
                line.words.remove(position);
            }
        }
        line
    }

    fn setting_at(&self, position: usize) -> Option<(&str, &str)> {
        let word = self.words[position].as_str();
        let (flag, value) = match word.split_once('=') {
            Some(setting) => setting,
            None => (word, self.words.get(position + 1)?.as_str()),
        };
        self.takes_value(flag).then_some((flag, value))
    }

    fn takes_value(&self, flag: &str) -> bool {
        self.argument(flag)
            .is_some_and(|argument| argument.get_action().takes_values())
    }

    fn argument(&self, flag: &str) -> Option<&Arg> {
        let name = flag.strip_prefix("--")?;
        self.definition
            .get_arguments()
            .find(|argument| argument.get_long() == Some(name))
    }
}

impl fmt::Display for CommandLine<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "sealbook")?;
        for word in self.words() {
            write!(formatter, " {}", shell_word(word))?;
        }
        Ok(())
    }
}
