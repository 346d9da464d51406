//! Which texts of a lab's steps are private, and the digests that stand for them. A field bound to
//! `_` is public.

use sealbook_ledger::versions::RulesVersion;
use sealbook_ledger::{DigestKey, Hash, Private, Redact, Terms};

use super::{ChatIndex, Guidance, Lab, LabStep, Protocol, Purge, RuleEdit, Wording};

impl Redact for LabStep {
    /// Names, and whatever could quote the chat. The protocol's texts are private where the terms
    /// have a key.
    fn private_texts(&mut self, terms: Terms) -> Vec<Private<'_>> {
        match self {
            Self::Chat(export) => export_texts(export, terms),
            Self::Settings(protocol) if terms.key.is_some() => protocol.private_texts(terms),
            Self::Seed(rules) | Self::Rewrite(rules) => {
                rules.iter_mut().flat_map(wording_texts).collect()
            }
            Self::Candidates(edits) => edits.iter_mut().flat_map(edit_texts).collect(),
            Self::Freeze { attested_by: text }
            | Self::Panel {
                diagnosis: text,
                focus: _,
            }
            | Self::Diagnose {
                reasoning: text,
                finding: _,
            } => vec![Private::text(text)],
            Self::Purge(Purge {
                procedure,
                owner,
                from: _,
                to: _,
                sharing: _,
            }) => {
                vec![Private::text(procedure), Private::text(owner)]
            }
            Self::Settings(_)
            | Self::Allocate(_)
            | Self::Consult
            | Self::Start(_)
            | Self::Reveal
            | Self::Select
            | Self::Repanel
            | Self::Review
            | Self::Track
            | Self::Context {
                max_tokens: _,
                kept: _,
            }
            | Self::Promote
            | Self::Tag { case: _, tag: _ }
            | Self::Mark { case: _, lack: _ }
            | Self::Grade { rule: _, status: _ }
            | Self::Deploy => vec![],
        }
    }
}

impl Redact for Protocol {
    fn private_texts(&mut self, terms: Terms) -> Vec<Private<'_>> {
        let Self {
            task,
            model,
            labeller,
            title: _,
            made_up: _,
            confidence: _,
            checks: _,
            raters_per_item: _,
            overlap: _,
            guide: _,
            most_calls: _,
            prequential: _,
            panel: _,
            screen: _,
            selection: _,
            block_cases: _,
            tracks_at: _,
        } = self;
        let mut texts = vec![Private::text(task)];
        for caller in std::iter::once(model).chain(labeller) {
            texts.extend(caller.private_texts());
        }
        // Whether a run may reuse an output depends on whether these have changed.
        texts
            .into_iter()
            .map(|text| text.compared(terms.key))
            .collect()
    }
}

// What raters are asked is part of the method, and so public. The pattern stops compiling when a
// field is added, so that somebody decides about that one too.
const _: fn(Guidance) = |Guidance {
                             question: _,
                             instructions: _,
                             meanings: _,
                         }| {};

impl Redact for Wording {
    fn private_texts(&mut self, _: Terms) -> Vec<Private<'_>> {
        wording_texts(self).into()
    }
}

fn export_texts(export: &mut ChatIndex, terms: Terms) -> Vec<Private<'_>> {
    // The files' hashes are keyed, and the volumes and scenes are salted.
    let ChatIndex {
        person,
        protocol,
        policy: _,
        sources: _,
        utc_offset_minutes: _,
        pseudonyms: _,
        hides_names: _,
        volumes: _,
        scenes: _,
    } = export;
    let mut texts = vec![Private::text(person)];
    if let Some(protocol) = protocol.as_mut().filter(|_| terms.key.is_some()) {
        texts.extend(protocol.private_texts(terms));
    }
    texts
}

impl Wording {
    /// In the order of [`Self::texts`].
    pub(super) fn texts_mut(&mut self) -> [&mut String; 7] {
        let Self {
            condition,
            reaction,
            exceptions,
            counterpart,
            stage,
            cue,
            thread,
            id: _,
            component: _,
            evidence: _,
            applies_from: _,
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
}

fn wording_texts(wording: &mut Wording) -> [Private<'_>; 7] {
    wording.texts_mut().map(Private::text)
}

fn edit_texts(edit: &mut RuleEdit) -> Vec<Private<'_>> {
    let RuleEdit {
        rules,
        hypothesis,
        cause,
        slot: _,
        operation: _,
        remove: _,
    } = edit;
    rules
        .iter_mut()
        .flat_map(wording_texts)
        .chain([hypothesis, cause].map(Private::text))
        .collect()
}

impl Lab {
    /// Called with the first step, whose texts give the key. That is `None` where they are
    /// withheld.
    pub(crate) fn begin(&mut self, key: Option<DigestKey>) {
        self.key = key;
        self.hides_protocol = self.versions.rules >= RulesVersion::V2;
    }

    /// `None` where the key that they need is withheld.
    pub(crate) fn terms(&self) -> Option<Terms> {
        let key = if self.hides_protocol {
            Some(self.key?)
        } else {
            None
        };
        Some(Terms {
            rules: self.versions.rules,
            key,
        })
    }

    /// Names a private text in public. Under version 1 it is the text's plain hash.
    pub fn fingerprint(&self, text: &str) -> Hash {
        match self.key {
            Some(key) if self.versions.rules >= RulesVersion::V2 => key.digest(&text),
            _ => Hash::of(text),
        }
    }

    /// Keeps a guess at a whole export from being confirmed by its file's hash.
    pub(crate) fn hide_sources(&self, export: &mut ChatIndex) {
        if self.versions.rules >= RulesVersion::V2 {
            for source in &mut export.sources {
                *source = self.fingerprint(&source.to_string());
            }
        }
    }

    /// It draws panels, so it rests on nothing private and on nothing random.
    pub(super) fn protocol_id(&self, protocol: &Protocol) -> Hash {
        let mut public = protocol.clone();
        if self.hides_protocol {
            public.redact(Terms::of(self.versions.rules));
        }
        Hash::of_json(&public)
    }

    /// The hash of the task as it is recorded.
    pub(super) fn task_id(&self) -> Hash {
        let mut recorded = Protocol::clone(&self.protocol);
        if let Some(terms) = self.terms().filter(|_| self.hides_protocol) {
            recorded.redact(terms);
        }
        Hash::of(recorded.task)
    }
}
