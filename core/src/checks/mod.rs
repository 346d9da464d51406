//! The questions around a comparison: before spending, about a judge, and about what results allow
//! one to say.
//!
//! Each is answered with a [`Explanation`], which the app and the command show in the same way.
//! None is recorded.

mod amount;
mod calibration;
mod claims;
mod correction;
mod instrument;
mod leaderboard;
mod pilot;
mod power;
mod regression;
mod slices;

pub use amount::plain_number;
pub use calibration::calibration;
pub use claims::{Claims, MINIMUM_SAMPLE};
pub use instrument::JudgeOptions;
pub use pilot::PilotQuestion;
pub use power::PowerQuestion;
pub use regression::Tolerances;
use sealbook_import::Source;
use sealbook_ledger::{Result, bad_input};
use sealbook_messages::some_of;
use sealbook_stats::Progress;
use sealbook_study::wording::tone::{CheckLine, Tone};
use serde::{Deserialize, Serialize};
use serde_json::Value;
pub(crate) use slices::CaseFields;

pub(crate) use self::instrument::explanation;
pub use self::pilot::{cases_in_play, pilot_explanation};
use crate::view::chart::ChartData;
use crate::view::{Analysis, TextTable};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Explanation {
    /// A check that does not hold has a [`Tone::Bad`] label.
    pub label: Option<(Tone, String)>,
    pub sentence: String,
    pub checks: Vec<CheckLine>,
    pub notes: Vec<String>,
    pub passages: Vec<TitledText>,
    pub figure: Option<ChartData>,
    pub tables: Vec<Titled>,
    /// How its files were read.
    pub reading: Vec<String>,
    /// What `--json` prints, so every key is a promise.
    pub json: Value,
}

/// A text that is shown whole and line by line, so that it can be copied.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TitledText {
    pub title: String,
    pub text: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Titled {
    /// The stem of its CSV file.
    pub stem: String,
    pub title: String,
    pub table: TextTable,
}

impl Explanation {
    pub fn holds(&self) -> bool {
        self.label
            .as_ref()
            .is_none_or(|(tone, _)| *tone != Tone::Bad)
    }
}

fn titled(stem: &str, title: String, table: TextTable) -> Titled {
    Titled {
        stem: stem.to_owned(),
        title,
        table,
    }
}

fn tone(holds: bool) -> Tone {
    if holds { Tone::Good } else { Tone::Bad }
}

/// A check that needs no comparison.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum StandaloneCheck {
    Power(PowerQuestion),
    Pilot(PilotQuestion),
    Judge(JudgeOptions),
    Calibration(sealbook_import::Choices),
}

impl StandaloneCheck {
    pub fn answer(&self, files: &[Source]) -> Result<Explanation> {
        match self {
            Self::Power(question) => question.answer(),
            Self::Pilot(question) => question.answer(),
            Self::Judge(options) => options.check(files),
            Self::Calibration(choices) => calibration(files, choices),
        }
    }
}

/// A question about a comparison's results. Metrics and columns go by name.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Inquiry {
    Claims {
        text: String,
        candidate: String,
        minimum: u32,
    },
    Regression(Tolerances),
    Slices {
        column: String,
        metric: String,
    },
    Leaderboard {
        metric: String,
    },
    /// A judge's metric, corrected by one that people gave some of the cases.
    Correction {
        judge: String,
        people: String,
    },
}

impl Analysis {
    pub fn inquire(&self, inquiry: &Inquiry, progress: Progress) -> Result<Explanation> {
        match inquiry {
            Inquiry::Claims {
                text,
                candidate,
                minimum,
            } => Claims::in_text(text)?.check(self, candidate, *minimum),
            Inquiry::Regression(tolerances) => tolerances.check(self),
            Inquiry::Slices { column, metric } => {
                self.slices(column, self.metric(metric)?, progress)
            }
            Inquiry::Leaderboard { metric } => self.leaderboard(self.metric(metric)?, progress),
            Inquiry::Correction { judge, people } => {
                self.correction(self.metric(judge)?, self.metric(people)?)
            }
        }
    }

    fn metric(&self, name: &str) -> Result<usize> {
        let names: Vec<String> = self
            .design
            .metrics
            .iter()
            .map(|metric| metric.name.clone())
            .collect();
        crate::quick::find(&names, name).ok_or_else(|| {
            bad_input!(
                "metric-not-compared",
                metric = name,
                known = some_of(&names)
            )
        })
    }
}
