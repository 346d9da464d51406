//! Trying models before a freeze, correcting one after it, and asking again for unusable replies.

use std::collections::BTreeSet;

use sealbook_core::wording::plan::Fact;
use sealbook_study::run::model::{Correction, JobOptions, ModelAddress, Tried};
use sealbook_study::study::Command;

use super::calls::job_options;
use crate::page::prelude::*;

/// Runs `then` if every model that the command would fix answers, and otherwise only once the user
/// has seen why not.
pub fn after_trying(
    place: Option<Place>,
    command: Command,
    then: impl Fn() + Clone + Send + Sync + 'static,
) {
    if app().is_acting.get_untracked() {
        return;
    }
    app().is_acting.set(true);
    let options = JobOptions {
        concurrency: 1,
        ..job_options(&[], app().keys.get_untracked())
    };
    let route = app().route.get_untracked();
    spawn_local(async move {
        let found = call(TryModels {
            place,
            command,
            options,
        })
        .await;
        app().is_acting.set(false);
        let facts: Vec<Fact> = match found {
            Ok(found) => found.into_iter().filter_map(doubt).collect(),
            Err(problem) => return app().fail(problem),
        };
        if app().route.get_untracked() != route {
            return;
        }
        if facts.is_empty() {
            return then();
        }
        Confirmation::new(tr!("try-anyway"), tr!("try-anyway-text"), move |_| then())
            .with_facts(facts)
            .ask();
    });
}

fn doubt(tried: Tried) -> Option<Fact> {
    match tried {
        Tried::Answered => None,
        Tried::Wrong(problem) => Some(Fact {
            name: tr!("try-outcome", outcome = "wrong"),
            value: problem.message,
        }),
        Tried::Unknown(problem) => Some(Fact {
            name: tr!("try-outcome", outcome = "unknown"),
            value: problem.message,
        }),
    }
}

/// For the try that a freeze begins with.
pub fn keys_for_trying(endpoints: BTreeSet<String>) -> AnyView {
    on_demand(tr!("try-keys"), false, move || {
        let inputs = endpoints
            .iter()
            .filter(|endpoint| !endpoint.is_empty())
            .map(|endpoint| key_for_trying(endpoint));
        (help(tr!("try-keys-help")), field_row(inputs.collect_view())).into_any()
    })
}

fn key_for_trying(endpoint: &str) -> AnyView {
    let key = Binding::from(app().keys).entry(Signal::stored(endpoint.to_owned()));
    secret_input(tr!("try-key", endpoint = endpoint), key)
}

/// `None` where every model has answered, or none is left to call.
pub fn correction_forms(seen: Seen, correctable: Vec<ModelAddress>) -> Option<AnyView> {
    if correctable.is_empty() {
        return None;
    }
    Some(on_demand(tr!("correction-heading"), false, move || {
        let forms = correctable
            .iter()
            .map(|from| correction_form(seen, from.clone()))
            .collect_view();
        (help(tr!("correction-help")), forms).into_any()
    }))
}

fn correction_form(seen: Seen, from: ModelAddress) -> AnyView {
    let typed: Binding<ModelAddress> = RwSignal::new(from.clone()).into();
    let key = Binding::from(app().keys).entry(Signal::derive(move || {
        typed.get().endpoint.trim().to_owned()
    }));
    let content = view! {
        <h3>{from.name()}</h3>
        <div class="fields">
            {text_input(tr!("correction-endpoint"), typed.part(|address| &mut address.endpoint))}
            {text_input(tr!("correction-model"), typed.part(|address| &mut address.model))}
            {secret_input(tr!("correction-key"), key)}
        </div>
        <div class="actions"><button type="submit">{tr!("correction-send")}</button></div>
    };
    form(content, move || {
        let ModelAddress { endpoint, model } = typed.peek();
        let to = ModelAddress {
            endpoint: endpoint.trim().to_owned(),
            model: model.trim().to_owned(),
        };
        let command = Command::CorrectModel(Correction {
            from: from.clone(),
            to,
        });
        after_trying(Some(seen.place), command.clone(), move || {
            seen.perform(command.clone());
        });
    })
}

pub fn ask_again_button(seen: Seen, class: &'static str) -> AnyView {
    let ask_again = move |_| seen.perform(Command::AskAgain);
    Confirmation::new(tr!("ask-again"), tr!("ask-again-text"), ask_again).button(class)
}
