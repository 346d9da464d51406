//! Durable outputs a second, from an empty folder to an evaluated run: with a function that answers
//! at once, and with a command that does.

use std::path::Path;
use std::time::{Duration, Instant};

use sealbook_cli::library::{
    self, AdvanceOptions, Flow, FunctionReply, Reached, Setup, StudyFolder, Supervisor, Tables,
};
use sealbook_core::Source;
use sealbook_ledger::Hash;
use sealbook_study::run::code::{CodeCall, CodeEnding};
use sealbook_study::run::model::JobStatus;

/// Set in the copy of this program that measures, whose data folder is a scratch one.
const SCRATCH: &str = "SEALBOOK_BENCH_SCRATCH";

struct InstantFunctions;

impl Supervisor for InstantFunctions {
    fn tick(&mut self, _step: &str, _status: &JobStatus) -> Flow {
        Flow::Continue
    }

    fn note(&mut self, _text: &str) {}

    fn function_hash(&mut self, name: &str) -> Option<Hash> {
        Some(Hash::of(name))
    }

    fn start_function(&mut self, _name: &str, _call: &CodeCall, reply: FunctionReply) {
        reply.send(
            CodeEnding::Replied(b"a made-up answer".into()),
            Duration::ZERO,
        );
    }
}

fn main() {
    let Some(scratch) = std::env::var_os(SCRATCH) else {
        return start_in_scratch_folder();
    };
    let scratch = Path::new(&scratch);
    for outputs in [2_000, 20_000] {
        let systems = ["function = 'old'", "function = 'new'"];
        measure(scratch, "function", systems, outputs);
    }
    let systems = ["command = ['echo', 'old']", "command = ['echo', 'new']"];
    measure(scratch, "command", systems, 2_000);
}

fn start_in_scratch_folder() {
    let scratch = tempfile::tempdir().expect("a scratch folder");
    let program = std::env::current_exe().expect("this program's file");
    let variables = [SCRATCH, "HOME", "XDG_DATA_HOME"].map(|name| (name, scratch.path()));
    let status = std::process::Command::new(program).envs(variables).status();
    assert!(status.expect("it starts").success());
}

fn measure(scratch: &Path, kind: &str, [old, new]: [&str; 2], outputs: usize) {
    let plan = format!(
        "title = 'Made up'
        conditions = [{{ name = 'old', {old} }}, {{ name = 'new', {new} }}]
        metrics = [{{ name = 'right', scorer = 'exact_match' }}]"
    );
    let mut cases = "case,input,label\n".to_owned();
    for case in 0..outputs / 2 {
        cases += &format!("c{case},Question {case}?,new\n");
    }
    let setup = Setup {
        plan: library::read_plan(&Source::new("plan.toml", plan)).expect("a valid plan"),
        code_folder: scratch.to_owned(),
        cases: Tables {
            files: vec![Source::new("cases.csv", cases)],
            ..Tables::default()
        },
        new_run: false,
    };

    let dir = scratch.join(format!("{kind}-{outputs}"));
    let start = Instant::now();
    let prepared = StudyFolder::prepare(&dir, &setup, &mut InstantFunctions);
    let folder = prepared.result.expect("a new study");
    let reached = folder.advance(&AdvanceOptions::default(), &mut InstantFunctions);
    let took = start.elapsed();

    assert!(matches!(reached.result, Ok(Reached::Evaluated(_))));
    let stored = folder.status().result.expect("the study opens again");
    assert_eq!(stored.json["outputs"], outputs);
    let rate = outputs as f64 / took.as_secs_f64();
    println!("{outputs} outputs of a {kind}: {took:.2?}, {rate:.0} a second");
}
