//! The ways in which one JSON value holds a table, each turned into a list of records.

use sealbook_ledger::{Result, bad_input, limits};
use sealbook_messages::{excerpt, some_of, tr};
use serde_json::{Map, Value};

use crate::names::columns::{mentions_a_metric, names_an_input, names_bookkeeping};
use crate::names::metric_names::is_listed;
use crate::names::roles::{ColumnRole, key, words};

type Object = Map<String, Value>;

/// Fewer keys than this are as likely to be a record's fields as ids.
const FEWEST_IDS: usize = 5;

enum JsonLayout {
    /// `{"columns": […], "data": [[…], …]}`, with the keys of the two.
    Split(&'static str, &'static str),
    /// `{"id": […], "score": […]}`
    ListForEachColumn,
    /// `{"score": {"q1": 1, …}}`
    ObjectForEachColumn,
    /// `{"q1": {"score": 1}, …}` or `{"q1": 1, …}`
    ById,
    /// `{"v1": TABLE, "v2": TABLE}`
    ByCondition,
    /// `{"results": TABLE, …}`
    Under(String),
    /// Objects in an object, and nothing shows which keys are the ids.
    Unclear,
}

/// The rows of a value. An object that holds no table is one row.
pub(super) fn records(value: Value, notes: &mut Vec<String>) -> Result<Vec<Value>> {
    let mut object = match value {
        Value::Array(records) => return Ok(records),
        Value::Object(object) => object,
        other => return Ok(vec![other]),
    };
    let records = match layout(&object) {
        None => vec![Value::Object(object)],
        Some(JsonLayout::Split(columns, data)) => of_split(object, columns, data)?,
        Some(JsonLayout::ListForEachColumn) => of_lists(object)?,
        Some(JsonLayout::ObjectForEachColumn) => of_ids(transposed(object)),
        Some(JsonLayout::ById) => of_ids(object),
        Some(JsonLayout::ByCondition) => of_conditions(object, notes)?,
        Some(JsonLayout::Under(name)) => {
            let note = tr!("note-json-key", key = name);
            if !notes.contains(&note) {
                notes.push(note);
            }
            records(object[&name].take(), notes)?
        }
        Some(JsonLayout::Unclear) => {
            return Err(bad_input!(
                "json-ids-unclear",
                keys = some_of(object.keys())
            ));
        }
    };
    if records.len() > limits::ROWS {
        return Err(bad_input!("too-many-rows", limit = limits::ROWS));
    }
    Ok(records)
}

fn layout(object: &Object) -> Option<JsonLayout> {
    if object.is_empty() {
        return None;
    }
    if let Some(split) = split_layout(object) {
        return Some(split);
    }
    if let Some(name) = wrapper(object) {
        return Some(JsonLayout::Under(name.clone()));
    }
    if object.values().all(is_rows) {
        return Some(JsonLayout::ByCondition);
    }
    if object.values().all(Value::is_array) {
        return Some(JsonLayout::ListForEachColumn);
    }
    if object.values().any(Value::is_object)
        && object
            .values()
            .all(|value| value.is_object() || value.is_null())
    {
        return Some(nested_layout(object));
    }
    let is_score = |value: &Value| value.is_number() || value.is_boolean() || value.is_null();
    let keys: Vec<&String> = object.keys().collect();
    (keys.len() >= FEWEST_IDS && object.values().all(is_score) && !are_fields(&keys))
        .then_some(JsonLayout::ById)
}

fn is_rows(value: &Value) -> bool {
    value.get(0).is_some_and(Value::is_object)
}

fn holds_table(value: &Value) -> bool {
    let layout = value.as_object().and_then(layout);
    is_rows(value) || layout.is_some_and(|layout| !matches!(layout, JsonLayout::Unclear))
}

fn split_layout(object: &Object) -> Option<JsonLayout> {
    let first_of = |name: &str| object.get(name).and_then(|list| list.get(0));
    let columns = ["columns", "headers", "header"]
        .into_iter()
        .find(|name| first_of(name).is_some_and(|first| first.is_string() || first.is_number()))?;
    let data = ["data", "rows"]
        .into_iter()
        .find(|name| first_of(name).is_some_and(Value::is_array))?;
    Some(JsonLayout::Split(columns, data))
}

