//! The Report screen.

use super::prelude::*;

pub fn screen(_: StudyView) -> AnyView {
    ().into_any()
}
