//! The JSON values of a file, one at a time, so that a large log is never held twice.

use std::borrow::Cow;

use sealbook_ledger::json::syntax_problem;
use sealbook_ledger::{Result, bad_input, limits};
use sealbook_messages::tr;
use serde::Deserialize;

/// What Python's `json` writes bare. An infinity is no missing value, so it becomes a word that a
/// score cannot be.
const CONSTANTS: [(&str, &str); 3] = [
    ("NaN", "null"),
    ("Infinity", "\"Infinity\""),
    ("-Infinity", "\"-Infinity\""),
];

pub(crate) struct JsonDocument<'a> {
    /// The line that it begins on.
    pub line: usize,
    text: Cow<'a, str>,
    depth: usize,
    /// The items of its longest list or object, among the outer two levels.
    longest: usize,
}

impl JsonDocument<'_> {
    pub fn read<'a, T: Deserialize<'a>>(&'a self) -> Result<T> {
        if self.depth > limits::JSON_DEPTH {
            return Err(bad_input!(
                "json-invalid",
                cause = tr!("json-too-deep", limit = limits::JSON_DEPTH)
            ));
        }
        if self.longest > limits::ROWS {
            return Err(bad_input!("too-many-rows", limit = limits::ROWS));
        }
        serde_json::from_str(&self.text).map_err(|error| {
            let line = |line: usize| format!(" at line {line} ");
            let mut problem = syntax_problem(&error);
            problem.message = problem
                .message
                .replace(&line(error.line()), &line(self.line - 1 + error.line()));
            problem
        })
    }
}

pub(crate) fn documents(mut rest: &str) -> impl Iterator<Item = JsonDocument<'_>> {
    let mut line = 1;
    std::iter::from_fn(move || {
        let start = rest.trim_start();
        line += rest[..rest.len() - start.len()].matches('\n').count();
        let (document, length) = first(start, line)?;
        line += start[..length].matches('\n').count();
        rest = &start[length..];
        Some(document)
    })
}

/// Finds where the first value ends. Whether it is valid is left to the parser.
fn first(text: &str, line: usize) -> Option<(JsonDocument<'_>, usize)> {
    let bytes = text.as_bytes();
    let mut repaired = String::new();
    let mut at = 0;
    let mut copied = 0;
    let mut open = 0usize;
    let mut depth = 0;
    let mut items = [1; 3];
    let mut longest = 0;
    while let Some(&byte) = bytes
        .get(at)
        .filter(|byte| open > 0 || !byte.is_ascii_whitespace())
    {
        at += 1;
        match byte {
            b'"' => at = string_end(bytes, at),
            b'{' | b'[' => {
                open += 1;
                depth = depth.max(open);
                if let Some(items) = items.get_mut(open) {
                    *items = 1;
                }
            }
            b',' if open < items.len() => {
                items[open] += 1;
                longest = longest.max(items[open]);
            }
            b'}' | b']' if open <= 1 => break,
            b'}' | b']' => open -= 1,
            b'N' | b'I' | b'-' => {
                if let Some((bare, valid)) = CONSTANTS
                    .iter()
                    .find(|(bare, _)| text[at - 1..].starts_with(bare))
                {
                    repaired.extend([&text[copied..at - 1], valid]);
                    at += bare.len() - 1;
                    copied = at;
                }
            }
            _ => {}
        }
    }
    let text = if copied == 0 {
        text[..at].into()
    } else {
        (repaired + &text[copied..at]).into()
    };
    (at > 0).then_some((
        JsonDocument {
            line,
            text,
            depth,
            longest,
        },
        at,
    ))
}

fn string_end(bytes: &[u8], mut at: usize) -> usize {
    while let Some(found) = bytes
        .get(at..)
        .and_then(|rest| memchr::memchr2(b'"', b'\\', rest))
    {
        if bytes[at + found] == b'"' {
            return at + found + 1;
        }
        at += found + 2;
    }
    bytes.len()
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    #[test]
    fn splits_values_and_repairs_only_bare_constants() {
        let text = "{\"a\":NaN,\"b\":\"NaN \\\" }\u{2028}\"}\r\n\n[-Infinity,\n-1]{}";
        let found: Vec<(usize, Value)> = documents(text)
            .map(|found| (found.line, found.read().unwrap()))
            .collect();
        let first = json!({"a": null, "b": "NaN \" }\u{2028}"});
        assert_eq!(
            found,
            [(1, first), (3, json!(["-Infinity", -1])), (4, json!({}))]
        );
    }

    #[test]
    fn the_longest_list_is_counted_without_reading_it() {
        let longest = |text| documents(text).next().unwrap().longest;
        assert_eq!(
            [
                r#"[{"a":"1,2,3,4"},{},{}]"#,
                r#"{"a":[1,2],"b":[1,2,3,[1,2,3,4,5]]}"#
            ]
            .map(longest),
            [3, 4]
        );
    }

    #[test]
    fn a_fault_is_placed_by_its_line_in_the_file() {
        let fault = |text: &str| {
            documents(text)
                .find_map(|found| found.read::<Value>().err())
                .unwrap()
                .message
        };
        assert!(fault("{}\n{}\n{\"a\":1\n{}\n").contains("line 4"));
        assert!(fault("{}\n{\"a\":\"é\\").contains("cut off"));
        assert!(fault(&("[".repeat(101) + &"]".repeat(101))).contains("100 deep"));
    }
}
