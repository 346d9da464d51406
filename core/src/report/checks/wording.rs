//! Puts the result of a report's check into words and JSON.

use sealbook_messages::{code, some_of, tr};
use serde_json::{Value, json};

use super::LISTED;
use super::anchors::AnchorFindings;
use super::anonymity::{AnonymityFindings, TextPlace};
use super::outcome::{CheckFindings, CheckStatus, ReportCheck};
use super::translation::TranslationFindings;
use super::venue::{VenueEvidence, VenueFindings};
use crate::checks::{Explanation, Titled};
use crate::report::write::MAIN_MARK;
use crate::view::TextTable;
use crate::wording::tone::{CheckLine, Tone};

impl ReportCheck {
    /// Puts the result into words. The label is `Bad` where the check fails, and `Unsure` where it
    /// is incomplete.
    pub fn explanation(&self) -> Explanation {
        let check = code(&self.name);
        let faults = self.findings.faults();
        let mut worded = match &self.findings {
            CheckFindings::Anchors(findings) => word_anchors(findings),
            CheckFindings::Anonymity(findings) => word_anonymity(findings),
            CheckFindings::Translations(Some(findings)) => word_translation(findings),
            CheckFindings::Translations(None) => WordedFindings {
                sentence: tr!("translation-none"),
                ..WordedFindings::default()
            },
            CheckFindings::Paper(findings) => word_venue(findings),
        };

        worded.lines.push(CheckLine {
            tone: Tone::of(Some(self.is_control_caught)),
            title: tr!(
                "scrutiny-control",
                caught = yes_or_no(self.is_control_caught)
            ),
            detail: tr!("scrutiny-planted", check = check),
        });
        if self.findings.is_cut_short() {
            worded.notes.push(tr!("scrutiny-listed", count = LISTED));
        }
        let mut tables = Vec::new();
        if let Some(table) = worded.table.filter(|table| !table.rows.is_empty()) {
            tables.push(Titled {
                stem: check.clone(),
                title: tr!("scrutiny-table", check = check),
                table,
            });
        }

        let tone = match self.status {
            CheckStatus::Pass => Tone::Good,
            CheckStatus::Incomplete => Tone::Unsure,
            CheckStatus::Fail => Tone::Bad,
        };
        let name = tr!("scrutiny-name", check = check);
        let label = tr!("scrutiny-label", name = name, status = code(&self.status));
        Explanation {
            label: Some((tone, label)),
            sentence: worded.sentence,
            checks: worded.lines,
            notes: worded.notes,
            tables,
            json: json!({
                "check": self.name,
                "status": self.status,
                "faults": faults,
                "control_caught": self.is_control_caught,
                "findings": worded.json,
            }),
            ..Explanation::default()
        }
    }
}

/// The parts of an explanation that differ by check.
#[derive(Default)]
struct WordedFindings {
    sentence: String,
    lines: Vec<CheckLine>,
    notes: Vec<String>,
    table: Option<TextTable>,
    json: Vec<Value>,
}

fn word_anchors(findings: &AnchorFindings) -> WordedFindings {
    let mut rows = Vec::new();
    let mut json = Vec::new();
    for number in &findings.listed {
        let source = tr!(
            "anchors-source",
            status = code(&number.anchor),
            keys = number.keys.join(", ")
        );
        rows.push([
            number.line.to_string(),
            number.written.clone(),
            source,
            number.context.clone(),
        ]);
        json.push(json!({
            "line": number.line,
            "number": number.written,
            "status": number.anchor,
            "keys": number.keys,
        }));
    }

    let mut notes = Vec::new();
    if findings.unanchored > 0 {
        notes.push(tr!("anchors-remedy"));
    }
    if findings.matched > 0 {
        notes.push(tr!("anchors-coincidence"));
    }
    if findings.pointers > 0 {
        notes.push(tr!("anchors-pointers", count = findings.pointers));
    }

    let columns = ["line", "number", "source", "context"].map(column);
    WordedFindings {
        sentence: tr!(
            "anchors-sentence",
            cited = findings.cited,
            matched = findings.matched,
            declared = findings.declared,
            faults = findings.unanchored
        ),
        lines: vec![],
        notes,
        table: Some(TextTable::new(columns, rows.into_iter())),
        json,
    }
}

