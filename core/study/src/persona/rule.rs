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
    /// The kind of a rule: A for stable dispositions, B for behaviour by relationship, C for
    /// reading the conversation's state, D for choosing the next intent, and E for tone and length.
    #[derive(Default)]
    pub enum Component { A, B, C, D, #[default] E }
    /// How the researcher has graded a rule.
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

/// A rule with its history.
#[derive(Debug, Clone, PartialEq)]
pub struct Rule {
    pub wording: Wording,
    pub digest: Digest,
    pub revision: u32,
    /// The ids of the rules that it was split or merged from.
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
    /// Reads a file of `[[rules]]`.
    pub fn from_toml(file: &Source) -> Result<Vec<Self>> {
        super::read_toml(file).map(|RulesFile { rules }| rules)
    }

    /// Writes a file of `[[rules]]`.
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
        let mut parts = Vec::new();
        for (name, text) in names.into_iter().zip(self.texts()) {
            if is_written(text) {
                parts.push(format!("{name}: {}", text.trim()));
            }
        }
        format!("\n- {}", parts.join(" | "))
    }

    pub(super) fn starts_at(&self) -> Result<Option<i64>> {
        match self.applies_from.trim() {
            "" => Ok(None),
            time => parse_time(time).map(Some),
        }
    }

    fn has_plain_id(&self) -> bool {
        let is_plain = |letter: char| letter.is_alphanumeric() || "-_.".contains(letter);
        (1..=60).contains(&self.id.chars().count()) && self.id.chars().all(is_plain)
    }

    /// Whether it has what its component needs.
    fn suits_component(&self) -> bool {
        match self.component {
            Component::A => BTreeSet::from_iter(&self.evidence).len() > 1,
            Component::B => {
                is_written(&self.counterpart)
                    && is_written(&self.stage)
                    && is_written(&self.exceptions)
            }
            Component::C => is_written(&self.cue),
            Component::D => is_written(&self.thread),
            Component::E => true,
        }
    }
}

#[derive(serde::Serialize, serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct RulesFile {
    rules: Vec<Wording>,
}

impl Lab {
    /// Refuses with everything that is wrong with a rule.
    pub(super) fn check_wording(&self, rule: &Wording) -> Result<()> {
        let id = excerpt(&rule.id, 60);
        if !rule.has_plain_id() {
            return Err(bad_input!("lab-rule-id", id = id));
        }

        let mut problems = Vec::new();
        if !is_written(&rule.condition) || !is_written(&rule.reaction) || rule.evidence.is_empty() {
            problems.push(bad_input!("lab-rule-bare", id = id));
        }
        if !rule.suits_component() {
            let component = code(&rule.component);
            problems.push(bad_input!(
                "lab-rule-component",
                id = id,
                component = component
            ));
        }
        let is_too_long = |text: &String| text.chars().count() > LONGEST_TEXT;
        if rule.texts().into_iter().any(is_too_long) {
            problems.push(bad_input!("lab-rule-long", id = id, limit = LONGEST_TEXT));
        }
        if let Some(case) = rule.evidence.iter().find(|case| !self.is_revealed(case)) {
            problems.push(bad_input!(
                "lab-rule-evidence",
                id = id,
                case = excerpt(case, 40)
            ));
        }
        if let Err(problem) = rule.starts_at() {
            problems.push(problem.at(&id));
        }
        Problem::unless_empty(problems)
    }

    /// A rule's digest, with the quotes that the opened scenes show.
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
        let unseen = self.unseen_messages(vault)?;
        let mut digests = Vec::new();
        for rule in rules {
            let mut digest = self.digest(rule);
            let unseen_quote = last_quoted(&rule.line(), unseen.iter());
            digest.quoted_at = digest.quoted_at.max(unseen_quote);
            digests.push(digest);
        }
        Ok(digests)
    }

    /// The messages of unopened scenes whose words no opened message has.
    fn unseen_messages(&self, vault: &mut Vault) -> Result<Vec<ChatMessage>> {
        let seen: BTreeSet<&str> = self
            .opened_messages()
            .map(|message| message.text.trim())
            .collect();
        let mut unseen = Vec::new();
        for number in self.scenes_in_use() {
            if self.opened.contains_key(&number) {
                continue;
            }
            let (scene, _) = vault.scene(self, number)?;
            let messages = scene.messages.into_iter();
            unseen.extend(messages.filter(|message| !seen.contains(message.text.trim())));
        }
        Ok(unseen)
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
        let mut ids = BTreeSet::new();
        let rules =
            sealbook_ledger::try_each(wordings.iter().zip(digests), |(wording, digest)| {
                let is_repeated = !ids.insert(&wording.id);
                if is_repeated || self.used_ids.contains(&wording.id) {
                    return Err(bad_input!(
                        "lab-rule-id-used",
                        id = excerpt(&wording.id, 60)
                    ));
                }
                self.new_rule(wording, *digest, name).map(Arc::new)
            })?;
        Ok(Version {
            name: name.to_owned(),
            parent: None,
            rules,
        })
    }
}

fn is_written(text: &str) -> bool {
    !text.trim().is_empty()
}

/// The time of the latest of these messages that the line quotes.
fn last_quoted<'a>(line: &str, messages: impl Iterator<Item = &'a ChatMessage>) -> Option<i64> {
    let quoted = messages.filter(|message| {
        let text = message.text.trim();
        text.len() >= SHORTEST_QUOTE_BYTES && line.contains(text)
    });
    quoted.map(|message| message.at).max()
}

impl Digest {
    /// Whether it can be that of a rule whose digest, from the opened scenes alone, is `public`.
    pub fn fits(&self, public: &Self) -> bool {
        (self.hash, self.length) == (public.hash, public.length)
            && self.quoted_at >= public.quoted_at
    }
}

impl Version {
    /// Finds a rule by its id.
    pub fn rule(&self, id: &str) -> Option<&Arc<Rule>> {
        self.rules.iter().find(|rule| rule.wording.id == id)
    }

    /// P with every rule in it.
    pub fn text(&self) -> String {
        render(&self.rules)
    }

    /// The length of [`Self::text`], also where the words are withheld.
    pub fn length(&self) -> usize {
        let mut components = BTreeSet::new();
        let mut length = 0;
        for rule in &self.rules {
            if components.insert(rule.wording.component) {
                length += rule.wording.component.heading().len();
            }
            length += rule.digest.length;
        }
        if length == 0 {
            0
        } else {
            PREAMBLE.len() + length
        }
    }
}

/// One component's part of P. It is empty where no rule is of that component.
pub fn render_component(rules: &[Arc<Rule>], component: Component) -> String {
    let lines: String = rules
        .iter()
        .filter(|rule| rule.wording.component == component)
        .map(|rule| rule.wording.line())
        .collect();
    if lines.is_empty() {
        lines
    } else {
        component.heading().to_owned() + &lines
    }
}

/// P, the text that the model reads of these rules.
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
