//! Parquet, standard input, refusals that lead on, and output that stays short.

mod formats;
#[cfg(unix)]
mod lines;
mod long_output;
mod piped;
