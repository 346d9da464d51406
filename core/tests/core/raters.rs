//! Made-up studies to rate, and scripted raters for them.

use sealbook_core::view::Panel;
use sealbook_core::wording::Catalogue;
use sealbook_core::{Source, view};
use sealbook_study::run::plan::Plan;
use sealbook_study::run::rating::{AnswerSheet, BlindItem, Packet, PassageKind};
use sealbook_study::study::Command;

use crate::harness::*;

/// The names of the conditions, in order.
pub const NAMES: [&str; 3] = ["plain", "terse", "witty"];
/// One metric, for which raters answer yes or no.
pub const YES_NO: &str = "metrics = [{ name = 'good', scorer = 'rating' }]";
/// One metric, for which raters choose between two outputs.
pub const PREFERENCE: &str =
    "metrics = [{ name = 'better', scorer = 'rating', question.kind = 'preference' }]";
/// Metrics that take two rounds of rating, since one of them shows the reference.
pub const TWO_ROUNDS: &str = "metrics = [
    { name = 'good', scorer = 'rating', primary = true },
    { name = 'right', scorer = 'rating', question.show = ['reference'] },
]";
/// Every kind of item that a packet can hold.
pub const EVERYTHING: &str = "raters_per_item = 2
contrasts = 'all_pairs'
metrics = [
    { name = 'good', scorer = 'rating', primary = true, question.free_text.text = 'Why?' },
    { name = 'better', scorer = 'rating', question.kind = 'preference' },
    { name = 'right', scorer = 'rating', question = { kind = 'scale', show = ['input', \
        'reference'] } },
]
[rating]
adjudicate = true
consent = 'May we keep your answers?'
guess = 'Which made this?'
practice = [{ metric = 'good', shown.input = 'Try', outputs = ['This'], answer = 'No', \
    feedback = 'It is not.' }]
checks = [{ metric = 'good', shown.input = 'Check', outputs = ['Say yes'], answer = 'Yes' }]";

/// A rater's answer: the position of an option, or a text.
pub type RaterChoice = Result<usize, String>;

/// A plan with conditions of these names, and further settings.
pub fn plan_of(names: &[&str], settings: &str) -> Plan {
    let conditions: String = names
        .iter()
        .map(|name| format!("{{ name = '{name}', prompt = 'Be {name}.' }},"))
        .collect();
    let text =
        format!("title = 'Made up'\nresamples = 400\nconditions = [{conditions}]\n{settings}");
    Plan::from_toml(&Source::new("plan.toml", text), &Catalogue).unwrap()
}

/// A study with the usual outputs, ready for its raters.
pub fn to_rate(settings: &str, conditions: usize, cases: usize) -> TestStudy {
    with_outputs(plan_of(&NAMES[..conditions], settings), cases, usual_output)
}

/// `0 7 1`: positions of the condition, the case and the replicate, so that a script can tell what
/// it was dealt.
pub fn usual_output(condition: usize, case: usize, replicate: usize) -> Option<String> {
    Some(format!("{condition} {case} {replicate}"))
}

/// A revealed study. An output of `None` is a failure.
pub fn with_outputs(
    plan: Plan,
    cases: usize,
    output: impl Fn(usize, usize, usize) -> Option<String>,
) -> TestStudy {
    let conditions = plan.conditions.len();
    let repeats = plan.replicates as usize;
    let outputs = table(
        "case,condition,replicate,output,status",
        cases * conditions * repeats,
        |i| {
            let case = i % cases;
            let condition = i / cases % conditions;
            let replicate = i / cases / conditions;
            let end = output(condition, case, replicate)
                .map_or(",protocol_failure".to_owned(), |text| text + ",ok");
            format!(
                "c{case},{},{},{end}",
                plan.conditions[condition].name,
                replicate + 1
            )
        },
    );
    let cases = table("case,input,label", cases, |i| {
        format!("c{i},Question {i},secret-{i}")
    });
    TestStudy::new(plan).revealed(cases, outputs, BEFORE)
}

/// The `[condition, case, replicate]` of each usual output that an item shows. An attention check
/// has none.
pub fn shown(item: &BlindItem) -> Vec<[usize; 3]> {
    let outputs = item
        .shown
        .iter()
        .filter(|passage| passage.kind >= PassageKind::Output);
    let numbers = |text: &str| {
        text.split(' ')
            .flat_map(str::parse)
            .collect::<Vec<usize>>()
            .try_into()
            .ok()
    };
    outputs
        .filter_map(|passage| numbers(&passage.text))
        .collect()
}

/// Consents, then answers every question, two seconds apart. Free texts are left blank.
pub fn sheet(packet: Packet, choose: impl Fn(&[[usize; 3]]) -> RaterChoice) -> AnswerSheet {
    let mut sheet = AnswerSheet::new(packet.clone());
    let mut now = 0;
    if sheet.needs_consent() {
        sheet.consent(now);
    }
    while let Some((item, question)) = sheet.next_open(0) {
        let is_free = sheet.question(item, question).options.is_empty();
        now += 2000;
        sheet.answer(
            item,
            question,
            if is_free {
                Err(String::new())
            } else {
                choose(&shown(&packet.items[item]))
            },
            now,
        );
    }
    sheet
}

/// The return that a rater sends for this sheet.
pub fn sent(sheet: &AnswerSheet) -> Source {
    Source::new("return.json", sheet.to_return().to_json())
}

impl TestStudy {
    /// The rater answers their latest packet.
    #[track_caller]
    pub fn rate(self, rater: &str, choose: impl Fn(&[[usize; 3]]) -> RaterChoice) -> Self {
        let filled = sheet(self.packet(rater), choose);
        self.then(Command::AddRatings, &[sent(&filled)])
    }

    /// The view of the latest run's raters.
    pub fn panel(&self) -> Panel {
        view::panel(&self.study, self.run(), &mut |_| {}).unwrap()
    }

    /// Evaluates, and checks that the bundle verifies.
    #[track_caller]
    pub fn evaluated(self) -> Self {
        let fixture = self.then(EVALUATE, &[]);
        let found = sealbook_core::verify(&file(&fixture.study.export(BUNDLE)), None).unwrap();
        assert!(found.ok, "{found:?}");
        fixture
    }

    /// The latest run's deviations, one on a line.
    pub fn deviations(&self) -> String {
        self.view().deviations.join("\n")
    }
}

/// A run of `EVERYTHING` through both rounds and the adjudication of the second.
pub fn fully_rated(fixture: TestStudy) -> TestStudy {
    let second_differs = |shown: &[[usize; 3]]| Ok(usize::from(shown[0][1] == 1));
    (fixture
        .then(issue(&["a", "b"]), &[])
        .rate("a", |_| Ok(0))
        .rate("b", |_| Ok(0)))
    .then(issue(&["a", "b"]), &[])
    .rate("a", |_| Ok(0))
    .rate("b", second_differs)
    .then(adjudicate(&["c"]), &[])
    .rate("c", |_| Ok(0))
    .then(adjudicate(&["c"]), &[])
    .rate("c", |_| Ok(0))
}
