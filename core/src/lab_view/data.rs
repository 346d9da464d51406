//! The chat: its scenes and their roles, what has been opened, and what the purge found.

use sealbook_import::chat::{ChatMessage, case_id, clock};
use sealbook_ledger::{Result, bad_input, refused};
use sealbook_messages::{code, some_of, tr};
use sealbook_study::persona::index::CaseReadiness;
use sealbook_study::persona::purge::PurgeMark;
use sealbook_study::persona::{LabWithRuns, SceneRole, tag_name};
use sealbook_study::study::Study;
use sealbook_study::wording::number::short_time;
use sealbook_study::wording::tone::Tone;
use serde_json::json;

use super::{SceneLine, SceneMessage, ScenePage, filled, table};
use crate::checks::{Explanation, Titled};

/// From this scene on.
pub fn scene_page(study: &Study, first: u32) -> Result<ScenePage> {
    let lab = study.lab_with_runs()?.lab;
    let line = |number: u32| {
        let entry = lab.entry(number);
        let purged = lab
            .purged
            .as_ref()
            .and_then(|purged| purged.scenes.get(&number).copied());
        let mark = purged.or((lab.embargo() == Some(number)).then_some(PurgeMark::Embargo));
        SceneLine {
            number,
            start: clock(entry.start),
            messages: entry.messages,
            cases: entry.ready().count(),
            role: lab.role(number),
            is_opened: lab.opened.contains_key(&number),
            mark: mark.map(|mark| tr!("lab-mark", mark = code(&mark))),
        }
    };
    let scenes = (first.max(1)..=lab.scene_count())
        .take(ScenePage::SIZE as usize)
        .map(line)
        .collect();
    Ok(ScenePage {
        bands: lab.bands(),
        scenes,
        total: lab.scene_count(),
    })
}

pub fn scene(study: &Study, number: u32) -> Result<Vec<SceneMessage>> {
    let notebook @ LabWithRuns { lab, .. } = study.lab_with_runs()?;
    if !(1..=lab.scene_count()).contains(&number) {
        return Err(bad_input!(
            "lab-scene-unknown",
            scene = number,
            count = lab.scene_count()
        ));
    }
    let opened = lab
        .opened
        .get(&number)
        .ok_or_else(|| refused!("lab-scene-closed", scene = number))?;
    let scene = opened
        .scene
        .as_ref()
        .ok_or_else(|| refused!("lab-lacks-texts"))?;
    let message = |(position, message): (u32, &ChatMessage)| {
        let index = scene
            .cases
            .binary_search_by_key(&position, |case| case.message)
            .ok();
        let id = case_id(number, position);
        let detail = index.map(|index| {
            let case = scene.cases[index];
            let standing = lab.entry(number).spots[index].2;
            let own = tr!(
                "lab-case-detail",
                standing = code(&standing),
                kept = case.kept,
                dropped = case.message - case.kept,
                tokens = case.tokens
            );
            let lacks = lab
                .lacks
                .get(&id)
                .into_iter()
                .flatten()
                .map(|lack| lack.name());
            [own]
                .into_iter()
                .chain(notebook.tag(&id).map(tag_name))
                .chain(lacks)
                .collect::<Vec<_>>()
                .join(" · ")
        });
        SceneMessage {
            time: clock(message.at),
            speaker: message.speaker.clone(),
            text: message.shown_text().to_owned(),
            is_own: message.speaker == lab.person,
            case: index.map(|_| id),
            detail: detail.unwrap_or_default(),
        }
    };
    Ok((0..).zip(&scene.messages).map(message).collect())
}

impl ScenePage {
    pub fn table(&self) -> Titled {
        let row = |own: &SceneLine| {
            let opened = if own.is_opened { Tone::Good.mark() } else { "" }.to_owned();
            let [number, messages, cases] = [own.number as usize, own.messages as usize, own.cases]
                .map(|count| count.to_string());
            [
                number,
                own.start.clone(),
                messages,
                cases,
                own.role.name(),
                opened,
                own.mark.clone().unwrap_or_default(),
            ]
        };
        table(
            "scenes",
            [
                "scene", "from", "messages", "cases", "role", "opened", "mark",
            ],
            self.scenes.iter().map(row),
        )
    }
}

