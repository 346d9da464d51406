//! `sealbook persona`: each subcommand takes one step of a lab, does what follows by itself, and
//! says what comes next.

mod arguments;
mod cases;
mod reading;

use std::path::Path;

pub use arguments::{PersonaCommand, one_of};
pub use reading::status;
use sealbook_core::lab_view::Action;
use sealbook_core::{Result, lab_view};
use sealbook_ledger::refused;
use sealbook_study::persona::{
    ChatImport, LabStep, Protocol, Purge, RuleEdit, RunPurpose, Wording, example,
};
use sealbook_study::run::RunState;
use sealbook_study::study::{Command, Export, Study};

use self::arguments::LabSettingsArguments;
use self::cases::ChatArguments;
use crate::study::{Calls, Folder, Trying, ask_again, carry_on, endpoints, perform};
use crate::{files, outputs, terminal};

impl PersonaCommand {
    pub fn run(self) -> Result<()> {
        let view = |dir: &Path| lab_view::lab_view(&Folder::read(dir)?);
        let (dir, step) = match self {
            Self::Cases(cases) => return cases.run(),
            Self::Select { file, form, chart } => {
                return form.show(
                    &sealbook_core::lab_view::selection_file::select_from(&files::read(&file)?)?,
                    chart.as_ref(),
                );
            }
            Self::Example { out } => return write_example(&out),
            Self::Init {
                dir,
                chat,
                settings,
                trying,
            } => {
                return import(
                    &dir,
                    &chat,
                    Some((settings.applied_to(Protocol::default())?, trying)),
                );
            }
            Self::Add { dir, chat } => return import(&dir, &chat, None),
            Self::Status { dir, json } => return status(&Folder::read(&dir)?, json),
            Self::Show(show) => return show.run(),
            Self::Look(calls) => return first_look(&calls),
            Self::Call(calls) => return call(&calls),
            Self::Retry(calls) => return retry(&calls),
            Self::Accept { dir } => return in_lab(&dir, accept),
            Self::Packets(packets) => return packets.run(),
            Self::Ratings { dir, returns } => {
                return in_lab(&dir, |folder| {
                    perform(folder, None, &Command::AddRatings, &returns).map(drop)
                });
            }
            Self::Go { dir } => return in_lab(&dir, |_| Ok(())),
            Self::Logs {
                dir,
                out,
                with_private,
            } => return write_logs(&dir, &out, with_private),
            Self::Settings { dir, settings } if settings == LabSettingsArguments::default() => {
                return terminal::print(&view(&dir)?.protocol.to_toml());
            }
            Self::Rules { dir, file: None } => {
                return terminal::print(&Wording::to_toml(
                    &view(&dir)?
                        .rules
                        .into_iter()
                        .map(|rule| rule.wording)
                        .collect::<Vec<_>>(),
                ));
            }
            Self::Candidates { dir, file: None } => {
                return terminal::print(&RuleEdit::to_toml(&view(&dir)?.candidates));
            }
            Self::Deploy { dir } => {
                take(&mut Folder::open(&dir)?, LabStep::Deploy)?;
                return terminal::print(&view(&dir)?.profile);
            }
            Self::Settings { dir, settings } => (
                dir.clone(),
                LabStep::Settings(settings.applied_to(view(&dir)?.protocol)?.into()),
            ),
            Self::Allocate { dir, shares } => (
                dir.clone(),
                LabStep::Allocate(shares.applied_to(&view(&dir)?.allocation)),
            ),
            Self::Draft { dir } | Self::Propose { dir } => (dir, LabStep::Consult),
            Self::Rules {
                dir,
                file: Some(file),
            } => (
                dir,
                LabStep::Seed(Wording::from_toml(&files::read(&file)?)?),
            ),
            Self::Candidates {
                dir,
                file: Some(file),
            } => (
                dir,
                LabStep::Candidates(RuleEdit::from_toml(&files::read(&file)?)?),
            ),
            Self::Rewrite { dir, file } => (
                dir,
                LabStep::Rewrite(Wording::from_toml(&files::read(&file)?)?),
            ),
            Self::Freeze {
                dir,
                attest,
                trying,
            } => {
                let step = LabStep::Freeze {
                    attested_by: attest,
                };
                return in_lab(&dir, |folder| {
                    trying.check(
                        &folder.book,
                        None,
                        &Command::Persona(step.clone()),
                        &Default::default(),
                    )?;
                    take(folder, step)
                });
            }
            Self::Panel {
                dir,
                diagnosis,
                focus,
            } => (
                dir,
                LabStep::Panel {
                    focus: focus.as_deref().map(key),
                    diagnosis,
                },
            ),
            Self::Develop { dir } => (dir, LabStep::Start(RunPurpose::Development)),
            Self::Screen { dir } => (dir, LabStep::Start(RunPurpose::Screen)),
            Self::Compare { dir } => (dir, LabStep::Start(RunPurpose::Compare)),
            Self::Rerate { dir } => (dir, LabStep::Start(RunPurpose::Rerate)),
            Self::Stability { dir } => (dir, LabStep::Start(RunPurpose::Stability)),
            Self::Block { dir } => (dir, LabStep::Start(RunPurpose::Block)),
            Self::Final { dir } => (dir, LabStep::Start(RunPurpose::Final)),
            Self::Repanel { dir } => (dir, LabStep::Repanel),
            Self::Reveal { dir } => (dir, LabStep::Reveal),
            Self::Track { dir } => (dir, LabStep::Track),
            Self::Promote { dir } => (dir, LabStep::Promote),
            Self::Diagnose {
                dir,
                finding,
                reasoning,
            } => (dir, LabStep::Diagnose { finding, reasoning }),
            Self::Context { dir, max_tokens } => (
                dir,
                LabStep::Context {
                    max_tokens,
                    kept: Default::default(),
                },
            ),
            Self::Tag { dir, case, tag } => (
                dir,
                LabStep::Tag {
                    case,
                    tag: key(&tag),
                },
            ),
            Self::Mark { dir, case, lack } => (dir, LabStep::Mark { case, lack }),
            Self::Grade { dir, rule, status } => (dir, LabStep::Grade { rule, status }),
            Self::Purge {
                dir,
                owner,
                procedure,
                from,
                to,
            } => {
                let usual = view(&dir)?.purge;
                let from = from.unwrap_or(usual.from);
                let to = to.unwrap_or(usual.to);
                (
                    dir,
                    LabStep::Purge(Purge {
                        procedure: procedure.unwrap_or(usual.procedure),
                        owner,
                        from,
                        to,
                        sharing: vec![],
                    }),
                )
            }
        };
        in_lab(&dir, |folder| take(folder, step))
    }
}

