//! Handing files to the user.

use sealbook_core::book::Export;
use sealbook_core::ledger::Hash;
use sealbook_core::report::chart::Chart;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{CanvasRenderingContext2d, File, HtmlImageElement, Response, Url};

use super::client::call_raw;
use super::prelude::*;
use crate::browser::{download, follow, text_blob, text_file};

pub fn from_worker(request: Request, files: Vec<File>) {
    spawn_local(async move {
        let is_backup = matches!(request, Request::Export(_, Export::Backup));
        // One file, or an array of them.
        let made = call_raw(request, files).await.map(|made| js_sys::Array::of1(&made).flat(1));
        let save = |file: JsValue| download(&file.unchecked_ref::<File>().name(), file.unchecked_ref());
        made.map_or_else(|problem| app().fail(problem), |files| files.into_iter().for_each(save));
        if is_backup {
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
    const PAGE: &str = "rater.html";
    let fetch = async {
        let response: Response = JsFuture::from(window().fetch_with_str(PAGE)).await?.unchecked_into();
        JsFuture::from(response.text()?).await
    };
    spawn_local(async move {
        // What could not be fetched is refused as not being the page.
        let page = fetch.await.ok().and_then(|text| text.as_string()).unwrap_or_default();
        from_worker(request, vec![text_file(PAGE, &page)]);
    });
}

pub fn svg(stem: &str, chart: &Chart) {
    download(&format!("{stem}.svg"), &text_blob(&chart.svg, "image/svg+xml"));
}

pub fn png(stem: &'static str, chart: Chart) {
    spawn_local(async move {
        match rasterise(&chart).await {
            Ok(address) => follow(&format!("{stem}.png"), &address),
            Err(_) => app().fail(sealbook_core::bad_input!("png-failed")),
        }
    });
}

async fn rasterise(chart: &Chart) -> Result<String, JsValue> {
    /// About 300 dots an inch across a page.
    const SCALE: u32 = 3;
    let (image, address) =
        (HtmlImageElement::new()?, Url::create_object_url_with_blob(&text_blob(&chart.svg, "image/svg+xml"))?);
    image.set_src(&address);
    JsFuture::from(image.decode()).await?;
    let canvas: web_sys::HtmlCanvasElement = document().create_element("canvas")?.unchecked_into();
    canvas.set_width(SCALE * chart.width);
    canvas.set_height(SCALE * chart.height);
    let context: CanvasRenderingContext2d = canvas.get_context("2d")?.ok_or(JsValue::NULL)?.unchecked_into();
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