pub(super) fn data(notebook: LabWithRuns<'_>) -> Explanation {
    let lab = notebook.lab;
    let spots = || lab.entries().flat_map(|(_, entry)| &entry.spots);
    let count = |standing| spots().filter(|spot| spot.2 == standing).count();
    let messages: u64 = lab
        .entries()
        .map(|(_, entry)| u64::from(entry.messages))
        .sum();
    let roles = SceneRole::ALL.iter().filter_map(|&role| {
        let scenes: Vec<u32> = (1..=lab.scene_count())
            .filter(|scene| lab.role(*scene) == role)
            .collect();
        let first = lab.entry(*scenes.first()?);
        let last = lab.entry(*scenes.last()?);
        let cases: usize = scenes
            .iter()
            .map(|scene| lab.entry(*scene).ready().count())
            .sum();
        Some((
            role,
            scenes.len(),
            cases,
            scenes
                .iter()
                .filter(|scene| lab.opened.contains_key(scene))
                .count(),
            [first.start, last.end].map(clock),
        ))
    });
    let roles: Vec<_> = roles.collect();
    let role_rows = roles
        .iter()
        .cloned()
        .map(|(role, scenes, cases, opened, [from, to])| {
            [
                role.name(),
                scenes.to_string(),
                cases.to_string(),
                opened.to_string(),
                from,
                to,
            ]
        });
    let exports = lab.shelves.iter().map(|shelf| {
        let zone = shelf.export.utc_offset_minutes.map_or_else(
            || tr!("lab-zone-unknown"),
            |minutes| tr!("lab-zone", minutes = format!("{minutes:+}")),
        );
        [
            short_time(&shelf.imported_at),
            shelf.export.scenes.len().to_string(),
            zone,
            some_of(shelf.export.sources.iter().map(|hash| hash.short())),
        ]
    });
    let marks = lab.purged.iter().flat_map(|purged| {
        let scenes = purged
            .scenes
            .iter()
            .map(|(scene, mark)| (format!("s{scene}"), *mark));
        scenes.chain(
            purged
                .statement
                .sharing
                .iter()
                .map(|case| (case.clone(), PurgeMark::FinalBoundaryPurge)),
        )
    });
    let lacks = lab
        .lacks
        .iter()
        .map(|(case, lacks)| [case.clone(), some_of(lacks.iter().map(|lack| lack.name()))]);
    let purge = lab.purged.as_ref().map_or_else(
        || tr!("lab-purge-blocked"),
        |own| {
            tr!(
                "lab-purge-done",
                owner = own.statement.owner,
                from = own.statement.from,
                to = own.statement.to,
                procedure = own.statement.procedure
            )
        },
    );
    let unusable = tr!(
        "lab-data-unusable",
        empty = count(CaseReadiness::EmptyContext),
        overflow = count(CaseReadiness::ContextOverflow),
        media = count(CaseReadiness::Media)
    );
    Explanation {
        sentence: tr!(
            "lab-data",
            messages = messages,
            scenes = lab.scene_count(),
            cases = count(CaseReadiness::Ready),
            person = lab.person,
            policy = lab.policy.id()
        ),
        notes: vec![unusable, tr!("lab-data-replay"), purge],
        tables: filled([
            table(
                "roles",
                ["role", "scenes", "cases", "opened", "from", "to"],
                role_rows,
            ),
            table("exports", ["available", "scenes", "zone", "hash"], exports),
            table(
                "purge",
                ["case", "mark"],
                marks.map(|(id, mark)| [id, tr!("lab-mark", mark = code(&mark))]),
            ),
            table("lacks", ["case", "mark"], lacks),
        ]),
        json: json!({
            "messages": messages,
            "scenes": lab.scene_count(),
            "cases": count(CaseReadiness::Ready),
            "roles": roles.iter().map(|(role, scenes, cases, opened, _)| json!({"role": role, "scenes": scenes, "cases": cases, "opened": opened})).collect::<Vec<_>>(),
            "purge": if lab.purged.is_some() { "run" } else { "blocked" },
        }),
        ..Explanation::default()
    }
}
