//! `sealbook review`.

use std::path::PathBuf;

use sealbook_core::research_view::ResearchTopic;
use sealbook_core::{Result, research_view};
use sealbook_messages::tr;
use sealbook_study::research::{Ask, AskTask, ResearchStep, Review};
use sealbook_study::run::model::Caller;
use sealbook_study::run::rating::RaterPage;
use sealbook_study::study;

use super::{show, take, unattended};
use crate::blocks::OutputArguments;
use crate::study::{CallArguments, Folder, Target, endpoints, perform};
use crate::{files, outputs, terminal};

#[derive(clap::Subcommand)]
pub enum ReviewCommand {
    /// Write a packet with the run's record and the review form
    Packet {
        #[command(flatten)]
        target: Target,
        #[arg(long, value_name = "NAME")]
        reviewer: String,
        #[arg(long, value_name = "FOLDER")]
        out: PathBuf,
        /// The built rater's page (dist/rater.html), to write an HTML packet that opens by itself
        #[arg(long, value_name = "FILE.html")]
        page: Option<PathBuf>,
    },
    /// Take in reviewers' returns
    Add {
        dir: PathBuf,
        #[arg(required = true)]
        returns: Vec<PathBuf>,
    },
    /// Record a review that a person gave in another way
    Write {
        #[command(flatten)]
        target: Target,
        #[arg(long, value_name = "NAME")]
        reviewer: String,
        /// Soundness, presentation, significance and originality (1-4), overall (1-6) and
        /// confidence (1-5)
        #[arg(long, value_name = "S,P,S,O,OVERALL,C", value_parser = six_scores)]
        scores: [u32; 6],
        /// Each cites what it rests on, as [event:12] or [result:RUN:METRIC]
        #[arg(long, required = true, value_name = "TEXT")]
        comment: Vec<String>,
    },
    /// Have a model review the run's record, in a fresh context
    Ask {
        #[command(flatten)]
        target: Target,
        #[arg(long, value_name = "NAME")]
        model: String,
        /// The address that /chat/completions follows
        #[arg(long, value_name = "URL")]
        url: String,
        /// It sums up the other reviews
        #[arg(long)]
        chair: bool,
        #[command(flatten)]
        reach: CallArguments,
    },
    /// The run's reviews
    Show {
        #[command(flatten)]
        target: Target,
        /// What a reviewer is given, instead
        #[arg(long, conflicts_with = "json")]
        record: bool,
        #[command(flatten)]
        form: OutputArguments,
    },
}

fn six_scores(text: &str) -> std::result::Result<[u32; 6], String> {
    let scores: Option<Vec<u32>> = text
        .split(',')
        .map(|score| score.trim().parse().ok())
        .collect();
    scores
        .and_then(|scores| scores.try_into().ok())
        .ok_or_else(|| tr!("review-six-scores"))
}

impl ReviewCommand {
    pub fn run(self) -> Result<()> {
        let open = |Target { dir, run }: &Target| {
            let folder = Folder::open(dir)?;
            Ok((folder.book.run(*run)?.id, folder))
        };
        let (run, folder) = match self {
            Self::Show {
                target,
                record,
                form,
            } => {
                let book = Folder::read(&target.dir)?;
                let run = book.run(target.run)?.id;
                return show(
                    &book,
                    if record {
                        ResearchTopic::ReviewBrief(run)
                    } else {
                        ResearchTopic::Reviews(run)
                    },
                    &form,
                )
                .map(drop);
            }
            Self::Packet {
                target,
                reviewer,
                out,
                page,
            } => {
                let page = page
                    .map(|path| RaterPage::read(&files::read(&path)?))
                    .transpose()?;
                let (run, mut folder) = open(&target)?;
                let seq = folder.book.events().len();
                take(
                    &mut folder,
                    ResearchStep::Invite {
                        run,
                        reviewer,
                        packet: String::new(),
                    },
                )?;
                let (name, text) =
                    research_view::review_packet(&folder.book, seq)?.to_file(page.as_ref());
                return outputs::write_and_say(&out.join(name), &text);
            }
            Self::Add { dir, returns } => {
                let mut folder = Folder::open(&dir)?;
                for path in returns {
                    perform(
                        &mut folder,
                        None,
                        &study::Command::AddReview,
                        std::slice::from_ref(&path),
                    )?;
                    terminal::print(&tr!("review-added", file = path.display().to_string()))?;
                }
                return Ok(());
            }
            Self::Write {
                target,
                reviewer,
                scores,
                comment,
            } => {
                let (run, mut folder) = open(&target)?;
                take(
                    &mut folder,
                    ResearchStep::Review(
                        Review::new(run, reviewer, scores, &comment.join("\n")).into(),
                    ),
                )?;
                (run, folder)
            }
            Self::Ask {
                target,
                model,
                url,
                chair,
                reach,
            } => {
                let (run, mut folder) = open(&target)?;
                let task = if chair {
                    AskTask::Chair(run)
                } else {
                    AskTask::Review(run)
                };
                let question = Ask::step(
                    task,
                    Caller {
                        endpoint: url.clone(),
                        model,
                        ..Caller::default()
                    },
                );
                folder
                    .book
                    .rehearse(None, &study::Command::Research(question.clone()), &[])?;
                endpoints::confirm(&folder.book, [url]);
                unattended::ask(&mut folder, question, &reach)?;
                (run, folder)
            }
        };
        show(
            &folder.book,
            ResearchTopic::Reviews(run),
            &OutputArguments::default(),
        )
        .map(drop)
    }
}