fn key(typed: &str) -> String {
    typed.trim().to_lowercase().replace([' ', '-'], "_")
}

fn in_lab(dir: &Path, work: impl FnOnce(&mut Folder) -> Result<()>) -> Result<()> {
    let mut folder = Folder::open(dir)?;
    carry_on(&mut folder)?;
    work(&mut folder)?;
    status(&folder.book, false)
}

fn take(folder: &mut Folder, step: LabStep) -> Result<()> {
    let typed = if let LabStep::Settings(protocol) = &step {
        protocol.endpoints()
    } else {
        Default::default()
    };
    // An address that came with somebody else's study is not confirmed by changing another setting.
    let known = lab_view::lab_view(&folder.book)
        .ok()
        .filter(|_| !typed.is_empty())
        .map(|view| view.protocol.endpoints())
        .unwrap_or_default();
    perform(folder, None, &Command::Persona(step), &[])?;
    endpoints::confirm(&folder.book, &typed - &known);
    Ok(())
}

/// With a protocol, it starts the lab.
fn import(dir: &Path, chat: &ChatArguments, start: Option<(Protocol, Trying)>) -> Result<()> {
    let (protocol, trying) = start.unzip();
    let (files, person, options, policy) = chat.read()?;
    let typed = protocol.iter().flat_map(Protocol::endpoints).collect();
    let command = Command::ImportChat(
        ChatImport {
            person,
            options,
            policy,
            protocol: protocol.unwrap_or_default(),
        }
        .into(),
    );
    let mut folder = match trying {
        Some(trying) => {
            trying.check(&Study::default(), None, &command, &typed)?;
            Folder::create(dir)?
        }
        None => Folder::open(dir)?,
    };
    let outcome = terminal::with_host(|host| folder.book.perform(None, &command, &files, host))?;
    folder.store(&outcome.addition)?;
    terminal::notes(outcome.notes);
    endpoints::confirm(&folder.book, typed);
    status(&folder.book, false)
}

