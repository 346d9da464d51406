//! Every sentence that Sealbook shows, looked up by id in the Fluent files under `locales/`.
//!
//! No text from here is ever hashed, so wording can change freely.

pub mod shell;

use std::borrow::Cow;
use std::cell::RefCell;
use std::sync::OnceLock;

use fluent_bundle::{FluentArgs, FluentBundle, FluentResource, FluentValue};

/// Formats a message of the catalogue: `tr!("cases-added", count = 3)`.
#[macro_export]
macro_rules! tr {
    ($id:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::message($id, &[$((stringify!($name), &$value as &dyn $crate::Argument)),*])
    };
}

/// Gives each enum a `name`: a message chosen by its code.
#[macro_export]
macro_rules! named {
    ($($kind:ty => |$code:ident| $message:expr,)*) => {$(
        impl $kind {
            pub fn name(self) -> String {
                let $code = $crate::code(&self);
                $message
            }
        }
    )*};
}

pub type Arguments<'a> = &'a [(&'static str, &'a dyn Argument)];

pub fn message(id: &str, arguments: Arguments) -> String {
    lookup(id, None, arguments).unwrap_or_else(|| id.to_owned())
}

pub fn lookup(id: &str, attribute: Option<&str>, arguments: Arguments) -> Option<String> {
    BUNDLE.with_borrow(|(_, bundle)| {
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
        let text = bundle
            .format_pattern(pattern, Some(&arguments), &mut errors)
            .into_owned();
        debug_assert!(errors.is_empty(), "{id}: {errors:?}");
        Some(text)
    })
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Language {
    #[default]
    #[serde(rename = "en")]
    English,
    #[serde(rename = "ko")]
    Korean,
}

macro_rules! sources {
    ($($file:literal)*) => { [sources!(@"en" $($file)*), sources!(@"ko" $($file)*)] };
    (@$folder:literal $($file:literal)*) => { &[$(include_str!(concat!("../locales/", $folder, "/", $file, ".ftl"))),*] };
}

/// By [`Language`].
type Sources = [&'static [&'static str]; 2];

const COMMON: Sources = sources!("problems" "report" "rating" "inputs" "app" "rater");
const RESEARCHER: Sources = sources!("models" "recovery" "method" "keeping" "packets" "paper" "checks" "cli" "chats" "persona" "lab-app" "research" "governance" "research-app" "privacy" "drafts");

static ADDED: OnceLock<Sources> = OnceLock::new();

/// A browser's build has these only if it calls this before its first message, so the rater's page
/// stays small.
pub fn add_researcher_messages() {
    ADDED.get_or_init(|| RESEARCHER);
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
        BUNDLE.with_borrow(|(language, _)| *language)
    }

    pub fn select(self) {
        if self != Self::current() {
            BUNDLE.set((self, self.bundle()));
        }
    }

    /// The other language, and its name in itself.
    pub fn other(self) -> (Self, &'static str) {
        if self == Self::English {
            (Self::Korean, "한국어")
        } else {
            (Self::English, "English")
        }
    }

    fn bundle(self) -> FluentBundle<FluentResource> {
        let mut bundle =
            FluentBundle::new(vec![code(&self).parse().expect("a valid language tag")]);
        // Isolation marks would end up in terminals, file names and charts.
        bundle.set_use_isolating(false);
        #[cfg(not(target_arch = "wasm32"))]
        add_researcher_messages();
        for &source in [&COMMON]
            .into_iter()
            .chain(ADDED.get())
            .flat_map(|sources| sources[self as usize])
        {
            let resource =
                FluentResource::try_new(source.to_owned()).expect("the catalogue parses");
            bundle
                .add_resource(resource)
                .expect("no message is defined twice");
        }
        bundle
    }
}

thread_local! {
    static BUNDLE: RefCell<(Language, FluentBundle<FluentResource>)> = RefCell::new((Language::English, Language::English.bundle()));
}

/// A value that can fill a placeholder. Counts choose plural forms.
pub trait Argument {
    fn to_fluent(&self) -> FluentValue<'_>;
}

impl Argument for str {
    fn to_fluent(&self) -> FluentValue<'_> {
        FluentValue::String(in_reading_order(self))
    }
}

impl Argument for String {
    fn to_fluent(&self) -> FluentValue<'_> {
        self.as_str().to_fluent()
    }
}

impl<T: Argument + ?Sized> Argument for &T {
    fn to_fluent(&self) -> FluentValue<'_> {
        (**self).to_fluent()
    }
}

macro_rules! count_arguments {
    ($($count:ty),*) => {$(
        impl Argument for $count {
            fn to_fluent(&self) -> FluentValue<'_> {
                (*self).into()
            }
        }
    )*};
}
count_arguments!(usize, u32, u64);

/// The snake-case name that a unit variant has in JSON, which messages select on.
pub fn code(variant: &impl serde::Serialize) -> String {
    match serde_json::to_value(variant) {
        Ok(serde_json::Value::String(name)) => name,
        other => unreachable!("not a unit variant: {other:?}"),
    }
}

/// The first few names of a list, and how many more there are.
pub fn some_of<T: AsRef<str>>(names: impl IntoIterator<Item = T>) -> String {
    const SHOWN: usize = 8;
    let mut names = names.into_iter();
    let shown: Vec<String> = names
        .by_ref()
        .take(SHOWN)
        .map(|name| excerpt(name.as_ref(), 60))
        .collect();
    match names.count() {
        0 => shown.join(", "),
        more => tr!("list-and-more", list = shown.join(", "), more = more),
    }
}

/// The start of a user's text on one line, with no control characters.
pub fn excerpt(text: &str, max_chars: usize) -> String {
    let mut start: String = text
        .chars()
        .take(max_chars)
        .map(|c| if c.is_control() { ' ' } else { c })
        .collect();
    if text.chars().nth(max_chars).is_some() {
        start.push('…');
    }
    start
}

/// A user's text without the invisible characters that would reorder whatever is written after it.
pub fn in_reading_order(text: &str) -> Cow<'_, str> {
    let reorders =
        |letter: char| matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if text.contains(reorders) {
        text.replace(reorders, "").into()
    } else {
        text.into()
    }
}
