//! A made-up chat, and the script that predicts its replies.

use sealbook_core::Source;

use crate::harness::file;

/// The actions that the made-up person takes in rotation.
pub const ACTIONS: [&str; 4] = ["answer", "refuse", "question", "accept"];

/// What the script knows of one request.
pub struct Asked<'a> {
    pub prompt: &'a str,
    pub scene: usize,
    /// The position of the case among all the chat's.
    pub case: usize,
    pub actual: &'a str,
}

/// One scene a day in a year: Ana asks, and Bo replies with an action that the labeller can read
/// off.
pub fn chat(year: usize, scenes: usize) -> Source {
    let scene = |i: usize| {
        let day = format!("{year}-{:02}-{:02}", 1 + i / 28, 1 + i % 28);
        let reply = format!(
            "does:{} secret-{year}-{}-of-this-chat",
            ACTIONS[(i + 1) % 4],
            i + 1
        );
        format!(
            "{day} 10:00:00,Ana,question {} of {year}\n{day} 10:01:00,Bo,{reply}\n",
            i + 1
        )
    };
    let rows: String = (0..scenes).map(scene).collect();
    file(&format!("timestamp,speaker,text\n{rows}"))
}

/// The action that a text names after `does:`, or else a guess from its question mark.
pub(super) fn action_of(text: &str) -> &'static str {
    let written = ACTIONS
        .into_iter()
        .chain(["other", "ambiguous"])
        .find(|action| text.contains(&format!("does:{action}")));
    written.unwrap_or(if text.contains('?') {
        "question"
    } else {
        "answer"
    })
}

/// P0 is right on even cases. A rule that says `fixes` is right on all, and one that says `harms`
/// also on all but refusals, which it turns into acceptances.
pub fn usual_script(asked: &Asked) -> String {
    let has = |word| asked.prompt.contains(word);
    if has("harms") && asked.actual == "refuse" {
        return "accept".to_owned();
    }

    let is_right = has("fixes") || has("harms") || (has("seeded") && asked.case.is_multiple_of(2));
    if is_right { asked.actual } else { "other" }.to_owned()
}
