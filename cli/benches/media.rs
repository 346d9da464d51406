//! The commands' time and peak memory on a made-up study of two folders of images of 200 KB. It
//! fails if a step needs three times their size. A number after `--` gives other than 1,000 images.

use std::fs;
use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};
use std::time::Instant;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use wait4::Wait4;

/// Noise of this width and height takes 200 KB.
const SIDE: u32 = 258;
const MOST_TIMES_THEIR_SIZE: f64 = 3.0;
const PLAN: &str = "title = 'Made up'
made_up = true
conditions = [{ name = 'old', prompt = '' }, { name = 'new', prompt = '' }]
metrics = [{ name = 'better', scorer = 'rating', question = { kind = 'preference' } }]";
const LINES: [&str; 9] = [
    "study init s --plan plan.toml",
    "study add cases s cases.csv",
    "study freeze s",
    "study add outputs s old new",
    "study seal s",
    "study packets s --rater Script --out packets",
    "study export s --out bundle.json",
    "verify bundle.json",
    "study import bundle.json copy",
];

fn main() -> io::Result<ExitCode> {
    let images = std::env::args()
        .find_map(|word| word.parse().ok())
        .unwrap_or(1000);
    let folder = tempfile::tempdir()?;
    let bytes = write_inputs(folder.path(), images)? as f64;
    println!("{images} images, {:.0} MB", bytes / 1e6);

    let mut outcome = ExitCode::SUCCESS;
    for line in LINES {
        let start = Instant::now();
        let done = Command::new(env!("CARGO_BIN_EXE_sealbook"))
            .args(line.split(' '))
            .current_dir(&folder)
            .env("XDG_DATA_HOME", folder.path())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?
            .wait4()?;
        assert!(done.status.success(), "{line}");
        let peak = done.rusage.maxrss as f64;
        println!(
            "  {line}: {:.2} s, {:.0} MB, {:.2} times their size",
            start.elapsed().as_secs_f64(),
            peak / 1e6,
            peak / bytes
        );
        if peak >= MOST_TIMES_THEIR_SIZE * bytes {
            outcome = ExitCode::FAILURE;
        }
    }
    Ok(outcome)
}

/// One at a time, since a child's peak memory starts from its parent's. Returns their size.
fn write_inputs(folder: &Path, images: u64) -> io::Result<usize> {
    fs::write(folder.join("plan.toml"), PLAN)?;
    let mut cases = "case,input\n".to_owned();
    let mut bytes = 0;
    for case in 0..images / 2 {
        cases += &format!("{case},Picture {case}\n");
        for (condition, seed) in [("old", 2 * case), ("new", 2 * case + 1)] {
            let image = noise(seed)?;
            bytes += image.len();
            fs::create_dir_all(folder.join(condition))?;
            fs::write(folder.join(format!("{condition}/{case}.png")), image)?;
        }
    }
    fs::write(folder.join("cases.csv"), cases)?;
    Ok(bytes)
}

fn noise(seed: u64) -> io::Result<Vec<u8>> {
    let mut state = seed;
    let mut pixels = ZlibEncoder::new(Vec::new(), Compression::default());
    for _ in 0..SIDE {
        let mut row = vec![0];
        for _ in 0..3 * SIDE {
            state = state
                .wrapping_mul(6_364_136_223_846_793_005)
                .wrapping_add(1);
            row.push((state >> 56) as u8);
        }
        pixels.write_all(&row)?;
    }

    let mut header = SIDE.to_be_bytes().repeat(2);
    header.extend([8, 2, 0, 0, 0]);
    let mut png = b"\x89PNG\r\n\x1a\n".to_vec();
    for (name, data) in [
        (b"IHDR", header),
        (b"IDAT", pixels.finish()?),
        (b"IEND", Vec::new()),
    ] {
        let named = [name.as_slice(), data.as_slice()].concat();
        png.extend((data.len() as u32).to_be_bytes());
        png.extend(&named);
        png.extend(crc32fast::hash(&named).to_be_bytes());
    }
    Ok(png)
}