fn word_anonymity(findings: &AnonymityFindings) -> WordedFindings {
    let mut rows = Vec::new();
    let mut json = Vec::new();
    for found in &findings.listed {
        let place = word_place(&found.file, &found.place);
        let place_and_line = match found.line {
            Some(line) => tr!("prose-place", file = place, line = line),
            None => place.clone(),
        };
        let kind = tr!("anonymity-kind", kind = code(&found.kind));
        rows.push([
            place_and_line,
            kind,
            found.text.clone(),
            found.context.clone(),
        ]);
        json.push(json!({
            "kind": found.kind,
            "text": found.text,
            "place": place,
            "line": found.line,
        }));
    }

    let mut notes = Vec::new();
    if !findings.has_names {
        notes.push(tr!("anonymity-no-names"));
    }
    if findings.count > 0 {
        notes.push(tr!("anonymity-remedy"));
    }
    notes.push(tr!("anonymity-reach"));

    let columns = ["place", "kind", "found", "context"].map(column);
    WordedFindings {
        sentence: tr!(
            "anonymity-sentence",
            count = findings.count,
            files = some_of(&findings.files)
        ),
        lines: vec![],
        notes,
        table: Some(TextTable::new(columns, rows.into_iter())),
        json,
    }
}

fn word_place(file: &str, place: &TextPlace) -> String {
    match place {
        TextPlace::Document => file.to_owned(),
        TextPlace::Event { seq } => tr!("anonymity-event", file = file, seq = *seq),
        TextPlace::Blob {
            hash,
            seq,
            event_type,
        } => tr!(
            "anonymity-blob",
            file = file,
            hash = hash,
            seq = *seq,
            kind = event_type
        ),
        TextPlace::UnnamedBlob { hash } => format!("{file}, {hash}"),
    }
}

fn word_translation(findings: &TranslationFindings) -> WordedFindings {
    let mut rows = Vec::new();
    let mut json = Vec::new();
    for difference in &findings.listed {
        rows.push([
            difference.heading.clone().unwrap_or_default(),
            tr!("translation-kind", kind = code(&difference.kind)),
            difference.item.clone(),
            difference.counts[0].to_string(),
            difference.counts[1].to_string(),
        ]);
        json.push(json!({
            "section": difference.section,
            "kind": difference.kind,
            "item": difference.item,
            "counts": difference.counts,
        }));
    }

    let columns = [
        column("section"),
        column("kind"),
        column("found"),
        tr!("translation-count", file = findings.first),
        tr!("translation-count", file = findings.second),
    ];
    WordedFindings {
        sentence: tr!(
            "translation-sentence",
            count = findings.count,
            first = findings.first,
            second = findings.second
        ),
        lines: vec![],
        notes: vec![tr!("translation-reach")],
        table: Some(TextTable::new(columns, rows.into_iter())),
        json,
    }
}

fn word_venue(findings: &VenueFindings) -> WordedFindings {
    let [fewest, most] = findings.venue.abstract_sentences;
    let mut worded = WordedFindings {
        sentence: tr!(
            "venue-sentence",
            kept = findings.count(Some(true)),
            broken = findings.count(Some(false)),
            unchecked = findings.count(None)
        ),
        ..WordedFindings::default()
    };
    for found in &findings.rules {
        let detail = word_evidence(&found.evidence);
        worded
            .json
            .push(json!({"rule": found.rule, "holds": found.holds, "detail": detail}));
        worded.lines.push(CheckLine {
            tone: Tone::of(found.holds),
            title: tr!(
                "venue-rule",
                rule = code(&found.rule),
                fewest = fewest,
                most = most,
                pages = findings.venue.pages
            ),
            detail,
        });
    }
    if findings.includes_files {
        worded.notes.push(tr!("venue-inputs"));
    }
    worded
}

fn word_evidence(evidence: &VenueEvidence) -> String {
    match evidence {
        VenueEvidence::Sentences(count) => tr!("venue-sentences", count = *count),
        VenueEvidence::RunningTitle { fits } => tr!("venue-running-title", fits = yes_or_no(*fits)),
        VenueEvidence::Impact { is_written } => {
            tr!("venue-impact", written = yes_or_no(*is_written))
        }
        VenueEvidence::Forbidden(found) if found.is_empty() => tr!("venue-none"),
        VenueEvidence::Forbidden(found) => some_of(found),
        VenueEvidence::Pages {
            main: Some(main),
            total,
        } => tr!("venue-pages", main = *main, total = *total),
        VenueEvidence::Pages { main: None, total } => {
            let mark = format!("\\hypertarget{{{MAIN_MARK}}}{{}}");
            tr!("venue-pages-unmarked", total = *total, mark = mark)
        }
        VenueEvidence::NoPdf => tr!("venue-no-pdf"),
    }
}

fn column(key: &str) -> String {
    tr!("scrutiny-column", column = key)
}

fn yes_or_no(holds: bool) -> &'static str {
    if holds { "yes" } else { "no" }
}
