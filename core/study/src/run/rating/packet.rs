//! What a rater receives. Blind means absent: these types have no field for a condition, a case id
//! or a score.

use sealbook_import::Source;
use sealbook_ledger::{Hash, Result, bad_input, canonical, choices, json, strict};

use super::QuestionKind;

pub(super) const FORMAT: &str = "sealbook-packet";
pub(super) const VERSION: u64 = 1;
/// The element of the rater's page that holds the packet.
const SLOT_START: &str = r#"<script id="packet" type="application/json">"#;
const SLOT_END: &str = "</script>";

strict! {
    /// The file that one rater gets.
    pub struct Packet {
        pub(super) format: String,
        pub(super) version: u64,
        /// A pseudonym.
        pub rater: String,
        /// What the rater must agree to first.
        pub consent: Option<String>,
        /// Every question that its items ask.
        pub questions: Vec<BlindQuestion>,
        /// Items to learn on, before the real ones.
        pub practice: Vec<PracticeItem>,
        /// In the order in which they are shown.
        pub items: Vec<BlindItem>,
    }

    /// A question as a rater sees it.
    pub struct BlindQuestion {
        /// What items and answers call it.
        pub id: String,
        /// How it is answered.
        pub kind: QuestionKind,
        /// The question itself.
        pub text: String,
        /// Guidance and boundary examples.
        pub instructions: String,
        /// Empty for a free text.
        pub options: Vec<BlindOption>,
    }

    /// An answer to choose, without what it scores.
    pub struct BlindOption {
        /// What the rater chooses.
        pub label: String,
        /// When to choose it.
        pub description: String,
    }

    /// What a rater may know about one output, or about two to choose between.
    pub struct BlindItem {
        /// Random, so that it says nothing of the item.
        pub id: String,
        /// Their ids, in the order in which they are asked.
        pub questions: Vec<String>,
        /// In the order shown.
        pub shown: Vec<Passage>,
    }

    /// Its answers are not sent back.
    pub struct PracticeItem {
        /// The question's id.
        pub question: String,
        /// In the order shown.
        pub shown: Vec<Passage>,
        /// The right option's label.
        pub answer: String,
        /// Shown after the answer.
        pub feedback: String,
    }

    /// One text of an item.
    pub struct Passage {
        /// What it is.
        pub kind: PassageKind,
        /// The column's name, for a `context` passage.
        pub title: Option<String>,
        /// The text itself.
        pub text: String,
    }
}

choices! {
    /// What a text of an item is.
    pub enum PassageKind {
        /// The case's input.
        Input,
        /// Another column of the case.
        Context,
        /// The case's label.
        Reference,
        /// The one output to rate.
        Output,
        /// The first output of a pair.
        First,
        /// The second output of a pair.
        Second,
    }
}

/// The built rater's page, before and after the place for a packet.
pub struct RaterPage([String; 2]);

impl RaterPage {
    /// Refuses a file that has no empty place for a packet.
    pub fn read(file: &Source) -> Result<Self> {
        let empty_slot = format!("{SLOT_START}{SLOT_END}");
        if let Ok(text) = file.text(None)
            && let Some((before, after)) = text.split_once(&empty_slot)
        {
            return Ok(Self([before.to_owned(), after.to_owned()]));
        }
        Err(bad_input!("not-the-rater-page").at(&file.name))
    }
}

impl BlindQuestion {
    /// Whether it asks which condition made an output.
    pub fn is_guess(&self) -> bool {
        self.id == super::GUESS
    }
}

impl Packet {
    pub(crate) fn of_one_item(rater: &str, questions: Vec<BlindQuestion>, item: BlindItem) -> Self {
        Self {
            format: FORMAT.to_owned(),
            version: VERSION,
            rater: rater.to_owned(),
            consent: None,
            questions,
            practice: vec![],
            items: vec![item],
        }
    }

    /// Reads either form of a packet.
    pub fn read(file: &Source) -> Result<Self> {
        let is_text = |text: &String| !text.trim().is_empty() && !text.contains('\0');
        let Some(text) = unicode_text(&file.bytes).filter(is_text) else {
            return Err(bad_input!("wrong-format", found = "", expected = FORMAT).at(&file.name));
        };
        let json = inside_slot(&text).unwrap_or(&text);
        Self::parse(json.as_bytes()).map_err(|problem| problem.at(&file.name))
    }

    /// Reads a packet's JSON, and refuses one that could not be filled in.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let document = json::parse(bytes)?;
        json::expect_format(&document, &[FORMAT], VERSION)?;
        let packet: Self = json::typed(document)?;
        if !packet.is_whole() {
            return Err(bad_input!("packet-empty"));
        }
        Ok(packet)
    }

    /// Whether it has items, each item has questions, and every question is in the packet.
    fn is_whole(&self) -> bool {
        let is_known = |id: &String| self.question(id).is_some();
        let has_questions =
            |item: &BlindItem| !item.questions.is_empty() && item.questions.iter().all(is_known);
        !self.items.is_empty()
            && self.items.iter().all(has_questions)
            && self.practice.iter().all(|item| is_known(&item.question))
    }

    /// The question with this id.
    pub fn question(&self, id: &str) -> Option<&BlindQuestion> {
        self.questions.iter().find(|question| question.id == id)
    }

    /// As canonical JSON.
    pub fn to_json(&self) -> String {
        canonical(self)
    }

    /// The file's name and text: the rater's page with this packet inside, or else JSON.
    ///
    /// On a static host the name is the rater's link, so it cannot be worked out from the ledger's
    /// hash of the packet.
    pub fn to_file(&self, page: Option<&RaterPage>) -> (String, String) {
        let rater: String = self
            .rater
            .chars()
            .filter(|letter| letter.is_ascii_alphanumeric() || *letter == '-')
            .collect();
        let link = Hash::of_json(&("link", self)).to_string();
        let stem = format!("{rater}-{}", &link[..32]);
        let Some(RaterPage([before, after])) = page else {
            return (stem + ".json", self.to_json());
        };

        // With no `<` in it, no text can end the element.
        let json = self.to_json().replace('<', "\\u003c");
        let html = format!("{before}{SLOT_START}{json}{SLOT_END}{after}");
        (stem + ".html", html)
    }

    /// What the ledger and a return know it by.
    pub fn hash(&self) -> Hash {
        Hash::of_json(self)
    }
}

fn inside_slot(page: &str) -> Option<&str> {
    let (_, rest) = page.split_once(SLOT_START)?;
    let (json, _) = rest.split_once(SLOT_END)?;
    Some(json)
}

/// UTF-8, or UTF-16 with its mark. [`Source::text`] would add the tables of every other encoding to
/// the browser's page.
fn unicode_text(bytes: &[u8]) -> Option<String> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let (pairs, rest) = bytes.as_chunks();
        let units: Vec<u16> = pairs.iter().copied().map(unit).collect();
        String::from_utf16(&units).ok().filter(|_| rest.is_empty())
    };
    match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => String::from_utf8(rest.to_vec()).ok(),
    }
}

#[test]
fn a_packet_is_decoded_as_any_other_file_is() {
    let marked = "\u{feff}답 🙂";
    let files: [Vec<u8>; 6] = [
        "답 🙂".into(),
        marked.into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        vec![0xff, 0xfe, b'a', 0, b'b'],
        vec![b'a', 0xb4, 0xe4],
    ];
    for bytes in files {
        let file = Source::new("packet.json", bytes);
        let expected = file.text(None).ok();
        assert_eq!(unicode_text(&file.bytes).as_deref(), expected.as_deref());
    }
}
