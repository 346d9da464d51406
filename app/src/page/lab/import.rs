//! Importing a chat: the export that starts a lab, or a later one.

use sealbook_core::Result;
use sealbook_core::lab_view::LabView;
use sealbook_import::chat::{ChatOptions, ContextPolicy, DateOrder, parse_utc_offset};
use sealbook_study::persona::{ChatImport, Protocol};
use sealbook_study::run::model::Caller;
use sealbook_study::study::Command;
use serde::{Deserialize, Serialize};

use super::Bench;
use super::forms::model_fields;
use crate::page::importer::encoding;
use crate::page::prelude::*;
use crate::page::recovery::after_trying;
use crate::preferences::keep;

const UNSENT: &str = "lab/import";
/// Beyond this, speakers are chosen from a list.
const MOST_BUTTONS: usize = 8;

/// What holds for the files in the tray, and for no others.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct About {
    person: String,
    options: ChatOptions,
    made_up: bool,
}

#[component]
pub fn Start() -> impl IntoView {
    let about: Binding<About> = remembered(UNSENT.to_owned(), About::default()).into();
    let model: Binding<Caller> =
        remembered("lab/model".to_owned(), Protocol::default().model).into();
    let title = RwSignal::new(tr!("ui-lab-title"));
    let is_solo = RwSignal::new(true);
    let policy = Binding::from(RwSignal::new(ContextPolicy::default()));
    let start = move || {
        let About {
            person,
            options,
            made_up,
        } = about.peek();
        let protocol = Protocol {
            title: title.get_untracked(),
            made_up,
            model: model.peek(),
            ..Protocol::default()
        };
        let protocol = if is_solo.get_untracked() {
            protocol.solo()
        } else {
            protocol
        };
        let import = Box::new(ChatImport {
            person,
            options,
            policy: policy.peek(),
            protocol,
        });
        after_trying(None, Command::ImportChat(import.clone()), move || {
            act(Request::StartLab(import.clone()), vec![], |place| {
                keep::<()>(UNSENT, None);
                Route::at(place, Tab::Run).go();
            });
        });
    };
    let rest = move || {
        let content = view! {
            {model_fields(model)}
            {help(tr!("ui-lab-model-help"))}
            {explained(checkbox(tr!("ui-lab-solo"), is_solo.into()), tr!("ui-lab-solo-help"))}
            <div class="fields">{explained(text_input(tr!("plan-title"), title.into()), tr!("ui-lab-title-help"))}</div>
            <details>
                <summary>{tr!("ui-lab-policy")}</summary>
                <div class="fields">
                    {number_input(tr!("ui-lab-gap"), policy.part(|own| &mut own.gap_seconds))}
                    {number_input(tr!("ui-lab-burst"), policy.part(|own| &mut own.burst_seconds))}
                    {number_input(tr!("ui-lab-max-tokens"), policy.part(|own| &mut own.max_tokens))}
                </div>
            </details>
            {submit(tr!("ui-lab-start"), about)}
        };
        card(tr!("ui-lab-model"), form(content, start))
    };
    let use_example = move || {
        act(Request::FillExampleChat, vec![], move |person| {
            about.set(About {
                person,
                made_up: true,
                ..About::default()
            })
        })
    };
    let example =
        view! { <div class="actions">{button("", tr!("ui-lab-made-up-chat"), use_example)}</div> }
            .into_any();
    view! { {heading(tr!("ui-lab-title"), tr!("ui-lab-lead"))} {chat(UploadSlot::Chat, about, example, rest)} }
}

pub(super) fn later(bench: Bench, lab: &LabView) -> AnyView {
    let tray = UploadSlot::LaterChat(bench.study);
    let key = StoredValue::new(format!("lab/{}/import", bench.study));
    let about: Binding<About> = remembered(key.get_value(), About::default()).into();
    let add = move || {
        let About {
            person, options, ..
        } = about.peek();
        let command = Command::ImportChat(Box::new(ChatImport {
            person,
            options,
            ..ChatImport::default()
        }));
        bench
            .seen(0)
            .dispatch_with(command, Some(tray), vec![], move |_| {
                keep::<()>(&key.get_value(), None);
                bench.route(LabTab::Guide).go();
            });
    };
    let lead = help(tr!("ui-lab-later-help", person = lab.person));
    chat(tray, about, lead, move || {
        form(submit(tr!("ui-lab-later-add"), about), add)
    })
}

fn submit(label: String, about: Binding<About>) -> AnyView {
    let is_unchosen = about.read(|about| about.person.is_empty());
    view! {
        <div class="actions">
            <button class="primary" type="submit" disabled=is_unchosen>{label}</button>
            {move || is_unchosen.get().then(|| help(tr!("ui-lab-choose-first")))}
        </div>
    }
    .into_any()
}

