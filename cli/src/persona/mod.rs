//! `sealbook persona`: each subcommand takes one step of a lab, does what follows by itself, and
//! says what comes next.

mod arguments;
mod calls;
mod cases;
mod reading;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

pub use arguments::PersonaCommand;
use sealbook_core::lab_view::{LabView, selection_file};
use sealbook_core::wording::sentences;
use sealbook_core::{Result, Source, lab_example as example, lab_view, templates};
use sealbook_study::persona::{
    ChatImport, LabStep, Protocol, Purge, RuleEdit, RunPurpose, Wording,
};
use sealbook_study::study::{Command, Export, Study};

use self::arguments::{LabSettingsArguments, PurgeArguments, Shares};
use self::calls::{accept, call, first_look, retry};
use self::cases::ChatArguments;
use crate::blocks::OutputArguments;
use crate::folder::Folder;
use crate::study::{ProbeArguments, carry_on, endpoints, lab_status, perform};
use crate::{files, outputs, terminal};

impl PersonaCommand {
    /// Hands each subcommand to the function that carries it out.
    pub fn run(self) -> Result<()> {
        match self {
            Self::Cases(cases) => cases.run(),
            Self::Select {
                file,
                printing,
                chart,
            } => select(&file, &printing, chart.as_ref()),
            Self::Example { out } => write_example(&out),
            Self::Init {
                dir,
                chat,
                settings,
                probe,
            } => init(&dir, &chat, &settings, &probe),
            Self::Add { dir, chat } => add_chat(&dir, &chat),
            Self::Status { dir, json } => lab_status::show(&Folder::read(&dir)?, json),
            Self::Show(show) => show.run(),
            Self::Settings { dir, settings } => change_or_print_settings(&dir, &settings),
            Self::Allocate { dir, shares } => allocate(&dir, shares),
            Self::Look(calls) => first_look(&calls),
            Self::Draft { dir } | Self::Propose { dir } => take_step(&dir, LabStep::Consult),
            Self::Rules { dir, file } => set_or_print_rules(&dir, file.as_deref()),
            Self::Freeze { dir, attest, probe } => freeze(&dir, attest, &probe),
            Self::Develop { dir } => start_run(&dir, RunPurpose::Development),
            Self::Call(calls) => call(&calls),
            Self::Retry(calls) => retry(&calls),
            Self::Accept { dir } => in_lab(&dir, accept),
            Self::Packets(packets) => packets.run(),
            Self::Ratings { dir, returns } => add_ratings(&dir, &returns),
            Self::Panel {
                dir,
                diagnosis,
                focus,
            } => freeze_panel(&dir, diagnosis, focus.as_deref()),
            Self::Candidates { dir, file } => set_or_print_candidates(&dir, file.as_deref()),
            Self::Screen { dir } => start_run(&dir, RunPurpose::Screen),
            Self::Compare { dir } => start_run(&dir, RunPurpose::Compare),
            Self::Rerate { dir } => start_run(&dir, RunPurpose::Rerate),
            Self::Repanel { dir } => take_step(&dir, LabStep::Repanel),
            Self::Stability { dir } => start_run(&dir, RunPurpose::Stability),
            Self::Block { dir } => start_run(&dir, RunPurpose::Block),
            Self::Reveal { dir } => take_step(&dir, LabStep::Reveal),
            Self::Track { dir } => take_step(&dir, LabStep::Track),
            Self::Diagnose {
                dir,
                finding,
                reasoning,
            } => take_step(&dir, LabStep::Diagnose { finding, reasoning }),
            Self::Context { dir, max_tokens } => try_context(&dir, max_tokens),
            Self::Rewrite { dir, file } => take_step(&dir, LabStep::Rewrite(read_rules(&file)?)),
            Self::Promote { dir } => take_step(&dir, LabStep::Promote),
            Self::Tag { dir, case, tag } => tag_case(&dir, case, &tag),
            Self::Mark { dir, case, lack } => take_step(&dir, LabStep::Mark { case, lack }),
            Self::Grade { dir, rule, status } => take_step(&dir, LabStep::Grade { rule, status }),
            Self::Purge(arguments) => purge(arguments),
            Self::Final { dir } => start_run(&dir, RunPurpose::Final),
            Self::Deploy { dir } => deploy(&dir),
            Self::Go { dir } => in_lab(&dir, |_| Ok(())),
            Self::Logs {
                dir,
                out,
                with_private,
            } => write_logs(&dir, &out, with_private),
        }
    }
}

