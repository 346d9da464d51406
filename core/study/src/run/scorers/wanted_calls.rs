//! The calls of tools that a label asks for.

use sealbook_import::Gap;
use sealbook_import::content::{read_json, tool_calls};
use serde_json::Value;

use super::reading::ScoredOutput;
use super::spec::OrGap;

/// Where a label's call may have its arguments.
const ARGUMENTS: [&str; 4] = ["arguments", "args", "parameters", "input"];

/// A call that an output should make. What is `None` is left open.
#[derive(Debug, Clone)]
pub(super) struct WantedCall {
    pub name: Option<String>,
    pub arguments: Option<Value>,
}

/// A label is a conversation, names with commas between them, a call such as `{"name": …,
/// "arguments": …}`, arguments alone, or a list of names or calls. An empty list asks for no call.
pub(super) fn in_label(output: &ScoredOutput) -> OrGap<Vec<WantedCall>> {
    if let Some(conversation) = output.label_conversation {
        let calls = tool_calls(&conversation.turns).map(|call| WantedCall {
            name: Some(call.name.clone()),
            arguments: Some(arguments_of(&call.arguments)),
        });
        return Ok(calls.collect());
    }
    let label = output.label.ok_or(Gap::NoLabel)?;
    let calls = match read_json(label) {
        Some(Value::Array(items)) => items.iter().map(call_in).collect(),
        Some(object) => call_in(&object).map(|call| vec![call]),
        None => label.split(',').map(call_named).collect(),
    };
    calls.ok_or(Gap::NoLabel)
}

/// Arguments that are no JSON are a text, which equals only itself. None at all are `{}`.
pub(super) fn arguments_of(text: &str) -> Value {
    if text.trim().is_empty() {
        return Value::Object(Default::default());
    }
    serde_json::from_str(text).unwrap_or_else(|_| text.into())
}

fn call_named(name: &str) -> Option<WantedCall> {
    let name = name.trim();
    let is_in_a_name = |letter: char| letter.is_alphanumeric() || "_-./:".contains(letter);
    (!name.is_empty() && name.chars().all(is_in_a_name)).then(|| WantedCall {
        name: Some(name.to_owned()),
        arguments: None,
    })
}

fn call_in(item: &Value) -> Option<WantedCall> {
    if let Some(name) = item.as_str() {
        return call_named(name);
    }
    let object = item.as_object()?;
    let name = ["name", "tool", "function"]
        .into_iter()
        .find_map(|key| item[key].as_str());
    let arguments = ARGUMENTS.into_iter().find_map(|key| object.get(key));
    // `{"name": "Ada", "age": 36}` is arguments, of which one happens to be a name.
    if name.is_none() || (arguments.is_none() && object.len() > 1) {
        return Some(WantedCall {
            name: None,
            arguments: Some(item.clone()),
        });
    }
    Some(WantedCall {
        name: name.map(str::to_owned),
        arguments: arguments
            .map(|given| given.as_str().map_or_else(|| given.clone(), arguments_of)),
    })
}
