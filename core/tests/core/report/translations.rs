//! Two versions of a text have the same numbers and structure.

use sealbook_core::report::{CheckStatus, translation_check};

use super::studies::*;

const ENGLISH: &str = "# Title\n\n## Results\n\n\
    Of 1,200 cases, 83.3% are right, a change of −2.5 points ({{a.b.p}}).\n\n\
    | a | b |\n|---|---|\n| x | y |\n\n## Data\n\nSee [the data](https://example.org/d).";
const KOREAN: &str = "# 제목\n\n## 결과\n\n변화는 -2.5%p({{a.b.p}})이고, \
    사례 1200개 중 83.3%가 맞다.\n\n\
    | 가 | 나 |\n|---|---|\n| 다 | 라 |\n\n## 자료\n\n[자료](https://example.org/d)를 보라.";

#[test]
fn a_faithful_translation_passes_in_its_own_word_order() {
    assert_eq!(
        status(&translation_check(&draft(ENGLISH), &draft(KOREAN)).unwrap()),
        CheckStatus::Pass
    );
}

#[test]
fn each_kind_of_difference_is_found() {
    for (before, after, kinds) in [
        ("83.3", "88.3", &["number"; 2][..]),
        ("-2.5", "2.5", &["number"; 2]),
        ("1200개 ", "", &["number"]),
        ("a.b.p", "a.c.p", &["reference"; 2]),
        ("## 자료", "### 자료", &["heading"]),
        ("## 자료\n", "", &["heading"]),
        ("| 다 | 라 |\n", "| 다 | 라 |\n| 마 | 바 |\n", &["table"; 2]),
        ("org/d", "org/e", &["link"; 2]),
    ] {
        let checked =
            translation_check(&draft(ENGLISH), &draft(&KOREAN.replace(before, after))).unwrap();
        assert_eq!(status(&checked), CheckStatus::Fail, "{before}");
        assert_eq!(found(&checked, "kind"), kinds.to_vec(), "{before}");
    }
}

#[test]
fn a_number_in_another_section_is_a_difference() {
    let moved = KOREAN
        .replace("83.3%가", "")
        .replace("보라.", "보라. 83.3%");
    assert_eq!(
        found(
            &translation_check(&draft(ENGLISH), &draft(&moved)).unwrap(),
            "item"
        ),
        ["83.3"; 2]
    );
}

#[test]
fn a_bare_address_counts_whatever_touches_it() {
    let faults = |korean| {
        translation_check(&draft("It is at https://example.org/a."), &draft(korean))
            .unwrap()
            .findings
            .faults()
    };
    assert_eq!(faults("자료(https://example.org/a)다."), 0);
    assert_eq!(faults("https://example.org/b에"), 2);
}

#[test]
fn html_is_refused() {
    let problem = translation_check(&draft(ENGLISH), &draft("<!doctype html>")).unwrap_err();
    assert_eq!(problem.code, "translation-not-markdown");
}
