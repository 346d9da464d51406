//! The steps that have a form. What is typed stays in the browser until its step is recorded.

mod candidates;
mod decisions;
mod roles;
mod settings;
mod wording;

use sealbook_core::lab_view::{LabForm, LabView};
use sealbook_study::persona::LabStep;
use sealbook_study::study::Command;
use serde::Serialize;
use serde::de::DeserializeOwned;
pub use settings::model_fields;

use super::{Bench, import};
use crate::page::prelude::*;
use crate::page::recovery::after_trying;
use crate::preferences::keep;

pub fn screen(bench: Bench, lab: LabView, form: LabForm) -> AnyView {
    let sheet = LabFormContext {
        bench,
        form,
        iteration: lab.iterations,
    };
    let content = match form {
        LabForm::Import => import::later(bench, &lab),
        LabForm::Settings => settings::form(sheet, lab),
        LabForm::Allocation => roles::allocation(sheet, lab),
        LabForm::Purge => roles::purge(sheet, lab),
        LabForm::Rules | LabForm::Rewrite => wording::form(sheet, lab),
        LabForm::Candidates => candidates::form(sheet, lab),
        LabForm::Freeze => decisions::freeze(sheet, &lab),
        LabForm::Panel => decisions::panel(sheet, lab),
        LabForm::Diagnosis => decisions::diagnosis(sheet),
        LabForm::Context => decisions::context(sheet),
    };
    let form = code(&form);
    view! { <div><h2 class="verdict">{tr!("ui-lab-form", form = form)}</h2> <p class="lead">{tr!("ui-lab-form-lead", form = form)}</p></div> {content} }.into_any()
}

/// One form of one lab.
#[derive(Clone, Copy)]
struct LabFormContext {
    bench: Bench,
    form: LabForm,
    iteration: u32,
}

impl LabFormContext {
    /// A draft belongs to its iteration, whose rules it was written against.
    fn key(self) -> String {
        format!(
            "lab/{}/{}/{}",
            self.bench.study,
            code(&self.form),
            self.iteration
        )
    }

    fn draft<T>(self, usual: T) -> Binding<T>
    where
        T: Serialize + DeserializeOwned + Clone + PartialEq + Send + Sync + 'static,
    {
        remembered(self.key(), usual).into()
    }

    /// As [`Self::plain`], and says while the user types what would be refused.
    fn checked(
        self,
        content: impl IntoView + 'static,
        step: impl Fn() -> LabStep + Copy + Send + Sync + 'static,
    ) -> AnyView {
        let rehearsal = load::<Vec<String>>(move || self.bench.read(LabQuery::Rehearse(step())));
        let said = move || {
            rehearsal.get().map(|said| match said {
                Ok(notes) => list("notes", notes).into_any(),
                Err(problem) => view! { <div class="well stack blockers"><h3>{tr!("blockers")}</h3> {problem_lines(problem.all())}</div> }.into_any(),
            })
        };
        self.plain((content, said), step)
    }

    fn plain(
        self,
        content: impl IntoView + 'static,
        step: impl Fn() -> LabStep + 'static,
    ) -> AnyView {
        let leave = move || {
            keep::<()>(&self.key(), None);
            self.bench.route(LabTab::Guide).go();
        };
        let footer = view! {
            <div class="actions footer">
                <button class="primary" type="submit">{tr!("ui-lab-form-send", form = code(&self.form))}</button>
                {button("quiet", tr!("plan-discard"), leave)}
            </div>
        };
        form((content, footer), move || match untrack(&step) {
            step @ LabStep::Freeze { .. } => {
                let place = Some(Place::lab(self.bench.study));
                after_trying(place, Command::Persona(step.clone()), move || {
                    self.bench.take(step.clone(), leave)
                });
            }
            step => self.bench.take(step, leave),
        })
    }
}

/// Fields that need no title beyond the form's.
fn panel(content: impl IntoView + 'static) -> AnyView {
    view! { <section class="card stack">{content}</section> }.into_any()
}
