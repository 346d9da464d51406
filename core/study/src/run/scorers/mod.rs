//! The scorers: how each metric gets its numbers.
//!
//! To add one, write a file here with its `SPEC`, name it in the list below, and give it a branch
//! in the messages `scorer`, `scorer-help` and `method-scoring`. A run is scored under the rules
//! that it was frozen under, so what a released scorer gives never changes.

mod absent_field;
mod code;
mod contains;
mod cost;
mod exact_match;
mod imported;
mod judge;
mod korean;
mod latency;
mod length;
mod numbers;
mod numeric;
mod output_tokens;
mod rating;
mod reading;
mod regex;
mod run_scorer;
mod spec;
mod text;
mod text_scorer;
mod tokens;
mod tool_arguments;
mod tool_called;
mod tool_calls;
mod turns;
mod v1;
mod wanted_calls;
mod words;

pub use reading::OutputPart;
pub(crate) use run_scorer::RunScorer;
pub use spec::MetricSetting;
pub(crate) use spec::{ScoreRange, ScoreSource, ScorerOutline, ScorerSpec, UsualDirection};
pub(crate) use text_scorer::TextScorer;
pub use text_scorer::TriedOutput;
pub(crate) use tool_arguments::text_or_table;

/// Makes [`Scorer`] from a list of variants, each with the module that holds its `SPEC`.
macro_rules! scorers {
    ($($(#[$attribute:meta])* $variant:ident => $module:ident,)*) => {
        sealbook_ledger::choices! {
            /// How a metric gets its numbers.
            #[derive(Default)]
            pub enum Scorer { $($(#[$attribute])* $variant),* }
        }

        impl Scorer {
            pub(crate) fn spec(self) -> ScorerSpec {
                match self {
                    $(Self::$variant => $module::SPEC,)*
                }
            }

            pub(crate) fn outline(self) -> ScorerOutline {
                match self {
                    $(Self::$variant => const { $module::SPEC.outline() },)*
                }
            }
        }
    };
}

scorers! {
    /// Whether the output is the label.
    #[default]
    ExactMatch => exact_match,
    /// Whether the output has the label in it, or the metric's pattern.
    Contains => contains,
    /// Whether the metric's pattern matches, or whether its group is the label.
    Regex => regex,
    /// Whether the number that the output gives is the label's.
    Numeric => numeric,
    /// The output's length in code points.
    Length => length,
    /// Whether the output calls the metric's tool, or those of the label.
    ToolCalled => tool_called,
    /// Whether it calls a tool with the metric's arguments, or makes the calls of the label.
    ToolArguments => tool_arguments,
    /// The turns that the assistant takes.
    Turns => turns,
    /// The calls of tools that it makes.
    ToolCalls => tool_calls,
    /// Scores that were made elsewhere, and come in a file.
    Imported => imported,
    /// Blind raters' answers to the metric's question.
    Rating => rating,
    /// A model's blind answers to the metric's question.
    Judge => judge,
    /// What the call cost at the plan's price.
    Cost => cost,
    /// The tokens of the prompt and the reply together.
    Tokens => tokens,
    /// The tokens of the reply.
    OutputTokens => output_tokens,
    /// How long the call's last attempt took.
    Latency => latency,
    /// What the researcher's own function or command makes of the output.
    Code => code,
}

impl Scorer {
    /// Whether a metric with this scorer may have the setting.
    pub fn takes(self, setting: MetricSetting) -> bool {
        self.outline().settings.contains(&setting)
    }

    /// Whether people or a judge give its scores.
    pub fn asks_a_question(self) -> bool {
        self.outline().asks_a_question
    }

    /// Whether it measures the model call that made an output.
    pub fn measures_calls(self) -> bool {
        self.outline().measures_calls
    }

    /// Whether it is a rule over the output's text or turns.
    pub fn reads_text(self) -> bool {
        self.outline().reads_text
    }

    /// Whether it counts something that is spent, so that less is better.
    pub fn is_cost(self) -> bool {
        self.outline().direction == UsualDirection::LESS_IS_BETTER
    }
}
