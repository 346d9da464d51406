//! Planting markers, and finding them or their unsalted hashes.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use sealbook_ledger::Hash;

/// The shortest form in which Sealbook shows a hash.
const SHORT_HASH: usize = 12;

/// Which of a plan's `private` kinds hides a text.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Of(&'static str),
    /// It may quote any kind.
    Any,
    /// A person's name or remark, which no plan can make public.
    Personal,
    /// Public by design.
    Never,
}

pub const PROMPTS: Kind = Kind::Of("prompts");
pub const CASES: Kind = Kind::Of("cases");
pub const OUTPUTS: Kind = Kind::Of("outputs");
/// Every kind of text that a plan can keep private.
pub const EVERYTHING: &[&str] = &["prompts", "cases", "outputs"];

pub struct Markers {
    pub private: &'static [&'static str],
    /// For the host.
    pub random: [u8; 32],
    /// Changes every private marker, and no other.
    edition: u8,
    /// By name, with whether it is private.
    planted: RefCell<BTreeMap<String, (String, bool)>>,
}

/// Each by a name that says what it is.
pub type Documents = Vec<(String, String)>;

impl Markers {
    pub fn new(private: &'static [&'static str], edition: u8, seed: u8) -> Self {
        Self {
            private,
            random: [seed; 32],
            edition,
            planted: RefCell::default(),
        }
    }

    /// Only letters and digits, so that no format escapes it. The same name gives the same marker.
    pub fn plant(&self, kind: Kind, name: &str) -> String {
        let is_private = match kind {
            Kind::Of(kind) => self.private.contains(&kind),
            Kind::Any => !self.private.is_empty(),
            Kind::Personal => true,
            Kind::Never => false,
        };
        let letters: String = name.chars().filter(char::is_ascii_alphanumeric).collect();
        let marker = format!("zq{}{letters}qz", if is_private { self.edition } else { 0 });
        self.planted
            .borrow_mut()
            .insert(name.to_owned(), (marker.clone(), is_private));
        marker
    }

    /// The names, without their numbers, of the private markers that stand in a text.
    pub fn private_in(&self, text: &str) -> BTreeSet<String> {
        self.names(|marker, is_private| is_private && text.contains(marker))
    }

    /// Those of the markers that a text lacks.
    pub fn missing_from(&self, text: &str, are_private: bool) -> BTreeSet<String> {
        let all = self.names(|_, is_private| is_private == are_private);
        &all - &self.names(|marker, is_private| is_private == are_private && text.contains(marker))
    }

    fn names(&self, is_wanted: impl Fn(&str, bool) -> bool) -> BTreeSet<String> {
        let planted = self.planted.borrow();
        let wanted = planted
            .iter()
            .filter(|(_, (marker, is_private))| is_wanted(marker, *is_private));
        wanted
            .map(|(name, _)| {
                name.trim_end_matches(|end: char| end.is_ascii_digit() || end == ' ')
                    .to_owned()
            })
            .collect()
    }
}

/// Every private marker in what a course shares, and every unsalted hash of anything private.
///
/// A hash is found whatever was hashed: it stays when only the salts change, and goes when the
/// private texts do.
pub fn leaks(
    private: &'static [&'static str],
    seed: u8,
    course: impl Fn(&Markers) -> Documents,
) -> Vec<String> {
    let markers = Markers::new(private, 1, seed);
    let documents = course(&markers);
    let with_other_salts = hashes_in(&course(&Markers::new(private, 1, !seed)));
    let with_other_texts = hashes_in(&course(&Markers::new(private, 2, !seed)));

    let mut leaks = Vec::new();
    for document @ (name, text) in &documents {
        for marker in markers.private_in(text) {
            leaks.push(format!("{name} has {marker}"));
        }
        let hashes = hashes_in(std::slice::from_ref(document));
        if hashes
            .iter()
            .any(|hash| with_other_salts.contains(hash) && !with_other_texts.contains(hash))
        {
            leaks.push(format!("{name} has an unsalted hash"));
        }
    }
    leaks
}

/// The start of each. A run of decimal digits alone is a number's.
fn hashes_in(documents: &[(String, String)]) -> BTreeSet<String> {
    let words = documents
        .iter()
        .flat_map(|(_, text)| text.split(|letter: char| !letter.is_ascii_hexdigit()));
    let is_hash = |word: &&str| word.len() >= SHORT_HASH && word.parse::<f64>().is_err();
    words
        .filter(is_hash)
        .map(|word| word[..SHORT_HASH].to_owned())
        .collect()
}

#[test]
fn a_marker_and_an_unsalted_hash_are_found_and_a_salted_hash_is_not() {
    let course = |markers: &Markers| {
        let secret = markers.plant(CASES, "secret");
        let title = markers.plant(Kind::Never, "title");
        let documents = [
            ("clear", format!("It says {secret}.")),
            (
                "hashed",
                Hash::of(format!("\n- When: {secret}")).to_string(),
            ),
            ("shortened", Hash::of(&secret).short()),
            (
                "salted",
                Hash::of([&markers.random, secret.as_bytes()].concat()).to_string(),
            ),
            ("public", format!("{title} {}", Hash::of(&title))),
        ];
        documents.map(|(name, text)| (name.to_owned(), text)).into()
    };
    let found = leaks(EVERYTHING, 1, course);
    assert_eq!(
        found,
        [
            "clear has secret",
            "hashed has an unsalted hash",
            "shortened has an unsalted hash"
        ]
    );
}
