//! What a name says of whether it is a rater's or an item's.

use crate::names::roles::{key, words};

/// Whoever is called so gives ratings.
const RATERS: &str = "rater annotator coder worker judge reviewer observer labeler labeller \
    evaluator assessor grader respondent turker 평가자 응답자";
/// Whoever is called so may give ratings, or get them.
const PEOPLE: &str = "participant subject user person student 참가자 참여자";
const OWN_NAMES: &str = "name username email emailaddress prolificid prolificpid 이름 성함 이메일";
const ITEMS: &str = "item q question text sentence doc document stimulus stim image video clip \
    summary story unit case 문항 항목 문장 질문";
const ASPECTS: &str = "aspect criterion criteria dimension 기준";

/// `rater`, `annotator_3` or `Worker ID`.
pub(super) fn names_a_rater(name: &str) -> bool {
    is_listed(RATERS, &noun(name))
}

/// `participant` or `subject_id`.
pub(super) fn names_a_person(name: &str) -> bool {
    is_listed(PEOPLE, &noun(name))
}

/// `Q7`, `item_12` or `Sentence 3 (B)`.
pub(super) fn numbers_an_item(name: &str) -> bool {
    let first = words(name).into_iter().next().unwrap_or_default();
    name.contains(char::is_numeric)
        && is_listed(ITEMS, first.trim_end_matches(char::is_numeric))
        && !words(name).iter().any(|word| names_a_rater(word))
}

/// `Email Address`, or `What is your participant ID?`.
pub(super) fn asks_who(title: &str) -> bool {
    const LONGEST: usize = 7;
    let words = words(title);
    let has = |list: &str| words.iter().any(|word| is_listed(list, word));
    let is_own = has("your") && has("name id email initials") && words.len() <= LONGEST;
    let is_unnumbered = !title.contains(char::is_numeric);
    is_own
        || is_listed(OWN_NAMES, &key(title))
        || (is_unnumbered && (names_a_rater(title) || names_a_person(title)))
}

/// `Do you consent?`, `Age` or `What is your gender?`.
pub(super) fn asks_about_the_rater(title: &str) -> bool {
    const LONGEST: usize = 8;
    let words = words(title);
    let has = |list: &str| words.iter().any(|word| is_listed(list, word));
    let is_personal = has("age gender sex 나이 성별") && (has("your") || words.len() == 1);
    let is_consent = has("you i") && has("consent participate");
    is_consent || (is_personal && words.len() <= LONGEST)
}

/// `Sentence ID`, or `Which sentence did you rate?`.
pub(super) fn asks_which_item(title: &str) -> bool {
    let words = words(title);
    match &words[..] {
        [noun, number] => is_listed(ITEMS, noun) && is_listed("id number no 번호", number),
        [which, noun, .., verb] => {
            which == "which"
                && is_listed(ITEMS, noun)
                && is_listed(
                    "rate rating rated evaluate evaluating annotate annotating",
                    verb,
                )
        }
        _ => false,
    }
}

/// Whether the name of an id column leaves open what it is the id of.
pub(super) fn is_bare_id(name: &str) -> bool {
    let name = key(name);
    ["", "id", "번호"].contains(&name.as_str()) || name.starts_with("unnamed:")
}

/// Whether a column says which question each row answers.
pub(in crate::upload) fn names_an_aspect(name: &str) -> bool {
    is_listed(ASPECTS, &key(name))
}

/// `system_id`, `sys name` or `summary_model`.
pub(in crate::upload) fn names_a_system(name: &str) -> bool {
    let mut words = words(name);
    words.retain(|word| !is_listed("id name", word));
    words
        .last()
        .is_some_and(|word| is_listed("system sys model", word))
}

/// The name without a number, a letter or `id` after it.
fn noun(name: &str) -> String {
    let mut words = words(name);
    words.retain(|word| {
        let letters = word.trim_end_matches(char::is_numeric);
        letters.len() > 1 && !is_listed("id name no number", letters)
    });
    words.concat().trim_end_matches(char::is_numeric).to_owned()
}

pub(super) fn is_listed(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|entry| entry == word)
}