/// The key of the only list of rows, or else the only one that is named like a table and holds one.
fn wrapper(object: &Object) -> Option<&String> {
    const NAMES: &str = "results rows data records samples items examples instances cases \
        details predictions scores evaluations perinstance persample perexample perquestion \
        perquery";
    if are_columns(object) {
        return None;
    }
    let lists = object.iter().filter(|(_, value)| is_rows(value));
    let named = object
        .iter()
        .filter(|(name, value)| is_listed(NAMES, &key(name)) && holds_table(value));
    only(lists).or_else(|| only(named)).map(|(name, _)| name)
}

/// Whether the values are several lists of one length, or objects with the same keys. A column
/// may be called `scores` or hold objects, and wraps nothing.
fn are_columns(object: &Object) -> bool {
    let mut values = object.values();
    let Some(first) = values.next().filter(|_| object.len() > 1) else {
        return false;
    };
    let has_plain_list = object.values().any(|value| !is_rows(value));
    values.all(|value| match (first, value) {
        (Value::Array(first), Value::Array(other)) => {
            has_plain_list && first.len() == other.len() && first.len() >= FEWEST_IDS
        }
        (Value::Object(first), Value::Object(other)) => first.keys().eq(other.keys()),
        _ => false,
    })
}

fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}

/// Of objects in an object, either the outer or the inner keys are ids.
fn nested_layout(object: &Object) -> JsonLayout {
    let outer: Vec<&String> = object.keys().collect();
    let parts = || object.values().filter_map(Value::as_object);
    let inner: Vec<&String> = parts()
        .max_by_key(|part| part.len())
        .map(|part| part.keys().collect())
        .unwrap_or_default();
    if are_conditions(&outer) && !are_fields(&outer) {
        let holds_records = |part: &Object| {
            layout(part).is_some()
                && part
                    .values()
                    .any(|inner| inner.is_object() || inner.is_array())
        };
        if parts().all(holds_records) {
            return JsonLayout::ByCondition;
        }
    }
    let holds_objects = parts().all(|part| part.values().any(Value::is_object));
    match are_outer_keys_ids(&outer, &inner) {
        Some(true) => JsonLayout::ById,
        Some(false) if holds_objects && outer.len() == 1 => JsonLayout::Under(outer[0].clone()),
        Some(false) if holds_objects => JsonLayout::ByCondition,
        Some(false) => JsonLayout::ObjectForEachColumn,
        None => JsonLayout::Unclear,
    }
}

/// By the first sign that tells the two levels apart.
fn are_outer_keys_ids(outer: &[&String], inner: &[&String]) -> Option<bool> {
    let signs = [
        (are_fields(inner), are_fields(outer)),
        (are_conditions(inner), are_conditions(outer)),
        (are_numbers(outer), are_numbers(inner)),
        (
            outer.len() >= 3 * inner.len(),
            inner.len() >= 3 * outer.len(),
        ),
    ];
    signs
        .into_iter()
        .find(|(for_outer, for_inner)| for_outer != for_inner)
        .map(|(for_outer, _)| for_outer)
}

fn are_numbers(keys: &[&String]) -> bool {
    keys.iter().all(|name| name.parse::<u64>().is_ok())
}

fn are_fields(keys: &[&String]) -> bool {
    let roles = [ColumnRole::Condition, ColumnRole::Output, ColumnRole::Label];
    are_often(keys, |name| {
        // Ids such as `pass_12` are numbered.
        let is_numbered = words(name).last().is_some_and(|last| are_numbers(&[last]));
        (mentions_a_metric(name) && (!is_numbered || name.contains('@')))
            || names_bookkeeping(name)
            || names_an_input(name)
            || roles.iter().any(|role| role.is_called(name))
    })
}

fn are_conditions(keys: &[&String]) -> bool {
    const WORDS: &str = "baseline control candidate old new before after model v gpt claude \
        gemini gemma llama mistral qwen deepseek";
    keys.len() <= limits::CONDITIONS
        && are_often(keys, |name| {
            let words = words(name);
            let is_usual =
                |word: &String| is_listed(WORDS, word.trim_end_matches(char::is_numeric));
            words.len() <= 8 && words.iter().any(is_usual)
        })
}

/// Whether a quarter of the first keys fit.
fn are_often(keys: &[&String], fits: impl Fn(&str) -> bool) -> bool {
    let sample = &keys[..keys.len().min(100)];
    let count = sample.iter().filter(|name| fits(name)).count();
    count > 0 && 4 * count >= sample.len()
}

