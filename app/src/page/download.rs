//! Handing files to the user.

use sealbook_core::view::chart::Chart;
use sealbook_ledger::Hash;
use sealbook_study::study::Export;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{CanvasRenderingContext2d, File, HtmlImageElement, Response, Url};

use super::client::call_raw;
use super::prelude::*;
use crate::browser::{download, follow, from_js, text_blob, text_file};
use crate::drafts;

pub fn from_worker(request: Request, files: Vec<File>) {
    // Only the page can reach what was typed, and every backup must hold it.
    let request = match request {
        Request::Export(study, Export::Backup) => Request::Backup(study, drafts::of_study(study)),
        other => other,
    };
    spawn_local(async move {
        let made = match call_raw(request.clone(), files).await {
            Ok(made) => made,
            Err(problem) => return app().fail(problem),
        };
        // One file, or an array of them.
        for file in js_sys::Array::of1(&made).flat(1) {
            download(&file.unchecked_ref::<File>().name(), file.unchecked_ref());
        }
        if let Request::Backup(study, typed) = request {
            drafts::note_backup(study, &typed);
            app().announce_change();
        }
    });
}

pub fn study(summary: &Summary, export: Export) {
    from_worker(Request::Export(summary.id, export), vec![]);
}

pub fn html_packet(place: Place, packet: Hash) {
    with_rater_page(Request::Packet(place, packet));
}

pub fn with_rater_page(request: Request) {
    spawn_local(async move { from_worker(request, vec![own_page("rater.html").await]) });
}

/// For a request that answers with a file and notes on it. `page` is sent along.
pub fn with_notes(request: Request, page: Option<&'static str>) {
    spawn_local(async move {
        let sent = match page {
            Some(name) => vec![own_page(name).await],
            None => vec![],
        };
        let saved = call_raw(request, sent).await.and_then(|reply| {
            let reply = js_sys::Array::from(&reply);
            let file: File = reply.get(0).unchecked_into();
            download(&file.name(), &file);
            from_js(&reply.get(1))
        });
        saved.map_or_else(|problem| app().fail(problem), |notes| app().tell(notes));
    });
}

/// One that lies beside the app. What could not be fetched is empty, and is refused as not being
/// the page.
async fn own_page(name: &str) -> File {
    let fetch = async {
        let response: Response = JsFuture::from(window().fetch_with_str(name))
            .await?
            .unchecked_into();
        JsFuture::from(response.text()?).await
    };
    text_file(
        name,
        &fetch
            .await
            .ok()
            .and_then(|text| text.as_string())
            .unwrap_or_default(),
    )
}

pub fn svg(stem: &str, chart: &Chart) {
    download(
        &format!("{stem}.svg"),
        &text_blob(&chart.svg, "image/svg+xml"),
    );
}

pub fn png(stem: &'static str, chart: Chart) {
    spawn_local(async move {
        match rasterise(&chart).await {
            Ok(address) => follow(&format!("{stem}.png"), &address),
            Err(_) => app().fail(sealbook_ledger::bad_input!("png-failed")),
        }
    });
}

async fn rasterise(chart: &Chart) -> Result<String, JsValue> {
    /// About 300 dots an inch across a page.
    const SCALE: u32 = 3;
    let image = HtmlImageElement::new()?;
    let address = Url::create_object_url_with_blob(&text_blob(&chart.svg, "image/svg+xml"))?;
    image.set_src(&address);
    JsFuture::from(image.decode()).await?;
    let canvas: web_sys::HtmlCanvasElement = document().create_element("canvas")?.unchecked_into();
    canvas.set_width(SCALE * chart.width);
    canvas.set_height(SCALE * chart.height);
    let context: CanvasRenderingContext2d = canvas
        .get_context("2d")?
        .ok_or(JsValue::NULL)?
        .unchecked_into();
    context.draw_image_with_html_image_element_and_dw_and_dh(
        &image,
        0.0,
        0.0,
        canvas.width().into(),
        canvas.height().into(),
    )?;
    Url::revoke_object_url(&address)?;
    canvas.to_data_url()
}
