//! Which addresses the user has confirmed, and which key goes to which.
//!
//! Confirmations are kept in the user's data folder, so that a study from somebody else cannot
//! bring its own.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::{env, fs};

use sealbook_core::Result;
use sealbook_ledger::bad_input;
use sealbook_messages::tr;
use sealbook_study::study::Study;

use crate::{data_folder, terminal};

const USUAL_VARIABLE: &str = "SEALBOOK_API_KEY";

/// The user has written them, in a plan or a flag. If that cannot be noted, they are asked for
/// again.
pub fn confirm(book: &Study, endpoints: impl IntoIterator<Item = String>) {
    let known = confirmed(book);
    let new: Vec<String> = endpoints
        .into_iter()
        .filter(|endpoint| !known.contains(endpoint))
        .collect();
    if let Some(path) = list_of(book).filter(|_| !new.is_empty()) {
        terminal::notes(
            data_folder::write(&path, &[known, new].concat().join("\n"))
                .err()
                .map(|problem| problem.message),
        );
    }
}

/// The address for each of the plan's endpoints that has a confirmed one. `flags` are
/// `[ENDPOINT=]ADDRESS`.
pub fn addresses(
    book: &Study,
    planned: &[String],
    flags: &[String],
) -> Result<BTreeMap<String, String>> {
    let mut addresses: BTreeMap<_, _> = confirmed(book)
        .into_iter()
        .map(|known| (known.clone(), known))
        .collect();
    for flag in flags {
        let (endpoint, address) = match planned.contains(flag) {
            true => (flag.clone(), flag.as_str()),
            false => assigned(flag, planned).ok_or_else(|| ambiguous("--endpoint", planned))?,
        };
        addresses.insert(endpoint, address.to_owned());
    }
    confirm(
        book,
        flags.iter().filter(|flag| planned.contains(flag)).cloned(),
    );
    Ok(addresses)
}

/// `flags` are `[ENDPOINT=]VARIABLE`. One service's key must not reach another, so none is shared
/// among endpoints.
pub fn keys(planned: &[String], flags: &[String]) -> Result<BTreeMap<String, String>> {
    let key = |flag: &String| {
        let (endpoint, variable) =
            assigned(flag, planned).ok_or_else(|| ambiguous("--key-env", planned))?;
        Ok((
            endpoint,
            env::var(variable).map_err(|_| bad_input!("key-variable-unset"))?,
        ))
    };
    match (
        planned,
        env::var(USUAL_VARIABLE).ok().filter(|_| flags.is_empty()),
    ) {
        (_, None) => flags.iter().map(key).collect(),
        ([only], Some(key)) => Ok([(only.clone(), key)].into()),
        (_, Some(_)) => {
            terminal::notes([tr!("cli-key-not-sent")]);
            Ok(BTreeMap::new())
        }
    }
}

fn assigned<'a>(flag: &'a str, planned: &[String]) -> Option<(String, &'a str)> {
    let named = planned
        .iter()
        .find_map(|endpoint| Some((endpoint, flag.strip_prefix(endpoint)?.strip_prefix('=')?)));
    let only = planned
        .first()
        .filter(|_| planned.len() == 1)
        .map(|only| (only, flag));
    named
        .or(only)
        .map(|(endpoint, value)| (endpoint.clone(), value))
}

/// The flag's value is not quoted, since it may be a key that was pasted by mistake.
fn ambiguous(flag: &str, planned: &[String]) -> sealbook_core::Problem {
    bad_input!(
        "endpoint-ambiguous",
        flag = flag,
        known = planned.join(", ")
    )
}

fn confirmed(book: &Study) -> Vec<String> {
    let text = list_of(book)
        .and_then(|path| fs::read_to_string(path).ok())
        .unwrap_or_default();
    text.lines().map(str::to_owned).collect()
}

fn list_of(book: &Study) -> Option<PathBuf> {
    Some(
        data_folder::DataKind::Endpoints
            .folder()?
            .join(book.events().first()?.hash.to_string()),
    )
}
