//! What a file from somebody else cannot make the command do.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::harness::*;

#[test]
#[cfg(unix)]
fn a_file_past_a_limit_is_refused_within_1_gb() {
    let folder = tempfile::tempdir().unwrap();
    for (line, cause) in crate::oversize::write_all(folder.path()) {
        crate::oversize::assert_refused(folder.path(), line, cause);
    }
}

/// The plan asks for 10^8 resamples of 3,000 cases. The results are those of its twin, which asks
/// for few.
#[test]
fn a_bundle_that_takes_hours_to_check_says_so() {
    let lab = Lab::new();
    let rows = |row: fn(usize) -> String| (0..3000).map(row).collect::<String>();
    lab.write(
        "cases.csv",
        format!("case,input\n{}", rows(|i| format!("{i},Question {i}?\n"))),
    );
    lab.write(
        "outputs.csv",
        format!(
            "case,A,B\n{}",
            rows(|i| format!("{i},{},{i}\n", "a".repeat(1 + i % 7)))
        ),
    );
    let seal = |settings: &str| {
        let plan = "title = 'Made up'\nmetrics = [{ name = 'length', scorer = 'length' }]
            conditions = [{ name = 'A', prompt = 'a' }, { name = 'B', prompt = 'b' }]";
        lab.write("plan.toml", format!("{plan}\n{settings}"));
        let steps = [
            "init s --plan plan.toml",
            "add cases s cases.csv",
            "freeze s",
            "add outputs s outputs.csv",
            "seal s",
        ];
        lab.study_steps(&steps);
    };
    let bundle = || serde_json::from_str::<Value>(&lab.export("s")).unwrap();
    seal("resamples = 10");
    lab.ok("study evaluate s");
    let quick = bundle();
    assert_eq!(lab.ok("verify export.json").stderr, "");
    lab.remove("s");
    seal(&format!(
        "interval = 'percentile'\nresamples = 1000000\nseeds = {:?}",
        Vec::from_iter(1..=100)
    ));
    let mut slow = bundle();
    let evaluation = quick["events"].as_array().unwrap().last().unwrap();
    let scores = evaluation["body"]["scores"].as_str().unwrap();
    slow["blobs"][scores] = quick["blobs"][scores].clone();
    slow["events"]
        .as_array_mut()
        .unwrap()
        .push(evaluation.clone());
    lab.write(
        "slow.json",
        crate::verify::with_rebuilt_chain(slow).to_string(),
    );

    for line in [
        "verify slow.json",
        "audit slow.json",
        "study import slow.json copy",
    ] {
        let mut child = lab.command(line).stderr(Stdio::piped()).spawn().unwrap();
        let said = BufReader::new(child.stderr.take().unwrap()).lines().next();
        child.kill().and_then(|()| child.wait()).unwrap();
        assert_says(&said.unwrap().unwrap(), "At this pace");
    }
}

#[test]
fn no_name_in_a_bundle_leads_out_of_the_given_folder() {
    let lab = Lab::new();
    let plan = PLAN
        .replace("Short answers", "../../title")
        .replace("\"correct\"", "\"../../correct\"");
    lab.write("plan.toml", plan.replace("\"terse\"", "\"../../terse\""));
    lab.write(
        "outputs.csv",
        lab.read("outputs.csv").replace("terse", "../../terse"),
    );
    lab.write(
        "scores.csv",
        lab.read("scores.csv").replace("terse", "../../terse"),
    );
    lab.finish_from("init");
    let mut backup: Value = serde_json::from_str(&lab.export("s --backup")).unwrap();
    let outside = || {
        let mut files = lab.files("");
        files.retain(|path, _| {
            !["a/b/given", "home/sealbook"]
                .iter()
                .any(|allowed| path.starts_with(allowed))
        });
        files
    };
    let before = outside();
    lab.ok("study import export.json a/b/given");
    lab.ok("study evaluate a/b/given --csv a/b/given/tables");
    lab.ok("study agreement a/b/given --csv a/b/given/tables");
    lab.ok("report export.json --out a/b/given/report.md");
    assert!(outside() == before && lab.files("a/b/given/tables").len() > 2);

    backup["blobs"]["../../blob"] = json!("text");
    lab.write("export.json", backup.to_string());
    lab.refuses(2, "study import export.json a/b/other", "../../blob");
}
