//! Keeping a record's private texts in a blob of their own, so that a bundle can leave them out and
//! still replay.

use crate::key::DigestKey;
use crate::versions::RulesVersion;

const STAND_IN: &str = "…";
const JSON_STAND_IN: &str = "{ }";

/// A recorded type that holds users' texts.
///
/// An implementation names every field and variant, with no `..`. A new one then fails to compile
/// until somebody has said whether it is public.
pub trait Redact {
    /// Lists the places of the record's private texts, always in the same order.
    fn private_texts(&mut self, terms: Terms) -> Vec<Private<'_>>;

    /// Takes the private texts out, and leaves stand-ins.
    fn redact(&mut self, terms: Terms) -> Vec<String> {
        let mut texts = Vec::new();
        for place in self.private_texts(terms) {
            let stand_in = place.stand_in_for(place.text.as_str());
            texts.push(std::mem::replace(place.text, stand_in));
        }
        texts
    }

    /// Puts the private texts back, and says whether they fit their stand-ins.
    fn restore(&mut self, texts: Vec<String>, terms: Terms) -> bool {
        let places = self.private_texts(terms);
        if places.len() != texts.len() {
            return false;
        }
        for (place, text) in places.into_iter().zip(texts) {
            if place.stand_in_for(&text) != *place.text {
                return false;
            }
            *place.text = text;
        }
        true
    }
}

/// What decides which texts are taken out, and what is left in their place.
#[derive(Clone, Copy)]
pub struct Terms {
    /// The rules that the record falls under.
    pub rules: RulesVersion,
    /// For texts that the rules must be able to compare where they are withheld.
    pub key: Option<DigestKey>,
}

impl Terms {
    /// The terms of these rules, with no key.
    pub fn of(rules: RulesVersion) -> Self {
        Self { rules, key: None }
    }
}

/// The place of one private text. Its stand-in says whether it was blank.
pub struct Private<'a> {
    text: &'a mut String,
    is_json: bool,
    key: Option<DigestKey>,
}

impl<'a> Private<'a> {
    /// Marks a plain text as private.
    pub fn text(text: &'a mut String) -> Self {
        Self {
            text,
            is_json: false,
            key: None,
        }
    }

    /// Marks a JSON object as private. Its stand-in is a JSON object too.
    pub fn json(text: &'a mut String) -> Self {
        Self {
            text,
            is_json: true,
            key: None,
        }
    }

    /// Adds a key, under which two stand-ins are equal only if their texts are.
    pub fn compared(self, key: Option<DigestKey>) -> Self {
        Self { key, ..self }
    }

    /// Whether the text is empty.
    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    fn stand_in_for(&self, text: &str) -> String {
        if text.trim().is_empty() {
            return String::new();
        }
        match (self.key.map(|key| key.digest(&text)), self.is_json) {
            (None, false) => STAND_IN.to_owned(),
            (None, true) => JSON_STAND_IN.to_owned(),
            (Some(digest), false) => format!("{STAND_IN}{digest}"),
            (Some(digest), true) => format!(r#"{{"{STAND_IN}":"{digest}"}}"#),
        }
    }
}

/// What is shown for a text that is withheld.
pub fn stand_in() -> String {
    STAND_IN.to_owned()
}

/// Whether a text is what [`Redact::redact`] leaves in place of a private one.
pub fn is_stand_in(text: &str) -> bool {
    text == STAND_IN
        || text == JSON_STAND_IN
        || text
            .strip_prefix(STAND_IN)
            .is_some_and(|digest| crate::Hash::try_from(digest.to_owned()).is_ok())
        || text
            .strip_prefix("{\"")
            .is_some_and(|key| key.starts_with(STAND_IN))
}

/// The name that an enum's variant has in JSON.
pub fn variant_name(value: &impl serde::Serialize) -> String {
    match serde_json::to_value(value).expect("plain data") {
        serde_json::Value::Object(tagged) => tagged.keys().next().cloned().unwrap_or_default(),
        name => name.as_str().unwrap_or_default().to_owned(),
    }
}

#[test]
fn a_stand_in_may_carry_a_digest_and_nothing_else() {
    assert!(is_stand_in(&format!("…{}", crate::Hash::of("a prompt"))));
    assert!(!is_stand_in("…and so on"));
}
