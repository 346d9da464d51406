//! Calling a system at its HTTP address, with `fetch`.

use js_sys::Uint8Array;
use sealbook_messages::tr;
use sealbook_study::run::code::{CodeCall, CodeEnding, CodeTarget, REPLY_BYTES, ServiceRequest};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    AbortSignal, Headers, ReferrerPolicy, RequestCredentials, RequestInit, RequestRedirect,
    Response,
};

use super::host::global;

pub async fn call(call: &CodeCall) -> CodeEnding {
    let CodeTarget::Service(request) = &call.target else {
        return CodeEnding::CannotStart(tr!("local-code-text"));
    };
    let timeout = AbortSignal::timeout_with_u32(call.timeout_ms);
    let ending = match send(request, &timeout).await {
        Ok(response) => read(&response).await,
        // A browser does not say whether the server is down or has refused this page.
        Err(_) => CodeEnding::Unreachable(tr!("service-blocked", origin = global().origin())),
    };
    let is_cut_short = matches!(ending, CodeEnding::Unreachable(_) | CodeEnding::Lost(_));
    if is_cut_short && timeout.aborted() {
        return CodeEnding::TimedOut;
    }
    ending
}

async fn send(request: &ServiceRequest, timeout: &AbortSignal) -> Result<Response, JsValue> {
    let headers = Headers::new()?;
    for (name, value) in &request.headers {
        headers.set(name, value)?;
    }
    let settings = RequestInit::new();
    settings.set_method(request.method);
    settings.set_headers(&headers);
    if let Some(body) = &request.body {
        settings.set_body(&body.as_str().into());
    }
    settings.set_signal(Some(timeout));
    settings.set_redirect(RequestRedirect::Manual);
    settings.set_credentials(RequestCredentials::Omit);
    settings.set_referrer_policy(ReferrerPolicy::NoReferrer);
    // Each replicate of a GET must reach the system.
    js_sys::Reflect::set(&settings, &"cache".into(), &"no-store".into())?;
    let response = global().fetch_with_str_and_init(&request.url, &settings);
    Ok(JsFuture::from(response).await?.unchecked_into())
}

async fn read(response: &Response) -> CodeEnding {
    // A browser hides the status of a redirect that it does not follow.
    const REDIRECT: u16 = 307;
    let buffer = async { JsFuture::from(response.array_buffer()?).await };
    let bytes = match buffer.await {
        Ok(buffer) => Uint8Array::new(&buffer),
        Err(error) => {
            return CodeEnding::Lost(error.unchecked_into::<js_sys::Error>().message().into());
        }
    };
    CodeEnding::Responded {
        status: match response.status() {
            0 => REDIRECT,
            status => status,
        },
        retry_after: response.headers().get("Retry-After").ok().flatten(),
        body: bytes.subarray(0, REPLY_BYTES as u32).to_vec(),
    }
}
