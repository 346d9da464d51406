//! Shorthands for the types that ledgers record.

/// Types of the stored formats, which refuse a field that they do not know.
#[macro_export]
macro_rules! strict {
    ($($item:item)*) => {$(
        #[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        #[serde(deny_unknown_fields)]
        $item
    )*};
}

/// Enums of plain choices that plans and ledgers record, each with a list of its variants for
/// forms.
#[macro_export]
macro_rules! choices {
    ($($(#[$meta:meta])* pub enum $name:ident { $($(#[$variant_meta:meta])* $variant:ident),* $(,)? })*) => {$(
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
        #[serde(rename_all = "snake_case")]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        pub enum $name { $($(#[$variant_meta])* $variant),* }

        impl $name {
            #[allow(dead_code, reason = "a choice that is only recorded has no form")]
            pub const ALL: &[Self] = &[$(Self::$variant),*];
        }
    )*};
}
