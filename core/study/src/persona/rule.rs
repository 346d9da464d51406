//! Rules about a person, and P, the text that they make. P is hashed, so none of it is translated.

use std::collections::BTreeSet;
use std::sync::Arc;

use sealbook_import::Source;
use sealbook_import::chat::{ChatMessage, parse_time};
use sealbook_ledger::{Hash, Problem, Result, bad_input, choices, strict};
use sealbook_messages::{code, excerpt};

use super::{Lab, Vault};

const PREAMBLE: &str = "\n\nWhat is known about this person:";
const LONGEST_TEXT: usize = 2000;
pub(super) const MOST_RULES: usize = 500;
/// A shorter message, such as "ok", may stand in a rule by chance.
const SHORTEST_QUOTE_BYTES: usize = 20;

choices! {
    #[derive(Default)]
    pub enum Component { A, B, C, D, #[default] E }
    pub enum RuleStatus { Hypothesis, Provisional, Supported, Contradicted, Retired }
}

strict! {
    /// A rule as it is written. A text that is not needed stays empty.
    #[derive(Default)]
    #[serde(default)]
    pub struct Wording {
        pub id: String,
        #[serde(deserialize_with = "super::in_any_case")]
        #[cfg_attr(feature = "schema", schemars(with = "Component"))]
        pub component: Component,
        pub condition: String,
        pub reaction: String,
        /// Ids of revealed cases.
        pub evidence: Vec<String>,
        pub exceptions: String,
        /// For B: with whom, and at which stage of the relationship. The stage is always rendered
        /// as a hypothesis.
        pub counterpart: String,
        pub stage: String,
        /// For C: what in a case shows the state.
        pub cue: String,
        /// For D: the thread or ongoing action.
        pub thread: String,
        /// A time on the chat's clock. Empty for always.
        pub applies_from: String,
    }

    /// What stays known of a rule's words when a bundle leaves them out.
    #[derive(Copy)]
    pub struct Digest {
        pub hash: Hash,
        /// In code points.
        pub length: usize,
        /// The time of the latest message that it quotes.
        pub quoted_at: Option<i64>,
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Rule {
    pub wording: Wording,
    pub digest: Digest,
    pub revision: u32,
    pub predecessors: Vec<String>,
    /// The version that it first stood in.
    pub origin: String,
    /// The latest time in the chat that had been opened when it was written.
    pub seen_until: Option<i64>,
}

/// A whole set of rules: P0, a candidate or a rewrite.
#[derive(Debug, Clone, Default)]
pub struct Version {
    pub name: String,
    pub parent: Option<Arc<Version>>,
    pub rules: Vec<Arc<Rule>>,
}

pub(super) const SEED: &str = "P0";

impl Component {
    fn heading(self) -> &'static str {
        match self {
            Self::A => "\nA. Stable dispositions",
            Self::B => "\nB. Behaviour by relationship",
            Self::C => "\nC. Reading the conversation's state",
            Self::D => "\nD. Choosing the next intent",
            Self::E => "\nE. Tone, length and splitting into messages",
        }
    }
}

impl Wording {
    /// A file of `[[rules]]`.
    pub fn from_toml(file: &Source) -> Result<Vec<Self>> {
        super::read_toml(file).map(|RulesFile { rules }| rules)
    }

    pub fn to_toml(rules: &[Self]) -> String {
        toml::to_string(&RulesFile {
            rules: rules.to_vec(),
        })
        .expect("plain data")
    }

    pub(super) fn texts(&self) -> [&String; 7] {
        let Self {
            condition,
            reaction,
            exceptions,
            counterpart,
            stage,
            cue,
            thread,
            ..
        } = self;
        [
            condition,
            reaction,
            exceptions,
            counterpart,
            stage,
            cue,
            thread,
        ]
    }

    /// Its line in P, after a line break.
    pub fn line(&self) -> String {
        let names = [
            "When",
            "Then",
            "Except",
            "With",
            "Stage (a hypothesis)",
            "Shown in the case by",
            "About",
        ];
        let parts = names
            .into_iter()
            .zip(self.texts())
            .filter(|(_, text)| !text.trim().is_empty());
        format!(
            "\n- {}",
            parts
                .map(|(name, text)| format!("{name}: {}", text.trim()))
                .collect::<Vec<_>>()
                .join(" | ")
        )
    }

    pub(super) fn starts_at(&self) -> Result<Option<i64>> {
        Some(self.applies_from.trim())
            .filter(|time| !time.is_empty())
            .map(parse_time)
            .transpose()
    }
}

#[derive(serde::Serialize, serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct RulesFile {
    rules: Vec<Wording>,
}

impl Lab {
    pub(super) fn check_wording(&self, rule: &Wording) -> Result<()> {
        let id = excerpt(&rule.id, 60);
        let has = |text: &String| !text.trim().is_empty();
        let is_plain = |letter: char| letter.is_alphanumeric() || "-_.".contains(letter);
        if !(1..=60).contains(&rule.id.chars().count()) || !rule.id.chars().all(is_plain) {
            return Err(bad_input!("lab-rule-id", id = id));
        }
        let cited = rule.evidence.iter().collect::<BTreeSet<_>>().len();
        let is_complete = match rule.component {
            Component::A => cited > 1,
            Component::B => [&rule.counterpart, &rule.stage, &rule.exceptions]
                .into_iter()
                .all(has),
            Component::C => has(&rule.cue),
            Component::D => has(&rule.thread),
            Component::E => true,
        };
        let unknown = rule
            .evidence
            .iter()
            .find(|case| self.revealed_spot(case).is_none());
        let problems = [
            (!has(&rule.condition) || !has(&rule.reaction) || cited == 0)
                .then(|| bad_input!("lab-rule-bare", id = id)),
            (!is_complete).then(|| {
                bad_input!(
                    "lab-rule-component",
                    id = id,
                    component = code(&rule.component)
                )
            }),
            (rule
                .texts()
                .iter()
                .any(|text| text.chars().count() > LONGEST_TEXT))
            .then(|| bad_input!("lab-rule-long", id = id, limit = LONGEST_TEXT)),
            unknown.map(|case| bad_input!("lab-rule-evidence", id = id, case = excerpt(case, 40))),
            rule.starts_at().err().map(|problem| problem.at(&id)),
        ];
        Problem::unless_empty(problems.into_iter().flatten().collect())
    }

    pub fn digest(&self, rule: &Wording) -> Digest {
        let line = rule.line();
        let quoted_at = last_quoted(&line, self.opened_messages());
        Digest {
            hash: self.fingerprint(&line),
            length: line.chars().count(),
            quoted_at,
        }
    }

    /// Also finds quotes of unopened scenes, which people have in their own messengers. Words that
    /// an opened message has too are a habit of speech, and no sign of that.
    pub(crate) fn digests_with_vault(
        &self,
        rules: &[&Wording],
        vault: &mut Vault,
    ) -> Result<Vec<Digest>> {
        if rules.is_empty() {
            return Ok(vec![]);
        }
        let known: BTreeSet<&str> = self.opened_messages().map(|own| own.text.trim()).collect();
        let mut unopened = Vec::new();
        for number in self
            .scenes_in_use()
            .filter(|scene| !self.opened.contains_key(scene))
        {
            unopened.extend(
                vault
                    .scene(self, number)?
                    .0
                    .messages
                    .into_iter()
                    .filter(|own| !known.contains(own.text.trim())),
            );
        }
        let digest = |rule: &&Wording| {
            let digest = self.digest(rule);
            Digest {
                quoted_at: digest
                    .quoted_at
                    .max(last_quoted(&rule.line(), unopened.iter())),
                ..digest
            }
        };
        Ok(rules.iter().map(digest).collect())
    }

    fn opened_messages(&self) -> impl Iterator<Item = &ChatMessage> {
        self.opened
            .values()
            .filter_map(|opened| opened.scene.as_ref())
            .flat_map(|scene| &scene.messages)
    }

    /// A first revision, with no predecessor.
    pub(super) fn new_rule(&self, wording: &Wording, digest: Digest, origin: &str) -> Result<Rule> {
        self.check_wording(wording)?;
        let seen_until = self.opened.keys().map(|scene| self.entry(*scene).end).max();
        Ok(Rule {
            wording: wording.clone(),
            digest,
            revision: 1,
            predecessors: vec![],
            origin: origin.to_owned(),
            seen_until,
        })
    }

    /// Rules that have no parent among them.
    pub(super) fn fresh_version(
        &self,
        name: &str,
        wordings: &[Wording],
        digests: &[Digest],
    ) -> Result<Version> {
        if wordings.len() > MOST_RULES {
            return Err(bad_input!("lab-rules-many", limit = MOST_RULES));
        }
        let rule = |(index, (wording, digest)): (usize, (&Wording, &Digest))| {
            if wordings[..index]
                .iter()
                .any(|earlier| earlier.id == wording.id)
                || self.used_ids.contains(&wording.id)
            {
                return Err(bad_input!(
                    "lab-rule-id-used",
                    id = excerpt(&wording.id, 60)
                ));
            }
            self.new_rule(wording, *digest, name).map(Arc::new)
        };
        let rules = sealbook_ledger::try_each(wordings.iter().zip(digests).enumerate(), rule)?;
        Ok(Version {
            name: name.to_owned(),
            parent: None,
            rules,
        })
    }
}

fn last_quoted<'a>(line: &str, messages: impl Iterator<Item = &'a ChatMessage>) -> Option<i64> {
    let quoted = messages.filter(|own| {
        own.text.trim().len() >= SHORTEST_QUOTE_BYTES && line.contains(own.text.trim())
    });
    quoted.map(|own| own.at).max()
}

