//! The message files that a program carries inside it.

use crate::Language;

macro_rules! joined {
    ($language:expr, $($file:literal)*) => {
        match $language {
            Language::English => concat!($(include_str!(concat!("../locales/en/", $file)), "\n"),*),
            Language::Korean => concat!($(include_str!(concat!("../locales/ko/", $file)), "\n"),*),
        }
    };
}

/// What the rater's page needs.
pub fn for_raters(language: Language) -> &'static str {
    joined!(language, "app.ftl" "problems.ftl" "rater.ftl")
}

/// All the others. The app fetches them, so that it carries one language and not both.
#[cfg(not(target_arch = "wasm32"))]
pub fn for_researchers(language: Language) -> &'static str {
    joined!(
        language,
        "apis.ftl"
        "asking.ftl"
        "chats.ftl"
        "checks.ftl"
        "cli.ftl"
        "content.ftl"
        "drafts.ftl"
        "exports.ftl"
        "governance.ftl"
        "inputs.ftl"
        "keeping.ftl"
        "lab-app.ftl"
        "media.ftl"
        "method.ftl"
        "models.ftl"
        "packets.ftl"
        "paper.ftl"
        "persona.ftl"
        "privacy.ftl"
        "python.ftl"
        "rating.ftl"
        "recovery.ftl"
        "report.ftl"
        "research.ftl"
        "research-app.ftl"
        "running.ftl"
        "serving.ftl"
        "shapes.ftl"
        "showing.ftl"
        "surveys.ftl"
        "systems.ftl"
        "votes.ftl"
    )
}
