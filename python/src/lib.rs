//! `sealbook._native`, which the Python package calls. Requests and answers travel as JSON.

mod events;
mod frames;
mod job;
mod misuse;
mod requests;
mod shown;
mod supervisor;
mod tables;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;
    use std::path::PathBuf;

    use pyo3::exceptions::PyValueError;
    use pyo3::prelude::*;
    use sealbook_import::content::{Content, Returned, TurnRole, read_json, read_messages};

    #[pymodule_export]
    use crate::job::PackageJob;
    use crate::misuse::Misuse;

    /// Runs the command, and gives its exit code.
    #[pyfunction]
    fn run_command_line(python: Python<'_>, words: Vec<OsString>) -> u8 {
        python.detach(|| sealbook_cli::run_command_line(words))
    }

    /// Says where the package keeps the built app.
    #[pyfunction]
    fn carry_site(folder: PathBuf) {
        sealbook_cli::site::carry(folder);
    }

    /// The content of a file that holds these columns, which are of equal length.
    #[pyfunction]
    fn frame_content(
        headers: Vec<String>,
        columns: Vec<Vec<Bound<'_, PyAny>>>,
    ) -> PyResult<String> {
        crate::frames::content(&headers, &columns)
    }

    /// Whether the core takes this JSON for messages, even for ones that it cannot read.
    #[pyfunction]
    fn holds_messages(json: &str) -> bool {
        let value = read_json(json).unwrap_or_default();
        !matches!(read_messages(&value, TurnRole::Assistant), Ok(None))
    }

    /// Whether the core takes a function's reply for the text that it is.
    #[pyfunction]
    fn is_plain_text(text: &str) -> bool {
        matches!(
            Content::of_returned(Returned::Printed(text)),
            Ok(Content::Text(_))
        )
    }

    /// Words a `Misuse` as a `Problem`.
    #[pyfunction]
    fn problem(misuse: &str) -> PyResult<String> {
        let misuse: Misuse = serde_json::from_str(misuse)
            .map_err(|error| PyValueError::new_err(error.to_string()))?;
        crate::job::select_language();
        Ok(serde_json::json!(misuse.problem()).to_string())
    }

    #[pyfunction]
    fn version() -> &'static str {
        env!("CARGO_PKG_VERSION")
    }
}
