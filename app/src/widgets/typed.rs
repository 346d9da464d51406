//! Numbers and lists, to and from the text that is typed for them.

use super::binding::Bindable;

/// A value that is typed as text.
pub trait Typed: Bindable {
    fn parse(text: &str) -> Option<Self>;
    fn show(&self) -> String;
}

macro_rules! typed_numbers {
    ($($number:ty),*) => {$(
        impl Typed for $number {
            fn parse(text: &str) -> Option<Self> {
                text.trim().parse().ok().filter(|number| (*number as f64).is_finite())
            }

            fn show(&self) -> String {
                self.to_string()
            }
        }
    )*};
}
typed_numbers!(f64, u32, u64);

impl<T: Typed> Typed for Option<T> {
    fn parse(text: &str) -> Option<Self> {
        if text.trim().is_empty() {
            Some(None)
        } else {
            T::parse(text).map(Some)
        }
    }

    fn show(&self) -> String {
        self.as_ref().map(T::show).unwrap_or_default()
    }
}

impl Typed for Vec<String> {
    fn parse(text: &str) -> Option<Self> {
        Some(listed(text))
    }

    fn show(&self) -> String {
        self.join(", ")
    }
}

impl Typed for Vec<u64> {
    fn parse(text: &str) -> Option<Self> {
        text.split(',').map(u64::parse).collect()
    }

    fn show(&self) -> String {
        self.iter().map(u64::show).collect::<Vec<_>>().join(", ")
    }
}

/// It may be empty.
impl Typed for Vec<u32> {
    fn parse(text: &str) -> Option<Self> {
        listed(text).iter().map(|part| u32::parse(part)).collect()
    }

    fn show(&self) -> String {
        self.iter().map(u32::show).collect::<Vec<_>>().join(", ")
    }
}

/// What was typed between commas.
pub fn listed(typed: &str) -> Vec<String> {
    typed
        .split(',')
        .map(str::trim)
        .filter(|part| !part.is_empty())
        .map(str::to_owned)
        .collect()
}
