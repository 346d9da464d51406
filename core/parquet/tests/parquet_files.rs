//! Files from pandas, pyarrow, polars and Hugging Face datasets, whole, damaged and lying.

use std::collections::BTreeSet;

use bytes::Bytes;
use parquet::file::metadata::{
    ParquetMetaDataReader, ParquetMetaDataWriter, RowGroupMetaData, RowGroupMetaDataBuilder,
};
use sealbook_parquet::to_json_lines;
use serde_json::{Value, json};

fn fixture(name: &str) -> Vec<u8> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/fixtures/parquet");
    std::fs::read(format!("{folder}/{name}.parquet")).unwrap()
}

fn parse(lines: &str) -> Vec<Value> {
    let rows = lines
        .lines()
        .map(|line| serde_json::from_str(line).unwrap());
    rows.collect()
}

fn rows(name: &str) -> Vec<Value> {
    parse(&to_json_lines(fixture(name)).unwrap())
}

fn refusal(file: Vec<u8>) -> String {
    to_json_lines(file).map(|rows| rows.len()).unwrap_err().code
}

#[test]
fn every_writer_codec_and_encoding_gives_the_same_scores() {
    for name in [
        "pandas-snappy",
        "pandas-gzip",
        "polars-zstd",
        "datasets",
        "uncompressed",
        "checksums",
        "pages-v2",
    ] {
        let rows = rows(name);
        assert_eq!(rows.len(), 24, "{name}");
        for (index, row) in rows.iter().enumerate() {
            let tenths = index / 2 % 4 + index % 2 * 5;
            let is_missing = index == 21 || index == 23;
            let accuracy = (!is_missing).then_some(tenths as f64 / 10.0);
            assert_eq!(row["case"], format!("q{}", index / 2), "{name}");
            assert_eq!(row["condition"], ["old", "new"][index % 2], "{name}");
            assert_eq!(row["accuracy"], json!(accuracy), "{name}");
        }
    }
}

#[test]
fn each_kind_of_value_is_written_as_people_know_it() {
    let first = json!({
        "flag": true, "small": -8, "unsigned": u32::MAX, "large": u64::MAX, "half": 0.5,
        "single": 0.1, "money": -1.25, "text": "가 \"b\"\n", "bytes": "plain",
        "uuid": "00000000-0000-0000-0000-0000000000ff", "day": "2026-01-02",
        "clock": "03:04:05.6", "moment": "2026-01-02 03:04:05.6", "nothing": null,
    });
    let second = json!({
        "flag": null, "small": 0, "unsigned": 0, "large": 0, "half": null,
        "single": "-Infinity", "money": 300.0, "text": "",
        "bytes": format!("sha256:{}", sealbook_ledger::Hash::of([0xff])),
        "uuid": null, "day": null, "clock": null, "moment": null, "nothing": null,
    });
    assert_eq!(rows("kinds"), [first, second]);
}

#[test]
fn null_empty_and_nested_stay_apart() {
    let first = json!({
        "metrics": {"acc": 1.0, "more": {"f1": 0.5}},
        "lists": [[1, 2], [], null, [null]],
        "turns": [{"role": "user", "parts": ["a", "b"]}, {"role": null, "parts": []}],
        "map": {"1": "x", "2": null},
    });
    let second =
        json!({"metrics": {"acc": null, "more": null}, "lists": [], "turns": [null], "map": {}});
    let third = json!({"metrics": null, "lists": null, "turns": [], "map": null});
    assert_eq!(rows("nested"), [first, second, third]);
}

#[test]
fn the_index_of_a_data_frame_comes_first() {
    let line = |name, row| rows(name).remove(row).to_string();
    assert_eq!(line("named-index", 5), r#"{"case":5,"old":0,"new":1}"#);
    assert_eq!(
        line("stored-index", 0),
        r#"{"Unnamed: 0":4,"old":1,"new":1}"#
    );
    assert!(line("pandas-snappy", 3).starts_with(r#"{"Unnamed: 0":3,"case""#));
    assert!(line("pandas-gzip", 3).starts_with(r#"{"case""#));
}

#[test]
fn a_codec_that_is_not_read_is_named() {
    let problem = to_json_lines(fixture("pandas-brotli")).unwrap_err();
    assert!(problem.message.contains("BROTLI"), "{problem}");
    assert!(problem.hint.unwrap().contains("to_parquet"));
}

#[test]
fn a_small_file_that_unpacks_past_a_limit_is_refused() {
    assert_eq!(refusal(fixture("many-rows")), "too-many-rows");
    assert_eq!(refusal(fixture("long-list")), "unpacked-too-large");
    assert_eq!(refusal(fixture("repeated-text")), "unpacked-too-large");
}

/// The same pages under a footer by which each row group has this many rows and values, of a byte
/// each.
fn claiming(name: &str, count: i64) -> Vec<u8> {
    let mut file = fixture(name);
    let metadata = ParquetMetaDataReader::new()
        .parse_and_finish(&Bytes::from(file.clone()))
        .unwrap();
    let restate = |group: &RowGroupMetaData| {
        let mut restated: RowGroupMetaDataBuilder = group.clone().into_builder();
        for chunk in restated.take_columns() {
            let chunk = chunk.into_builder().set_num_values(count);
            let chunk = chunk.set_total_uncompressed_size(count).build().unwrap();
            restated = restated.add_column_metadata(chunk);
        }
        restated.set_num_rows(count).build().unwrap()
    };
    let groups = metadata.row_groups().iter().map(restate).collect();
    let metadata = metadata.into_builder().set_row_groups(groups).build();
    let writer = ParquetMetaDataWriter::new(&mut file, &metadata);
    writer.finish().unwrap();
    file
}

#[test]
fn metadata_that_lies_changes_no_limit_and_loses_no_row() {
    assert_eq!(
        to_json_lines(claiming("uncompressed", 24)),
        to_json_lines(fixture("uncompressed"))
    );
    assert_eq!(refusal(claiming("long-list", 1)), "unpacked-too-large");
    assert_eq!(
        refusal(claiming("uncompressed", 1_000_000_000)),
        "too-many-rows"
    );
    assert_eq!(refusal(claiming("uncompressed", 23)), "parquet-damaged");
    assert_eq!(refusal(claiming("uncompressed", 25)), "parquet-damaged");
}

#[test]
fn a_file_that_is_cut_off_anywhere_is_damaged() {
    let whole = fixture("uncompressed");
    for length in 0..whole.len() {
        assert_eq!(refusal(whole[..length].to_vec()), "archive-damaged");
    }
}

#[test]
fn a_page_that_fails_its_checksum_is_damaged() {
    let mut file = fixture("checksums");
    let position = file.windows(2).position(|pair| pair == b"q7").unwrap();
    file[position] = b'x';
    assert_eq!(refusal(file), "archive-damaged");
}

#[test]
fn any_changed_byte_gives_valid_rows_or_a_problem() {
    let mut codes = BTreeSet::new();
    for name in ["uncompressed", "polars-zstd", "pages-v2", "nested", "kinds"] {
        let whole = fixture(name);
        for position in 0..whole.len() {
            let mut file = whole.clone();
            file[position] ^= [0x01, 0x10, 0x80, 0xff][position % 4];
            match to_json_lines(file) {
                Ok(lines) => assert!(parse(&lines).iter().all(Value::is_object)),
                Err(problem) => _ = codes.insert(problem.code),
            }
        }
    }
    assert!(codes.contains("archive-damaged") && codes.contains("parquet-damaged"));
}
