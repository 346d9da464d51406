//! A study with a fixed clock and seed, and the made-up files that take it through every state.

use std::path::{Path, PathBuf};

use sealbook_core::view::RunView;
use sealbook_core::wording::Catalogue;
use sealbook_core::{CompareOptions, Result, Results, Source, view};
use sealbook_study::run::plan::Plan;
use sealbook_study::run::rating::{AnswerSheet, Packet};
use sealbook_study::run::{Made, Run, RunState};
use sealbook_study::study::{Command, Export, Host, Outcome, Raters, Study};

/// The number of cases in the usual files.
pub const CASES: usize = 6;
/// The export that is shared: no vault and no private texts.
pub const BUNDLE: Export = Export::Bundle {
    with_private: false,
};
/// The command to evaluate a run that lacks no score.
pub const EVALUATE: Command = Command::Evaluate {
    missing_reason: None,
};
/// Declares that a file was made after the freeze.
pub const AFTER: Option<Made> = Some(Made::AfterFreeze);
/// Declares that a file was made before the freeze.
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
    Plan::from_toml(
        &Source::new("plan.toml", [start, settings].concat()),
        &Catalogue,
    )
    .unwrap()
}

/// Builds a CSV file from a header and a function that writes each row.
pub fn table(header: &str, rows: usize, row: impl Fn(usize) -> String) -> Source {
    let mut text = format!("{header}\n");
    for i in 0..rows {
        text += &row(i);
        text.push('\n');
    }
    file(&text)
}

/// Wraps a text as a file called `table.csv`.
pub fn file(text: &str) -> Source {
    Source::new("table.csv", text)
}

/// The usual cases: `id-0` has the label `gold-0`, and so on.
pub fn cases() -> Source {
    table("case,input,label", CASES, |i| {
        format!("id-{i},Question {i}?,gold-{i}")
    })
}

/// Outputs in which `plain` is right on two cases at a cost of 1, and `terse` on `right` cases at a
/// cost of `right + 0.625`.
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

/// The usual table of scores for the metric `judge`.
pub fn scores() -> Source {
    table("case,condition,judge", CASES, |i| {
        format!("id-{i},plain,0.{i}125\nid-{i},terse,0.875")
    })
}

/// The command to add cases, with no column named.
pub fn add_cases() -> Command {
    Command::AddCases {
        choices: Default::default(),
        replace: false,
        from_outputs: false,
    }
}

/// The command to add outputs, with no column named.
pub fn add_outputs(made: Option<Made>) -> Command {
    Command::AddOutputs {
        choices: Default::default(),
        made,
        replace: false,
    }
}

/// The command to add scores, with no column named.
pub fn add_scores(made: Option<Made>) -> Command {
    Command::AddScores {
        choices: Default::default(),
        made,
    }
}

/// The command to reveal a run that lacks no label.
pub fn reveal() -> Command {
    Command::Reveal {
        choices: Default::default(),
        missing_reason: None,
    }
}

/// Raters with these names and the default settings.
pub fn named(names: &[&str]) -> Raters {
    Raters {
        names: names.iter().map(|&name| name.to_owned()).collect(),
        ..Raters::default()
    }
}

/// The command to issue packets to these raters.
pub fn issue(raters: &[&str]) -> Command {
    Command::IssuePackets(named(raters))
}

/// The command to hand a dropout's items to other raters.
pub fn replace(dropout: &str, raters: &[&str]) -> Command {
    Command::IssuePackets(Raters {
        replacing: Some(dropout.to_owned()),
        ..named(raters)
    })
}

/// The command to issue the disputed items to adjudicators.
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

/// A return in which `choose` answers each item's first question, given the item's last text.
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

/// A study whose commands run with a fixed clock and a known seed.
#[derive(Clone, Default)]
pub struct TestStudy {
    pub study: Study,
    pub random: [u8; 32],
}

impl TestStudy {
    /// Creates a study with one draft of this plan.
    pub fn new(plan: Plan) -> Self {
        Self::default().then(Command::Create { plan }, &[])
    }

    /// Reads a study from the text of a bundle or a backup.
    pub fn import(text: &str) -> Self {
        Self {
            study: Study::import(&Source::new("study.json", text), &mut |_| {}).unwrap(),
            random: [7; 32],
        }
    }

