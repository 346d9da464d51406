//! `sealbook._native`, which the Python package calls.

use pyo3::prelude::*;

#[pymodule]
mod _native {}