fn select(file: &Path, printing: &OutputArguments, chart: Option<&PathBuf>) -> Result<()> {
    let explanation = selection_file::select_from(&files::read(file)?)?;
    printing.show(&explanation, chart)
}

fn init(
    dir: &Path,
    chat: &ChatArguments,
    settings: &LabSettingsArguments,
    probe: &ProbeArguments,
) -> Result<()> {
    let protocol = settings.applied_to(templates::protocol())?;
    let typed = protocol.endpoints();
    let (command, files) = import_command(chat, protocol)?;
    probe.check(&Study::default(), None, &command, &typed)?;
    import(Folder::create(dir)?, &command, &files, typed)
}

/// A later export goes by the lab's own protocol.
fn add_chat(dir: &Path, chat: &ChatArguments) -> Result<()> {
    let (command, files) = import_command(chat, Protocol::default())?;
    import(Folder::open(dir)?, &command, &files, BTreeSet::new())
}

fn change_or_print_settings(dir: &Path, settings: &LabSettingsArguments) -> Result<()> {
    let protocol = read_view(dir)?.protocol;
    if *settings == LabSettingsArguments::default() {
        return terminal::print(&protocol.to_toml());
    }
    take_step(
        dir,
        LabStep::Settings(settings.applied_to(protocol)?.into()),
    )
}

fn allocate(dir: &Path, shares: Shares) -> Result<()> {
    let allocation = shares.applied_to(&read_view(dir)?.allocation);
    take_step(dir, LabStep::Allocate(allocation))
}

fn set_or_print_rules(dir: &Path, file: Option<&Path>) -> Result<()> {
    if let Some(file) = file {
        return take_step(dir, LabStep::Seed(read_rules(file)?));
    }
    let rules = read_view(dir)?.rules;
    let wordings: Vec<_> = rules.into_iter().map(|rule| rule.wording).collect();
    terminal::print(&Wording::to_toml(&wordings))
}

fn freeze(dir: &Path, attested_by: String, probe: &ProbeArguments) -> Result<()> {
    let step = LabStep::Freeze { attested_by };
    let command = Command::Persona(step.clone());
    in_lab(dir, |folder| {
        probe.check(&folder.study, None, &command, &Default::default())?;
        take(folder, step)
    })
}

fn add_ratings(dir: &Path, returns: &[PathBuf]) -> Result<()> {
    in_lab(dir, |folder| {
        perform(folder, None, &Command::AddRatings, returns).map(drop)
    })
}

fn freeze_panel(dir: &Path, diagnosis: String, focus: Option<&str>) -> Result<()> {
    let focus = focus.map(snake_case);
    take_step(dir, LabStep::Panel { focus, diagnosis })
}

fn set_or_print_candidates(dir: &Path, file: Option<&Path>) -> Result<()> {
    let Some(file) = file else {
        return terminal::print(&RuleEdit::to_toml(&read_view(dir)?.candidates));
    };
    let edits = RuleEdit::from_toml(&files::read(file)?)?;
    take_step(dir, LabStep::Candidates(edits))
}

fn try_context(dir: &Path, max_tokens: u32) -> Result<()> {
    let kept = Default::default();
    take_step(dir, LabStep::Context { max_tokens, kept })
}

fn tag_case(dir: &Path, case: String, tag: &str) -> Result<()> {
    let tag = snake_case(tag);
    take_step(dir, LabStep::Tag { case, tag })
}

