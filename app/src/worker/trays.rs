//! Files that were dropped and are not part of a study yet.

use js_sys::{Array, Uint8Array};
use sealbook_core::Source;
use sealbook_core::catalogue::code;

use crate::protocol::Tray;
use crate::storage::{Storage, Write};

/// The tray last used stays in memory.
#[derive(Default)]
pub struct Trays(Option<(Tray, Vec<Source>)>);

impl Trays {
    pub async fn fill(&mut self, tray: Tray, files: Vec<Source>) {
        let key = key(tray);
        let records = files.iter().enumerate().map(|(index, file)| {
            Write::Put(
                format!("{key}{index:06}"),
                Array::of2(&file.name.as_str().into(), &Uint8Array::from(file.bytes.as_slice())).into(),
            )
        });
        // The stored copy only serves a reload, so work goes on without it. An older copy must not stay behind.
        if !is_offline_checker() {
            let _ = Storage::STUDIES.write(vec![Write::DeleteUnder(key.clone())]).await;
            let _ = Storage::STUDIES.write(records.collect()).await;
        }
        self.0 = Some((tray, files));
    }

    pub async fn files(&mut self, tray: Tray) -> &[Source] {
        let held = match self.0.take().filter(|(held, _)| *held == tray) {
            Some(held) => held,
            None if is_offline_checker() => (tray, vec![]),
            None => {
                let records = Storage::STUDIES
                    .read(&key(tray))
                    .await
                    .unwrap_or_default()
                    .into_iter()
                    .map(|(_, record)| Array::from(&record));
                let source = |record: Array| {
                    Source::new(record.get(0).as_string().unwrap_or_default(), Uint8Array::new(&record.get(1)).to_vec())
                };
                (tray, records.map(source).collect())
            }
        };
        &self.0.insert(held).1
    }
}

/// Pages on a disk may share their storage, and one reviewer's zip must not show the bundle of another.
fn is_offline_checker() -> bool {
    let location = js_sys::Reflect::get(&super::scope(), &"location".into());
    location.and_then(|own| js_sys::Reflect::get(&own, &"protocol".into())).is_ok_and(|protocol| protocol == "blob:")
}

fn key(tray: Tray) -> String {
    match tray {
        Tray::Import(place, purpose) => format!("tray/{}/{}/{}/", place.study, place.run, code(&purpose)),
        Tray::LaterChat(study) => format!("tray/{study}/chat/"),
        other => format!("tray/{}/", code(&other)),
    }
}
