//! The part of JSON Schema that model servers enforce.
//!
//! Whether a reply fits is replayed by `verify` for ever, so it must not move with a library's
//! version. A keyword that is not checked here is refused in the plan.

use std::collections::BTreeMap;

use sealbook_ledger::{Result, bad_input};
use sealbook_messages::excerpt;
use serde_json::{Value, json};

const NOTES: [&str; 5] = ["$schema", "title", "description", "default", "examples"];
const TYPES: [&str; 7] = [
    "object", "array", "string", "number", "integer", "boolean", "null",
];
const BOUNDS: [&str; 6] = [
    "minimum",
    "maximum",
    "minLength",
    "maxLength",
    "minItems",
    "maxItems",
];

/// The schema of an object that has exactly these fields, in this order.
pub(crate) fn object_of<'a>(fields: impl IntoIterator<Item = (&'a str, Value)>) -> Value {
    let fields: serde_json::Map<_, _> = fields
        .into_iter()
        .map(|(name, rule)| (name.to_owned(), rule))
        .collect();
    let required: Vec<&String> = fields.keys().collect();
    json!({"type": "object", "properties": fields, "required": required, "additionalProperties": false})
}

pub(super) fn check(schema: &Value) -> Result<()> {
    check_part(schema, schema)
}

fn check_part(root: &Value, schema: &Value) -> Result<()> {
    let unsupported = |keyword: &str| bad_input!("schema-keyword", keyword = excerpt(keyword, 40));
    for (keyword, value) in schema
        .as_object()
        .ok_or_else(|| unsupported(&schema.to_string()))?
    {
        let is_checked = match (keyword.as_str(), value) {
            ("properties" | "$defs" | "definitions", Value::Object(_))
            | ("anyOf", Value::Array(_))
            | ("items", _) => true,
            ("$ref", reference) => {
                // A reference that led straight to another could go round for ever.
                if referred_to(root, reference).is_none_or(refers_at_once) {
                    return Err(bad_input!(
                        "schema-reference",
                        reference = excerpt(&reference.to_string(), 60)
                    ));
                }
                true
            }
            ("type", names) => one_or_many(names)
                .iter()
                .all(|name| TYPES.iter().any(|known| name == known)),
            ("required", Value::Array(names)) => names.iter().all(Value::is_string),
            ("enum", Value::Array(_)) | ("additionalProperties", Value::Bool(_)) | ("const", _) => {
                true
            }
            (other, value) => {
                NOTES.contains(&other) || (BOUNDS.contains(&other) && value.is_number())
            }
        };
        if !is_checked {
            return Err(unsupported(keyword));
        }
    }
    parts(schema).try_for_each(|part| check_part(root, part))
}

/// The schemas directly inside one.
fn parts(schema: &Value) -> impl Iterator<Item = &Value> {
    let named = ["properties", "$defs", "definitions"]
        .into_iter()
        .filter_map(|keyword| schema[keyword].as_object());
    let choices = schema["anyOf"].as_array().into_iter().flatten();
    named
        .flat_map(|parts| parts.values())
        .chain(choices)
        .chain(schema.get("items"))
}

/// The whole schema, or one of its definitions.
fn referred_to<'a>(root: &'a Value, reference: &Value) -> Option<&'a Value> {
    let pointer = reference.as_str()?.strip_prefix('#')?;
    let name = pointer
        .strip_prefix("/$defs/")
        .or_else(|| pointer.strip_prefix("/definitions/"));
    root.pointer(pointer)
        .filter(|_| pointer.is_empty() || name.is_some_and(|name| !name.contains('/')))
}

fn refers_at_once(schema: &Value) -> bool {
    schema.get("$ref").is_some()
        || schema["anyOf"]
            .as_array()
            .is_some_and(|choices| choices.iter().any(refers_at_once))
}

/// Whether OpenAI's strict mode takes the schema. It refuses the whole request otherwise.
pub(super) fn suits_strict_mode(schema: &Value) -> bool {
    schema["type"] == "object" && schema.get("anyOf").is_none() && is_closed(schema)
}

/// Every part says its type, and every object requires all its properties and allows no others.
fn is_closed(schema: &Value) -> bool {
    if schema.get("$ref").is_some() {
        return schema
            .as_object()
            .is_some_and(|keywords| keywords.len() == 1);
    }
    let has_type = |name: &str| {
        one_or_many(&schema["type"])
            .iter()
            .any(|given| given == name)
    };
    let is_required = |name: &String| {
        one_or_many(&schema["required"])
            .iter()
            .any(|given| given == name)
    };
    let requires_all = schema["properties"]
        .as_object()
        .is_some_and(|properties| properties.keys().all(is_required));
    (schema.get("type").is_some() || schema.get("anyOf").is_some())
        && schema.get("default").is_none()
        && (!has_type("object") || (requires_all && schema["additionalProperties"] == false))
        && (!has_type("array") || schema.get("items").is_some())
        && parts(schema).all(is_closed)
}

/// The schema has passed [`check`].
pub(super) fn fits(schema: &Value, value: &Value) -> bool {
    Fitting {
        root: schema,
        known: BTreeMap::new(),
    }
    .fits(schema, value)
}

struct Fitting<'a> {
    root: &'a Value,
    /// By definition and value. Without it, choices between references would take exponential time.
    known: BTreeMap<[*const Value; 2], bool>,
}

