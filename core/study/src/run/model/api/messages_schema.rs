//! The part of JSON Schema that Anthropic's Messages API enforces.

use serde_json::{Map, Value};

use crate::run::model::schema;

/// The schema in a form that the service takes. It refuses bounds, so those become a description,
/// and Sealbook checks them itself.
pub(super) fn enforceable(schema: Value) -> Value {
    let Value::Object(keywords) = schema else {
        return schema;
    };
    let has_values = keywords.contains_key("enum");
    let mut kept = Map::new();
    let mut bounds = Vec::new();
    for (keyword, rule) in keywords {
        let rule = match (keyword.as_str(), rule) {
            ("properties" | "$defs" | "definitions", Value::Object(parts)) => {
                let parts = parts
                    .into_iter()
                    .map(|(name, part)| (name, enforceable(part)));
                Value::Object(parts.collect())
            }
            ("anyOf", Value::Array(parts)) => parts.into_iter().map(enforceable).collect(),
            ("items", part) => enforceable(part),
            // It would hold each value against the whole list of types.
            ("type", Value::Array(_)) if has_values => continue,
            (bound, rule) if schema::BOUNDS.contains(&bound) => {
                bounds.push(format!("{bound}: {rule}"));
                continue;
            }
            (_, rule) => rule,
        };
        kept.insert(keyword, rule);
    }

    if kept.contains_key("properties") {
        kept.insert("additionalProperties".to_owned(), false.into());
    }
    if !bounds.is_empty() {
        let said = kept
            .get("description")
            .and_then(Value::as_str)
            .unwrap_or_default();
        let description = format!("{said} ({})", bounds.join(", "));
        kept.insert("description".to_owned(), description.trim_start().into());
    }
    kept.into()
}
