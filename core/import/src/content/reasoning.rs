//! Reasoning is not the answer. It stays in the stored text, and is scored, judged or shown to
//! raters only where a plan asks for it.

/// Other models' marks. A text may well mention these, so they count only where they open it.
const OTHER_MARKS: [(&str, &str); 5] = [
    ("<thinking>", "</thinking>"),
    ("<thought>", "</thought>"),
    ("<seed:think>", "</seed:think>"),
    ("[THINK]", "[/THINK]"),
    ("◁think▷", "◁/think▷"),
];

/// What follows a text's reasoning, which is all of a text that has none. `None` if it is nothing
/// but reasoning.
pub fn without_reasoning(text: &str) -> Option<&str> {
    let opening = text.trim_start();
    let other = OTHER_MARKS
        .into_iter()
        .find(|(open, _)| opening.starts_with(open));
    // A chat template may write `<think>` itself, so that a reply has only the end.
    let (open, close) = other.unwrap_or(("<think>", "</think>"));
    let is_quoted_in_json =
        || opening.starts_with('{') && serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok();
    let answer = match text.rsplit_once(close) {
        Some(_) if is_quoted_in_json() => return Some(text),
        Some((_, answer)) => answer.trim_start(),
        None => text,
    };
    let mut openings = answer
        .match_indices(open)
        .map(|(start, _)| &answer[..start]);
    let before_unclosed = openings.find(|before| {
        let before = before.trim_end_matches([' ', '\t']);
        before.is_empty() || before.ends_with('\n')
    });
    let answer = before_unclosed.map_or(answer, str::trim_end);
    (!answer.is_empty() || text.is_empty()).then_some(answer)
}

/// What [`without_reasoning`] takes off a text, without its marks. `None` if that is nothing.
pub fn marked_reasoning(text: &str) -> Option<String> {
    let answer = without_reasoning(text).unwrap_or_default();
    if answer.len() == text.len() {
        return None;
    }
    // The answer is a part of the text, and its words may occur in the reasoning too.
    let start = match answer {
        "" => text.len(),
        _ => answer.as_ptr().addr() - text.as_ptr().addr(),
    };
    let mut thought = [&text[..start], &text[start + answer.len()..]].concat();
    for (open, close) in OTHER_MARKS.into_iter().chain([("<think>", "</think>")]) {
        thought = thought.replace(open, "").replace(close, "\n");
    }
    Some(thought.trim().to_owned())
}

#[test]
fn reasoning_is_taken_off_and_nothing_else_is() {
    let samples = [
        ("<think>Red?</think>\n\nblue", Some("blue")),
        ("Red?\n</think>blue", Some("blue")),
        ("<think>a</think><think>b</think> blue", Some("blue")),
        ("[THINK]Red?[/THINK]blue", Some("blue")),
        ("blue\n<think>Or was it", Some("blue")),
        ("\n<think>Red, or", None),
        ("<think>Red?</think>\n", None),
        ("<think>a</think>\n<think>b", None),
        (" blue\n", Some(" blue\n")),
        ("", Some("")),
        (
            "Write <think> or <thinking>x</thinking>.",
            Some("Write <think> or <thinking>x</thinking>."),
        ),
        (r#"{"tag": "</think>"}"#, Some(r#"{"tag": "</think>"}"#)),
    ];
    for (text, answer) in samples {
        assert_eq!(without_reasoning(text), answer, "{text:?}");
    }
}
