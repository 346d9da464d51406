//! Korean has every message of English in the same shape. `catalogue` checks the variables of both.

use std::collections::BTreeSet;

use fluent_syntax::ast::{
    Entry, Expression, InlineExpression, Pattern, PatternElement, VariantKey,
};

use crate::catalogue::locale;

/// Korean has one plural form, so these may go.
const PLURALS: [&str; 6] = ["zero", "one", "two", "few", "many", "other"];

#[test]
fn korean_has_exactly_the_ids_attributes_and_select_keys_of_english() {
    assert_eq!(differences(&locale("en"), &locale("ko")), [""; 0]);
}

#[test]
fn the_check_finds_each_kind_of_difference() {
    let english = "a = A\n .hint = H\nb = { $n ->\n [0] None\n [one] One\n *[other] Many\n}\n\
        c = { $k ->\n [x] X\n *[y] Y\n}\nd = D\n";
    let same = "a = A\n .hint = H\nb = { $n ->\n [0] None\n *[other] Many\n}\n\
        c = { $k ->\n [x] X\n *[y] Y\n}\nd = D\n";
    assert_eq!(differences(english, same), [""; 0]);
    assert_eq!(
        differences("a = { $k }\n", "a = { $k ->\n [x] X\n *[other] Y\n}\n"),
        [""; 0]
    );
    let found = differences(
        english,
        "a = A\nb = Many\nc = { $k ->\n [z] X\n *[y] Y\n}\ne = E\n",
    );
    assert_eq!(
        found,
        [
            "lacks a.hint",
            "lacks b $n[0]",
            "lacks c $k[x]",
            "lacks d",
            "adds c $k[z]",
            "adds e"
        ]
    );
}

fn differences(english: &str, other: &str) -> Vec<String> {
    let english = parts(english);
    let other = parts(other);
    let is_printed = |part: &&String| part.ends_with('}');
    let lacking = english
        .difference(&other)
        .filter(|part| !is_printed(part))
        .map(|part| format!("lacks {part}"));
    // Where English prints a code as it is, another language needs a key for each.
    let translates_code = |part: &&String| {
        part.split_once('[')
            .is_some_and(|(start, _)| english.contains(&format!("{start}{{}}")))
    };
    let added = other
        .difference(&english)
        .filter(|part| !is_printed(part) && !translates_code(part));
    lacking
        .chain(added.map(|part| format!("adds {part}")))
        .collect()
}

/// `id`, `id.attribute`, `id $variable[key]` for a select key, and `id $variable{}` for a variable
/// that is printed.
fn parts(source: &str) -> BTreeSet<String> {
    let mut parts = BTreeSet::new();
    for entry in fluent_syntax::parser::parse(source)
        .map_err(|(_, errors)| errors)
        .unwrap()
        .body
    {
        let Entry::Message(message) = entry else {
            continue;
        };
        let id = message.id.name;
        let attributes = message
            .attributes
            .iter()
            .map(|attribute| (format!("{id}.{}", attribute.id.name), &attribute.value));
        for (name, pattern) in message
            .value
            .iter()
            .map(|value| (id.to_owned(), value))
            .chain(attributes)
        {
            parts.extend(
                select_keys(pattern)
                    .iter()
                    .map(|key| format!("{name} {key}")),
            );
            parts.insert(name);
        }
    }
    parts
}

fn select_keys(pattern: &Pattern<&str>) -> Vec<String> {
    let mut keys = Vec::new();
    for element in &pattern.elements {
        let PatternElement::Placeable { expression } = element else {
            continue;
        };
        if let Expression::Inline(InlineExpression::VariableReference { id }) = expression {
            keys.push(format!("${}{{}}", id.name));
        }
        let Expression::Select { selector, variants } = expression else {
            continue;
        };
        let InlineExpression::VariableReference { id } = selector else {
            panic!("only variables are selected on")
        };
        for variant in variants {
            let (VariantKey::Identifier { name: key } | VariantKey::NumberLiteral { value: key }) =
                variant.key;
            // `[1]` is how a language without plurals says `[one]`.
            keys.extend(
                (!PLURALS.contains(&key) && key != "1").then(|| format!("${}[{key}]", id.name)),
            );
            keys.extend(select_keys(&variant.value));
        }
    }
    keys
}