fn next_action(folder: &Folder) -> Result<Option<Action>> {
    Ok(lab_view::lab_view(&folder.book)?
        .offers
        .into_iter()
        .next()
        .map(|offer| offer.action))
}

/// Makes calls until the lab needs something else, or `--limit` has left some of a job undone.
fn make_calls(folder: &mut Folder, calls: &Calls) -> Result<()> {
    let mut done = None;
    while let Some(Action::Call(run, work)) =
        next_action(folder)?.filter(|action| Some(action) != done.as_ref())
    {
        calls.make(folder, run, work)?;
        done = Some(Action::Call(run, work));
    }
    Ok(())
}

fn call(calls: &Calls) -> Result<()> {
    let mut folder = Folder::open(&calls.target.dir)?;
    carry_on(&mut folder)?;
    match next_action(&folder)? {
        Some(Action::Call(_, work)) if calls.dry_run => {
            drop(folder);
            calls.run(work)
        }
        Some(Action::Call(..)) => {
            make_calls(&mut folder, calls).and_then(|()| status(&folder.book, false))
        }
        _ => Err(refused!("cli-lab-no-calls")),
    }
}

fn retry(calls: &Calls) -> Result<()> {
    if calls.dry_run {
        return crate::study::retry(calls);
    }
    in_lab(&calls.target.dir, |folder| {
        let id = folder.book.run(None)?.id;
        ask_again(folder, id, calls)?;
        if calls.is_limited() {
            Ok(())
        } else {
            make_calls(folder, calls)
        }
    })
}

fn accept(folder: &mut Folder) -> Result<()> {
    let offers = lab_view::lab_view(&folder.book)?.offers;
    if !offers
        .iter()
        .any(|offer| matches!(offer.action, Action::AskAgain(_)))
    {
        return Err(refused!("lab-not-paused"));
    }
    let command = match folder.book.run(None)?.state {
        RunState::Frozen => Command::Seal,
        _ => Command::Evaluate {
            missing_reason: None,
        },
    };
    perform(folder, None, &command, &[]).map(drop)
}

/// Takes up wherever an earlier attempt stopped.
fn first_look(calls: &Calls) -> Result<()> {
    let mut folder = Folder::open(&calls.target.dir)?;
    if calls.dry_run {
        return status(&folder.book, false);
    }
    carry_on(&mut folder)?;
    let view = lab_view::lab_view(&folder.book)?;
    let open_look = view
        .runs
        .last()
        .filter(|run| run.purpose == Some(RunPurpose::FirstLook));
    let is_broken = open_look.is_some()
        && view
            .offers
            .iter()
            .any(|offer| matches!(offer.action, Action::AskAgain(_)));
    let is_calling = is_broken || matches!(next_action(&folder)?, Some(Action::Call(..)));
    calls.check_reach(&folder.book, &folder.book.first_look_endpoints())?;
    if is_broken {
        let id = folder.book.run(None)?.id;
        ask_again(&mut folder, id, calls)?;
    }
    if !view.is_allocated {
        take(&mut folder, LabStep::Allocate(view.allocation))?;
    }
    if view.rules.is_empty() && !is_calling {
        take(&mut folder, LabStep::Consult)?;
    }
    make_calls(&mut folder, calls)?;
    if !is_calling || view.rules.is_empty() {
        take(&mut folder, LabStep::Start(RunPurpose::FirstLook))?;
        make_calls(&mut folder, calls)?;
    }
    if let Ok(cards) = lab_view::cards(&folder.book, folder.book.run(None)?.id) {
        reading::print_cards(&cards)?;
    }
    status(&folder.book, false)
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
    let book = terminal::with_host(example::build)?;
    files.push((
        out.join("bundle.json"),
        book.export(Export::Bundle {
            with_private: false,
        })
        .into_bytes(),
    ));
    outputs::write_all_and_say(&files)
}
