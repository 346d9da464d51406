//! A study with a fixed clock and seed, and the made-up files that take it through every state.

use std::path::{Path, PathBuf};

use sealbook_core::view::RunView;
use sealbook_core::{CompareOptions, Result, Results, Source, view};
use sealbook_study::run::plan::Plan;
use sealbook_study::run::rating::{AnswerSheet, Packet};
use sealbook_study::run::{Made, Run, RunState};
use sealbook_study::study::{Command, Export, Host, Outcome, Raters, Study};

pub const CASES: usize = 6;
pub const BUNDLE: Export = Export::Bundle {
    with_private: false,
};
pub const EVALUATE: Command = Command::Evaluate {
    missing_reason: None,
};
pub const AFTER: Option<Made> = Some(Made::AfterFreeze);
pub const BEFORE: Option<Made> = Some(Made::BeforeFreeze);

/// A metric of every source: the label, a column of the outputs, a later table, and raters.
pub const METRICS: &str = "metrics = [
    { name = 'correct', scorer = 'exact_match', primary = true },
    { name = 'cost', scorer = 'imported' },
    { name = 'judge', scorer = 'imported', range = [0, 1], direction = 'maximize' },
    { name = 'good', scorer = 'rating' },
]";

/// Two conditions, `plain` and `terse`, and the given TOML.
pub fn plan(settings: &str) -> Plan {
    let start = "title = 'Made up'\nresamples = 400\nconditions = [
        { name = 'plain', prompt = 'Answer fully: {{input}}', model = 'model-x' },
        { name = 'terse', prompt = 'Answer briefly: {{input}}', model = 'model-x' },\n]\n";
    Plan::from_toml(&Source::new("plan.toml", [start, settings].concat())).unwrap()
}

pub fn table(header: &str, rows: usize, row: impl Fn(usize) -> String) -> Source {
    file(&(0..rows).fold(format!("{header}\n"), |text, i| text + &row(i) + "\n"))
}

pub fn file(text: &str) -> Source {
    Source::new("table.csv", text)
}

pub fn cases() -> Source {
    table("case,input,label", CASES, |i| {
        format!("id-{i},Question {i}?,gold-{i}")
    })
}

/// `plain` is right on two cases at a cost of 1, and `terse` on `right` cases at a cost of `right`
/// + 0.625.
pub fn outputs(right: usize) -> Source {
    let text = |i: usize, right| {
        if i < right {
            format!("gold-{i}")
        } else {
            format!("guess-{i}")
        }
    };
    table("case,condition,output,cost", CASES, |i| {
        format!(
            "id-{i},plain,{},1\nid-{i},terse,{},{right}.625",
            text(i, 2),
            text(i, right)
        )
    })
}

pub fn scores() -> Source {
    table("case,condition,judge", CASES, |i| {
        format!("id-{i},plain,0.{i}125\nid-{i},terse,0.875")
    })
}

pub fn add_cases() -> Command {
    Command::AddCases {
        choices: Default::default(),
        replace: false,
        from_outputs: false,
    }
}

pub fn add_outputs(made: Option<Made>) -> Command {
    Command::AddOutputs {
        choices: Default::default(),
        made,
        replace: false,
    }
}

pub fn add_scores(made: Option<Made>) -> Command {
    Command::AddScores {
        choices: Default::default(),
        made,
    }
}

pub fn reveal() -> Command {
    Command::Reveal {
        choices: Default::default(),
        missing_reason: None,
    }
}

pub fn named(names: &[&str]) -> Raters {
    Raters {
        names: names.iter().map(|&name| name.to_owned()).collect(),
        ..Raters::default()
    }
}

pub fn issue(raters: &[&str]) -> Command {
    Command::IssuePackets(named(raters))
}

pub fn replace(dropout: &str, raters: &[&str]) -> Command {
    Command::IssuePackets(Raters {
        replacing: Some(dropout.to_owned()),
        ..named(raters)
    })
}

pub fn adjudicate(raters: &[&str]) -> Command {
    Command::IssuePackets(Raters {
        adjudicate: true,
        ..named(raters)
    })
}

/// Answers the first question of every item: the first option for an output that begins with
/// `gold`.
pub fn filled_in(packet: Packet) -> Source {
    answered(packet, 1000, |output| {
        Ok(usize::from(!output.starts_with("gold")))
    })
}

pub fn answered(
    packet: Packet,
    at_ms: u64,
    choose: impl Fn(&str) -> std::result::Result<usize, String>,
) -> Source {
    let mut sheet = AnswerSheet::new(packet.clone());
    for (index, item) in packet.items.iter().enumerate() {
        sheet.answer(index, 0, choose(&item.shown.last().unwrap().text), at_ms);
    }
    Source::new("return.json", sheet.to_return().to_json())
}

#[derive(Clone, Default)]
pub struct TestStudy {
    pub book: Study,
    pub random: [u8; 32],
}

