//! The subcommands and flags of `sealbook persona`.

use std::path::PathBuf;

use sealbook_core::{Result, templates};
use sealbook_messages::tr;
use sealbook_study::persona::{Allocation, DiagnosedCause, Lack, Protocol, RuleStatus, SceneRole};

use super::cases::{CasesArguments, ChatArguments};
use super::reading::Show;
use crate::blocks::OutputArguments;
use crate::files;
use crate::study::{Calls, Packets, ProbeArguments};
use crate::values::{self, one_of};

#[derive(clap::Subcommand)]
pub enum PersonaCommand {
    /// Cut a chat into scenes, and list one speaker's cases
    Cases(CasesArguments),
    /// Select one candidate from a JSON file of panel results
    Select {
        /// The panel's results, in JSON
        file: PathBuf,
        #[command(flatten)]
        printing: OutputArguments,
        /// Write the chart of the candidates (.svg, .pdf or .png)
        #[arg(long, value_name = "FILE")]
        chart: Option<PathBuf>,
    },
    /// Write the worked example, whose chat is made up: its files, and its finished bundle
    Example {
        /// The folder to write the example's files into
        #[arg(long, value_name = "FOLDER")]
        out: PathBuf,
    },
    /// Start a lab from a chat
    Init {
        /// The folder to keep it in
        dir: PathBuf,
        #[command(flatten)]
        chat: ChatArguments,
        #[command(flatten)]
        settings: LabSettingsArguments,
        #[command(flatten)]
        probe: ProbeArguments,
    },
    /// Add the later scenes of a later export
    Add {
        /// The lab's folder
        dir: PathBuf,
        #[command(flatten)]
        chat: ChatArguments,
    },
    /// Say where the lab stands, and what to do next
    Status {
        /// The lab's folder
        dir: PathBuf,
        /// Print the status as JSON
        #[arg(long)]
        json: bool,
    },
    /// Print the data audit, rules, errors, a panel, a selection, a run, the blocks or the final
    /// test
    Show(Show),
    /// Change the protocol, or print it as TOML if nothing is given
    Settings {
        /// The lab's folder
        dir: PathBuf,
        #[command(flatten)]
        settings: LabSettingsArguments,
    },
    /// Give each scene its role, and open the evidence (step 1)
    Allocate {
        /// The lab's folder
        dir: PathBuf,
        #[command(flatten)]
        shares: Shares,
    },
    /// Take a first look: allocate, draft rules if there are none, and show 12 predictions beside
    /// the real replies
    Look(Calls),
    /// Start a run in which the model drafts the starting rules (step 2)
    Draft {
        /// The lab's folder
        dir: PathBuf,
    },
    /// Set the starting rules from a file, or print the current rules as TOML (step 2)
    Rules {
        /// The lab's folder
        dir: PathBuf,
        /// The starting rules, in TOML
        file: Option<PathBuf>,
    },
    /// Freeze P0, the allocation and the protocol (step 3)
    Freeze {
        /// The lab's folder
        dir: PathBuf,
        /// Who attests the checklist; optional where a model labels
        #[arg(long, value_name = "NAME", default_value = "")]
        attest: String,
        #[command(flatten)]
        probe: ProbeArguments,
    },
    /// Start a run of the baseline against the current rules on development cases (step 3)
    Develop {
        /// The lab's folder
        dir: PathBuf,
    },
    /// Make the calls that the open run needs: predictions, then a labeller's labels
    Call(Calls),
    /// Set the open run's unusable replies aside, on the record, and make their calls again
    Retry(Calls),
    /// Go on with the open run's unusable replies, which count as failures
    Accept {
        /// The lab's folder
        dir: PathBuf,
    },
    /// Write blind packets of the open run for raters
    Packets(Packets),
    /// Add raters' returns
    Ratings {
        /// The lab's folder
        dir: PathBuf,
        /// The files that raters sent back
        #[arg(required = true, value_name = "RETURN")]
        returns: Vec<PathBuf>,
    },
    /// Freeze the next iteration's panel (step 4)
    Panel {
        /// The lab's folder
        dir: PathBuf,
        /// What goes wrong, and why
        #[arg(long, value_name = "TEXT")]
        diagnosis: String,
        /// The tag or actual action whose failures are at issue [default: any failure]
        #[arg(long, value_name = "VALUE")]
        focus: Option<String>,
    },
    /// Start a run in which the model proposes candidates (step 5)
    Propose {
        /// The lab's folder
        dir: PathBuf,
    },
    /// Set the iteration's candidates from a file, or print them as TOML (step 5)
    Candidates {
        /// The lab's folder
        dir: PathBuf,
        /// The candidate edits, in TOML
        file: Option<PathBuf>,
    },
    /// Start the screening (step 6)
    Screen {
        /// The lab's folder
        dir: PathBuf,
    },
    /// Start the panel run, after which the selection is recorded (step 6)
    Compare {
        /// The lab's folder
        dir: PathBuf,
    },
    /// Have people rate again the cells that hold a selection up
    Rerate {
        /// The lab's folder
        dir: PathBuf,
    },
    /// Replace the cases that hold a selection up
    Repanel {
        /// The lab's folder
        dir: PathBuf,
    },
    /// Start the stability audit of the selected candidate
    Stability {
        /// The lab's folder
        dir: PathBuf,
    },
    /// Start a block of unopened cases, whose predictions are then sealed (step 7)
    Block {
        /// The lab's folder
        dir: PathBuf,
    },
    /// Open the actual replies of the sealed run, to be labelled and scored (steps 8 and 9)
    Reveal {
        /// The lab's folder
        dir: PathBuf,
    },
    /// Start a track of the current rules against P0 (step 10)
    Track {
        /// The lab's folder
        dir: PathBuf,
    },
    /// Record a diagnosis, which lifts the diagnose gate
    Diagnose {
        /// The lab's folder
        dir: PathBuf,
        /// The cause that you found
        #[arg(value_parser = one_of(DiagnosedCause::ALL), ignore_case = true)]
        finding: DiagnosedCause,
        /// How you came to that finding
        #[arg(long, value_name = "TEXT")]
        reasoning: String,
    },
    /// Start a run of the same rules under another context budget
    Context {
        /// The lab's folder
        dir: PathBuf,
        /// The most tokens in a context
        #[arg(long, value_name = "N")]
        max_tokens: u32,
    },
    /// After the diagnose gate, start a run of wholly new rules
    Rewrite {
        /// The lab's folder
        dir: PathBuf,
        /// The new rules, in TOML
        file: PathBuf,
    },
    /// Make the scored rewrite the current rules
    Promote {
        /// The lab's folder
        dir: PathBuf,
    },
    /// Tag a revealed case with its kind of situation
    Tag {
        /// The lab's folder
        dir: PathBuf,
        /// The case's id
        case: String,
        /// The kind of situation
        tag: String,
    },
    /// Mark a revealed case as lacking context
    Mark {
        /// The lab's folder
        dir: PathBuf,
        /// The case's id
        case: String,
        /// What the case lacks
        #[arg(value_parser = one_of(Lack::ALL), ignore_case = true)]
        lack: Lack,
    },
    /// Set a rule's status
    Grade {
        /// The lab's folder
        dir: PathBuf,
        /// The rule's id
        rule: String,
        /// The rule's new status
        #[arg(value_parser = one_of(RuleStatus::ALL), ignore_case = true)]
        status: RuleStatus,
    },
    /// Before the final test, set aside the scenes that overlap those already seen
    Purge(PurgeArguments),
    /// Start the final test, which is opened once (step 10)
    Final {
        /// The lab's folder
        dir: PathBuf,
    },
    /// Make the current rules the profile for real use, and print it
    Deploy {
        /// The lab's folder
        dir: PathBuf,
    },
    /// Do whatever needs no decision, as after an interruption
    Go {
        /// The lab's folder
        dir: PathBuf,
    },
    /// Write the ten CSV logs
    Logs {
        /// The lab's folder
        dir: PathBuf,
        /// The folder to write the logs into
        #[arg(long, value_name = "FOLDER")]
        out: PathBuf,
        /// Include the words of rules and hypotheses
        #[arg(long)]
        with_private: bool,
    },
}

