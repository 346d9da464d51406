//! Dates and times as messengers, spreadsheets and people write them. A chat has one on every line,
//! so no pattern is compiled or searched: each reader takes what it knows from the start of a text,
//! and returns the rest.

use jiff::civil::{Date, date};

use super::day_periods::DayPeriod;
use crate::chat::DateOrder;

const MONTHS: &str =
    "january february march april may june july august september october november december";
const WEEKDAYS: &str = "monday tuesday wednesday thursday friday saturday sunday";
/// Words between a date and its time.
const JOINERS: [&str; 9] = ["at", "T", "klo", "kl.", "um", "à", "às", "alle", "om"];

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Stamp {
    pub day: Day,
    pub time: Time,
    /// Minutes east of UTC, where it says so.
    pub offset: Option<i32>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Day {
    /// Year, month and day.
    Known([u32; 3]),
    /// Day and month in either order, then a full year.
    YearLast([u32; 3]),
    /// Three numbers, any of which could be the year.
    Short([u32; 3]),
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct Time {
    hour: u32,
    minute: u32,
    second: Option<u32>,
    milli: u32,
}

impl Stamp {
    pub fn new(day: Day, time: Time) -> Self {
        Self {
            day,
            time,
            offset: None,
        }
    }

    /// On its own clock. `None` for a day or time that does not exist.
    pub fn millis(&self, order: DateOrder) -> Option<i64> {
        let Time {
            hour,
            minute,
            second,
            milli,
        } = self.time;
        let second = second.unwrap_or(0);
        let since_midnight = ((hour * 60 + minute) * 60 + second) * 1000 + milli;
        self.day
            .millis(order)
            .filter(|_| hour < 24 && minute < 60 && second <= 60)
            .map(|at| at + i64::from(since_midnight))
    }
}

impl Day {
    pub fn millis(self, order: DateOrder) -> Option<i64> {
        let [year, month, day] = match (self, order) {
            (Self::Known(fields), _) | (Self::Short(fields), DateOrder::Ymd) => fields,
            (Self::YearLast(_), DateOrder::Ymd) => return None,
            (
                Self::YearLast([day, month, year]) | Self::Short([day, month, year]),
                DateOrder::Dmy,
            )
            | (
                Self::YearLast([month, day, year]) | Self::Short([month, day, year]),
                DateOrder::Mdy,
            ) => [year, month, day],
        };
        let year = match year {
            0..70 => year + 2000,
            70..100 => year + 1900,
            _ => year,
        };
        let day = Date::new(
            year.try_into().ok()?,
            month.try_into().ok()?,
            day.try_into().ok()?,
        )
        .ok()?;
        Some(day.duration_since(date(1970, 1, 1)).as_secs() * 1000)
    }
}

impl Time {
    pub fn has_seconds(self) -> bool {
        self.second.is_some()
    }
}

/// A date and a time, in either order.
pub(super) fn stamp(text: &str) -> Option<(Stamp, &str)> {
    let date_first = day(text).and_then(|(day, rest)| {
        let rest = after_comma(rest);
        let joined = || {
            JOINERS
                .iter()
                .find_map(|joiner| time(rest.strip_prefix(joiner)?))
        };
        time(rest)
            .or_else(joined)
            .map(|(time, rest)| (Stamp::new(day, time), rest))
    });
    date_first.or_else(|| {
        let (time, rest) = time(text)?;
        day(after_comma(rest)).map(|(day, rest)| (Stamp::new(day, time), rest))
    })
}

/// A cell that is one date and time, with or without a zone, or a count since 1970.
pub(super) fn whole(text: &str) -> Option<Stamp> {
    let text = text.trim_matches(is_blank);
    match stamp(text) {
        Some((stamp, "")) => Some(stamp),
        Some((stamp, zone)) => Some(Stamp {
            offset: Some(offset(zone)?),
            ..stamp
        }),
        None => compact(text).or_else(|| since_epoch(text)),
    }
}

pub(super) fn whole_day(text: &str) -> Option<Day> {
    day(text)
        .filter(|(_, rest)| skip(rest).is_empty())
        .map(|(day, _)| day)
}

pub(super) fn day(text: &str) -> Option<(Day, &str)> {
    let text = skip(text);
    let text = named(text, WEEKDAYS).map_or(text, |(_, rest)| after_comma(rest));
    let (day, rest) = match named(text, MONTHS) {
        Some((month, rest)) => {
            let (day, rest) = number(skip(rest), 1, 2)?;
            let (year, rest) = number(after_comma(after_ordinal(rest)), 4, 4)?;
            (Day::Known([year, month, day]), rest)
        }
        None => with_units(text)
            .or_else(|| in_figures(text))
            .or_else(|| with_month_second(text))?,
    };
    Some((day, after_korean_weekday(rest).unwrap_or(rest)))
}

fn with_units(text: &str) -> Option<(Day, &str)> {
    let (year, rest) = number(text, 4, 4)?;
    let (month, rest) = number(skip(rest.strip_prefix(['년', '年'])?), 1, 2)?;
    let (day, rest) = number(skip(rest.strip_prefix(['월', '月'])?), 1, 2)?;
    Some((
        Day::Known([year, month, day]),
        rest.strip_prefix(['일', '日'])?,
    ))
}

fn in_figures(text: &str) -> Option<(Day, &str)> {
    let full_year = number(text, 4, 4);
    let (first, rest) = full_year.or_else(|| number(text, 1, 2))?;
    let mark = skip(rest)
        .chars()
        .next()
        .filter(|mark| ['/', '.', '-'].contains(mark))?;
    let (second, rest) = number(skip(skip(rest).strip_prefix(mark)?), 1, 2)?;
    let last = skip(skip(rest).strip_prefix(mark)?);
    let (day, rest) = match (full_year, number(last, 1, 2)) {
        (Some(_), third) => {
            third.map(|(third, rest)| (Day::Known([first, second, third]), rest))?
        }
        (None, Some((third, rest))) => (Day::Short([first, second, third]), rest),
        (None, None) => {
            number(last, 4, 4).map(|(year, rest)| (Day::YearLast([first, second, year]), rest))?
        }
    };
    Some((day, rest.strip_prefix('.').unwrap_or(rest)))
}

fn with_month_second(text: &str) -> Option<(Day, &str)> {
    let (day, rest) = number(text, 1, 2)?;
    let (month, rest) = named(
        after_ordinal(rest).trim_start_matches(['-', '.', ' ']),
        MONTHS,
    )?;
    let rest = rest.trim_start_matches(['-', ',', ' ']);
    let (year, rest) = number(rest, 4, 4)
        .or_else(|| number(rest, 2, 2).filter(|(_, rest)| !rest.starts_with(':')))?;
    Some((Day::Known([year, month, day]), rest))
}

pub(super) fn time(text: &str) -> Option<(Time, &str)> {
    let (before, rest) =
        DayPeriod::at_start(skip(text)).map_or((None, text), |(period, rest)| (Some(period), rest));
    let (hour, rest) = number(skip(rest), 1, 2)?;
    let mark = rest
        .chars()
        .next()
        .filter(|mark| [':', '.'].contains(mark))?;
    let (minute, mut rest) = number(&rest[1..], 2, 2)?;
    let mut time = Time {
        hour,
        minute,
        ..Time::default()
    };
    if let Some((second, after)) = rest.strip_prefix(mark).and_then(|rest| number(rest, 2, 2)) {
        time.second = Some(second);
        let (milli, after) = fraction(after).unwrap_or((0, after));
        time.milli = milli;
        rest = after;
    }
    let after =
        DayPeriod::at_start(skip(rest)).filter(|(_, rest)| !rest.starts_with(char::is_alphabetic));
    if let Some(period) = before
        .or(after.map(|(period, _)| period))
        .filter(|_| hour <= 12)
    {
        time.hour = period.hour_of_day(hour);
    }
    Some((time, after.map_or(rest, |(_, rest)| rest)))
}

/// In minutes: `Z`, `UTC`, `+09:00`, `-0530`, `GMT+9`, and after any of them a zone's name in
/// brackets.
pub(super) fn offset(text: &str) -> Option<i32> {
    let text = text.split(['[', '(']).next()?.trim_matches(is_blank);
    let named = ["Z", "z", "UTC", "GMT"]
        .iter()
        .find_map(|name| text.strip_prefix(name));
    if named == Some("") {
        return Some(0);
    }
    let signed = skip(named.unwrap_or(text));
    let figures = signed.strip_prefix(['+', '-', '−'])?;
    let (hours, minutes, rest) = match number(figures, 1, 2) {
        Some((hours, "")) => (hours, 0, ""),
        Some((hours, rest)) => {
            number(rest.strip_prefix(':')?, 2, 2).map(|(minutes, rest)| (hours, minutes, rest))?
        }
        None => number(figures, 4, 4).map(|(both, rest)| (both / 100, both % 100, rest))?,
    };
    let sign = if signed.starts_with('+') { 1 } else { -1 };
    (hours <= 18 && minutes < 60 && ["", " UTC"].contains(&rest))
        .then_some(sign * (hours * 60 + minutes) as i32)
}

/// `20240304T140726`, with or without its `T`.
fn compact(text: &str) -> Option<Stamp> {
    let (day, _) = number(text.get(..8)?, 8, 8)?;
    let rest = &text[8..];
    let (time, zone) = number(rest.strip_prefix(['T', ' ', '_']).unwrap_or(rest), 6, 6)?;
    Some(Stamp {
        day: Day::Known([day / 10_000, day / 100 % 100, day % 100]),
        time: Time {
            hour: time / 10_000,
            minute: time / 100 % 100,
            second: Some(time % 100),
            milli: 0,
        },
        offset: if zone.is_empty() {
            None
        } else {
            Some(offset(zone)?)
        },
    })
}

/// Seconds, or their thousandths and so on, which the number of digits tells apart.
fn since_epoch(text: &str) -> Option<Stamp> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    let (milli, "") = fraction(rest).unwrap_or((0, rest)) else {
        return None;
    };
    let millis = match digits.len() {
        9 | 10 => digits.parse::<i64>().ok()? * 1000 + i64::from(milli),
        13 | 16 | 19 => digits[..13].parse().ok()?,
        _ => return None,
    };
    let at = jiff::tz::Offset::UTC.to_datetime(jiff::Timestamp::from_millisecond(millis).ok()?);
    let [month, day, hour, minute, second] =
        [at.month(), at.day(), at.hour(), at.minute(), at.second()].map(|field| field as u32);
    let time = Time {
        hour,
        minute,
        second: Some(second),
        milli: at.millisecond() as u32,
    };
    Some(Stamp {
        day: Day::Known([at.year() as u32, month, day]),
        time,
        offset: Some(0),
    })
}

/// In thousandths.
fn fraction(text: &str) -> Option<(u32, &str)> {
    let text = text.strip_prefix(['.', ','])?;
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    let milli = digits
        .bytes()
        .zip([100, 10, 1])
        .map(|(digit, worth)| u32::from(digit - b'0') * worth)
        .sum();
    (!digits.is_empty()).then_some((milli, rest))
}

/// A whole run of digits, if it has so many.
fn number(text: &str, fewest: usize, most: usize) -> Option<(u32, &str)> {
    let mut value = 0;
    let mut count = 0;
    let mut rest = text.chars();
    while let Some(next) = rest.clone().next().and_then(digit) {
        if count == most {
            return None;
        }
        value = value * 10 + next;
        count += 1;
        rest.next();
    }
    (count >= fewest).then_some((value, rest.as_str()))
}

/// Western, Arabic, Persian, Devanagari or full-width.
fn digit(letter: char) -> Option<u32> {
    if letter.is_ascii() {
        return letter.to_digit(10);
    }
    [0x660, 0x6f0, 0x966, 0xff10].iter().find_map(|zero| {
        u32::from(letter)
            .checked_sub(*zero)
            .filter(|value| *value < 10)
    })
}

/// Which of the names, from 1, the text starts with, in full or cut to three letters or more.
fn named<'a>(text: &'a str, names: &str) -> Option<(u32, &'a str)> {
    let (word, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_alphabetic).count());
    if word.len() < 3 {
        return None;
    }
    let is_meant = |name: &str| {
        name.get(..word.len())
            .is_some_and(|start| start.eq_ignore_ascii_case(word))
    };
    Some((
        names.split(' ').position(is_meant)? as u32 + 1,
        rest.strip_prefix('.').unwrap_or(rest),
    ))
}

fn after_korean_weekday(text: &str) -> Option<&str> {
    let text = skip(text);
    let rest = text
        .strip_prefix('(')
        .unwrap_or(text)
        .strip_prefix(['월', '화', '수', '목', '금', '토', '일'])?;
    ["요일)", "요일", ")"]
        .iter()
        .find_map(|end| rest.strip_prefix(end))
}

fn after_ordinal(text: &str) -> &str {
    ["st", "nd", "rd", "th"]
        .iter()
        .find_map(|end| text.strip_prefix(end))
        .unwrap_or(text)
}

fn after_comma(text: &str) -> &str {
    let text = skip(text);
    text.strip_prefix([',', '،']).map_or(text, skip)
}

pub(super) fn skip(text: &str) -> &str {
    text.trim_start_matches(is_blank)
}

fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || is_invisible(letter)
}

/// Marks of writing direction, and a stray byte-order mark.
pub(super) fn is_invisible(letter: char) -> bool {
    let is_embedding = matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    is_embedding || matches!(letter, '\u{200e}' | '\u{200f}' | '\u{61c}' | '\u{feff}')
}
