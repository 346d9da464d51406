//! The current rules, each with its status and the changes that led to it.

use sealbook_core::lab_view::{Action, LabForm, LabView, Look, RuleView};
use sealbook_import::chat::parse_case_id;
use sealbook_study::persona::{LabStep, RuleStatus, Wording};
use sealbook_study::wording::plan::Fact;

use super::{Bench, guide, results};
use crate::page::plan::edits;
use crate::page::prelude::*;

fn is_about_rules(action: &Action) -> bool {
    matches!(
        action,
        Action::Fill(LabForm::Rules | LabForm::Candidates | LabForm::Rewrite)
            | Action::Do(LabStep::Consult | LabStep::Promote | LabStep::Deploy)
    )
}

pub fn screen(bench: Bench, lab: LabView) -> AnyView {
    let ways = guide::offers(bench, &lab, is_about_rules);
    if lab.rules.is_empty() {
        return empty_state(tr!("ui-lab-no-rules"), tr!("ui-lab-no-rules-text"), ways);
    }
    let profile = |title, text: String| {
        folded(
            title,
            view! { <pre class="well" tabindex="0" dir="auto">{text}</pre> }.into_any(),
        )
    };
    view! {
        <div class="title-row"><h2>{tr!("ui-lab-rules-of", version = lab.version)}</h2> {ways}</div>
        {lab.rules.into_iter().map(|own| rule(bench, own)).collect_view()}
        {profile(tr!("ui-lab-profile"), lab.profile)}
        {lab.deployed.map(|text| profile(tr!("ui-lab-deployed"), text))}
        {on_demand(Look::Rules.title(), false, move || results::look(bench.whose(), Look::Rules))}
    }
    .into_any()
}

/// For the guide, until there is a result to show.
pub fn brief(bench: Bench, lab: &LabView) -> AnyView {
    let line = |RuleView { wording, .. }: &RuleView| view! { <li dir="auto"><div>{wording.condition.clone()} " → " <b>{wording.reaction.clone()}</b></div></li> };
    let lines = view! { <ul class="rows">{lab.rules.iter().map(line).collect_view()}</ul> };
    card(
        tr!("ui-lab-rules-of", version = lab.version),
        (
            lines,
            guide::offers(bench, lab, |action| *action == Action::Fill(LabForm::Rules)),
        ),
    )
}

fn rule(
    bench: Bench,
    RuleView {
        wording,
        revision,
        status,
        hash,
        lineage,
    }: RuleView,
) -> AnyView {
    let Wording {
        id,
        component,
        condition,
        reaction,
        evidence,
        exceptions,
        counterpart,
        stage,
        cue,
        thread,
        applies_from,
    } = wording;
    let parts = [
        ("condition", condition),
        ("reaction", reaction),
        ("exceptions", exceptions),
        ("counterpart", counterpart),
        ("stage", stage),
        ("cue", cue),
        ("thread", thread),
        ("applies_from", applies_from),
    ];
    let facts = parts.into_iter().filter(|(_, text)| !text.is_empty());
    let facts = facts.map(|(part, value)| Fact {
        name: tr!("ui-lab-part", part = part),
        value,
    });
    let cited = |case: String| {
        parse_case_id(&case).map(|(scene, _)| bench.link("", case, LabTab::Scene(scene)))
    };
    let change = |(what, words)| view! { <li><p>{what}</p> {edits(words)}</li> };
    let chosen = RwSignal::new(status);
    let name = id.clone();
    let grade = move || {
        bench.take(
            LabStep::Grade {
                rule: name.clone(),
                status: chosen.get_untracked(),
            },
            || (),
        )
    };
    view! {
        <section class="card stack rule">
            <div class="actions"><h3 dir="auto">{id}</h3> {pill(None, component.name())} {pill(None, status.name())} {help(tr!("ui-lab-revision", revision = revision, hash = hash))}</div>
            {fact_list(facts.collect())}
            <div class="actions help">{tr!("ui-lab-part", part = "evidence")} {evidence.into_iter().map(cited).collect_view()}</div>
            <details>
                <summary>{tr!("ui-lab-lineage")}</summary>
                <div class="stack">
                    <ol class="plain">{lineage.into_iter().map(change).collect_view()}</ol>
                    <div class="actions bottom">
                        {select(tr!("ui-lab-status"), chosen.into(), RuleStatus::ALL.iter().map(|own| (*own, own.name())))} {button("", tr!("ui-lab-status-save"), grade)}
                    </div>
                </div>
            </details>
        </section>
    }
    .into_any()
}
