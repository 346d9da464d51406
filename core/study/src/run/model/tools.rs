//! The tools that a model is offered. They are written in any service's form, and sent in that of
//! the API.

use sealbook_import::{CaseRow, CaseTable};
use sealbook_ledger::{Problem, Result, bad_input, is_stand_in, json};
use sealbook_messages::excerpt;
use serde_json::{Map, Value};

/// The column of the cases, or the named field of an input, that holds a case's own tools.
const TOOLS: &str = "tools";

/// A function that the model may call. Sealbook never runs it.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct ToolDefinition {
    pub name: String,
    pub description: Option<String>,
    /// The JSON Schema of its arguments.
    pub parameters: Value,
    pub is_strict: bool,
}

impl ToolDefinition {
    /// With its schema under the key that an API gives it.
    pub fn fields(&self, schema_key: &str) -> Value {
        let mut fields = Map::new();
        fields.insert("name".to_owned(), self.name.as_str().into());
        if let Some(description) = &self.description {
            fields.insert("description".to_owned(), description.as_str().into());
        }
        fields.insert(schema_key.to_owned(), self.parameters.clone());
        if self.is_strict {
            fields.insert("strict".to_owned(), true.into());
        }
        fields.into()
    }
}

/// Those of a plan's `tools`. None are known where that text is withheld.
pub(super) fn planned_tools(text: Option<&str>) -> Result<Vec<ToolDefinition>> {
    match text {
        Some(text) if !is_stand_in(text) => read_text(text),
        _ => Ok(Vec::new()),
    }
}

/// A case's own tools. A column of that name without a list of objects is about something else.
pub(super) fn case_tools(table: &CaseTable, row: &CaseRow) -> Result<Vec<ToolDefinition>> {
    let input = table.conversation(row, "input");
    if let Some(list) = input.and_then(|input| input.fields.get(TOOLS)) {
        return read_list(list);
    }
    let text = table.field(row, TOOLS).unwrap_or_default();
    match text.trim_start().strip_prefix('[') {
        Some(items) if items.trim_start().starts_with('{') => read_text(text),
        _ => Ok(Vec::new()),
    }
}

/// Where both name a tool the plan's counts, so that conditions can differ in how they describe it.
pub(super) fn joined_tools(
    mut planned: Vec<ToolDefinition>,
    mut of_case: Vec<ToolDefinition>,
) -> Vec<ToolDefinition> {
    of_case.retain(|tool| planned.iter().all(|other| other.name != tool.name));
    planned.append(&mut of_case);
    planned
}

fn read_text(text: &str) -> Result<Vec<ToolDefinition>> {
    let list = json::parse(text.as_bytes())
        .map_err(|problem| bad_input!("tools-not-json", cause = problem.message))?;
    read_list(&list)
}

fn read_list(list: &Value) -> Result<Vec<ToolDefinition>> {
    let entries = match list {
        Value::Array(entries) => entries.as_slice(),
        Value::Null => &[],
        one => std::slice::from_ref(one),
    };
    let mut tools: Vec<ToolDefinition> = Vec::new();
    for entry in entries {
        let tool = read_definition(entry).ok_or_else(|| malformed(entry))?;
        if tools.iter().any(|earlier| earlier.name == tool.name) {
            return Err(bad_input!("tool-twice", tool = excerpt(&tool.name, 64)));
        }
        tools.push(tool);
    }
    Ok(tools)
}

fn read_definition(entry: &Value) -> Option<ToolDefinition> {
    let function = entry.get("function").unwrap_or(entry);
    let is_function = matches!(entry["type"].as_str(), None | Some("function" | "custom"));
    // A list of the calls that are expected would give the answer away.
    let is_call = ["arguments", "args", "input"]
        .iter()
        .any(|key| function.get(key).is_some());
    let name = function["name"].as_str()?;
    if !is_function || is_call || name.trim().is_empty() {
        return None;
    }

    let schema = ["parameters", "input_schema", "inputSchema"]
        .into_iter()
        .map(|key| &function[key])
        .find(|schema| !schema.is_null());
    let parameters = match schema {
        Some(schema) => schema.as_object()?.clone().into(),
        None => serde_json::json!({"type": "object", "properties": {}}),
    };
    Some(ToolDefinition {
        name: name.to_owned(),
        description: function["description"].as_str().map(str::to_owned),
        parameters,
        is_strict: function["strict"] == true,
    })
}

fn malformed(entry: &Value) -> Problem {
    bad_input!("tool-malformed", entry = excerpt(&entry.to_string(), 80))
}
