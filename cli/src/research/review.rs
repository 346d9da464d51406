//! `sealbook review`: asking for reviews of an evaluated run, and taking them in.

use std::path::{Path, PathBuf};

use sealbook_core::research_view::ResearchTopic;
use sealbook_core::{Result, research_view};
use sealbook_messages::tr;
use sealbook_study::research::{Ask, AskTask, ResearchStep, Review};
use sealbook_study::run::model::Caller;
use sealbook_study::study::Command;

use super::{show, take, unattended};
use crate::blocks::OutputArguments;
use crate::folder::Folder;
use crate::site::{PageArguments, PageChoice};
use crate::study::{CallArguments, Target, endpoints, perform};
use crate::{outputs, terminal};

#[derive(clap::Subcommand)]
pub enum ReviewCommand {
    /// Write a packet with the run's record and the review form
    Packet {
        #[command(flatten)]
        target: Target,
        /// The reviewer's name
        #[arg(long, value_name = "NAME")]
        reviewer: String,
        /// The folder to write the packet into
        #[arg(long, value_name = "FOLDER")]
        out: PathBuf,
        #[command(flatten)]
        page: PageArguments,
    },
    /// Take in reviewers' returns
    Add {
        /// The study's folder
        dir: PathBuf,
        /// The files that reviewers sent back
        #[arg(required = true)]
        returns: Vec<PathBuf>,
    },
    /// Record a review that a person gave in another way
    Write {
        #[command(flatten)]
        target: Target,
        /// The reviewer's name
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
        /// The model that reviews
        #[arg(long, value_name = "NAME")]
        model: String,
        /// The address that /chat/completions follows
        #[arg(long, value_name = "URL")]
        url: String,
        /// It sums up the other reviews
        #[arg(long)]
        chair: bool,
        #[command(flatten)]
        calls: CallArguments,
    },
    /// The run's reviews
    Show {
        #[command(flatten)]
        target: Target,
        /// What a reviewer is given, instead
        #[arg(long, conflicts_with = "json")]
        record: bool,
        #[command(flatten)]
        printing: OutputArguments,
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
        match self {
            Self::Packet {
                target,
                reviewer,
                out,
                page,
            } => write_packet(&target, reviewer, &out, &page.choice()),
            Self::Add { dir, returns } => add_returns(&dir, &returns),
            Self::Write {
                target,
                reviewer,
                scores,
                comment,
            } => record(&target, reviewer, scores, &comment),
            Self::Ask {
                target,
                model,
                url,
                chair,
                calls,
            } => ask_model(&target, model, url, chair, &calls),
            Self::Show {
                target,
                record,
                printing,
            } => show_run(&target, record, &printing),
        }
    }
}

fn write_packet(target: &Target, reviewer: String, out: &Path, page: &PageChoice) -> Result<()> {
    let (page, page_note) = page.read()?;
    let mut folder = Folder::open(&target.dir)?;
    let run = folder.study.run(target.run)?.id;

    let invite_event = folder.study.events().len();
    let invite = ResearchStep::Invite {
        run,
        reviewer,
        packet: String::new(),
    };
    take(&mut folder, invite)?;

    let packet = research_view::review_packet(&folder.study, invite_event)?;
    let (name, text) = packet.to_file(page.as_ref());
    terminal::notes(page_note);
    outputs::write_and_say(&out.join(name), &text)
}

fn add_returns(dir: &Path, returns: &[PathBuf]) -> Result<()> {
    let mut folder = Folder::open(dir)?;
    for path in returns {
        let paths = std::slice::from_ref(path);
        perform(&mut folder, None, &Command::AddReview, paths)?;
        terminal::print(&tr!("review-added", file = path.display().to_string()))?;
    }
    Ok(())
}

fn record(target: &Target, reviewer: String, scores: [u32; 6], comments: &[String]) -> Result<()> {
    let mut folder = Folder::open(&target.dir)?;
    let run = folder.study.run(target.run)?.id;
    let review = Review::new(run, reviewer, scores, &comments.join("\n"));
    take(&mut folder, ResearchStep::Review(review.into()))?;
    show_reviews(&folder, run)
}

fn ask_model(
    target: &Target,
    model: String,
    url: String,
    is_chair: bool,
    calls: &CallArguments,
) -> Result<()> {
    let mut folder = Folder::open(&target.dir)?;
    let run = folder.study.run(target.run)?.id;
    let task = if is_chair {
        AskTask::Chair(run)
    } else {
        AskTask::Review(run)
    };
    let caller = Caller {
        endpoint: url.clone(),
        model,
        ..Caller::default()
    };
    let question = Ask::step(task, caller);

    let command = Command::Research(question.clone());
    folder.study.rehearse(None, &command, &[])?;
    endpoints::confirm(&folder.study, [url]);
    unattended::ask(&mut folder, question, calls)?;
    show_reviews(&folder, run)
}

fn show_run(target: &Target, shows_record: bool, printing: &OutputArguments) -> Result<()> {
    let study = Folder::read(&target.dir)?;
    let run = study.run(target.run)?.id;
    let topic = if shows_record {
        ResearchTopic::ReviewBrief(run)
    } else {
        ResearchTopic::Reviews(run)
    };
    show(&study, topic, printing).map(drop)
}

fn show_reviews(folder: &Folder, run: u32) -> Result<()> {
    let printing = OutputArguments::default();
    show(&folder.study, ResearchTopic::Reviews(run), &printing).map(drop)
}
