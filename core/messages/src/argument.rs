//! The values that fill a message's placeholders.

use fluent_bundle::FluentValue;

use crate::in_reading_order;

/// A message's arguments, each under its placeholder's name.
pub type Arguments<'a> = &'a [(&'static str, &'a dyn Argument)];

/// A value that can fill a placeholder. Counts choose plural forms.
pub trait Argument {
    /// The value as Fluent takes it.
    fn to_fluent(&self) -> FluentValue<'_>;
}

impl Argument for str {
    fn to_fluent(&self) -> FluentValue<'_> {
        FluentValue::String(in_reading_order(self))
    }
}

impl Argument for String {
    fn to_fluent(&self) -> FluentValue<'_> {
        self.as_str().to_fluent()
    }
}

impl<T: Argument + ?Sized> Argument for &T {
    fn to_fluent(&self) -> FluentValue<'_> {
        (**self).to_fluent()
    }
}

macro_rules! count_arguments {
    ($($count:ty),*) => {$(
        impl Argument for $count {
            fn to_fluent(&self) -> FluentValue<'_> {
                (*self).into()
            }
        }
    )*};
}
count_arguments!(usize, u32, u64);

/// The snake-case name that a unit variant has in JSON, which messages select on.
pub fn code(variant: &impl serde::Serialize) -> String {
    match serde_json::to_value(variant) {
        Ok(serde_json::Value::String(name)) => name,
        other => unreachable!("not a unit variant: {other:?}"),
    }
}
