//! `sealbook template`: a plan to start from.

use sealbook_core::Result;
use sealbook_core::templates::{self, RatingTemplate};

use crate::terminal;

#[derive(clap::Args)]
pub struct TemplateArguments {
    /// The kind of study
    #[arg(value_enum)]
    name: TemplateName,
    /// The conditions, the baseline first. For media, they are the names of the folders
    #[arg(long, num_args = 2.., value_name = "NAME", default_values = ["A", "B"])]
    conditions: Vec<String>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum TemplateName {
    /// Raters say whether each answer is good
    Quality,
    /// Raters pick the better of two answers
    Pairwise,
    /// Listeners score each clip from 1 to 5, for a mean opinion score
    ListeningMos,
    /// Listeners pick the more natural of two clips
    ListeningAb,
    /// Raters score each image from 1 to 5
    ImageQuality,
    /// Raters pick the better of two images
    ImagePreference,
}

impl TemplateArguments {
    pub fn run(self) -> Result<()> {
        let template = match self.name {
            TemplateName::Quality => RatingTemplate::Quality,
            TemplateName::Pairwise => RatingTemplate::Pairwise,
            TemplateName::ListeningMos => RatingTemplate::ListeningMos,
            TemplateName::ListeningAb => RatingTemplate::ListeningAb,
            TemplateName::ImageQuality => RatingTemplate::ImageQuality,
            TemplateName::ImagePreference => RatingTemplate::ImagePreference,
        };
        let plan = templates::plan_file(template, &self.conditions)?;
        terminal::print(plan.trim_end())
    }
}