/// The files and how they are read. `rest` follows once they can be used.
fn chat(
    tray: UploadSlot,
    about: Binding<About>,
    aside: AnyView,
    rest: impl Fn() -> AnyView + Send + Sync + 'static,
) -> AnyView {
    let options = about.part(|about| &mut about.options);
    // Pseudonyms are put in at the import, so that typing one does not read a large file again.
    let reading = options.read(|own| ChatOptions {
        pseudonyms: Default::default(),
        hides_names: false,
        ..own.clone()
    });
    let preview =
        load::<Option<Result<ChatPreview>>>(move || Request::PreviewChat(tray, reading.get()));
    let is_usable = Memo::new(move |_| matches!(preview.get(), Some(Ok(Some(Ok(_))))));
    let fill = move |files| {
        act(Request::Fill(tray), files, move |()| {
            about.set(About::default())
        })
    };
    let read = move |found: Result<ChatPreview>| {
        let is_open = found.is_err() || reading.get() != ChatOptions::default();
        let outcome = match found {
            // A later export's messages may be cases that nobody is to see yet.
            Ok(found) => speakers(found, about, tray == UploadSlot::Chat),
            Err(problem) => problem_box(&problem),
        };
        let content = view! {
            {outcome}
            <details open=is_open><summary>{tr!("ui-lab-reading")}</summary> {how_to_read(options)}</details>
            <div class="actions">{button("quiet", tr!("import-clear"), move || fill(vec![]))}</div>
        };
        card(tr!("ui-lab-the-chat"), content)
    };
    view! {
        <section class="card stack">
            <DropZone label=tr!("ui-lab-drop") multiple=true on_files=fill />
            {help(tr!("ui-lab-drop-help"))}
            {aside}
        </section>
        {loaded(preview, move |preview| preview.map(read))}
        {move || is_usable.get().then(|| untrack(&rest))}
    }
    .into_any()
}

fn speakers(
    ChatPreview {
        notes,
        speakers,
        first_lines,
    }: ChatPreview,
    about: Binding<About>,
    shows_lines: bool,
) -> AnyView {
    let person = about.part(|about| &mut about.person);
    let options = about.part(|about| &mut about.options);
    let labelled = speakers.iter().map(|(name, count)| {
        (
            name.clone(),
            tr!("ui-lab-speaker", name = name, count = count),
        )
    });
    let choice = if speakers.len() > MOST_BUTTONS {
        select(
            tr!("ui-lab-whom"),
            person,
            [(String::new(), tr!("import-choose"))]
                .into_iter()
                .chain(labelled),
        )
    } else {
        let one = |(name, label): (String, String)| {
            let own = name.clone();
            radio(
                label,
                person.map(
                    move |person| *person == own,
                    move |person, _| person.clone_from(&name),
                ),
            )
        };
        view! { <fieldset class="actions"><legend>{tr!("ui-lab-whom")}</legend> {labelled.map(one).collect_view()}</fieldset> }.into_any()
    };
    let pseudonyms = options.part(|own| &mut own.pseudonyms);
    let pseudonym = |(name, _): &(String, usize)| {
        text_input(
            tr!("ui-lab-pseudonym", name = name),
            pseudonyms.entry(Signal::stored(name.clone())),
        )
    };
    view! {
        {list("notes", notes)}
        {shows_lines.then(|| view! { <pre class="well" tabindex="0" dir="auto">{first_lines}</pre> })}
        {choice}
        <details>
            <summary>{tr!("ui-lab-pseudonyms")}</summary>
            <div class="stack">
                {help(tr!("ui-lab-pseudonyms-help"))}
                <div class="fields">{speakers.iter().map(pseudonym).collect_view()}</div>
                {checkbox(tr!("ui-lab-hide-names"), options.part(|own| &mut own.hides_names))}
            </div>
        </details>
    }
    .into_any()
}

fn how_to_read(options: Binding<ChatOptions>) -> AnyView {
    let orders = DateOrder::ALL.iter().map(|order| {
        (
            Some(*order),
            tr!("ui-lab-date-order-is", order = code(order)),
        )
    });
    let orders = [(None, tr!("ui-lab-as-in-file"))].into_iter().chain(orders);
    // Every zone in use is a whole number of quarter-hours from UTC.
    let offsets = (-48..=56_i32).map(|quarters| {
        let text = format!(
            "{}{:02}:{:02}",
            if quarters < 0 { '-' } else { '+' },
            quarters.abs() / 4,
            quarters.abs() % 4 * 15
        );
        (parse_utc_offset(&text).ok(), format!("UTC{text}"))
    });
    let offsets = [(None, tr!("ui-lab-as-in-file"))]
        .into_iter()
        .chain(offsets);
    view! {
        <div class="fields">
            {select(tr!("ui-lab-date-order"), options.part(|own| &mut own.date_order), orders)}
            {encoding(options.part(|own| &mut own.encoding))}
            {select(tr!("ui-lab-offset"), options.part(|own| &mut own.utc_offset_minutes), offsets)}
        </div>
    }
    .into_any()
}
