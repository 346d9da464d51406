//! How a finding is marked.

#[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct CheckLine {
    pub tone: Tone,
    pub title: String,
    pub detail: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tone {
    Good,
    Bad,
    Unsure,
    /// Established, and neither good nor bad.
    Plain,
}

impl Tone {
    /// Of a check, which may not have been made.
    pub fn of(holds: Option<bool>) -> Self {
        holds.map_or(
            Self::Unsure,
            |holds| if holds { Self::Good } else { Self::Bad },
        )
    }

    /// So that colour never stands alone.
    pub fn mark(self) -> &'static str {
        match self {
            Self::Good => "✓",
            Self::Bad => "✕",
            Self::Unsure => "?",
            Self::Plain => "·",
        }
    }
}
