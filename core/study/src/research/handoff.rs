//! Accepting work that somebody hands over, or sending it back.

use sealbook_import::plain_words;
use sealbook_ledger::{Result, bad_input, refused, strict};

use super::governance::Escalation;
use super::{ResearchTransition, StudyRecords, blanks, is_blank};

strict! {
    #[derive(Default)]
    #[serde(default)]
    pub struct Handoff {
        pub run: u32,
        /// The event in which Sealbook took the work in. It then fills in what is blank.
        pub event: Option<usize>,
        pub from: String,
        pub what: String,
        pub provenance: String,
        pub status: String,
        pub version: String,
        /// An empty list says that there are none. `None` says nothing.
        pub open_issues: Option<Vec<String>>,
        /// Who received it.
        pub by: String,
        pub accepted: bool,
        pub reasons: String,
    }
}

/// What an event hands over: outputs, ratings, scores or a review.
pub fn handed_in(event: &sealbook_ledger::Event) -> Option<&'static str> {
    match event.kind.as_str() {
        "outputs_added" | "replies_added" => Some("outputs"),
        "ratings_added" => Some("ratings"),
        "scores_added" => Some("scores"),
        "research_step" if event.body["step"] == "review" => Some("review"),
        _ => None,
    }
}

impl Handoff {
    pub(super) fn describe_event(&mut self, records: StudyRecords) -> Result<()> {
        let Some(seq) = self.event else { return Ok(()) };
        let (event, what, run) = records.handover(seq)?;
        let known = [
            what.to_owned(),
            format!("event {seq}, {}", event.hash),
            "recorded".to_owned(),
            format!("rules {}", event.body["rules"]),
        ];
        let fields = [
            &mut self.what,
            &mut self.provenance,
            &mut self.status,
            &mut self.version,
        ];
        for (text, known) in fields
            .into_iter()
            .zip(known)
            .filter(|(text, _)| is_blank(text))
        {
            *text = known;
        }
        self.open_issues.get_or_insert_default();
        self.run = run;
        Ok(())
    }
}

impl<'a> StudyRecords<'a> {
    /// The event, what it hands over, and its run.
    pub fn handover(self, seq: usize) -> Result<(&'a sealbook_ledger::Event, &'static str, u32)> {
        let found = self
            .events
            .get(seq)
            .and_then(|event| Some((event, handed_in(event)?)));
        let (event, what) = found.ok_or_else(|| bad_input!("handoff-event", seq = seq))?;
        let reviewed = self
            .research
            .reviews
            .iter()
            .find(|(own, _)| *own == seq)
            .map(|(_, review)| review.run);
        Ok((
            event,
            what,
            reviewed.unwrap_or(event.body["run"].as_u64().unwrap_or_default() as u32),
        ))
    }

    /// Whether work was sent back, and neither it nor a new version of it has been accepted since.
    pub(super) fn has_sent_back(self, run: u32) -> bool {
        let all = || {
            self.research
                .handoffs
                .iter()
                .filter(|(_, own)| own.run == run)
        };
        let is_made_good = |(seq, back): &(usize, Handoff)| {
            all().any(|(later, own)| {
                later > seq
                    && own.accepted
                    && plain_words(&own.what) == plain_words(&back.what)
                    && (is_blank(&back.from) || own.from == back.from)
                    && (own.event == back.event || own.event.is_some_and(|event| event > *seq))
            })
        };
        all().any(|own| !own.1.accepted && !is_made_good(own))
    }
}

impl ResearchTransition<'_> {
    pub(super) fn hand_off(&mut self, handoff: &Handoff) -> Result<()> {
        let Handoff {
            from,
            what,
            provenance,
            status,
            version,
            by,
            ..
        } = handoff;
        self.before.run(handoff.run)?;
        handoff
            .event
            .map(|seq| self.before.handover(seq))
            .transpose()?;
        if let Some(fields) = blanks([("by", by), ("what", what)]) {
            return Err(bad_input!("governance-fields-blank", fields = fields));
        }
        // I1. A recorded event says who made it.
        let from = if handoff.event.is_some() { "…" } else { from };
        let issues = handoff.open_issues.as_ref().map_or("", |_| "…");
        match blanks([
            ("from", from),
            ("provenance", provenance),
            ("status", status),
            ("version", version),
            ("open_issues", issues),
        ]) {
            Some(fields) if handoff.accepted => {
                return Err(refused!("handoff-incomplete", fields = fields));
            }
            _ if handoff.accepted => {}
            _ if is_blank(&handoff.reasons) => return Err(refused!("reason-blank")),
            _ => self
                .research
                .escalate(self.before.events.len(), Escalation::HandoffSentBack),
        }
        self.research.handoffs.push((self.seq(), handoff.clone()));
        Ok(())
    }
}
