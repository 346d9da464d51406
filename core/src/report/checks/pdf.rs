//! What the paper check reads from a compiled PDF.

use std::collections::BTreeSet;

use hayro_syntax::Pdf;
use hayro_syntax::object::{Array, Dict, MaybeRef, Name, Object, ObjectIdentifier};
use sealbook_import::Source;
use sealbook_ledger::{Result, bad_input};

use crate::report::write::MAIN_MARK;

#[derive(Clone)]
pub(super) struct Compiled {
    pub pages: usize,
    /// The last page with a mark of the main text. `None` in a PDF that has no marks.
    pub main_pages: Option<usize>,
    /// The fonts that are not Type 1, each with its kind.
    pub other_fonts: BTreeSet<String>,
    pub author: String,
}

impl Compiled {
    pub fn read(file: &Source) -> Result<Self> {
        let pdf = Pdf::new(file.bytes.clone())
            .ok()
            .filter(|pdf| !pdf.pages().is_empty());
        let pdf = pdf.ok_or_else(|| bad_input!("pdf-unreadable").at(&file.name))?;
        let dictionaries: Vec<Dict> = pdf
            .objects()
            .into_iter()
            .filter_map(Object::into_dict)
            .collect();
        let marked: Vec<ObjectIdentifier> = dictionaries
            .iter()
            .filter_map(|dictionary| dictionary.get("Names"))
            .flat_map(marked_pages)
            .collect();
        let is_marked = |id: Option<ObjectIdentifier>| id.is_some_and(|id| marked.contains(&id));
        let author = pdf.metadata().author.as_deref().unwrap_or_default();
        Ok(Self {
            pages: pdf.pages().len(),
            main_pages: pdf
                .pages()
                .iter()
                .rposition(|page| is_marked(page.raw().obj_id()))
                .map(|index| index + 1),
            other_fonts: dictionaries.iter().filter_map(other_font).collect(),
            // It is UTF-16 where it begins with that mark.
            author: encoding_rs::WINDOWS_1252.decode(author).0.trim().to_owned(),
        })
    }
}

/// From a leaf of the tree of named destinations, in which names and destinations alternate.
fn marked_pages(leaf: Array) -> Vec<ObjectIdentifier> {
    let entries: Vec<Object> = leaf.iter().collect();
    let page = |entry: &[Object]| {
        let [Object::String(name), destination] = entry else {
            return None;
        };
        let place: Array = match destination {
            Object::Dict(dictionary) => dictionary.get("D")?,
            other => other.clone().into_array()?,
        };
        match place.raw_iter().next()? {
            MaybeRef::Ref(page) if name.as_bytes().starts_with(MAIN_MARK.as_bytes()) => {
                Some(page.into())
            }
            _ => None,
        }
    };
    entries.chunks(2).filter_map(page).collect()
}

/// The name and kind of a font that is not Type 1. `None` for any other dictionary.
fn other_font(dictionary: &Dict) -> Option<String> {
    let name = |key: &str| {
        dictionary
            .get::<Name>(key)
            .map(|name| name.as_str().to_owned())
    };
    if name("Type")? != "Font" {
        return None;
    }
    let kind = name("Subtype")?;
    // A composite font is judged by the one inside it, which is listed too.
    if ["Type1", "MMType1", "Type0", "CIDFontType0"].contains(&kind.as_str()) {
        return None;
    }
    let font = name("BaseFont")
        .or_else(|| name("Name"))
        .unwrap_or_default();
    Some(format!("{font} ({kind})").trim().to_owned())
}
