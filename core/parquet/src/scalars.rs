//! Single values as JSON, by what their column says that they stand for.

use std::fmt::Debug;

use jiff::Timestamp;
use jiff::tz::TimeZone;
use parquet::basic::{ConvertedType, LogicalType, TimeUnit};
use parquet::schema::types::ColumnDescriptor;
use sealbook_ledger::Hash;

const MICROSECOND: i128 = 1_000;
const MILLISECOND: i128 = 1_000_000;
const DAY: i128 = 86_400_000 * MILLISECOND;

/// What a column's integers or bytes stand for. Times are in ticks of so many nanoseconds.
#[derive(Clone, Copy, PartialEq)]
pub enum ScalarKind {
    Plain,
    Unsigned,
    Decimal { scale: i32 },
    HalfFloat,
    Uuid,
    Date,
    TimeOfDay { tick: i128 },
    Moment { tick: i128 },
}

impl ScalarKind {
    pub fn of(column: &ColumnDescriptor) -> Self {
        match column.logical_type_ref() {
            Some(LogicalType::Float16) => return Self::HalfFloat,
            Some(LogicalType::Uuid) => return Self::Uuid,
            Some(LogicalType::Time(time)) if time.unit == TimeUnit::NANOS => {
                return Self::TimeOfDay { tick: 1 };
            }
            Some(LogicalType::Timestamp(time)) if time.unit == TimeUnit::NANOS => {
                return Self::Moment { tick: 1 };
            }
            _ => {}
        }
        // Every other logical type has one of these older names too.
        match column.converted_type() {
            ConvertedType::UINT_32 | ConvertedType::UINT_64 => Self::Unsigned,
            ConvertedType::DECIMAL => Self::Decimal {
                scale: column.type_scale(),
            },
            ConvertedType::DATE => Self::Date,
            ConvertedType::TIME_MILLIS => Self::TimeOfDay { tick: MILLISECOND },
            ConvertedType::TIME_MICROS => Self::TimeOfDay { tick: MICROSECOND },
            ConvertedType::TIMESTAMP_MILLIS => Self::Moment { tick: MILLISECOND },
            ConvertedType::TIMESTAMP_MICROS => Self::Moment { tick: MICROSECOND },
            _ => Self::Plain,
        }
    }

    /// `unsigned` is the same bits without a sign.
    pub fn integer(self, signed: i64, unsigned: u64) -> String {
        let ticks = i128::from(signed);
        match self {
            Self::Unsigned => unsigned.to_string(),
            Self::Decimal { scale } => decimal(ticks, scale),
            Self::Date => time(ticks * DAY, "%Y-%m-%d"),
            Self::TimeOfDay { tick } => time(ticks * tick, "%H:%M:%S%.f"),
            Self::Moment { tick } => time(ticks * tick, "%Y-%m-%d %H:%M:%S%.f"),
            _ => signed.to_string(),
        }
    }

    pub fn bytes(self, bytes: &[u8]) -> String {
        if let (Self::HalfFloat, &[low, high]) = (self, bytes) {
            return float(half::f16::from_le_bytes([low, high]).to_f32());
        }
        if let (Self::Uuid, Ok(bytes)) = (self, bytes.try_into()) {
            return uuid(bytes);
        }
        if let Self::Decimal { scale } = self
            && let Some(digits) = big_endian(bytes)
        {
            return decimal(digits, scale);
        }
        match str::from_utf8(bytes) {
            Ok(text) => quoted(text),
            // An image, say. Its hash still tells whether two rows hold the same one.
            Err(_) => format!("\"sha256:{}\"", Hash::of(bytes)),
        }
    }
}

/// With the fewest digits that give the same value back, so a 32-bit 0.1 is 0.1, as it is in CSV.
pub fn float(value: impl Into<f64> + Debug + Copy) -> String {
    match value.into() {
        f64::INFINITY => quoted("Infinity"),
        f64::NEG_INFINITY => quoted("-Infinity"),
        wide if wide.is_nan() => "null".to_owned(),
        _ => format!("{value:?}"),
    }
}

pub fn quoted(text: &str) -> String {
    serde_json::to_string(text).expect("any text is JSON")
}

fn decimal(digits: i128, scale: i32) -> String {
    if scale <= 0 {
        return digits.to_string();
    }
    format!("{digits}e-{scale}")
}

/// A two's complement number, if it fits.
fn big_endian(bytes: &[u8]) -> Option<i128> {
    let (&first, rest) = bytes.split_first()?;
    let mut number = i128::from(first as i8);
    for &byte in rest {
        number = number.checked_mul(256)?.checked_add(byte.into())?;
    }
    Some(number)
}

fn uuid(bytes: [u8; 16]) -> String {
    let mut text = format!("{:032x}", u128::from_be_bytes(bytes));
    for position in [20, 16, 12, 8] {
        text.insert(position, '-');
    }
    quoted(&text)
}

/// In UTC. One beyond the year 9999 is missing.
fn time(nanoseconds: i128, format: &str) -> String {
    let known = Timestamp::MIN.as_nanosecond()..=Timestamp::MAX.as_nanosecond();
    if !known.contains(&nanoseconds) {
        return "null".to_owned();
    }
    let moment = Timestamp::from_nanosecond(nanoseconds).expect("its range was checked");
    let civil = TimeZone::UTC.to_datetime(moment);
    quoted(&civil.strftime(format).to_string())
}
