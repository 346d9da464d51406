//! `sealbook persona cases`, and the flags that say how to read a chat.

use std::path::PathBuf;

use sealbook_core::view::chat_listing::Listing;
use sealbook_core::{Result, Source};
use sealbook_import::chat::{Chat, ChatOptions, ContextPolicy, DateOrder, parse_utc_offset};
use sealbook_ledger::bad_input;
use sealbook_messages::{excerpt, tr};

use crate::{files, terminal};

const CASES_SHOWN: usize = 20;

#[derive(clap::Args)]
pub struct CasesArguments {
    #[command(flatten)]
    chat: ChatArguments,
    /// Print every case as JSON
    #[arg(long)]
    json: bool,
}

impl CasesArguments {
    pub fn run(self) -> Result<()> {
        let ChatInput {
            files,
            speaker,
            options,
            policy,
        } = self.chat.read()?;
        let chat = Chat::read(&files, &options)?;
        drop(files);
        terminal::notes(&chat.notes);
        let speaker = chat.speaker(&speaker)?;
        let scenes =
            terminal::with_progress(|progress| chat.into_scenes(&speaker, &policy, progress))?;
        let listing = Listing::new(&scenes, &speaker, &policy);
        if self.json {
            return terminal::print_json(&listing);
        }
        terminal::print(&format!(
            "{}\n\n{}",
            listing.summary(),
            terminal::table(&listing.table(CASES_SHOWN))
        ))?;
        match listing.case_count().saturating_sub(CASES_SHOWN) {
            0 => Ok(()),
            more => terminal::print(&tr!("chat-more-cases", count = more)),
        }
    }
}

#[derive(clap::Args)]
pub struct ChatArguments {
    /// Exports of KakaoTalk, WhatsApp, Telegram or Slack, or tables of timestamp, speaker and text
    #[arg(value_name = "CHAT", required = true)]
    files: Vec<PathBuf>,
    /// Whose messages are to be predicted
    #[arg(long, value_name = "NAME")]
    speaker: String,
    /// The most tokens in a context; its oldest messages are dropped until it fits
    #[arg(long, value_name = "N", default_value_t = ContextPolicy::default().max_tokens)]
    max_tokens: u32,
    /// A longer silence starts a new scene
    #[arg(long, value_name = "N", default_value_t = ContextPolicy::default().gap_seconds)]
    gap_seconds: u32,
    /// A text at most so long after the speaker's last is part of the same reply
    #[arg(long, value_name = "N", default_value_t = ContextPolicy::default().burst_seconds)]
    burst_seconds: u32,
    /// The order of day, month and year, where the dates do not show it
    #[arg(long, value_enum, value_name = "ORDER", ignore_case = true)]
    date_order: Option<Order>,
    /// The files' encoding, such as euc-kr, if it is not UTF-8
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
    /// The chat's time zone, such as +09:00; times that state another are moved to it
    #[arg(long, value_name = "OFFSET", allow_hyphen_values = true)]
    utc_offset: Option<String>,
    /// Show a speaker under another name
    #[arg(long, value_name = "NAME=ALIAS")]
    pseudonym: Vec<String>,
    /// Call everyone without a pseudonym Speaker 1, Speaker 2 and so on
    #[arg(long)]
    hide_names: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Order {
    Dmy,
    Mdy,
    Ymd,
}

/// A chat's files, and how to read and cut them.
pub struct ChatInput {
    pub files: Vec<Source>,
    /// As the user typed it.
    pub speaker: String,
    pub options: ChatOptions,
    pub policy: ContextPolicy,
}

impl ChatArguments {
    pub fn read(&self) -> Result<ChatInput> {
        let pseudonym = |pair: &String| match pair.rsplit_once('=') {
            Some((name, alias)) => Ok((name.to_owned(), alias.to_owned())),
            None => Err(bad_input!("chat-pseudonym-form", value = excerpt(pair, 60))),
        };
        let options = ChatOptions {
            encoding: self.encoding.clone(),
            date_order: self.date_order.map(|order| match order {
                Order::Dmy => DateOrder::Dmy,
                Order::Mdy => DateOrder::Mdy,
                Order::Ymd => DateOrder::Ymd,
            }),
            utc_offset_minutes: self
                .utc_offset
                .as_deref()
                .map(parse_utc_offset)
                .transpose()?,
            pseudonyms: self
                .pseudonym
                .iter()
                .map(pseudonym)
                .collect::<Result<_>>()?,
            hides_names: self.hide_names,
        };
        let policy = ContextPolicy {
            max_tokens: self.max_tokens,
            gap_seconds: self.gap_seconds,
            burst_seconds: self.burst_seconds,
            ..ContextPolicy::default()
        };
        Ok(ChatInput {
            files: files::read_all(&self.files)?,
            speaker: self.speaker.clone(),
            options,
            policy,
        })
    }
}
