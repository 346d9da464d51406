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
use sealbook_study::run::model::{JobOptions, Work, may_get_key, service_key_variable};
use sealbook_study::study::Study;

use crate::{data_folder, terminal};

const USUAL_VARIABLE: &str = "SEALBOOK_API_KEY";
/// A user's own system reads these too, through its service's library.
const SERVICES_VARIABLES: [&str; 3] = [
    "OPENAI_API_KEY",
    "ANTHROPIC_API_KEY",
    "AZURE_OPENAI_API_KEY",
];

/// Notes addresses that the user has written, in a plan or a flag. If that fails, they are asked
/// for again.
pub fn confirm(study: &Study, endpoints: impl IntoIterator<Item = String>) {
    let known = confirmed(study);
    let new: Vec<String> = endpoints
        .into_iter()
        .filter(|endpoint| !known.contains(endpoint))
        .collect();
    if !new.is_empty()
        && let Some(path) = list_of(study)
    {
        terminal::note_failure(data_folder::write(&path, &[known, new].concat().join("\n")));
    }
}

/// How to reach these endpoints, by the flags `--endpoint` and `--key-env`.
pub fn job_options(
    study: &Study,
    planned: &[String],
    endpoint_flags: &[String],
    key_flags: &[String],
) -> Result<JobOptions> {
    let addresses = addresses(study, planned, endpoint_flags)?;
    Ok(JobOptions {
        work: Work::Generate,
        keys: keys(planned, &addresses, key_flags)?,
        addresses,
        http_hosts: http_hosts(),
        concurrency: JobOptions::CONCURRENCY,
        budget: None,
        limit: None,
    })
}

/// The variables whose keys are meant for Sealbook alone, and which a command does not inherit.
pub fn own_key_variables(key_flags: &[String]) -> Vec<String> {
    let named = key_flags.iter().filter_map(|flag| flag.rsplit('=').next());
    named
        .filter(|name| !SERVICES_VARIABLES.contains(name))
        .chain([USUAL_VARIABLE])
        .map(str::to_owned)
        .collect()
}

/// The address for each of the plan's endpoints that has a confirmed one. `flags` are
/// `[ENDPOINT=]ADDRESS`.
pub fn addresses(
    study: &Study,
    planned: &[String],
    flags: &[String],
) -> Result<BTreeMap<String, String>> {
    let mut addresses: BTreeMap<_, _> = confirmed(study)
        .into_iter()
        .map(|known| (known.clone(), known))
        .collect();
    for flag in flags {
        let (endpoint, address) = if planned.contains(flag) {
            (flag.clone(), flag.as_str())
        } else {
            assigned(flag, planned).ok_or_else(|| ambiguous("--endpoint", planned))?
        };
        addresses.insert(endpoint, address.to_owned());
    }
    confirm(
        study,
        flags.iter().filter(|flag| planned.contains(flag)).cloned(),
    );
    Ok(addresses)
}

/// `flags` are `[ENDPOINT=]VARIABLE`. One service's key must not reach another, so none is shared
/// among endpoints, and one that no flag names is chosen by the address that will be called.
pub fn keys(
    planned: &[String],
    addresses: &BTreeMap<String, String>,
    flags: &[String],
) -> Result<BTreeMap<String, String>> {
    let mut keys = BTreeMap::new();
    for flag in flags {
        let (endpoint, variable) =
            assigned(flag, planned).ok_or_else(|| ambiguous("--key-env", planned))?;
        let key = env::var(variable).map_err(|_| bad_input!("key-variable-unset"))?;
        keys.insert(endpoint, key);
    }
    let usual_key = filled_variable(USUAL_VARIABLE).filter(|_| flags.is_empty());
    if let Some(key) = &usual_key
        && let [only] = planned
    {
        // It may have been set for another service, and a server on a private network often needs
        // none.
        let address = addresses.get(only).unwrap_or(only);
        if may_get_key(address, &http_hosts()) {
            keys.insert(only.clone(), key.clone());
        } else {
            terminal::note(&tr!("cli-key-kept-back", endpoint = address));
        }
    } else if usual_key.is_some() && !planned.is_empty() {
        terminal::note(&tr!("cli-key-not-sent"));
    }
    for endpoint in planned {
        if let Some(key) = addresses
            .get(endpoint)
            .and_then(|address| service_key(address))
        {
            keys.entry(endpoint.clone()).or_insert(key);
        }
    }
    Ok(keys)
}

/// The hosts to which the user lets a key go unencrypted.
pub fn http_hosts() -> Vec<String> {
    let listed = filled_variable("SEALBOOK_HTTP_HOSTS").unwrap_or_default();
    listed
        .split(',')
        .map(|host| host.trim().to_owned())
        .filter(|host| !host.is_empty())
        .collect()
}

/// The key that the user keeps for this endpoint's service, under that service's own name.
fn service_key(endpoint: &str) -> Option<String> {
    let azure_endpoint = filled_variable("AZURE_OPENAI_ENDPOINT");
    filled_variable(service_key_variable(endpoint, azure_endpoint.as_deref())?)
}

fn filled_variable(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.trim().is_empty())
}

/// Splits `[ENDPOINT=]VALUE`. The endpoint may be left out where the plan has only one.
fn assigned<'a>(flag: &'a str, planned: &[String]) -> Option<(String, &'a str)> {
    for endpoint in planned {
        if let Some(value) = flag.strip_prefix(&format!("{endpoint}=")) {
            return Some((endpoint.clone(), value));
        }
    }
    match planned {
        [only] => Some((only.clone(), flag)),
        _ => None,
    }
}

/// The flag's value is not quoted, since it may be a key that was pasted by mistake.
fn ambiguous(flag: &str, planned: &[String]) -> sealbook_core::Problem {
    bad_input!(
        "endpoint-ambiguous",
        flag = flag,
        known = planned.join(", ")
    )
}

/// The addresses that the user has confirmed for this study.
pub fn confirmed(study: &Study) -> Vec<String> {
    let text = list_of(study)
        .and_then(|path| fs::read_to_string(path).ok())
        .unwrap_or_default();
    text.lines().map(str::to_owned).collect()
}

/// The file that lists the study's confirmed addresses.
fn list_of(study: &Study) -> Option<PathBuf> {
    let folder = data_folder::DataKind::Endpoints.folder()?;
    Some(folder.join(study.events().first()?.hash.to_string()))
}
