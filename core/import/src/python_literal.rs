//! A dictionary or a list as Python prints it, which is how some tools fill a column of text.

use sealbook_ledger::limits;
use serde_json::{Map, Value};

/// An object that is no literal, such as `Corpus(golds=[1])`, stays as its text.
pub(crate) fn parse(text: &str) -> Option<Value> {
    let mut reader = LiteralReader { rest: text };
    let value = reader.value(0)?;
    reader.rest.trim().is_empty().then_some(value)
}

struct LiteralReader<'a> {
    rest: &'a str,
}

impl LiteralReader<'_> {
    fn value(&mut self, depth: usize) -> Option<Value> {
        if depth > limits::JSON_DEPTH {
            return None;
        }
        if self.skip('{') {
            self.dictionary(depth)
        } else if self.skip('[') {
            self.list(']', depth).map(Value::Array)
        } else if self.skip('(') {
            self.list(')', depth).map(Value::Array)
        } else if self.rest.starts_with(['\'', '"']) {
            self.string().map(Value::String)
        } else {
            self.word_or_call(depth)
        }
    }

    /// Passes over blanks, and then over the mark if it is next.
    fn skip(&mut self, mark: char) -> bool {
        self.rest = self.rest.trim_start();
        let Some(rest) = self.rest.strip_prefix(mark) else {
            return false;
        };
        self.rest = rest;
        true
    }

    fn dictionary(&mut self, depth: usize) -> Option<Value> {
        let mut fields = Map::new();
        while !self.skip('}') {
            let name = match self.value(depth + 1)? {
                Value::String(name) => name,
                other => other.to_string(),
            };
            if !self.skip(':') {
                return None;
            }
            fields.insert(name, self.value(depth + 1)?);
            self.skip(',');
        }
        Some(fields.into())
    }

    fn list(&mut self, end: char, depth: usize) -> Option<Vec<Value>> {
        let mut items = Vec::new();
        while !self.skip(end) {
            items.push(self.value(depth + 1)?);
            // A call's arguments can have names.
            if !self.skip(',') {
                self.skip('=');
            }
        }
        Some(items)
    }

    fn string(&mut self) -> Option<String> {
        let mut letters = self.rest.chars();
        let quote = letters.next()?;
        let mut text = String::new();
        loop {
            match letters.next()? {
                '\\' => text.push(escaped(&mut letters)?),
                letter if letter == quote => break,
                letter => text.push(letter),
            }
        }
        self.rest = letters.as_str();
        Some(text)
    }

    fn word_or_call(&mut self, depth: usize) -> Option<Value> {
        let start = self.rest;
        let is_part = |letter: char| letter.is_alphanumeric() || "._+-".contains(letter);
        self.rest = start.trim_start_matches(is_part);
        let word = &start[..start.len() - self.rest.len()];
        if word.is_empty() {
            return None;
        }
        if !self.skip('(') {
            return Some(constant(word));
        }
        let mut arguments = self.list(')', depth)?;
        // From version 2, NumPy prints a number as `np.float64(0.5)`.
        if word.starts_with("np.") && arguments.len() == 1 {
            return arguments.pop();
        }
        // A list that pandas has read from Parquet prints as `array([…], dtype=object)`.
        if word == "array" && arguments.first().is_some_and(Value::is_array) {
            return Some(arguments.swap_remove(0));
        }
        Some(start[..start.len() - self.rest.len()].into())
    }
}

/// The letter that the escape after a backslash stands for.
fn escaped(letters: &mut std::str::Chars) -> Option<char> {
    let digits = match letters.next()? {
        'n' => return Some('\n'),
        'r' => return Some('\r'),
        't' => return Some('\t'),
        'x' => 2,
        'u' => 4,
        'U' => 8,
        other => return Some(other),
    };
    let code: String = letters.take(digits).collect();
    char::from_u32(u32::from_str_radix(&code, 16).ok()?)
}

fn constant(word: &str) -> Value {
    match word {
        "True" | "np.True_" => true.into(),
        "False" | "np.False_" => false.into(),
        "None" | "nan" => Value::Null,
        _ => word.parse().map_or_else(|_| word.into(), Value::Number),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn reads_what_python_prints() {
        let text = r#"{'em': np.float64(0.5), "it's": [True, None, nan, -1e-05, (1, 2)],
            'text': 'a\'b\n\xe9 한', 'bleu': Corpus(golds=['a)'], preds=[]), 'far': inf}"#;
        let expected = json!({
            "em": 0.5,
            "it's": [true, null, null, -1e-5, [1, 2]],
            "text": "a'b\né 한",
            "bleu": "Corpus(golds=['a)'], preds=[])",
            "far": "inf",
        });
        assert_eq!(parse(text), Some(expected));
    }

    #[test]
    fn refuses_what_is_cut_off_or_too_deep() {
        let whole = "{'a': [1, 'é\\u00e9'], 'b': f(x=2)}";
        assert!(parse(whole).is_some());
        for (end, _) in whole.char_indices() {
            assert_eq!(parse(&whole[..end]), None, "{end}");
        }
        assert_eq!(parse("[1] more"), None);
        assert_eq!(parse(&("[".repeat(50_000) + &"]".repeat(50_000))), None);
    }
}
