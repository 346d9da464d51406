//! A prompt's `{{name}}` slots. Braces around anything else, such as JSON, are plain text.

/// The name in each of a template's slots, in order.
pub(crate) fn placeholders(template: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(first_slot(template), |slot| first_slot(slot.after)).map(|slot| slot.name)
}

/// In one pass, so that braces in a case's own text stay text.
pub(super) fn fill(template: &str, field: impl Fn(&str) -> String) -> String {
    let mut filled = String::new();
    let mut rest = template;
    while let Some(slot) = first_slot(rest) {
        filled += slot.before;
        filled += &field(slot.name);
        rest = slot.after;
    }
    filled + rest
}

/// A slot, with the text on either side of it.
struct TemplateSlot<'a> {
    before: &'a str,
    name: &'a str,
    after: &'a str,
}

fn first_slot(text: &str) -> Option<TemplateSlot<'_>> {
    text.match_indices('{')
        .find_map(|(start, _)| slot_at(text, start))
}

fn slot_at(text: &str, start: usize) -> Option<TemplateSlot<'_>> {
    let inner = text[start..].strip_prefix("{{")?;
    let end = inner.find(|letter: char| !letter.is_alphanumeric() && !"_-. ".contains(letter))?;
    let after = inner[end..].strip_prefix("}}")?;
    let name = inner[..end].trim();
    if name.is_empty() {
        return None;
    }
    Some(TemplateSlot {
        before: &text[..start],
        name,
        after,
    })
}

#[test]
fn slots_are_filled_once_and_other_braces_are_left() {
    let filled = fill(r#"{{ 질문 }} as {{"a": {{{n}}}}} {{}} {{open"#, |name| {
        format!("<{name}{{{{n}}}}>")
    });
    assert_eq!(filled, r#"<질문{{n}}> as {{"a": {<n{{n}}>}}} {{}} {{open"#);
}