fn into_list(value: Value) -> Vec<Value> {
    match value {
        Value::Array(list) => list,
        other => vec![other],
    }
}

fn text_of(value: Value) -> String {
    match value {
        Value::String(text) => text,
        other => other.to_string(),
    }
}

fn of_split(mut object: Object, columns: &str, data: &str) -> Result<Vec<Value>> {
    let names: Vec<String> = into_list(object[columns].take())
        .into_iter()
        .map(text_of)
        .collect();
    let rows = into_list(object[data].take());
    let index = object.remove("index").map(into_list).unwrap_or_default();
    let has_index = index.len() == rows.len();
    let mut index = index.into_iter().filter(|_| has_index);
    let mut records = Vec::with_capacity(rows.len());
    for (row, number) in rows.into_iter().zip(1usize..) {
        let cells = into_list(row);
        if cells.len() != names.len() {
            return Err(bad_input!(
                "json-row-uneven",
                row = number,
                cells = cells.len(),
                columns = names.len()
            ));
        }
        let mut record = Object::new();
        for (name, cell) in names.iter().zip(cells) {
            if record.insert(name.clone(), cell).is_some() {
                return Err(bad_input!("column-twice", column = name));
            }
        }
        records.push(match index.next() {
            Some(label) => led_by(&["index"], label, record),
            None => Value::Object(record),
        });
    }
    Ok(records)
}

fn of_lists(object: Object) -> Result<Vec<Value>> {
    let mut records: Vec<Object> = Vec::new();
    let mut first = None;
    for (name, list) in object {
        let cells = into_list(list);
        let first = first.get_or_insert_with(|| {
            records.resize(cells.len(), Object::new());
            name.clone()
        });
        if cells.len() != records.len() {
            return Err(bad_input!(
                "json-lists-uneven",
                first = excerpt(first, 60),
                first_length = records.len(),
                second = excerpt(&name, 60),
                second_length = cells.len()
            ));
        }
        for (record, cell) in records.iter_mut().zip(cells) {
            record.insert(name.clone(), cell);
        }
    }
    Ok(records.into_iter().map(Value::Object).collect())
}

fn transposed(columns: Object) -> Object {
    let mut rows = Object::new();
    for (name, column) in columns {
        let Value::Object(cells) = column else {
            continue;
        };
        for (id, cell) in cells {
            rows.entry(id).or_insert(Value::Null)[&name] = cell;
        }
    }
    rows
}

fn of_ids(object: Object) -> Vec<Value> {
    // Numbers from 0 are pandas' index, which may only be a row's position.
    let is_index = object.contains_key("0") && are_numbers(&object.keys().collect::<Vec<_>>());
    let names: &[&str] = if is_index { &["index"] } else { &["id", "key"] };
    let record = |(id, value): (String, Value)| {
        let fields = match value {
            Value::Object(fields) => fields,
            Value::Null => Object::new(),
            // `score` would claim that more is better.
            score => Object::from_iter([("value".to_owned(), score)]),
        };
        led_by(names, id.into(), fields)
    };
    object.into_iter().map(record).collect()
}

fn of_conditions(object: Object, notes: &mut Vec<String>) -> Result<Vec<Value>> {
    notes.push(tr!("note-json-conditions", keys = some_of(object.keys())));
    let mut all = Vec::new();
    for (condition, table) in object {
        let table_rows = match table {
            Value::Null => continue,
            // One condition's few cases need not look like a table by themselves.
            Value::Object(cases) if is_by_id(&cases) => of_ids(cases),
            table => records(table, notes)?,
        };
        for record in table_rows {
            all.push(match record {
                Value::Object(fields) => led_by(&["condition"], condition.as_str().into(), fields),
                other => other,
            });
        }
    }
    Ok(all)
}

fn is_by_id(cases: &Object) -> bool {
    matches!(layout(cases), Some(JsonLayout::Unclear))
}

/// A record with a first field, under the first of the names that it does not have yet.
fn led_by(names: &[&str], value: Value, mut fields: Object) -> Value {
    let is_free = |name: &&&str| !fields.keys().any(|taken| taken.eq_ignore_ascii_case(name));
    if let Some(name) = names.iter().find(is_free) {
        fields.shift_insert(0, (*name).to_owned(), value);
    }
    Value::Object(fields)
}
