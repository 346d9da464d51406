//! Reports and their checks.
