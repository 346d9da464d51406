//! One job of calls to a study, across all tabs. The browser frees the lock of a tab that is
//! closed.

use futures::channel::oneshot;
use futures::future::{Either, select};
use js_sys::{Array, Function, Object, Promise, Reflect};
use sealbook_core::Result;
use sealbook_ledger::bad_input;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use crate::protocol::StudyId;

const PREFIX: &str = "sealbook/calls/";

/// Held until it is dropped.
pub struct CallLock {
    release: Option<Function>,
}

// web-sys has the Web Locks API only behind its unstable flag.
#[wasm_bindgen]
extern "C" {
    type Locks;

    #[wasm_bindgen(method, structural)]
    fn request(this: &Locks, name: &str, options: &Object, on_answer: &JsValue) -> Promise;

    #[wasm_bindgen(method, structural)]
    fn query(this: &Locks) -> Promise;
}

impl CallLock {
    /// A page without locks, as one on plain http, still stops at the first reply that another tab
    /// has stored.
    pub async fn take(study: StudyId) -> Result<Self> {
        let mut lock = Self { release: None };
        let Some(locks) = locks() else {
            return Ok(lock);
        };
        let held = Promise::new(&mut |resolve, _| lock.release = Some(resolve));
        let (sender, answer) = oneshot::channel();
        let on_answer = Closure::once_into_js(move |granted: JsValue| {
            let _ = sender.send(!granted.is_null());
            held
        });
        let options = Object::new();
        let _ = Reflect::set(&options, &"ifAvailable".into(), &true.into());
        let ended =
            JsFuture::from(locks.request(&format!("{PREFIX}{study}"), &options, &on_answer));
        match select(answer, Box::pin(ended)).await {
            Either::Left((Ok(false), _)) => Err(bad_input!("calls-under-way")),
            _ => Ok(lock),
        }
    }
}

impl Drop for CallLock {
    fn drop(&mut self) {
        if let Some(release) = &self.release {
            let _ = release.call0(&JsValue::NULL);
        }
    }
}

/// The studies whose calls are under way, in any tab.
pub async fn calling_studies() -> Vec<StudyId> {
    let Some(locks) = locks() else { return vec![] };
    let Ok(state) = JsFuture::from(locks.query()).await else {
        return vec![];
    };
    let Some(held) = property(&state, "held") else {
        return vec![];
    };
    let study = |lock: JsValue| {
        property(&lock, "name")?
            .as_string()?
            .strip_prefix(PREFIX)?
            .parse()
            .ok()
    };
    Array::from(&held).iter().filter_map(study).collect()
}

fn locks() -> Option<Locks> {
    let navigator = property(&js_sys::global(), "navigator")?;
    Some(property(&navigator, "locks")?.unchecked_into())
}

fn property(object: &JsValue, name: &str) -> Option<JsValue> {
    Reflect::get(object, &name.into())
        .ok()
        .filter(|value| !value.is_undefined())
}
