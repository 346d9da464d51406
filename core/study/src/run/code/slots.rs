//! The slots of a service's templates: `{{column}}` and `${VARIABLE}`.

/// One part of a template.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum TemplatePiece<'a> {
    Text(&'a str),
    Column(&'a str),
    Variable(&'a str),
}

/// Splits a template before anything is filled in, so that a case's own text can name no variable.
pub(super) fn pieces(template: &str) -> Vec<TemplatePiece<'_>> {
    let mut pieces = Vec::new();
    let mut text_start = 0;
    for (start, _) in template.match_indices(['{', '$']) {
        if start < text_start {
            continue;
        }
        if let Some((slot, after)) = slot_at_start(&template[start..]) {
            pieces.push(TemplatePiece::Text(&template[text_start..start]));
            pieces.push(slot);
            text_start = template.len() - after.len();
        }
    }
    pieces.push(TemplatePiece::Text(&template[text_start..]));
    pieces
}

/// Whether a template has any slot.
pub(super) fn has_slot(template: &str) -> bool {
    pieces(template).len() > 1
}

/// The slot that a text begins with, and what follows it.
fn slot_at_start(text: &str) -> Option<(TemplatePiece<'_>, &str)> {
    if let Some(inner) = text.strip_prefix("${") {
        let end = inner.find(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_')?;
        let after = inner[end..].strip_prefix('}')?;
        return (end > 0).then_some((TemplatePiece::Variable(&inner[..end]), after));
    }
    let inner = text.strip_prefix("{{")?;
    let end = inner.find(|letter: char| !letter.is_alphanumeric() && !"_-. ".contains(letter))?;
    let after = inner[end..].strip_prefix("}}")?;
    let name = inner[..end].trim();
    (!name.is_empty()).then_some((TemplatePiece::Column(name), after))
}

/// A text as one part of an address. Only RFC 3986's unreserved characters stay as they are.
pub fn percent_encoded(text: &str) -> String {
    let mut encoded = String::new();
    for byte in text.bytes() {
        if byte.is_ascii_alphanumeric() || b"-._~".contains(&byte) {
            encoded.push(byte.into());
        } else {
            encoded += &format!("%{byte:02X}");
        }
    }
    encoded
}
