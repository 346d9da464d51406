//! Handing files to the user.

use sealbook_core::book::Export;
use sealbook_core::report::chart::Chart;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, CanvasRenderingContext2d, HtmlImageElement, Url};

use super::client::call_raw;
use super::prelude::*;
use crate::browser::text_blob;

pub fn blob(name: &str, blob: &Blob) {
    let address = Url::create_object_url_with_blob(blob).expect("a blob has an address");
    follow(name, &address);
    set_timeout(move || _ = Url::revoke_object_url(&address), std::time::Duration::from_secs(60));
}

fn follow(name: &str, address: &str) {
    let link: web_sys::HtmlAnchorElement = document().create_element("a").expect("a valid tag").unchecked_into();
    link.set_href(address);
    link.set_download(name);
    link.click();
}

pub fn from_worker(name: String, request: Request) {
    spawn_local(async move {
        let is_backup = matches!(request, Request::Export(_, Export::Backup));
        call_raw(request, vec![])
            .await
            .map_or_else(|problem| app().fail(problem), |file| blob(&name, file.unchecked_ref()));
        if is_backup {
            app().announce_change();
        }
    });
}

pub fn study(summary: &Summary, export: Export) {
    let kind = if export == Export::Backup { "backup" } else { "bundle" };
    from_worker(format!("{}.{kind}.json", summary.latest.file_stem()), Request::Export(summary.id, export));
}

pub fn svg(stem: &str, chart: &Chart) {
    blob(&format!("{stem}.svg"), &text_blob(&chart.svg, "image/svg+xml"));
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
