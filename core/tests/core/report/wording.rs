//! A report claims no more than its evidence allows, in either language.

use regex::Regex;
use sealbook_core::report::{ReportFormat, ReportPart};

use super::studies::*;

const OVERCLAIMS: &str = r"(?ix)
    no\ (?:significant\ |real\ )?(?:difference|effect) | (?:does|do|did)\ not\ differ
  | equally\ good | performs?\ the\ same
  | generali[sz] | \bcaused\b | \bunseen\b | (?:nobody|no\ one)\ (?:looked|saw)
  | net\ (?:score|gain) | \bconfirm(?:ed|s)\b | \bproves?\b
  | (?:차이|효과)[가는도]?\ ?없 | 다르지\ 않 | 일반화 | 때문에\ 개선 | (?:보지\ 못한|본\ 적\ 없는|미관측) | 아무도\ 보지 | 순\ ?점수
  | (?:확인|확증|입증)(?:되었|됐|했)습니다";

fn overclaims(text: &str) -> Vec<&str> {
    Regex::new(OVERCLAIMS)
        .unwrap()
        .find_iter(text)
        .map(|found| found.as_str())
        .collect()
}

#[test]
fn the_list_catches_each_forbidden_wording() {
    let forbidden = "There is no difference|No significant difference|It generalises|This edit \
        caused it|On unseen data\
        |Nobody looked|A net score|It is confirmed|차이가 없습니다|차이 없음|일반화됩니다|본 적 \
        없는 데이터|아무도 보지 않았다|확인되었습니다";
    for text in forbidden.split('|') {
        assert_eq!(overclaims(text).len(), 1, "{text}");
    }
}

#[test]
fn no_report_of_any_kind_overclaims() {
    for fixture in every_kind() {
        for (run, language) in
            evaluated_runs(&fixture.study).flat_map(|run| LANGUAGES.map(|language| (run, language)))
        {
            language.select();
            let report = report_of(&fixture.study, run, ReportFormat::Markdown);
            assert_eq!(overclaims(&report), [""; 0], "{report}");
        }
    }
}

#[test]
fn a_contrast_that_is_not_significant_is_worded_as_not_shown() {
    let wordings = [
        [
            "which is not significant",
            "NS: not shown to differ",
            "does not show that the conditions are equivalent",
        ],
        [
            "유의하지 않습니다",
            "NS: 차이가 입증되지 않음",
            "동등함이 입증되는 것은 아닙니다",
        ],
    ];
    let fixture = usual();
    for (language, parts) in LANGUAGES.into_iter().zip(wordings) {
        language.select();
        let report = fixture.write(ReportPart::Report, ReportFormat::Markdown, "");
        for part in parts.iter() {
            crate::harness::assert_says(&report, part);
        }
    }
}

#[test]
fn a_replay_a_seal_and_a_panel_win_have_their_own_words() {
    let wordings = [
        [
            "replayed on past data",
            "recorded in this order",
            "est on these 3 development cases",
        ],
        ["과거 데이터로 재연", "이 순서로 기록", "개발 사례 3개"],
    ];
    let study = released_study("persona-backup.json").study;
    for (language, parts) in LANGUAGES.into_iter().zip(wordings) {
        language.select();
        let all: String = evaluated_runs(&study)
            .map(|run| report_of(&study, run, ReportFormat::Markdown))
            .collect();
        for part in parts.iter() {
            assert!(all.contains(part), "{part}");
        }
    }
}
