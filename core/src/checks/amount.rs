//! A size as people write it: `+4.0pp`, `-0.046` or `12%`.

use sealbook_ledger::{Result, bad_input};
use sealbook_messages::excerpt;
use sealbook_study::run::analysis::{Contrast, MetricSummary};

#[derive(Debug, Clone, Copy, PartialEq)]
enum AmountUnit {
    Raw,
    Points,
    Relative,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Amount {
    pub size: f64,
    /// `None` when none was written.
    pub sign: Option<f64>,
    /// Half a unit of its last digit.
    pub rounding: f64,
    unit: AmountUnit,
}

impl Amount {
    pub fn parse(text: &str) -> Result<Self> {
        let plain = text
            .to_lowercase()
            .replace(char::is_whitespace, "")
            .replace(['−', '–'], "-");
        let units = [
            ("pp", AmountUnit::Points),
            ("%p", AmountUnit::Points),
            ("points", AmountUnit::Points),
            ("%", AmountUnit::Relative),
        ];
        let (number, unit) = units
            .into_iter()
            .find_map(|(end, unit)| Some((plain.strip_suffix(end)?, unit)))
            .unwrap_or((&plain, AmountUnit::Raw));
        let sign = [('+', 1.0), ('-', -1.0)]
            .into_iter()
            .find(|(mark, _)| number.starts_with(*mark))
            .map(|(_, sign)| sign);
        let digits = &number[usize::from(sign.is_some())..];
        let (whole, fraction) = digits.split_once(['.', ',']).unwrap_or((digits, ""));
        let could_be_thousands =
            digits.contains(',') && fraction.len() == 3 && !["", "0"].contains(&whole);
        let is_plain = whole
            .bytes()
            .chain(fraction.bytes())
            .all(|byte| byte.is_ascii_digit())
            && !could_be_thousands;
        let size = format!("{whole}.{fraction}")
            .parse::<f64>()
            .ok()
            .filter(|size| is_plain && size.is_finite());
        let size =
            size.ok_or_else(|| bad_input!("amount-malformed", text = excerpt(text.trim(), 40)))?;
        Ok(Self {
            size,
            sign,
            rounding: 0.5 * libm::pow(10.0, -(fraction.len() as f64)),
            unit,
        })
    }

    /// What one of its units is in the metric's own.
    pub fn unit_in(&self, metric: &MetricSummary, contrast: &Contrast) -> Result<f64> {
        let is_share = !metric.preference
            && metric
                .range
                .or(metric.seen)
                .is_none_or(|[low, high]| low >= 0.0 && high <= 1.0);
        match (self.unit, contrast.baseline_mean) {
            (AmountUnit::Points, _) if !is_share => {
                Err(bad_input!("amount-not-points", metric = metric.name))
            }
            (AmountUnit::Points, _) => Ok(0.01),
            (AmountUnit::Relative, Some(0.0)) if self.size > 0.0 => {
                Err(bad_input!("amount-of-zero", metric = metric.name))
            }
            (AmountUnit::Relative, Some(mean)) => Ok(0.01 * mean.abs()),
            // With no pairs there is nothing to hold it against.
            (AmountUnit::Relative, None) | (AmountUnit::Raw, _) => Ok(1.0),
        }
    }
}

/// `0.05`, `5pp` or `5%`, where there is no baseline for a share to be of.
pub fn plain_number(text: &str) -> Result<f64> {
    let Amount {
        size, sign, unit, ..
    } = Amount::parse(text)?;
    let size = if unit == AmountUnit::Raw {
        size
    } else {
        size / 100.0
    };
    Ok(sign.unwrap_or(1.0) * size)
}

#[test]
fn sizes_are_read_with_their_rounding_or_refused() {
    let read = |text| {
        Amount::parse(text)
            .map(|found| (found.sign, found.size, found.rounding, found.unit))
            .ok()
    };
    assert_eq!(
        read("+4.0 PP"),
        Some((Some(1.0), 4.0, 0.05, AmountUnit::Points))
    );
    assert_eq!(
        read("−0,046"),
        Some((Some(-1.0), 0.046, 0.0005, AmountUnit::Raw))
    );
    assert_eq!(read("12%"), Some((None, 12.0, 0.5, AmountUnit::Relative)));
    assert_eq!(
        ["", "+", ".", "pp", "1,200", "1e3", "+-1", "inf", "4x"].map(read),
        [None; 9]
    );
}
