//! A packet as a JSON file, and inside the rater's page.

use sealbook_core::Source;
use sealbook_study::run::rating::{Packet, RaterPage};

use crate::harness::*;
use crate::raters::*;

const SLOT: &str = r#"<script id="packet" type="application/json"></script>"#;

fn awkward() -> Packet {
    let mut packet = to_rate(YES_NO, 2, 2).then(issue(&["a"]), &[]).packet("a");
    packet.items[0].shown[1].text =
        format!("</script></SCRIPT ><!--<script>{SLOT} \\u003c \u{2028}שלום 😀\r\n");
    packet
}

#[test]
fn no_text_can_end_the_element_and_both_forms_read_back_alike() {
    let packet = awkward();
    let page = format!("<body>{SLOT}<script>start()</script>");
    let rater_page = RaterPage::read(&file(&page)).unwrap();
    let (html_name, html) = packet.to_file(Some(&rater_page));
    let (json_name, json) = packet.to_file(None);
    assert_eq!(html.matches('<').count(), page.matches('<').count());
    assert!(json.contains("</script>") && html_name == json_name.replace(".json", ".html"));
    for text in [html, json] {
        assert_eq!(Packet::read(&Source::new("packet", text)).unwrap(), packet);
    }
}

#[test]
fn the_name_is_not_the_hash_that_the_ledger_shows() {
    let mut packet = awkward();
    let name = packet.to_file(None).0;
    assert!(name.len() == "rater-1-.json".len() + 32 && !name.contains(&packet.hash().short()));
    packet.rater = "../up".to_owned();
    assert!(packet.to_file(None).0.starts_with("up-"));
}

#[test]
fn what_is_no_page_or_no_whole_packet_is_refused() {
    assert_eq!(
        RaterPage::read(&file("<body></body>")).err().unwrap().code,
        "not-the-rater-page"
    );
    assert!(Packet::read(&file(SLOT)).is_err());
    let edits: [fn(&mut Packet); 3] = [
        |packet| packet.items.clear(),
        |packet| packet.questions.clear(),
        |packet| packet.items[0].questions.clear(),
    ];
    for edit in edits {
        let mut packet = awkward();
        edit(&mut packet);
        assert_eq!(
            Packet::read(&file(&packet.to_json())).unwrap_err().code,
            "packet-empty"
        );
    }
}
