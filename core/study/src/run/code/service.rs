//! A system at an HTTP address: its templates, its requests, and where its output lies.

use std::collections::{BTreeMap, BTreeSet};

use sealbook_ledger::{Result, bad_input, choices, is_stand_in, strict};
use sealbook_messages::excerpt;
use serde_json::Value;

use super::ServiceRequest;
use super::secrets::{is_written_secret, names_a_secret};
use super::slots::{TemplatePiece, has_slot, percent_encoded, pieces};
use crate::run::model::check_endpoint;

strict! {
    /// How to ask a service for one case's output. `{{column}}` is filled from the case, and
    /// `${NAME}` from the environment.
    #[derive(Default)]
    #[serde(default)]
    pub struct Service {
        /// A template. What fills it is percent-encoded.
        pub url: String,
        /// The request's method.
        pub method: HttpMethod,
        /// JSON, whose strings are templates. By default, the case as a command gets it.
        pub body: Option<String>,
        /// Further headers. Their values may name variables, and no columns.
        pub headers: BTreeMap<String, String>,
        /// Where the output lies in a JSON reply, such as `choices.0.text`. By default, the whole
        /// reply is the output.
        pub output: Option<String>,
    }
}

choices! {
    /// The method of a request to a service.
    #[derive(Default)]
    pub enum HttpMethod {
        /// With a body.
        #[default]
        #[serde(alias = "POST")]
        Post,
        /// With a body.
        #[serde(alias = "PUT")]
        Put,
        /// Without one.
        #[serde(alias = "GET")]
        Get,
    }
}

impl HttpMethod {
    /// As a request spells it.
    pub fn verb(self) -> &'static str {
        match self {
            Self::Post => "POST",
            Self::Put => "PUT",
            Self::Get => "GET",
        }
    }
}

/// What fills the slots of one request.
pub(super) struct SlotValues<'a> {
    pub column: &'a dyn Fn(&str) -> Value,
    pub environment: &'a BTreeMap<String, String>,
}

impl Service {
    /// The environment variables that its templates name.
    pub fn variables(&self) -> BTreeSet<String> {
        let mut names = BTreeSet::new();
        for piece in self.all_pieces() {
            if let TemplatePiece::Variable(name) = piece {
                names.insert(name.to_owned());
            }
        }
        names
    }

    /// Whether its body is the case, as a command gets it.
    pub(super) fn sends_whole_case(&self) -> bool {
        self.body.is_none() && self.method != HttpMethod::Get
    }

    /// The keys of a case that its templates name.
    pub(super) fn columns(&self) -> Vec<&str> {
        let mut names = Vec::new();
        for piece in self.all_pieces() {
            if let TemplatePiece::Column(name) = piece {
                names.push(name);
            }
        }
        names
    }

