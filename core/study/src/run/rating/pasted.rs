//! Finding a return in the message that carried it: after a greeting, quoted in a reply, or with
//! its lines wrapped.

/// The JSON objects in a message, each on one line. One that never closes is left out.
pub(super) fn objects_in(message: &str) -> Vec<String> {
    let mut objects = Vec::new();
    let mut from = 0;
    while let Some(start) = next_start(message, from) {
        let line_start = message[..start].rfind('\n').map_or(0, |at| at + 1);
        let before = &message[line_start..start];
        let margin = &before[..before.len() - before.trim_start_matches(is_margin).len()];
        let Some(object) = Scanner::new(margin).read(&message[start..]) else {
            break;
        };
        from = start + object.length;
        objects.push(object.json);
    }
    objects
}

/// A brace in a greeting is followed by no key.
fn next_start(message: &str, from: usize) -> Option<usize> {
    let has_key = |at: &usize| {
        message[at + 1..]
            .trim_start_matches(is_margin)
            .starts_with('"')
    };
    message[from..]
        .match_indices('{')
        .map(|(at, _)| from + at)
        .find(has_key)
}

fn is_margin(letter: char) -> bool {
    letter == '>' || letter.is_whitespace()
}

struct Object {
    json: String,
    /// In the message, in bytes.
    length: usize,
}

#[derive(Default)]
struct Scanner<'a> {
    /// What begins each line of a quoted or indented message.
    margin: &'a str,
    json: String,
    depth: usize,
    /// Where in `json` the open string began.
    string_start: Option<usize>,
    is_escaped: bool,
    /// Where a rater's own text was broken between lines.
    breaks_in_texts: Vec<usize>,
    /// The length of each line that ended inside the object.
    widths: Vec<usize>,
}

impl<'a> Scanner<'a> {
    fn new(margin: &'a str) -> Self {
        Self {
            margin,
            ..Self::default()
        }
    }

    fn read(mut self, text: &str) -> Option<Object> {
        let mut line_end = 0;
        for whole_line in text.split_inclusive('\n') {
            line_end += whole_line.len();
            let unquoted = whole_line.strip_prefix(self.margin).unwrap_or(whole_line);
            for (at, letter) in unquoted.trim_end_matches(['\r', '\n']).char_indices() {
                self.take(letter);
                if self.depth == 0 {
                    return Some(Object {
                        length: line_end - unquoted.len() + at + 1,
                        json: self.into_json(),
                    });
                }
            }
            self.widths.push(whole_line.chars().count());
            if self.is_between_words_of_a_text() {
                self.breaks_in_texts.push(self.json.len());
            }
        }
        None
    }

    fn take(&mut self, letter: char) {
        let is_in_string = self.string_start.is_some();
        match letter {
            _ if self.is_escaped => self.is_escaped = false,
            '\\' if is_in_string => self.is_escaped = true,
            '"' if is_in_string => self.string_start = None,
            '"' => self.string_start = Some(self.json.len()),
            '{' if !is_in_string => self.depth += 1,
            '}' if !is_in_string => self.depth -= 1,
            _ => {}
        }
        self.json.push(letter);
    }

    fn is_between_words_of_a_text(&self) -> bool {
        let is_in_text = self
            .string_start
            .is_some_and(|start| self.json[..start].ends_with("\"text\":"));
        is_in_text && !self.is_escaped && !self.json.ends_with(' ')
    }

    /// Mail wraps at a space and drops it. A terminal cuts at a fixed width and drops nothing.
    fn into_json(mut self) -> String {
        // The first line may have begun with a greeting.
        let widths = self.widths.get(1..).unwrap_or_default();
        let is_fixed_width = widths.len() > 1 && widths.iter().all(|width| *width == widths[0]);
        if !is_fixed_width {
            for &at in self.breaks_in_texts.iter().rev() {
                if !self.json[at..].starts_with(' ') {
                    self.json.insert(at, ' ');
                }
            }
        }
        self.json
    }
}
