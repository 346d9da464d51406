//! This thread's language, and looking up its messages.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use fluent_bundle::{FluentArgs, FluentBundle, FluentResource};
use serde::{Deserialize, Serialize};

use crate::{Arguments, code};

type LoadedMessages = FluentBundle<FluentResource>;

thread_local! {
    static CURRENT: Cell<Language> = const { Cell::new(Language::English) };
    static LOADED: RefCell<BTreeMap<Language, LoadedMessages>> =
        const { RefCell::new(BTreeMap::new()) };
}

/// A message in the current language. For an id that is not known, it is the id itself.
pub fn message(id: &str, arguments: Arguments) -> String {
    lookup(id, None, arguments).unwrap_or_else(|| id.to_owned())
}

/// A message or one of its attributes in the current language, if there is one.
pub fn lookup(id: &str, attribute: Option<&str>, arguments: Arguments) -> Option<String> {
    let language = Language::current();
    #[cfg(not(target_arch = "wasm32"))]
    if !language.is_loaded() {
        assert!(
            language.load(crate::embedded::all(language).to_owned()),
            "the catalogue parses, and defines no message twice"
        );
    }

    LOADED.with_borrow(|loaded| {
        let bundle = loaded.get(&language)?;
        let message = bundle.get_message(id)?;
        let pattern = match attribute {
            Some(name) => message.get_attribute(name)?.value(),
            None => message.value()?,
        };
        let arguments: FluentArgs = arguments
            .iter()
            .map(|(name, value)| (*name, value.to_fluent()))
            .collect();

        let mut errors = Vec::new();
        let text = bundle.format_pattern(pattern, Some(&arguments), &mut errors);
        debug_assert!(errors.is_empty(), "{id}: {errors:?}");
        Some(text.into_owned())
    })
}

/// A language that Sealbook speaks.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Language {
    #[default]
    #[serde(rename = "en")]
    English,
    #[serde(rename = "ko")]
    Korean,
}

impl Language {
    /// From a tag such as `ko-KR`. Any language but Korean gets English.
    pub fn of_tag(tag: &str) -> Self {
        if tag.split('-').next() == Some("ko") {
            Self::Korean
        } else {
            Self::English
        }
    }

    /// The language of this thread's messages.
    pub fn current() -> Self {
        CURRENT.get()
    }

    /// Words this thread's further messages in it. In a browser, [`Self::load`] must come first.
    pub fn select(self) {
        CURRENT.set(self);
    }

    /// The other language, and its name in itself.
    pub fn other(self) -> (Self, &'static str) {
        match self {
            Self::English => (Self::Korean, "한국어"),
            Self::Korean => (Self::English, "English"),
        }
    }

    /// Whether this thread has its messages. A native build loads them by itself at first use.
    pub fn is_loaded(self) -> bool {
        LOADED.with_borrow(|loaded| loaded.contains_key(&self))
    }

    /// Takes its messages from a Fluent text, and says whether the text was a valid catalogue.
    pub fn load(self, text: String) -> bool {
        let Ok(resource) = FluentResource::try_new(text) else {
            return false;
        };
        if resource.entries().next().is_none() {
            return false;
        }

        let tag = code(&self).parse().expect("a valid language tag");
        let mut bundle = FluentBundle::new(vec![tag]);
        // Isolation marks would end up in terminals, file names and charts.
        bundle.set_use_isolating(false);
        if bundle.add_resource(resource).is_err() {
            return false;
        }

        LOADED.with_borrow_mut(|loaded| loaded.insert(self, bundle));
        true
    }
}

#[test]
fn a_hosts_error_page_is_no_catalogue() {
    assert!(!Language::Korean.load("<!doctype html><title>Not found</title>".to_owned()));
    assert!(!Language::Korean.load(String::new()));
    assert!(!Language::Korean.is_loaded());
}
