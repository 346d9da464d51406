//! Seeded damage to bytes, to JSON, and to a bundle whose chain is then rebuilt.

use rand_pcg::Pcg64;
use rand_pcg::rand_core::Rng;
use sealbook_ledger::{Event, Hash, canonical};
use serde_json::{Value, json};

const SALT_CHARS: usize = 32;
const TOKENS: [&str; 24] = [
    "",
    ",",
    ";",
    "\t",
    "\n",
    "\r",
    "\"",
    "[",
    "{",
    "=",
    ":",
    "-",
    "0",
    "99",
    "1e308",
    "NaN",
    "4294967296",
    "%",
    "\u{feff}",
    "\u{200e}",
    "한",
    "İ",
    "<!--",
    "\0",
];

/// Damages files, in a way that its seed fixes.
pub struct Mutator(Pcg64);

impl Mutator {
    pub fn new(seed: u64) -> Self {
        Self(Pcg64::new(
            u128::from(seed).wrapping_mul(0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835),
            1,
        ))
    }

    /// Draws a whole number below the count, or 0 if the count is 0.
    pub fn below(&mut self, count: usize) -> usize {
        self.0.next_u64() as usize % count.max(1)
    }

    /// JSON mostly stays JSON, so that the damage gets past the syntax.
    pub fn file(&mut self, bytes: &[u8]) -> Vec<u8> {
        let Some(mut value) = serde_json::from_slice::<Value>(bytes)
            .ok()
            .filter(|_| self.below(8) > 0)
        else {
            return (0..=self.below(4)).fold(bytes.to_vec(), |bytes, _| self.bytes(bytes));
        };
        if value["blobs"].is_object() {
            self.ledger(&mut value);
        } else {
            for _ in 0..=self.below(2) {
                self.json(&mut value);
            }
        }
        value.to_string().into_bytes()
    }

    fn bytes(&mut self, mut bytes: Vec<u8>) -> Vec<u8> {
        let span = |mutator: &mut Self| {
            let start = mutator.below(bytes.len());
            let longest = [1, 4, 60][mutator.below(3)];
            start..(start + mutator.below(longest + 1)).min(bytes.len())
        };
        let place = span(self);
        let other = span(self);
        let new = match self.below(4) {
            0 => bytes[other].to_vec(),
            1 => vec![self.below(256) as u8; place.len()],
            _ => TOKENS[self.below(TOKENS.len())].into(),
        };
        bytes.splice(place, new);
        bytes
    }

    fn json(&mut self, root: &mut Value) {
        let other = self.within(root).clone();
        let target = self.within(root);
        let numbers = [
            json!(0),
            json!(1),
            json!(2),
            json!(-1),
            json!(0.5),
            json!(99),
            json!(u32::MAX),
            json!(1e15),
        ];
        match (self.below(5), &mut *target) {
            (0, _) => *target = other,
            (1, Value::Array(items)) if !items.is_empty() => {
                _ = items.remove(self.below(items.len()))
            }
            (2, Value::Array(items)) if !items.is_empty() => {
                items.push(items[self.below(items.len())].clone())
            }
            (_, Value::Array(items)) => items.truncate(self.below(2)),
            (1 | 2, Value::Object(fields)) if !fields.is_empty() => {
                let key = fields.keys().nth(self.below(fields.len())).unwrap().clone();
                let value = fields.remove(&key).unwrap();
                if self.below(2) == 0 {
                    fields.insert(format!("{key}9"), value);
                }
            }
            (1, _) => *target = Value::Null,
            (_, Value::Bool(flag)) => *flag = !*flag,
            (_, Value::String(text)) => {
                *text = String::from_utf8_lossy(&self.bytes(text.clone().into())).into()
            }
            _ => *target = numbers[self.below(numbers.len())].clone(),
        }
    }

    fn within<'a>(&mut self, value: &'a mut Value) -> &'a mut Value {
        let count = match value {
            Value::Array(items) => items.len(),
            Value::Object(fields) => fields.len(),
            _ => 0,
        };
        let index = self.below(count);
        if count == 0 || self.below(8) == 0 {
            return value;
        }
        match value {
            Value::Array(items) => self.within(&mut items[index]),
            Value::Object(fields) => self.within(fields.values_mut().nth(index).unwrap()),
            value => value,
        }
    }

    /// Damages one event or one of its blobs. Half the time it is then the last, so that what
    /// passes is also read.
    fn ledger(&mut self, bundle: &mut Value) {
        let mut events: Vec<Value> = bundle["events"].as_array().unwrap().clone();
        let seq = self.below(events.len());
        let body = events[seq]["body"].to_string();
        let named: Vec<&str> = body
            .split('"')
            .filter(|word| bundle["blobs"].get(word).is_some())
            .collect();
        match named.get(self.below(named.len() + 1)) {
            Some(&old) => {
                let text = bundle["blobs"][old].as_str().unwrap();
                let salt = if serde_json::from_str::<Value>(text).is_ok() {
                    0
                } else {
                    SALT_CHARS
                };
                let mut content: Value = serde_json::from_str(&text[salt..]).unwrap();
                self.json(&mut content);
                let text = [&text[..salt], &canonical(&content)].concat();
                let new = Hash::of(&text).to_string();
                events =
                    serde_json::from_str(&json!(events).to_string().replace(old, &new)).unwrap();
                bundle["blobs"][new] = text.into();
            }
            None if self.below(4) == 0 => {
                events.insert(seq, events[self.below(events.len())].clone())
            }
            None => self.json(&mut events[seq]["body"]),
        }
        events.truncate([seq + 1, events.len()][self.below(2)]);
        bundle["events"] = events.into();
        let all = bundle["events"].to_string();
        let is_typed = serde_json::from_value::<Vec<Event>>(bundle["events"].clone()).is_ok();
        for store in bundle
            .as_object_mut()
            .unwrap()
            .values_mut()
            .filter_map(Value::as_object_mut)
        {
            store.retain(|hash, _| all.contains(hash));
        }
        if is_typed {
            *bundle = crate::forgery::rebuilt(bundle.take());
        }
    }
}
