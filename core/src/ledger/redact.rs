//! Keeping a step's private texts in a blob of their own, so that a bundle can leave them out and still replay.

pub(crate) trait Redact {
    fn private_texts(&mut self) -> Vec<&mut String>;

    /// Takes the private texts out, and leaves only whether each was blank.
    fn redact(&mut self) -> Vec<String> {
        self.private_texts().into_iter().map(|text| std::mem::replace(text, placeholder(text).to_owned())).collect()
    }

    /// Puts them back, and says whether they fit.
    fn restore(&mut self, texts: Vec<String>) -> bool {
        let places = self.private_texts();
        places.len() == texts.len()
            && places.into_iter().zip(texts).all(|(place, text)| placeholder(&text) == std::mem::replace(place, text))
    }
}

fn placeholder(text: &str) -> &'static str {
    if text.trim().is_empty() { "" } else { "…" }
}

/// The name that an enum's variant has in JSON.
pub(crate) fn variant_name(value: &impl serde::Serialize) -> String {
    match serde_json::to_value(value).expect("plain data") {
        serde_json::Value::Object(tagged) => tagged.keys().next().cloned().unwrap_or_default(),
        name => name.as_str().unwrap_or_default().to_owned(),
    }
}
