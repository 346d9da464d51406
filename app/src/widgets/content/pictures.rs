//! Images, and the viewer that enlarges them.

use js_sys::JsString;
use leptos::ev::{KeyboardEvent, MouseEvent};
use leptos::html::{Dialog, Div};
use leptos::prelude::*;
use sealbook_media::{Extent, Media};
use sealbook_messages::tr;
use wasm_bindgen::JsValue;

use crate::widgets::inputs::button;

/// The viewer doubles an image up to this factor. The stylesheet has a rule for each step.
const LARGEST_ZOOM: u32 = 8;

/// The images of one item or case.
#[derive(Clone, Copy)]
pub struct Pictures {
    /// Each with its title.
    all: StoredValue<Vec<(String, Media)>>,
    address_of: Callback<Media, Option<JsString>>,
    /// The position of the one in the viewer.
    viewed: RwSignal<Option<usize>>,
    zoom: StoredValue<u32>,
    dialog: NodeRef<Dialog>,
    frame: NodeRef<Div>,
}

impl Pictures {
    pub(super) fn new(address_of: Callback<Media, Option<JsString>>) -> Self {
        Self {
            all: StoredValue::new(Vec::new()),
            address_of,
            viewed: RwSignal::new(None),
            zoom: StoredValue::new(1),
            dialog: NodeRef::new(),
            frame: NodeRef::new(),
        }
    }

    /// An image, as a button that enlarges it.
    pub(super) fn add(self, title: &str, media: Media, address: JsString) -> AnyView {
        let position = self.count();
        self.all.write_value().push((title.to_owned(), media));
        // With its size known, nothing moves once it is decoded.
        let Extent::Pixels { width, height } = media.extent else {
            return ().into_any();
        };
        let label = tr!("picture-enlarge", title = title);
        let open = move |_| {
            self.open(position);
        };
        view! {
            <button type="button" class="picture" on:click=open>
                <img
                    prop:src=JsValue::from(address)
                    alt=label
                    width=width.to_string()
                    height=height.to_string()
                />
            </button>
        }
        .into_any()
    }

    /// Opens the viewer at an image, and says whether there is any.
    pub fn open(self, position: usize) -> bool {
        let Some(dialog) = self.dialog.get_untracked() else {
            return false;
        };
        self.viewed.set(Some(position));
        let _ = dialog.show_modal();
        self.zoom_to(1, None);
        true
    }

    /// The viewer, once every image has been added. `None` if there is none.
    pub fn viewer(self) -> Option<AnyView> {
        if self.count() == 0 {
            return None;
        }
        let viewed = move || Some(self.all.read_value()[self.viewed.get()?].clone());
        let title = move || viewed().map(|(title, _)| title).unwrap_or_default();
        let address = move || self.address_of.run(viewed()?.1).map(String::from);
        let zoom_at_pointer = move |event: MouseEvent| {
            let point = [f64::from(event.offset_x()), f64::from(event.offset_y())];
            let doubled = self.zoom.get_value() * 2;
            self.zoom_to(
                if doubled > LARGEST_ZOOM { 1 } else { doubled },
                Some(point),
            );
        };
        let next =
            (self.count() > 1).then(|| button("", tr!("picture-next"), move || self.step(1)));

        let viewer = view! {
            <dialog
                class="viewer"
                node_ref=self.dialog
                aria-label=tr!("picture-viewer")
                on:keydown=move |event| self.press(&event)
            >
                <strong aria-live="polite">{title}</strong>
                <div class="frame" node_ref=self.frame tabindex="0">
                    <img src=address alt=title on:click=zoom_at_pointer />
                </div>
                <div class="actions">
                    {button("", tr!("picture-smaller"), move || self.zoom_out())}
                    {button("", tr!("picture-larger"), move || self.zoom_in())}
                    {next}
                    {button("primary", tr!("picture-close"), move || self.close())}
                </div>
            </dialog>
        };
        Some(viewer.into_any())
    }

    fn count(self) -> usize {
        self.all.read_value().len()
    }

    fn close(self) {
        if let Some(dialog) = self.dialog.get_untracked() {
            dialog.close();
        }
    }

    /// The zoom and the place stay, so that the same spot can be compared.
    fn step(self, by: usize) {
        let position = self.viewed.get_untracked().unwrap_or_default();
        self.viewed.set(Some((position + by) % self.count()));
    }

    /// While an image is enlarged, the arrows scroll it.
    fn press(self, event: &KeyboardEvent) {
        if event.ctrl_key() || event.meta_key() || event.alt_key() {
            return;
        }
        let fits = self.zoom.get_value() == 1;
        match event.key().as_str() {
            "+" | "=" => self.zoom_in(),
            "-" => self.zoom_out(),
            "ArrowRight" if fits => self.step(1),
            "ArrowLeft" if fits => self.step(self.count() - 1),
            "z" | "Z" | "ㅋ" => self.step(1),
            _ => return,
        }
        event.prevent_default();
    }

    fn zoom_in(self) {
        self.zoom_to((self.zoom.get_value() * 2).min(LARGEST_ZOOM), None);
    }

    fn zoom_out(self) {
        self.zoom_to((self.zoom.get_value() / 2).max(1), None);
    }

    /// Brings a point of the image to the middle. Without one, the middle stays.
    fn zoom_to(self, zoom: u32, point: Option<[f64; 2]>) {
        let Some(frame) = self.frame.get_untracked() else {
            return;
        };
        let half_width = f64::from(frame.client_width()) / 2.0;
        let half_height = f64::from(frame.client_height()) / 2.0;
        let [left, top] = point.unwrap_or([
            f64::from(frame.scroll_left()) + half_width,
            f64::from(frame.scroll_top()) + half_height,
        ]);
        let factor = f64::from(zoom) / f64::from(self.zoom.get_value());
        self.zoom.set_value(zoom);

        // Not by a signal, since the frame must have its new size before it is scrolled.
        let _ = frame.set_attribute("data-zoom", &zoom.to_string());
        frame.scroll_to_with_x_and_y(left * factor - half_width, top * factor - half_height);
    }
}
