//! The researcher's own code in a plan: a condition's system, and a metric's scorer.

use std::collections::BTreeMap;

use sealbook_messages::shell::shell_word;
use sealbook_study::run::code::{HttpMethod, Service, USUAL_TIMEOUT_SECONDS};
use sealbook_study::run::plan::{Condition, Metric};

use crate::page::prelude::*;

/// A program and its arguments, typed as a shell would take them.
#[derive(Clone, PartialEq)]
struct CommandWords(Vec<String>);

impl Typed for CommandWords {
    /// With no word at all, a condition would be no command any more.
    fn parse(text: &str) -> Option<Self> {
        if text.trim().is_empty() {
            return Some(Self(vec![String::new()]));
        }
        shlex::split(text)
            .filter(|words| !words.is_empty())
            .map(Self)
    }

    fn show(&self) -> String {
        if self.0.iter().all(String::is_empty) {
            return String::new();
        }
        let words: Vec<String> = self.0.iter().map(|word| shell_word(word)).collect();
        words.join(" ")
    }
}

/// A request's headers, typed as a JSON object.
#[derive(Clone, PartialEq)]
struct HeaderObject(BTreeMap<String, String>);

impl Typed for HeaderObject {
    fn parse(text: &str) -> Option<Self> {
        if text.trim().is_empty() {
            return Some(Self(BTreeMap::new()));
        }
        crate::browser::from_json(text).ok().map(Self)
    }

    fn show(&self) -> String {
        if self.0.is_empty() {
            return String::new();
        }
        crate::preferences::to_text(&self.0)
    }
}

pub fn command_system(condition: Binding<Condition>) -> AnyView {
    let command = condition.part(|condition| &mut condition.command);
    (
        explained(command_input(command), tr!("plan-command-help")),
        system_settings(condition),
    )
        .into_any()
}

pub fn function_system(condition: Binding<Condition>) -> AnyView {
    let name = condition.peek().function.unwrap_or_default();
    let about = help(tr!("plan-function-help", name = name));
    (about, system_settings(condition)).into_any()
}

pub fn service_system(condition: Binding<Condition>) -> AnyView {
    let service = condition.part(|condition| &mut condition.http);
    (service.if_some(service_fields), system_settings(condition)).into_any()
}

pub fn scorer(metric: Binding<Metric>) -> AnyView {
    let program = match metric.peek().function {
        Some(name) => help(tr!("plan-function-help", name = name)),
        None => explained(
            command_input(metric.part(|metric| &mut metric.command)),
            tr!("plan-scorer-command-help"),
        ),
    };
    let settings = (
        files_input(metric.part(|metric| &mut metric.files)),
        timeout_input(metric.part(|metric| &mut metric.timeout_seconds)),
    );
    (program, field_row(settings)).into_any()
}

fn service_fields(service: Binding<Service>) -> AnyView {
    let url = text_input(
        tr!("plan-service-url"),
        service.part(|service| &mut service.url),
    );
    let method = select(
        tr!("plan-service-method"),
        service.part(|service| &mut service.method),
        labelled(HttpMethod::ALL, |method| method.verb().to_owned()),
    );
    let output = text_input(
        tr!("plan-service-output"),
        service.part(|service| &mut service.output).or_empty(),
    );
    let body = text_area(
        tr!("plan-service-body"),
        service.part(|service| &mut service.body).or_empty(),
    );
    let headers = service.map(
        |service| HeaderObject(service.headers.clone()),
        |service, typed| service.headers = typed.0,
    );
    let headers = typed_input(
        tr!("plan-service-headers"),
        headers,
        tr!("plan-service-headers-help"),
    );
    view! {
        {explained(url, tr!("plan-service-url-help"))}
        <div class="fields">{method} {explained(output, tr!("plan-service-output-help"))}</div>
        {explained(body, tr!("plan-service-body-help"))}
        {explained(headers, tr!("plan-service-headers-help"))}
    }
    .into_any()
}

fn system_settings(condition: Binding<Condition>) -> AnyView {
    let columns = typed_input(
        tr!("plan-system-columns"),
        condition.part(|condition| &mut condition.columns),
        String::new(),
    );
    view! {
        <details>
            <summary>{tr!("plan-system-settings")}</summary>
            <div class="fields">
                {explained(columns, tr!("plan-system-columns-help"))}
                {files_input(condition.part(|condition| &mut condition.files))}
                {timeout_input(condition.part(|condition| &mut condition.timeout_seconds))}
            </div>
        </details>
    }
    .into_any()
}

fn command_input(command: Binding<Vec<String>>) -> AnyView {
    let words = command.map(
        |command| CommandWords(command.clone()),
        |command, typed| *command = typed.0,
    );
    typed_input(tr!("plan-command"), words, tr!("plan-command-unclosed"))
}

fn files_input(files: Binding<Option<Vec<String>>>) -> AnyView {
    let input = typed_input(tr!("plan-code-files"), files, String::new());
    explained(input, tr!("plan-code-files-help"))
}

fn timeout_input(seconds: Binding<Option<f64>>) -> AnyView {
    explained(
        number_input(tr!("plan-code-timeout"), seconds),
        tr!(
            "plan-code-timeout-help",
            seconds = USUAL_TIMEOUT_SECONDS.to_string()
        ),
    )
}
