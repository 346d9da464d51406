//! The scorers: how each metric gets its numbers.
//!
//! To add one, write a file here with its `SPEC`, name it in the list below, and give it a name in
//! the `scorer` message. A run is scored under the rules that it was frozen under, so what a
//! released scorer gives never changes.

mod contains;
mod cost;
mod exact_match;
mod imported;
mod judge;
mod latency;
mod length;
mod numbers;
mod numeric;
mod output_tokens;
mod rating;
mod regex;
mod spec;
mod text;
mod text_scorer;
mod tokens;
mod v1;
mod words;

pub use spec::MetricSetting;
pub(crate) use spec::{ScoreRange, ScoreSource, ScorerSpec, UsualDirection};
pub(crate) use text_scorer::TextScorer;
pub use text_scorer::TriedOutput;

/// Makes [`Scorer`] from a list of variants, each with the module that holds its `SPEC`.
macro_rules! scorers {
    ($($(#[$attribute:meta])* $variant:ident => $module:ident,)*) => {
        sealbook_ledger::choices! {
            #[derive(Default)]
            pub enum Scorer { $($(#[$attribute])* $variant),* }
        }

        impl Scorer {
            pub(crate) fn spec(self) -> ScorerSpec {
                match self {
                    $(Self::$variant => $module::SPEC,)*
                }
            }
        }
    };
}

scorers! {
    #[default]
    ExactMatch => exact_match,
    Contains => contains,
    Regex => regex,
    Numeric => numeric,
    Length => length,
    Imported => imported,
    Rating => rating,
    Judge => judge,
    Cost => cost,
    Tokens => tokens,
    OutputTokens => output_tokens,
    Latency => latency,
}

impl Scorer {
    /// Whether a metric with this scorer may have the setting.
    pub fn takes(self, setting: MetricSetting) -> bool {
        self.spec().settings.contains(&setting)
    }

    /// Whether people or a judge give its scores.
    pub fn asks_a_question(self) -> bool {
        matches!(self.spec().source, ScoreSource::Raters | ScoreSource::Judge)
    }

    /// Whether it measures the model call that made an output.
    pub fn measures_calls(self) -> bool {
        matches!(self.spec().source, ScoreSource::Call(_))
    }

    /// Whether it is a rule over the output's text.
    pub fn reads_text(self) -> bool {
        matches!(self.spec().source, ScoreSource::Text(_))
    }

    /// Whether it counts something that is spent, so that less is better.
    pub fn is_cost(self) -> bool {
        self.spec().direction == UsualDirection::LESS_IS_BETTER
    }
}
