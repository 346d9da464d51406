//! Shorthands for the types that ledgers record.

/// Declares types of the stored formats, which refuse a field that they do not know.
///
/// The calling crate's `schema` feature derives their JSON Schemas, which quote doc comments.
#[macro_export]
macro_rules! strict {
    ($($item:item)*) => {$(
        #[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        #[serde(deny_unknown_fields)]
        $item
    )*};
}

/// Declares enums of plain choices that ledgers record, each with a list `ALL` of its variants for
/// forms.
///
/// Enums and variants may carry doc comments and attributes. The calling crate's `schema` feature
/// derives their JSON Schemas, which quote the doc comments.
#[macro_export]
macro_rules! choices {
    ($(
        $(#[$meta:meta])*
        pub enum $name:ident { $($(#[$variant_meta:meta])* $variant:ident),* $(,)? }
    )*) => {$(
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        #[derive(serde::Serialize, serde::Deserialize)]
        #[serde(rename_all = "snake_case")]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        pub enum $name { $($(#[$variant_meta])* $variant),* }

        impl $name {
            /// Every variant, in the order of its declaration.
            #[allow(dead_code, reason = "a choice that is only recorded has no form")]
            pub const ALL: &[Self] = &[$(Self::$variant),*];
        }
    )*};
}
