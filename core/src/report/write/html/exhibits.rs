//! Conversations, images and clips in an HTML report. It needs no script, and no other file.

use sealbook_ledger::MediaFiles;
use sealbook_media::{Extent, Media};
use sealbook_messages::code;
use sealbook_study::run::rating::{ShownTurn, TurnKind};

use super::text as html_text;
use crate::report::document::Exhibit;
use crate::results::turn_title;

/// Side by side.
pub(super) fn write(exhibits: &[Exhibit]) -> String {
    let columns: String = exhibits.iter().map(exhibit).collect();
    format!("<div class=\"exhibits\">{columns}</div>")
}

fn exhibit(exhibit: &Exhibit) -> String {
    let title = html_text(&exhibit.title);
    let mut html = format!("<div class=\"exhibit\"><h4>{title}</h4>\n");
    html += &words_and_media(&exhibit.content.text, &exhibit.media);
    for next in &exhibit.content.turns {
        html += &turn(next, &exhibit.media);
    }
    html + "</div>\n"
}

fn turn(turn: &ShownTurn, files: &MediaFiles) -> String {
    let kind = code(&turn.kind);
    let title = html_text(&turn_title(turn));
    let body = words_and_media(&turn.readable_text(), files);
    if matches!(turn.kind, TurnKind::User | TurnKind::Assistant) {
        format!("<div class=\"turn\" data-turn=\"{kind}\"><b>{title}</b>{body}</div>\n")
    } else {
        format!("<details data-turn=\"{kind}\"><summary>{title}</summary>{body}</details>\n")
    }
}

fn words_and_media(text: &str, files: &MediaFiles) -> String {
    let mut html = String::new();
    let mut start = 0;
    for (reference, media) in Media::find_in(text) {
        html += &words(&text[start..reference.start]);
        html += &embedded(&media, files);
        start = reference.end;
    }
    html + &words(&text[start..])
}

fn words(text: &str) -> String {
    if text.trim().is_empty() {
        return String::new();
    }
    format!("<p dir=\"auto\">{}</p>", html_text(text.trim()))
}

/// An image grows while it has the focus.
fn embedded(media: &Media, files: &MediaFiles) -> String {
    let Ok(address) = media.data_address(files) else {
        return words(&media.describe());
    };
    let label = html_text(&media.describe());
    match media.extent {
        Extent::Pixels { .. } => format!("<img src=\"{address}\" alt=\"{label}\" tabindex=\"0\">"),
        Extent::Milliseconds(_) => {
            format!("<audio controls src=\"{address}\" aria-label=\"{label}\"></audio>")
        }
    }
}
