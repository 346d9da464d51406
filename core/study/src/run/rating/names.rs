//! Raters' names as they are typed, and the overlap that several raters call for.

use crate::run::plan::Plan;

/// Agreement on fewer cases than this says little.
const SHARED_CASES: usize = 30;
/// The share of cases that are rated twice goes in steps of 5%, from 20%.
const SHARE_STEPS: usize = 20;
const FEWEST_STEPS: usize = 4;

/// Commas and line breaks both separate names. A name in double quotes keeps its commas.
pub fn rater_names(typed: &str) -> Vec<String> {
    let mut names = Vec::new();
    for line in typed.lines() {
        let mut is_quoted = false;
        let is_separator = |letter: char| {
            is_quoted ^= is_quote(letter);
            !is_quoted && [',', '，', '、'].contains(&letter)
        };
        for part in line.split(is_separator).map(str::trim) {
            let unquoted = part
                .strip_prefix(is_quote)
                .and_then(|rest| rest.strip_suffix(is_quote));
            names.push(unquoted.unwrap_or(part).trim().to_owned());
        }
    }
    names.retain(|name| !name.is_empty());
    names
}

/// The text that [`rater_names`] reads as these names.
pub fn typed_names(names: &[&str]) -> String {
    let line = |name: &&str| {
        if rater_names(name).len() > 1 {
            format!("\"{name}\"")
        } else {
            (*name).to_owned()
        }
    };
    names.iter().map(line).collect::<Vec<_>>().join("\n")
}

impl Plan {
    /// Several raters share some cases, or their agreement could never be known. Settings that were
    /// chosen stay.
    pub fn follow_rater_count(&mut self, before: usize, after: usize, cases: usize) {
        if (self.raters_per_item, self.rating.overlap) != usual_sharing(before, cases) {
            return;
        }
        let (raters_per_item, overlap) = usual_sharing(after, cases);
        self.raters_per_item = raters_per_item;
        self.rating.overlap = overlap;
    }

    /// Whether any of this many cases gets more than one rater.
    pub fn has_overlap(&self, cases: usize) -> bool {
        self.raters_per_item > 1 && libm::round(self.rating.overlap * cases as f64) >= 1.0
    }
}

/// Raters for each output, and the share of cases with that many.
fn usual_sharing(raters: usize, cases: usize) -> (u32, f64) {
    if raters < 2 {
        return (1, 1.0);
    }
    let steps = (SHARED_CASES * SHARE_STEPS)
        .div_ceil(cases.max(1))
        .clamp(FEWEST_STEPS, SHARE_STEPS);
    (2, steps as f64 / SHARE_STEPS as f64)
}

fn is_quote(letter: char) -> bool {
    ['"', '“', '”'].contains(&letter)
}