fn purge(arguments: PurgeArguments) -> Result<()> {
    let usual = read_view(&arguments.dir)?.purge;
    let purge = Purge {
        procedure: arguments.procedure.unwrap_or(usual.procedure),
        owner: arguments.owner,
        from: arguments.from.unwrap_or(usual.from),
        to: arguments.to.unwrap_or(usual.to),
        sharing: vec![],
    };
    take_step(&arguments.dir, LabStep::Purge(purge))
}

fn deploy(dir: &Path) -> Result<()> {
    take(&mut Folder::open(dir)?, LabStep::Deploy)?;
    terminal::print(&read_view(dir)?.profile)
}

fn start_run(dir: &Path, purpose: RunPurpose) -> Result<()> {
    take_step(dir, LabStep::Start(purpose))
}

fn take_step(dir: &Path, step: LabStep) -> Result<()> {
    in_lab(dir, |folder| take(folder, step))
}

fn read_view(dir: &Path) -> Result<LabView> {
    lab_view::lab_view(&Folder::read(dir)?)
}

fn read_rules(path: &Path) -> Result<Vec<Wording>> {
    Wording::from_toml(&files::read(path)?)
}

fn snake_case(typed: &str) -> String {
    typed.trim().to_lowercase().replace([' ', '-'], "_")
}

/// Opens the lab, catches up on the steps that need no decision, does `work`, and shows the status.
fn in_lab(dir: &Path, work: impl FnOnce(&mut Folder) -> Result<()>) -> Result<()> {
    let mut folder = Folder::open(dir)?;
    carry_on(&mut folder)?;
    work(&mut folder)?;
    lab_status::show(&folder.study, false)
}

fn take(folder: &mut Folder, step: LabStep) -> Result<()> {
    let mut typed = BTreeSet::new();
    if let LabStep::Settings(protocol) = &step {
        typed = protocol.endpoints();
        // An address that came with somebody else's study is not confirmed by changing another
        // setting.
        if let Ok(view) = lab_view::lab_view(&folder.study) {
            typed = &typed - &view.protocol.endpoints();
        }
    }
    perform(folder, None, &Command::Persona(step), &[])?;
    endpoints::confirm(&folder.study, typed);
    Ok(())
}

/// The command that imports a chat, with the chat's files.
fn import_command(chat: &ChatArguments, protocol: Protocol) -> Result<(Command, Vec<Source>)> {
    let input = chat.read()?;
    let import = ChatImport {
        person: input.speaker,
        options: input.options,
        policy: input.policy,
        protocol,
    };
    Ok((Command::ImportChat(import.into()), input.files))
}

/// `typed` are the addresses that the user has just given, which confirms them.
fn import(
    mut folder: Folder,
    command: &Command,
    files: &[Source],
    typed: BTreeSet<String>,
) -> Result<()> {
    let outcome = terminal::with_host(|host| folder.study.perform(None, command, files, host))?;
    folder.store(&outcome.addition)?;
    terminal::notes(sentences(&outcome.notes));
    endpoints::confirm(&folder.study, typed);
    lab_status::show(&folder.study, false)
}

fn write_logs(dir: &Path, out: &Path, with_private: bool) -> Result<()> {
    let logs = lab_view::logs(&Folder::read(dir)?, with_private)?;
    let files: Vec<_> = logs
        .iter()
        .map(|(stem, table)| (out.join(format!("{stem}.csv")), table.to_csv()))
        .collect();
    outputs::write_all_and_say(&files)
}

fn write_example(out: &Path) -> Result<()> {
    let mut files: Vec<_> = example::files()
        .into_iter()
        .map(|file| (out.join(&file.name), file.bytes.to_vec()))
        .collect();
    let study = terminal::with_host(example::build)?;
    let bundle = study.export(Export::Bundle {
        with_private: false,
    });
    files.push((out.join("bundle.json"), bundle.into_bytes()));
    outputs::write_all_and_say(&files)
}
