//! The commands' time and peak memory on a made-up study of three conditions with outputs of 1 KB,
//! at three sizes.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

const PLAN: &str = "title = 'Made up'
conditions = [{ name = 'c0', prompt = 'A' }, { name = 'c1', prompt = 'B' }, \
    { name = 'c2', prompt = 'C' }]
metrics = [{ name = 'correct', scorer = 'contains', primary = true }, \
    { name = 'length', scorer = 'length' }]";
const LINES: [&str; 10] = [
    "study init s --plan plan.toml",
    "study add cases s cases.csv",
    "study freeze s",
    "study add outputs s outputs.csv",
    "study seal s",
    "study reveal s",
    "study evaluate s",
    "study status s",
    "study export s --out bundle.json",
    "verify bundle.json",
];

fn main() -> std::io::Result<()> {
    for cases in [1_000, 10_000, 100_000] {
        let folder = tempfile::tempdir()?;
        write_inputs(folder.path(), cases)?;
        println!("{cases} cases");
        for line in LINES {
            let mut command = Command::new(env!("CARGO_BIN_EXE_sealbook"));
            command
                .args(line.split(' '))
                .current_dir(&folder)
                .env("XDG_DATA_HOME", folder.path());
            let start = Instant::now();
            let done = command
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .spawn()?
                .wait4()?;
            assert!(done.status.success(), "{line}");
            println!(
                "  {line}: {:.2} s, {} MB",
                start.elapsed().as_secs_f64(),
                done.rusage.maxrss / 1_000_000
            );
        }
        println!(
            "  the bundle: {:.1} MB",
            fs::metadata(folder.path().join("bundle.json"))?.len() as f64 / 1e6
        );
    }
    Ok(())
}

/// Row by row, since a child's peak memory starts from its parent's.
fn write_inputs(folder: &Path, cases: usize) -> std::io::Result<()> {
    fs::write(folder.join("plan.toml"), PLAN)?;
    let table = |name: &str| File::create(folder.join(name)).map(BufWriter::new);
    let mut inputs = table("cases.csv")?;
    let mut outputs = table("outputs.csv")?;
    writeln!(inputs, "case,input,label")?;
    writeln!(outputs, "case,condition,output")?;
    for case in 0..cases {
        writeln!(inputs, "q{case},Question {case},gold")?;
        for condition in 0..3 {
            let answer = if case * (7 + 4 * condition) % 100 < 60 + 3 * condition {
                "gold"
            } else {
                "lead"
            };
            writeln!(
                outputs,
                "q{case},c{condition},{answer} {case} {}",
                "word ".repeat(180 + case * (condition + 1) % 41)
            )?;
        }
    }
    inputs.flush().and(outputs.flush())
}
