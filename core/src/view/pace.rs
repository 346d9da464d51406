//! How long a job will still take. A small bundle can ask for hours of resampling, and nobody
//! should find out by waiting.

use sealbook_messages::tr;

const SPAN_MS: i64 = 1_000;
const LONG_MINUTES: f64 = 2.0;

/// Watches a job's progress, a span of time after another.
#[derive(Debug, Default)]
pub struct Pace {
    /// The time and the share done when this span began.
    start: Option<(i64, f64)>,
    /// The minutes left by the span before.
    before: f64,
    announced: f64,
}

impl Pace {
    /// A warning, when the job first looks long and whenever it then looks four times longer.
    pub fn warning(&mut self, now_ms: i64, share: f64) -> Option<String> {
        let (since, done) = *self.start.get_or_insert((now_ms, share));
        if share >= done && (now_ms - since < SPAN_MS || share == done) {
            return None;
        }
        self.start = Some((now_ms, share));
        let left = (now_ms - since) as f64 / 60_000.0 * (1.0 - share) / (share - done);
        // One slow span may only be a pause between two parts of the job.
        let minutes = left.min(std::mem::replace(&mut self.before, left));
        if minutes >= LONG_MINUTES.max(4.0 * self.announced) {
            self.announced = minutes;
            return Some(long_job(minutes));
        }
        None
    }
}

fn long_job(minutes: f64) -> String {
    if minutes < 120.0 {
        tr!("long-job-minutes", count = minutes.round() as usize)
    } else {
        tr!("long-job-hours", count = (minutes / 60.0).round() as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each warning with its second, for a job that has done `share(second)`.
    fn warnings(seconds: i64, share: impl Fn(f64) -> f64) -> Vec<(i64, String)> {
        let mut pace = Pace::default();
        (0..seconds)
            .filter_map(|second| Some((second, pace.warning(1000 * second, share(second as f64))?)))
            .collect()
    }

    #[test]
    fn a_long_job_is_announced_once_at_its_start() {
        let [(second, text)] = &warnings(600, |second| second / 36_000.0)[..] else {
            panic!("not one warning")
        };
        assert_eq!(*second, 2);
        assert!(text.contains("about 10 hours"), "{text}");
    }

    #[test]
    fn so_is_a_long_part_after_a_quick_one() {
        let found = warnings(60, |second| {
            (second / 20.0).min(0.5 + (second - 10.0) / 1200.0).max(0.0)
        });
        let found: Vec<_> = found
            .iter()
            .map(|(second, text)| (*second, text.contains("about 10 minutes")))
            .collect();
        assert_eq!(found, [(12, true)]);
    }

    #[test]
    fn a_short_job_a_pause_and_a_new_start_are_not() {
        assert_eq!(warnings(100, |second| second / 100.0), []);
        assert_eq!(
            warnings(20, |second| if second == 6.0 {
                0.250_001
            } else {
                second / 20.0
            }),
            []
        );
        assert_eq!(warnings(60, |second| second % 10.0 / 10.0), []);
    }
}
