//! Parsers for the values of flags that several commands share.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use sealbook_messages::code;

/// Splits `LEFT=RIGHT` at its last equals sign.
pub fn pair(text: &str) -> Result<(String, String), &'static str> {
    let (left, right) = text.rsplit_once('=').ok_or("it needs an = sign")?;
    Ok((left.to_owned(), right.to_owned()))
}

/// Takes one of `choices`, by its name in the ledger.
pub fn one_of<T: serde::Serialize + Copy + Send + Sync>(
    choices: &'static [T],
) -> impl TypedValueParser<Value = T> {
    let names = choices.iter().map(|choice| &*code(choice).leak());
    PossibleValuesParser::new(names).map(|name| named(choices, &name).expect("clap has checked it"))
}

/// The choice that has this name in the ledger, in upper or lower case.
pub fn named<T: serde::Serialize + Copy>(choices: &[T], name: &str) -> Option<T> {
    choices
        .iter()
        .copied()
        .find(|choice| code(choice).eq_ignore_ascii_case(name))
}
