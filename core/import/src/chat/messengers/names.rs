//! People's names, spelled one way.

use rustc_hash::{FxHashMap, FxHashSet};
use unicode_normalization::UnicodeNormalization;

use super::stamps::is_invisible;

/// It ends up in contexts, which are hashed, so it is not translated.
pub(super) const NAMELESS: &str = "(unknown)";

/// Composed, with single plain spaces and no invisible marks.
pub(crate) fn tidy_name(name: &str) -> String {
    if name
        .chars()
        .all(|letter| letter.is_ascii_graphic() || ('가'..='힣').contains(&letter))
    {
        return name.to_owned();
    }
    let visible: String = name.nfc().filter(|&letter| !is_invisible(letter)).collect();
    visible.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// One name for each account, and another for each namesake.
#[derive(Default)]
pub(super) struct Accounts {
    by_id: FxHashMap<String, usize>,
    taken: FxHashSet<String>,
    pub names: Vec<String>,
    pub namesakes: usize,
}

impl Accounts {
    /// The first name offered for an id stays. Without one, the id is the name.
    pub fn name(&mut self, id: &str, offered: Option<&str>) -> &str {
        if !self.by_id.contains_key(id) {
            let plain = offered
                .map(tidy_name)
                .filter(|name| !name.is_empty())
                .unwrap_or_else(|| tidy_name(id));
            let is_taken = self.taken.contains(&plain);
            let name = if is_taken {
                format!("{plain} ({})", tidy_name(id))
            } else {
                plain
            };
            self.namesakes += usize::from(is_taken);
            self.by_id.insert(id.to_owned(), self.names.len());
            self.taken.insert(name.clone());
            self.names.push(name);
        }
        &self.names[self.by_id[id]]
    }
}