#[derive(clap::Args)]
pub struct PurgeArguments {
    /// The lab's folder
    pub dir: PathBuf,
    /// Who answers for the purge
    #[arg(long, value_name = "NAME")]
    pub owner: String,
    /// How the scenes to set aside are chosen [default: the purge as the manual states it]
    #[arg(long, value_name = "TEXT")]
    pub procedure: Option<String>,
    /// The final period's start [default: that of its first scene]
    #[arg(long, value_name = "TIME")]
    pub from: Option<String>,
    /// The final period's end [default: the end of its last scene]
    #[arg(long, value_name = "TIME")]
    pub to: Option<String>,
}

#[derive(clap::Args, PartialEq, Default)]
#[group(skip)]
pub struct LabSettingsArguments {
    /// Every setting, as `persona settings DIR` prints them; the flags below apply on top
    #[arg(long, value_name = "FILE.toml")]
    protocol: Option<PathBuf>,
    /// The lab's title
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// The model that predicts
    #[arg(long, value_name = "NAME")]
    model: Option<String>,
    /// Its address, which /chat/completions follows
    #[arg(long, value_name = "URL")]
    endpoint: Option<String>,
    /// The same model labels too, and you check 20 of its labels
    #[arg(long)]
    solo: bool,
    /// The chat is made up, so bundles may hold its texts
    #[arg(long)]
    made_up: bool,
}

