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
pub(super) const BOUNDS: [&str; 6] = [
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
    json!({
        "type": "object",
        "properties": fields,
        "required": required,
        "additionalProperties": false,
    })
}

/// The schema of one of these texts, or null.
pub(super) fn choice_or_null<'a>(texts: impl Iterator<Item = &'a str>) -> Value {
    let mut values: Vec<Value> = texts.map(Value::from).collect();
    values.push(Value::Null);
    json!({"type": ["string", "null"], "enum": values})
}

/// Refuses a schema that asks for anything which [`fits`] would not check.
pub(super) fn check(schema: &Value) -> Result<()> {
    check_part(schema, schema)
}

fn check_part(root: &Value, schema: &Value) -> Result<()> {
    let unsupported = |keyword: &str| bad_input!("schema-keyword", keyword = excerpt(keyword, 40));
    let Some(keywords) = schema.as_object() else {
        return Err(unsupported(&schema.to_string()));
    };
    for (keyword, rule) in keywords {
        if keyword == "$ref" {
            check_reference(root, rule)?;
        } else if !is_supported(keyword, rule) {
            return Err(unsupported(keyword));
        }
    }
    for part in parts(schema) {
        check_part(root, part)?;
    }
    Ok(())
}

fn is_supported(keyword: &str, rule: &Value) -> bool {
    let is_type = |name: &Value| TYPES.iter().any(|known| name == known);
    match keyword {
        "properties" | "$defs" | "definitions" => rule.is_object(),
        "anyOf" | "enum" => rule.is_array(),
        "items" | "const" => true,
        "type" => one_or_many(rule).iter().all(is_type),
        "required" => rule.is_array() && one_or_many(rule).iter().all(Value::is_string),
        "additionalProperties" => rule.is_boolean(),
        _ if BOUNDS.contains(&keyword) => rule.is_number(),
        _ => NOTES.contains(&keyword),
    }
}

/// A reference that led straight to another could go round for ever.
fn check_reference(root: &Value, reference: &Value) -> Result<()> {
    if referred_to(root, reference).is_none_or(refers_at_once) {
        let reference = excerpt(&reference.to_string(), 60);
        return Err(bad_input!("schema-reference", reference = reference));
    }
    Ok(())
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
    let says_type = schema.get("type").is_some() || schema.get("anyOf").is_some();
    if !says_type || schema.get("default").is_some() {
        return false;
    }
    if lists(&schema["type"], "object") && !fixes_properties(schema) {
        return false;
    }
    if lists(&schema["type"], "array") && schema.get("items").is_none() {
        return false;
    }
    parts(schema).all(is_closed)
}

fn fixes_properties(schema: &Value) -> bool {
    let Some(properties) = schema["properties"].as_object() else {
        return false;
    };
    schema["additionalProperties"] == false
        && properties
            .keys()
            .all(|name| lists(&schema["required"], name))
}

fn lists(names: &Value, name: &str) -> bool {
    one_or_many(names).iter().any(|listed| listed == name)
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
        let mut keywords = schema.as_object().into_iter().flatten();
        keywords.all(|(keyword, _)| self.fits_keyword(schema, keyword, value))
    }

    /// A keyword that is about another type of value lets this one pass.
    fn fits_keyword(&mut self, schema: &Value, keyword: &str, value: &Value) -> bool {
        let rule = &schema[keyword];
        match (keyword, value) {
            ("type", _) => one_or_many(rule).iter().any(|name| is_of_type(value, name)),
            ("enum", _) => one_or_many(rule).contains(value),
            ("const", _) => rule == value,
            ("$ref", _) => self.fits_reference(rule, value),
            ("anyOf", _) => one_or_many(rule)
                .iter()
                .any(|inner| self.fits(inner, value)),
            ("items", Value::Array(items)) => items.iter().all(|item| self.fits(rule, item)),
            ("properties", Value::Object(fields)) => fields
                .iter()
                .all(|(name, field)| self.fits(&rule[name], field)),
            ("required", Value::Object(fields)) => {
                let is_given = |name: &Value| fields.keys().any(|given| name == given);
                one_or_many(rule).iter().all(is_given)
            }
            ("additionalProperties", Value::Object(fields)) => {
                let is_listed = |name: &String| schema["properties"].get(name).is_some();
                rule == true || fields.keys().all(is_listed)
            }
            _ => is_within_bound(keyword, rule, value),
        }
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

fn is_within_bound(keyword: &str, rule: &Value, value: &Value) -> bool {
    let size = match (keyword, value) {
        ("minimum" | "maximum", Value::Number(number)) => number.as_f64(),
        ("minLength" | "maxLength", Value::String(text)) => Some(text.chars().count() as f64),
        ("minItems" | "maxItems", Value::Array(items)) => Some(items.len() as f64),
        _ => None,
    };
    let (Some(size), Some(bound)) = (size, rule.as_f64()) else {
        return true;
    };
    if keyword.starts_with("min") {
        size >= bound
    } else {
        size <= bound
    }
}

fn one_or_many(value: &Value) -> &[Value] {
    value
        .as_array()
        .map_or(std::slice::from_ref(value), Vec::as_slice)
}

fn is_of_type(value: &Value, name: &Value) -> bool {
    match name.as_str() {
        Some("object") => value.is_object(),
        Some("array") => value.is_array(),
        Some("string") => value.is_string(),
        Some("number") => value.is_number(),
        Some("integer") => value.as_f64().is_some_and(|number| number.fract() == 0.0),
        Some("boolean") => value.is_boolean(),
        Some("null") => value.is_null(),
        _ => false,
    }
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
