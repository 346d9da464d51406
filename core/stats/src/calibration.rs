//! Whether stated confidence matches how often it is right.

use super::mean;

pub const BINS: usize = 10;

#[derive(Debug, Clone, Copy)]
pub struct Forecast {
    /// In the top choice.
    pub confidence: f64,
    pub is_right: bool,
    /// Σ (p − 1[true])² over the classes, where each has a probability.
    pub squared_error: Option<f64>,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Bin {
    pub n: usize,
    pub right: usize,
    pub total_confidence: f64,
}

impl Forecast {
    /// Of equally likely classes, the first is the top choice.
    pub fn of_classes(probabilities: &[f64], truth: usize) -> Self {
        let confidence = probabilities.iter().copied().fold(0.0, f64::max);
        let errors = probabilities
            .iter()
            .enumerate()
            .map(|(class, p)| p - f64::from(class == truth));
        Self {
            confidence,
            is_right: probabilities.iter().position(|p| *p == confidence) == Some(truth),
            squared_error: Some(errors.map(|error| error * error).sum()),
        }
    }
}

pub fn brier(forecasts: &[Forecast]) -> Option<f64> {
    mean(
        &forecasts
            .iter()
            .map(|own| own.squared_error)
            .collect::<Option<Vec<_>>>()?,
    )
}

pub fn top_brier(forecasts: &[Forecast]) -> Option<f64> {
    let errors = forecasts
        .iter()
        .map(|own| own.confidence - f64::from(own.is_right));
    mean(&errors.map(|error| error * error).collect::<Vec<_>>())
}

/// A bin holds its upper edge, and the first holds 0 too.
pub fn bins(forecasts: &[Forecast]) -> [Bin; BINS] {
    let mut bins = [Bin::default(); BINS];
    for &Forecast {
        confidence,
        is_right,
        ..
    } in forecasts
    {
        // 1 − 0.7 is a hair above 0.3.
        let bin =
            &mut bins[(libm::ceil(confidence * BINS as f64 - 1e-9) as usize).clamp(1, BINS) - 1];
        *bin = Bin {
            n: bin.n + 1,
            right: bin.right + usize::from(is_right),
            total_confidence: bin.total_confidence + confidence,
        };
    }
    bins
}

pub fn expected_error(forecasts: &[Forecast]) -> Option<f64> {
    let gaps = bins(forecasts).map(|bin| (bin.right as f64 - bin.total_confidence).abs());
    (!forecasts.is_empty()).then(|| gaps.iter().sum::<f64>() / forecasts.len() as f64)
}
