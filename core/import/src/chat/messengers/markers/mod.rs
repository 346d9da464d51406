//! The words with which an app stands in for a photo or a call, or reports an event. They look like
//! speech, so they count only in that app's own exports.

pub(super) mod kakao;
pub(super) mod whatsapp;
mod whatsapp_phrases;

fn is_file_name(name: &str) -> bool {
    let is_ending = |end: &str| {
        (1..=5).contains(&end.len()) && end.bytes().all(|byte| byte.is_ascii_alphanumeric())
    };
    !name.contains('\n') && name.rsplit_once('.').is_some_and(|(_, end)| is_ending(end))
}

/// What stands between `<` and `>`, if that is the whole text.
fn in_angle_brackets(text: &str) -> Option<&str> {
    let inside = text.strip_prefix('<')?.strip_suffix('>')?;
    (!inside.contains(['<', '>', '\n'])).then_some(inside.trim())
}

fn are_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
