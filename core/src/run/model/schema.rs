//! The part of JSON Schema that model servers enforce.
//!
//! Whether a reply fits is replayed by `verify` for ever, so it must not move with a library's version. A keyword
//! that is not checked here is refused in the plan.

use serde_json::{Value, json};

use crate::{Result, bad_input};

const NOTES: [&str; 5] = ["$schema", "title", "description", "default", "examples"];
const TYPES: [&str; 7] = ["object", "array", "string", "number", "integer", "boolean", "null"];
const BOUNDS: [&str; 6] = ["minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems"];

/// The schema of an object that has exactly these fields, in this order.
pub(crate) fn object_of<'a>(fields: impl IntoIterator<Item = (&'a str, Value)>) -> Value {
    let fields: serde_json::Map<_, _> = fields.into_iter().map(|(name, rule)| (name.to_owned(), rule)).collect();
    let required: Vec<&String> = fields.keys().collect();
    json!({"type": "object", "properties": fields, "required": required, "additionalProperties": false})
}

pub(super) fn check(schema: &Value) -> Result<()> {
    let unsupported = |keyword: &str| bad_input!("schema-keyword", keyword = crate::catalogue::excerpt(keyword, 40));
    for (keyword, value) in schema.as_object().ok_or_else(|| unsupported(&schema.to_string()))? {
        let is_checked = match (keyword.as_str(), value) {
            ("properties", Value::Object(inner)) => inner.values().try_for_each(check).map(|()| true)?,
            ("anyOf", Value::Array(inner)) => inner.iter().try_for_each(check).map(|()| true)?,
            ("items", inner) => check(inner).map(|()| true)?,
            ("type", names) => one_or_many(names).iter().all(|name| TYPES.iter().any(|known| name == known)),
            ("required", Value::Array(names)) => names.iter().all(Value::is_string),
            ("enum", Value::Array(_)) | ("additionalProperties", Value::Bool(_)) | ("const", _) => true,
            (other, value) => NOTES.contains(&other) || (BOUNDS.contains(&other) && value.is_number()),
        };
        if !is_checked {
            return Err(unsupported(keyword));
        }
    }
    Ok(())
}

/// The schema has passed [`check`].
pub(super) fn fits(schema: &Value, value: &Value) -> bool {
    let size = |keyword: &str| match value {
        Value::Number(number) if keyword.ends_with("imum") => number.as_f64(),
        Value::String(text) if keyword.ends_with("Length") => Some(text.chars().count() as f64),
        Value::Array(items) if keyword.ends_with("Items") => Some(items.len() as f64),
        _ => None,
    };
    let fields = || value.as_object().into_iter().flatten();
    schema.as_object().into_iter().flatten().all(|(keyword, rule)| match keyword.as_str() {
        "type" => one_or_many(rule).iter().any(|name| is_of_type(value, name)),
        "enum" => one_or_many(rule).contains(value),
        "const" => rule == value,
        "anyOf" => one_or_many(rule).iter().any(|inner| fits(inner, value)),
        "items" => value.as_array().into_iter().flatten().all(|item| fits(rule, item)),
        "properties" => fields().all(|(name, field)| fits(&rule[name], field)),
        "required" => !value.is_object() || one_or_many(rule).iter().all(|name| fields().any(|(own, _)| name == own)),
        "additionalProperties" => rule == true || fields().all(|(name, _)| schema["properties"].get(name).is_some()),
        bound => size(bound)
            .zip(rule.as_f64())
            .is_none_or(|(size, end)| if bound.starts_with("min") { size >= end } else { size <= end }),
    })
}

fn one_or_many(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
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
    TYPES.iter().zip(answers).any(|(known, answer)| answer && name == known)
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
            (json!({"anyOf": [{"type": "boolean"}, {"type": "array"}]}), json!([]), json!({})),
            (json!({"items": {"minimum": 0}}), json!([0, "x"]), json!([1, -1])),
            (json!({"properties": {"p": {"maximum": 1}}}), json!({"p": 1, "q": 5}), json!({"p": 1.01})),
            (json!({"required": ["a"]}), json!({"a": null}), json!({"b": 1})),
            (json!({"properties": {"a": {}}, "additionalProperties": false}), json!({"a": 1}), json!({"b": 1})),
            (json!({"maxLength": 2, "description": "x"}), json!("한글"), json!("abc")),
            (json!({"minLength": 1}), json!("a"), json!("")),
            (json!({"minItems": 1, "maxItems": 1}), json!([1]), json!([1, 2])),
        ];
        for (schema, good, bad) in samples {
            assert_eq!(check(&schema), Ok(()));
            assert!(fits(&schema, &good) && !fits(&schema, &bad), "{schema}");
        }
    }

    #[test]
    fn a_keyword_that_would_go_unchecked_is_refused() {
        for schema in
            [json!({"items": {"pattern": "a"}}), json!({"$ref": "#"}), json!({"type": "text"}), json!({"minimum": "1"})]
        {
            assert_eq!(check(&schema).unwrap_err().code, "schema-keyword", "{schema}");
        }
    }
}
