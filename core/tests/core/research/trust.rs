//! The report is not in the ledger, so nothing can confirm what its checks found, and a
//! verification says so.

use sealbook_core::report::Manuscript;
use sealbook_core::verify;
use serde_json::{Value, json};

use super::record_report_checks;
use super::rig::Rig;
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
    let mut rig = Rig::governed();
    assert_eq!(trusted_checks(&rig.bundle()), None);

    // With no prose there is no impact statement, which the paper check asks for.
    let seq = rig.book.events().len();
    record_report_checks(&mut rig, &Manuscript::default());
    let mut edited = rig.bundle();
    edit_blob(
        &mut edited,
        seq,
        "record",
        r#""failed":["paper"]"#,
        r#""failed":[]"#,
    );
    assert_eq!(trusted_checks(&rebuilt(edited)), Some(vec![seq]));
}
