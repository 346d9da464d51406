//! Commands as a user would type them.

/// A flag with its value, as it is typed.
pub fn flag(name: &str, value: &str) -> String {
    let separator = if value.starts_with('-') { '=' } else { ' ' };
    format!("{name}{separator}{}", shell_word(value))
}

/// A text as one word of a shell's command line.
pub fn shell_word(text: &str) -> String {
    let is_plain = |letter: char| letter.is_alphanumeric() || "_-.,/:=+@%".contains(letter);
    if !text.is_empty() && text.chars().all(is_plain) {
        return text.to_owned();
    }
    format!("'{}'", text.replace('\'', r"'\''"))
}

#[test]
fn a_name_stays_one_word_and_runs_nothing() {
    assert_eq!(flag("--primary", "exact_match"), "--primary exact_match");
    assert_eq!(
        flag("--primary", "it's $(good)"),
        r"--primary 'it'\''s $(good)'"
    );
    assert_eq!(flag("--baseline", "-O2"), "--baseline=-O2");
}
