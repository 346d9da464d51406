//! Trying models before a freeze, correcting one after it, and asking again for unusable
//! replies.

use std::collections::BTreeSet;
use std::path::PathBuf;

use sealbook_core::wording::Sentence;
use sealbook_core::{Result, view};
use sealbook_ledger::{bad_input, refused};
use sealbook_study::run::model::{Correction, JobOptions, ModelAddress, Work};
use sealbook_study::study::{Command, Study};

use super::{Calls, endpoints, perform, probe, status};
use crate::folder::Folder;
use crate::terminal;

#[derive(clap::Args)]
pub struct ProbeArguments {
    /// Do not try the models first
    #[arg(long)]
    pub(super) untried: bool,
    /// The environment variable that holds the key to try them with [default: SEALBOOK_API_KEY]
    #[arg(long, value_name = "[ENDPOINT=]NAME")]
    pub(super) key_env: Vec<String>,
}

#[derive(clap::Args)]
pub struct Correct {
    /// The folder of a study, a lab or a goal
    pub(super) dir: PathBuf,
    /// The model's right name
    #[arg(long, value_name = "NAME", required_unless_present = "endpoint")]
    model: Option<String>,
    /// Its right address
    #[arg(long, value_name = "URL")]
    endpoint: Option<String>,
    /// The mistyped name, where several could be meant
    #[arg(long, value_name = "NAME")]
    from_model: Option<String>,
    /// The mistyped address, where several could be meant
    #[arg(long, value_name = "URL")]
    from_endpoint: Option<String>,
    #[command(flatten)]
    probe: ProbeArguments,
}

impl ProbeArguments {
    /// Refuses only what a server calls wrong. `typed` are addresses that the user has just
    /// written.
    pub fn check(
        &self,
        study: &Study,
        run: Option<u32>,
        command: &Command,
        typed: &BTreeSet<String>,
    ) -> Result<()> {
        let callers = study.models_to_try(run, command);
        if self.untried || callers.is_empty() {
            return Ok(());
        }
        // The usual key goes to a sole endpoint only, and one that needs no try still counts.
        let mut planned: BTreeSet<String> = callers
            .iter()
            .map(|caller| caller.endpoint.clone())
            .collect();
        planned.extend(study.endpoints_beside(run, command));
        let planned = Vec::from_iter(planned);
        let mut addresses = endpoints::addresses(study, &planned, &[])?;
        addresses.extend(
            typed
                .iter()
                .map(|endpoint| (endpoint.clone(), endpoint.clone())),
        );
        let keys = endpoints::keys(&planned, &addresses, &self.key_env)?;
        let options = JobOptions {
            work: Work::Generate,
            addresses,
            keys,
            http_hosts: endpoints::http_hosts(),
            concurrency: 1,
            budget: None,
            limit: None,
        };
        probe::try_models(&callers, &options)
    }
}

impl Correct {
    pub fn run(self) -> Result<()> {
        let mut folder = Folder::open(&self.dir)?;
        let typed: BTreeSet<String> = self.endpoint.iter().cloned().collect();
        let mut corrections = Vec::new();
        for from in self.mistyped(&folder.study)? {
            let to = ModelAddress {
                endpoint: self
                    .endpoint
                    .clone()
                    .unwrap_or_else(|| from.endpoint.clone()),
                model: self.model.clone().unwrap_or_else(|| from.model.clone()),
            };
            let correction = Correction { from, to };
            self.probe.check(
                &folder.study,
                None,
                &Command::CorrectModel(correction.clone()),
                &typed,
            )?;
            corrections.push(correction);
        }
        for correction in corrections {
            perform(&mut folder, None, &Command::CorrectModel(correction), &[])?;
        }
        endpoints::confirm(&folder.study, typed);
        Ok(())
    }

    /// One wrong address can stand before several models, and is then corrected for them all.
    fn mistyped(&self, study: &Study) -> Result<Vec<ModelAddress>> {
        let mut meant = study.correctable_models();
        meant.retain(|address| {
            self.from_model
                .as_ref()
                .is_none_or(|model| *model == address.model)
        });
        meant.retain(|address| {
            self.from_endpoint
                .as_ref()
                .is_none_or(|endpoint| *endpoint == address.endpoint)
        });
        let first = meant.first().ok_or_else(|| refused!("correction-none"))?;
        let is_other = |address: &ModelAddress| {
            (self.model.is_some() && address.model != first.model)
                || (self.endpoint.is_some() && address.endpoint != first.endpoint)
        };
        if meant.iter().any(is_other) {
            let known: Vec<String> = meant.iter().map(ModelAddress::name).collect();
            return Err(bad_input!("correction-ambiguous", known = known.join("; ")));
        }
        Ok(meant)
    }
}

pub fn retry(calls: &Calls) -> Result<()> {
    let mut folder = Folder::open(&calls.target.dir)?;
    let id = folder.study.run(calls.target.run)?.id;
    if calls.dry_run {
        folder.study.rehearse(Some(id), &Command::AskAgain, &[])?;
        let unusable = folder
            .study
            .run(Some(id))?
            .unusable_replies()
            .map(|unusable| unusable.sentence());
        return terminal::print(&unusable.unwrap_or_default());
    }
    ask_again(&mut folder, id, calls)?;
    status::after_calls(&folder.study, id)
}

/// Sets the run's unusable replies aside, and makes its open calls.
pub fn ask_again(folder: &mut Folder, id: u32, calls: &Calls) -> Result<()> {
    folder.study.rehearse(Some(id), &Command::AskAgain, &[])?;
    let run = folder.study.run(Some(id))?;
    let work = run.present_work().expect("it has replies to ask for again");
    calls.check_reach(&folder.study, &view::calls(run, work)?.endpoints)?;
    terminal::notes(run.unusable_replies().map(|unusable| unusable.sentence()));
    perform(folder, Some(id), &Command::AskAgain, &[])?;
    calls.make(folder, id, work)
}

/// A command cannot ask, so a loss that cannot be undone needs its flag.
pub fn check_abandon(study: &Study, run: Option<u32>, spends_final: bool) -> Result<()> {
    match view::recovery(study, study.run(run)?).abandon_warning {
        Some(_) if !spends_final => Err(refused!("final-abandon-warning")),
        _ => Ok(()),
    }
}
