//! A quick compare of pairwise votes: the results, and how the table is read.

use sealbook_core::CompareOptions;
use sealbook_core::checks::Tolerances;
use sealbook_core::votes::{ShownVotes, VoteDetail, VotesView};
use sealbook_import::ColumnRole;
use sealbook_import::votes::{VoteMeaning, VoteOutline};

use crate::page::parts::choices::{open_choice, rater_role_select};
use crate::page::parts::explanation::{answer, whole_explanation};
use crate::page::prelude::*;

#[component]
pub fn VotesScreen(options: Binding<CompareOptions>) -> impl IntoView {
    let detail = RwSignal::new(VoteDetail::Leaders);
    let reply = load(move || CompareVotes(options.get(), detail.get()));
    let results = Memo::new(move |_| Some(reply.get()?.and_then(|view: VotesView| view.results)));
    let shown = Memo::new(move |_| results.get()?.ok());
    // The form is kept while the results change, so that it keeps the keyboard's focus.
    let outline = Memo::new(move |_| Some(reply.get()?.ok()?.outline));
    let form = move || {
        let outline = outline.get()?;
        Some(untrack(|| view! { <ReadingForm options outline shown /> }))
    };
    view! {
        <section class="card stack">
            {loaded(results, |votes: ShownVotes| whole_explanation(votes.explanation))}
            <Switches options detail shown />
        </section>
        {form}
        <Show when=move || shown.with(Option::is_some)>
            <RegressionCheck options />
        </Show>
    }
}

/// The baseline, and whether every system is shown.
#[component]
fn Switches(
    options: Binding<CompareOptions>,
    detail: RwSignal<VoteDetail>,
    shown: Memo<Option<ShownVotes>>,
) -> impl IntoView {
    let systems = Memo::new(move |_| Some(shown.get()?.systems));
    let baseline = options.map(
        move |_| shown.get()?.baseline,
        |options, name| options.baseline = name,
    );
    let baseline = move || {
        let systems = named(systems.get()?);
        Some(untrack(|| {
            open_choice(tr!("plan-baseline"), baseline, systems)
        }))
    };
    let has_more = Memo::new(move |_| shown.get().is_some_and(|votes| votes.has_more_than_leaders));
    let shows_all = Binding::from(detail).map(
        |detail| *detail == VoteDetail::All,
        |detail, shows_all| {
            *detail = if shows_all {
                VoteDetail::All
            } else {
                VoteDetail::Leaders
            };
        },
    );
    view! {
        {field_row(baseline)}
        <Show when=move || has_more.get()>{checkbox(tr!("votes-show-all"), shows_all)}</Show>
    }
}

/// Which columns count, and what each value of the winner means.
#[component]
fn ReadingForm(
    options: Binding<CompareOptions>,
    outline: VoteOutline,
    shown: Memo<Option<ShownVotes>>,
) -> impl IntoView {
    let columns = optional(tr!("votes-as-found"), named(outline.columns));
    let winner = options.part(|options| &mut options.votes.winner);
    let has_raters = Memo::new(move |_| shown.get().is_some_and(|votes| votes.has_raters));
    let raters = options.part(|options| &mut options.raters);
    let mut meanings = Vec::new();
    if let Some(sides) = &outline.sides {
        for value in outline.values {
            meanings.push(meaning_select(options, value, sides));
        }
    }
    let content = view! {
        {move || list("notes", shown.get()?.explanation.reading)}
        <div class="fields">
            {select(tr!("votes-winner-column"), winner, columns.clone())}
            {select(tr!("votes-prompt-column"), column_of(options, ColumnRole::Cluster), columns.clone())}
            {select(tr!("votes-rater-column"), column_of(options, ColumnRole::Rater), columns)}
            <Show when=move || has_raters.get()>{rater_role_select(raters)}</Show>
        </div>
        {field_row(meanings)}
    };
    card(tr!("votes-reading-title"), content)
}

/// The column that was chosen for a role.
fn column_of(options: Binding<CompareOptions>, role: ColumnRole) -> Binding<Option<String>> {
    options.map(
        move |options| {
            let mut roles = options.choices.roles.iter();
            roles
                .find(|(_, given)| **given == role)
                .map(|(name, _)| name.clone())
        },
        move |options, name: Option<String>| {
            options.choices.roles.retain(|_, given| *given != role);
            options.choices.roles.extend(name.map(|name| (name, role)));
        },
    )
}

fn meaning_select(
    options: Binding<CompareOptions>,
    value: String,
    [first, second]: &[String; 2],
) -> AnyView {
    let label = tr!("votes-value-means", value = value);
    let meanings = labelled(&VoteMeaning::ALL, |meaning| {
        tr!(
            "votes-meaning",
            meaning = code(&meaning),
            first = first,
            second = second
        )
    });
    let key = value.clone();
    let meaning = options.map(
        move |options| options.votes.meanings.get(&key).copied(),
        move |options, meaning| {
            match meaning {
                Some(meaning) => options.votes.meanings.insert(value.clone(), meaning),
                None => options.votes.meanings.remove(&value),
            };
        },
    );
    select(label, meaning, optional(tr!("votes-as-found"), meanings))
}

#[component]
fn RegressionCheck(options: Binding<CompareOptions>) -> impl IntoView {
    on_demand(tr!("regression-title"), false, move || {
        let typed = Binding::from(RwSignal::new("0pp".to_owned()));
        let sent = RwSignal::new(Tolerances::default());
        let inputs = view! {
            {field_row(text_input(tr!("votes-tolerance-label"), typed))}
            <div class="actions"><button type="submit">{tr!("check-apply")}</button></div>
        };
        let send = move || sent.update(|sent| sent.primary = Some(typed.peek()));
        let outcome = answer(move || GateVotes(options.get(), sent.get()));
        (form(inputs, send), outcome).into_any()
    })
}
