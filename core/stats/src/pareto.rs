//! Dominance among points whose every coordinate is better when larger.

/// Whether `a` is no worse than `b` on every axis and better on one. Gaps within an axis's `noise`
/// are ties.
pub fn dominates(a: &[f64], b: &[f64], noise: &[f64]) -> bool {
    let leads = || {
        a.iter()
            .zip(b)
            .zip(noise)
            .map(|((a, b), noise)| (a - b, *noise))
    };
    leads().all(|(lead, noise)| lead >= -noise) && leads().any(|(lead, noise)| lead > noise)
}

/// For each point, whether no other dominates it.
pub fn frontier<'a>(points: &'a [Vec<f64>], noise: &'a [f64]) -> impl Iterator<Item = bool> + 'a {
    points
        .iter()
        .map(|point| !points.iter().any(|other| dominates(other, point, noise)))
}
