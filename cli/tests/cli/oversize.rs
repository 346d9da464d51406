//! A file just past each limit, and the command that must refuse it with 1 GB of memory. A
//! benchmark times the same.

use std::fs::{self, File};
use std::io::{self, Cursor, Read};
use std::path::Path;
use std::process::Command;

use zip::write::{SimpleFileOptions, ZipWriter};

const ROWS: usize = 2_000_001;
const DEEP: usize = 1_000_000;

/// Writes the files, and gives each command line with the cause that it must name.
pub fn write_all(folder: &Path) -> Vec<(&'static str, &'static str)> {
    let write = |name: &str, bytes: &[u8]| fs::write(folder.join(name), bytes).unwrap();
    let rows = |count, row: fn(usize) -> String| (0..count).map(row).collect::<String>();
    File::create(folder.join("huge.csv"))
        .unwrap()
        .set_len((512 << 20) + 1)
        .unwrap();
    write(
        "rows.csv",
        format!("case,A,B\n{}", rows(ROWS, |i| format!("{i},0,1\n"))).as_bytes(),
    );
    let lines = rows(ROWS, |i| format!("{{\"case\":{i},\"A\":0,\"B\":1}}\n"));
    write("rows.jsonl", lines.as_bytes());
    write(
        "rows.json",
        format!("{{\"rows\":[{}]}}", lines.trim_end().replace('\n', ",")).as_bytes(),
    );
    write(
        "text.csv",
        format!("case,input,A,B\n1,{},0,1\n", "x".repeat((4 << 20) + 1)).as_bytes(),
    );
    let wide = format!(
        "case{}\n1{}\n",
        rows(201, |i| format!(",c{i}")),
        ",1".repeat(201)
    );
    write("conditions.csv", wide.as_bytes());
    write("small.csv", b"case,A,B\n1,0,1\n2,1,1\n");
    let nested = "[".repeat(DEEP) + &"]".repeat(DEEP);
    write("deep.json", nested.as_bytes());
    write("deep.toml", format!("title = {nested}").as_bytes());
    let mut bomb = bomb();
    write("bomb.xlsx", &bomb);
    // The directory now says that the member unpacks to ten bytes.
    let directory = bomb
        .windows(4)
        .rposition(|bytes| bytes == b"PK\x01\x02")
        .unwrap();
    bomb[directory + 24..][..4].copy_from_slice(&10u32.to_le_bytes());
    write("lying.xlsx", &bomb);
    vec![
        ("compare huge.csv", "512 MiB"),
        ("verify huge.csv", "512 MiB"),
        ("compare rows.csv", "2000000 rows"),
        ("compare rows.jsonl", "2000000 rows"),
        ("compare rows.json", "2000000 rows"),
        ("compare text.csv", "4 MiB"),
        ("compare conditions.csv", "200"),
        ("compare small.csv --resamples 1000001", "1000000"),
        ("compare deep.json", "100 deep"),
        ("verify deep.json", "100 deep"),
        ("study init s --plan deep.toml", "deep.toml"),
        ("compare bomb.xlsx", "512 MiB"),
        ("compare lying.xlsx", "damaged"),
    ]
}

/// It unpacks to more than the memory allowed.
fn bomb() -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file(
        "xl/workbook.xml",
        SimpleFileOptions::default().compression_level(Some(1)),
    )
    .unwrap();
    io::copy(&mut io::repeat(b' ').take(1 << 30), &mut zip).unwrap();
    zip.finish().unwrap().into_inner()
}

#[track_caller]
pub fn assert_refused(folder: &Path, line: &str, cause: &str) {
    let capped = format!(
        "ulimit -d {}; exec '{}' {line}",
        1_000_000_000 / 1024,
        env!("CARGO_BIN_EXE_sealbook")
    );
    let done = Command::new("sh")
        .args(["-c", &capped])
        .current_dir(folder)
        .output()
        .unwrap();
    let said = String::from_utf8_lossy(&done.stderr);
    assert!(
        done.status.code() == Some(2) && said.contains(cause),
        "{line}: {}, {said}",
        done.status
    );
}