    fn all_pieces(&self) -> impl Iterator<Item = TemplatePiece<'_>> {
        let templates = [&self.url].into_iter().chain(&self.body);
        templates
            .chain(self.headers.values())
            .flat_map(|template| pieces(template))
    }

    /// The address up to its path. No slot may change it.
    pub(super) fn origin(&self) -> &str {
        let host_start = self.url.find("://").map_or(0, |at| at + "://".len());
        let host_length = self.url[host_start..].find(['/', '?', '#']);
        host_length.map_or(self.url.as_str(), |length| &self.url[..host_start + length])
    }

    /// Even a draft is recorded, so no plan may hold a secret.
    pub(super) fn holds_secret(&self) -> bool {
        let (_, query) = self.url.split_once('?').unwrap_or_default();
        let mut parameters = query.split('&').filter_map(|pair| pair.split_once('='));
        let is_secret_header = |(name, value): (&String, &String)| {
            names_a_secret(name) && !value.is_empty() && !has_slot(value) && !is_stand_in(value)
        };
        let body = self.body.as_deref().unwrap_or_default();
        self.origin().contains('@')
            || parameters.any(|(name, value)| is_written_secret(name, value))
            || self.headers.iter().any(is_secret_header)
            || serde_json::from_str::<Value>(body).is_ok_and(|body| has_written_secret(&body))
    }

    /// Refuses settings with which no request could be made.
    pub(super) fn check(&self) -> Result<()> {
        // A bundle may withhold the templates.
        if is_stand_in(&self.url) {
            return Ok(());
        }
        self.check_url()?;
        for (name, value) in &self.headers {
            check_header(name, value)?;
        }
        let Some(body) = &self.body else {
            if self.method == HttpMethod::Get && self.columns().is_empty() {
                return Err(bad_input!("service-ignores-case"));
            }
            return Ok(());
        };
        if self.method == HttpMethod::Get {
            return Err(bad_input!("service-get-body"));
        }
        if let Err(error) = serde_json::from_str::<Value>(body) {
            return Err(bad_input!("service-body", cause = error.to_string()));
        }
        if self.columns().is_empty() {
            return Err(bad_input!("service-ignores-case"));
        }
        Ok(())
    }

    fn check_url(&self) -> Result<()> {
        let is_plain = |piece: TemplatePiece| match piece {
            TemplatePiece::Text(text) => text.bytes().all(|byte| byte.is_ascii_graphic()),
            TemplatePiece::Column(_) | TemplatePiece::Variable(_) => true,
        };
        let origin = self.origin();
        if check_endpoint(origin).is_ok()
            && !has_slot(origin)
            && pieces(&self.url).into_iter().all(is_plain)
        {
            return Ok(());
        }
        Err(bad_input!("service-url", url = excerpt(&self.url, 120)))
    }

    /// The request for one case. Only a service that passed [`Self::check`] has one.
    pub(super) fn request(&self, case: &Value, values: &SlotValues) -> ServiceRequest {
        let body = match (&self.body, self.method) {
            (_, HttpMethod::Get) => None,
            (None, _) => Some(case.clone()),
            (Some(template), _) => {
                let mut body: Value =
                    serde_json::from_str(template).expect("a checked body is JSON");
                values.fill_strings(&mut body);
                Some(body)
            }
        };

        let mut headers = Vec::new();
        for (name, template) in &self.headers {
            headers.push((name.clone(), values.fill(template, str::to_owned)));
        }
        let is_type = |name: &String| name.eq_ignore_ascii_case("content-type");
        if body.is_some() && !self.headers.keys().any(is_type) {
            headers.push(("Content-Type".to_owned(), "application/json".to_owned()));
        }
        ServiceRequest {
            method: self.method.verb(),
            url: values.fill(&self.url, percent_encoded),
            headers,
            body: body.map(|body| body.to_string()),
        }
    }

    /// The output in a reply's body. `None` if it has none where the plan says.
    pub(super) fn output_in(&self, body: &str) -> Option<String> {
        let Some(path) = &self.output else {
            return Some(body.to_owned());
        };
        let reply: Value = serde_json::from_str(body).ok()?;
        let pointer = if path.starts_with('/') {
            path.clone()
        } else {
            format!("/{}", path.replace(['.', '['], "/").replace(']', ""))
        };
        match reply.pointer(&pointer.replace("//", "/"))? {
            Value::Null => None,
            value => Some(text_of(value)),
        }
    }
}

impl SlotValues<'_> {
    fn fill(&self, template: &str, encode: fn(&str) -> String) -> String {
        let mut filled = String::new();
        for piece in pieces(template) {
            filled += &match piece {
                TemplatePiece::Text(text) => text.to_owned(),
                TemplatePiece::Column(name) => encode(&text_of(&(self.column)(name))),
                TemplatePiece::Variable(name) => {
                    encode(self.environment.get(name).map_or("", |value| value.trim()))
                }
            };
        }
        filled
    }

    /// The JSON's writer escapes whatever is filled in. A string that is one slot and nothing else
    /// takes the value as it is, so that a conversation stays a list.
    fn fill_strings(&self, value: &mut Value) {
        use TemplatePiece::{Column, Text};
        match value {
            Value::String(template) => {
                let filled = match pieces(template)[..] {
                    [Text(""), Column(name), Text("")] => (self.column)(name),
                    _ => self.fill(template, str::to_owned).into(),
                };
                *value = filled;
            }
            Value::Array(items) => {
                for item in items {
                    self.fill_strings(item);
                }
            }
            Value::Object(fields) => {
                for field in fields.values_mut() {
                    self.fill_strings(field);
                }
            }
            Value::Null | Value::Bool(_) | Value::Number(_) => {}
        }
    }
}

fn text_of(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

fn has_written_secret(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().any(has_written_secret),
        Value::Object(fields) => fields.iter().any(|(name, field)| match field {
            Value::String(text) => is_written_secret(name, text),
            inner => has_written_secret(inner),
        }),
        _ => false,
    }
}

/// A case's text could hold a line break, and so end the header.
fn check_header(name: &str, value: &str) -> Result<()> {
    let is_name = !name.is_empty()
        && name
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
    let names_column = pieces(value)
        .iter()
        .any(|piece| matches!(piece, TemplatePiece::Column(_)));
    if is_name && is_header_text(value) && !names_column {
        return Ok(());
    }
    Err(bad_input!("service-header", name = excerpt(name, 60)))
}

/// Whether a text can stand in a header's value.
pub(super) fn is_header_text(text: &str) -> bool {
    text.bytes()
        .all(|byte| byte.is_ascii_graphic() || byte == b' ')
}
