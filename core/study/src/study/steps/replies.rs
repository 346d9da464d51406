//! Replies of models, from a job or from a Batch file.

use std::collections::BTreeMap;

use sealbook_ledger::versions::RulesVersion;
use sealbook_ledger::{Hash, Lookup, Result, is_stand_in};
use sealbook_messages::code;

use super::{Recorder, Rules, RunChange, ensure};
use crate::notice::Notice;
use crate::run::model::{Answered, Call, CallSubject, Flaw, ReplyReading, Work, check_endpoint};
use crate::run::{Made, Output, OutputStatus, Run};
use crate::study::body::{Body, Exchange};

/// The first reply to a call counts. A later one is left out, with a note.
pub fn record(recorder: &mut Recorder, run: &Run, replies: &[Answered]) -> Result<Option<Body>> {
    let mut new = BTreeMap::new();
    for answered in replies {
        check_subject(run, &answered.subject)?;
        run.protocol.check_cases_at_hand(run)?;
        if !run.is_answered(&answered.subject) {
            new.entry(&answered.subject).or_insert(answered);
        }
    }
    if new.len() < replies.len() {
        recorder.notes.push(Notice::LaterReplies {
            count: replies.len() - new.len(),
        });
    }
    let keep = |answered: &Answered| {
        let Answered {
            subject,
            endpoint,
            latency_ms,
            attempts,
            schema_moved,
            reply,
        } = answered.clone();
        let (reading, _) = run.read_reply(&subject, &reply);
        let least_input_tokens = run.least_input_tokens(&subject);
        let call = Call {
            subject,
            endpoint,
            latency_ms,
            attempts,
            reading,
            least_input_tokens,
            schema_moved,
        };
        let request = recorder
            .study
            .read(|blobs| request_digest(run, &call, blobs));
        (call, Exchange { request, reply })
    };
    let (calls, exchanges): (Vec<Call>, Vec<Exchange>) = new.into_values().map(keep).unzip();
    Ok((!calls.is_empty()).then(|| Body::RepliesAdded {
        count: calls.len(),
        calls: recorder.staged.plain(&calls),
        replies: recorder.salted(&exchanges),
    }))
}

pub fn record_batch(recorder: &mut Recorder, run: &Run) -> Result<Option<Body>> {
    run.require(Work::Generate.state(), "outputs")?;
    let (replies, readings) = run.batch_replies(recorder.files)?;
    recorder
        .notes
        .extend(readings.into_iter().map(Notice::BatchRead));
    record(recorder, run, &replies)
}

pub fn decide(
    rules: Rules,
    run: &Run,
    count: usize,
    calls: Hash,
    replies: Hash,
) -> Result<RunChange> {
    let calls: Vec<Call> = rules.blobs.plain(calls)?;
    let exchanges: Option<Vec<Exchange>> = rules.blobs.salted(replies)?;
    ensure(
        count > 0 && calls.len() == count && calls.is_sorted_by(|a, b| a.subject < b.subject),
        "calls",
    )?;
    ensure(
        exchanges
            .as_ref()
            .is_none_or(|exchanges| exchanges.len() == count),
        "replies",
    )?;
    let mut texts = Vec::new();
    let mut unchecked = Vec::new();
    for (index, call) in calls.iter().enumerate() {
        let Call {
            subject,
            endpoint,
            reading,
            ..
        } = call;
        check_subject(run, subject)?;
        let is_address = endpoint
            .as_deref()
            .is_none_or(|endpoint| check_endpoint(endpoint).is_ok());
        ensure(
            !run.is_answered(subject) && is_address && run.could_read(subject, reading),
            "calls",
        )?;
        ensure(!call.schema_moved || run.may_move_schema(subject), "calls")?;
        let Some(Exchange { request, reply }) =
            exchanges.as_ref().map(|exchanges| &exchanges[index])
        else {
            texts.push(None);
            continue;
        };
        let (again, text) = run.read_reply(subject, reply);
        ensure(
            again == *reading || breaks_withheld_schema(run, reading, again),
            "calls",
        )?;
        match subject {
            CallSubject::Output(cell) if run.protocol.seals_cases() => {
                unchecked.push((cell.clone(), *request))
            }
            _ if run.lacks_texts => {}
            _ => {
                ensure(
                    *request == request_digest(run, call, rules.blobs),
                    "replies",
                )?;
                ensure(
                    call.least_input_tokens == run.least_input_tokens(subject),
                    "calls",
                )?;
            }
        }
        texts.push(text);
    }
    let is_withheld = exchanges.is_none();
    Ok(Box::new(move |run| {
        run.lacks_texts |= is_withheld;
        run.unchecked_requests.extend(unchecked);
        for (call, text) in calls.into_iter().zip(texts) {
            if let CallSubject::Output(cell) = &call.subject {
                let status = if call.reading.flaw.is_some() {
                    OutputStatus::ProtocolFailure
                } else {
                    OutputStatus::Ok
                };
                run.outputs.insert(
                    cell.clone(),
                    Output {
                        status,
                        text,
                        made: Some(Made::AfterFreeze),
                    },
                );
            }
            run.calls.insert(call.subject.clone(), call);
        }
    }))
}

/// Replies may be public where prompts or cases are not, so the digest needs the keys of both.
///
/// A run whose protocol seals its cases has no such blobs, and its replies are as private as they.
fn request_digest(run: &Run, call: &Call, blobs: Lookup) -> Hash {
    let digest = Hash::of_json(&run.request_of(call));
    if run.versions.rules == RulesVersion::V1 {
        return digest;
    }
    let [_, prompts] = run.plan_blobs;
    let private = [prompts]
        .into_iter()
        .chain(run.case_files.first().map(|file| file.blob));
    private
        .filter_map(|blob| blobs.key(blob))
        .fold(digest, |digest, key| key.digest(&digest))
}

/// A schema's stand-in lets any JSON pass, so such a flaw is taken as recorded.
fn breaks_withheld_schema(run: &Run, recorded: &ReplyReading, again: ReplyReading) -> bool {
    let schema = run
        .plan
        .generation
        .as_ref()
        .and_then(|caller| caller.schema.as_deref());
    run.lacks_texts
        && schema.is_some_and(is_stand_in)
        && again.flaw.is_none()
        && *recorded
            == ReplyReading {
                flaw: Some(Flaw::SchemaViolation),
                ..again
            }
}

fn check_subject(run: &Run, subject: &CallSubject) -> Result<()> {
    run.require(subject.work().state(), &code(&subject.work()))?;
    ensure(run.is_wanted(subject), "calls")
}
