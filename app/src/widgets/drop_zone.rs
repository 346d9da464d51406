//! The place where files come in.

mod folders;

use leptos::ev::{ClipboardEvent, DragEvent};
use leptos::prelude::*;
use sealbook_messages::tr;
use wasm_bindgen::JsCast;
use web_sys::{File, FileList};

use self::folders::FileFilter;
use crate::browser::text_file;

/// Takes files by drop, picker or paste. A screen has at most one, so a paste anywhere on it
/// counts.
#[component]
pub fn DropZone(
    label: String,
    #[prop(optional)] multiple: bool,
    /// Is offered pasted text first, and says whether it took it.
    #[prop(optional)]
    takes_text: Option<Callback<String, bool>>,
    /// With it, folders are taken too, and these of their files.
    #[prop(optional_no_strip)]
    from_folders: Option<FileFilter>,
    on_files: impl Fn(Vec<File>) + Clone + 'static,
) -> impl IntoView {
    let is_over = RwSignal::new(false);
    let take = move |files: Vec<File>| {
        if !files.is_empty() {
            on_files(files);
        }
    };
    let on_paste = take.clone();
    let on_drop = take.clone();
    let on_folder = take.clone();
    let pasting = window_event_listener(leptos::ev::paste, move |event| {
        on_paste(pasted(event.unchecked_ref(), takes_text))
    });
    on_cleanup(move || pasting.remove());
    let dropped = move |event: DragEvent| {
        is_over.set(false);
        let Some(data) = event.data_transfer() else {
            return;
        };
        let files = files_of(data.files());
        let Some((is_wanted, entries)) = from_folders.zip(folders::entries_with_folder(&data))
        else {
            return on_drop(files);
        };
        let on_drop = on_drop.clone();
        wasm_bindgen_futures::spawn_local(async move {
            // Where a folder cannot be listed, reading it as a file says so.
            on_drop(
                folders::files_under(entries, is_wanted)
                    .await
                    .unwrap_or(files),
            );
        });
    };
    let folder_button = from_folders.map(move |is_wanted| {
        let choose = move |_| {
            // Only a page without a document could fail here.
            let _ = folders::choose_folder(is_wanted, on_folder.clone());
        };
        view! {
            <div class="actions">
                <button type="button" on:click=choose>{tr!("media-choose-folder")}</button>
            </div>
        }
    });
    let pick = move |input: web_sys::HtmlInputElement| {
        take(files_of(input.files()));
        // Or choosing the same file again, once corrected, would do nothing.
        input.set_value("");
    };

    view! {
        <label
            class="drop"
            class:over=is_over
            on:dragover=move |_| is_over.set(true)
            on:dragleave=move |_| is_over.set(false)
            on:drop=dropped
        >
            <strong>{label}</strong>
            <span class="help">{tr!("drop-help")}</span>
            <input
                type="file"
                multiple=multiple
                on:change:target=move |event| pick(event.target())
            />
        </label>
        {folder_button}
    }
}

fn files_of(list: Option<FileList>) -> Vec<File> {
    let Some(list) = list else {
        return Vec::new();
    };
    (0..list.length())
        .filter_map(|index| list.get(index))
        .collect()
}

fn pasted(event: &ClipboardEvent, takes_text: Option<Callback<String, bool>>) -> Vec<File> {
    let is_typing = event_target::<web_sys::Element>(event)
        .matches("textarea, input:not([type=file])")
        .unwrap_or(false);
    let Some(data) = event.clipboard_data().filter(|_| !is_typing) else {
        return vec![];
    };
    let text = data.get_data("text/plain").unwrap_or_default();
    let files = files_of(data.files());
    // A spreadsheet puts a picture of the cells beside their text.
    let has_real_files = files.iter().any(|file| !file.type_().starts_with("image/"));
    if has_real_files || text.is_empty() {
        return files;
    }
    let is_taken = takes_text.is_some_and(|takes_text| takes_text.run(text.clone()));
    if is_taken {
        vec![]
    } else {
        vec![text_file("pasted.txt", &text)]
    }
}
