//! Whether stated confidence matches how often it is right.

use crate::moments::mean;

/// How many equal bins the confidences from 0 to 1 fall into.
pub const BINS: usize = 10;

/// One prediction, with its stated confidence and whether it came true.
#[derive(Debug, Clone, Copy)]
pub struct Forecast {
    /// The probability given to the top choice.
    pub confidence: f64,
    /// Whether the top choice was the truth.
    pub is_right: bool,
    /// Σ (p − 1[true])² over the classes, where each has a probability.
    pub squared_error: Option<f64>,
}

/// The forecasts whose confidence lies in one range.
#[derive(Debug, Clone, Copy, Default)]
pub struct Bin {
    /// How many forecasts it holds.
    pub n: usize,
    /// How many of them were right.
    pub right: usize,
    /// The sum of their confidences.
    pub total_confidence: f64,
}

impl Forecast {
    /// Makes a forecast from each class's probability and the position of the true class. Of
    /// equally likely classes, the first is the top choice.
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

/// The Brier score: the mean of the squared errors over all classes.
///
/// # Edge cases
///
/// `None` with no forecasts, or if any lacks a probability for each class.
pub fn brier(forecasts: &[Forecast]) -> Option<f64> {
    let errors: Option<Vec<f64>> = forecasts
        .iter()
        .map(|forecast| forecast.squared_error)
        .collect();
    mean(&errors?)
}

/// The Brier score of the top choice alone: the mean of `(confidence − 1[right])²`. `None` with no
/// forecasts.
pub fn top_brier(forecasts: &[Forecast]) -> Option<f64> {
    let errors = forecasts
        .iter()
        .map(|forecast| forecast.confidence - f64::from(forecast.is_right));
    mean(&errors.map(|error| error * error).collect::<Vec<_>>())
}

/// Sorts forecasts into bins by their confidence. A bin holds its upper edge, and the first holds 0
/// too.
pub fn bins(forecasts: &[Forecast]) -> [Bin; BINS] {
    let mut bins = [Bin::default(); BINS];
    for forecast in forecasts {
        // 1 − 0.7 is a hair above 0.3.
        let number = libm::ceil(forecast.confidence * BINS as f64 - 1e-9) as usize;
        let bin = &mut bins[number.clamp(1, BINS) - 1];
        bin.n += 1;
        bin.right += usize::from(forecast.is_right);
        bin.total_confidence += forecast.confidence;
    }
    bins
}

/// The expected calibration error: each bin's gap between accuracy and mean confidence, weighted by
/// its share of the forecasts. `None` with no forecasts.
pub fn expected_error(forecasts: &[Forecast]) -> Option<f64> {
    let gaps = bins(forecasts).map(|bin| (bin.right as f64 - bin.total_confidence).abs());
    (!forecasts.is_empty()).then(|| gaps.iter().sum::<f64>() / forecasts.len() as f64)
}
