//! Inputs and outputs as what they are: texts, chats, images and clips.

mod clips;
mod pictures;
mod turns;

use js_sys::JsString;
use leptos::prelude::*;
use sealbook_media::Media;
use sealbook_messages::tr;
use sealbook_study::run::rating::ShownContent;

pub use self::clips::Clips;
use self::pictures::Pictures;
use super::display::help;

/// Shows the contents of one item or case. Their images share a viewer, and their clips the keys.
#[derive(Clone, Copy)]
pub struct ContentStage {
    pub pictures: Pictures,
    pub clips: Clips,
    address_of: Callback<Media, Option<JsString>>,
    write: Callback<String, AnyView>,
}

impl ContentStage {
    /// `address_of` is asked only for what is shown, and its text stays in JavaScript, since it holds
    /// a whole file. `write` sets what somebody said.
    pub fn new(
        clips: Clips,
        address_of: Callback<Media, Option<JsString>>,
        write: Callback<String, AnyView>,
    ) -> Self {
        Self {
            pictures: Pictures::new(address_of),
            clips,
            address_of,
            write,
        }
    }

    /// `title` names its images and clips, in the viewer and to a screen reader.
    pub fn show(self, title: &str, content: ShownContent) -> AnyView {
        if content.turns.is_empty() {
            return self.words_and_media(title, content.text, self.write);
        }
        turns::chat(self, title, content.turns)
    }

    fn words_and_media(
        self,
        title: &str,
        text: String,
        write: Callback<String, AnyView>,
    ) -> AnyView {
        let words = |text: &str| {
            let text = text.trim();
            (!text.is_empty()).then(|| write.run(text.to_owned()))
        };
        let mut pieces = Vec::new();
        let mut start = 0;
        for (reference, media) in Media::find_in(&text) {
            pieces.extend(words(&text[start..reference.start]));
            pieces.push(self.medium(title, media));
            start = reference.end;
        }
        if pieces.is_empty() {
            return write.run(text);
        }
        pieces.extend(words(&text[start..]));
        pieces.into_any()
    }

    fn medium(self, title: &str, media: Media) -> AnyView {
        let address = self.address_of.run(media);
        if media.format.is_audio() {
            return self.clips.add(title, media, address.map(String::from));
        }
        match address {
            Some(address) => self.pictures.add(title, media, address),
            None => help(tr!("content-missing")),
        }
    }
}
