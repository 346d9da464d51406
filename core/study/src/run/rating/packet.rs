//! What a rater receives. Blind means absent: these types have no field for a condition, a case id
//! or a score.

use sealbook_import::Source;
use sealbook_ledger::{Hash, Result, bad_input, canonical, choices, json, strict};

use super::QuestionKind;

pub(super) const FORMAT: &str = "sealbook-packet";
pub(super) const VERSION: u64 = 1;
/// The element of the rater's page that holds the packet.
const SLOT: [&str; 2] = [
    r#"<script id="packet" type="application/json">"#,
    "</script>",
];

strict! {
    pub struct Packet {
        pub(super) format: String,
        pub(super) version: u64,
        /// A pseudonym.
        pub rater: String,
        pub consent: Option<String>,
        pub questions: Vec<BlindQuestion>,
        pub practice: Vec<PracticeItem>,
        pub items: Vec<BlindItem>,
    }

    pub struct BlindQuestion {
        pub id: String,
        pub kind: QuestionKind,
        pub text: String,
        pub instructions: String,
        pub options: Vec<BlindOption>,
    }

    pub struct BlindOption {
        pub label: String,
        pub description: String,
    }

    /// What a rater may know about one output, or about two to choose between.
    pub struct BlindItem {
        pub id: String,
        /// Their ids, in the order in which they are asked.
        pub questions: Vec<String>,
        pub shown: Vec<Passage>,
    }

    /// Its answers are not sent back.
    pub struct PracticeItem {
        pub question: String,
        pub shown: Vec<Passage>,
        /// The right option's label.
        pub answer: String,
        pub feedback: String,
    }

    pub struct Passage {
        pub kind: PassageKind,
        /// The column's name, for a `context` passage.
        pub title: Option<String>,
        pub text: String,
    }
}

choices! {
    pub enum PassageKind { Input, Context, Reference, Output, First, Second }
}

/// The built rater's page, before and after the place for a packet.
pub struct RaterPage([String; 2]);

impl RaterPage {
    pub fn read(file: &Source) -> Result<Self> {
        let halves = file.text(None).ok().and_then(|text| {
            text.split_once(&SLOT.concat())
                .map(|(before, after)| [before.to_owned(), after.to_owned()])
        });
        halves
            .map(Self)
            .ok_or_else(|| bad_input!("not-the-rater-page").at(&file.name))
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
        let format = FORMAT.to_owned();
        let rater = rater.to_owned();
        Self {
            format,
            version: VERSION,
            rater,
            consent: None,
            questions,
            practice: vec![],
            items: vec![item],
        }
    }

    /// Reads either form of a packet.
    pub fn read(file: &Source) -> Result<Self> {
        let read = |text: &str| {
            let inner = text
                .split_once(SLOT[0])
                .and_then(|(_, rest)| rest.split_once(SLOT[1]));
            Self::parse(inner.map_or(text, |(json, _)| json).as_bytes())
        };
        file.text(None)
            .map_err(|_| bad_input!("wrong-format", found = "", expected = FORMAT))
            .and_then(|text| read(&text))
            .map_err(|problem| problem.at(&file.name))
    }

    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let document = json::parse(bytes)?;
        json::expect_format(&document, &[FORMAT], VERSION)?;
        let packet: Self = json::typed(document)?;
        let mut asked = packet
            .items
            .iter()
            .flat_map(|item| &item.questions)
            .chain(packet.practice.iter().map(|item| &item.question));
        let is_whole = asked.all(|id| packet.question(id).is_some())
            && packet.items.iter().all(|item| !item.questions.is_empty());
        if packet.items.is_empty() || !is_whole {
            Err(bad_input!("packet-empty"))
        } else {
            Ok(packet)
        }
    }

    pub fn question(&self, id: &str) -> Option<&BlindQuestion> {
        self.questions.iter().find(|question| question.id == id)
    }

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
        let stem = format!(
            "{rater}-{}",
            &Hash::of_json(&("link", self)).to_string()[..32]
        );
        let json = self.to_json();
        match page {
            // With no `<` in it, no text can end the element.
            Some(RaterPage([before, after])) => (
                stem + ".html",
                [
                    before,
                    SLOT[0],
                    &json.replace('<', "\\u003c"),
                    SLOT[1],
                    after,
                ]
                .concat(),
            ),
            None => (stem + ".json", json),
        }
    }

    pub fn hash(&self) -> Hash {
        Hash::of_json(self)
    }
}
