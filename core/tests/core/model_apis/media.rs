//! Images and audio in requests, and what a judge is sent.

use super::*;

/// One pixel, and a millisecond of silence. Neither has metadata, so each is stored as it is.
const PNG: &str =
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg==";
const WAV: &str =
    "UklGRjQAAABXQVZFZm10IBAAAAABAAEAQB8AAIA+AAACABAAZGF0YRAAAAAAAAAAAAAAAAAAAAAAAAAA";

fn image() -> String {
    format!("data:image/png;base64,{PNG}")
}

fn clip() -> String {
    format!("data:audio/wav;base64,{WAV}")
}

fn judge(api: &str) -> String {
    format!(
        "[[metrics]]
        name = 'good'
        scorer = 'judge'
        judge = {{ runs = 1, call = {{ endpoint = '{LOCAL}', api = '{api}', model = 'j' }} }}"
    )
}

#[test]
fn an_image_is_sent_as_one_and_is_stored_once() {
    let source = json!({"type": "base64", "media_type": "image/png", "data": PNG});
    let samples = [
        (
            "/messages/0/content/1",
            json!({"type": "image_url", "image_url": {"url": image()}}),
        ),
        (
            "/messages/0/content/1",
            json!({"type": "image", "source": source}),
        ),
        (
            "/input/0/content/1",
            json!({"type": "input_image", "image_url": image(), "detail": "auto"}),
        ),
    ];
    let case = json!({"input": "Colour?", "photo": image()});
    for (api, (place, part)) in APIS.into_iter().zip(samples) {
        let fixture = frozen(api, "{{input}} {{photo}}", "", case.clone());
        assert_eq!(sent(&fixture).pointer(place), Some(&part));
    }

    let fixture = answer(
        frozen(CHAT, "{{photo}}", "", case),
        Work::Generate,
        &completion("blue"),
    );
    assert_eq!(fixture.study.export(BUNDLE).matches(PNG).count(), 1);
    assert!(!fixture.study.call_log(fixture.run()).unwrap().contains(PNG));
    assert_verifies(&fixture);
}

#[test]
fn audio_goes_where_an_api_takes_it_and_is_refused_elsewhere() {
    let case = json!({"input": clip()});
    let heard = json!({"type": "input_audio", "input_audio": {"data": WAV, "format": "wav"}});
    assert_eq!(
        sent(&frozen(CHAT, "", "", case.clone()))["messages"][0]["content"][0],
        heard
    );
    let heard = json!({"type": "input_audio", "audio_url": clip()});
    assert_eq!(
        sent(&frozen("responses", "", "", case.clone()))["input"][0]["content"][0],
        heard
    );

    draft("messages", "", "", case.clone()).refuses(Command::Freeze, &[], "api-lacks-audio");
    draft(CHAT, "", &judge("messages"), case).refuses(Command::Freeze, &[], "api-lacks-audio");
}

#[test]
fn a_job_without_the_media_sends_nothing() {
    let fixture = frozen(CHAT, "", "", json!({"input": image()}));
    let mut job = Job::new(fixture.run(), options(&fixture, Work::Generate, "")).unwrap();
    assert!(job.next(0).is_none() && job.is_over());
    assert_eq!(job.finish().unwrap_err().code, "media-missing");
}

#[test]
fn a_judge_sees_an_image_as_one_and_no_system_prompt() {
    let input = json!([
        {"role": "system", "content": "Hidden rule."},
        {"role": "user", "content": [
            {"type": "text", "text": "Colour?"},
            {"type": "image_url", "image_url": {"url": image()}},
        ]},
    ]);
    let fixture = frozen(
        CHAT,
        "Hidden prompt.",
        &judge(CHAT),
        json!({"input": input}),
    );
    let fixture = answer(
        fixture,
        Work::Generate,
        &completion("<think>Hidden thought.</think>blue"),
    )
    .then(Command::Seal, &[])
    .then(reveal(), &[]);

    let request = job(&fixture, Work::Judge, "").next(0).unwrap();
    assert!(!request.body.contains("Hidden"), "{}", request.body);
    let body: Value = serde_json::from_str(&request.body).unwrap();
    let parts = &body["messages"][1]["content"];
    assert_says(parts[0]["text"].as_str().unwrap(), "[image 1]");
    assert_eq!(parts[1]["text"], "[image 1]");
    assert_eq!(parts[2]["image_url"]["url"], image());

    let verdict = completion(r#"{"analysis": "Fine.", "answer": "Yes"}"#);
    assert_verifies(&answer(fixture, Work::Judge, &verdict).then(EVALUATE, &[]));
}

#[test]
fn a_reply_cannot_name_media() {
    let fixture = frozen(CHAT, "", "", json!({"input": image()}));
    let reference = fixture.run().cases().next().unwrap().1.fields["input"].clone();
    assert!(reference.starts_with("sealbook-media:"));
    let fixture = answer(fixture, Work::Generate, &completion(&reference));
    for output in fixture.run().outputs.values() {
        assert_ne!(output.text.as_ref(), Some(&reference));
    }
    assert_verifies(&fixture);
}
