//! The one error type, whose words come from the message catalogue.

use std::fmt;

use sealbook_messages::Arguments;
use serde::{Deserialize, Serialize};

/// Why something was not done, and what to do next.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Problem {
    /// Whether the input or the rules are the cause.
    pub kind: ProblemKind,
    /// A stable id of the cause, such as `duplicate-row`.
    pub code: String,
    /// What went wrong, in the user's language.
    pub message: String,
    /// What to do about it.
    pub hint: Option<String>,
    /// The command or flag that follows the hint on the command line.
    pub command: Option<String>,
    /// Further problems found in the same pass.
    pub others: Box<[Problem]>,
}

/// The broad cause of a [`Problem`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ProblemKind {
    /// A file or option cannot be used as given.
    Input,
    /// The ledger's rules do not allow it.
    Refused,
}

/// A value, or the [`Problem`] that prevented it.
pub type Result<T> = std::result::Result<T, Problem>;

/// A [`ProblemKind::Input`] problem, worded by the catalogue.
#[macro_export]
macro_rules! bad_input {
    ($($message:tt)*) => { $crate::problem!(Input, $($message)*) };
}

/// A [`ProblemKind::Refused`] problem, worded by the catalogue.
#[macro_export]
macro_rules! refused {
    ($($message:tt)*) => { $crate::problem!(Refused, $($message)*) };
}

/// A problem of the given kind, from a message id and its named arguments.
#[macro_export]
macro_rules! problem {
    ($kind:ident, $id:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::Problem::from_catalogue(
            $crate::ProblemKind::$kind,
            $id,
            &[$((stringify!($name), &$value as &dyn sealbook_messages::Argument)),*],
        )
    };
}

impl Problem {
    #[doc(hidden)]
    pub fn from_catalogue(kind: ProblemKind, id: &str, arguments: Arguments) -> Self {
        Self {
            kind,
            code: id.to_owned(),
            message: sealbook_messages::message(id, arguments),
            hint: sealbook_messages::lookup(id, Some("hint"), arguments),
            command: sealbook_messages::lookup(id, Some("command"), arguments),
            others: Box::default(),
        }
    }

    /// Iterates over this problem, then the others found with it.
    pub fn all(&self) -> impl Iterator<Item = &Problem> {
        std::iter::once(self).chain(&self.others)
    }

    /// This problem without the others that were found with it.
    #[doc(hidden)]
    pub fn alone(&self) -> Self {
        Self {
            others: Box::default(),
            ..self.clone()
        }
    }

    /// For a cause whose usual remedy does not apply here.
    #[doc(hidden)]
    pub fn without_remedy(self) -> Self {
        Self {
            hint: None,
            command: None,
            ..self
        }
    }

    /// Blames a file, or a row of one.
    #[doc(hidden)]
    pub fn at(mut self, place: &str) -> Self {
        self.kind = ProblemKind::Input;
        self.message = format!("{place}: {}", self.message);
        self.others = self
            .others
            .into_iter()
            .map(|other| other.at(place))
            .collect();
        self
    }

    /// `Ok` when there are no problems; otherwise the first, carrying the others.
    #[doc(hidden)]
    pub fn unless_empty(problems: Vec<Problem>) -> Result<()> {
        let mut problems = problems.into_iter();
        match problems.next() {
            None => Ok(()),
            Some(first) => Err(Self {
                others: problems.collect(),
                ..first
            }),
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Problem {}

/// Maps every row, reporting the first several bad ones together so that a file is fixed in one go.
pub fn try_each<T, U>(
    rows: impl IntoIterator<Item = T>,
    mut read: impl FnMut(T) -> Result<U>,
) -> Result<Vec<U>> {
    const REPORTED: usize = 10;
    let mut values = Vec::new();
    let mut problems = Vec::new();
    for row in rows {
        match read(row) {
            Ok(value) => values.push(value),
            Err(problem) => problems.push(problem),
        }
        if problems.len() == REPORTED {
            break;
        }
    }
    Problem::unless_empty(problems).map(|()| values)
}