impl LabSettingsArguments {
    /// The protocol that results from these flags. A file takes the place of `current`.
    pub fn applied_to(&self, current: Protocol) -> Result<Protocol> {
        let mut protocol = match &self.protocol {
            Some(path) => Protocol::from_toml(&files::read(path)?, templates::protocol())?,
            None => current,
        };
        let is_solo = self.solo || protocol.labeller.as_ref() == Some(&protocol.model);

        if let Some(title) = &self.title {
            protocol.title.clone_from(title);
        }
        if let Some(model) = &self.model {
            protocol.model.model.clone_from(model);
        }
        if let Some(endpoint) = &self.endpoint {
            protocol.model.endpoint.clone_from(endpoint);
        }
        protocol.made_up |= self.made_up;
        Ok(if is_solo { protocol.solo() } else { protocol })
    }
}

#[derive(clap::Args)]
pub struct Shares {
    /// Scenes for rule evidence, the earliest [default: 25%]
    #[arg(long, value_name = "N")]
    evidence: Option<u32>,
    /// Scenes for development [default: 25%]
    #[arg(long, value_name = "N")]
    development: Option<u32>,
    /// Scenes for blocks [default: 30%]
    #[arg(long, value_name = "N")]
    blocks: Option<u32>,
    /// Scenes for the final test, the latest [default: 20%]
    #[arg(long = "final", value_name = "N")]
    last: Option<u32>,
    /// An exception, such as 12=unused
    #[arg(long, value_name = "SCENE=ROLE", value_parser = scene_and_role)]
    role: Vec<(u32, SceneRole)>,
    /// The most blocks that the lab may open [default: as before, at first 20]
    #[arg(long, value_name = "N")]
    most_blocks: Option<u32>,
    /// Cases in one development run [default: as before, at first 24]
    #[arg(long, value_name = "N")]
    development_cases: Option<u32>,
    /// Cases in the final test [default: as before, at first 60]
    #[arg(long, value_name = "N")]
    final_cases: Option<u32>,
    /// Scenes less than so many hours apart are one event cluster [default: as before, at first
    /// none]
    #[arg(long, value_name = "N")]
    cluster_hours: Option<u32>,
}

impl Shares {
    pub fn applied_to(self, before: &Allocation) -> Allocation {
        Allocation {
            evidence: self.evidence,
            development: self.development,
            blocks: self.blocks,
            last: self.last,
            roles: self.role.into_iter().collect(),
            most_blocks: self.most_blocks.unwrap_or(before.most_blocks),
            development_cases: self.development_cases.unwrap_or(before.development_cases),
            final_cases: self.final_cases.unwrap_or(before.final_cases),
            cluster_hours: self.cluster_hours.or(before.cluster_hours),
        }
    }
}

fn scene_and_role(text: &str) -> std::result::Result<(u32, SceneRole), String> {
    let malformed = || tr!("cli-lab-exception");
    let (scene, role) = text.split_once('=').ok_or_else(malformed)?;
    let scene = scene.trim().parse().map_err(|_| malformed())?;
    let role = values::named(SceneRole::ALL, role.trim()).ok_or_else(malformed)?;
    Ok((scene, role))
}
