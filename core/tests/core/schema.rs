//! `docs/schema` is generated. `UPDATE_SCHEMA=1 cargo test -p sealbook-core schema` writes it
//! again.

use std::fs;

use crate::harness::repository;

#[test]
fn the_published_schemas_are_those_of_the_types() {
    let folder = repository("docs/schema");
    let schemas = sealbook_study::study::schema::all();
    for (name, schema) in &schemas {
        let path = folder.join(format!("{name}.json"));
        let text = format!("{schema:#}\n");
        if std::env::var_os("UPDATE_SCHEMA").is_some() {
            fs::write(&path, &text).unwrap();
        }
        let published = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
        assert!(
            published == text,
            "docs/schema/{name}.json is out of date: run this test with UPDATE_SCHEMA=1"
        );
    }
    assert_eq!(fs::read_dir(folder).unwrap().count(), schemas.len());
}
