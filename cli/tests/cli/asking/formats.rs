//! Parquet is read wherever a table is, and a format that is not read is named.

use std::fs;
use std::io::{Cursor, Write};

use serde_json::json;

use crate::harness::*;

fn lab_with(name: &str) -> Lab {
    let lab = Lab::new();
    let path = repository(&format!("tests/fixtures/parquet/{name}.parquet"));
    lab.write("t.parquet", fs::read(path).unwrap());
    lab
}

#[test]
fn parquet_gives_the_means_of_its_rows_without_the_missing_ones() {
    for name in ["pandas-snappy", "polars-zstd", "datasets"] {
        let results = lab_with(name).json(0, "compare t.parquet");
        assert_eq!(results["metrics"].as_array().unwrap().len(), 1, "{name}");
        let contrast = &results["contrasts"][0];
        assert_has(
            contrast,
            json!({"metric": "accuracy", "n": 10, "excluded": 2}),
        );
        assert_close(&contrast["baseline_mean"], 0.13);
        assert_close(&contrast["mean_diff"], 0.5);
    }
}

#[test]
fn a_file_of_results_needs_no_flag() {
    let results = lab_with("results").json(0, "compare t.parquet");
    let contrast = &results["contrasts"][0];
    assert_has(contrast, json!({"metric": "accuracy", "n": 24}));
    for (key, expected) in [("baseline_mean", 0.508083), ("mean_diff", 0.106292)] {
        assert!((contrast[key].as_f64().unwrap() - expected).abs() < 1e-6);
    }
}

#[test]
fn a_named_index_is_the_id_in_a_comparison_and_among_ratings() {
    let lab = lab_with("named-index");
    lab.write(
        "t.csv",
        "case,old,new\n0,0,1\n1,1,1\n2,0,0\n3,0,1\n4,1,1\n5,0,1",
    );
    for command in ["compare", "agree"] {
        assert_eq!(
            lab.json(0, &format!("{command} t.parquet")),
            lab.json(0, &format!("{command} t.csv"))
        );
    }
}

#[test]
fn a_study_records_the_hash_of_the_parquet_file_itself() {
    let lab = lab_with("uncompressed");
    lab.write(
        "cases.csv",
        table("case,input", 12, |i| format!("q{i},{i}?")),
    );
    lab.write(
        "plan.toml",
        "title = 'Made up'\nmetrics = [{ name = 'accuracy', scorer = 'imported' }]\n\
         conditions = [{ name = 'old', prompt = 'A' }, { name = 'new', prompt = 'B' }]",
    );
    lab.study_steps(&[
        "init s --plan plan.toml",
        "add cases s cases.csv",
        "freeze s",
        "add outputs s t.parquet --output accuracy",
    ]);
    let hash = sealbook_ledger::Hash::of(fs::read(lab.path("t.parquet")).unwrap());
    assert_says(&lab.export("s --backup"), &hash.to_string());
}

#[test]
fn flawed_parquet_is_refused_with_its_name_and_a_cause() {
    let lab = lab_with("repeated-text");
    lab.refuses(
        2,
        "compare t.parquet",
        "t.parquet: unpacked, the file is larger",
    );
    let lab = lab_with("pandas-snappy");
    lab.write(
        "cut.parquet",
        &fs::read(lab.path("t.parquet")).unwrap()[..900],
    );
    lab.refuses(2, "compare cut.parquet", "cut.parquet: the file is cut off");
}

fn zip_with(member: &str) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let options = zip::write::SimpleFileOptions::default();
    archive.start_file(member, options).unwrap();
    archive.write_all(b"made up").unwrap();
    archive.finish().unwrap().into_inner()
}

#[test]
fn a_format_that_is_not_read_is_named_with_a_way_to_another() {
    let tar = [&[b'a'; 257][..], b"ustar\x0000"].concat();
    let pointer = b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n";
    let files: [(&str, &[u8], &str, &str); 19] = [
        ("a", b"\x80\x04\x95\0", "a Python pickle", "read_pickle"),
        ("a", b"ARROW1\0\0", "Arrow or Feather", "read_feather"),
        (
            "a",
            b"\xff\xff\xff\xffx\0",
            "Arrow or Feather",
            "to_parquet",
        ),
        ("a", b"SQLite format 3\0", "SQLite", "sqlite3 -header -csv"),
        ("a", b"\x89HDF\r\n", "HDF5", "read_hdf"),
        ("a", b"\x93NUMPY\x01", "NumPy", "to_csv"),
        ("a", &zip_with("old.npy"), "NumPy", "to_csv"),
        ("a.rds", b"\x1f\x8b\x08", "an R data file", "write.csv"),
        ("a", b"$FL2@(#)", "SPSS", "Export"),
        ("a", b"<stata_dta>", "Stata", "export delimited"),
        (
            "a",
            &zip_with("META-INF/manifest.xml"),
            "OpenDocument",
            "xlsx",
        ),
        ("a", b"\xd0\xcf\x11\xe0", "an xls workbook", "xlsx"),
        ("a", b"%PDF-1.7", "a PDF", "the table itself"),
        ("a.csv.gz", b"\x1f\x8b\x08", "a gzip file", "gunzip"),
        ("a", &tar, "a tar", "Unpack it"),
        ("a.yaml", b"- case: 1\n  score: 2\n", "YAML", "safe_load"),
        ("a", b"\x89PNG\r\n", "an image", "the table itself"),
        ("a.parquet", pointer, "a Git LFS pointer", "git lfs pull"),
        ("a.rds", pointer, "a Git LFS pointer", "git lfs pull"),
    ];
    let lab = Lab::new();
    for (name, bytes, format, remedy) in files {
        lab.write(name, bytes);
        assert_says(&lab.refuses(2, &format!("compare {name}"), format), remedy);
    }
}

#[test]
fn a_table_that_only_begins_like_another_format_is_read() {
    let lab = Lab::new();
    lab.write(
        "t.csv",
        table("PAR1,a,b", 6, |i| format!("q{i},{},1", i % 2)),
    );
    lab.ok("compare t.csv --case PAR1");
}

#[test]
fn a_summary_is_not_taken_for_cases() {
    let lab = Lab::new();
    let summary = |accuracy: f64| {
        let scores = json!({
            "accuracy": accuracy, "f1": 0.7, "precision": 0.6, "recall": 0.8, "eval_loss": 0.4,
        });
        scores.to_string()
    };
    lab.write("a.json", summary(0.8));
    lab.write("b.json", summary(0.9));
    lab.refuses(2, "compare a.json b.json", "a.json: this is a summary");
    lab.write("t.csv", "model,mmlu,gsm8k\nsmall,0.8,0.7\nlarge,0.9,0.8\n");
    let said = lab.refuses(2, "compare t.csv", "t.csv: this is a summary");
    assert!(!said.contains("  sealbook "), "{said}");

    lab.write(
        "t.csv",
        table("model,old,new", 6, |i| format!("m{i},0.{i},0.9")),
    );
    lab.ok("compare t.csv --case model");
}
