//! Which of a date's numbers is the day. It is decided once for a file, and never guessed.

use rustc_hash::FxHashMap;
use sealbook_ledger::{Result, bad_input};
use sealbook_messages::excerpt;

use super::UndatedMessage;
use super::stamps::{self, Day, Stamp, Time};
use crate::chat::DateOrder;
use crate::table::place;

/// `None` when every date says for itself.
pub(super) fn order(drafts: &[UndatedMessage], file: &str) -> Result<Option<DateOrder>> {
    let mut open: Vec<&UndatedMessage> = drafts
        .iter()
        .filter(|draft| !matches!(draft.stamp.day, Day::Known(_)))
        .collect();
    open.dedup_by_key(|draft| (draft.room, draft.stamp.day));
    if open.is_empty() {
        return Ok(None);
    }
    let days = |order| {
        open.iter()
            .map(|draft| draft.stamp.day.millis(order))
            .collect::<Option<Vec<i64>>>()
    };
    let mut readings: Vec<_> = DateOrder::ALL
        .iter()
        .filter_map(|&order| Some((order, days(order)?)))
        .collect();

    // Nearly any date could start with a two-digit year, so that reading needs something in its
    // favour.
    let span = |days: &[i64]| days.iter().max().unwrap_or(&0) - days.iter().min().unwrap_or(&0);
    if let [others @ .., (DateOrder::Ymd, year_first)] = readings.as_slice()
        && others
            .iter()
            .any(|(_, other)| span(other) <= span(year_first))
    {
        readings.pop();
    }
    let runs_forwards = |days: &[i64]| {
        let mut latest = FxHashMap::default();
        open.iter().zip(days).all(|(draft, day)| {
            latest
                .insert(draft.room, day)
                .is_none_or(|before| before <= day)
        })
    };
    if readings.iter().any(|(_, days)| runs_forwards(days)) {
        readings.retain(|(_, days)| runs_forwards(days));
    }
    let Some((order, days)) = readings.first() else {
        // The order that fits most dates leaves the faulty ones to be named.
        let faults = |order: &DateOrder| {
            open.iter()
                .filter(|draft| draft.stamp.day.millis(*order).is_none())
                .count()
        };
        return Ok(DateOrder::ALL.iter().copied().min_by_key(faults));
    };
    match (0..open.len()).find(|&index| {
        readings
            .iter()
            .any(|(_, other)| other[index] != days[index])
    }) {
        None => Ok(Some(*order)),
        Some(index) => {
            let UndatedMessage { written, row, .. } = open[index];
            Err(
                bad_input!("date-order-ambiguous", value = excerpt(written, 60))
                    .at(&place(file, *row)),
            )
        }
    }
}

/// A date, or a date and time, that a user typed. It is on the chat's own clock, so it takes no
/// zone.
pub fn parse_time(text: &str) -> Result<i64> {
    let stamp =
        stamps::whole(text).or_else(|| Some(Stamp::new(stamps::whole_day(text)?, Time::default())));
    let stamp = stamp.filter(|stamp| stamp.offset.is_none() && !matches!(stamp.day, Day::Short(_)));
    let mut readings = DateOrder::ALL
        .iter()
        .filter_map(|&order| stamp?.millis(order));
    let only = readings
        .next()
        .filter(|first| readings.all(|other| other == *first));
    only.ok_or_else(|| bad_input!("chat-time-typed", value = excerpt(text, 60)))
}

/// Minutes east of UTC, from `+09:00`, `-5` or `UTC`.
pub fn parse_utc_offset(text: &str) -> Result<i32> {
    let offset = stamps::offset(text).or_else(|| stamps::offset(&format!("+{}", text.trim())));
    offset.ok_or_else(|| bad_input!("chat-offset-invalid", value = excerpt(text, 60)))
}