impl Digest {
    /// Whether it can be that of a rule whose digest, from the opened scenes alone, is `public`.
    pub fn fits(&self, public: &Self) -> bool {
        (self.hash, self.length) == (public.hash, public.length)
            && self.quoted_at >= public.quoted_at
    }
}

impl Version {
    pub fn rule(&self, id: &str) -> Option<&Arc<Rule>> {
        self.rules.iter().find(|rule| rule.wording.id == id)
    }

    pub fn text(&self) -> String {
        render(&self.rules)
    }

    /// That of [`Self::text`], also where the words are withheld.
    pub fn length(&self) -> usize {
        let of_component = |component: &Component| {
            let own = self
                .rules
                .iter()
                .filter(|rule| rule.wording.component == *component);
            own.map(|rule| rule.digest.length)
                .reduce(|a, b| a + b)
                .map_or(0, |sum| sum + component.heading().len())
        };
        Some(Component::ALL.iter().map(of_component).sum::<usize>())
            .filter(|sum| *sum > 0)
            .map_or(0, |sum| sum + PREAMBLE.len())
    }
}

/// Empty where no rule is of that component.
pub fn render_component(rules: &[Arc<Rule>], component: Component) -> String {
    let own = rules
        .iter()
        .filter(|rule| rule.wording.component == component);
    let lines: String = own.map(|rule| rule.wording.line()).collect();
    if lines.is_empty() {
        lines
    } else {
        component.heading().to_owned() + &lines
    }
}

pub fn render(rules: &[Arc<Rule>]) -> String {
    let parts: String = Component::ALL
        .iter()
        .map(|component| render_component(rules, *component))
        .collect();
    if parts.is_empty() {
        parts
    } else {
        PREAMBLE.to_owned() + &parts
    }
}
