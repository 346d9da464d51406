//! Python's columns as a file's content. Writing numbers out is slow in Python itself.

use std::borrow::Cow;

use pyo3::prelude::*;
use pyo3::types::{PyBool, PyFloat, PyString};
use sealbook_core::Source;

/// The cells are texts, numbers, truth values and `None`.
pub fn content(headers: &[String], columns: &[Vec<Bound<'_, PyAny>>]) -> PyResult<String> {
    let mut texts = Vec::new();
    for column in columns {
        texts.push(column.iter().map(cell).collect::<PyResult<Vec<_>>>()?);
    }
    Ok(Source::frame_content(headers, &texts))
}

fn cell<'a>(value: &'a Bound<'_, PyAny>) -> PyResult<Cow<'a, str>> {
    if let Ok(text) = value.cast::<PyString>() {
        return text.to_cow();
    }
    if let Ok(number) = value.cast::<PyFloat>() {
        // The shortest digits that read back as it. 7.0 is "7", and so pairs with that id.
        let number = Some(number.value()).filter(|number| !number.is_nan());
        return Ok(number.map_or(Cow::Borrowed(""), |number| number.to_string().into()));
    }
    if let Ok(truth) = value.cast::<PyBool>() {
        return Ok(truth.is_true().to_string().into());
    }
    if value.is_none() {
        return Ok(Cow::Borrowed(""));
    }
    Ok(value.str()?.to_cow()?.into_owned().into())
}