impl TestStudy {
    pub fn new(plan: Plan) -> Self {
        Self::default().then(Command::Create { plan }, &[])
    }

    pub fn import(text: &str) -> Self {
        Self {
            book: Study::import(&Source::new("study.json", text), &mut |_| {}).unwrap(),
            random: [7; 32],
        }
    }

    /// The usual files under `METRICS` and further settings, as far as a state.
    pub fn at(state: RunState, settings: &str) -> Self {
        let mut study =
            Self::new(plan(&format!("{METRICS}\n{settings}"))).then(add_cases(), &[cases()]);
        while study.run().state < state {
            study = match study.run().state {
                RunState::Draft => study.then(Command::Freeze, &[]),
                RunState::Frozen => study
                    .then(add_outputs(AFTER), &[outputs(5)])
                    .then(Command::Seal, &[]),
                RunState::Sealed => study.then(reveal(), &[]),
                _ => study
                    .rated()
                    .then(add_scores(AFTER), &[scores()])
                    .then(EVALUATE, &[]),
            };
        }
        study
    }

    /// From a draft with no cases to `revealed`.
    pub fn revealed(self, cases: Source, outputs: Source, made: Option<Made>) -> Self {
        let frozen = self.then(add_cases(), &[cases]).then(Command::Freeze, &[]);
        frozen
            .then(add_outputs(made), &[outputs])
            .then(Command::Seal, &[])
            .then(reveal(), &[])
    }

    pub fn rated(self) -> Self {
        let study = self.then(issue(&["first rater"]), &[]);
        let sent = filled_in(study.packet("first rater"));
        study.then(Command::AddRatings, &[sent])
    }

    pub fn attempt(
        &mut self,
        run: Option<u32>,
        command: &Command,
        files: &[Source],
    ) -> Result<Outcome> {
        let host = &mut Host {
            now_ms: 1_800_000_000_000,
            random: self.random,
            progress: &mut |_| {},
        };
        let outcome = self.book.perform(run, command, files, host);
        self.random = host.random;
        outcome
    }

    #[track_caller]
    pub fn then(mut self, command: Command, files: &[Source]) -> Self {
        self.attempt(None, &command, files).unwrap();
        self
    }

    /// Checks that the command is refused for this cause and changes nothing, and returns the
    /// message.
    #[track_caller]
    pub fn refuses(&mut self, command: Command, files: &[Source], code: &str) -> String {
        let before = format!("{:?}", self.book);
        let problem = self.attempt(None, &command, files).unwrap_err();
        assert_eq!(problem.code, code, "{problem}");
        assert!(
            format!("{:?}", self.book) == before,
            "a refused command changed the study"
        );
        problem.message
    }

    pub fn run(&self) -> &Run {
        self.book.run(None).unwrap()
    }

    pub fn view(&self) -> RunView {
        view::run_view(&self.book, self.run())
    }

    pub fn packets(&self, rater: &str) -> Vec<Packet> {
        let own = self
            .view()
            .packets
            .into_iter()
            .filter(|issued| issued.name == rater);
        own.map(|issued| self.book.packet(self.run(), issued.packet).unwrap())
            .collect()
    }

    /// The rater's latest.
    pub fn packet(&self, rater: &str) -> Packet {
        self.packets(rater).pop().unwrap()
    }

    pub fn results(&self) -> Results {
        self.run().results().unwrap().clone()
    }
}

pub fn mean(results: &Results, metric: &str, condition: &str) -> Option<f64> {
    results
        .conditions
        .iter()
        .find(|own| own.metric == metric && own.name == condition)
        .unwrap()
        .mean
}

pub fn compare(files: &[Source]) -> Result<Results> {
    let mut options = CompareOptions::default();
    options.resamples = 200;
    sealbook_core::compare(files, &options)
}

#[track_caller]
pub fn assert_close(found: Option<f64>, expected: f64) {
    assert!(
        found.is_some_and(|found| (found - expected).abs() <= 1e-9),
        "{found:?} is not {expected}"
    );
}

#[track_caller]
pub fn assert_says(message: &str, part: &str) {
    assert!(message.contains(part), "“{part}” is not in: {message}");
}

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

/// A file of the public data kept beside the repository, whose licences keep it out of it.
pub fn public(path: &str) -> Option<Source> {
    let bytes = std::fs::read(repository("../shared").join(path));
    bytes
        .inspect_err(|_| println!("skipped: there is no ../shared/{path}"))
        .ok()
        .map(|bytes| Source::new(path, bytes))
}

/// A seeded runner that keeps no regression files.
pub fn runner(cases: u32) -> proptest::test_runner::TestRunner {
    use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
    let config = Config {
        cases,
        failure_persistence: None,
        ..Config::default()
    };
    TestRunner::new_with_rng(config, TestRng::from_seed(RngAlgorithm::ChaCha, &[1; 32]))
}
