//! Every sentence that Sealbook shows, looked up by id in the Fluent files under `locales/`.
//!
//! No text from here is ever hashed, so wording can change freely.

mod argument;
mod catalogue;
#[cfg(not(target_arch = "wasm32"))]
mod embedded;
pub mod shell;
mod text;

pub use self::argument::{Argument, Arguments, code};
pub use self::catalogue::{Language, lookup, message};
pub use self::text::{excerpt, in_reading_order, some_of};

/// Formats a message of the catalogue: `tr!("cases-added", count = 3)`.
#[macro_export]
macro_rules! tr {
    ($id:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::message($id, &[$((stringify!($name), &$value as &dyn $crate::Argument)),*])
    };
}

/// Gives each enum a `name`: a message chosen by its code.
#[macro_export]
macro_rules! named {
    ($($kind:ty => |$code:ident| $message:expr,)*) => {$(
        impl $kind {
            /// Its name in the current language.
            pub fn name(self) -> String {
                let $code = $crate::code(&self);
                $message
            }
        }
    )*};
}
