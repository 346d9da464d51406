//! Headers such as `v1_clarity`, which name a condition and a metric at once.

use crate::names::baseline::named_baseline;
use crate::names::columns::names_a_metric;

const SEPARATORS: [char; 6] = ['_', ' ', '.', '/', ':', '-'];

/// A header's condition and metric.
type Halves<'a> = (&'a str, &'a str);

/// Where to divide a header.
#[derive(Clone, Copy)]
enum Cut {
    /// At this separator, counted from the start.
    FromStart(usize),
    FromEnd(usize),
    /// Wherever that leaves the longest name of a metric.
    AtMetric,
}

const CUTS: [Cut; 7] = [
    Cut::FromStart(0),
    Cut::FromEnd(0),
    Cut::AtMetric,
    Cut::FromStart(1),
    Cut::FromEnd(1),
    Cut::FromStart(2),
    Cut::FromEnd(2),
];

impl Cut {
    fn divide(self, header: &str, metric_leads: bool) -> Option<Halves<'_>> {
        let mut all = header.match_indices(SEPARATORS).filter_map(|(at, _)| {
            let start = bare(&header[..at]);
            let end = bare(&header[at + 1..]);
            let halves = if metric_leads {
                (end, start)
            } else {
                (start, end)
            };
            (!start.is_empty() && !end.is_empty()).then_some(halves)
        });
        match self {
            Self::FromStart(count) => all.nth(count),
            Self::FromEnd(count) => all.nth_back(count),
            Self::AtMetric => all
                .filter(|(_, metric)| names_a_metric(metric))
                .max_by_key(|(_, metric)| metric.len()),
        }
    }
}

/// Without the separators and the brackets around it.
fn bare(half: &str) -> &str {
    let half = half.trim_matches(SEPARATORS);
    let inside = half.strip_prefix(['(', '[']);
    inside
        .and_then(|inside| inside.strip_suffix([')', ']']))
        .unwrap_or(half)
}

fn ways() -> impl Iterator<Item = (Cut, bool)> {
    CUTS.into_iter().flat_map(|cut| [(cut, false), (cut, true)])
}

/// Each way to read one header.
pub(super) fn halves(header: &str) -> impl Iterator<Item = Halves<'_>> {
    ways().filter_map(move |(cut, metric_leads)| cut.divide(header, metric_leads))
}

/// Each way that divides every header.
fn readings<'a>(headers: &[&'a str]) -> impl Iterator<Item = Vec<Halves<'a>>> {
    ways().filter_map(move |(cut, metric_leads)| {
        let divided = headers
            .iter()
            .map(|header| cut.divide(header, metric_leads));
        divided.collect()
    })
}

/// `latency` in `latency_old,latency_new`.
pub(super) fn shared_metric<'a>(headers: &[&'a str]) -> Option<&'a str> {
    let shared = readings(headers).filter_map(|reading| {
        let (_, metric) = *reading.first()?;
        (names_a_metric(metric) && reading.iter().all(|(_, other)| *other == metric))
            .then_some(metric)
    });
    // `error_rate` says more than `error`, and `token_f1` is no count of tokens.
    shared.max_by_key(|metric| metric.len())
}

/// Each header's condition and metric, where there is a column for every pair of several of each.
pub(super) fn grid<'a>(headers: &[&'a str]) -> Option<Vec<Halves<'a>>> {
    readings(headers).find(|reading| {
        let conditions = distinct(reading.iter().map(|(condition, _)| *condition));
        let metrics = distinct(reading.iter().map(|(_, metric)| *metric));
        let is_full = conditions.len() > 1
            && metrics.len() > 1
            && conditions.len() * metrics.len() == headers.len();
        let has_metric = |names: &[&str]| names.iter().any(|name| names_a_metric(name));
        let is_series =
            || named_baseline(&conditions).is_some() && named_baseline(&metrics).is_none();
        is_full && !has_metric(&conditions) && (has_metric(&metrics) || is_series())
    })
}

/// The positions of the headers without which the others are a [`grid`].
pub(super) fn outside_grid(headers: &[&str]) -> Option<Vec<usize>> {
    const MOST_TRIED: usize = 40;
    let positions = 0..headers.len();
    let undivided = positions
        .clone()
        .filter(|&at| halves(headers[at]).next().is_none())
        .collect();
    let singles = positions.clone().filter(|_| headers.len() <= MOST_TRIED);
    let mut options = std::iter::once(undivided).chain(singles.map(|at| vec![at]));
    options.find(|outside: &Vec<usize>| {
        let inside = positions.clone().filter(|at| !outside.contains(at));
        grid(&inside.map(|at| headers[at]).collect::<Vec<_>>()).is_some()
    })
}

fn distinct<'a>(names: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut names: Vec<&str> = names.collect();
    names.sort_unstable();
    names.dedup();
    names
}
