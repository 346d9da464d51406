//! Which scenes serve for what: the allocation, and the purge before the final test.

use sealbook_core::lab_view::{LabView, ScenePage};
use sealbook_study::persona::{Allocation, LabStep, SceneRole};

use super::{LabFormContext, panel};
use crate::page::lab::chat::strip;
use crate::page::prelude::*;

pub fn allocation(sheet: LabFormContext, lab: LabView) -> AnyView {
    // A list, since two rows may name one scene while they are typed.
    let by_scene: Vec<(u32, SceneRole)> = lab.allocation.roles.clone().into_iter().collect();
    let draft = sheet.draft((lab.allocation, by_scene));
    let numbers = draft.part(|own| &mut own.0);
    let by_scene = draft.part(|own| &mut own.1);
    let scenes = |role: SceneRole, count: Binding<Option<u32>>| {
        number_input(tr!("ui-lab-scenes-for", role = role.name()), count)
    };
    let exception = move |index: usize, own: Binding<(u32, SceneRole)>| {
        view! {
            <div class="actions bottom">
                {number_input(tr!("ui-lab-column", column = "scene"), own.part(|own| &mut own.0))}
                {select(tr!("ui-lab-column", column = "role"), own.part(|own| &mut own.1), SceneRole::ALL.iter().map(|role| (*role, role.name())))}
                {button("quiet", tr!("remove"), move || by_scene.update(|all| _ = all.remove(index)))}
            </div>
        }
    };
    let bench = sheet.bench;
    let fields = view! {
        {loaded(load(move || bench.read(LabQuery::Scenes(1))), move |page: ScenePage| strip(bench, &page.bands))}
        <div class="fields">
            {scenes(SceneRole::Evidence, numbers.part(|own| &mut own.evidence))}
            {scenes(SceneRole::Development, numbers.part(|own| &mut own.development))}
            {scenes(SceneRole::Block, numbers.part(|own| &mut own.blocks))}
            {scenes(SceneRole::Final, numbers.part(|own| &mut own.last))}
        </div>
        {help(tr!("ui-lab-scenes-for-help"))}
        <div class="fields">
            {number_input(tr!("ui-lab-development-cases"), numbers.part(|own| &mut own.development_cases))}
            {number_input(tr!("ui-lab-most-blocks"), numbers.part(|own| &mut own.most_blocks))}
            {number_input(tr!("ui-lab-final-cases"), numbers.part(|own| &mut own.final_cases))}
            {explained(number_input(tr!("ui-lab-cluster-hours"), numbers.part(|own| &mut own.cluster_hours)), tr!("ui-lab-cluster-hours-help"))}
        </div>
        {by_scene.each(exception)}
        <div class="actions">{button("", tr!("ui-lab-add-exception"), move || by_scene.update(|all| all.push((1, SceneRole::Unused))))}</div>
    };
    sheet.checked(panel(fields), move || {
        LabStep::Allocate(Allocation {
            roles: by_scene.get().into_iter().collect(),
            ..numbers.get()
        })
    })
}

pub fn purge(sheet: LabFormContext, lab: LabView) -> AnyView {
    let purge = sheet.draft(lab.purge);
    let fields = view! {
        {text_area(tr!("ui-lab-purge-procedure"), purge.part(|own| &mut own.procedure))}
        <div class="fields">
            {text_input(tr!("ui-lab-purge-owner"), purge.part(|own| &mut own.owner))}
            {text_input(tr!("ui-lab-purge-from"), purge.part(|own| &mut own.from))}
            {text_input(tr!("ui-lab-purge-to"), purge.part(|own| &mut own.to))}
        </div>
    };
    sheet.checked(panel(fields), move || LabStep::Purge(purge.get()))
}
