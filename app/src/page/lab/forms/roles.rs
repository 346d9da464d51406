//! Which scenes serve for what: the allocation, and the purge before the final test.

use sealbook_core::lab_view::{LabView, ScenePage};
use sealbook_study::persona::{Allocation, LabStep, SceneRole};

use super::{LabFormContext, panel};
use crate::page::lab::chat::strip;
use crate::page::prelude::*;

pub fn allocation(form: LabFormContext, lab: LabView) -> AnyView {
    // A list, since two rows may name one scene while they are typed.
    let by_scene: Vec<(u32, SceneRole)> = lab.allocation.roles.clone().into_iter().collect();
    let draft = form.draft((lab.allocation, by_scene));
    let numbers = draft.part(|(numbers, _)| numbers);
    let by_scene = draft.part(|(_, by_scene)| by_scene);

    let context = form.context;
    let fields = view! {
        {loaded(
            load(move || ListScenes(context.study, 1)),
            move |page: ScenePage| strip(context, &page.bands),
        )}
        {number_fields(numbers)}
        {by_scene.each(move |index, exception| {
            exception_row(exception, move || by_scene.remove(index))
        })}
        <div class="actions">
            {button("", tr!("ui-lab-add-exception"), move || by_scene.push((1, SceneRole::Unused)))}
        </div>
    };
    form.checked(panel(fields), move || {
        LabStep::Allocate(Allocation {
            roles: by_scene.get().into_iter().collect(),
            ..numbers.get()
        })
    })
}

fn number_fields(numbers: Binding<Allocation>) -> impl IntoView {
    let scenes = |role: SceneRole, count: Binding<Option<u32>>| {
        number_input(tr!("ui-lab-scenes-for", role = role.name()), count)
    };
    view! {
        <div class="fields">
            {scenes(SceneRole::Evidence, numbers.part(|numbers| &mut numbers.evidence))}
            {scenes(SceneRole::Development, numbers.part(|numbers| &mut numbers.development))}
            {scenes(SceneRole::Block, numbers.part(|numbers| &mut numbers.blocks))}
            {scenes(SceneRole::Final, numbers.part(|numbers| &mut numbers.last))}
        </div>
        {help(tr!("ui-lab-scenes-for-help"))}
        <div class="fields">
            {number_input(
                tr!("ui-lab-development-cases"),
                numbers.part(|numbers| &mut numbers.development_cases),
            )}
            {number_input(
                tr!("ui-lab-most-blocks"),
                numbers.part(|numbers| &mut numbers.most_blocks),
            )}
            {number_input(
                tr!("ui-lab-final-cases"),
                numbers.part(|numbers| &mut numbers.final_cases),
            )}
            {explained(
                number_input(
                    tr!("ui-lab-cluster-hours"),
                    numbers.part(|numbers| &mut numbers.cluster_hours),
                ),
                tr!("ui-lab-cluster-hours-help"),
            )}
        </div>
    }
}

/// A scene that gets its role whatever the numbers say.
fn exception_row(exception: Binding<(u32, SceneRole)>, remove: impl Fn() + 'static) -> AnyView {
    let scene = exception.part(|(scene, _)| scene);
    let role = exception.part(|(_, role)| role);
    let roles = labelled(SceneRole::ALL, SceneRole::name);
    view! {
        <div class="actions bottom">
            {number_input(tr!("ui-lab-column", column = "scene"), scene)}
            {select(tr!("ui-lab-column", column = "role"), role, roles)}
            {button("quiet", tr!("remove"), remove)}
        </div>
    }
    .into_any()
}

pub fn purge(form: LabFormContext, lab: LabView) -> AnyView {
    let purge = form.draft(lab.purge);
    let fields = view! {
        {text_area(tr!("ui-lab-purge-procedure"), purge.part(|purge| &mut purge.procedure))}
        <div class="fields">
            {text_input(tr!("ui-lab-purge-owner"), purge.part(|purge| &mut purge.owner))}
            {text_input(tr!("ui-lab-purge-from"), purge.part(|purge| &mut purge.from))}
            {text_input(tr!("ui-lab-purge-to"), purge.part(|purge| &mut purge.to))}
        </div>
    };
    form.checked(panel(fields), move || LabStep::Purge(purge.get()))
}
