//! The report is not in the ledger, so nothing can confirm what its checks found, and a
//! verification says so.

use sealbook_core::report::Manuscript;
use sealbook_core::verify;
use serde_json::{Value, json};

use super::harness::TestResearch;
use super::record_report_checks;
use crate::forgery::{edit_blob, rebuilt};
use crate::verify::source;

/// The events whose report checks are taken on trust, in a bundle that verifies.
fn trusted_checks(bundle: &Value) -> Option<Vec<usize>> {
    let verification = verify(&source(bundle), None).unwrap();
    assert_eq!(verification.first_failure, None);
    let listed = verification
        .taken_on_trust
        .into_iter()
        .find(|trusted| json!(trusted.what) == "report_checks");
    listed.map(|trusted| trusted.events)
}

#[test]
fn a_report_check_edited_from_failed_to_passed_is_listed_as_taken_on_trust() {
    let mut research = TestResearch::governed();
    assert_eq!(trusted_checks(&research.bundle()), None);

    // With no prose there is no impact statement, which the paper check asks for.
    let seq = research.study.events().len();
    record_report_checks(&mut research, &Manuscript::default());
    let mut edited = research.bundle();
    edit_blob(
        &mut edited,
        seq,
        "record",
        r#""failed":["paper"]"#,
        r#""failed":[]"#,
    );
    assert_eq!(trusted_checks(&rebuilt(edited)), Some(vec![seq]));
}