    /// The usual files under `METRICS` and further settings, as far as a state.
    pub fn at(state: RunState, settings: &str) -> Self {
        let mut fixture =
            Self::new(plan(&format!("{METRICS}\n{settings}"))).then(add_cases(), &[cases()]);
        while fixture.run().state < state {
            fixture = match fixture.run().state {
                RunState::Draft => fixture.then(Command::Freeze, &[]),
                RunState::Frozen => fixture
                    .then(add_outputs(AFTER), &[outputs(5)])
                    .then(Command::Seal, &[]),
                RunState::Sealed => fixture.then(reveal(), &[]),
                _ => fixture
                    .rated()
                    .then(add_scores(AFTER), &[scores()])
                    .then(EVALUATE, &[]),
            };
        }
        fixture
    }

    /// Takes a draft with no cases as far as `revealed`.
    pub fn revealed(self, cases: Source, outputs: Source, made: Option<Made>) -> Self {
        let frozen = self.then(add_cases(), &[cases]).then(Command::Freeze, &[]);
        frozen
            .then(add_outputs(made), &[outputs])
            .then(Command::Seal, &[])
            .then(reveal(), &[])
    }

    /// Has one rater fill in a packet and send it back.
    pub fn rated(self) -> Self {
        let fixture = self.then(issue(&["first rater"]), &[]);
        let sent = filled_in(fixture.packet("first rater"));
        fixture.then(Command::AddRatings, &[sent])
    }

    /// Performs a command on a run, or on the latest, and returns what came of it.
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
            phrasebook: &Catalogue,
        };
        let outcome = self.study.perform(run, command, files, host);
        self.random = host.random;
        outcome
    }

    /// Performs a command that must succeed.
    #[track_caller]
    pub fn then(mut self, command: Command, files: &[Source]) -> Self {
        self.attempt(None, &command, files).unwrap();
        self
    }

    /// Checks that the command is refused for this cause and changes nothing, and returns the
    /// message.
    #[track_caller]
    pub fn refuses(&mut self, command: Command, files: &[Source], code: &str) -> String {
        let before = format!("{:?}", self.study);
        let problem = self.attempt(None, &command, files).unwrap_err();
        assert_eq!(problem.code, code, "{problem}");
        assert!(
            format!("{:?}", self.study) == before,
            "a refused command changed the study"
        );
        problem.message
    }

    /// The latest run.
    pub fn run(&self) -> &Run {
        self.study.run(None).unwrap()
    }

    /// The latest run, as the hosts show it.
    pub fn view(&self) -> RunView {
        view::run_view(&self.study, self.run())
    }

    /// Every packet that the rater was issued in the latest run.
    pub fn packets(&self, rater: &str) -> Vec<Packet> {
        let packets = self
            .view()
            .packets
            .into_iter()
            .filter(|issued| issued.name == rater);
        packets
            .map(|issued| self.study.packet(self.run(), issued.packet).unwrap())
            .collect()
    }

    /// The rater's latest packet.
    pub fn packet(&self, rater: &str) -> Packet {
        self.packets(rater).pop().unwrap()
    }

    /// The results of the latest run, which must be evaluated.
    pub fn results(&self) -> Results {
        self.run().results().unwrap().clone()
    }
}

/// The mean of one condition on one metric.
pub fn mean(results: &Results, metric: &str, condition: &str) -> Option<f64> {
    results
        .conditions
        .iter()
        .find(|summary| summary.metric == metric && summary.name == condition)
        .unwrap()
        .mean
}

/// Compares files without a study, with few resamples to keep it quick.
pub fn compare(files: &[Source]) -> Result<Results> {
    let mut options = CompareOptions::default();
    options.resamples = 200;
    sealbook_core::compare(files, &options)
}

/// Checks that a number is there, and within 1e-9 of the expected one.
#[track_caller]
pub fn assert_close(found: Option<f64>, expected: f64) {
    assert!(
        found.is_some_and(|found| (found - expected).abs() <= 1e-9),
        "{found:?} is not {expected}"
    );
}

/// Checks that a message contains a part, and prints both if it does not.
#[track_caller]
pub fn assert_says(message: &str, part: &str) {
    assert!(message.contains(part), "“{part}” is not in: {message}");
}

/// Resolves a path from the root of the repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

/// A file of the public data kept beside the repository, whose licences keep it out of it.
pub fn public(path: &str) -> Source {
    let bytes = std::fs::read(repository("../shared").join(path)).expect(path);
    Source::new(path, bytes)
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