impl Fitting<'_> {
    fn fits(&mut self, schema: &Value, value: &Value) -> bool {
        let size = |keyword: &str| match value {
            Value::Number(number) if keyword.ends_with("imum") => number.as_f64(),
            Value::String(text) if keyword.ends_with("Length") => Some(text.chars().count() as f64),
            Value::Array(items) if keyword.ends_with("Items") => Some(items.len() as f64),
            _ => None,
        };
        let fields = || value.as_object().into_iter().flatten();
        schema
            .as_object()
            .into_iter()
            .flatten()
            .all(|(keyword, rule)| match keyword.as_str() {
                "type" => one_or_many(rule).iter().any(|name| is_of_type(value, name)),
                "enum" => one_or_many(rule).contains(value),
                "const" => rule == value,
                "$ref" => self.fits_reference(rule, value),
                "anyOf" => one_or_many(rule)
                    .iter()
                    .any(|inner| self.fits(inner, value)),
                "items" => value
                    .as_array()
                    .into_iter()
                    .flatten()
                    .all(|item| self.fits(rule, item)),
                "properties" => fields().all(|(name, field)| self.fits(&rule[name], field)),
                "required" => {
                    !value.is_object()
                        || one_or_many(rule)
                            .iter()
                            .all(|name| fields().any(|(given, _)| name == given))
                }
                "additionalProperties" => {
                    rule == true
                        || fields().all(|(name, _)| schema["properties"].get(name).is_some())
                }
                bound => size(bound).zip(rule.as_f64()).is_none_or(|(size, end)| {
                    if bound.starts_with("min") {
                        size >= end
                    } else {
                        size <= end
                    }
                }),
            })
    }

    fn fits_reference(&mut self, reference: &Value, value: &Value) -> bool {
        let Some(definition) = referred_to(self.root, reference) else {
            return false;
        };
        let pair = [definition, value].map(std::ptr::from_ref);
        if let Some(known) = self.known.get(&pair) {
            return *known;
        }
        let fits = self.fits(definition, value);
        self.known.insert(pair, fits);
        fits
    }
}

fn one_or_many(value: &Value) -> &[Value] {
    value
        .as_array()
        .map_or(std::slice::from_ref(value), Vec::as_slice)
}

fn is_of_type(value: &Value, name: &Value) -> bool {
    let integer = value.as_f64().is_some_and(|number| number.fract() == 0.0);
    let answers = [
        value.is_object(),
        value.is_array(),
        value.is_string(),
        value.is_number(),
        integer,
        value.is_boolean(),
        value.is_null(),
    ];
    TYPES
        .iter()
        .zip(answers)
        .any(|(known, answer)| answer && name == known)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_keyword_accepts_one_value_and_rejects_another() {
        let samples = [
            (json!({"type": "integer"}), json!(2), json!(2.5)),
            (json!({"type": ["string", "null"]}), json!(null), json!(0)),
            (json!({"enum": ["a", null]}), json!("a"), json!("A")),
            (json!({"const": [1]}), json!([1]), json!(1)),
            (
                json!({"anyOf": [{"type": "boolean"}, {"type": "array"}]}),
                json!([]),
                json!({}),
            ),
            (
                json!({"items": {"minimum": 0}}),
                json!([0, "x"]),
                json!([1, -1]),
            ),
            (
                json!({"properties": {"p": {"maximum": 1}}}),
                json!({"p": 1, "q": 5}),
                json!({"p": 1.01}),
            ),
            (
                json!({"required": ["a"]}),
                json!({"a": null}),
                json!({"b": 1}),
            ),
            (
                json!({"properties": {"a": {}}, "additionalProperties": false}),
                json!({"a": 1}),
                json!({"b": 1}),
            ),
            (
                json!({"maxLength": 2, "description": "x"}),
                json!("한글"),
                json!("abc"),
            ),
            (
                json!({"items": {"$ref": "#/$defs/n"}, "$defs": {"n": {"type": "integer"}}}),
                json!([1]),
                json!([1, "2"]),
            ),
            (
                json!({"type": "array", "items": {"$ref": "#"}}),
                json!([[], [[]]]),
                json!([[], [1]]),
            ),
            (json!({"minLength": 1}), json!("a"), json!("")),
            (
                json!({"minItems": 1, "maxItems": 1}),
                json!([1]),
                json!([1, 2]),
            ),
        ];
        for (schema, good, bad) in samples {
            assert_eq!(check(&schema), Ok(()));
            assert!(fits(&schema, &good) && !fits(&schema, &bad), "{schema}");
        }
    }

    #[test]
    fn a_reference_that_leads_nowhere_or_in_a_circle_is_refused() {
        let schemas = [
            json!({"$ref": "#"}),
            json!({"items": {"$ref": "#/$defs/missing"}}),
            json!({"items": {"$ref": "other.json"}}),
            json!({"$defs": {"a": {"anyOf": [{"$ref": "#/$defs/a"}]}}}),
        ];
        for schema in schemas {
            assert_eq!(
                check(&schema).unwrap_err().code,
                "schema-reference",
                "{schema}"
            );
        }
    }

    #[test]
    fn choices_between_references_do_not_multiply() {
        let either = json!({"anyOf": [{"$ref": "#"}, {"$ref": "#"}]});
        let deep = (0..60).fold(json!(1), |inner, _| json!([inner]));
        assert!(!fits(&json!({"type": "array", "items": either}), &deep));
    }

    #[test]
    fn a_keyword_that_would_go_unchecked_is_refused() {
        for schema in [
            json!({"items": {"pattern": "a"}}),
            json!({"$defs": {"a": {"not": {}}}}),
            json!({"type": "text"}),
            json!({"minimum": "1"}),
        ] {
            assert_eq!(
                check(&schema).unwrap_err().code,
                "schema-keyword",
                "{schema}"
            );
        }
    }
}
