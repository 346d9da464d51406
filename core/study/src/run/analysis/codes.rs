//! Numbers such as −1 or 999 that stand for "no score", and must not be averaged.

use sealbook_import::{CellRow, key, words};

use super::{Measure, MetricPositions};

const CODES: [f64; 7] = [-1.0, -99.0, -999.0, -9999.0, 99.0, 999.0, 9999.0];

/// So few scores show no scale, and give no verdict either.
const FEWEST_TO_ASK: usize = 10;

/// Metrics on which a negative score is usual.
const SIGNED: &str = "reward return delta diff difference gain margin advantage preference \
    sentiment polarity valence correlation cosine mcc kappa logprob loglikelihood mqm";

/// Metrics that are shares, and so never negative.
const SHARES: &str = "accuracy acc f1 precision recall faithfulness bleu rouge auc rate";

#[derive(Debug, PartialEq)]
enum Meaning {
    Score,
    Code,
    Unclear,
}

/// A code among one metric's scores.
#[derive(Debug, Clone, PartialEq)]
pub struct BlankedCode {
    /// The metric's name.
    pub metric: String,
    /// The number.
    pub code: f64,
    /// The scores that were blanked.
    pub count: usize,
    /// Where the first of them stood.
    pub first: String,
}

/// A −1 that may be a score or a code, so that only the user can say.
#[derive(Debug)]
pub struct UnclearCode {
    /// The metric's name.
    pub metric: String,
    /// The position of the first row that holds it.
    pub row: usize,
    /// The highest of the metric's other scores.
    pub high: f64,
}

/// Blanks the scores that are codes.
pub fn blank_codes(
    metrics: &[Measure],
    cells: &mut [CellRow],
) -> Result<Vec<BlankedCode>, UnclearCode> {
    let mut blanked = Vec::new();
    for (metric, seen) in metrics.iter().zip(seen_scores(metrics, cells)) {
        for (&code, holders) in CODES.iter().zip(&seen.holders) {
            let Some(&first) = holders.first() else {
                continue;
            };
            match seen.meaning(code, metric) {
                Meaning::Score => continue,
                Meaning::Code => {}
                Meaning::Unclear => {
                    return Err(UnclearCode {
                        metric: metric.name.clone(),
                        row: first,
                        high: seen.high,
                    });
                }
            }
            for &holder in holders {
                blank_score(&mut cells[holder], metric);
            }
            blanked.push(BlankedCode {
                metric: metric.name.clone(),
                code,
                count: holders.len(),
                first: cells[first].place(),
            });
        }
    }
    Ok(blanked)
}

fn seen_scores(metrics: &[Measure], cells: &[CellRow]) -> Vec<SeenScores> {
    let mut seen: Vec<SeenScores> = metrics.iter().map(|_| SeenScores::new()).collect();
    let mut positions = MetricPositions::new(metrics);
    for (index, cell) in cells.iter().enumerate() {
        if cell.is_failure || cell.is_not_applicable {
            continue;
        }
        for (metric, value) in positions.scores_of(cell) {
            if let Some(value) = value {
                seen[metric].add(value, index);
            }
        }
    }
    seen
}

fn blank_score(cell: &mut CellRow, metric: &Measure) {
    for (name, score) in &mut cell.scores {
        if key(name) == key(&metric.name) {
            *score = None;
        }
    }
}

/// One metric's scores. The ends and the count are of those that cannot be codes.
struct SeenScores {
    low: f64,
    high: f64,
    count: usize,
    are_whole: bool,
    /// For each of [`CODES`], the cells that hold it.
    holders: [Vec<usize>; CODES.len()],
}

impl SeenScores {
    fn new() -> Self {
        Self {
            low: f64::INFINITY,
            high: f64::NEG_INFINITY,
            count: 0,
            are_whole: true,
            holders: Default::default(),
        }
    }

    fn add(&mut self, value: f64, cell: usize) {
        if let Some(code) = CODES.iter().position(|&code| code == value) {
            self.holders[code].push(cell);
            return;
        }
        self.low = self.low.min(value);
        self.high = self.high.max(value);
        self.count += 1;
        self.are_whole &= value.fract() == 0.0;
    }

    fn meaning(&self, code: f64, metric: &Measure) -> Meaning {
        let is_code = match metric.range {
            Some([low, high]) => !(low..=high).contains(&code),
            None if code == -1.0 => return self.meaning_of_minus_one(metric),
            None if self.count == 0 => code < 0.0,
            None if code < 0.0 => self.low >= 0.0 || self.is_far_from(code),
            // A time or a length has no upper end.
            None => !metric.is_cost && self.low < self.high && self.is_far_from(code),
        };
        if is_code {
            Meaning::Code
        } else {
            Meaning::Score
        }
    }

    /// As 99 is from 10.
    fn is_far_from(&self, code: f64) -> bool {
        code.abs() >= 9.0 * self.low.abs().max(self.high.abs())
    }

    fn meaning_of_minus_one(&self, metric: &Measure) -> Meaning {
        let is_named = |list: &str| {
            let words = words(&metric.name);
            list.split(' ')
                .any(|listed| words.iter().any(|word| word == listed))
        };
        if self.low < 0.0 || is_named(SIGNED) {
            return Meaning::Score;
        }
        let is_a_rating = (self.low >= 1.0 && self.high >= 3.0) || self.high > 5.0;
        let is_three_way = self.count > 0 && self.are_whole && self.high <= 1.0;
        if metric.is_cost || is_a_rating || (is_named(SHARES) && !is_three_way) {
            return Meaning::Code;
        }
        // The −1s count too, since they would be averaged.
        let scores = self.count + self.holders.iter().map(Vec::len).sum::<usize>();
        if (is_three_way && !is_named(SHARES)) || scores < FEWEST_TO_ASK {
            return Meaning::Score;
        }
        Meaning::Unclear
    }
}
